//! What the test binaries share: the .NET SDK, a cache of compiled C#, and a way to run a program.
//!
//! Declare it as `pub mod support;`, so that a binary is not warned of the parts that it does not use.

mod compile;
mod libraries;
mod process;
mod program;
mod sdk;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use compile::{
    Build, RUNTIME_CONFIG, SHARED_COMPILER, compile, compile_against, core_library, reference_assemblies,
};
pub use process::{Outcome, language_of, run, succeed, with_cultures, without_cultures};
pub use program::{run_as_recorded, run_source};
pub use sdk::{NO_PACKAGE_SOURCES, compiler, dotnet, dotnet_root};

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The files under `root` that match a glob pattern, in order.
pub fn find(root: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let root = glob::Pattern::escape(&root.to_string_lossy());
    Ok(glob::glob(&format!("{root}/{pattern}"))?.collect::<Result<_, _>>()?)
}

/// A file's name without its last extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A folder under `target/` that `fill` makes once, however many threads and processes ask for it.
fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(cache)?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let (folder, done) = (cache.join(name), cache.join(name).join("done"));
    if !done.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fill(&folder)?;
        File::create(done)?;
    }
    Ok(folder)
}
