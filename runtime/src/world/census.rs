//! Lists what has been made so far, in no particular order.

use super::{Class, Field, World};

impl World {
    pub(crate) fn known_classes(&self) -> Vec<Class> {
        self.classes.borrow().values().copied().collect()
    }

    pub(crate) fn known_fields(&self) -> Vec<Field> {
        self.fields.borrow().values().copied().collect()
    }
}
