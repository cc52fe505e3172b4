//! Takes up the profile and the machine code that `interp build` stored in a file.

use interp_profiler::{ProfileError, SavedProfile};
use interp_runtime::world::Assembly;

use super::Machine;
use crate::{Error, Options};

impl Machine {
    /// Does nothing the second time. A training run starts from nothing, so that it sees every method warm up.
    pub fn adopt_caches(&self, program: Assembly, options: &Options) -> Result<(), Error> {
        let Some(jit) = &self.jit else { return Ok(()) };
        if options.is_training || self.adopted.borrow().contains(&program) {
            return Ok(());
        }
        match program.module.section(SavedProfile::SECTION).map(SavedProfile::read) {
            Some(Ok(profile)) => self.runtime.training.adopt_profile(profile),
            None | Some(Err(ProfileError::OtherVersion(_))) => {}
            Some(Err(error)) => return Err(Error::Load(format!("{program}: {error}"))),
        }
        if options.allow_native {
            // SAFETY: only an `unsafe` method sets this option, and its caller vouches for every file.
            unsafe { jit.adopt(&self.runtime, program) };
        }
        self.adopted.borrow_mut().push(program);
        Ok(())
    }
}
