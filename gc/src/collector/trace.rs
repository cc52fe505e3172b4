//! The tracing loop of both collections: depth first, over an explicit stack of slots.
//!
//! An object is copied when its slot is popped, so copies are laid out in the order that a recursive walk visits them.
//! Tracing a slot twice is harmless.
//!
//! With `MARKING`, this is a minor collection between slices of marking. What it promotes is black, so it shades the old
//! objects that it meets.

use super::weak_tables::Trace;
use crate::memory::object::{Flag, RawObject, Slot, VouchedLayout};
use crate::space::Spaces;
use crate::space::blocks::{Blocks, State};
use crate::weak::Fate;
use crate::{Collection, Object, Roots};
use std::ops::Range;

/// A large array is scanned this many bytes at a time, which keeps the stack short.
const SLICE_SIZE: usize = 4 << 10;
const BATCH_SIZE: usize = 32;

pub struct Tracer<'a, const MAJOR: bool, const MARKING: bool = false> {
    pub spaces: &'a mut Spaces,
    /// The young large objects that count as alive without being promoted, sorted.
    spared: &'a [RawObject],
    /// Slots that are not null.
    slots: Vec<Slot>,
    /// Large objects, each with the part that is not yet scanned.
    slices: Vec<(RawObject, Range<usize>)>,
    /// Out of the nursery's blocks.
    pub copied_bytes: usize,
}

impl<'a, const MAJOR: bool, const MARKING: bool> Tracer<'a, MAJOR, MARKING> {
    pub fn new(spaces: &'a mut Spaces, spared: &'a [RawObject]) -> Self {
        Tracer { spaces, spared, slots: Vec::with_capacity(128), slices: Vec::new(), copied_bytes: 0 }
    }

    /// Keeps an object where it is, and queues what it refers to. Every pin must come before the first `drain`.
    pub fn pin(&mut self, object: RawObject) {
        let blocks = &mut self.spaces.blocks;
        if blocks.state_at(object.address()).is_none() {
            return self.reach_large(object);
        }
        let shape = blocks.layouts.of(object);
        if !blocks.starts.contains(object.address()) {
            blocks.keep(object, object.size(shape));
            if MARKING {
                blocks.blacken(object, object.size(shape));
            }
        }
        push_slots(&mut self.slots, object, shape);
    }

    /// Returns the number of roots.
    pub fn trace_precise_roots(&mut self, roots: &dyn Roots) -> usize {
        let mut count = 0;
        roots.scan_precise(&mut |root| {
            count += 1;
            // SAFETY: the contract of `Heap::new`; the slot is drained before this visit returns.
            let slot = unsafe { Slot::root(root) };
            if slot.get().is_some_and(|target| Self::may_be_condemned(&self.spaces.blocks, target)) {
                self.slots.push(slot);
                self.drain();
            }
        });
        count
    }

    /// Queues the object's slots that lie in `window`.
    #[inline(always)]
    pub fn scan_window(&mut self, object: RawObject, window: Range<usize>) {
        let (spaces, slots) = (&mut *self.spaces, &mut self.slots);
        let must_shade = MARKING && spaces.is_marked(object);
        object.for_each_slot_in(spaces.blocks.layouts.of(object), window, |slot| {
            let Some(target) = slot.get() else { return };
            // A queued old target would be shaded, and a dead object whose card is always dirty would keep it for ever.
            let must_trace =
                if MARKING { spaces.is_young(target) } else { Self::may_be_condemned(&spaces.blocks, target) };
            if must_trace {
                target.prefetch();
                slots.push(slot);
            } else if must_shade {
                spaces.shade(target);
            }
        });
    }

    #[inline(always)]
    fn may_be_condemned(blocks: &Blocks, object: RawObject) -> bool {
        MAJOR || blocks.state_at(object.address()).is_none_or(State::is_nursery)
    }

    /// Drains only once enough slots are queued for their cache misses to overlap.
    #[inline]
    pub fn drain_batch(&mut self) {
        if self.slots.len() >= BATCH_SIZE {
            self.drain();
        }
    }

    /// Traces everything that is queued, and everything that it leads to.
    #[inline]
    pub fn drain(&mut self) {
        self.drain_and_tell(|_| {});
    }

    #[inline]
    fn drain_and_tell(&mut self, mut reached: impl FnMut(usize)) {
        loop {
            if !self.slots.is_empty() {
                self.drain_slots(&mut reached);
            }
            let Some((object, rest)) = self.slices.pop() else { return };
            let end = rest.end.min(rest.start + SLICE_SIZE);
            if end < rest.end {
                self.slices.push((object, end..rest.end));
            }
            self.scan_window(object, rest.start..end);
        }
    }

    #[inline(never)]
    fn drain_slots(&mut self, mut reached: impl FnMut(usize)) {
        // Locals, unlike fields, stay in registers across writes to the heap.
        let mut slots = std::mem::take(&mut self.slots);
        let mut hole = self.spaces.old.hole.clone();
        let mut copied_bytes = 0;
        let Blocks { starts, layouts, .. } = self.spaces.blocks;
        while let Some(slot) = slots.pop() {
            let Some(object) = slot.get() else { continue };
            reached(object.address());
            let Some(state) = self.spaces.blocks.state_at(object.address()) else {
                self.reach_large(object);
                continue;
            };
            let is_settled = match state {
                State::Young => false,
                State::Mixed => starts.contains(object.address()),
                State::Old | State::Evacuating | State::Permanent | State::Free => {
                    !MAJOR || starts.contains(object.address())
                }
            };
            if is_settled {
                if MARKING {
                    self.spaces.shade(object);
                }
                continue;
            }
            if MAJOR && state == State::Old {
                let shape = layouts.of(object);
                self.spaces.blocks.keep(object, object.size(shape));
                push_slots(&mut slots, object, shape);
                continue;
            }
            if let Some(copy) = object.forwarded() {
                slot.set(copy);
                continue;
            }
            let shape = layouts.of(object);
            let size = object.size(shape);
            let mut address = hole.start;
            if address + size <= hole.end {
                hole.start += size;
            } else {
                self.spaces.old.hole = hole;
                address = self.spaces.old.allocate_elsewhere(&mut self.spaces.blocks, size);
                hole = self.spaces.old.hole.clone();
            }
            // SAFETY: the old space has just given out `size` bytes at `address`.
            let copy = unsafe { object.move_to(address, size) };
            starts.insert(copy);
            if MARKING {
                self.spaces.blocks.blacken(copy, size);
            }
            slot.set(copy);
            if !MAJOR || state.is_nursery() {
                copied_bytes += size;
            }
            push_slots(&mut slots, copy, shape);
        }
        self.slots = slots;
        self.spaces.old.hole = hole;
        self.copied_bytes += copied_bytes;
    }

    #[cold]
    fn reach_large(&mut self, object: RawObject) {
        let layouts = self.spaces.blocks.layouts;
        if object.has(Flag::Condemned) {
            object.set(Flag::Condemned, false);
            if layouts.of(object).has_references() {
                self.slices.push((object, object.extent(layouts)));
            }
        } else if MARKING {
            self.spaces.shade(object);
        }
    }
}

impl<const MAJOR: bool, const MARKING: bool> Trace for Tracer<'_, MAJOR, MARKING> {
    const KIND: Collection = if MAJOR { Collection::Major } else { Collection::Minor };

    fn trace_held(&mut self, reference: &mut Option<Object>, reached: impl FnMut(usize)) {
        // SAFETY: the reference is null or an object, and its slot is drained while it is still borrowed.
        self.slots.push(unsafe { Slot::root(reference) });
        self.drain_and_tell(reached);
    }

    fn is_drained(&self) -> bool {
        true
    }

    fn fate(&self, target: Object) -> Fate {
        // SAFETY: a weak handle is given an object, and is updated by each collection that could move or free it.
        let object = unsafe { RawObject::at(target.address()) };
        let blocks = &self.spaces.blocks;
        match blocks.state_at(target.address()) {
            None if !object.has(Flag::Condemned) => Fate::Old(target),
            None if self.spared.binary_search(&object).is_ok() => Fate::StillYoung,
            None => Fate::Dead,
            Some(_) if blocks.starts.contains(target.address()) => Fate::Old(target),
            Some(_) => object.forwarded().map_or(Fate::Dead, |copy| Fate::Old(copy.public())),
        }
    }
}

#[inline(always)]
fn push_slots(slots: &mut Vec<Slot>, object: RawObject, shape: VouchedLayout) {
    object.for_each_slot(shape, |slot| {
        if let Some(target) = slot.get() {
            target.prefetch();
            slots.push(slot);
        }
    });
}
