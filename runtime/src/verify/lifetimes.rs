//! Keeps byrefs, and the `ref struct`s that hold them, from outliving what they point to.
//!
//! These are C#'s rules, with each variable's scope inferred from what it holds. A method's signature is a contract:
//! the callee is held to what it says may be kept of each argument, and the caller assumes that all of that was kept.
//! No field is a byref to a `ref struct`, so one level of indirection is all there is to follow.

use interp_bytecode::Reg;
use smallvec::{SmallVec, smallvec};

use super::contracts::{Direction, contract, holds_byrefs, ref_struct_behind};
use super::facts::{Part, SetId};
use super::{Checked, Fact, Life, Slot, Sort, Verifier, require};
use crate::world::{Class, Field, Method, Signature};

/// A `ref struct` that takes more steps than this to count is taken to hold this many byrefs.
const MANY_BYREFS: u8 = 128;

/// What is owed to the caller for one argument.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    /// How long the caller takes the contents of the `ref struct` behind it to live.
    life: Life,
    /// If the caller takes them to be replaced, the slot whose fact says which of them are still the old ones.
    progress: Option<Slot>,
}

impl Verifier<'_> {
    /// Holds this method to its own contract.
    pub(super) fn receive_byrefs(&mut self, Signature { params, result }: &Signature) -> Checked {
        if self.is_lenient() || !params.iter().chain([result]).any(|&class| holds_byrefs(class)) {
            return Ok(());
        }
        let own = contract(self.method, params, *result)?;
        self.returns_read_only = own.returns_read_only;
        self.promises = own.terms.iter().map(|term| Promise { life: term.promised(), progress: None }).collect();
        for (slot, (&param, term)) in params.iter().zip(own.terms).enumerate() {
            if !holds_byrefs(param) {
                continue;
            }
            self.facts[slot].life = term.life;
            self.facts[slot].is_read_only = term.direction == Direction::In;
            let Some(class) = ref_struct_behind(param) else { continue };
            self.facts[slot].variables = self.variable_sets.single(slot);
            if term.direction == Direction::Out {
                self.promises[slot].progress = Some(self.facts.len());
                let stale = Part::Run { first: 0, count: self.byref_count(class)? }.touched();
                self.declared.push((class, Sort::Struct(class)));
                self.facts.push(Fact { stale, ..Fact::ZERO });
            }
        }
        Ok(())
    }

    fn byref_count(&self, class: Class) -> Checked<u8> {
        let (mut pending, mut count): (SmallVec<[Class; 4]>, _) = (smallvec![class], 0);
        for _ in 0..MANY_BYREFS {
            let Some(class) = pending.pop() else { return Ok(count) };
            if class.is_byref_like() {
                let fields = self.world.instance_fields(class)?;
                pending.extend(fields.iter().map(|field| field.ty).filter(|&ty| holds_byrefs(ty)));
            } else {
                count += 1;
            }
        }
        Ok(MANY_BYREFS)
    }

    /// A byref to a field of the struct that `owner` points to.
    pub(super) fn to_field(&self, owner: Fact, field: Field) -> Checked<Fact> {
        let mut first = match owner.part {
            Part::Whole if holds_byrefs(field.ty) => 0,
            Part::Run { first, .. } if holds_byrefs(field.ty) => first,
            _ => return Ok(owner.interior()),
        };
        let fields = self.world.instance_fields(field.owner)?;
        let holders = || fields.iter().filter(|other| holds_byrefs(other.ty));
        if holders().count() == 1 {
            return Ok(owner);
        }
        for earlier in holders().take_while(|&&other| other != field) {
            first = first.saturating_add(self.byref_count(earlier.ty)?);
        }
        Ok(Fact { part: Part::Run { first, count: self.byref_count(field.ty)? }, ..owner })
    }

    /// `value` is the result, or [`Fact::ZERO`] if there is none.
    pub(super) fn require_returnable(&self, value: Fact) -> Checked {
        if self.is_lenient() {
            return Ok(());
        }
        require!(value.life <= Life::Result, "the result holds a byref that may end with the call");
        require!(!value.is_read_only || self.returns_read_only, "the byref is read-only, but the result is not");
        for (index, promise) in self.promises.iter().enumerate() {
            let is_kept = promise.progress.is_none_or(|slot| self.facts[slot].stale == 0);
            require!(is_kept, "argument {index} is `out`, but may still hold the byrefs that it came with");
        }
        Ok(())
    }

    /// How long the byrefs live in the `ref struct` that `address` points to.
    #[inline]
    pub(super) fn contents(&self, address: Fact) -> Life {
        if address.variables == SetId::EMPTY { Life::Caller } else { self.contents_of_variables(address) }
    }

    fn contents_of_variables(&self, address: Fact) -> Life {
        let is_stale = |&slot: &Slot| {
            let progress = self.promises.get(slot).and_then(|promise| promise.progress);
            progress.is_some_and(|progress| self.facts[progress].stale & address.part.touched() != 0)
        };
        // The caller vouches for the old contents of an `out` argument only while the call lasts.
        let variables = self.variable_sets.members(address.variables);
        if variables.iter().any(is_stale) { Life::Frame } else { self.written_contents(address) }
    }

    fn written_contents(&self, address: Fact) -> Life {
        let life = |&slot: &Slot| self.promises.get(slot).map_or(self.facts[slot].life, |promise| promise.life);
        self.variable_sets.members(address.variables).iter().map(life).max().unwrap_or(Life::Caller)
    }

    /// Notes that byrefs of this life replace what `address` points to.
    pub(super) fn overwrite(&mut self, address: Fact, life: Life) -> Checked {
        let variables = SmallVec::<[_; 2]>::from_slice(self.variable_sets.members(address.variables));
        let part = if variables.len() == 1 { address.part } else { Part::Unknown };
        for slot in variables {
            let Some(&promise) = self.promises.get(slot) else {
                let kept = if part == Part::Whole { Life::Caller } else { self.facts[slot].life };
                self.set(slot, Fact::living(life.max(kept)));
                continue;
            };
            require!(life <= promise.life, "a byref may be left in argument {slot}, which outlives it");
            if let Some(progress) = promise.progress {
                self.set(progress, Fact { stale: self.facts[progress].stale & !part.covered(), ..Fact::ZERO });
            }
        }
        Ok(())
    }

    fn may_alias(&self, a: Fact, b: Fact) -> bool {
        let (a, b) = (self.variable_sets.members(a.variables), self.variable_sets.members(b.variables));
        a.iter().any(|slot| b.contains(slot))
    }

    /// Assumes the most that the callee's contract allows. Gives what is known of any byrefs in the result.
    /// `first` is what is known of the first argument, if there is one.
    #[inline]
    pub(super) fn pass_byrefs(
        &mut self,
        callee: Method,
        params: &[Class],
        first: Option<Fact>,
        others: &[Reg],
        result: Class,
    ) -> Checked<Fact> {
        let matters = holds_byrefs(result)
            || first.is_some_and(|arg| arg.is_read_only)
            || self.facts_of(others).any(|arg| arg.is_read_only)
            || params.iter().any(|&param| ref_struct_behind(param).is_some());
        if self.is_lenient() || !matters {
            return Ok(Fact::ZERO);
        }
        self.apply_contract(callee, params, first, others, result)
    }

    #[inline(never)]
    fn apply_contract(
        &mut self,
        callee: Method,
        params: &[Class],
        first: Option<Fact>,
        others: &[Reg],
        result: Class,
    ) -> Checked<Fact> {
        let args: SmallVec<[Fact; 8]> = first.into_iter().chain(self.facts_of(others)).collect();
        let args = &args[..];
        let contract = contract(callee, params, result)?;
        let passed = || params.iter().zip(args).zip(&contract.terms).map(|((&param, &arg), &term)| (param, arg, term));
        let places = || passed().filter(|&(param, ..)| ref_struct_behind(param).is_some());

        // The shortest lives that the callee may return, and that it may leave in a `ref` argument.
        let (mut returned, mut left) = (Life::Caller, Life::Caller);
        let mut aliased = Fact::ZERO.interior();
        for (index, (param, arg, term)) in passed().enumerate() {
            let is_respected = !arg.is_read_only || term.direction == Direction::In;
            require!(is_respected, "argument {index} is a read-only byref, but {callee} may write to it");
            match term.life {
                Life::Caller => left = left.max(arg.life),
                Life::Result => returned = returned.max(arg.life),
                Life::Frame => continue,
            }
            if ref_struct_behind(param).is_some() {
                aliased = self.join(aliased, arg);
            }
        }
        let mut shares_output = false;
        for (index, (_, arg, term)) in places().enumerate() {
            if term.direction != Direction::Out {
                left = left.max(self.contents(arg));
                continue;
            }
            // A filter may write to the variable after the callee has, and the callee may then go on.
            if self.is_filtered {
                left = left.max(self.written_contents(arg));
            }
            shares_output |= places().enumerate().any(|(at, (_, other, _))| at != index && self.may_alias(arg, other));
        }
        returned = returned.max(left);
        // What the callee puts in an `out` argument, it can read back through the other, as if that were older.
        if shares_output {
            left = returned;
        }

        for (_, arg, term) in places() {
            match term.direction {
                Direction::In => {}
                Direction::Out => self.overwrite(arg, returned)?,
                Direction::Both => self.overwrite(arg.interior(), left)?,
            }
        }
        let fact = if ref_struct_behind(result).is_some() { aliased } else { Fact::living(returned) };
        Ok(Fact { is_read_only: contract.returns_read_only, ..fact })
    }
}
