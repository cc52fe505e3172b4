//! Calls from C# into Rust, and the errors that cross with them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use interp_runtime::world::{Method, Signature};
use interp_runtime::{Abrupt, Halt, Runtime};

use super::state::{Failure, State, lookup_error, panicked};
use crate::machine::Host;
use crate::{Error, Exception, Object, Parameters, Return, Vm};

/// What a bound function fails with. The `?` operator makes one of any error, [`Error`] included, or of a string.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

type SharedError = Arc<dyn std::error::Error + Send + Sync>;
/// Takes the argument registers, and fills in the result's.
type Bound = dyn Fn(&Vm, &[u64], &mut [u64]) -> Result<(), Failure>;

/// What a host's error is thrown as.
const EXCEPTION_CLASS: &str = "System.Runtime.InteropServices.ExternalException";

#[derive(Default)]
pub(super) struct Bindings {
    functions: RefCell<HashMap<Method, Rc<Bound>>>,
    /// Each error that was thrown into C#, with a weak handle to its exception.
    errors: RefCell<Vec<(usize, SharedError)>>,
    /// How many errors were left after those with dead exceptions were last dropped.
    errors_after_pruning: Cell<usize>,
    /// The exception that last reached the running function, in case the function passes it on.
    last_uncaught: RefCell<Option<(Exception, Object)>>,
}

impl Bindings {
    /// The error that an exception was made for.
    pub fn error_behind(&self, runtime: &Runtime, exception: interp_runtime::Object) -> Option<SharedError> {
        let errors = self.errors.borrow();
        errors
            .iter()
            .rev()
            .find(|(weak, _)| runtime.objects.weak_target(*weak) == Some(exception))
            .map(|(_, error)| error.clone())
    }

    pub fn note_uncaught(&self, description: &Exception, exception: Object) {
        self.last_uncaught.replace(Some((description.clone(), exception)));
    }

    fn holds_exception(&self) -> bool {
        self.last_uncaught.borrow().is_some()
    }

    fn remember(&self, runtime: &Runtime, exception: interp_runtime::Object, error: SharedError) {
        let mut errors = self.errors.borrow_mut();
        if errors.len() > 2 * self.errors_after_pruning.get() {
            errors.retain(|&(weak, _)| !runtime.objects.free_weak_if_dead(weak));
            self.errors_after_pruning.set(errors.len());
        }
        errors.push((runtime.objects.new_weak(exception), error));
    }
}

impl Vm {
    /// `method` must have been chosen for `P` and `R`.
    pub(super) fn bind<P: Parameters, R: Return>(
        &self,
        method: Method,
        function: impl Fn(&Vm, P) -> Result<R, HostError> + 'static,
    ) -> Result<(), Error> {
        let replaced = self.state.exclusively(|runtime| {
            let Signature { params, result } = runtime.signature(method).map_err(lookup_error)?;
            let (params, result) = (params.clone(), *result);
            let bound = move |vm: &Vm, args: &[u64], results: &mut [u64]| {
                // SAFETY: the machine passes the registers of the method's arguments, which `P` fits.
                let arguments = unsafe { P::load_list(vm, &params, args) }?;
                match vm.state.lend(|| function(vm, arguments)).ok_or_else(|| Abrupt::Halt(panicked()))? {
                    Ok(value) => value.store_result(vm, result, results),
                    Err(error) => {
                        Err(error.downcast().map_or_else(|other| Error::Host(other.into()), |own| *own).into())
                    }
                }
            };
            self.state.machine.send_to_host(method).map_err(lookup_error)?;
            Ok(self.state.bindings.functions.borrow_mut().insert(method, Rc::new(bound)))
        });
        // What the old function captured may use the runtime as it is dropped.
        replaced.map(drop)
    }

    /// The exception that C# sees for the failure of a bound function.
    #[cold]
    fn throw_for(&self, failure: Failure) -> Abrupt {
        let (runtime, bindings) = (self.runtime(), &self.state.bindings);
        let error = match failure {
            Failure::Abrupt(abrupt) => return abrupt,
            Failure::Error(error) => error,
        };
        if let Error::Exception(passed_on) | Error::OutOfMemory(passed_on) = &error
            && let Some((_, exception)) = bindings.last_uncaught.take().filter(|(last, _)| last.is(passed_on))
            && let Ok(exception) = exception.within(self)
        {
            return Abrupt::Thrown(exception);
        }
        let error = if let Error::Host(error) = error { error } else { Arc::new(error) };
        let thrown = runtime.hooks.throw_new(EXCEPTION_CLASS, &error.to_string());
        if let Abrupt::Thrown(exception) = thrown {
            bindings.remember(runtime, exception, error);
        }
        thrown
    }
}

impl Host for State {
    fn call(self: Rc<Self>, method: Method, args: &[u64], results: &mut [u64]) -> Result<(), Abrupt> {
        let vm = Vm { state: self };
        let state = &*vm.state;
        // Showing an error runs the host's code, as does dropping one, or a function that was replaced meanwhile.
        let outcome = state.panic.guard(|| {
            let function = state.bindings.functions.borrow()[&method].clone();
            vm.runtime().process.console().flush().map_err(|error| Abrupt::Halt(error.into()))?;
            function(&vm, args, results).map_err(|failure| vm.throw_for(failure))
        });
        if matches!(outcome, Some(Ok(()))) && state.halt.borrow().is_none() && !state.bindings.holds_exception() {
            return Ok(());
        }
        state.bindings.last_uncaught.take();
        match (state.halt.take(), outcome) {
            (Some(halt), _) => Err(Abrupt::Halt(halt)),
            (None, outcome) => outcome.unwrap_or_else(|| Err(Abrupt::Halt(panicked()))),
        }
    }

    fn on_unhandled(self: Rc<Self>, exception: interp_runtime::Object) -> Result<(), Halt> {
        Vm { state: self }.report_unhandled(exception)
    }
}
