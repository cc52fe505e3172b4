//! What happens as a running program meets something missing: it is asked for an assembly, and its user is told.

use crate::world::Assembly;
use crate::{Abrupt, Fault, Handle, Runtime};

impl Runtime {
    /// Raises `AppDomain.AssemblyResolve` for an assembly that `user` refers to.
    pub(crate) fn ask_for_assembly(&self, name: &str, user: Assembly) -> Result<(), Abrupt> {
        let word = self.run_hook("SupplyAssembly", &[self.new_string(name)?.address() as u64, user.to_word()])?[0];
        if word != 0 {
            // SAFETY: the hook gives 0 or the handle of an assembly.
            self.supply_assembly(name, unsafe { Handle::from_word(word) });
        }
        Ok(())
    }

    /// Says once of each missing thing that it has been reached, since the program may swallow the exception.
    pub(crate) fn announce_lack(&self, fault: &Fault) {
        let Some(lack) = &fault.lack else { return };
        if self.settings.announce_missing && self.announced.borrow_mut().insert(lack.clone()) {
            let line = format!("interp: missing: {fault}").replace(char::is_control, "\u{fffd}");
            self.console().report(&(line + "\n"));
        }
    }
}
