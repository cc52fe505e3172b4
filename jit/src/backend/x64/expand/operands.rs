//! Finds where the allocator has put each operand.

use regalloc2::{Allocation, RegClass};

use super::Expander;
use crate::backend::x64::assemble::Pooled;
use crate::backend::x64::inst::{Address, Inst, Rm, Size, Width};
use crate::backend::x64::registers::{CONTEXT, Gpr, RSP, Xmm};
use crate::backend::x64::template::{Addressing, Input, Operand};
use crate::backend::{Location, Site};

impl Expander<'_> {
    fn location(&self, allocation: Allocation) -> Location {
        match (allocation.as_reg(), allocation.as_stack()) {
            (Some(register), _) if register.class() == RegClass::Float => Location::Float(register.hw_enc() as u8),
            (Some(register), _) => Location::Integer(register.hw_enc() as u8),
            (None, slot) => Location::Stack(self.frame.spill_offset(slot.expect("every operand is allocated").index())),
        }
    }

    pub(super) fn number(&self, operand: Operand) -> u8 {
        self.allocations[operand.0].as_reg().expect("the operand is constrained to a register").hw_enc() as u8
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
            Input::Operand(operand) => match self.location(self.allocations[operand.0]) {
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
    pub(super) fn copy(&mut self, from: Allocation, to: Allocation) {
        use Location::{Float, Integer, Stack};
        let slot = |offset| Address::at(RSP, offset);
        self.emit(match (self.location(from), self.location(to)) {
            (Integer(from), Integer(to)) => Inst::Mov(Width::W64, Gpr(to), Rm::Reg(Gpr(from))),
            (Stack(from), Integer(to)) => Inst::Mov(Width::W64, Gpr(to), Rm::Mem(slot(from))),
            (Integer(from), Stack(to)) => Inst::Store(Size::Qword, slot(to), Gpr(from)),
            (Float(from), Float(to)) => self.float_copy(Xmm(to), Xmm(from)),
            (Stack(from), Float(to)) => self.float_reload(Xmm(to), slot(from)),
            (Float(from), Stack(to)) => self.float_spill(slot(to), Xmm(from)),
            _ => unreachable!("the allocator moves within a class, and between spill slots by way of a register"),
        });
    }

    pub(super) fn place_values(&self, site: &mut Site) {
        for (_, location, _) in &mut site.values {
            if let Location::Operand(index) = *location {
                *location = self.location(self.allocations[index]);
            } else if let Location::InOperand(index, start) = *location {
                *location = match self.location(self.allocations[index]) {
                    Location::Stack(offset) => Location::Stack(offset + i32::from(start)),
                    _ => Location::InVector(self.number(Operand(index)), start),
                };
            }
        }
    }
}
