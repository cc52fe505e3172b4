//! Examines a whole assembly without running any of it, and goes on after each problem.

use interp_bytecode::{Body, ClassId, FieldId, HandlerKind, Instr, MethodId, Reference};

use super::{Checked, verify};
use crate::world::{Assembly, Class, Form, Method, References, World, flags};
use crate::{Fault, FaultKind};

/// Something that would fail when the program reached it.
pub struct Finding {
    /// The method or class that would fail.
    pub user: String,
    pub fault: Fault,
}

impl Finding {
    /// Whether an assembly, type or member could not be found.
    pub fn is_missing(&self) -> bool {
        use FaultKind::{FileNotFound, MissingField, MissingMethod, TypeLoad};
        matches!(self.fault.kind, FileNotFound | MissingField | MissingMethod | TypeLoad)
    }
}

/// Verifies every method, generic ones with their type parameters open, and resolves all that each one names.
pub fn survey(world: &World, assembly: Assembly, allow_unsafe: bool) -> Result<Vec<Finding>, Fault> {
    let mut findings = Vec::new();
    let mut report = |user: String, faults: Vec<Fault>| {
        for (index, fault) in faults.iter().enumerate() {
            findings.extend(
                (!faults[..index].contains(fault)).then(|| Finding { user: user.clone(), fault: fault.clone() }),
            );
        }
    };
    for id in (0..assembly.module.class_count()).map(ClassId) {
        let definition = world.definition(assembly, id)?;
        let class =
            world.instantiate(definition, &parameters(world, definition.record.generics.len(), Form::ClassParam)?)?;
        report(definition.name.to_owned(), class_faults(world, class));
        for (id, _, name) in definition.methods()? {
            let faults = open_method(world, class, id).and_then(|method| method_faults(world, method, allow_unsafe));
            report(format!("{}.{name}", definition.name), faults.unwrap_or_else(|fault| vec![fault]));
        }
    }
    Ok(findings)
}

fn parameters(world: &World, count: usize, form: fn(u16) -> Form) -> Checked<Vec<Class>> {
    (0..=u16::MAX).take(count).map(|index| world.class(form(index))).collect()
}

fn open_method(world: &World, class: Class, id: MethodId) -> Checked<Method> {
    let method = world.method(class, id)?;
    world.instantiate_method(method, &parameters(world, method.generic_count.into(), Form::MethodParam)?)
}

fn class_faults(world: &World, class: Class) -> Vec<Fault> {
    let fields = class.definition().into_iter().flat_map(|definition| definition.record.fields.clone());
    let mut faults: Vec<_> = fields.filter_map(|id| world.field(class, FieldId(id)).err()).collect();
    faults.extend(world.ancestors(class).and_then(|_| world.resolve_interfaces(class)).err());
    if faults.is_empty() && !class.is_open && !class.is_interface() {
        faults.extend(world.field_layout(class).err());
    }
    faults
}

fn method_faults(world: &World, method: Method, allow_unsafe: bool) -> Checked<Vec<Fault>> {
    let (module, references) = (&method.assembly.module, References::new(world, method));
    let signature = module.signature(method.record.signature)?;
    let types = signature.params.iter().chain([&signature.result]);
    let mut faults: Vec<_> = types.filter_map(|&ty| references.class(ty).err()).collect();
    let Some(body) = method.record.body else {
        let is_foreign = method.has_flag(flags::method::PLATFORM_INVOKE);
        faults.extend(is_foreign.then(|| FaultKind::NotSupported.with("P/Invoke is not supported")));
        return Ok(faults);
    };
    let body = module.body(body)?;
    faults.extend(unresolved(&references, &body));
    if faults.is_empty() {
        faults.extend(verify(&references, &body, allow_unsafe).err());
    }
    for instr in &body.code {
        if let Instr::Unsupported { reason } = *instr
            && module.name(reason)? != interp_cil::INLINE_ARRAY_HELPER
        {
            faults.push(FaultKind::NotSupported.with(module.name(reason)?));
        }
    }
    Ok(faults)
}

fn unresolved(references: &References, body: &Body) -> Vec<Fault> {
    let caught = body.handlers.iter().filter_map(|handler| match &handler.kind {
        HandlerKind::Catch(ty) => Some(ty),
        HandlerKind::Filter(_) | HandlerKind::Fault { .. } => None,
    });
    let declared = body.registers.iter().chain(&body.locals).chain(caught);
    let mut faults: Vec<_> = declared.filter_map(|&ty| references.class(ty).err()).collect();
    for instr in &body.code {
        instr.for_each_reference(|reference| {
            faults.extend(match reference {
                Reference::Type(id) => references.class(id).err(),
                Reference::Field(id) => references.field(id).err(),
                Reference::Method(id) => references.method(id).err(),
            });
        });
    }
    faults
}
