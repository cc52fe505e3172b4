//! Converts between registers and the Rust types of natives' arguments and results.

use std::borrow::Cow;
use std::marker::PhantomData;

use interp_gc::Object;

use crate::{Abrupt, Handle, Runtime};

pub(crate) trait Argument {
    /// How many registers it takes.
    const WORDS: usize = 1;

    /// # Safety
    /// The next words must be the registers of a C# argument that this type stands for.
    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self;
}

pub(crate) trait Outcome {
    fn into_word(self) -> Result<u64, Abrupt>;
}

/// A function of the runtime and of the arguments in this tuple.
pub(crate) trait Takes<Arguments> {
    const WORDS: usize;
}

/// Implements `Takes` for this many arguments, and for each smaller number.
macro_rules! takes {
    () => {
        impl<Function: Fn(&Runtime) -> Given, Given> Takes<()> for Function {
            const WORDS: usize = 0;
        }
    };
    ($first:ident $($rest:ident)*) => {
        impl<Function, Given, $first: Argument, $($rest: Argument),*> Takes<($first, $($rest,)*)> for Function
        where
            Function: Fn(&Runtime, $first, $($rest),*) -> Given,
        {
            const WORDS: usize = $first::WORDS $(+ $rest::WORDS)*;
        }
        takes!($($rest)*);
    };
}

takes!(A B C D E F G H);

pub(crate) const fn words_taken_by<Arguments, Function: Takes<Arguments>>(_: &Function) -> usize {
    Function::WORDS
}

fn next(words: &mut impl Iterator<Item = u64>) -> u64 {
    words.next().expect("a native is declared with the arguments that it takes")
}

macro_rules! scalars {
    ($($ty:ty: |$word:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Argument for $ty {
            unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
                let $word = next(words);
                $from
            }
        }

        impl Outcome for $ty {
            fn into_word(self) -> Result<u64, Abrupt> {
                let $value = self;
                Ok($to)
            }
        }
    )*};
}

scalars! {
    bool: |word| word as u8 != 0, |value| value.into();
    i32: |word| word as i32, |value| (value as u32).into();
    u32: |word| word as u32, |value| value.into();
    i64: |word| word as i64, |value| value as u64;
    u64: |word| word, |value| value;
    usize: |word| word as usize, |value| value as u64;
    f32: |word| f32::from_bits(word as u32), |value| value.to_bits().into();
    f64: |word| f64::from_bits(word), |value| value.to_bits();
}

impl Argument for Option<Object> {
    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        // SAFETY: the argument is a reference, which the native's frame pins.
        unsafe { Object::from_address(next(words) as usize) }
    }
}

impl Outcome for Option<Object> {
    fn into_word(self) -> Result<u64, Abrupt> {
        Ok(self.map_or(0, |object| object.address() as u64))
    }
}

impl Argument for Object {
    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        // SAFETY: the argument is a reference.
        unsafe { <Option<Self> as Argument>::take(words) }.expect("the base library checks for null")
    }
}

impl Outcome for Object {
    fn into_word(self) -> Result<u64, Abrupt> {
        Some(self).into_word()
    }
}

/// A class, method, field or assembly, which C# holds as an `nint`.
impl<T> Argument for Handle<T> {
    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        // SAFETY: the base library passes back only the handles that natives gave it, each as the kind it was.
        unsafe { Self::from_word(next(words)) }
    }
}

impl<T> Outcome for Handle<T> {
    fn into_word(self) -> Result<u64, Abrupt> {
        Ok(self.to_word())
    }
}

/// None is 0.
impl<T> Outcome for Option<Handle<T>> {
    fn into_word(self) -> Result<u64, Abrupt> {
        Ok(self.map_or(0, Handle::to_word))
    }
}

/// A `Span<T>` of bytes, or of numbers that the base library has put on its stack, where they are aligned.
impl<T: Copy> Argument for &mut [T] {
    const WORDS: usize = 2;

    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        let (start, length) = (next(words) as *mut T, next(words) as u32 as usize);
        // SAFETY: a span holds `length` elements, and the native's frame pins them for the length of the call.
        if length == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(start, length) } }
    }
}

/// A `ReadOnlySpan<byte>`.
impl Argument for &[u8] {
    const WORDS: usize = 2;

    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        let (start, length) = (next(words) as *const u8, next(words) as u32 as usize);
        // SAFETY: as for a `Span<T>`.
        if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
    }
}

/// A copy of a `ReadOnlySpan<T>` of wider numbers. One over a module's data need not be aligned.
impl<T: Copy> Argument for Vec<T> {
    const WORDS: usize = 2;

    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        let (start, length) = (next(words) as *const T, next(words) as u32 as usize);
        // SAFETY: as for a `Span<T>`.
        (0..length).map(|index| unsafe { start.add(index).read_unaligned() }).collect()
    }
}

/// A `ReadOnlySpan<char>`, which is copied only if it is not aligned.
pub(crate) type Units<'a> = Cow<'a, [u16]>;

impl Argument for Units<'_> {
    const WORDS: usize = 2;

    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        let (start, length) = (next(words), next(words));
        if length as u32 == 0 || !(start as *const u16).is_aligned() {
            // SAFETY: these are the registers of a span.
            return Cow::Owned(unsafe { Vec::take(&mut [start, length].into_iter()) });
        }
        // SAFETY: as for a `Span<T>`.
        Cow::Borrowed(unsafe { std::slice::from_raw_parts(start as *const u16, length as u32 as usize) })
    }
}

/// An `out` parameter that is a number.
pub(crate) struct Out<T>(usize, PhantomData<T>);

impl<T: Copy> Out<T> {
    pub fn set(&self, value: T) {
        // SAFETY: the byref points to a variable of this type, which the native's frame pins.
        unsafe { (self.0 as *mut T).write_unaligned(value) };
    }
}

impl<T> Argument for Out<T> {
    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        Self(next(words) as usize, PhantomData)
    }
}

impl Outcome for () {
    fn into_word(self) -> Result<u64, Abrupt> {
        Ok(0)
    }
}

impl<T: Outcome, E: Into<Abrupt>> Outcome for Result<T, E> {
    fn into_word(self) -> Result<u64, Abrupt> {
        self.map_err(Into::into)?.into_word()
    }
}
