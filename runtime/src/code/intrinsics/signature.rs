//! Spells a method's signature as the table of intrinsics does. It loads no class.

use std::fmt::Write;

use interp_bytecode::{FormatError, Module, Type, TypeId};

use crate::world::{Method, csharp_keyword};

/// The name, any count of type parameters, and the parameters as declared: ``Add`1(ref !!0, int)``.
pub fn signature_of(method: Method) -> Result<String, FormatError> {
    let module = &method.assembly.module;
    let mut text = String::with_capacity(64);
    text.push_str(method.name);
    if method.generic_count > 0 {
        let _ = write!(text, "`{}", method.generic_count);
    }
    text.push('(');
    add_types(&mut text, module, &module.signature(method.record.signature)?.params)?;
    text.push(')');
    Ok(text)
}

fn add_types(text: &mut String, module: &Module, types: &[TypeId]) -> Result<(), FormatError> {
    for (index, &ty) in types.iter().enumerate() {
        if index > 0 {
            text.push_str(", ");
        }
        add_type(text, module, ty)?;
    }
    Ok(())
}

fn add_type(text: &mut String, module: &Module, ty: TypeId) -> Result<(), FormatError> {
    match module.ty(ty)? {
        Type::Primitive(primitive) => text.push_str(csharp_keyword(primitive)),
        Type::Class(id) => text.push_str(module.name(module.class(id)?.name)?),
        Type::Extern { name, .. } => text.push_str(module.name(name)?),
        Type::Instance { generic, args } => {
            add_type(text, module, generic)?;
            text.push('<');
            add_types(text, module, &args)?;
            text.push('>');
        }
        Type::Array(element) => {
            add_type(text, module, element)?;
            text.push_str("[]");
        }
        Type::MultiArray { element, rank } => {
            add_type(text, module, element)?;
            let _ = write!(text, "[{rank}]");
        }
        Type::ByRef(target) => {
            text.push_str("ref ");
            add_type(text, module, target)?;
        }
        Type::Pointer(target) => {
            add_type(text, module, target)?;
            text.push('*');
        }
        Type::FunctionPointer(signature) => {
            let signature = module.signature(signature)?;
            text.push_str("delegate*<");
            add_types(text, module, &[signature.params, vec![signature.result]].concat())?;
            text.push('>');
        }
        Type::ClassParam(index) => {
            let _ = write!(text, "!{index}");
        }
        Type::MethodParam(index) => {
            let _ = write!(text, "!!{index}");
        }
    }
    Ok(())
}
