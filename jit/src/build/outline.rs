//! What the inliner asks of a method without building it: which calls it makes and how often, and what it would gain
//! from knowing its arguments.
//!
//! One pass over the ops follows each register to where its value last came from. It ignores merges, so these are only
//! estimates, and nothing but the choice of what to inline rests on them.

use interp_runtime::code::{Callee, Code, Op, Pc, Reg, Source};
use interp_runtime::world::Scalar;
use smallvec::SmallVec;

use super::plan::Plan;

/// Gains are in ops that no longer run. A call, its return and the values that are saved around it cost this many.
const CALL_GAIN: f32 = 8.0;
/// A branch or a cast whose outcome is known.
const TEST_GAIN: f32 = 2.0;
/// A call whose profile mixes several targets, once it has one.
const DISPATCH_GAIN: f32 = 12.0;
/// With no knowledge, such a call still becomes the caller's own, for samples to tell its targets. This much of the gain.
const CONTEXT_SHARE: f32 = 0.25;
/// An object that may never be made, or a local that may stay in registers.
const ESCAPE_GAIN: f32 = 48.0;

/// What a caller knows of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    Nothing,
    /// A number, or null.
    Constant,
    /// Its class, and often those of the objects that it holds.
    Object,
    /// The caller has made it, or it is a delegate with a known target.
    Made,
}

pub type Arguments = SmallVec<[Knowledge; 6]>;

/// Where a register's value came from.
#[derive(Clone, Copy)]
enum Provenance {
    Own(Knowledge),
    /// A parameter's register, or a reference that was reached from it.
    Parameter(Reg),
}

/// How often these are done to a parameter, for each call of the method.
#[derive(Clone, Copy, Default)]
struct Uses {
    tests: f32,
    mixed_dispatches: f32,
}

pub struct OutlinedCall {
    pub pc: Pc,
    /// Its runs for each call of the method.
    pub frequency: f32,
    args: SmallVec<[Provenance; 4]>,
}

pub struct Outline {
    pub calls: Vec<OutlinedCall>,
    /// The ops that one call of the method runs, leaving out those of its callees.
    pub work: f32,
    /// By register.
    uses: SmallVec<[Uses; 6]>,
}

impl OutlinedCall {
    /// `given` is what is known of the arguments of the method that makes the call.
    pub fn arguments(&self, given: &[Knowledge]) -> Arguments {
        let knowledge = |provenance: &Provenance| match *provenance {
            Provenance::Own(knowledge) => knowledge,
            Provenance::Parameter(register) => given.get(register as usize).copied().unwrap_or(Knowledge::Nothing),
        };
        self.args.iter().map(knowledge).collect()
    }
}

impl Outline {
    pub fn new(code: &Code, plan: &Plan) -> Self {
        let mut outline = Self { calls: Vec::new(), work: 0.0, uses: SmallVec::new() };
        // A register that is read before it is written is a parameter.
        let mut sources: Vec<_> = (0..code.registers.len() as Reg).map(Provenance::Parameter).collect();
        for (block, frequency) in plan.frequencies() {
            outline.work += frequency * (block.end - block.start) as f32;
            for pc in block.start..block.end {
                let op = &code.ops[pc as usize];
                outline.note_uses(code, pc, frequency, &sources);
                let source = provenance(op, &sources);
                op.defs().for_each(|register| sources[register as usize] = source);
            }
        }
        outline
    }

    fn note_uses(&mut self, code: &Code, pc: Pc, frequency: f32, sources: &[Provenance]) {
        let (subject, is_mixed) = match code.ops[pc as usize] {
            Op::Branch { lhs: src, rhs: Source::Imm(_), .. } | Op::Switch { index: src, .. } | Op::Cast { src, .. } => {
                (src, false)
            }
            Op::Call(ref call) => {
                let args = call.args.iter().map(|&arg| sources[arg as usize]).collect();
                self.calls.push(OutlinedCall { pc, frequency, args });
                let (Callee::Virtual(..) | Callee::Delegate(_)) = call.callee else { return };
                (call.args[0], code.receiver_profile(pc).counts().count() > 1)
            }
            _ => return,
        };
        if let Provenance::Parameter(register) = sources[subject as usize] {
            self.uses.resize(self.uses.len().max(register as usize + 1), Uses::default());
            let uses = &mut self.uses[register as usize];
            *if is_mixed { &mut uses.mixed_dispatches } else { &mut uses.tests } += frequency;
        }
    }

    /// The ops that each call would save if it were inlined.
    pub fn gain(&self, arguments: &[Knowledge]) -> f32 {
        let gain = |(register, knowledge): (usize, &Knowledge)| {
            let uses = self.uses.get(register).copied().unwrap_or_default();
            let (tests, dispatches) = (TEST_GAIN * uses.tests, DISPATCH_GAIN * uses.mixed_dispatches);
            1.0 + match knowledge {
                Knowledge::Nothing => CONTEXT_SHARE * dispatches,
                Knowledge::Constant => tests,
                Knowledge::Object => tests + dispatches,
                Knowledge::Made => tests + dispatches + ESCAPE_GAIN,
            }
        };
        CALL_GAIN + arguments.iter().enumerate().map(gain).sum::<f32>()
    }
}

/// That of the op's results.
fn provenance(op: &Op, sources: &[Provenance]) -> Provenance {
    Provenance::Own(match *op {
        Op::Move { src, .. } | Op::Cast { src, .. } | Op::Offset { base: src, .. } => return sources[src as usize],
        Op::Load { base, access, .. } if access.scalar == Scalar::Ref => match sources[base as usize] {
            parameter @ Provenance::Parameter(_) => return parameter,
            Provenance::Own(_) => Knowledge::Nothing,
        },
        Op::Const { .. } => Knowledge::Constant,
        Op::LoadStatic { access, .. } if access.scalar == Scalar::Ref => Knowledge::Object,
        Op::New { .. } | Op::Box { .. } | Op::LocalAddr { .. } | Op::LocalRoom { .. } => Knowledge::Made,
        _ => Knowledge::Nothing,
    })
}
