//! The registers of an op that a pass may replace.

use super::{Op, Reg, Source};

/// Visits the operands that any register of the same kind can stand in for. The rarer ops are left as they are.
pub(super) fn for_each_operand(op: &mut Op, mut visit: impl FnMut(&mut Reg)) {
    match op {
        Op::Move { src, .. }
        | Op::Unary { src, .. }
        | Op::Offset { base: src, .. }
        | Op::Switch { index: src, .. }
        | Op::Throw { exception: src, .. }
        | Op::NullCheck { src }
        | Op::Load { base: src, .. }
        | Op::StoreLocal { src, .. }
        | Op::StoreStatic { src, .. }
        | Op::Cast { src, .. } => visit(src),
        Op::Binary { lhs, rhs, .. } | Op::Compare { lhs, rhs, .. } | Op::Branch { lhs, rhs, .. } => {
            visit(lhs);
            if let Source::Reg(rhs) = rhs {
                visit(rhs);
            }
        }
        Op::BoundsCheck { index: a, length: b }
        | Op::Store { base: a, src: b, .. }
        | Op::Copy { to: a, from: b, .. } => [a, b].into_iter().for_each(visit),
        Op::LoadElement { element, .. } | Op::ElementAddr { element, .. } => {
            [&mut element.array, &mut element.index].into_iter().for_each(visit);
        }
        Op::StoreElement { element, src, .. } => {
            [&mut element.array, &mut element.index, src].into_iter().for_each(visit)
        }
        Op::Index { base, index, length, .. } => [base, index].into_iter().chain(length).for_each(visit),
        Op::Return { values } if values.len() == 1 => {
            visit(&mut values.start);
            values.end = values.start + 1;
        }
        Op::CallLeaf(call) => call.args.iter_mut().for_each(visit),
        Op::Call(call) => call.args.iter_mut().for_each(visit),
        Op::Vector(call) => call.args.iter_mut().for_each(visit),
        Op::Return { .. }
        | Op::Resume { .. }
        | Op::EndFilter { .. }
        | Op::Clear { .. }
        | Op::StackAlloc { .. }
        | Op::NewArray { .. }
        | Op::Box { .. }
        | Op::CheckBox { .. }
        | Op::TableOf { .. }
        | Op::FindVirtual { .. } => {}
        // These have no operands.
        Op::Const { .. }
        | Op::Jump { .. }
        | Op::Fail(_)
        | Op::LoadLocal { .. }
        | Op::LocalAddr { .. }
        | Op::LocalRoom { .. }
        | Op::ClearLocal { .. }
        | Op::Initialize { .. }
        | Op::LoadStatic { .. }
        | Op::StaticAddr { .. }
        | Op::New { .. } => {}
    }
}

/// The one register that a simple op writes, as the last thing that it does.
///
/// An op that is left out is only never renamed. [`for_each_operand`] must visit every operand of one that is listed.
pub(super) fn destination(op: &mut Op) -> Option<&mut Reg> {
    match op {
        Op::Move { dst, .. }
        | Op::Const { dst, .. }
        | Op::Binary { dst, .. }
        | Op::Unary { dst, .. }
        | Op::Compare { dst, .. }
        | Op::Offset { dst, .. }
        | Op::Index { dst, .. }
        | Op::Load { dst, .. }
        | Op::LoadElement { dst, .. }
        | Op::ElementAddr { dst, .. }
        | Op::LoadLocal { dst, .. } => Some(dst),
        _ => None,
    }
}
