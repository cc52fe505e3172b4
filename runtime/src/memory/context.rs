//! The state that the interpreter's handlers and generated code read and write directly.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use interp_gc::{AllocationBuffer, CARD_COUNT, CARD_SHIFT};

use super::{ClassTable, Entry, MAX_CALL_WORDS};
use crate::Runtime;

/// Exists only at the base of a shared region, and starts as zeros. What is used most comes first, for short offsets.
#[repr(C)]
pub struct Context {
    pub vm: VmLinks,
    /// That of the thread which is running.
    pub thread: ThreadState,
}

/// What is the same for every thread. It is set once, before any code runs.
#[repr(C)]
pub struct VmLinks {
    /// The addresses of the routines that generated code calls.
    pub stubs: [Cell<usize>; 6],
    pub runtime: Cell<*const Runtime>,
    /// The engine and the compiler, as their own crates know them.
    pub engine: Cell<*const ()>,
    pub jit: Cell<*const ()>,
    /// How the interpreter reaches whatever runs it.
    pub supervision: Cell<*const ()>,
}

/// Where one thread allocates, how far its stacks reach, and where it stands.
#[repr(C)]
pub struct ThreadState {
    pub buffer: AllocationBuffer,
    pub alarm: Alarm,
    /// The end of the interpreter's stack of register frames.
    pub frames_limit: Cell<usize>,
    /// The top of the stack of locals whose address is taken, which both tiers share.
    pub locals_top: Cell<usize>,
    pub locals_limit: Cell<usize>,
    /// The lowest native stack pointer at which a method may be entered.
    pub native_limit: Cell<usize>,
    /// Where the innermost interpreted frame stood when it last called out.
    pub ip: Cell<usize>,
    pub fp: Cell<usize>,
    /// The address of the return address into the innermost compiled frame, or 0 if an interpreted one is innermost.
    pub exit_sp: Cell<usize>,
    /// One more word for a slow path, from either tier.
    pub helper_argument: Cell<u64>,
    /// Guards left to pass before `--stress-deopt` fails one.
    pub stress_countdown: Cell<i32>,
    /// Arguments and results on their way between the tiers: first the registers, then those that did not fit.
    pub transfer: [Cell<u64>; MAX_CALL_WORDS + 32],
}

/// The only words that another thread writes. Each is all ones while the program must stop.
#[repr(C)]
pub struct Alarm {
    /// Otherwise zero.
    pub interrupt: AtomicU64,
    /// Otherwise the native limit, so that one comparison in a prologue serves for both.
    pub entry_limit: AtomicU64,
}

impl Context {
    #[inline(always)]
    pub fn base(&self) -> usize {
        std::ptr::from_ref(self).expose_provenance()
    }

    #[inline(always)]
    pub fn is_interrupted(&self) -> bool {
        self.thread.alarm.interrupt.load(Ordering::Relaxed) != 0
    }

    /// Whether a counter has reached its threshold, or the program is interrupted: one branch serves for both.
    #[inline(always)]
    pub fn needs_attention(&self, count: u64, threshold: u64) -> bool {
        count | self.thread.alarm.interrupt.load(Ordering::Relaxed) >= threshold
    }

    /// The write barrier. Any address will do.
    #[inline(always)]
    pub fn mark_card(&self, address: usize) {
        let card = self.base() - CARD_COUNT + ((address >> CARD_SHIFT) & (CARD_COUNT - 1));
        // SAFETY: the card table lies just before the context, and the index is masked to its size.
        unsafe { *(card as *mut u8) = 1 };
    }

    /// The write barrier for a run of bytes.
    pub fn mark_cards(&self, address: usize, size: usize) {
        let first = address >> CARD_SHIFT << CARD_SHIFT;
        (first..address + size).step_by(1 << CARD_SHIFT).for_each(|card| self.mark_card(card));
    }

    /// # Safety
    /// `offset` must be that of a class table in this region.
    #[inline(always)]
    pub unsafe fn table(&self, offset: u32) -> &'static ClassTable {
        // SAFETY: the caller vouches for the offset, and the region outlives all who use it.
        unsafe { &*((self.base() + offset as usize) as *const ClassTable) }
    }

    /// # Safety
    /// `offset` must be that of an entry in this region.
    #[inline(always)]
    pub unsafe fn entry(&self, offset: u32) -> &'static Entry {
        // SAFETY: the caller vouches for the offset, and the region outlives all who use it.
        unsafe { &*((self.base() + offset as usize) as *const Entry) }
    }

    #[inline(always)]
    pub fn runtime(&self) -> &Runtime {
        // SAFETY: the runtime that owns this region stored its address here once it was pinned.
        unsafe { &*self.vm.runtime.get() }
    }
}
