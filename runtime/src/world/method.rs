//! A method of one class with its type arguments, and the thunks that adapt calls to it.

use std::cell::{Cell, OnceCell};
use std::hash::BuildHasher;

use interp_bytecode::{MethodDef, MethodId, Primitive, SignatureId};
use smallvec::SmallVec;

use super::members::named;
use super::{Assembly, Class, Form, Generics, Kind, World, cached, flags};
use crate::{Fault, FaultKind, Handle};

/// The most scalars that one call can pass or return.
pub const MAX_CALL_WORDS: usize = 4096;

pub type Method = Handle<MethodData>;

/// A generated method whose first argument is a reference, so that it can stand in a class table or a delegate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thunk {
    /// Calls a struct's method on the contents of a box.
    Unbox,
    /// Calls the method with the remaining arguments, ignoring the delegate's target.
    DropTarget,
    /// For a delegate type's `Invoke`: calls each delegate of the array that is the target.
    Multicast,
    /// For a delegate type's `Invoke`: boxes the arguments into an array, for the `Func<object[], object>` that is the target.
    Packing,
    /// For reflection: takes a receiver and an array of boxed arguments, and gives the boxed result, or what a constructor
    /// made. It gives the delegate's target, and calls nothing, if a value is not of its type.
    Unpacking,
    /// For a delegate type's `Invoke`: calls the native function that the target stands for.
    Foreign,
    /// For a delegate type's `Invoke`: has no body, and calls the host's closure that the target stands for.
    Host,
    /// For a delegate that is bound to a null `this`, when the method cannot take one: throws.
    NullTarget,
}

pub struct MethodData {
    pub owner: Class,
    pub assembly: Assembly,
    pub id: MethodId,
    pub record: MethodDef,
    pub name: &'static str,
    /// Empty for the definition of a generic method.
    pub type_args: Box<[Class]>,
    pub generic_count: u16,
    /// What this method adapts, if it is a thunk.
    pub thunk: Option<(Thunk, Method)>,
    signature: OnceCell<Signature>,
    scalars: OnceCell<&'static ScalarSignature>,
    pub(super) slot_declaration: OnceCell<Method>,
    pub(super) slot: OnceCell<Option<u32>>,
    /// What the verifier has found.
    pub(crate) is_unchecked: OnceCell<bool>,
    pub(crate) has_valid_arguments: Cell<bool>,
    /// The word of a handle to what lowering makes of it, or 0. The world does not know that type.
    pub(crate) lowered: Cell<u64>,
    pub(crate) entry: Cell<u32>,
    pub(crate) selector: Cell<u32>,
}

pub struct Signature {
    /// Starting with `this`, which is a byref in a struct's method.
    pub params: Box<[Class]>,
    pub result: Class,
}

/// A signature with each value split into its scalars. Many methods share each.
pub struct ScalarSignature {
    /// With a bulky result, the last is the address of room for it.
    pub params: Box<[Kind]>,
    pub results: Box<[Kind]>,
    pub has_bulky_result: bool,
    pub has_floats: bool,
}

impl MethodData {
    pub fn has_flag(&self, flag: u16) -> bool {
        self.record.flags & flag != 0
    }

    pub fn has_implementation_flag(&self, flag: u16) -> bool {
        self.record.impl_flags & flag != 0
    }

    /// Whether it is an instance constructor, and not a struct's.
    pub fn is_object_constructor(&self) -> bool {
        self.name == ".ctor" && !self.is_static() && !self.owner.is_value_type()
    }

    pub fn is_static(&self) -> bool {
        self.has_flag(flags::method::STATIC)
    }

    pub fn is_virtual(&self) -> bool {
        self.has_flag(flags::method::VIRTUAL)
    }

    pub fn is_abstract(&self) -> bool {
        self.has_flag(flags::method::ABSTRACT)
    }

    /// Whether it is a `[DllImport]`. A host may bind one at any time, so its body is never inlined.
    pub fn is_import(&self) -> bool {
        self.has_flag(flags::method::PLATFORM_INVOKE) && self.record.body.is_none() && self.thunk.is_none()
    }

    pub fn is_open(&self) -> bool {
        self.owner.is_open
            || self.type_args.len() != usize::from(self.generic_count)
            || self.type_args.iter().any(|arg| arg.is_open)
    }

    /// Whether other instantiations may have the same body.
    pub(crate) fn is_instantiation(&self) -> bool {
        !self.type_args.is_empty() || !self.owner.type_args().is_empty()
    }

    pub fn generics(&self) -> Generics<'_> {
        Generics { class: self.owner.get().type_args(), method: &self.type_args }
    }

    fn variant(&self, type_args: Box<[Class]>, thunk: Option<(Thunk, Method)>) -> Self {
        let blank = Self::new(self.owner, self.assembly, self.id, self.record.clone(), self.name, self.generic_count);
        Self { type_args, thunk, ..blank }
    }

    fn new(
        owner: Class,
        assembly: Assembly,
        id: MethodId,
        record: MethodDef,
        name: &'static str,
        generic_count: u16,
    ) -> Self {
        Self {
            owner,
            assembly,
            id,
            record,
            name,
            type_args: Box::default(),
            generic_count,
            thunk: None,
            signature: OnceCell::new(),
            scalars: OnceCell::new(),
            slot_declaration: OnceCell::new(),
            slot: OnceCell::new(),
            is_unchecked: OnceCell::new(),
            has_valid_arguments: Cell::new(false),
            lowered: Cell::new(0),
            entry: Cell::new(0),
            selector: Cell::new(0),
        }
    }
}

/// Each instantiation counts, as it does for types.
const MAX_METHODS: usize = 1_000_000;

impl World {
    fn count_method(&self) -> Result<(), Fault> {
        if self.method_count.get() == MAX_METHODS {
            let message = format!("Method limit: the program uses more than {MAX_METHODS} methods.");
            return Err(FaultKind::Limit.with(message));
        }
        self.method_count.update(|count| count + 1);
        Ok(())
    }

    /// The method `id` of `owner`, without type arguments of its own.
    pub fn method(&self, owner: Class, id: MethodId) -> Result<Method, Fault> {
        if let Some(method) = owner.members().methods.get(id.0) {
            return Ok(method);
        }
        let assembly = named(owner)?.assembly;
        let module = &assembly.get().module;
        let record = module.method(id)?;
        let (name, signature) = (module.name(record.name)?, module.signature(record.signature)?);
        if signature.has_this == (record.flags & flags::method::STATIC != 0) {
            return Err(FaultKind::TypeLoad.with(format!("{owner}.{name} is both static and not")));
        }
        self.add_method(MethodData::new(owner, assembly, id, record, name, signature.generic_count))
    }

    /// Like [`World::method`], but reads no record, given the method in another instantiation of the same class.
    pub(super) fn counterpart(&self, owner: Class, known: Method) -> Result<Method, Fault> {
        debug_assert!(owner.definition() == known.owner.definition());
        if let Some(method) = owner.members().methods.get(known.id.0) {
            return Ok(method);
        }
        self.add_method(MethodData { owner, ..known.variant(Box::default(), None) })
    }

    #[inline]
    fn add_method(&self, data: MethodData) -> Result<Method, Fault> {
        self.count_method()?;
        let method = self.arena.keep(data);
        method.owner.members().methods.set(method);
        Ok(method)
    }

    /// A method of a class that is not generic, such as an entry point.
    pub fn method_of(&self, assembly: Assembly, id: MethodId) -> Result<Method, Fault> {
        let owner = self.definition(assembly, assembly.module.method(id)?.owner)?;
        self.method(self.instantiate(owner, &[])?, id)
    }

    pub fn instantiate_method(&self, method: Method, type_args: &[Class]) -> Result<Method, Fault> {
        if type_args.len() != usize::from(method.generic_count) {
            return Err(FaultKind::TypeLoad.with(format!("{method} cannot take {} type arguments", type_args.len())));
        }
        if type_args.is_empty() {
            return self.method(method.owner, method.id);
        }
        let key = (method.owner, method.id, type_args);
        let (hash, mut instances) = (self.hasher.hash_one(key), self.method_instances.borrow_mut());
        if let Some(&(_, known)) = instances.find(hash, |(_, it)| (it.owner, it.id, &*it.type_args) == key) {
            return Ok(known);
        }
        self.count_method()?;
        let instance = self.arena.keep(method.variant(type_args.into(), None));
        instances.insert_unique(hash, (hash, instance), |&(hash, _)| hash);
        Ok(instance)
    }

    pub fn thunk(&self, thunk: Thunk, target: Method) -> Method {
        let make = || self.arena.keep(target.variant(target.type_args.clone(), Some((thunk, target))));
        *self.thunks.borrow_mut().entry((thunk, target)).or_insert_with(make)
    }

    /// `method` as it is called with an object for its receiver.
    pub fn callable_on_object(&self, method: Method) -> Method {
        if method.owner.is_value_type() && !method.is_static() { self.thunk(Thunk::Unbox, method) } else { method }
    }

    pub fn signature(&self, method: Method) -> Result<&'static Signature, Fault> {
        cached(&method.get().signature, || {
            let this = match method.thunk {
                Some((Thunk::DropTarget, target)) => {
                    let Signature { params, result } = self.signature(target)?;
                    let params = [self.primitive(Primitive::Object)?].into_iter().chain(params.iter().copied());
                    return Ok(Signature { params: params.collect(), result: *result });
                }
                Some((Thunk::Unpacking, _)) => {
                    let object = self.primitive(Primitive::Object)?;
                    let params = [object, object, self.class(Form::Array(object))?];
                    return Ok(Signature { params: params.into(), result: object });
                }
                Some((Thunk::Multicast | Thunk::Packing | Thunk::Foreign | Thunk::Host | Thunk::NullTarget, _)) => {
                    Some(self.primitive(Primitive::Object)?)
                }
                Some((Thunk::Unbox, _)) => self.base(method.owner)?,
                None if method.is_static() => None,
                None if method.owner.is_value_type() => Some(self.class(Form::ByRef(method.owner))?),
                None => Some(method.owner),
            };
            self.resolve_signature(method.assembly, method.record.signature, method.generics(), this)
        })
    }

    pub fn resolve_signature(
        &self,
        assembly: Assembly,
        id: SignatureId,
        generics: Generics,
        this: Option<Class>,
    ) -> Result<Signature, Fault> {
        let record = assembly.module.signature(id)?;
        let mut params = Vec::with_capacity(usize::from(this.is_some()) + record.params.len());
        params.extend(this);
        for &param in &record.params {
            params.push(self.resolve_type(assembly, param, generics)?);
        }
        Ok(Signature { params: params.into(), result: self.resolve_type(assembly, record.result, generics)? })
    }

    #[inline]
    pub fn scalar_signature(&self, method: Method) -> Result<&'static ScalarSignature, Fault> {
        cached(&method.scalars, || self.scalar_signature_of(self.signature(method)?)).copied()
    }

    fn scalar_signature_of(&self, signature: &Signature) -> Result<&'static ScalarSignature, Fault> {
        let (mut params, mut results) = (Kinds::new(), Kinds::new());
        let has_bulky_result = self.layout(signature.result)?.is_bulky;
        for &class in &signature.params {
            self.add_kinds(&mut params, class)?;
        }
        if has_bulky_result {
            self.add_kinds(&mut params, signature.result)?;
        }
        self.add_kinds(&mut results, signature.result)?;

        let key = (&*params, &*results, has_bulky_result);
        let key_of = |it: &&'static ScalarSignature| (&*it.params, &*it.results, it.has_bulky_result);
        let make = || {
            let has_floats = params.iter().chain(&results).any(|kind| kind.is_float());
            let (params, results) = (params[..].into(), results[..].into());
            self.arena.keep(ScalarSignature { params, results, has_bulky_result, has_floats }).get()
        };
        let mut known = self.scalar_signatures.borrow_mut();
        let entry =
            known.entry(self.hasher.hash_one(key), |it| key_of(it) == key, |it| self.hasher.hash_one(key_of(it)));
        Ok(*entry.or_insert_with(make).get())
    }

    #[inline]
    fn add_kinds(&self, kinds: &mut Kinds, class: Class) -> Result<(), Fault> {
        for access in self.layout(class)?.registers() {
            kinds.push(access.scalar.kind());
        }
        if kinds.len() > MAX_CALL_WORDS {
            let message = format!("passing {class} by value passes the limit of {MAX_CALL_WORDS} words a call");
            return Err(FaultKind::NotSupported.with(message));
        }
        Ok(())
    }
}

type Kinds = SmallVec<[Kind; 16]>;
