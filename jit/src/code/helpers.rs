//! The slow paths of inline sequences. None runs managed code or invalidates any, so their callers keep their
//! registers and need no frame state. One that fails gives 0, and its caller takes an exit that deals with the fault.

use interp_runtime::memory::Context;
use interp_runtime::{Fault, Handle, Object};

use super::Jit;

/// # Safety
/// `word` must be a reference that compiled code holds.
unsafe fn object(word: u64) -> Object {
    // SAFETY: its frame pins what the code holds.
    unsafe { Object::from_address(word as usize) }.expect("compiled code checks for null first")
}

fn or_fail(context: &Context, result: Result<u64, Fault>) -> u64 {
    result.unwrap_or_else(|fault| {
        Jit::of(context).thread.fault.set(Some(fault));
        0
    })
}

/// # Safety
/// `table` must be that of a class which counts as instantiated.
pub(super) unsafe extern "C" fn allocate(context: &Context, table: u64, length: u64) -> u64 {
    // SAFETY: compiled code makes only classes that count as instantiated.
    let made = unsafe { context.runtime().objects.allocate_by_table(table as u32, length as u32) };
    or_fail(context, made.map(|object| object.address() as u64))
}

/// # Safety
/// `class` must be a class's handle, and `value` an object that the calling frame holds.
pub(super) unsafe extern "C" fn instance_of(context: &Context, class: u64, value: u64) -> u64 {
    // SAFETY: the code passes a class's handle and an object.
    unsafe { context.runtime().tables.is_instance(object(value), Handle::from_word(class)) }.into()
}

/// # Safety
/// `array` and `value` must be objects that the calling frame holds.
pub(super) unsafe extern "C" fn fits_array(context: &Context, array: u64, value: u64) -> u64 {
    // SAFETY: the code passes two objects.
    unsafe { context.runtime().tables.fits_array(object(array), object(value)) }.into()
}

/// # Safety
/// `method` must be a method's handle, and `receiver` an object that the calling frame holds.
pub(super) unsafe extern "C" fn find_method(context: &Context, method: u64, receiver: u64) -> u64 {
    // SAFETY: the code passes a method's handle and an object.
    let entry = unsafe { context.runtime().tables.resolve_call(object(receiver), Handle::from_word(method)) };
    or_fail(context, entry.map(|entry| entry.offset.into()))
}
