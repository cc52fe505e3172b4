//! The rules for calls, construction and delegates.

use interp_bytecode::{Def, MethodRefId, Primitive, Reg, SignatureId};
use smallvec::SmallVec;

use super::{Checked, Fact, Sort, Verifier, keeps_contract, reject, require};
use crate::world::{Category, Class, Form, Method};

type Arguments = SmallVec<[Fact; 8]>;

impl Verifier<'_> {
    /// A method that this one may name, and the type that constrains the call, if one does.
    pub(super) fn callee(&self, id: MethodRefId) -> Checked<(Method, Option<Class>)> {
        let (method, constraint) = self.references.method(id)?;
        require!(method.name != ".cctor", "{method} is a static constructor, which only the runtime calls");
        self.require_usable(method.owner)?;
        self.require_instantiated(method)?;
        self.require_sound_variance(method)?;
        self.require_safe_member(method)?;
        if let Some(class) = constraint {
            self.require_usable(class)?;
            require!(self.is_subtype(class, method.owner)?, "{class} is not {}, so it has no {method}", method.owner);
        }
        Ok((method, constraint))
    }

    fn require_callable(&self, method: Method, receivers: &[Class]) -> Checked {
        self.require_access(
            &method,
            method.owner,
            method.record.flags,
            if method.is_static() { &[] } else { receivers },
        )
    }

    fn arguments(&self, args: &[Reg], params: &[Class]) -> Checked<Arguments> {
        require!(args.len() == params.len(), "the call needs {} arguments, but has {}", params.len(), args.len());
        args.iter().zip(params).map(|(&arg, &param)| self.read_as(arg, param)).collect()
    }

    fn result(&mut self, dst: Option<Def>, class: Class, byrefs: Fact) -> Checked {
        let Some(dst) = dst else { return Ok(()) };
        require!(!class.is_void(), "the callee returns nothing");
        let sort = self.sort_of(class)?;
        if sort.holds_byrefs() { self.write(dst, sort, byrefs) } else { self.write_as(dst, class) }
    }

    pub(super) fn call(&mut self, dst: Option<Def>, id: MethodRefId, args: &[Reg], is_virtual: bool) -> Checked {
        let (method, constraint) = self.callee(id)?;
        let signature = self.world.signature(method)?;
        let mut params = SmallVec::<[Class; 8]>::from_slice(&signature.params);
        match constraint {
            Some(_) if method.is_static() => {}
            Some(class) => {
                params[0] = self.world.class(Form::ByRef(class))?;
                let needs_box = class.is_byref_like()
                    && !class.is_open
                    && !method.is_open()
                    && self.world.implementation(class, method)?.owner != class;
                require!(!needs_box, "{class} is a ref struct, which cannot be boxed to call {method}");
            }
            None if is_virtual => require!(!method.is_static(), "{method} is static, so it has no receiver"),
            None => require!(!method.is_abstract(), "{method} is abstract"),
        }
        if method.name == ".ctor" {
            // The runtime fills these in itself, and trusts what is in them. Arrays have no constructors at all.
            let is_built_in = method.owner.primitive() == Some(Primitive::String)
                || method.owner.category() == Some(Category::Delegate);
            require!(!is_built_in, "the constructor of {} cannot be called on an object", method.owner);
        }
        let args = self.arguments(args, &params)?;
        let receivers = args.first().map_or(&[][..], |receiver| self.class_sets.members(receiver.classes));
        self.require_callable(method, if constraint.is_some() { constraint.as_slice() } else { receivers })?;
        let byrefs = self.pass_byrefs(method, &params, &args, signature.result)?;
        self.result(dst, signature.result, byrefs)
    }

    pub(super) fn construct(&mut self, dst: Def, id: MethodRefId, args: &[Reg]) -> Checked {
        let (constructor, class) = self.callee(id).map(|(method, _)| (method, method.owner))?;
        require!(constructor.name == ".ctor" && !constructor.is_static(), "{constructor} is not a constructor");
        require!(!class.is_abstract(), "{class} is abstract");
        require!(class.category() != Some(Category::Delegate), "{class} cannot be made with new");
        self.require_callable(constructor, &[class])?;
        self.require_usable_bases(class)?;
        let params = &self.world.signature(constructor)?.params;
        let mut args = self.arguments(args, &params[1..])?;
        args.insert(0, Fact::ZERO);
        let byrefs = self.pass_byrefs(constructor, params, &args, class)?;
        self.result(Some(dst), class, byrefs)
    }

    pub(super) fn call_indirect(&mut self, dst: Option<Def>, id: SignatureId, function: Reg, args: &[Reg]) -> Checked {
        let signature = self.world.resolve_signature(self.method.assembly, id, self.method.generics(), None)?;
        require!(dst.is_some() || signature.result.is_void(), "the result needs a register");
        self.read_sort(function, Sort::I64)?;
        self.arguments(args, &signature.params)?;
        self.result(dst, signature.result, Fact::ZERO)
    }

    /// Calling any method named `Invoke` calls the delegate, so there must be just one.
    fn invoke_method(&self, class: Class) -> Checked<Method> {
        let Some(definition) = class.definition().filter(|definition| definition.category == Category::Delegate) else {
            reject!("{class} is not a delegate type")
        };
        let invoke = self.world.required_method(class, "Invoke")?;
        let is_alone = definition.methods()?.filter(|&(_, _, name)| name == "Invoke").count() == 1;
        let is_plain = !invoke.is_static() && invoke.generic_count == 0;
        require!(is_alone && is_plain, "{class} must have one Invoke, which is neither static nor generic");
        Ok(invoke)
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
            matches &= self.passes_unchanged(from, to)?;
        }
        require!(matches, "{method} does not have the signature of {class}");
        let is_faithful = self.allow_unsafe || keeps_contract(self.world, declared, method)?;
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

    fn passes_unchanged(&self, from: Class, to: Class) -> Checked<bool> {
        let are_references = from.is_reference() && to.is_reference();
        Ok(from == to || from.is_open || to.is_open || (are_references && self.is_subtype(from, to)?))
    }
}
