//! Calls from Rust into C#.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use interp_runtime::world::{self, Class};
use interp_runtime::{Engine, Fault};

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
    /// The class of the last receiver, and what the call reached on it.
    last_dispatch: Cell<Option<(Class, world::Method)>>,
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
            last_dispatch: Cell::new(None),
        })
    }

    #[inline]
    fn dispatch(&self, vm: &Vm, receiver: interp_runtime::Object) -> Result<world::Method, Failure> {
        let (runtime, class) = (vm.runtime(), vm.runtime().class_of(receiver));
        if let Some((_, callee)) = self.last_dispatch.get().filter(|&(last, _)| last == class) {
            return Ok(callee);
        }
        if !runtime.is_instance(receiver, self.method.owner) {
            return Err(
                Error::Conversion(format!("{} cannot be called on an object of type {class}", self.name)).into()
            );
        }
        let callee = runtime.virtual_target(class, self.method)?;
        self.last_dispatch.set(Some((class, callee)));
        Ok(callee)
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
            let (this, callee) = match (receiver, self.role) {
                (Some(receiver), _) => {
                    let receiver = receiver.within(&vm)?;
                    (Some(receiver), self.dispatch(&vm, receiver)?)
                }
                (None, Role::Constructor) => {
                    (Some(runtime.new_object(self.method.owner)?), runtime.callable_on_object(self.method))
                }
                (None, _) => (None, self.method),
            };
            let (this, first) = (this.map_or(0, |this| this.address() as u64), usize::from(this.is_some()));
            words[0] = this;
            arguments.store_list(&vm, &self.params, &mut words[first..])?;
            let results = vm.state.machine.call(callee, &words[..first + P::LIST_WORDS])?;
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
