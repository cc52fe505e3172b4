//! The runtime as a host sees it. The rest of its methods are in `api`, by subject.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use interp_runtime::world::{World, read_module};
use interp_runtime::{Console, LoadError, Runtime};

use crate::api::state::{State, require_stack_room};
use crate::machine::Machine;
use crate::{Error, InterruptHandle, Options};

/// One C# runtime, with its own types, heap and code. Dropping it frees them all.
///
/// Handles such as [`Function`](crate::Function) and [`Object`](crate::Object) do not keep it alive: once it is
/// dropped they give [`Error::VmDropped`]. If it is dropped during a call, it is freed when that call returns.
///
/// # Threads
///
/// A `Vm` and its handles are neither `Send` nor `Sync`, so bound functions need not be either. Runtimes share nothing,
/// so make one on each thread that needs one. [`Options`], [`Error`] and [`InterruptHandle`] can cross threads.
///
/// ```compile_fail
/// let vm = interp::Vm::new(interp::Options::default()).unwrap();
/// std::thread::spawn(move || drop(vm));
/// ```
///
/// The threads that C# starts take turns with the host's, and run only during its calls. Bound functions and streams always
/// run on the host's thread. Dropping the `Vm` stops the others.
///
/// A call runs on the calling thread's own stack. With too little of it left, or on a coroutine's stack, every call gives
/// [`Error::StackOverflow`]. The runtime keeps 160 KiB for itself, or 1 MiB if it is built without optimization.
pub struct Vm {
    pub(crate) state: Rc<State>,
}

impl Vm {
    /// Makes a runtime that has only the base library loaded.
    pub fn new(options: Options) -> Result<Self, Error> {
        require_stack_room()?;
        let corelib = match &options.corelib {
            Some(path) => read_module(path),
            None => interp_corelib::open().map_err(LoadError::from),
        };
        // SAFETY: the world goes to the machine. What a host gets holds its handles privately, beside a weak reference to
        // the machine's owner, and checks before each use that this is still alive.
        let world = corelib
            .and_then(|corelib| unsafe { World::new(corelib) })
            .map_err(|error| Error::Load(error.to_string()))?;
        // SAFETY: only an unsafe method of the options opens it wholly or names its folder.
        unsafe { world.open_framework(options.framework()) };
        if !options.unsafe_code.allows_pointers() {
            world.refuse_programs_framework();
        }
        let machine = Machine::new(Runtime::new(world, options.settings(), Console::standard())?, &options)?;
        Ok(Self { state: State::new(machine, options) })
    }

    /// Gives a handle with which any thread can stop this runtime's calls.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.runtime().interrupts.interrupter())
    }

    /// Changes [`Options::timeout`] for the calls that start from now on.
    ///
    /// ```
    /// # use interp::{Error, Options, Vm};
    /// let vm = Vm::new(Options::default())?;
    /// let sleep = vm.base_library().class("System.Threading.Thread")?.function::<i32, ()>("Sleep")?;
    ///
    /// vm.set_timeout(Some(std::time::Duration::from_millis(10)));
    /// assert!(matches!(sleep.call(3_600_000), Err(Error::Timeout)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.state.watchdog.set_timeout(timeout);
    }

    /// Where the script was when a call last gave [`Error::Timeout`] or [`Error::Interrupted`]: a stack trace of the host's
    /// thread, with up to 64 frames. It is empty if no call has been stopped, or if that one was running no C#.
    pub fn stopped_at(&self) -> Result<String, Error> {
        self.state.exclusively(|_| Ok(self.state.machine.stopped_at().join("\n")))
    }
}

impl fmt::Debug for Vm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vm").finish_non_exhaustive()
    }
}
