//! Makes each op read a value from where it first was, rather than from a copy.
//!
//! Splitting structs leaves a move for every field that is read, and C# reaches the fields of a struct variable through
//! its address. Within each block, this pass looks through both. That leaves most of the moves dead, and many locals
//! with no address taken.

use interp_bytecode::Instr;

use crate::Runtime;
use crate::code::operands::for_each_operand;
use crate::code::{Call, Draft, Op, Reg, accessors};
use crate::world::Kind;

/// Only the latest are remembered, which keeps the pass linear.
const MAX_ORIGINS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum CopyOrigin {
    Copy(Reg),
    AddressOf(u32),
}

struct Forwarder<'a> {
    runtime: &'a Runtime,
    origins: Vec<(Reg, CopyOrigin)>,
    has_changed: bool,
}

/// Gives whether anything changed.
pub(super) fn forward(runtime: &Runtime, code: &mut Draft) -> bool {
    let takes_address = code.ops.iter().any(|op| matches!(op, Op::LocalAddr { .. }));
    if !takes_address && !code.ops.iter().any(|op| matches!(op, Op::Move { .. })) {
        return false;
    }
    let (joins, mut forwarder) =
        (code.listing().joins(), Forwarder { runtime, origins: Vec::new(), has_changed: false });
    if takes_address {
        super::rewrite(code, Vec::new(), |code, pc, op| {
            forwarder.start_op(joins[pc]);
            forwarder.add(code, op);
        });
    } else {
        // Only operands change, so the ops can stay where they are.
        for (op, is_join) in code.ops.iter_mut().zip(joins) {
            forwarder.start_op(is_join);
            forwarder.look_through_copies(op);
            forwarder.note(op, &code.registers);
        }
    }
    forwarder.has_changed
}

impl Forwarder<'_> {
    fn origin(&self, register: Reg) -> Option<CopyOrigin> {
        self.origins.iter().find(|&&(known, _)| known == register).map(|&(_, origin)| origin)
    }

    fn local_at(&self, address: Reg) -> Option<u32> {
        if let Some(CopyOrigin::AddressOf(local)) = self.origin(address) { Some(local) } else { None }
    }

    fn start_op(&mut self, is_join: bool) {
        if is_join {
            self.origins.clear();
        }
    }

    /// If the op works on a local's address, adds those that do the same with the local itself.
    fn add(&mut self, code: &mut Draft, mut op: Op) {
        self.look_through_copies(&mut op);
        match op {
            Op::NullCheck { src } if self.local_at(src).is_some() => {}
            Op::Load { dst, base, offset, access } if let Some(local) = self.local_at(base) => {
                self.push(code, Op::LoadLocal { dst, local, offset, access });
            }
            Op::Store { base, offset, src, access } if let Some(local) = self.local_at(base) => {
                self.push(code, Op::StoreLocal { local, offset, src, access, replaces: false });
            }
            Op::Call(ref call) if let Some(ops) = self.expansion(code, call) => {
                ops.into_iter().for_each(|op| self.add(code, op));
            }
            _ => return self.push(code, op),
        }
        self.has_changed = true;
    }

    #[inline(always)]
    fn push(&mut self, code: &mut Draft, op: Op) {
        self.note(&op, &code.registers);
        code.ops.push(op);
    }

    fn look_through_copies(&mut self, op: &mut Op) {
        if self.origins.is_empty() {
            return;
        }
        for_each_operand(op, |register| {
            if let Some(CopyOrigin::Copy(original)) = self.origin(*register) {
                (*register, self.has_changed) = (original, true);
            }
        });
    }

    /// Forgets what the op overwrites, and learns what it copies.
    fn note(&mut self, op: &Op, kinds: &[Kind]) {
        if !self.origins.is_empty()
            && let defs = op.defs()
            && !defs.is_empty()
        {
            self.origins.retain(|(register, origin)| {
                !defs.contains(register) && !matches!(origin, CopyOrigin::Copy(original) if defs.contains(original))
            });
        }
        match *op {
            Op::Move { dst, src } if dst != src && kinds[dst as usize] == kinds[src as usize] => {
                self.origins.push((dst, CopyOrigin::Copy(src)));
            }
            Op::LocalAddr { dst, local } => self.origins.push((dst, CopyOrigin::AddressOf(local))),
            _ => {}
        }
        if self.origins.len() > MAX_ORIGINS {
            self.origins.remove(0);
        }
    }

    /// The ops of an accessor that is called on a local's address.
    fn expansion(&self, code: &mut Draft, call: &Call) -> Option<Vec<Op>> {
        if self.local_at(*call.args.first()?).is_none() || !calls_nothing(call) {
            return None;
        }
        let expansion = accessors::expand(self.runtime, call, code.registers.len() as Reg)?;
        // Saved code counts on the same ops in every run, and finds a constant's symbol through its instruction.
        if !expansion.callee.is_free_of_initialization() || !expansion.callee.symbols.is_empty() {
            return None;
        }
        code.registers.extend(&expansion.callee.registers);
        code.puns |= expansion.callee.puns;
        Some(expansion.ops)
    }
}

/// Expanding a call lowers its callee. This keeps that from going any deeper.
fn calls_nothing(call: &Call) -> bool {
    let Some((method, body)) = accessors::small_body(call) else { return false };
    let is_call = |instr: &Instr| matches!(instr, Instr::Call { .. } | Instr::CallVirtual { .. } | Instr::New { .. });
    // Only type arguments could take a branch away.
    let is_branch =
        |instr: &Instr| matches!(instr, Instr::Branch { .. } | Instr::Switch { .. }) && !method.is_instantiation();
    method.assembly.body(body, true).is_ok_and(|body| !body.code.iter().any(|it| is_call(it) || is_branch(it)))
}
