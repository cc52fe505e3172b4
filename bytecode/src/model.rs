//! The records of a module, as a builder holds them and as a reader decodes them.
//!
//! Records refer to one another by table index. Anything in another module is referred to by name
//! and signature, so an old file links against a newer base library.

use std::ops::Range;

use crate::{Instr, Label, Reg};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A UTF-8 identifier or message.
    NameId,
    /// A UTF-16 string literal, which may hold lone surrogates.
    LiteralId,
    /// Raw bytes: array data or attribute arguments.
    BlobId,
    TypeId,
    SignatureId,
    ClassId,
    FieldId,
    MethodId,
    BodyId,
    DetailsId,
    FieldRefId,
    MethodRefId,
}

/// A whole module in memory. Each `Vec` is the table that the id of the same name indexes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModuleData {
    pub header: Header,
    pub names: Vec<String>,
    pub literals: Vec<Vec<u16>>,
    pub blobs: Vec<Vec<u8>>,
    /// A type refers only to types before it, so none is cyclic.
    pub types: Vec<Type>,
    pub signatures: Vec<Signature>,
    pub classes: Vec<ClassDef>,
    pub fields: Vec<FieldDef>,
    pub methods: Vec<MethodDef>,
    pub bodies: Vec<Body>,
    pub details: Vec<Details>,
    pub field_refs: Vec<FieldRef>,
    pub method_refs: Vec<MethodRef>,
    /// The assemblies that are linked in. They have none of their own.
    pub linked: Vec<ModuleData>,
    pub sections: Vec<Section>,
}

/// Named bytes that a build adds to a module. Adding or removing one changes no id of the module.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub name: String,
    /// The module means the same without it, so a reader that does not know its name may pass over it.
    pub is_cache: bool,
    pub content: Vec<u8>,
}

impl Section {
    /// What static constructors left behind when they were run at build time.
    pub const STATICS: &str = "statics";
    /// Hashes of the names that trimming dropped.
    pub const TRIMMED: &str = "trimmed";
    /// The properties from the program's `runtimeconfig.json`.
    pub const SETTINGS: &str = "settings";
    /// The licence of the code that a build has linked in, as text.
    pub const NOTICE: &str = "notice";
    /// Every section that is not a cache.
    pub(crate) const ESSENTIAL: [&str; 3] = [Self::STATICS, Self::TRIMMED, Self::SETTINGS];
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The assembly's simple name.
    pub name: NameId,
    pub version: [u16; 4],
    pub entry: Option<MethodId>,
    /// Runs before any other code of the module.
    pub initializer: Option<MethodId>,
    /// The assembly's custom attributes.
    pub details: Option<DetailsId>,
    pub resources: Vec<Resource>,
}

/// A file that is embedded in the assembly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resource {
    pub name: NameId,
    pub content: BlobId,
}

crate::enum_with_codes! {
    /// The types that a signature can name without naming a class.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Primitive {
        Void = 0,
        Bool = 1,
        Char = 2,
        I8 = 3,
        U8 = 4,
        I16 = 5,
        U16 = 6,
        I32 = 7,
        U32 = 8,
        I64 = 9,
        U64 = 10,
        F32 = 11,
        F64 = 12,
        /// `nint`, which is 64 bits wide.
        ISize = 13,
        USize = 14,
        String = 15,
        Object = 16,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    /// A class, struct, enum or interface of this module.
    Class(ClassId),
    /// One of another module, by full name, such as ``System.Collections.Generic.List`1+Enumerator``.
    Extern {
        assembly: NameId,
        name: NameId,
    },
    Instance {
        generic: TypeId,
        args: Vec<TypeId>,
    },
    /// A zero-based array of one dimension.
    Array(TypeId),
    MultiArray {
        element: TypeId,
        rank: u8,
    },
    ByRef(TypeId),
    Pointer(TypeId),
    FunctionPointer(SignatureId),
    ClassParam(u16),
    MethodParam(u16),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub has_this: bool,
    pub generic_count: u16,
    /// Without `this`.
    pub params: Vec<TypeId>,
    pub result: TypeId,
    pub modifiers: Vec<Modifier>,
}

/// A `modreq` or `modopt`. It changes no type, but tells apart overloads that are otherwise alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub is_required: bool,
    pub class: TypeId,
    /// 0 for the result, or for a field's type. The parameters count from 1.
    pub position: u16,
    /// How many types of that position are spelt out before the one that it stands on: 0 for the whole.
    pub part: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassDef {
    /// The full name, with `+` before a nested class's own.
    pub name: NameId,
    /// ECMA-335 `TypeAttributes`.
    pub flags: u32,
    pub enclosing: Option<ClassId>,
    pub generics: Vec<GenericParam>,
    pub base: Option<TypeId>,
    pub interfaces: Vec<TypeId>,
    /// A run of `FieldId`s.
    pub fields: Range<u32>,
    /// A run of `MethodId`s.
    pub methods: Range<u32>,
    pub overrides: Vec<Override>,
    /// `StructLayout.Pack`, or 0.
    pub packing: u16,
    /// `StructLayout.Size`, or 0.
    pub min_size: u32,
    /// How many times an inline array repeats its one field, or 0.
    pub inline_length: u32,
    /// A `ref struct`.
    pub byref_like: bool,
    pub details: Option<DetailsId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GenericParam {
    pub name: NameId,
    /// ECMA-335 `GenericParamAttributes`: variance and special constraints.
    pub flags: u16,
    pub constraints: Vec<TypeId>,
}

/// An explicit interface implementation or override.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub declaration: MethodRefId,
    pub implementation: MethodRefId,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldDef {
    pub name: NameId,
    /// ECMA-335 `FieldAttributes`.
    pub flags: u16,
    pub ty: TypeId,
    /// `FieldOffset`, under explicit layout.
    pub offset: Option<u32>,
    /// The value of a `const` or an enum member.
    pub constant: Option<Constant>,
    /// The bytes that a static field starts with.
    pub data: Option<BlobId>,
    pub details: Option<DetailsId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Null,
    /// A number, `bool` or `char`: its little-endian bits, zero-extended.
    Bits(Primitive, u64),
    String(LiteralId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MethodDef {
    pub name: NameId,
    pub owner: ClassId,
    /// ECMA-335 `MethodAttributes`.
    pub flags: u16,
    /// ECMA-335 `MethodImplAttributes`.
    pub impl_flags: u16,
    pub signature: SignatureId,
    /// None for an abstract, `extern` or runtime-provided method.
    pub body: Option<BodyId>,
    pub details: Option<DetailsId>,
}

/// What a search among a class's fields or methods reads of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemberHead<'a> {
    /// It is only compared, so it has not been checked to be UTF-8.
    pub name: &'a [u8],
    pub flags: u16,
}

/// What only reflection, the verifier and a failed search read, kept apart so that loading does not decode it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub attributes: Vec<Attribute>,
    /// A method's type parameters.
    pub generics: Vec<GenericParam>,
    /// A method's parameters: none, or one for each in its signature.
    pub params: Vec<Param>,
    /// The method is marked `UnscopedRef`: a byref into `this` may be returned.
    pub unscoped_this: bool,
    /// The method does not write to the struct that `this` points to.
    pub readonly_this: bool,
    /// The method's result, or the field, is a `ref readonly`: a byref that is not stored through.
    pub readonly_ref: bool,
    pub properties: Vec<Property>,
    pub events: Vec<Event>,
    /// Those on a field's type.
    pub modifiers: Vec<Modifier>,
    /// The classes that a module no longer has, each as the [`Type::Extern`] that it has become.
    pub forwards: Vec<TypeId>,
    /// The other modules' classes that a module takes to be structs or enums. It matters only if one is missing.
    pub value_types: Vec<TypeId>,
    /// The assemblies that a module was compiled against, and its own if that has a culture or a key.
    pub identities: Vec<Identity>,
    /// A module's `ModuleVersionId`.
    pub version_id: Option<BlobId>,
}

/// The part of a method's [`Details`] that says what it may do with byrefs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByrefMarks {
    pub unscoped_this: bool,
    pub readonly_this: bool,
    pub readonly_ref: bool,
    pub params: Vec<ParamMarks>,
}

/// The same part of a [`Param`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ParamMarks {
    pub flags: u16,
    pub scope: Scope,
    pub readonly_ref: bool,
}

impl Details {
    pub fn byref_marks(&self) -> ByrefMarks {
        let Self { unscoped_this, readonly_this, readonly_ref, .. } = *self;
        let marks = |&Param { flags, scope, readonly_ref, .. }: &Param| ParamMarks { flags, scope, readonly_ref };
        ByrefMarks { unscoped_this, readonly_this, readonly_ref, params: self.params.iter().map(marks).collect() }
    }
}

/// An assembly's full name. Only reflection shows it: references are bound by the simple name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub name: NameId,
    pub version: [u16; 4],
    pub culture: Option<NameId>,
    /// A public key, or its token.
    pub key: Option<BlobId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub constructor: MethodRefId,
    /// Encoded as in ECMA-335 II.23.3.
    pub arguments: BlobId,
    pub target: AttributeTarget,
}

/// What an attribute is on: the declaration that lists it, or a part of that with no list of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttributeTarget {
    #[default]
    Whole,
    /// A method's.
    Result,
    /// The module, as opposed to its assembly.
    Module,
    /// A class's or a method's, by position.
    TypeParameter(u16),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Param {
    pub name: NameId,
    /// ECMA-335 `ParamAttributes`.
    pub flags: u16,
    pub scope: Scope,
    /// An `in` or `ref readonly` parameter: a byref that is not stored through.
    pub readonly_ref: bool,
    pub default: Option<Constant>,
    pub attributes: Vec<Attribute>,
}

crate::enum_with_codes! {
    /// How long a byref passed in a parameter may be kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Scope {
        #[default]
        Default = 0,
        Scoped = 1,
        Unscoped = 2,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: NameId,
    pub getter: Option<MethodId>,
    pub setter: Option<MethodId>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: NameId,
    pub ty: TypeId,
    pub adder: Option<MethodId>,
    pub remover: Option<MethodId>,
    pub attributes: Vec<Attribute>,
}

/// A field of `owner` or of a class that it inherits from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldRef {
    pub owner: TypeId,
    pub name: NameId,
    /// As declared: a `ClassParam` here is one of the owner's.
    pub ty: TypeId,
}

/// A method of `owner` or of a class that it inherits from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodRef {
    pub owner: TypeId,
    pub name: NameId,
    /// As declared: type parameters here are the owner's and the method's own.
    pub signature: SignatureId,
    pub type_args: Vec<TypeId>,
    /// Selects the implementation that this type has. The receiver, if any, is then a byref to that type.
    pub constraint: Option<TypeId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    /// The first registers receive `this` and the arguments. The rest must be written before they are read.
    ///
    /// A register's type gives only its kind. Small integers, `bool`, `char` and `u32` mean `i32`; `u64`, native
    /// integers and pointers mean `i64`; an enum means its underlying kind; any reference type means `ref`.
    /// Byrefs and other value types mean exactly themselves.
    pub registers: Vec<TypeId>,
    /// Variables that live in memory, where a byref can point. They have exactly these types, and start zeroed.
    pub locals: Vec<TypeId>,
    pub code: Vec<Instr>,
    /// Tried in order, so inner handlers come first. Several entries may share one target.
    pub handlers: Vec<Handler>,
    /// Sorted by instruction.
    pub lines: Vec<LinePoint>,
}

impl Body {
    /// The first size of an arena for working on one: enough for nearly any, and small enough to be quick to allocate.
    pub const SCRATCH_SIZE: usize = 15 << 10;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    /// The instructions that it protects.
    pub start: Label,
    pub end: Label,
    pub kind: HandlerKind,
    pub target: Label,
    /// Receives the exception, at `target` and at a filter's entry.
    pub exception: Reg,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandlerKind {
    Catch(TypeId),
    /// Code from here to an `end.filter` decides. It sees the method's locals, but none of its registers.
    Filter(Label),
    /// Runs while an exception passes, and ends with `resume`. `state` is an `i32` that `resume` takes back.
    /// A `finally` block is one of these, plus a copy on each normal way out.
    Fault {
        state: Reg,
    },
}

/// Instructions from `start` to the next point come from this source line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinePoint {
    pub start: Label,
    pub file: NameId,
    pub line: u32,
}
