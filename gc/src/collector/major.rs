//! A major collection that is done at once: marks the old objects in place, and moves those in sparse blocks as it reaches them.
//!
//! Occupancy is exact only after marking, so a block that has just become sparse is normally refilled by promotion or
//! evacuated next time. When so much has died that promotion will not refill the holes, a second pass runs at once.
//!
//! It empties the nursery as well. A minor collection beforehand would trace the survivors twice, and promote what only
//! dead old objects refer to.

use super::minor::{self, MinorResult};
use super::trace::Tracer;
use super::weak_tables::WeakTables;
use crate::memory::object::RawObject;
use crate::space::Spaces;
use crate::space::blocks::{BLOCK_SIZE, Block, State};
use crate::{Roots, policy};

/// The allocation buffer must be closed. With `stress`, everything that can move does, and freed memory is poisoned.
pub fn collect(spaces: &mut Spaces, weaks: &mut WeakTables, roots: &dyn Roots, stress: bool) -> MinorResult {
    let (mut pins, conservative_words) = minor::find_young_pins(spaces, roots);
    let pinned_objects = pins.len();
    let pinned_bytes = minor::hold_blocks_of(&mut spaces.blocks, &pins);
    pins.extend(find_tenured_pins(spaces, roots));
    pins.sort_unstable();
    pins.dedup();
    let sparse = spaces.old.sparse_blocks(&mut spaces.blocks, &pins);
    if stress {
        let old = spaces.blocks.all().filter(|&block| spaces.blocks.states[block] == State::Old);
        let old: Vec<_> = old.map(|block| (BLOCK_SIZE, block)).collect();
        choose_evacuees(spaces, &old);
    } else {
        choose_evacuees(spaces, &sparse);
    }
    let (copied_bytes, precise_roots) = mark_and_sweep(spaces, weaks, roots, &pins, stress);
    minor::reset_nursery(spaces, stress);

    let sparse = spaces.old.sparse_blocks(&mut spaces.blocks, &pins);
    let waste: usize = sparse.iter().map(|(occupied, _)| BLOCK_SIZE - occupied).sum();
    if waste > policy::headroom(spaces.old.bytes) {
        choose_evacuees(spaces, &sparse);
        mark_and_sweep(spaces, weaks, roots, &pins, stress);
    }
    let root_count = conservative_words + precise_roots;
    MinorResult { promoted_bytes: pinned_bytes + copied_bytes, root_count, pinned_objects }
}

/// The objects outside the nursery's buffers that conservative roots point into, sorted and distinct.
pub fn find_tenured_pins(spaces: &Spaces, roots: &dyn Roots) -> Vec<RawObject> {
    let mut pins = Vec::new();
    roots.scan_conservative(&mut |words| pins.extend(words.iter().filter_map(|&word| spaces.find_tenured(word))));
    pins.sort_unstable();
    pins.dedup();
    pins
}

/// Takes candidates in order while their occupied bytes fit the copy reserve.
fn choose_evacuees(spaces: &mut Spaces, candidates: &[(usize, Block)]) {
    let used = spaces.blocks.used_bytes();
    let mut reserve = policy::copy_reserve(used).min((spaces.blocks.memory.space_size - used) / 4);
    for &(occupied, block) in candidates {
        let Some(rest) = reserve.checked_sub(occupied) else { break };
        reserve = rest;
        spaces.blocks.states[block] = State::Evacuating;
    }
}

/// Returns the bytes that it copied out of the nursery's blocks, and the number of precise roots.
fn mark_and_sweep(
    spaces: &mut Spaces,
    weaks: &mut WeakTables,
    roots: &dyn Roots,
    pins: &[RawObject],
    poison: bool,
) -> (usize, usize) {
    spaces.old.unmark(&mut spaces.blocks);
    spaces.large.condemn_all();

    let mut tracer = Tracer::<true>::new(spaces, &[]);
    pins.iter().for_each(|&pin| tracer.pin(pin));
    for index in 0..tracer.spaces.permanent.roots.len() {
        tracer.pin(tracer.spaces.permanent.roots[index]);
    }
    tracer.drain();
    let precise_roots = tracer.trace_precise_roots(roots);
    weaks.settle(&mut tracer);
    let copied_bytes = tracer.copied_bytes;

    spaces.old.sweep(&mut spaces.blocks, poison);
    spaces.large.sweep(&spaces.blocks, &[], poison);
    (copied_bytes, precise_roots)
}
