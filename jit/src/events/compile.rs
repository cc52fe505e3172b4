//! One compile, with every decision that was made in it.

use std::time::Duration;

use interp_profiler::Effort;
use interp_runtime::TraceFrame;
use interp_runtime::world::{Class, Field, Method};

use super::{EscapingObject, Origin, Receiver, Receivers};
use crate::Start;

pub struct Compile {
    pub method: Method,
    pub start: Start,
    /// Counts the times that the method has been compiled from this start.
    pub version: u32,
    /// It was compiled when the program was built, so nothing is known of its decisions.
    pub is_precompiled: bool,
    pub effort: Effort,
    /// On the program's thread and the helper together.
    pub time: Duration,
    pub address: usize,
    pub bytes: usize,
    /// Between its first and last instructions, the return address is this far above the stack pointer.
    pub frame_size: u32,
    /// The method of each scope from 1 on, and the call that it replaced.
    pub inlined: Vec<(Method, Origin)>,
    /// Those about an inlined method follow the one to inline it.
    pub decisions: Vec<(Origin, Decision)>,
    /// The offsets in the code at which the origin changes.
    pub origins: Vec<(u32, Origin)>,
    pub listing: Option<Listing>,
}

pub struct Listing {
    /// Empty for precompiled code.
    pub ir: String,
    pub assembly: String,
}

pub enum Decision {
    Inline {
        callee: Method,
        scope: u32,
    },
    /// A direct call stays a call.
    Call {
        callee: Method,
        refusal: Refusal,
    },
    Devirtualize {
        call: Method,
        how: How,
        targets: Vec<Receiver>,
    },
    /// The target is found at run time, for every receiver that no guard has picked out.
    Dispatch {
        call: Method,
        reason: &'static str,
        seen: Receivers,
    },
    /// The call had this share of the samples that earlier code took of its fallbacks.
    Reprofile {
        call: Method,
        share: f32,
    },
    Fold(Field),
    /// Only constructors write this field.
    Fixed(Field),
    /// A loop takes this many turns at once.
    Vectorize {
        lanes: usize,
    },
    /// A struct of this size is not copied.
    Uncopied {
        bytes: u32,
    },
    /// With no escape, the object is not made.
    Allocate {
        class: Class,
        escape: Option<EscapingObject>,
    },
}

/// What a direct call rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Exact,
    Sealed,
    Exhaustive,
    Guarded,
}

/// Why a call was not inlined.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub reason: &'static str,
    pub measure: Option<Measure>,
}

/// A figure that is on the wrong side of its limit.
#[derive(Clone, Copy)]
pub struct Measure {
    pub value: f32,
    pub limit: f32,
    pub unit: &'static str,
}

impl How {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Sealed => "sealed",
            Self::Exhaustive => "exhaustive",
            Self::Guarded => "guarded",
        }
    }
}

impl Compile {
    /// The op at `origin`, and then each call that it was inlined through.
    pub fn path(&self, origin: Origin) -> impl Iterator<Item = Origin> {
        std::iter::successors(Some(origin), |origin| Some(self.inlined[origin.scope.checked_sub(1)? as usize].1))
    }

    pub fn frame(&self, origin: Origin) -> TraceFrame {
        let method = origin.scope.checked_sub(1).map_or(self.method, |index| self.inlined[index as usize].0);
        TraceFrame { method, pc: origin.pc }
    }

    /// Innermost first.
    pub fn frames(&self, origin: Origin) -> impl Iterator<Item = TraceFrame> {
        self.path(origin).map(|origin| self.frame(origin))
    }

    /// Where the code takes over.
    pub fn entry(&self) -> Origin {
        Origin { scope: 0, pc: self.start.pc() }
    }

    /// The op that the byte at `offset` was compiled from.
    pub fn origin_at(&self, offset: u32) -> Origin {
        let following = self.origins.partition_point(|&(start, _)| start <= offset);
        self.origins[..following].last().map_or(self.entry(), |&(_, origin)| origin)
    }
}
