//! Lets a build watch the code that it runs, and stop it, by adding probes to each method as it is lowered.

use interp_bytecode::Condition;

use super::{Draft, Op, Pc, Reg, Source};
use crate::memory::Context;
use crate::natives::LeafFunction;
use crate::natives::leaves::Effect;
use crate::world::{Kind, Method};
use crate::{Fault, FaultKind, Runtime};

pub trait Monitor {
    /// The probes for a method, in order of position. A fault is raised in place of any call of it.
    fn review(&self, method: Method, code: &Draft) -> Result<Vec<Probe>, Fault>;

    /// Whether the program may go on past a probe. This must not allocate on the managed heap or run managed code.
    fn allows(&self, runtime: &Runtime, probe: u64, operand: u64) -> bool;
}

pub struct Probe {
    pub before: Pc,
    /// What [`Monitor::allows`] knows it by.
    pub id: u64,
    pub operand: Option<Reg>,
}

static ASK: LeafFunction = LeafFunction::new("probe", Effect::Reads, ask);

extern "C" fn ask(context: &Context, probe: u64, operand: u64, _: u64) -> u64 {
    let runtime = context.runtime();
    runtime.monitor.get().is_some_and(|monitor| monitor.allows(runtime, probe, operand)).into()
}

/// How many ops a probe takes.
const PROBE_LENGTH: usize = 3;

impl Draft {
    pub(super) fn add_probes(&mut self, probes: &[Probe]) {
        if probes.is_empty() {
            return;
        }
        // A jump to an op lands on the first of its probes.
        let moved = |pc: Pc| pc + (PROBE_LENGTH * probes.partition_point(|probe| probe.before < pc)) as Pc;
        let (scratch, stop) = (self.registers.len() as Reg, moved(self.ops.len() as Pc));
        self.registers.push(Kind::I64);

        let mut pending = probes.iter().peekable();
        let (ops, origins) = (std::mem::take(&mut self.ops), std::mem::take(&mut self.origins));
        for (pc, (mut op, origin)) in (0..).zip(ops.into_iter().zip(origins)) {
            while let Some(probe) = pending.next_if(|probe| probe.before == pc) {
                self.ops.extend::<[Op; PROBE_LENGTH]>([
                    Op::Const { dst: scratch, bits: probe.id },
                    Op::call_leaf(Some(scratch), &ASK, &[scratch, probe.operand.unwrap_or(scratch)]),
                    Op::Branch { condition: Condition::Eq, lhs: scratch, rhs: Source::Imm(0), target: stop },
                ]);
            }
            op.targets_mut().iter_mut().for_each(|target| *target = moved(*target));
            self.ops.push(op);
            self.origins.resize(self.ops.len(), origin);
        }
        self.ops.push(Op::Fail(FaultKind::Limit.with("A probe stopped the program.")));
        self.origins.push(0);
        self.move_handlers(moved);
    }
}
