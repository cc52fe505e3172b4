//! Ephemerons: pairs of a key and a value, where the value lives only while something else keeps the key alive.
//!
//! Each pair has an owner, and is freed when its owner dies. A minor collection looks only at the pairs that may
//! mention a young object.

use crate::weak::{Fate, follow};
use crate::{Collection, Object};

#[derive(Default)]
pub struct EphemeronTable {
    pub entries: Vec<Ephemeron>,
    free: Vec<usize>,
    /// The entries whose `is_recent` is set.
    recent: Vec<usize>,
}

#[derive(Default)]
pub struct Ephemeron {
    /// None if the entry is free.
    pub owner: Option<Object>,
    pub key: Option<Object>,
    /// None if the key is.
    pub value: Option<Object>,
    is_recent: bool,
}

impl EphemeronTable {
    pub fn insert(&mut self, owner: Object) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Ephemeron::default());
            self.entries.len() - 1
        });
        self.entries[index].owner = Some(owner);
        self.set(index, None, None);
        index
    }

    pub fn set(&mut self, index: usize, key: Option<Object>, value: Option<Object>) {
        let entry = &mut self.entries[index];
        entry.key = key;
        entry.value = key.and(value);
        if !std::mem::replace(&mut entry.is_recent, true) {
            self.recent.push(index);
        }
    }

    /// The entries that a collection of this kind could change.
    pub fn affected_by(&self, kind: Collection) -> Vec<usize> {
        match kind {
            Collection::Minor => self.recent.clone(),
            Collection::Major => (0..self.entries.len()).collect(),
        }
    }

    /// Follows the owners and keys that moved, and drops what died. The values that survive must have been traced.
    pub fn update(&mut self, kind: Collection, fate: impl Fn(Object) -> Fate) {
        for index in self.affected_by(kind) {
            let entry = &mut self.entries[index];
            let was_in_use = entry.owner.is_some();
            let is_owner_young = follow(&mut entry.owner, &fate);
            let is_key_young = follow(&mut entry.key, &fate);
            if entry.owner.is_none() || entry.key.is_none() {
                (entry.key, entry.value) = (None, None);
            }
            if was_in_use && entry.owner.is_none() {
                self.free.push(index);
            }
            if kind == Collection::Minor {
                entry.is_recent = is_owner_young || is_key_young;
            }
        }
        self.recent.retain(|&index| self.entries[index].is_recent);
    }
}
