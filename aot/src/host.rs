//! What a build needs from the interpreter, which lives in a crate above it.

use std::io;
use std::ops::Deref;

use interp_bytecode::{Module, ModuleData};
use interp_runtime::world::{Assembly, World};
use interp_runtime::{Console, LoadError, Runtime, Settings};

use crate::BuildError;

pub trait Host {
    fn base_library(&self) -> Result<Module, LoadError>;

    /// Attaches an engine that only interprets.
    fn start(&self, runtime: Runtime) -> io::Result<Box<dyn Started>>;
}

pub trait Started: Deref<Target = Runtime> {
    /// Lets `work` allocate and run managed code on the calling thread.
    fn enter(&self, work: &mut dyn FnMut());
}

/// A world that holds only the base library.
pub(crate) fn new_world(host: &dyn Host) -> Result<World, LoadError> {
    let base_library = host.base_library()?;
    // SAFETY: each step of a build keeps its handles beside their world, and gives out only module data and text.
    unsafe { World::new(base_library) }
}

/// A program in a runtime of its own, which has run nothing yet and has no console.
pub struct Loaded {
    /// The main assembly, then those linked in.
    pub assemblies: Vec<Assembly>,
    pub runtime: Box<dyn Started>,
}

impl Loaded {
    pub fn new(program: &ModuleData, settings: Settings, host: &dyn Host) -> Result<Self, BuildError> {
        Self::from_file(interp_bytecode::write(program), settings, host)
    }

    pub fn from_file(file: Vec<u8>, settings: Settings, host: &dyn Host) -> Result<Self, BuildError> {
        let world = new_world(host)?;
        let assemblies = world.with_linked(world.load_bytes(file)?)?;
        let console = Console::new(interp_runtime::Input::Empty, Box::new(io::sink()), Box::new(io::sink()));
        Ok(Self { assemblies, runtime: host.start(Runtime::new(world, settings, console)?)? })
    }
}
