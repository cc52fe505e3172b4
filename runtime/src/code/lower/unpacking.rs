//! The body of the thunk through which reflection calls a method often.

use interp_bytecode::{Condition, Primitive};

use super::{Builder, Value};
use crate::Fault;
use crate::code::{Element, Op, Pc, Reg, Source};
use crate::world::{Class, Form, Kind, Method, Place};

/// The variable that a byref parameter points to, and the index of its argument.
struct Lent {
    index: u64,
    local: u32,
    class: Class,
}

impl Builder<'_> {
    /// Every type is tested before the call, so whatever is thrown comes from the method.
    pub(super) fn call_unpacked(&mut self, method: Method, params: &[Value], result: Value) -> Result<(), Fault> {
        let (delegate_target, receiver, array) = (params[0], params[1], params[2].first);
        let (signature, declined) = (self.runtime.signature(method)?, self.new_label());
        let is_constructor = method.name == ".ctor";
        let (mut args, mut lent) = (Vec::new(), Vec::new());
        if !method.is_static() && !is_constructor {
            args.push(self.unpack_receiver(receiver.first, method.owner, declined)?);
        }
        for (index, &param) in (0..).zip(&signature.params[usize::from(!method.is_static())..]) {
            let Form::ByRef(class) = param.form else {
                args.push(self.unpack_argument(array, index, param, declined)?);
                continue;
            };
            let (value, local) = (self.unpack_argument(array, index, class, declined)?, self.add_local(class)?);
            self.store_local(local, value)?;
            let address = self.local_address(local);
            args.push(self.scalar(address)?);
            lent.push(Lent { index, local, class });
        }

        let returned = self.variable(if is_constructor { method.owner } else { signature.result })?;
        if is_constructor {
            self.construct(returned, method, &args)?;
        } else if method.is_static() || method.owner.is_value_type() {
            self.call_direct(method, &args, Some(returned))?;
        } else {
            self.call_virtual(method, &args, Some(returned))?;
        }
        self.pack_result(result.first, returned)?;
        lent.iter().try_for_each(|variable| self.give_back(array, variable))?;
        self.emit(Op::Return { values: result.registers() });
        self.bind(declined);
        self.emit(Op::Return { values: delegate_target.registers() });
        Ok(())
    }

    fn jump_if_null(&mut self, object: Reg, target: Pc) {
        self.emit(Op::Branch { condition: Condition::Eq, lhs: object, rhs: Source::Imm(0), target });
    }

    /// The same object, now known to be a `class` or its box.
    fn tested(&mut self, object: Reg, class: Class, declined: Pc) -> Reg {
        let tested = self.temporary(Kind::Ref);
        self.cast(tested, object, class, false);
        self.jump_if_null(tested, declined);
        tested
    }

    /// A struct's method works on the contents of the box itself.
    fn unpack_receiver(&mut self, receiver: Reg, owner: Class, declined: Pc) -> Result<Value, Fault> {
        let object = self.tested(receiver, owner, declined);
        if owner.is_reference() {
            return self.scalar(object);
        }
        let contents = self.temporary(Kind::Addr);
        self.unbox_addr(contents, object, owner)?;
        self.scalar(contents)
    }

    fn argument_at(&mut self, array: Reg, index: u64) -> Element {
        let index = self.constant(Kind::I32, index);
        self.element(array, index)
    }

    /// Null stands for any type's default.
    fn unpack_argument(&mut self, array: Reg, index: u64, class: Class, declined: Pc) -> Result<Value, Fault> {
        let object = self.runtime.primitive(Primitive::Object)?;
        let (boxed, value, done) = (self.variable(object)?, self.variable(class)?, self.new_label());
        let element = self.argument_at(array, index);
        self.element_get(boxed, element, object)?;
        self.zero(value)?;
        self.jump_if_null(boxed.first, done);
        let tested = self.tested(boxed.first, class, declined);
        if class.is_reference() {
            self.copy(value.registers(), tested..tested + 1);
        } else {
            self.unbox(value, tested, class)?;
        }
        self.bind(done);
        Ok(value)
    }

    fn pack_result(&mut self, dst: Reg, mut value: Value) -> Result<(), Fault> {
        if value.class.is_void() {
            self.emit(Op::Const { dst, bits: 0 });
            return Ok(());
        }
        if let Form::ByRef(class) = value.class.form {
            let address = std::mem::replace(&mut value, self.variable(class)?).first;
            self.load(value, address, 0, class, Place::Unknown)?;
        }
        self.box_value(dst, value, value.class)
    }

    fn give_back(&mut self, array: Reg, &Lent { index, local, class }: &Lent) -> Result<(), Fault> {
        let object = self.runtime.primitive(Primitive::Object)?;
        let (value, boxed) = (self.variable(class)?, self.variable(object)?);
        self.load_local(value, local, class, 0)?;
        self.box_value(boxed.first, value, class)?;
        let element = self.argument_at(array, index);
        self.element_set(element, boxed, object)
    }
}
