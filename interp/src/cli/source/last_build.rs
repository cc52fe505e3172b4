//! Remembers, in the user's cache, what a project's last build read and wrote.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::inputs;
use super::sdk::cache_folder;

/// While one exists, other runs of the same project wait, since two builds at once would write the same files.
pub struct LastBuild {
    path: PathBuf,
    _lock: File,
}

impl LastBuild {
    /// Gives `None` if the cache cannot be used, which costs only time.
    pub fn lock(project: &Path) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        project.hash(&mut hasher);
        let folder = cache_folder().ok()?.join("projects");
        fs::create_dir_all(&folder).ok()?;
        let path = folder.join(format!("{:016x}", hasher.finish()));
        let lock = File::options().create(true).append(true).open(&path).ok()?;
        lock.lock().ok()?;
        Some(Self { path, _lock: lock })
    }

    /// The assembly, if it was built from these inputs and its folder is as the build left it.
    pub fn assembly(&self, inputs: u64) -> Option<PathBuf> {
        let record = fs::read_to_string(&self.path).ok()?;
        let assembly = PathBuf::from(record.split_once('\n')?.1);
        (describe(inputs, &assembly)? == record).then_some(assembly)
    }

    pub fn record(&self, inputs: u64, assembly: &Path) {
        if let Some(record) = describe(inputs, assembly) {
            // Without a whole record, the next run builds again.
            let _ = fs::write(&self.path, record);
        }
    }
}

fn describe(inputs: u64, assembly: &Path) -> Option<String> {
    Some(format!("{inputs:016x} {:016x}\n{}", inputs::of_output(assembly)?, assembly.to_str()?))
}
