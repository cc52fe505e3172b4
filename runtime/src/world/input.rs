//! Reads the files that the runtime is given, and refuses at once what could make it wait or fill memory.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use interp_sys::files::open_flags;

pub(crate) const MAX_FILE_SIZE: u64 = 256 << 20;

/// The whole of a regular file.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a FIFO would otherwise wait for a writer.
    let file = OpenOptions::new().read(true).custom_flags(open_flags::NON_BLOCKING).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    file.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The assembly that a native launcher starts: `dotnet build` makes `app` or `app.exe` beside `app.dll`.
pub(super) fn launched_by(launcher: &Path) -> Option<PathBuf> {
    let is_for_windows = launcher.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    let assembly = if is_for_windows { launcher.with_extension("dll") } else { launcher.with_added_extension("dll") };
    assembly.is_file().then_some(assembly)
}
