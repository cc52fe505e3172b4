//! The instructions. Constant parameters index the `ALL` tables of their operand's type, and give each
//! operation and kind a handler of its own.

pub(super) mod arithmetic;
pub(super) mod calls;
pub(super) mod control;
pub(super) mod floats;
pub(super) mod memory;
pub(super) mod objects;
pub(crate) mod shared;
pub(super) mod targets;
