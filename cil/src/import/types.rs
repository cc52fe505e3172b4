//! Type tokens and signatures (ECMA-335 II.23.2). Custom modifiers are kept beside the types, not in them.

use interp_bytecode::{ClassId, Modifier, NameId, Primitive, Signature, SignatureId, Type, TypeId};
use smallvec::SmallVec;

use super::kinds::primitive_type;
use super::outlines::Outline;
use super::{Importer, Kind, TYPES};
use crate::error::{CilError, Error, Result, malformed};
use crate::metadata::{Cursor, Row, TYPE_TABLES, Table, Token};

/// How deep types may nest, in a signature or in one another.
const MAX_DEPTH: usize = 100;
const TOO_DEEP: Error = &CilError::Limit { what: "types nest over 100 deep" };

pub(super) const FIELD_SIGNATURE: u8 = 0x06;
const GENERIC: u8 = 0x10;
const HAS_THIS: u8 = 0x20;
const EXPLICIT_THIS: u8 = 0x40;
const VARIABLE_ARGUMENTS: u8 = 0x41;
const PINNED: u8 = 0x45;
const REQUIRED_MODIFIER: u8 = 0x1f;
const OPTIONAL_MODIFIER: u8 = 0x20;
pub(super) const VALUE_TYPE: u8 = 0x11;
pub(super) const CLASS: u8 = 0x12;

/// A place in a signature's bytes, and the modifiers that have been passed.
struct Reader<'b> {
    cursor: Cursor<'b>,
    modifiers: Vec<Modifier>,
    /// What a modifier would stand on, if it came next.
    position: u16,
    part: u16,
}

impl<'b> Reader<'b> {
    fn new(cursor: Cursor<'b>) -> Self {
        Self { cursor, modifiers: Vec::new(), position: 0, part: 0 }
    }
}

pub(super) fn primitive(element_type: u8) -> Option<Primitive> {
    use Primitive::*;
    const FROM_ONE: [Primitive; 14] = [Void, Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, String];
    match element_type {
        0x01..=0x0e => Some(FROM_ONE[usize::from(element_type) - 1]),
        0x18 => Some(ISize),
        0x19 => Some(USize),
        0x1c => Some(Object),
        _ => None,
    }
}

/// Whether a method signature has the ordinary calling convention: neither varargs nor native.
pub(super) fn is_managed(signature: &[u8]) -> bool {
    signature.first().is_some_and(|convention| convention & 0x0f == 0)
}

/// Names a class as `Namespace.Outer+Inner`, and finds the outermost one's row. The namespace follows `name_column`.
pub(super) fn full_name<'a>(
    mut row: Row<'a>,
    name_column: usize,
    enclosing: impl Fn(Row<'a>) -> Result<Option<Row<'a>>>,
) -> Result<(String, Row<'a>)> {
    // Inner classes come first.
    let mut parts = SmallVec::<[(&str, &str); 4]>::new();
    loop {
        if parts.len() == MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let own = row.text(name_column)?;
        parts.push((row.text(name_column + 1)?, own));
        let Some(outer) = enclosing(row)? else { break };
        row = outer;
    }
    let innermost = parts.iter().take_while(|&&part| part == ("", "")).count();
    let mut name = String::with_capacity(parts.iter().map(|(namespace, own)| namespace.len() + own.len() + 2).sum());
    for (depth, (namespace, own)) in parts[innermost..].iter().rev().enumerate() {
        if depth > 0 {
            name.push('+');
        }
        if !namespace.is_empty() {
            name.push_str(namespace);
            name.push('.');
        }
        name.push_str(own);
    }
    Ok((name, row))
}

impl<'a> Importer<'a> {
    #[inline]
    pub fn type_token(&mut self, token: Token) -> Result<TypeId> {
        self.types.get(token).copied().map_or_else(|| self.import_type(token), Ok)
    }

    #[inline(never)]
    fn import_type(&mut self, token: Token) -> Result<TypeId> {
        let row = self.metadata.row(token)?;
        let ty = match row.table {
            Table::TypeDef => self.class_type(ClassId(row.index as u32))?,
            Table::TypeRef => self.extern_type(row)?,
            Table::TypeSpec => {
                self.read_type(&mut Reader::new(Cursor::new(row.blob(0)?, malformed!("signature"))), 0)?
            }
            _ => return Err(malformed!("type token")),
        };
        self.types.insert(token, ty);
        Ok(ty)
    }

    fn class_type(&mut self, class: ClassId) -> Result<TypeId> {
        let name = self.outline(class)?.name;
        let primitive = if self.is_corelib { Primitive::from_class_name(self.text(name)) } else { None };
        Ok(self.ty(primitive.map_or(Type::Class(class), Type::Primitive)))
    }

    /// A class as its own code sees it: instantiated over its own type parameters.
    pub(super) fn own_type(&mut self, class: ClassId) -> Result<TypeId> {
        if let Some(&Outline { own_type: Some(own), .. }) = self.outlines.get(class.0) {
            return Ok(own);
        }
        let mut own = self.class_type(class)?;
        let count = self.class_row(class)?.listed_in(Table::GenericParam)?.len();
        if count > 0 {
            let args = (0..count).map(|index| self.ty(Type::ClassParam(index as u16))).collect();
            own = self.ty(Type::Instance { generic: own, args });
        }
        self.outlines.insert(class.0, Outline { own_type: Some(own), ..*self.known_outline(class) });
        Ok(own)
    }

    fn extern_type(&mut self, row: Row) -> Result<TypeId> {
        let (name, outermost) = full_name(row, 1, |row| {
            (row.reference(0)?.table() == Some(Table::TypeRef)).then(|| row.follow(0)).transpose()
        })?;
        if let Some(primitive) = Primitive::from_class_name(&name) {
            return Ok(primitive_type(primitive));
        }
        let assembly = match outermost.reference(0)?.table() {
            Some(Table::AssemblyRef) => self.assembly_name(outermost.follow(0)?, 6)?,
            _ => self.assembly_name,
        };
        Ok(self.named_type(assembly, &name))
    }

    pub(super) fn named_type(&mut self, assembly: NameId, name: &str) -> TypeId {
        let name = self.names.shared(name);
        self.ty(Type::Extern { assembly, name })
    }

    /// A type of the base library that an instruction or signature implies without a token.
    pub fn system_type(&mut self, name: &str) -> Result<TypeId> {
        if self.is_corelib
            && let Some(class) = self.find_class(name)?
        {
            return self.class_type(class);
        }
        let assembly = self.names.shared("System.Runtime");
        Ok(self.named_type(assembly, name))
    }

    fn read_type(&mut self, reader: &mut Reader, depth: usize) -> Result<TypeId> {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let depth = depth + 1;
        let code = match reader.cursor.u8()? {
            prefix @ (VARIABLE_ARGUMENTS | PINNED | REQUIRED_MODIFIER | OPTIONAL_MODIFIER) => {
                self.read_prefixes(reader, prefix)?
            }
            code => code,
        };
        reader.part = reader.part.saturating_add(1);
        let cursor = &mut reader.cursor;
        let ty = match code {
            0x0f => Type::Pointer(self.read_type(reader, depth)?),
            0x10 => Type::ByRef(self.read_type(reader, depth)?),
            VALUE_TYPE | CLASS => return self.read_class(cursor, code),
            0x13 => Type::ClassParam(cursor.compressed()?.try_into().map_err(|_| cursor.error())?),
            0x14 => {
                let (element, cursor) = (self.read_type(reader, depth)?, &mut reader.cursor);
                let rank = cursor.compressed()?.try_into().map_err(|_| cursor.error())?;
                // The sizes and the lower bounds are no part of the type's identity.
                for _list in 0..2 {
                    for _ in 0..cursor.count()? {
                        cursor.compressed()?;
                    }
                }
                Type::MultiArray { element, rank }
            }
            0x15 => {
                let code = cursor.u8()?;
                Type::Instance { generic: self.read_class(cursor, code)?, args: self.read_types(reader, depth)? }
            }
            0x16 => return self.system_type("System.TypedReference"),
            0x1b => {
                let signature = self.read_signature(cursor, depth)?;
                Type::FunctionPointer(self.builder.signature(signature))
            }
            0x1d => Type::Array(self.read_type(reader, depth)?),
            0x1e => Type::MethodParam(cursor.compressed()?.try_into().map_err(|_| cursor.error())?),
            code => return primitive(code).map(primitive_type).ok_or(cursor.error()),
        };
        Ok(self.ty(ty))
    }

    /// Reads what may come before a type, from the byte `code` on, and gives the type's own first byte.
    #[cold]
    fn read_prefixes(&mut self, reader: &mut Reader, mut code: u8) -> Result<u8> {
        loop {
            match code {
                VARIABLE_ARGUMENTS | PINNED => {}
                REQUIRED_MODIFIER | OPTIONAL_MODIFIER => {
                    let token = Token::decode(TYPE_TABLES, reader.cursor.compressed()?).ok_or(reader.cursor.error())?;
                    // A `TypeSpec` could lead back here, so the rare modifier that is one is passed over.
                    if token.table() != Some(Table::TypeSpec) {
                        let (is_required, class) = (code == REQUIRED_MODIFIER, self.type_token(token)?);
                        let Reader { position, part, .. } = *reader;
                        reader.modifiers.push(Modifier { is_required, class, position, part });
                    }
                }
                _ => return Ok(code),
            }
            code = reader.cursor.u8()?;
        }
    }

    fn read_class(&mut self, cursor: &mut Cursor, code: u8) -> Result<TypeId> {
        // Refusing a `TypeSpec` here keeps every type a tree no bigger than its signature.
        let token = Token::decode(TYPE_TABLES, cursor.compressed()?);
        let token = token.filter(|token| token.table_number() != Table::TypeSpec as usize).ok_or(cursor.error())?;
        let ty = self.type_token(token)?;
        match self.shape(ty) {
            Type::Extern { .. } if code == CLASS => return Ok(self.reference_twin(ty)),
            Type::Extern { .. } if code == VALUE_TYPE => self.externs.add_value(token, ty),
            _ => {}
        }
        Ok(ty)
    }

    fn read_types(&mut self, reader: &mut Reader, depth: usize) -> Result<Vec<TypeId>> {
        let count = reader.cursor.count()?;
        let mut types = Vec::with_capacity(count);
        for _ in 0..count {
            types.push(self.read_type(reader, depth)?);
        }
        Ok(types)
    }

    fn read_signature(&mut self, cursor: &mut Cursor, depth: usize) -> Result<Signature> {
        let convention = cursor.u8()?;
        let generic_count = if convention & GENERIC != 0 { cursor.compressed()? } else { 0 };
        let generic_count = generic_count.try_into().map_err(|_| cursor.error())?;
        let count = cursor.count()?;
        let mut reader = Reader::new(cursor.clone());
        let result = self.read_type(&mut reader, depth)?;
        let mut params = Vec::with_capacity(count);
        for _ in 0..count {
            (reader.position, reader.part) = (reader.position.saturating_add(1), 0);
            params.push(self.read_type(&mut reader, depth)?);
        }
        *cursor = reader.cursor;
        // An explicit `this` is the first parameter.
        let has_this = convention & (HAS_THIS | EXPLICIT_THIS) == HAS_THIS;
        Ok(Signature { has_this, generic_count, params, result, modifiers: reader.modifiers })
    }

    /// Numbers the method signature in a column. Its record stays blank until [`Importer::signature`] reads it.
    pub(super) fn signature_id(&mut self, row: Row<'a>, column: usize) -> SignatureId {
        let offset = row.number(column);
        *self.signatures.entry(offset).or_insert_with(|| {
            let (signatures, result) = (&mut self.builder.data.signatures, TYPES.void);
            let id = SignatureId(signatures.len() as u32);
            let (params, modifiers) = Default::default();
            signatures.push(Signature { has_this: false, generic_count: 0, params, result, modifiers });
            self.unread_signatures.insert(id.0, offset);
            id
        })
    }

    #[inline]
    pub fn signature(&mut self, id: SignatureId) -> Result<&Signature> {
        if let Some(&offset) = self.unread_signatures.get(id.0) {
            self.fill_signature(id, offset)?;
        }
        self.builder.data.signatures.get(id.index()).ok_or(malformed!("index"))
    }

    #[inline(never)]
    fn fill_signature(&mut self, id: SignatureId, offset: u32) -> Result<()> {
        if let Some(&error) = self.damaged_signatures.get(&id) {
            return Err(error);
        }
        let blob = self.metadata.blob(offset);
        let read = blob.and_then(|blob| self.read_signature(&mut Cursor::new(blob, malformed!("signature")), 0));
        self.builder.data.signatures[id.index()] =
            read.inspect_err(|error| _ = self.damaged_signatures.insert(id, error))?;
        self.unread_signatures.remove(id.0);
        Ok(())
    }

    /// Numbers and reads the method signature in a column.
    pub(super) fn method_signature(&mut self, row: Row<'a>, column: usize) -> Result<SignatureId> {
        let id = self.signature_id(row, column);
        self.signature(id)?;
        Ok(id)
    }

    pub(super) fn field_signature(&mut self, blob: &[u8]) -> Result<TypeId> {
        Ok(self.modified_field_signature(blob)?.0)
    }

    pub(super) fn modified_field_signature(&mut self, blob: &[u8]) -> Result<(TypeId, Vec<Modifier>)> {
        let mut reader = Reader::new(Cursor::new(blob, malformed!("field signature")));
        if reader.cursor.u8()? != FIELD_SIGNATURE {
            return Err(reader.cursor.error());
        }
        Ok((self.read_type(&mut reader, 0)?, reader.modifiers))
    }

    /// Reads a signature that lists types: a method's locals, or a generic method's arguments.
    pub fn type_list(&mut self, blob: &[u8]) -> Result<Vec<TypeId>> {
        self.read_types(&mut Reader::new(Cursor::at(blob, 1, malformed!("signature"))?), 0)
    }

    /// Gives `visit` the type of each local, and whether it pins what it refers to.
    pub(super) fn local_list(&mut self, blob: &[u8], mut visit: impl FnMut(TypeId, bool)) -> Result<()> {
        let mut reader = Reader::new(Cursor::at(blob, 1, malformed!("signature"))?);
        for _ in 0..reader.cursor.count()? {
            let is_pinned = reader.cursor.rest().first() == Some(&PINNED);
            visit(self.read_type(&mut reader, 0)?, is_pinned);
        }
        Ok(())
    }

    /// The type that a member's declared type has where it is used. A reference type's arguments never matter to a
    /// register, so they are left out of the module.
    #[inline]
    pub(super) fn type_at_use(&mut self, declared: TypeId, owner: TypeId, method_args: &[TypeId]) -> TypeId {
        if self.kind(declared) == Kind::Ref { TYPES.object } else { self.substitute(declared, owner, method_args) }
    }

    pub(super) fn substitute(&mut self, ty: TypeId, owner: TypeId, method_args: &[TypeId]) -> TypeId {
        let class_args = match self.shape(owner) {
            Type::Instance { args, .. } => args.as_slice(),
            _ if method_args.is_empty() => return ty,
            _ => &[],
        };
        let substituted = match *self.shape(ty) {
            Type::Primitive(_) | Type::Class(_) | Type::Extern { .. } => return ty,
            Type::ClassParam(index) => return class_args.get(usize::from(index)).copied().unwrap_or(ty),
            Type::MethodParam(index) => return method_args.get(usize::from(index)).copied().unwrap_or(ty),
            Type::Array(element) => Type::Array(self.substitute(element, owner, method_args)),
            Type::ByRef(pointee) => Type::ByRef(self.substitute(pointee, owner, method_args)),
            Type::Pointer(pointee) => Type::Pointer(self.substitute(pointee, owner, method_args)),
            Type::MultiArray { element, rank } => {
                Type::MultiArray { element: self.substitute(element, owner, method_args), rank }
            }
            Type::Instance { generic, ref args } => {
                let mut args = args.clone();
                args.iter_mut().for_each(|arg| *arg = self.substitute(*arg, owner, method_args));
                Type::Instance { generic, args }
            }
            Type::FunctionPointer(signature) => {
                let mut signature = self.builder.data.signatures[signature.index()].clone();
                for ty in signature.params.iter_mut().chain([&mut signature.result]) {
                    *ty = self.substitute(*ty, owner, method_args);
                }
                Type::FunctionPointer(self.builder.signature(signature))
            }
        };
        self.ty(substituted)
    }
}
