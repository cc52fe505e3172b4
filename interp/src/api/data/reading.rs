//! From C#'s objects to a tree of data.

use std::cell::Cell;

use ciborium::Value as Data;
use interp_bytecode::Primitive;
use interp_runtime::memory::{HEADER_SIZE, read};
use interp_runtime::natives::get_field;
use interp_runtime::world::{Category, Class, Form, Scalar};
use interp_runtime::{Fault, Object, Runtime};

use super::{call, data_fields, enum_members, require_going_on, within};
use crate::api::layouts::source_name;
use crate::api::state::Failure;
use crate::api::values::unconvertible;

/// An object that is referred to twice is copied twice, so a small heap can stand for a tree of any size.
const MAX_BYTES: usize = 1 << 30;

pub(super) struct Reader<'a> {
    runtime: &'a Runtime,
    enumerable: Class,
    enumerator: Class,
    dictionary: Class,
    dictionary_enumerator: Class,
    bytes_left: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(runtime: &'a Runtime) -> Result<Self, Fault> {
        let interface = |name| runtime.library_class(&format!("System.Collections.{name}"), &[]);
        Ok(Self {
            runtime,
            enumerable: interface("IEnumerable")?,
            enumerator: interface("IEnumerator")?,
            dictionary: interface("IDictionary")?,
            dictionary_enumerator: interface("IDictionaryEnumerator")?,
            bytes_left: Cell::new(
                runtime.settings.max_heap.map_or(MAX_BYTES, |limit| limit.saturating_mul(32).min(MAX_BYTES)),
            ),
        })
    }

    fn spend(&self, bytes: usize) -> Result<(), Failure> {
        let left = self.bytes_left.get().checked_sub(bytes);
        self.bytes_left.set(left.ok_or_else(|| unconvertible("the data is too large to copy".to_owned()))?);
        Ok(())
    }

    fn text(&self, text: String) -> Result<Data, Failure> {
        self.spend(size_of::<Data>() + text.len()).map(|()| Data::Text(text))
    }

    pub fn read(&self, object: Option<Object>, depth: usize) -> Result<Data, Failure> {
        let runtime = self.runtime;
        require_going_on(runtime, depth)?;
        self.spend(size_of::<Data>())?;
        let Some(object) = object else { return Ok(Data::Null) };
        let class = runtime.tables.class_of(object);
        let is_librarys = class.definition().is_some_and(|it| !it.assembly.is_user_code());
        match runtime.underlying(class)?.primitive() {
            Some(Primitive::String) => self.text(runtime.objects.text(object)),
            Some(Primitive::Object) => Ok(Data::Map(Vec::new())),
            Some(primitive) => self.scalar(object, class, primitive),
            None if is_librarys && runtime.tables.is_instance(object, self.dictionary) => self.map(object, depth),
            None if matches!(class.form, Form::Array(_)) => self.sequence(object, depth),
            None if is_librarys && runtime.tables.is_instance(object, self.enumerable) => self.sequence(object, depth),
            None => self.fields(object, class, depth),
        }
    }

    fn scalar(&self, boxed: Object, class: Class, primitive: Primitive) -> Result<Data, Failure> {
        let scalar = match self.runtime.layout(class)?.size {
            1 => Scalar::U8,
            2 => Scalar::U16,
            4 => Scalar::I32,
            _ => Scalar::I64,
        };
        // SAFETY: the box holds a number of this size.
        let bits = unsafe { read(boxed.address() + HEADER_SIZE as usize, scalar) };
        if class.category() == Some(Category::Enum)
            && let Some((name, _)) = enum_members(class)?.into_iter().find(|&(_, member)| member == bits)
        {
            return self.text(name.to_owned());
        }
        Ok(match primitive {
            Primitive::Bool => Data::Bool(bits != 0),
            Primitive::Char => Data::Text(String::from_utf16_lossy(&[bits as u16])),
            Primitive::F32 => Data::Float(f32::from_bits(bits as u32).into()),
            Primitive::F64 => Data::Float(f64::from_bits(bits)),
            Primitive::I8 => (bits as i8).into(),
            Primitive::I16 => (bits as i16).into(),
            Primitive::I32 => (bits as i32).into(),
            Primitive::I64 | Primitive::ISize => (bits as i64).into(),
            _ => bits.into(),
        })
    }

    fn fields(&self, object: Object, class: Class, depth: usize) -> Result<Data, Failure> {
        let mut entries = Vec::new();
        for field in data_fields(self.runtime, class)? {
            let value = self.read(get_field(self.runtime, field, Some(object))?, depth + 1);
            entries.push((self.text(snake_case(source_name(field.name)))?, value.map_err(|it| within(field, it))?));
        }
        Ok(Data::Map(entries))
    }

    fn sequence(&self, object: Object, depth: usize) -> Result<Data, Failure> {
        let mut items = Vec::new();
        // SAFETY: the object is enumerable, and `Current` gives an object.
        unsafe {
            let enumerator = self.enumerator_of(object, self.enumerable)?;
            while self.moves_on(enumerator)? {
                items.push(self.read(self.get(enumerator, self.enumerator, "get_Current")?, depth + 1)?);
            }
        }
        Ok(Data::Array(items))
    }

    fn map(&self, object: Object, depth: usize) -> Result<Data, Failure> {
        let mut entries = Vec::new();
        // SAFETY: the object is a dictionary, whose enumerator has `Key` and `Value`, which give objects.
        unsafe {
            let enumerator = self.enumerator_of(object, self.dictionary)?;
            while self.moves_on(enumerator)? {
                let part = |getter| self.read(self.get(enumerator, self.dictionary_enumerator, getter)?, depth + 1);
                entries.push((part("get_Key")?, part("get_Value")?));
            }
        }
        Ok(Data::Map(entries))
    }

    /// # Safety
    /// The object must implement the interface, whose method of that name must take nothing and give a reference.
    unsafe fn get(&self, object: Object, interface: Class, name: &str) -> Result<Option<Object>, Failure> {
        // SAFETY: the caller vouches for the method.
        Ok(unsafe { Object::from_address(call(self.runtime, object, (interface, name), &[])? as usize) })
    }

    /// # Safety
    /// As for [`get`](Self::get).
    unsafe fn enumerator_of(&self, object: Object, interface: Class) -> Result<Object, Failure> {
        // SAFETY: the same contract.
        let enumerator = unsafe { self.get(object, interface, "GetEnumerator") }?;
        enumerator.ok_or_else(|| unconvertible("a collection has no enumerator".to_owned()))
    }

    /// # Safety
    /// The object must be an enumerator.
    unsafe fn moves_on(&self, enumerator: Object) -> Result<bool, Failure> {
        // SAFETY: `MoveNext` takes nothing.
        Ok(unsafe { call(self.runtime, enumerator, (self.enumerator, "MoveNext"), &[]) }? as u8 != 0)
    }
}

/// `MaxHP` gives `max_hp`, and `_hitPoints` gives `hit_points`.
fn snake_case(name: &str) -> String {
    let (letters, mut snake): (Vec<char>, _) = (name.trim_start_matches('_').chars().collect(), String::new());
    for (index, &letter) in letters.iter().enumerate() {
        let starts_word = |previous: char| {
            let ends_initials =
                previous.is_uppercase() && letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            previous.is_lowercase() || previous.is_numeric() || ends_initials
        };
        if letter.is_uppercase() && index > 0 && starts_word(letters[index - 1]) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
