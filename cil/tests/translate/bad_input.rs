//! Files that are not runnable assemblies give an error that names the cause.

use interp_cil::{CilError, translate};

use crate::{CORELIB, DEBUG, DEBUG_PDB, RELEASE, RELEASE_PDB};

fn error(file: &[u8]) -> CilError {
    translate(file, None).unwrap_err()
}

#[test]
fn other_files_are_named() {
    assert_eq!(error(b""), CilError::Empty);
    assert_eq!(error(b"class Program {}"), CilError::NotAnAssembly);
    assert_eq!(error(b"\x7fELF\x02\x01\x01"), CilError::Native { format: "ELF" });
    assert_eq!(error(b"MZ"), CilError::Malformed { what: "PE header" });
    assert_eq!(error(include_bytes!("../samples/reference.dll")), CilError::ReferenceAssembly);
}

#[test]
fn a_dll_without_a_cli_header_is_native() {
    const CLI_DIRECTORY: usize = 24 + 96 + 14 * 8;
    let mut file = RELEASE.to_vec();
    let pe_header = usize::from(file[0x3c]);
    file[pe_header + CLI_DIRECTORY..][..8].fill(0);
    assert_eq!(error(&file), CilError::Native { format: "PE" });
}

#[test]
fn a_truncated_assembly_is_damaged() {
    for length in (2..RELEASE.len() * 3 / 4).step_by(97) {
        assert!(matches!(error(&RELEASE[..length]), CilError::Malformed { .. }), "cut to {length} bytes");
    }
}

#[test]
fn a_pdb_of_another_build_is_ignored() {
    let without = translate(RELEASE, None).unwrap();
    assert_eq!(translate(RELEASE, Some(DEBUG_PDB)).unwrap(), without);
    assert_eq!(translate(RELEASE, Some(b"not a PDB")).unwrap(), without);
    assert_ne!(translate(RELEASE, Some(RELEASE_PDB)).unwrap(), without);
}

/// A xorshift generator, so that every run makes the same mutations.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % limit
    }

    fn mutate(&mut self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for _ in 0..=self.below(3) {
            let byte = &mut bytes[self.below(original.len())];
            *byte = [self.below(256) as u8, byte.wrapping_add(1), byte.wrapping_sub(1), 0, 0xff][self.below(5)];
        }
        bytes
    }
}

#[test]
fn mutated_files_translate_or_are_refused() {
    let mut random = Random(0x9e37_79b9_7f4a_7c15);
    for (assembly, pdb, rounds) in [(RELEASE, RELEASE_PDB, 600), (DEBUG, DEBUG_PDB, 300), (CORELIB, &[0][..], 30)] {
        let mut refused = 0;
        for _ in 0..rounds {
            match translate(&random.mutate(assembly), Some(&random.mutate(pdb))) {
                Ok(module) => assert!(interp_bytecode::is_bytecode(&interp_bytecode::write(&module))),
                Err(_) => refused += 1,
            }
        }
        assert!(0 < refused && refused < rounds, "{refused} of {rounds} were refused");
    }
}
