//! What a signature promises about its byrefs, and when one method may be called in the place of another.

use interp_bytecode::{ByrefMarks, ParamMarks, Scope};
use smallvec::SmallVec;

use super::generics::passes_unchanged;
use super::{Checked, Life, is_unchecked_member, require};
use crate::world::flags::{access, param};
use crate::world::{Class, Field, Form, Method, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    In,
    Out,
    Both,
}

/// What a callee may do with one argument.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// How far the byref, or the `ref struct` passed by value, may travel.
    pub life: Life,
    pub direction: Direction,
}

impl Term {
    /// The shortest life of what the callee may leave in the `ref struct` that the argument points to.
    pub fn promised(self) -> Life {
        if self.direction == Direction::Out { Life::Result } else { Life::Caller }
    }
}

pub(super) struct Contract {
    /// Starting with `this`.
    pub terms: SmallVec<[Term; 8]>,
    pub returns_read_only: bool,
}

fn target(class: Class) -> Option<Class> {
    if let Form::ByRef(target) = class.form { Some(target) } else { None }
}

pub(super) fn ref_struct_behind(class: Class) -> Option<Class> {
    target(class).filter(|target| target.is_byref_like())
}

pub(super) fn holds_byrefs(class: Class) -> bool {
    target(class).is_some() || class.is_byref_like()
}

fn marks_of(method: Method) -> Checked<ByrefMarks> {
    Ok(method.record.details.map(|id| method.assembly.module.byref_marks(id)).transpose()?.unwrap_or_default())
}

pub(super) fn writes_this(method: Method) -> Checked<bool> {
    Ok(method.name == ".ctor" || !marks_of(method)?.readonly_this)
}

pub(super) fn holds_read_only(field: Field) -> Checked<bool> {
    let (Some(owner), Some(details), Some(_)) = (field.owner.definition(), field.record.details, target(field.ty))
    else {
        return Ok(false);
    };
    Ok(owner.assembly.module.details(details)?.readonly_ref)
}

/// `params` start with `this`.
pub(super) fn contract(method: Method, params: &[Class], result: Class) -> Checked<Contract> {
    let (marks, mut terms) = (marks_of(method)?, SmallVec::new());
    if !method.is_static() {
        terms.push(match method.name {
            ".ctor" => Term { life: Life::Frame, direction: Direction::Out },
            _ => Term {
                life: if marks.unscoped_this { Life::Result } else { Life::Frame },
                direction: if marks.readonly_this { Direction::In } else { Direction::Both },
            },
        });
    }
    let plain = ParamMarks::default();
    for (index, &class) in params[terms.len()..].iter().enumerate() {
        let param = marks.params.get(index).unwrap_or(&plain);
        let direction = match param.flags & (param::IN | param::OUT) {
            _ if target(class).is_none() => Direction::Both,
            param::OUT => Direction::Out,
            _ if param.readonly_ref => Direction::In,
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
    Ok(Contract { terms, returns_read_only: marks.readonly_ref && target(result).is_some() })
}

/// Whether `actual` does no more with its byrefs than callers of `declared` assume. Their parameters are matched from
/// the last, as a delegate's target may stand for the first.
pub(crate) fn keeps_contract(world: &World, declared: Method, actual: Method) -> Checked<bool> {
    let (wanted, signature) = (world.signature(declared)?, world.signature(actual)?);
    if !signature.params.iter().chain([&signature.result]).any(|&class| holds_byrefs(class)) {
        return Ok(true);
    }
    let assumed = contract(declared, &wanted.params, wanted.result)?;
    let kept = contract(actual, &signature.params, signature.result)?;
    let taken = || signature.params.iter().zip(&kept.terms).enumerate();
    // A `ref struct` may also be left pointing into itself.
    let has_place_for = |argument: usize| {
        let is_place = |(index, (&param, term)): (usize, (&Class, &Term))| {
            let is_writable = ref_struct_behind(param).is_some() && term.direction != Direction::In;
            is_writable && (index != argument || term.life <= term.promised())
        };
        holds_byrefs(signature.result) || taken().any(is_place)
    };
    let mut pairs = taken().rev().zip(assumed.terms.iter().rev()).filter(|&((_, (&param, _)), _)| holds_byrefs(param));
    let keeps_terms = pairs.all(|((index, (&param, term)), assumed)| {
        let keeps_direction = match (assumed.direction, term.direction) {
            (Direction::In, actual) => actual == Direction::In,
            (Direction::Both, Direction::In) => true,
            (assumed, actual) => assumed == actual || ref_struct_behind(param).is_none(),
        };
        keeps_direction && (term.life >= assumed.life || !has_place_for(index))
    });
    Ok(keeps_terms && (assumed.returns_read_only || !kept.returns_read_only))
}

/// A virtual call of `declared` reaches `actual` with no further check.
pub(crate) fn require_substitute(world: &World, declared: Method, actual: Method) -> Checked {
    if declared == actual || !(declared.assembly.trust.needs_verifying() || actual.assembly.trust.needs_verifying()) {
        return Ok(());
    }
    let is_hidden = declared.assembly.trust.hides_internals() && !access::is_inherited_outside(declared.record.flags);
    if declared.assembly.trust.is_guarded() && actual.assembly.trust.needs_verifying() {
        require!(!is_hidden, "{actual} cannot override {declared}, which is internal to {}", declared.assembly);
        // Its callers would trust the answer as they do their own pointers.
        require!(!is_unchecked_member(world, declared)?, "{actual} cannot override {declared}, which is unsafe");
    }
    require!(!is_hidden, "{actual} cannot override {declared}, which is internal to the base library");
    let (wanted, found) = (world.signature(declared)?, world.signature(actual)?);
    let params = wanted.params.iter().zip(&found.params).skip(usize::from(!declared.is_static()));
    for (&from, &to) in params.chain([(&found.result, &wanted.result)]) {
        require!(passes_unchanged(world, from, to)?, "{actual} does not have the signature of {declared}");
    }
    require!(keeps_contract(world, declared, actual)?, "{actual} may do more with its byrefs than {declared} says");
    Ok(())
}

/// For each of `params`, which start with `this`, whether the method promises not to write through it.
pub fn read_only_params(method: Method, params: &[Class], result: Class) -> Checked<Vec<bool>> {
    Ok(contract(method, params, result)?.terms.iter().map(|term| term.direction == Direction::In).collect())
}
