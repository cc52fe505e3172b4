//! Room for a call's registers on the native stack, where the collector sees the objects in them.

use interp_runtime::world::MAX_CALL_WORDS;

/// Enough for nearly every call, and quick to clear.
const FEW_WORDS: usize = 16;
const SOME_WORDS: usize = 256;

/// Gives `work` this many zeros. A call's arguments and result together always fit.
#[inline]
pub(crate) fn with_registers<T>(count: usize, work: impl FnOnce(&mut [u64]) -> T) -> T {
    if count <= FEW_WORDS {
        return work(&mut [0; FEW_WORDS][..count]);
    }
    let (mut work, mut result) = (Some(work), None);
    let with_room = if count <= SOME_WORDS { with_many::<SOME_WORDS> } else { with_many::<{ 2 * MAX_CALL_WORDS }> };
    with_room(&mut |words| result = work.take().map(|work| work(&mut words[..count])));
    result.expect("the work has been done")
}

/// A frame of its own, so that other calls do not pay for the room.
#[inline(never)]
fn with_many<const COUNT: usize>(work: &mut dyn FnMut(&mut [u64])) {
    work(&mut [0; COUNT]);
}
