//! Where a program's paths lead: to all the process's files, or into one of the folders that its host has granted.

use std::fmt::Debug;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use interp_sys::errors;
use interp_sys::files::{self, TimeOf};

pub struct OpenRequest {
    pub reads: bool,
    pub writes: bool,
    /// Out of [`open_flags`](interp_sys::files::open_flags).
    pub flags: i32,
    /// The permissions of a new file.
    pub mode: u32,
}

/// What the system says of an entry. Each time is seconds and nanoseconds from 1970.
pub struct EntryStatus {
    pub mode: u32,
    pub length: u64,
    pub changed: (i64, i64),
    pub written: (i64, i64),
    pub accessed: (i64, i64),
    pub device: u64,
    pub inode: u64,
    pub user: u32,
    pub group: u32,
}

/// Everything that a program can do with a path.
pub trait Folder: Debug + Send + Sync + RefUnwindSafe + UnwindSafe {
    fn open(&self, path: &Path, request: &OpenRequest) -> io::Result<File>;
    fn status(&self, path: &Path, follows_link: bool) -> io::Result<EntryStatus>;
    fn list(&self, path: &Path) -> io::Result<Vec<String>>;
    fn read_link(&self, path: &Path) -> io::Result<PathBuf>;
    fn make_directory(&self, path: &Path, mode: u32) -> io::Result<()>;
    fn make_link(&self, path: &Path, target: &Path) -> io::Result<()>;
    fn remove_file(&self, path: &Path) -> io::Result<()>;
    fn remove_directory(&self, path: &Path) -> io::Result<()>;
    fn remove_tree(&self, path: &Path) -> io::Result<()>;
    fn rename(&self, path: &Path, destination: &Path) -> io::Result<()>;
    fn set_mode(&self, path: &Path, mode: u32) -> io::Result<()>;
    fn set_time(&self, path: &Path, which: TimeOf, seconds: i64, nanoseconds: i64) -> io::Result<()>;
}

#[derive(Clone, Debug)]
pub struct Grant {
    /// The absolute path at which the program sees the folder.
    pub name: PathBuf,
    pub allows_writing: bool,
    pub folder: Arc<dyn Folder>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Reading,
    Writing,
    /// Removing or renaming an entry, or putting another in its place, which affects all that is beneath it.
    Unlinking,
}

/// The folder with the longest name that the path starts with, and the rest of the path.
pub(crate) fn find_granted<'a>(grants: &'a [Grant], path: &Path, wanted: Use) -> io::Result<(&'a dyn Folder, PathBuf)> {
    let denied = || io::Error::from_raw_os_error(errors::ACCESS_DENIED);
    let holders = grants.iter().filter_map(|grant| Some((grant, path.strip_prefix(&grant.name).ok()?)));
    let (grant, rest) = holders.max_by_key(|(grant, _)| grant.name.components().count()).ok_or_else(denied)?;
    let is_folder_itself = rest.as_os_str().is_empty();
    let is_allowed = match wanted {
        Use::Reading => true,
        Use::Writing => grant.allows_writing && !is_folder_itself,
        Use::Unlinking => grant.allows_writing && !grants.iter().any(|other| other.name.starts_with(path)),
    };
    // The base library has resolved each `..` already.
    if rest.components().any(|part| part == Component::ParentDir) || !is_allowed {
        return Err(denied());
    }
    Ok((&*grant.folder, if is_folder_itself { ".".into() } else { rest.into() }))
}

/// Every file that the process can reach.
#[derive(Debug)]
pub(crate) struct AllFiles;

impl Folder for AllFiles {
    fn open(&self, path: &Path, request: &OpenRequest) -> io::Result<File> {
        let &OpenRequest { reads, writes, flags, mode } = request;
        OpenOptions::new().read(reads).write(writes).mode(mode).custom_flags(flags).open(path)
    }

    fn status(&self, path: &Path, follows_link: bool) -> io::Result<EntryStatus> {
        let entry = if follows_link { fs::metadata(path) } else { fs::symlink_metadata(path) }?;
        Ok(crate::status_of!(entry))
    }

    fn list(&self, path: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        fs::read_link(path)
    }

    fn make_directory(&self, path: &Path, mode: u32) -> io::Result<()> {
        fs::DirBuilder::new().mode(mode).create(path)
    }

    fn make_link(&self, path: &Path, target: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, path)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn remove_tree(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir_all(path)
    }

    fn rename(&self, path: &Path, destination: &Path) -> io::Result<()> {
        fs::rename(path, destination)
    }

    fn set_mode(&self, path: &Path, mode: u32) -> io::Result<()> {
        fs::set_permissions(path, fs::Permissions::from_mode(mode))
    }

    fn set_time(&self, path: &Path, which: TimeOf, seconds: i64, nanoseconds: i64) -> io::Result<()> {
        files::set_time(path, which, seconds, nanoseconds)
    }
}

/// An [`EntryStatus`] from the metadata of `std` or of `cap-std`, which have the same methods and no trait in common.
#[macro_export]
macro_rules! status_of {
    ($entry:ident) => {
        $crate::folders::EntryStatus {
            mode: $entry.mode(),
            length: $entry.len(),
            changed: ($entry.ctime(), $entry.ctime_nsec()),
            written: ($entry.mtime(), $entry.mtime_nsec()),
            accessed: ($entry.atime(), $entry.atime_nsec()),
            device: $entry.dev(),
            inode: $entry.ino(),
            user: $entry.uid(),
            group: $entry.gid(),
        }
    };
}

/// The files of `/proc` that say nothing of any process.
const MACHINE_FILES: [&str; 6] =
    ["/proc/cpuinfo", "/proc/loadavg", "/proc/meminfo", "/proc/stat", "/proc/uptime", "/proc/version"];

/// Whether an open file may show a process's memory or environment. It asks the file and not a path, so that no link,
/// mount or race gets past it.
pub(crate) fn shows_process(file: &File) -> io::Result<bool> {
    let entry = file.metadata()?;
    if files::is_in_proc(file)? {
        let is_this = |other: fs::Metadata| (other.dev(), other.ino()) == (entry.dev(), entry.ino());
        return Ok(!MACHINE_FILES.iter().any(|path| fs::metadata(path).is_ok_and(is_this)));
    }
    // A file with no name was reached through a link of `/proc`, and may be one that a process has mapped.
    Ok(entry.is_file() && entry.nlink() == 0)
}
