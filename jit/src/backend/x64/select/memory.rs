//! Selects loads, stores, addresses, allocation, and lookups in class tables.

use interp_runtime::world::Scalar;

use super::Selector;
use crate::backend::x64::abi::LEAF_ARGUMENTS;
use crate::backend::x64::inst::{Imm, Size};
use crate::backend::x64::registers::{registers_to_copy, set_of, volatile_in_c};
use crate::backend::x64::template::{ImmOr, Template};
use crate::ir::{Allocation, BlockCopy, Lookup, MemoryAccess, Operator, Value};

impl Selector<'_, '_> {
    pub(super) fn offset(&mut self, inst: Value, offset: i32) {
        let (address, dst) = (self.based(self.graph[inst].args[0], offset), self.def(inst));
        self.push(Template::AddressOf { dst, address });
    }

    pub(super) fn index(&mut self, inst: Value, scale: u32) {
        let args = &self.graph[inst].args;
        let (base, index, dst) = (self.reg(args[0]), self.reg(args[1]), self.def(inst));
        self.push(Template::Index { dst, base, index, scale });
    }

    /// A load, or the read of an object's table.
    pub(super) fn load(&mut self, inst: Value) {
        let scalar = if let Operator::Load(memory) = self.graph[inst].op { memory.scalar } else { Scalar::I32 };
        let (address, dst) = (self.address_read_by(inst), self.def(inst));
        self.push(Template::Load { scalar, dst, address });
    }

    pub(super) fn store(&mut self, inst: Value, memory: MemoryAccess, barrier: bool) {
        let (value, size) =
            (self.graph[inst].args[self.graph[inst].args.len() - 1], Size::within(memory.scalar.size()));
        let (kind, address) = (self.graph.kind(value), self.address(inst, memory));
        let immediate = match size {
            _ if self.graph.bits(value) == Some(0) => Some(Imm::Number(0)),
            Size::Byte | Size::Word => self.immediate(value).map(Imm::Number),
            Size::Dword | Size::Qword => self.immediate_or_symbol(value),
        };
        let template = match immediate {
            Some(immediate) => Template::Store { size, address, src: ImmOr::Imm(immediate), barrier },
            None if kind.is_float() => {
                Template::StoreFloat { precision: memory.scalar.kind().into(), address, src: self.reg(value) }
            }
            None => Template::Store { size, address, src: ImmOr::Other(self.reg(value)), barrier },
        };
        self.push(template);
    }

    pub(super) fn clear(&mut self, inst: Value, size: u32) {
        let base = self.reg(self.graph[inst].args[0]);
        self.push(Template::Clear { base, size });
    }

    pub(super) fn copy(&mut self, inst: Value, BlockCopy { size, barrier, leaf, .. }: BlockCopy) {
        let (to, from) = (self.graph[inst].args[0], self.graph[inst].args[1]);
        if let Some(address) = leaf {
            self.fixed_reg(to, LEAF_ARGUMENTS[0]);
            self.fixed_reg(from, LEAF_ARGUMENTS[1]);
            (self.clobbers, self.function.has_calls) = (volatile_in_c(), true);
            return self.push(Template::CopyByLeaf { address, size });
        }
        let (to, from) = (self.reg(to), self.reg(from));
        self.clobbers = set_of(registers_to_copy(size).skip(1));
        self.push(Template::Copy { to, from, size, barrier });
    }

    pub(super) fn allocate(&mut self, inst: Value, allocation: Allocation) {
        let length = match self.graph[inst].args.first() {
            Some(&length) => self.immediate_or(length, Self::lasting_reg),
            None => ImmOr::Imm(0),
        };
        let dst = self.early_def(inst);
        self.keep_exit(inst);
        self.push(Template::Allocate { dst, allocation, length });
    }

    pub(super) fn stack_alloc(&mut self, inst: Value) {
        self.function.reserves_locals = true;
        let (size, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.keep_exit(inst);
        self.push(Template::StackAlloc { dst, size });
    }

    pub(super) fn find_method(&mut self, inst: Value, lookup: Lookup, is_by_slot: bool) {
        let (object, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.keep_exit(inst);
        self.push(Template::FindMethod { dst, object, lookup, is_by_slot });
    }

    pub(super) fn instance_of(&mut self, inst: Value, lookup: Lookup) {
        let (object, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.push(Template::InstanceOf { dst, object, lookup });
    }

    pub(super) fn fits_array(&mut self, inst: Value) {
        let args = &self.graph[inst].args;
        let (array, value, dst) = (self.lasting_reg(args[0]), self.lasting_reg(args[1]), self.early_def(inst));
        self.push(Template::FitsArray { dst, array, value });
    }
}
