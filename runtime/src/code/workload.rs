//! Adds a method's profile up into the work that the interpreter has done in it.

use interp_profiler::Workload;

use super::{Callee, Code, Op, Pc};

/// A call and its return take as long as this many simple ops.
const CALL_WORK: u64 = 6;
/// A callee with up to this many ops counts with its caller, which would inline it.
const INLINED_OPS: usize = 24;

fn work_of(op: &Op) -> u64 {
    let Op::Call(call) = op else { return u64::from(!op.is_settled()) };
    let callee_ops = if let Callee::Direct(callee) = call.callee { callee.code().map(|it| it.ops.len()) } else { None };
    CALL_WORK + callee_ops.filter(|&count| count <= INLINED_OPS).unwrap_or(0) as u64
}

impl Code {
    /// The interpreter counts calls, branches and backward jumps. How often each op has run follows from those.
    pub fn workload(&self) -> Workload {
        let mut arrivals = vec![0u64; self.ops.len()];
        let mut profiles = self.profiles_in_order();
        for op in &self.ops {
            for (&target, edge) in op.targets().iter().zip(profiles.take_branches(op)) {
                arrivals[target as usize] += edge.taken.get();
            }
        }
        let (mut workload, mut runs) = (Workload::default(), self.profile.calls.get());
        let mut profiles = self.profiles_in_order();
        for (pc, op) in (0..).zip(&self.ops) {
            let edges = profiles.take_branches(op);
            runs += arrivals[pc as usize];
            if runs == 0 {
                continue;
            }
            let work = work_of(op);
            workload.done = workload.done.saturating_add(runs.saturating_mul(work));
            workload.size += work;
            runs = match *op {
                Op::Jump { target } if target > pc => {
                    arrivals[target as usize] += runs;
                    0
                }
                Op::Branch { .. } => edges[0].skipped.get(),
                Op::Switch { .. } => edges.last().map_or(0, |default| default.taken.get()),
                _ if op.falls_through() => runs,
                _ => 0,
            };
        }
        workload
    }

    /// How often the interpreter has gone round any of the method's loops.
    pub fn loop_turns(&self) -> u64 {
        let turns_at = |(pc, op): (Pc, &Op)| -> u64 {
            let backward = op.targets().iter().enumerate().filter(|&(_, &target)| target <= pc);
            backward.map(|(index, _)| self.branch_profiles(pc)[index].taken.get()).sum()
        };
        (0..).zip(&self.ops).map(turns_at).sum()
    }
}
