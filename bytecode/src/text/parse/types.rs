//! Parses types, signatures, constants, and references to fields and methods.

use super::Parser;
use crate::binary::{Extent, type_parts};
use crate::text::lexer::Kind;
use crate::text::{CONSTRUCTOR, Parsed, integer_format};
use crate::*;

impl Parser<'_> {
    pub(super) fn intern(&mut self, ty: Type) -> Parsed<TypeId> {
        let extent = Extent::of(type_parts(&ty, &self.builder.data).map(|part| self.extents[part.index()]));
        if !extent.is_allowed() {
            return self.type_too_large();
        }
        let id = self.builder.ty(ty);
        self.extents.resize(self.builder.data.types.len(), extent);
        Ok(id)
    }

    fn type_too_large<T>(&self) -> Parsed<T> {
        let message = format!("a type may be at most {MAX_TYPE_DEPTH} deep, with at most {MAX_TYPE_SIZE} parts");
        self.error_at(self.token.at, message)
    }

    pub(super) fn ty(&mut self) -> Parsed<TypeId> {
        // A function pointer in parentheses takes two levels here for one of depth.
        if self.nesting == 2 * MAX_TYPE_DEPTH {
            return self.type_too_large();
        }
        self.nesting += 1;
        let mut ty = self.simple_type()?;
        while let Some(wrapped) = self.type_suffix(ty)? {
            ty = self.intern(wrapped)?;
        }
        self.nesting -= 1;
        Ok(ty)
    }

    fn simple_type(&mut self) -> Parsed<TypeId> {
        let ty = if let Some(primitive) = Primitive::from_keyword(self.token.text) {
            self.advance();
            Type::Primitive(primitive)
        } else if self.eat("!") {
            Type::ClassParam(self.u16()?)
        } else if self.eat("!!") {
            Type::MethodParam(self.u16()?)
        } else if self.eat("fn") {
            Type::FunctionPointer(self.signature(false, 0)?)
        } else if self.eat("[") {
            let assembly = self.name("an assembly's name")?;
            self.expect("]")?;
            Type::Extern { assembly, name: self.name("a class's name")? }
        } else if self.eat("(") {
            let inner = self.ty()?;
            return self.expect(")").map(|()| inner);
        } else {
            let class = self.mention("a type")?;
            return Ok(self.named_type(class));
        };
        self.intern(ty)
    }

    fn type_suffix(&mut self, ty: TypeId) -> Parsed<Option<Type>> {
        Ok(Some(if self.eat("&") {
            Type::ByRef(ty)
        } else if self.eat("*") {
            Type::Pointer(ty)
        } else if self.eat("<") {
            Type::Instance { generic: ty, args: self.list(">", Self::ty)? }
        } else if self.eat("[") {
            let mut rank = 1;
            let starred = self.eat("*");
            while !starred && rank < u8::MAX && self.eat(",") {
                rank += 1;
            }
            self.expect("]")?;
            if starred || rank > 1 { Type::MultiArray { element: ty, rank } } else { Type::Array(ty) }
        } else {
            return Ok(None);
        }))
    }

    /// Parses any number of `modopt(Class, position, part)` and `modreq(…)`. A number that is left out is 0.
    pub(super) fn modifiers(&mut self) -> Parsed<Vec<Modifier>> {
        let mut modifiers = Vec::new();
        while matches!(self.token.text, "modopt" | "modreq") {
            let is_required = self.advance().text == "modreq";
            self.expect("(")?;
            let class = self.ty()?;
            let position = self.after(",", Self::u16)?.unwrap_or(0);
            let part = self.after(",", Self::u16)?.unwrap_or(0);
            self.expect(")")?;
            modifiers.push(Modifier { is_required, class, position, part });
        }
        Ok(modifiers)
    }

    /// Parses `generic 2 modifiers (this, …) -> result`, given what holds where `generic` and `this` are left out.
    /// `receiver` parses what follows `this`.
    pub(super) fn signature_with(
        &mut self,
        mut has_this: bool,
        generics: usize,
        mut receiver: impl FnMut(&mut Self) -> Parsed<()>,
        mut param: impl FnMut(&mut Self) -> Parsed<TypeId>,
    ) -> Parsed<Signature> {
        let generic_count = match self.after("generic", Self::u16)? {
            Some(count) => count,
            None => generics.try_into().or_else(|_| self.error_at(self.token.at, "too many type parameters"))?,
        };
        let modifiers = self.modifiers()?;
        self.expect("(")?;
        let mut first = true;
        let items = self.list(")", |this| {
            if !std::mem::take(&mut first) || !matches!(this.token.text, "this" | "static") {
                return param(this).map(Some);
            }
            has_this = this.advance().text == "this";
            receiver(this).map(|()| None)
        })?;
        let result = if self.eat("->") { self.ty()? } else { self.intern(Type::Primitive(Primitive::Void))? };
        Ok(Signature { has_this, generic_count, params: items.into_iter().flatten().collect(), result, modifiers })
    }

    pub(super) fn signature(&mut self, has_this: bool, generics: usize) -> Parsed<SignatureId> {
        let signature = self.signature_with(has_this, generics, |_| Ok(()), Self::ty)?;
        Ok(self.builder.signature(signature))
    }

    pub(super) fn field_ref(&mut self) -> Parsed<FieldRefId> {
        let owner = self.ty()?;
        self.expect("::")?;
        let at = self.token.at;
        let name = self.name("a field's name")?;
        Ok(match self.after(":", Self::ty)? {
            Some(ty) => self.builder.field_ref(FieldRef { owner, name, ty }),
            None => self.untyped_field_ref(FieldRef { owner, name, ty: TypeId::default() }, at),
        })
    }

    pub(super) fn method_ref(&mut self) -> Parsed<MethodRefId> {
        let owner = self.ty()?;
        self.expect("::")?;
        let at = self.token.at;
        let name = self.name("a method's name")?;
        let type_args = self.after("<", |this| this.list(">", Self::ty))?.unwrap_or_default();
        let is_constructor = self.builder.data.names[name.index()] == CONSTRUCTOR;
        let has_signature = matches!(self.token.text, "(" | "generic" | "modopt" | "modreq");
        let signature = has_signature.then(|| self.signature(is_constructor, type_args.len())).transpose()?;
        let constraint = self.after("via", Self::ty)?;
        let method = MethodRef { owner, name, signature: signature.unwrap_or_default(), type_args, constraint };
        Ok(if has_signature { self.builder.method_ref(method) } else { self.untyped_method_ref(method, at) })
    }

    /// The value of a field or parameter of type `declared`.
    pub(super) fn constant(&mut self, declared: TypeId) -> Parsed<Constant> {
        if self.eat("null") {
            return Ok(Constant::Null);
        }
        if self.token.kind == Kind::String {
            let units = self.string()?;
            return Ok(Constant::String(self.builder.literal(&units)));
        }
        let primitive = match (Primitive::from_keyword(self.token.text), &self.builder.data.types[declared.index()]) {
            (Some(primitive), _) => {
                self.advance();
                primitive
            }
            (None, &Type::Primitive(primitive)) => primitive,
            _ => return self.expected("a constant, such as `null` or `i32 5`"),
        };
        let bits = match primitive {
            Primitive::F32 => self.float(|value: f32| value.to_bits().into())?,
            Primitive::F64 => self.float(f64::to_bits)?,
            _ if self.eat("bits") => self.integer_bits(64)?,
            _ => self.integer_bits(integer_format(primitive).0)?,
        };
        Ok(Constant::Bits(primitive, bits))
    }
}
