//! Reads the files that the runtime is given, and refuses at once what could make it wait or fill memory.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use interp_sys::files::open_flags;
use interp_sys::mapped_file::MappedFile;

pub(crate) const MAX_FILE_SIZE: u64 = 256 << 20;
/// Below this, reading a file costs no more than mapping it.
const MIN_MAPPED_SIZE: u64 = 128 << 10;

pub(super) enum Content {
    Read(Vec<u8>),
    Mapped(MappedFile),
}

impl AsRef<[u8]> for Content {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(file) => file.as_ref(),
        }
    }
}

impl Content {
    pub fn into_vec(self) -> Vec<u8> {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(file) => file.as_ref().to_vec(),
        }
    }
}

/// The whole of a regular file.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let (file, size) = open_regular(path)?;
    read_all(file, size)
}

/// Maps a large file, and reads one that is small or cannot be mapped.
///
/// # Safety
/// Nobody may write to the file or shorten it while the result lasts.
pub(super) unsafe fn map_file(path: &Path) -> io::Result<Content> {
    let (file, size) = open_regular(path)?;
    if size >= MIN_MAPPED_SIZE {
        // SAFETY: the file has this size, and the caller promises that it stays as it is.
        if let Ok(mapped) = unsafe { MappedFile::new(&file, size as usize) } {
            return Ok(Content::Mapped(mapped));
        }
    }
    read_all(file, size).map(Content::Read)
}

fn open_regular(path: &Path) -> io::Result<(File, u64)> {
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
    Ok((file, metadata.len()))
}

fn read_all(file: File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The assembly that a native launcher starts: `dotnet build` makes `app` or `app.exe` beside `app.dll`.
pub(super) fn launched_by(launcher: &Path) -> Option<PathBuf> {
    let is_for_windows = launcher.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    let assembly = if is_for_windows { launcher.with_extension("dll") } else { launcher.with_added_extension("dll") };
    assembly.is_file().then_some(assembly)
}
