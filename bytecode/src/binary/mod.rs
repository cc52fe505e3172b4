//! The binary form: a fixed preamble, a directory, and tables of records that can be decoded one at a time.
//!
//! `docs/bytecode.md` describes the layout.

mod codec;
mod container;
mod decoder;
mod encoder;
mod excerpt;
mod extent;
mod file;
mod members;

pub(crate) use codec::{Codec, unions};
pub(crate) use decoder::Decoder;
pub(crate) use encoder::Encoder;
pub use encoder::write;
pub(crate) use extent::{Extent, type_parts};
pub use extent::{MAX_TYPE_DEPTH, MAX_TYPE_SIZE};
pub(crate) use file::File;

const MAGIC: [u8; 4] = *b"\x7fIBC";
/// The one that is written. Every earlier one can be read.
const VERSION: u32 = 2;

const WORD: usize = size_of::<u32>();
const VERSION_AT: usize = 4;
const LENGTH_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
/// The checksum covers everything from here on.
const DIRECTORY_AT: usize = 16;
const TABLES_AT: usize = DIRECTORY_AT + Table::COUNT * 2 * WORD;

#[inline]
fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(bytes[at..at + WORD].try_into().expect("the slice is one word long"))
}

/// The word at an offset, and the next.
#[inline]
fn two_words(bytes: &[u8], at: usize) -> (u32, u32) {
    let both = u64::from_le_bytes(*bytes[at..].first_chunk().expect("both words are there"));
    (both as u32, (both >> 32) as u32)
}

/// Whether the bytes start as a `.bc` file does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// Why a `.bc` file, or one record of it, could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("not a bytecode file")]
    NotBytecode,
    #[error("the file is truncated: it has {length} bytes and needs {needed}")]
    Truncated { length: usize, needed: usize },
    #[error("bad checksum: the file is corrupt")]
    BadChecksum,
    #[error("the file has the newer format version {version}; this build reads up to version {VERSION}")]
    NewerVersion { version: u32 },
    #[error("the file has the section {name:?}, which needs a newer interp")]
    UnknownSection { name: String },
    #[error("malformed {what} at offset {offset:#x}")]
    Malformed { what: &'static str, offset: usize },
    #[error("the text form would be longer than {limit} bytes")]
    TextTooLong { limit: usize },
    /// From a module whose records are made on demand.
    #[error("{assembly}: {cause}")]
    NotMade { assembly: Box<str>, cause: Box<str> },
}

pub(crate) type Result<T> = std::result::Result<T, FormatError>;

/// A table's place in the directory.
#[derive(Clone, Copy)]
enum Table {
    Header = 0,
    Names = 1,
    Literals = 2,
    Blobs = 3,
    Types = 4,
    Signatures = 5,
    Classes = 6,
    Fields = 7,
    Methods = 8,
    Bodies = 9,
    Details = 10,
    FieldRefs = 11,
    MethodRefs = 12,
    /// Each class's name and id, sorted by name.
    ClassIndex = 13,
    /// An assembly's name, then a whole file that holds it.
    Linked = 14,
    /// A name, whether it is a cache, then the content.
    Sections = 15,
}

impl Table {
    const COUNT: usize = 16;

    /// What an error calls an index that is outside this table.
    fn index_name(self) -> &'static str {
        match self {
            Self::Header => "module header",
            Self::Names => "name index",
            Self::Literals => "string literal index",
            Self::Blobs => "data index",
            Self::Types => "type index",
            Self::Signatures => "signature index",
            Self::Classes | Self::ClassIndex => "class index",
            Self::Fields => "field index",
            Self::Methods => "method index",
            Self::Bodies => "body index",
            Self::Details => "details index",
            Self::FieldRefs => "field reference index",
            Self::MethodRefs => "method reference index",
            Self::Linked => "linked assembly index",
            Self::Sections => "section index",
        }
    }
}

/// A directory entry. At `offsets` lie `count + 1` file offsets: the start of each record, and the end of the last.
#[derive(Clone, Copy, Debug, Default)]
struct TableEntry {
    count: u32,
    offsets: u32,
}

#[derive(Default)]
struct Directory {
    /// That of the file's format.
    version: u32,
    tables: [TableEntry; Table::COUNT],
}
