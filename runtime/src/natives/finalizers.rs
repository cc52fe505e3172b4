//! Which objects are finalized, and running their finalizers. The base library has the thread that does it.

use interp_gc::Object;

use crate::{Abrupt, Runtime};

natives! {
    RegisterFinalizer => register_finalizer(_),
    HasFinalizable => has_finalizable(),
    TakeFinalizable => take_finalizable(),
    RunFinalizer => run_finalizer(_),
}

/// A loop that makes such objects may never poll, so this also looks for those that have died.
fn register_finalizer(runtime: &Runtime, object: Object) -> Result<(), Abrupt> {
    runtime.objects.register_finalizer(object)?;
    runtime.wake_finalizers().map_err(Abrupt::Halt)
}

fn has_finalizable(runtime: &Runtime) -> bool {
    runtime.objects.has_finalizable()
}

fn take_finalizable(runtime: &Runtime) -> Option<Object> {
    runtime.objects.take_finalizable()
}

fn run_finalizer(runtime: &Runtime, object: Object) -> Result<(), Abrupt> {
    // A critical object waits after it is taken, and another's finalizer may dispose of it meanwhile.
    if runtime.objects.take_suppression(object) { Ok(()) } else { runtime.finalize(object) }
}
