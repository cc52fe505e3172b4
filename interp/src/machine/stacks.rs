//! The three stacks: the thread's own, the interpreter's frames, and the locals whose address is taken.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use interp_gc::{Allowance, Region, shares, with_native_stack};
use interp_runtime::Runtime;
use interp_runtime::memory::{Context, MAX_CALL_WORDS};

use super::Machine;
use super::activation::{Position, REPLACED};
use super::threads::Standing;
use crate::threaded::Header;

const FRAMES_SIZE: usize = 64 << 20;
const LOCALS_SIZE: usize = 64 << 20;
/// Each stack of a thread that the program starts, unless it asks for more.
const THREAD_STACK_SIZE: usize = 32 << 20;
const MAX_THREAD_STACK_SIZE: usize = 2 << 30;
/// Where the heap is limited, the program does not choose.
const BOUNDED_THREAD_STACK_SIZE: usize = 2 << 20;
/// Allows for frames that are larger than .NET's.
const FRAME_GROWTH: usize = 4;
/// A call writes a header and arguments before the callee checks for room.
const FRAMES_SLACK: usize = 2 * (size_of::<Header>() + 8 * MAX_CALL_WORDS);
/// Native stack that managed code leaves to the loader, the compiler and the collector.
const NATIVE_RESERVE: usize = if cfg!(tail_calls) { 160 << 10 } else { 1 << 20 };
/// What `RuntimeHelpers.EnsureSufficientExecutionStack` asks of each stack.
const SUFFICIENT_ROOM: usize = 64 << 10;

pub(super) struct Stacks {
    frames: Region,
    frames_limit: usize,
    locals: Region,
    /// The highest address of the native stack that can hold an object of ours. None between a host's calls.
    native_base: Cell<Option<usize>>,
}

impl Stacks {
    pub fn for_host(allowance: Allowance) -> io::Result<Self> {
        Self::new(allowance.share(FRAMES_SIZE, shares::FRAMES), allowance.share(LOCALS_SIZE, shares::LOCALS))
    }

    /// Also gives the size for its native stack. The program has asked for a size that suits .NET's frames, or for 0.
    pub fn for_thread(runtime: &Runtime, asked_size: usize) -> io::Result<(Self, usize)> {
        let wanted = match runtime.settings.max_heap {
            Some(_) => BOUNDED_THREAD_STACK_SIZE,
            None => asked_size.saturating_mul(FRAME_GROWTH).clamp(THREAD_STACK_SIZE, MAX_THREAD_STACK_SIZE),
        };
        let size = runtime.allowance.thread_stack(wanted.next_multiple_of(1 << 20));
        Ok((Self::new(size, size)?, size + NATIVE_RESERVE))
    }

    fn new(frames_size: usize, locals_size: usize) -> io::Result<Self> {
        let (frames, locals) = (Region::reserve(frames_size + FRAMES_SLACK)?, Region::reserve(locals_size)?);
        Ok(Self { frames_limit: frames.start() as usize + frames_size, frames, locals, native_base: Cell::new(None) })
    }

    /// Makes these the stacks that code runs on.
    pub fn install(&self, context: &Context, locals_top: usize) {
        context.thread.frames_limit.set(self.frames_limit);
        context.thread.locals_top.set(locals_top);
        context.thread.locals_limit.set(self.locals_start() + self.locals.size());
    }

    pub fn native_base(&self) -> Option<usize> {
        self.native_base.get()
    }

    pub fn locals_start(&self) -> usize {
        self.locals.start() as usize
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

impl Standing<'_> {
    /// The end of the innermost interpreted frame.
    #[inline]
    pub fn frames_top(&self) -> usize {
        match self.position {
            Position { frame: None, .. } => self.thread.stacks.frames_start(),
            Position { frame: Some(frame), ip: REPLACED, .. } => frame.address(),
            Position { frame: Some(frame), .. } => frame.end(),
        }
    }

    pub fn scan_stacks(&self, visit: &mut dyn FnMut(&[usize])) {
        let Stacks { frames, locals, .. } = &self.thread.stacks;
        for (region, top) in [(frames, self.frames_top()), (locals, self.locals_top)] {
            // SAFETY: the region is mapped up to its top, and nothing writes to it during a scan.
            visit(unsafe { std::slice::from_raw_parts(region.start().cast(), (top - region.start() as usize) / 8) });
        }
        visit(self.native_stack);
    }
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
        let base = &self.thread().stacks.native_base;
        let outer_base = base.get();
        if !self.is_running() {
            base.set(Some(native_position() & !7));
            self.set_native_limit();
        }
        let result = std::hint::black_box(below(work));
        base.set(outer_base);
        result
    }

    #[inline]
    pub(super) fn set_native_limit(&self) {
        self.runtime.interrupts.set_native_limit(NATIVE_STACK.with(|stack| stack.start) + NATIVE_RESERVE);
    }

    pub(super) fn scan_native_stack(&self, visit: &mut dyn FnMut(&[usize])) {
        let base = self.thread().stacks.native_base().expect("objects are made only within `on_this_thread`");
        // SAFETY: the base is in a frame of `on_this_thread`, which is still running.
        unsafe { with_native_stack(base, visit) };
    }

    pub(super) fn has_sufficient_room(&self) -> bool {
        let context = self.context();
        native_position() > context.thread.native_limit.get() + SUFFICIENT_ROOM
            && self.standing().frames_top() + SUFFICIENT_ROOM < context.thread.frames_limit.get()
            && context.thread.locals_top.get() + SUFFICIENT_ROOM < context.thread.locals_limit.get()
    }
}
