//! The objects that must be finalized before they are freed.

use std::collections::VecDeque;

use crate::{Collection, Object};

/// Each object is listed as often as it was registered.
#[derive(Default)]
pub struct FinalizerTable {
    young: Vec<Object>,
    old: Vec<Object>,
    /// Those that were found dead. They are roots until they are taken.
    pub ready: VecDeque<Option<Object>>,
}

impl FinalizerTable {
    pub fn register(&mut self, object: Object) {
        self.young.push(object);
    }

    pub fn count(&self) -> usize {
        self.young.len() + self.old.len() + self.ready.len()
    }

    /// Takes out those that a collection of this kind could find dead.
    pub fn take_affected(&mut self, kind: Collection) -> Vec<Object> {
        let mut affected = if kind == Collection::Major { std::mem::take(&mut self.old) } else { Vec::new() };
        affected.append(&mut self.young);
        affected
    }

    pub fn keep_old(&mut self, object: Object) {
        self.old.push(object);
    }
}
