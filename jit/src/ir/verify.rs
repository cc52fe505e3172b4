//! Checks the invariants that the passes rely on.

use super::{Block, Cfg, Effects, Graph, Operator, Value};

impl Graph<'_> {
    /// Panics, showing the graph, if `pass` has left it malformed.
    pub fn verify(&self, pass: &str) {
        if let Err(problem) = self.find_problem() {
            panic!("after {pass}: {problem}\n{}", self.display(None));
        }
    }

    fn find_problem(&self) -> Result<(), String> {
        let cfg = Cfg::of(self);
        let mut defined: Vec<Option<(Block, usize)>> = vec![None; self.value_count()];
        for &block in &cfg.order {
            for (index, value) in self[block].params.iter().chain(&self[block].insts).enumerate() {
                if defined[value.index()].replace((block, index)).is_some() || self.resolve(*value) != *value {
                    return Err(format!("{:?} is placed twice, or was replaced", self[*value].op));
                }
            }
        }
        for &block in &cfg.order {
            self.check_edges(&cfg, block)?;
            for (index, &inst) in (self[block].params.len()..).zip(&self[block].insts) {
                let is_available = |value: Value| {
                    let reaches =
                        |(home, position)| if home == block { position < index } else { cfg.dominates(home, block) };
                    self.is_constant(value) || defined[value.index()].is_some_and(reaches)
                };
                let exit = self[inst].exit;
                let is_removed =
                    |value| exit.is_some_and(|exit| exit.removed.iter().any(|removed| removed.object == value));
                let mut in_exit = exit.iter().flat_map(|exit| exit.values()).map(|value| self.base_of(value).0);
                if !self[inst].args.iter().all(|&arg| is_available(self.resolve(arg)))
                    || !in_exit.all(|value| is_available(value) || is_removed(value))
                {
                    return Err(format!(
                        "{:?} in b{} uses a value that does not dominate it",
                        self[inst].op,
                        cfg.position(block)
                    ));
                }
                if self[inst].op.effects().contains(Effects::ENDS_BLOCK) != (inst == self.terminator(block)) {
                    return Err(format!("b{} does not end with its one terminator", cfg.position(block)));
                }
            }
        }
        Ok(())
    }

    fn check_edges(&self, cfg: &Cfg, block: Block) -> Result<(), String> {
        let (terminator, successors) = (&self[self.terminator(block)], &self[block].successors[..]);
        let same_registers = |(&a, &b): (&Value, &Value)| {
            let (a, b) = (self.kind(self.resolve(a)), self.kind(b));
            (a.is_float(), a.is_wide()) == (b.is_float(), b.is_wide())
        };
        let is_sound = match (terminator.op, successors) {
            (Operator::Jump, &[to]) => {
                terminator.args.len() == self[to].params.len()
                    && terminator.args.iter().zip(&self[to].params).all(same_registers)
            }
            (Operator::Branch(_), [_, _]) | (Operator::Switch, [_, ..]) => {
                successors.iter().all(|&to| cfg.predecessors(to).len() == 1 && self[to].params.is_empty())
            }
            (Operator::Return | Operator::TailCall | Operator::Exit, []) => true,
            _ => false,
        };
        if is_sound { Ok(()) } else { Err(format!("the edges out of b{} do not fit", cfg.position(block))) }
    }
}
