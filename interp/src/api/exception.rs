//! C# exceptions, as the host gets them.

use std::fmt;
use std::sync::Arc;

use interp_runtime::world::{Class, TypeNameForm};
use interp_runtime::{Abrupt, Halt, Object};

use crate::{Error, Vm};

/// Inner exceptions below this many are left out.
const MAX_DEPTH: usize = 16;

/// A copy of what a C# exception says, which needs no [`Vm`]. It shows as its type and message.
///
/// ```
/// # use interp::Error;
/// # let vm = interp::Vm::new(interp::Options::default())?;
/// let parse = vm.base_library().class("System.Int32")?.function::<String, i32>("Parse")?;
/// let Err(Error::Exception(exception)) = parse.call("twelve") else { panic!() };
/// assert_eq!(exception.type_name(), "System.FormatException");
/// assert_eq!(exception.message(), "The input string 'twelve' was not in a correct format.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exception(Arc<Description>);

#[derive(Debug)]
struct Description {
    type_name: String,
    message: String,
    stack_trace: String,
    inner: Option<Exception>,
    report: String,
}

impl Exception {
    /// The full name of its class.
    pub fn type_name(&self) -> &str {
        &self.0.type_name
    }

    /// Its `Message`.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Its `StackTrace`: a line for each frame, innermost first.
    pub fn stack_trace(&self) -> &str {
        &self.0.stack_trace
    }

    /// Its `InnerException`, to a depth of 16.
    pub fn inner(&self) -> Option<&Exception> {
        self.0.inner.as_ref()
    }

    /// What its `ToString` gives, which usually has all of the above.
    pub fn report(&self) -> &str {
        &self.0.report
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.type_name(), if self.message().is_empty() { "" } else { ": " }, self.message())
    }
}

impl std::error::Error for Exception {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.inner().map(|inner| inner as _)
    }
}

/// An override that throws counts as having given null, but a halt is a halt.
pub(super) fn unless_thrown<T>(outcome: Result<T, Abrupt>) -> Result<Option<T>, Halt> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Abrupt::Halt(halt)) => Err(halt),
        Err(Abrupt::Thrown(_) | Abrupt::Fault(_)) => Ok(None),
    }
}

impl Vm {
    /// What C# would be given to catch, if anything.
    pub(super) fn exception_of(&self, abrupt: Abrupt) -> Result<Object, Halt> {
        match abrupt {
            Abrupt::Halt(halt) => Err(halt),
            Abrupt::Thrown(exception) => Ok(exception),
            Abrupt::Fault(fault) => {
                unless_thrown(self.runtime().hooks.exception_for(&fault))?.ok_or_else(|| fault.into())
            }
        }
    }

    /// The error for an exception that has reached the host. Its `ToString` is not called if `report` has that.
    pub(super) fn uncaught(&self, exception: Object, report: Option<String>) -> Result<Error, Halt> {
        let (runtime, bindings) = (self.runtime(), &self.state.bindings);
        if let Some(error) = bindings.error_behind(runtime, exception) {
            return Ok(Error::Host(error));
        }
        let description = self.describe(exception, report, MAX_DEPTH)?;
        if self.state.machine.is_running() {
            bindings.note_uncaught(&description, crate::Object::new(self, exception));
        }
        let is_for_memory = runtime.objects.is_out_of_memory(exception);
        Ok(if is_for_memory { Error::OutOfMemory(description) } else { Error::Exception(description) })
    }

    /// What stands in for the result of a `ToString` that throws.
    pub(super) fn failed_report(&self, exception: Object) -> String {
        let type_name = self.runtime().tables.class_of(exception).reflected_name(TypeNameForm::ToString);
        format!("{type_name}, which failed to describe itself")
    }

    fn describe(&self, exception: Object, report: Option<String>, depth: usize) -> Result<Exception, Halt> {
        let runtime = self.runtime();
        let class = runtime.library_class("System.Exception", &[])?;
        let get = |getter| unless_thrown(self.ask(exception, class, getter)).map(Option::flatten);
        let text = |getter| Ok::<_, Halt>(get(getter)?.map(|text| runtime.objects.text(text)));
        let type_name = runtime.tables.class_of(exception).reflected_name(TypeNameForm::ToString);
        let report = if report.is_some() { report } else { text("ToString")? };
        let inner = if depth > 0 { get("get_InnerException")? } else { None };
        Ok(Exception(Arc::new(Description {
            message: text("get_Message")?.unwrap_or_default(),
            stack_trace: text("get_StackTrace")?.unwrap_or_default(),
            inner: inner.map(|inner| self.describe(inner, None, depth - 1)).transpose()?,
            report: report.unwrap_or_else(|| self.failed_report(exception)),
            type_name,
        })))
    }

    /// Calls a method of `class` that takes nothing and gives a reference. Bytecode can throw any object at all.
    fn ask(&self, object: Object, class: Class, name: &str) -> Result<Option<Object>, Abrupt> {
        let runtime = self.runtime();
        if !runtime.tables.is_instance(object, class) {
            return Ok(None);
        }
        let method =
            runtime.tables.virtual_target(runtime.tables.class_of(object), runtime.required_method(class, name)?)?;
        // SAFETY: callers name only the class's getters of references, and the object is of that class.
        Ok(unsafe { Object::from_address(runtime.engine().call(method, &[object.address() as u64])?[0] as usize) })
    }
}
