//! The rules for calls, construction and delegates.

use interp_bytecode::{Def, Instr, MethodRefId, Primitive, Reg, SignatureId};
use smallvec::SmallVec;

use super::contracts::writes_this;
use super::generics::{passes_unchanged, require_sound_variance};
use super::{Checked, Fact, Life, Sort, Verifier, keeps_contract, require, require_instantiable};
use crate::world::{Category, Class, Form, Method};

/// Whether a plain call of the method runs a class's constructor on an object that exists.
pub(super) fn is_chained(callee: Method) -> bool {
    callee.is_object_constructor()
}

impl Verifier<'_> {
    /// A method that this one may name, and the type that constrains the call, if one does.
    pub(super) fn callee(&self, id: MethodRefId) -> Checked<(Method, Option<Class>)> {
        let (method, constraint) = self.references.method(id)?;
        require!(method.name != ".cctor", "{method} is a static constructor, which only the runtime calls");
        self.require_owner(method.owner)?;
        self.require_instantiated(method)?;
        if method.is_virtual()
            && let Some(owner) = method.owner.definition()
        {
            require_sound_variance(self.world, owner, &method.record, &method)?;
        }
        self.require_safe_member(method)?;
        if let Some(class) = constraint {
            self.require_usable(class)?;
            require!(self.is_subtype(class, method.owner)?, "{class} is not {}, so it has no {method}", method.owner);
        }
        Ok((method, constraint))
    }

    #[inline]
    fn require_callable(&self, method: Method, receivers: &[Class]) -> Checked {
        self.require_access(
            &method,
            method.owner,
            method.record.flags,
            if method.is_static() { &[] } else { receivers },
        )
    }

    fn arguments(&self, args: &[Reg], params: &[Class]) -> Checked {
        require!(args.len() == params.len(), "the call needs {} arguments, but has {}", params.len(), args.len());
        for (&arg, &param) in args.iter().zip(params) {
            self.require_value(arg, param)?;
        }
        let follows_tail = self.at > 0 && matches!(self.body.code[self.at as usize - 1], Instr::Tail {});
        if follows_tail && self.facts_of(args).any(|fact| fact.life == Life::Frame) {
            self.verdict.borrow_mut().lends_frame.insert(self.at);
        }
        Ok(())
    }

    pub(super) fn facts_of(&self, args: &[Reg]) -> impl Iterator<Item = Fact> {
        args.iter().map(|arg| self.facts[arg.0 as usize])
    }

    fn result(&mut self, dst: Option<Def>, class: Class, byrefs: Fact) -> Checked {
        let Some(dst) = dst else { return Ok(()) };
        require!(!class.is_void(), "the callee returns nothing");
        self.write_holding(dst, class, byrefs)
    }

    pub(super) fn call(&mut self, dst: Option<Def>, id: MethodRefId, args: &[Reg], is_virtual: bool) -> Checked {
        let (method, constraint) = self.callee(id)?;
        let signature = self.world.signature(method)?;
        let mut receiver_type = None;
        match constraint {
            Some(_) if method.is_static() => {}
            Some(class) => {
                receiver_type = Some(self.world.class(Form::ByRef(class))?);
                let needs_box = class.is_byref_like()
                    && !class.is_open
                    && !method.is_open()
                    && self.world.implementation(class, method)?.owner != class;
                require!(!needs_box, "{class} is a ref struct, which cannot be boxed to call {method}");
            }
            None if is_virtual => require!(!method.is_static(), "{method} is static, so it has no receiver"),
            None => require!(!method.is_abstract(), "{method} is abstract"),
        }
        if is_chained(method) {
            self.require_chaining(method, constraint)?;
            receiver_type = Some(self.method.owner);
        }
        let mut with_receiver: SmallVec<[Class; 8]>;
        let mut params = &signature.params[..];
        if let Some(class) = receiver_type {
            with_receiver = SmallVec::from_slice(params);
            with_receiver[0] = class;
            params = &with_receiver;
        }
        self.arguments(args, params)?;
        let mut receiver = self.facts_of(args).next();
        if !method.is_static()
            && let (Some(class), Some(receiver)) = (constraint, &mut receiver)
        {
            receiver.is_read_only = receiver.is_read_only && !self.is_lenient() && self.may_write(class, method)?;
        }
        let receivers = receiver.map_or(&[][..], |receiver| self.class_sets.members(receiver.classes));
        self.require_callable(method, if constraint.is_some() { constraint.as_slice() } else { receivers })?;
        let byrefs = self.pass_byrefs(method, params, receiver, args.get(1..).unwrap_or_default(), signature.result)?;
        self.result(dst, signature.result, byrefs)
    }

    /// Only a constructor runs another on an object that exists, and only its class's or its base class's.
    fn require_chaining(&self, constructor: Method, constraint: Option<Class>) -> Checked {
        let (own, class) = (self.method.owner, constructor.owner);
        let is_chained = self.method.name == ".ctor"
            && constraint.is_none()
            && own.category() == Some(Category::Class)
            && (class == own || self.world.base(own)? == Some(class));
        require!(is_chained, "the constructor of {class} cannot be called on an object");
        Ok(())
    }

    /// Whether a call constrained to `class` may write through its receiver. An inherited method gets a copy.
    fn may_write(&self, class: Class, method: Method) -> Checked<bool> {
        if !class.is_value_type() || class.is_open || method.is_open() {
            return Ok(false);
        }
        let found = self.world.implementation(class, method)?;
        Ok(found.owner == class && writes_this(found)?)
    }

    pub(super) fn construct(&mut self, dst: Def, id: MethodRefId, args: &[Reg]) -> Checked {
        let (constructor, class) = self.callee(id).map(|(method, _)| (method, method.owner))?;
        require!(constructor.name == ".ctor" && !constructor.is_static(), "{constructor} is not a constructor");
        require!(!class.is_abstract(), "{class} is abstract");
        if class.category() == Some(Category::Delegate) {
            require!(self.is_lenient(), "{class} cannot be made with new");
            self.require_unsafe("a function pointer")?;
            self.invoke_method(class)?;
            let pointer = [self.world.primitive(Primitive::Object)?, self.world.primitive(Primitive::ISize)?];
            self.arguments(args, &pointer)?;
            return self.write_as(dst, class);
        }
        self.require_callable(constructor, &[class])?;
        require_instantiable(self.world, class)?;
        let params = &self.world.signature(constructor)?.params;
        self.arguments(args, &params[1..])?;
        let byrefs = self.pass_byrefs(constructor, params, Some(Fact::ZERO), args, class)?;
        self.result(Some(dst), class, byrefs)
    }

    pub(super) fn call_indirect(&mut self, dst: Option<Def>, id: SignatureId, function: Reg, args: &[Reg]) -> Checked {
        let signature = self.world.resolve_signature(self.method.assembly, id, self.method.generics(), None)?;
        require!(dst.is_some() || signature.result.is_void(), "the result needs a register");
        self.read_sort(function, Sort::I64)?;
        self.arguments(args, &signature.params)?;
        self.result(dst, signature.result, Fact::ZERO)
    }

    fn invoke_method(&self, class: Class) -> Checked<Method> {
        require!(class.category() == Some(Category::Delegate), "{class} is not a delegate type");
        self.world.ancestors(class)?;
        self.world.required_method(class, "Invoke")
    }

    pub(super) fn delegate(
        &mut self,
        dst: Def,
        class: Class,
        target: Reg,
        id: MethodRefId,
        is_virtual: bool,
    ) -> Checked {
        let (method, constraint) = self.callee(id)?;
        let is_resolved = is_virtual || constraint.is_some() || !method.is_abstract();
        require!(is_resolved, "{method} is abstract");
        require!(method.name != ".ctor", "a delegate cannot call the constructor {method}");
        require!(constraint.is_none() || method.is_static(), "a delegate's instance method cannot be constrained");
        require!(!is_virtual || !method.is_static(), "{method} is static, so it has no receiver");

        let declared = self.invoke_method(class)?;
        let (invoke, actual) = (self.world.signature(declared)?, self.world.signature(method)?);
        let object = self.read_sort(target, Sort::Ref)?;
        let takes_target = actual.params.len() == invoke.params.len();
        let (given, taken) = (&invoke.params[1..], &actual.params[usize::from(takes_target)..]);
        let mut matches = given.len() == taken.len() && (takes_target || method.is_static());
        for (&from, &to) in given.iter().zip(taken).chain([(&actual.result, &invoke.result)]) {
            matches &= passes_unchanged(self.world, from, to)?;
        }
        require!(matches, "{method} does not have the signature of {class}");
        let is_faithful = self.is_lenient() || keeps_contract(self.world, declared, method)?;
        require!(is_faithful, "{method} may do more with its byrefs than {class} says");

        let receiver = match actual.params.first() {
            _ if !method.is_static() => method.owner,
            Some(&first) if takes_target => {
                require!(self.agree(self.sort_of(first)?, Sort::Ref), "a delegate's target cannot be {first}");
                first
            }
            _ => self.world.primitive(Primitive::Object)?,
        };
        self.require_instance(target, object, receiver)?;
        self.require_callable(method, self.class_sets.members(object.classes))?;
        self.write_as(dst, class)
    }
}
