//! The C library's versions of the math functions for which Rust has its own. .NET uses the C library's, and the
//! last digit can differ.

use std::ffi::{CStr, c_void};
use std::mem::transmute;
use std::sync::LazyLock;

unsafe extern "C" {
    pub safe fn asinh(x: f64) -> f64;
    pub safe fn acosh(x: f64) -> f64;
    pub safe fn atanh(x: f64) -> f64;
    pub safe fn asinhf(x: f32) -> f32;
    pub safe fn acoshf(x: f32) -> f32;
    pub safe fn atanhf(x: f32) -> f32;
}

type Function<T> = Option<extern "C" fn(T) -> T>;

pub fn cbrt(x: f64) -> f64 {
    // SAFETY: this is the signature of C's `cbrt`, and a null address becomes `None`.
    static CBRT: LazyLock<Function<f64>> = LazyLock::new(|| unsafe { transmute(in_shared_library(c"cbrt")) });
    CBRT.map_or_else(|| x.cbrt(), |function| function(x))
}

pub fn cbrtf(x: f32) -> f32 {
    // SAFETY: this is the signature of C's `cbrtf`, and a null address becomes `None`.
    static CBRTF: LazyLock<Function<f32>> = LazyLock::new(|| unsafe { transmute(in_shared_library(c"cbrtf")) });
    CBRTF.map_or_else(|| x.cbrt(), |function| function(x))
}

/// Rust links a cube root of its own under C's name, so the linker cannot be asked for the C library's.
fn in_shared_library(name: &CStr) -> *mut c_void {
    // SAFETY: the name ends in a zero, and looking it up runs no code.
    unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr()) }
}
