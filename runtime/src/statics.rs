//! Static fields, and running static constructors.

use interp_gc::Object;

use crate::memory::{read, write};
use crate::natives::TraceUpdate;
use crate::world::{Class, Field, Method, Scalar, TypeNameForm, flags};
use crate::{Abrupt, Assumption, Cause, Fault, FaultKind, Runtime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initialization {
    /// It has a static constructor to run, or stored statics to restore, or both.
    Pending(Option<Method>),
    /// There is one thread, so whatever meets a class in this state was called by its static constructor.
    Running,
    Done,
    /// The exception is kept at this offset of the shared region.
    Failed(u32),
}

impl Runtime {
    /// Where a static field lies in the shared region.
    pub fn static_offset(&self, field: Field) -> Result<u32, Fault> {
        if !field.is_static() || field.record.flags & flags::field::LITERAL != 0 {
            return Err(FaultKind::MissingField.with(format!("{field} is not a static variable")));
        }
        if field.offset.get() == 0 {
            let layout = self.layout(field.ty)?;
            let offset = self.region.allocate(layout.size as usize)?;
            self.static_roots.borrow_mut().extend(layout.references().map(|inner| offset + inner));
            if let Some(data) = field.record.data.filter(|_| layout.references().next().is_none())
                && let Some(definition) = field.owner.definition()
            {
                let data = definition.assembly.module.blob(data)?;
                let start = (self.context().base() + offset as usize) as *mut u8;
                // SAFETY: no more than the field's size is copied, and the field holds no references.
                unsafe { start.copy_from(data.as_ptr(), data.len().min(layout.size as usize)) };
            }
            field.offset.set(offset);
        }
        Ok(field.offset.get())
    }

    pub fn initialization(&self, class: Class) -> Result<Initialization, Fault> {
        if let Some(state) = class.state.initialization.get() {
            return Ok(state);
        }
        let takes_nothing =
            |method: Method| method.is_static() && self.shape(method).is_ok_and(|s| s.params.is_empty());
        let constructor = self.find_method(class, ".cctor", takes_nothing)?;
        let has_work = constructor.is_some() || self.stored_statics(class)?.is_some();
        let state = if has_work { Initialization::Pending(constructor) } else { Initialization::Done };
        class.state.initialization.set(Some(state));
        Ok(state)
    }

    /// Runs the class's static constructor, unless it has started already. A failure is thrown again at each use.
    pub fn initialize(&self, class: Class) -> Result<(), Abrupt> {
        let constructor = match self.initialization(class)? {
            Initialization::Pending(constructor) => constructor,
            Initialization::Running | Initialization::Done => return Ok(()),
            Initialization::Failed(offset) => {
                // SAFETY: `record_failure` stored an exception in this root.
                let exception = unsafe { read(self.context().base() + offset as usize, Scalar::Ref) };
                let exception = Object::from_address(exception as usize).ok_or(FaultKind::TypeLoad)?;
                self.record_trace(exception, &[], TraceUpdate::Replace)?;
                return Err(Abrupt::Thrown(exception));
            }
        };
        class.state.initialization.set(Some(Initialization::Running));
        class.state.has_started.set(true);
        let outcome = match self.fill_statics(class, constructor) {
            Ok(()) => Ok(Initialization::Done),
            Err(Abrupt::Thrown(cause)) => self.record_failure(class, cause),
            Err(other) => Err(other),
        };
        class.state.initialization.set(Some(*outcome.as_ref().unwrap_or(&Initialization::Pending(constructor))));
        self.break_assumption(Assumption::Initializing(class), Cause::ConstructorEnded);
        outcome?;
        self.initialize(class)
    }

    fn fill_statics(&self, class: Class, constructor: Option<Method>) -> Result<(), Abrupt> {
        match self.stored_statics(class)? {
            Some(stored) => self.restore_statics(class, stored),
            None => constructor.map_or(Ok(()), |constructor| self.engine().call(constructor, &[]).map(drop)),
        }
    }

    fn record_failure(&self, class: Class, cause: Object) -> Result<Initialization, Abrupt> {
        let name = class.definition().map_or(class.reflected_name(TypeNameForm::Name), |d| d.name.into());
        // .NET leaves out the types that this one is nested in, and with them the namespace.
        let name = self.new_string(name.rsplit_once('+').map_or(&name, |(_, own)| own))?;
        let exception = self.call_hook("TypeInitializationFailed", &[name.address() as u64, cause.address() as u64])?;
        let offset = self.region.allocate(8)?;
        self.static_roots.borrow_mut().push(offset);
        // SAFETY: the word was just allocated, and is traced as a reference.
        unsafe {
            write(self.context(), self.context().base() + offset as usize, Scalar::Ref, exception.address() as u64)
        };
        Ok(Initialization::Failed(offset))
    }

    /// Must precede every store to a static. Gives true once later stores need not call this.
    pub fn prepare_static_store(&self, field: Field) -> bool {
        let is_initializing = field.owner.state.initialization.get() == Some(Initialization::Running);
        if !is_initializing {
            self.mark_changing(field, Cause::Store);
        }
        field.is_changing()
    }

    /// Must precede taking a static's address. C# writes through one to a `readonly` field only in the constructor.
    pub fn prepare_static_address(&self, field: Field) {
        if !field.is_read_only() {
            self.mark_changing(field, Cause::AddressTaken);
        }
    }

    pub(crate) fn mark_changing(&self, field: Field, cause: Cause) {
        if !field.changing.replace(true) {
            self.break_assumption(Assumption::Unchanged(field), cause);
        }
    }
}
