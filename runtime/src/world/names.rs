//! Names of classes and members: as C# writes them, for traces and errors, and as reflection gives them.

use std::fmt::{self, Write};

use interp_bytecode::Primitive;

use super::{Class, ClassData, DefinitionData, FieldData, Form, MethodData, Thunk, deeply};

pub(crate) fn csharp_keyword(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Void => "void",
        Primitive::Bool => "bool",
        Primitive::Char => "char",
        Primitive::I8 => "sbyte",
        Primitive::U8 => "byte",
        Primitive::I16 => "short",
        Primitive::U16 => "ushort",
        Primitive::I32 => "int",
        Primitive::U32 => "uint",
        Primitive::I64 => "long",
        Primitive::U64 => "ulong",
        Primitive::F32 => "float",
        Primitive::F64 => "double",
        Primitive::ISize => "nint",
        Primitive::USize => "nuint",
        Primitive::String => "string",
        Primitive::Object => "object",
    }
}

impl DefinitionData {
    /// The namespace, and the rest of the full name.
    pub fn split_name(&self) -> (&'static str, &'static str) {
        let outermost = self.name.find(['+', '<']).unwrap_or(self.name.len());
        self.name[..outermost].rfind('.').map_or(("", self.name), |dot| (&self.name[..dot], &self.name[dot + 1..]))
    }
}

fn write_args(f: &mut fmt::Formatter<'_>, args: &[Class]) -> fmt::Result {
    for (index, arg) in args.iter().enumerate() {
        write!(f, "{}{arg}", if index == 0 { "<" } else { ", " })?;
    }
    if args.is_empty() { Ok(()) } else { f.write_char('>') }
}

/// Without its namespace: `List<int>.Enumerator`.
impl fmt::Display for ClassData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Named(definition, _) if !self.is_short() => write!(f, "{}<...>", definition.split_name().1),
            _ if !self.is_short() => f.write_str("..."),
            Form::Named(definition, args) => {
                if let Some(primitive) = definition.primitive {
                    return f.write_str(csharp_keyword(primitive));
                }
                let mut args = &args[..];
                for (index, part) in definition.split_name().1.split('+').enumerate() {
                    let (name, arity) = part.rsplit_once('`').unwrap_or((part, "0"));
                    let (own, rest) = args.split_at(arity.parse().unwrap_or(0).min(args.len()));
                    write!(f, "{}{name}", if index == 0 { "" } else { "." })?;
                    write_args(f, own)?;
                    args = rest;
                }
                Ok(())
            }
            Form::Array(element) => write!(f, "{element}[]"),
            Form::MultiArray(element, rank) => write!(f, "{element}{}", brackets(*rank)),
            Form::ByRef(target) => write!(f, "ref {target}"),
            Form::Pointer(target) => write!(f, "{target}*"),
            Form::FunctionPointer(parts) => f.write_str("delegate*").and_then(|()| write_args(f, parts)),
            Form::ClassParam(index) => write!(f, "!{index}"),
            Form::MethodParam(index) => write!(f, "!!{index}"),
            Form::Parameter(definition, ..) => {
                let name = self.parameter().and_then(|param| definition.assembly.module.name(param.name).ok());
                f.write_str(name.unwrap_or_default())
            }
        }
    }
}

fn brackets(rank: u8) -> String {
    if rank == 1 { "[*]".to_owned() } else { format!("[{}]", ",".repeat(usize::from(rank).saturating_sub(1))) }
}

impl fmt::Display for MethodData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner, self.name)?;
        write_args(f, &self.type_args)?;
        f.write_str(match self.thunk {
            None => "",
            Some((Thunk::Unbox, _)) => " (unboxing)",
            Some((Thunk::DropTarget, _)) => " (as a delegate)",
            Some((Thunk::Multicast, _)) => " (multicast)",
            Some((Thunk::Foreign, _)) => " (of native code)",
            Some((Thunk::Host, _)) => " (of the host)",
            Some((Thunk::Packing, _)) => " (packing its arguments)",
            Some((Thunk::Unpacking, _)) => " (for reflection)",
            Some((Thunk::NullTarget, _)) => " (bound to null)",
        })
    }
}

impl fmt::Display for FieldData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner, self.name)
    }
}

/// The names that `System.Type` gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeNameForm {
    Name,
    FullName,
    ToString,
}

/// Puts a backslash before each character that has a meaning in a type's name. Compilers' own classes have some.
fn escaped(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for letter in name.chars() {
        if matches!(letter, ',' | '[' | ']' | '&' | '*' | '\\') {
            text.push('\\');
        }
        text.push(letter);
    }
    text
}

impl ClassData {
    pub fn reflected_name(&self, form: TypeNameForm) -> String {
        deeply(self, || self.spell(form))
    }

    fn spell(&self, form: TypeNameForm) -> String {
        match &self.form {
            Form::Named(definition, _) if form == TypeNameForm::Name => {
                let name = definition.split_name().1;
                escaped(name.rsplit('+').next().unwrap_or(name))
            }
            Form::Named(definition, args) => {
                let params = if form == TypeNameForm::ToString { &definition.record.generics[..] } else { &[] };
                let args: Vec<String> = match form {
                    _ if args.is_empty() => params
                        .iter()
                        .map(|param| definition.assembly.module.name(param.name).unwrap_or("").to_owned())
                        .collect(),
                    TypeNameForm::FullName => args.iter().map(|arg| format!("[{}]", arg.qualified_name())).collect(),
                    _ => args.iter().map(|arg| arg.reflected_name(form)).collect(),
                };
                let name = escaped(definition.name);
                if args.is_empty() { name } else { format!("{name}[{}]", args.join(",")) }
            }
            Form::Array(element) => element.reflected_name(form) + "[]",
            Form::MultiArray(element, rank) => element.reflected_name(form) + &brackets(*rank),
            Form::ByRef(target) => target.reflected_name(form) + "&",
            Form::Pointer(target) => target.reflected_name(form) + "*",
            Form::FunctionPointer(_) if form == TypeNameForm::Name => String::new(),
            Form::FunctionPointer(parts) => {
                let mut names: Vec<_> = parts.iter().map(|part| part.reflected_name(TypeNameForm::ToString)).collect();
                format!("{}({})", names.pop().unwrap_or_default(), names.join(", "))
            }
            Form::ClassParam(_) | Form::MethodParam(_) | Form::Parameter(..) => self.to_string(),
        }
    }

    /// The full name with its assembly's. The base library goes by the name that .NET's has, which programs store.
    pub fn qualified_name(&self) -> String {
        let mut innermost = self;
        while let Form::Array(inner) | Form::MultiArray(inner, _) | Form::ByRef(inner) | Form::Pointer(inner) =
            &innermost.form
        {
            innermost = inner;
        }
        let assembly = match innermost.definition().map(|definition| definition.assembly) {
            Some(assembly) if !assembly.trust.defines_known_classes() => {
                let version = assembly.module.header().version.map(|part| part.to_string()).join(".");
                format!("{assembly}, Version={version}, Culture=neutral, PublicKeyToken=null")
            }
            _ => {
                "System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e".to_owned()
            }
        };
        format!("{}, {assembly}", self.reflected_name(TypeNameForm::FullName))
    }
}

/// The full name of the class around a nested one, or else of the class itself.
pub fn outermost_class(name: &str) -> &str {
    name.split_once('+').map_or(name, |(outermost, _)| outermost)
}
