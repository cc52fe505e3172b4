//! The instructions. Constant parameters give each operation and kind a handler of its own. A `u8` one is the code of an
//! enum's member.

pub(super) mod arithmetic;
pub(super) mod calls;
pub(super) mod control;
pub(super) mod floats;
pub(super) mod memory;
pub(super) mod objects;
pub(super) mod shared;
pub(super) mod targets;
pub(super) mod vectors;
