//! Checks the reachable heap without trusting any reference, so that a runtime bug panics near its cause.

use super::{major, minor};
use crate::Roots;
use crate::ephemeron::EphemeronTable;
use crate::memory::object::{Flag, RawObject, Slot};
use crate::space::Spaces;

/// Panics on a reference to no object, and on an old-to-young reference with a clean card. The allocation buffer must
/// be closed. Returns the work done, in objects and words visited.
pub fn verify(spaces: &mut Spaces, ephemerons: &mut EphemeronTable, roots: &dyn Roots, when: &str) -> usize {
    let layouts = spaces.blocks.layouts;
    let mut young: Vec<_> = spaces.nursery.objects(layouts).collect();
    young.sort_unstable();
    let (young_pins, words) = minor::find_young_pins(spaces, roots);
    let mut verifier = Verifier { spaces, young, reached: Vec::new(), work: words, when };

    let pins = young_pins.into_iter().chain(major::find_tenured_pins(spaces, roots));
    pins.chain(spaces.permanent.roots.iter().copied()).for_each(|object| verifier.reach(object));
    // SAFETY: the contract of `Heap::new` makes the root readable, and `check` trusts nothing in it.
    roots.scan_precise(&mut |root| verifier.check(None, unsafe { Slot::root(root) }));
    for entry in &mut ephemerons.entries {
        for reference in [&mut entry.owner, &mut entry.key, &mut entry.value] {
            // SAFETY: the reference is borrowed for the call, and `check` trusts nothing in it.
            verifier.check(None, unsafe { Slot::root(reference) });
        }
    }
    let mut scanned = 0;
    while let Some(&object) = verifier.reached.get(scanned) {
        object.for_each_slot(layouts.of(object), |slot| verifier.check(Some(object), slot));
        scanned += 1;
    }
    verifier.reached.iter().for_each(|object| object.set(Flag::Verified, false));
    verifier.work + scanned
}

struct Verifier<'a> {
    spaces: &'a Spaces,
    /// The small young objects, sorted.
    young: Vec<RawObject>,
    reached: Vec<RawObject>,
    work: usize,
    when: &'a str,
}

impl Verifier<'_> {
    fn reach(&mut self, object: RawObject) {
        if !object.has(Flag::Verified) {
            object.set(Flag::Verified, true);
            self.reached.push(object);
        }
    }

    fn check(&mut self, holder: Option<RawObject>, slot: Slot) {
        self.work += 1;
        let Some(target) = slot.get() else { return };
        if self.spaces.find_tenured(target.address()) != Some(target) && self.young.binary_search(&target).is_err() {
            self.fail(holder, slot, target, "which is not an object");
        }
        if self.spaces.is_young(target)
            && holder.is_some_and(|holder| !self.spaces.is_young(holder))
            && !self.spaces.blocks.cards.is_dirty(slot.address())
        {
            self.fail(holder, slot, target, "which is young, but the card is clean: a write barrier is missing");
        }
        self.reach(target);
    }

    fn fail(&self, holder: Option<RawObject>, slot: Slot, target: RawObject, problem: &str) -> ! {
        let place = match holder {
            Some(holder) => {
                let (address, layout) = (holder.address(), holder.header() as u32);
                format!("offset {} of the object at {address:#x} with layout {layout:#x}", slot.address() - address)
            }
            None => format!("the root at {:#x}", slot.address()),
        };
        panic!("heap verification failed {}: {place} holds {:#x}, {problem}", self.when, target.address());
    }
}
