//! Runs static constructors, or restores what they left when the program was built.

use interp_gc::Object;

use crate::memory::{read_reference, write};
use crate::world::{Class, Initialization, Method, Scalar, TypeNameForm};
use crate::{Abrupt, Assumption, Cause, Fault, FaultKind, Halt, Runtime, SeatId, Symbol, TraceUpdate};

impl Runtime {
    /// Runs the class's static constructor, or waits for the thread that is in it. A failure is thrown again at each use.
    pub fn initialize(&self, class: Class) -> Result<(), Abrupt> {
        self.await_constructor(class).map_err(Abrupt::Halt)?;
        let constructor = match self.statics.initialization(class)? {
            Initialization::Pending(constructor) => constructor,
            Initialization::Running | Initialization::Done => return Ok(()),
            Initialization::Failed(offset) => {
                // SAFETY: `record_failure` stored an exception in this root.
                let exception =
                    unsafe { read_reference(self.context().base() + offset as usize) }.ok_or(FaultKind::TypeLoad)?;
                self.objects.record_trace(exception, &[], TraceUpdate::Replace)?;
                return Err(Abrupt::Thrown(exception));
            }
        };
        class.state.initialization.set(Some(Initialization::Running));
        class.state.has_started.set(true);
        self.statics.constructing.borrow_mut().insert(class, self.threads.identity());
        let outcome = match self.fill_statics(class, constructor) {
            Ok(()) => Ok(Initialization::Done),
            Err(Abrupt::Thrown(cause)) => self.record_failure(class, cause),
            Err(other) => Err(other),
        };
        class.state.initialization.set(Some(*outcome.as_ref().unwrap_or(&Initialization::Pending(constructor))));
        self.assumptions.break_assumption(Assumption::Initializing(class), Cause::ConstructorEnded);
        self.statics.constructing.borrow_mut().remove(&class);
        let awaiting = self.statics.awaiting.borrow();
        awaiting.values().filter(|&&(awaited, _)| awaited == class).for_each(|&(_, seat)| self.threads.unpark(seat));
        drop(awaiting);
        outcome?;
        self.initialize(class)
    }

    fn await_constructor(&self, class: Class) -> Result<(), Halt> {
        let me = self.threads.identity();
        while class.state.initialization.get() == Some(Initialization::Running) && !self.is_held_up_by(class, me) {
            self.statics.awaiting.borrow_mut().insert(me, (class, self.threads.seat()));
            let outcome = self.threads.park(None);
            self.statics.awaiting.borrow_mut().remove(&me);
            outcome?;
        }
        Ok(())
    }

    /// Whether the class's static constructor cannot end before this thread goes on. As on .NET, the thread then sees
    /// the class unfinished. So no cycle of waits ever closes, and the search ends.
    fn is_held_up_by(&self, class: Class, thread: SeatId) -> bool {
        let (constructing, awaiting) = (self.statics.constructing.borrow(), self.statics.awaiting.borrow());
        let blocker = |waiter: &SeatId| constructing.get(&awaiting.get(waiter)?.0).copied();
        std::iter::successors(constructing.get(&class).copied(), blocker).any(|blocking| blocking == thread)
    }

    fn fill_statics(&self, class: Class, constructor: Option<Method>) -> Result<(), Abrupt> {
        match (self.statics.stored_statics(class)?, constructor) {
            (Some(stored), _) => stored.restore(self, class),
            // SAFETY: a static constructor takes nothing.
            (None, Some(constructor)) => unsafe { self.engine().call(constructor, &[]) }.map(drop),
            (None, None) => Ok(()),
        }
    }

    fn record_failure(&self, class: Class, cause: Object) -> Result<Initialization, Abrupt> {
        let name = class.definition().map_or(class.reflected_name(TypeNameForm::Name), |d| d.name.into());
        // .NET leaves out the types that this one is nested in, and with them the namespace.
        let exception =
            self.hooks.initialization_failure(name.rsplit_once('+').map_or(&name, |(_, own)| own), cause)?;
        let offset = self.tables.region.allocate(8)?;
        self.objects.add_static_root(offset);
        // SAFETY: the word was just allocated, and is traced as a reference.
        unsafe {
            write(self.context(), self.context().base() + offset as usize, Scalar::Ref, exception.address() as u64)
        };
        Ok(Initialization::Failed(offset))
    }

    /// Makes a class count as instantiated, or a static as changing, ahead of the fact, or restores the statics
    /// of a preinitialized class, which may collect. The program cannot tell that any of these came early.
    pub fn establish(&self, flag: Symbol) -> Result<(), Fault> {
        match flag {
            Symbol::Instantiated(class) => _ = self.assumptions.mark_instantiated(class)?,
            Symbol::Changing(field) => self.assumptions.mark_changing(field, Cause::Store),
            // A failure is raised when the program first uses the class.
            Symbol::Initialized(class)
                if self.statics.is_preinitialized(class)
                    && self.statics.initialization(class)? != Initialization::Running
                    && !self.awaits_module_initializer() =>
            {
                _ = self.initialize(class)
            }
            _ => {}
        }
        if flag.holds() { Ok(()) } else { Err(FaultKind::Argument.with(format!("it is not yet known {flag}"))) }
    }

    /// Restoring statics starts their module's initializer, which can do anything.
    fn awaits_module_initializer(&self) -> bool {
        self.assemblies().into_iter().any(|assembly| {
            let state = |id| self.statics.initialization(self.method_of(assembly, id)?.owner);
            assembly.module.header().initializer.is_some_and(|id| state(id) != Ok(Initialization::Done))
        })
    }
}
