//! What a directory's entries have besides their content: modes, times and links. Failures are as in `files`.

use std::ffi::CString;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::PathBuf;

use interp_gc::Object;

use super::Out;
use super::files::{checked, outcome, path_of};
use crate::{Fault, Runtime};

natives! {
    DescribePathEntry => describe(_, _, _),
    SetPathMode => set_mode(_, _),
    SetPathTime => set_time(_, _, _),
    MakeDirectory => make_directory(_, _),
    MakeLinkPath => make_link(_, _),
    ReadLinkPath => read_link(_, _),
}

const TICKS_PER_SECOND: i64 = 10_000_000;
const NANOSECONDS_PER_TICK: i64 = 100;

fn c_path(path: PathBuf) -> io::Result<CString> {
    Ok(CString::new(path.into_os_string().into_vec())?)
}

fn ticks(seconds: i64, nanoseconds: i64) -> i64 {
    seconds.saturating_mul(TICKS_PER_SECOND).saturating_add(nanoseconds / NANOSECONDS_PER_TICK)
}

/// Fills in the fields of `Interp.PathStatus` that follow the error.
fn describe(runtime: &Runtime, path: Object, follows_link: bool, status: &mut [i64]) -> i64 {
    let entry = path_of(runtime, path).and_then(if follows_link { fs::metadata } else { fs::symlink_metadata });
    outcome(entry.map(|entry| {
        status.copy_from_slice(&[
            entry.mode().into(),
            entry.len() as i64,
            ticks(entry.ctime(), entry.ctime_nsec()),
            ticks(entry.mtime(), entry.mtime_nsec()),
            ticks(entry.atime(), entry.atime_nsec()),
            entry.dev() as i64,
            entry.ino() as i64,
            permission_shift(&entry),
        ]);
        0
    }))
}

/// Where in the mode the three bits lie that apply to this process: those of the owner, the group or the others.
fn permission_shift(entry: &Metadata) -> i64 {
    // SAFETY: these cannot fail.
    let (user, group) = unsafe { (libc::geteuid(), libc::getegid()) };
    if entry.uid() == user {
        6
    } else if entry.gid() == group {
        3
    } else {
        0
    }
}

fn set_mode(runtime: &Runtime, path: Object, mode: u32) -> i64 {
    outcome(path_of(runtime, path).and_then(|path| fs::set_permissions(path, Permissions::from_mode(mode))).map(|()| 0))
}

/// Sets the time of the last write, or else of the last access. For a link, that is the link's own.
fn set_time(runtime: &Runtime, path: Object, is_of_write: bool, ticks: i64) -> i64 {
    let mut times = [libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT }; 2];
    times[usize::from(is_of_write)] = libc::timespec {
        tv_sec: ticks.div_euclid(TICKS_PER_SECOND),
        tv_nsec: ticks.rem_euclid(TICKS_PER_SECOND) * NANOSECONDS_PER_TICK,
    };
    outcome(path_of(runtime, path).and_then(c_path).and_then(|path| {
        // SAFETY: the call reads a terminated string and two times.
        checked(unsafe { libc::utimensat(libc::AT_FDCWD, path.as_ptr(), times.as_ptr(), libc::AT_SYMLINK_NOFOLLOW) })
    }))
}

fn make_directory(runtime: &Runtime, path: Object, mode: u32) -> i64 {
    outcome(path_of(runtime, path).and_then(|path| fs::DirBuilder::new().mode(mode).create(path)).map(|()| 0))
}

fn make_link(runtime: &Runtime, path: Object, target: Object) -> i64 {
    let make = || std::os::unix::fs::symlink(path_of(runtime, target)?, path_of(runtime, path)?);
    outcome(make().map(|()| 0))
}

fn read_link(runtime: &Runtime, path: Object, error: Out<i64>) -> Result<Option<Object>, Fault> {
    match path_of(runtime, path).and_then(fs::read_link) {
        Ok(target) => runtime.new_string(&target.to_string_lossy()).map(Some),
        Err(failure) => {
            error.set(outcome(Err(failure)));
            Ok(None)
        }
    }
}
