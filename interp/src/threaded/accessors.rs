//! Expands calls to the smallest methods in place: accessors, plain constructors and short arithmetic.
//!
//! Such a method has no branch, calls nothing, and can throw only if its receiver is null. So nothing can tell that it
//! had no frame, and it has nothing to profile.

use interp_bytecode::BinaryOp;
use interp_runtime::Runtime;
use interp_runtime::code::arithmetic::{Conversion, Unary};
use interp_runtime::code::{Call, Callee, Op, Reg, Source};
use interp_runtime::world::Kind;

const MAX_OPS: usize = 12;

/// The ops that do the call's work in its caller's frame. They use the registers from `spare` on, of these kinds.
pub(super) fn expand(runtime: &Runtime, call: &Call, spare: Reg) -> Option<(Vec<Op>, &'static [Kind])> {
    let Callee::Direct(method) = call.callee else { return None };
    let size = method.assembly.module.body_size(method.record.body?).ok()?;
    let code = (size <= 8 * MAX_OPS).then(|| runtime.code(method).ok())??;
    let (Op::Return { values }, body) = code.ops.split_last()? else { return None };
    let is_parameter = |register: Reg| (register as usize) < call.args.len();
    if body.len() > MAX_OPS
        || code.registers.len() > 4 * MAX_OPS
        || !code.handlers.is_empty()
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
            return Some((ops, &code.registers));
        }
    }
    if values.len() > 1 && values.clone().any(is_parameter) {
        return None;
    }
    ops.extend(call.results.clone().zip(values.clone()).map(|(dst, src)| Op::Move { dst, src: place(src) }));
    Some((ops, &code.registers))
}

fn cannot_throw(op: BinaryOp, is_float: bool) -> bool {
    use BinaryOp::{Add, And, Mul, Or, Shl, Shr, ShrUn, Sub, Xor};
    is_float || matches!(op, Add | Sub | Mul | And | Or | Xor | Shl | Shr | ShrUn)
}
