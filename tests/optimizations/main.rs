//! Snapshots of the optimized IR of small probe methods, for each optimization and for cases where it must not fire.
//!
//! Each test states its claim before its snapshot, so re-recording cannot hide a loss. To re-record the snapshots:
//!
//! ```sh
//! cargo test --test optimizations; python3 tests/optimizations/accept.py    # or: cargo insta accept
//! ```
//!
//! The probes of `NAME.rs` are in `NAME.cs`. Every run must print `NAME.out`, which is what .NET prints for it.

#[path = "../support/mod.rs"]
pub mod support;

mod calls;
mod constants;
mod control;
mod copies;
mod escapes;
mod fields;
mod inlining;
mod ir;
mod memory;
mod merges;
mod polls;
mod punning;
mod registers;
mod vectors;
mod whole_program;
