//! Finds the live objects and frees the rest. A major collection always follows a minor one, so it sees no young
//! small objects.

pub mod major;
pub mod minor;
mod trace;
pub mod verify;
pub mod weak_tables;
