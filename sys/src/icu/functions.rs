//! The functions of ICU's C interface that we call, found in its two libraries by name.

use std::ffi::{CString, c_char, c_void};

/// A `UErrorCode`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Status(i32);

impl Status {
    pub const OK: Self = Self(0);
    pub const USING_FALLBACK: Self = Self(-128);
    pub const BUFFER_OVERFLOW: Self = Self(15);

    /// The negative codes are warnings.
    pub fn is_success(self) -> bool {
        self.0 <= 0
    }
}

/// A `UIDNAInfo`.
#[repr(C)]
#[derive(Default)]
pub(super) struct DomainInfo {
    pub size: i16,
    flags: [i8; 2],
    pub errors: u32,
    reserved: [i32; 2],
}

type Object = *mut c_void;
type Name = *const c_char;
type Units = *const u16;
type Error = *mut Status;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[derive(Clone, Copy)]
        #[allow(non_snake_case)]
        pub(super) struct Functions {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Functions {
            pub fn of_version(version: u32) -> Option<Self> {
                let library = Library::open(version)?;
                Some(Self {
                    $($name: {
                        let address = library.find(stringify!($name))?;
                        // SAFETY: the row has the signature from ICU's headers, and its C interface never changes one.
                        unsafe { std::mem::transmute::<*mut c_void, unsafe extern "C" fn($($argument),*) $(-> $result)?>(address) }
                    },)*
                })
            }
        }
    };
}

functions! {
    u_tolower(i32) -> i32;
    u_toupper(i32) -> i32;
    ubrk_close(Object);
    ubrk_openRules(Units, i32, Units, i32, Object, Error) -> Object;
    ucal_close(Object);
    ucal_get(Object, i32, Error) -> i32;
    ucal_getAttribute(Object, i32) -> i32;
    ucal_getKeywordValuesForLocale(Name, Name, i8, Error) -> Object;
    ucal_open(Units, i32, Name, i32, Error) -> Object;
    ucal_setMillis(Object, f64, Error);
    ucol_close(Object);
    ucol_closeElements(Object);
    ucol_getOffset(Object) -> i32;
    ucol_getRules(Object, *mut i32) -> Units;
    ucol_getSortKey(Object, Units, i32, *mut u8, i32) -> i32;
    ucol_getVersion(Object, *mut [u8; 4]);
    ucol_next(Object, Error) -> i32;
    ucol_open(Name, Error) -> Object;
    ucol_openElements(Object, Units, i32, Error) -> Object;
    ucol_openRules(Units, i32, i32, i32, Object, Error) -> Object;
    ucol_previous(Object, Error) -> i32;
    ucol_setAttribute(Object, i32, i32, Error);
    ucol_setMaxVariable(Object, i32, Error);
    ucol_strcoll(Object, Units, i32, Units, i32) -> i32;
    ucurr_forLocale(Name, *mut u16, i32, Error) -> i32;
    ucurr_getName(Units, Name, i32, *mut i8, *mut i32, Error) -> Units;
    udat_close(Object);
    udat_countSymbols(Object, i32) -> i32;
    udat_getSymbols(Object, i32, i32, *mut u16, i32, Error) -> i32;
    udat_open(i32, i32, Name, Units, i32, Units, i32, Error) -> Object;
    udat_toPattern(Object, i8, *mut u16, i32, Error) -> i32;
    udatpg_close(Object);
    udatpg_getBestPattern(Object, Units, i32, *mut u16, i32, Error) -> i32;
    udatpg_open(Name, Error) -> Object;
    uenum_close(Object);
    uenum_next(Object, *mut i32, Error) -> Name;
    uidna_close(Object);
    uidna_nameToASCII(Object, Units, i32, *mut u16, i32, *mut DomainInfo, Error) -> i32;
    uidna_nameToUnicode(Object, Units, i32, *mut u16, i32, *mut DomainInfo, Error) -> i32;
    uidna_openUTS46(u32, Error) -> Object;
    uloc_addLikelySubtags(Name, *mut c_char, i32, Error) -> i32;
    uloc_countAvailable() -> i32;
    uloc_getAvailable(i32) -> Name;
    uloc_getCharacterOrientation(Name, Error) -> i32;
    uloc_getCountry(Name, *mut c_char, i32, Error) -> i32;
    uloc_getDisplayCountry(Name, Name, *mut u16, i32, Error) -> i32;
    uloc_getDisplayKeywordValue(Name, Name, Name, *mut u16, i32, Error) -> i32;
    uloc_getDisplayLanguage(Name, Name, *mut u16, i32, Error) -> i32;
    uloc_getDisplayName(Name, Name, *mut u16, i32, Error) -> i32;
    uloc_getISO3Country(Name) -> Name;
    uloc_getISO3Language(Name) -> Name;
    uloc_getLCID(Name) -> u32;
    uloc_getLanguage(Name, *mut c_char, i32, Error) -> i32;
    uloc_getLocaleForLCID(u32, *mut c_char, i32, Error) -> i32;
    uloc_getName(Name, *mut c_char, i32, Error) -> i32;
    ulocdata_getMeasurementSystem(Name, Error) -> i32;
    unorm2_getInstance(Name, Name, i32, Error) -> Object;
    unorm2_normalize(Object, Units, i32, *mut u16, i32, Error) -> i32;
    unum_close(Object);
    unum_getAttribute(Object, i32) -> i32;
    unum_getSymbol(Object, i32, *mut u16, i32, Error) -> i32;
    unum_open(i32, Units, i32, Name, Object, Error) -> Object;
    unum_toPattern(Object, i8, *mut u16, i32, Error) -> i32;
    ures_close(Object);
    ures_getByKey(Object, Name, Object, Error) -> Object;
    ures_getSize(Object) -> i32;
    ures_getStringByIndex(Object, i32, *mut i32, Error) -> Units;
    ures_open(Name, Name, Error) -> Object;
    usearch_close(Object);
    usearch_first(Object, Error) -> i32;
    usearch_getMatchedLength(Object) -> i32;
    usearch_last(Object, Error) -> i32;
    usearch_openFromCollator(Units, i32, Units, i32, Object, Object, Error) -> Object;
    usearch_setPattern(Object, Units, i32, Error);
    usearch_setText(Object, Units, i32, Error);
}

/// `libicui18n`, through which the `libicuuc` that it depends on is searched too. It is never closed, since ICU keeps
/// caches for the whole process.
struct Library {
    handle: *mut c_void,
    version: u32,
}

impl Library {
    fn open(version: u32) -> Option<Self> {
        let file = CString::new(format!("libicui18n.so.{version}")).ok()?;
        // SAFETY: the name ends with a zero. The system's libraries are trusted, as the C library is.
        let handle = unsafe { libc::dlopen(file.as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL) };
        (!handle.is_null()).then_some(Self { handle, version })
    }

    /// Most builds of ICU put the version after each name.
    fn find(&self, name: &str) -> Option<*mut c_void> {
        [format!("{name}_{}", self.version), name.to_owned()].into_iter().find_map(|symbol| {
            let symbol = CString::new(symbol).ok()?;
            // SAFETY: the library is open, and the name ends with a zero.
            let address = unsafe { libc::dlsym(self.handle, symbol.as_ptr()) };
            (!address.is_null()).then_some(address)
        })
    }
}
