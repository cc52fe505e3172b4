//! Finds the one copy of a type of .NET's by its name, whichever assembly a reference places it in.

use interp_bytecode::ClassId;

use super::{CORE, ownership};
use crate::world::trimmed::{ANY, Dropped};
use crate::world::{Assembly, AssemblyData, Definition, World, flags};
use crate::{Fault, FaultKind};

/// These forward every name that the assemblies which stand for the base library do.
const WIDEST_FACADES: [&str; 2] = ["System.Runtime", "netstandard"];

fn is_public(class_flags: u32) -> bool {
    use flags::class::{NESTED_PROTECTED, NESTED_PROTECTED_INTERNAL, NESTED_PUBLIC, PUBLIC, VISIBILITY_MASK};
    matches!(class_flags & VISIBILITY_MASK, PUBLIC | NESTED_PUBLIC | NESTED_PROTECTED | NESTED_PROTECTED_INTERNAL)
}

impl AssemblyData {
    /// Whether its own mentions of this class go by name too, and so may mean the base library's.
    pub(in crate::world) fn binds_by_name(&self, id: ClassId) -> Result<bool, interp_bytecode::FormatError> {
        if !self.is_framework {
            return Ok(false);
        }
        // Several assemblies have internal helpers of one name, with public classes nested in them.
        let head_of = |id| self.read_class(id, |class| (class.name, class.flags, class.enclosing));
        let (name, mut flags, mut enclosing) = head_of(id)?;
        for _ in self.module.name(name)?.matches('+') {
            match enclosing {
                Some(outer) if is_public(flags) => (_, flags, enclosing) = head_of(outer)?,
                _ => break,
            }
        }
        Ok(is_public(flags))
    }
}

impl World {
    /// The one copy of a type that a reference places in `home`, one of .NET's assemblies.
    pub fn framework_definition(&self, home: &str, name: &str) -> Result<Definition, Fault> {
        let ours = self.corelib.module.find_class(name)?.map(|id| self.definition(self.corelib, id)).transpose()?;
        let owner = ownership::owner_in_dotnet(name);
        if let (Some(ours), None) = (ours, owner)
            && (is_public(ours.record.flags) || !name.starts_with("System."))
        {
            return Ok(ours);
        }
        if let Some(feature) = ownership::unsupported_feature(name) {
            return Err(lacking(name, &format!(": there is no support for {feature}")));
        }
        if let Some(theirs) = self.dotnet_definition(owner.unwrap_or(home), name)? {
            if self.withholds(&theirs.assembly.name) {
                return ours
                    .ok_or_else(|| lacking(name, &format!(", and {} is closed to confined code", theirs.assembly)));
            }
            return Ok(theirs);
        }
        if let Some(owner) = owner {
            // Ours now serves for good, even if a file that is loaded later has .NET's linked in.
            self.do_without(owner);
        }
        ours.ok_or_else(|| match self.why_no_framework() {
            Some(reason) => lacking(name, &format!(", and {reason}")),
            None => lacking(name, ""),
        })
    }

    fn dotnet_definition(&self, home: &str, name: &str) -> Result<Option<Definition>, Fault> {
        if !name.starts_with("System.") && !name.starts_with("Microsoft.") {
            return Ok(None);
        }
        if let Some(found) = self.linked_definition(home, name)? {
            return Ok(Some(found));
        }
        let homes = if home == "corelib" { &WIDEST_FACADES[..] } else { &[home] };
        for home in homes {
            if let Some(found) = self.follow_forwarders(home, name)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// A built file holds no facades, so if `home` does not have the class, each of its assemblies is asked.
    fn linked_definition(&self, home: &str, name: &str) -> Result<Option<Definition>, Fault> {
        let mut names = self.linked_framework_names();
        names.sort_by_key(|linked| !linked.eq_ignore_ascii_case(home));
        let mut asked = Vec::new();
        for linked in names {
            let Some(assembly) = self.framework_assembly(linked)? else { continue };
            if let Some(found) = self.public_definition(assembly, name)? {
                return Ok(Some(found));
            }
            asked.push(assembly);
        }
        asked.into_iter().try_for_each(|it| Dropped::Class.check(it, ANY, name, FaultKind::TypeLoad))?;
        Ok(None)
    }

    fn follow_forwarders(&self, home: &str, name: &str) -> Result<Option<Definition>, Fault> {
        let Some(assembly) = self.framework_assembly(home)? else { return Ok(None) };
        if let Some(found) = self.public_definition(assembly, name)? {
            return Ok(Some(found));
        }
        match assembly.get().forwarded_to(name)? {
            Some(next) => self.nested(|| self.follow_forwarders(next, name)),
            None => Ok(None),
        }
    }

    fn public_definition(&self, assembly: Assembly, name: &str) -> Result<Option<Definition>, Fault> {
        let Some(id) = assembly.module.find_class(name)? else { return Ok(None) };
        let definition = self.definition(assembly, id)?;
        let is_usable =
            is_public(definition.record.flags) && (assembly.name != CORE || ownership::may_borrow(definition));
        Ok(if is_usable { Some(definition) } else { None })
    }
}

fn lacking(name: &str, reason: &str) -> Fault {
    FaultKind::TypeLoad.lacking(format!("the base library has no type {name}{reason}"))
}
