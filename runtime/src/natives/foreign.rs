//! Native code: calling it, and being called by it. The base library's `Interp.Foreign` does the rest.
//!
//! Each way in asks for the permission, so no path through the base library can get around it.

use std::ptr::NonNull;

use interp_gc::Object;
use interp_sys::foreign::{self, Registers};

use crate::world::{Assembly, Method};
use crate::{Abrupt, Fault, FaultKind, Halt, Runtime, Words};

natives! {
    AllowsNativeCode => allows_native_code(),
    RequireNativeCode => require_native_code(),
    SymbolFinder => symbol_finder(),
    CallForeign => call_foreign(_, _),
    AllowDirectCalls => allow_direct_calls(_, _, _, _),
    NewCallback => new_callback(_),
    CallWithAddresses => call_with_addresses(_, _, _),
    ConvertsForNativeCode => converts_for_native_code(_),
    FrameworkFolder => framework_folder(),
}

fn allows_native_code(runtime: &Runtime) -> bool {
    require_native_code(runtime).is_ok()
}

pub(super) fn require_native_code(runtime: &Runtime) -> Result<(), Fault> {
    if !foreign::IS_SUPPORTED {
        return Err(FaultKind::PlatformNotSupported.lacking("P/Invoke is supported only on x86-64"));
    }
    if runtime.permissions().native_libraries { Ok(()) } else { Err(native_code_refused()) }
}

pub(crate) fn native_code_refused() -> Fault {
    FaultKind::NotSupported.lacking("P/Invoke is not allowed in confined code")
}

fn symbol_finder(runtime: &Runtime) -> Result<usize, Fault> {
    require_native_code(runtime).map(|()| foreign::symbol_finder())
}

/// Says whether the call was brief.
fn call_foreign(runtime: &Runtime, registers: usize, expects_brief: bool) -> Result<bool, Abrupt> {
    require_native_code(runtime)?;
    // Native code and child processes may write to the same streams.
    runtime.process.flush().map_err(|error| Abrupt::Halt(error.into()))?;
    runtime.threads.poll().map_err(Abrupt::Halt)?;
    runtime.resume_direct_calls();
    // SAFETY: the base library has filled them in as the program declared, and whoever gave the permission vouches for that.
    let call = move || unsafe { (*(registers as *mut Registers)).call() };
    let was_brief = runtime.threads.in_native_code(expects_brief, call);
    runtime.threads.poll().map(|()| was_brief).map_err(Abrupt::Halt)
}

/// `call_error` may be null.
fn allow_direct_calls(
    runtime: &Runtime,
    import: Method,
    function: usize,
    system_error: usize,
    call_error: usize,
) -> Result<(), Fault> {
    require_native_code(runtime)?;
    runtime.allow_direct_calls(import, function, system_error, (call_error != 0).then_some(call_error))
}

/// A runtime, as a callback holds it.
struct Distant(NonNull<Runtime>);

// SAFETY: it is used only within `Gate::pass`, by the thread that has the turn.
unsafe impl Send for Distant {}
// SAFETY: as above.
unsafe impl Sync for Distant {}

impl Distant {
    /// # Safety
    /// The thread must have the runtime's turn.
    unsafe fn run_callback(&self, id: u32, registers: &mut Registers, is_visitor: bool) -> Result<(), Halt> {
        // SAFETY: a runtime stays in place, and gives no turns once it is gone.
        let runtime = unsafe { self.0.as_ref() };
        runtime.hooks.run_callback(id, registers, is_visitor)?;
        Ok(runtime.process.flush()?)
    }
}

/// Makes a C function that calls the base library's hook with this id.
fn new_callback(runtime: &Runtime, id: u32) -> Result<usize, Fault> {
    require_native_code(runtime)?;
    let (gate, distant) = (runtime.threads.gate(), Distant(NonNull::from(runtime)));
    let handler = move |registers: &mut Registers| {
        // SAFETY: the gate runs this with the turn.
        if !gate.pass(|is_visitor| unsafe { distant.run_callback(id, registers, is_visitor) }) {
            registers.clear_result();
        }
    };
    let added = runtime.process.callbacks.borrow_mut().add(Box::new(handler));
    added.map_err(|error| FaultKind::OutOfMemory.with(format!("A callback could not be made: {error}")))
}

/// Calls a method with the variables at these addresses, and stores what it returns.
fn call_with_addresses(runtime: &Runtime, method: Method, args: Vec<usize>, result: usize) -> Result<(), Abrupt> {
    require_native_code(runtime)?;
    let (signature, mut words) = (runtime.signature(method)?, Words::new());
    // SAFETY: the base library gives a variable of each parameter's type, and of the result's. They lie on its stack, so
    // they pin what they refer to.
    unsafe {
        for (&class, address) in signature.params.iter().zip(args) {
            words.extend(runtime.objects.read_value(address, class)?);
        }
        if runtime.scalar_signature(method)?.has_bulky_result {
            words.push(result as u64);
        }
        let value = runtime.engine().call(method, &words)?;
        Ok(runtime.objects.write_value(result, signature.result, &value)?)
    }
}

fn converts_for_native_code(_: &Runtime, assembly: Assembly) -> bool {
    assembly.converts_for_native_code()
}

/// Null if no .NET is found, or none may be used.
fn framework_folder(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    require_native_code(runtime)?;
    runtime.framework_folder().map(|folder| runtime.objects.new_string(&folder.to_string_lossy())).transpose()
}
