//! One running program: the parts that it is made of, and how they are put together.
//!
//! Each part holds the ones that it needs, which are all above it in [`Runtime`]. Code that needs only one takes only that.

use std::cell::OnceCell;
use std::io;
use std::ops::Deref;
use std::rc::Rc;

use interp_gc::Allowance;

use crate::code::Monitor;
use crate::cultures::{CultureChoice, Cultures};
use crate::engine::EngineLink;
use crate::memory::{Context, Tables};
use crate::saved::Training;
use crate::verify::UnsafeCode;
use crate::world::World;
use crate::{
    Assumptions, Console, Engine, Fault, Hooks, Interrupts, Objects, Observation, Permissions, Process, Statics,
    Symbols, Threads,
};

#[derive(Clone, Default)]
pub struct Settings {
    pub unsafe_code: UnsafeCode,
    /// Trusts the parts of a built file that cannot be verified.
    pub allow_native: bool,
    pub stress_gc: bool,
    /// Cuts threads' turns short, at points that this seed chooses.
    pub stress_threads: Option<u64>,
    pub max_heap: Option<usize>,
    /// Lets the program be interrupted, at the cost of a check in each compiled loop.
    pub polls: bool,
    /// Writes a line to the error stream the first time that each missing thing is reached.
    pub announce_missing: bool,
    pub cultures: CultureChoice,
}

impl Settings {
    /// The base library relies on the state of its objects, so a forged one is as strong as machine code or a pointer.
    /// It would get past the verifier in an assembly that has no pointers, so merely allowing those is not enough.
    fn trusts_caches(&self) -> bool {
        self.allow_native || self.unsafe_code == UnsafeCode::VouchedFor
    }
}

pub struct Runtime {
    pub settings: Settings,
    /// What the runtime's reservations are shares of.
    pub allowance: Allowance,
    /// Watches each method that is lowered from now on.
    pub monitor: OnceCell<Rc<dyn Monitor>>,
    engine: EngineLink,
    world: Rc<World>,
    pub observation: Rc<Observation>,
    pub tables: Rc<Tables>,
    pub interrupts: Rc<Interrupts>,
    pub assumptions: Rc<Assumptions>,
    pub training: Training,
    pub objects: Rc<Objects>,
    pub statics: Rc<Statics>,
    pub threads: Rc<Threads>,
    pub process: Rc<Process>,
    pub hooks: Hooks,
    pub symbols: Symbols,
    pub(crate) cultures: Cultures,
}

impl Deref for Runtime {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl Runtime {
    pub fn new(world: World, settings: Settings, console: Console) -> io::Result<Self> {
        let (world, engine, allowance) = (Rc::new(world), EngineLink::default(), Allowance::of_this_process());
        let observation = Rc::<Observation>::default();
        let tables = Rc::new(Tables::new(world.clone(), engine.clone(), allowance)?);
        let assumptions = Rc::new(Assumptions::new(world.clone(), tables.clone(), engine.clone()));
        let interrupts = Rc::new(Interrupts::new(tables.clone(), settings.polls));
        let heap = interp_gc::Config { max_bytes: settings.max_heap, stress: settings.stress_gc };
        let objects =
            Rc::new(Objects::new(assumptions.clone(), observation.clone(), interrupts.clone(), allowance, heap)?);
        let statics = Rc::new(Statics::new(assumptions.clone(), objects.clone(), settings.trusts_caches()));
        let threads = Rc::new(Threads::new(interrupts.clone(), assumptions.clone(), statics.clone(), &settings));
        let process = Rc::new(Process::new(console, threads.clone(), settings.announce_missing));
        Ok(Self {
            training: Training::new(assumptions.clone()),
            hooks: Hooks::new(objects.clone(), process.clone(), engine.clone()),
            symbols: Symbols::new(tables.clone(), statics.clone(), settings.unsafe_code.allows_pointers()),
            monitor: OnceCell::new(),
            cultures: Cultures::default(),
            settings,
            allowance,
            engine,
            world,
            observation,
            process,
            tables,
            assumptions,
            objects,
            statics,
            interrupts,
            threads,
        })
    }

    /// Makes the runtime ready to run code.
    ///
    /// # Safety
    /// Neither the runtime nor the engine may move afterwards, and both must live as long as any part of the runtime is
    /// used. So no clone of a part's `Rc` may be used once the runtime is dropped.
    pub unsafe fn attach<E: Engine + 'static>(&self, engine: &E) -> Result<(), Fault> {
        // SAFETY: the caller keeps both alive and in place.
        unsafe {
            self.engine.connect(engine);
            self.context().vm.link_runtime(self, std::ptr::from_ref(engine).cast());
        }
        // These are made where no code may be invalidated, so they count as instantiated from the start.
        self.objects.string_table()?;
        self.assumptions.mark_instantiated(self.objects.type_class()?).map(drop)
    }

    pub fn engine(&self) -> &dyn Engine {
        self.engine.get()
    }

    #[inline(always)]
    pub fn context(&self) -> &Context {
        self.tables.context()
    }

    pub(crate) fn permissions(&self) -> Permissions {
        self.engine().hosting().permissions
    }
}
