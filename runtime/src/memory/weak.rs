//! Weak handles that managed objects own. There are no finalizers, so each owner is itself watched through one.

use interp_gc::Object;

use crate::Runtime;

#[derive(Default)]
pub(crate) struct OwnedWeaks {
    /// A handle to each owner, and the handle that it owns.
    pairs: Vec<(usize, usize)>,
    /// How many were left when those with dead owners were last freed.
    survivors: usize,
}

impl Runtime {
    /// The handle lasts for as long as its owner.
    pub(crate) fn new_owned_weak(&self, owner: Object, target: Option<Object>) -> usize {
        let (owned, heap) = (&mut *self.owned_weaks.borrow_mut(), &mut *self.heap.borrow_mut());
        if owned.pairs.len() > 2 * owned.survivors {
            owned.pairs.retain(|&(owner, weak)| {
                let is_alive = heap.weak_target(owner).is_some();
                [owner, weak].into_iter().filter(|_| !is_alive).for_each(|handle| heap.free_weak(handle));
                is_alive
            });
            owned.survivors = owned.pairs.len();
        }
        let weak = heap.new_weak(target);
        owned.pairs.push((heap.new_weak(Some(owner)), weak));
        weak
    }
}
