//! Finds where the allocator has put each operand.

use super::Expander;
use crate::backend::operand::{Home, RegClass};
use crate::backend::x64::assemble::Pooled;
use crate::backend::x64::inst::{Address, Inst, Rm, Size, Width};
use crate::backend::x64::registers::{CONTEXT, Gpr, RSP, Xmm};
use crate::backend::x64::template::{Addressing, Input, Operand};
use crate::backend::{Location, Site};

impl Expander<'_> {
    fn location(&self, home: Home) -> Location {
        match home {
            Home::Register(register) if register.class() == RegClass::Int => Location::Integer(register.number()),
            Home::Register(register) => Location::Float(register.number()),
            Home::Slot(word) => Location::Stack(self.frame.spill_offset(word)),
        }
    }

    pub(super) fn number(&self, operand: Operand) -> u8 {
        let Home::Register(register) = self.homes[operand.0] else { unreachable!("the operand needs a register") };
        register.number()
    }

    pub(super) fn gpr(&self, operand: Operand) -> Gpr {
        Gpr(self.number(operand))
    }

    pub(super) fn xmm(&self, operand: Operand) -> Xmm {
        Xmm(self.number(operand))
    }

    pub(super) fn address(&self, Addressing { base, index, offset, symbol }: Addressing) -> Address {
        Address::Based {
            base: base.map_or(CONTEXT, |base| self.gpr(base)),
            index: index.map(|(index, scale)| (self.gpr(index), scale)),
            offset,
            symbol: symbol.map(|symbol| symbol.key),
        }
    }

    pub(super) fn integer_input(&mut self, input: Input) -> Rm<Gpr> {
        self.input(input, Gpr)
    }

    pub(super) fn float_input(&mut self, input: Input) -> Rm<Xmm> {
        self.input(input, Xmm)
    }

    pub(super) fn input<R>(&mut self, input: Input, register: fn(u8) -> R) -> Rm<R> {
        match input {
            Input::Operand(operand) => match self.location(self.homes[operand.0]) {
                Location::Stack(offset) => Rm::Mem(Address::at(RSP, offset)),
                _ => Rm::Reg(register(self.number(operand))),
            },
            Input::Memory(address) => Rm::Mem(self.address(address)),
            Input::Constant(bits) => Rm::Mem(self.out.pooled(Pooled::Bits(bits))),
            Input::Symbol(symbol) => Rm::Mem(self.out.pooled(Pooled::Symbol(symbol.key))),
            Input::Vector(index) => Rm::Mem(self.out.pooled(Pooled::Vector(self.vector_constants[index]))),
        }
    }

    /// One of the allocator's own moves.
    pub(super) fn copy(&mut self, from: Home, to: Home, class: RegClass) {
        use Home::{Register, Slot};
        use RegClass::{Float, Int};
        let slot = |word| Address::at(RSP, self.frame.spill_offset(word));
        self.emit(match (class, from, to) {
            (Int, Register(from), Register(to)) => Inst::Mov(Width::W64, Gpr(to.number()), Rm::Reg(Gpr(from.number()))),
            (Int, Slot(from), Register(to)) => Inst::Mov(Width::W64, Gpr(to.number()), Rm::Mem(slot(from))),
            (Int, Register(from), Slot(to)) => Inst::Store(Size::Qword, slot(to), Gpr(from.number())),
            (Float, Register(from), Register(to)) => self.float_copy(Xmm(to.number()), Xmm(from.number())),
            (Float, Slot(from), Register(to)) => self.float_reload(Xmm(to.number()), slot(from)),
            (Float, Register(from), Slot(to)) => self.float_spill(slot(to), Xmm(from.number())),
            (_, Slot(_), Slot(_)) => unreachable!("the allocator moves between slots by way of a register"),
        });
    }

    pub(super) fn place_values(&self, site: &mut Site) {
        for (_, location, _) in &mut site.values {
            if let Location::Operand(index) = *location {
                *location = self.location(self.homes[index]);
            } else if let Location::InOperand(index, start) = *location {
                *location = match self.location(self.homes[index]) {
                    Location::Stack(offset) => Location::Stack(offset + i32::from(start)),
                    _ => Location::InVector(self.number(Operand(index)), start),
                };
            }
        }
    }
}
