//! Expands calls to the smallest methods in place: accessors, plain constructors and short arithmetic.
//!
//! Such a method has no branch, calls nothing, and can throw only if its receiver is null. So nothing can tell that it
//! had no frame, and it has nothing to profile.

use interp_bytecode::{BinaryOp, BodyId};

use super::arithmetic::{Conversion, Unary};
use super::{Call, Callee, Code, Op, Reg, Source};
use crate::Runtime;
use crate::world::Method;

const MAX_OPS: usize = 12;

/// The ops that do a call's work in its caller's frame.
pub struct Expansion {
    pub ops: Vec<Op>,
    pub callee: &'static Code,
}

/// The callee and its body, if that is short enough to be worth lowering to find out more.
pub(super) fn small_body(call: &Call) -> Option<(Method, BodyId)> {
    let Callee::Direct(method) = call.callee else { return None };
    let body = method.record.body?;
    (method.assembly.module.body_size(body).ok()? <= 8 * MAX_OPS).then_some((method, body))
}

/// The callee's own registers are numbered from `spare` on.
pub fn expand(runtime: &Runtime, call: &Call, spare: Reg) -> Option<Expansion> {
    let (method, _) = small_body(call)?;
    let code = runtime.code(method).ok()?;
    let (Op::Return { values }, body) = code.ops.split_last()? else { return None };
    let is_parameter = |register: Reg| (register as usize) < call.args.len();
    if body.len() > MAX_OPS
        || code.registers.len() > 4 * MAX_OPS
        || !code.handlers.is_empty()
        || code.is_unsafe
        || body.iter().flat_map(Op::defs).any(is_parameter)
    {
        return None;
    }
    let place = |register: Reg| call.args.get(register as usize).copied().unwrap_or(spare + register);
    let is_receiver = |base: Reg| base == 0 && !method.is_static();
    let mut ops = Vec::new();
    for (index, op) in body.iter().enumerate() {
        // Only the last op may write the result in place, as the caller may be passing that register too.
        let is_result = index + 1 == body.len() && op.defs() == *values && values.len() == 1;
        let dst = if is_result { call.results.start } else { place(op.defs().start) };
        let source = |rhs| if let Source::Reg(register) = rhs { Source::Reg(place(register)) } else { rhs };
        ops.push(match *op {
            _ if op.is_settled() => continue,
            Op::Const { bits, .. } => Op::Const { dst, bits },
            Op::Move { src, .. } => Op::Move { dst, src: place(src) },
            Op::Load { base, offset, access, .. } if is_receiver(base) => {
                Op::Load { dst, base: place(base), offset, access }
            }
            Op::Store { base, offset, src, access } if is_receiver(base) => {
                Op::Store { base: place(base), offset, src: place(src), access }
            }
            Op::Binary { op, lhs, rhs, .. } if cannot_throw(op, code.registers[lhs as usize].is_float()) => {
                Op::Binary { op, dst, lhs: place(lhs), rhs: source(rhs) }
            }
            Op::Compare { condition, lhs, rhs, .. } => {
                Op::Compare { condition, dst, lhs: place(lhs), rhs: source(rhs) }
            }
            Op::Unary { op: Unary::Convert(Conversion { checked: true, .. }), .. } => return None,
            Op::Unary { op, src, .. } => Op::Unary { op, dst, src: place(src) },
            _ => return None,
        });
        if is_result {
            return Some(Expansion { ops, callee: code });
        }
    }
    if values.len() > 1 && values.clone().any(is_parameter) {
        return None;
    }
    ops.extend(call.results.clone().zip(values.clone()).map(|(dst, src)| Op::Move { dst, src: place(src) }));
    Some(Expansion { ops, callee: code })
}

fn cannot_throw(op: BinaryOp, is_float: bool) -> bool {
    use BinaryOp::{Add, And, Mul, Or, Shl, Shr, ShrUn, Sub, Xor};
    is_float || matches!(op, Add | Sub | Mul | And | Or | Xor | Shl | Shr | ShrUn)
}
