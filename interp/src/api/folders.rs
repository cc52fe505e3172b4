//! Single folders that a host grants. `cap-std` resolves every path beneath the open folder, so none leads out of it.

use std::fs::{File, FileTimes};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cap_std::fs::{
    Dir, DirBuilder, DirBuilderExt, MetadataExt, OpenOptions, OpenOptionsExt, Permissions, PermissionsExt,
};
use interp_runtime::folders::{EntryStatus, Folder, Grant, OpenRequest};
use interp_runtime::status_of;
use interp_sys::errors;
use interp_sys::files::{TimeOf, open_flags};

use crate::Options;

/// Leaves out the bits that would let a file run as its owner or group.
const PLAIN_PERMISSIONS: u32 = 0o777;

/// What code may do in a folder that [`Options::allow_folder`] grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FolderAccess {
    /// Read and list it.
    Read,
    /// Also make, change, move and delete what is in it. It cannot make links.
    ReadWrite,
}

impl Options {
    /// Lets the code use one folder, which it sees at the absolute path `name`. No link or `..` leads out of it.
    ///
    /// The folder is opened now, so this fails if it is not there. With [`allow_files`](Self::allow_files), the code sees
    /// all files under their own names instead.
    ///
    /// ```
    /// let mut options = interp::Options::default();
    /// // C#: File.WriteAllText("/saves/slot1", text)
    /// options.allow_folder(std::env::temp_dir(), "/saves", interp::FolderAccess::ReadWrite)?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn allow_folder(
        &mut self,
        folder: impl AsRef<Path>,
        name: impl AsRef<Path>,
        access: FolderAccess,
    ) -> io::Result<()> {
        let name = name.as_ref();
        if !name.is_absolute() || name.components().any(|part| part == Component::ParentDir) {
            let message = format!("the name {} must be an absolute path with no `..`", name.display());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let folder = Arc::new(Granted(Dir::open_ambient_dir(folder, cap_std::ambient_authority())?));
        self.folders.push(Grant { name: name.to_owned(), allows_writing: access == FolderAccess::ReadWrite, folder });
        Ok(())
    }
}

#[derive(Debug)]
struct Granted(Dir);

fn denied() -> io::Error {
    io::Error::from_raw_os_error(errors::ACCESS_DENIED)
}

/// The base library goes by an error's number, and `cap-std` gives none to a path that leads out.
fn numbered<T>(result: io::Result<T>) -> io::Result<T> {
    result.map_err(|error| if error.kind() == io::ErrorKind::PermissionDenied { denied() } else { error })
}

impl Folder for Granted {
    fn open(&self, path: &Path, request: &OpenRequest) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.read(request.reads).write(request.writes).custom_flags(request.flags & open_flags::WRITE_THROUGH);
        // `cap-std` passes a mode on only if it knows that a file may be made, and makes one only for writing.
        if request.flags & open_flags::CREATE != 0 {
            let must_be_new = request.flags & open_flags::CREATE_NEW == open_flags::CREATE_NEW;
            options.write(true).create(true).create_new(must_be_new).mode(request.mode & PLAIN_PERMISSIONS);
        }
        numbered(self.0.open_with(path, &options)).map(cap_std::fs::File::into_std)
    }

    fn status(&self, path: &Path, follows_link: bool) -> io::Result<EntryStatus> {
        let entry = numbered(if follows_link { self.0.metadata(path) } else { self.0.symlink_metadata(path) })?;
        Ok(status_of!(entry))
    }

    fn list(&self, path: &Path) -> io::Result<Vec<String>> {
        numbered(self.0.read_dir(path))?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        numbered(self.0.read_link(path))
    }

    fn make_directory(&self, path: &Path, mode: u32) -> io::Result<()> {
        numbered(self.0.create_dir_with(path, DirBuilder::new().mode(mode & PLAIN_PERMISSIONS)))
    }

    /// The host, or another program, might follow it out.
    fn make_link(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(denied())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        numbered(self.0.remove_file(path))
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        numbered(self.0.remove_dir(path))
    }

    fn remove_tree(&self, path: &Path) -> io::Result<()> {
        numbered(self.0.remove_dir_all(path))
    }

    fn rename(&self, path: &Path, destination: &Path) -> io::Result<()> {
        numbered(self.0.rename(path, &self.0, destination))
    }

    fn set_mode(&self, path: &Path, mode: u32) -> io::Result<()> {
        numbered(self.0.set_permissions(path, Permissions::from_mode(mode & PLAIN_PERMISSIONS)))
    }

    fn set_time(&self, path: &Path, which: TimeOf, seconds: i64, nanoseconds: i64) -> io::Result<()> {
        let (epoch, whole) = (SystemTime::UNIX_EPOCH, Duration::from_secs(seconds.unsigned_abs()));
        let time = if seconds < 0 { epoch - whole } else { epoch + whole } + Duration::from_nanos(nanoseconds as u64);
        let times = match which {
            TimeOf::Access => FileTimes::new().set_accessed(time),
            TimeOf::Write => FileTimes::new().set_modified(time),
        };
        let file = self.0.open_with(path, OpenOptions::new().read(true).custom_flags(open_flags::NON_BLOCKING));
        numbered(file)?.into_std().set_times(times)
    }
}
