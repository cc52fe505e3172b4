//! Builds the plain objects, declared in the base library's `Interp/Reflection/Records.cs`, that describe metadata.
//!
//! A description is first made as a [`Datum`], which holds no objects and so needs no roots.

use interp_bytecode::{Constant, Primitive};
use interp_gc::Object;

use super::types::type_object;
use crate::memory::{HEADER_SIZE, write};
use crate::world::{Assembly, Class, Field, Form, Method};
use crate::{Fault, FaultKind, Runtime};

pub enum Datum {
    Null,
    /// For a variable of a number type.
    Number(u64),
    Boxed(Primitive, u64),
    Text(Vec<u16>),
    Type(Class),
    List(Vec<Datum>),
    /// An object's fields, in the order in which its class declares them.
    Record(Vec<Datum>),
    /// Raised when the object is made.
    Failed(Fault),
}

macro_rules! record {
    ($($field:expr),* $(,)?) => { Datum::Record(vec![$(Datum::from($field)),*]) };
}
pub(super) use record;

macro_rules! conversions {
    ($($($ty:ty),*: |$value:ident| $datum:expr;)*) => {$($(
        impl From<$ty> for Datum {
            fn from($value: $ty) -> Self {
                $datum
            }
        }
    )*)*};
}

conversions! {
    bool, u8, u16, u32: |number| Self::Number(number.into());
    Assembly, Field, Method: |handle| Self::Number(handle.to_word());
    &str: |text| Self::Text(text.encode_utf16().collect());
    Class: |class| Self::Type(class);
}

/// None leaves the variable null or zero.
impl<T: Into<Self>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Self>> FromIterator<T> for Datum {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Datum {
    pub fn constant(assembly: Assembly, constant: Option<Constant>) -> Result<Self, Fault> {
        Ok(match constant {
            None | Some(Constant::Null) => Self::Null,
            Some(Constant::Bits(primitive, bits)) => Self::Boxed(primitive, bits),
            Some(Constant::String(id)) => Self::Text(assembly.module.literal(id)?),
        })
    }

    /// Makes the record, or the array of records, whose class has this name in `Interp.Reflection`.
    pub fn into_record(self, runtime: &Runtime, name: &str) -> Result<Option<Object>, Fault> {
        self.into_object(runtime, runtime.library_class(&format!("Interp.Reflection.{name}"), &[])?)
    }

    /// Makes an object of `class`, or an array of them for a list.
    pub fn into_object(self, runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
        let class = if matches!(self, Self::List(_)) { runtime.class(Form::Array(class))? } else { class };
        self.build(runtime, class)
    }

    fn build(self, runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
        Ok(Some(match self {
            Self::Null => return Ok(None),
            Self::Failed(fault) => return Err(fault),
            Self::Number(_) => return Err(mismatch(class)),
            Self::Text(units) => runtime.objects.intern(&units)?,
            Self::Type(class) => type_object(runtime, class)?,
            Self::Boxed(primitive, bits) => {
                let class = runtime.primitive(primitive)?;
                if !class.is_value_type() {
                    return Err(mismatch(class));
                }
                let boxed = runtime.objects.new_object(class)?;
                // SAFETY: a box holds a value of its class.
                unsafe { Self::Number(bits).store(runtime, boxed.address() + HEADER_SIZE as usize, class) }?;
                boxed
            }
            Self::List(items) => {
                let element = class.element().ok_or_else(|| mismatch(class))?;
                let (array, size) =
                    (runtime.objects.new_array(element, items.len() as u32)?, runtime.layout(element)?.size);
                for (index, item) in items.into_iter().enumerate() {
                    // SAFETY: the array has an element for each item.
                    unsafe { item.store(runtime, runtime.objects.array_data(array) + index * size as usize, element) }?;
                }
                array
            }
            Self::Record(values) => {
                let (object, fields) = (runtime.objects.new_object(class)?, &runtime.field_layout(class)?.fields);
                if fields.len() != values.len() {
                    return Err(mismatch(class));
                }
                for (field, value) in fields.iter().zip(values) {
                    // SAFETY: the object has this field.
                    unsafe { value.store(runtime, object.address() + field.offset() as usize, field.ty) }?;
                }
                object
            }
        }))
    }

    /// # Safety
    /// `address` must point to a live variable of type `class`. It pins that variable's object meanwhile.
    unsafe fn store(self, runtime: &Runtime, address: usize, class: Class) -> Result<(), Fault> {
        // SAFETY: the caller vouches for the variable, and each arm checks its type.
        unsafe {
            match (self, &*runtime.layout(class)?.leaves) {
                (Self::Number(bits), [leaf])
                    if runtime.underlying(class)?.primitive().is_some() && class.is_value_type() =>
                {
                    write(runtime.context(), address, leaf.access.scalar, bits);
                    Ok(())
                }
                (other, _) => {
                    let fits = runtime.objects.write_boxed(address, class, other.build(runtime, class)?)?;
                    if fits { Ok(()) } else { Err(mismatch(class)) }
                }
            }
        }
    }
}

fn mismatch(class: Class) -> Fault {
    FaultKind::BadImageFormat.with(format!("metadata does not fit a {class}"))
}
