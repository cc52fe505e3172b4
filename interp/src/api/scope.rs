//! Closures and objects that borrow the host's state for a while.
//!
//! C# may keep them for ever, so each is behind a cell that the scope empties as it ends. None is in use then: the host's
//! code runs only on the host's thread, so whatever started within the scope has returned.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::rc::Rc;

use interp_runtime::world::Method;

use super::bindings::{Bindings, Borrowing, Bound, Invocation, borrowing, call_lending_control};
use super::host_object::{Content, Holder};
use super::overloads::{Role, Wanted};
use super::state::Failure;
use crate::{Class, Delegate, Error, HostError, HostObject, Parameters, Return, Signature, Vm};

type Borrower<'env> = dyn FnMut(&Vm, Invocation) -> Result<(), Failure> + 'env;
type ClosureCell = RefCell<Option<Box<Borrower<'static>>>>;

/// A binding that a scope has put aside, to be bound again.
pub(super) struct Replaced {
    method: Method,
    earlier: Rc<Bound>,
    by: Rc<Bound>,
}

/// Makes closures and objects that borrow the host's state. Get one from [`Vm::scope`].
pub struct Scope<'env> {
    vm: &'env Vm,
    closures: RefCell<Vec<Rc<ClosureCell>>>,
    /// Each empties a lent object, and runs none of the host's code.
    loans: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Those of its bindings that have put another aside.
    replacements: RefCell<Vec<Rc<Bound>>>,
    /// Keeps `'env` from being shortened.
    invariant: PhantomData<&'env mut &'env ()>,
}

impl Vm {
    /// Runs `work` with a [`Scope`], whose closures may borrow and change local state, as with `mlua`'s `Lua::scope`.
    ///
    /// They are dropped when `work` returns or panics. If C# has kept one, using it fails with [`Error::ScopeEnded`].
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// # let plugin = vm.load_bytes(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins/Calls.dll")))?;
    /// let (calls, mut seen) = (plugin.class("Calls")?, Vec::new());
    /// vm.scope(|scope| {
    ///     scope.bind(&calls, "HostAdd", |_vm, (a, b): (i64, i64)| {
    ///         seen.push(a);
    ///         Ok(a + b)
    ///     })?;
    ///     calls.function::<i64, i64>("CallHost")?.call(3)
    /// })?;
    /// assert_eq!(seen, [0, 1, 2]);
    /// # Ok::<(), interp::Error>(())
    /// ```
    ///
    /// What they borrow must outlive the scope:
    ///
    /// ```compile_fail,E0373
    /// fn run(vm: &interp::Vm) {
    ///     vm.scope(|scope| {
    ///         let local = 1;
    ///         drop(scope.new_delegate(|_, ()| Ok(local)));
    ///     });
    /// }
    /// ```
    pub fn scope<'env, T>(&'env self, work: impl FnOnce(&Scope<'env>) -> T) -> T {
        let (closures, loans, replacements) = Default::default();
        work(&Scope { vm: self, closures, loans, replacements, invariant: PhantomData })
    }
}

impl<'env> Scope<'env> {
    /// Like [`Class::bind`], until the scope ends. What was bound before then comes back, unless the method has been bound again.
    ///
    /// If C# calls the function again while it runs, that call fails with [`Error::Borrowed`].
    pub fn bind<P: Parameters, R: Return>(
        &self,
        class: &Class,
        name: &str,
        function: impl FnMut(&Vm, P) -> Result<R, HostError> + 'env,
    ) -> Result<(), Error> {
        self.install(class, &Wanted::new::<P, R>(Role::Extern, name), self.confine_copying(function))
    }

    /// Like [`Class::bind_borrowing`], until the scope ends.
    pub fn bind_borrowing<P: Signature, R: Return>(
        &self,
        class: &Class,
        name: &str,
        function: impl Borrowing<P, R> + 'env,
    ) -> Result<(), Error> {
        self.install(class, &Wanted::new::<P, R>(Role::Extern, name), self.confine(Box::new(borrowing(function))))
    }

    /// Like [`Vm::new_delegate`], until the scope ends.
    pub fn new_delegate<P: Parameters, R: Return>(
        &self,
        function: impl FnMut(&Vm, P) -> Result<R, HostError> + 'env,
    ) -> Result<Delegate<P, R>, Error> {
        Delegate::of_closure(self.vm, self.confine_copying(function))
    }

    /// Like [`Vm::new_borrowing_delegate`], until the scope ends.
    pub fn new_borrowing_delegate<P: Signature, R: Return>(
        &self,
        function: impl Borrowing<P, R> + 'env,
    ) -> Result<Delegate<P, R>, Error> {
        Delegate::of_closure(self.vm, self.confine(Box::new(borrowing(function))))
    }

    /// Like [`Class::new_host_object`], for a value that is only lent, until the scope ends.
    pub fn lend<T: 'static>(&self, class: &Class, value: &'env mut T) -> Result<HostObject<T>, Error> {
        let holder = Rc::new(Holder(RefCell::new(Content::Lent(NonNull::from(value)))));
        let lent = holder.clone();
        self.loans.borrow_mut().push(Box::new(move || drop(empty(&lent.0, Content::Gone))));
        class.object_for(holder)
    }

    fn install(&self, class: &Class, wanted: &Wanted, bound: Rc<Bound>) -> Result<(), Error> {
        if !class.owner.is(self.vm) {
            return class.owner.vm().and(Err(Error::WrongVm));
        }
        if let Some((method, earlier)) = class.install(wanted, bound.clone())? {
            self.replacements.borrow_mut().push(bound.clone());
            self.vm.state.bindings.put_aside.borrow_mut().push(Replaced { method, earlier, by: bound });
        }
        Ok(())
    }

    fn confine_copying<P: Parameters, R: Return>(
        &self,
        mut function: impl FnMut(&Vm, P) -> Result<R, HostError> + 'env,
    ) -> Rc<Bound> {
        // SAFETY: the callers use the result only for signatures that `P` and `R` fit.
        self.confine(Box::new(move |vm, call| unsafe { call_lending_control(vm, call, &mut function) }))
    }

    fn confine(&self, function: Box<Borrower<'env>>) -> Rc<Bound> {
        // SAFETY: only the lifetime changes, and `drop` takes the closure out of its cell and drops it within `'env`.
        let function = unsafe { std::mem::transmute::<Box<Borrower<'env>>, Box<Borrower<'static>>>(function) };
        let cell = Rc::new(RefCell::new(Some(function)));
        self.closures.borrow_mut().push(cell.clone());
        Rc::new(move |vm, call| match &mut *cell.try_borrow_mut().map_err(|_| Error::Borrowed)? {
            Some(function) => function(vm, call),
            None => Err(Error::ScopeEnded.into()),
        })
    }
}

/// Only a host that switches stacks could end a scope while its loan is in use, and to go on then would be unsound.
fn empty<T>(cell: &RefCell<T>, nothing: T) -> T {
    let Ok(mut content) = cell.try_borrow_mut() else { std::process::abort() };
    std::mem::replace(&mut *content, nothing)
}

/// Takes a scope's binding out of its method's chain of them. Scopes may have bound the method in any order.
fn withdraw(bindings: &Bindings, by: &Rc<Bound>) -> Option<Replaced> {
    let mut put_aside = bindings.put_aside.borrow_mut();
    let index = put_aside.iter().position(|it| Rc::ptr_eq(&it.by, by))?;
    let ended = put_aside.swap_remove(index);
    if bindings.is_bound_to(ended.method, by) {
        bindings.replace(ended.method, ended.earlier.clone());
    } else if let Some(later) = put_aside.iter_mut().find(|it| Rc::ptr_eq(&it.earlier, by)) {
        later.earlier = ended.earlier.clone();
    }
    Some(ended)
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        // All are out of reach before any is dropped, which may panic or call C#.
        for end in self.loans.take() {
            end();
        }
        let mut closures = Vec::new();
        for cell in self.closures.take() {
            closures.push(empty(&cell, None));
        }
        let replaced: Vec<_> =
            self.replacements.take().iter().map(|by| withdraw(&self.vm.state.bindings, by)).collect();
        drop((closures, replaced));
    }
}

impl fmt::Debug for Scope<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").finish_non_exhaustive()
    }
}
