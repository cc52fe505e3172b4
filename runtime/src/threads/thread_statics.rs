//! `[ThreadStatic]` fields.
//!
//! Each lies where any static would, and holds the value of the thread that has the turn. The values are exchanged when
//! another thread gets it. So both tiers treat these as plain statics, and a byref to one is right whenever its thread runs.

use std::ops::Range;

use hashbrown::HashMap;

use super::SeatId;
use crate::memory::Context;
use crate::{Assumptions, Cause, Statics};

pub(super) struct ThreadStatics {
    /// The words that each takes, counting from the base of the shared region.
    places: Vec<Range<usize>>,
    /// Whose values are in those places. None if that thread has ended.
    owner: Option<SeatId>,
    /// The values of the other threads, in the order of the places. A field that is new to a thread is zero.
    saved: HashMap<SeatId, Vec<usize>>,
}

impl ThreadStatics {
    pub fn new() -> Self {
        Self { places: Vec::new(), owner: Some(SeatId::HOST), saved: HashMap::new() }
    }

    /// Finds them among the statics that are new since the last switch, so a program with one thread never looks.
    pub fn find_new(statics: &Statics, assumptions: &Assumptions) -> Vec<Range<usize>> {
        let mut found = statics.take_newly_placed();
        found.retain(|(field, _)| {
            let marks = |owner: crate::world::Definition| {
                owner.assembly.has_attribute(field.record.details, "System.ThreadStaticAttribute")
            };
            field.owner.definition().is_some_and(marks)
        });
        found.iter().for_each(|&(field, _)| assumptions.mark_changing(field, Cause::ThreadSwitch));
        found.into_iter().map(|(_, bytes)| bytes.start / 8..bytes.end.div_ceil(8)).collect()
    }

    pub fn add(&mut self, places: Vec<Range<usize>>) {
        self.places.extend(places);
    }

    pub fn switch_to(&mut self, thread: SeatId, context: &Context) {
        if self.owner == Some(thread) {
            return;
        }
        let mut values = self.saved.remove(&thread).unwrap_or_default();
        values.resize(self.places.iter().map(Range::len).sum(), 0);
        for (word, value) in self.places.iter().cloned().flatten().zip(&mut values) {
            // SAFETY: the word is part of a static, and gets zero or what it held before. Statics need no barrier.
            *value = unsafe { (context.base() as *mut usize).add(word).replace(*value) };
        }
        if let Some(former) = self.owner.replace(thread) {
            self.saved.insert(former, values);
        }
    }

    /// The thread whose values are in place has ended.
    pub fn abandon(&mut self) {
        self.owner = None;
    }

    /// Shows the saved values, which pin what they point to.
    pub fn scan(&self, visit: &mut dyn FnMut(&[usize])) {
        self.saved.values().for_each(|values| visit(values));
    }
}
