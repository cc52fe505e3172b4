//! Lowers the handles of members, and typed references. A typed reference is two registers: a byref, then a `Type`.

use interp_bytecode::Condition;

use super::{Builder, Value};
use crate::code::{Op, Reg, Source};
use crate::world::{Class, Field, Kind, Method};
use crate::{Fault, FaultKind, Symbol};

impl Builder<'_> {
    pub(super) fn method_of(&mut self, dst: Value, method: Method) -> Result<(), Fault> {
        let handle = self.symbol(Symbol::MethodHandle(method))?;
        let handle = self.constant(Kind::I64, handle);
        self.call_hook("HandleOfMethod", &[self.scalar(handle)?], Some(dst))
    }

    pub(super) fn field_of(&mut self, dst: Value, field: Field) -> Result<(), Fault> {
        let owner = self.type_constant(field.owner)?;
        let name = self.runtime.objects.intern(&field.name.encode_utf16().collect::<Vec<_>>())?;
        let name = self.constant(Kind::Ref, name.address() as u64);
        self.call_hook("HandleOfField", &[self.scalar(owner)?, self.scalar(name)?], Some(dst))
    }

    pub(super) fn type_constant(&mut self, class: Class) -> Result<Reg, Fault> {
        Ok(self.constant(Kind::Ref, self.runtime.objects.type_object(class)?.address() as u64))
    }

    pub(super) fn typed_new(&mut self, typed: Reg, address: Reg, class: Class) -> Result<(), Fault> {
        let src = self.type_constant(class)?;
        self.emit(Op::Move { dst: typed, src: address });
        self.emit(Op::Move { dst: typed + 1, src });
        Ok(())
    }

    pub(super) fn typed_addr(&mut self, dst: Reg, typed: Reg, class: Class) -> Result<(), Fault> {
        let (wanted, is_it) = (self.type_constant(class)?, self.temporary(Kind::I32));
        self.emit(Op::Compare { condition: Condition::Eq, dst: is_it, lhs: typed + 1, rhs: Source::Reg(wanted) });
        self.fail_unless(is_it, FaultKind::InvalidCast.into());
        self.emit(Op::Move { dst, src: typed });
        Ok(())
    }
}
