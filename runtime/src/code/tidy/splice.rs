//! Puts a few small methods of the base library in place of their calls, branches and all.
//!
//! They are those marked `AggressiveInlining`, such as the steps of a `foreach` over a list. An enumerator's address is
//! then no longer taken, so it can live in registers. The price is that no stack trace shows them, which is why a
//! program's own methods are left to the compiler.
//!
//! Unlike `accessors`, which the linker expands, this must change the lowered code itself: the branches need profiles,
//! and the ops need a program counter to throw from and to deoptimize to. Both move the ops by `transplant`.

use crate::Runtime;
use crate::code::arithmetic::compare;
use crate::code::transplant::{self, Transplant};
use crate::code::{Call, Callee, Code, Draft, Op, Pc, Reg, Source};
use crate::world::flags::implementation::AGGRESSIVE_INLINING;

/// Bounds how much one method can grow.
const MAX_SPLICES: usize = 32;

/// A call to replace, and what the ops around it say.
struct Splice {
    pc: usize,
    call: Call,
    callee: &'static Code,
    /// The local whose address is the first argument.
    receiver: Option<u32>,
    /// The op before checks the receiver for null, as the callee's first op will.
    is_checked_twice: bool,
    next: Op,
}

/// Gives whether anything changed.
pub(super) fn splice(runtime: &Runtime, code: &mut Draft) -> bool {
    let calls = code.ops.iter().enumerate().filter_map(|(pc, op)| {
        let Op::Call(call) = op else { return None };
        Some((pc, &**call, callee_to_splice(runtime, code, call)?))
    });
    let calls: Vec<_> = calls.take(MAX_SPLICES).collect();
    if calls.is_empty() {
        return false;
    }
    let joins = code.listing().joins();
    let splices: Vec<_> =
        calls.into_iter().map(|(pc, call, callee)| Splice::new(code, &joins, pc, call, callee)).collect();
    let (mut pending, mut inner_jumps) = (splices.iter().peekable(), Vec::new());
    super::rewrite(code, Vec::new(), |code, pc, op| match pending.next_if(|splice| splice.pc == pc) {
        Some(splice) => splice.add_ops(code, &mut inner_jumps),
        None if pending.peek().is_some_and(|splice| splice.pc == pc + 1 && splice.is_checked_twice) => {}
        None => code.ops.push(op),
    });
    for (jump, target) in inner_jumps {
        code.ops[jump].targets_mut()[0] = target;
    }
    true
}

fn callee_to_splice(runtime: &Runtime, caller: &Draft, call: &Call) -> Option<&'static Code> {
    let Callee::Direct(method) = call.callee else { return None };
    if !(method.assembly.trust.hides_frames()
        && method.thunk.is_none()
        && method.has_implementation_flag(AGGRESSIVE_INLINING))
    {
        return None;
    }
    let code = runtime.code(method).ok()?;
    let is_parameter = |register| transplant::is_parameter(call, register);
    let returns_parameter = |op: &Op| matches!(op, Op::Return { values } if values.clone().any(is_parameter));
    let is_plain =
        !code.has_locals_block() && code.is_free_of_initialization() && code.symbols.is_empty() && !code.puns;
    let fits = call.args.iter().zip(&code.registers).all(|(&arg, &kind)| caller.registers[arg as usize] == kind);
    (is_plain && fits && transplant::is_possible(call, code) && !code.ops.iter().any(returns_parameter)).then_some(code)
}

impl Splice {
    fn new(code: &Draft, joins: &[bool], pc: usize, call: &Call, callee: &'static Code) -> Self {
        let first = call.args.first().copied();
        let mut block = (0..pc).rev().take_while(|&before| !joins[before + 1]).map(|before| &code.ops[before]);
        let is_checked = matches!(block.clone().next(), Some(&Op::NullCheck { src }) if Some(src) == first);
        let receiver = match block.find(|op| first.is_some_and(|first| op.defs().contains(&first))) {
            Some(&Op::LocalAddr { local, .. }) => Some(local),
            _ => None,
        };
        let is_checked_twice = is_checked && matches!(callee.ops[0], Op::Load { base: 0, .. });
        Self { pc, call: call.clone(), callee, receiver, is_checked_twice, next: code.ops[pc + 1].clone() }
    }

    /// A jump out of the callee names an old op. One within it goes in `inner_jumps`, with its target among the new.
    fn add_ops(&self, code: &mut Draft, inner_jumps: &mut Vec<(usize, Pc)>) {
        let transplant = Transplant { call: &self.call, spare: code.registers.len() as Reg };
        code.registers.extend(&self.callee.registers);
        let (mut starts, first_jump) = (Vec::new(), inner_jumps.len());
        for (pc, op) in self.callee.ops.iter().enumerate() {
            starts.push(code.ops.len() as Pc);
            if let Op::Return { values } = op {
                code.ops.extend(transplant.result_moves(values.clone()));
                code.ops.push(Op::Jump { target: self.after_return(pc) });
                continue;
            }
            let mut op = transplant.renamed(self.without_address(op));
            for target in op.targets_mut() {
                inner_jumps.push((code.ops.len(), std::mem::take(target)));
            }
            code.ops.push(op);
        }
        inner_jumps[first_jump..].iter_mut().for_each(|(_, target)| *target = starts[*target as usize]);
    }

    fn without_address(&self, op: &Op) -> Op {
        match (op, self.receiver) {
            (&Op::Load { dst, base: 0, offset, access }, Some(local)) => Op::LoadLocal { dst, local, offset, access },
            (&Op::Store { base: 0, offset, src, access }, Some(local)) => {
                Op::StoreLocal { local, offset, src, access, replaces: false }
            }
            _ => op.clone(),
        }
    }

    /// Where the callee's return at `pc` leads. A constant result decides a branch on it.
    fn after_return(&self, pc: usize) -> Pc {
        let next = self.pc as Pc + 1;
        if let [.., Op::Const { dst, bits }, Op::Return { values }] = &self.callee.ops[..=pc]
            && let Op::Branch { condition, lhs, rhs: Source::Imm(rhs), target } = self.next
            && (*dst, lhs) == (values.start, self.call.results.start)
            && !values.is_empty()
            && !self.callee.ops.iter().any(|op| op.targets().contains(&(pc as Pc)))
        {
            let is_taken = compare(condition, self.callee.registers[*dst as usize], *bits, rhs);
            return if is_taken { target } else { next + 1 };
        }
        next
    }
}
