//! Objects, arrays and weak references.

use interp_gc::{Object, Weakness};
use smallvec::SmallVec;

use crate::memory::{ARRAY_DATA_OFFSET, HEADER_SIZE, write};
use crate::world::{Class, Field, Form, Scalar, Thunk};
use crate::{Fault, FaultKind, Runtime};

natives! {
    CloneObject => clone_object(_),
    ObjectData => object_data(_),
    ArrayGetBoxed => array_get_boxed(_, _),
    ArraySetBoxed => array_set_boxed(_, _, _),
    NewArray => new_array(_, _),
    FieldCount => field_count(_),
    IsInlineArray => is_inline_array(_),
    FieldBoxed => field_boxed(_, _),
    MulticastCode => multicast_code(_),
    NewWeak => new_weak(_, _, _),
    WeakTarget => weak_target(_),
    SetWeakTarget => set_weak_target(_, _),
    NewEphemeron => new_ephemeron(_),
    EphemeronKey => ephemeron_key(_, _),
    EphemeronValue => ephemeron_value(_, _),
    SetEphemeron => set_ephemeron(_, _, _, _),
}

/// As on .NET.
const MAX_RANK: usize = 32;

fn clone_object(runtime: &Runtime, source: Object) -> Result<Object, Fault> {
    super::reflection::require_cloneable(runtime, runtime.tables.class_of(source))?;
    runtime.objects.clone_object(source)
}

fn object_data(_: &Runtime, object: Object) -> usize {
    object.address() + HEADER_SIZE as usize
}

fn dimension_address(array: Object, dimension: usize) -> usize {
    array.address() + ARRAY_DATA_OFFSET as usize + 4 * dimension
}

/// The address and type of an element.
fn element(runtime: &Runtime, array: Object, index: u32) -> Result<(usize, Class), Fault> {
    let class = runtime.tables.class_of(array).element().ok_or(FaultKind::IndexOutOfRange)?;
    if index >= runtime.objects.length_of(array) {
        return Err(FaultKind::IndexOutOfRange.into());
    }
    let offset = index as usize * runtime.context().table_of(array).0.layout.element_size as usize;
    Ok((runtime.objects.array_data(array) + offset, class))
}

fn array_get_boxed(runtime: &Runtime, array: Object, index: u32) -> Result<Option<Object>, Fault> {
    let (address, class) = element(runtime, array, index)?;
    // SAFETY: this is an element of that type.
    unsafe { runtime.objects.read_boxed(address, class) }
}

fn array_set_boxed(runtime: &Runtime, array: Object, index: u32, value: Option<Object>) -> Result<bool, Fault> {
    let (address, class) = element(runtime, array, index)?;
    // SAFETY: this is an element of that type.
    unsafe { runtime.objects.write_boxed(address, class, value) }
}

fn new_array(runtime: &Runtime, element: Object, lengths: Vec<u32>) -> Result<Object, Fault> {
    let element = runtime.objects.class_of_type(element)?;
    match *lengths {
        [length] => return runtime.objects.new_array(element, length),
        _ if lengths.is_empty() || lengths.len() > MAX_RANK => {
            return Err(FaultKind::TypeLoad.with("An array has 1 to 32 dimensions."));
        }
        _ => {}
    }
    let total =
        lengths.iter().try_fold(1u32, |total, &length| total.checked_mul(length)).ok_or(FaultKind::OutOfMemory)?;
    let class = runtime.class(Form::MultiArray(element, lengths.len() as u8))?;
    let array = runtime.objects.allocate(class, total)?;
    for (dimension, &length) in lengths.iter().enumerate() {
        // SAFETY: the array has this many dimensions.
        unsafe { write(runtime.context(), dimension_address(array, dimension), Scalar::I32, length.into()) };
    }
    Ok(array)
}

/// The inherited ones too.
fn instance_fields(runtime: &Runtime, object: Object) -> Result<SmallVec<[Field; 8]>, Fault> {
    let mut fields = SmallVec::new();
    for &class in runtime.ancestors(runtime.tables.class_of(object))? {
        fields.extend_from_slice(&runtime.field_layout(class)?.fields);
    }
    Ok(fields)
}

fn field_count(runtime: &Runtime, object: Object) -> Result<usize, Fault> {
    Ok(instance_fields(runtime, object)?.len())
}

fn is_inline_array(runtime: &Runtime, object: Object) -> bool {
    runtime.tables.class_of(object).definition().is_some_and(|definition| definition.record.inline_length > 0)
}

fn field_boxed(runtime: &Runtime, object: Object, index: u32) -> Result<Option<Object>, Fault> {
    let field = *instance_fields(runtime, object)?.get(index as usize).ok_or(FaultKind::IndexOutOfRange)?;
    let is_pointer = matches!(field.ty.form, Form::Pointer(_) | Form::FunctionPointer(_));
    let class = if is_pointer { runtime.primitive(interp_bytecode::Primitive::ISize)? } else { field.ty };
    // SAFETY: the object holds this field, and a pointer is stored as a native integer is.
    unsafe { runtime.objects.read_boxed(object.address() + field.offset_in_object() as usize, class) }
}

fn multicast_code(runtime: &Runtime, sample: Object) -> Result<u32, Fault> {
    let invoke = runtime.required_method(runtime.tables.class_of(sample), "Invoke")?;
    Ok(runtime.tables.entry(runtime.thunk(Thunk::Multicast, invoke))?.offset)
}

fn new_weak(runtime: &Runtime, owner: Object, target: Option<Object>, tracks_resurrection: bool) -> usize {
    runtime.objects.new_owned_weak(owner, target, if tracks_resurrection { Weakness::Long } else { Weakness::Short })
}

fn weak_target(runtime: &Runtime, weak: usize) -> Option<Object> {
    runtime.objects.weak_target(weak)
}

fn set_weak_target(runtime: &Runtime, weak: usize, target: Option<Object>) {
    runtime.objects.set_weak_target(weak, target);
}

fn new_ephemeron(runtime: &Runtime, owner: Object) -> usize {
    runtime.objects.new_ephemeron(owner)
}

fn ephemeron_key(runtime: &Runtime, _owner: Object, ephemeron: usize) -> Option<Object> {
    runtime.objects.ephemeron_key(ephemeron)
}

fn ephemeron_value(runtime: &Runtime, _owner: Object, ephemeron: usize) -> Option<Object> {
    runtime.objects.ephemeron_value(ephemeron)
}

fn set_ephemeron(runtime: &Runtime, _owner: Object, ephemeron: usize, key: Option<Object>, value: Option<Object>) {
    runtime.objects.set_ephemeron(ephemeron, key, value);
}
