//! The bodies of generated methods.

use interp_bytecode::{BinaryOp, Condition, Primitive};

use super::{Builder, Value};
use crate::code::{Callee, Handler, HandlerKind, Op, Source};
use crate::memory::HEADER_SIZE;
use crate::verify::read_only_params;
use crate::world::{Form, Kind, Method, Place, Thunk};
use crate::{Fault, FaultKind};

impl Builder<'_> {
    pub(super) fn thunk(&mut self, thunk: Thunk, target: Method) -> Result<(), Fault> {
        let (mut params, result) = self.parameters()?;
        self.rooms.returns_call = matches!(thunk, Thunk::Unbox | Thunk::DropTarget);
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
            Thunk::Packing => self.call_packed(target, &params, result)?,
            Thunk::Unpacking => return self.call_unpacked(target, &params, result),
            Thunk::Foreign => self.call_foreign_target(&params, result)?,
            Thunk::Host => return Err(FaultKind::NotSupported.with("only the host can run its closure")),
            Thunk::NullTarget => {
                self.emit(Op::Fail(FaultKind::NullReference.into()));
                return Ok(());
            }
        }
        if self.rooms.result.is_some() && !self.has_passed_room_on() {
            return self.return_value(result);
        }
        // A chain of tail calls may pass through here. An intrinsic's last call need not give the result.
        let ends_in_call = matches!(self.code.ops.last(), Some(Op::Call(call)) if call.results == result.registers());
        if ends_in_call && self.code.handlers.is_empty() && thunk != Thunk::Foreign {
            self.mark_tail_call();
        }
        self.emit(Op::Return { values: result.registers() });
        Ok(())
    }

    /// The handler may change the array, and each byref that is not `in` gets back what it leaves there, even if it throws.
    fn call_packed(&mut self, invoke: Method, params: &[Value], result: Value) -> Result<(), Fault> {
        let object = self.runtime.primitive(Primitive::Object)?;
        let (handler, args) = (params[0], &params[1..]);
        let (array, boxed) = (self.variable(self.runtime.class(Form::Array(object))?)?, self.variable(object)?);
        let length = self.constant(Kind::I32, args.len() as u64);
        self.array_new(array.first, length, object)?;
        for (index, &arg) in (0..).zip(args) {
            let mut value = arg;
            if let Form::ByRef(class) = arg.class.form {
                value = self.variable(class)?;
                self.load(value, arg.first, 0, class, Place::Unknown)?;
            }
            self.box_value(boxed.first, value, value.class)?;
            let index = self.constant(Kind::I32, index);
            let element = self.element(array.first, index);
            self.element_set(element, boxed, object)?;
        }
        let returned = self.variable(object)?;
        let [start, end, target, done] = [(); 4].map(|()| self.new_label());
        self.bind(start);
        self.call_hook("CallPacked", &[handler, array], Some(returned))?;
        self.bind(end);
        if args.iter().any(|arg| matches!(arg.class.form, Form::ByRef(_))) {
            self.emit(Op::Jump { target: done });
            let exception = self.variable(object)?.first;
            let state = self.variable(self.runtime.primitive(Primitive::I32)?)?.first;
            self.bind(target);
            self.unpack_byrefs(invoke, args, array)?;
            self.emit(Op::Resume { exception, state });
            self.code.handlers.push(Handler { start, end, kind: HandlerKind::Fault { state }, target, exception });
            self.bind(done);
            self.unpack_byrefs(invoke, args, array)?;
        }
        if result.class.is_void() { Ok(()) } else { self.unbox(result, returned.first, result.class) }
    }

    fn unpack_byrefs(&mut self, invoke: Method, args: &[Value], array: Value) -> Result<(), Fault> {
        let object = self.runtime.primitive(Primitive::Object)?;
        let boxed = self.variable(object)?;
        let signature = self.runtime.signature(invoke)?;
        let is_read_only = read_only_params(invoke, &signature.params, signature.result)?;
        for ((index, &arg), &is_read_only) in (0..).zip(args).zip(&is_read_only[1..]) {
            let (&Form::ByRef(class), false) = (&arg.class.form, is_read_only) else { continue };
            let (index, value) = (self.constant(Kind::I32, index), self.variable(class)?);
            let element = self.element(array.first, index);
            self.element_get(boxed, element, object)?;
            self.unbox(value, boxed.first, class)?;
            self.store(arg.first, 0, value, class, Place::Unknown)?;
        }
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
        self.emit_call(Callee::Delegate(invoke), &args, Some(result))?;
        self.emit(Op::Binary { op: BinaryOp::Add, dst: index, lhs: index, rhs: Source::Imm(1) });
        self.emit(Op::Branch { condition: Condition::Lt, lhs: index, rhs: Source::Reg(count), target: next });
        Ok(())
    }
}
