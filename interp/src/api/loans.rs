//! Lends C#'s memory to the host: a bound function's spans and variables, and arrays.
//!
//! The runtime stays busy for the length of a loan. So no C# runs, on any thread, and nothing is collected or moved.

use std::ops::Range;
use std::ptr::NonNull;

use interp_runtime::world::{Class, Form};
use interp_runtime::{Fault, FaultKind, Runtime};

use super::parameters::{AsReadOnlySpan, AsSpan, ByIn, ByRef, ByValue, Passing, inner_of};
use super::state::Failure;
use super::values::{Load, elements, non_null, unconvertible};
use crate::{Error, Object, Plain, Value, Vm};

/// Memory that an argument shows in place, or has a copy of that it will write back.
#[derive(Clone, Default)]
pub struct Extent {
    bytes: Range<usize>,
    is_mutable: bool,
}

/// C# may pass one span or variable twice. But Rust's `&mut` must be alone, and a copy that is written back would undo what was
/// written another way.
#[inline]
pub(super) fn require_apart(extents: &[Extent]) -> Result<(), Failure> {
    for (index, this) in extents.iter().enumerate() {
        let overlaps = |other: &Extent| this.bytes.start.max(other.bytes.start) < this.bytes.end.min(other.bytes.end);
        if extents[..index].iter().any(|other| (this.is_mutable || other.is_mutable) && overlaps(other)) {
            return Err(unconvertible("two arguments overlap, and the host would write to one of them".to_owned()));
        }
    }
    Ok(())
}

/// How a function of the host's gets one argument.
pub trait Receive: Passing {
    /// What stays on the stack during the call.
    type Held;
    type Lent<'a>;

    /// # Safety
    /// As for [`Load::load`]. The result may be used only during the call, while the runtime stays busy, and it may be lent
    /// only if its extents are [apart](require_apart) from the other arguments'.
    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure>;

    fn extents(_: &Self::Held) -> [Extent; 2] {
        Default::default()
    }

    /// At most once.
    fn lend(held: &mut Self::Held) -> Self::Lent<'_>;

    /// Gives C# what the function has changed in a copy.
    fn release(_: &Self::Held, _: &Vm, _: Class) -> Result<(), Failure> {
        Ok(())
    }
}

impl<T: Load + 'static> Receive for ByValue<T> {
    type Held = Option<T>;
    type Lent<'a> = T;

    #[inline]
    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        unsafe { T::load(vm, class, words) }.map(Some)
    }

    #[inline]
    fn lend(held: &mut Self::Held) -> T {
        held.take().expect("an argument is lent once")
    }
}

/// A copy of a variable.
pub struct Copied<T> {
    value: T,
    address: usize,
}

/// # Safety
/// As for [`Receive::hold`], with a byref to a class that `T` fits.
unsafe fn copy_variable<T: Value>(vm: &Vm, class: Class, words: &[u64]) -> Result<Copied<T>, Failure> {
    let address = words[0] as usize;
    if address == 0 {
        return Err(Fault::from(FaultKind::NullReference).into());
    }
    // SAFETY: the byref points to a variable of this class.
    Ok(Copied { value: unsafe { vm.read_variable(inner_of(class), address) }?, address })
}

impl<T: Value> Receive for ByIn<T> {
    type Held = Copied<T>;
    type Lent<'a> = &'a T;

    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        unsafe { copy_variable(vm, class, words) }
    }

    fn lend(held: &mut Self::Held) -> &T {
        &held.value
    }
}

/// A copy that will replace its variable.
pub struct Replacement<T> {
    copy: Copied<T>,
    /// The variable, and the elements of the array that it holds, if the copy is of those.
    extents: [Extent; 2],
}

/// # Safety
/// There must be a variable of an array type at the address.
unsafe fn elements_behind(runtime: &Runtime, address: usize) -> Extent {
    // SAFETY: the caller vouches for the variable.
    let array = unsafe { interp_runtime::Object::from_address((address as *const usize).read()) };
    let Some(array) = array else { return Extent::default() };
    let (start, stride) = elements(runtime, array);
    Extent { bytes: start..start + stride * runtime.objects.length_of(array) as usize, is_mutable: false }
}

impl<T: Value> Receive for ByRef<T> {
    type Held = Replacement<T>;
    type Lent<'a> = &'a mut T;

    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        let copy = unsafe { copy_variable::<T>(vm, class, words) }?;
        let size = if T::IS_PLAIN { size_of::<T>() } else { vm.runtime().layout(inner_of(class))?.size as usize };
        let variable = Extent { bytes: copy.address..copy.address + size, is_mutable: true };
        let array = if T::IS_COPY_OF_ARRAY {
            // SAFETY: such a type fits only an array, and the variable has just been read.
            unsafe { elements_behind(vm.runtime(), copy.address) }
        } else {
            Extent::default()
        };
        Ok(Replacement { copy, extents: [variable, array] })
    }

    fn extents(held: &Self::Held) -> [Extent; 2] {
        held.extents.clone()
    }

    fn lend(held: &mut Self::Held) -> &mut T {
        &mut held.copy.value
    }

    fn release(held: &Self::Held, vm: &Vm, class: Class) -> Result<(), Failure> {
        // SAFETY: the byref is not read-only, and the caller's frame still pins what it points into.
        unsafe { vm.write_variable::<T>(inner_of(class), &held.copy.value, || Ok(held.copy.address)) }
    }
}

/// The elements of a span or an array.
pub struct Elements<T> {
    start: *mut T,
    length: usize,
    /// Takes their place if they are not aligned, as a cast span or a module's constant data may not be.
    aligned_copy: Option<Vec<T>>,
}

impl<T: Plain> Elements<T> {
    /// # Safety
    /// As for [`Receive::hold`], with a span or an array of a class that `T` fits.
    #[inline]
    unsafe fn of(runtime: &Runtime, class: Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: the caller vouches for the registers.
        unsafe {
            if class.is_reference() {
                return Ok(Self::of_array(runtime, non_null(class, words[0])?));
            }
            Ok(Self::at(words[0] as usize, words[1] as u32 as usize))
        }
    }

    /// # Safety
    /// `T` must fit the array's elements, and the result is good only while the runtime stays busy.
    unsafe fn of_array(runtime: &Runtime, array: interp_runtime::Object) -> Self {
        // SAFETY: the array has this many elements.
        unsafe { Self::at(runtime.objects.array_data(array), runtime.objects.length_of(array) as usize) }
    }

    /// # Safety
    /// There must be this many elements at the address.
    #[inline]
    unsafe fn at(address: usize, length: usize) -> Self {
        let start: *mut T =
            if length == 0 { NonNull::dangling().as_ptr() } else { std::ptr::with_exposed_provenance_mut(address) };
        // SAFETY: the caller vouches for the elements.
        let copy = || (0..length).map(|index| unsafe { start.add(index).read_unaligned() }).collect();
        Self { start, length, aligned_copy: (!start.is_aligned()).then(copy) }
    }

    #[inline]
    fn extent(&self, is_mutable: bool) -> Extent {
        Extent { bytes: self.start.addr()..self.start.addr() + self.length * size_of::<T>(), is_mutable }
    }

    #[inline]
    fn as_slice(&self) -> &[T] {
        // SAFETY: they are aligned, any bytes make a `T`, and nothing writes to them during the loan.
        self.aligned_copy.as_deref().unwrap_or_else(|| unsafe { std::slice::from_raw_parts(self.start, self.length) })
    }

    /// Only for elements that may be written.
    #[inline]
    fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as above, and nothing else reads them either. They hold no references, so they need no barrier.
        let in_place = || unsafe { std::slice::from_raw_parts_mut(self.start, self.length) };
        self.aligned_copy.as_deref_mut().unwrap_or_else(in_place)
    }

    #[inline]
    fn write_back(&self) {
        if let Some(copy) = &self.aligned_copy {
            // SAFETY: the copy has the size of the elements, which may be written.
            unsafe { self.start.cast::<u8>().copy_from_nonoverlapping(copy.as_ptr().cast(), size_of_val(&**copy)) };
        }
    }
}

impl<T: Plain> Receive for AsReadOnlySpan<T> {
    type Held = Elements<T>;
    type Lent<'a> = &'a [T];

    #[inline]
    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        unsafe { Elements::of(vm.runtime(), class, words) }
    }

    fn extents(held: &Self::Held) -> [Extent; 2] {
        [held.extent(false), Extent::default()]
    }

    fn lend(held: &mut Self::Held) -> &[T] {
        held.as_slice()
    }
}

impl<T: Plain> Receive for AsSpan<T> {
    type Held = Elements<T>;
    type Lent<'a> = &'a mut [T];

    #[inline]
    unsafe fn hold(vm: &Vm, class: Class, words: &[u64]) -> Result<Self::Held, Failure> {
        // SAFETY: the same contract.
        unsafe { Elements::of(vm.runtime(), class, words) }
    }

    fn extents(held: &Self::Held) -> [Extent; 2] {
        [held.extent(true), Extent::default()]
    }

    fn lend(held: &mut Self::Held) -> &mut [T] {
        held.as_mut_slice()
    }

    fn release(held: &Self::Held, _: &Vm, _: Class) -> Result<(), Failure> {
        held.write_back();
        Ok(())
    }
}

/// Arrays in place.
impl Object {
    /// Shows the elements of an array of [`Plain`](trait@Plain) values, with no copy.
    ///
    /// The array must not move or change meanwhile, so until `work` returns, every use of the `Vm` gives [`Error::Busy`].
    ///
    /// ```
    /// # let vm = interp::Vm::new(interp::Options::default())?;
    /// let numbers = vm.new_object([1, 2, 3])?;
    /// numbers.with_slice_mut(|numbers: &mut [i32]| numbers.reverse())?;
    /// assert_eq!(numbers.with_slice(|numbers: &[i32]| numbers[0])?, 3);
    /// # Ok::<(), interp::Error>(())
    /// ```
    ///
    /// The slice cannot be kept:
    ///
    /// ```compile_fail
    /// fn keep(array: &interp::Object) -> &[i32] {
    ///     array.with_slice(|numbers: &[i32]| numbers).unwrap()
    /// }
    /// ```
    pub fn with_slice<T: Plain, R>(&self, work: impl FnOnce(&[T]) -> R) -> Result<R, Error> {
        self.with_elements(|elements| work(elements.as_slice()), |_| ())
    }

    /// Like [`with_slice`](Self::with_slice), to change the array.
    pub fn with_slice_mut<T: Plain, R>(&self, work: impl FnOnce(&mut [T]) -> R) -> Result<R, Error> {
        self.with_elements(|elements| work(elements.as_mut_slice()), Elements::write_back)
    }

    /// `finish` runs even if `work` panics.
    fn with_elements<T: Plain, R>(
        &self,
        work: impl FnOnce(&mut Elements<T>) -> R,
        finish: impl FnOnce(&Elements<T>),
    ) -> Result<R, Error> {
        let vm = self.vm()?;
        let outcome = vm.state.exclusively(|runtime| {
            let array = self.within(&vm)?;
            let class = runtime.tables.class_of(array);
            if !matches!(class.form, Form::Array(element) if T::distance(runtime, element).is_some()) {
                return Err(super::object::not_of_type::<Vec<T>>(runtime, class));
            }
            // SAFETY: `T` fits the elements, and the runtime is busy until they are dropped.
            let mut elements = unsafe { Elements::of_array(runtime, array) };
            let result = vm.state.panic.guard(|| work(&mut elements));
            finish(&elements);
            Ok(result)
        });
        outcome.map(|result| result.expect("a panic has been resumed"))
    }
}
