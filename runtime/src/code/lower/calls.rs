//! Lowers calls, construction and delegates.

use interp_bytecode::{self as bytecode, Def, MethodRefId, Primitive};
use smallvec::SmallVec;

use super::{Builder, Value};
use crate::code::{Call, Callee, Op, Reg};
use crate::memory::HEADER_SIZE;
use crate::natives::LeafFunction;
use crate::world::{Access, Category, Class, Kind, Method, Place, Scalar, Thunk, flags};
use crate::{Fault, FaultKind, Symbol};

pub(super) type Values = SmallVec<[Value; 6]>;

impl Builder<'_> {
    pub(super) fn values(&self, registers: &[bytecode::Reg]) -> Values {
        let mut values = Values::new();
        registers.iter().for_each(|&register| values.push(self.value(register)));
        values
    }

    pub(super) fn target(&self, method: MethodRefId) -> Result<(Method, Option<Class>), Fault> {
        self.references.method(method)
    }

    /// The method that a reference names, or that its constraint selects.
    pub(super) fn exact_target(&self, method: MethodRefId) -> Result<Method, Fault> {
        match self.target(method)? {
            (method, Some(class)) => self.runtime.implementation(class, method),
            (method, None) => Ok(method),
        }
    }

    pub(super) fn call_instruction(
        &mut self,
        dst: Option<Def>,
        method: MethodRefId,
        args: &[bytecode::Reg],
        is_virtual: bool,
    ) -> Result<(), Fault> {
        let target = self.target(method)?;
        self.note_call(target.0, args)?;
        let (dst, args) = (dst.map(|Def(dst)| self.value(dst)), self.values(args));
        match target {
            (method, None) if self.lists_members_to_serialize(method, &args) => {
                self.call_hook("MembersToSerialize", &args, dst)
            }
            (method, None) if self.call_on_own_members(method, &args, dst)? => Ok(()),
            (method, Some(class)) => self.call_constrained(class, method, args, dst),
            (method, None) if is_virtual => self.call_virtual(method, &args, dst),
            (method, None) if self.needs_receiver_check(method) => self.call_checked(method, &args, dst),
            (method, None) => self.call_direct(method, &args, dst),
        }
    }

    /// The base library hands `this` to natives, and trusts that it is not null.
    fn needs_receiver_check(&self, method: Method) -> bool {
        let has_object = !method.is_static() && method.owner.is_reference() && method.name != ".ctor";
        has_object && method.assembly.trust.relies_on_its_users() && self.method.assembly.trust.needs_verifying()
    }

    fn call_checked(&mut self, method: Method, args: &[Value], dst: Option<Value>) -> Result<(), Fault> {
        let dst = self.destination(method, dst)?;
        if self.intrinsic(method, args, Some(dst))? {
            return Ok(());
        }
        self.emit(Op::NullCheck { src: args[0].first });
        self.call_direct(method, args, Some(dst))
    }

    pub(super) fn emit_call(&mut self, callee: Callee, args: &[Value], dst: Option<Value>) -> Result<(), Fault> {
        let (args, results) = (self.passed(args, dst)?, dst.map_or(0..0, Value::registers));
        self.emit(Op::Call(Box::new(Call { callee, args, results, is_tail: false })));
        Ok(())
    }

    /// Calls one of the base library's `Interp.Hooks`.
    pub(super) fn call_hook(&mut self, name: &str, args: &[Value], dst: Option<Value>) -> Result<(), Fault> {
        let hook = self.runtime.required_method(self.runtime.library_class("Interp.Hooks", &[])?, name)?;
        self.call_direct(hook, args, dst)
    }

    pub(super) fn call_leaf(&mut self, dst: Option<Reg>, function: &'static LeafFunction, args: &[Reg]) {
        self.emit(Op::call_leaf(dst, function, args));
    }

    /// A callee always writes its result, so a call that drops it still needs registers for it.
    fn destination(&mut self, method: Method, dst: Option<Value>) -> Result<Value, Fault> {
        dst.map_or_else(|| self.variable(self.runtime.signature(method)?.result), Ok)
    }

    pub(super) fn call_direct(&mut self, method: Method, args: &[Value], dst: Option<Value>) -> Result<(), Fault> {
        let dst = self.destination(method, dst)?;
        if !self.intrinsic(method, args, Some(dst))? {
            self.runtime.tables.entry(method)?;
            self.emit_call(Callee::Direct(method), args, Some(dst))?;
        }
        Ok(())
    }

    pub(super) fn call_virtual(&mut self, method: Method, args: &[Value], dst: Option<Value>) -> Result<(), Fault> {
        let dst = self.destination(method, dst)?;
        let is_final = method.has_flag(flags::method::FINAL) || method.owner.is_exact();
        if method.owner.category() == Some(Category::Delegate) && method.name == "Invoke" {
            self.emit_call(Callee::Delegate(method), args, Some(dst))?;
        } else if method.is_virtual() && (!is_final || method.owner.is_interface()) {
            self.emit_call(Callee::Virtual(method, self.runtime.tables.dispatch(method)?), args, Some(dst))?;
        } else {
            self.call_checked(method, args, Some(dst))?;
        }
        Ok(())
    }

    /// Calls the implementation that `class` has, through a byref to it unless the method is static.
    pub(super) fn call_constrained(
        &mut self,
        class: Class,
        method: Method,
        mut args: Values,
        dst: Option<Value>,
    ) -> Result<(), Fault> {
        let runtime = self.runtime;
        if class.is_reference() && !method.is_static() {
            let (address, receiver) = (args[0].first, self.temporary(Kind::Ref));
            args[0] = self.scalar(receiver)?;
            self.load(args[0], address, 0, class, Place::Unknown)?;
            return self.call_virtual(method, &args, dst);
        }
        // An enum hashes as its integer does, which needs no box. This is no row of the intrinsics, since it changes
        // only which class's override is found, and only where the call names the receiver's type.
        let is_hash = method.name == "GetHashCode" && method.owner.primitive() == Some(Primitive::Object);
        let class = if is_hash { runtime.underlying(class)? } else { class };
        let target = match runtime.implementation(class, method) {
            Ok(target) => target,
            Err(fault) if fault.kind == FaultKind::EntryPointNotFound => {
                self.emit(Op::Fail(fault));
                return Ok(());
            }
            Err(fault) => return Err(fault),
        };
        if !method.is_static() && target.owner != class {
            let (contents, boxed) = (self.variable(class)?, self.temporary(Kind::Ref));
            self.load(contents, args[0].first, 0, class, Place::Unknown)?;
            self.box_value(boxed, contents, class)?;
            self.emit(Op::NullCheck { src: boxed });
            args[0] = self.scalar(boxed)?;
        }
        self.call_direct(target, &args, dst)
    }

    pub(super) fn construct(&mut self, dst: Value, constructor: Method, args: &[Value]) -> Result<(), Fault> {
        let (runtime, class) = (self.runtime, constructor.owner);
        let with_this = |this| [this].into_iter().chain(args.iter().copied()).collect::<Values>();
        if class.primitive() == Some(Primitive::String) {
            return self.call_direct(runtime.string_factory(constructor)?, args, Some(dst));
        }
        if class.category() == Some(Category::Delegate) {
            let ty = self.type_constant(class)?;
            return self.call_hook("DelegateForPointer", &with_this(self.scalar(ty)?), Some(dst));
        }
        if class.is_value_type() && self.construct_from_fields(dst, constructor, args) {
            return Ok(());
        }
        // The destination keeps its old value for the arguments, and for a handler if the constructor throws.
        let is_still_needed = self.is_protected || args.iter().any(|arg| arg.first == dst.first);
        if self.is_bulky_value(dst) && !is_still_needed {
            self.zero_bulky(dst)?;
            return self.call_direct(constructor, &with_this(self.scalar(dst.first)?), None);
        }
        if class.is_value_type() {
            // A filter shares the frame's locals, and may run while the constructor is under way.
            let local = if self.is_protected && class.is_byref_like() {
                self.add_local(class)?
            } else {
                self.scratch_local(class)?
            };
            let address = self.temporary(Kind::Addr);
            self.emit(Op::ClearLocal { local });
            self.emit(Op::LocalAddr { dst: address, local });
            self.call_direct(constructor, &with_this(self.scalar(address)?), None)?;
            return self.load_local(dst, local, class, 0);
        }
        let object = if is_still_needed { self.temporary(Kind::Ref) } else { dst.first };
        self.emit(Op::New { dst: object, class });
        if self.runtime.finalizer_owner(class)?.is_some() {
            self.call_hook("RegisterFinalizer", &[self.scalar(object)?], None)?;
        }
        self.call_direct(constructor, &with_this(self.scalar(object)?), None)?;
        self.copy(dst.registers(), object..object + 1);
        Ok(())
    }

    pub(super) fn function_virtual(&mut self, dst: Reg, target: Reg, method: Method) -> Result<(), Fault> {
        if method.is_virtual() {
            self.emit(Op::FindVirtual { dst, src: target, method, dispatch: self.runtime.tables.dispatch(method)? });
            return Ok(());
        }
        self.emit(Op::NullCheck { src: target });
        let bits = self.symbol(Symbol::Entry(self.runtime.callable_on_object(method)))?;
        self.emit(Op::Const { dst, bits });
        Ok(())
    }

    pub(super) fn delegate_new(
        &mut self,
        dst: Reg,
        class: Class,
        target: Reg,
        method: Method,
        is_virtual: bool,
    ) -> Result<(), Fault> {
        let runtime = self.runtime;
        let code = self.temporary(Kind::I64);
        if is_virtual && method.is_virtual() {
            self.emit(Op::FindVirtual { dst: code, src: target, method, dispatch: runtime.tables.dispatch(method)? });
        } else {
            let callee = runtime.delegate_callee(class, method)?;
            if !method.is_static() {
                self.emit(Op::NullCheck { src: target });
            }
            let bits = self.symbol(Symbol::Entry(callee))?;
            self.emit(Op::Const { dst: code, bits });
        }
        let object = if dst == target { self.temporary(Kind::Ref) } else { dst };
        self.emit(Op::New { dst: object, class });
        for (src, (offset, access)) in [target, code].into_iter().zip(runtime.delegate_fields()?) {
            self.emit(Op::Store { base: object, offset, src, access: runtime.keep_access(access) });
        }
        self.copy(dst..dst + 1, object..object + 1);
        Ok(())
    }
}

impl crate::Runtime {
    /// What a delegate of `class` calls in order to reach exactly `method`.
    pub(crate) fn delegate_callee(&self, class: Class, method: Method) -> Result<Method, Fault> {
        let invoke = self.signature(self.required_method(class, "Invoke")?)?;
        Ok(match method.thunk {
            _ if self.signature(method)?.params.len() != invoke.params.len() => self.thunk(Thunk::DropTarget, method),
            None => self.callable_on_object(method),
            Some(_) => method,
        })
    }

    /// The offset and access of a delegate's target, then of its code.
    pub fn delegate_fields(&self) -> Result<[(u32, Access); 2], Fault> {
        let delegate = self.library_class("System.Delegate", &[])?;
        let field = |name, scalar| {
            let field = self.find_field(delegate, name, |_| true)?;
            debug_assert_eq!(field.offset(), HEADER_SIZE + if scalar == Scalar::Ref { 0 } else { 8 });
            Ok::<_, Fault>((field.offset(), Access { scalar, place: field.place(), class: None }))
        };
        Ok([field("target", Scalar::Ref)?, field("code", Scalar::I64)?])
    }
}
