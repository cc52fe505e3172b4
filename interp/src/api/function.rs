//! Calls from Rust into C#.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use interp_runtime::memory::Entry;
use interp_runtime::world::{self, Class};
use interp_runtime::{Fault, Runtime};

use super::MAX_VALUE_WORDS;
use super::lists::MAX_WORDS;
use super::overloads::Role;
use super::state::{Failure, Owner};
use crate::{Arguments, Error, Object, Parameters, Return, Vm};

/// A method whose signature has been checked against the Rust types of the handle that holds it.
#[derive(Clone)]
pub(super) struct Target {
    owner: Owner,
    role: Role,
    method: world::Method,
    /// Without `this`. A copy, since a handle may outlive its runtime.
    params: Box<[Class]>,
    result: Class,
    name: String,
    /// The class of the last receiver, if there is one, and the offset of the entry that the call reached.
    last_call: Cell<Option<(Option<Class>, u32)>>,
}

impl Target {
    pub fn new(vm: &Vm, method: world::Method, role: Role) -> Result<Self, Fault> {
        let signature = vm.runtime().signature(method)?;
        Ok(Self {
            owner: Owner::of(vm),
            role,
            method,
            params: signature.params[usize::from(!method.is_static())..].into(),
            result: signature.result,
            name: method.to_string(),
            last_call: Cell::new(None),
        })
    }

    #[inline]
    fn entry(&self, runtime: &Runtime, receiver: Option<Class>) -> Result<&'static Entry, Failure> {
        match self.last_call.get() {
            // SAFETY: `resolve` took this offset from an entry of this runtime.
            Some((last, offset)) if last == receiver => Ok(unsafe { runtime.context().entry(offset) }),
            _ => self.resolve(runtime, receiver),
        }
    }

    fn resolve(&self, runtime: &Runtime, receiver: Option<Class>) -> Result<&'static Entry, Failure> {
        let callee = match receiver {
            Some(class) if runtime.is_assignable(class, self.method.owner) => {
                runtime.tables.virtual_target(class, self.method)?
            }
            Some(class) => {
                let message = format!("{} cannot be called on an object of type {class}", self.name);
                return Err(Error::Conversion(message).into());
            }
            None => runtime.callable_on_object(self.method),
        };
        let entry = runtime.tables.entry(callee)?;
        self.last_call.set(Some((receiver, entry.offset)));
        Ok(entry)
    }

    /// # Safety
    /// `P` and `R` must be the types that the method was chosen for.
    #[inline]
    unsafe fn call<P: Parameters, R: Return>(
        &self,
        receiver: Option<&Object>,
        arguments: &impl Arguments<P>,
    ) -> Result<R, Error> {
        let vm = self.owner.vm()?;
        vm.run(|| {
            let runtime = vm.runtime();
            // On the native stack, these keep the earlier arguments in place while the later ones are made.
            let mut words = [0; MAX_WORDS];
            let receiver = receiver.map(|receiver| receiver.within(&vm)).transpose()?;
            let entry = self.entry(runtime, receiver.map(|receiver| runtime.tables.class_of(receiver)))?;
            let this = match self.role {
                Role::Constructor => Some(runtime.objects.new_object(self.method.owner)?),
                _ => receiver,
            };
            let (this, first) = (this.map_or(0, |this| this.address() as u64), usize::from(this.is_some()));
            words[0] = this;
            arguments.store_list(&vm, &self.params, &mut words[first..])?;
            let mut results = [0; MAX_VALUE_WORDS];
            // SAFETY: `entry` has checked the receiver, and each argument was stored as its parameter's class.
            unsafe { vm.state.machine.call_for_host(entry, &words[..first + P::LIST_WORDS], &mut results) }?;
            // SAFETY: these are the registers of a value of that class, which `R` was found to fit.
            unsafe {
                match self.role {
                    Role::Constructor => R::load_result(&vm, self.method.owner, &[this]),
                    _ => R::load_result(&vm, self.result, &results),
                }
            }
        })
    }
}

/// A static method or a constructor, with parameters `P` and result `R`. Look it up once, and call it many times.
///
/// Get one from [`Class::function`](crate::Class::function) or [`Class::constructor`](crate::Class::constructor).
pub struct Function<P, R>(Target, PhantomData<fn(P) -> R>);

impl<P: Parameters, R: Return> Function<P, R> {
    pub(super) fn new(target: Target) -> Self {
        Self(target, PhantomData)
    }

    /// Calls it with `()`, one argument, or a tuple of them. An argument may be [borrowed](crate::Argument).
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let join = vm.base_library().class("System.String")?.function::<(String, Vec<String>), String>("Join")?;
    /// assert_eq!(join.call((", ", ["a", "b"]))?, "a, b");
    /// # Ok::<(), interp::Error>(())
    /// ```
    #[inline]
    pub fn call(&self, arguments: impl Arguments<P>) -> Result<R, Error> {
        // SAFETY: `Class` makes a function only of a target that it chose for `P` and `R`.
        unsafe { self.0.call(None, &arguments) }
    }
}

/// An instance method, with parameters `P` and result `R`. Get one from [`Class::method`](crate::Class::method).
pub struct Method<P, R>(Target, PhantomData<fn(P) -> R>);

impl<P: Parameters, R: Return> Method<P, R> {
    pub(super) fn new(target: Target) -> Self {
        Self(target, PhantomData)
    }

    /// Calls it on `receiver`, which must be an instance of the class that declares the method.
    #[inline]
    pub fn call(&self, receiver: &Object, arguments: impl Arguments<P>) -> Result<R, Error> {
        // SAFETY: `Class` makes a method only of a target that it chose for `P` and `R`.
        unsafe { self.0.call(Some(receiver), &arguments) }
    }
}

/// Deriving these would ask the same of `P` and `R`.
macro_rules! clone_and_debug {
    ($($handle:ident),*) => {$(
        impl<P, R> Clone for $handle<P, R> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<P, R> fmt::Debug for $handle<P, R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.0.name).finish()
            }
        }
    )*};
}

clone_and_debug!(Function, Method);
