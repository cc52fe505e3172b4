//! Imports custom attributes, and recognizes those that say something to the runtime.

use interp_bytecode::{Attribute, AttributeTarget, Scope};

use super::Importer;
use crate::error::Result;
use crate::metadata::{Row, Table};

/// The attributes that the translation itself understands, and the rest. Reflection shows them all, except that the
/// base library keeps only those that programs ask for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    ReferenceAssembly,
    ByRefLike,
    InlineArray,
    Scope(Scope),
    ReadOnly,
    /// Mostly compilers and debuggers read it.
    Bookkeeping,
    Other,
}

fn meaning(class: &str) -> Meaning {
    match class.strip_prefix("System.Runtime.CompilerServices.").and_then(|name| name.strip_suffix("Attribute")) {
        Some("ReferenceAssembly") => Meaning::ReferenceAssembly,
        Some("IsByRefLike") => Meaning::ByRefLike,
        Some("InlineArray") => Meaning::InlineArray,
        Some("IsReadOnly" | "RequiresLocation") => Meaning::ReadOnly,
        Some("ScopedRef") => Meaning::Scope(Scope::Scoped),
        Some("Nullable" | "NullableContext" | "NullablePublicOnly") => Meaning::Bookkeeping,
        Some("CompilerGenerated" | "TupleElementNames") => Meaning::Bookkeeping,
        _ if class == "System.Diagnostics.CodeAnalysis.UnscopedRefAttribute" => Meaning::Scope(Scope::Unscoped),
        _ if class.starts_with("System.Diagnostics.Debugger") => Meaning::Bookkeeping,
        _ => Meaning::Other,
    }
}

impl<'a> Importer<'a> {
    pub(super) fn meaning(&mut self, attribute: Row) -> Result<Meaning> {
        let constructor = attribute.reference(1)?;
        if let Some(&known) = self.meanings.get(&constructor) {
            return Ok(known);
        }
        let class = self.member_owner(attribute.follow(1)?)?;
        let found = meaning(self.class_name(class));
        self.meanings.insert(constructor, found);
        Ok(found)
    }

    pub(super) fn is_marked(&mut self, owner: Row, wanted: Meaning) -> Result<bool> {
        for attribute in owner.listed_in(Table::CustomAttribute)? {
            if self.meaning(attribute)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn marks(&mut self, owner: Row) -> Result<Marks> {
        let mut marks = Marks::default();
        for row in owner.listed_in(Table::CustomAttribute)? {
            match self.meaning(row)? {
                Meaning::ReadOnly => marks.is_readonly = true,
                Meaning::Scope(scope) => marks.scope = scope,
                _ => {}
            }
        }
        Ok(marks)
    }

    pub(super) fn attributes(&mut self, owner: Row<'a>, target: AttributeTarget) -> Result<Vec<Attribute>> {
        let mut attributes = Vec::from_iter(self.interop_attribute(owner, target)?);
        for row in owner.listed_in(Table::CustomAttribute)? {
            if !self.is_corelib || matches!(self.meaning(row)?, Meaning::Other | Meaning::ReadOnly) {
                let (constructor, arguments) = (self.callee(row.reference(1)?)?.id, self.blobs.add(row.blob(2)?));
                attributes.push(Attribute { constructor, arguments, target });
            }
        }
        Ok(attributes)
    }
}

/// What one row's attributes say of it.
#[derive(Default)]
pub(super) struct Marks {
    pub is_readonly: bool,
    pub scope: Scope,
}
