//! What the verifier knows of a variable at one point, and what is left of that where paths meet.

use std::hash::Hash;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Verifier;

/// A variable: the registers come first, then the locals, then one for each `ref struct` that is passed `out`.
pub(super) type Slot = usize;

/// How far a byref, or a `ref struct` that holds some, may travel. Greater ones are more confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Life {
    /// It outlives the call, so it may be left in the caller's variables.
    Caller = 0,
    /// It may leave only as a result, which the caller knows to depend on the arguments.
    Result = 1,
    /// It ends with this frame.
    Frame = 2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fact {
    pub is_written: bool,
    /// A reference is null, or an instance of one of these. A merge keeps them all, as they may share any number of
    /// interfaces, and convert by variance to types that none of them names.
    pub classes: SetId,
    pub life: Life,
    /// A byref that must not be stored through.
    pub is_read_only: bool,
    /// A byref to a `ref struct` points into one of these: locals, or parameters standing for the caller's variables.
    pub variables: SetId,
    pub part: Part,
    /// For an `out` argument, the byrefs in it that may not have been replaced yet, as in [`Part::touched`].
    pub stale: u32,
}

/// Which of a variable's byrefs lie in what a byref points to. They are numbered in order of declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Run { first: u8, count: u8 },
    Unknown,
}

impl Part {
    /// This bit also stands for every later byref.
    const LAST: u32 = u32::BITS - 1;

    /// A bit for each byref that may be in it.
    pub fn touched(self) -> u32 {
        let Self::Run { first, count } = self else { return u32::MAX };
        (0..count).fold(0, |bits, index| bits | 1 << Self::LAST.min(u32::from(first) + u32::from(index)))
    }

    /// A bit for each byref that is surely in it.
    pub fn covered(self) -> u32 {
        match self {
            Self::Whole => u32::MAX,
            Self::Run { .. } => self.touched() & !(1 << Self::LAST),
            Self::Unknown => 0,
        }
    }
}

impl Fact {
    /// True of a number, of null and of a cleared struct. It is the strongest fact.
    pub const ZERO: Self = Self {
        is_written: true,
        classes: SetId::EMPTY,
        life: Life::Caller,
        is_read_only: false,
        variables: SetId::EMPTY,
        part: Part::Whole,
        stale: 0,
    };
    pub const UNWRITTEN: Self = Self { is_written: false, ..Self::ZERO };

    pub fn living(life: Life) -> Self {
        Self { life, ..Self::ZERO }
    }

    /// A byref to a part of what this one points to.
    pub fn interior(self) -> Self {
        Self { part: Part::Unknown, ..self }
    }
}

/// An odd one stands for a set of one member, and an even one for a union. Equal sets may have different ids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SetId(u32);

impl SetId {
    pub const EMPTY: Self = Self(0);
}

/// So many sets of one member are made with no search for an equal one, which is enough for most methods.
const FEW_SINGLES: usize = 256;

/// Small immutable sets, so that a fact is cheap to copy.
pub(super) struct Sets<T> {
    singles: SmallVec<[T; 16]>,
    /// Those past the first few. Each visit of an instruction asks anew, and one may be visited thousands of times.
    later_singles: HashMap<T, SetId>,
    unions: Vec<SmallVec<[T; 2]>>,
    /// How many members have been compared or copied.
    pub effort: usize,
}

impl<T> Default for Sets<T> {
    fn default() -> Self {
        Self { singles: SmallVec::new(), later_singles: HashMap::new(), unions: Vec::new(), effort: 0 }
    }
}

impl<T: Copy + Eq + Hash> Sets<T> {
    pub fn is_unused(&self) -> bool {
        self.singles.is_empty()
    }

    #[inline]
    pub fn members(&self, id: SetId) -> &[T] {
        let index = id.0 as usize / 2;
        match id {
            SetId::EMPTY => &[],
            _ if id.0 % 2 == 1 => std::slice::from_ref(&self.singles[index]),
            _ => &self.unions[index - 1],
        }
    }

    #[inline]
    pub fn single(&mut self, member: T) -> SetId {
        if self.singles.len() < FEW_SINGLES { self.add_single(member) } else { self.intern_single(member) }
    }

    #[inline(never)]
    fn intern_single(&mut self, member: T) -> SetId {
        if let Some(&id) = self.later_singles.get(&member) {
            return id;
        }
        let id = self.add_single(member);
        self.later_singles.insert(member, id);
        id
    }

    #[inline]
    fn add_single(&mut self, member: T) -> SetId {
        self.singles.push(member);
        SetId(u32::try_from(self.singles.len() * 2 - 1).expect("the limit on steps bounds the sets"))
    }

    /// Gives `a` itself if `b` adds nothing to it.
    #[inline]
    pub fn union(&mut self, a: SetId, b: SetId) -> SetId {
        if a == b || b == SetId::EMPTY {
            return a;
        }
        if a == SetId::EMPTY { b } else { self.merge(a, b) }
    }

    fn merge(&mut self, a: SetId, b: SetId) -> SetId {
        if matches!((self.members(a), self.members(b)), ([old], [new]) if old == new) {
            return a;
        }
        self.effort += self.members(a).len() * self.members(b).len();
        let (old, new) = (self.members(a), self.members(b));
        let mut added = new.iter().filter(|member| !old.contains(member)).peekable();
        if added.peek().is_none() {
            return a;
        }
        self.unions.push(old.iter().chain(added).copied().collect());
        SetId(self.unions.len() as u32 * 2)
    }
}

impl Verifier<'_> {
    /// What holds on both paths. Gives `a` itself if `b` does not weaken it.
    #[inline]
    pub(super) fn join(&mut self, a: Fact, b: Fact) -> Fact {
        if a == b { a } else { self.join_unequal(a, b) }
    }

    /// Leaves in `known` what also holds of `arriving`. Tells whether that has changed it.
    #[inline(always)]
    pub(super) fn weaken(&mut self, known: &mut Fact, arriving: Fact) -> bool {
        if *known == arriving {
            return false;
        }
        let joined = self.join_unequal(*known, arriving);
        std::mem::replace(known, joined) != joined
    }

    #[inline(never)]
    fn join_unequal(&mut self, a: Fact, b: Fact) -> Fact {
        if !a.is_written || !b.is_written {
            return Fact::UNWRITTEN;
        }
        Fact {
            is_written: true,
            classes: self.class_sets.union(a.classes, b.classes),
            life: a.life.max(b.life),
            is_read_only: a.is_read_only || b.is_read_only,
            variables: self.variable_sets.union(a.variables, b.variables),
            part: if a.part == b.part { a.part } else { Part::Unknown },
            stale: a.stale | b.stale,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_the_same_singles_again_soon_takes_no_more_room() {
        let mut sets = Sets::default();
        for member in (0..3).cycle().take(10 * FEW_SINGLES) {
            let id = sets.single(member);
            assert_eq!(sets.members(id), [member]);
        }
        assert_eq!(sets.singles.len(), FEW_SINGLES + 3);
    }
}
