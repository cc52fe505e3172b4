//! Good inputs to start from, all made of the repository's own test files.

use std::fs;
use std::path::Path;

use interp_bytecode::{assemble, write};

/// Each assembly with its PDB.
pub const SAMPLES: [(&[u8], &[u8]); 2] = [
    (include_bytes!("../../cil/tests/samples/release.dll"), include_bytes!("../../cil/tests/samples/release.pdb")),
    (include_bytes!("../../cil/tests/samples/debug.dll"), include_bytes!("../../cil/tests/samples/debug.pdb")),
];

const TEXT_FOLDERS: [&str; 5] =
    ["bytecode/tests/bytecode", "examples", "tests/cli", "tests/refusals", "tests/verifier"];

fn sources() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let entries = TEXT_FOLDERS.iter().flat_map(|folder| fs::read_dir(root.join(folder)).expect("the folder exists"));
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bca"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).expect("the file is text")).collect()
}

pub fn texts() -> Vec<Vec<u8>> {
    sources().into_iter().map(String::into_bytes).collect()
}

fn binaries() -> Vec<Vec<u8>> {
    let assembled = sources().into_iter().map(|text| assemble(&text).expect("the text assembles"));
    let translated = SAMPLES.map(|(code, pdb)| interp_cil::translate(code, Some(pdb)).expect("the sample translates"));
    assembled.chain(translated).map(|data| write(&data)).collect()
}

pub fn built_files() -> Vec<Vec<u8>> {
    let example = crate::sections::with_sections(include_bytes!("../../examples/shapes.bc"));
    [binaries(), vec![example]].concat()
}

pub fn modules() -> Vec<Vec<u8>> {
    [texts(), binaries()].concat()
}

pub fn assemblies() -> Vec<Vec<u8>> {
    SAMPLES.map(|(code, _)| code.to_vec()).into()
}

pub fn symbols() -> Vec<Vec<u8>> {
    vec![SAMPLES[0].1.to_vec()]
}
