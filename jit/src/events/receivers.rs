//! A call site's profile, with classes and methods in place of its keys.

use interp_runtime::code::{Callee, Op};
use interp_runtime::world::{Class, Method};
use interp_runtime::{Runtime, TraceFrame};

#[derive(Clone, Copy, PartialEq)]
pub struct Receiver {
    /// None for a delegate, and where no class is checked for.
    pub class: Option<Class>,
    pub target: Method,
    /// The fraction of the site's calls.
    pub share: f32,
}

/// What the interpreter has seen at a virtual, interface or delegate call.
#[derive(Clone, Default)]
pub struct Receivers {
    /// Most frequent first.
    pub known: Vec<Receiver>,
    /// The share of those that came after the profile was full. Above 0, the site is megamorphic.
    pub overflow: f32,
}

/// The call at a frame, if it has receivers.
pub(super) fn callee_at(at: TraceFrame) -> Option<Callee> {
    let Op::Call(call) = at.method.code()?.ops.get(at.pc as usize)? else { return None };
    matches!(call.callee, Callee::Virtual(..) | Callee::Delegate(_)).then_some(call.callee)
}

impl Receiver {
    /// # Safety
    /// `key` must be the offset of a class's table for a virtual call, and that of an entry for a delegate's.
    pub(super) unsafe fn of(runtime: &Runtime, callee: Callee, key: u32, share: f32) -> Option<Self> {
        let Callee::Virtual(method, _) = callee else {
            // SAFETY: the caller vouches for the key.
            return Some(Self { class: None, target: unsafe { runtime.context().entry(key) }.method, share });
        };
        // SAFETY: the same.
        let class = unsafe { runtime.context().table(key) }.class;
        Some(Self { class: Some(class), target: runtime.tables.virtual_target(class, method).ok()?, share })
    }
}

impl Receivers {
    /// The declared method and the profile, if the op is such a call.
    pub fn at(runtime: &Runtime, at: TraceFrame) -> Option<(Method, Self)> {
        let callee @ (Callee::Virtual(call, _) | Callee::Delegate(call)) = callee_at(at)? else { return None };
        let profile = at.method.code()?.receiver_profile(at.pc).summary();
        // SAFETY: these are the keys that the interpreter records.
        let known =
            profile.seen.iter().filter_map(|seen| unsafe { Receiver::of(runtime, callee, seen.key, seen.share) });
        let rest = 1.0 - profile.seen.iter().map(|seen| seen.share).sum::<f32>();
        let overflow = if profile.megamorphic { rest.max(f32::EPSILON) } else { 0.0 };
        Some((call, Self { known: known.collect(), overflow }))
    }

    pub fn is_megamorphic(&self) -> bool {
        self.overflow > 0.0
    }
}
