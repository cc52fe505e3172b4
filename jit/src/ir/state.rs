//! What compiled code must leave behind when it stops: the interpreter frames that it stands for.

use std::fmt;

use interp_runtime::FaultKind;
use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::{Class, Method, Scalar};

use super::{Arena, Key, Value};

/// One method's frame. Its values may have been replaced since, so read them through [`Graph::resolve`](super::Graph::resolve).
#[derive(Clone, Copy)]
pub struct FrameState<'a> {
    /// The method that this one was inlined into.
    pub caller: Option<&'a FrameState<'a>>,
    pub method: Key<Method>,
    pub pc: Pc,
    /// Where an inlined method's block of locals starts, among those of the inlined methods.
    pub locals_offset: u32,
    /// Only the live ones.
    pub registers: &'a [(Reg, Value)],
    /// The addresses of the live locals.
    pub locals: &'a [Value],
}

impl<'a> FrameState<'a> {
    /// This frame, then its callers.
    pub fn frames(&'a self) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(Some(self), |frame| frame.caller)
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.registers.iter().map(|&(_, value)| value).chain(self.locals.iter().copied())
    }

    /// Only where each frame stands, which is enough for a stack trace.
    pub fn without_values(&self, arena: &Arena<'a>) -> &'a Self {
        let caller = self.caller.map(|caller| caller.without_values(arena));
        arena.keep(Self { caller, registers: &[], locals: &[], ..*self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    // A guess was wrong. The interpreter runs the op again.
    Unreached,
    ProfiledReceiver,
    PredictedReceiver,
    HoistedCheck,
    /// There is no room for an allocation that was moved here. The program makes none here, so nothing may be thrown.
    HeapFull,
    /// The op needs a class or a static that is not ready.
    Unprepared,
    Stress,
    /// Provisional code has used up its budget.
    Hot,
    /// Only the interpreter runs this op. The code stays valid.
    Interpreted,
    /// The alarm is raised. The interpreter goes on once that has been attended to. The code stays valid.
    Alarm,
    /// A fallback shows its receiver's key, if it has one, as the subject. The code goes on, unless it is being replaced.
    Sample,

    // An exception starts here, so the state holds only what the handlers need.
    Fault(FaultKind),
    /// A helper failed, and has left its fault with the compiler.
    Helper,
    /// The subject is not of this class.
    InvalidCast(Key<Class>),
    /// The subject is thrown.
    Throw {
        keeps_trace: bool,
    },
    Interrupt,

    // The exit is taken if the code has been invalidated when the call returns.
    Call,
    Prepare,
}

impl Reason {
    pub fn throws(self) -> bool {
        matches!(self, Self::Fault(_) | Self::Helper | Self::InvalidCast(_) | Self::Throw { .. } | Self::Interrupt)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreached => "unreached",
            Self::ProfiledReceiver => "new receiver",
            Self::PredictedReceiver => "mispredicted receiver",
            Self::HoistedCheck => "hoisted check",
            Self::HeapFull => "heap full",
            Self::Unprepared => "first use",
            Self::Stress => "stress",
            Self::Hot => "hot",
            Self::Interpreted => "interpreted",
            Self::Alarm => "alarm",
            Self::Sample => "sample",
            Self::Fault(kind) => return write!(f, "throw {kind:?}"),
            Self::Helper | Self::Throw { .. } => "throw",
            Self::InvalidCast(_) => "throw InvalidCast",
            Self::Interrupt => "interrupt",
            Self::Call | Self::Prepare => "invalidated",
        })
    }
}

/// An object or local that exists only as values, with what it holds at one exit. Or one that may have been made since.
#[derive(Clone, Copy)]
pub struct Removed<'a> {
    /// The `New` or `Local` that was taken out.
    pub object: Value,
    pub fields: &'a [(u32, Scalar, Value)],
}

impl Removed<'_> {
    /// An object has no field where its header is. A first field at this offset is the address that it has been made at.
    pub const POINTER_OFFSET: u32 = 0;
    /// That address, on a path that has not made the object. Null would not do: a variable may hold either.
    pub const UNMADE: u64 = 1;
}

#[derive(Clone, Copy)]
pub struct Exit<'a> {
    pub reason: Reason,
    pub state: &'a FrameState<'a>,
    pub subject: Option<Value>,
    pub removed: &'a [Removed<'a>],
}

impl Exit<'_> {
    /// Every value that the exit names.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.state.frames().flat_map(FrameState::values).chain(self.own_values())
    }

    /// Those that are not in the frames.
    pub fn own_values(&self) -> impl Iterator<Item = Value> {
        let fields = self.removed.iter().flat_map(|removed| removed.fields);
        fields.map(|&(_, _, value)| value).chain(self.subject)
    }
}
