//! Makes and reads objects on behalf of Rust code.
//!
//! An [`Object`] in a local variable is safe across allocation, since the native stack pins what it points to.
//! One kept in a `Vec` or other heap memory is not.

use interp_bytecode::Primitive;
use interp_gc::{Collection, Object, Roots, Statistics};

use super::{
    ARRAY_DATA_OFFSET, Context, HEADER_SIZE, LENGTH_OFFSET, MAX_ARRAY_LENGTH, STRING_DATA_OFFSET,
    multi_array_data_offset,
};
use crate::natives::leaves::MOVE_REFERENCES;
use crate::world::{Class, Form, Scalar};
use crate::{Fault, FaultKind, Handle, Runtime, Words};

/// The identity hash is the top of the header's second half.
const HASH_SHIFT: u32 = 6;

/// With debug assertions, `read_unaligned` and `write_unaligned` check the address of a temporary, which would keep an
/// interpreter handler from ending in a jump.
#[repr(C, packed)]
struct Unaligned<T>(T);

/// Reads a scalar as a register holds it.
///
/// # Safety
/// `address` must point to a live value of that scalar.
#[inline(always)]
pub unsafe fn read(address: usize, scalar: Scalar) -> u64 {
    // SAFETY: the caller vouches for the address.
    unsafe {
        match scalar {
            Scalar::I8 => u64::from((address as *const i8).read() as u32),
            Scalar::U8 => u64::from((address as *const u8).read()),
            Scalar::I16 => u64::from((*(address as *const Unaligned<i16>)).0 as u32),
            Scalar::U16 => u64::from((*(address as *const Unaligned<u16>)).0),
            Scalar::I32 | Scalar::F32 => u64::from((*(address as *const Unaligned<u32>)).0),
            Scalar::I64 | Scalar::F64 | Scalar::Ref | Scalar::Addr => (*(address as *const Unaligned<u64>)).0,
        }
    }
}

/// Writes a scalar, with the write barrier if it is a reference.
///
/// # Safety
/// `address` must point to a live variable of that scalar, and `bits` must be a value of its type.
#[inline(always)]
pub unsafe fn write(context: &Context, address: usize, scalar: Scalar, bits: u64) {
    // SAFETY: the caller vouches for the address.
    unsafe {
        match scalar.size() {
            1 => (address as *mut u8).write(bits as u8),
            2 => (*(address as *mut Unaligned<u16>)).0 = bits as u16,
            4 => (*(address as *mut Unaligned<u32>)).0 = bits as u32,
            _ => (*(address as *mut Unaligned<u64>)).0 = bits,
        }
    }
    if scalar == Scalar::Ref {
        context.mark_card(address);
    }
}

impl Roots for Runtime {
    fn scan_conservative(&self, visit: &mut dyn FnMut(&[usize])) {
        self.engine().scan_stacks(visit);
        self.pins.borrow().keys().for_each(|&address| visit(&[address]));
    }

    fn with_native_stack(&self, work: &mut dyn FnMut(&[usize])) {
        self.engine().with_native_stack(work);
    }

    fn clear_stale_words(&self) {
        self.engine().clear_stale_words();
    }

    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
        let base = self.context().base();
        self.static_roots.borrow().iter().for_each(|&offset| visit((base + offset as usize) as *mut Option<Object>));
        self.engine().hosting().roots.scan(visit);
    }
}

impl Runtime {
    pub fn class_of(&self, object: Object) -> Class {
        self.context().table_of(object).0.class
    }

    /// The slow path of allocation, for a class that already counts as instantiated. May collect.
    pub fn allocate(&self, table: u32, length: u32) -> Result<Object, Fault> {
        if length > MAX_ARRAY_LENGTH {
            let is_negative = i32::try_from(length).is_err();
            return Err(if is_negative { FaultKind::Overflow } else { FaultKind::OutOfMemory }.into());
        }
        Ok(self.allocate_on_heap(table, length)?)
    }

    /// A zeroed object, or a box of a zeroed struct.
    pub fn new_object(&self, class: Class) -> Result<Object, Fault> {
        self.allocate(self.mark_instantiated(class)?, 0)
    }

    pub fn new_array(&self, element: Class, length: u32) -> Result<Object, Fault> {
        self.allocate(self.mark_instantiated(self.class(Form::Array(element))?)?, length)
    }

    /// An array of references, with the items that `make` gives.
    pub fn new_array_of<E: From<Fault>>(
        &self,
        element: Class,
        length: usize,
        mut make: impl FnMut(usize) -> Result<Option<Object>, E>,
    ) -> Result<Object, E> {
        let array = self.new_array(element, u32::try_from(length).unwrap_or(i32::MAX as u32))?;
        for index in 0..length {
            let item = make(index)?;
            if !element.is_reference() || item.is_some_and(|item| !self.is_instance(item, element)) {
                return Err(Fault::from(FaultKind::ArrayTypeMismatch).into());
            }
            let address = self.array_data(array) + 8 * index;
            // SAFETY: the index is in range, and the item is of the element type.
            unsafe { write(self.context(), address, Scalar::Ref, item.map_or(0, |item| item.address() as u64)) };
        }
        Ok(array)
    }

    /// The number of elements or characters; 0 for any other object.
    pub fn length_of(&self, object: Object) -> u32 {
        if self.context().table_of(object).0.layout.element_size == 0 {
            return 0;
        }
        // SAFETY: every object with elements keeps its length here.
        unsafe { read(object.address() + LENGTH_OFFSET as usize, Scalar::I32) as u32 }
    }

    /// The address of an array's first element.
    pub fn array_data(&self, array: Object) -> usize {
        let offset = match self.class_of(array).form {
            Form::MultiArray(_, rank) => multi_array_data_offset(rank),
            _ => ARRAY_DATA_OFFSET,
        };
        array.address() + offset as usize
    }

    pub fn new_string(&self, text: &str) -> Result<Object, Fault> {
        self.new_string_of(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn new_string_of(&self, units: &[u16]) -> Result<Object, Fault> {
        let length = u32::try_from(units.len()).unwrap_or(i32::MAX as u32);
        Ok(fill_string(self.allocate(self.string_table()?, length)?, units))
    }

    pub(crate) fn string_table(&self) -> Result<u32, Fault> {
        self.mark_instantiated(self.primitive(Primitive::String)?)
    }

    /// The one string with this text, which never moves. Never collects.
    pub fn intern(&self, units: &[u16]) -> Result<Object, Fault> {
        if let Some(string) = self.interned(units) {
            return Ok(string);
        }
        let table = self.string_table()?;
        let string = fill_string(self.heap.borrow_mut().allocate_permanent(table, units.len() as u32)?, units);
        self.literals.borrow_mut().insert(units.into(), string);
        Ok(string)
    }

    pub fn interned(&self, units: &[u16]) -> Option<Object> {
        self.literals.borrow().get(units).copied()
    }

    /// The characters of a string, or none for any other object.
    pub fn chars<'a>(&self, string: &'a Object) -> &'a [u16] {
        let is_string = self.class_of(*string).primitive() == Some(Primitive::String);
        let length = if is_string { self.length_of(*string) as usize } else { 0 };
        // SAFETY: a string holds this many characters, and the borrowed variable pins it.
        unsafe { std::slice::from_raw_parts((string.address() + STRING_DATA_OFFSET as usize) as *const u16, length) }
    }

    pub fn text(&self, string: Object) -> String {
        String::from_utf16_lossy(self.chars(&string))
    }

    /// The class of `System.Type` objects.
    pub fn type_class(&self) -> Result<Class, Fault> {
        self.library_class("Interp.RuntimeType", &[])
    }

    /// The `System.Type` for a class, which never moves. Never collects.
    pub fn type_object(&self, class: Class) -> Result<Object, Fault> {
        if let Some(object) = class.state.type_object.get() {
            return Ok(object);
        }
        let table = self.mark_instantiated(self.type_class()?)?;
        let object = self.heap.borrow_mut().allocate_permanent(table, 0)?;
        // SAFETY: `handle` is a native integer field of this new object.
        unsafe { write(self.context(), object.address() + self.type_handle_offset()?, Scalar::I64, class.to_word()) };
        class.state.type_object.set(Some(object));
        Ok(object)
    }

    /// The class that a `System.Type` stands for.
    pub fn class_of_type(&self, object: Object) -> Result<Class, Fault> {
        if self.class_of(object) != self.type_class()? {
            return Err(FaultKind::Argument.with("Type must be a type provided by the runtime."));
        }
        // SAFETY: only `type_object` makes objects of this class, and it stores a class's handle there.
        Ok(unsafe { Handle::from_word(read(object.address() + self.type_handle_offset()?, Scalar::I64)) })
    }

    fn type_handle_offset(&self) -> Result<usize, Fault> {
        let field =
            crate::world::cached(&self.type_handle, || self.find_field(self.type_class()?, "handle", |_| true))?;
        Ok(field.offset() as usize)
    }

    /// The registers for the value at `address`. Those for a bulky struct are good only while that stays as it is.
    ///
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    pub unsafe fn read_value(&self, address: usize, class: Class) -> Result<Words, Fault> {
        let layout = self.layout(class)?;
        if layout.is_bulky {
            return Ok(Words::from_elem(address as u64, 1));
        }
        let leaves = layout.leaves.iter();
        // SAFETY: each leaf lies within the variable.
        Ok(leaves.map(|leaf| unsafe { read(address + leaf.offset as usize, leaf.access.scalar) }).collect())
    }

    /// # Safety
    /// `address` must point to a live variable of type `class`, and `words` must be the registers for such a value.
    pub unsafe fn write_value(&self, address: usize, class: Class, words: &[u64]) -> Result<(), Fault> {
        let layout = self.layout(class)?;
        if let (true, &[copy]) = (layout.is_bulky, words) {
            // SAFETY: both are variables of this size.
            unsafe { (MOVE_REFERENCES.call)(self.context(), address as u64, copy, layout.size.into()) };
            return Ok(());
        }
        for (leaf, &bits) in layout.leaves.iter().zip(words) {
            // SAFETY: each leaf lies within the variable.
            unsafe { write(self.context(), address + leaf.offset as usize, leaf.access.scalar, bits) };
        }
        Ok(())
    }

    /// The value at `address` as an object, as the `box` instruction gives it.
    ///
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    pub unsafe fn read_boxed(&self, address: usize, class: Class) -> Result<Option<Object>, Fault> {
        // SAFETY: the caller vouches for the variable, which `address` pins while the box is allocated.
        unsafe {
            if class.is_reference() {
                return Ok(Object::from_address(read(address, Scalar::Ref) as usize));
            }
            if let Some(inner) = class.nullable_of() {
                let value = address + self.nullable_value_offset(class)?;
                return if read(address, Scalar::U8) == 0 { Ok(None) } else { self.read_boxed(value, inner) };
            }
            let boxed = self.new_object(class)?;
            self.write_value(boxed.address() + HEADER_SIZE as usize, class, &self.read_value(address, class)?)?;
            Ok(Some(boxed))
        }
    }

    /// Stores an object, or the value in a box, at `address`. Null clears. False if the value is of another type.
    ///
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    pub unsafe fn write_boxed(&self, address: usize, class: Class, value: Option<Object>) -> Result<bool, Fault> {
        // SAFETY: the caller vouches for the variable, and each arm checks the value's type.
        unsafe {
            match (value, class.nullable_of()) {
                (None, _) => (address as *mut u8).write_bytes(0, self.layout(class)?.size as usize),
                (Some(value), Some(inner)) if self.class_of(value) == inner => {
                    write(self.context(), address, Scalar::U8, 1);
                    self.write_boxed(address + self.nullable_value_offset(class)?, inner, Some(value))?;
                }
                (Some(value), _) if class.is_reference() && self.is_instance(value, class) => {
                    write(self.context(), address, Scalar::Ref, value.address() as u64);
                }
                (Some(value), _) if class.is_value_type() && self.unboxes_as(self.class_of(value), class) => {
                    self.write_value(address, class, &self.read_value(value.address() + HEADER_SIZE as usize, class)?)?;
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn nullable_value_offset(&self, nullable: Class) -> Result<usize, Fault> {
        Ok(self.find_field(nullable, "value", |_| true)?.offset() as usize)
    }

    /// A copy of an object or array, with an identity of its own. The caller must poll.
    pub fn clone_object(&self, source: Object) -> Result<Object, Fault> {
        let ((table, offset), length) = (self.context().table_of(source), self.length_of(source));
        let copy = self.allocate(offset, length)?;
        let header = HEADER_SIZE as usize;
        let size = table.layout.base_size as usize + length as usize * table.layout.element_size as usize - header;
        // SAFETY: the two objects have one class and length.
        unsafe { self.context().move_bytes(copy.address() + header, source.address() + header, size) };
        if table.layout.reference_count > 0 {
            self.context().mark_cards(copy.address() + header, size);
        }
        Ok(copy)
    }

    /// A number that stays with the object when it moves. The sequence is the same in every run.
    pub fn identity_hash(&self, object: Object) -> u32 {
        // SAFETY: the second half of a live object's header is ours outside a collection, but for its low bits.
        let header = unsafe { &mut *((object.address() + 4) as *mut u32) };
        while *header >> HASH_SHIFT == 0 {
            self.last_hash.set(self.last_hash.get().wrapping_add(0x9e37_79b9));
            *header |= self.last_hash.get() >> HASH_SHIFT << HASH_SHIFT;
        }
        *header >> HASH_SHIFT
    }

    pub fn collect(&self) {
        self.collecting(|heap| heap.collect(Collection::Major, self));
    }

    pub fn heap_statistics(&self) -> Statistics {
        self.heap.borrow().statistics()
    }
}

fn fill_string(string: Object, units: &[u16]) -> Object {
    let data = (string.address() + STRING_DATA_OFFSET as usize) as *mut u16;
    // SAFETY: both callers have just allocated the string with this length.
    unsafe { data.copy_from_nonoverlapping(units.as_ptr(), units.len()) };
    string
}
