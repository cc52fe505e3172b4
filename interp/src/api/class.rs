//! A C# type, from which the host takes methods and to which it binds its own.

use std::fmt;

use interp_runtime::natives::{new_instance, require_callable};
use interp_runtime::world::{self, TypeNameForm};

use super::function::Target;
use super::overloads::{Role, Wanted};
use super::state::{Owner, lookup_error};
use crate::{Error, Function, HostError, Method, Object, Parameters, Return, Vm};

/// A C# class, struct or interface. Get one from [`Assembly::class`](crate::Assembly::class) or [`Object::class`].
///
/// # Choosing an overload
///
/// Each lookup takes the Rust types of the parameters, `P`, and of the result, `R`. It chooses the overload that
/// [fits them](crate::Value) most closely, and gives [`Error::Lookup`] with a list of the candidates if none does or
/// several tie. To break a tie, add the parameters to the name as that list shows them: `"Draw(Circle, int)"`.
///
/// A property's accessors are named `get_Name` and `set_Name`. Private methods are found too, except in the base
/// library. Generic methods are not, nor those that take or return a struct, a pointer or a `ref`.
#[derive(Clone)]
pub struct Class {
    owner: Owner,
    class: world::Class,
    name: String,
}

impl Class {
    pub(super) fn new(vm: &Vm, class: world::Class) -> Self {
        Self { owner: Owner::of(vm), class, name: class.reflected_name(TypeNameForm::ToString) }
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
    pub fn function<P: Parameters, R: Return>(&self, name: &str) -> Result<Function<P, R>, Error> {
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
    pub fn method<P: Parameters, R: Return>(&self, name: &str) -> Result<Method<P, R>, Error> {
        self.target(&Wanted::new::<P, R>(Role::Instance, name)).map(Method::new)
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
    pub fn constructor<P: Parameters>(&self) -> Result<Function<P, Object>, Error> {
        self.constructor_taking("")
    }

    /// Like [`constructor`](Self::constructor), with the parameters spelled out to break a tie: `"Circle, int"`.
    pub fn constructor_taking<P: Parameters>(&self, parameters: &str) -> Result<Function<P, Object>, Error> {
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
    /// The function may call back into C#. If it fails, C# sees an `ExternalException` with the error's text, and if
    /// nothing catches that, the host gets the error back as [`Error::Host`]. An [`Error::Exception`] from its last
    /// call into C# is thrown again as the same object. If it panics, the C# frames are left without running any
    /// handler, and the panic goes on from the host's call.
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// # let plugin = vm.load_bytes(include_bytes!("../../../examples/plugins/Shouter.dll"))?;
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
        let (vm, wanted) = (self.owner.vm()?, Wanted::new::<P, R>(Role::Extern, name));
        vm.bind(vm.state.exclusively(|runtime| wanted.choose(runtime, self.class))?, function)
    }

    fn target(&self, wanted: &Wanted) -> Result<Target, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| {
            let method = wanted.choose(runtime, self.class)?;
            require_callable(runtime, method).and_then(|()| Target::new(&vm, method, wanted.role)).map_err(lookup_error)
        })
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Class").field(&self.name).finish()
    }
}
