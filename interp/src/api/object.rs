//! The host's references to C# objects.

use std::fmt;
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_runtime::memory::HEADER_SIZE;
use interp_runtime::{RootId, Words};

use super::state::{Failure, Owner};
use crate::{Argument, Class, Error, Value, Vm};

/// A C# object, which is never null. The collector may move it, but keeps it until the last clone is dropped.
///
/// Two handles are equal if they refer to the same object. Using one with another `Vm` gives [`Error::WrongVm`].
#[derive(Clone)]
pub struct Object(Rc<Root>);

struct Root {
    owner: Owner,
    id: RootId,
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
        Self(Rc::new(Root { owner: Owner::of(vm), id: vm.state.machine.hosting.roots.insert(object) }))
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
                return Err(Error::Conversion(format!("an object of type {own} is not {}", T::name())).into());
            }
            // SAFETY: the object is of this class or is a box of it, and `T` fits the class.
            unsafe {
                if class.is_reference() {
                    return T::load(&vm, class, &[object.address() as u64]);
                }
                T::load(&vm, class, &runtime.objects.read_value(object.address() + HEADER_SIZE as usize, class)?)
            }
        })
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |vm: Vm| Ok(self.within(&vm)? == other.within(&vm)?);
        Rc::ptr_eq(&self.0, &other.0) || self.0.owner.vm().and_then(is_same).unwrap_or(false)
    }
}

impl Eq for Object {}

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
        self.run(|| {
            let (runtime, mut words) = (self.runtime(), Words::from_elem(0, T::WORDS));
            let class = T::class(runtime)?;
            if T::distance(runtime, class).is_none() {
                return Err(Error::Conversion(format!("C# has no type {}", T::name())).into());
            }
            value.store(self, class, &mut words)?;
            let mut variable = [0u64; 2];
            let address = variable.as_mut_ptr().expose_provenance();
            // SAFETY: the words are those of a value of this class, and no `Value` is larger than the variable.
            let object = unsafe {
                runtime.objects.write_value(address, class, &words)?;
                runtime.objects.read_boxed(address, class)?
            };
            let null = || Failure::from(Error::Conversion("null is not an object".to_owned()));
            object.map(|object| Object::new(self, object)).ok_or_else(null)
        })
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
