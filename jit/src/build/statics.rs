//! Builds static accesses. Once a class is initialized its check is gone, and its unchanged statics are constants.

use interp_profiler::Effort;
use interp_runtime::memory::read;
use interp_runtime::world::{Access, Class, Field};
use interp_runtime::{Assumption, Fault, Initialization, Symbol};

use super::{Builder, Path, ScopedOp};
use crate::events::Decision;
use crate::ir::{Reason, Value};
use crate::{Optimization, Stage};

impl Builder<'_, '_> {
    pub(super) fn initialize(&mut self, at: ScopedOp, path: &mut Path, class: Class) -> Result<(), Fault> {
        match self.runtime.statics.initialization(class)? {
            Initialization::Done | Initialization::Pending(_) => self.require(at, path, Symbol::Initialized(class))?,
            Initialization::Running if self.is_constructing(class) => self.assume(Assumption::Initializing(class)),
            Initialization::Running => self.prepare(at, path),
            Initialization::Failed(_) => self.exit(at, path, Reason::Interpreted, None),
        }
        Ok(())
    }

    fn is_constructing(&self, class: Class) -> bool {
        self.runtime.statics.is_constructing(class, self.runtime.threads.identity())
    }

    pub(super) fn load_static(
        &mut self,
        at: ScopedOp,
        path: &Path,
        field: Field,
        offset: u32,
        access: Access,
    ) -> Result<Value, Fault> {
        // SAFETY: lowering placed this leaf of the field at this offset.
        let bits = unsafe { read(self.runtime.context().base() + offset as usize, access.scalar) };
        let is_settled =
            !field.is_changing() && self.runtime.statics.initialization(field.owner)? == Initialization::Done;
        // With no profile, nothing says that a static which can change will not.
        let is_trusting = self.stage != Stage::Unprofiled && self.settings.policy.allows_folding(&self.root.profile);
        let may_stay = field.is_read_only() || (is_trusting && self.effort == Effort::Full);
        self.has_held_back |= is_settled && !may_stay;
        if is_settled && may_stay && self.enables(Optimization::Statics) {
            if !self.assumptions.contains(&Assumption::Unchanged(field)) {
                self.note(|| Decision::Fold(field));
            }
            self.assume(Assumption::Unchanged(field));
            return Ok(self.constant(access.scalar.kind(), bits));
        }
        let (address, offset) = self.within_static(field, offset)?;
        let value = self.load(path, address, offset, access);
        self.predict_bits(value, bits);
        // A live compile would fold the value, or could at least look at the object.
        let is_unseen = bits == 0 && field.ty.is_reference() && self.predict_from_training(value, field);
        if self.stage != Stage::Live && (!field.is_changing() || is_unseen) {
            self.count_shortfall(at, path);
            self.provisions.unfolded.push(value);
        }
        Ok(value)
    }

    /// The static's address, and how far into it an offset in the region is.
    pub(super) fn within_static(&mut self, field: Field, offset: u32) -> Result<(Value, u32), Fault> {
        Ok((self.place_of(field)?, offset - self.runtime.statics.static_offset(field)?))
    }

    /// Compiled code stores only to statics that are already known to change, or whose class is being initialized.
    pub(super) fn before_static_store(&mut self, at: ScopedOp, path: &mut Path, field: Field) -> Result<(), Fault> {
        match self.runtime.statics.initialization(field.owner)? {
            Initialization::Running if !field.is_changing() => self.assume(Assumption::Initializing(field.owner)),
            _ => self.require(at, path, Symbol::Changing(field))?,
        }
        Ok(())
    }

    pub(super) fn static_address(&mut self, at: ScopedOp, path: &mut Path, field: Field) -> Result<Value, Fault> {
        if !field.is_read_only() {
            self.require(at, path, Symbol::Changing(field))?;
        }
        self.place_of(field)
    }

    fn place_of(&mut self, field: Field) -> Result<Value, Fault> {
        let address = self.in_region(Symbol::Static(field))?;
        self.graph.extents.insert(address, self.runtime.layout(field.ty)?.size);
        Ok(address)
    }
}
