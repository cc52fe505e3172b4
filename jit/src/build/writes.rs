//! Tells the passes what each real call may write, so that what they know of other memory survives it.
//!
//! This waits until the graph is whole, because building may lower a method that would have been taken for idle.

use hashbrown::HashMap;
use interp_profiler::Effort;
use interp_runtime::Assumption;
use interp_runtime::code::Callee;
use interp_runtime::code::writes::writes_of;
use interp_runtime::world::{Access, Method};

use super::Builder;
use crate::events::Decision;
use crate::ir::{MemoryAccess, Value};
use crate::{Optimization, Stage};

/// The most ops of callees that one compile looks at.
const BUDGET: usize = 3000;

impl<'a> Builder<'a, '_> {
    /// `callee` is the op's, and `entry` is what the call has come to go through.
    pub(super) fn note_real_call(&mut self, call: Value, callee: Callee, entry: Value) {
        self.real_calls.push((call, self.entry_of(entry).map_or(callee, Callee::Direct)));
    }

    pub(super) fn describe_calls(&mut self) {
        if !self.enables(Optimization::Effects) || !self.may_assume_writers() {
            return;
        }
        let (mut known, mut budget) = (HashMap::<(Method, bool), _>::new(), BUDGET);
        for (call, callee) in std::mem::take(&mut self.real_calls) {
            let (Callee::Direct(method) | Callee::Virtual(method, _)) = callee else { continue };
            let key = (method, matches!(callee, Callee::Direct(_)));
            let Some(written) = *known.entry(key).or_insert_with(|| self.written_by(callee, &mut budget)) else {
                continue;
            };
            self.graph.call_writes.insert(call, written);
            self.graph.origin = self.graph[call].origin;
            self.note(|| Decision::Effects { callee: method, places: written.len() });
        }
    }

    /// Another thread may write anything during a call. As with pruning, a method that is often surprised gives up.
    pub(super) fn may_assume_writers(&self) -> bool {
        (self.stage, self.effort) == (Stage::Live, Effort::Full)
            && !self.graph.puns
            && !self.runtime.assumptions.is_threaded()
            && self.settings.policy.allows_pruning(&self.root.profile)
            && self.graph.accesses_memory()
    }

    fn written_by(&mut self, callee: Callee, budget: &mut usize) -> Option<&'a [MemoryAccess]> {
        let writes = writes_of(self.runtime, callee, budget)?;
        let is_sealing = |it: &Assumption| matches!(it, Assumption::OnlyTarget { .. } | Assumption::AllSubtypes(_));
        if !self.enables(Optimization::Sealing) && writes.assumptions.iter().any(is_sealing) {
            return None;
        }
        self.assume(Assumption::OneThread);
        writes.assumptions.into_iter().for_each(|assumption| self.assume(assumption));
        let accesses = writes.places.into_iter().map(|(place, scalar)| Access { scalar, place, class: None });
        let written: Vec<_> = accesses.map(|access| self.memory(0, access)).collect();
        Some(self.graph.arena.keep_all(&written))
    }
}
