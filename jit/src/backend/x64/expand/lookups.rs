//! Asks an object's class table for a method or a cast, and the runtime if the table has no answer yet.

use std::mem::offset_of;

use interp_runtime::memory::{ClassTable, SelectorRow};

use super::Expander;
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::{Mem, Reg};
use crate::backend::x64::inst::Width::{W32, W64};
use crate::backend::x64::inst::{Address, AluOp, Cc, Imm, Label, Rm, Scale, Size};
use crate::backend::x64::registers::{CONTEXT, Gpr, SCRATCH};
use crate::backend::x64::stubs::{HELPER_ARGUMENT, Stub};
use crate::ir::{Lookup, SymbolRef};

/// A field of the class table, or of the row, whose offset is in `register`.
fn in_region(register: Gpr, offset: usize) -> Rm<Gpr> {
    Mem(Address::indexed(CONTEXT, register, Scale::One, offset as i32))
}

fn table_of(object: Gpr) -> Rm<Gpr> {
    Mem(Address::at(object, 0))
}

impl Expander<'_> {
    /// Loads what the object's table holds for a selector, or jumps to `unknown`.
    fn look_up_selector(&mut self, dst: Gpr, object: Gpr, selector: SymbolRef, unknown: Label) {
        let recent = |field| {
            Address::indexed(CONTEXT, SCRATCH, Scale::One, (offset_of!(ClassTable, recent_rows) + field) as i32)
        };
        let (key, answer) = (recent(offset_of!(SelectorRow, selector)), recent(offset_of!(SelectorRow, answer)));
        let (not_recent, found) = self.detour(|e| {
            e.search_rows(dst, object, selector, unknown);
            e.find_recent_row(object, selector);
            e.emit(StoreImm(Size::Dword, key, Imm::Symbol(selector.key)));
            e.emit(Store(Size::Dword, answer, dst));
        });
        self.find_recent_row(object, selector);
        self.emit(AluImm(AluOp::Cmp, W32, Mem(key), Imm::Symbol(selector.key)));
        self.emit(JumpIf(Cc::NotEqual, not_recent));
        self.emit(Mov(W32, dst, Mem(answer)));
        self.out.bind(found);
    }

    /// Leaves its offset, less that of the first, in the scratch register.
    fn find_recent_row(&mut self, object: Gpr, selector: SymbolRef) {
        self.symbol_value(SCRATCH, selector);
        self.emit(AluImm(AluOp::And, W32, Reg(SCRATCH), Imm::Number(SelectorRow::RECENT_MASK as i32)));
        self.emit(Alu(AluOp::Add, W32, SCRATCH, table_of(object)));
    }

    fn search_rows(&mut self, dst: Gpr, object: Gpr, selector: SymbolRef, unknown: Label) {
        let selector = Imm::Symbol(selector.key);
        self.emit(Mov(W32, SCRATCH, table_of(object)));
        self.emit(Mov(W32, dst, in_region(SCRATCH, offset_of!(ClassTable, selector_mask))));
        self.emit(AluImm(AluOp::And, W32, Reg(dst), selector));
        self.emit(Alu(AluOp::Add, W32, dst, in_region(SCRATCH, offset_of!(ClassTable, selector_rows))));
        self.emit(AluImm(AluOp::Cmp, W32, in_region(dst, offset_of!(SelectorRow, selector)), selector));
        self.emit(JumpIf(Cc::NotEqual, unknown));
        self.emit(Mov(W32, dst, in_region(dst, offset_of!(SelectorRow, answer))));
    }

    /// Asks the runtime about an object and a class or method.
    fn ask(&mut self, stub: Stub, dst: Gpr, object: Gpr, handle: SymbolRef) {
        self.emit(Store(Size::Qword, HELPER_ARGUMENT, object));
        self.symbol_value(SCRATCH, handle);
        self.emit(Call(stub.cell()));
        self.emit(Mov(W32, dst, Reg(SCRATCH)));
    }

    pub(super) fn find_method(&mut self, dst: Gpr, object: Gpr, lookup: Lookup, is_by_slot: bool) {
        let failed = self.exit();
        let (unknown, done) = self.detour(|e| {
            e.ask(Stub::FindMethod, dst, object, lookup.handle);
            e.emit(Test(W32, dst));
            e.emit(JumpIf(Cc::Equal, failed));
        });
        if is_by_slot {
            self.emit(Mov(W32, dst, table_of(object)));
            self.emit(Mov(W32, dst, Mem(Address::in_region(lookup.key, Some(dst)))));
            self.emit(Test(W32, dst));
            self.emit(JumpIf(Cc::Equal, unknown));
        } else {
            self.look_up_selector(dst, object, lookup.key, unknown);
        }
        self.out.bind(done);
    }

    pub(super) fn instance_of(&mut self, dst: Gpr, object: Gpr, lookup: Lookup) {
        let (unknown, done) = self.detour(|e| e.ask(Stub::InstanceOf, dst, object, lookup.handle));
        self.look_up_selector(dst, object, lookup.key, unknown);
        const { assert!(SelectorRow::YES & 1 == 1 && SelectorRow::NO & 1 == 0) };
        self.emit(AluImm(AluOp::And, W32, Reg(dst), Imm::Number(1)));
        self.out.bind(done);
    }

    pub(super) fn fits_array(&mut self, dst: Gpr, array: Gpr, value: Gpr) {
        let fits = self.out.new_label();
        let (unknown, done) = self.detour(|e| {
            e.emit(Store(Size::Qword, HELPER_ARGUMENT, value));
            e.emit(Mov(W64, SCRATCH, Reg(array)));
            e.emit(Call(Stub::FitsArray.cell()));
            e.emit(Mov(W32, dst, Reg(SCRATCH)));
        });
        self.emit(Test(W64, value));
        self.emit(JumpIf(Cc::Equal, fits));
        self.emit(Mov(W32, SCRATCH, table_of(array)));
        self.emit(Mov(W32, dst, table_of(value)));
        self.emit(Alu(AluOp::Add, W32, dst, in_region(SCRATCH, offset_of!(ClassTable, element_probe))));
        self.emit(Mov(W32, dst, in_region(dst, 0)));
        self.emit(Alu(AluOp::Cmp, W32, dst, in_region(SCRATCH, offset_of!(ClassTable, element))));
        self.emit(JumpIf(Cc::NotEqual, unknown));
        self.out.bind(fits);
        self.constant(dst, 1);
        self.out.bind(done);
    }
}
