//! What a build needs from the interpreter, which lives in a crate above it.

use std::io;
use std::ops::Deref;

use interp_bytecode::ModuleData;
use interp_runtime::world::{Assembly, World};
use interp_runtime::{Console, LoadError, Runtime, Settings};

use crate::BuildError;

pub trait Host {
    /// A world that holds only the base library.
    fn world(&self) -> Result<World, LoadError>;

    /// Attaches an engine that only interprets.
    fn start(&self, runtime: Runtime) -> io::Result<Box<dyn Deref<Target = Runtime>>>;
}

/// A program in a runtime of its own, which has run nothing yet and has no console.
pub struct Loaded {
    /// The main assembly, then those linked in.
    pub assemblies: Vec<Assembly>,
    pub runtime: Box<dyn Deref<Target = Runtime>>,
}

impl Loaded {
    pub fn new(program: &ModuleData, settings: Settings, host: &dyn Host) -> Result<Self, BuildError> {
        let world = host.world()?;
        let assemblies = world.with_linked(world.load_bytes(interp_bytecode::write(program))?)?;
        let console = Console::new(Box::new(io::empty()), Box::new(io::sink()), Box::new(io::sink()));
        Ok(Self { assemblies, runtime: host.start(Runtime::new(world, settings, console)?)? })
    }
}
