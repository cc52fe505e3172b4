//! The minor collection: promotes every young object that the roots or the dirty cards lead to.

use super::dirty_cards::DirtyCards;
use super::trace::Tracer;
use super::weak_tables::WeakTables;
use crate::Roots;
use crate::memory::object::{Flag, RawObject};
use crate::space::Spaces;
use crate::space::blocks::{Blocks, State};

pub struct MinorResult {
    /// The bytes of small objects that survived.
    pub promoted_bytes: usize,
    /// Conservative words and precise slots.
    pub root_count: usize,
    pub pinned_objects: usize,
}

/// The allocation buffer must be closed, and `dirty` must list every dirty card. `MARKING` says whether the old
/// objects are being marked in slices.
pub fn collect<const MARKING: bool>(
    spaces: &mut Spaces,
    weaks: &mut WeakTables,
    roots: &dyn Roots,
    dirty: &DirtyCards,
    poison: bool,
) -> MinorResult {
    let Blocks { cards, starts, layouts, .. } = spaces.blocks;
    let (mut pins, conservative_words) = find_young_pins(spaces, roots);
    // A large buffer that only the stack holds is likely to die soon. Nothing old refers to it and it refers to
    // nothing, so it can stay young at no cost.
    let is_large = |object: RawObject| object.has(Flag::Condemned);
    let spared: Vec<_> = pins.extract_if(.., |&mut pin| is_large(pin) && !layouts.of(pin).has_references()).collect();
    let (pinned_objects, pinned_bytes) = (pins.len(), hold_blocks_of(&mut spaces.blocks, &pins));

    let mut tracer = Tracer::<false, MARKING>::new(spaces, &spared);
    pins.into_iter().for_each(|pin| tracer.pin(pin));
    tracer.drain();
    let root_count = conservative_words + tracer.trace_precise_roots(roots);
    for run in dirty.runs() {
        run.take(cards, starts, |object, card| {
            tracer.scan_window(object, card);
            tracer.drain_batch();
        });
    }
    tracer.drain();
    weaks.settle(&mut tracer);

    let promoted_bytes = pinned_bytes + tracer.copied_bytes;
    spaces.old.bytes += promoted_bytes;
    spaces.large.sweep(&spaces.blocks, &spared, poison);
    reset_nursery(spaces, poison);
    MinorResult { promoted_bytes, root_count, pinned_objects }
}

/// Notes that these young objects will become old where they are. Returns the bytes of the small ones.
pub fn hold_blocks_of(blocks: &mut Blocks, pins: &[RawObject]) -> usize {
    let mut bytes = 0;
    for pin in pins {
        let block = blocks.index(pin.address());
        if let Some(state) = blocks.states.get_mut(block) {
            *state = State::Mixed;
            bytes += pin.extent(blocks.layouts).len();
        }
    }
    bytes
}

/// Every survivor must have been promoted.
pub fn reset_nursery(spaces: &mut Spaces, poison: bool) {
    if poison {
        spaces.nursery.poison(&spaces.blocks);
    }
    spaces.nursery.reset(&mut spaces.blocks, &mut spaces.old);
}

/// Empties the nursery without tracing, by making all of it old. With no young object left, the cards matter only to
/// marking, so otherwise they are cleaned unread. The small objects are white, and the weak tables catch up at the next
/// minor collection.
pub fn promote_all(spaces: &mut Spaces, dirty: &DirtyCards, is_marking: bool) -> MinorResult {
    if !is_marking {
        dirty.clean(spaces.blocks.cards);
    }
    for &object in spaces.large.condemned() {
        object.set(Flag::Condemned, false);
        // A young large object counts as marked, but has not been scanned.
        if is_marking {
            spaces.gray.objects.push(object);
        }
    }
    spaces.large.sweep(&spaces.blocks, &[], false);
    let promoted_bytes = spaces.nursery.promote_all(&mut spaces.blocks, &mut spaces.old);
    spaces.old.bytes += promoted_bytes;
    MinorResult { promoted_bytes, root_count: 0, pinned_objects: 0 }
}

/// The young objects that conservative roots point into, sorted and distinct, and the number of words scanned.
pub fn find_young_pins(spaces: &mut Spaces, roots: &dyn Roots) -> (Vec<RawObject>, usize) {
    let layouts = spaces.blocks.layouts;
    let (mut addresses, mut pins, mut count) = (Vec::new(), Vec::new(), 0);
    roots.scan_conservative(&mut |words| {
        count += words.len();
        for &word in words {
            match spaces.blocks.state_at(word) {
                Some(state) if state.is_nursery() => addresses.push(word),
                Some(_) => {}
                None => pins.extend(spaces.large.find(word, layouts).filter(|object| object.has(Flag::Condemned))),
            }
        }
    });
    spaces.nursery.find_all(&mut addresses, layouts, |object| pins.push(object));
    pins.sort_unstable();
    pins.dedup();
    (pins, count)
}
