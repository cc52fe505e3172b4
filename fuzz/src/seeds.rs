//! Good inputs to start from, all made of the repository's own test files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use interp_bytecode::{assemble, write};

/// Each assembly with its PDB.
pub static SAMPLES: LazyLock<[[Vec<u8>; 2]; 2]> = LazyLock::new(|| {
    ["release", "debug"].map(|name| ["dll", "pdb"].map(|kind| read(&format!("cil/tests/samples/{name}.{kind}"))))
});

const TEXT_FOLDERS: [&str; 5] =
    ["bytecode/tests/bytecode", "examples", "tests/cli", "tests/refusals", "tests/verifier"];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// Not `include_bytes!`, because `cargo package --workspace` compiles this crate away from the repository.
fn read(path: &str) -> Vec<u8> {
    fs::read(in_repository(path)).expect("the file exists")
}

fn sources() -> Vec<String> {
    let entries =
        TEXT_FOLDERS.iter().flat_map(|folder| fs::read_dir(in_repository(folder)).expect("the folder exists"));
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
    let translated =
        SAMPLES.iter().map(|[code, pdb]| interp_cil::translate(code, Some(pdb)).expect("the sample translates"));
    assembled.chain(translated).map(|data| write(&data)).collect()
}

pub fn built_files() -> Vec<Vec<u8>> {
    let example = crate::sections::with_sections(&read("examples/shapes.bc"));
    [binaries(), vec![example]].concat()
}

pub fn modules() -> Vec<Vec<u8>> {
    [texts(), binaries()].concat()
}

pub fn assemblies() -> Vec<Vec<u8>> {
    SAMPLES.iter().map(|[code, _]| code.clone()).collect()
}

pub fn symbols() -> Vec<Vec<u8>> {
    vec![SAMPLES[0][1].clone()]
}
