//! Parses the module's header, its classes and their members.

use super::Parser;
use super::body::BodyScope;
use super::link::Mention;
use crate::text::lexer::Kind;
use crate::text::{LINK, NO_ARGUMENTS, Parsed, VALUE_TYPE, flags, is_value_type};
use crate::*;

/// The class whose members are being parsed.
struct OpenClass {
    id: ClassId,
    name: Mention,
    def: ClassDef,
    details: Details,
}

/// A parameter as a method's header declares it.
struct DeclaredParam<'a> {
    details: Option<Param>,
    /// Its name, unless that is in quotes.
    word: Option<&'a str>,
    register: TypeId,
}

impl<'a> Parser<'a> {
    pub(super) fn module(&mut self) -> Parsed<()> {
        self.builder.data.header.name = self.builder.name("module");
        let mut details = Details::default();
        self.skip_newlines();
        while self.token.kind != Kind::End && self.token.text != LINK {
            let attributes = self.attributes()?;
            if self.eat("module") {
                details.attributes = attributes;
                self.header()?;
            } else if matches!(self.token.text, "class" | "struct" | "interface") {
                self.class(attributes)?;
            } else if !attributes.is_empty() {
                return self.expected("`module`, `class`, `struct` or `interface` after attributes");
            } else if self.eat("library") {
                self.links.library = Some(self.name("an assembly's name")?);
            } else if self.eat("entry") {
                self.builder.data.header.entry = Some(self.method_id(None)?);
            } else if self.eat("initializer") {
                self.builder.data.header.initializer = Some(self.method_id(None)?);
            } else if self.eat("resource") {
                let (name, content) = (self.name("the resource's name")?, self.blob()?);
                self.builder.data.header.resources.push(Resource { name, content });
            } else if self.eat("forward") {
                details.forwards.push(self.ty()?);
            } else if self.eat("valuetype") {
                details.value_types.push(self.ty()?);
            } else if self.eat("assembly") {
                details.identities.push(self.identity()?);
            } else if self.eat("mvid") {
                details.version_id = Some(self.blob()?);
            } else if self.eat("section") {
                self.section()?;
            } else {
                return self.expected(
                    "`module`, `library`, `entry`, `initializer`, `resource`, `forward`, `valuetype`, `assembly`, \
                     `mvid`, `section`, `link`, `class`, `struct` or `interface`",
                );
            }
            self.end_statement()?;
        }
        self.builder.data.header.details = self.keep(details);
        Ok(())
    }

    fn header(&mut self) -> Parsed<()> {
        self.builder.data.header.name = self.name("the module's name")?;
        self.builder.data.header.version = self.after("version", Self::version)?.unwrap_or_default();
        Ok(())
    }

    fn version(&mut self) -> Parsed<[u16; 4]> {
        let parts: Option<Vec<u16>> = self.token.text.split('.').map(|part| part.parse().ok()).collect();
        let Some(Ok(version)) = parts.map(Vec::try_into) else {
            return self.expected("a version, such as 1.0.0.0");
        };
        self.advance();
        Ok(version)
    }

    fn identity(&mut self) -> Parsed<Identity> {
        Ok(Identity {
            name: self.name("an assembly's name")?,
            version: self.after("version", Self::version)?.unwrap_or_default(),
            culture: self.after("culture", |this| this.name("a culture's name"))?,
            key: self.after("key", Self::blob)?,
        })
    }

    fn blob(&mut self) -> Parsed<BlobId> {
        let bytes = self.bytes()?;
        Ok(self.builder.blob(&bytes))
    }

    fn section(&mut self) -> Parsed<()> {
        let at = self.token.at;
        let (name, is_cache) = (self.text("the section's name")?, self.eat("cache"));
        if !is_cache && !Section::ESSENTIAL.contains(&name.as_str()) {
            return self.error_at(at, "a section of an unknown name must be marked `cache`");
        }
        let content = self.bytes()?;
        self.builder.data.sections.push(Section { name, is_cache, content });
        Ok(())
    }

    fn keep(&mut self, details: Details) -> Option<DetailsId> {
        (details != Details::default()).then(|| {
            self.builder.data.details.push(details);
            DetailsId(self.builder.data.details.len() as u32 - 1)
        })
    }

    fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        let mut attributes = Vec::new();
        while self.eat("@") {
            let target = self.after("(", Self::attribute_target)?.unwrap_or_default();
            let constructor = self.method_ref()?;
            let arguments = if self.token.kind == Kind::Bytes { self.bytes()? } else { NO_ARGUMENTS.into() };
            attributes.push(Attribute { constructor, arguments: self.builder.blob(&arguments), target });
            self.skip_newlines();
        }
        Ok(attributes)
    }

    fn attribute_target(&mut self) -> Parsed<AttributeTarget> {
        let target = if self.eat("result") {
            AttributeTarget::Result
        } else if self.eat("module") {
            AttributeTarget::Module
        } else {
            AttributeTarget::TypeParameter(self.u16()?)
        };
        self.expect(")").map(|()| target)
    }

    fn generics(&mut self) -> Parsed<Vec<GenericParam>> {
        let param = |this: &mut Self| {
            Ok(GenericParam {
                flags: this.flags(&flags::GENERIC)? as u16,
                name: this.name("a type parameter's name")?,
                constraints: this.after(":", |this| this.separated("and", Self::ty))?.unwrap_or_default(),
            })
        };
        Ok(self.after("<", |this| this.list(">", param))?.unwrap_or_default())
    }

    fn class(&mut self, attributes: Vec<Attribute>) -> Parsed<()> {
        let keyword = self.advance().text;
        let bits = self.flags(&flags::CLASS)? | if keyword == "interface" { flags::INTERFACE } else { 0 };
        let name = self.mention("the class's name")?;
        let (first_field, first_method) = self.member_counts();
        let def = ClassDef {
            name: name.name,
            flags: bits as u32,
            byref_like: bits & flags::BYREF_LIKE != 0,
            generics: self.generics()?,
            base: self.base(keyword)?,
            interfaces: self.after("implements", |this| this.separated(",", Self::ty))?.unwrap_or_default(),
            ..ClassDef::default()
        };
        let details = Details { attributes, ..Details::default() };
        let mut class = OpenClass { id: self.declare_class(name)?, name, def, details };
        self.after("{", |this| this.block(|this| this.member(&mut class)))?;

        let (field_end, method_end) = self.member_counts();
        let (fields, methods, details) = (first_field..field_end, first_method..method_end, self.keep(class.details));
        self.builder.data.classes.push(ClassDef { fields, methods, details, ..class.def });
        Ok(())
    }

    fn member_counts(&self) -> (u32, u32) {
        (self.builder.data.fields.len() as u32, self.builder.data.methods.len() as u32)
    }

    fn base(&mut self, keyword: &str) -> Parsed<Option<TypeId>> {
        if self.eat("extends") {
            return (!self.eat("none")).then(|| self.ty()).transpose();
        }
        Ok(match keyword {
            "class" => Some(self.intern(Type::Primitive(Primitive::Object))?),
            "struct" => {
                let name = self.builder.name(VALUE_TYPE);
                Some(self.named_type(Mention { name, ordinal: None, at: self.token.at }))
            }
            _ => None,
        })
    }

    fn member(&mut self, class: &mut OpenClass) -> Parsed<()> {
        let attributes = self.attributes()?;
        let inside = Some(class.name);
        let accessor = |this: &mut Self, keyword| this.after(keyword, |this| this.method_id(inside));
        if self.eat("field") {
            self.field(attributes)?;
        } else if self.eat("method") {
            self.method(class, attributes)?;
        } else if self.eat("property") {
            let name = self.name("the property's name")?;
            let (getter, setter) = (accessor(self, "get")?, accessor(self, "set")?);
            class.details.properties.push(Property { name, getter, setter, attributes });
        } else if self.eat("event") {
            let name = self.name("the event's name")?;
            self.expect(":")?;
            let (ty, adder, remover) = (self.ty()?, accessor(self, "add")?, accessor(self, "remove")?);
            class.details.events.push(Event { name, ty, adder, remover, attributes });
        } else if !attributes.is_empty() {
            return self.expected("`field`, `method`, `property` or `event` after attributes");
        } else if self.eat("override") {
            let declaration = self.method_ref()?;
            self.expect("with")?;
            class.def.overrides.push(Override { declaration, implementation: self.method_ref()? });
        } else if self.eat("enclosing") {
            let outer = (!self.eat("none")).then(|| self.mention("a class's name")).transpose()?;
            self.links.enclosing.insert(class.id, outer);
        } else if self.eat("pack") {
            class.def.packing = self.u16()?;
        } else if self.eat("size") {
            class.def.min_size = self.u32()?;
        } else if self.eat("repeat") {
            class.def.inline_length = self.u32()?;
        } else {
            return self.expected("a member, such as `field` or `method`");
        }
        Ok(())
    }

    fn field(&mut self, attributes: Vec<Attribute>) -> Parsed<()> {
        let bits = self.flags(&flags::FIELD)?;
        let (flags, readonly_ref) = (bits as u16, bits & flags::READONLY_REF != 0);
        let name = self.name("the field's name")?;
        let modifiers = self.modifiers()?;
        self.expect(":")?;
        let ty = self.ty()?;
        let offset = self.after("at", Self::u32)?;
        let constant = self.after("=", |this| this.constant(ty))?;
        let data = self.after("data", Self::blob)?;
        let details = self.keep(Details { attributes, readonly_ref, modifiers, ..Details::default() });
        self.builder.data.fields.push(FieldDef { name, flags, ty, offset, constant, data, details });
        Ok(())
    }

    fn method(&mut self, class: &OpenClass, attributes: Vec<Attribute>) -> Parsed<()> {
        let bits = self.flags(&flags::METHOD)?;
        let name = self.name("the method's name")?;
        let generics = self.generics()?;
        let (mut receiver, mut declared) = (None, Vec::new());
        let signature = self.signature_with(
            bits & flags::STATIC == 0,
            generics.len(),
            |this| this.after("as", Self::ty).map(|stated| receiver = stated),
            |this| this.param(&mut declared),
        )?;

        let mut body = None;
        if self.eat("{") {
            self.scope = BodyScope::default();
            if signature.has_this {
                let ty = receiver.map_or_else(|| self.receiver_type(class), Ok)?;
                self.scope.declare_argument(Some("this"), ty);
            }
            declared.iter().for_each(|param| self.scope.declare_argument(param.word, param.register));
            body = Some(self.body()?);
        }

        let mut params = Vec::new();
        if declared.iter().any(|param| param.details.is_some()) {
            let unnamed = Param { name: self.builder.name(""), ..Param::default() };
            params.extend(declared.into_iter().map(|param| param.details.unwrap_or_else(|| unnamed.clone())));
        }
        let details = self.keep(Details {
            attributes,
            generics,
            params,
            unscoped_this: bits & flags::UNSCOPED != 0,
            readonly_this: bits & flags::READONLY_THIS != 0,
            readonly_ref: bits & flags::READONLY_REF != 0,
            ..Details::default()
        });
        let (flags, impl_flags) = (bits as u16, (bits >> flags::IMPL_SHIFT) as u16);
        let signature = self.builder.signature(signature);
        self.builder.data.methods.push(MethodDef {
            name,
            owner: class.id,
            flags,
            impl_flags,
            signature,
            body,
            details,
        });
        Ok(())
    }

    fn param(&mut self, declared: &mut Vec<DeclaredParam<'a>>) -> Parsed<TypeId> {
        let attributes = self.attributes()?;
        let bits = self.flags(&flags::PARAM)?;
        let is_named = self.peek().text == ":" || bits != 0 || !attributes.is_empty();
        let word = (is_named && self.token.kind == Kind::Word).then_some(self.token.text);
        let name = is_named.then(|| self.name("the parameter's name")).transpose()?;
        if is_named {
            self.expect(":")?;
        }
        let ty = self.ty()?;
        let register = self.after("as", Self::ty)?.unwrap_or(ty);
        let default = if is_named { self.after("=", |this| this.constant(ty))? } else { None };
        let scope = match bits & (flags::SCOPED | flags::UNSCOPED) {
            flags::SCOPED => Scope::Scoped,
            flags::UNSCOPED => Scope::Unscoped,
            _ => Scope::Default,
        };
        let readonly_ref = bits & flags::READONLY_REF != 0;
        let details = name.map(|name| Param { name, flags: bits as u16, scope, readonly_ref, default, attributes });
        declared.push(DeclaredParam { details, word, register });
        Ok(ty)
    }

    /// `object`, or for a value type, a byref to it with its own type parameters as arguments.
    fn receiver_type(&mut self, class: &OpenClass) -> Parsed<TypeId> {
        match class.def.base.map(|base| &self.builder.data.types[base.index()]) {
            Some(&Type::Extern { name, .. }) if is_value_type(self.spelling(class.def.name), self.spelling(name)) => {}
            _ => return self.intern(Type::Primitive(Primitive::Object)),
        }
        let mut ty = self.named_type(class.name);
        if !class.def.generics.is_empty() {
            let args = (0..=u16::MAX).take(class.def.generics.len()).map(|index| self.intern(Type::ClassParam(index)));
            let args = args.collect::<Parsed<_>>()?;
            ty = self.intern(Type::Instance { generic: ty, args })?;
        }
        self.intern(Type::ByRef(ty))
    }
}
