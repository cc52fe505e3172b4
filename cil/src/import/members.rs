//! Field and method tokens, with the types that they have at the place of use.

use std::cell::OnceCell;
use std::rc::Rc;

use interp_bytecode::{BlobId, FieldRef, FieldRefId, MethodId, MethodRef, MethodRefId, SignatureId, Type, TypeId};

use super::Importer;
use super::definitions::STATIC_FIELD;
use super::outlines::{class_id, declaring_class};
use super::types::{FIELD_SIGNATURE, is_managed};
use crate::error::{Result, malformed};
use crate::metadata::{Row, Table, Token};

#[derive(Clone, Copy)]
pub struct Field {
    pub id: FieldRefId,
    pub ty: TypeId,
    /// The bytes that a static field of this module starts with.
    pub data: Option<BlobId>,
    /// It is a static of this module.
    pub is_known_static: bool,
}

pub struct Callee {
    pub reference: MethodRef,
    /// Interned on first use, so that calls which become instructions leave nothing in the module.
    id: OnceCell<MethodRefId>,
    pub has_this: bool,
    pub params: Vec<TypeId>,
    pub result: Option<TypeId>,
    pub is_varargs: bool,
    pub builtin: Option<Builtin>,
}

/// A method whose calls the translation treats specially.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Constructor,
    TypeFromHandle,
    InitializeArray,
    CreateSpan,
    /// The `(void*, int)` constructor of a span of this element.
    SpanFromPointer(TypeId),
    SpanItem,
    InlineSpan,
    InlineElement,
    MultiNew,
    MultiGet,
    MultiSet,
    MultiAddress,
}

impl Builtin {
    fn of_array(name: &str, rank: u8, params: usize) -> Option<Self> {
        match (name, params.checked_sub(rank.into())?) {
            (".ctor", 0) => Some(Self::MultiNew),
            ("Get", 0) => Some(Self::MultiGet),
            ("Set", 1) => Some(Self::MultiSet),
            ("Address", 0) => Some(Self::MultiAddress),
            _ => None,
        }
    }
}

impl<'a> Importer<'a> {
    pub fn field(&mut self, token: Token) -> Result<Field> {
        if let Some(&field) = self.fields.get(token) {
            return Ok(field);
        }
        let row = self.metadata.row(token)?;
        if !matches!(row.table, Table::Field | Table::MemberRef) {
            return Err(malformed("field token"));
        }
        let (owner, name, declared) =
            (self.member_owner(row)?, self.name(row, 1)?, self.field_signature(row.blob(2)?)?);
        let data = if row.table == Table::Field { self.field_data(row, declared)? } else { None };
        let id = self.builder.field_ref(FieldRef { owner, name, ty: declared });
        let is_known_static = row.table == Table::Field && row.number(0) as u16 & STATIC_FIELD != 0;
        let field = Field { id, ty: self.substitute(declared, owner, &[]), data, is_known_static };
        self.fields.insert(token, field);
        Ok(field)
    }

    /// Whether a token names a field, rather than a method or a type.
    pub fn is_field(&self, token: Token) -> Result<bool> {
        let row = self.metadata.row(token)?;
        Ok(row.table == Table::Field
            || (row.table == Table::MemberRef && row.blob(2)?.first() == Some(&FIELD_SIGNATURE)))
    }

    /// The type that a field, a method or a reference to one is a member of.
    pub(super) fn member_owner(&mut self, member: Row) -> Result<TypeId> {
        match member.table {
            Table::Field | Table::MethodDef => self.own_type(class_id(declaring_class(member)?)),
            Table::MemberRef => match member.follow(0)? {
                // A call with variable arguments names the method that it extends.
                method if method.table == Table::MethodDef => self.member_owner(method),
                parent => self.type_token(parent.token()),
            },
            _ => Err(malformed("member token")),
        }
    }

    /// The type that a method token names a member of. Its signature is left unread.
    pub fn callee_owner(&mut self, token: Token) -> Result<TypeId> {
        if let Some(callee) = self.callees.get(token) {
            return Ok(callee.reference.owner);
        }
        let row = self.metadata.row(token)?;
        self.member_owner(if row.table == Table::MethodSpec { row.follow(0)? } else { row })
    }

    /// Also tells whether the method takes variable arguments.
    fn method_reference(&mut self, token: Token) -> Result<(MethodRef, bool)> {
        let mut row = self.metadata.row(token)?;
        let mut type_args = Vec::new();
        if row.table == Table::MethodSpec {
            type_args = self.type_list(row.blob(1)?)?;
            row = row.follow(0)?;
        }
        let (name_column, column) = match row.table {
            Table::MethodDef => (3, 4),
            Table::MemberRef => (1, 2),
            _ => return Err(malformed("method token")),
        };
        let (owner, name) = (self.member_owner(row)?, self.name(row, name_column)?);
        let signature = self.method_signature(row, column)?;
        Ok((MethodRef { owner, name, signature, type_args, constraint: None }, !is_managed(row.blob(column)?)))
    }

    pub(super) fn method_token(&mut self, token: Token) -> Result<MethodRefId> {
        let (reference, _) = self.method_reference(token)?;
        Ok(self.builder.method_ref(reference))
    }

    pub fn callee(&mut self, token: Token) -> Result<Rc<Callee>> {
        if let Some(callee) = self.callees.get(token) {
            return Ok(callee.clone());
        }
        let (reference, is_varargs) = self.method_reference(token)?;
        let mut signature = self.builder.data.signatures[reference.signature.index()].clone();
        for ty in signature.params.iter_mut().chain([&mut signature.result]) {
            *ty = self.type_at_use(*ty, reference.owner, &reference.type_args);
        }
        let callee = Rc::new(Callee {
            id: OnceCell::new(),
            has_this: signature.has_this,
            result: Some(signature.result).filter(|&result| result != self.common.void),
            is_varargs,
            builtin: self.builtin(&reference, &signature.params),
            params: signature.params,
            reference,
        });
        self.callees.insert(token, callee.clone());
        Ok(callee)
    }

    pub fn method_id(&mut self, callee: &Callee, constraint: Option<TypeId>) -> MethodRefId {
        let mut intern = || self.builder.method_ref(MethodRef { constraint, ..callee.reference.clone() });
        if constraint.is_some() { intern() } else { *callee.id.get_or_init(intern) }
    }

    /// The signature of a `calli`, and whether it calls native code. None if it takes variable arguments.
    pub fn indirect_signature(&mut self, token: Token) -> Result<Option<(SignatureId, bool)>> {
        const VARIABLE_ARGUMENTS: u8 = 0x05;
        let row = self.stand_alone_signature(token)?;
        let blob = row.blob(0)?;
        if blob.first().is_some_and(|convention| convention & 0x0f == VARIABLE_ARGUMENTS) {
            return Ok(None);
        }
        Ok(Some((self.method_signature(row, 0)?, !is_managed(blob))))
    }

    pub fn locals(&mut self, token: Token) -> Result<Vec<(TypeId, bool)>> {
        if token.is_null() { Ok(Vec::new()) } else { self.local_list(self.stand_alone_signature(token)?.blob(0)?) }
    }

    fn builtin(&self, method: &MethodRef, params: &[TypeId]) -> Option<Builtin> {
        const HELPERS: &str = "System.Runtime.CompilerServices.RuntimeHelpers";
        let name = self.text(method.name);
        let first_type_arg = match self.shape(method.owner) {
            Type::Instance { args, .. } => args.first().copied(),
            Type::MultiArray { rank, .. } => return Builtin::of_array(name, *rank, params.len()),
            Type::Array(_) => return Builtin::of_array(name, 1, params.len()),
            _ => None,
        };
        match (self.class_name(method.owner), name, params) {
            ("System.Type", "GetTypeFromHandle", [_]) => Some(Builtin::TypeFromHandle),
            (HELPERS, "InitializeArray", [_, _]) => Some(Builtin::InitializeArray),
            (HELPERS, "CreateSpan", [_]) if method.type_args.len() == 1 => Some(Builtin::CreateSpan),
            ("System.Span`1" | "System.ReadOnlySpan`1", ".ctor", &[start, _])
                if matches!(self.shape(start), Type::Pointer(_)) =>
            {
                first_type_arg.map(Builtin::SpanFromPointer)
            }
            ("System.ReadOnlySpan`1", "get_Item", [_]) => Some(Builtin::SpanItem),
            (_, ".ctor", _) => Some(Builtin::Constructor),
            (owner, _, [_] | [_, _]) if method.type_args.len() == 2 => inline_array_helper(owner, name),
            _ => None,
        }
    }

    /// Roslyn's inline-array helpers are unverifiable, and every call to one becomes an instruction.
    pub fn is_inline_array_helper(&mut self, method: MethodId) -> Result<bool> {
        let row = self.method_row(method)?;
        if !row.text_bytes(3)?.starts_with(b"InlineArray") {
            return Ok(false);
        }
        let class = self.outline(class_id(declaring_class(row)?))?;
        Ok(inline_array_helper(self.text(class.name), row.text(3)?).is_some())
    }

    fn stand_alone_signature(&self, token: Token) -> Result<Row<'a>> {
        self.metadata
            .row(token)
            .ok()
            .filter(|row| row.table == Table::StandAloneSig)
            .ok_or(malformed("signature token"))
    }
}

fn inline_array_helper(owner: &str, name: &str) -> Option<Builtin> {
    if owner != "<PrivateImplementationDetails>" {
        return None;
    }
    match name.strip_prefix("InlineArray")? {
        "AsSpan" | "AsReadOnlySpan" => Some(Builtin::InlineSpan),
        "ElementRef" | "ElementRefReadOnly" | "FirstElementRef" | "FirstElementRefReadOnly" => {
            Some(Builtin::InlineElement)
        }
        _ => None,
    }
}
