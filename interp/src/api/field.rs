//! Reads and writes fields and properties.

use std::fmt;

use interp_runtime::natives::{field_address, is_exposed_field, writable_field_address};
use interp_runtime::{Runtime, world};

use super::state::{Failure, Owner, lookup_error};
use crate::{Argument, Class, Error, Function, Method, Object, Value, Vm};

/// A field or a property of an object, of type `T`. Get one from [`Class::field`].
///
/// ```
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// let class = vm.base_library().class("System.Text.StringBuilder")?;
/// let (builder, length) = (class.constructor::<String>()?.call("hello")?, class.field::<i32>("Length")?);
/// length.set(&builder, 4)?;
/// assert_eq!(length.get(&builder)?, 4);
/// # Ok::<(), interp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field<T>(Member<Method<(), T>, Method<T, ()>>);

/// A static field or property, of type `T`. Get one from [`Class::static_field`].
#[derive(Clone, Debug)]
pub struct StaticField<T>(Member<Function<(), T>, Function<T, ()>>);

#[derive(Clone, Debug)]
enum Member<Getter, Setter> {
    Variable(Variable),
    /// It has at least one accessor. In place of the other is why that was not found.
    Property(Result<Getter, String>, Result<Setter, String>),
}

/// A field whose type has been checked against the `T` of the handle that holds it.
#[derive(Clone)]
struct Variable {
    owner: Owner,
    field: world::Field,
    name: String,
}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Variable {
    fn target(&self, vm: &Vm, object: Option<&Object>) -> Result<Option<interp_runtime::Object>, Failure> {
        let Some(object) = object else { return Ok(None) };
        let (tables, target) = (&vm.runtime().tables, object.within(vm)?);
        if !tables.is_instance(target, self.field.owner) {
            let message = format!("an object of type {} has no field {}", tables.class_of(target), self.name);
            return Err(Error::Conversion(message).into());
        }
        Ok(Some(target))
    }

    /// # Safety
    /// `T` must be the type that the field was found for.
    unsafe fn get<T: Value>(&self, object: Option<&Object>) -> Result<T, Error> {
        let vm = self.owner.vm()?;
        vm.run(|| {
            let address = field_address(vm.runtime(), self.field, self.target(&vm, object)?)?;
            // SAFETY: the field lies there, and `T` fits it.
            unsafe { vm.read_variable(self.field.ty, address) }
        })
    }

    /// # Safety
    /// As for [`get`](Self::get).
    unsafe fn set<T: Value>(&self, object: Option<&Object>, value: &impl Argument<T>) -> Result<(), Error> {
        let vm = self.owner.vm()?;
        let address = || {
            let address = writable_field_address(vm.runtime(), self.field, self.target(&vm, object)?)?;
            address.ok_or_else(|| Error::Lookup(format!("{} is read-only", self.name)).into())
        };
        // SAFETY: the field lies there and may be written, and `T` fits it.
        vm.run(|| unsafe { vm.write_variable(self.field.ty, value, address) })
    }
}

fn accessor<A>(found: &Result<A, String>) -> Result<&A, Error> {
    found.as_ref().map_err(|why| Error::Lookup(why.clone()))
}

impl<T: Value> Field<T> {
    /// Reads it in `object`.
    pub fn get(&self, object: &Object) -> Result<T, Error> {
        match &self.0 {
            // SAFETY: it was found for `T`.
            Member::Variable(variable) => unsafe { variable.get(Some(object)) },
            Member::Property(getter, _) => accessor(getter)?.call(object, ()),
        }
    }

    /// Writes it in `object`. A property with no setter gives [`Error::Lookup`].
    pub fn set(&self, object: &Object, value: impl Argument<T>) -> Result<(), Error> {
        match &self.0 {
            // SAFETY: it was found for `T`.
            Member::Variable(variable) => unsafe { variable.set(Some(object), &value) },
            Member::Property(_, setter) => accessor(setter)?.call(object, value),
        }
    }
}

impl<T: Value> StaticField<T> {
    /// Reads it, after the class's static constructor has run.
    pub fn get(&self) -> Result<T, Error> {
        match &self.0 {
            // SAFETY: it was found for `T`.
            Member::Variable(variable) => unsafe { variable.get(None) },
            Member::Property(getter, _) => accessor(getter)?.call(()),
        }
    }

    /// Writes it. A `readonly` field, or a property with no setter, gives [`Error::Lookup`].
    pub fn set(&self, value: impl Argument<T>) -> Result<(), Error> {
        match &self.0 {
            // SAFETY: it was found for `T`.
            Member::Variable(variable) => unsafe { variable.set(None, &value) },
            Member::Property(_, setter) => accessor(setter)?.call(value),
        }
    }
}

/// Fields and properties. Inherited and private ones are found too, except for the base library's private ones.
impl Class {
    /// Finds an instance field or property whose type [fits](Value) `T`.
    pub fn field<T: Value>(&self, name: &str) -> Result<Field<T>, Error> {
        let accessors = || (self.method(&format!("get_{name}")), self.method(&format!("set_{name}")));
        self.member::<T, _, _>(name, false, accessors).map(Field)
    }

    /// Finds a static field or property whose type [fits](Value) `T`. A `const` is neither.
    pub fn static_field<T: Value>(&self, name: &str) -> Result<StaticField<T>, Error> {
        let accessors = || (self.function(&format!("get_{name}")), self.function(&format!("set_{name}")));
        self.member::<T, _, _>(name, true, accessors).map(StaticField)
    }

    fn member<T: Value, Getter, Setter>(
        &self,
        name: &str,
        is_static: bool,
        accessors: impl FnOnce() -> (Result<Getter, Error>, Result<Setter, Error>),
    ) -> Result<Member<Getter, Setter>, Error> {
        let vm = self.owner.vm()?;
        if let Some(variable) = vm.state.exclusively(|runtime| self.variable::<T>(runtime, name, is_static))? {
            return Ok(Member::Variable(variable));
        }
        match accessors() {
            (Err(Error::Lookup(why)), Err(_)) => {
                let kind = if is_static { "static" } else { "instance" };
                Err(Error::Lookup(format!("{} has no {kind} field {name}, nor such a property: {why}", self.name())))
            }
            (Err(error), Err(_)) => Err(error),
            (getter, setter) => {
                Ok(Member::Property(getter.map_err(|e| e.to_string()), setter.map_err(|e| e.to_string())))
            }
        }
    }

    fn variable<T: Value>(&self, runtime: &Runtime, name: &str, is_static: bool) -> Result<Option<Variable>, Error> {
        let is_shown = |field: world::Field| {
            field.owner.definition().is_some_and(|owner| is_exposed_field(owner, field.record.flags))
        };
        let field = match runtime.find_field(self.class, name, |it| it.is_static() == is_static && is_shown(it)) {
            Ok(field) => field,
            Err(fault) if fault.kind == interp_runtime::FaultKind::MissingField => return Ok(None),
            Err(fault) => return Err(lookup_error(fault)),
        };
        if T::distance(runtime, field.ty).is_none() {
            let plain = || format!("{field} is of type {}, which {} does not fit", field.ty, T::name());
            return Err(Error::Lookup(T::mismatch(runtime, field.ty).unwrap_or_else(plain)));
        }
        if is_static {
            runtime.statics.static_offset(field).map_err(lookup_error)?;
        }
        Ok(Some(Variable { owner: self.owner.clone(), field, name: field.to_string() }))
    }
}
