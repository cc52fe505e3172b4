//! Lets a method pass although it names something that is missing.
//!
//! Nothing is known of what a missing class derives from, so a conversion from or to one is left to a test at run time.
//! An instruction that cannot be verified for any other such reason is never run: it throws instead.

use interp_bytecode::{Instr, Reference, Reg};

use super::{Checked, Verifier};
use crate::world::Class;
use crate::{Fault, FaultKind};

#[derive(PartialEq)]
pub struct Failure {
    pub fault: Fault,
    /// The instructions from the failing one up to this one have not been verified, and nothing reaches them.
    pub end: u32,
}

/// The register must hold null or an instance of the class.
pub struct Narrowing {
    pub reg: Reg,
    pub class: Class,
    pub otherwise: &'static Fault,
}

impl Verifier<'_> {
    /// Gives false if neither class has anything missing, so that the one is simply not the other.
    pub(super) fn narrows_at_run_time(&self, reg: Reg, from: Class, to: Class) -> bool {
        let Some(otherwise) = self.world.lack_in(from).or_else(|| self.world.lack_in(to)) else { return false };
        let mut verdict = self.verdict.borrow_mut();
        let narrowings = verdict.narrowings.entry(self.at).or_default();
        if !narrowings.iter().any(|known| (known.reg, known.class) == (reg, to)) {
            narrowings.push(Narrowing { reg, class: to, otherwise });
        }
        true
    }

    /// Has the current instruction throw, if something missing explains the fault. `end` is that of its block.
    pub(super) fn excuse(&self, fault: Fault, end: u32) -> Checked {
        let fault = match fault.kind {
            _ if fault.is_lack() => fault,
            FaultKind::Verification => self.lack_behind(&self.body.code[self.at as usize]).cloned().ok_or(fault)?,
            _ => return Err(fault),
        };
        self.verdict.borrow_mut().failures.insert(self.at, Failure { fault, end });
        Ok(())
    }

    /// The first missing class among those that an instruction's rule looks at.
    fn lack_behind(&self, instr: &Instr) -> Option<&'static Fault> {
        let mut classes = Vec::new();
        instr.for_each_use(|reg| {
            classes.push(self.declared[reg.0 as usize].0);
            classes.extend(self.class_sets.members(self.facts[reg.0 as usize].classes));
        });
        classes.extend(instr.def().map(|reg| self.declared[reg.0 as usize].0));
        instr.for_each_reference(|reference| classes.extend(self.classes_of(reference).unwrap_or_default()));
        match *instr {
            Instr::LocalGet { local, .. } | Instr::LocalSet { local, .. } => classes.push(self.local(local).1),
            Instr::Return { .. } => classes.extend(self.world.signature(self.method).map(|it| it.result)),
            _ => {}
        }
        classes.into_iter().find_map(|class| self.world.lack_in(class))
    }

    fn classes_of(&self, reference: Reference) -> Checked<Vec<Class>> {
        Ok(match reference {
            Reference::Type(id) => vec![self.references.class(id)?],
            Reference::Field(id) => self.references.field(id).map(|field| vec![field.owner, field.ty])?,
            Reference::Method(id) => {
                let (method, constraint) = self.references.method(id)?;
                let signature = self.world.signature(method)?;
                [constraint.as_slice(), &method.type_args, &signature.params, &[signature.result, method.owner]]
                    .concat()
            }
        })
    }
}
