//! Converts whole parameter lists, and results.

use interp_runtime::Runtime;
use interp_runtime::world::Class;

use super::state::Failure;
use super::values::{Distance, Load, MAX_VALUE_WORDS, Store};
use crate::{Value, Vm};

/// The types of a method's parameters: `()`, one [`Value`], or a tuple of up to 12.
///
/// This trait is sealed.
pub trait Parameters: LoadList + 'static {}

impl<P: LoadList + 'static> Parameters for P {}

/// What can be passed for the [`Parameters`] `P`: an [`Argument`](crate::Argument) for each, in the same shape.
///
/// This trait is sealed.
pub trait Arguments<P>: StoreList<P> {}

impl<P: Parameters, A: StoreList<P>> Arguments<P> for A {}

/// The type of a method's result: a [`Value`], or `()` for `void`.
///
/// This trait is sealed.
pub trait Return: ConvertResult + 'static {}

impl<R: ConvertResult + 'static> Return for R {}

/// The most registers that a receiver and a list take.
pub const MAX_WORDS: usize = 1 + 12 * MAX_VALUE_WORDS;

/// As [`Load`] is for one value.
pub trait LoadList: Sized {
    const LIST_WORDS: usize;

    fn list_names() -> Vec<String>;
    fn list_distance(runtime: &Runtime, classes: &[Class]) -> Distance;

    /// # Safety
    /// `words` must be the registers of values of `classes`, which this list must fit.
    unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure>;
}

/// As [`Store`] is for one value.
pub trait StoreList<P> {
    fn store_list(&self, vm: &Vm, classes: &[Class], words: &mut [u64]) -> Result<(), Failure>;
}

impl LoadList for () {
    const LIST_WORDS: usize = 0;

    fn list_names() -> Vec<String> {
        Vec::new()
    }

    fn list_distance(_: &Runtime, classes: &[Class]) -> Distance {
        classes.is_empty().then_some(0)
    }

    unsafe fn load_list(_: &Vm, _: &[Class], _: &[u64]) -> Result<Self, Failure> {
        Ok(())
    }
}

impl StoreList<()> for () {
    fn store_list(&self, _: &Vm, _: &[Class], _: &mut [u64]) -> Result<(), Failure> {
        Ok(())
    }
}

impl<T: Value> LoadList for T {
    const LIST_WORDS: usize = T::WORDS;

    fn list_names() -> Vec<String> {
        <(T,)>::list_names()
    }

    fn list_distance(runtime: &Runtime, classes: &[Class]) -> Distance {
        <(T,)>::list_distance(runtime, classes)
    }

    unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: the same contract.
        unsafe { T::load(vm, classes[0], words) }
    }
}

impl<T: Value, A: Store<T>> StoreList<T> for A {
    fn store_list(&self, vm: &Vm, classes: &[Class], words: &mut [u64]) -> Result<(), Failure> {
        self.store(vm, classes[0], words)
    }
}

/// Gives the next `count` positions' first, and moves past them.
#[inline]
fn advance(position: &mut usize, count: usize) -> usize {
    std::mem::replace(position, *position + count)
}

/// Implements the lists for a tuple of the first parameter, then of the first two, and so on.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $next:tt $($rest:tt)*) => {
        tuples!(@one $($done)* $next);
        tuples!([$($done)* $next] $($rest)*);
    };
    (@one $(($index:tt $T:ident $A:ident))*) => {
        impl<$($T: Value),*> LoadList for ($($T,)*) {
            const LIST_WORDS: usize = 0 $(+ $T::WORDS)*;

            fn list_names() -> Vec<String> {
                vec![$($T::name()),*]
            }

            fn list_distance(runtime: &Runtime, classes: &[Class]) -> Distance {
                let distances = [$($T::distance(runtime, *classes.get($index)?)?),*];
                (distances.len() == classes.len()).then(|| distances.iter().sum())
            }

            #[inline]
            unsafe fn load_list(vm: &Vm, classes: &[Class], words: &[u64]) -> Result<Self, Failure> {
                let mut position = 0;
                // SAFETY: each value's registers follow those of the one before.
                Ok(unsafe { ($($T::load(vm, classes[$index], &words[advance(&mut position, $T::WORDS)..])?,)*) })
            }
        }

        impl<$($T: Value, $A: Store<$T>),*> StoreList<($($T,)*)> for ($($A,)*) {
            #[inline]
            fn store_list(&self, vm: &Vm, classes: &[Class], words: &mut [u64]) -> Result<(), Failure> {
                let mut position = 0;
                $(self.$index.store(vm, classes[$index], &mut words[advance(&mut position, $T::WORDS)..])?;)*
                Ok(())
            }
        }
    };
}

tuples! {
    [] (0 T0 A0) (1 T1 A1) (2 T2 A2) (3 T3 A3) (4 T4 A4) (5 T5 A5) (6 T6 A6) (7 T7 A7) (8 T8 A8) (9 T9 A9)
    (10 T10 A10) (11 T11 A11)
}

/// [`Load`] and [`Store`], with `void` added.
pub trait ConvertResult: Sized {
    fn result_name() -> String;
    fn result_distance(runtime: &Runtime, class: Class) -> Distance;
    fn store_result(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure>;

    /// # Safety
    /// As for [`Load::load`].
    unsafe fn load_result(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure>;
}

impl ConvertResult for () {
    fn result_name() -> String {
        "void".to_owned()
    }

    fn result_distance(_: &Runtime, class: Class) -> Distance {
        class.is_void().then_some(0)
    }

    fn store_result(&self, _: &Vm, _: Class, _: &mut [u64]) -> Result<(), Failure> {
        Ok(())
    }

    unsafe fn load_result(_: &Vm, _: Class, _: &[u64]) -> Result<Self, Failure> {
        Ok(())
    }
}

impl<T: Value> ConvertResult for T {
    fn result_name() -> String {
        T::name()
    }

    fn result_distance(runtime: &Runtime, class: Class) -> Distance {
        <T as Load>::distance(runtime, class)
    }

    fn store_result(&self, vm: &Vm, class: Class, words: &mut [u64]) -> Result<(), Failure> {
        self.store(vm, class, words)
    }

    unsafe fn load_result(vm: &Vm, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: the same contract.
        unsafe { T::load(vm, class, words) }
    }
}
