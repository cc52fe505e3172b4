//! Lowers the commonest members of the two span types.
//!
//! As calls, each would be lowered again for every type of element, and would keep its span out of registers.

use interp_bytecode::{BinaryOp, Condition};

use super::Builder;
use crate::code::{Op, Reg, Source};
use crate::world::{Class, Kind};
use crate::{Fault, FaultKind};

/// The places of a span's fields among its scalars.
const FIRST: usize = 0;
const LENGTH: usize = 1;

impl Builder<'_> {
    /// `span` is the address of one.
    fn span_field(&self, dst: Reg, span: Reg, class: Class, field: usize) -> Result<Op, Fault> {
        let leaf = &self.runtime.layout(class)?.leaves[field];
        Ok(Op::Load { dst, base: span, offset: leaf.offset, access: &leaf.access })
    }

    pub(super) fn span_length(&self, dst: Reg, span: Reg, class: Class) -> Result<Op, Fault> {
        self.span_field(dst, span, class, LENGTH)
    }

    /// Loads the address of its first element, and its length.
    pub(super) fn span_parts(&mut self, span: Reg, class: Class) -> Result<(Reg, Reg), Fault> {
        let (first, length) = (self.temporary(Kind::Addr), self.temporary(Kind::I32));
        self.emit(self.span_field(first, span, class, FIRST)?);
        self.emit(self.span_field(length, span, class, LENGTH)?);
        Ok((first, length))
    }

    /// With no `wanted` length, the slice goes to the end.
    pub(super) fn span_slice(
        &mut self,
        dst: Reg,
        span: Reg,
        start: Reg,
        wanted: Option<Reg>,
        class: Class,
    ) -> Result<(), Fault> {
        let (first, length) = self.span_parts(span, class)?;
        let (outside, inside) = (self.new_label(), self.new_label());
        let branch = |condition, lhs, rhs, target| Op::Branch { condition, lhs, rhs: Source::Reg(rhs), target };
        let rest_into = |dst| Op::Binary { op: BinaryOp::Sub, dst, lhs: length, rhs: Source::Reg(start) };
        if let Some(wanted) = wanted {
            self.emit(branch(Condition::GtUn, start, length, outside));
            self.emit(rest_into(length));
            self.emit(branch(Condition::LeUn, wanted, length, inside));
        } else {
            self.emit(branch(Condition::LeUn, start, length, inside));
        }
        self.bind(outside);
        self.emit(Op::Fail(FaultKind::ArgumentOutOfRange.into()));
        self.bind(inside);
        let scale = self.runtime.layout(class.type_args()[0])?.size;
        self.emit(Op::Index { dst: dst + FIRST as Reg, base: first, index: start, scale, length: None });
        let dst = dst + LENGTH as Reg;
        self.emit(wanted.map_or(rest_into(dst), |src| Op::Move { dst, src }));
        Ok(())
    }
}
