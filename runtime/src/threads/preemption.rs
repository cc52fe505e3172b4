//! Which code can lose its turn against its will.
//!
//! A program's can, and the framework's, at the start of a method and of each turn of a loop. The base library's cannot,
//! so it needs no locks, apart from the long computations that it marks as preemptible.

use std::cell::RefCell;

use hashbrown::HashMap;

use crate::world::Method;

const MARK: &str = "Interp.PreemptibleAttribute";

#[derive(Default)]
pub(super) struct Preemption {
    is_marked: RefCell<HashMap<Method, bool>>,
}

impl Preemption {
    pub fn applies_to(&self, method: Method) -> bool {
        !method.assembly.trust.runs_undivided()
            || *self.is_marked.borrow_mut().entry(method).or_insert_with(|| is_marked(method))
    }
}

fn is_marked(method: Method) -> bool {
    let assembly = method.assembly;
    let own_class = method.owner.definition().map(|definition| definition.record.clone());
    let mut classes = std::iter::successors(own_class, |class| assembly.module.class(class.enclosing?).ok());
    assembly.has_attribute(method.record.details, MARK)
        || classes.any(|class| assembly.has_attribute(class.details, MARK))
}
