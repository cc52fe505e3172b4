//! `--save-profile`.

use std::path::{Path, PathBuf};

use interp::{Error, Vm};

use crate::destinations::{Kind, standard_stream};
use crate::files::{DATA_MODE, in_file, write_whole};

pub struct ProfileFile {
    /// Absolute, since the program may change its directory.
    path: PathBuf,
}

impl ProfileFile {
    /// Makes sure that the run will not be wasted.
    pub fn prepare(path: &Path) -> Result<Self, String> {
        let is_special = path.metadata().is_ok_and(|file| !file.is_file() || standard_stream(&file).is_some());
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") || is_special {
            return Err(in_file(path, "a profile must be an ordinary file"));
        }
        // A link stays, and its target is replaced.
        let absolute =
            path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(|error| in_file(path, error))?;
        tempfile::tempfile_in(absolute.parent().unwrap_or(&absolute)).map_err(|error| in_file(path, error.kind()))?;
        Ok(Self { path: absolute })
    }

    /// Calls `run`, and writes the profile however that ends, unless the program did not load.
    pub fn record(self, vm: &Vm, run: impl FnOnce() -> Result<i32, Error>) -> Result<i32, Error> {
        let outcome = run();
        if !matches!(outcome, Err(Error::Load(_))) {
            // The program may have made a file of this name meanwhile.
            Kind::Profile.spare_others(&self.path).map_err(Error::Load)?;
            write_whole(&self.path, &vm.saved_profile(), DATA_MODE).map_err(Error::Load)?;
        }
        outcome
    }
}
