//! Variables, addresses, fields, arrays and spans.

use interp_bytecode::{BlobId, Def, Instr, Local, Number, Reg, TypeId};

use super::{Held, Home, Lowerer, Value};
use crate::error::Result;
use crate::il::{Conversion, Var};
use crate::import::{Field, Kind, TYPES};

impl Lowerer<'_, '_, '_> {
    #[inline(always)]
    pub(super) fn get_var(&mut self, var: Var) {
        let ty = self.var_type(var);
        match self.home(var) {
            Home::Reg(reg) => self.push(Value::reg(ty, reg)),
            Home::Local(local) => self.get_local(local, ty),
        }
    }

    #[inline(never)]
    fn get_local(&mut self, local: Local, ty: TypeId) {
        self.produce(ty, |dst| Instr::LocalGet { dst, local });
    }

    pub(super) fn set_var(&mut self, var: Var, value: Value) {
        let ty = self.var_type(var);
        match self.home(var) {
            Home::Reg(reg) => {
                let value = self.coerce_for_register(value, ty);
                self.assign(reg, value);
            }
            Home::Local(local) => {
                let value = self.coerce(value, ty);
                let src = self.materialize(value);
                self.emit(Instr::LocalSet { local, src });
            }
        }
    }

    pub(super) fn var_address(&mut self, var: Var) {
        let ty = self.importer.byref(self.var_type(var));
        self.push(Value { ty, place: Held::Address(var) });
    }

    /// The variable, if any, that the entry at `depth` points to and that has exactly this type.
    pub(super) fn addressed_var(&self, depth: usize, ty: TypeId) -> Result<Option<Var>> {
        Ok(match self.peek(depth)?.place {
            Held::Address(var) if self.var_type(var) == ty => Some(var),
            _ => None,
        })
    }

    /// Pops an address, or a field's owner. Only a pointer that was written as an `i32` needs converting.
    fn pop_address(&mut self) -> Result<Reg> {
        let ty = self.peek(0)?.ty;
        self.pop_as(if self.kind(ty) == Kind::I32 { TYPES.i64 } else { ty })
    }

    /// Pops a value of whatever kind it has, such as an index, which may be an `i32` or an `i64`.
    #[inline]
    fn pop_any(&mut self) -> Result<Reg> {
        self.pop().map(|value| self.materialize(value))
    }

    pub(super) fn load(&mut self, ty: TypeId) -> Result<()> {
        if let Some(var) = self.addressed_var(0, ty)? {
            return self.pop().map(|_| self.get_var(var));
        }
        let address = self.pop_address()?;
        self.produce(ty, |dst| Instr::Load { dst, address, ty });
        Ok(())
    }

    pub(super) fn store(&mut self, ty: TypeId) -> Result<()> {
        if let Some(var) = self.addressed_var(1, ty)? {
            let (value, _address) = (self.pop()?, self.pop()?);
            self.set_var(var, value);
        } else {
            let (src, address) = (self.pop_as(ty)?, self.pop_address()?);
            self.emit(Instr::Store { address, src, ty });
        }
        Ok(())
    }

    pub(super) fn copy(&mut self, ty: TypeId) -> Result<()> {
        let address = self.pop_address()?;
        let value = self.intermediate(ty, |dst| Instr::Load { dst, address, ty });
        self.push(value);
        self.store(ty)
    }

    pub(super) fn clear(&mut self, ty: TypeId) -> Result<()> {
        let Some(var) = self.addressed_var(0, ty)? else {
            return self.pop_address().map(|address| self.emit(Instr::Clear { address, ty }));
        };
        self.pop()?;
        match self.home(var) {
            Home::Reg(reg) => {
                self.evict(reg);
                self.emit(Instr::Zero { dst: Def(reg) });
            }
            Home::Local(local) => self.emit(Instr::LocalClear { local }),
        }
        Ok(())
    }

    pub(super) fn get_field(&mut self, field: Field) -> Result<()> {
        self.pop_any().map(|owner| self.produce(field.ty, |dst| Instr::FieldGet { dst, owner, field: field.id }))
    }

    pub(super) fn set_field(&mut self, field: Field) -> Result<()> {
        let (src, owner) = (self.pop_as(field.ty)?, self.pop_address()?);
        self.emit(Instr::FieldSet { owner, field: field.id, src });
        Ok(())
    }

    pub(super) fn field_address(&mut self, field: Field) -> Result<()> {
        let (owner, ty) = (self.pop_address()?, self.importer.byref(field.ty));
        self.produce(ty, |dst| Instr::FieldAddr { dst, owner, field: field.id });
        Ok(())
    }

    pub(super) fn set_static(&mut self, field: Field) -> Result<()> {
        self.pop_as(field.ty).map(|src| self.emit(Instr::StaticSet { field: field.id, src }))
    }

    pub(super) fn static_address(&mut self, field: Field) {
        let ty = self.importer.byref(field.ty);
        self.produce(ty, |dst| Instr::StaticAddr { dst, field: field.id });
    }

    pub(super) fn new_array(&mut self, element: TypeId) -> Result<()> {
        self.pop_any().map(|length| self.produce(TYPES.object, |dst| Instr::ArrayNew { dst, length, element }))
    }

    pub(super) fn get_element(&mut self, element: TypeId) -> Result<()> {
        let (index, array) = (self.pop_any()?, self.pop_any()?);
        self.produce(element, |dst| Instr::ArrayGet { dst, array, index, element });
        Ok(())
    }

    pub(super) fn set_element(&mut self, element: TypeId) -> Result<()> {
        let (src, index, array) = (self.pop_as(element)?, self.pop_any()?, self.pop_any()?);
        self.emit(Instr::ArraySet { array, index, src, element });
        Ok(())
    }

    pub(super) fn element_address(&mut self, element: TypeId, readonly: bool) -> Result<()> {
        let (index, array, ty) = (self.pop_any()?, self.pop_any()?, self.importer.byref(element));
        self.produce(ty, |dst| match readonly {
            true => Instr::ArrayPeek { dst, array, index, element },
            false => Instr::ArrayAddr { dst, array, index, element },
        });
        Ok(())
    }

    pub(super) fn stack_span(&mut self, span: TypeId, element: TypeId) -> Result<()> {
        self.pop_as(TYPES.i32).map(|length| self.produce(span, |dst| Instr::SpanStack { dst, length, element }))
    }

    pub(super) fn set_span(&mut self, element: TypeId, index: i32) -> Result<()> {
        let (src, span) = (self.pop_as(element)?, self.pop_any()?);
        let index = self.materialize(Value::int(TYPES.i32, index.into()));
        self.emit(Instr::SpanSet { span, index, src, element });
        Ok(())
    }

    pub(super) fn init_span(&mut self, element: TypeId, data: BlobId) -> Result<()> {
        self.pop_any().map(|span| self.emit(Instr::SpanInit { span, data, element }))
    }

    fn pop_size(&mut self) -> Result<Reg> {
        let size = self.pop()?;
        let size = self.converted(size, Conversion::plain(Number::U64));
        Ok(self.materialize(size))
    }

    pub(super) fn stack_alloc(&mut self) -> Result<()> {
        self.pop_size().map(|size| self.produce(TYPES.i64, |dst| Instr::StackAlloc { dst, size }))
    }

    pub(super) fn block_copy(&mut self) -> Result<()> {
        let (size, from, to) = (self.pop_size()?, self.pop_address()?, self.pop_address()?);
        self.emit(Instr::BlockCopy { to, from, size });
        Ok(())
    }

    pub(super) fn block_fill(&mut self) -> Result<()> {
        let (size, value, to) = (self.pop_size()?, self.pop_as(TYPES.i32)?, self.pop_address()?);
        self.emit(Instr::BlockFill { to, value, size });
        Ok(())
    }
}
