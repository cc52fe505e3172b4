//! Raw memory: mappings, objects, side tables and the native stack.

pub mod allowance;
pub mod cards;
pub mod object;
pub mod region;
pub mod stack;
pub mod starts;
