//! Calls from C# into Rust, and the errors that cross with them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use interp_runtime::world::{self, Method, Thunk};
use interp_runtime::{Abrupt, Fault, FaultKind, Halt, Runtime};

use super::overloads::Wanted;
use super::scope::Replaced;
use super::state::{Failure, State, lookup_error, panicked};
use crate::machine::Host;
use crate::{Class, Error, Exception, Object, Parameters, Return, Signature, Vm};

/// What a bound function fails with. The `?` operator makes one of any error, [`Error`] included, or of a string.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

type SharedError = Arc<dyn std::error::Error + Send + Sync>;
/// A function of the host's. It is made for some Rust types, and must get only calls whose signature those fit.
pub(super) type Bound = dyn Fn(&Vm, Invocation) -> Result<(), Failure>;

/// What a host's error is thrown as.
pub(super) const EXCEPTION_CLASS: &str = "System.Runtime.InteropServices.ExternalException";

/// One call from C#: the registers of its arguments, and room for those of its result.
pub(super) struct Invocation<'a> {
    params: &'a [world::Class],
    result: world::Class,
    args: &'a [u64],
    results: &'a mut [u64],
}

impl Invocation<'_> {
    /// # Safety
    /// The first parameter must be a reference.
    pub unsafe fn take_receiver(&mut self) -> Result<interp_runtime::Object, Failure> {
        // SAFETY: the caller vouches for it.
        let receiver = unsafe { interp_runtime::Object::from_address(self.args[0] as usize) };
        (self.params, self.args) = (&self.params[1..], &self.args[1..]);
        receiver.ok_or_else(|| Fault::from(FaultKind::NullReference).into())
    }
}

pub(super) fn host_panicked() -> Failure {
    Abrupt::Halt(panicked()).into()
}

/// Gives a function's value, or why there is none.
#[inline]
fn value_of<R>(outcome: Option<Result<R, HostError>>) -> Result<R, Failure> {
    let unwrap = |error: HostError| error.downcast().map_or_else(|other| Error::Host(other.into()), |own| *own).into();
    outcome.ok_or_else(host_panicked)?.map_err(unwrap)
}

/// Calls a function with copies of the arguments, and lets it use the runtime.
///
/// # Safety
/// `P` and `R` must fit the call's signature.
#[inline]
pub(super) unsafe fn call_lending_control<P: Parameters, R: Return>(
    vm: &Vm,
    call: Invocation,
    function: impl FnOnce(&Vm, P) -> Result<R, HostError>,
) -> Result<(), Failure> {
    // SAFETY: the machine passes the registers of the method's arguments, which `P` fits.
    let arguments = unsafe { P::load_list(vm, call.params, call.args) }?;
    value_of(vm.state.lend(|| function(vm, arguments)))?.store_result(vm, call.result, call.results)
}

/// A [`Bound`] for `P` and `R`.
pub(super) fn copying<P: Parameters, R: Return>(
    function: impl Fn(&Vm, P) -> Result<R, HostError>,
) -> impl Fn(&Vm, Invocation) -> Result<(), Failure> {
    // SAFETY: a bound function gets only calls that its types fit.
    move |vm, call| unsafe { call_lending_control(vm, call, &function) }
}

/// A function for [`Class::bind_borrowing`] or [`Vm::new_borrowing_delegate`]: a closure that takes `P`, keeps none of its loans, and gives
/// `Result<R, HostError>`. Write out the type of its parameter.
pub trait Borrowing<P: Signature, R> {
    #[doc(hidden)]
    fn call_with(&mut self, arguments: P::Lent<'_>) -> Result<R, HostError>;
}

/// The first bound lets `P` be inferred, and the second holds the closure to loans of any length.
impl<F, P: Signature, R> Borrowing<P, R> for F
where
    F: FnMut(P) -> Result<R, HostError> + FnMut(P::Lent<'_>) -> Result<R, HostError>,
{
    #[inline]
    fn call_with(&mut self, arguments: P::Lent<'_>) -> Result<R, HostError> {
        fn call<A, T>(mut function: impl FnMut(A) -> T, arguments: A) -> T {
            function(arguments)
        }
        call(self, arguments)
    }
}

/// Like [`copying`], but lends the function C#'s memory, and so not the runtime.
pub(super) fn borrowing<P: Signature, R: Return>(
    mut function: impl Borrowing<P, R>,
) -> impl FnMut(&Vm, Invocation) -> Result<(), Failure> {
    move |vm, call| {
        // SAFETY: a bound function gets only calls that its types fit. The runtime is busy, and stays so.
        let mut held = unsafe { P::hold_list(vm, call.params, call.args) }?;
        let outcome = value_of(vm.state.panic.guard(|| function.call_with(P::lend_list(&mut held))));
        // However the function ended, a copy keeps its writes, as a slice that is lent in place does.
        let released = P::release_list(&held, vm, call.params);
        let value = outcome?;
        released?;
        value.store_result(vm, call.result, call.results)
    }
}

/// [`borrowing`], for a function that outlasts any scope.
pub(super) fn lasting_borrower<P: Signature, R: Return>(function: impl Borrowing<P, R> + 'static) -> Rc<Bound> {
    // It cannot call C#, so it is never called again while it runs.
    let function = RefCell::new(borrowing(function));
    Rc::new(move |vm: &Vm, call: Invocation| function.borrow_mut()(vm, call))
}

#[derive(Default)]
pub(super) struct Bindings {
    functions: RefCell<HashMap<Method, Rc<Bound>>>,
    /// Those that open scopes have replaced.
    pub put_aside: RefCell<Vec<Replaced>>,
    /// Each error that was thrown into C#, with a weak handle to its exception.
    errors: RefCell<Vec<(usize, SharedError)>>,
    /// How many errors were left after those with dead exceptions were last dropped.
    errors_after_pruning: Cell<usize>,
    /// The exception that last reached the running function, in case the function passes it on.
    last_uncaught: RefCell<Option<(Exception, Object)>>,
}

impl Bindings {
    /// Gives the function that was bound before. What that captured may use the runtime as it is dropped.
    pub fn replace(&self, method: Method, function: Rc<Bound>) -> Option<Rc<Bound>> {
        self.functions.borrow_mut().insert(method, function)
    }

    pub fn is_bound_to(&self, method: Method, function: &Rc<Bound>) -> bool {
        self.functions.borrow().get(&method).is_some_and(|current| Rc::ptr_eq(current, function))
    }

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

impl Class {
    /// `function` must have been made for the types that are wanted. Gives the one that it replaces.
    pub(super) fn install(&self, wanted: &Wanted, function: Rc<Bound>) -> Result<Option<(Method, Rc<Bound>)>, Error> {
        let vm = self.owner.vm()?;
        let method = vm.state.exclusively(|runtime| {
            let method = wanted.choose(runtime, self.class)?;
            vm.state.machine.send_to_host(method).map(|()| method).map_err(lookup_error)
        })?;
        Ok(vm.state.bindings.replace(method, function).map(|earlier| (method, earlier)))
    }
}

impl Vm {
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
            vm.runtime().process.console().flush().map_err(|error| Abrupt::Halt(error.into()))?;
            let signature = vm.runtime().signature(method)?;
            let call = Invocation { params: &signature.params, result: signature.result, args, results };
            let outcome = if matches!(method.thunk, Some((Thunk::Host, _))) {
                vm.call_closure(method, call)
            } else {
                let function = state.bindings.functions.borrow()[&method].clone();
                function(&vm, call)
            };
            outcome.map_err(|failure| vm.throw_for(failure))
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
