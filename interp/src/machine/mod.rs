//! Runs managed code: joins the runtime, the interpreter and the compiler.
//!
//! The stack is a list of activations. Each is a run of interpreted frames, the last of which may have been replaced
//! by a run of compiled ones. A new activation starts whenever Rust or compiled code needs the interpreter.

mod activation;
mod engine;
mod exceptions;
mod exhaustion;
mod host;
mod inspect;
mod laps;
mod saved;
mod services;
mod stacks;
mod stopped;
mod threads;
mod tiers;
mod walk;

use std::cell::{OnceCell, RefCell};
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::rc::Weak;

use interp_jit::Jit;
use interp_profiler::Policy;
use interp_runtime::memory::Context;
use interp_runtime::world::Assembly;
use interp_runtime::{HostRoots, Hosting, Runtime};

pub(crate) use self::host::Host;
pub use self::inspect::{Glance, Inspector, Registers};
use self::laps::WatchedLoops;
use self::stacks::Stacks;
pub(crate) use self::stacks::thread_has_room;
use self::stopped::StoppedAt;
use self::threads::ManagedThreads;
use crate::threaded::{Linked, Supervision};
use crate::{Error, Options};

pub(crate) struct Machine {
    threads: ManagedThreads,
    /// By the link number of each method's code.
    linked: RefCell<Vec<Linked>>,
    supervision: Supervision,
    host: OnceCell<Weak<dyn Host>>,
    pub hosting: Hosting,
    stopped_at: StoppedAt,
    watched_loops: WatchedLoops,
    policy: Policy,
    /// The files whose stored profile and code have been taken up.
    adopted: RefCell<Vec<Assembly>>,
    jit: Option<Jit>,
    // Last, since the others point into it.
    pub runtime: Runtime,
    _pinned: PhantomPinned,
}

impl Machine {
    pub fn new(runtime: Runtime, options: &Options) -> Result<Pin<Box<Self>>, Error> {
        let settings = options.compiler_settings();
        let policy = settings.policy;
        let machine = Box::pin(Self {
            threads: ManagedThreads::new(Stacks::for_host(runtime.allowance)?, runtime.context()),
            linked: RefCell::default(),
            supervision: Supervision::default(),
            host: OnceCell::new(),
            hosting: Hosting {
                permissions: options.permissions(),
                folders: options.folders.clone(),
                roots: HostRoots::default(),
            },
            stopped_at: StoppedAt::default(),
            watched_loops: WatchedLoops::default(),
            policy,
            adopted: RefCell::default(),
            jit: if options.jit && Jit::is_supported() { Jit::new(settings, runtime.allowance)? } else { None },
            runtime,
            _pinned: PhantomPinned,
        });
        // SAFETY: the machine is pinned, and owns the runtime, the compiler and the supervision. No part of the runtime
        // is kept outside it.
        unsafe {
            machine.supervision.start(&*machine, machine.context());
            machine.jit.iter().for_each(|jit| jit.attach(&machine.runtime));
            machine.runtime.attach(&*machine).map_err(|fault| Error::Load(fault.to_string()))?;
        }
        Ok(machine)
    }

    #[inline(always)]
    fn of(context: &Context) -> &Self {
        // SAFETY: `new` attached this machine to the runtime that owns the context, and outlives it.
        unsafe { &*context.vm.engine().cast() }
    }

    fn context(&self) -> &Context {
        self.runtime.context()
    }
}
