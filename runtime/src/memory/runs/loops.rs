//! The routines that are plain loops, which Rust's compiler vectorizes.
//!
//! In each, `start` must begin a run of `size` bytes.

use std::ops::{BitOr, BitXor};

use crate::memory::Context;
use crate::memory::bulk::pieces;

#[repr(C, packed)]
#[derive(Clone, Copy)]
struct Unaligned<T>(T);

pub trait Element: Copy + Ord + BitOr<Output = Self> + BitXor<Output = Self> {
    const SIZE: usize = size_of::<Self>();

    /// Keeps the low bits.
    fn of(bits: u64) -> Self;
    fn unsigned(self) -> u64;
    fn plus(self, other: Self) -> Self;
    /// All ones if it is negative.
    fn sign(self) -> Self;

    /// # Safety
    /// The element must be readable.
    #[inline(always)]
    unsafe fn at(start: usize, index: usize) -> Self {
        // SAFETY: the caller vouches for the element.
        unsafe { (*((start + index * Self::SIZE) as *const Unaligned<Self>)).0 }
    }
}

macro_rules! elements {
    ($($ty:ty)*) => {$(
        impl Element for $ty {
            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn unsigned(self) -> u64 {
                self.cast_unsigned().into()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn sign(self) -> Self {
                self >> (Self::BITS - 1)
            }
        }
    )*};
}

elements!(i8 i16 i32 i64);

/// Compiles `work` twice, and runs the copy with the widest vectors that the processor has.
#[inline(always)]
fn widely(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has the instructions.
        return unsafe { with_avx2(work) };
    }
    work();
}

/// Gives `work` the offset and size of each piece.
#[inline(always)]
fn each_piece(context: &Context, size: u64, mut work: impl FnMut(u64, usize)) {
    widely(
        #[inline(always)]
        || {
            for (offset, length) in pieces(context, size as usize) {
                work(offset as u64, length);
            }
        },
    );
}

/// # Safety
/// `start` must begin a run of `size` bytes, which is not empty.
#[inline(always)]
unsafe fn run<'a, T: Element>(start: u64, size: usize) -> &'a [Unaligned<T>] {
    // SAFETY: the caller vouches for the run.
    unsafe { std::slice::from_raw_parts(start as *const Unaligned<T>, size / T::SIZE) }
}

/// # Safety
/// As for [`run`], and nothing else may use the run meanwhile.
#[inline(always)]
unsafe fn run_to_write<'a, T: Element>(start: u64, size: usize) -> &'a mut [Unaligned<T>] {
    // SAFETY: the caller vouches for the run.
    unsafe { std::slice::from_raw_parts_mut(start as *mut Unaligned<T>, size / T::SIZE) }
}

pub unsafe extern "C" fn count<T: Element>(context: &Context, start: u64, value: u64, size: u64) -> u64 {
    let (value, mut total) = (T::of(value), 0);
    let tally = |group: &[Unaligned<T>]| {
        group.iter().fold(T::of(0), |count, &Unaligned(it)| count.plus(T::of((it == value).into()))).unsigned()
    };
    each_piece(
        context,
        size,
        #[inline(always)]
        |offset, length| {
            // SAFETY: the piece lies within the run.
            let piece = unsafe { run::<T>(start + offset, length) };
            // A count has an element's size, so a group is no longer than that can hold.
            if T::SIZE == 1 {
                let (groups, rest) = piece.as_chunks::<224>();
                total += groups.iter().map(|group| tally(group)).sum::<u64>() + tally(rest);
            } else {
                total += piece.chunks(1 << 15).map(tally).sum::<u64>();
            }
        },
    );
    total
}

/// The element that is least, with a sign, once `flips` has turned some of its bits over. It comes with no sign.
pub unsafe extern "C" fn least<T: Element>(context: &Context, start: u64, flips: u64, size: u64) -> u64 {
    let (flips, mut least) = (T::of(flips), T::of(u64::MAX >> (65 - 8 * T::SIZE)));
    each_piece(
        context,
        size,
        #[inline(always)]
        |offset, length| {
            // SAFETY: the piece lies within the run.
            let piece = unsafe { run::<T>(start + offset, length) };
            least = piece.iter().fold(least, |least, &Unaligned(it)| least.min(it ^ flips));
        },
    );
    (least ^ flips).unsigned()
}

/// Writes the sum to `to`, and gives 1, if the elements are so small that no order of adding them could overflow.
pub unsafe extern "C" fn sum<T: Element>(context: &Context, start: u64, to: u64, size: u64) -> u64 {
    let (mut sum, mut magnitudes) = (T::of(0), T::of(0));
    each_piece(
        context,
        size,
        #[inline(always)]
        |offset, length| {
            // SAFETY: the piece lies within the run.
            let piece = unsafe { run::<T>(start + offset, length) };
            let add = |(sum, bits): (T, T), &Unaligned(it): &Unaligned<T>| (sum.plus(it), bits | (it ^ it.sign()));
            (sum, magnitudes) = piece.iter().fold((sum, magnitudes), add);
        },
    );
    // SAFETY: the caller passes a variable of the element's type.
    unsafe { (to as *mut Unaligned<T>).write(Unaligned(sum)) };
    let bound = u128::from(magnitudes.unsigned() + 1) * u128::from(size / T::SIZE as u64);
    (bound < 1 << (8 * T::SIZE - 1)).into()
}

pub unsafe extern "C" fn reverse<T: Element>(context: &Context, start: u64, _: u64, size: u64) -> u64 {
    let half = size / T::SIZE as u64 / 2 * T::SIZE as u64;
    each_piece(
        context,
        half,
        #[inline(always)]
        |offset, length| {
            let opposite = start + size - offset - length as u64;
            // SAFETY: one piece lies within each half of the run.
            unsafe { exchange::<T>(run_to_write(start + offset, length), run_to_write(opposite, length)) };
        },
    );
    0
}

/// As parameters, the two are known not to overlap.
#[inline(always)]
fn exchange<T: Element>(front: &mut [Unaligned<T>], back: &mut [Unaligned<T>]) {
    for (early, late) in front.iter_mut().zip(back.iter_mut().rev()) {
        (early.0, late.0) = (late.0, early.0);
    }
}

/// `values` points to the old value, and then the new.
pub unsafe extern "C" fn replace<T: Element>(context: &Context, start: u64, values: u64, size: u64) -> u64 {
    // SAFETY: the caller passes two values.
    let [old, new] = [0, 1].map(|index| unsafe { T::at(values as usize, index) });
    each_piece(
        context,
        size,
        #[inline(always)]
        move |offset, length| {
            // SAFETY: the piece lies within the run.
            for element in unsafe { run_to_write::<T>(start + offset, length) } {
                let value = element.0;
                element.0 = if value == old { new } else { value };
            }
        },
    );
    0
}

/// Copies `count` elements, with no signs. The runs may overlap, and then the result is unspecified.
#[inline(always)]
unsafe fn resize<From: Element, To: Element>(context: &Context, to: u64, from: u64, count: u64) -> u64 {
    let (to, from) = (to as *mut Unaligned<To>, from as *const Unaligned<From>);
    each_piece(
        context,
        count,
        #[inline(always)]
        move |first, length| {
            for index in first as usize..first as usize + length {
                // SAFETY: the caller passes two runs of `count` elements.
                unsafe {
                    let element = (*from.wrapping_add(index)).0;
                    (*to.wrapping_add(index)).0 = To::of(element.unsigned());
                }
            }
        },
    );
    0
}

pub unsafe extern "C" fn widen(context: &Context, to: u64, from: u64, count: u64) -> u64 {
    // SAFETY: the caller passes runs of `count` characters and bytes.
    unsafe { resize::<i8, i16>(context, to, from, count) }
}

pub unsafe extern "C" fn narrow(context: &Context, to: u64, from: u64, count: u64) -> u64 {
    // SAFETY: the caller passes runs of `count` bytes and characters.
    unsafe { resize::<i16, i8>(context, to, from, count) }
}
