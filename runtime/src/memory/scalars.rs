//! Reads and writes one scalar at an address.

use interp_gc::Object;

use super::Context;
use crate::world::Scalar;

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

/// # Safety
/// `address` must point to a live variable that holds a reference.
#[inline(always)]
pub unsafe fn read_reference(address: usize) -> Option<Object> {
    // SAFETY: the caller vouches for the variable, and the collector keeps what that holds alive.
    unsafe { Object::from_address(read(address, Scalar::Ref) as usize) }
}
