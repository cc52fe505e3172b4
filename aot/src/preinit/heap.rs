//! Reads the statics and objects of a runtime that is standing still. Nothing here allocates, so nothing moves.

use hashbrown::HashSet;
use interp_bytecode::Primitive;
use interp_runtime::memory::{ARRAY_DATA_OFFSET, HEADER_SIZE, read};
use interp_runtime::natives::is_guarded_field;
use interp_runtime::world::flags::access;
use interp_runtime::world::{Class, Field, Form, Scalar, World};
use interp_runtime::{Fault, Object, Runtime};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hop {
    Field(Field),
    /// Of an inline array, which repeats this field.
    Element(u32, Field),
}

/// A number, pointer or reference that is not zero, and the way to it.
pub struct Found<'a> {
    /// 0 outside an array.
    pub element: u32,
    pub path: &'a [Hop],
    // Private, since `object` trusts them to be as they were read.
    class: Class,
    bits: u64,
}

impl Found<'_> {
    pub fn class(&self) -> Class {
        self.class
    }

    pub fn bits(&self) -> u64 {
        self.bits
    }

    pub fn object(&self) -> Option<Object> {
        // SAFETY: the bits were read from a variable of this class, and nothing collects during a walk.
        if self.class.is_reference() { unsafe { Object::from_address(self.bits as usize) } } else { None }
    }
}

pub type Visit<'a, E> = &'a mut dyn FnMut(Found) -> Result<(), E>;

struct Walk<'a, E> {
    world: &'a World,
    element: u32,
    path: Vec<Hop>,
    visit: Visit<'a, E>,
}

impl<E: From<Fault>> Walk<'_, E> {
    /// # Safety
    /// `address` must point to a live variable of type `class`.
    unsafe fn variable(&mut self, address: usize, class: Class) -> Result<(), E> {
        let world = self.world;
        let is_struct = class.is_value_type() && !is_number(world, class);
        let (true, Some(definition)) = (is_struct, class.definition()) else {
            // SAFETY: the caller vouches for the variable, which is one scalar.
            let bits = world.layout(class)?.leaves.first().map_or(0, |it| unsafe { read(address, it.access.scalar) });
            let found = Found { element: self.element, path: &self.path, class, bits };
            return if bits == 0 { Ok(()) } else { (self.visit)(found) };
        };
        for &field in &world.field_layout(class)?.fields {
            let (start, size) = (address + field.offset() as usize, world.layout(field.ty)?.size as usize);
            for index in 0..definition.record.inline_length.max(1) {
                let hop =
                    if definition.record.inline_length > 0 { Hop::Element(index, field) } else { Hop::Field(field) };
                // SAFETY: the struct holds this field, this many times.
                unsafe { self.through(hop, start + index as usize * size, field.ty) }?;
            }
        }
        Ok(())
    }

    /// # Safety
    /// As for [`Self::variable`].
    unsafe fn through(&mut self, hop: Hop, address: usize, class: Class) -> Result<(), E> {
        self.path.push(hop);
        // SAFETY: the caller vouches for the variable.
        unsafe { self.variable(address, class) }?;
        self.path.pop();
        Ok(())
    }
}

/// Enums count.
pub fn is_number(world: &World, class: Class) -> bool {
    class.is_value_type() && world.underlying(class).is_ok_and(|class| class.primitive().is_some())
}

pub fn walk_static<E: From<Fault>>(runtime: &Runtime, field: Field, visit: Visit<E>) -> Result<(), E> {
    let address = runtime.context().base() + runtime.statics.static_offset(field)? as usize;
    // SAFETY: this is where the static lies.
    unsafe {
        Walk { world: runtime, element: 0, path: Vec::new(), visit }.through(Hop::Field(field), address, field.ty)
    }
}

/// Passes over the elements of an array of numbers, which [`number_bytes`] gives.
pub fn walk_object<E: From<Fault>>(runtime: &Runtime, object: Object, visit: Visit<E>) -> Result<(), E> {
    let (class, mut walk) =
        (runtime.tables.class_of(object), Walk { world: runtime, element: 0, path: Vec::new(), visit });
    if let Some(element) = class.element() {
        let size = runtime.layout(element)?.size as usize;
        for index in 0..if is_number(runtime, element) { 0 } else { runtime.objects.length_of(object) } {
            walk.element = index;
            // SAFETY: the index is in range.
            unsafe { walk.variable(runtime.objects.array_data(object) + index as usize * size, element) }?;
        }
    } else if class.is_value_type() {
        // SAFETY: a box holds a value of its class.
        unsafe { walk.variable(object.address() + HEADER_SIZE as usize, class) }?;
    } else {
        for field in instance_fields(runtime, class)? {
            // SAFETY: the object has the fields of its class and of those that it derives from.
            unsafe { walk.through(Hop::Field(field), object.address() + field.offset() as usize, field.ty) }?;
        }
    }
    Ok(())
}

fn instance_fields(world: &World, class: Class) -> Result<Vec<Field>, Fault> {
    let layouts = world.ancestors(class)?.iter().map(|&owner| world.field_layout(owner));
    Ok(layouts.collect::<Result<Vec<_>, _>>()?.iter().flat_map(|layout| &layout.fields).copied().collect())
}

/// The elements of an array of numbers, up to the last byte that is not zero. Nothing for any other object.
pub fn number_bytes(runtime: &Runtime, array: Object) -> Result<Vec<u8>, Fault> {
    let Some(element) = runtime.tables.class_of(array).element().filter(|&it| is_number(runtime, it)) else {
        return Ok(Vec::new());
    };
    let size = runtime.objects.length_of(array) as usize * runtime.layout(element)?.size as usize;
    // SAFETY: the elements take this many bytes, and have no padding.
    let bytes = unsafe { std::slice::from_raw_parts(runtime.objects.array_data(array) as *const u8, size) };
    Ok(bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec())
}

pub fn lengths(runtime: &Runtime, array: Object) -> Vec<u32> {
    let Form::MultiArray(_, rank) = runtime.tables.class_of(array).form else {
        return vec![runtime.objects.length_of(array)];
    };
    let first = array.address() + ARRAY_DATA_OFFSET as usize;
    // SAFETY: such an array starts with the length of each dimension.
    (0..usize::from(rank)).map(|dimension| unsafe { read(first + 4 * dimension, Scalar::I32) } as u32).collect()
}

pub fn is_string(class: Class) -> bool {
    class.primitive() == Some(Primitive::String)
}

pub fn is_type_object(class: Class) -> bool {
    class.is_library("Interp.RuntimeType")
}

/// The objects that a static leads to, nearest first. A `Type` leads to none, as its fields only remember answers.
pub fn reachable(runtime: &Runtime, field: Field) -> Result<Vec<Object>, Fault> {
    let (mut pending, mut objects, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    walk_static(runtime, field, &mut collect_into(&mut pending))?;
    while let Some(object) = pending.pop() {
        if seen.insert(object.address()) {
            objects.push(object);
            if !is_type_object(runtime.tables.class_of(object)) {
                walk_object(runtime, object, &mut collect_into(&mut pending))?;
            }
        }
    }
    Ok(objects)
}

fn collect_into(objects: &mut Vec<Object>) -> impl FnMut(Found) -> Result<(), Fault> {
    |found| {
        objects.extend(found.object());
        Ok(())
    }
}

/// Whether neither the static nor anything that it leads to can change, now that its class is initialized.
///
/// Reflection can write the `readonly` fields of a program's objects, but not those that the base library guards.
pub fn is_constant(runtime: &Runtime, field: Field) -> Result<bool, Fault> {
    let is_library_table = is_guarded_field(field) && field.record.flags & access::MASK != access::PUBLIC;
    let is_frozen = |object: Object| match runtime.tables.class_of(object) {
        class if is_string(class) || is_type_object(class) || is_number(runtime, class) => true,
        class if class.element().is_some() => {
            runtime.objects.length_of(object) == 0 || is_library_table && field.ty == class
        }
        class => instance_fields(runtime, class)
            .is_ok_and(|fields| fields.into_iter().all(|field| is_guarded_field(field) && field.is_read_only())),
    };
    Ok(field.is_read_only() && reachable(runtime, field)?.into_iter().all(is_frozen))
}
