//! The loop of marking in slices. It moves nothing, so the program can run between any two of its steps.

use super::budget::{Budget, OBJECT_WORK};
use super::weak_tables::Trace;
use crate::memory::object::{Flag, RawObject, Slot};
use crate::space::Spaces;
use crate::weak::Fate;
use crate::{Collection, Object, Roots};

/// A large object is scanned this many bytes at a time.
const PART_SIZE: usize = 1 << 10;

pub struct Marker<'a> {
    pub spaces: &'a mut Spaces,
    pub budget: &'a mut Budget,
}

impl Marker<'_> {
    /// Scans gray objects until there are none, or the budget is spent.
    pub fn drain(&mut self) {
        self.drain_and_tell(|_| {});
    }

    #[inline(never)]
    fn drain_and_tell(&mut self, mut reached: impl FnMut(usize)) {
        let (spaces, budget) = (&mut *self.spaces, &mut *self.budget);
        let layouts = spaces.blocks.layouts;
        while budget.has_more() {
            if let Some(object) = spaces.gray.objects.pop() {
                reached(object.address());
                budget.spend(OBJECT_WORK);
                let shape = layouts.of(object);
                let (size, block) = (object.size(shape), spaces.blocks.index(object.address()));
                if let Some(marked) = spaces.blocks.marked.get_mut(block) {
                    *marked += size as u32;
                    if shape.has_references() {
                        budget.spend(object.slot_bytes(shape));
                        object.for_each_slot(
                            shape,
                            #[inline(always)]
                            |slot| shade_target(spaces, slot),
                        );
                    }
                } else if shape.has_references() {
                    spaces.gray.parts.push((object, object.extent(layouts)));
                }
            } else if let Some((object, rest)) = spaces.gray.parts.pop() {
                let end = rest.end.min(rest.start + PART_SIZE);
                if end < rest.end {
                    spaces.gray.parts.push((object, end..rest.end));
                }
                budget.spend(end - rest.start);
                object.for_each_slot_in(layouts.of(object), rest.start..end, |slot| shade_target(spaces, slot));
            } else {
                return;
            }
        }
    }
}

pub fn shade_roots(spaces: &mut Spaces, roots: &dyn Roots) {
    roots.scan_conservative(&mut |words| {
        for &word in words {
            if let Some(object) = spaces.find_tenured(word) {
                spaces.shade(object);
            }
        }
    });
    // SAFETY: the contract of `Heap::new`; the slot is read before this visit returns.
    roots.scan_precise(&mut |root| shade_target(spaces, unsafe { Slot::root(root) }));
}

#[inline(always)]
pub fn shade_target(spaces: &mut Spaces, slot: Slot) {
    if let Some(target) = slot.get() {
        spaces.shade(target);
    }
}

/// The nursery must be empty.
impl Trace for Marker<'_> {
    const KIND: Collection = Collection::Major;

    fn trace_held(&mut self, reference: &mut Option<Object>, reached: impl FnMut(usize)) {
        // SAFETY: the reference is null or an object, and is read while it is still borrowed.
        shade_target(self.spaces, unsafe { Slot::root(reference) });
        self.drain_and_tell(reached);
    }

    fn is_drained(&self) -> bool {
        self.spaces.gray.is_empty()
    }

    fn fate(&self, target: Object) -> Fate {
        // SAFETY: a weak handle is given an object, and is updated by each collection that could move or free it.
        let object = unsafe { RawObject::at(target.address()) };
        if !self.spaces.is_marked(object) {
            Fate::Dead
        } else if self.spaces.blocks.state_at(target.address()).is_none() && object.has(Flag::Condemned) {
            Fate::StillYoung
        } else {
            Fate::Old(target)
        }
    }
}
