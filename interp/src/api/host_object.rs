//! Rust values as C# objects with methods.

use std::any::type_name;
use std::cell::RefCell;
use std::fmt;
use std::ptr::NonNull;
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_runtime::natives::new_instance;
use interp_runtime::world::{self, Category};
use interp_runtime::{Fault, Runtime};

use super::bindings::{Invocation, call_lending_control};
use super::overloads::{Role, Wanted};
use super::state::{Failure, lookup_error};
use super::values::{Distance, LOOSE, Load, Store, non_null, unconvertible, value};
use crate::{Class, Error, HostError, Object, Parameters, Return, Vm};

pub(super) enum Content<T> {
    Owned(T),
    /// Its scope empties this before the borrow ends.
    Lent(NonNull<T>),
    Gone,
}

pub(super) struct Holder<T>(pub RefCell<Content<T>>);

impl<T> Holder<T> {
    fn with<R>(&self, work: impl FnOnce(&T) -> R) -> Result<R, Error> {
        match &*self.0.try_borrow().map_err(|_| Error::Borrowed)? {
            Content::Owned(value) => Ok(work(value)),
            // SAFETY: the scope has the only other way to it, and the cell keeps writers out.
            Content::Lent(value) => Ok(work(unsafe { value.as_ref() })),
            Content::Gone => Err(Error::ScopeEnded),
        }
    }

    fn with_mut<R>(&self, work: impl FnOnce(&mut T) -> R) -> Result<R, Error> {
        match &mut *self.0.try_borrow_mut().map_err(|_| Error::Borrowed)? {
            Content::Owned(value) => Ok(work(value)),
            // SAFETY: the scope has the only other way to it, and the cell keeps all others out.
            Content::Lent(value) => Ok(work(unsafe { value.as_mut() })),
            Content::Gone => Err(Error::ScopeEnded),
        }
    }
}

/// A C# object that stands for a Rust value, like `mlua`'s userdata. C# declares its class, with `extern` members.
///
/// ```no_run
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// # let game = vm.load_file("Game.dll")?;
/// // C#: public sealed class Bag { public extern int Count { get; } public extern void Add(string item); }
/// let class = game.class("Bag")?;
/// class.bind_method("get_Count", |_vm, bag: &Vec<String>, ()| Ok(bag.len() as i32))?;
/// class.bind_method_mut("Add", |_vm, bag: &mut Vec<String>, item: String| Ok(bag.push(item)))?;
///
/// let bag = class.new_host_object(Vec::<String>::new())?;
/// game.class("Shop")?.function::<interp::HostObject<Vec<String>>, ()>("Fill")?.call(&bag)?;
/// println!("{}", bag.with(|bag| bag.join(", "))?);
/// # Ok::<(), interp::Error>(())
/// ```
///
/// The value is dropped on the host's thread, when the call that collected the object returns, or else with the `Vm` or the
/// last handle. A value that holds a handle which leads back to its own object keeps both until the `Vm` is dropped.
///
/// Like every handle, it stays on its thread:
///
/// ```compile_fail,E0277
/// fn send(counter: interp::HostObject<u32>) {
///     std::thread::spawn(move || counter.with(|&count| count));
/// }
/// ```
pub struct HostObject<T> {
    object: Object,
    holder: Rc<Holder<T>>,
}

impl<T> HostObject<T> {
    /// The C# object.
    pub fn as_object(&self) -> &Object {
        &self.object
    }

    /// Shows the value. While something else is changing it, this gives [`Error::Borrowed`].
    pub fn with<R>(&self, work: impl FnOnce(&T) -> R) -> Result<R, Error> {
        self.holder.with(work)
    }

    /// Lets `work` change the value. While something else is using it, this gives [`Error::Borrowed`].
    pub fn with_mut<R>(&self, work: impl FnOnce(&mut T) -> R) -> Result<R, Error> {
        self.holder.with_mut(work)
    }
}

impl<T> Clone for HostObject<T> {
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), holder: self.holder.clone() }
    }
}

impl<T> fmt::Debug for HostObject<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HostObject").field(&self.object).finish()
    }
}

fn holder_of<T: 'static>(vm: &Vm, object: interp_runtime::Object) -> Result<Rc<Holder<T>>, Failure> {
    let holder = vm.state.attachments.find(vm.runtime(), object).and_then(|value| value.downcast().ok());
    let class = vm.runtime().tables.class_of(object);
    holder.ok_or_else(|| unconvertible(format!("this {class} does not stand for a Rust {}", type_name::<T>())))
}

impl<T: 'static> Load for HostObject<T> {
    const IS_REFERENCE: bool = true;

    fn name() -> String {
        format!("HostObject<{}>", type_name::<T>())
    }

    fn class(runtime: &Runtime) -> Result<world::Class, Fault> {
        runtime.primitive(Primitive::Object)
    }

    fn distance(runtime: &Runtime, class: world::Class) -> Distance {
        let is_wider = class.is_interface() || class.primitive() == Some(Primitive::Object);
        if is_wider { LOOSE } else { can_stand_for_value(runtime, class).then_some(0) }
    }

    unsafe fn load(vm: &Vm, class: world::Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        let object = unsafe { non_null(class, words[0]) }?;
        Ok(Self { holder: holder_of(vm, object)?, object: Object::new(vm, object) })
    }
}

impl<T> Store<Self> for HostObject<T> {
    fn store(&self, vm: &Vm, class: world::Class, words: &mut [u64]) -> Result<(), Failure> {
        self.object.store(vm, class, words)
    }
}

value!([T: 'static] HostObject<T>);

/// No constructor runs, which only a script's own classes can do without.
fn can_stand_for_value(runtime: &Runtime, class: world::Class) -> bool {
    let is_scripts = |class: &world::Class| class.definition().is_some_and(|it| it.assembly.trust.needs_verifying());
    class.category() == Some(Category::Class)
        && runtime.ancestors(class).is_ok_and(|chain| chain.len() > 1 && chain[1..].iter().all(is_scripts))
}

/// Host objects.
impl Class {
    /// Makes an object of this class that stands for `value`. No constructor runs. See [`HostObject`].
    ///
    /// The class and its bases, apart from `object`, must be a script's own.
    pub fn new_host_object<T: 'static>(&self, value: T) -> Result<HostObject<T>, Error> {
        self.object_for(Rc::new(Holder(RefCell::new(Content::Owned(value)))))
    }

    pub(super) fn object_for<T: 'static>(&self, holder: Rc<Holder<T>>) -> Result<HostObject<T>, Error> {
        let vm = self.owner.vm()?;
        let object = vm.run(|| {
            let runtime = vm.runtime();
            if !can_stand_for_value(runtime, self.class) {
                let message =
                    format!("{} is not a script's own class, or derives from one of the library's", self.class);
                return Err(Error::Lookup(message).into());
            }
            let object = new_instance(runtime, self.class).map_err(lookup_error)?;
            vm.state.attachments.attach(runtime, object, holder.clone());
            Ok(Object::new(&vm, object))
        })?;
        Ok(HostObject { object, holder })
    }

    /// Like [`bind`](Self::bind), for an instance method of a [`HostObject`]. The function gets the value apart from `P`.
    pub fn bind_method<T: 'static, P: Parameters, R: Return>(
        &self,
        name: &str,
        function: impl Fn(&Vm, &T, P) -> Result<R, HostError> + 'static,
    ) -> Result<(), Error> {
        self.bind_on_holder(name, move |vm, holder: &Holder<T>, args| holder.with(|value| function(vm, value, args))?)
    }

    /// Like [`bind_method`](Self::bind_method), to change the value. If the function calls C# that uses the object again,
    /// that use fails with [`Error::Borrowed`].
    pub fn bind_method_mut<T: 'static, P: Parameters, R: Return>(
        &self,
        name: &str,
        function: impl Fn(&Vm, &mut T, P) -> Result<R, HostError> + 'static,
    ) -> Result<(), Error> {
        self.bind_on_holder(name, move |vm, holder: &Holder<T>, args| holder.with_mut(|it| function(vm, it, args))?)
    }

    fn bind_on_holder<T: 'static, P: Parameters, R: Return>(
        &self,
        name: &str,
        function: impl Fn(&Vm, &Holder<T>, P) -> Result<R, HostError> + 'static,
    ) -> Result<(), Error> {
        let bound = move |vm: &Vm, mut call: Invocation| {
            // SAFETY: the role admits only a class's instance methods, and `P` and `R` fit the rest of the signature.
            unsafe {
                let holder = holder_of(vm, call.take_receiver()?)?;
                call_lending_control(vm, call, |vm, args| function(vm, &holder, args))
            }
        };
        self.install(&Wanted::new::<P, R>(Role::ExternMember, name), Rc::new(bound)).map(drop)
    }

    /// Lets C# make a [`HostObject`] with `new`: `function` gives the value for an `extern` constructor.
    pub fn bind_constructor<T: 'static, P: Parameters>(
        &self,
        function: impl Fn(&Vm, P) -> Result<T, HostError> + 'static,
    ) -> Result<(), Error> {
        let bound = move |vm: &Vm, mut call: Invocation| {
            // SAFETY: the role admits only a class's instance methods.
            let (object, mut value) = (unsafe { call.take_receiver() }?, None);
            let make = |vm: &Vm, args: P| {
                value = Some(function(vm, args)?);
                Ok(())
            };
            // SAFETY: `P` fits the rest of the signature, and a constructor has no result.
            unsafe { call_lending_control(vm, call, make) }?;
            let (runtime, attachments) = (vm.runtime(), &vm.state.attachments);
            if attachments.find(runtime, object).is_some() {
                return Err(unconvertible("the object has been constructed already".to_owned()));
            }
            let content = value.map_or(Content::Gone, Content::Owned);
            attachments.attach(runtime, object, Rc::new(Holder(RefCell::new(content))));
            // A script that makes these in a loop may not return to the host for long.
            vm.state.lend(|| vm.drop_collected_values());
            if vm.state.panic.is_pending() { Err(super::bindings::host_panicked()) } else { Ok(()) }
        };
        self.install(&Wanted::new::<P, ()>(Role::ExternMember, ".ctor"), Rc::new(bound)).map(drop)
    }
}
