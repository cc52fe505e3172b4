//! The two hashes in a saved profile. They are part of its format, so neither may ever change.
//!
//! Both leave out indices into a module's tables, which linking and trimming renumber.

use interp_bytecode::{FormatError, Module, SignatureId, Type, TypeId};

use crate::world::{Assembly, Method, World};

impl World {
    /// Every instantiation of a method asks for it, as does each search among its overloads, so it is remembered.
    pub(crate) fn signature_hash(&self, assembly: Assembly, id: SignatureId) -> Option<u32> {
        let describe = || {
            let mut text = Vec::with_capacity(256);
            describe_signature(&assembly.module, id, &mut text).ok().map(|()| crc32fast::hash(&text))
        };
        *self.signature_hashes.borrow_mut().entry((assembly, id)).or_insert_with(describe)
    }
}

fn describe_signature(module: &Module, id: SignatureId, text: &mut Vec<u8>) -> Result<(), FormatError> {
    let signature = module.signature(id)?;
    text.extend([signature.has_this.into(), signature.generic_count as u8]);
    signature.params.iter().chain([&signature.result]).try_for_each(|&ty| describe_type(module, ty, text))
}

fn describe_type(module: &Module, id: TypeId, text: &mut Vec<u8>) -> Result<(), FormatError> {
    let mut around = |mark: &[u8], parts: &[TypeId]| {
        text.extend(mark);
        parts.iter().try_for_each(|&part| describe_type(module, part, text))
    };
    match module.ty(id)? {
        Type::Primitive(primitive) => around(primitive.class_name().as_bytes(), &[]),
        Type::Class(class) => around(module.name(module.class(class)?.name)?.as_bytes(), &[]),
        Type::Extern { name, .. } => around(module.name(name)?.as_bytes(), &[]),
        Type::Instance { generic, args } => around(b"<", &[generic]).and_then(|()| around(b"", &args)),
        Type::Array(element) => around(b"[", &[element]),
        Type::MultiArray { element, rank } => around(&[b',', rank], &[element]),
        Type::ByRef(target) => around(b"&", &[target]),
        Type::Pointer(target) => around(b"*", &[target]),
        Type::ClassParam(index) => around(&[b'!', index as u8], &[]),
        Type::MethodParam(index) => around(&[b'?', index as u8], &[]),
        Type::FunctionPointer(signature) => describe_signature(module, signature, text),
    }?;
    text.push(b';');
    Ok(())
}

/// Covers the instructions and how they connect. A changed constant leaves a profile as useful as it was.
pub(super) fn body_hash(method: Method) -> Result<u32, FormatError> {
    let (Some(body), None) = (method.record.body, &method.thunk) else { return Ok(0) };
    let mut text = Vec::new();
    for instr in &method.assembly.module.body(body)?.code {
        text.extend(instr.mnemonic().as_bytes());
        text.extend(instr.targets().iter().flat_map(|label| label.0.to_le_bytes()));
        text.push(b';');
    }
    Ok(crc32fast::hash(&text))
}
