//! What a directory's entries have besides their content: modes, times and links. Failures are as in `files`.

use interp_gc::Object;
use interp_sys::files::TimeOf;
use interp_sys::identity::{group_id, user_id};

use super::Out;
use super::files::{locate, outcome, text_of_path};
use crate::folders::{EntryStatus, Use};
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

fn ticks((seconds, nanoseconds): (i64, i64)) -> i64 {
    seconds.saturating_mul(TICKS_PER_SECOND).saturating_add(nanoseconds / NANOSECONDS_PER_TICK)
}

/// Fills in the fields of `Interp.PathStatus` that follow the error.
fn describe(runtime: &Runtime, path: Object, follows_link: bool, status: &mut [i64]) -> i64 {
    let entry = locate(runtime, path, Use::Reading).and_then(|(folder, path)| folder.status(&path, follows_link));
    outcome(entry.map(|entry| {
        status.copy_from_slice(&[
            entry.mode.into(),
            entry.length as i64,
            ticks(entry.changed),
            ticks(entry.written),
            ticks(entry.accessed),
            entry.device as i64,
            entry.inode as i64,
            permission_shift(&entry),
        ]);
        0
    }))
}

/// Where in the mode the three bits lie that apply to this process: those of the owner, the group or the others.
fn permission_shift(entry: &EntryStatus) -> i64 {
    if entry.user == user_id() {
        6
    } else if entry.group == group_id() {
        3
    } else {
        0
    }
}

fn set_mode(runtime: &Runtime, path: Object, mode: u32) -> i64 {
    outcome(locate(runtime, path, Use::Writing).and_then(|(folder, path)| folder.set_mode(&path, mode)).map(|()| 0))
}

/// Sets the time of the last write, or else of the last access. For a link, that is the link's own.
fn set_time(runtime: &Runtime, path: Object, is_of_write: bool, ticks: i64) -> i64 {
    let which = if is_of_write { TimeOf::Write } else { TimeOf::Access };
    let seconds = ticks.div_euclid(TICKS_PER_SECOND);
    let nanoseconds = ticks.rem_euclid(TICKS_PER_SECOND) * NANOSECONDS_PER_TICK;
    let place = locate(runtime, path, Use::Writing);
    outcome(place.and_then(|(folder, path)| folder.set_time(&path, which, seconds, nanoseconds)).map(|()| 0))
}

fn make_directory(runtime: &Runtime, path: Object, mode: u32) -> i64 {
    outcome(
        locate(runtime, path, Use::Writing).and_then(|(folder, path)| folder.make_directory(&path, mode)).map(|()| 0),
    )
}

fn make_link(runtime: &Runtime, path: Object, target: Object) -> i64 {
    let place = locate(runtime, path, Use::Writing);
    outcome(place.and_then(|(folder, path)| folder.make_link(&path, &text_of_path(runtime, target)?)).map(|()| 0))
}

fn read_link(runtime: &Runtime, path: Object, error: Out<i64>) -> Result<Option<Object>, Fault> {
    match locate(runtime, path, Use::Reading).and_then(|(folder, path)| folder.read_link(&path)) {
        Ok(target) => runtime.objects.new_string(&target.to_string_lossy()).map(Some),
        Err(failure) => {
            error.set(outcome(Err(failure)));
            Ok(None)
        }
    }
}
