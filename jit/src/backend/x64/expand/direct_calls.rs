//! Calls a `[DllImport]` method's C function in place of the method.
//!
//! Any call has the stack aligned, its first six integers and eight floats where C wants them, and nothing else in registers.

use std::mem::offset_of;

use interp_runtime::DirectCall;
use interp_runtime::memory::Context;
use interp_runtime::world::Scalar;

use super::Expander;
use super::frame::ENTRY_LIMIT;
use crate::backend::x64::abi::{FLOAT_ARGUMENTS, INTEGER_ARGUMENTS};
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::{Mem, Reg};
use crate::backend::x64::inst::Width::{W32, W64};
use crate::backend::x64::inst::{Address, AluOp, Cc, Extension, Imm, Size};
use crate::backend::x64::registers::{Gpr, RAX, RBP, RCX, RSP, SCRATCH};
use crate::ir::SymbolRef;

const GATE: Address = Address::in_context(offset_of!(Context, thread.direct_calls));
/// Holds the address of `errno`. It takes no argument, and C keeps it.
const ERRNO: Gpr = RBP;

fn extension_of(scalar: Scalar) -> Option<Extension> {
    match scalar {
        Scalar::I8 => Some(Extension::I8),
        Scalar::U8 => Some(Extension::U8),
        Scalar::I16 => Some(Extension::I16),
        Scalar::U16 => Some(Extension::U16),
        Scalar::I32 => Some(Extension::I32),
        Scalar::I64 | Scalar::F32 | Scalar::F64 | Scalar::Ref | Scalar::Addr => None,
    }
}

impl Expander<'_> {
    /// Only the way through the entry has a site: nothing looks at the frame during the other.
    pub(super) fn call_directly(&mut self, entry: SymbolRef, call: &DirectCall) {
        let (through_entry, done) = self.detour(|e| e.call_through(entry));
        // As in a callee's prologue, this notices an interrupt.
        self.emit(Alu(AluOp::Cmp, W64, RSP, Mem(ENTRY_LIMIT)));
        self.emit(JumpIf(Cc::Below, through_entry));
        self.emit(Mov(W64, ERRNO, Mem(GATE)));
        self.emit(Test(W64, ERRNO));
        self.emit(JumpIf(Cc::Equal, through_entry));

        self.widen_arguments(&call.params);
        self.set_errno(call);
        // A function with variable arguments is told how many vector registers may hold any.
        self.emit(MovImm32(RAX, Imm::Number(FLOAT_ARGUMENTS as i32)));
        self.emit(MovImm64(SCRATCH, call.function as u64));
        self.emit(Call(Reg(SCRATCH)));
        self.save_errno(call);
        call.result.into_iter().for_each(|result| self.take_c_result(result));
        self.out.bind(done);
    }

    fn widen_arguments(&mut self, params: &[Scalar]) {
        let integers = params.iter().filter(|scalar| !scalar.kind().is_float());
        for (&scalar, register) in integers.zip(INTEGER_ARGUMENTS) {
            if let Some(extension) = extension_of(scalar) {
                self.emit(Extend(extension, register, Reg(register)));
            }
            // That gives these only 32 bits, and a call through the entry passes all 64.
            if matches!(scalar, Scalar::I8 | Scalar::I16) {
                self.emit(Extend(Extension::I32, register, Reg(register)));
            }
        }
    }

    fn set_errno(&mut self, call: &DirectCall) {
        self.emit(match call.call_error {
            Some(_) => MovImm32(RAX, Imm::Number(0)),
            None => Mov(W32, RAX, Mem(Address::in_context(call.system_error))),
        });
        self.emit(Store(Size::Dword, Address::at(ERRNO, 0), RAX));
    }

    fn save_errno(&mut self, call: &DirectCall) {
        let system_error = Address::in_context(call.system_error);
        // It seldom changes, and a store would make the next call's load wait for this one's.
        let (changed, saved) = self.detour(|e| e.emit(Store(Size::Dword, system_error, RCX)));
        self.emit(Mov(W32, RCX, Mem(Address::at(ERRNO, 0))));
        self.emit(Alu(AluOp::Cmp, W32, RCX, Mem(system_error)));
        self.emit(JumpIf(Cc::NotEqual, changed));
        self.out.bind(saved);
        if let Some(call_error) = call.call_error {
            self.emit(Store(Size::Dword, Address::in_context(call_error), RCX));
        }
    }

    /// C may leave anything in the rest of a narrow result's register. A float is already in its place.
    fn take_c_result(&mut self, result: Scalar) {
        let first = INTEGER_ARGUMENTS[0];
        match extension_of(result) {
            Some(Extension::I32) => self.emit(Mov(W32, first, Reg(RAX))),
            Some(narrow) => self.emit(Extend(narrow, first, Reg(RAX))),
            None if result.kind().is_float() => {}
            None => self.emit(Mov(W64, first, Reg(RAX))),
        }
    }
}
