//! What happens when compiled code calls the interpreter, takes an exit, or is unwound.
//!
//! Each of these ends by naming a return address on the native stack, and the stub returns through it, dropping any
//! frames in between. So compiled code has no landing pads, and checks nothing after a call.

use interp_profiler::{Effort, Speculation};
use interp_runtime::code::Op;
use interp_runtime::memory::{Context, Entry};
use interp_runtime::natives::Native;
use interp_runtime::world::Kind;
use interp_runtime::{Abrupt, Activity, Escape, Fault, Object, RebuiltFrame, Runtime, Symbol, Words};

use super::frames::{ReturnSlot, RunningMethod};
use super::rebuild::Reader;
use super::sampling::Sequel;
use super::transfer::Transfer;
use super::{CompiledFrame, Jit, Outcome};
use crate::backend::stubs::{STAY, SavedRegisters};
use crate::backend::{FrameLayout, abi};
use crate::events::{Deoptimization, Event};
use crate::ir::Reason;
use crate::{Stage, Start};

/// Code that keeps asking for what has long been prepared is compiled again without the asking.
const MAX_PREPARATIONS: u32 = 1000;
/// Most calls pass and return no more than this in all.
const FEW_WORDS: usize = 8;
/// About what the native frames from an exit to the interpreter take.
const EXIT_FRAMES_SIZE: usize = 3 << 10;

/// What to do with the frame that waits at a return address.
enum Continuation {
    Return(ReturnSlot),
    Unwind(ReturnSlot, Escape),
}

/// # Safety
/// Only its stub may call this.
pub(super) unsafe extern "C" fn interpret(context: &Context, entry: u32) -> usize {
    // SAFETY: compiled code passes the offset of its callee's entry, and the stub has just noted where it was left.
    let (entry, slot) = unsafe { (context.entry(entry), ReturnSlot::at(context.thread.exit_sp.get())) };
    let (runtime, jit) = (context.runtime(), Jit::of(context));
    if let Some(function) = entry.function.get()
        && entry.scalars.params.len() <= FEW_WORDS
    {
        // SAFETY: compiled code has just passed the arguments of the entry's method.
        return match unsafe { call_native(runtime, entry, function) } {
            Ok(()) => slot.address(),
            Err(abrupt) => jit.unwind(runtime, Continuation::Unwind(slot, runtime.engine().raise(abrupt, true))),
        };
    }
    let (scalars, mut few, mut many) = (entry.scalars, [0; FEW_WORDS], Vec::new());
    let count = scalars.params.len() + scalars.results.len();
    let words = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, 0);
        &mut many
    });
    let (args, results) = words.split_at_mut(scalars.params.len());
    Transfer::arguments(scalars).read(context, |index, bits| args[index] = bits);
    // No compiled frame is left after a tail call, so the interpreter can go on in the frame that it lent. A compiled
    // callee comes here only for lack of stack, or to be interrupted.
    if slot.get() == jit.stubs().trampoline_return && entry.native.get() == jit.interpreter_entry() {
        jit.thread.outcome.set(Some(Box::new(Outcome::TailCall(entry, Words::from_slice(args)))));
        return slot.address();
    }
    // SAFETY: compiled code passed these for the entry's parameters, and `results` has the size of its result.
    if let Err(escape) = unsafe { runtime.engine().call_for_compiled(entry, args, results) } {
        return jit.unwind(runtime, Continuation::Unwind(slot, escape));
    }
    Transfer::results(scalars).write(context, results);
    slot.address()
}

/// A native needs no frame of its own, as stack traces leave it out.
///
/// # Safety
/// The transfer words must hold the native's arguments.
#[inline(always)]
unsafe fn call_native(runtime: &Runtime, entry: &Entry, function: Native) -> Result<(), Abrupt> {
    let (context, scalars, mut args) = (runtime.context(), entry.scalars, [0; FEW_WORDS]);
    Transfer::arguments(scalars).read(context, |index, bits| args[index] = bits);
    // SAFETY: the caller vouches for the arguments.
    let call = || unsafe { function(runtime, &args[..scalars.params.len()]) };
    let result = runtime.observation.during_for(Activity::Native, entry.offset, call);
    // The native may have given up its work.
    runtime.threads.poll().map_err(Abrupt::Halt)?;
    Transfer::results(scalars).write(context, &[result?]);
    Ok(())
}

/// # Safety
/// Only its stub may call this.
pub(super) unsafe extern "C" fn exit(context: &Context, registers: &mut SavedRegisters) -> usize {
    clear_room_for_exit();
    // SAFETY: the stub has called this.
    let next = unsafe { take_exit(context, registers) };
    // The stub zeroes only the registers that it restores.
    if next != STAY {
        registers.integers.fill(0);
    }
    next
}

/// The interpreter may go on for long under an exit's native frames, and old words in their gaps would keep objects alive.
#[inline(never)]
fn clear_room_for_exit() {
    std::hint::black_box(&mut [0u8; EXIT_FRAMES_SIZE]);
}

/// # Safety
/// As for [`exit`].
#[inline(never)]
unsafe fn take_exit(context: &Context, registers: &mut SavedRegisters) -> usize {
    let (jit, runtime) = (Jit::of(context), context.runtime());
    // SAFETY: the stub has just noted where the code was left.
    let slot = unsafe { ReturnSlot::at(context.thread.exit_sp.get()) };
    let frame = jit.frame_at(slot).expect("only compiled code takes an exit");
    // A sample's subject is no object.
    if frame.site().reason == Reason::Sample {
        let sequel = jit.sample(runtime, &frame, registers);
        if sequel == Sequel::GoOn {
            return STAY;
        }
        let follow_up = || jit.follow_up(runtime, &frame.code, sequel);
        return jit.unwind(runtime, jit.leave_for_successor(runtime, &frame, registers, follow_up));
    }
    let throw = |escape| jit.unwind_frame(runtime, &frame, registers, escape);
    let raise = |abrupt: Abrupt| throw(runtime.engine().raise(abrupt, false));
    let subject = frame.site().subject.map(|subject| Reader::new(runtime, &frame, registers).read(subject));
    // SAFETY: a subject is a reference, which the frame pins.
    let subject = subject.and_then(|address| unsafe { Object::from_address(address as usize) });
    let continuation = match (frame.site().reason, subject) {
        (Reason::Fault(kind), _) => raise(kind.into()),
        (Reason::Interrupt, _) => raise(Abrupt::Halt(runtime.threads.reason_to_stop())),
        (Reason::Alarm, _) => match runtime.attend() {
            Ok(()) => jit.resume(runtime, &frame, jit.rebuild(Reader::new(runtime, &frame, registers)), None),
            Err(halt) => raise(Abrupt::Halt(halt)),
        },
        (Reason::Hot, _) if frame.code.effort == Effort::Quick => {
            jit.leave_for_successor(runtime, &frame, registers, || jit.promote(runtime, &frame.code))
        }
        (Reason::Helper, _) => raise(jit.thread.fault.take().expect("a helper that fails says why").into()),
        (Reason::HeapFull, _) => {
            jit.thread.fault.take();
            runtime.objects.close_reserve();
            jit.deoptimize(runtime, &frame, registers)
        }
        (Reason::InvalidCast(class), Some(object)) => {
            raise(runtime.tables.invalid_cast(object, frame.code.mentions.classes[&class]).into())
        }
        (Reason::Throw { keeps_trace }, Some(exception)) => {
            throw(runtime.engine().raise(Abrupt::Thrown(exception), keeps_trace))
        }
        (Reason::Prepare, _) if !frame.is_invalidated => match prepare(runtime, frame.innermost()) {
            Ok(()) => {
                if frame.code.preparations.replace(frame.code.preparations.get() + 1) == MAX_PREPARATIONS {
                    jit.discard(runtime, &frame.code);
                }
                Continuation::Return(frame.slot)
            }
            Err(abrupt) => throw(runtime.engine().raise(abrupt, true)),
        },
        _ => jit.deoptimize(runtime, &frame, registers),
    };
    jit.unwind(runtime, continuation)
}

/// Lowers the method, if only saved code has run it so far.
fn op_at(runtime: &Runtime, running: RunningMethod) -> Result<&'static Op, Fault> {
    Ok(&runtime.code(running.method)?.ops[running.pc as usize])
}

/// Does what the interpreter does the first time that it runs an op, and sets the flag that says so if it can.
fn prepare(runtime: &Runtime, running: RunningMethod) -> Result<(), Abrupt> {
    let flag = match *op_at(runtime, running)? {
        Op::Initialize { class } => runtime.initialize(class).map(|()| Symbol::Initialized(class))?,
        Op::New { class, .. } | Op::NewArray { class, .. } | Op::Box { class, .. } => {
            runtime.assumptions.mark_instantiated(class).map(|_| Symbol::Instantiated(class))?
        }
        Op::StoreStatic { field, .. } => {
            runtime.statics.prepare_static_store(field);
            Symbol::Changing(field)
        }
        Op::StaticAddr { field, .. } => {
            runtime.statics.prepare_static_address(field);
            Symbol::Changing(field)
        }
        ref op => unreachable!("{op:?} needs no preparing"),
    };
    Ok(runtime.symbols.cell(flag).map(drop)?)
}

impl Jit {
    /// Hands a frame of valid code to the interpreter, from where it can enter the code that `order` asks for.
    fn leave_for_successor(
        &self,
        runtime: &Runtime,
        frame: &CompiledFrame,
        registers: &mut SavedRegisters,
        order: impl FnOnce(),
    ) -> Continuation {
        let frames = self.rebuild(Reader::new(runtime, frame, registers));
        *registers = SavedRegisters::ZEROS;
        self.resume_after(runtime, frame, frames, None, order)
    }

    /// Leaves frames until one goes on, or until the interpreter that started them is reached.
    fn unwind(&self, runtime: &Runtime, mut continuation: Continuation) -> usize {
        loop {
            let (slot, escape) = match continuation {
                Continuation::Return(slot) => return slot.address(),
                Continuation::Unwind(slot, escape) => (slot, escape),
            };
            runtime.context().thread.exit_sp.set(slot.address());
            let Some(frame) = self.frame_at(slot) else {
                self.thread.outcome.set(Some(Box::new(Outcome::Escaped(escape))));
                return slot.address();
            };
            continuation = self.unwind_frame(runtime, &frame, &SavedRegisters::ZEROS, escape);
        }
    }

    /// A frame with a handler here goes on in the interpreter. Its code stays valid.
    fn unwind_frame(
        &self,
        runtime: &Runtime,
        frame: &CompiledFrame,
        registers: &SavedRegisters,
        escape: Escape,
    ) -> Continuation {
        let is_protected = |running: RunningMethod| {
            running.method.code().is_some_and(|code| code.handlers_at(running.pc).next().is_some())
        };
        if matches!(escape, Escape::Unwinding { .. }) && frame.running().any(is_protected) {
            return self.resume(runtime, frame, self.rebuild(Reader::new(runtime, frame, registers)), Some(escape));
        }
        if frame.code.frame.reserves_locals {
            runtime.context().thread.locals_top.set(frame.saved(FrameLayout::LOCALS_TOP_AFTER));
        }
        Continuation::Unwind(self.drop_frame(runtime, frame), escape)
    }

    /// Takes the frame off the stack as walks see it, and gives its caller's slot.
    fn drop_frame(&self, runtime: &Runtime, frame: &CompiledFrame) -> ReturnSlot {
        self.thread.invalidated_frames.borrow_mut().remove(&frame.slot);
        runtime.context().thread.exit_sp.set(frame.caller_slot().address());
        frame.caller_slot()
    }

    fn deoptimize(&self, runtime: &Runtime, frame: &CompiledFrame, registers: &mut SavedRegisters) -> Continuation {
        let (site, innermost) = (frame.site(), frame.innermost());
        let op = match op_at(runtime, innermost) {
            Ok(op) => op,
            Err(fault) => return self.resume(runtime, frame, Err(fault), None),
        };
        // The call has returned into invalidated code, so its results are still where the callee left them.
        let kinds = innermost
            .method
            .code()
            .map_or(&[][..], |code| &code.registers[op.defs().start as usize..op.defs().end as usize]);
        let results: Vec<u64> =
            if site.reason == Reason::Call { call_results(runtime.context(), kinds, registers) } else { Vec::new() };
        self.thread.rebuilding.borrow_mut().extend(results.iter().map(|&bits| bits as usize));
        let mut frames = self.rebuild(Reader::new(runtime, frame, registers));
        if let Ok(frames) = &mut frames {
            let event = || Event::Deoptimized(Deoptimization::new(runtime, frame.code.method, site.reason, frames));
            self.audience.tell(runtime, event);
            if site.reason == Reason::Call
                && let Some(innermost) = frames.last_mut()
            {
                innermost.registers.extend(op.defs().zip(results));
                innermost.pc += 1;
            }
        }
        self.learn_from(runtime, frame);
        *registers = SavedRegisters::ZEROS;
        self.resume(runtime, frame, frames, None)
    }

    /// Notes a failed guess where the next compile will see it, and throws away the code that made it.
    fn learn_from(&self, runtime: &Runtime, frame: &CompiledFrame) {
        let (code, innermost) = (&frame.code, frame.innermost());
        let failed = match frame.site().reason {
            // Code that was entered in a loop has seldom seen the loop end, and is often never needed again.
            Reason::Unreached if code.start != Start::Call && code.surprises.replace(1) == 0 => return,
            Reason::Unreached => Some((Speculation::Unreached, innermost)),
            Reason::ProfiledReceiver => Some((Speculation::ProfiledReceiver, innermost)),
            Reason::PredictedReceiver => frame.running().last().map(|root| (Speculation::PredictedReceiver, root)),
            Reason::HoistedCheck => Some((Speculation::HoistedChecks, innermost)),
            Reason::Unprepared => None,
            // Code that had a profile was not wrong, so its successor need not wait.
            Reason::Hot if code.stage != Stage::Unprofiled => return self.remove(runtime, code),
            Reason::Hot => None,
            Reason::Stress => return self.stress_at(runtime, frame),
            _ => return,
        };
        if let Some((speculation, running)) = failed
            && let Some(lowered) = running.method.code()
        {
            lowered.profile.record_failure(speculation, running.pc);
        }
        self.discard(runtime, code);
    }

    /// Lets the interpreter finish what the frame was doing.
    fn resume(
        &self,
        runtime: &Runtime,
        frame: &CompiledFrame,
        frames: Result<Vec<RebuiltFrame>, Fault>,
        escape: Option<Escape>,
    ) -> Continuation {
        self.resume_after(runtime, frame, frames, escape, || ())
    }

    /// `interlude` runs once the frame is off the stack. It must not collect.
    fn resume_after(
        &self,
        runtime: &Runtime,
        frame: &CompiledFrame,
        frames: Result<Vec<RebuiltFrame>, Fault>,
        escape: Option<Escape>,
        interlude: impl FnOnce(),
    ) -> Continuation {
        let (context, slot) = (runtime.context(), self.drop_frame(runtime, frame));
        interlude();
        let (frames, scalars) = match (frames, runtime.scalar_signature(frame.code.method)) {
            (Ok(frames), Ok(scalars)) => (frames, scalars),
            (Err(fault), _) | (_, Err(fault)) => {
                return Continuation::Unwind(slot, runtime.engine().raise(Abrupt::Halt(fault.into()), false));
            }
        };
        // If the interpreter called this frame, it takes the frames itself. Otherwise a loop that kept leaving and
        // entering compiled code would nest without end.
        if slot.get() == self.stubs().trampoline_return {
            self.thread.outcome.set(Some(Box::new(Outcome::Deoptimized(frames, escape))));
            return Continuation::Return(slot);
        }
        // SAFETY: the frame has been dropped, and all that was live in it is in `frames`.
        unsafe { frame.clear() };
        let mut results = Words::from_elem(0, scalars.results.len());
        // SAFETY: these were rebuilt from the frame that has just been dropped, and `results` has its result's size.
        if let Err(escape) = unsafe { runtime.engine().resume_for_compiled(&frames, escape, &mut results) } {
            return Continuation::Unwind(slot, escape);
        }
        Transfer::results(scalars).write(context, &results);
        Continuation::Return(slot)
    }
}

fn call_results(context: &Context, kinds: &[Kind], registers: &SavedRegisters) -> Vec<u64> {
    let read = |(index, &kind): (abi::TransferIndex, &Kind)| {
        let bits = match index.register() {
            Some(register) if kind.is_float() => registers.float(register, 0),
            Some(register) => registers.integers[usize::from(register)],
            None => context.thread.transfer[index.0].get(),
        };
        abi::normalize(kind, bits)
    };
    abi::transfer_indices(kinds.iter().copied()).zip(kinds).map(read).collect()
}
