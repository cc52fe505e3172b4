//! Selects calls, returns, and lookups in class tables.

use std::mem::offset_of;

use dynasmrt::DynamicLabel;
use interp_runtime::memory::{ClassTable, Dispatch, SelectorRow};
use interp_runtime::natives::LeafFunction;
use interp_runtime::world::{Class, Kind, Method};

use super::Selector;
use crate::backend::SymbolId;
use crate::backend::abi::{self, CONTEXT, Position, RAX, RCX, RDI, RDX, RSI, SCRATCH};
use crate::backend::allocate::{all_registers, volatile_in_c};
use crate::backend::emit::Emitter;
use crate::backend::encoder::{Alu, Cc, Immediate, Rm};
use crate::backend::stubs::{HELPER_ARGUMENT, Stub, transfer};
use crate::ir::{Block, Op, Symbol, Value};

/// A field of the class table, or of the row, whose offset is in `register`.
fn in_region(register: u8, offset: usize) -> Rm {
    Rm::indexed(CONTEXT, register, 1, offset as i32)
}

/// Loads what the object's table holds for a selector, or jumps to `unknown`.
fn look_up(e: &mut Emitter, dst: u8, object: u8, selector: SymbolId, unknown: DynamicLabel) {
    e.mov(false, SCRATCH, Rm::at(object, 0));
    e.mov(false, dst, in_region(SCRATCH, offset_of!(ClassTable, selector_mask)));
    e.alu_symbol(Alu::And, false, Rm::Reg(dst), selector);
    e.alu(Alu::Add, false, dst, in_region(SCRATCH, offset_of!(ClassTable, selector_rows)));
    e.alu_symbol(Alu::Cmp, false, in_region(dst, offset_of!(SelectorRow, selector)), selector);
    e.jump_if(Cc::NOT_EQUAL, unknown);
    e.mov(false, dst, in_region(dst, offset_of!(SelectorRow, answer)));
}

/// Asks the runtime about an object and a class or method.
fn ask(e: &mut Emitter, stub: Stub, dst: u8, object: u8, handle: SymbolId) {
    e.store(8, HELPER_ARGUMENT, object);
    e.mov_symbol(SCRATCH, handle);
    e.call(stub.cell());
    e.mov(false, dst, Rm::Reg(SCRATCH));
}

impl Selector<'_> {
    /// Takes values out of their places: first those in registers, by the instruction that `write` ends.
    fn receive(&mut self, values: Vec<(Value, Position)>, write: impl Fn(&mut Emitter) + 'static) {
        for &(value, position) in &values {
            position.register().into_iter().for_each(|register| self.fixed_def(value, register));
        }
        self.push(write);
        for (value, position) in values.into_iter().filter(|(_, position)| position.register().is_none()) {
            let (kind, dst) = (self.graph.kind(value), self.def(value));
            self.push(move |e| {
                let (dst, src) = (e.reg(dst), transfer(position.0));
                if kind.is_float() { e.load_float(true, dst, src) } else { e.mov(true, dst, src) }
            });
        }
    }

    /// Stores the values that do not fit in registers, and makes the rest operands of the next instruction.
    fn pass(&mut self, values: &[Value]) {
        let graph = self.graph;
        let placed = || values.iter().copied().zip(abi::positions(values.iter().map(|&value| graph.kind(value))));
        for (value, position) in placed().filter(|(_, position)| position.register().is_none()) {
            let (is_float, src) = (graph.kind(value).is_float(), self.reg(value));
            self.push(move |e| {
                let (dst, src) = (transfer(position.0), e.reg(src));
                if is_float { e.store_float(true, dst, src) } else { e.store(8, dst, src) }
            });
        }
        for (value, position) in placed() {
            position.register().map(|register| self.fixed_reg(value, register));
        }
    }

    pub(super) fn arguments(&mut self) {
        let position = |inst: Value| {
            if let Op::Argument(position) = self.graph[inst].op { Some(Position(position as usize)) } else { None }
        };
        let arguments =
            self.graph[Block::ENTRY].insts.iter().filter_map(|&inst| Some((inst, position(inst)?))).collect();
        self.receive(arguments, |_| {});
    }

    pub(super) fn return_values(&mut self, inst: Value) {
        self.pass(&self.graph[inst].args);
        self.push(Emitter::epilogue);
    }

    pub(super) fn call(&mut self, inst: Value, kinds: &[Kind], rest: &[Value]) {
        let (graph, positions) = (self.graph, abi::positions(kinds.iter().copied()).collect::<Vec<_>>());
        let entry = graph[inst].args[0];
        self.pass(&graph[inst].args[1..]);
        let known = self.immediate_or_symbol(entry);
        if !matches!(known, Some(Immediate::Symbol(_))) {
            self.fixed_reg(entry, RAX);
        }
        self.keep_exit(inst);
        (self.clobbers, self.function.has_calls) = (all_registers(), true);
        let result = |&value: &Value| {
            if let Op::Result(index) = graph[value].op { Some((value, positions[index as usize])) } else { None }
        };
        self.receive(rest.iter().map_while(result).collect(), move |e| match known {
            Some(Immediate::Symbol(entry)) => {
                e.mov_symbol(RAX, entry);
                e.call_at_site(Rm::in_region(entry, None));
            }
            _ => e.call_at_site(in_region(RAX, 0)),
        });
    }

    pub(super) fn tail_call(&mut self, inst: Value) {
        let args = &self.graph[inst].args;
        self.pass(&args[1..]);
        self.fixed_reg(args[0], RAX);
        // A chain of tail calls is a loop, which only the prologue's check can interrupt.
        self.function.has_calls = true;
        self.push(|e| {
            e.leave_frame();
            e.jump_to(in_region(RAX, 0));
        });
    }

    pub(super) fn prepare(&mut self, inst: Value) {
        self.keep_exit(inst);
        (self.clobbers, self.function.has_calls) = (all_registers(), true);
        self.push(|e| e.call_at_site(Stub::Exit.cell()));
    }

    /// A leaf takes the context, then the bits of each argument.
    pub(super) fn leaf(&mut self, inst: Value, function: &'static LeafFunction) {
        let mut floats = Vec::new();
        for (&arg, register) in self.graph[inst].args.iter().zip([RSI, RDX, RCX]) {
            match self.graph.kind(arg) {
                kind if kind.is_float() => floats.push((register, self.reg(arg), kind.is_wide())),
                _ => _ = self.fixed_reg(arg, register),
            }
        }
        (self.clobbers, self.function.has_calls) = (volatile_in_c(), true);
        let address = self.symbol(Symbol::Leaf(function), function.call as usize as u64);
        let result = self.graph[inst].kind;
        if result.is_some() {
            self.fixed_def(inst, 0);
        }
        self.push(move |e| {
            for &(dst, src, wide) in &floats {
                let src = e.reg(src);
                e.float_to_bits(wide, dst, src);
            }
            e.mov(true, RDI, Rm::Reg(CONTEXT));
            e.call(Rm::PooledSymbol(address));
            if result.is_some_and(Kind::is_float) {
                e.bits_to_float(true, 0, RAX);
            }
        });
    }

    pub(super) fn find_method(&mut self, inst: Value, method: Method, dispatch: Dispatch) {
        let (Dispatch::Slot(key) | Dispatch::Selector(key)) = dispatch;
        let key = self.symbol(Symbol::Dispatch(method), key.into());
        let handle = self.symbol(Symbol::MethodHandle(method), method.to_word());
        let (object, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.keep_exit(inst);
        self.push(move |e| {
            let (object, dst, failed) = (e.reg(object), e.reg(dst), e.exit());
            let (unknown, done) = e.detour(move |e| {
                ask(e, Stub::FindMethod, dst, object, handle);
                e.test(false, dst);
                e.jump_if(Cc::EQUAL, failed);
            });
            match dispatch {
                Dispatch::Slot(_) => {
                    e.mov(false, dst, Rm::at(object, 0));
                    e.mov(false, dst, Rm::in_region(key, Some((dst, 1))));
                    e.test(false, dst);
                    e.jump_if(Cc::EQUAL, unknown);
                }
                Dispatch::Selector(_) => look_up(e, dst, object, key, unknown),
            }
            e.bind(done);
        });
    }

    pub(super) fn instance_of(&mut self, inst: Value, class: Class, selector: u32) {
        let selector = self.symbol(Symbol::Selector(class), selector.into());
        let handle = self.symbol(Symbol::ClassHandle(class), class.to_word());
        let (object, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.push(move |e| {
            let (object, dst) = (e.reg(object), e.reg(dst));
            let (unknown, done) = e.detour(move |e| ask(e, Stub::InstanceOf, dst, object, handle));
            look_up(e, dst, object, selector, unknown);
            const { assert!(SelectorRow::YES & 1 == 1 && SelectorRow::NO & 1 == 0) };
            e.alu_immediate(Alu::And, false, Rm::Reg(dst), 1);
            e.bind(done);
        });
    }

    pub(super) fn fits_array(&mut self, inst: Value) {
        let args = &self.graph[inst].args;
        let (array, value, dst) = (self.lasting_reg(args[0]), self.lasting_reg(args[1]), self.early_def(inst));
        self.push(move |e| {
            let (array, value, dst, fits) = (e.reg(array), e.reg(value), e.reg(dst), e.label());
            let (unknown, done) = e.detour(move |e| {
                e.store(8, HELPER_ARGUMENT, value);
                e.mov(true, SCRATCH, Rm::Reg(array));
                e.call(Stub::FitsArray.cell());
                e.mov(false, dst, Rm::Reg(SCRATCH));
            });
            e.test(true, value);
            e.jump_if(Cc::EQUAL, fits);
            e.mov(false, SCRATCH, Rm::at(array, 0));
            e.mov(false, dst, Rm::at(value, 0));
            e.alu(Alu::Add, false, dst, in_region(SCRATCH, offset_of!(ClassTable, element_probe)));
            e.mov(false, dst, in_region(dst, 0));
            e.alu(Alu::Cmp, false, dst, in_region(SCRATCH, offset_of!(ClassTable, element)));
            e.jump_if(Cc::NOT_EQUAL, unknown);
            e.bind(fits);
            e.mov_immediate(dst, 1);
            e.bind(done);
        });
    }
}
