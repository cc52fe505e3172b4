//! The last step of tracing: the references that do not keep their targets alive, or do so only on a condition.

use crate::ephemeron::{Ephemeron, EphemeronTable};
use crate::finalizers::FinalizerTable;
use crate::memory::object::{Flag, RawObject};
use crate::weak::{Fate, WeakTable};
use crate::{Collection, Object};
use std::collections::HashMap;

/// What settling the tables needs of a collection.
pub trait Trace {
    const KIND: Collection;

    /// Traces a reference that is held outside the heap, and everything that it leads to. Tells `reached` the address
    /// that each of those objects had, perhaps more than once.
    fn trace_held(&mut self, reference: &mut Option<Object>, reached: impl FnMut(usize));
    /// False if tracing has stopped short, for lack of time.
    fn is_drained(&self) -> bool;
    /// What became of an object, once tracing is drained and before anything is freed.
    fn fate(&self, target: Object) -> Fate;
}

#[derive(Default)]
pub struct WeakTables {
    pub handles: WeakTable,
    pub ephemerons: EphemeronTable,
    pub finalizers: FinalizerTable,
}

impl WeakTables {
    /// All else must have been traced. False if tracing stopped short, and this must be done again.
    pub fn settle<T: Trace>(&mut self, tracer: &mut T) -> bool {
        let kind = T::KIND;
        self.finalizers.ready.iter_mut().for_each(|object| tracer.trace_held(object, |_| {}));
        let mut pending = self.ephemerons.affected_by(kind);
        pending.retain(|&index| self.ephemerons.entries[index].value.is_some());
        let pending = trace_values(tracer, &mut self.ephemerons.entries, pending);
        if !tracer.is_drained() {
            return false;
        }

        let to_finalize = self.find_dead_with_finalizers(kind, |target| tracer.fate(target));
        if !to_finalize.is_empty() {
            self.handles.clear_short(kind, |target| matches!(tracer.fate(target), Fate::Dead));
            for object in to_finalize {
                let mut revived = Some(object);
                tracer.trace_held(&mut revived, |_| {});
                self.finalizers.ready.push_back(revived);
            }
            trace_values(tracer, &mut self.ephemerons.entries, pending);
            if !tracer.is_drained() {
                return false;
            }
        }
        self.ephemerons.update(kind, |target| tracer.fate(target));
        self.handles.update(kind, |target| tracer.fate(target));
        true
    }

    /// All are judged before any is revived, so that objects which refer to one another are finalized together.
    fn find_dead_with_finalizers(&mut self, kind: Collection, fate: impl Fn(Object) -> Fate) -> Vec<Object> {
        let mut dead = Vec::new();
        for object in self.finalizers.take_affected(kind) {
            match fate(object) {
                Fate::Old(survivor) => self.finalizers.keep_old(survivor),
                Fate::StillYoung => self.finalizers.register(object),
                Fate::Dead => {
                    // SAFETY: a registered object is followed by each collection, and this one has freed nothing yet.
                    let raw = unsafe { RawObject::at(object.address()) };
                    if !raw.take(Flag::Suppressed) {
                        dead.push(object);
                    }
                }
            }
        }
        dead
    }
}

/// Traces each pending value whose owner and key turn out to be alive, and gives the rest.
fn trace_values(tracer: &mut impl Trace, entries: &mut [Ephemeron], mut pending: Vec<usize>) -> Vec<usize> {
    // Most values can be traced at once, with no need to watch what they lead to.
    pending.retain(|&index| {
        let must_wait = unreached_part(tracer, &entries[index]).is_some();
        if !must_wait {
            tracer.trace_held(&mut entries[index].value, |_| {});
        }
        must_wait
    });

    // Each of the rest waits under the address that it needs. Repeating the pass would be quadratic for a chain.
    let mut waiting: HashMap<usize, Vec<usize>> = HashMap::new();
    while let Some(index) = pending.pop() {
        match unreached_part(tracer, &entries[index]) {
            Some(needed) => waiting.entry(needed.address()).or_default().push(index),
            None => tracer.trace_held(&mut entries[index].value, |address| {
                pending.extend(waiting.remove(&address).unwrap_or_default());
            }),
        }
    }
    waiting.into_values().flatten().collect()
}

fn unreached_part(tracer: &impl Trace, entry: &Ephemeron) -> Option<Object> {
    [entry.owner, entry.key].into_iter().flatten().find(|&part| matches!(tracer.fate(part), Fate::Dead))
}
