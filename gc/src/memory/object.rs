//! The object model: headers, sizes and reference slots.
//!
//! A header is one word: the layout offset in bits 0-31, the heap's flags in bits 32-37 and the runtime's hash above.
//! During a collection, the header of a moved object is its new address plus one.

use std::ops::Range;
use std::ptr::{self, NonNull};

/// Every size is at least this, and a multiple of 8.
pub const MIN_OBJECT_SIZE: usize = 16;
pub(crate) const WORD: usize = 8;
const LENGTH_OFFSET: usize = 8;
const FORWARDED: usize = 1;

/// The address of an object. A collection invalidates it unless the object is pinned, large or permanent.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Object(NonNull<u8>);

impl Object {
    /// # Safety
    /// `address` must be 0 or that of a live object, since safe code reads through the result.
    #[inline]
    pub unsafe fn from_address(address: usize) -> Option<Object> {
        NonNull::new(address as *mut u8).map(Object)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }
}

/// The shape of a type's objects. The runtime writes it, never changes it, and keeps it alive.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ObjectLayout {
    /// Bytes, header included. For a variable-size object, the size with no elements.
    pub base_size: u32,
    /// Zero for a fixed size. Otherwise a `u32` length is at offset 8, and the elements follow `base_size`.
    pub element_size: u32,
    pub reference_count: u32,
    /// Offsets of references: within the object if its size is fixed, else within each element.
    pub references: *const u32,
}

/// A layout that the runtime has vouched for.
#[derive(Clone, Copy)]
pub(crate) struct VouchedLayout(&'static ObjectLayout);

impl VouchedLayout {
    #[inline(always)]
    pub fn size(self, length: u32) -> usize {
        (self.0.base_size as usize + length as usize * self.0.element_size as usize).next_multiple_of(WORD)
    }

    #[inline(always)]
    pub fn has_references(self) -> bool {
        self.0.reference_count != 0
    }

    #[inline(always)]
    pub fn is_fixed(self) -> bool {
        self.0.element_size == 0
    }

    #[inline(always)]
    fn offsets(self) -> impl DoubleEndedIterator<Item = usize> {
        // SAFETY: the contract of `Layouts::new` makes `references` an array of `reference_count` offsets.
        (0..self.0.reference_count as usize).map(move |index| unsafe { *self.0.references.add(index) } as usize)
    }
}

/// The runtime's table of layouts.
#[derive(Clone, Copy)]
pub(crate) struct Layouts(*const u8);

impl Layouts {
    /// # Safety
    /// Each offset looked up must name a valid layout that outlives every use of the table and its shapes.
    pub unsafe fn new(start: *const u8) -> Layouts {
        Layouts(start)
    }

    #[inline(always)]
    pub fn at(self, offset: u32) -> VouchedLayout {
        // SAFETY: the contract of `new`.
        VouchedLayout(unsafe { &*self.0.add(offset as usize).cast() })
    }

    #[inline(always)]
    pub fn of(self, object: RawObject) -> VouchedLayout {
        self.at(object.header() as u32)
    }
}

/// The header bits that belong to the heap.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    /// A large object that the next collection frees unless it reaches it.
    Condemned = 32,
    /// Seen by the verifier's current walk.
    Verified = 33,
    /// The next time that it would be finalized, it is not.
    Suppressed = 34,
}

/// An object that may be read and written. It must not be used once its memory is freed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RawObject(usize);

impl RawObject {
    /// # Safety
    /// An object must start at `address`.
    #[inline(always)]
    pub unsafe fn at(address: usize) -> RawObject {
        RawObject(address)
    }

    /// # Safety
    /// `address` must start zeroed, unused heap memory of the object's size.
    pub unsafe fn create(address: usize, layouts: Layouts, layout: u32, length: u32) -> RawObject {
        let object = RawObject(address);
        object.set_header(layout as usize);
        if !layouts.at(layout).is_fixed() {
            // SAFETY: every object has room for a length.
            unsafe { ((address + LENGTH_OFFSET) as *mut u32).write(length) };
        }
        object
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0
    }

    pub fn public(self) -> Object {
        Object(NonNull::new(self.0 as *mut u8).expect("the heap is not mapped at address zero"))
    }

    /// Starts loading the object into the cache, along with memory on either side: a structure is usually allocated
    /// in one go, parents first or parents last, so tracing is likely to go there soon.
    #[inline(always)]
    pub fn prefetch(self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch never faults, and every x86-64 processor has the instruction.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            const DISTANCE: usize = 256;
            for address in [self.0, self.0.wrapping_sub(DISTANCE), self.0.wrapping_add(DISTANCE)] {
                _mm_prefetch::<_MM_HINT_T0>(address as *const i8);
            }
        }
    }

    #[inline(always)]
    pub fn header(self) -> usize {
        // SAFETY: an object starts with its header.
        unsafe { (self.0 as *const usize).read() }
    }

    #[inline(always)]
    fn set_header(self, header: usize) {
        // SAFETY: an object starts with its header.
        unsafe { (self.0 as *mut usize).write(header) }
    }

    #[inline(always)]
    pub fn has(self, flag: Flag) -> bool {
        self.header() & 1 << flag as u32 != 0
    }

    /// Clears the flag, and says whether it was set.
    pub fn take(self, flag: Flag) -> bool {
        let was_set = self.has(flag);
        self.set(flag, false);
        was_set
    }

    pub fn set(self, flag: Flag, value: bool) {
        self.set_header(self.header() & !(1 << flag as u32) | usize::from(value) << flag as u32);
    }

    #[inline(always)]
    fn length(self) -> u32 {
        // SAFETY: every object is at least `MIN_OBJECT_SIZE` bytes long.
        unsafe { ((self.0 + LENGTH_OFFSET) as *const u32).read() }
    }

    #[inline(always)]
    pub fn size(self, shape: VouchedLayout) -> usize {
        if shape.is_fixed() { shape.0.base_size as usize } else { shape.size(self.length()) }
    }

    /// The bytes of the object's reference slots.
    #[inline(always)]
    pub fn slot_bytes(self, shape: VouchedLayout) -> usize {
        let repeats = if shape.is_fixed() { 1 } else { self.length() as usize };
        repeats * shape.0.reference_count as usize * WORD
    }

    pub fn extent(self, layouts: Layouts) -> Range<usize> {
        self.0..self.0 + self.size(layouts.of(self))
    }

    /// The copy that this collection has made, if any.
    #[inline(always)]
    pub fn forwarded(self) -> Option<RawObject> {
        let header = self.header();
        (header & FORWARDED != 0).then(|| RawObject(header - FORWARDED))
    }

    /// Copies the object, and leaves the new address in the old header.
    ///
    /// # Safety
    /// `size` must be the object's size, and `address` must start that much unused heap memory.
    #[inline(always)]
    pub unsafe fn move_to(self, address: usize, size: usize) -> RawObject {
        let (from, to) = (self.0 as *const u8, address as *mut u8);
        // SAFETY: every copy stays within `size` bytes, which is at least 16. Two copies of a constant length, one
        // from each end, cover a small object with no loop and no call.
        unsafe {
            let copy = |offset, length| ptr::copy_nonoverlapping(from.add(offset), to.add(offset), length);
            if size <= 32 {
                copy(0, 16);
                copy(size - 16, 16);
            } else if size <= 64 {
                copy(0, 32);
                copy(size - 32, 32);
            } else {
                copy(0, size);
            }
        }
        self.set_header(address + FORWARDED);
        RawObject(address)
    }

    /// Visits every reference slot, last first, so that a stack gives them back in order.
    #[inline(always)]
    pub fn for_each_slot(self, shape: VouchedLayout, mut visit: impl FnMut(Slot)) {
        if shape.is_fixed() {
            for offset in shape.offsets().rev() {
                visit(Slot(self.0 + offset));
            }
        } else if shape.has_references() {
            self.for_each_element_slot(shape, 0..self.length() as usize, visit);
        }
    }

    /// Visits the reference slots whose addresses are in `window`, last first.
    #[inline(always)]
    pub fn for_each_slot_in(self, shape: VouchedLayout, window: Range<usize>, mut visit: impl FnMut(Slot)) {
        let visit_inside = |slot: Slot| {
            if window.contains(&slot.0) {
                visit(slot);
            }
        };
        if shape.is_fixed() {
            self.for_each_slot(shape, visit_inside);
        } else if shape.has_references() {
            let (elements, stride) = (self.0 + shape.0.base_size as usize, shape.0.element_size as usize);
            let first = window.start.saturating_sub(elements) / stride;
            let end = window.end.saturating_sub(elements).div_ceil(stride).min(self.length() as usize);
            self.for_each_element_slot(shape, first..end, visit_inside);
        }
    }

    #[inline(always)]
    fn for_each_element_slot(self, shape: VouchedLayout, indices: Range<usize>, mut visit: impl FnMut(Slot)) {
        let (elements, stride) = (self.0 + shape.0.base_size as usize, shape.0.element_size as usize);
        if stride == WORD {
            indices.rev().for_each(|index| visit(Slot(elements + index * WORD)));
        } else {
            for index in indices.rev() {
                shape.offsets().rev().for_each(|offset| visit(Slot(elements + index * stride + offset)));
            }
        }
    }
}

/// A word that holds null or a reference.
#[derive(Clone, Copy)]
pub(crate) struct Slot(usize);

impl Slot {
    /// # Safety
    /// `root` must hold null or an object, and stay valid while the slot is used.
    pub unsafe fn root(root: *mut Option<Object>) -> Slot {
        Slot(root as usize)
    }

    pub fn address(self) -> usize {
        self.0
    }

    #[inline(always)]
    pub fn get(self) -> Option<RawObject> {
        // SAFETY: a slot is a root or a reference field of an object.
        let address = unsafe { (self.0 as *const usize).read() };
        (address != 0).then_some(RawObject(address))
    }

    #[inline(always)]
    pub fn set(self, object: RawObject) {
        // SAFETY: a slot is a root or a reference field of an object.
        unsafe { (self.0 as *mut usize).write(object.0) }
    }
}
