//! Which code can lose its turn against its will.
//!
//! A program's can, and the framework's, at the start of a method and of each turn of a loop. The base library's cannot,
//! so it needs no locks, apart from the long computations that it marks as preemptible.

use std::cell::RefCell;

use hashbrown::HashMap;
use interp_bytecode::{ClassId, DetailsId, MethodId};

use crate::world::{Assembly, Method};

const MARK: &str = "Interp.PreemptibleAttribute";

/// Only the base library is ever looked at, so ids will do for keys.
#[derive(Default)]
pub(super) struct Preemption {
    methods: RefCell<HashMap<MethodId, bool>>,
    /// Of classes.
    details: RefCell<HashMap<DetailsId, bool>>,
}

impl Preemption {
    pub fn applies_to(&self, method: Method) -> bool {
        !method.assembly.trust.runs_undivided()
            || *self.methods.borrow_mut().entry(method.id).or_insert_with(|| self.is_marked(method))
    }

    fn is_marked(&self, method: Method) -> bool {
        let (assembly, Some(definition)) = (method.assembly, method.owner.definition()) else { return false };
        let enclosing = |class: Option<ClassId>| assembly.module.class(class?).ok();
        let mut outer = std::iter::successors(enclosing(definition.record.enclosing), |it| enclosing(it.enclosing));
        assembly.has_attribute(method.record.details, MARK)
            || self.marks_class(assembly, definition.record.details)
            || outer.any(|class| self.marks_class(assembly, class.details))
    }

    fn marks_class(&self, assembly: Assembly, details: Option<DetailsId>) -> bool {
        let Some(id) = details else { return false };
        *self.details.borrow_mut().entry(id).or_insert_with(|| assembly.has_attribute(details, MARK))
    }
}
