//! Where the runtime calls into the base library: to make exceptions, and to raise a program's events.
//!
//! The other side is the library's `Interp.Hooks`.

use std::cell::Cell;
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_gc::Object;
use interp_sys::foreign::Registers;

use crate::engine::EngineLink;
use crate::world::{Assembly, World};
use crate::{Abrupt, Fault, FaultKind, Halt, Handle, Objects, Process, SeatId};

pub struct Hooks {
    /// Whether anything listens to `AppDomain.ProcessExit`.
    pub(crate) announces_exit: Cell<bool>,
    exit_announcer: Cell<Option<SeatId>>,
    /// Whether anything listens to `AppDomain.FirstChanceException`.
    pub(crate) announces_throws: Cell<bool>,
    /// Whether the base library has locks or threads, which a halt leaves in disorder.
    pub(crate) can_need_recovery: Cell<bool>,
    needs_recovery: Cell<bool>,
    engine: EngineLink,
    process: Rc<Process>,
    objects: Rc<Objects>,
    world: Rc<World>,
}

fn word(object: Object) -> u64 {
    object.address() as u64
}

impl Hooks {
    pub(crate) fn new(objects: Rc<Objects>, process: Rc<Process>, engine: EngineLink) -> Self {
        let world = objects.world.clone();
        let (announces_exit, exit_announcer, announces_throws, can_need_recovery, needs_recovery) = Default::default();
        Self {
            announces_exit,
            exit_announcer,
            announces_throws,
            can_need_recovery,
            needs_recovery,
            engine,
            process,
            objects,
            world,
        }
    }

    /// Gives the hook's result, or 0 if it has none.
    ///
    /// # Safety
    /// `args` must be what the hook takes.
    unsafe fn run(&self, name: &str, args: &[u64]) -> Result<u64, Abrupt> {
        let hook = self.world.required_method(self.world.library_class("Interp.Hooks", &[])?, name)?;
        // SAFETY: the caller vouches for the arguments.
        Ok(unsafe { self.engine.get().call(hook, args) }?.first().copied().unwrap_or(0))
    }

    /// # Safety
    /// `args` must be what the hook takes, and it must return a reference.
    unsafe fn make(&self, name: &str, args: &[u64]) -> Result<Object, Abrupt> {
        // SAFETY: the caller vouches for the hook.
        unsafe { Object::from_address(self.run(name, args)? as usize) }.ok_or_else(|| FaultKind::NullReference.into())
    }

    /// Runs a hook that takes nothing, and drops what it throws.
    pub(crate) fn notify(&self, name: &str) -> Result<(), Halt> {
        // SAFETY: the hooks that are named here take nothing.
        match unsafe { self.run(name, &[]) } {
            Err(Abrupt::Halt(halt)) => Err(halt),
            _ => Ok(()),
        }
    }

    /// The body of a new thread.
    pub fn run_thread(&self, state: Object) -> Result<(), Halt> {
        // SAFETY: it takes an object.
        match unsafe { self.run("RunThread", &[word(state)]) } {
            Ok(_) => Ok(()),
            Err(abrupt) => Err(self.end_with(abrupt)),
        }
    }

    /// The body of a C function that the base library has asked for.
    pub(crate) fn run_callback(&self, id: u32, registers: &mut Registers, is_visitor: bool) -> Result<(), Halt> {
        let args = [id.into(), std::ptr::from_mut(registers) as u64, is_visitor.into()];
        // SAFETY: it takes a number, a pointer to registers and a `bool`.
        unsafe { self.run("RunCallback", &args) }.map(drop).map_err(|abrupt| self.end_with(abrupt))
    }

    /// For a failure that has no caller to go to.
    pub(crate) fn end_with(&self, abrupt: Abrupt) -> Halt {
        match abrupt {
            Abrupt::Halt(halt) => halt,
            Abrupt::Fault(fault) => fault.into(),
            Abrupt::Thrown(exception) => match self.describe_exception(exception) {
                Ok(report) => Halt::unhandled(self.objects.text(report)),
                Err(Abrupt::Halt(halt)) => halt,
                Err(_) => Halt::unhandled(self.objects.tables.class_of(exception)),
            },
        }
    }

    pub fn await_foreground_threads(&self) -> Result<(), Halt> {
        self.notify("AwaitForegroundThreads")
    }

    /// Hears that every thread's frames have been left, with no `finally` blocks.
    pub fn note_halt(&self) {
        self.needs_recovery.set(self.can_need_recovery.get());
    }

    /// After a halt, has the base library free the locks that were held, and start its own threads again.
    #[inline]
    pub fn recover(&self) -> Result<(), Halt> {
        if self.needs_recovery.take() { self.notify("Recover") } else { Ok(()) }
    }

    /// Makes the exception object for a fault.
    pub fn exception_for(&self, fault: &Fault) -> Result<Object, Abrupt> {
        self.process.announce_lack(fault);
        let message = fault.message.as_deref().map(|message| self.objects.new_string(message)).transpose()?;
        // SAFETY: it takes a number and a string, and returns an exception.
        unsafe { self.make("CreateFault", &[fault.kind as u64, message.map_or(0, word)]) }
    }

    /// Makes the exception that stands for a static constructor's.
    pub(crate) fn initialization_failure(&self, class_name: &str, cause: Object) -> Result<Object, Abrupt> {
        let (name, cause) = (self.objects.new_string(class_name)?, self.as_exception(cause)?);
        // SAFETY: it takes a string and an exception, and returns another.
        unsafe { self.make("TypeInitializationFailed", &[word(name), cause]) }
    }

    /// Makes an exception of one of the base library's classes. Gives it as thrown, or else why it could not be made.
    pub fn throw_new(&self, class_name: &str, message: &str) -> Abrupt {
        let (world, objects) = (&self.world, &self.objects);
        let make = || {
            let (class, string) = (world.library_class(class_name, &[])?, world.primitive(Primitive::String)?);
            let takes_message = |method| world.signature(method).is_ok_and(|found| *found.params == [class, string]);
            let constructor = world.find_method(class, ".ctor", takes_message)?.ok_or(FaultKind::MissingMethod)?;
            let (exception, message) = (objects.new_object(class)?, objects.new_string(message)?);
            // SAFETY: the constructor was chosen for taking these two.
            unsafe { self.engine.get().call(constructor, &[word(exception), word(message)]) }?;
            Ok(exception)
        };
        make().map_or_else(|abrupt| abrupt, Abrupt::Thrown)
    }

    /// For what the [`Permissions`](crate::Permissions) forbid.
    pub(crate) fn deny(&self, message: &str) -> Abrupt {
        self.throw_new("System.UnauthorizedAccessException", message)
    }

    /// Raises `AppDomain.UnhandledException`, and gives the string to report.
    pub fn describe_exception(&self, exception: Object) -> Result<Object, Abrupt> {
        let exception = self.as_exception(exception)?;
        // SAFETY: it takes an exception, and returns a string.
        unsafe { self.make("DescribeException", &[exception]) }
    }

    /// Raises `AppDomain.FirstChanceException`. What a handler throws is dropped, so that the first exception goes on.
    pub fn announce_throw(&self, exception: Object) -> Result<(), Halt> {
        if !self.announces_throws.get() {
            return Ok(());
        }
        // SAFETY: it takes an exception.
        match self.as_exception(exception).and_then(|exception| unsafe { self.run("AnnounceThrow", &[exception]) }) {
            Err(Abrupt::Halt(halt)) => Err(halt),
            _ => Ok(()),
        }
    }

    /// Runs the handlers of `AppDomain.ProcessExit`, once, and gives the exit code as they leave it.
    pub fn announce_exit(&self, code: i32) -> Result<i32, Abrupt> {
        let threads = &self.process.threads;
        // The thread that is in the handlers ends the program after them, and no other may do so first.
        while self.exit_announcer.get().is_some_and(|announcer| announcer != threads.identity()) {
            threads.park(None).map_err(Abrupt::Halt)?;
        }
        if !self.announces_exit.take() {
            return Ok(code);
        }
        self.exit_announcer.set(Some(threads.identity()));
        // SAFETY: it takes a number.
        let outcome = unsafe { self.run("AnnounceExit", &[code.cast_unsigned().into()]) };
        self.exit_announcer.set(None);
        outcome.map(|_| self.process.exit_code.get())
    }

    /// Raises `AppDomain.AssemblyResolve` for an assembly that `user` refers to.
    pub(crate) fn ask_for_assembly(&self, name: &str, user: Assembly) -> Result<(), Abrupt> {
        let args = [word(self.objects.new_string(name)?), user.to_word()];
        // SAFETY: it takes a string and the handle of an assembly, and returns 0 or another.
        unsafe {
            match self.run("SupplyAssembly", &args)? {
                0 => {}
                supplied => self.world.supply_assembly(name, Handle::from_word(supplied)),
            }
        }
        Ok(())
    }

    fn as_exception(&self, object: Object) -> Result<u64, Abrupt> {
        if self.objects.tables.is_instance(object, self.world.library_class("System.Exception", &[])?) {
            Ok(word(object))
        } else {
            Err(FaultKind::InvalidCast.into())
        }
    }
}
