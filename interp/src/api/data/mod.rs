//! Copies data between Rust's `serde` types and C#'s objects.
//!
//! Both ways go through a tree of plain values, so that none of the host's code runs inside the runtime.

mod building;
mod reading;

use ciborium::Value as Data;
use interp_runtime::natives::{hides_fields, is_exposed_field};
use interp_runtime::world::{self, Category, Field, flags};
use interp_runtime::{Abrupt, Fault, Runtime};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use self::building::Builder;
use self::reading::Reader;
use super::state::Failure;
use super::values::unconvertible;
use crate::{Class, Error, Object};

/// Deeper than any data that is meant, and shallow enough for the stack that the runtime keeps for itself.
const MAX_DEPTH: usize = 64;

impl Class {
    /// Makes an object of this class from any data. It needs the `serde` feature.
    ///
    /// Names match fields and automatic properties apart from case and underscores. The constructor that takes nothing runs
    /// first, if there is one, so a field that the data lacks keeps its initial value. Data with no field is passed over.
    ///
    /// The data may be an [`Object`] of another `Vm`, which is how a hot reload carries state to a new version of a class.
    ///
    /// ```
    /// # use std::collections::BTreeMap;
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let scores = BTreeMap::from([("Ada".to_owned(), vec![3, 4])]);
    /// let types = [&vm.class_of::<String>()?, &vm.class_of::<Vec<i32>>()?];
    /// let class = vm.base_library().generic_class("System.Collections.Generic.Dictionary`2", &types)?;
    /// assert_eq!(class.object_from(&scores)?.deserialize::<BTreeMap<String, Vec<i32>>>()?, scores);
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn object_from(&self, data: &(impl Serialize + ?Sized)) -> Result<Object, Error> {
        let (vm, data) = (self.owner.vm()?, Data::serialized(data).map_err(conversion_error)?);
        vm.run(|| match Builder::new(vm.runtime())?.build(&data, self.class, 0)? {
            Some(object) => Ok(Object::new(&vm, object)),
            None => Err(unconvertible("null is not an object".to_owned())),
        })
    }
}

impl Object {
    /// Copies the object, and all that it refers to, into any Rust type. It needs the `serde` feature.
    ///
    /// An object is a map of its instance fields, private ones too, with names in `snake_case`. Delegates and fields that are
    /// marked `[NonSerialized]` are left out. An enum is its member's name. A cycle gives [`Error::Conversion`].
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Error> {
        self.to_data()?.deserialized().map_err(conversion_error)
    }

    fn to_data(&self) -> Result<Data, Error> {
        let vm = self.vm()?;
        vm.run(|| Reader::new(vm.runtime())?.read(Some(self.within(&vm)?), 0))
    }
}

/// As [`Object::deserialize`] sees it.
impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_data().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

fn conversion_error(ciborium::value::Error::Custom(message): ciborium::value::Error) -> Error {
    Error::Conversion(message)
}

/// A large copy can be stopped, as C# can.
fn require_going_on(runtime: &Runtime, depth: usize) -> Result<(), Failure> {
    if depth > MAX_DEPTH {
        return Err(unconvertible(format!("the data has a cycle, or nests more than {MAX_DEPTH} deep")));
    }
    Ok(runtime.threads.poll().map_err(Abrupt::Halt)?)
}

/// Has a failure name the innermost field in which it arose.
fn within(field: Field, failure: Failure) -> Failure {
    match failure {
        Failure::Error(Error::Conversion(message)) if !message.starts_with("in ") => {
            unconvertible(format!("in {}.{}: {message}", field.owner, super::layouts::source_name(field.name)))
        }
        _ => failure,
    }
}

/// The fields that hold an object's data, its bases' first.
fn data_fields(runtime: &Runtime, class: world::Class) -> Result<Vec<Field>, Failure> {
    let mut fields = Vec::new();
    for &owner in runtime.ancestors(class)? {
        let Some(definition) = owner.definition() else { continue };
        if hides_fields(runtime, owner)? || definition.record.inline_length > 0 {
            return Err(unconvertible(format!("a value of type {class} is not data. Mark its field [NonSerialized]")));
        }
        let is_data = |field: &&Field| {
            is_exposed_field(definition, field.record.flags)
                && field.record.flags & flags::field::NOT_SERIALIZED == 0
                && field.ty.category() != Some(Category::Delegate)
        };
        fields.extend(runtime.field_layout(owner)?.fields.iter().filter(is_data));
    }
    Ok(fields)
}

/// The names of an enum's members, each with its bits.
fn enum_members(class: world::Class) -> Result<Vec<(&'static str, u64)>, Fault> {
    let mut members = Vec::new();
    let Some(definition) = class.definition() else { return Ok(members) };
    let module = &definition.assembly.get().module;
    for id in definition.record.fields.clone().map(interp_bytecode::FieldId) {
        let field = module.field(id)?;
        if let Some(interp_bytecode::Constant::Bits(_, bits)) = field.constant {
            members.push((module.name(field.name)?, bits));
        }
    }
    Ok(members)
}

/// Calls a method of one of the library's interfaces, and gives its result's register.
///
/// # Safety
/// The object must implement the interface, whose only method of that name must take these objects.
unsafe fn call(
    runtime: &Runtime,
    object: interp_runtime::Object,
    (interface, name): (world::Class, &str),
    args: &[Option<interp_runtime::Object>],
) -> Result<u64, Abrupt> {
    let method = runtime.required_method(interface, name)?;
    let target = runtime.tables.virtual_target(runtime.tables.class_of(object), method)?;
    let objects = [Some(object)].into_iter().chain(args.iter().copied());
    let words: interp_runtime::Words = objects.map(|it| it.map_or(0, |it| it.address() as u64)).collect();
    // SAFETY: the caller vouches for the arguments.
    Ok(unsafe { runtime.engine().call(target, &words) }?.first().copied().unwrap_or(0))
}
