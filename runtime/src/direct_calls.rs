//! Which `[DllImport]` methods compiled code may replace by a plain call of their C functions, and when.
//!
//! Such a call keeps the turn, and leaves no record of where the thread stands. That is right only while nothing else can
//! use the runtime: there is no other thread and no callback, and a `Vm` refuses its host's calls until it lends control.

use std::cell::{Cell, RefCell};

use hashbrown::HashMap;

use crate::code::Op;
use crate::world::{Method, Scalar};
use crate::{Fault, Initialization, Runtime};

/// A C function that takes and gives only numbers and pointers, each in a register.
#[derive(Clone)]
pub struct DirectCall {
    pub function: usize,
    pub params: Vec<Scalar>,
    pub result: Option<Scalar>,
    /// The offset, in the shared region, of the static that stands for `errno`.
    pub system_error: usize,
    /// With `SetLastError`, that of the static which gets a copy.
    pub call_error: Option<usize>,
}

/// What each direct call tests first. While it is closed, calls go through the method's entry.
#[repr(transparent)]
pub struct DirectCallGate {
    /// The address of the only thread's `errno`, or 0 if closed.
    errno: Cell<usize>,
}

impl DirectCallGate {
    #[inline]
    pub(crate) fn close(&self) {
        self.errno.set(0);
    }
}

#[derive(Default)]
pub(crate) struct DirectCalls {
    /// None for a method that the host has bound.
    imports: RefCell<HashMap<Method, Option<DirectCall>>>,
    /// Whether the host has bound one that code may already call directly. That is rare, so it ends all direct calls.
    is_overruled: Cell<bool>,
}

impl Runtime {
    /// For an import whose values are all numbers or pointers, and fit in registers. The errors are addresses of statics.
    pub(crate) fn allow_direct_calls(
        &self,
        import: Method,
        function: usize,
        system_error: usize,
        call_error: Option<usize>,
    ) -> Result<(), Fault> {
        let (signature, mut params) = (self.signature(import)?, Vec::new());
        for &class in &signature.params {
            params.extend(self.layout(class)?.registers().map(|access| access.scalar));
        }
        let result = self.layout(signature.result)?.registers().next().map(|access| access.scalar);
        let offset_of = |address| address - self.context().base();
        let (system_error, call_error) = (offset_of(system_error), call_error.map(offset_of));
        let call = DirectCall { function, params, result, system_error, call_error };
        self.process.direct_calls.imports.borrow_mut().entry(import).or_insert(Some(call));
        Ok(())
    }

    /// Makes sure that every later call of the method goes through its entry.
    pub fn forbid_direct_calls(&self, method: Method) {
        let calls = &self.process.direct_calls;
        if let Some(Some(_)) = calls.imports.borrow_mut().insert(method, None) {
            calls.is_overruled.set(true);
            self.context().thread.direct_calls.close();
        }
    }

    /// Native code must be allowed, and all output flushed.
    pub(crate) fn resume_direct_calls(&self) {
        if !self.have_direct_calls_ended() {
            self.context().thread.direct_calls.errno.set(interp_sys::foreign::errno_address());
        }
    }

    /// What code that is compiled now may do in place of calling the method, whenever the gate is open.
    pub fn direct_call(&self, method: Method) -> Option<DirectCall> {
        if !method.is_import() || self.have_direct_calls_ended() || self.awaits_initialization(method) {
            return None;
        }
        self.process.direct_calls.imports.borrow().get(&method)?.clone()
    }

    fn have_direct_calls_ended(&self) -> bool {
        self.threads.has_started_any() || self.process.direct_calls.is_overruled.get()
    }

    /// Whether an import's body still has a static constructor to run, to wait for, or to report the failure of.
    fn awaits_initialization(&self, import: Method) -> bool {
        let is_pending = |op: &Op| match *op {
            Op::Initialize { class } => !matches!(self.statics.initialization(class), Ok(Initialization::Done)),
            _ => false,
        };
        import.code().is_none_or(|code| code.ops.iter().any(is_pending))
    }
}
