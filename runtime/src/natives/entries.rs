//! What a directory's entries have besides their content: modes, times and links. Failures are as in `files`.

use std::fs::{self, Metadata, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};

use interp_gc::Object;
use interp_sys::files::{self, TimeOf};
use interp_sys::identity::{group_id, user_id};

use super::Out;
use super::files::{outcome, path_of};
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
    if entry.uid() == user_id() {
        6
    } else if entry.gid() == group_id() {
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
    let which = if is_of_write { TimeOf::Write } else { TimeOf::Access };
    let seconds = ticks.div_euclid(TICKS_PER_SECOND);
    let nanoseconds = ticks.rem_euclid(TICKS_PER_SECOND) * NANOSECONDS_PER_TICK;
    outcome(path_of(runtime, path).and_then(|path| files::set_time(&path, which, seconds, nanoseconds)).map(|()| 0))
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
        Ok(target) => runtime.objects.new_string(&target.to_string_lossy()).map(Some),
        Err(failure) => {
            error.set(outcome(Err(failure)));
            Ok(None)
        }
    }
}
