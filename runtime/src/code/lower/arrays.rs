//! Lowers arrays of any rank, inline arrays and spans. A span is two registers: its start, then its length.

use interp_bytecode::{self as bytecode, BinaryOp, BlobId, Condition, Number};

use super::{Builder, Value};
use crate::code::arithmetic::Unary;
use crate::code::{Element, Op, Reg, Source};
use crate::memory::{ARRAY_DATA_OFFSET, LENGTH_OFFSET, multi_array_data_offset};
use crate::natives::leaves;
use crate::world::{Access, Class, Form, Kind, Place};
use crate::{Fault, FaultKind};

fn multi_array(class: Class, dimensions: usize) -> Result<(Class, u8), Fault> {
    match class.form {
        Form::MultiArray(element, rank) if usize::from(rank) == dimensions && rank > 0 => Ok((element, rank)),
        _ => Err(FaultKind::NotSupported.with(format!("{class} is used with lower bounds, or with the wrong rank"))),
    }
}

fn dimension_offset(dimension: usize) -> u32 {
    ARRAY_DATA_OFFSET + 4 * dimension as u32
}

impl Builder<'_> {
    pub(super) fn array_new(&mut self, dst: Reg, mut length: Reg, element: Class) -> Result<(), Fault> {
        if self.kind(length) == Kind::I64 {
            let wide = std::mem::replace(&mut length, self.temporary(Kind::I32));
            self.convert(length, wide, Number::I32, false, true);
        }
        self.emit(Op::NewArray { dst, class: self.runtime.class(Form::Array(element))?, length });
        Ok(())
    }

    pub(super) fn array_length(&mut self, dst: Reg, array: Reg) {
        self.emit(Op::Load { dst, base: array, offset: LENGTH_OFFSET, access: &Access::LENGTH });
    }

    fn narrow_index(&mut self, index: Reg) -> Reg {
        if self.kind(index) == Kind::I32 {
            return index;
        }
        let dst = self.temporary(Kind::I32);
        self.emit(Op::Unary { op: Unary::ClampIndex, dst, src: index });
        dst
    }

    pub(super) fn element(&mut self, array: Reg, index: Reg) -> Element {
        Element { array, index: self.narrow_index(index), start: ARRAY_DATA_OFFSET as u16, in_range: false }
    }

    /// The access for an element that is one scalar, with no padding.
    fn scalar_element(&self, class: Class) -> Result<Option<&'static Access>, Fault> {
        let layout = self.runtime.layout(class)?;
        let is_scalar = class.is_reference() || self.runtime.underlying(class)?.primitive().is_some();
        if !is_scalar {
            return Ok(None);
        }
        Ok(self.runtime.accesses_in(layout, Place::Element, 0).next().map(|(_, access)| access))
    }

    pub(super) fn element_get(&mut self, dst: Value, element: Element, class: Class) -> Result<(), Fault> {
        if let Some(access) = self.scalar_element(class)? {
            self.emit(Op::LoadElement { dst: dst.first, element, access });
            return Ok(());
        }
        let address = self.temporary(Kind::Addr);
        self.element_addr(address, element, class, None)?;
        self.load(dst, address, 0, class, Place::Element)
    }

    pub(super) fn element_set(&mut self, element: Element, src: Value, class: Class) -> Result<(), Fault> {
        if let Some(access) = self.scalar_element(class)? {
            self.emit(Op::StoreElement { element, src: src.first, access });
            return Ok(());
        }
        let address = self.temporary(Kind::Addr);
        self.element_addr(address, element, class, None)?;
        self.store(address, 0, src, class, Place::Element)
    }

    /// A byref that may be stored through needs `array_class`, since the array may be of a narrower type.
    pub(super) fn element_addr(
        &mut self,
        dst: Reg,
        element: Element,
        class: Class,
        array_class: Option<Class>,
    ) -> Result<(), Fault> {
        let exact = if class.is_reference() && !class.is_exact() { array_class } else { None };
        self.emit(Op::ElementAddr { dst, element, size: self.runtime.layout(class)?.size, exact });
        Ok(())
    }

    pub(super) fn array_init(&mut self, array: Reg, data: BlobId) -> Result<(), Fault> {
        self.emit(Op::NullCheck { src: array });
        let (start, size) = self.data(data)?;
        let size = self.constant(Kind::I64, size);
        let succeeded = self.temporary(Kind::I32);
        self.call_leaf(Some(succeeded), &leaves::INITIALIZE_ARRAY, &[array, start, size]);
        self.fail_unless(succeeded, FaultKind::Argument.with("The data does not fill the array."));
        Ok(())
    }

    pub(super) fn multi_new(&mut self, dst: Reg, class: Class, lengths: &[bytecode::Reg]) -> Result<(), Fault> {
        multi_array(class, lengths.len())?;
        let (product, checked) = (self.constant(Kind::I64, 1), self.temporary(Kind::I64));
        let (fits, total) = (self.temporary(Kind::I32), self.temporary(Kind::I32));
        let most = Source::Imm(i32::MAX as u64);
        for &length in lengths {
            self.convert(checked, self.reg(length), Number::U64, false, true);
            self.emit(Op::Binary { op: BinaryOp::Mul, dst: product, lhs: product, rhs: Source::Reg(checked) });
            self.emit(Op::Compare { condition: Condition::Le, dst: fits, lhs: product, rhs: most });
            self.fail_unless(fits, FaultKind::OutOfMemory.into());
        }
        self.convert(total, product, Number::I32, false, false);
        self.emit(Op::NewArray { dst, class, length: total });
        for (dimension, &length) in lengths.iter().enumerate() {
            self.emit(Op::Store {
                base: dst,
                offset: dimension_offset(dimension),
                src: self.reg(length),
                access: &Access::LENGTH,
            });
        }
        Ok(())
    }

    /// Checks each index, and gives the element that they select, with its type.
    pub(super) fn multi_element(
        &mut self,
        class: Class,
        array: Reg,
        indices: &[bytecode::Reg],
    ) -> Result<(Element, Class), Fault> {
        let (element, rank) = multi_array(class, indices.len())?;
        let (sum, length) = (self.temporary(Kind::I32), self.temporary(Kind::I32));
        let mut flat = sum;
        for (dimension, &index) in indices.iter().enumerate() {
            let index = self.narrow_index(self.reg(index));
            self.emit(Op::Load {
                dst: length,
                base: array,
                offset: dimension_offset(dimension),
                access: &Access::LENGTH,
            });
            self.emit(Op::BoundsCheck { index, length });
            if dimension > 0 {
                self.emit(Op::Binary { op: BinaryOp::Mul, dst: sum, lhs: flat, rhs: Source::Reg(length) });
                self.emit(Op::Binary { op: BinaryOp::Add, dst: sum, lhs: sum, rhs: Source::Reg(index) });
            }
            flat = if dimension == 0 { index } else { sum };
        }
        Ok((Element { array, index: flat, start: multi_array_data_offset(rank) as u16, in_range: true }, element))
    }

    pub(super) fn stack_alloc(&mut self, dst: Reg, size: Reg) {
        self.code.allocates_stack = true;
        self.emit(Op::StackAlloc { dst, size });
    }

    /// The size of `length` elements as an `i64`; throws if the length is negative.
    fn byte_count(&mut self, length: Reg, element: Class) -> Result<Reg, Fault> {
        let (size, scale) = (self.temporary(Kind::I64), self.runtime.layout(element)?.size);
        self.convert(size, length, Number::U64, false, true);
        self.emit(Op::Binary { op: BinaryOp::Mul, dst: size, lhs: size, rhs: Source::Imm(scale.into()) });
        Ok(size)
    }

    pub(super) fn span_stack(&mut self, span: Reg, length: Reg, element: Class) -> Result<(), Fault> {
        let size = self.byte_count(length, element)?;
        self.stack_alloc(span, size);
        self.emit(Op::Move { dst: span + 1, src: length });
        Ok(())
    }

    pub(super) fn span_element(
        &mut self,
        dst: Reg,
        base: Reg,
        length: Reg,
        index: Reg,
        element: Class,
    ) -> Result<(), Fault> {
        self.emit(Op::Index { dst, base, index, scale: self.runtime.layout(element)?.size, length: Some(length) });
        Ok(())
    }

    pub(super) fn span_init(&mut self, span: Reg, data: BlobId, element: Class) -> Result<(), Fault> {
        let (start, available) = self.data(data)?;
        let (size, fits) = (self.byte_count(span + 1, element)?, self.temporary(Kind::I32));
        self.emit(Op::Compare { condition: Condition::LeUn, dst: fits, lhs: size, rhs: Source::Imm(available) });
        self.fail_unless(fits, FaultKind::Argument.with("The data does not fill the span."));

        self.call_leaf(None, &leaves::MOVE_BYTES, &[span, start, size]);
        Ok(())
    }

    /// The element type and length of an inline array.
    fn inline_array(&self, buffer: Class) -> Result<(Class, u32), Fault> {
        let length = buffer.definition().map_or(0, |definition| definition.record.inline_length);
        match *self.runtime.field_layout(buffer)?.fields {
            [field] if length > 0 => Ok((field.ty, length)),
            _ => Err(FaultKind::InvalidProgram.with(format!("{buffer} is not an inline array"))),
        }
    }

    pub(super) fn span_inline(&mut self, span: Reg, address: Reg, length: Reg, buffer: Class) -> Result<(), Fault> {
        let limit = self.constant(Kind::I32, u64::from(self.inline_array(buffer)?.1) + 1);
        self.emit(Op::BoundsCheck { index: length, length: limit });
        self.emit(Op::Offset { dst: span, base: address, offset: 0 });
        self.emit(Op::Move { dst: span + 1, src: length });
        Ok(())
    }

    pub(super) fn inline_addr(&mut self, dst: Reg, address: Reg, index: Reg, buffer: Class) -> Result<(), Fault> {
        let (element, length) = self.inline_array(buffer)?;
        let length = self.constant(Kind::I32, length.into());
        self.emit(Op::NullCheck { src: address });
        self.span_element(dst, address, length, index, element)
    }
}
