//! `--exe`: a copy of the running executable, with a program after it.
//!
//! The copy has only what the system loads. A mark in its data tells it, with no system call, that it has a program.

use std::hint::black_box;
use std::sync::atomic::{AtomicU8, Ordering};

use interp_bytecode::ModuleData;
use interp_runtime::executable_trailer;

use crate::BuildError;

/// Sixteen bytes that occur nowhere else in the executable, then the flags. Being writable, they lie among the data
/// that start-up touches anyway.
static MARK: [AtomicU8; 17] = {
    let (bytes, mut mark) = (*b"\xd1interp\x8c\x27bundle\xe6\0", [const { AtomicU8::new(0) }; 17]);
    let mut index = 0;
    while index < bytes.len() {
        mark[index] = AtomicU8::new(bytes[index]);
        index += 1;
    }
    mark
};
const HAS_PROGRAM: u8 = 1;
const ALLOWS_UNSAFE: u8 = 2;

/// How the program in an executable is to be run.
#[derive(Clone, Copy)]
pub struct Bundle {
    /// As with `run --allow-unsafe`.
    pub allow_unsafe: bool,
}

fn mark() -> [u8; 17] {
    // The compiler must not see that nothing in the program ever writes these.
    black_box(&MARK).each_ref().map(|byte| byte.load(Ordering::Relaxed))
}

impl Bundle {
    /// None unless the running executable has a program.
    pub fn of_this_process() -> Option<Self> {
        let [.., flags] = mark();
        (flags & HAS_PROGRAM != 0).then_some(Self { allow_unsafe: flags & ALLOWS_UNSAFE != 0 })
    }

    pub fn executable(self, program: &ModuleData) -> Result<Vec<u8>, BuildError> {
        program.header.entry.ok_or(BuildError::NothingToRun)?;
        let (mut image, program) = (std::fs::read(std::env::current_exe()?)?, interp_bytecode::write(program));
        image.truncate(loaded_length(&image).ok_or(BuildError::Executable("it is not a 64-bit ELF file"))?);
        image[SECTION_TABLE_OFFSET].fill(0);
        image[SECTION_COUNT_AND_NAMES].fill(0);

        let wanted = mark();
        let places: Vec<_> =
            (0..).zip(image.array_windows()).filter(|&(_, it)| *it == wanted).map(|(at, _)| at).collect();
        let [at] = places[..] else { return Err(BuildError::Executable("it does not hold its mark once")) };
        image[at + wanted.len() - 1] = HAS_PROGRAM | if self.allow_unsafe { ALLOWS_UNSAFE } else { 0 };
        image.extend(&program);
        image.extend(executable_trailer(program.len()));
        Ok(image)
    }
}

// The fields of ELF's file header, then those of a segment's.
const LITTLE_ENDIAN_64_BIT: &[u8] = b"\x7fELF\x02\x01";
const SEGMENT_TABLE_OFFSET: Field = 0x20..0x28;
const SECTION_TABLE_OFFSET: Field = 0x28..0x30;
const SEGMENT_HEADER_SIZE: Field = 0x36..0x38;
const SEGMENT_COUNT: Field = 0x38..0x3a;
const SECTION_COUNT_AND_NAMES: Field = 0x3c..0x40;
const SEGMENT_OFFSET: Field = 0x08..0x10;
const SEGMENT_FILE_SIZE: Field = 0x20..0x28;

type Field = std::ops::Range<usize>;

fn number(record: &[u8], field: Field) -> Option<usize> {
    Some(record.get(field)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Where the last segment ends. Symbols and debugging information come after it.
fn loaded_length(image: &[u8]) -> Option<usize> {
    if !image.starts_with(LITTLE_ENDIAN_64_BIT) {
        return None;
    }
    let table = image.get(number(image, SEGMENT_TABLE_OFFSET)?..)?;
    let segments = table.chunks(number(image, SEGMENT_HEADER_SIZE)?.max(1)).take(number(image, SEGMENT_COUNT)?);
    let ends = segments.map(|it| number(it, SEGMENT_OFFSET)?.checked_add(number(it, SEGMENT_FILE_SIZE)?));
    ends.max().flatten().filter(|&end| (SECTION_COUNT_AND_NAMES.end..=image.len()).contains(&end))
}
