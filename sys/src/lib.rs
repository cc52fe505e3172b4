//! Internal to `interp`: what it needs of the operating system and the C library, beyond what `std` offers.
//!
//! No other crate names `libc`. [`signals`], [`ticks`], [`pools`], [`start`] and [`allocator::keep_to_one_arena`] change
//! the whole process, so only the command may call them, and never the library.

pub mod allocator;
pub mod clock;
pub mod errors;
pub mod files;
pub mod foreign;
pub mod fork;
pub mod icu;
pub mod identity;
pub mod limits;
pub mod mapped_file;
pub mod math;
pub mod memory;
pub mod own_memory;
pub mod pools;
mod runs;
pub mod signals;
pub mod stack;
pub mod start;
pub mod streams;
pub mod terminal;
pub mod ticks;
