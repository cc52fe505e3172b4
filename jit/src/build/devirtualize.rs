//! Turns virtual, interface and delegate calls into direct ones, by the surest means that applies.
//!
//! | How | Rests on | Checks |
//! | --- | --- | --- |
//! | exact | the receiver's class being known | none |
//! | sealed | one target among the classes instantiated so far | none |
//! | exhaustive | up to four instantiated classes | all but the last |
//! | guarded | the profile, or a prediction | one for each class, then an exit or an ordinary call |

use interp_bytecode::Condition;
use interp_profiler::Speculation;
use interp_runtime::code::{Call, Callee, Code, Op, Pc};
use interp_runtime::memory::{Dispatch, read};
use interp_runtime::world::{Class, Kind, Method};
use interp_runtime::{Assumption, Fault, Runtime, Symbol, TraceFrame};

use super::types::KnownType;
use super::{Builder, Path, ScopedOp};
use crate::Optimization;
use crate::events::{Decision, How, Receiver, Receivers};
use crate::ir::{Args, Operator, Reason, Value};

/// The most classes that are looked through for a single target.
const MAX_SEALED_CLASSES: usize = 48;
const MAX_EXHAUSTIVE_CLASSES: usize = 4;
/// At a megamorphic site, a receiver needs this share to be worth a check of its own.
pub(super) const WORTHWHILE_SHARE: f32 = 0.25;
/// The share of a class that exists, but that the site has not seen.
const UNSEEN_SHARE: f32 = 0.01;

/// What happens when no check passes.
#[derive(Clone, Copy, PartialEq)]
enum Otherwise {
    /// That cannot happen, so the last case needs no check.
    Impossible,
    Exit(Reason),
    Call,
}

struct Case {
    /// The class, or for a delegate the entry, as a constant.
    key: Value,
    class: Option<Class>,
    target: Method,
    share: f32,
}

/// What a virtual call reaches in an object of `class`, if that can be where a `declared` is expected.
fn target_in(runtime: &Runtime, class: Class, declared: Class, method: Method) -> Option<Method> {
    if !runtime.is_assignable(class, declared) {
        return None;
    }
    runtime.tables.virtual_target(class, method).ok().filter(|&target| runtime.tables.entry(target).is_ok())
}

fn profiled_target(runtime: &Runtime, key: u32) -> Method {
    // SAFETY: a delegate's code is the offset of an entry, and that is what profiles and samples record of a delegate.
    unsafe { runtime.context().entry(key) }.method
}

impl Builder<'_, '_> {
    pub(super) fn call_virtual(
        &mut self,
        at: ScopedOp,
        mut path: Path,
        call: &Call,
        method: Method,
        dispatch: Dispatch,
        args: &[Value],
    ) -> Result<Vec<Path>, Fault> {
        let (runtime, receiver) = (self.runtime, args[0]);
        let known = self.type_of(&path, receiver);
        let declared = known.class.filter(|&class| runtime.is_assignable(class, method.owner)).unwrap_or(method.owner);
        let target_in = |class: Class| target_in(runtime, class, declared, method);
        if let Some(target) = known.exact_class().and_then(target_in) {
            self.note_one_target(method, How::Exact, target);
            return self.call_known(at, path, call, target, args);
        }
        let subtypes = if self.enables(Optimization::Sealing) {
            runtime.assumptions.instantiated_subtypes(declared, MAX_SEALED_CLASSES).unwrap_or_default()
        } else {
            Vec::new()
        };
        if let Some(target) = subtypes.first().and_then(|&first| target_in(first))
            && subtypes.iter().all(|&class| target_in(class) == Some(target))
        {
            self.assume(Assumption::OnlyTarget { receiver: declared, method, target });
            self.note_one_target(method, How::Sealed, target);
            self.learn(
                &mut path,
                receiver,
                KnownType { class: Some(target.owner), exact: target.owner.is_exact(), non_null: true },
            );
            return self.call_known(at, path, call, target, args);
        }

        let profile = self.receivers_at(at);
        let seen = profile.seen.iter().map(|seen| (self.profiled_class(seen.key), seen.share));
        let seen: Vec<_> = seen.filter(|&(class, _)| target_in(class).is_some()).collect();
        let predicted = self.predicted_class(receiver).filter(|&class| target_in(class).is_some());
        let (mut classes, mut otherwise) = self.choose(at, seen, profile.megamorphic, predicted);
        let is_few =
            (1..=MAX_EXHAUSTIVE_CLASSES).contains(&subtypes.len()) && subtypes.iter().all(|&c| target_in(c).is_some());
        if is_few && (otherwise == Otherwise::Call || classes.len() == subtypes.len()) {
            let unseen = subtypes.iter().filter(|&&class| classes.iter().all(|&(seen, _)| seen != class));
            classes.extend(unseen.map(|&class| (class, UNSEEN_SHARE)).collect::<Vec<_>>());
            otherwise = Otherwise::Impossible;
            self.assume(Assumption::AllSubtypes(declared));
        }
        let mut cases = Vec::new();
        for (class, share) in classes {
            let key = self.table(class)?;
            cases.extend(target_in(class).map(|target| Case { key, class: Some(class), target, share }));
        }
        let table = self.table_of(&path, receiver)?;
        let (mut paths, rest) = self.call_cases(at, path, call, (method, table, otherwise), cases, args)?;
        if let Some(path) = rest {
            if self.enables(Optimization::Guards) {
                self.count_fallback(at, &path, Some(table))?;
            }
            let entry = self.find_method(at, &path, receiver, method, dispatch, Kind::I64);
            paths.extend(self.call_entry(at, path, call, Some(method), entry, args)?);
        }
        Ok(paths)
    }

    pub(super) fn call_delegate(
        &mut self,
        at: ScopedOp,
        path: Path,
        call: &Call,
        invoke: Method,
        mut args: Args,
    ) -> Result<Vec<Path>, Fault> {
        let (runtime, delegate) = (self.runtime, args[0]);
        // A prediction can be wrong in any way, and a delegate of another type has another signature.
        let fits = self.predicted_class(delegate).is_some_and(|class| runtime.is_assignable(class, invoke.owner));
        let predicted = if fits { self.predicted_delegate(delegate) } else { None };
        let method_at = |offset: u32| profiled_target(runtime, offset);
        // A delegate never changes once it is made. Saved code has no way to name its target.
        let known = if fits && !self.stage.is_saved() { self.constant_object(delegate) } else { None };
        let [target, code] = runtime.delegate_fields()?.map(|(offset, access)| {
            if let Some(object) = known {
                // SAFETY: the object is a live delegate, which has this field.
                let (kind, bits) =
                    (access.scalar.kind(), unsafe { read(object.address() + offset as usize, access.scalar) });
                return match kind {
                    Kind::Ref => self.constant(kind, bits),
                    _ => self.symbol(kind, bits, Symbol::Entry(method_at(bits as u32))),
                };
            }
            match (self.graph[delegate].op, self.stored_in(delegate, offset)) {
                (Operator::New(_), Some(stored)) => stored,
                _ => self.load(&path, delegate, offset, access),
            }
        });
        args[0] = target;
        if let Some(target) = self.entry_of(code) {
            self.note_one_target(invoke, How::Exact, target);
            return self.call_known(at, path, call, target, &args);
        }
        let profile = self.receivers_at(at);
        let seen = profile.seen.iter().map(|seen| (seen.key, seen.share)).collect();
        let (offsets, otherwise) = self.choose(at, seen, profile.megamorphic, predicted);
        let mut cases = Vec::new();
        for (offset, share) in offsets {
            cases.push(Case {
                key: self.entry(method_at(offset), Kind::I64)?,
                class: None,
                target: method_at(offset),
                share,
            });
        }
        let (mut paths, rest) = self.call_cases(at, path, call, (invoke, code, otherwise), cases, &args)?;
        if let Some(path) = rest {
            if self.enables(Optimization::Guards) {
                self.count_fallback(at, &path, Some(code))?;
            }
            paths.extend(self.call_entry(at, path, call, Some(invoke), code, &args)?);
        }
        Ok(paths)
    }

    /// What the virtual or delegate call at `pc` reaches, for a key that has been seen there.
    pub(super) fn target_for(&self, code: &Code, pc: Pc, key: u32) -> Option<Method> {
        let Op::Call(call) = &code.ops[pc as usize] else { return None };
        match call.callee {
            Callee::Virtual(method, _) => target_in(self.runtime, self.profiled_class(key), method.owner, method),
            Callee::Delegate(_) => Some(profiled_target(self.runtime, key)),
            Callee::Direct(_) | Callee::Indirect(_) => None,
        }
    }

    fn receivers_at(&self, at: ScopedOp) -> interp_profiler::Receivers {
        let mut profile = at.scope.code.receiver_profile(at.pc).summary();
        self.add_sampled_receivers(at, &mut profile.seen, if profile.megamorphic { WORTHWHILE_SHARE } else { 0.0 });
        profile
    }

    fn note_one_target(&self, call: Method, how: How, target: Method) {
        self.note(|| Decision::Devirtualize { call, how, targets: vec![Receiver { class: None, target, share: 1.0 }] });
    }

    fn explain_dispatch(&self, at: ScopedOp, call: Method) -> Decision {
        let profile = Receivers::at(self.runtime, TraceFrame { method: at.scope.method, pc: at.pc });
        let seen = profile.map(|(_, seen)| seen).unwrap_or_default();
        let reason = match seen.known[..] {
            _ if seen.is_megamorphic() => "megamorphic",
            [] => "it has never run",
            _ if !self.enables(Optimization::Guards) => "guards are off",
            _ => "its guards have failed too often",
        };
        Decision::Dispatch { call, reason, seen }
    }

    /// The receivers to check for, with their shares.
    fn choose<K>(
        &self,
        at: ScopedOp,
        mut seen: Vec<(K, f32)>,
        megamorphic: bool,
        predicted: Option<K>,
    ) -> (Vec<(K, f32)>, Otherwise) {
        let policy = self.settings.policy;
        if !self.enables(Optimization::Guards) {
            return (Vec::new(), Otherwise::Call);
        }
        let callers = self.callers[at.scope.number as usize].to_resume;
        let root_pc = callers.and_then(|state| state.frames().last()).map_or(at.pc, |root| root.pc);
        if let Some(predicted) = predicted
            && policy.allows(&self.root.profile, Speculation::PredictedReceiver, root_pc)
            && (megamorphic || seen.len() != 1 || at.scope.caller.is_some())
        {
            return (vec![(predicted, 1.0)], Otherwise::Exit(Reason::PredictedReceiver));
        }
        if !megamorphic
            && !seen.is_empty()
            && policy.allows(&at.scope.code.profile, Speculation::ProfiledReceiver, at.pc)
        {
            return (seen, Otherwise::Exit(Reason::ProfiledReceiver));
        }
        seen.retain(|&(_, share)| share >= WORTHWHILE_SHARE);
        (seen, Otherwise::Call)
    }

    /// Compares `key` with each case's, and calls that case's target. Also gives the path on which none matched.
    fn call_cases(
        &mut self,
        at: ScopedOp,
        path: Path,
        call: &Call,
        (method, key, otherwise): (Method, Value, Otherwise),
        cases: Vec<Case>,
        args: &[Value],
    ) -> Result<(Vec<Path>, Option<Path>), Fault> {
        if !cases.is_empty() {
            let how = if otherwise == Otherwise::Impossible { How::Exhaustive } else { How::Guarded };
            let targets = cases.iter().map(|&Case { class, target, share, .. }| Receiver { class, target, share });
            self.note(|| Decision::Devirtualize { call: method, how, targets: targets.collect() });
        }
        if otherwise == Otherwise::Call {
            self.note(|| self.explain_dispatch(at, method));
        }
        let guarded: f32 = cases.iter().map(|case| case.share).sum();
        let mut remaining = if otherwise == Otherwise::Call { guarded.max(1.0) } else { guarded };
        let mut rest = Some(path);
        // Classes that share a target share one copy of it.
        let mut targets: Vec<(Method, Vec<Path>)> = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let Some(mut path) = rest.take() else { break };
            let matched = match otherwise {
                Otherwise::Impossible | Otherwise::Exit(_) if index + 1 == cases.len() => {
                    if let Otherwise::Exit(reason) = otherwise {
                        self.guard(at, &mut path, (Condition::Eq, key, case.key), reason);
                    }
                    case.class.into_iter().for_each(|class| self.learn(&mut path, args[0], KnownType::exactly(class)));
                    Some(path)
                }
                _ => {
                    let [matched, unmatched] =
                        self.fork(path, Condition::Eq, key, case.key, (case.share / remaining).clamp(0.01, 0.99));
                    (rest, remaining) = (unmatched, remaining - case.share);
                    matched
                }
            };
            match (matched.filter(|path| !path.is_dead), targets.iter_mut().find(|(target, _)| *target == case.target))
            {
                (Some(path), Some((_, paths))) => paths.push(path),
                (Some(path), None) => targets.push((case.target, vec![path])),
                (None, _) => {}
            }
        }
        let mut returned = Vec::new();
        for (target, paths) in targets {
            let path = self.merge_at(at, paths);
            returned.extend(self.call_known(at, path, call, target, args)?);
        }
        Ok((returned, rest))
    }
}
