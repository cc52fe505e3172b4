//! How each Rust type is passed: as a copy, as a variable behind `ref`, `out` or `in`, or as a span.
//!
//! The verifier keeps a script from holding a byref or a span once the call that gave it has returned, provided that the
//! call has no `ref struct` for a result or behind a `ref`. No Rust type fits either.

use std::marker::PhantomData;

use interp_runtime::world::{Class, Form};
use interp_runtime::{Fault, FaultKind, Runtime};

use super::loans::Receive;
use super::state::Failure;
use super::values::{Distance, Load, Store, unconvertible};
use crate::{Plain, Value, Vm};

/// A type that may stand in a signature. Each names its way, since `&mut T` could not be told from `T` by a bound.
#[doc(hidden)]
pub trait Parameter: 'static {
    type Passing: Receive;
}

/// One parameter of a C# method.
#[derive(Clone, Copy)]
pub struct Slot {
    pub class: Class,
    /// It is `in` or `ref readonly`.
    pub is_read_only: bool,
    /// It is `out`, or marked `[Out]`.
    pub is_output: bool,
    /// It is marked `[In]`.
    pub is_input: bool,
    /// C# passes it to Rust, and not Rust to C#.
    pub is_received: bool,
}

pub trait Passing: 'static {
    /// As C# writes it.
    fn name() -> String;
    fn distance(runtime: &Runtime, slot: Slot) -> Distance;
    /// Why it does not fit, if the names of the types would not show that.
    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String>;
    fn words(runtime: &Runtime, class: Class) -> usize;

    /// The class that it fits exactly, for a type argument.
    fn class(_: &Runtime) -> Result<Class, Fault> {
        Err(FaultKind::Argument.with(format!("{} cannot be a type argument", Self::name())))
    }
}

/// A variable for C# to point to, on the native stack.
pub type Variable = [u64; 2];

/// An argument for a parameter that is passed in the way `W`.
pub trait Pass<W> {
    /// Like [`Store::store`]. The registers may point into `self` and `variable`, so neither may be used until the call ends.
    fn pass(&mut self, vm: &Vm, class: Class, words: &mut [u64], variable: &mut Variable) -> Result<(), Failure>;

    /// # Safety
    /// The variable must be as the call left it.
    #[inline]
    unsafe fn take_back(&mut self, _: &Vm, _: Class, _: &Variable) -> Result<(), Failure> {
        Ok(())
    }
}

#[doc(hidden)]
pub struct ByValue<T>(PhantomData<T>);
pub struct ByIn<T>(PhantomData<T>);
pub struct ByRef<T>(PhantomData<T>);
pub struct AsReadOnlySpan<T>(PhantomData<T>);
pub struct AsSpan<T>(PhantomData<T>);

impl<T: Value> Parameter for &'static T {
    type Passing = ByIn<T>;
}

impl<T: Value> Parameter for &'static mut T {
    type Passing = ByRef<T>;
}

impl<T: Plain> Parameter for &'static [T] {
    type Passing = AsReadOnlySpan<T>;
}

impl<T: Plain> Parameter for &'static mut [T] {
    type Passing = AsSpan<T>;
}

/// What a function writes to its copy of an array would never reach the caller who has asked for it.
fn would_lose_writes<T: Load>(slot: Slot) -> bool {
    T::IS_COPY_OF_ARRAY && slot.is_received && slot.is_output
}

impl<T: Load + 'static> Passing for ByValue<T> {
    fn name() -> String {
        T::name()
    }

    fn distance(runtime: &Runtime, slot: Slot) -> Distance {
        if would_lose_writes::<T>(slot) { None } else { T::distance(runtime, slot.class) }
    }

    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String> {
        if would_lose_writes::<T>(slot) {
            return Some("a Vec is a copy, so take `&mut [T]` for an [Out] array, with `bind_borrowing` or `new_borrowing_delegate`".to_owned());
        }
        T::mismatch(runtime, slot.class)
    }

    #[inline]
    fn words(runtime: &Runtime, class: Class) -> usize {
        T::words(runtime, class)
    }

    fn class(runtime: &Runtime) -> Result<Class, Fault> {
        T::class(runtime)
    }
}

impl<T, A: Store<T>> Pass<ByValue<T>> for A {
    #[inline]
    fn pass(&mut self, vm: &Vm, class: Class, words: &mut [u64], _: &mut Variable) -> Result<(), Failure> {
        A::store(self, vm, class, words)
    }
}

/// What a byref points to, a span's element, or an array's.
pub(super) fn inner_of(class: Class) -> Class {
    class.form.parts()[0]
}

fn variable_distance<T: Load>(runtime: &Runtime, class: Class) -> Distance {
    let Form::ByRef(target) = class.form else { return None };
    let distance = T::distance(runtime, target)?;
    let has_room = T::IS_PLAIN || runtime.layout(target).ok()?.size as usize <= size_of::<Variable>();
    has_room.then_some(distance)
}

fn inner_mismatch<T: Load>(runtime: &Runtime, slot: Slot) -> Option<String> {
    T::mismatch(runtime, *slot.class.form.parts().first()?)
}

impl<T: Value> Passing for ByIn<T> {
    fn name() -> String {
        format!("in {}", T::name())
    }

    fn distance(runtime: &Runtime, slot: Slot) -> Distance {
        if slot.is_read_only { variable_distance::<T>(runtime, slot.class) } else { None }
    }

    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String> {
        inner_mismatch::<T>(runtime, slot)
    }

    fn words(_: &Runtime, _: Class) -> usize {
        1
    }
}

/// An `out` reference nearly always starts as null, so nearly every call would fail.
fn would_refuse_null<T: Load>(slot: Slot) -> bool {
    T::IS_REFERENCE && !T::ACCEPTS_NULL && slot.is_received && slot.is_output && !slot.is_input
}

impl<T: Value> Passing for ByRef<T> {
    fn name() -> String {
        format!("ref {}", T::name())
    }

    fn distance(runtime: &Runtime, slot: Slot) -> Distance {
        if slot.is_read_only || would_refuse_null::<T>(slot) {
            None
        } else {
            variable_distance::<T>(runtime, slot.class)
        }
    }

    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String> {
        if slot.is_read_only {
            return Some("an `in` parameter is read-only, so it needs `&T`".to_owned());
        }
        if would_refuse_null::<T>(slot) && matches!(slot.class.form, Form::ByRef(_)) {
            return Some("an `out` reference starts as null, so it needs `&mut Option<T>`".to_owned());
        }
        inner_mismatch::<T>(runtime, slot)
    }

    fn words(_: &Runtime, _: Class) -> usize {
        1
    }
}

/// Gives the variable's address.
fn fill_variable<T: Value>(value: &T, vm: &Vm, byref: Class, variable: &mut Variable) -> Result<u64, Failure> {
    let address = variable.as_mut_ptr().expose_provenance();
    // SAFETY: `variable_distance` has found that the variable is large enough.
    unsafe { vm.write_variable::<T>(inner_of(byref), value, || Ok(address)) }?;
    Ok(address as u64)
}

impl<T: Value> Pass<ByIn<T>> for &T {
    #[inline]
    fn pass(&mut self, vm: &Vm, class: Class, words: &mut [u64], variable: &mut Variable) -> Result<(), Failure> {
        let own = std::ptr::from_ref::<T>(self).expose_provenance() as u64;
        words[0] = if T::IS_PLAIN { own } else { fill_variable::<T>(self, vm, class, variable)? };
        Ok(())
    }
}

impl<T: Value> Pass<ByRef<T>> for &mut T {
    #[inline]
    fn pass(&mut self, vm: &Vm, class: Class, words: &mut [u64], variable: &mut Variable) -> Result<(), Failure> {
        let own = std::ptr::from_mut::<T>(self).expose_provenance() as u64;
        words[0] = if T::IS_PLAIN { own } else { fill_variable::<T>(self, vm, class, variable)? };
        Ok(())
    }

    #[inline]
    unsafe fn take_back(&mut self, vm: &Vm, class: Class, variable: &Variable) -> Result<(), Failure> {
        if !T::IS_PLAIN {
            // SAFETY: it holds a value of this class, which `T` fits.
            let value = unsafe { vm.read_variable(inner_of(class), variable.as_ptr().expose_provenance()) }?;
            // Dropping the old value may run the host's code, which must not unwind through the runtime.
            vm.state.panic.guard(|| **self = value);
        }
        Ok(())
    }
}

/// `closest` lists the spans that fit, from the best. A function of the host's can also borrow an array.
fn span_distance<T: Plain>(runtime: &Runtime, slot: Slot, closest: &[&str]) -> Distance {
    let rank = match slot.class.form {
        Form::Array(_) if slot.is_received => closest.len(),
        _ => closest.iter().position(|name| slot.class.is_library(name))?,
    };
    Some(T::distance(runtime, *slot.class.form.parts().first()?)? + rank as u32)
}

fn span_words(class: Class) -> usize {
    if class.is_reference() { 1 } else { 2 }
}

const SPAN: &str = "System.Span`1";
const READ_ONLY_SPAN: &str = "System.ReadOnlySpan`1";

impl<T: Plain> Passing for AsReadOnlySpan<T> {
    fn name() -> String {
        format!("ReadOnlySpan<{}>", T::name())
    }

    fn distance(runtime: &Runtime, slot: Slot) -> Distance {
        span_distance::<T>(runtime, slot, if slot.is_received { &[READ_ONLY_SPAN, SPAN] } else { &[READ_ONLY_SPAN] })
    }

    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String> {
        inner_mismatch::<T>(runtime, slot)
    }

    #[inline]
    fn words(_: &Runtime, class: Class) -> usize {
        span_words(class)
    }
}

impl<T: Plain> Passing for AsSpan<T> {
    fn name() -> String {
        format!("Span<{}>", T::name())
    }

    fn distance(runtime: &Runtime, slot: Slot) -> Distance {
        span_distance::<T>(runtime, slot, if slot.is_received { &[SPAN] } else { &[SPAN, READ_ONLY_SPAN] })
    }

    fn mismatch(runtime: &Runtime, slot: Slot) -> Option<String> {
        inner_mismatch::<T>(runtime, slot)
    }

    #[inline]
    fn words(_: &Runtime, class: Class) -> usize {
        span_words(class)
    }
}

#[inline]
fn store_span<T>(start: *const T, length: usize, words: &mut [u64]) -> Result<(), Failure> {
    if i32::try_from(length).is_err() {
        return Err(unconvertible(format!("a span cannot have {length} elements")));
    }
    (words[0], words[1]) = (start.expose_provenance() as u64, length as u64);
    Ok(())
}

macro_rules! slices {
    ($($way:ident, $start:ident: $([$($generics:tt)*] $slice:ty),*;)*) => {$($(
        impl<T: Plain, $($generics)*> Pass<$way<T>> for $slice {
            #[inline]
            fn pass(&mut self, _: &Vm, _: Class, words: &mut [u64], _: &mut Variable) -> Result<(), Failure> {
                let length = self.len();
                store_span(self.$start(), length, words)
            }
        }
    )*)*};
}

slices! {
    AsReadOnlySpan, as_ptr: [] &[T], [] &mut [T], [] &Vec<T>, [const N: usize] &[T; N];
    AsSpan, as_mut_ptr: [] &mut [T], [] &mut Vec<T>, [const N: usize] &mut [T; N];
}
