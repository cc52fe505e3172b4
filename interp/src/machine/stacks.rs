//! The three stacks: the thread's own, the interpreter's frames, and the locals whose address is taken.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use interp_gc::{Allowance, Region, shares, with_native_stack};
use interp_runtime::memory::{Context, MAX_CALL_WORDS};

use super::Machine;
use crate::threaded::Header;

const FRAMES_SIZE: usize = 64 << 20;
const LOCALS_SIZE: usize = 64 << 20;
/// A call writes a header and arguments before the callee checks for room.
const FRAMES_SLACK: usize = 2 * (size_of::<Header>() + 8 * MAX_CALL_WORDS);
/// Native stack that managed code leaves to the loader, the compiler and the collector.
const NATIVE_RESERVE: usize = if cfg!(tail_calls) { 160 << 10 } else { 1 << 20 };
/// What `RuntimeHelpers.EnsureSufficientExecutionStack` asks of each stack.
const SUFFICIENT_ROOM: usize = 64 << 10;

pub(super) struct Stacks {
    frames: Region,
    locals: Region,
    /// The highest address of the native stack that can hold an object of ours.
    native_base: Cell<usize>,
}

impl Stacks {
    pub fn new(context: &Context, allowance: Allowance) -> io::Result<Self> {
        let frames_size = allowance.share(FRAMES_SIZE, shares::FRAMES);
        let frames = Region::reserve(frames_size + FRAMES_SLACK)?;
        let locals = Region::reserve(allowance.share(LOCALS_SIZE, shares::LOCALS))?;
        context.thread.frames_limit.set(frames.start() as usize + frames_size);
        context.thread.locals_top.set(locals.start() as usize);
        context.thread.locals_limit.set(locals.start() as usize + locals.size());
        Ok(Self { frames, locals, native_base: Cell::new(0) })
    }

    pub fn frames_start(&self) -> usize {
        self.frames.start() as usize
    }
}

/// An address in the caller's native frame.
#[inline(always)]
pub(super) fn native_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)) as usize
}

thread_local! {
    /// Finding this is slow: for the main thread, the C library reads a file.
    static NATIVE_STACK: Range<usize> = native_stack();
}

/// Whether the caller is on its thread's own stack, with the reserve still free.
#[inline]
pub(crate) fn thread_has_room() -> bool {
    NATIVE_STACK.with(|stack| (stack.start + NATIVE_RESERVE..stack.end).contains(&native_position()))
}

/// The addresses of the calling thread's stack.
fn native_stack() -> Range<usize> {
    interp_sys::stack::of_this_thread()
        .unwrap_or_else(|| native_position().saturating_sub(2 * NATIVE_RESERVE)..usize::MAX)
}

impl Machine {
    /// Lets `work` allocate and run managed code on the calling thread's stack. Managed code may be running.
    #[inline]
    pub fn on_this_thread<R>(&self, work: impl FnOnce() -> R) -> R {
        // A frame of its own puts every variable of `work` below the base.
        #[inline(never)]
        fn below<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if !self.is_running() {
            self.thread.stacks.native_base.set(native_position() & !7);
            self.runtime.interrupts.set_native_limit(NATIVE_STACK.with(|stack| stack.start) + NATIVE_RESERVE);
        }
        std::hint::black_box(below(work))
    }

    pub(super) fn scan_own_stacks(&self, visit: &mut dyn FnMut(&[usize])) {
        let used = [
            (&self.thread.stacks.frames, self.frames_top()),
            (&self.thread.stacks.locals, self.context().thread.locals_top.get()),
        ];
        for (region, top) in used {
            // SAFETY: the region is mapped up to its top, and nothing writes to it during a scan.
            visit(unsafe { std::slice::from_raw_parts(region.start().cast(), (top - region.start() as usize) / 8) });
        }
    }

    pub(super) fn scan_native_stack(&self, visit: &mut dyn FnMut(&[usize])) {
        // SAFETY: managed code runs only within `on_this_thread`, which recorded the base.
        unsafe { with_native_stack(self.thread.stacks.native_base.get(), visit) };
    }

    pub(super) fn has_sufficient_room(&self) -> bool {
        let context = self.context();
        native_position() > context.thread.native_limit.get() + SUFFICIENT_ROOM
            && self.frames_top() + SUFFICIENT_ROOM < context.thread.frames_limit.get()
            && context.thread.locals_top.get() + SUFFICIENT_ROOM < context.thread.locals_limit.get()
    }
}
