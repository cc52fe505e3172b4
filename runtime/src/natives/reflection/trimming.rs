//! Stops reflection from giving an answer that trimming has changed.
//!
//! The fault is not one that a search takes to mean that nothing was found.

use interp_gc::Object;

use crate::trimmed::{ANY, Dropped};
use crate::world::{Assembly, Class};
use crate::{Fault, FaultKind, Runtime};

/// `kind` is one of `MemberTypes`. With no name, it asks about all that the class itself declares.
pub fn require_members_kept(runtime: &Runtime, class: Class, kind: u32, name: Option<Object>) -> Result<(), Fault> {
    let what = Dropped::MEMBERS.into_iter().find(|&what| what as u32 == kind);
    let (Some(owner), Some(what)) = (class.definition(), what) else { return Ok(()) };
    what.check_member(owner, &name.map(|name| runtime.text(name)).unwrap_or_default(), FaultKind::NotSupported)
}

pub fn require_types_kept(_: &Runtime, assembly: Assembly) -> Result<(), Fault> {
    Dropped::Class.check(assembly, ANY, ANY, FaultKind::NotSupported)
}
