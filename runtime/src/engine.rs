//! What the runtime and compiled code need from the interpreter, which lives in a crate above them.

use std::cell::OnceCell;
use std::io;
use std::ptr::NonNull;
use std::rc::Rc;

use interp_gc::{Lap, Object};
use smallvec::SmallVec;

use crate::code::{Pc, Reg};
use crate::memory::Entry;
use crate::world::Method;
use crate::{Abrupt, Assumption, Cause, CodeId, Halt, Hosting, SeatId, TraceFrame};

/// The registers for a call's arguments or result. Only those that fit inline are seen by the collector.
pub type Words = SmallVec<[u64; 8]>;

/// Why frames are being left early. Keep this on the native stack, where the collector sees it.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// The second pass of an exception. The first found that `declined` catch clauses pass it by, counting from here.
    /// A count, unlike a pointer to the handler's frame, survives deoptimization of the frames in between.
    Unwinding { exception: Object, declined: u32 },
    /// The engine holds the reason.
    Halted,
}

/// An interpreter frame, as compiled code would have left it.
pub struct RebuiltFrame {
    pub method: Method,
    /// The op to run next; for a caller, or while unwinding, the call that is under way.
    pub pc: Pc,
    /// Only the live ones.
    pub registers: Vec<(Reg, u64)>,
    /// The frame's block on the stack of locals, and that stack's top once the frame returns.
    pub locals: usize,
    pub locals_top_after: usize,
}

/// The engine's record of a thread that it has set aside.
#[derive(Clone, Copy)]
pub struct Suspension(pub NonNull<()>);

pub trait Engine {
    /// Runs a method to its end. An exception comes back after the `finally` blocks in between have run.
    ///
    /// # Safety
    /// `args` must be the registers for values of the method's parameter types.
    unsafe fn call(&self, method: Method, args: &[u64]) -> Result<Words, Abrupt>;

    /// What the engine's own host grants and holds.
    fn hosting(&self) -> &Hosting;

    /// What a new [`Entry`] holds for compiled and for interpreted callers.
    fn first_entry_points(&self) -> (usize, usize);

    /// Shows every word of the engine's own stacks, all the stacks of waiting threads, and every object that generated code embeds.
    fn scan_stacks(&self, visit: &mut dyn FnMut(&[usize]));

    /// Runs `work` with every word of the native stack, from the caller's frame up.
    fn with_native_stack(&self, work: &mut dyn FnMut(&[usize]));

    /// Zeroes words of the stacks that will not be read again, so that they keep nothing alive.
    fn clear_stale_words(&self);

    /// Asks to have the heap told when the running loops come round. The heap must not be used meanwhile.
    fn watch_loops(&self, lap: Lap);

    /// Makes sure that `code` never runs another instruction, in any frame. It may already be gone.
    fn invalidate(&self, code: CodeId, broken: Assumption, cause: Cause);

    /// Shows the methods on the stack, innermost first, inlined ones included.
    fn for_each_frame(&self, visit: &mut dyn FnMut(TraceFrame));

    /// Whether the stacks have room for a fair number of further calls.
    fn has_stack_room(&self) -> bool;

    /// Interprets a method for a compiled caller, whose handlers count. `results` has room for the result.
    ///
    /// # Safety
    /// As for [`call`](Self::call), and compiled code must be what is calling.
    unsafe fn call_for_compiled(&self, entry: &'static Entry, args: &[u64], results: &mut [u64]) -> Result<(), Escape>;

    /// Interprets the rest of a compiled frame for its compiled caller. Frames come outermost first.
    ///
    /// # Safety
    /// The frames must be those rebuilt from the innermost compiled frame, which has just been dropped, and `results` must
    /// have room for the first one's result.
    unsafe fn resume_for_compiled(
        &self,
        frames: &[RebuiltFrame],
        escape: Option<Escape>,
        results: &mut [u64],
    ) -> Result<(), Escape>;

    /// Makes the first pass of an exception, from the innermost frame. One that was thrown before may keep its trace.
    fn raise(&self, abrupt: Abrupt, keeps_trace: bool) -> Escape;

    /// Shows the [`exit_sp`](crate::memory::ThreadState::exit_sp) of each run of compiled frames, on every thread.
    fn for_each_compiled_run(&self, visit: &mut dyn FnMut(usize));

    /// Sends interpreted callers of `method` back to its threaded code.
    fn interpret_again(&self, method: Method);

    /// Starts a thread of the system, which waits for the seat's first turn and then [lives](crate::Threads::live).
    /// `stack_size` is what the program asked for, or 0.
    fn start_thread(&self, seat: SeatId, state: Object, stack_size: usize) -> io::Result<()>;

    /// Sets the running thread's state aside while `wait` runs. That gives up the turn, and uses nothing of the runtime's.
    fn suspend(&self, wait: &mut dyn FnMut());

    /// For a `wait` that has not given up the turn yet.
    fn last_suspension(&self) -> Suspension;

    /// Lets a thread that is set aside run managed code, on top of the frames that it has.
    ///
    /// # Safety
    /// The thread must have the turn, and be directly within the `wait` of that suspension.
    unsafe fn interrupt_suspension(&self, suspension: Suspension, work: &mut dyn FnMut());

    /// Has a thread that native code made [live](crate::Threads::live) through `work`. It has its seat's first turn.
    fn run_visitor(&self, seat: SeatId, work: &mut dyn FnMut() -> Result<(), Halt>) -> io::Result<()>;
}

/// How the runtime's parts reach the engine, which is made after them.
#[derive(Clone, Default)]
pub(crate) struct EngineLink(Rc<OnceCell<NonNull<dyn Engine>>>);

impl EngineLink {
    /// # Safety
    /// The engine must stay alive and in place for as long as any copy of the link is used.
    pub unsafe fn connect(&self, engine: &(dyn Engine + 'static)) {
        self.0.get_or_init(|| NonNull::from(engine));
    }

    /// With no engine, methods can be lowered but not run.
    pub fn if_connected(&self) -> Option<&dyn Engine> {
        // SAFETY: `connect`'s caller keeps the engine alive and in place.
        self.0.get().map(|engine| unsafe { engine.as_ref() })
    }

    pub fn get(&self) -> &dyn Engine {
        self.if_connected().expect("an engine is attached before any code runs")
    }
}
