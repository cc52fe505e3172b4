//! The slow paths of inline sequences. None runs managed code or invalidates any, so their callers keep their
//! registers and need no frame state. One that fails gives 0, and its caller takes an exit that raises the fault.

use interp_runtime::memory::Context;
use interp_runtime::{Fault, Handle, Object};

use super::Jit;

fn object(word: u64) -> Object {
    Object::from_address(word as usize).expect("compiled code checks for null first")
}

fn or_fail(context: &Context, result: Result<u64, Fault>) -> u64 {
    result.unwrap_or_else(|fault| {
        Jit::of(context).fault.set(Some(fault));
        0
    })
}

pub(super) extern "C" fn allocate(context: &Context, table: u64, length: u64) -> u64 {
    or_fail(context, context.runtime().allocate(table as u32, length as u32).map(|object| object.address() as u64))
}

pub(super) extern "C" fn instance_of(context: &Context, class: u64, value: u64) -> u64 {
    // SAFETY: the code holds a class's handle.
    context.runtime().is_instance(object(value), unsafe { Handle::from_word(class) }).into()
}

pub(super) extern "C" fn fits_array(context: &Context, array: u64, value: u64) -> u64 {
    context.runtime().fits_array(object(array), object(value)).into()
}

pub(super) extern "C" fn find_method(context: &Context, method: u64, receiver: u64) -> u64 {
    // SAFETY: the code holds a method's handle.
    let entry = context.runtime().resolve_call(object(receiver), unsafe { Handle::from_word(method) });
    or_fail(context, entry.map(|entry| entry.offset.into()))
}
