//! Calls to and from C functions, by the System V convention for x86-64.
//!
//! Nothing here knows a signature: whoever does puts each argument in its register or among the stack's words.

#[cfg_attr(target_arch = "x86_64", path = "foreign/x64.rs")]
#[cfg_attr(not(target_arch = "x86_64"), path = "foreign/other.rs")]
mod processor;

use std::io;

use self::processor::{call_with, receive, stub_code};
use crate::memory::{Mapping, Protection, page_size};

/// If not, nothing else here may be used.
pub const IS_SUPPORTED: bool = cfg!(target_arch = "x86_64");

/// One call. The base library's `Interp.Foreign.Registers` has the same layout.
#[repr(C)]
pub struct Registers {
    function: usize,
    /// `rdi`, `rsi`, `rdx`, `rcx`, `r8` and `r9`. Afterwards the first two are `rax` and `rdx`.
    integers: [u64; 6],
    /// The low halves of `xmm0` to `xmm7`. Afterwards the first two are the result's.
    floats: [u64; 8],
    /// The address of the arguments that are in no register.
    stack: usize,
    stack_words: usize,
    /// `errno`, before and after.
    error: i32,
}

impl Registers {
    /// # Safety
    /// These must be a function and arguments that it may be called with. It must not unwind.
    pub unsafe fn call(&mut self) {
        // SAFETY: the caller vouches for the call, and `errno` is this thread's own.
        unsafe {
            *libc::__errno_location() = self.error;
            call_with(self);
            self.error = *libc::__errno_location();
        }
    }

    /// For a callback that could not run.
    pub fn clear_result(&mut self) {
        (self.integers, self.floats) = Default::default();
    }
}

/// That of the calling thread's `errno`, which lasts as long as the thread.
pub fn errno_address() -> usize {
    // SAFETY: it may be called at any time.
    unsafe { libc::__errno_location() }.expose_provenance()
}

/// The address of `dlsym`, through which the rest of the system's loader can be found.
pub fn symbol_finder() -> usize {
    libc::dlsym as *const () as usize
}

/// Any thread may call it, at any time. A panic in it ends the process.
pub type Handler = Box<dyn Fn(&mut Registers) + Send + Sync>;

/// What a stub finds one page after itself.
#[repr(C)]
struct Slot {
    receive: unsafe extern "C" fn(),
    handler: &'static Handler,
}

/// Makes C functions out of closures. Native code may keep one for ever, so none is freed.
#[derive(Default)]
pub struct Callbacks {
    unused_stubs: Vec<usize>,
}

impl Callbacks {
    /// Gives the function's address.
    pub fn add(&mut self, handler: Handler) -> io::Result<usize> {
        if self.unused_stubs.is_empty() {
            self.unused_stubs = page_of_stubs()?;
        }
        let stub = self.unused_stubs.pop().expect("a page has room for some");
        // SAFETY: the page after a stub's is writable and never unmapped, and nothing knows this stub yet.
        unsafe { ((stub + page_size()) as *mut Slot).write(Slot { receive, handler: Box::leak(Box::new(handler)) }) };
        Ok(stub)
    }
}

/// All stubs are alike, so their page is written once and is never both writable and executable.
fn page_of_stubs() -> io::Result<Vec<usize>> {
    let size = page_size();
    let code = stub_code(size);
    let pages = Mapping::reserve(2 * size)?;
    let stubs: Vec<_> = (0..size).step_by(size_of::<Slot>()).map(|offset| pages.start() as usize + offset).collect();
    for &stub in &stubs {
        // SAFETY: the code is shorter than a slot, and the page is new and writable.
        unsafe { (stub as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len()) };
    }
    pages.protect(0..size, Protection::Executable)?;
    std::mem::forget(pages);
    Ok(stubs)
}
