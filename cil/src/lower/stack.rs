//! The symbolic stack: lazy entries, the conversions that CIL leaves implicit, and each result's register.
//!
//! A popped register stays held until the instruction that reads it has its destination,
//! so preparing one operand never overwrites another.

use interp_bytecode::{Def, FloatBits, Instr, Number, Reg, TypeId};

use super::{Home, Lowerer};
use crate::error::Result;
use crate::il::{Conversion, UNBALANCED, Var};
use crate::import::{Kind, TYPES, small_range};

#[derive(Clone, Copy)]
pub struct Value {
    /// As exact as is known: a small integer type means that the value is in its range.
    pub ty: TypeId,
    pub place: Held,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Reg(Reg),
    /// An `i32` is kept sign-extended.
    Int(i64),
    Float(FloatBits),
    Null,
    /// Of a variable in a register, too, if all that it is for is to assign the variable.
    Address(Var),
}

impl Value {
    pub fn reg(ty: TypeId, reg: Reg) -> Self {
        Self { ty, place: Held::Reg(reg) }
    }

    pub fn int(ty: TypeId, value: i64) -> Self {
        Self { ty, place: Held::Int(value) }
    }

    pub fn float(ty: TypeId, value: f64) -> Self {
        Self { ty, place: Held::Float(FloatBits(value.to_bits())) }
    }

    pub fn immediate(self) -> Option<i64> {
        match self.place {
            Held::Int(value) => Some(value),
            Held::Null => Some(0),
            _ => None,
        }
    }
}

impl Lowerer<'_, '_, '_> {
    #[inline]
    pub(super) fn push(&mut self, value: Value) {
        if let Held::Reg(reg) = value.place {
            self.registers.add_user(reg);
        }
        self.stack.push(value);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Result<Value> {
        let value = self.stack.pop().ok_or(UNBALANCED)?;
        if let Held::Reg(reg) = value.place {
            self.held.push(reg);
        }
        Ok(value)
    }

    /// `depth` counts down from the top.
    #[inline]
    pub(super) fn peek(&self, depth: usize) -> Result<Value> {
        self.stack.get(self.stack.len().wrapping_sub(depth + 1)).copied().ok_or(UNBALANCED)
    }

    /// Pops a value into a register of the kind that `ty` has.
    #[inline]
    pub(super) fn pop_as(&mut self, ty: TypeId) -> Result<Reg> {
        if let Some(&Value { ty: own, place: Held::Reg(reg) }) = self.stack.last()
            && self.kind(own) == self.kind(ty)
        {
            return self.pop().map(|_| reg);
        }
        self.pop_converted(ty)
    }

    #[inline(never)]
    fn pop_converted(&mut self, ty: TypeId) -> Result<Reg> {
        let value = self.pop()?;
        let value = self.coerce(value, ty);
        Ok(self.materialize(value))
    }

    #[inline]
    pub(super) fn release(&mut self) {
        while let Some(reg) = self.held.pop() {
            self.registers.remove_user(reg);
        }
    }

    /// A temporary that is held like an operand.
    pub(super) fn scratch(&mut self, ty: TypeId) -> Reg {
        let reg = self.registers.temporary(self.importer.register_type(ty));
        self.registers.add_user(reg);
        self.held.push(reg);
        reg
    }

    /// Computes a value on the way to an operand.
    pub(super) fn intermediate(&mut self, ty: TypeId, instr: impl FnOnce(Def) -> Instr) -> Value {
        let reg = self.scratch(ty);
        self.emit(instr(Def(reg)));
        Value::reg(ty, reg)
    }

    #[inline]
    pub(super) fn materialize(&mut self, value: Value) -> Reg {
        if let Held::Reg(reg) = value.place { reg } else { self.copy_to_scratch(value) }
    }

    fn copy_to_scratch(&mut self, value: Value) -> Reg {
        let reg = self.scratch(value.ty);
        self.copy_to(reg, value);
        reg
    }

    fn copy_to(&mut self, reg: Reg, value: Value) {
        let dst = Def(reg);
        let instr = match value.place {
            Held::Reg(src) => Instr::Move { dst, src },
            Held::Int(value) => Instr::Const { dst, value },
            Held::Float(value) => Instr::ConstFloat { dst, value },
            Held::Null => Instr::Zero { dst },
            Held::Address(var) => match self.home(var) {
                Home::Local(local) => Instr::LocalAddr { dst, local },
                Home::Reg(_) => Instr::Unsupported { reason: self.importer.names.shared("an ill-typed address") },
            },
        };
        self.emit(instr);
    }

    /// Writes a register, after saving its old value for any stack entry that stands for it.
    pub(super) fn assign(&mut self, reg: Reg, value: Value) {
        if value.place != Held::Reg(reg) {
            self.evict(reg);
            self.copy_to(reg, value);
        }
    }

    #[inline]
    pub(super) fn evict(&mut self, reg: Reg) {
        if self.registers.is_used(reg) {
            self.save_aliases(reg);
        }
    }

    fn save_aliases(&mut self, reg: Reg) {
        let mut saved = None;
        for slot in 0..self.stack.len() {
            let value = self.stack[slot];
            if value.place == Held::Reg(reg) {
                let copy = saved.unwrap_or_else(|| self.intermediate(value.ty, |dst| Instr::Move { dst, src: reg }));
                self.set_slot(slot, *saved.insert(copy));
            }
        }
    }

    pub(super) fn set_slot(&mut self, slot: usize, value: Value) {
        if let Held::Reg(reg) = value.place {
            self.registers.add_user(reg);
        }
        if let Held::Reg(reg) = std::mem::replace(&mut self.stack[slot], value).place {
            self.registers.remove_user(reg);
        }
    }

    /// Chooses the register for a result and pushes it: the one that it is headed for, if that is known.
    pub(super) fn define(&mut self, ty: TypeId) -> Def {
        let destination = self.destination().filter(|&(_, wanted)| self.fits(ty, wanted));
        if let Some((reg, _)) = destination {
            self.evict(reg);
        }
        self.release();
        let reg = match destination {
            Some((reg, _)) => reg,
            None => self.registers.temporary(self.importer.register_type(ty)),
        };
        self.push(Value::reg(ty, reg));
        Def(reg)
    }

    /// Whether a register variable of type `wanted` takes any value of type `ty` as it is.
    fn fits(&self, ty: TypeId, wanted: TypeId) -> bool {
        let (from, to) = (self.kind(ty), self.kind(wanted));
        (from == to || from == Kind::Opaque || to == Kind::Opaque) && self.narrowing(ty, wanted).is_none()
    }

    /// The conversion, if any, that a value needs before a register variable can hold it. A `bool` is always 0 or 1.
    fn narrowing(&self, ty: TypeId, variable: TypeId) -> Option<Number> {
        if variable == TYPES.bool {
            return None;
        }
        let (number, _) = small_range(variable)?;
        (!self.is_within(ty, variable)).then_some(number)
    }

    /// Whether both types are small integers, and the second holds every value of the first.
    pub(super) fn is_within(&self, inner: TypeId, outer: TypeId) -> bool {
        let ranges = small_range(inner).zip(small_range(outer));
        ranges.is_some_and(|((_, inner), (_, outer))| outer.contains(inner.start()) && outer.contains(inner.end()))
    }

    /// Memory narrows what is stored in it, but a register does not.
    pub(super) fn coerce_for_register(&mut self, value: Value, variable: TypeId) -> Value {
        match self.narrowing(value.ty, variable) {
            Some(number) => self.converted(value, Conversion::plain(number)),
            None => self.coerce(value, variable),
        }
    }

    /// Makes explicit the conversions between kinds that CIL allows wherever a value is used.
    #[inline]
    pub(super) fn coerce(&mut self, value: Value, ty: TypeId) -> Value {
        if self.kind(value.ty) == self.kind(ty) { value } else { self.change_kind(value, ty) }
    }

    fn change_kind(&mut self, value: Value, ty: TypeId) -> Value {
        let number = match (self.kind(value.ty), self.kind(ty)) {
            (Kind::I32, Kind::I64) => Number::I64,
            (Kind::I64, Kind::I32) => Number::I32,
            (Kind::F32, Kind::F64) => Number::F64,
            (Kind::F64, Kind::F32) => Number::F32,
            (Kind::I32 | Kind::I64, Kind::ByRef) if value.place == Held::Int(0) => {
                return Value { ty, place: Held::Null };
            }
            (Kind::I32 | Kind::I64, Kind::ByRef) => {
                let pointer = self.coerce(value, TYPES.i64);
                return self.reinterpreted(pointer, ty);
            }
            (Kind::ByRef | Kind::Ref, Kind::I64) | (Kind::I64, Kind::Ref) => return self.reinterpreted(value, ty),
            _ => return value,
        };
        self.converted(value, Conversion::plain(number))
    }

    pub(super) fn reinterpreted(&mut self, value: Value, ty: TypeId) -> Value {
        let src = self.materialize(value);
        self.intermediate(ty, |dst| Instr::Reinterpret { dst, src })
    }
}
