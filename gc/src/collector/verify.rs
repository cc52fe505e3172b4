//! Checks the reachable heap without trusting any reference, so that a runtime bug panics near its cause.

use super::{major, minor};
use crate::Roots;
use crate::ephemeron::EphemeronTable;
use crate::memory::object::{Flag, RawObject, Slot};
use crate::space::Spaces;
use std::collections::HashMap;

/// Panics on a reference to no object, and on an old-to-young reference with a clean card. During marking, so
/// does a black-to-white one. The allocation buffer must be closed. Returns the work done, in objects and words visited.
pub fn verify(
    spaces: &mut Spaces,
    ephemerons: &mut EphemeronTable,
    roots: &dyn Roots,
    is_marking: bool,
    when: &str,
) -> usize {
    let layouts = spaces.blocks.layouts;
    let mut young: Vec<_> = spaces.nursery.objects(layouts).collect();
    young.sort_unstable();
    let (young_pins, words) = minor::find_young_pins(spaces, roots);
    let whole = spaces.gray.objects.iter().map(|object| (object.address(), object.address()));
    let parts = spaces.gray.parts.iter().map(|(object, rest)| (object.address(), rest.start));
    let gray = is_marking.then(|| whole.chain(parts).collect());
    let mut verifier = Verifier { spaces, young, gray, reached: Vec::new(), work: words, when };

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
    /// During marking: by each gray object's address, the address from which it is still to be scanned.
    gray: Option<HashMap<usize, usize>>,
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
        if let Some(object) = holder
            && !self.spaces.is_young(object)
            && !self.spaces.blocks.cards.is_dirty(slot.address())
        {
            if self.spaces.is_young(target) {
                self.fail(holder, slot, target, "which is young, but the card is clean: a write barrier is missing");
            }
            if self.is_hidden_from_marking(object, slot, target) {
                self.fail(
                    holder,
                    slot,
                    target,
                    "which marking has missed, and the card is clean: a write barrier is missing",
                );
            }
        }
        self.reach(target);
    }

    /// Whether marking has passed the slot, and has not reached its target.
    fn is_hidden_from_marking(&self, holder: RawObject, slot: Slot, target: RawObject) -> bool {
        let Some(gray) = &self.gray else { return false };
        self.spaces.is_marked(holder)
            && !self.spaces.is_marked(target)
            && gray.get(&holder.address()).is_none_or(|&unscanned| slot.address() < unscanned)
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
