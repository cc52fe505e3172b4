//! Weak handles, ephemerons and finalizers. A managed object that owns a weak handle is itself watched through another,
//! so that weak references need no finalizer, and so no thread.

use interp_gc::{Object, Weakness};

use super::Objects;
use crate::verify::guarded_state_of;
use crate::{Cause, Fault};

#[derive(Default)]
pub(super) struct OwnedWeaks {
    /// A handle to each owner, and the handle that it owns.
    pairs: Vec<(usize, usize)>,
    /// How many were left when those with dead owners were last freed.
    survivors: usize,
}

impl Objects {
    /// A handle that follows an object without keeping it alive.
    pub fn new_weak(&self, target: Object) -> usize {
        self.heap.borrow_mut().new_weak(Some(target), Weakness::Long)
    }

    pub fn weak_target(&self, weak: usize) -> Option<Object> {
        self.heap.borrow().weak_target(weak)
    }

    pub(crate) fn set_weak_target(&self, weak: usize, target: Option<Object>) {
        self.heap.borrow_mut().set_weak_target(weak, target);
    }

    /// Whether a minor collection could clear the handle.
    pub fn has_young_target(&self, weak: usize) -> bool {
        self.weak_target(weak).is_some_and(|target| self.heap.borrow().is_young(target))
    }

    /// Gives true if it freed the handle.
    pub fn free_weak_if_dead(&self, weak: usize) -> bool {
        let is_dead = self.weak_target(weak).is_none();
        if is_dead {
            self.heap.borrow_mut().free_weak(weak);
        }
        is_dead
    }

    /// The handle lasts for as long as its owner.
    pub(crate) fn new_owned_weak(&self, owner: Object, target: Option<Object>, weakness: Weakness) -> usize {
        let (owned, heap) = (&mut *self.owned_weaks.borrow_mut(), &mut *self.heap.borrow_mut());
        if owned.pairs.len() > 2 * owned.survivors {
            owned.pairs.retain(|&(owner, weak)| {
                let is_alive = heap.weak_target(owner).is_some();
                if !is_alive {
                    heap.free_weak(owner);
                    heap.free_weak(weak);
                }
                is_alive
            });
            owned.survivors = owned.pairs.len();
        }
        let weak = heap.new_weak(target, weakness);
        owned.pairs.push((heap.new_weak(Some(owner), Weakness::Long), weak));
        weak
    }

    /// Does nothing unless the object has a finalizer. May invalidate code.
    pub(crate) fn register_finalizer(&self, object: Object) -> Result<(), Fault> {
        let class = self.tables.class_of(object);
        let Some(owner) = self.world.finalizer_owner(class)? else { return Ok(()) };
        // If its constructor threw, a finalizer would show the guarded framework an object that it has not set up.
        let is_programs = class.definition().is_some_and(|own| own.assembly.trust.needs_verifying());
        if is_programs && guarded_state_of(&self.world, class)?.is_some() {
            return Ok(());
        }
        // A program may wait for its own finalizer in a loop. The library's can wait for a poll that comes anyway.
        if owner.definition().is_some_and(|owner| owner.assembly.is_user_code()) {
            self.assumptions.mark_threaded(Cause::FirstFinalizer(class));
        }
        Ok(self.heap.borrow_mut().register_finalizer(object)?)
    }

    pub(crate) fn suppress_finalizer(&self, object: Object) {
        self.heap.borrow_mut().suppress_finalizer(object);
    }

    pub(crate) fn take_suppression(&self, object: Object) -> bool {
        self.heap.borrow_mut().take_suppression(object)
    }

    pub(crate) fn has_finalizable(&self) -> bool {
        self.heap.borrow().has_finalizable()
    }

    pub(crate) fn take_finalizable(&self) -> Option<Object> {
        self.heap.borrow_mut().take_finalizable()
    }

    /// An empty pair of a key and a value, which lasts for as long as its owner.
    pub(crate) fn new_ephemeron(&self, owner: Object) -> usize {
        self.heap.borrow_mut().new_ephemeron(owner)
    }

    pub(crate) fn ephemeron_key(&self, ephemeron: usize) -> Option<Object> {
        self.heap.borrow().ephemeron_key(ephemeron)
    }

    pub(crate) fn ephemeron_value(&self, ephemeron: usize) -> Option<Object> {
        self.heap.borrow().ephemeron_value(ephemeron)
    }

    pub(crate) fn set_ephemeron(&self, ephemeron: usize, key: Option<Object>, value: Option<Object>) {
        self.heap.borrow_mut().set_ephemeron(ephemeron, key, value);
    }
}
