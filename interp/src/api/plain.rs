//! Numbers, and structs of them, whose bytes are the same in Rust and in C#.

use std::mem::MaybeUninit;

use interp_bytecode::Primitive;
use interp_runtime::memory::read;
use interp_runtime::world::{Class, Scalar};
use interp_runtime::{Fault, FaultKind, Runtime};

use super::layouts::find_difference;
use super::parameters::{ByValue, Parameter};
use super::state::Failure;
use super::values::{Distance, EXACT, LOOSE, Load, Store, scalar_distance};
use crate::Vm;

/// A number, or a struct of plain data. It crosses by value, and a slice of it is lent as a span with no copy.
///
/// Derive it for a `#[repr(C)]` struct whose fields are plain, or arrays of plain types. Each lookup checks it against the
/// C# struct: both must have the same numbers at the same offsets, however they are nested. Names may differ, but one that
/// both sides use, apart from case and underscores, must be at the same offset.
///
/// ```
/// #[derive(Clone, Copy, interp::Plain)]
/// #[repr(C)]
/// struct Point { x: f32, y: f32 }
///
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// let dot = vm.base_library().class("System.Numerics.Vector2")?.function::<(Point, Point), f32>("Dot")?;
/// assert_eq!(dot.call((Point { x: 1.0, y: 2.0 }, Point { x: 3.0, y: 4.0 }))?, 11.0);
/// # Ok::<(), interp::Error>(())
/// ```
///
/// A script can read and write every byte of one. So it has no padding, and no `bool` or `char`. A `u8` and a `u16` fit C#'s.
///
/// ```compile_fail,E0080
/// #[derive(Clone, Copy, interp::Plain)]
/// #[repr(C)]
/// struct Padded { kind: u8, health: f32 }
/// ```
///
/// ```compile_fail,E0277
/// #[derive(Clone, Copy, interp::Plain)]
/// #[repr(C)]
/// struct Flag { is_set: bool }
/// ```
///
/// # Safety
/// Implement it only through the derive, which checks that any bytes make a value and that none is padding.
pub unsafe trait Plain: Copy + Parameter<Passing = ByValue<Self>> {
    #[doc(hidden)]
    const SHAPE: Shape;
}

/// What a [`Plain`] struct may hold. An array is not `Plain` itself, since it stands for a `T[]` as an argument.
///
/// # Safety
/// As for [`Plain`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not plain data: use numbers, `Plain` structs and arrays of those"
)]
#[doc(hidden)]
pub unsafe trait PlainField {
    const FIELD_SHAPE: Shape;
}

// SAFETY: the same contract.
unsafe impl<T: Plain> PlainField for T {
    const FIELD_SHAPE: Shape = T::SHAPE;
}

// SAFETY: an array has nothing between its elements.
unsafe impl<T: PlainField, const N: usize> PlainField for [T; N] {
    const FIELD_SHAPE: Shape = Shape::Array { element: &T::FIELD_SHAPE, stride: size_of::<T>(), length: N };
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Shape {
    Number { name: &'static str, primitive: Primitive, scalar: Scalar },
    Array { element: &'static Shape, stride: usize, length: usize },
    Struct { name: &'static str, members: &'static [Member] },
}

#[doc(hidden)]
pub struct Member {
    pub name: &'static str,
    pub offset: usize,
    pub shape: &'static Shape,
}

macro_rules! numbers {
    ($($ty:ty, $primitive:ident, $scalar:ident, $name:literal;)*) => {$(
        // SAFETY: any bytes make a number.
        unsafe impl Plain for $ty {
            const SHAPE: Shape = Shape::Number { name: $name, primitive: Primitive::$primitive, scalar: Scalar::$scalar };
        }

        impl Parameter for $ty {
            type Passing = ByValue<Self>;
        }
    )*};
}

numbers! {
    i8, I8, I8, "sbyte";
    i16, I16, I16, "short";
    i32, I32, I32, "int";
    i64, I64, I64, "long";
    isize, ISize, I64, "nint";
    u8, U8, U8, "byte";
    u16, U16, U16, "ushort";
    u32, U32, I32, "uint";
    u64, U64, I64, "ulong";
    usize, USize, I64, "nuint";
    f32, F32, F32, "float";
    f64, F64, F64, "double";
}

impl<T: Plain> Load for T {
    const IS_REFERENCE: bool = false;
    const IS_PLAIN: bool = true;

    fn name() -> String {
        match T::SHAPE {
            Shape::Number { name, .. } | Shape::Struct { name, .. } => name.to_owned(),
            Shape::Array { .. } => "array".to_owned(),
        }
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        match T::SHAPE {
            Shape::Number { primitive, .. } => runtime.primitive(primitive),
            _ => Err(FaultKind::Argument.with(format!("no C# struct is known for {}: name its class", T::name()))),
        }
    }

    fn distance(runtime: &Runtime, class: Class) -> Distance {
        if let Shape::Number { primitive, .. } = T::SHAPE {
            return scalar_distance(runtime, class, primitive);
        }
        if !is_struct(class) || find_difference(runtime, &T::SHAPE, size_of::<T>(), class).is_some() {
            return None;
        }
        let own_name = class.definition()?.name.rsplit(['.', '+']).next()?;
        if own_name == T::name() { EXACT } else { LOOSE }
    }

    fn mismatch(runtime: &Runtime, class: Class) -> Option<String> {
        if matches!(T::SHAPE, Shape::Number { .. }) || !is_struct(class) {
            return None;
        }
        let difference = find_difference(runtime, &T::SHAPE, size_of::<T>(), class)?;
        Some(format!("Rust's {} does not fit {class}: {difference}", T::name()))
    }

    #[inline]
    fn words(runtime: &Runtime, class: Class) -> usize {
        if matches!(T::SHAPE, Shape::Number { .. }) { 1 } else { words_of(runtime, class) }
    }

    #[inline]
    unsafe fn load(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        if matches!(T::SHAPE, Shape::Number { .. }) {
            // SAFETY: a number lies in its register's first bytes.
            return Ok(unsafe { std::mem::transmute_copy(&words[0]) });
        }
        let (runtime, mut value) = (vm.runtime(), MaybeUninit::<T>::zeroed());
        let words = &words[..words_of(runtime, class)];
        // SAFETY: the class has this type's size, and any bytes make a value.
        unsafe {
            runtime.objects.write_value(value.as_mut_ptr().expose_provenance(), class, words)?;
            Ok(value.assume_init())
        }
    }
}

impl<T: Plain> Store<T> for T {
    const HAS_SAME_BYTES: bool = true;

    #[inline]
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        let (runtime, mut address) = (vm.runtime(), std::ptr::from_ref(self).expose_provenance());
        if let Shape::Number { scalar, .. } = T::SHAPE {
            // SAFETY: this is a number of that size.
            words[0] = unsafe { read(address, scalar) };
            return Ok(());
        }
        if runtime.layout(class)?.is_bulky {
            // Its register points to a copy, which must outlive this value.
            address = runtime.objects.new_room(class)?;
            // SAFETY: the box was just made, with room for a value of this size.
            unsafe { (address as *mut T).write_unaligned(*self) };
        }
        // SAFETY: the class has this type's size, and is plain data.
        let registers = unsafe { runtime.objects.read_value(address, class) }?;
        words[..registers.len()].copy_from_slice(&registers);
        Ok(())
    }
}

impl<T: Plain> Store<T> for &T {
    #[inline]
    fn store(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        <T as Store<T>>::store(self, vm, class, words)
    }
}

pub(super) fn is_struct(class: Class) -> bool {
    class.category() == Some(interp_runtime::world::Category::Struct) && class.primitive().is_none()
}

/// How many registers a value takes, of a class that has been laid out.
#[inline]
pub(super) fn words_of(runtime: &Runtime, class: Class) -> usize {
    runtime.layout(class).map_or(0, |layout| layout.registers().len())
}
