//! The C library's versions of the math functions for which Rust has its own. .NET uses the C library's, and the
//! last digit can differ.

unsafe extern "C" {
    pub safe fn asinh(x: f64) -> f64;
    pub safe fn acosh(x: f64) -> f64;
    pub safe fn atanh(x: f64) -> f64;
    pub safe fn asinhf(x: f32) -> f32;
    pub safe fn acoshf(x: f32) -> f32;
    pub safe fn atanhf(x: f32) -> f32;

    // Rust links cube roots of its own under C's usual names. glibc has a second name for each.
    #[cfg_attr(target_env = "gnu", link_name = "cbrtf64")]
    pub safe fn cbrt(x: f64) -> f64;
    #[cfg_attr(target_env = "gnu", link_name = "cbrtf32")]
    pub safe fn cbrtf(x: f32) -> f32;
}

#[cfg(all(test, target_env = "gnu"))]
mod tests {
    #[test]
    fn cube_roots_are_those_of_the_shared_library() {
        for (name, ours) in [(c"cbrt", super::cbrt as *const ()), (c"cbrtf", super::cbrtf as *const ())] {
            // SAFETY: the name ends in a zero, and looking it up runs no code.
            let theirs = unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr()) };
            assert_eq!(ours, theirs.cast_const().cast());
        }
    }
}
