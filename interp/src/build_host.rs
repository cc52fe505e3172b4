//! Lends the interpreter to `interp build`.

use std::io;
use std::ops::Deref;
use std::path::PathBuf;
use std::pin::Pin;

use interp_bytecode::Module;
use interp_runtime::world::read_module;
use interp_runtime::{LoadError, Runtime};

use crate::Options;
use crate::machine::Machine;

/// Makes the runtimes that `interp build` needs.
pub struct BuildHost {
    /// Another build of the base library.
    pub corelib: Option<PathBuf>,
}

struct Started(Pin<Box<Machine>>);

impl Deref for Started {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.0.runtime
    }
}

impl interp_aot::Started for Started {
    fn enter(&self, work: &mut dyn FnMut()) {
        self.0.on_this_thread(work);
    }
}

impl interp_aot::Host for BuildHost {
    fn base_library(&self) -> Result<Module, LoadError> {
        match &self.corelib {
            Some(path) => read_module(path),
            None => Ok(interp_corelib::open()?),
        }
    }

    fn start(&self, runtime: Runtime) -> io::Result<Box<dyn interp_aot::Started>> {
        let machine = Machine::new(runtime, &Options { jit: false, ..Options::default() });
        Ok(Box::new(Started(machine.map_err(|error| io::Error::other(error.to_string()))?)))
    }
}
