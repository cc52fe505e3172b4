//! From optimized SSA to position-independent machine code.
//!
//! The files here serve any processor. All that is particular to one is in a folder of its own, and the rest of the
//! compiler sees only what is exported from it below.

mod allocate;
mod frame;
mod function;
mod jumps;
mod layout;
mod operand;
mod output;
mod sites;
mod x64;

use std::collections::BTreeMap;

use interp_runtime::{DirectCall, Symbol};

pub use self::frame::{FrameLayout, KeptAddress, Locals};
pub use self::output::{Captions, MachineCode, Relocation};
pub use self::sites::{Location, Recipe, Site, SiteFrame, SiteTable, Storage};
pub use self::x64::{TARGET_NAME, abi, generate, is_supported, listing, stubs};
use crate::ir::Key;

/// What to do in place of a call of each of these entries.
pub type DirectCalls = BTreeMap<Key<Symbol>, DirectCall>;
