//! Lets code be compiled before the program has got as far as it will run it.
//!
//! Such code tests a flag where a static constructor may still have to run, and loads statics that could later be
//! constants. Each of those counts down a budget. When that runs out, they have cost about as much as a compile, and the
//! code is replaced.
//!
//! Quick code counts down a budget too, at each call and each turn of a loop, and so tells when its method is hot.

use interp_bytecode::Condition;
use interp_profiler::Effort;
use interp_runtime::world::{Access, Kind, Scalar};
use interp_runtime::{Fault, Symbol};

use super::{Builder, Path, ScopedOp};
use crate::Stage;
use crate::ir::{Block, Cfg, Operator, Reason, Value};

const READY_SHARE: f32 = 0.9999;

#[derive(Default)]
pub(super) struct Provisions {
    /// The code's budget. Live code has none, unless it is quick.
    pub budget: Option<Value>,
    /// The flags that held while compiling, and so are not tested.
    pub relied_on: Vec<Symbol>,
    /// The values of statics that a later compile would know more of.
    pub unfolded: Vec<Value>,
    call_count: Option<(Block, Value)>,
    /// The count at the head of each loop.
    loop_counts: Vec<(Block, Value)>,
}

impl Builder<'_, '_> {
    /// The address of something in the shared region.
    pub(super) fn in_region(&mut self, symbol: Symbol) -> Result<Value, Fault> {
        let offset = self.runtime.symbols.value_of(symbol)?;
        Ok(self.graph.in_region(self.legend.refer_to(symbol, offset), offset as u32))
    }

    /// The op at `at` may run only once the runtime has seen to what the flag stands for.
    pub(super) fn require(&mut self, at: ScopedOp, path: &mut Path, flag: Symbol) -> Result<(), Fault> {
        let has_profiles = self.settings.policy.has_profiles();
        match (self.stage, flag) {
            _ if flag.holds() => {
                if self.stage.is_saved() && !self.provisions.relied_on.contains(&flag) {
                    self.provisions.relied_on.push(flag);
                }
            }
            // The op has never run, not even in training.
            (Stage::Live, _) | (_, Symbol::Instantiated(_)) if has_profiles => {
                self.exit(at, path, Reason::Unprepared, None)
            }
            (Stage::Live, _) => self.prepare(at, path),
            _ if path.prepared.contains(&flag) => {}
            _ => self.test_flag(at, path, flag)?,
        }
        Ok(())
    }

    pub(super) fn prepare(&mut self, at: ScopedOp, path: &Path) {
        let call = self.graph.append(path.block, Operator::Prepare, &[], None);
        self.attach_exit(at, path, call, Reason::Prepare, None);
    }

    fn test_flag(&mut self, at: ScopedOp, path: &mut Path, flag: Symbol) -> Result<(), Fault> {
        self.count_shortfall(at, path);
        let (address, zero) = (self.in_region(flag)?, self.graph.constant(Kind::I32, 0));
        let word = self.load(path, address, 0, Access::untyped(Scalar::I32));
        let [ready, unready] = self.fork(path.clone(), Condition::Ne, word, zero, READY_SHARE);
        unready.iter().for_each(|unready| self.prepare(at, unready));
        *path = self.merge_at(at, ready.into_iter().chain(unready).collect());
        // A store within the static constructor prepares nothing for the next op.
        if !matches!(flag, Symbol::Changing(_)) {
            path.prepared.push(flag);
        }
        Ok(())
    }

    fn count(&mut self, at: ScopedOp, path: &Path) -> Option<Value> {
        let count = self.graph.append(path.block, Operator::Count, &[self.provisions.budget?], None);
        self.attach_exit(at, path, count, Reason::Hot, None);
        Some(count)
    }

    /// The op is slower than it would be in live code. Without a profile everything is, so calls and turns count.
    pub(super) fn count_shortfall(&mut self, at: ScopedOp, path: &Path) {
        let is_counted = self.graph[path.block].insts.iter().any(|&inst| self.graph[inst].op == Operator::Count);
        if self.stage != Stage::Unprofiled && !is_counted {
            self.count(at, path);
        }
    }

    pub(super) fn count_call(&mut self, at: ScopedOp, path: &Path) {
        if self.counts_everything() {
            self.provisions.call_count = self.count(at, path).map(|count| (path.block, count));
        }
    }

    fn counts_everything(&self) -> bool {
        self.stage == Stage::Unprofiled || self.effort == Effort::Quick
    }

    /// A quick compile that has no loop, and has refused nothing for being quick, might as well be a full one.
    pub(super) fn settle_effort(&mut self) {
        if self.effort == Effort::Quick
            && !self.has_held_back
            && let Some((block, count)) = self.provisions.call_count
        {
            self.graph[block].insts.retain(|&inst| inst != count);
            self.effort = Effort::Full;
        }
    }

    pub(super) fn count_turn(&mut self, at: ScopedOp, path: &mut Path) {
        let Some(count) = self.count(at, path) else { return };
        if self.counts_everything() {
            self.has_held_back = true;
            return;
        }
        self.provisions.loop_counts.push((path.block, count));
        // This count may yet be dropped, so it must not stand in for those of the ops that follow.
        let body = self.graph.new_block(self.weight(path));
        self.graph.jump(std::mem::replace(&mut path.block, body), body, &[]);
    }

    /// A loop is held back by a static constructor that it may run, which could change anything, or by a static's value.
    pub(super) fn drop_needless_counts(&mut self) {
        let Provisions { loop_counts, unfolded, .. } = &self.provisions;
        if loop_counts.is_empty() {
            return;
        }
        let (graph, cfg) = (&self.graph, Cfg::of(&self.graph));
        let holds_back = |&inst: &Value| {
            graph[inst].op == Operator::Prepare || graph[inst].args.iter().any(|arg| unfolded.contains(arg))
        };
        let needed: Vec<_> = (cfg.loops.iter())
            .filter(|found| found.blocks.iter().any(|&block| graph[block].insts.iter().any(holds_back)))
            .map(|found| found.header)
            .collect();
        for &(header, count) in loop_counts.iter().filter(|(header, _)| !needed.contains(header)) {
            self.graph[header].insts.retain(|&inst| inst != count);
        }
    }
}
