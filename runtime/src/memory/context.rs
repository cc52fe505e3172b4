//! The state that the interpreter's handlers and generated code read and write directly.

use std::cell::Cell;
use std::mem::offset_of;
use std::sync::atomic::{AtomicU64, Ordering};

use interp_gc::{AllocationBuffer, CARD_COUNT, CARD_SHIFT};

use super::{ClassTable, Entry, MAX_CALL_WORDS};
use crate::{DirectCallGate, Runtime};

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
    stubs: [Cell<usize>; 6],
    runtime: Cell<*const Runtime>,
    /// The engine and the compiler, as their own crates know them.
    engine: Cell<*const ()>,
    jit: Cell<*const ()>,
    /// How the interpreter reaches whatever runs it.
    supervision: Cell<*const ()>,
}

impl VmLinks {
    /// That of the first stub's address, in the context.
    pub const STUBS_OFFSET: usize = offset_of!(Context, vm.stubs);

    /// # Safety
    /// `runtime` must own this context, and `engine` be its engine. Both must stay in place while the context is used.
    pub(crate) unsafe fn link_runtime(&self, runtime: &Runtime, engine: *const ()) {
        self.runtime.set(runtime);
        self.engine.set(engine);
    }

    /// # Safety
    /// `jit` must be the compiler and `stubs` its routines, and they must stay in place while code runs.
    pub unsafe fn link_jit(&self, jit: *const (), stubs: &[usize]) {
        self.jit.set(jit);
        self.stubs.iter().zip(stubs).for_each(|(cell, &address)| cell.set(address));
    }

    /// # Safety
    /// `supervision` must be the interpreter's, and must stay in place while code runs.
    pub unsafe fn link_supervision(&self, supervision: *const ()) {
        self.supervision.set(supervision);
    }

    #[inline(always)]
    pub fn engine(&self) -> *const () {
        self.engine.get()
    }

    #[inline(always)]
    pub fn jit(&self) -> *const () {
        self.jit.get()
    }

    #[inline(always)]
    pub fn supervision(&self) -> *const () {
        self.supervision.get()
    }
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
    pub direct_calls: DirectCallGate,
    /// Arguments and results on their way between the tiers: first the registers, then those that did not fit.
    pub transfer: [Cell<u64>; MAX_CALL_WORDS + 32],
}

/// The only words that are written without the turn. Each is all ones while the running thread must stop.
#[repr(C)]
pub struct Alarm {
    /// Otherwise zero.
    pub interrupt: AtomicU64,
    /// Also while its turn is over, or objects wait to be finalized. Otherwise zero.
    pub attention: AtomicU64,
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

    /// Whether the running thread should [attend](Runtime::attend) to something.
    #[inline(always)]
    pub fn is_alarmed(&self) -> bool {
        self.thread.alarm.attention.load(Ordering::Relaxed) != 0
    }

    /// Whether a counter has reached its threshold, or the alarm is raised: one branch serves for both.
    #[inline(always)]
    pub fn needs_attention(&self, count: u64, threshold: u64) -> bool {
        count | self.thread.alarm.attention.load(Ordering::Relaxed) >= threshold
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
        // SAFETY: only `link_runtime` sets this, and its caller keeps the runtime in place while the context is used.
        unsafe { self.vm.runtime.get().as_ref() }.expect("a runtime is attached before any code runs")
    }
}
