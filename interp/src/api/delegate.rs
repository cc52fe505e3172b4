//! C#'s delegates as Rust functions, and Rust's closures as delegates.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_runtime::natives::make_delegate;
use interp_runtime::verify::require_well_formed;
use interp_runtime::world::{Category, Class, Method, Thunk};
use interp_runtime::{Fault, Runtime};

use super::bindings::{Borrowing, Bound, Invocation, copying, lasting_borrower};
use super::function::Target;
use super::overloads::{Role, Wanted};
use super::state::{Failure, lookup_error};
use super::values::{Distance, Load, Store, non_null, unconvertible, value};
use crate::{Arguments, Error, HostError, Object, Parameters, Return, Signature, Vm};

/// A function with parameters `P` and result `R`, which fits every delegate type that has those.
///
/// One that comes from C# is that delegate. One from [`Vm::new_delegate`] is a closure, which becomes a delegate of
/// whichever type it is passed as. Those of one closure and one type are equal in C#, so an event can remove it again.
///
/// ```
/// # use interp::{Delegate, Object};
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// let array = vm.base_library().class("System.Array")?;
/// let find = array.generic_function::<(Vec<i32>, Delegate<i32, bool>), i32>("Find", &[&vm.class_of::<i32>()?])?;
/// let is_even = vm.new_delegate(|_vm, number: i32| Ok(number % 2 == 0))?;
/// assert_eq!(find.call(([3, 8, 4], &is_even))?, 8);
/// # Ok::<(), interp::Error>(())
/// ```
pub struct Delegate<P, R>(Rc<Origin>, PhantomData<fn(P) -> R>);

enum Origin {
    Script {
        delegate: Object,
        invoke: Target,
    },
    /// The target is that of all the closure's delegates, and keeps it alive.
    Host {
        target: Object,
        closure: Rc<Closure>,
    },
}

struct Closure {
    body: Rc<Bound>,
    /// The methods of the delegates that have been made of it. It fits their signatures.
    thunks: RefCell<Vec<Method>>,
}

impl<P: Signature, R: Return> Delegate<P, R> {
    /// Calls it, as [`Function::call`](crate::Function::call) does.
    ///
    /// A closure is called as a `Func` or an `Action`. That fails if it has a struct or a loan in its signature.
    pub fn call(&self, arguments: impl Arguments<P>) -> Result<R, Error> {
        match &*self.0 {
            // SAFETY: `load` made the target of a delegate type that `P` and `R` fit.
            Origin::Script { delegate, invoke } => unsafe { invoke.call(Some(delegate), arguments) },
            Origin::Host { target, .. } => target.vm()?.new_object::<Self>(self)?.get::<Self>()?.call(arguments),
        }
    }

    /// A lookup cannot tell which way a delegate will be called, and loans fit differently each way. Gives its `Invoke`.
    fn require_fit(runtime: &Runtime, class: Class, role: Role) -> Result<Method, Failure> {
        let (wanted, invoke) = (Wanted::new::<P, R>(role, "Invoke"), runtime.required_method(class, "Invoke")?);
        if wanted.fit(runtime, invoke).is_some() {
            return Ok(invoke);
        }
        let verb = if role == Role::Closure { "be made of a closure that is a" } else { "be called from Rust as a" };
        let cause = wanted.mismatch(runtime, invoke).map(|cause| format!(": {cause}")).unwrap_or_default();
        Err(unconvertible(format!("{class} cannot {verb} {}{cause}", Self::name())))
    }

    /// `body` must be right for every signature that `P` and `R` fit as a closure's.
    pub(super) fn of_closure(vm: &Vm, body: Rc<Bound>) -> Result<Self, Error> {
        let closure = Rc::new(Closure { body, thunks: RefCell::default() });
        let target = vm.run(|| {
            let runtime = vm.runtime();
            let target = runtime.objects.new_object(runtime.primitive(Primitive::Object)?)?;
            vm.state.attachments.attach(runtime, target, closure.clone());
            Ok(Object::new(vm, target))
        })?;
        Ok(Self(Rc::new(Origin::Host { target, closure }), PhantomData))
    }
}

impl Vm {
    /// Makes a [`Delegate`] of a closure, which is dropped once neither Rust nor C# can reach it.
    ///
    /// It may call back, fail and panic as a [bound function](crate::Class::bind) may. For one that borrows or changes what it
    /// captures, use a [`scope`](Self::scope).
    ///
    /// **A `Vec<T>` parameter is the closure's own copy of the array: C# never sees what is written to it.** To write to the
    /// caller's array, use [`new_borrowing_delegate`](Self::new_borrowing_delegate).
    pub fn new_delegate<P: Parameters, R: Return>(
        &self,
        function: impl Fn(&Vm, P) -> Result<R, HostError> + 'static,
    ) -> Result<Delegate<P, R>, Error> {
        Delegate::of_closure(self, Rc::new(copying(function)))
    }

    /// Like [`new_delegate`](Self::new_delegate), for a closure that borrows arrays, spans or variables, on the terms of
    /// [`Class::bind_borrowing`](crate::Class::bind_borrowing).
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// // It can be passed as an Action<int[]>, or as any delegate type that takes a Span<int>.
    /// let clear = vm.new_borrowing_delegate(|values: &mut [i32]| Ok(values.fill(0)))?;
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn new_borrowing_delegate<P: Signature, R: Return>(
        &self,
        function: impl Borrowing<P, R> + 'static,
    ) -> Result<Delegate<P, R>, Error> {
        Delegate::of_closure(self, lasting_borrower(function))
    }

    /// The body of each [`Thunk::Host`].
    pub(super) fn call_closure(&self, thunk: Method, mut call: Invocation) -> Result<(), Failure> {
        // SAFETY: such a thunk takes the delegate's target first.
        let target = unsafe { call.take_receiver() }?;
        let found = self.state.attachments.find(self.runtime(), target).and_then(|it| it.downcast::<Closure>().ok());
        match found {
            Some(closure) if closure.thunks.borrow().contains(&thunk) => (closure.body)(self, call),
            _ => Err(unconvertible(format!("{thunk} was called with a target that is not its own"))),
        }
    }
}

fn invoke_of(runtime: &Runtime, class: Class) -> Option<Method> {
    if class.category() != Some(Category::Delegate) || class.is_open {
        return None;
    }
    // Bytecode can declare anything under that name.
    runtime.required_method(class, "Invoke").ok().filter(|invoke| !invoke.is_static())
}

impl<P: Signature, R: Return> Load for Delegate<P, R> {
    const IS_REFERENCE: bool = true;

    fn name() -> String {
        format!("delegate {}({})", R::result_name(), P::list_names().join(", "))
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        let mut parts = P::list_classes(runtime)?;
        if !R::IS_VOID {
            parts.push(R::result_class(runtime)?);
        }
        let name = match (R::IS_VOID, parts.len()) {
            (true, 0) => "System.Action".to_owned(),
            (true, count) => format!("System.Action`{count}"),
            (false, count) => format!("System.Func`{count}"),
        };
        runtime.library_class(&name, &parts)
    }

    fn distance(runtime: &Runtime, class: Class) -> Distance {
        let invoke = invoke_of(runtime, class)?;
        let fit = |role| Wanted::new::<P, R>(role, "Invoke").fit(runtime, invoke);
        fit(Role::Instance).or_else(|| fit(Role::Closure))
    }

    fn mismatch(runtime: &Runtime, class: Class) -> Option<String> {
        Wanted::new::<P, R>(Role::Instance, "Invoke").mismatch(runtime, invoke_of(runtime, class)?)
    }

    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        let delegate = Object::new(vm, unsafe { non_null(class, words[0]) }?);
        let invoke = Target::new(vm, Self::require_fit(vm.runtime(), class, Role::Instance)?, Role::Instance)?;
        Ok(Self(Rc::new(Origin::Script { delegate, invoke }), PhantomData))
    }
}

impl<P: Signature, R: Return> Store<Self> for Delegate<P, R> {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        let (target, closure) = match &*self.0 {
            Origin::Script { delegate, .. } => return delegate.store(vm, class, words),
            Origin::Host { target, closure } => (target.within(vm)?, closure),
        };
        let runtime = vm.runtime();
        let thunk = runtime.thunk(Thunk::Host, runtime.required_method(class, "Invoke")?);
        if !closure.thunks.borrow().contains(&thunk) {
            Self::require_fit(runtime, class, Role::Closure)?;
            require_well_formed(runtime, class)
                .and_then(|()| vm.state.machine.send_to_host(thunk))
                .map_err(lookup_error)?;
            closure.thunks.borrow_mut().push(thunk);
        }
        words[0] = make_delegate(runtime, class, Some(target), thunk)?.address() as u64;
        Ok(())
    }
}

value!([P: Signature, R: Return] Delegate<P, R>);

impl<P, R> Clone for Delegate<P, R> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P, R> fmt::Debug for Delegate<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Origin::Script { delegate, .. } => f.debug_tuple("Delegate").field(delegate).finish(),
            Origin::Host { .. } => f.debug_tuple("Delegate").finish_non_exhaustive(),
        }
    }
}
