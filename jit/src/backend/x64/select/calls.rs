//! Selects calls and returns, and puts their values where the calling convention wants them.

use interp_runtime::world::{Kind, Scalar};

use super::Selector;
use crate::backend::x64::abi::{self, LEAF_ARGUMENTS, TransferIndex};
use crate::backend::x64::inst::{Precision, Size};
use crate::backend::x64::registers::{RAX, XMM0, allocatable, volatile_in_c};
use crate::backend::x64::template::{Addressing, ImmOr, Template};
use crate::ir::{Block, Operator, SymbolRef, Value};

impl Selector<'_, '_> {
    /// Takes values out of their places: first those in registers, which `template` defines.
    fn receive(&mut self, values: &[(Value, TransferIndex)], template: Template) {
        for &(value, index) in values {
            if let Some(register) = index.register() {
                self.fixed_def(value, register);
            }
        }
        self.push(template);
        for &(value, index) in values.iter().filter(|(_, index)| index.register().is_none()) {
            let scalar = if self.graph.kind(value).is_float() { Scalar::F64 } else { Scalar::I64 };
            let dst = self.def(value);
            self.push(Template::Load { scalar, dst, address: Addressing::in_context(index.offset()) });
        }
    }

    /// Stores the values that do not fit in registers, and makes the rest operands of the next template.
    fn pass(&mut self, values: &[Value]) {
        let graph = self.graph;
        let placed =
            || values.iter().copied().zip(abi::transfer_indices(values.iter().map(|&value| graph.kind(value))));
        for (value, index) in placed().filter(|(_, index)| index.register().is_none()) {
            let (src, address) = (self.reg(value), Addressing::in_context(index.offset()));
            if graph.kind(value).is_float() {
                self.push(Template::StoreFloat { precision: Precision::Double, address, src });
            } else {
                self.push(Template::Store { size: Size::Qword, address, src: ImmOr::Other(src), barrier: false });
            }
        }
        for (value, index) in placed() {
            if let Some(register) = index.register() {
                self.fixed_reg(value, register);
            }
        }
    }

    pub(super) fn arguments(&mut self) {
        let argument = |&inst: &Value| match self.graph[inst].op {
            Operator::Argument(index) => Some((inst, TransferIndex(index as usize))),
            _ => None,
        };
        let arguments: Vec<_> = self.graph[Block::ENTRY].insts.iter().filter_map(argument).collect();
        self.receive(&arguments, Template::Nothing);
    }

    pub(super) fn return_values(&mut self, inst: Value) {
        self.pass(&self.graph[inst].args);
        self.push(Template::Return);
    }

    /// `rest` is what follows in the block.
    pub(super) fn call(&mut self, inst: Value, rest: &[Value]) {
        let (graph, entry) = (self.graph, self.graph[inst].args[0]);
        self.pass(&graph[inst].args[1..]);
        let known = if let Operator::Const(_, symbol) = graph[entry].op { symbol } else { None };
        if known.is_none() {
            self.fixed_reg(entry, RAX);
        }
        self.keep_exit(inst);
        (self.clobbers, self.function.has_calls) = (allocatable(), true);
        let result = |&value: &Value| match graph[value].op {
            Operator::Result { transfer_index, .. } => Some((value, TransferIndex(transfer_index as usize))),
            _ => None,
        };
        self.receive(&rest.iter().map_while(result).collect::<Vec<_>>(), Template::Call(known));
    }

    pub(super) fn tail_call(&mut self, inst: Value) {
        let args = &self.graph[inst].args;
        self.pass(&args[1..]);
        self.fixed_reg(args[0], RAX);
        // A chain of tail calls is a loop, which only the prologue's check can interrupt.
        self.function.has_calls = true;
        self.push(Template::TailCall);
    }

    pub(super) fn prepare(&mut self, inst: Value) {
        self.keep_exit(inst);
        (self.clobbers, self.function.has_calls) = (allocatable(), true);
        self.push(Template::Exit);
    }

    pub(super) fn leaf(&mut self, inst: Value, address: SymbolRef) {
        let mut floats = [None; LEAF_ARGUMENTS.len()];
        for ((&arg, register), float) in self.graph[inst].args.iter().zip(LEAF_ARGUMENTS).zip(&mut floats) {
            let kind = self.graph.kind(arg);
            if kind.is_float() {
                *float = Some((kind.into(), self.reg(arg)));
            } else {
                self.fixed_reg(arg, register);
            }
        }
        (self.clobbers, self.function.has_calls) = (volatile_in_c(), true);
        let result = self.graph[inst].kind;
        match result {
            Some(kind) if kind.is_float() => self.fixed_def(inst, XMM0),
            Some(_) => self.fixed_def(inst, RAX),
            None => {}
        }
        self.push(Template::CallLeaf { address, floats, gives_float: result.is_some_and(Kind::is_float) });
    }
}
