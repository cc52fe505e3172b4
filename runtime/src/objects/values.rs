//! Moves values of any type between variables, registers and boxes.

use interp_gc::Object;

use super::Objects;
use crate::memory::{HEADER_SIZE, read, read_reference, write};
use crate::world::{Class, Scalar};
use crate::{Fault, Words};

impl Objects {
    /// The registers for the value at `address`. Those for a bulky struct are good only while that stays as it is.
    ///
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    pub unsafe fn read_value(&self, address: usize, class: Class) -> Result<Words, Fault> {
        let layout = self.world.layout(class)?;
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
        let layout = self.world.layout(class)?;
        if let (true, &[copy]) = (layout.is_bulky, words) {
            // SAFETY: both are variables of this size.
            unsafe { self.tables.context().move_references(address, copy as usize, layout.size as usize) };
            return Ok(());
        }
        for (leaf, &bits) in layout.leaves.iter().zip(words) {
            // SAFETY: each leaf lies within the variable.
            unsafe { write(self.tables.context(), address + leaf.offset as usize, leaf.access.scalar, bits) };
        }
        Ok(())
    }

    /// The address of a zeroed variable on the heap. It lasts as long as a stack holds that address.
    pub fn new_room(&self, class: Class) -> Result<usize, Fault> {
        Ok(self.new_object(class)?.address() + HEADER_SIZE as usize)
    }

    /// The value at `address` as an object, as the `box` instruction gives it.
    ///
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    pub unsafe fn read_boxed(&self, address: usize, class: Class) -> Result<Option<Object>, Fault> {
        // SAFETY: the caller vouches for the variable, which `address` pins while the box is allocated.
        unsafe {
            if class.is_reference() {
                return Ok(read_reference(address));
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
                (None, _) => (address as *mut u8).write_bytes(0, self.world.layout(class)?.size as usize),
                (Some(value), Some(inner)) if self.tables.class_of(value) == inner => {
                    write(self.tables.context(), address, Scalar::U8, 1);
                    self.write_boxed(address + self.nullable_value_offset(class)?, inner, Some(value))?;
                }
                (Some(value), _) if class.is_reference() && self.tables.is_instance(value, class) => {
                    write(self.tables.context(), address, Scalar::Ref, value.address() as u64);
                }
                (Some(value), _)
                    if class.is_value_type() && self.world.unboxes_as(self.tables.class_of(value), class) =>
                {
                    self.write_value(address, class, &self.read_value(value.address() + HEADER_SIZE as usize, class)?)?;
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    pub fn nullable_value_offset(&self, nullable: Class) -> Result<usize, Fault> {
        Ok(self.world.find_field(nullable, "value", |_| true)?.offset() as usize)
    }
}
