//! Finds whether an assembly uses pointers anywhere.
//!
//! It reads instructions and names only, so it loads no other assembly. It is asked only once a method that has no
//! pointers of its own has broken a rule.

use interp_bytecode::{Body, Instr, MethodId, MethodRefId, Primitive, Reference, Type, TypeId};

use super::Checked;
use super::access::is_unchecked_name;
use crate::world::{Assembly, cached};

pub(super) fn uses_pointers(assembly: Assembly) -> Checked<bool> {
    cached(&assembly.uses_pointers, || search(assembly)).copied()
}

fn search(assembly: Assembly) -> Checked<bool> {
    let module = &assembly.module;
    for id in (0..module.method_count()).map(MethodId) {
        let Some(body) = module.method(id)?.body else { continue };
        let body = module.body(body)?;
        for instr in &body.code {
            if instr.needs_pointers()
                || goes_through_pointer(assembly, &body, instr)?
                || names_unchecked_member(assembly, instr)?
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn is_pointer(assembly: Assembly, ty: TypeId) -> Checked<bool> {
    Ok(matches!(assembly.module.ty(ty)?, Type::Pointer(_) | Type::FunctionPointer(_)))
}

fn goes_through_pointer(assembly: Assembly, body: &Body, instr: &Instr) -> Checked<bool> {
    use Primitive::{I64, ISize, U64, USize};
    let address = match *instr {
        Instr::Load { address, .. } | Instr::Store { address, .. } | Instr::Clear { address, .. } => address,
        Instr::FieldGet { owner, .. } | Instr::FieldSet { owner, .. } | Instr::FieldAddr { owner, .. } => owner,
        _ => return Ok(false),
    };
    let ty = body.registers[address.0 as usize];
    Ok(is_pointer(assembly, ty)? || matches!(assembly.module.ty(ty)?, Type::Primitive(I64 | U64 | ISize | USize)))
}

fn names_unchecked_member(assembly: Assembly, instr: &Instr) -> Checked<bool> {
    let mut named = None;
    instr.for_each_reference(|reference| {
        if let Reference::Method(id) = reference {
            named = Some(id);
        }
    });
    named.map_or(Ok(false), |id| is_unchecked(assembly, id))
}

fn is_unchecked(assembly: Assembly, id: MethodRefId) -> Checked<bool> {
    let module = &assembly.module;
    let method = module.method_ref(id)?;
    for param in module.signature(method.signature)?.params {
        if is_pointer(assembly, param)? {
            return Ok(true);
        }
    }
    let Some(class) = assembly.library_name(method.owner)? else { return Ok(false) };
    Ok(is_unchecked_name(class, module.name(method.name)?))
}
