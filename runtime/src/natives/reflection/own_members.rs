//! The natives under `Interp.Reflection.OwnMembers`. Each lets `caller` past the hiding of its own assembly's members,
//! and makes every other check.

use interp_gc::Object;

use super::access::{bind_delegate, initialize_class, invoke_in_cells};
use super::exposure::require_sound_call;
use super::members::method_record;
use super::records::Datum;
use crate::world::{Assembly, Class, Method};
use crate::{Abrupt, Fault, FaultKind, Runtime};

fn require_own(caller: Method, home: Assembly) -> Result<(), Fault> {
    if caller.reflects_on_its_own() && caller.assembly == home {
        return Ok(());
    }
    Err(FaultKind::NotSupported.with(format!("{caller} cannot reach what {home} hides.")))
}

pub fn own_methods(runtime: &Runtime, caller: Method, class: Class) -> Result<Option<Object>, Fault> {
    let owner = class.definition().ok_or(FaultKind::InvalidOperation)?;
    require_own(caller, owner.assembly)?;
    let records = owner.methods()?.map(|(id, _, _)| method_record(runtime, runtime.method(class, id)?));
    records.collect::<Result<Datum, _>>()?.into_record(runtime, "MethodRecord")
}

pub fn invoke_own(
    runtime: &Runtime,
    caller: Method,
    method: Method,
    target: Option<Object>,
    cells: Object,
) -> Result<(), Abrupt> {
    require_own(caller, method.assembly)?;
    require_sound_call(runtime, method)?;
    invoke_in_cells(runtime, method, target, cells, None)
}

pub fn initialize_own(runtime: &Runtime, caller: Method, class: Class) -> Result<(), Abrupt> {
    require_own(caller, class.definition().ok_or(FaultKind::InvalidOperation)?.assembly)?;
    initialize_class(runtime, class)
}

pub fn new_own_delegate(
    runtime: &Runtime,
    caller: Method,
    class: Class,
    method: Method,
) -> Result<Option<Object>, Fault> {
    require_own(caller, method.assembly)?;
    require_sound_call(runtime, method)?;
    bind_delegate(runtime, class, method, None, false)
}
