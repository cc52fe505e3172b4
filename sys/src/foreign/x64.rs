//! The machine code on both sides of a call.

use std::arch::naked_asm;
use std::mem::offset_of;

use super::{Registers, Slot};

const INTEGERS: usize = offset_of!(Registers, integers);
const FLOATS: usize = offset_of!(Registers, floats);

#[unsafe(naked)]
pub unsafe extern "C" fn call_with(registers: &mut Registers) {
    naked_asm!(
        "push rbp; mov rbp, rsp; push rbx; mov rbx, rdi",
        "mov rcx, [rbx + {words}]; mov rsi, [rbx + {stack}]",
        // Pushing touches each page in turn. With `rbx`, an odd number of words aligns the stack.
        "test cl, 1; jnz 2f; push rax; jrcxz 3f",
        "2: push qword ptr [rsi + 8 * rcx - 8]; dec rcx; jnz 2b",
        "3: mov rdi, [rbx + {i}]; mov rsi, [rbx + {i} + 8]; mov rdx, [rbx + {i} + 16]",
        "mov rcx, [rbx + {i} + 24]; mov r8, [rbx + {i} + 32]; mov r9, [rbx + {i} + 40]",
        "movsd xmm0, [rbx + {f}]; movsd xmm1, [rbx + {f} + 8]; movsd xmm2, [rbx + {f} + 16]",
        "movsd xmm3, [rbx + {f} + 24]; movsd xmm4, [rbx + {f} + 32]; movsd xmm5, [rbx + {f} + 40]",
        "movsd xmm6, [rbx + {f} + 48]; movsd xmm7, [rbx + {f} + 56]",
        // A function with variable arguments is told how many vector registers may hold any.
        "mov eax, 8; call [rbx + {function}]",
        "mov [rbx + {i}], rax; mov [rbx + {i} + 8], rdx; movsd [rbx + {f}], xmm0; movsd [rbx + {f} + 8], xmm1",
        "mov rbx, [rbp - 8]; leave; ret",
        function = const offset_of!(Registers, function),
        stack = const offset_of!(Registers, stack),
        words = const offset_of!(Registers, stack_words),
        i = const INTEGERS,
        f = const FLOATS,
    )
}

/// A stub whose slot lies this far after it.
pub fn stub_code(distance: usize) -> Vec<u8> {
    const LOAD_R10_RELATIVE: [u8; 3] = [0x4c, 0x8d, 0x15];
    const JUMP_THROUGH_R10: [u8; 3] = [0x41, 0xff, 0x22];
    let from_next_instruction = (distance - LOAD_R10_RELATIVE.len() - size_of::<u32>()) as u32;
    [&LOAD_R10_RELATIVE[..], &from_next_instruction.to_le_bytes(), &JUMP_THROUGH_R10].concat()
}

/// Where every stub jumps, with its slot in `r10`.
#[unsafe(naked)]
pub unsafe extern "C" fn receive() {
    naked_asm!(
        "push rbp; mov rbp, rsp; sub rsp, {size}",
        "mov [rsp + {i}], rdi; mov [rsp + {i} + 8], rsi; mov [rsp + {i} + 16], rdx",
        "mov [rsp + {i} + 24], rcx; mov [rsp + {i} + 32], r8; mov [rsp + {i} + 40], r9",
        "movsd [rsp + {f}], xmm0; movsd [rsp + {f} + 8], xmm1; movsd [rsp + {f} + 16], xmm2",
        "movsd [rsp + {f} + 24], xmm3; movsd [rsp + {f} + 32], xmm4; movsd [rsp + {f} + 40], xmm5",
        "movsd [rsp + {f} + 48], xmm6; movsd [rsp + {f} + 56], xmm7",
        "lea rax, [rbp + 16]; mov [rsp + {stack}], rax",
        "xor eax, eax; mov [rsp + {function}], rax; mov [rsp + {words}], rax; mov [rsp + {error}], eax",
        "mov rdi, r10; mov rsi, rsp; call {handle}",
        "mov rax, [rsp + {i}]; mov rdx, [rsp + {i} + 8]; movsd xmm0, [rsp + {f}]; movsd xmm1, [rsp + {f} + 8]",
        "leave; ret",
        size = const size_of::<Registers>().next_multiple_of(16),
        function = const offset_of!(Registers, function),
        stack = const offset_of!(Registers, stack),
        words = const offset_of!(Registers, stack_words),
        error = const offset_of!(Registers, error),
        i = const INTEGERS,
        f = const FLOATS,
        handle = sym handle,
    )
}

extern "C" fn handle(slot: &Slot, registers: &mut Registers) {
    (slot.handler)(registers);
}
