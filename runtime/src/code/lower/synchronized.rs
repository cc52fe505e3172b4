//! A method marked `Synchronized` runs as if inside a `lock` on its object or, if it is static, on its type.

use interp_bytecode::{self as bytecode, Primitive};

use super::{Builder, Value};
use crate::Fault;
use crate::code::{Handler, HandlerKind, Op};
use crate::world::flags;

pub(super) struct MethodLock {
    target: Value,
    result: Value,
    /// The label of the code that releases the lock and returns `result`.
    exit: u32,
}

impl Builder<'_> {
    /// None if the method takes no lock.
    pub(super) fn take_method_lock(&mut self) -> Result<Option<MethodLock>, Fault> {
        let (runtime, method) = (self.runtime, self.method);
        if method.record.impl_flags & flags::implementation::SYNCHRONIZED == 0 || method.owner.is_value_type() {
            return Ok(None);
        }
        let target = self.variable(runtime.primitive(Primitive::Object)?)?;
        if method.is_static() {
            self.emit(Op::Const {
                dst: target.first,
                bits: runtime.objects.type_object(method.owner)?.address() as u64,
            });
        } else {
            self.copy(target.registers(), self.variables[0].registers());
        }
        self.call_hook("EnterMethodLock", &[target], None)?;
        Ok(Some(MethodLock {
            target,
            result: self.variable(runtime.signature(method)?.result)?,
            exit: self.new_label(),
        }))
    }

    pub(super) fn return_holding(&mut self, lock: &MethodLock, value: Option<bytecode::Reg>) -> Result<(), Fault> {
        if let Some(value) = value {
            self.assign(lock.result, self.value(value))?;
        }
        self.emit(Op::Jump { target: lock.exit });
        Ok(())
    }

    /// Adds both ways out of the body, which ends at the label `end`.
    pub(super) fn release_method_lock(&mut self, lock: &MethodLock, end: u32) -> Result<(), Fault> {
        self.bind(lock.exit);
        self.call_hook("ExitMethodLock", &[lock.target], None)?;
        self.return_value(lock.result)?;

        let exception = self.variable(lock.target.class)?.first;
        let state = self.variable(self.runtime.primitive(Primitive::I32)?)?.first;
        let target = self.new_label();
        self.bind(target);
        self.call_hook("ExitMethodLock", &[lock.target], None)?;
        self.emit(Op::Resume { exception, state });
        self.code.handlers.push(Handler { start: 0, end, kind: HandlerKind::Fault { state }, target, exception });
        Ok(())
    }
}
