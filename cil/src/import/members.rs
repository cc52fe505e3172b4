//! Field and method tokens, with the types that they have at the place of use.

use interp_bytecode::{
    BlobId, FieldDef, FieldId, FieldRef, FieldRefId, MethodId, MethodRef, MethodRefId, SignatureId, Type, TypeId,
};

use super::definitions::{MethodOutline, STATIC_FIELD, method_id};
use super::outlines::{class_id, declaring_class};
use super::types::{FIELD_SIGNATURE, is_managed};
use super::{Importer, TYPES};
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

pub struct Callee<'a> {
    /// That of the reference with no constraint.
    pub id: MethodRefId,
    pub owner: TypeId,
    pub has_this: bool,
    pub params: &'a [TypeId],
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
    /// With its element.
    CreateSpan(TypeId),
    /// The `(void*, int)` constructor of a span of this element.
    SpanFromPointer(TypeId),
    SpanItem,
    /// These two have the type of the buffer.
    InlineSpan(TypeId),
    InlineElement(TypeId),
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
    #[inline]
    pub fn field(&mut self, token: Token) -> Result<Field> {
        self.fields.get(token).copied().map_or_else(|| self.import_field(token), Ok).copied()
    }

    #[inline(never)]
    fn import_field(&mut self, token: Token) -> Result<&'a Field> {
        let row = self.metadata.row(token)?;
        if !matches!(row.table, Table::Field | Table::MemberRef) {
            return Err(malformed!("field token"));
        }
        let owner = self.member_owner(row)?;
        let is_defined_here = row.table == Table::Field;
        let (name, declared, data) = if is_defined_here
            && let Ok(&FieldDef { name, ty, data, .. }) = self.field_def(FieldId(row.index as u32))
        {
            (name, ty, data)
        } else {
            // A definition may be damaged in a part that no use of it needs, such as its constant.
            let (name, ty) = (self.name(row, 1)?, self.field_signature(row.blob(2)?)?);
            (name, ty, if is_defined_here { self.field_data(row, ty)? } else { None })
        };
        let is_known_static = is_defined_here && row.number(0) as u16 & STATIC_FIELD != 0;
        let id = FieldRefId(self.builder.data.field_refs.len() as u32);
        self.builder.data.field_refs.push(FieldRef { owner, name, ty: declared });
        let field = self.arena.alloc(Field { id, ty: self.substitute(declared, owner, &[]), data, is_known_static });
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
            _ => Err(malformed!("member token")),
        }
    }

    /// The type that a method token names a member of. Its signature is left unread.
    pub fn callee_owner(&mut self, token: Token) -> Result<TypeId> {
        if let Some(callee) = self.callees.get(token) {
            return Ok(callee.owner);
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
        let (owner, name, signature, column) = match row.table {
            Table::MethodDef => {
                let &MethodOutline { name, owner, signature, .. } = self.method_outline(method_id(row))?;
                (self.own_type(owner)?, name, signature, 4)
            }
            Table::MemberRef => (self.member_owner(row)?, self.name(row, 1)?, self.signature_id(row, 2), 2),
            _ => return Err(malformed!("method token")),
        };
        // Taking the bytes again pays for this use's copy of the parameters.
        Ok((MethodRef { owner, name, signature, type_args, constraint: None }, !is_managed(row.blob(column)?)))
    }

    #[inline]
    pub fn callee(&mut self, token: Token) -> Result<&'a Callee<'a>> {
        self.callees.get(token).copied().map_or_else(|| self.import_callee(token), Ok)
    }

    #[inline(never)]
    fn import_callee(&mut self, token: Token) -> Result<&'a Callee<'a>> {
        let (arena, (reference, is_varargs)) = (self.arena, self.method_reference(token)?);
        let (owner, signature) = (reference.owner, self.signature(reference.signature)?);
        let (has_this, result, params) =
            (signature.has_this, signature.result, arena.alloc_slice_copy(&signature.params));
        for param in params.iter_mut() {
            *param = self.type_at_use(*param, owner, &reference.type_args);
        }
        let result = self.type_at_use(result, owner, &reference.type_args);
        let callee = arena.alloc(Callee {
            id: MethodRefId(self.builder.data.method_refs.len() as u32),
            owner,
            has_this,
            result: (result != TYPES.void).then_some(result),
            is_varargs,
            builtin: self.builtin(&reference, params),
            params,
        });
        self.builder.data.method_refs.push(reference);
        self.callees.insert(token, callee);
        Ok(callee)
    }

    #[inline]
    pub fn method_id(&mut self, callee: &Callee, constraint: Option<TypeId>) -> MethodRefId {
        if constraint.is_none() {
            return callee.id;
        }
        let plain = self.builder.data.method_refs[callee.id.index()].clone();
        self.builder.method_ref(MethodRef { constraint, ..plain })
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

    /// Gives `visit` the type of each local, and whether it pins what it refers to.
    pub fn locals(&mut self, token: Token, visit: impl FnMut(TypeId, bool)) -> Result<()> {
        if token.is_null() { Ok(()) } else { self.local_list(self.stand_alone_signature(token)?.blob(0)?, visit) }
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
        let owner = || self.class_name(method.owner);
        match (name, params, &method.type_args[..]) {
            ("GetTypeFromHandle", [_], _) if owner() == "System.Type" => Some(Builtin::TypeFromHandle),
            ("InitializeArray", [_, _], _) if owner() == HELPERS => Some(Builtin::InitializeArray),
            ("CreateSpan", [_], &[element]) if owner() == HELPERS => Some(Builtin::CreateSpan(element)),
            (".ctor", &[start, _], _)
                if matches!(self.shape(start), Type::Pointer(_))
                    && matches!(owner(), "System.Span`1" | "System.ReadOnlySpan`1") =>
            {
                first_type_arg.map(Builtin::SpanFromPointer)
            }
            ("get_Item", [_], _) if owner() == "System.ReadOnlySpan`1" => Some(Builtin::SpanItem),
            (".ctor", ..) => Some(Builtin::Constructor),
            (_, [_] | [_, _], &[buffer, _]) => inline_array_helper(owner(), name).map(|builtin| builtin(buffer)),
            _ => None,
        }
    }

    /// Roslyn's inline-array helpers are unverifiable, and every call to one becomes an instruction.
    pub fn is_inline_array_helper(&mut self, method: MethodId) -> Result<bool> {
        let &MethodOutline { name, owner, .. } = self.method_outline(method)?;
        if !self.text(name).starts_with("InlineArray") {
            return Ok(false);
        }
        let class = self.outline(owner)?;
        Ok(inline_array_helper(self.text(class.name), self.text(name)).is_some())
    }

    fn stand_alone_signature(&self, token: Token) -> Result<Row<'a>> {
        self.metadata
            .row(token)
            .ok()
            .filter(|row| row.table == Table::StandAloneSig)
            .ok_or(malformed!("signature token"))
    }
}

fn inline_array_helper(owner: &str, name: &str) -> Option<fn(TypeId) -> Builtin> {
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
