//! Tells the passes which fields only constructors write, so that their values survive calls and stores by byref.
//!
//! This waits until the graph is whole, because building may lower a method that writes one.

use interp_profiler::Effort;
use interp_runtime::Assumption;
use interp_runtime::code::Callee;
use interp_runtime::world::Field;

use super::Builder;
use crate::events::Decision;
use crate::ir::{Effects, Key, MemoryClass, Operator, Value};
use crate::{Optimization, Stage};

impl Builder<'_, '_> {
    /// `callee` is the op's, and `entry` is what the call has come to go through.
    pub(super) fn note_real_call(&mut self, call: Value, callee: Callee, entry: Value) {
        let callee = self.entry_of(entry).map_or(callee, Callee::Direct);
        if matches!(callee, Callee::Direct(method) | Callee::Virtual(method, _) if method.is_object_constructor()) {
            self.graph.constructor_calls.push(call);
        }
    }

    /// Another thread may write anything during a call, and saved code writes fields without being lowered. As with
    /// pruning, a method that is often surprised gives up.
    fn may_assume_writers(&self) -> bool {
        (self.stage, self.effort) == (Stage::Live, Effort::Full)
            && !self.graph.puns
            && !self.runtime.assumptions.is_threaded()
            && !self.runtime.assumptions.has_saved_code()
            && self.settings.policy.allows_pruning(&self.root.profile)
            && self.graph.accesses_memory()
    }

    pub(super) fn describe_fixed_fields(&mut self) {
        if !self.enables(Optimization::Fields) || !self.may_assume_writers() {
            return;
        }
        for (key, load) in self.loads_at_stake() {
            let field = self.legend.fields[key];
            self.graph.fixed_fields.push(key);
            self.graph.origin = self.graph[load].origin;
            self.note(|| Decision::Fixed(field));
            self.assume(Assumption::Fixed(field));
        }
        if self.graph.fixed_fields.is_empty() {
            return;
        }
        self.assume(Assumption::OneThread);
        self.assume(Assumption::NoSavedCode);
    }

    /// A load of each fixed field that may be worth an assumption: it is repeated or in a loop, and the graph has
    /// something that could otherwise write it.
    fn loads_at_stake(&self) -> Vec<(Key<Field>, Value)> {
        let graph = &self.graph;
        let (mut seen, mut at_stake, mut has_blind_write) = (Vec::new(), Vec::new(), false);
        for block in graph.all_blocks() {
            for &inst in &graph[block].insts {
                match graph[inst].op {
                    Operator::Load(memory) => {
                        let MemoryClass::Field { field, .. } = memory.class else { continue };
                        if !self.legend.fields[field].is_fixed() || at_stake.iter().any(|&(known, _)| known == field) {
                            continue;
                        }
                        if seen.contains(&field) || graph[block].weight > 1.0 {
                            at_stake.push((field, inst));
                        } else {
                            seen.push(field);
                        }
                    }
                    Operator::Store { memory, .. } => has_blind_write |= memory.class == MemoryClass::Unknown,
                    op => has_blind_write |= op.effects().intersects(Effects::WRITES),
                }
            }
        }
        if has_blind_write { at_stake } else { Vec::new() }
    }
}
