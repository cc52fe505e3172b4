//! The host's references to C# objects.

use std::cell::OnceCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_runtime::memory::HEADER_SIZE;
use interp_runtime::{RootId, Runtime, world};

use super::state::{Failure, Owner, lookup_error};
use super::values::Load;
use crate::{Argument, Class, Error, Value, Vm};

/// A C# object, which is never null. The collector may move it, but keeps it until the last clone is dropped.
///
/// Two handles are equal if they refer to the same object, and they hash alike wherever it moves, so one can be a map's key.
/// Using one with another `Vm` gives [`Error::WrongVm`].
#[derive(Clone)]
pub struct Object(Rc<Root>);

struct Root {
    owner: Owner,
    id: RootId,
    /// Kept, so that it stays the same once the runtime is dropped.
    hash: OnceCell<u32>,
}

impl Drop for Root {
    fn drop(&mut self) {
        if let Ok(vm) = self.owner.vm() {
            vm.state.machine.hosting.roots.remove(self.id);
        }
    }
}

impl Object {
    pub(super) fn new(vm: &Vm, object: interp_runtime::Object) -> Self {
        Self(Rc::new(Root {
            owner: Owner::of(vm),
            id: vm.state.machine.hosting.roots.insert(object),
            hash: OnceCell::new(),
        }))
    }

    pub(super) fn vm(&self) -> Result<Vm, Error> {
        self.0.owner.vm()
    }

    /// Where the object is now. It stays there while the result is on the native stack.
    #[inline]
    pub(super) fn within(&self, vm: &Vm) -> Result<interp_runtime::Object, Error> {
        if self.0.owner.is(vm) {
            return Ok(vm.state.machine.hosting.roots.get(self.0.id));
        }
        self.0.owner.vm().and(Err(Error::WrongVm))
    }

    /// The object's own class. This is the way to the methods of a generic type, a delegate or a boxed struct.
    pub fn class(&self) -> Result<Class, Error> {
        let vm = self.0.owner.vm()?;
        vm.state.exclusively(|runtime| Ok(Class::new(&vm, runtime.tables.class_of(self.within(&vm)?))))
    }

    /// Copies out a string, an array or a boxed value. An object that does not fit `T` gives [`Error::Conversion`].
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let numbers = vm.new_object([1.5, 2.5])?;
    /// assert_eq!(numbers.class()?.name(), "System.Double[]");
    /// assert_eq!(numbers.get::<Vec<f64>>()?, [1.5, 2.5]);
    /// assert!(numbers.get::<String>().is_err());
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn get<T: Value>(&self) -> Result<T, Error> {
        let vm = self.0.owner.vm()?;
        vm.run(|| {
            let (runtime, object) = (vm.runtime(), self.within(&vm)?);
            let own = runtime.tables.class_of(object);
            let class =
                if T::IS_REFERENCE && own.is_value_type() { runtime.primitive(Primitive::Object)? } else { own };
            if T::distance(runtime, class).is_none() {
                return Err(not_of_type::<T>(runtime, own).into());
            }
            // SAFETY: the object is of this class or is a box of it, and `T` fits the class.
            unsafe {
                if class.is_reference() {
                    return T::load(&vm, class, &[object.address() as u64]);
                }
                vm.read_variable(class, object.address() + HEADER_SIZE as usize)
            }
        })
    }
}

#[cold]
pub(super) fn not_of_type<T: Load>(runtime: &Runtime, class: world::Class) -> Error {
    let plain = || format!("an object of type {class} is not {}", T::name());
    Error::Conversion(T::mismatch(runtime, class).unwrap_or_else(plain))
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |vm: Vm| Ok(self.within(&vm)? == other.within(&vm)?);
        Rc::ptr_eq(&self.0, &other.0) || self.0.owner.vm().and_then(is_same).unwrap_or(false)
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let of_identity = |vm: Vm| Ok(vm.runtime().objects.identity_hash(self.within(&vm)?));
        state.write_u32(*self.0.hash.get_or_init(|| self.vm().and_then(of_identity).unwrap_or(0)));
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.class() {
            Ok(class) => f.debug_tuple("Object").field(&class.name()).finish(),
            Err(_) => f.debug_tuple("Object").finish_non_exhaustive(),
        }
    }
}

/// The heap.
impl Vm {
    /// Makes a string, an array or a box: to pass for an `object`, or to share an array that C# will change.
    pub fn new_object<T: Value>(&self, value: impl Argument<T>) -> Result<Object, Error> {
        let class =
            self.state.exclusively(|runtime| T::class(runtime).map_err(|it| Error::Conversion(it.to_string())))?;
        self.object_of(class, &value)
    }

    pub(super) fn object_of<T: Value>(&self, class: world::Class, value: &impl Argument<T>) -> Result<Object, Error> {
        self.run(|| {
            let runtime = self.runtime();
            if T::distance(runtime, class).is_none() {
                let plain = || format!("{} does not fit {class}", T::name());
                return Err(Error::Conversion(T::mismatch(runtime, class).unwrap_or_else(plain)).into());
            }
            // An array of one element is a variable of any size, which the collector sees.
            let address = runtime.objects.array_data(runtime.objects.new_array(class, 1)?);
            // SAFETY: the variable is of this class, which `T` fits, and its address pins the array.
            let object = unsafe {
                self.write_variable(class, value, || Ok(address))?;
                runtime.objects.read_boxed(address, class)?
            };
            let null = || Failure::from(Error::Conversion("null is not an object".to_owned()));
            object.map(|object| Object::new(self, object)).ok_or_else(null)
        })
    }

    /// The class that a Rust type fits exactly, such as `System.Int32` for `i32`. A struct has none: look its class up by name.
    pub fn class_of<T: Value>(&self) -> Result<Class, Error> {
        self.state.exclusively(|runtime| Ok(Class::new(self, T::class(runtime).map_err(lookup_error)?)))
    }

    /// Frees every object that neither C# nor an [`Object`] can reach. The runtime also does this by itself.
    pub fn collect_garbage(&self) -> Result<(), Error> {
        self.run(|| {
            self.runtime().objects.collect();
            Ok(())
        })
    }

    /// The bytes of all objects that have not been freed, which [`max_heap`](crate::Options::max_heap) limits.
    pub fn heap_size(&self) -> Result<usize, Error> {
        self.state.exclusively(|runtime| Ok(runtime.objects.heap_statistics().heap_bytes))
    }
}
