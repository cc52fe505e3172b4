//! Keeps byrefs, and the `ref struct`s that hold them, from outliving what they point to.
//!
//! These are C#'s rules, with each variable's scope inferred from what it holds. A method's signature is a contract:
//! the callee is held to what it says may be kept of each argument, and the caller assumes that all of that was kept.
//! No field is a byref to a `ref struct`, so one level of indirection is all there is to follow.

use interp_bytecode::{Param, Scope};
use smallvec::SmallVec;

use super::arrays::READ_ONLY_SPAN;
use super::attributes::{has_attribute, is_marked};
use super::{Checked, Fact, Life, Verifier, require};
use crate::world::{Class, Form, Method, World, flags};

const IS_READ_ONLY: &str = "System.Runtime.CompilerServices.IsReadOnlyAttribute";
const REQUIRES_LOCATION: &str = "System.Runtime.CompilerServices.RequiresLocationAttribute";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    In,
    Out,
    Both,
}

/// What a callee may do with one argument.
#[derive(Clone, Copy)]
struct Term {
    /// How far the byref, or the `ref struct` passed by value, may travel.
    life: Life,
    direction: Direction,
}

fn target(class: Class) -> Option<Class> {
    if let Form::ByRef(target) = class.form { Some(target) } else { None }
}

fn points_to_ref_struct(class: Class) -> bool {
    target(class).is_some_and(|target| target.is_byref_like())
}

fn holds_byrefs(class: Class) -> bool {
    target(class).is_some() || class.is_byref_like()
}

/// One term for each of `params`, which start with `this`.
fn contract(method: Method, params: &[Class]) -> Checked<SmallVec<[Term; 8]>> {
    let module = &method.assembly.module;
    let details = method.record.details.map(|id| module.details(id)).transpose()?.unwrap_or_default();
    let mut terms = SmallVec::new();
    if !method.is_static() {
        let owner = method.owner.definition().and_then(|definition| definition.record.details);
        let is_read_only = method.owner.is_byref_like()
            && (has_attribute(module, &details.attributes, IS_READ_ONLY)? || is_marked(module, owner, IS_READ_ONLY)?);
        terms.push(match method.name {
            ".ctor" => Term { life: Life::Frame, direction: Direction::Out },
            _ => Term {
                life: if details.unscoped_this { Life::Result } else { Life::Frame },
                direction: if is_read_only { Direction::In } else { Direction::Both },
            },
        });
    }
    let plain = Param::default();
    for (index, &class) in params[terms.len()..].iter().enumerate() {
        let param = details.params.get(index).unwrap_or(&plain);
        let is_marked = |name| has_attribute(module, &param.attributes, name);
        let direction = match param.flags & (flags::param::IN | flags::param::OUT) {
            flags::param::OUT => Direction::Out,
            _ if is_marked(IS_READ_ONLY)? || is_marked(REQUIRES_LOCATION)? => Direction::In,
            _ => Direction::Both,
        };
        let life = match (param.scope, direction) {
            (Scope::Scoped, _) => Life::Frame,
            _ if target(class).is_none() => Life::Caller,
            (Scope::Default, Direction::Out) => Life::Frame,
            (Scope::Default, _) | (Scope::Unscoped, Direction::Out) => Life::Result,
            (Scope::Unscoped, _) => Life::Caller,
        };
        terms.push(Term { life, direction });
    }
    Ok(terms)
}

/// Whether `actual` does no more with its byrefs than callers of `declared` assume, so that it can be called in its
/// place. Their parameters are matched from the last, as a delegate's target may stand for the first.
pub(crate) fn keeps_contract(world: &World, declared: Method, actual: Method) -> Checked<bool> {
    if declared == actual || (declared.assembly.is_corelib && actual.assembly.is_corelib) {
        return Ok(true);
    }
    let signature = world.signature(actual)?;
    if !signature.params.iter().any(|&param| holds_byrefs(param)) {
        return Ok(true);
    }
    let (assumed, terms) =
        (contract(declared, &world.signature(declared)?.params)?, contract(actual, &signature.params)?);
    let taken = || signature.params.iter().zip(&terms).enumerate();
    let has_place_for = |kept: usize| {
        let is_place = |(index, (&param, term)): (usize, (&Class, &Term))| {
            index != kept && points_to_ref_struct(param) && term.direction != Direction::In
        };
        holds_byrefs(signature.result) || taken().any(is_place)
    };
    let mut pairs = taken().rev().zip(assumed.iter().rev()).filter(|&((_, (&param, _)), _)| holds_byrefs(param));
    Ok(pairs.all(|((index, (&param, term)), assumed)| {
        let keeps_direction = match (assumed.direction, term.direction) {
            (Direction::In, actual) => actual == Direction::In,
            (Direction::Both, Direction::In) => true,
            (assumed, actual) => assumed == actual || !points_to_ref_struct(param),
        };
        keeps_direction && (term.life >= assumed.life || !has_place_for(index))
    }))
}

/// The library's `ref readonly` results that point into strings, constant data or covariant arrays.
fn returns_read_only(method: Method) -> bool {
    method.owner.definition().is_some_and(|owner| {
        owner.assembly.is_corelib && (owner.name.starts_with(READ_ONLY_SPAN) || owner.name == "System.String")
    })
}

/// Whether `callee` does no more with its byrefs than a delegate's `invoke` allows. Their last parameters pair up.
pub(crate) fn honours_contract(world: &World, invoke: Method, callee: Method) -> bool {
    let check = || -> Checked<bool> {
        let (promised, actual) = (world.signature(invoke)?, world.signature(callee)?);
        let can_escape = holds_byrefs(promised.result) || promised.params.iter().any(|&p| points_to_ref_struct(p));
        let (allowed, taken) = (contract(invoke, &promised.params)?, contract(callee, &actual.params)?);
        let mut pairs = promised.params.iter().rev().zip(allowed.iter().rev().zip(taken.iter().rev()));
        let honours = |(&param, (allowed, taken)): (&Class, (&Term, &Term))| {
            let keeps_direction = allowed.direction == Direction::Both || taken.direction == allowed.direction;
            !holds_byrefs(param) || (keeps_direction && (!can_escape || taken.life >= allowed.life))
        };
        Ok(pairs.all(honours) && !(target(actual.result).is_some() && returns_read_only(callee)))
    };
    check().unwrap_or(false)
}

impl Verifier<'_> {
    /// Holds this method to its own contract.
    pub(super) fn receive_byrefs(&mut self, params: &[Class]) -> Checked {
        if self.allow_unsafe || !params.iter().any(|&param| holds_byrefs(param)) {
            return Ok(());
        }
        self.promised = vec![Life::Caller; params.len()];
        for (slot, (&param, term)) in params.iter().zip(contract(self.method, params)?).enumerate() {
            if !holds_byrefs(param) {
                continue;
            }
            // An `init` accessor writes to a `readonly` struct, and only its name tells it from other methods.
            let may_initialize = slot == 0 && !self.method.is_static() && self.method.name.starts_with("set_");
            self.facts[slot].life = term.life;
            self.facts[slot].is_read_only = term.direction == Direction::In && !may_initialize;
            if points_to_ref_struct(param) {
                self.facts[slot].variables = self.variable_sets.single(slot);
                self.promised[slot] = if term.direction == Direction::Out { Life::Result } else { Life::Caller };
            }
        }
        Ok(())
    }

    pub(super) fn require_returnable(&self, value: Fact) -> Checked {
        require!(
            value.life <= Life::Result || self.allow_unsafe,
            "the result holds a byref that may end with the call"
        );
        Ok(())
    }

    /// How long the byrefs live in the `ref struct` that `address` points to.
    pub(super) fn contents(&self, address: Fact) -> Life {
        let life = |&slot: &usize| self.promised.get(slot).copied().unwrap_or(self.facts[slot].life);
        self.variable_sets.members(address.variables).iter().map(life).max().unwrap_or(Life::Caller)
    }

    /// Notes that byrefs of this life replace what `address` points to.
    pub(super) fn overwrite(&mut self, address: Fact, life: Life) -> Checked {
        let variables = SmallVec::<[_; 2]>::from_slice(self.variable_sets.members(address.variables));
        let is_whole = variables.len() == 1 && !address.is_interior;
        for slot in variables {
            match self.promised.get(slot) {
                Some(&promised) => {
                    require!(life <= promised, "a byref may be left in argument {slot}, which outlives it")
                }
                None if is_whole => self.set(slot, Fact::living(life)),
                None => self.set(slot, Fact::living(life.max(self.facts[slot].life))),
            }
        }
        Ok(())
    }

    /// Assumes the most that the callee's contract allows. Gives what is known of any byrefs in the result.
    pub(super) fn pass_byrefs(
        &mut self,
        callee: Method,
        params: &[Class],
        args: &[Fact],
        result: Class,
    ) -> Checked<Fact> {
        let matters = |(&param, arg): (&Class, &Fact)| arg.is_read_only || points_to_ref_struct(param);
        if self.allow_unsafe || !(holds_byrefs(result) || params.iter().zip(args).any(matters)) {
            return Ok(Fact::ZERO);
        }
        let terms = contract(callee, params)?;
        let passed = || params.iter().zip(args).zip(&terms).map(|((&param, &arg), &term)| (param, arg, term));

        // The shortest lives that the callee may return, and that it may leave in a `ref` argument.
        let (mut returned, mut left) = (Life::Caller, Life::Caller);
        let mut aliased = Fact::ZERO.interior();
        for (index, (param, arg, term)) in passed().enumerate() {
            // A struct that holds no byrefs is at worst changed by its own methods, which breaks no type.
            let is_receiver = index == 0 && !callee.is_static();
            let is_harmless = is_receiver && (callee.assembly.is_corelib || !callee.owner.is_byref_like());
            let is_respected = !arg.is_read_only || term.direction == Direction::In || is_harmless;
            require!(is_respected, "argument {index} is a read-only byref, but {callee} may write to it");
            if points_to_ref_struct(param) && term.direction != Direction::Out {
                left = left.max(self.contents(arg));
            }
            match term.life {
                Life::Caller => left = left.max(arg.life),
                Life::Result => returned = returned.max(arg.life),
                Life::Frame => continue,
            }
            if points_to_ref_struct(param) {
                aliased = self.join(aliased, Fact { is_read_only: false, ..arg });
            }
        }
        returned = returned.max(left);

        for (_, arg, term) in passed().filter(|&(param, ..)| points_to_ref_struct(param)) {
            match term.direction {
                Direction::In => {}
                Direction::Out => self.overwrite(arg, returned)?,
                Direction::Both => self.overwrite(arg.interior(), left)?,
            }
        }
        let is_read_only = target(result).is_some() && returns_read_only(callee);
        Ok(if points_to_ref_struct(result) { aliased } else { Fact { is_read_only, ..Fact::living(returned) } })
    }
}
