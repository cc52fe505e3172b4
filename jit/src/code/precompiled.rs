//! Installs code that was saved when the program was built, as each method is first needed.

use std::rc::Rc;

use interp_runtime::Runtime;
use interp_runtime::world::{Assembly, Method};

use super::Jit;
use crate::events::Recorder;
use crate::saved::SavedCode;
use crate::{Stage, Start};

pub struct Precompiled {
    pub address: usize,
    /// If not, the code is only a stand-in for the interpreter, until the method gets hot.
    pub is_profiled: bool,
}

impl Jit {
    /// Takes the program's saved code, if it has any for this build.
    ///
    /// # Safety
    /// Machine code cannot be verified. The file must be one that `interp build` wrote.
    pub unsafe fn adopt(&self, runtime: &Runtime, program: Assembly) {
        if self.settings.debugging.disabled.is_empty()
            && let Some(saved) = SavedCode::open(runtime, program)
        {
            self.saved.borrow_mut().push(Rc::new(saved));
        }
    }

    /// Installs the method's saved code, the first time that it is asked for. May collect, and invalidate other code.
    pub fn precompiled(&self, runtime: &Runtime, method: Method) -> Option<Precompiled> {
        // The host may have bound an import.
        if self.saved.borrow().is_empty() || method.is_import() {
            return None;
        }
        self.load(runtime, method, Start::Call, &[Stage::Profiled, Stage::Unprofiled])
    }

    pub(super) fn load(
        &self,
        runtime: &Runtime,
        method: Method,
        start: Start,
        stages: &[Stage],
    ) -> Option<Precompiled> {
        let files = (0..).map_while(|index| self.saved.borrow().get(index).cloned());
        let saved =
            files.filter(|file| stages.contains(&file.stage)).find_map(|file| file.take(runtime, method, start))?;
        let recorder = Recorder::new(&self.audience, method, start);
        let installed = saved.and_then(|compilation| {
            recorder.loaded(runtime, &compilation);
            let id = self.register(runtime, &compilation.assumptions);
            self.install(runtime, id, (method, start), compilation, None).map_err(|error| error.to_string())
        });
        match installed {
            Ok((code, version)) => {
                recorder.installed(&self.audience, runtime, version, code.address, code.size);
                Some(Precompiled { address: code.address, is_profiled: code.stage == Stage::Profiled })
            }
            Err(reason) => {
                recorder.refused(&self.audience, runtime, format!("its precompiled code is not used: {reason}"));
                None
            }
        }
    }
}
