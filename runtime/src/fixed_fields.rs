//! Learns which fields are *fixed*: written only by a constructor, in the object that it was called to construct.
//!
//! With one thread, every frame that waits while a constructor runs has waited since that constructor was called. So
//! it can have read the object only if the object is older than its call, and then it is waiting at a call of a
//! constructor. No other call can change a fixed field that its caller has read, wherever `this` has gone meanwhile.
//!
//! Any other writer is noted as it is lowered, or as reflection or the host asks to write. Lowering may happen where
//! no code can be invalidated, so that waits for [`Assumptions::settle_writes`].

use crate::world::{Class, Field, Place, Trust, flags};
use crate::{Assumption, Assumptions, Cause, Fault};

impl Class {
    /// The runtime and unverified code write the other assemblies' fields unseen, and the marshaller those with a
    /// layout. A struct can be overwritten whole.
    pub(crate) fn may_have_fixed_fields(self) -> bool {
        let Some(definition) = self.definition() else { return false };
        definition.assembly.trust == Trust::Program
            && self.is_reference()
            && !definition.has_flag(flags::class::SEQUENTIAL_LAYOUT)
            && !definition.has_flag(flags::class::EXPLICIT_LAYOUT)
    }
}

impl Field {
    /// Whether [`Assumption::Fixed`] holds so far.
    pub fn is_fixed(self) -> bool {
        !self.is_changing()
            && !self.is_static()
            && self.owner.may_have_fixed_fields()
            && self.place() == Place::Field(self)
    }
}

impl Assumptions {
    /// Something other than its constructor may write an instance field, once [`Self::settle_writes`] has been called.
    pub(crate) fn note_write(&self, field: Field, cause: Cause) {
        if !field.changing.replace(true) && self.has_dependents(Assumption::Fixed(field)) {
            self.unsettled_writes.borrow_mut().push((field, cause));
        }
    }

    /// The same for all that a constructor of `class` may write, when it is to run on an object that may be old.
    pub(crate) fn note_construction_again(&self, class: Class) -> Result<(), Fault> {
        for &owner in self.world.ancestors(class)?.iter() {
            if owner.may_have_fixed_fields() {
                for &field in &self.world.field_layout(owner)?.fields {
                    self.note_write(field, Cause::ConstructorCall);
                }
            }
        }
        Ok(())
    }

    /// Whether some code still takes a field for fixed that a lowered method writes.
    pub(crate) fn has_unsettled_writes(&self) -> bool {
        !self.unsettled_writes.borrow().is_empty()
    }

    /// Must come between lowering a method and running any of its ops, wherever they are copied to.
    pub fn settle_writes(&self) {
        for (field, cause) in self.unsettled_writes.take() {
            self.break_assumption(Assumption::Fixed(field), cause);
        }
    }
}
