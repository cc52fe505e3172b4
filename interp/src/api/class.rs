//! A C# type, from which the host takes methods and to which it binds its own.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use interp_runtime::natives::{new_instance, require_callable};
use interp_runtime::verify::require_method_constraints;
use interp_runtime::world::{self, Form, TypeNameForm};

use super::bindings::{copying, lasting_borrower};
use super::function::Target;
use super::overloads::{Role, Wanted};
use super::state::{Owner, lookup_error};
use crate::{
    Argument, Borrowing, Error, Function, HostError, Method, Object, Parameters, Return, Signature, Value, Vm,
};

/// A C# class, struct or interface. Get one from [`Assembly::class`](crate::Assembly::class) or [`Object::class`].
///
/// # Choosing an overload
///
/// Each lookup takes the Rust types of the parameters, `P`, and of the result, `R`. It chooses the overload that
/// [fits them](crate::Value) most closely, and gives [`Error::Lookup`] with a list of the candidates if none does or
/// several tie. To break a tie, add the parameters to the name as that list shows them: `"Draw(Circle, int)"`.
///
/// Private methods are found too, except in the base library. Two handles are equal if they stand for the same type.
#[derive(Clone)]
pub struct Class {
    pub(super) owner: Owner,
    pub(super) class: world::Class,
    name: String,
}

impl Class {
    pub(super) fn new(vm: &Vm, class: world::Class) -> Self {
        Self { owner: Owner::of(vm), class, name: class.reflected_name(TypeNameForm::ToString) }
    }

    pub(super) fn within(&self, vm: &Vm) -> Result<world::Class, Error> {
        if self.owner.is(vm) { Ok(self.class) } else { self.owner.vm().and(Err(Error::WrongVm)) }
    }

    pub(super) fn as_type_argument(&self, vm: &Vm) -> Result<world::Class, Error> {
        let class = self.within(vm)?;
        if class.is_void() || class.is_byref_like() {
            return Err(Error::Lookup(format!("{class} cannot be a type argument")));
        }
        Ok(class)
    }

    /// The full name, as `Type.ToString` gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Finds a static method.
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let math = vm.base_library().class("System.Math")?;
    /// assert_eq!(math.function::<(i64, i64), i64>("Max")?.call((3, 4))?, 4);
    /// assert_eq!(math.function::<f64, f64>("Sqrt")?.call(2.25)?, 1.5);
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn function<P: Signature, R: Return>(&self, name: &str) -> Result<Function<P, R>, Error> {
        self.target(&Wanted::new::<P, R>(Role::Static, name)).map(Function::new)
    }

    /// Finds an instance method, which may be inherited. A call of a virtual one goes to the object's override.
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let to_string = vm.base_library().class("System.Object")?.method::<(), String>("ToString")?;
    /// assert_eq!(to_string.call(&vm.new_object(true)?, ())?, "True");
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn method<P: Signature, R: Return>(&self, name: &str) -> Result<Method<P, R>, Error> {
        self.target(&Wanted::new::<P, R>(Role::Instance, name)).map(Method::new)
    }

    /// Like [`function`](Self::function), for a generic method with these type arguments. Its constraints are checked.
    pub fn generic_function<P: Signature, R: Return>(
        &self,
        name: &str,
        types: &[&Self],
    ) -> Result<Function<P, R>, Error> {
        self.generic_target(Wanted::new::<P, R>(Role::Static, name), types).map(Function::new)
    }

    /// Like [`method`](Self::method), for a generic method with these type arguments.
    pub fn generic_method<P: Signature, R: Return>(&self, name: &str, types: &[&Self]) -> Result<Method<P, R>, Error> {
        self.generic_target(Wanted::new::<P, R>(Role::Instance, name), types).map(Method::new)
    }

    /// Like [`Vm::new_object`], for a value of this class: a box of a struct or an enum, or a delegate of this type.
    pub fn new_object<T: Value>(&self, value: impl Argument<T>) -> Result<Object, Error> {
        self.owner.vm()?.object_of(self.class, &value)
    }

    /// Makes an array whose elements are of this class, for C# to keep and for the host to [read in place](Object::with_slice).
    pub fn new_array<T: Value>(&self, elements: impl Argument<Vec<T>>) -> Result<Object, Error> {
        let vm = self.owner.vm()?;
        let array = |runtime: &interp_runtime::Runtime| {
            runtime.class(Form::Array(self.as_type_argument(&vm)?)).map_err(lookup_error)
        };
        vm.object_of(vm.state.exclusively(array)?, &elements)
    }

    /// Finds a constructor, as a function that gives the new object. A struct comes boxed.
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let class = vm.base_library().class("System.Version")?;
    /// let version = class.constructor::<(i32, i32)>()?.call((1, 7))?;
    /// assert_eq!(class.method::<(), i32>("get_Minor")?.call(&version, ())?, 7);
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn constructor<P: Signature>(&self) -> Result<Function<P, Object>, Error> {
        self.constructor_taking("")
    }

    /// Like [`constructor`](Self::constructor), with the parameters spelled out to break a tie: `"Circle, int"`.
    pub fn constructor_taking<P: Signature>(&self, parameters: &str) -> Result<Function<P, Object>, Error> {
        let name = if parameters.is_empty() { ".ctor".to_owned() } else { format!(".ctor({parameters})") };
        let vm = self.owner.vm()?;
        // Making a blank instance shows that the class can have one.
        vm.run(|| Ok(new_instance(vm.runtime(), self.class).map(drop).map_err(lookup_error)?))?;
        self.target(&Wanted::new::<P, ()>(Role::Constructor, &name)).map(Function::new)
    }

    /// Makes `function` the body of an `extern` method of this class, in place of any that was bound before.
    ///
    /// The method may have `[DllImport]`, `[MethodImpl(MethodImplOptions.InternalCall)]` or no attribute. Only its own
    /// name counts, not a library's or an entry point's. For an instance method, `P` starts with an [`Object`].
    ///
    /// **A `Vec<T>` parameter is the function's own copy of the array: C# never sees what is written to it.** To write to the
    /// caller's array, take `&mut [T]` with [`bind_borrowing`](Self::bind_borrowing), which also serves for spans, `ref` and
    /// `out`. A `Vec` does not fit an array that is marked `[Out]`.
    ///
    /// The function may call back into C#. If it fails, C# sees an `ExternalException` with the error's text, and if
    /// nothing catches that, the host gets the error back as [`Error::Host`]. An [`Error::Exception`] from its last
    /// call into C# is thrown again as the same object. If it panics, the C# frames are left without running any
    /// handler, and the panic goes on from the host's call.
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// # let plugin = vm.load_bytes(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins/Shouter.dll")))?;
    /// // static class Host { [DllImport("host")] public static extern string Setting(string name); }
    /// plugin.class("Host")?.bind("Setting", |_vm, name: String| match name.as_str() {
    ///     "ending" => Ok("!".to_owned()),
    ///     _ => Err(format!("there is no setting {name}").into()),
    /// })?;
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn bind<P: Parameters, R: Return>(
        &self,
        name: &str,
        function: impl Fn(&Vm, P) -> Result<R, HostError> + 'static,
    ) -> Result<(), Error> {
        self.install(&Wanted::new::<P, R>(Role::Extern, name), Rc::new(copying(function))).map(drop)
    }

    /// Like [`bind`](Self::bind), for a function that borrows some of its arguments, as a [`Signature`] lists them.
    ///
    /// `&[T]` and `&mut [T]` show a span or an array in place. Nothing may move or change that meanwhile, so the function
    /// gets no `Vm`, and each use of this one gives [`Error::Busy`]. If a `&mut` would overlap a slice or another `&mut`, C#
    /// gets an exception instead. What is written to a `&mut` reaches C# even if the function then fails or panics.
    ///
    /// A `&mut T` is a copy that replaces the variable afterwards. So `&mut String` and `&mut Vec<T>`, which fit `ref string`
    /// and `ref T[]`, put a new object there even if they are untouched, and other references keep the old one. An `out`
    /// reference starts as null, so it fits only `&mut Option<T>`.
    ///
    /// ```no_run
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// # let host = vm.load_file("Game.dll")?.class("Host")?;
    /// // C#: static extern void Scale(Span<float> values, float factor, out float sum);
    /// host.bind_borrowing("Scale", |(values, factor, sum): (&mut [f32], f32, &mut f32)| {
    ///     values.iter_mut().for_each(|value| *value *= factor);
    ///     *sum = values.iter().sum();
    ///     Ok(())
    /// })?;
    /// # Ok::<(), interp::Error>(())
    /// ```
    ///
    /// A slice cannot be kept past the call:
    ///
    /// ```compile_fail
    /// fn keep(host: &interp::Class) {
    ///     let mut kept: Vec<&'static [f32]> = Vec::new();
    ///     host.bind_borrowing("Show", move |values: &'static [f32]| Ok(kept.push(values))).unwrap();
    /// }
    /// ```
    pub fn bind_borrowing<P: Signature, R: Return>(
        &self,
        name: &str,
        function: impl Borrowing<P, R> + 'static,
    ) -> Result<(), Error> {
        self.install(&Wanted::new::<P, R>(Role::Extern, name), lasting_borrower(function)).map(drop)
    }

    fn generic_target(&self, wanted: Wanted, types: &[&Self]) -> Result<Target, Error> {
        let type_args = self.owner.vm()?.type_arguments(types)?;
        self.target(&wanted.with_type_args(&type_args))
    }

    fn target(&self, wanted: &Wanted) -> Result<Target, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| {
            let method = wanted.choose(runtime, self.class)?;
            if !method.type_args.is_empty() {
                require_method_constraints(runtime, method).map_err(lookup_error)?;
            }
            require_callable(runtime, method).and_then(|()| Target::new(&vm, method, wanted.role)).map_err(lookup_error)
        })
    }
}

impl Vm {
    pub(super) fn type_arguments(&self, types: &[&Class]) -> Result<Vec<world::Class>, Error> {
        types.iter().map(|class| class.as_type_argument(self)).collect()
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        // A dropped runtime's addresses may be another's now.
        self.class == other.class && self.owner == other.owner
    }
}

impl Eq for Class {}

impl Hash for Class {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.class.hash(state);
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Class").field(&self.name).finish()
    }
}
