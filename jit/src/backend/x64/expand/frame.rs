//! Making and leaving the frame, and calls.

use std::mem::offset_of;

use interp_runtime::memory::Context;

use super::Expander;
use crate::backend::x64::abi::LEAF_ARGUMENTS;
use crate::backend::x64::assemble::Pooled;
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::{Mem, Reg};
use crate::backend::x64::inst::Width::W64;
use crate::backend::x64::inst::{Address, AluOp, Cc, Imm, Scale, Size, Width};
use crate::backend::x64::registers::{CONTEXT, Gpr, RAX, RDI, RSP, SCRATCH, XMM0};
use crate::backend::x64::stubs::Stub;
use crate::backend::x64::template::Operand;
use crate::backend::{FrameLayout, KeptAddress, Locals};
use crate::ir::SymbolRef;

pub(super) const ENTRY_LIMIT: Address = Address::in_context(offset_of!(Context, thread.alarm.entry_limit));
pub(super) const LOCALS_TOP: Address = Address::in_context(offset_of!(Context, thread.locals_top));
pub(super) const LOCALS_LIMIT: Address = Address::in_context(offset_of!(Context, thread.locals_limit));
/// An entry starts with the address of its code.
const CODE_OF_ENTRY_IN_RAX: Address = Address::indexed(CONTEXT, RAX, Scale::One, 0);

fn bytes(count: u32) -> Imm {
    Imm::Number(count as i32)
}

impl Expander<'_> {
    pub(super) fn prologue(&mut self, has_calls: bool) {
        let FrameLayout { size, reserves_locals, locals } = self.frame;
        if (has_calls || reserves_locals) && !locals.is_loop_entry {
            self.check_stacks();
        }
        if size > 0 {
            self.emit(AluImm(AluOp::Sub, W64, Reg(RSP), bytes(size)));
        }
        if reserves_locals && locals.is_loop_entry {
            self.adopt_locals(locals);
        } else if reserves_locals {
            self.keep(self.frame.own_locals(), LOCALS_TOP);
            self.emit(AluImm(AluOp::Add, W64, Mem(LOCALS_TOP), bytes(locals.size + locals.inlined_size)));
        }
    }

    /// With no room on a stack, or on an interrupt, the call goes to the interpreter instead, which stops the program.
    fn check_stacks(&mut self) {
        let overflow = self.out_of_line(|e| e.emit(JumpTo(Stub::Interpret.cell())));
        self.emit(Alu(AluOp::Cmp, W64, RSP, Mem(ENTRY_LIMIT)));
        self.emit(JumpIf(Cc::Below, overflow));
        if self.frame.reserves_locals {
            self.emit(Mov(W64, SCRATCH, Mem(LOCALS_TOP)));
            self.emit(AluImm(
                AluOp::Add,
                W64,
                Reg(SCRATCH),
                bytes(self.frame.locals.size + self.frame.locals.inlined_size),
            ));
            self.emit(Alu(AluOp::Cmp, W64, SCRATCH, Mem(LOCALS_LIMIT)));
            self.emit(JumpIf(Cc::Above, overflow));
        }
    }

    /// The interpreted frame is in `rdi`. Only the inlined methods' locals need new room.
    fn adopt_locals(&mut self, locals: Locals) {
        let after_registers = |index| Address::at(RDI, 8 * (locals.register_count + index) as i32);
        let (block, top_after) =
            if locals.has_block { (after_registers(0), after_registers(1)) } else { (LOCALS_TOP, LOCALS_TOP) };
        self.keep(self.frame.own_locals(), block);
        self.keep(FrameLayout::LOCALS_TOP_AFTER, top_after);
        self.keep(self.frame.inlined_locals(), LOCALS_TOP);
        self.emit(AluImm(AluOp::Add, W64, Mem(LOCALS_TOP), bytes(locals.inlined_size)));
    }

    fn keep(&mut self, kept: KeptAddress, from: Address) {
        self.emit(Mov(W64, SCRATCH, Mem(from)));
        self.emit(Store(Size::Qword, Address::at(RSP, kept.word), SCRATCH));
    }

    pub(super) fn local_address(&mut self, dst: Gpr, KeptAddress { word, addend }: KeptAddress) {
        self.emit(Mov(W64, dst, Mem(Address::at(RSP, word))));
        if addend > 0 {
            self.emit(AluImm(AluOp::Add, W64, Reg(dst), bytes(addend)));
        }
    }

    fn leave_frame(&mut self) {
        if self.frame.reserves_locals {
            self.emit(Mov(W64, SCRATCH, Mem(Address::at(RSP, FrameLayout::LOCALS_TOP_AFTER.word))));
            self.emit(Store(Size::Qword, LOCALS_TOP, SCRATCH));
        }
        if self.frame.size > 0 {
            self.emit(AluImm(AluOp::Add, W64, Reg(RSP), bytes(self.frame.size)));
        }
    }

    pub(super) fn return_to_caller(&mut self) {
        self.leave_frame();
        self.emit(Ret);
    }

    pub(super) fn tail_call(&mut self) {
        self.leave_frame();
        self.emit(JumpTo(Mem(CODE_OF_ENTRY_IN_RAX)));
    }

    pub(super) fn call(&mut self, entry: Option<SymbolRef>) {
        let Some(entry) = entry else { return self.call_at_site(Mem(CODE_OF_ENTRY_IN_RAX)) };
        match self.direct_calls.get(&entry.key) {
            Some(call) => self.call_directly(entry, call),
            None => self.call_through(entry),
        }
    }

    pub(super) fn call_through(&mut self, entry: SymbolRef) {
        self.symbol_value(RAX, entry);
        self.call_at_site(Mem(Address::in_region(entry, None)));
    }

    pub(super) fn call_leaf(&mut self, address: SymbolRef, floats: [Option<(Width, Operand)>; 3], gives_float: bool) {
        for (register, float) in LEAF_ARGUMENTS.into_iter().zip(floats) {
            if let Some((width, src)) = float {
                self.emit(FloatToBits(width, register, self.xmm(src)));
            }
        }
        let function = self.out.pooled(Pooled::Symbol(address.key));
        self.emit(Mov(W64, RDI, Reg(CONTEXT)));
        self.emit(Call(Mem(function)));
        if gives_float {
            self.emit(BitsToFloat(W64, XMM0, RAX));
        }
    }
}
