//! Stops reflection from giving an answer that trimming has changed.
//!
//! The fault is not one that a search takes to mean that nothing was found.

use interp_gc::Object;

use crate::world::trimmed::{ANY, Dropped};
use crate::world::{Assembly, Class};
use crate::{Fault, FaultKind, Runtime};

/// `kind` is one of `MemberTypes`. With no name, it asks about all that the class itself declares.
/// `search` is a `NameSearch`, which tells what else the name finds.
pub fn require_members_kept(
    runtime: &Runtime,
    class: Class,
    kind: u32,
    name: Option<Object>,
    search: u32,
) -> Result<(), Fault> {
    const IGNORES_CASE: u32 = 1;
    const IS_PREFIX: u32 = 2;
    let what = Dropped::MEMBERS.into_iter().find(|&what| what as u32 == kind);
    let (Some(owner), Some(what)) = (class.definition(), what) else { return Ok(()) };
    let name = name.map(|name| runtime.objects.text(name)).unwrap_or_default();
    if search & IS_PREFIX != 0 {
        what.check_prefix(owner, &name)
    } else if search & IGNORES_CASE != 0 {
        what.check_in_any_case(owner.assembly, owner.name, &name)
    } else {
        what.check_member(owner, &name, FaultKind::NotSupported)
    }
}

/// Asks about the classes that have this name in any case or, with no name, about all.
pub fn require_types_kept(runtime: &Runtime, assembly: Assembly, name: Option<Object>) -> Result<(), Fault> {
    Dropped::Class.check_in_any_case(assembly, ANY, &name.map(|name| runtime.objects.text(name)).unwrap_or_default())
}
