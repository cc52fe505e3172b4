//! From a tree of data to C#'s objects, guided by the types that the fields declare.

use ciborium::Value as Data;
use interp_bytecode::Primitive;
use interp_runtime::memory::HEADER_SIZE;
use interp_runtime::natives::{needs_one_construction, new_instance, require_callable, set_field};
use interp_runtime::world::{Category, Class, Field, Form, Method};
use interp_runtime::{Fault, FaultKind, Object, Runtime};

use super::{call, data_fields, enum_members, require_going_on, within};
use crate::api::layouts::is_same_name;
use crate::api::state::Failure;
use crate::api::values::unconvertible;

pub(super) struct Builder<'a> {
    runtime: &'a Runtime,
    dictionary: Class,
}

fn misfit(data: &Data, class: Class) -> Failure {
    let what = match data {
        Data::Null => "null".to_owned(),
        Data::Bool(value) => value.to_string(),
        Data::Integer(value) => i128::from(*value).to_string(),
        Data::Float(value) => format!("{value:?}"),
        Data::Text(text) => format!("{text:?}"),
        Data::Map(_) => "a map".to_owned(),
        _ => "a sequence".to_owned(),
    };
    unconvertible(format!("{what} does not fit {class}"))
}

impl<'a> Builder<'a> {
    pub fn new(runtime: &'a Runtime) -> Result<Self, Fault> {
        Ok(Self { runtime, dictionary: runtime.library_class("System.Collections.IDictionary", &[])? })
    }

    /// Gives a value type boxed.
    pub fn build(&self, data: &Data, declared: Class, depth: usize) -> Result<Option<Object>, Failure> {
        let runtime = self.runtime;
        require_going_on(runtime, depth)?;
        if data.is_null() && (declared.is_reference() || declared.nullable_of().is_some()) {
            return Ok(None);
        }
        let class = self.class_for(data, declared.nullable_of().unwrap_or(declared))?;
        let is_librarys = class.definition().is_some_and(|it| !it.assembly.is_user_code());
        let object = match (data, runtime.underlying(class)?.primitive()) {
            (Data::Bytes(bytes), _) => {
                return self.build(&Data::Array(bytes.iter().map(|&byte| byte.into()).collect()), class, depth);
            }
            (Data::Text(text), Some(Primitive::String)) => runtime.objects.new_string(text)?,
            (_, Some(primitive)) => self.scalar(data, class, primitive)?,
            (Data::Array(items), _) if let Form::Array(element) = class.form => {
                self.array(items.iter(), element, depth)?
            }
            (Data::Array(items), _) if is_librarys && class.is_reference() => {
                self.collection(data, items, class, depth)?
            }
            (Data::Array(items), _) if class.is_value_type() => {
                let fields = data_fields(runtime, class)?;
                if fields.len() != items.len() {
                    return Err(misfit(data, class));
                }
                self.with_fields(class, fields.into_iter().zip(items), depth)?
            }
            (Data::Map(entries), _) if is_librarys && runtime.is_assignable(class, self.dictionary) => {
                self.dictionary(entries, class, depth)?
            }
            (Data::Map(entries), _) if class.element().is_none() => {
                let entry_for = |field: Field| {
                    let is_named = |key: &Data| key.as_text().is_some_and(|name| is_same_name(name, field.name));
                    entries.iter().find(|(key, _)| is_named(key)).map(|(_, value)| (field, value))
                };
                self.with_fields(class, data_fields(runtime, class)?.into_iter().filter_map(entry_for), depth)?
            }
            _ => return Err(misfit(data, class)),
        };
        Ok(Some(object))
    }

    /// Where the declared type is `object` or an interface, the usual class for such data.
    fn class_for(&self, data: &Data, declared: Class) -> Result<Class, Failure> {
        let runtime = self.runtime;
        if !declared.is_interface() && declared.primitive() != Some(Primitive::Object) {
            return Ok(declared);
        }
        let generic = |name: &str, usual: &[Class]| {
            let args = if declared.type_args().len() == usual.len() { declared.type_args() } else { usual };
            runtime.library_class(&format!("System.Collections.Generic.{name}"), args)
        };
        let object = runtime.primitive(Primitive::Object)?;
        let class = match data {
            Data::Bool(_) => runtime.primitive(Primitive::Bool),
            Data::Integer(_) => runtime.primitive(Primitive::I64),
            Data::Float(_) => runtime.primitive(Primitive::F64),
            Data::Text(_) => runtime.primitive(Primitive::String),
            Data::Map(entries) if entries.iter().all(|(key, _)| key.is_text()) => {
                generic("Dictionary`2", &[runtime.primitive(Primitive::String)?, object])
            }
            Data::Map(_) => generic("Dictionary`2", &[object, object]),
            _ => match generic("List`1", &[object])? {
                list if runtime.is_assignable(list, declared) => Ok(list),
                _ => generic("HashSet`1", &[object]),
            },
        }?;
        if runtime.is_assignable(class, declared) { Ok(class) } else { Err(misfit(data, declared)) }
    }

    fn scalar(&self, data: &Data, class: Class, primitive: Primitive) -> Result<Object, Failure> {
        let bits = match data {
            Data::Text(name) if class.category() == Some(Category::Enum) => {
                enum_members(class)?.into_iter().find(|(member, _)| is_same_name(name, member)).map(|(_, bits)| bits)
            }
            _ => bits_of(data, primitive),
        };
        let bytes = bits.ok_or_else(|| misfit(data, class))?.to_le_bytes();
        let (boxed, size) = (self.runtime.objects.new_object(class)?, self.runtime.layout(class)?.size as usize);
        // SAFETY: the box was just made, for a number of this size.
        unsafe { ((boxed.address() + HEADER_SIZE as usize) as *mut u8).copy_from(bytes[..size].as_ptr(), size) };
        Ok(boxed)
    }

    fn array<'d>(
        &self,
        items: impl ExactSizeIterator<Item = &'d Data>,
        element: Class,
        depth: usize,
    ) -> Result<Object, Failure> {
        let objects = &self.runtime.objects;
        let length = i32::try_from(items.len()).map_err(|_| Fault::from(FaultKind::OutOfMemory))?;
        let (array, stride) = (objects.new_array(element, length as u32)?, self.runtime.layout(element)?.size as usize);
        for (index, item) in items.enumerate() {
            let value = self.build(item, element, depth + 1)?;
            // SAFETY: the index is in range, and the array's elements are of this class.
            if !unsafe { objects.write_boxed(objects.array_data(array) + index * stride, element, value) }? {
                return Err(misfit(item, element));
            }
        }
        Ok(array)
    }

    /// One of the library's, which all have a constructor that takes a sequence.
    fn collection(&self, data: &Data, items: &[Data], class: Class, depth: usize) -> Result<Object, Failure> {
        let (runtime, &[element]) = (self.runtime, class.type_args()) else { return Err(misfit(data, class)) };
        let sequence = runtime.library_class("System.Collections.Generic.IEnumerable`1", &[element])?;
        let takes_it = |method| runtime.signature(method).is_ok_and(|found| *found.params == [class, sequence]);
        let constructor = runtime.find_method(class, ".ctor", takes_it)?.ok_or_else(|| misfit(data, class))?;
        // A stack lists its top first.
        let array = if class.is_library("System.Collections.Generic.Stack`1") {
            self.array(items.iter().rev(), element, depth)?
        } else {
            self.array(items.iter(), element, depth)?
        };
        // SAFETY: the constructor takes a sequence of the array's elements.
        unsafe { self.construct(constructor, Some(array)) }
    }

    fn dictionary(&self, entries: &[(Data, Data)], class: Class, depth: usize) -> Result<Object, Failure> {
        let object = self.runtime.primitive(Primitive::Object)?;
        let [keys, values] = class.type_args().try_into().unwrap_or([object; 2]);
        let dictionary = self.instance(class)?;
        for (key, value) in entries {
            let pair = [self.build(key, keys, depth + 1)?, self.build(value, values, depth + 1)?];
            // SAFETY: this is a dictionary, whose indexer takes two objects.
            unsafe { call(self.runtime, dictionary, (self.dictionary, "set_Item"), &pair) }?;
        }
        Ok(dictionary)
    }

    fn with_fields<'d>(
        &self,
        class: Class,
        values: impl Iterator<Item = (Field, &'d Data)>,
        depth: usize,
    ) -> Result<Object, Failure> {
        let object = self.instance(class)?;
        for (field, data) in values {
            let value = self.build(data, field.ty, depth + 1).map_err(|failure| within(field, failure))?;
            if !set_field(self.runtime, field, Some(object), value)? {
                return Err(unconvertible(format!("{field} is read-only")));
            }
        }
        Ok(object)
    }

    fn instance(&self, class: Class) -> Result<Object, Failure> {
        let runtime = self.runtime;
        let is_instantiable =
            matches!(class.category(), Some(Category::Class | Category::Struct)) && !class.is_abstract();
        match runtime.default_constructor(class)? {
            // SAFETY: it takes nothing.
            Some(constructor) if is_instantiable => unsafe { self.construct(constructor, None) },
            None if is_instantiable && (class.is_value_type() || !needs_one_construction(runtime, class)?) => {
                Ok(new_instance(runtime, class)?)
            }
            _ => Err(unconvertible(format!("an object of type {class} cannot be made from data"))),
        }
    }

    /// # Safety
    /// The constructor must take just this argument.
    unsafe fn construct(&self, constructor: Method, argument: Option<Object>) -> Result<Object, Failure> {
        let runtime = self.runtime;
        if constructor.is_static() {
            return Err(unconvertible(format!("{constructor} is not a constructor")));
        }
        require_callable(runtime, constructor)?;
        let object = new_instance(runtime, constructor.owner)?;
        let words: interp_runtime::Words = [object].into_iter().chain(argument).map(|it| it.address() as u64).collect();
        // SAFETY: the object is new and of the constructor's class, and the caller vouches for the rest.
        unsafe { runtime.engine().call(runtime.callable_on_object(constructor), &words) }?;
        Ok(object)
    }
}

/// None unless the type holds the value. A floating-point type rounds it.
fn bits_of(data: &Data, primitive: Primitive) -> Option<u64> {
    fn bits<T: TryFrom<i128>>(value: i128) -> Option<u64> {
        T::try_from(value).ok().map(|_| value as u64)
    }
    let integer = match (data, primitive) {
        (&Data::Bool(value), Primitive::Bool) => return Some(value.into()),
        (Data::Text(text), Primitive::Char) => {
            return <[u16; 1]>::try_from(text.encode_utf16().collect::<Vec<_>>()).ok().map(|[unit]| unit.into());
        }
        (&Data::Float(value), Primitive::F32) => return Some((value as f32).to_bits().into()),
        (&Data::Float(value), Primitive::F64) => return Some(value.to_bits()),
        (&Data::Float(value), _) if value.fract() == 0.0 => value as i128,
        (&Data::Integer(value), _) => value.into(),
        _ => return None,
    };
    match primitive {
        Primitive::I8 => bits::<i8>(integer),
        Primitive::I16 => bits::<i16>(integer),
        Primitive::I32 => bits::<i32>(integer),
        Primitive::I64 | Primitive::ISize => bits::<i64>(integer),
        Primitive::U8 => bits::<u8>(integer),
        Primitive::U16 => bits::<u16>(integer),
        Primitive::U32 => bits::<u32>(integer),
        Primitive::U64 | Primitive::USize => bits::<u64>(integer),
        Primitive::F32 => Some((integer as f32).to_bits().into()),
        Primitive::F64 => Some((integer as f64).to_bits()),
        Primitive::Bool | Primitive::Char | Primitive::String | Primitive::Object | Primitive::Void => None,
    }
}
