//! Finds the program at the end of an executable that `interp build --exe` made.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

const ELF_MAGIC: [u8; 4] = *b"\x7fELF";
const TRAILER_MAGIC: [u8; 8] = *b"\x7fIBC end";

/// What follows a `.bc` file of this length at the end of an executable.
pub fn executable_trailer(length: usize) -> Vec<u8> {
    [(length as u64).to_le_bytes(), TRAILER_MAGIC].concat()
}

/// The program among the bytes of an executable, for one that loads its own `Location`.
pub(crate) fn program_in(executable: &[u8]) -> Option<&[u8]> {
    let (rest, size) = executable.strip_prefix(&ELF_MAGIC)?.strip_suffix(&TRAILER_MAGIC)?.split_last_chunk()?;
    Some(&rest[rest.len().checked_sub(usize::try_from(u64::from_le_bytes(*size)).ok()?)?..])
}

/// Reads only the program. None for any other kind of file, and for one that cannot be read.
pub(crate) fn embedded_program(path: &Path) -> Option<Vec<u8>> {
    let (mut magic, mut trailer) = ([0; 4], [[0; 8]; 2]);
    let length = path.metadata().ok().filter(|it| it.is_file())?.len();
    let (file, end) = (File::open(path).ok()?, length.checked_sub(size_of_val(&trailer) as u64)?);
    file.read_exact_at(&mut magic, 0).ok().filter(|()| magic == ELF_MAGIC)?;
    file.read_exact_at(trailer.as_flattened_mut(), end).ok().filter(|()| trailer[1] == TRAILER_MAGIC)?;
    let size = u32::try_from(u64::from_le_bytes(trailer[0])).ok()?;
    let start = end.checked_sub(size.into())?;
    let mut program = vec![0; size as usize];
    file.read_exact_at(&mut program, start).ok().map(|()| program)
}
