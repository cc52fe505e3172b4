//! The few routines through which control passes between Rust and compiled code.

use std::mem::offset_of;

use dynasmrt::{DynasmApi, dynasm};
use interp_runtime::memory::Context;

use super::abi::{FLOAT_ARGUMENTS, INTEGER_ARGUMENTS, RSP, SCRATCH};
use super::encoder::{Encoder, Rm};

/// An index into the context's table of stubs.
#[derive(Clone, Copy)]
pub enum Stub {
    /// The entry of every method that is not compiled.
    Interpret,
    /// Called at an exit.
    Exit,
    // These keep every register. They take `r11` and the context's `helper_argument`, and answer in `r11`.
    Allocate,
    InstanceOf,
    FitsArray,
    FindMethod,
}

impl Stub {
    /// What a listing calls the stub whose address is at this offset of the context.
    pub(super) fn name_at(offset: usize) -> Option<&'static str> {
        let names = ["interpret", "exit", "allocate", "test the class", "test the array store", "find the method"];
        names.get(offset.checked_sub(offset_of!(Context, stubs))? / 8).copied()
    }

    pub(super) fn cell(self) -> Rm {
        Rm::context(offset_of!(Context, stubs) + 8 * self as usize)
    }
}

/// Every register at an exit, by number.
#[repr(C)]
pub struct SavedRegisters {
    pub integers: [u64; 16],
    pub floats: [u64; 16],
}

pub type Helper = extern "C" fn(&Context, u64, u64) -> u64;

/// The Rust functions behind the stubs. The first two give the address of the return address to go on at.
pub struct Callbacks {
    pub interpret: extern "C" fn(&Context, u32) -> usize,
    pub exit: extern "C" fn(&Context, &SavedRegisters) -> usize,
    /// In the order of their stubs.
    pub helpers: [Helper; 4],
}

/// Calls compiled code with the arguments in the transfer words, and leaves its results there.
pub type Trampoline = unsafe extern "C" fn(context: &Context, code: usize, entry: u32);

/// Offsets within `bytes`.
pub struct Stubs {
    pub bytes: Vec<u8>,
    pub table: Vec<usize>,
    pub trampoline: usize,
    /// The return address below the outermost frame of a run of compiled ones.
    pub trampoline_return: usize,
    /// What the return address into an invalidated frame is replaced by.
    pub invalidated_return: usize,
}

pub(super) fn transfer(position: usize) -> Rm {
    Rm::context(offset_of!(Context, transfer) + 8 * position)
}

pub(super) const HELPER_ARGUMENT: Rm = Rm::context(offset_of!(Context, helper_argument));
const EXIT_SP: Rm = Rm::context(offset_of!(Context, exit_sp));
const SAVED_SIZE: i32 = size_of::<SavedRegisters>() as i32;

fn move_arguments(e: &mut Encoder, to_memory: bool) {
    for (position, &register) in INTEGER_ARGUMENTS.iter().enumerate() {
        if to_memory { e.store(8, transfer(position), register) } else { e.mov(true, register, transfer(position)) }
    }
    for register in 0..FLOAT_ARGUMENTS as u8 {
        let word = transfer(INTEGER_ARGUMENTS.len() + usize::from(register));
        if to_memory { e.store_float(true, word, register) } else { e.load_float(true, register, word) }
    }
}

/// Moves all registers to or from a [`SavedRegisters`] at the stack pointer.
fn move_registers(e: &mut Encoder, to_memory: bool) {
    for register in 0..16 {
        let [integer, float] = [0, 16].map(|first| Rm::at(RSP, 8 * (first + i32::from(register))));
        if to_memory {
            e.store(8, integer, register);
            e.store_float(true, float, register);
        } else {
            e.load_float(true, register, float);
            if register != RSP && register != SCRATCH {
                e.mov(true, register, integer);
            }
        }
    }
}

/// Calls Rust with the context as the first argument, on a stack that may not be aligned. Changes `rbx`.
fn call_rust(e: &mut Encoder, function: usize) {
    dynasm!(e.asm ; .arch x64
        ; mov rdi, r15
        ; mov rbx, rsp
        ; and rsp, -16
        ; mov rax, QWORD function as i64
        ; call rax
        ; mov rsp, rbx
    );
}

/// Returns through the return address that `rax` points to, with the results in the transfer words.
fn go_on(e: &mut Encoder) {
    dynasm!(e.asm ; .arch x64 ; mov rsp, rax);
    move_arguments(e, false);
    dynasm!(e.asm ; .arch x64 ; ret);
}

pub fn generate(callbacks: &Callbacks) -> Result<Stubs, String> {
    let (mut encoder, mut table) = (Encoder::new(), Vec::new());
    let e = &mut encoder;

    let trampoline = e.offset();
    dynasm!(e.asm ; .arch x64
        ; push rbx ; push rbp ; push r12 ; push r13 ; push r14 ; push r15 ; push rax
        ; mov r15, rdi
        ; mov r11, rsi
        ; mov eax, edx
    );
    move_arguments(e, false);
    dynasm!(e.asm ; .arch x64 ; call r11);
    let trampoline_return = e.offset();
    move_arguments(e, true);
    dynasm!(e.asm ; .arch x64 ; pop rax ; pop r15 ; pop r14 ; pop r13 ; pop r12 ; pop rbp ; pop rbx ; ret);

    table.push(e.offset());
    move_arguments(e, true);
    e.store(8, EXIT_SP, RSP);
    dynasm!(e.asm ; .arch x64 ; mov esi, eax);
    call_rust(e, callbacks.interpret as usize);
    go_on(e);

    // Stepping back over the address that was just returned through makes this look like any other exit.
    let invalidated_return = e.offset();
    dynasm!(e.asm ; .arch x64 ; sub rsp, 8);
    table.push(e.offset());
    e.store(8, EXIT_SP, RSP);
    dynasm!(e.asm ; .arch x64 ; sub rsp, SAVED_SIZE);
    move_registers(e, true);
    dynasm!(e.asm ; .arch x64 ; mov rsi, rsp);
    call_rust(e, callbacks.exit as usize);
    go_on(e);

    for helper in callbacks.helpers {
        table.push(e.offset());
        dynasm!(e.asm ; .arch x64 ; sub rsp, SAVED_SIZE);
        move_registers(e, true);
        dynasm!(e.asm ; .arch x64 ; mov rsi, r11);
        e.mov(true, super::abi::RDX, HELPER_ARGUMENT);
        call_rust(e, helper as usize);
        dynasm!(e.asm ; .arch x64 ; mov r11, rax);
        move_registers(e, false);
        dynasm!(e.asm ; .arch x64 ; add rsp, SAVED_SIZE ; ret);
    }
    Ok(Stubs { bytes: encoder.finish()?.0, table, trampoline, trampoline_return, invalidated_return })
}
