//! Finds the live objects and frees the rest.
//!
//! A major collection is either done at once (`major`) or in slices (`cycle`). Marking always starts and ends right
//! after a minor collection, so it has no young small objects to judge.

pub mod budget;
pub mod cycle;
pub mod dirty_cards;
pub mod major;
mod marker;
pub mod minor;
mod trace;
pub mod verify;
pub mod weak_tables;
