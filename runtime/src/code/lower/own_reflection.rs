//! Lets the few methods of a guarded framework that need to reflect on their own assembly's internals do so.
//!
//! The leave is in their call instructions. No stack is walked and no handle carries it, so it passes to nothing that
//! they call or return.

use super::{Builder, Value};
use crate::world::{Kind, Method};
use crate::{Fault, Symbol};

impl Builder<'_> {
    /// Calls the namesake in `Interp.Reflection.OwnMembers`, which takes the calling method first and then any receiver.
    /// Gives false, and emits nothing, for any other call.
    pub(super) fn call_on_own_members(
        &mut self,
        callee: Method,
        args: &[Value],
        dst: Option<Value>,
    ) -> Result<bool, Fault> {
        if !self.method.reflects_on_its_own() || !callee.assembly.trust.defines_known_classes() {
            return Ok(false);
        }
        let runtime = self.runtime;
        let wanted = runtime.signature(callee)?;
        let is_alike = |other| {
            let other = runtime.signature(other);
            other.is_ok_and(|other| other.params.get(1..) == Some(&wanted.params) && other.result == wanted.result)
        };
        let class = runtime.library_class("Interp.Reflection.OwnMembers", &[])?;
        let Some(namesake) = runtime.find_method(class, callee.name, is_alike)? else { return Ok(false) };
        let handle = self.symbol(Symbol::MethodHandle(self.method))?;
        let caller = self.constant(Kind::I64, handle);
        self.call_direct(namesake, &[&[self.scalar(caller)?], args].concat(), dst)?;
        Ok(true)
    }
}
