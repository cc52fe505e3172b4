//! What pointer code needs: memory outside the heap, objects that stay put, and where fields lie.

use interp_bytecode::Primitive;
use interp_gc::Object;
use interp_sys::allocator;

use crate::world::{Class, Field, Form};
use crate::{Fault, FaultKind, Runtime};

natives! {
    AllocateNative => allocate_native(_, _),
    ReallocateNative => reallocate_native(_, _),
    FreeNative => free_native(_),
    Pin => pin(_),
    Unpin => unpin(_),
    FieldOffset => field_offset(_),
    FieldData => field_data(_, _),
    BoxAt => box_at(_, _),
}

fn box_at(runtime: &Runtime, address: usize, class: Class) -> Result<Option<Object>, Fault> {
    let is_pointer = matches!(class.form, Form::Pointer(_) | Form::FunctionPointer(_));
    let class = if is_pointer { runtime.primitive(Primitive::USize)? } else { class };
    class.require_present()?;
    if address == 0 {
        return Err(FaultKind::NullReference.into());
    }
    // SAFETY: the two come from a typed reference, whose byref the verifier has seen to be of that type.
    unsafe { runtime.objects.read_boxed(address, class) }
}

/// Null if there is no room. The alignment is a power of two.
fn allocate_native(_: &Runtime, size: usize, alignment: usize) -> usize {
    allocator::allocate(size, alignment) as usize
}

fn reallocate_native(_: &Runtime, block: usize, size: usize) -> usize {
    // SAFETY: only code that may use pointers gets here, and it vouches for the block.
    unsafe { allocator::reallocate(block as *mut u8, size) as usize }
}

fn free_native(_: &Runtime, block: usize) {
    // SAFETY: as for `reallocate_native`.
    unsafe { allocator::free(block as *mut u8) }
}

fn pin(runtime: &Runtime, object: Object) {
    runtime.objects.pin(object);
}

fn unpin(runtime: &Runtime, object: Object) {
    runtime.objects.unpin(object);
}

fn field_offset(runtime: &Runtime, field: Field) -> Result<u32, Fault> {
    runtime.field_layout(field.owner).map(|_| field.offset())
}

/// Fills `into` from the data that a field has in its module. False if there is too little.
fn field_data(_: &Runtime, field: Field, into: &mut [u8]) -> Result<bool, Fault> {
    let Some((owner, data)) = field.owner.definition().zip(field.whole_record()?.data) else { return Ok(false) };
    let data = owner.assembly.get().module.blob(data)?.get(..into.len());
    Ok(data.map(|data| into.copy_from_slice(data)).is_some())
}
