//! Converts single values between Rust types and the registers of C# ones.

use interp_bytecode::Primitive;
use interp_runtime::memory::MAX_ARRAY_LENGTH;
use interp_runtime::world::{Class, Form};
use interp_runtime::{Fault, FaultKind, Runtime};

use super::parameters::{ByValue, Parameter};
use super::registers::with_registers;
use super::state::Failure;
use crate::{Error, Object, Vm};

/// A Rust type that stands for a C# one in a signature. Values are copied, except for the handles to objects.
///
/// | Rust | C# | It also fits, less closely |
/// | --- | --- | --- |
/// | `i8`, `i16`, `i32`, `i64`, `isize` | `sbyte`, `short`, `int`, `long`, `nint` | An enum of that type |
/// | `u8`, `u16`, `u32`, `u64`, `usize` | `byte`, `ushort`, `uint`, `ulong`, `nuint` | The same; `u8` fits `bool` within a struct, and `u16` fits `char` |
/// | `f32`, `f64`, `bool`, `char` | `float`, `double`, `bool`, `char` | |
/// | A [`Plain`](trait@crate::Plain) struct | A struct with its name and layout | Any struct with its layout |
/// | `String` | `string` | |
/// | `Vec<T>` | `T[]` | |
/// | [`Object`] | `object` | Any reference type. The object's class is checked at each call |
/// | [`HostObject<T>`](crate::HostObject) | A class of the script's | `object`, or an interface |
/// | [`Delegate<P, R>`](crate::Delegate) | Any delegate type with that signature | |
/// | [`Task<R>`](crate::Task) | `Task<R>`, or `Task` for `()` | |
/// | `Option<T>` | `T?`, or a reference that may be null | |
///
/// A null without an `Option` gives [`Error::Conversion`], as does a `char` that is not one UTF-16 unit on both sides.
/// Half of a surrogate pair in a string becomes U+FFFD.
///
/// This trait is sealed.
pub trait Value: Load + Store<Self> + Parameter<Passing = ByValue<Self>> {}

impl<T: Load + Store<T> + Parameter<Passing = ByValue<T>>> Value for T {}

/// What can be passed for a parameter of type `T`: the [`Value`] itself, or a borrowed form of it.
///
/// So `&str` serves for a `String`, `&[T]` and `[T; N]` for a `Vec<T>`, and `&Object` for an `Object`.
///
/// This trait is sealed.
pub trait Argument<T>: Store<T> {}

impl<T: Value, A: Store<T>> Argument<T> for A {}

/// How loosely a Rust type fits a C# one, or None if it does not.
pub type Distance = Option<u32>;

pub(super) const EXACT: Distance = Some(0);
pub(super) const LOOSE: Distance = Some(1);

/// No code outside this crate can name this trait, or has the arguments to call it.
pub trait Load: Sized {
    const IS_REFERENCE: bool;
    /// Has the bytes of the C# value, and any bytes will do.
    const IS_PLAIN: bool = false;
    const IS_COPY_OF_ARRAY: bool = false;
    const ACCEPTS_NULL: bool = false;

    /// As C# writes it.
    fn name() -> String;
    /// The class that this type fits exactly.
    fn class(runtime: &Runtime) -> Result<Class, Fault>;
    fn distance(runtime: &Runtime, class: Class) -> Distance;

    /// Why it does not fit, if the names of the types would not show that.
    fn mismatch(_: &Runtime, _: Class) -> Option<String> {
        None
    }

    /// How many registers a value of `class` takes, which this type fits.
    #[inline]
    fn words(_: &Runtime, _: Class) -> usize {
        1
    }

    /// # Safety
    /// `words` must start with the registers of a value of `class`, which this type must fit.
    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure>;
}

pub trait Store<T> {
    /// As for [`Load`].
    const HAS_SAME_BYTES: bool = false;

    /// Puts the registers of a value of `class`, which `T` fits, at the start of `words`. Those must start as zeros.
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure>;
}

/// Lets a type that has [`Load`] and [`Store`] stand in a signature, and its arguments be given by reference.
macro_rules! value {
    ([$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> $crate::api::parameters::Parameter for $ty {
            type Passing = $crate::api::parameters::ByValue<Self>;
        }

        impl<A: Store<$ty> + ?Sized, $($generics)*> Store<$ty> for &A {
            #[inline]
            fn store(&self, vm: &Vm, class: interp_runtime::world::Class, words: &mut [u64]) -> Result<(), Failure> {
                A::store(self, vm, class, words)
            }
        }
    };
}
pub(super) use value;

value!([] bool);
value!([] char);
value!([] String);
value!([] Object);
value!([T: Load + 'static] Option<T>);
value!([T: Load + 'static] Vec<T>);

impl Vm {
    /// # Safety
    /// `address` must point to a live variable of type `class`, which `T` must fit.
    pub(super) unsafe fn read_variable<T: Load>(&self, class: Class, address: usize) -> Result<T, Failure> {
        // SAFETY: the caller vouches for the variable, and loading never collects.
        unsafe { T::load(self, class, &self.runtime().objects.read_value(address, class)?) }
    }

    /// Converts the value, which may collect, and only then asks where it goes.
    ///
    /// # Safety
    /// `address` must give that of a live variable of type `class`, which `T` must fit.
    pub(super) unsafe fn write_variable<T: Load>(
        &self,
        class: Class,
        value: &impl Store<T>,
        address: impl FnOnce() -> Result<usize, Failure>,
    ) -> Result<(), Failure> {
        with_registers(T::words(self.runtime(), class), |words| {
            value.store(self, class, words)?;
            // SAFETY: the caller vouches for the variable, and these are the registers of a value of its type.
            Ok(unsafe { self.runtime().objects.write_value(address()?, class, words) }?)
        })
    }
}

#[cold]
pub(super) fn unconvertible(message: String) -> Failure {
    Error::Conversion(message).into()
}

/// # Safety
/// `word` must be the register of a value of `class`, which must be a reference type.
pub(super) unsafe fn non_null(class: Class, word: u64) -> Result<interp_runtime::Object, Failure> {
    let null = || unconvertible(format!("C# gave null for a value of type {class}, which needs an Option"));
    // SAFETY: the caller vouches for the word.
    unsafe { interp_runtime::Object::from_address(word as usize) }.ok_or_else(null)
}

pub(super) fn scalar_distance(runtime: &Runtime, class: Class, wanted: Primitive) -> Distance {
    match runtime.underlying(class).ok()?.primitive()? {
        found if found == wanted && class.primitive().is_some() => EXACT,
        found if found == wanted || (found, wanted) == (Primitive::Char, Primitive::U16) => LOOSE,
        _ => None,
    }
}

/// For the scalars that are not plain, since Rust does not take every value that C# does.
macro_rules! scalars {
    ($(
        $ty:ty, $primitive:ident, $name:literal,
        |$word:ident| $load:expr, |$value:ident| $store:expr;
    )*) => {$(
        impl Load for $ty {
            const IS_REFERENCE: bool = false;

            fn name() -> String {
                $name.to_owned()
            }

            fn class(runtime: &Runtime) -> Result<Class, Fault> {
                runtime.primitive(Primitive::$primitive)
            }

            fn distance(runtime: &Runtime, class: Class) -> Distance {
                scalar_distance(runtime, class, Primitive::$primitive)
            }

            #[inline]
            unsafe fn load(_: &Vm, _: Class, words: &[u64]) -> Result<Self, Failure> {
                let $word = words[0];
                Ok($load)
            }
        }

        impl Store<$ty> for $ty {
            #[inline]
            fn store(&self, _: &Vm, _: Class, words: &mut [u64]) -> Result<(), Failure> {
                let $value = *self;
                words[0] = $store;
                Ok(())
            }
        }
    )*};
}

scalars! {
    bool, Bool, "bool", |word| word as u8 != 0, |value| value.into();
    char, Char, "char", |word| char_of(word as u16)?, |value| unit_of(value)?.into();
}

fn char_of(unit: u16) -> Result<char, Failure> {
    char::from_u32(unit.into()).ok_or_else(|| unconvertible(format!("U+{unit:04X} is half of a surrogate pair")))
}

fn unit_of(character: char) -> Result<u16, Failure> {
    u16::try_from(character).map_err(|_| unconvertible(format!("{character:?} does not fit in one C# char")))
}

impl Load for String {
    const IS_REFERENCE: bool = true;

    fn name() -> String {
        "string".to_owned()
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        runtime.primitive(Primitive::String)
    }

    fn distance(_: &Runtime, class: Class) -> Distance {
        if class.primitive() == Some(Primitive::String) { EXACT } else { None }
    }

    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        Ok(vm.runtime().objects.text(unsafe { non_null(class, words[0]) }?))
    }
}

impl Store<String> for str {
    fn store(&self, vm: &Vm, _: Class, words: &mut [u64]) -> Result<(), Failure> {
        words[0] = vm.runtime().objects.new_string(self)?.address() as u64;
        Ok(())
    }
}

impl Store<String> for String {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        self.as_str().store(vm, class, words)
    }
}

impl Load for Object {
    const IS_REFERENCE: bool = true;

    fn name() -> String {
        "object".to_owned()
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        runtime.primitive(Primitive::Object)
    }

    fn distance(_: &Runtime, class: Class) -> Distance {
        if class.primitive() == Some(Primitive::Object) {
            EXACT
        } else if class.is_reference() {
            LOOSE
        } else {
            None
        }
    }

    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        Ok(Self::new(vm, unsafe { non_null(class, words[0]) }?))
    }
}

impl Store<Object> for Object {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        let (runtime, object) = (vm.runtime(), self.within(vm)?);
        if !runtime.tables.is_instance(object, class) {
            return Err(unconvertible(format!("an object of type {} is not {class}", runtime.tables.class_of(object))));
        }
        words[0] = object.address() as u64;
        Ok(())
    }
}

/// A null reference is one zero. A `Nullable<T>` is a flag, and then the value.
impl<T: Load> Load for Option<T> {
    const IS_REFERENCE: bool = T::IS_REFERENCE;
    const IS_COPY_OF_ARRAY: bool = T::IS_COPY_OF_ARRAY;
    const ACCEPTS_NULL: bool = true;

    fn name() -> String {
        format!("{}?", T::name())
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        let inner = T::class(runtime)?;
        if T::IS_REFERENCE { Ok(inner) } else { runtime.library_class("System.Nullable`1", &[inner]) }
    }

    fn distance(runtime: &Runtime, class: Class) -> Distance {
        if T::IS_REFERENCE {
            return T::distance(runtime, class);
        }
        let inner = class.nullable_of()?;
        if inner.nullable_of().is_some() {
            return None;
        }
        let distance = T::distance(runtime, inner)?;
        // A struct with many fields is moved in words, which the flag would shift.
        let layout = runtime.layout(class).ok()?;
        (layout.split_by_field || layout.is_bulky).then_some(distance)
    }

    fn mismatch(runtime: &Runtime, class: Class) -> Option<String> {
        T::mismatch(runtime, class.nullable_of().unwrap_or(class))
    }

    fn words(runtime: &Runtime, class: Class) -> usize {
        if T::IS_REFERENCE { 1 } else { super::plain::words_of(runtime, class) }
    }

    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        if !T::IS_REFERENCE
            && let Some((inner, offset)) = within_bulky_nullable(vm.runtime(), class)?
        {
            let address = words[0] as usize;
            // SAFETY: the register points to a nullable, which starts with its flag.
            return unsafe { (*(address as *const u8) != 0).then(|| vm.read_variable(inner, address + offset)) }
                .transpose();
        }
        let has_value = if T::IS_REFERENCE { words[0] != 0 } else { words[0] as u8 != 0 };
        // SAFETY: the registers after any flag are those of a `T`.
        let load =
            || unsafe { T::load(vm, class.nullable_of().unwrap_or(class), &words[usize::from(!T::IS_REFERENCE)..]) };
        has_value.then(load).transpose()
    }
}

impl<T: Load, A: Store<T>> Store<Option<T>> for Option<A> {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        if !T::IS_REFERENCE
            && let Some((inner, offset)) = within_bulky_nullable(vm.runtime(), class)?
        {
            let address = vm.runtime().objects.new_room(class)?;
            words[0] = address as u64;
            let Some(value) = self else { return Ok(()) };
            // SAFETY: the room is for a nullable, which starts with its flag. `words` keeps it in place.
            return unsafe {
                *(address as *mut u8) = 1;
                vm.write_variable::<T>(inner, value, || Ok(address + offset))
            };
        }
        let Some(value) = self else { return Ok(()) };
        words[0] = u64::from(!T::IS_REFERENCE);
        value.store(vm, class.nullable_of().unwrap_or(class), &mut words[usize::from(!T::IS_REFERENCE)..])
    }
}

/// The class and offset of the value in a `Nullable<T>` whose one register is its address.
fn within_bulky_nullable(runtime: &Runtime, class: Class) -> Result<Option<(Class, usize)>, Fault> {
    match class.nullable_of() {
        Some(inner) if runtime.layout(class)?.is_bulky => {
            Ok(Some((inner, runtime.objects.nullable_value_offset(class)?)))
        }
        _ => Ok(None),
    }
}

fn element_of(class: Class) -> Class {
    class.element().expect("a Vec fits only an array")
}

/// The address of an array's first element, and the bytes from one to the next.
pub(super) fn elements(runtime: &Runtime, array: interp_runtime::Object) -> (usize, usize) {
    (runtime.objects.array_data(array), runtime.context().table_of(array).0.layout.element_size as usize)
}

impl<T: Load> Load for Vec<T> {
    const IS_REFERENCE: bool = true;
    const IS_COPY_OF_ARRAY: bool = true;

    fn name() -> String {
        format!("{}[]", T::name())
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        runtime.class(Form::Array(T::class(runtime)?))
    }

    fn distance(runtime: &Runtime, class: Class) -> Distance {
        if let Form::Array(element) = class.form { T::distance(runtime, element) } else { None }
    }

    fn mismatch(runtime: &Runtime, class: Class) -> Option<String> {
        T::mismatch(runtime, class.element()?)
    }

    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        let array = unsafe { non_null(class, words[0]) }?;
        let (runtime, element) = (vm.runtime(), element_of(class));
        let (length, (start, stride)) = (runtime.objects.length_of(array) as usize, elements(runtime, array));
        let mut items = Self::with_capacity(length);
        // SAFETY: the array has this many elements of a class that `T` fits, and loading never collects.
        unsafe {
            if T::IS_PLAIN && stride == size_of::<T>() {
                items.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(start as *const u8, length * stride);
                items.set_len(length);
                return Ok(items);
            }
            for index in 0..length {
                items.push(vm.read_variable(element, start + index * stride)?);
            }
        }
        Ok(items)
    }
}

impl<T: Load, A: Store<T>> Store<Vec<T>> for [A] {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        let length = u32::try_from(self.len()).ok().filter(|&length| length <= MAX_ARRAY_LENGTH);
        let (runtime, element) = (vm.runtime(), element_of(class));
        let array = runtime.objects.new_array(element, length.ok_or_else(|| Fault::from(FaultKind::OutOfMemory))?)?;
        let (start, stride) = elements(runtime, array);
        if A::HAS_SAME_BYTES && stride == size_of::<A>() {
            // SAFETY: the array was just made with this length, and its elements are plain data of this size.
            unsafe { (start as *mut u8).copy_from_nonoverlapping(self.as_ptr().cast(), size_of_val(self)) };
        } else {
            for (index, item) in self.iter().enumerate() {
                // SAFETY: the index is in range, `T` fits the element type, and `array` pins the array.
                unsafe { vm.write_variable::<T>(element, item, || Ok(start + index * stride)) }?;
            }
        }
        words[0] = array.address() as u64;
        Ok(())
    }
}

impl<T: Load, A: Store<T>> Store<Vec<T>> for Vec<A> {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        self.as_slice().store(vm, class, words)
    }
}

impl<T: Load, A: Store<T>, const N: usize> Store<Vec<T>> for [A; N] {
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        self.as_slice().store(vm, class, words)
    }
}
