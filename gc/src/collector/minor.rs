//! The minor collection: promotes every young object that the roots or the dirty cards lead to.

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

/// The allocation buffer must be closed.
pub fn collect(spaces: &mut Spaces, weaks: &mut WeakTables, roots: &dyn Roots, poison: bool) -> MinorResult {
    let layouts = spaces.blocks.layouts;
    let (mut pins, conservative_words) = find_young_pins(spaces, roots);
    // A large buffer that only the stack holds is likely to die soon. Nothing old refers to it and it refers to
    // nothing, so it can stay young at no cost.
    let is_large = |object: RawObject| object.has(Flag::Condemned);
    let spared: Vec<_> = pins.extract_if(.., |&mut pin| is_large(pin) && !layouts.of(pin).has_references()).collect();

    let mut tracer = Tracer::<false>::new(spaces);
    let (pinned_objects, mut pinned_bytes) = (pins.len(), 0);
    for pin in pins {
        if !is_large(pin) {
            let blocks = &mut tracer.spaces.blocks;
            let block = blocks.index(pin.address());
            blocks.states[block] = State::Mixed;
            pinned_bytes += pin.extent(layouts).len();
        }
        tracer.pin(pin);
    }
    tracer.drain();
    let root_count = conservative_words + tracer.trace_precise_roots(roots);
    trace_block_cards(&mut tracer);
    trace_large_cards(&mut tracer);
    tracer.drain();
    weaks.settle(&mut tracer, &spared);

    let promoted_bytes = pinned_bytes + tracer.copied_bytes;
    spaces.old.bytes += promoted_bytes;
    spaces.large.sweep(&spaces.blocks, &spared, poison);
    if poison {
        spaces.nursery.poison(&spaces.blocks);
    }
    spaces.nursery.reset(&mut spaces.blocks, &mut spaces.old);
    MinorResult { promoted_bytes, root_count, pinned_objects }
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

fn trace_block_cards(tracer: &mut Tracer<false>) {
    let Blocks { cards, starts, .. } = tracer.spaces.blocks;
    let mut rest = tracer.spaces.blocks.all();
    while let Some(block) = tracer.spaces.blocks.next_with_old_objects(&mut rest) {
        let extent = tracer.spaces.blocks.extent(block);
        cards.take_dirty(extent.clone(), |card| {
            if card.start > extent.start
                && let Some(straddler) = starts.last_up_to(extent.start, card.start - 1)
            {
                tracer.scan_window(straddler, card.clone());
            }
            starts.for_each(card.clone(), |object| tracer.scan_window(object, card.clone()));
            tracer.drain_batch();
        });
    }
}

fn trace_large_cards(tracer: &mut Tracer<false>) {
    let Blocks { cards, layouts, .. } = tracer.spaces.blocks;
    for index in 0..tracer.spaces.large.carded.len() {
        let object = tracer.spaces.large.carded[index];
        cards.take_dirty(object.extent(layouts), |card| {
            tracer.scan_window(object, card);
            tracer.drain_batch();
        });
    }
}
