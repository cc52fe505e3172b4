//! The memory that managed code touches: the shapes of objects, and one region that holds everything else.
//!
//! ```text
//! | card table | Context | class tables, entries and statics, in order of first use ... |
//!              ^ base
//! ```
//! Generated code keeps the base in a register, so a class, a method or a static is a 32-bit offset from it.

mod bulk;
mod context;
mod region;
pub(crate) mod runs;
mod scalars;
mod tables;

pub use self::context::{Alarm, Context, ThreadState, VmLinks};
pub(crate) use self::region::SharedRegion;
pub use self::scalars::{read, read_reference, write};
pub use self::tables::{ClassTable, DISPLAY_DEPTH, Dispatch, Entry, InstanceTest, SelectorRow, Tables};
pub use crate::world::{HEADER_SIZE, MAX_CALL_WORDS};

/// Where an array or string keeps its length.
pub const LENGTH_OFFSET: u32 = 8;
pub const STRING_DATA_OFFSET: u32 = 12;
/// Where an array's elements start, or the lengths of its dimensions if it has several.
pub const ARRAY_DATA_OFFSET: u32 = 16;
/// The most elements that an array can have, as on .NET.
pub const MAX_ARRAY_LENGTH: u32 = 0x7fff_ffc7;
pub const DELEGATE_TARGET_OFFSET: u32 = 8;
/// Where a delegate keeps the offset of its method's [`Entry`].
pub const DELEGATE_CODE_OFFSET: u32 = 16;

pub use interp_gc::{CARD_COUNT, CARD_SHIFT, MAX_INLINE_SIZE, MIN_OBJECT_SIZE};

/// Where the elements of a multi-dimensional array start.
pub fn multi_array_data_offset(rank: u8) -> u32 {
    (ARRAY_DATA_OFFSET + 4 * u32::from(rank)).next_multiple_of(8)
}
