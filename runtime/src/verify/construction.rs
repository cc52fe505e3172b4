//! Makes a class run its base's constructor exactly once, where trusted code counts on what that sets up.
//!
//! Such a class's constructor must call one other on `this`, on each path that returns. C# lets `this` out before that
//! call, as the target of a lambda that uses a primary constructor's parameter. The base library allows for it. A guarded
//! framework was not written to, so until the call its heirs can use `this` only to reach the program's own fields.

use std::collections::{BTreeMap, BTreeSet};

use interp_bytecode::{FieldRefId, HandlerKind, Instr, Label, Reg};

use super::blocks::Blocks;
use super::calls::is_chained;
use super::{Checked, Slot, Verifier, at_instruction, reject, require};
use crate::FaultKind;
use crate::world::{Class, Trust, World, flags};

/// The most steps that following one constructor may take. A step is one variable's state copied or merged.
const MAX_EFFORT: usize = 1 << 22;

/// The nearest of a class and its bases that has instance fields on whose values memory safety may rest.
pub(crate) fn trusted_state_of(world: &World, class: Class) -> Checked<Option<Class>> {
    nearest_with_fields(world, class, Trust::relies_on_its_users)
}

/// Likewise, but only among the classes of a guarded framework.
pub(crate) fn guarded_state_of(world: &World, class: Class) -> Checked<Option<Class>> {
    if world.guards_framework() { nearest_with_fields(world, class, Trust::is_guarded) } else { Ok(None) }
}

fn nearest_with_fields(world: &World, class: Class, counts: fn(Trust) -> bool) -> Checked<Option<Class>> {
    if !class.is_reference() {
        return Ok(None);
    }
    for &ancestor in world.ancestors(class)?.iter().rev() {
        let Some(owner) = ancestor.definition().filter(|owner| counts(owner.assembly.trust)) else { continue };
        if owner.field_roster()?.all().iter().any(|field| field.flags & flags::field::STATIC == 0) {
            return Ok(Some(ancestor));
        }
    }
    Ok(None)
}

/// Runs after the other rules have passed. Unsafe code may break this one.
pub(super) fn check(verifier: &Verifier, blocks: &Blocks) -> Checked {
    let (world, method) = (verifier.world, verifier.method);
    if method.name != ".ctor" || !method.assembly.trust.needs_verifying() {
        return Ok(());
    }
    let Some(base) = trusted_state_of(world, method.owner)? else { return Ok(()) };
    let mut analysis = Analysis {
        verifier,
        blocks,
        base,
        guarded_base: guarded_state_of(world, method.owner)?,
        steady_locals: steady_locals(verifier),
        entries: vec![None; blocks.list.len()],
        pending: BTreeSet::new(),
        effort: 0,
    };
    match analysis.run() {
        Err(fault) if fault.kind == FaultKind::Verification && verifier.is_lenient() => verifier.require_unsafe(fault),
        outcome => outcome,
    }
}

/// The locals that only one instruction can change, as when `this` is kept where a filter can see it.
fn steady_locals(verifier: &Verifier) -> BTreeSet<Slot> {
    let (mut written, mut unsteady) = (BTreeSet::new(), BTreeSet::new());
    for instr in &verifier.body.code {
        match *instr {
            Instr::LocalSet { local, .. } if written.insert(verifier.local(local).0) => {}
            Instr::LocalSet { local, .. } | Instr::LocalAddr { local, .. } | Instr::LocalClear { local } => {
                unsteady.insert(verifier.local(local).0);
            }
            _ => {}
        }
    }
    &written - &unsteady
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Surely,
    Perhaps,
}

#[derive(Clone, PartialEq)]
enum State {
    /// No other constructor has been called. These variables hold `this`.
    Blank(BTreeMap<Slot, Holds>),
    Constructed,
}

struct Analysis<'v, 'a> {
    verifier: &'v Verifier<'a>,
    blocks: &'v Blocks<'v>,
    base: Class,
    guarded_base: Option<Class>,
    steady_locals: BTreeSet<Slot>,
    entries: Vec<Option<State>>,
    pending: BTreeSet<usize>,
    effort: usize,
}

impl Analysis<'_, '_> {
    fn run(&mut self) -> Checked {
        let method = self.verifier.method;
        // Either could be called on an object that exists.
        require!(!method.is_static() && !method.is_virtual(), "a constructor cannot be static or virtual");
        self.reach(Label(0), &State::Blank(BTreeMap::from([(0, Holds::Surely)])))?;
        while let Some(block) = self.pending.pop_first() {
            self.follow(block)?;
        }
        Ok(())
    }

    fn reach(&mut self, label: Label, state: &State) -> Checked {
        let block = self.blocks.indices.at(label);
        let joined = match (&self.entries[block], state) {
            (None, _) => state.clone(),
            (Some(State::Constructed), State::Constructed) => return Ok(()),
            (Some(State::Blank(known)), State::Blank(new)) => {
                let join =
                    |(&slot, &holds)| (slot, if known.get(&slot) == new.get(&slot) { holds } else { Holds::Perhaps });
                State::Blank(known.iter().chain(new).map(join).collect())
            }
            (Some(_), _) => {
                let (at, base) = (label.0, self.base);
                reject!("instruction {at} is reached both before and after the constructor of {base} has run")
            }
        };
        if let State::Blank(holders) = &joined {
            self.spend(1 + holders.len())?;
        }
        if self.entries[block].as_ref() != Some(&joined) {
            self.entries[block] = Some(joined);
            self.pending.insert(block);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Checked {
        self.effort += steps;
        require!(self.effort <= MAX_EFFORT, "the constructor passes the verifier's limit of {MAX_EFFORT} steps");
        Ok(())
    }

    fn reach_handler(&mut self, index: usize, state: &State) -> Checked {
        let handler = &self.verifier.body.handlers[index];
        let mut state = state.clone();
        if let State::Blank(holders) = &mut state {
            holders.remove(&(handler.exception.0 as usize));
        }
        self.reach(handler.target, &state)?;
        let HandlerKind::Filter(start) = handler.kind else { return Ok(()) };
        // Nothing leads on from a filter, so it must not be able to construct `this` or to put it in a local.
        if let State::Blank(holders) = &mut state {
            holders.values_mut().for_each(|holds| *holds = Holds::Perhaps);
        }
        self.reach(start, &state)
    }

    fn follow(&mut self, index: usize) -> Checked {
        let (block, code) = (&self.blocks.list[index], &self.verifier.body.code);
        let mut state = self.entries[index].clone().expect("a pending block has been reached");
        for at in block.start..block.end {
            // Once it is constructed, nothing changes from one instruction to the next.
            if matches!(state, State::Blank(_)) || at == block.start {
                self.spend(1)?;
                block.protecting.iter().try_for_each(|&handler| self.reach_handler(handler as usize, &state))?;
            }
            if self.verifier.verdict.borrow().failures.contains_key(&at) {
                return Ok(());
            }
            let instr = &code[at as usize];
            self.step(instr, &mut state, !block.protecting.is_empty())
                .map_err(|fault| at_instruction(fault, at, instr))?;
            instr.targets().iter().try_for_each(|&target| self.reach(target, &state))?;
        }
        if code[block.end as usize - 1].ends() { Ok(()) } else { self.reach(Label(block.end), &state) }
    }

    fn step(&self, instr: &Instr, state: &mut State, is_protected: bool) -> Checked {
        let (base, chained) = (self.base, self.chained_arguments(instr)?);
        let State::Blank(holders) = state else {
            require!(chained.is_none(), "the constructor of {base} has already run");
            return Ok(());
        };
        let holds = |reg: Reg| holders.get(&(reg.0 as usize)).copied();
        if let Some([receiver, others @ ..]) = chained {
            require!(holds(*receiver) == Some(Holds::Surely), "the constructor of {base} may run only on this");
            require!(!is_protected, "a handler could go on with {base} half constructed");
            self.require_kept_in(others.iter().any(|&other| holds(other).is_some()))?;
            *state = State::Constructed;
            return Ok(());
        }
        let mut copied = None;
        match *instr {
            Instr::Return { .. } => reject!("the constructor of {base} has not run"),
            Instr::Move { src, .. } => copied = holds(src),
            Instr::LocalGet { local, .. } => copied = holders.get(&self.verifier.local(local).0).copied(),
            Instr::LocalSet { local, src } => {
                let slot = self.verifier.local(local).0;
                if holds(src) == Some(Holds::Surely) && self.steady_locals.contains(&slot) {
                    holders.insert(slot, Holds::Surely);
                } else {
                    self.require_kept_in(holds(src).is_some())?;
                    holders.entry(slot).and_modify(|holds| *holds = Holds::Perhaps);
                }
            }
            Instr::FieldGet { field, .. } | Instr::FieldAddr { field, .. } if self.is_programs(field)? => {}
            Instr::FieldSet { field, src, .. } if self.is_programs(field)? => {
                self.require_kept_in(holds(src).is_some())?
            }
            _ => {
                let mut uses_this = false;
                instr.for_each_use(|reg| uses_this |= holds(reg).is_some());
                self.require_kept_in(uses_this)?;
            }
        }
        if let Some(written) = instr.def() {
            holders.remove(&(written.0 as usize));
            holders.extend(copied.map(|holds| (written.0 as usize, holds)));
        }
        Ok(())
    }

    /// The arguments, if the instruction runs a class's constructor on an object that exists.
    fn chained_arguments<'i>(&self, instr: &'i Instr) -> Checked<Option<&'i [Reg]>> {
        let (Instr::Call { method, args, .. } | Instr::CallVirtual { method, args, .. }) = instr else {
            return Ok(None);
        };
        let (callee, _) = self.verifier.references.method(*method)?;
        Ok(is_chained(callee).then_some(args))
    }

    fn is_programs(&self, field: FieldRefId) -> Checked<bool> {
        let owner = self.verifier.references.field(field)?.owner.definition();
        Ok(owner.is_some_and(|owner| owner.assembly.trust.needs_verifying()))
    }

    fn require_kept_in(&self, lets_this_out: bool) -> Checked {
        if let Some(base) = self.guarded_base {
            require!(!lets_this_out, "confined code cannot use this before the constructor of {base} has run");
        }
        Ok(())
    }
}
