//! Turns what this run has learnt into a saved profile.

use std::fmt::Display;

use interp_bytecode::Primitive;
use interp_profiler::{NameId, SavedMethod, SavedProfile, SavedReceivers, SavedStatic, Speculation};

use super::hashes::body_hash;
use super::{Named, Names, is_branch, sites};
use crate::Runtime;
use crate::code::{Callee, Code, Op, Pc};
use crate::memory::{DELEGATE_CODE_OFFSET, read, read_reference};
use crate::world::{Category, Field, Method, Scalar};

struct Recorder<'a> {
    runtime: &'a Runtime,
    names: Names,
}

/// Puts things in an order that does not depend on where they are in memory.
fn ordered<T: Display, K: Ord>(mut items: Vec<T>, tiebreak: impl Fn(&T) -> K) -> impl Iterator<Item = T> {
    items.sort_by_cached_key(|item| (item.to_string(), tiebreak(item)));
    items.into_iter()
}

/// Leaves out whatever has no lasting name.
pub fn record_profile(runtime: &Runtime) -> SavedProfile {
    let mut recorder = Recorder { runtime, names: Names::default() };
    let (mut methods, mut classes, mut fields) =
        (runtime.known_methods(), runtime.known_classes(), runtime.known_fields());
    methods.retain(|method| method.code().is_some_and(|code| code.native.is_none()));
    classes.retain(|class| class.is_instantiated());
    fields.retain(|field| field.is_static() && field.offset() != 0);
    let methods = ordered(methods, |it| (it.owner.qualified_name(), it.id.0)).filter_map(|it| recorder.method(it));
    let methods = methods.collect();
    let classes = ordered(classes, |it| it.qualified_name()).filter_map(|it| recorder.name(Named::Class(it)));
    let instantiated = classes.collect();
    let statics = ordered(fields, |it| it.owner.qualified_name()).filter_map(|it| recorder.field(it)).collect();
    SavedProfile { names: recorder.names.table, instantiated, statics, methods }
}

impl Recorder<'_> {
    fn name(&mut self, named: Named) -> Option<NameId> {
        self.names.add(self.runtime, named)
    }

    fn method(&mut self, method: Method) -> Option<SavedMethod> {
        let code = method.get().code()?;
        let counts = |pc: Pc| {
            let profiles = code.branch_profiles(pc);
            let skipped = matches!(code.ops[pc as usize], Op::Branch { .. }).then(|| profiles[0].skipped.get());
            profiles.iter().map(|profile| profile.taken.get()).chain(skipped).collect::<Vec<_>>()
        };
        let branches = sites(code, is_branch).map(|(position, pc)| (position, counts(pc)));
        // The counts already show each branch that compiled code did not expect.
        let failures = code.profile.failures().into_iter().filter(|&(guess, ..)| guess != Speculation::Unreached);
        Some(SavedMethod {
            method: self.name(Named::Method(method))?,
            body_hash: body_hash(method).ok()?,
            calls: code.profile.calls.get(),
            branches: branches.filter(|(_, counts)| counts.iter().any(|&count| count > 0)).collect(),
            receivers: sites(code, Op::has_receiver_profile)
                .filter_map(|(position, pc)| Some((position, self.receivers(code, pc)?)))
                .collect(),
            failures: failures.map(|(guess, pc, count)| (guess, code.origins[pc as usize], count)).collect(),
        })
    }

    fn receivers(&mut self, code: &Code, pc: Pc) -> Option<SavedReceivers> {
        let (profile, context) = (code.receiver_profile(pc), self.runtime.context());
        let mut saved = SavedReceivers { seen: Vec::new(), others: profile.others() };
        for (key, count) in profile.counts() {
            let named = match &code.ops[pc as usize] {
                Op::Call(call) if !matches!(call.callee, Callee::Virtual(..)) => {
                    // SAFETY: at delegate and indirect calls, the keys are the offsets of entries.
                    Named::Method(unsafe { context.entry(key) }.method)
                }
                // SAFETY: at virtual calls and casts, they are the offsets of class tables.
                _ => Named::Class(unsafe { context.table(key) }.class),
            };
            match self.name(named) {
                Some(name) => saved.seen.push((name, count)),
                None => saved.others += count,
            }
        }
        (!saved.seen.is_empty() || saved.others > 0).then_some(saved)
    }

    fn field(&mut self, field: Field) -> Option<SavedStatic> {
        let (runtime, is_changing) = (self.runtime, field.is_changing());
        let is_worth_guessing = field.ty.is_reference() && field.ty.primitive() != Some(Primitive::String);
        // SAFETY: the static has been placed at this offset, and is a reference.
        let held = || unsafe { read_reference(runtime.context().base() + field.offset() as usize) };
        let object = if is_worth_guessing { held() } else { None };
        if object.is_none() && !is_changing {
            return None;
        }
        let delegate = object.filter(|&object| runtime.tables.class_of(object).category() == Some(Category::Delegate));
        // SAFETY: a delegate's code is the offset of an entry.
        let target = delegate.map(|delegate| unsafe {
            runtime.context().entry(read(delegate.address() + DELEGATE_CODE_OFFSET as usize, Scalar::I32) as u32).method
        });
        Some(SavedStatic {
            field: self.name(Named::Field(field))?,
            is_changing,
            class: object.and_then(|object| self.name(Named::Class(runtime.tables.class_of(object)))),
            target: target.and_then(|target| self.name(Named::Method(target))),
        })
    }
}
