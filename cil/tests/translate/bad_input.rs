//! Files that are not runnable assemblies give an error that names the cause.

use interp_cil::{CilError, translate};

use crate::{DEBUG_PDB, RELEASE, RELEASE_PDB, start_of_getter};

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
    assert_eq!(translate(RELEASE, Some(b"Microsoft C/C++ MSF 7.00")).unwrap(), without);
    assert_ne!(translate(RELEASE, Some(RELEASE_PDB)).unwrap(), without);
}

#[test]
fn a_truncated_pdb_is_ignored() {
    let without = translate(RELEASE, None).unwrap();
    for length in (0..RELEASE_PDB.len() * 3 / 4).step_by(97) {
        assert_eq!(translate(RELEASE, Some(&RELEASE_PDB[..length])).unwrap(), without, "cut to {length} bytes");
    }
}

#[test]
fn a_jump_back_must_bring_the_stack_that_its_target_started_with() {
    // `ldnull; throw; back: ldc.i4.1; ldnull; throw; br.s back`. Only the jump reaches `back`, with the 1 left over.
    const CODE: [u8; 7] = [0x14, 0x7a, 0x17, 0x14, 0x7a, 0x2b, 0xfb];
    let mut file = RELEASE.to_vec();
    file[start_of_getter()..][..CODE.len()].copy_from_slice(&CODE);
    assert_eq!(error(&file), CilError::Malformed { what: "method code, whose stack does not balance" });
}
