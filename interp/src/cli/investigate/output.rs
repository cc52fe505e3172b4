//! What the trace, the summary and the report share in writing: files, and text that came from the program.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::files::in_file;

/// A mistyped command must not cost the user a program: `--report app.dll` is easily written for `--report X app.dll`.
pub fn spare_programs(path: &Path, program: &Path) -> Result<(), String> {
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let is_code = path.extension().is_some_and(|extension| ["dll", "bc", "cs"].iter().any(|code| extension == *code));
    if identity(path).is_some_and(|file| is_code || Some(file) == identity(program)) {
        return Err(in_file(path, "this is a program, so it will not be written over"));
    }
    Ok(())
}

pub fn create(path: &Path, program: &Path) -> Result<File, String> {
    spare_programs(path, program)?;
    File::create(path).map_err(|error| in_file(path, error.kind()))
}

/// Escapes the characters that would move a terminal's cursor, break a line or turn the text around.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
