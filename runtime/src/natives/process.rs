//! The process's user, and what it has used. A program that may not see the environment runs as nobody.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use interp_gc::Object;

use crate::{Fault, Runtime};

natives! {
    DescribeUser => describe_user(),
    DescribeUsage => describe_usage(_),
}

/// Room for one user's entry in the password database.
const ENTRY_SIZE: usize = 16 << 10;

/// The user's number, name and home. The last two are empty if the system does not know them.
fn describe_user(runtime: &Runtime) -> Result<Object, Fault> {
    if !runtime.permissions().environment {
        return runtime.new_strings(&<[String; 3]>::default());
    }
    let (mut entry, mut texts, mut found) = (MaybeUninit::uninit(), vec![0; ENTRY_SIZE], std::ptr::null_mut());
    // SAFETY: the call leaves `found` null, or pointing to `entry`, whose strings are terminated and lie in `texts`.
    let facts = unsafe {
        let user = libc::geteuid();
        libc::getpwuid_r(user, entry.as_mut_ptr(), texts.as_mut_ptr(), texts.len(), &mut found);
        let text = |text| CStr::from_ptr(text).to_string_lossy().into_owned();
        let [name, home] = found.as_ref().map(|entry| [text(entry.pw_name), text(entry.pw_dir)]).unwrap_or_default();
        [user.to_string(), name, home]
    };
    runtime.new_strings(&facts)
}

/// The microseconds spent in the process and in the kernel, and the size of a page.
fn describe_usage(_: &Runtime, figures: &mut [i64]) {
    // SAFETY: zeros are valid for the structure, which the call only fills in.
    let (usage, page_size) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        (usage, libc::sysconf(libc::_SC_PAGESIZE))
    };
    let microseconds = |time: libc::timeval| time.tv_sec * 1_000_000 + time.tv_usec;
    figures.copy_from_slice(&[microseconds(usage.ru_utime), microseconds(usage.ru_stime), page_size]);
}
