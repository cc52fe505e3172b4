//! Weak handles. A minor collection looks only at those that may have a young target.

use crate::{Collection, Object};

#[derive(Default)]
pub struct WeakTable {
    entries: Vec<WeakEntry>,
    free: Vec<usize>,
    /// The entries whose `is_recent` is set.
    recent: Vec<usize>,
}

/// When a handle lets go of a target that has a finalizer, or that only such an object leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weakness {
    /// As soon as the program cannot reach it.
    #[default]
    Short,
    /// Once no finalizer can reach it either.
    Long,
}

#[derive(Default)]
struct WeakEntry {
    target: Option<Object>,
    weakness: Weakness,
    is_recent: bool,
}

/// What a collection did to an object.
pub enum Fate {
    Dead,
    Old(Object),
    StillYoung,
}

/// Brings a weak reference up to date. Gives true if its target is still young.
pub fn follow(reference: &mut Option<Object>, fate: impl Fn(Object) -> Fate) -> bool {
    match reference.map(fate) {
        None | Some(Fate::Dead) => *reference = None,
        Some(Fate::Old(object)) => *reference = Some(object),
        Some(Fate::StillYoung) => return true,
    }
    false
}

impl WeakTable {
    pub fn insert(&mut self, target: Option<Object>, weakness: Weakness) -> usize {
        let weak = self.free.pop().unwrap_or_else(|| {
            self.entries.push(WeakEntry::default());
            self.entries.len() - 1
        });
        self.entries[weak].weakness = weakness;
        self.set(weak, target);
        weak
    }

    pub fn get(&self, weak: usize) -> Option<Object> {
        self.entries[weak].target
    }

    pub fn set(&mut self, weak: usize, target: Option<Object>) {
        let entry = &mut self.entries[weak];
        entry.target = target;
        if !std::mem::replace(&mut entry.is_recent, true) {
            self.recent.push(weak);
        }
    }

    pub fn remove(&mut self, weak: usize) {
        self.entries[weak].target = None;
        self.free.push(weak);
    }

    /// Empties the short handles whose targets are dead so far.
    pub fn clear_short(&mut self, kind: Collection, is_dead: impl Fn(Object) -> bool) {
        let clear = |entry: &mut WeakEntry| {
            if entry.weakness == Weakness::Short && entry.target.is_some_and(&is_dead) {
                entry.target = None;
            }
        };
        match kind {
            Collection::Minor => self.recent.iter().for_each(|&weak| clear(&mut self.entries[weak])),
            Collection::Major => self.entries.iter_mut().for_each(clear),
        }
    }

    pub fn update(&mut self, kind: Collection, fate: impl Fn(Object) -> Fate) {
        let update = |entry: &mut WeakEntry| follow(&mut entry.target, &fate);
        match kind {
            Collection::Minor => self.recent.retain(|&weak| {
                let entry = &mut self.entries[weak];
                entry.is_recent = update(entry);
                entry.is_recent
            }),
            Collection::Major => self.entries.iter_mut().for_each(|entry| _ = update(entry)),
        }
    }
}
