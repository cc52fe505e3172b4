//! The files that `interp run` writes. None replaces a file of another kind, since its option may be the program's own.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use interp_profiler::{ProfileError, SavedProfile};

use crate::arguments::Run;
use crate::files::in_file;

/// How much of a file is read to tell its kind.
const HEAD_LENGTH: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub enum Kind {
    Report,
    Profile,
    Trace,
}

impl Kind {
    fn noun_and_option(self) -> (&'static str, &'static str) {
        match self {
            Self::Report => ("report", "--report"),
            Self::Profile => ("profile", "--save-profile"),
            Self::Trace => ("trace", "--trace-file"),
        }
    }

    fn starts_with(self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        match self {
            Self::Report => text.starts_with("<!doctype html>") && text.contains(" · interp report</title>\n<style>"),
            Self::Profile => !matches!(SavedProfile::read(head), Err(ProfileError::NotProfile)),
            Self::Trace => {
                // A log that has other lines among these is no trace. The last line may have been cut short.
                text.rsplit_once('\n').map_or(&*text, |(whole, _)| whole).split('\n').all(is_line_of_trace)
            }
        }
    }

    /// Fails if writing to `path` would lose anything but an earlier file of this kind.
    pub fn spare_others(self, path: &Path) -> Result<(), String> {
        let Ok(existing) = fs::metadata(path) else { return Ok(()) };
        let is_code = path.extension().is_some_and(|it| ["dll", "bc", "cs"].iter().any(|code| it == *code));
        let is_replaceable = if is_code || existing.file_type().is_block_device() {
            false
        } else if !existing.is_file() || existing.len() == 0 || standard_stream(&existing).is_some() {
            true
        } else {
            let mut head = Vec::new();
            File::open(path).and_then(|file| file.take(HEAD_LENGTH).read_to_end(&mut head)).is_ok()
                && self.starts_with(&head)
        };
        if is_replaceable {
            return Ok(());
        }
        let (noun, option) = self.noun_and_option();
        let what = if is_code { "a program".to_owned() } else { format!("not a {noun}") };
        let advice = format!("if {option} is meant for the program, put `--` before it, or leave out `run`");
        Err(in_file(path, format_args!("this is {what}, so it will not be written over; {advice}")))
    }
}

fn is_line_of_trace(line: &str) -> bool {
    let is_json = || {
        let rest = line.strip_prefix(r#"{"event":""#)?.split_once(r#"","time":"#)?.1;
        rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(r#","method":""#)
    };
    line.starts_with("[jit] ") || is_json().is_some()
}

fn identity(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

/// The process's standard output or error, if that is this file.
pub fn standard_stream(file: &Metadata) -> Option<File> {
    let if_same = |stream: BorrowedFd| {
        let stream = File::from(stream.try_clone_to_owned().ok()?);
        (identity(&stream.metadata().ok()?) == identity(file)).then_some(stream)
    };
    if_same(io::stderr().as_fd()).or_else(|| if_same(io::stdout().as_fd()))
}

/// What two paths have in common if they lead to one file, which need not exist yet.
fn place(path: &Path) -> Option<((u64, u64), PathBuf)> {
    match fs::metadata(path) {
        Ok(file) if !file.is_file() || standard_stream(&file).is_some() => None,
        Ok(file) => Some((identity(&file), PathBuf::new())),
        Err(_) => Some((identity(&fs::metadata(path.with_file_name(".")).ok()?), path.file_name()?.into())),
    }
}

/// Looks at all of a run's files before any is touched.
pub fn check(run: &Run) -> Result<(), String> {
    let named = [
        (Kind::Trace, &run.investigating.trace_file),
        (Kind::Report, &run.investigating.report),
        (Kind::Profile, &run.save_profile),
    ];
    let mut taken: Vec<(_, Kind)> = Vec::new();
    for (kind, path) in named {
        let Some(path) = path else { continue };
        let spot = place(path);
        if spot.is_some() && spot == place(&run.program) {
            return Err(in_file(path, "this is a program, so it will not be written over"));
        }
        kind.spare_others(path)?;
        if let Some((_, other)) = taken.iter().find(|(other, _)| spot.is_some() && *other == spot) {
            let [first, second] = [*other, kind].map(|kind| kind.noun_and_option().0);
            return Err(in_file(path, format_args!("the {first} and the {second} need a file each")));
        }
        taken.push((spot, kind));
    }
    Ok(())
}

/// Opens a file that has been checked. One that the shell opened as a standard stream is added to, and not emptied.
pub fn create(path: &Path) -> Result<File, String> {
    match fs::metadata(path).ok().as_ref().and_then(standard_stream) {
        Some(stream) => Ok(stream),
        None => File::create(path).map_err(|error| in_file(path, error.kind())),
    }
}
