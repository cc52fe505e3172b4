//! Builds static accesses. Once a class is initialized its check is gone, and its unchanged statics are constants.

use interp_runtime::memory::read;
use interp_runtime::world::{Access, Class, Field, Kind};
use interp_runtime::{Assumption, Fault, Initialization};

use super::{Builder, Path, Site};
use crate::Optimization;
use crate::ir::{Op, Reason, Value};

impl Builder<'_> {
    pub(super) fn initialize(&mut self, at: Site, path: &mut Path, class: Class) -> Result<(), Fault> {
        match self.runtime.initialization(class)? {
            Initialization::Done => {}
            Initialization::Running => self.assume(Assumption::Initializing(class)),
            Initialization::Pending(_) => self.prepare(at, path),
            Initialization::Failed(_) => self.exit(at, path, Reason::Interpreted, None),
        }
        Ok(())
    }

    pub(super) fn load_static(
        &mut self,
        path: &Path,
        field: Field,
        offset: u32,
        access: Access,
    ) -> Result<Value, Fault> {
        // SAFETY: lowering placed this leaf of the field at this offset.
        let bits = unsafe { read(self.runtime.context().base() + offset as usize, access.scalar) };
        let is_settled = !field.is_changing() && self.runtime.initialization(field.owner)? == Initialization::Done;
        if is_settled && self.enables(Optimization::Statics) {
            if !self.assumptions.contains(&Assumption::Unchanged(field)) {
                self.events.fold(field);
            }
            self.assume(Assumption::Unchanged(field));
            return Ok(self.constant(access.scalar.kind(), bits));
        }
        let region = self.graph.region();
        let value = self.load(path, region, offset, access);
        self.predict_bits(value, bits);
        Ok(value)
    }

    /// Compiled code stores only to statics that are already known to change, or whose class is being initialized.
    pub(super) fn before_static_store(&mut self, at: Site, path: &mut Path, field: Field) -> Result<(), Fault> {
        match self.runtime.initialization(field.owner)? {
            _ if field.is_changing() => {}
            Initialization::Running => self.assume(Assumption::Initializing(field.owner)),
            _ => self.prepare(at, path),
        }
        Ok(())
    }

    pub(super) fn static_address(&mut self, at: Site, path: &mut Path, field: Field) -> Result<Value, Fault> {
        if !field.is_changing() && !field.is_read_only() {
            self.prepare(at, path);
        }
        let region = self.graph.region();
        Ok(self.emit(path, Op::Offset(self.runtime.static_offset(field)? as i32), &[region], Kind::Addr))
    }
}
