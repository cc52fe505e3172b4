//! One running program: its world, heap and statics.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::io;
use std::ops::Deref;
use std::ptr::NonNull;
use std::rc::Rc;
use std::time::Instant;

use hashbrown::{HashMap, HashSet};
use interp_gc::{Allowance, Heap, Object};

use crate::assumptions::Registry;
use crate::code::Monitor;
use crate::interrupt::Connection;
use crate::memory::{Context, OwnedWeaks, SharedRegion};
use crate::natives::OpenFile;
use crate::observation::Observation;
use crate::saved::Saved;
use crate::verify::UnsafeCode;
use crate::world::{Field, World};
use crate::{Abrupt, Console, Engine, Fault, Halt, Words};

#[derive(Clone, Default)]
pub struct Settings {
    pub unsafe_code: UnsafeCode,
    /// Trusts the parts of a built file that cannot be verified.
    pub allow_native: bool,
    pub stress_gc: bool,
    pub max_heap: Option<usize>,
    /// Lets the program be interrupted, at the cost of a check in each compiled loop.
    pub polls: bool,
    /// Writes a line to the error stream the first time that each missing thing is reached.
    pub announce_missing: bool,
}

pub struct Runtime {
    pub settings: Settings,
    /// What the runtime's reservations are shares of.
    pub allowance: Allowance,
    /// The program's path, then its arguments.
    pub command_line: RefCell<Vec<String>>,
    /// What the program exits with if `Main` returns nothing.
    pub exit_code: Cell<i32>,
    /// Whether anything listens to `AppDomain.ProcessExit`.
    pub(crate) announces_exit: Cell<bool>,
    /// Whether anything listens to `AppDomain.FirstChanceException`.
    pub(crate) announces_throws: Cell<bool>,
    pub(crate) started: Instant,
    /// Watches each method that is lowered from now on.
    pub monitor: OnceCell<Rc<dyn Monitor>>,
    console: RefCell<Console>,
    /// The files that the program has open, by descriptor.
    pub(crate) files: RefCell<HashMap<i32, OpenFile>>,
    engine: OnceCell<NonNull<dyn Engine>>,
    pub(crate) assumptions: RefCell<Registry>,
    pub(crate) literals: RefCell<HashMap<Box<[u16]>, Object>>,
    /// The offsets of all references in statics.
    pub(crate) static_roots: RefCell<Vec<u32>>,
    pub(crate) owned_weaks: RefCell<OwnedWeaks>,
    /// How many `GCHandle`s pin each object, by its address.
    pub(crate) pins: RefCell<HashMap<usize, usize>>,
    pub(crate) last_selector: Cell<u32>,
    pub(crate) last_hash: Cell<u32>,
    pub(crate) type_handle: OnceCell<Field>,
    pub(crate) announced: RefCell<HashSet<Box<str>>>,
    pub(crate) saved: Saved,
    pub(crate) observation: Observation,
    // These two point into the region, which points into the world, so they are dropped in this order.
    pub(crate) connection: Connection,
    pub(crate) heap: RefCell<Heap>,
    pub(crate) region: SharedRegion,
    world: World,
}

impl Deref for Runtime {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl Runtime {
    pub fn new(world: World, settings: Settings, console: Console) -> io::Result<Self> {
        let allowance = Allowance::of_this_process();
        let region = SharedRegion::new(allowance)?;
        let config = interp_gc::Config { max_bytes: settings.max_heap, stress: settings.stress_gc };
        // SAFETY: the buffer, cards and layouts all lie in the region, which outlives the heap.
        let heap = unsafe { Heap::within(allowance, config, region.mutator()) }?;
        let connection = match settings.polls {
            // SAFETY: the connection is dropped before the region.
            true => unsafe { Connection::to(region.context()) },
            false => Connection::default(),
        };
        Ok(Self {
            settings,
            allowance,
            command_line: RefCell::default(),
            exit_code: Cell::new(0),
            announces_exit: Cell::new(false),
            announces_throws: Cell::new(false),
            started: Instant::now(),
            monitor: OnceCell::new(),
            console: RefCell::new(console),
            files: RefCell::default(),
            engine: OnceCell::new(),
            assumptions: RefCell::default(),
            literals: RefCell::default(),
            static_roots: RefCell::default(),
            owned_weaks: RefCell::default(),
            pins: RefCell::default(),
            last_selector: Cell::new(0),
            last_hash: Cell::new(0),
            type_handle: OnceCell::new(),
            announced: RefCell::default(),
            saved: Saved::default(),
            observation: Observation::default(),
            connection,
            heap: RefCell::new(heap),
            region,
            world,
        })
    }

    /// Makes the runtime ready to run code.
    ///
    /// # Safety
    /// Neither the runtime nor the engine may move afterwards, and the engine must live as long as the runtime is used.
    pub unsafe fn attach<E: Engine + 'static>(&self, engine: &E) -> Result<(), Fault> {
        self.engine.get_or_init(|| NonNull::from(engine as &dyn Engine));
        self.context().runtime.set(self);
        self.context().engine.set(std::ptr::from_ref(engine).cast());
        // These are made where no code may be invalidated, so they count as instantiated from the start.
        self.string_table()?;
        self.mark_instantiated(self.type_class()?).map(drop)
    }

    pub fn engine(&self) -> &dyn Engine {
        let engine = self.engine.get().expect("an engine is attached before any code is loaded");
        // SAFETY: `attach`'s caller keeps the engine alive and in place.
        unsafe { engine.as_ref() }
    }

    /// With no engine, methods can be lowered but not run.
    pub(crate) fn first_entry_points(&self) -> (usize, usize) {
        self.engine.get().map_or((0, 0), |_| self.engine().first_entry_points())
    }

    #[inline(always)]
    pub fn context(&self) -> &Context {
        self.region.context()
    }

    pub fn console(&self) -> RefMut<'_, Console> {
        self.console.borrow_mut()
    }

    /// Calls one of the base library's `Interp.Hooks`.
    pub(crate) fn run_hook(&self, name: &str, args: &[u64]) -> Result<Words, Abrupt> {
        let hook = self.required_method(self.library_class("Interp.Hooks", &[])?, name)?;
        self.engine().call(hook, args)
    }

    /// Calls a hook that returns an object.
    pub fn call_hook(&self, name: &str, args: &[u64]) -> Result<Object, Abrupt> {
        let result = self.run_hook(name, args)?;
        let object = result.first().and_then(|&word| Object::from_address(word as usize));
        object.ok_or_else(|| crate::FaultKind::NullReference.into())
    }

    /// Raises `AppDomain.FirstChanceException`. What a handler throws is dropped, so that the first exception goes on.
    pub fn announce_throw(&self, exception: Object) -> Result<(), Halt> {
        if !self.announces_throws.get() {
            return Ok(());
        }
        match self.run_hook("AnnounceThrow", &[exception.address() as u64]) {
            Err(Abrupt::Halt(halt)) => Err(halt),
            _ => Ok(()),
        }
    }

    pub fn is_out_of_memory(&self, exception: Object) -> bool {
        self.class_of(exception).is_library("System.OutOfMemoryException")
    }

    /// Makes the exception object for a fault.
    pub fn exception_for(&self, fault: &Fault) -> Result<Object, Abrupt> {
        self.announce_lack(fault);
        let message = fault.message.as_deref().map(|message| self.new_string(message)).transpose()?;
        self.call_hook("CreateFault", &[fault.kind as u64, message.map_or(0, |message| message.address() as u64)])
    }
}
