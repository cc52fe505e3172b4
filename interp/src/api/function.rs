//! Calls from Rust into C#.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use interp_runtime::memory::Entry;
use interp_runtime::world::{self, Category, Class};
use interp_runtime::{Fault, Runtime};

use super::overloads::Role;
use super::registers::with_registers;
use super::state::{Failure, Owner};
use crate::{Arguments, Error, Object, Return, Signature, Vm};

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
            // A delegate may be of a variant of the type that it was passed as, whose `Invoke` serves for both.
            Some(class) if runtime.is_assignable(class, self.method.owner) => match self.method.owner.category() {
                Some(Category::Delegate) => self.method,
                _ => runtime.tables.virtual_target(class, self.method)?,
            },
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
    pub unsafe fn call<P: Signature, R: Return, A: Arguments<P>>(
        &self,
        receiver: Option<&Object>,
        mut arguments: A,
    ) -> Result<R, Error> {
        let vm = self.owner.vm()?;
        vm.run(|| {
            let runtime = vm.runtime();
            let receiver = receiver.map(|receiver| receiver.within(&vm)).transpose()?;
            let entry = self.entry(runtime, receiver.map(|receiver| runtime.tables.class_of(receiver)))?;
            let this = match self.role {
                Role::Constructor => Some(runtime.objects.new_object(self.method.owner)?),
                _ => receiver,
            };
            let this = this.map(|this| this.address() as u64);
            // On the native stack, these keep the earlier arguments in place while the later ones are made.
            with_registers(entry.scalars.params.len() + entry.scalars.results.len(), |words| {
                let (words, results) = words.split_at_mut(entry.scalars.params.len());
                let mut variables = A::Variables::default();
                if let Some(this) = this {
                    words[0] = this;
                }
                if let (true, Some(room)) = (entry.scalars.has_bulky_result, words.last_mut()) {
                    *room = runtime.objects.new_room(self.result)? as u64;
                }
                arguments.pass_list(&vm, &self.params, &mut words[usize::from(this.is_some())..], &mut variables)?;
                // SAFETY: `entry` has checked the receiver, and each argument was stored as its parameter's class. Then the
                // registers are those of a value of the class that `R` was found to fit.
                unsafe {
                    let outcome = vm.state.machine.call_for_host(entry, words, results);
                    let result = outcome.map_err(Failure::from).and_then(|()| match self.role {
                        Role::Constructor => R::load_result(&vm, self.method.owner, this.as_slice()),
                        _ => R::load_result(&vm, self.result, results),
                    });
                    // However the call ended, a copied variable keeps its writes, as one that is lent in place does.
                    let taken_back = arguments.take_back_list(&vm, &self.params, &variables);
                    result.and_then(|result| taken_back.map(|()| result))
                }
            })
        })
    }
}

/// A static method or a constructor, with parameters `P` and result `R`. Look it up once, and call it many times.
///
/// Get one from [`Class::function`](crate::Class::function) or [`Class::constructor`](crate::Class::constructor).
pub struct Function<P, R>(Target, PhantomData<fn(P) -> R>);

impl<P: Signature, R: Return> Function<P, R> {
    pub(super) fn new(target: Target) -> Self {
        Self(target, PhantomData)
    }

    /// Calls it with `()`, one argument, or a tuple of them. An argument may be [borrowed](crate::Argument) or [lent](Signature).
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
        unsafe { self.0.call(None, arguments) }
    }
}

/// An instance method, with parameters `P` and result `R`. Get one from [`Class::method`](crate::Class::method).
pub struct Method<P, R>(Target, PhantomData<fn(P) -> R>);

impl<P: Signature, R: Return> Method<P, R> {
    pub(super) fn new(target: Target) -> Self {
        Self(target, PhantomData)
    }

    /// Calls it on `receiver`, which must be an instance of the class that declares the method.
    #[inline]
    pub fn call(&self, receiver: &Object, arguments: impl Arguments<P>) -> Result<R, Error> {
        // SAFETY: `Class` makes a method only of a target that it chose for `P` and `R`.
        unsafe { self.0.call(Some(receiver), arguments) }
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
