//! Prints types, signatures, constants, and references to classes, fields and methods.

use super::{Printed, Printer};
use crate::text::{BASE_NAMESPACE, CONSTRUCTOR, integer_format};
use crate::*;

impl<'a> Printer<'a> {
    pub(super) fn type_at(&self, id: TypeId) -> &'a Type {
        &self.data.types[id.index()]
    }

    /// How many earlier classes have the same name.
    fn class_ordinal(&self, id: ClassId) -> usize {
        self.classes[self.spelling(self.data.classes[id.index()].name)].partition_point(|&other| other < id)
    }

    pub(super) fn class_name(&mut self, id: ClassId) -> Printed {
        self.name(self.data.classes[id.index()].name)?;
        self.after("#", Some(self.class_ordinal(id)).filter(|&ordinal| ordinal > 0), Self::put)
    }

    /// The name of a class of any module.
    pub(super) fn name_of(&self, id: TypeId) -> Option<&'a str> {
        match *self.type_at(id) {
            Type::Class(class) => Some(self.spelling(self.data.classes[class.index()].name)),
            Type::Extern { name, .. } => Some(self.spelling(name)),
            _ => None,
        }
    }

    /// Whether the assembler finds this type by its name alone.
    pub(super) fn needs_only_name(&self, id: TypeId) -> bool {
        match *self.type_at(id) {
            Type::Class(class) => self.class_ordinal(class) == 0,
            Type::Extern { assembly, name } => {
                let (assembly, name) = (self.spelling(assembly), self.spelling(name));
                assembly == self.library && name.starts_with(BASE_NAMESPACE) && !self.classes.contains_key(name)
            }
            _ => false,
        }
    }

    pub(super) fn types(&mut self, marks: [&str; 3], types: &[TypeId]) -> Printed {
        self.list(marks, types.iter().copied(), Self::ty)
    }

    pub(super) fn ty(&mut self, id: TypeId) -> Printed {
        match *self.type_at(id) {
            Type::Primitive(primitive) => self.put(primitive.keyword()),
            Type::Class(class) => self.class_name(class),
            Type::Extern { assembly, name } => {
                self.list(["[", "", "]"], (!self.needs_only_name(id)).then_some(assembly), Self::name)?;
                self.name(name)
            }
            Type::Instance { generic, ref args } => {
                self.suffixed(generic, "<")?;
                self.types(["", ", ", ""], args)?;
                self.put('>')
            }
            Type::Array(element) => self.suffixed(element, "[]"),
            Type::MultiArray { element, rank: ..=1 } => self.suffixed(element, "[*]"),
            Type::MultiArray { element, rank } => {
                self.suffixed(element, &format!("[{}]", ",".repeat(rank as usize - 1)))
            }
            Type::ByRef(target) => self.suffixed(target, "&"),
            Type::Pointer(target) => self.suffixed(target, "*"),
            Type::FunctionPointer(signature) => {
                self.put("fn")?;
                self.signature(signature, false, 0)
            }
            Type::ClassParam(index) => self.put(format_args!("!{index}")),
            Type::MethodParam(index) => self.put(format_args!("!!{index}")),
        }
    }

    /// A function pointer needs parentheses here, or the suffix would go to its result.
    fn suffixed(&mut self, ty: TypeId, suffix: &str) -> Printed {
        let [open, close] = if let Type::FunctionPointer(_) = self.type_at(ty) { ["(", ")"] } else { ["", ""] };
        self.types([open, "", close], &[ty])?;
        self.put(suffix)
    }

    pub(super) fn modifiers(&mut self, modifiers: &[Modifier]) -> Printed {
        for &Modifier { is_required, class, position, part } in modifiers {
            self.put(if is_required { " modreq(" } else { " modopt(" })?;
            self.ty(class)?;
            match (position, part) {
                (0, 0) => self.put(')')?,
                (_, 0) => self.put(format_args!(", {position})"))?,
                _ => self.put(format_args!(", {position}, {part})"))?,
            }
        }
        Ok(())
    }

    /// Prints a signature, given what the assembler assumes. `receiver` is the type to state for `this`, if any.
    pub(super) fn signature_with(
        &mut self,
        signature: &Signature,
        (has_this, generics): (bool, usize),
        receiver: Option<TypeId>,
        mut param: impl FnMut(&mut Self, usize) -> Printed,
    ) -> Printed {
        if usize::from(signature.generic_count) != generics {
            self.put(format_args!(" generic {} ", signature.generic_count))?;
        }
        self.modifiers(&signature.modifiers)?;
        self.put('(')?;
        let marked = signature.has_this != has_this || receiver.is_some();
        if marked {
            self.put(if signature.has_this { "this" } else { "static" })?;
            self.after(" as ", receiver, Self::ty)?;
        }
        self.list([if marked { ", " } else { "" }, ", ", ""], 0..signature.params.len(), &mut param)?;
        self.put(')')?;
        let is_void = *self.type_at(signature.result) == Type::Primitive(Primitive::Void);
        self.after(" -> ", (!is_void).then_some(signature.result), Self::ty)
    }

    pub(super) fn signature(&mut self, id: SignatureId, has_this: bool, generics: usize) -> Printed {
        let signature = &self.data.signatures[id.index()];
        self.signature_with(signature, (has_this, generics), None, |this, index| this.ty(signature.params[index]))
    }

    pub(super) fn field_ref(&mut self, id: FieldRefId) -> Printed {
        let field = &self.data.field_refs[id.index()];
        self.suffixed(field.owner, "::")?;
        self.name(field.name)?;
        self.put(": ")?;
        self.ty(field.ty)
    }

    pub(super) fn method_ref(&mut self, id: MethodRefId) -> Printed {
        let method = &self.data.method_refs[id.index()];
        self.suffixed(method.owner, "::")?;
        self.name(method.name)?;
        self.types(["<", ", ", ">"], &method.type_args)?;
        self.signature(method.signature, self.spelling(method.name) == CONSTRUCTOR, method.type_args.len())?;
        self.after(" via ", method.constraint, Self::ty)
    }

    pub(super) fn method_id(&mut self, id: MethodId, inside: Option<ClassId>) -> Printed {
        let MethodDef { name, owner, .. } = self.data.methods[id.index()];
        self.list(["", "", "::"], (inside != Some(owner)).then_some(owner), Self::class_name)?;
        self.name(name)?;
        self.after("#", self.overload_ordinals[id.index()], Self::put)
    }

    pub(super) fn float(&mut self, bits: u64) -> Printed {
        let value = f64::from_bits(bits);
        if value.is_nan() { self.put(format_args!("bits {bits:#x}")) } else { self.put(format_args!("{value:?}")) }
    }

    pub(super) fn constant(&mut self, constant: Constant, declared: TypeId) -> Printed {
        let (primitive, bits) = match constant {
            Constant::Null => return self.put("null"),
            Constant::String(id) => return self.literal(id),
            Constant::Bits(primitive, bits) => (primitive, bits),
        };
        if *self.type_at(declared) != Type::Primitive(primitive) {
            self.put(format_args!("{} ", primitive.keyword()))?;
        }
        let (width, signed) = integer_format(primitive);
        let spare = 64 - width;
        let single = (primitive == Primitive::F32).then_some(f32::from_bits(bits as u32));
        match single {
            _ if bits.leading_zeros() < spare || single.is_some_and(f32::is_nan) => {
                self.put(format_args!("bits {bits:#x}"))
            }
            Some(value) => self.put(format_args!("{value:?}")),
            None if primitive == Primitive::F64 => self.float(bits),
            None if signed => self.put((bits << spare) as i64 >> spare),
            None => self.put(bits),
        }
    }
}
