//! Lets the crate build for a processor whose calling convention it does not know.

use super::Registers;

const UNSUPPORTED: &str = "callers ask `IS_SUPPORTED` first";

pub unsafe fn call_with(_: &mut Registers) {
    unreachable!("{UNSUPPORTED}")
}

pub unsafe extern "C" fn receive() {
    unreachable!("{UNSUPPORTED}")
}

pub fn stub_code(_: usize) -> Vec<u8> {
    unreachable!("{UNSUPPORTED}")
}
