//! Examines code without running any of it, and goes on after each problem.

use interp_bytecode::{Body, ClassId, FieldId, HandlerKind, Instr, MethodId, Reference, TypeId};

use super::{Checked, UnsafeCode, verify};
use crate::world::{Assembly, Class, Form, Method, References, World};
use crate::{Fault, FaultKind};

/// Something that is missing, or that would fail when the program reached it.
pub struct Finding {
    /// The method or class that it was found in.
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

pub struct Survey<'a> {
    world: &'a World,
    unsafe_code: UnsafeCode,
    pub findings: Vec<Finding>,
    pub method_count: usize,
}

impl<'a> Survey<'a> {
    pub fn new(world: &'a World, unsafe_code: UnsafeCode) -> Self {
        Self { world, unsafe_code, findings: Vec::new(), method_count: 0 }
    }

    /// Verifies every method, and resolves all that the assembly names, even where that could do no harm.
    pub fn assembly(&mut self, assembly: Assembly) -> Checked {
        for id in (0..assembly.module.class_count()).map(ClassId) {
            let definition = self.world.definition(assembly, id)?;
            let class = self.open_class(assembly, id)?;
            self.report(definition.name, self.class_faults(class));
            for (id, _, name) in definition.methods()? {
                let faults = self.open_method(class, id).and_then(|method| {
                    let references = References::new(self.world, method);
                    Ok([missing_names(&references)?, self.failures(&references)?].concat())
                });
                self.report_method(definition.name, name, faults);
            }
        }
        Ok(())
    }

    /// Finds only what would make this method throw.
    pub fn method(&mut self, assembly: Assembly, id: MethodId) -> Checked {
        let record = assembly.module.method(id)?;
        let method = self.open_class(assembly, record.owner).and_then(|class| self.open_method(class, id));
        let faults = method.and_then(|method| self.failures(&References::new(self.world, method)));
        self.report_method(
            self.world.definition(assembly, record.owner)?.name,
            assembly.module.name(record.name)?,
            faults,
        );
        Ok(())
    }

    fn report_method(&mut self, class: &str, name: &str, faults: Checked<Vec<Fault>>) {
        self.method_count += 1;
        self.report(&format!("{class}.{name}"), faults.unwrap_or_else(|fault| vec![fault]));
    }

    fn report(&mut self, user: &str, faults: Vec<Fault>) {
        for (index, fault) in faults.iter().enumerate() {
            if !faults[..index].contains(fault) {
                self.findings.push(Finding { user: user.to_owned(), fault: fault.clone() });
            }
        }
    }

    /// Generic code is examined with its type parameters open.
    fn parameters(&self, count: usize, form: fn(u16) -> Form) -> Checked<Vec<Class>> {
        (0..=u16::MAX).take(count).map(|index| self.world.class(form(index))).collect()
    }

    fn open_class(&self, assembly: Assembly, id: ClassId) -> Checked<Class> {
        let definition = self.world.definition(assembly, id)?;
        self.world.instantiate(definition, &self.parameters(definition.record.generics.len(), Form::ClassParam)?)
    }

    fn open_method(&self, class: Class, id: MethodId) -> Checked<Method> {
        let method = self.world.method(class, id)?;
        self.world.instantiate_method(method, &self.parameters(method.generic_count.into(), Form::MethodParam)?)
    }

    fn class_faults(&self, class: Class) -> Vec<Fault> {
        let world = self.world;
        let ids = class.definition().into_iter().flat_map(|definition| definition.record.fields.clone());
        let fields = ids.map(|id| world.field(class, FieldId(id)).and_then(|field| require_whole(field.ty)));
        let mut faults: Vec<_> = fields.filter_map(Result::err).collect();
        faults.extend(world.base(class).and_then(|base| base.map_or(Ok(()), require_whole)).err());
        faults.extend(world.resolve_interfaces(class).err());
        if faults.is_empty() && !class.is_open && !class.is_interface() {
            faults.extend(world.field_layout(class).err());
        }
        faults
    }

    fn failures(&self, references: &References) -> Checked<Vec<Fault>> {
        let (method, module) = (references.user, &references.user.assembly.get().module);
        let Some(body) = method.record.body else {
            // The base library asks before it calls its own.
            let is_refused = method.is_import()
                && !self.unsafe_code.allows_pointers()
                && !method.assembly.trust.comes_with_runtime();
            return Ok(Vec::from_iter(is_refused.then(crate::natives::native_code_refused)));
        };
        let body = module.body(body)?;
        let mut faults = Vec::new();
        for instr in &body.code {
            // The verifier stops at the first missing member on each path.
            instr.for_each_reference(|reference| match reference {
                Reference::Type(_) => {}
                Reference::Field(id) => faults.extend(references.field(id).err().filter(Fault::is_lack)),
                Reference::Method(id) => faults.extend(references.method(id).err().filter(Fault::is_lack)),
            });
            match *instr {
                Instr::Unsupported { reason } if module.name(reason)? != interp_cil::INLINE_ARRAY_HELPER => {
                    faults.push(FaultKind::NotSupported.lacking(module.name(reason)?));
                }
                Instr::Box { ty, .. } | Instr::SizeOf { ty, .. } => {
                    let value_type = references.class(ty).ok().filter(|class| class.is_value_type());
                    faults.extend(value_type.and_then(Class::lack).cloned());
                }
                _ => {}
            }
        }
        match verify(references, &body, self.unsafe_code) {
            Ok(verdict) => faults.extend(verdict.failures.into_values().map(|failure| failure.fault)),
            Err(fault) => faults.push(fault),
        }
        Ok(faults)
    }
}

fn require_whole(class: Class) -> Checked {
    class.require_present()?;
    class.form.parts().iter().try_for_each(|&part| require_whole(part))
}

/// The missing classes that a method's signature, variables, handlers and instructions name.
fn missing_names(references: &References) -> Checked<Vec<Fault>> {
    let (method, module) = (references.user, &references.user.assembly.get().module);
    let signature = module.signature(method.record.signature)?;
    let body = method.record.body.map(|body| module.body(body)).transpose()?.unwrap_or_default();
    let types = signature.params.into_iter().chain([signature.result]).chain(types_in(&body));
    Ok(types.filter_map(|ty| references.class(ty).and_then(require_whole).err()).collect())
}

fn types_in(body: &Body) -> Vec<TypeId> {
    let mut types = [&body.registers[..], &body.locals].concat();
    for handler in &body.handlers {
        if let HandlerKind::Catch(ty) = handler.kind {
            types.push(ty);
        }
    }
    for instr in &body.code {
        instr.for_each_reference(|reference| {
            if let Reference::Type(ty) = reference {
                types.push(ty);
            }
        });
    }
    types
}
