//! What a method's finished code and its draft have in common: enough to follow its control and its variables.

use super::{Coverage, Handler, HandlerKind, Op, Pc, Reg};

#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub ops: &'a [Op],
    pub handlers: &'a [Handler],
    pub pins: &'a [Reg],
    /// How many there are of each.
    pub registers: usize,
    pub locals: usize,
}

impl Listing<'_> {
    /// A filter reads the locals of a frame that is still suspended, so they must stay in memory.
    pub fn has_filter(self) -> bool {
        self.handlers.iter().any(|handler| matches!(handler.kind, HandlerKind::Filter(_)))
    }

    /// The ops at which control comes from outside.
    pub(super) fn entry_points(self) -> impl Iterator<Item = Pc> {
        let filter = |kind| if let HandlerKind::Filter(start) = kind { Some(start) } else { None };
        self.handlers
            .iter()
            .flat_map(move |handler| [handler.target].into_iter().chain(filter(handler.kind)))
            .chain([0])
    }

    /// For each op, whether it can be reached other than from the one before.
    pub fn joins(self) -> Vec<bool> {
        let mut is_join = vec![false; self.ops.len()];
        for op in self.ops {
            op.targets().iter().for_each(|&pc| is_join[pc as usize] = true);
        }
        self.entry_points().for_each(|pc| is_join[pc as usize] = true);
        is_join
    }

    pub(super) fn coverage(self) -> Coverage {
        Coverage::of(self.handlers.iter().map(|handler| handler.start..handler.end))
    }
}
