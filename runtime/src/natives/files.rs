//! Files and directories. A failure comes back as minus its error number, which the base library turns into an exception.

use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::sync::Arc;

use interp_gc::Object;
use interp_sys::errors;
use interp_sys::files::{Lock, MAX_PATH_LENGTH, is_pipe, lock, lock_range, open_flags};

use super::Out;
use crate::folders::{AllFiles, Folder, OpenRequest, Use, find_granted, shows_process};
use crate::{Abrupt, Console, Fault, Process, Runtime};

natives! {
    OpenPath => open_path(_, _, _, _, _),
    AdoptFile => adopt_file(_),
    LockFile => lock_file(_, _),
    LockFileRange => lock_file_range(_, _, _, _),
    CopyFile => copy_file(_, _),
    CloseFile => close_file(_),
    ReadFilePiece => read_file(_, _),
    WriteFilePiece => write_file(_, _),
    SeekFile => seek_file(_, _, _),
    SyncFile => sync_file(_),
    ResizeFile => resize_file(_, _),
    ChangePath => change_path(_, _, _),
    ListDirectory => list_directory(_, _),
}

// The members of `FileMode`, `FileAccess` and `SeekOrigin`.
const CREATE_NEW: i32 = 1;
const CREATE: i32 = 2;
const OPEN_OR_CREATE: i32 = 4;
const APPEND: i32 = 6;
const READ: i32 = 1;
const WRITE: i32 = 2;
const FROM_START: i32 = 0;
const FROM_CURRENT: i32 = 1;

// The members of `Interp.PathChange`.
const REMOVE_FILE: i32 = 1;
const REMOVE_DIRECTORY: i32 = 2;
const REMOVE_TREE: i32 = 3;
const RENAME: i32 = 4;
const ENTER: i32 = 6;

#[derive(Clone)]
pub(crate) struct OpenFile {
    /// Shared, so that one thread can close it while another is blocked on it.
    file: Arc<File>,
    is_regular: bool,
}

fn os_error(number: i32) -> io::Error {
    io::Error::from_raw_os_error(number)
}

pub(super) fn outcome(result: io::Result<u64>) -> i64 {
    result
        .map_or_else(|error| -i64::from(error.raw_os_error().unwrap_or(errors::INVALID_ARGUMENT)), |value| value as i64)
}

pub(super) fn text_of_path(runtime: &Runtime, path: Object) -> io::Result<PathBuf> {
    if runtime.objects.length_of(path) > MAX_PATH_LENGTH {
        return Err(os_error(errors::NAME_TOO_LONG));
    }
    Ok(runtime.objects.text(path).into())
}

/// Every path comes through here, and a descriptor comes only from a path or from native code, so this one check keeps all files closed.
pub(super) fn locate(runtime: &Runtime, path: Object, wanted: Use) -> io::Result<(&dyn Folder, PathBuf)> {
    let granted = &runtime.engine().hosting().folders;
    if runtime.permissions().files {
        Ok((&AllFiles, text_of_path(runtime, path)?))
    } else if granted.is_empty() {
        Err(os_error(errors::ACCESS_DENIED))
    } else {
        find_granted(granted, &text_of_path(runtime, path)?, wanted)
    }
}

/// Files alone must not be a way to the process's memory or environment. Pointers and native code reach those anyway.
pub(super) fn require_harmless(runtime: &Runtime, file: &File) -> io::Result<()> {
    let is_confined = !runtime.settings.unsafe_code.allows_pointers() && !runtime.permissions().native_libraries;
    if is_confined && shows_process(file)? { Err(os_error(errors::ACCESS_DENIED)) } else { Ok(()) }
}

/// A pipe or a device can block, or be the console under another name, so what was written before comes first.
fn flush_console(process: &Process) {
    process.with_output(Console::flush_early);
}

fn open_file(process: &Process, number: i32) -> io::Result<OpenFile> {
    let open = process.files.borrow().get(&number).cloned().ok_or_else(|| os_error(errors::BAD_DESCRIPTOR))?;
    if !open.is_regular {
        flush_console(process);
    }
    Ok(open)
}

fn with_file(process: &Process, number: i32, action: impl FnOnce(&File) -> io::Result<u64>) -> i64 {
    outcome(open_file(process, number).and_then(|open| action(&open.file)))
}

/// Opens a copy of a descriptor that native code has made.
fn adopt_file(runtime: &Runtime, descriptor: i32) -> Result<i64, Fault> {
    super::foreign::require_native_code(runtime)?;
    Ok(outcome(interp_sys::files::duplicate(descriptor).and_then(|file| {
        let (number, is_regular) = (file.as_raw_fd(), file.metadata()?.is_file());
        runtime.process.files.borrow_mut().insert(number, OpenFile { file: Arc::new(file), is_regular });
        Ok(number as u64)
    })))
}

/// Empties no file, since that must wait until it is locked.
fn open_path(runtime: &Runtime, path: Object, mode: i32, access: i32, permissions: u32, writes_through: bool) -> i64 {
    // As flags, because `create` refuses a file that is opened only for reading.
    let creation = match mode {
        CREATE_NEW => open_flags::CREATE_NEW,
        CREATE | OPEN_OR_CREATE | APPEND => open_flags::CREATE,
        _ => 0,
    };
    let flags = creation | if writes_through { open_flags::WRITE_THROUGH } else { 0 };
    let request = OpenRequest { reads: access & READ != 0, writes: access & WRITE != 0, flags, mode: permissions };
    let open = || {
        let wanted = if request.writes || creation != 0 { Use::Writing } else { Use::Reading };
        let (folder, path) = locate(runtime, path, wanted)?;
        flush_console(&runtime.process);
        let (threads, open) = (&runtime.threads, || folder.open(&path, &request));
        // Opening a pipe waits for its other end.
        let may_block = threads.has_started_any() && folder.status(&path, true).is_ok_and(|entry| is_pipe(entry.mode));
        let file = if may_block { threads.outside(open) } else { open() }?;
        require_harmless(runtime, &file)?;
        let kind = file.metadata()?.file_type();
        if kind.is_dir() {
            return Err(os_error(errors::IS_DIRECTORY));
        }
        let number = file.as_raw_fd();
        runtime
            .process
            .files
            .borrow_mut()
            .insert(number, OpenFile { file: Arc::new(file), is_regular: kind.is_file() });
        Ok(number as u64)
    };
    outcome(open())
}

/// Takes the advisory lock that .NET does, which lasts until the file is closed. It never waits.
fn lock_file(runtime: &Runtime, number: i32, is_exclusive: bool) -> i64 {
    let kind = if is_exclusive { Lock::Exclusive } else { Lock::Shared };
    with_file(&runtime.process, number, |file| lock(file, kind).map(|()| 0))
}

/// Locks bytes against other processes for a `FileAccess`, or with none unlocks them.
fn lock_file_range(runtime: &Runtime, number: i32, position: i64, length: i64, access: i32) -> i64 {
    let kind = match access {
        0 => None,
        READ => Some(Lock::Shared),
        _ => Some(Lock::Exclusive),
    };
    with_file(&runtime.process, number, |file| lock_range(file, position, length, kind).map(|()| 0))
}

/// Copies the content, and where that is allowed the times and permissions.
fn copy_file(runtime: &Runtime, source: i32, destination: i32) -> i64 {
    let copy = |mut source: &File, mut destination: &File| {
        let entry = source.metadata()?;
        io::copy(&mut source, &mut destination)?;
        if destination.metadata()?.is_file() {
            let _ =
                destination.set_times(FileTimes::new().set_accessed(entry.accessed()?).set_modified(entry.modified()?));
            let _ = destination.set_permissions(fs::Permissions::from_mode(entry.mode() & 0o777));
        }
        Ok(0)
    };
    let source = open_file(&runtime.process, source);
    with_file(&runtime.process, destination, |destination| copy(&source?.file, destination))
}

fn close_file(runtime: &Runtime, number: i32) {
    runtime.process.files.borrow_mut().remove(&number);
}

fn read_file(runtime: &Runtime, number: i32, into: &mut [u8]) -> Result<i64, Abrupt> {
    let OpenFile { mut file, is_regular } = match open_file(&runtime.process, number) {
        Ok(open) => open,
        Err(error) => return Ok(outcome(Err(error))),
    };
    if !is_regular && !into.is_empty() {
        runtime.threads.await_input(file.as_fd()).map_err(Abrupt::Halt)?;
    }
    loop {
        match file.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return Ok(outcome(result.map(|count| count as u64))),
        }
    }
}

fn write_file(runtime: &Runtime, number: i32, bytes: &[u8]) -> i64 {
    let write = |OpenFile { mut file, is_regular }| {
        if is_regular {
            return file.write_all(bytes);
        }
        // Another thread may change the program's buffer meanwhile.
        let bytes = bytes.to_vec();
        runtime.threads.outside(|| file.write_all(&bytes))
    };
    outcome(open_file(&runtime.process, number).and_then(write).map(|()| 0))
}

fn seek_file(runtime: &Runtime, number: i32, offset: i64, origin: i32) -> i64 {
    let target = match origin {
        FROM_START => SeekFrom::Start(offset as u64),
        FROM_CURRENT => SeekFrom::Current(offset),
        _ => SeekFrom::End(offset),
    };
    with_file(&runtime.process, number, |mut file| file.seek(target))
}

fn sync_file(runtime: &Runtime, number: i32) -> i64 {
    with_file(&runtime.process, number, |file| runtime.threads.outside(|| file.sync_all()).map(|()| 0))
}

fn resize_file(runtime: &Runtime, number: i32, length: u64) -> i64 {
    with_file(&runtime.process, number, |file| file.set_len(length).map(|()| 0))
}

fn change_path(runtime: &Runtime, change: i32, path: Object, destination: Object) -> i64 {
    let result = locate(runtime, path, Use::Unlinking).and_then(|(folder, path)| match change {
        REMOVE_FILE => folder.remove_file(&path),
        REMOVE_DIRECTORY => folder.remove_directory(&path),
        REMOVE_TREE => folder.remove_tree(&path),
        RENAME => match locate(runtime, destination, Use::Unlinking)? {
            (other, destination) if runtime.permissions().files || std::ptr::addr_eq(folder, other) => {
                folder.rename(&path, &destination)
            }
            _ => Err(os_error(errors::OTHER_DEVICE)),
        },
        // The current directory is the whole process's.
        ENTER if runtime.permissions().files && runtime.permissions().environment => std::env::set_current_dir(path),
        ENTER => Err(os_error(errors::ACCESS_DENIED)),
        _ => Err(os_error(errors::INVALID_ARGUMENT)),
    });
    outcome(result.map(|()| 0))
}

fn list_directory(runtime: &Runtime, path: Object, error: Out<i64>) -> Result<Option<Object>, Fault> {
    match locate(runtime, path, Use::Reading).and_then(|(folder, path)| folder.list(&path)) {
        Ok(names) => runtime.objects.new_strings(&names).map(Some),
        Err(failure) => {
            error.set(outcome(Err(failure)));
            Ok(None)
        }
    }
}
