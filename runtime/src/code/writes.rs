//! Finds what a call may have written by the time that it returns, from the lowered code of all that it can reach.
//!
//! The world is taken as it is so far: a virtual call reaches only the instantiated classes, and a method that has not
//! been lowered does not run. Whatever could write behind the ops' backs makes the answer unknown: a native, and so
//! reflection and the host, a delegate, a static constructor, and a `catch`, since throwing runs the program's handlers
//! of events. Other threads are for whoever asks to rule out.

use super::effects::{Calls, Flow, Memory, Touch};
use super::{Callee, Code, HandlerKind, Op};
use crate::natives::leaves::Effect;
use crate::world::{Method, Place, Scalar};
use crate::{Assumption, Runtime};

/// The most classes that one virtual call is followed into.
const MAX_CLASSES: usize = 12;
const MAX_METHODS: usize = 32;
const MAX_PLACES: usize = 32;
/// A method that has been called less often says too little about which of its callees will run.
const TELLING_CALLS: u64 = 8;

#[derive(Default)]
pub struct Writes {
    /// The callees' own locals are left out.
    pub places: Vec<(Place, Scalar)>,
    pub assumptions: Vec<Assumption>,
}

/// None if the call may write anything. Each op that is looked at comes out of `budget`.
pub fn writes_of(runtime: &Runtime, callee: Callee, budget: &mut usize) -> Option<Writes> {
    let mut search = Search { runtime, methods: Vec::new(), may_assume_idle: true, writes: Writes::default() };
    search.follow(callee)?;
    let mut next = 0;
    while let Some(&method) = search.methods.get(next) {
        next += 1;
        match method.code() {
            Some(code) => {
                *budget = budget.checked_sub(code.ops.len())?;
                search.read(code)?;
            }
            None => search.assume_idle(method)?,
        }
    }
    Some(search.writes)
}

/// Each step gives None if the answer is unknown.
struct Search<'r> {
    runtime: &'r Runtime,
    methods: Vec<Method>,
    /// For the callees of the code that is being read.
    may_assume_idle: bool,
    writes: Writes,
}

impl Search<'_> {
    fn follow(&mut self, callee: Callee) -> Option<()> {
        match callee {
            Callee::Direct(method) => self.reach(method),
            Callee::Virtual(method, _) => self.reach_overrides(method),
            Callee::Delegate(_) | Callee::Indirect(_) => None,
        }
    }

    /// A method with no body is a native, or one that a host may bind.
    fn reach(&mut self, method: Method) -> Option<()> {
        if method.record.body.is_none() || (method.code().is_none() && !self.may_assume_idle) {
            return None;
        }
        add_once(&mut self.methods, method, MAX_METHODS)
    }

    fn reach_overrides(&mut self, method: Method) -> Option<()> {
        let (runtime, receiver) = (self.runtime, method.owner);
        let classes = runtime.assumptions.instantiated_subtypes(receiver, MAX_CLASSES)?;
        let targets = classes.iter().map(|&class| runtime.tables.virtual_target(class, method).ok());
        let targets: Vec<Method> = targets.collect::<Option<_>>()?;
        self.assume(match targets.first() {
            Some(&target) if targets.iter().all(|&other| other == target) => {
                Assumption::OnlyTarget { receiver, method, target }
            }
            _ => Assumption::AllSubtypes(receiver),
        });
        targets.into_iter().try_for_each(|target| self.reach(target))
    }

    fn assume_idle(&mut self, method: Method) -> Option<()> {
        if self.runtime.assumptions.has_saved_code() {
            return None;
        }
        self.assume(Assumption::NoSavedCode);
        self.assume(Assumption::Idle(method));
        Some(())
    }

    fn assume(&mut self, assumption: Assumption) {
        add_once(&mut self.writes.assumptions, assumption, usize::MAX);
    }

    /// Goes backwards, to pass over the ops that lead only to a throw: with no `catch`, the call then never returns.
    fn read(&mut self, code: &Code) -> Option<()> {
        let catches = code.handlers.iter().any(|handler| !matches!(handler.kind, HandlerKind::Fault { .. }));
        if catches || code.puns || code.is_unsafe {
            return None;
        }
        self.may_assume_idle = code.profile.calls.get() >= TELLING_CALLS;
        let mut may_return = vec![true; code.ops.len() + 1];
        for (pc, op) in code.ops.iter().enumerate().rev() {
            may_return[pc] =
                op.effects().flow == Flow::Returns || op.successors(pc as u32).any(|next| may_return[next as usize]);
            if may_return[pc] {
                self.add_stores(op)?;
                self.add_calls(op)?;
            }
        }
        Some(())
    }

    fn add_stores(&mut self, op: &Op) -> Option<()> {
        if let Op::Store { access, .. } | Op::StoreElement { access, .. } | Op::StoreStatic { access, .. } = op {
            return self.add(access.place, access.scalar);
        }
        match op.effects().memory {
            Memory::Nothing | Memory::Address | Memory::Reads | Memory::Local(..) => Some(()),
            Memory::Static(_, Touch::Read | Touch::TakeAddress) => Some(()),
            Memory::Writes | Memory::Static(_, Touch::Write | Touch::Replace) => None,
        }
    }

    fn add_calls(&mut self, op: &Op) -> Option<()> {
        match op.effects().calls {
            Calls::Nothing | Calls::Runtime => Some(()),
            Calls::Constructor(class) => class.is_initialized().then_some(()),
            Calls::Method(callee) => self.follow(callee),
            Calls::Leaf(function) => match function.effect {
                Effect::None | Effect::Reads => Some(()),
                Effect::WritesNumbers => self.add(Place::Unknown, Scalar::U8),
                Effect::WritesReferences => None,
            },
        }
    }

    fn add(&mut self, place: Place, scalar: Scalar) -> Option<()> {
        add_once(&mut self.writes.places, (place, scalar), MAX_PLACES)
    }
}

/// None if there is no room.
fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T, limit: usize) -> Option<()> {
    if !items.contains(&item) {
        items.push(item);
    }
    (items.len() <= limit).then_some(())
}
