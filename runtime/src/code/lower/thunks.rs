//! The bodies of generated methods.

use interp_bytecode::{BinaryOp, Condition};

use super::{Builder, Value};
use crate::code::{Callee, Op, Source};
use crate::memory::HEADER_SIZE;
use crate::world::{Kind, Method, Thunk};
use crate::{Fault, FaultKind};

impl Builder<'_> {
    pub(super) fn thunk(&mut self, thunk: Thunk, target: Method) -> Result<(), Fault> {
        let (mut params, result) = self.parameters()?;
        match thunk {
            Thunk::Unbox => {
                let contents = self.temporary(Kind::Addr);
                self.emit(Op::Offset { dst: contents, base: params[0].first, offset: HEADER_SIZE });
                params[0] = self.scalar(contents)?;
                self.call_direct(target, &params, Some(result))?;
            }
            Thunk::DropTarget if target.is_static() || target.owner.is_value_type() => {
                self.call_direct(target, &params[1..], Some(result))?
            }
            Thunk::DropTarget => self.call_virtual(target, &params[1..], Some(result))?,
            Thunk::Multicast => self.call_each(target, params, result)?,
            Thunk::NullTarget => {
                self.emit(Op::Fail(FaultKind::NullReference.into()));
                return Ok(());
            }
        }
        // A chain of tail calls may pass through here. An intrinsic's last call need not give the result.
        if matches!(self.code.ops.last(), Some(Op::Call(call)) if call.results == result.registers()) {
            self.mark_tail_call();
        }
        self.emit(Op::Return { values: result.registers() });
        Ok(())
    }

    /// The array is never empty, and the last delegate's result is the one returned.
    fn call_each(&mut self, invoke: Method, mut args: Vec<Value>, result: Value) -> Result<(), Fault> {
        let (delegates, index, count) = (args[0].first, self.constant(Kind::I32, 0), self.temporary(Kind::I32));
        let next = self.new_label();
        args[0] = self.variable(invoke.owner)?;
        self.array_length(count, delegates);
        self.bind(next);
        let element = self.element(delegates, index);
        self.element_get(args[0], element, invoke.owner)?;
        self.emit_call(Callee::Delegate(invoke), &args, Some(result));
        self.emit(Op::Binary { op: BinaryOp::Add, dst: index, lhs: index, rhs: Source::Imm(1) });
        self.emit(Op::Branch { condition: Condition::Lt, lhs: index, rhs: Source::Reg(count), target: next });
        Ok(())
    }
}
