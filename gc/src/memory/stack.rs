//! The native stack and registers as conservative roots.

use std::arch::asm;
use std::hint::black_box;

/// Runs `f` with the calling thread's stack from here up to `base`, with the callee-saved registers spilled into it.
///
/// # Safety
/// `base` must be an address in a caller's frame on the current stack.
#[inline(never)]
pub unsafe fn with_native_stack<R>(base: usize, f: impl FnOnce(&[usize]) -> R) -> R {
    // A register that this function has already overwritten was saved by its prologue, above `top`.
    let mut registers = [0; 20];
    let top = spill_registers(&mut registers);
    let words = base.saturating_sub(top as usize) / size_of::<usize>();
    // SAFETY: the stack is mapped from the stack pointer up to a caller's frame.
    let result = f(unsafe { std::slice::from_raw_parts(top, words) });
    black_box(&registers);
    result
}

/// Zeroes the stack just below the caller's frame, where old words would show through the gaps of later frames.
#[inline(never)]
pub fn clear_unused_native_stack() {
    black_box(&mut [0u8; 32 << 10]);
}

/// Returns the stack pointer.
#[inline(always)]
fn spill_registers(registers: &mut [usize; 20]) -> *const usize {
    let top;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: writes the first six words of `registers`.
    unsafe {
        asm!(
            "mov [rdi], rbx", "mov [rdi + 8], rbp", "mov [rdi + 16], r12",
            "mov [rdi + 24], r13", "mov [rdi + 32], r14", "mov [rdi + 40], r15",
            "mov rax, rsp",
            in("rdi") registers.as_mut_ptr(), out("rax") top, options(preserves_flags),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: writes the twenty words of `registers`.
    unsafe {
        asm!(
            "stp x19, x20, [x0]", "stp x21, x22, [x0, 16]", "stp x23, x24, [x0, 32]",
            "stp x25, x26, [x0, 48]", "stp x27, x28, [x0, 64]", "stp x29, x30, [x0, 80]",
            "stp d8, d9, [x0, 96]", "stp d10, d11, [x0, 112]", "stp d12, d13, [x0, 128]", "stp d14, d15, [x0, 144]",
            "mov x1, sp",
            in("x0") registers.as_mut_ptr(), out("x1") top, options(preserves_flags),
        );
    }
    top
}
