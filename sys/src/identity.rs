//! Who the process runs as, and on what machine.

use std::ffi::{CStr, c_char};
use std::mem::{self, MaybeUninit};
use std::ptr;

/// Room for one user's entry in the password database.
const ENTRY_SIZE: usize = 16 << 10;

/// The effective user.
pub fn user_id() -> u32 {
    // SAFETY: this cannot fail.
    unsafe { libc::geteuid() }
}

/// The effective group.
pub fn group_id() -> u32 {
    // SAFETY: this cannot fail.
    unsafe { libc::getegid() }
}

#[derive(Default)]
pub struct Account {
    pub name: String,
    pub home: String,
}

/// None if the system does not know the user.
pub fn account(user_id: u32) -> Option<Account> {
    let (mut entry, mut texts, mut found) = (MaybeUninit::uninit(), vec![0; ENTRY_SIZE], ptr::null_mut());
    // SAFETY: the call leaves `found` null, or pointing to `entry`, whose strings are terminated and lie in `texts`.
    unsafe {
        libc::getpwuid_r(user_id, entry.as_mut_ptr(), texts.as_mut_ptr(), texts.len(), &mut found);
        let text = |text| CStr::from_ptr(text).to_string_lossy().into_owned();
        found.as_ref().map(|entry| Account { name: text(entry.pw_name), home: text(entry.pw_dir) })
    }
}

pub struct Kernel {
    pub name: String,
    pub release: String,
    pub host_name: String,
}

pub fn kernel() -> Kernel {
    // SAFETY: the structure is only arrays of characters, which `uname` fills or leaves empty.
    let names = unsafe {
        let mut names: libc::utsname = mem::zeroed();
        libc::uname(&mut names);
        names
    };
    let text = |chars: &[c_char]| chars.iter().take_while(|&&c| c != 0).map(|&c| char::from(c as u8)).collect();
    Kernel { name: text(&names.sysname), release: text(&names.release), host_name: text(&names.nodename) }
}
