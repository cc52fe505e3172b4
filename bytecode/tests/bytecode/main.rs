//! Tests of the binary and text forms, through the crate's public interface.

mod binary;
mod opcodes;
mod text;

use interp_bytecode::{Module, ModuleData, assemble, disassemble, write};

/// Uses every construct, exactly as the disassembler prints it.
const FEATURES: &str = include_str!("features.bca");
const MANUAL: &str = include_str!("../../../docs/bytecode.md");

fn open(data: &ModuleData) -> Module {
    Module::open(write(data).into()).unwrap()
}

fn file(text: &str) -> Vec<u8> {
    write(&assemble(text).unwrap_or_else(|error| panic!("{error} in\n{text}")))
}

/// Checks that the file comes back from its text, and returns the text.
fn round_trip(bytes: &[u8]) -> String {
    let text = disassemble(&Module::open(bytes.to_vec().into()).unwrap()).unwrap();
    assert!(file(&text) == bytes, "the bytes changed on the way through\n{text}");
    text
}

/// A module whose one method has this body, which starts on line 2.
fn in_method(body: &str) -> String {
    format!("class C {{ method static M(a: i32) {{\n{body}\n}} }}")
}

/// Makes the checksum right for changed bytes.
fn reseal(bytes: &mut [u8]) {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
}
