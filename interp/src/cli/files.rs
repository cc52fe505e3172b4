//! `interp dis` and `asm`, and how the commands write.

use std::fmt::Display;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use interp_runtime::world::{read_file, read_module};

/// The permissions of a new file, before the umask.
pub const DATA_MODE: u32 = 0o666;

pub fn in_file(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", path.display())
}

pub fn disassemble(input: &Path) -> Result<(), String> {
    let module = read_module(input).map_err(|error| error.to_string())?;
    let text = interp_bytecode::disassemble(&module).map_err(|error| in_file(input, error))?;
    print(&text)
}

/// A reader that stops early is no error.
pub fn print(text: &str) -> Result<(), String> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("standard output: {error}")),
        _ => Ok(()),
    }
}

/// Tells the user something, on one line. Names come from files, so controls are escaped. With the stream closed, the
/// exit code must speak alone.
pub fn say(line: &str) {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let _ = writeln!(io::stderr(), "interp: {}", line.chars().map(escaped).collect::<String>());
}

pub fn assemble(input: &Path, output: Option<PathBuf>) -> Result<(), String> {
    let bytes = read_file(input).map_err(|error| in_file(input, error))?;
    let text = String::from_utf8(bytes).map_err(|_| in_file(input, "the file is not UTF-8 text"))?;
    if text.trim().is_empty() {
        return Err(in_file(input, "the file is empty"));
    }
    let module = interp_bytecode::assemble(&text).map_err(|error| format!("{}:{error}", input.display()))?;
    write_whole(&output.unwrap_or_else(|| input.with_extension("bc")), &interp_bytecode::write(&module), DATA_MODE)
}

/// The output appears only once it is complete.
pub fn write_whole(output: &Path, bytes: &[u8], mode: u32) -> Result<(), String> {
    // The output takes the place of what is there, which must not be a device or a pipe that others use.
    if fs::metadata(output).is_ok_and(|existing| !existing.is_file()) {
        return Err(in_file(output, "not a regular file"));
    }
    let write = || {
        let folder = output.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(output).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| in_file(output, error.kind()))
}
