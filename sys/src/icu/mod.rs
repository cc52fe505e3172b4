//! The system's ICU, opened at run time in whichever version is installed.
//!
//! Confined code chooses the arguments, so every function here is safe for any of them: a [`Locale`] is short and plain,
//! text goes with its length, and a number that selects something is checked against what ICU's headers list.
//! A function gives `None` when ICU reports an error.

mod collator;
mod dates;
mod functions;
mod locales;
mod numbers;
mod text;

use std::ffi::{CStr, CString, c_char, c_void};

pub use self::collator::{Collator, CollatorOptions, Direction};
pub use self::dates::DateStyle;
use self::functions::{Functions, Status};
pub use self::locales::{DisplayName, LocaleData, LocalePart};
pub use self::numbers::NumberStyle;
pub use self::text::{DomainForm, NormalForm};

/// Text as ICU and C# hold it, which need not be valid UTF-16.
pub type Text = Vec<u16>;

/// The libraries stay in the process once they are opened, so this may be copied and dropped freely.
#[derive(Clone, Copy)]
pub struct Icu {
    call: Functions,
}

impl Icu {
    /// Opens the major version `preferred` if that is installed, and otherwise the newest.
    pub fn open(preferred: Option<u32>) -> Option<Self> {
        const VERSIONS: std::ops::RangeInclusive<u32> = 60..=120;
        let preferred = preferred.filter(|version| VERSIONS.contains(version));
        preferred.into_iter().chain(VERSIONS.rev()).find_map(Functions::of_version).map(|call| Self { call })
    }
}

/// A locale's identifier, such as `de_DE@collation=phonebook`.
pub struct Locale(CString);

impl Locale {
    /// Well below the 157 bytes of ICU's own buffers, which must also hold what it adds to an identifier.
    const MAX_LENGTH: usize = 120;

    pub fn new(identifier: &str) -> Option<Self> {
        let is_plain = identifier.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_@=;".contains(&byte));
        if is_plain && identifier.len() <= Self::MAX_LENGTH { CString::new(identifier).ok().map(Self) } else { None }
    }

    fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr()
    }
}

/// One of ICU's objects, which is closed when this is dropped.
struct Owned {
    pointer: *mut c_void,
    close: unsafe extern "C" fn(*mut c_void),
}

impl Owned {
    /// # Safety
    /// `open` must give null or a new object that `close` frees.
    unsafe fn new(
        close: unsafe extern "C" fn(*mut c_void),
        open: impl FnOnce(&mut Status) -> *mut c_void,
    ) -> Option<Self> {
        let mut status = Status::OK;
        let pointer = open(&mut status);
        if pointer.is_null() {
            return None;
        }
        let owned = Self { pointer, close };
        status.is_success().then_some(owned)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: `new` was promised that this frees the object, and nothing else does.
        unsafe { (self.close)(self.pointer) }
    }
}

fn checked<T>(call: impl FnOnce(&mut Status) -> T) -> Option<T> {
    let mut status = Status::OK;
    let result = call(&mut status);
    status.is_success().then_some(result)
}

/// Calls a function that fills a buffer of a given capacity and gives the length that it needs.
fn filled<T: Copy + Default>(expected: usize, fill: impl Fn(*mut T, i32, &mut Status) -> i32) -> Option<Vec<T>> {
    let mut buffer = Vec::new();
    let mut capacity = expected;
    loop {
        buffer.try_reserve_exact(capacity - buffer.len()).ok()?;
        buffer.resize(capacity, T::default());
        let mut status = Status::OK;
        let needed = usize::try_from(fill(buffer.as_mut_ptr(), capacity.try_into().ok()?, &mut status)).ok()?;
        if status != Status::BUFFER_OVERFLOW || needed <= capacity {
            buffer.truncate(needed);
            return status.is_success().then_some(buffer);
        }
        capacity = needed;
    }
}

/// [`filled`], for a name or a pattern.
fn short_text<T: Copy + Default>(fill: impl Fn(*mut T, i32, &mut Status) -> i32) -> Option<Vec<T>> {
    filled(256, fill)
}

/// Text is cut off at this length, which is far from where ICU's 32-bit sums could overflow.
fn length_of(text: &[u16]) -> i32 {
    text.len().min(1 << 30) as i32
}

/// # Safety
/// `text` must be null, or end with a zero.
unsafe fn copy_of(text: *const c_char) -> Option<String> {
    // SAFETY: the caller promises the zero.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// # Safety
/// `text` must be null, or point to `length` units.
unsafe fn copy_of_units(text: *const u16, length: i32) -> Option<Text> {
    let length = usize::try_from(length).ok()?;
    // SAFETY: the caller promises the length.
    (!text.is_null()).then(|| unsafe { std::slice::from_raw_parts(text, length) }.to_vec())
}
