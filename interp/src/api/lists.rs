//! Converts whole parameter lists, and results.

use interp_bytecode::Primitive;
use interp_runtime::world::Class;
use interp_runtime::{Fault, Runtime};

use super::loans::{Extent, Receive, require_apart};
use super::parameters::{Parameter, Pass, Passing, Slot, Variable};
use super::state::Failure;
use super::values::{Distance, Load, Store};
use crate::{Value, Vm};

/// The types of a method's parameters: `()`, one type, or a tuple of up to 12. Each is a [`Value`], or one of these, which
/// are lent for the length of a call:
///
/// | Rust | C# | Can be passed as |
/// | --- | --- | --- |
/// | `&[T]`, of a [`Plain`](trait@crate::Plain) type | `ReadOnlySpan<T>` | `&Vec<T>`, `&[T; N]` |
/// | `&mut [T]` | `Span<T>` | `&mut Vec<T>`, `&mut [T; N]` |
/// | `&mut T`, of any `Value` | `ref T`, `out T` | |
/// | `&T` | `in T`, `ref readonly T` | |
///
/// What C# writes to a `&mut` stays written, even if the call then fails. As a parameter's type, `&mut Vec<T>` is `ref T[]`, a
/// variable that gets a new array, and not an array in place.
///
/// Where a lifetime must be named, as in a struct's field, write `'static`. The arguments need only outlive the call.
///
/// ```
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// let class = vm.base_library().class("System.BitConverter")?;
/// let mut bytes = [0; 2];
/// class.function::<(&mut [u8], u16), bool>("TryWriteBytes")?.call((&mut bytes, 0x0102))?;
/// assert_eq!(bytes, [2, 1]);
/// # Ok::<(), interp::Error>(())
/// ```
///
/// Do not implement this trait. Only `#[derive(Plain)]` adds to the types that it covers.
pub trait Signature: List {}

impl<P: List> Signature for P {}

/// A [`Signature`] that lends nothing: `()`, one [`Value`], or a tuple of up to 12.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of values that C# can give",
    note = "for a slice or a `&mut`, whose changes reach the caller, use `bind_borrowing` or `new_borrowing_delegate`"
)]
pub trait Parameters: Signature + LoadList {}

#[diagnostic::do_not_recommend]
impl<P: Signature + LoadList> Parameters for P {}

/// What can be passed for the [`Signature`] `P`: an [`Argument`](crate::Argument) or a loan for each, in the same shape.
///
/// This trait is sealed.
pub trait Arguments<P>: PassList<P> {}

impl<P: Signature, A: PassList<P>> Arguments<P> for A {}

/// The type of a method's result: a [`Value`], or `()` for `void`.
///
/// This trait is sealed.
pub trait Return: ConvertResult + 'static {}

impl<R: ConvertResult + 'static> Return for R {}

/// As [`Passing`] and [`Receive`] are for one parameter.
pub trait List: 'static {
    type Held;
    type Lent<'a>;

    fn list_names() -> Vec<String>;
    fn list_distance(runtime: &Runtime, slots: &[Slot]) -> Distance;
    fn list_mismatch(runtime: &Runtime, slots: &[Slot]) -> Option<String>;
    fn list_classes(runtime: &Runtime) -> Result<Vec<Class>, Fault>;

    /// # Safety
    /// As for [`Receive::hold`], but this checks the extents itself.
    unsafe fn hold_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self::Held, Failure>;
    fn lend_list(held: &mut Self::Held) -> Self::Lent<'_>;
    fn release_list(held: &Self::Held, vm: &Vm, classes: &[Class]) -> Result<(), Failure>;
}

/// As [`Load`] is for one value.
pub trait LoadList: Sized {
    /// # Safety
    /// `words` must be the registers of values of `classes`, which this list must fit.
    unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure>;
}

/// As [`Pass`] is for one argument.
pub trait PassList<P> {
    type Variables: Default;

    fn pass_list(
        &mut self,
        vm: &Vm,
        classes: &[Class],
        words: &mut [u64],
        variables: &mut Self::Variables,
    ) -> Result<(), Failure>;

    /// # Safety
    /// As for [`Pass::take_back`].
    unsafe fn take_back_list(&mut self, vm: &Vm, classes: &[Class], variables: &Self::Variables)
    -> Result<(), Failure>;
}

/// A single parameter is a list of one, without the parentheses.
impl<T: Parameter> List for T {
    type Held = <(T,) as List>::Held;
    type Lent<'a> = <T::Passing as Receive>::Lent<'a>;

    fn list_names() -> Vec<String> {
        <(T,)>::list_names()
    }

    fn list_distance(runtime: &Runtime, slots: &[Slot]) -> Distance {
        <(T,)>::list_distance(runtime, slots)
    }

    fn list_mismatch(runtime: &Runtime, slots: &[Slot]) -> Option<String> {
        <(T,)>::list_mismatch(runtime, slots)
    }

    fn list_classes(runtime: &Runtime) -> Result<Vec<Class>, Fault> {
        <(T,)>::list_classes(runtime)
    }

    #[inline]
    unsafe fn hold_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        unsafe { <(T,)>::hold_list(vm, classes, words) }
    }

    #[inline]
    fn lend_list(held: &mut Self::Held) -> Self::Lent<'_> {
        <(T,)>::lend_list(held).0
    }

    #[inline]
    fn release_list(held: &Self::Held, vm: &Vm, classes: &[Class]) -> Result<(), Failure> {
        <(T,)>::release_list(held, vm, classes)
    }
}

impl<T: Value> LoadList for T {
    #[inline]
    unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: the same contract.
        unsafe { T::load(vm, classes[0], words) }
    }
}

impl<T: Parameter, A: Pass<T::Passing>> PassList<T> for A {
    type Variables = Variable;

    #[inline]
    fn pass_list(
        &mut self,
        vm: &Vm,
        classes: &[Class],
        words: &mut [u64],
        variable: &mut Variable,
    ) -> Result<(), Failure> {
        self.pass(vm, classes[0], words, variable)
    }

    #[inline]
    unsafe fn take_back_list(&mut self, vm: &Vm, classes: &[Class], variable: &Variable) -> Result<(), Failure> {
        // SAFETY: the same contract.
        unsafe { self.take_back(vm, classes[0], variable) }
    }
}

/// Gives the first register of the next parameter, and moves past it.
#[inline]
fn advance<T: Parameter>(position: &mut usize, vm: &Vm, class: Class) -> usize {
    std::mem::replace(position, *position + T::Passing::words(vm.runtime(), class))
}

/// Implements the lists for the empty tuple, then for one of the first parameter, then of the first two, and so on.
macro_rules! tuples {
    ([$($done:tt)*]) => {
        tuples!(@one $($done)*);
    };
    ([$($done:tt)*] $next:tt $($rest:tt)*) => {
        tuples!(@one $($done)*);
        tuples!([$($done)* $next] $($rest)*);
    };
    (@one $(($index:tt $T:ident $A:ident))*) => {
        // The empty tuple uses none of its arguments.
        #[allow(unused, clippy::unused_unit)]
        const _: () = {
            const COUNT: usize = <[usize]>::len(&[$($index),*]);

            impl<$($T: Parameter),*> List for ($($T,)*) {
                type Held = ($(<$T::Passing as Receive>::Held,)*);
                type Lent<'a> = ($(<$T::Passing as Receive>::Lent<'a>,)*);

                fn list_names() -> Vec<String> {
                    vec![$($T::Passing::name()),*]
                }

                fn list_distance(runtime: &Runtime, slots: &[Slot]) -> Distance {
                    let slots: &[Slot; COUNT] = slots.try_into().ok()?;
                    Some(0 $(+ $T::Passing::distance(runtime, slots[$index])?)*)
                }

                fn list_mismatch(runtime: &Runtime, slots: &[Slot]) -> Option<String> {
                    let slots: &[Slot; COUNT] = slots.try_into().ok()?;
                    let causes: [Option<String>; COUNT] = [$($T::Passing::mismatch(runtime, slots[$index])),*];
                    causes.into_iter().flatten().next()
                }

                fn list_classes(runtime: &Runtime) -> Result<Vec<Class>, Fault> {
                    Ok(vec![$($T::Passing::class(runtime)?),*])
                }

                #[inline]
                unsafe fn hold_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self::Held, Failure> {
                    let mut at = 0;
                    // SAFETY: each argument's registers follow those of the one before.
                    let held = unsafe {
                        ($($T::Passing::hold(vm, classes[$index], &words[advance::<$T>(&mut at, vm, classes[$index])..])?,)*)
                    };
                    let extents: [[Extent; 2]; COUNT] = [$($T::Passing::extents(&held.$index)),*];
                    require_apart(extents.as_flattened())?;
                    Ok(held)
                }

                #[inline]
                fn lend_list(held: &mut Self::Held) -> Self::Lent<'_> {
                    ($($T::Passing::lend(&mut held.$index),)*)
                }

                #[inline]
                fn release_list(held: &Self::Held, vm: &Vm, classes: &[Class]) -> Result<(), Failure> {
                    // One that fails must not cost the others their writes.
                    Ok(())$(.and($T::Passing::release(&held.$index, vm, classes[$index])))*
                }
            }

            impl<$($T: Value),*> LoadList for ($($T,)*) {
                #[inline]
                unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure> {
                    let mut at = 0;
                    // SAFETY: each value's registers follow those of the one before.
                    Ok(unsafe { ($($T::load(vm, classes[$index], &words[advance::<$T>(&mut at, vm, classes[$index])..])?,)*) })
                }
            }

            impl<$($T: Parameter, $A: Pass<$T::Passing>),*> PassList<($($T,)*)> for ($($A,)*) {
                type Variables = [Variable; COUNT];

                #[inline]
                fn pass_list(
                    &mut self,
                    vm: &Vm,
                    classes: &[Class],
                    words: &mut [u64],
                    variables: &mut Self::Variables,
                ) -> Result<(), Failure> {
                    let mut at = 0;
                    $(
                        let first = advance::<$T>(&mut at, vm, classes[$index]);
                        self.$index.pass(vm, classes[$index], &mut words[first..], &mut variables[$index])?;
                    )*
                    Ok(())
                }

                #[inline]
                unsafe fn take_back_list(&mut self, vm: &Vm, classes: &[Class], variables: &Self::Variables) -> Result<(), Failure> {
                    // SAFETY: the same contract.
                    unsafe { Ok(())$(.and(self.$index.take_back(vm, classes[$index], &variables[$index])))* }
                }
            }
        };
    };
}

tuples! {
    [] (0 T0 A0) (1 T1 A1) (2 T2 A2) (3 T3 A3) (4 T4 A4) (5 T5 A5) (6 T6 A6) (7 T7 A7) (8 T8 A8) (9 T9 A9)
    (10 T10 A10) (11 T11 A11)
}

/// [`Load`] and [`Store`], with `void` added.
pub trait ConvertResult: Sized {
    const IS_VOID: bool;

    fn result_name() -> String;
    fn result_class(runtime: &Runtime) -> Result<Class, Fault>;
    fn result_distance(runtime: &Runtime, class: Class) -> Distance;
    fn result_mismatch(runtime: &Runtime, class: Class) -> Option<String>;
    fn store_result(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure>;

    /// # Safety
    /// As for [`Load::load`].
    unsafe fn load_result(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure>;
}

impl ConvertResult for () {
    const IS_VOID: bool = true;

    fn result_name() -> String {
        "void".to_owned()
    }

    fn result_class(runtime: &Runtime) -> Result<Class, Fault> {
        runtime.primitive(Primitive::Void)
    }

    fn result_distance(_: &Runtime, class: Class) -> Distance {
        class.is_void().then_some(0)
    }

    fn result_mismatch(_: &Runtime, _: Class) -> Option<String> {
        None
    }

    fn store_result(&self, _: &Vm, _: Class, _: &mut [u64]) -> Result<(), Failure> {
        Ok(())
    }

    unsafe fn load_result(_: &Vm, _: Class, _: &[u64]) -> Result<Self, Failure> {
        Ok(())
    }
}

impl<T: Value> ConvertResult for T {
    const IS_VOID: bool = false;

    fn result_name() -> String {
        T::name()
    }

    fn result_class(runtime: &Runtime) -> Result<Class, Fault> {
        T::class(runtime)
    }

    fn result_distance(runtime: &Runtime, class: Class) -> Distance {
        <T as Load>::distance(runtime, class)
    }

    fn result_mismatch(runtime: &Runtime, class: Class) -> Option<String> {
        T::mismatch(runtime, class)
    }

    #[inline]
    fn store_result(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        <T as Store<T>>::store(self, vm, class, words)
    }

    #[inline]
    unsafe fn load_result(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: the same contract.
        unsafe { T::load(vm, class, words) }
    }
}
