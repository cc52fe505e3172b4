//! Guesses and assumptions that turned out wrong.

use interp_runtime::code::{Callee, Op};
use interp_runtime::memory::{DELEGATE_CODE_OFFSET, read};
use interp_runtime::world::{Assembly, Class, Field, Method, Scalar};
use interp_runtime::{Assumption, Cause, Object, RebuiltFrame, Runtime, TraceFrame};

use super::receivers::callee_at;
use super::{Reason, Receiver, Receivers};

/// A frame of the code for `method` went back to the interpreter.
#[derive(Clone)]
pub struct Deoptimization {
    pub method: Method,
    /// Where it was left, and then each call that this was inlined through.
    pub frames: Vec<TraceFrame>,
    pub reason: Reason,
    pub surprise: Option<Surprise>,
}

/// What the code was not ready for.
#[derive(Clone)]
pub enum Surprise {
    /// A guard on `call` failed.
    Receiver {
        call: Method,
        met: Receiver,
        seen: Receivers,
    },
    Instance(Class),
    StaticConstructor(Class),
    Store(Field),
}

/// The code for `method` was thrown away.
#[derive(Clone)]
pub struct Invalidation {
    pub method: Method,
    pub assumption: Assumption,
    pub cause: Cause,
    /// What the program was running, from the innermost frame to the first that is not the base library's.
    pub frames: Vec<TraceFrame>,
}

impl Deoptimization {
    /// `rebuilt` is outermost first, and not empty.
    pub(crate) fn new(runtime: &Runtime, method: Method, reason: Reason, rebuilt: &[RebuiltFrame]) -> Self {
        let frames = rebuilt.iter().rev().map(|frame| TraceFrame { method: frame.method, pc: frame.pc }).collect();
        Self { method, frames, reason, surprise: rebuilt.last().and_then(|frame| surprise(runtime, reason, frame)) }
    }
}

fn surprise(runtime: &Runtime, reason: Reason, frame: &RebuiltFrame) -> Option<Surprise> {
    let at = TraceFrame { method: frame.method, pc: frame.pc };
    match (reason, &frame.method.code()?.ops[frame.pc as usize]) {
        (Reason::ProfiledReceiver | Reason::PredictedReceiver, Op::Call(op)) => {
            let &(_, bits) = frame.registers.iter().find(|(register, _)| op.args.first() == Some(register))?;
            // SAFETY: this is the call's receiver, which the frame that is being left still pins.
            let (object, callee) = (unsafe { Object::from_address(bits as usize) }?, callee_at(at)?);
            let key = match callee {
                // SAFETY: the receiver of this call is a live delegate.
                Callee::Delegate(_) => unsafe { read(object.address() + DELEGATE_CODE_OFFSET as usize, Scalar::I32) },
                _ => runtime.tables.table(runtime.tables.class_of(object)).ok()?.into(),
            };
            // SAFETY: the key is a delegate's code or a class's table, to suit the call.
            let met = unsafe { Receiver::of(runtime, callee, key as u32, 1.0) }?;
            Receivers::at(runtime, at).map(|(call, seen)| Surprise::Receiver { call, met, seen })
        }
        (Reason::Unprepared, &(Op::New { class, .. } | Op::NewArray { class, .. } | Op::Box { class, .. })) => {
            Some(Surprise::Instance(class))
        }
        (Reason::Unprepared, &Op::Initialize { class }) => Some(Surprise::StaticConstructor(class)),
        (Reason::Unprepared, &(Op::StoreStatic { field, .. } | Op::StaticAddr { field, .. })) => {
            Some(Surprise::Store(field))
        }
        _ => None,
    }
}

impl Invalidation {
    pub(crate) fn new(runtime: &Runtime, method: Method, assumption: Assumption, cause: Cause) -> Self {
        let mut frames: Vec<TraceFrame> = Vec::new();
        runtime.engine().for_each_frame(&mut |frame| {
            if frames.last().is_none_or(|last| !last.method.assembly.is_user_code()) {
                frames.push(frame);
            }
        });
        Self { method, assumption, cause, frames }
    }

    /// The class whose first instance is the cause.
    pub fn class(&self) -> Option<Class> {
        if let Cause::FirstInstance(class) = self.cause { Some(class) } else { None }
    }

    /// That class with its assembly, if this is neither the base library nor that of the type that the class extends.
    pub fn plug_in(&self) -> Option<(Class, Assembly)> {
        let (Assumption::OnlyTarget { receiver: extended, .. } | Assumption::AllSubtypes(extended)) = self.assumption
        else {
            return None;
        };
        let (class, home) = (self.class()?, extended.definition()?.assembly);
        let assembly = class.definition()?.assembly;
        // The library's own types, such as `IComparer<T>`, are there for any program to extend.
        let host = if home.is_user_code() { home } else { self.method.assembly };
        (assembly != host && assembly.is_user_code() && host.is_user_code()).then_some((class, assembly))
    }
}
