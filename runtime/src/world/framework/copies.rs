//! Chooses the one copy of each of .NET's assemblies: a linked one, or the one in the framework's folder.

use std::path::Path;

use super::location::Location;
use super::{CORE, guarded, names};
use crate::world::{Assembly, AssemblyData, World};
use crate::{Fault, FaultKind};

impl World {
    /// Whether this one of .NET's assemblies may only be read for the types that it forwards.
    pub(super) fn withholds(&self, assembly: &str) -> bool {
        self.guards_framework() && !names::spelling(assembly).is_some_and(guarded::is_listed)
    }

    /// What a program gets when it asks for one of .NET's assemblies by name.
    pub(in crate::world) fn assembly_for_framework_name(&self, name: &str) -> Result<Assembly, Fault> {
        if names::stands_for_base_library(name) {
            return Ok(self.corelib);
        }
        let Some(reason) = self.why_assembly_is_absent(name)? else {
            return Ok(self.framework_assembly(name)?.unwrap_or(self.corelib));
        };
        if names::is_mostly_in_base_library(name) {
            return Ok(self.corelib);
        }
        Err(FaultKind::FileNotFound.lacking(format!("Could not load file or assembly '{name}': {reason}")))
    }

    /// None if a program can have this assembly, or if it is not one of .NET's.
    pub(crate) fn why_assembly_is_absent(&self, name: &str) -> Result<Option<String>, Fault> {
        let Some(name) = names::spelling(name) else { return Ok(None) };
        if names::stands_for_base_library(name) {
            // Naming one of these must not start the search for .NET.
            return Ok(self.why_no_framework());
        }
        if self.withholds(name) {
            return Ok(Some(format!("{name} is closed to confined code")));
        }
        if self.framework_assembly(name)?.is_some() {
            return Ok(None);
        }
        Ok(Some(self.why_no_framework().unwrap_or_else(|| format!("the framework's folder has no {name}.dll"))))
    }

    /// None if the framework's folder was found, or has not been looked for.
    pub(super) fn why_no_framework(&self) -> Option<String> {
        let reason = self.framework.location.get()?.as_ref().err()?;
        if self.may_use_programs_framework() || self.linked_framework_names().is_empty() {
            return Some(reason.clone());
        }
        Some(format!("{reason}. The copy that is linked into the program has only its trust, so it is not used"))
    }

    /// No copy of this assembly is chosen from now on, unless one has been.
    pub(super) fn do_without(&self, name: &'static str) {
        self.framework.opened.borrow_mut().entry(name).or_insert(None);
    }

    pub(super) fn linked_framework_names(&self) -> Vec<&'static str> {
        let linked = self.assemblies().into_iter().flat_map(|host| host.get().module.linked());
        linked.filter_map(|(name, _)| names::spelling(name)).collect()
    }

    /// One of .NET's assemblies itself. The first copy that is chosen holds for good.
    pub fn framework_assembly(&self, name: &str) -> Result<Option<Assembly>, Fault> {
        let Some(name) = names::spelling(name) else { return Ok(None) };
        if let Some(&known) = self.framework.opened.borrow().get(name) {
            return Ok(known);
        }
        let chosen = self.choose_copy(name)?;
        if chosen.is_some() {
            self.framework.opened.borrow_mut().insert(name, chosen);
        }
        Ok(chosen)
    }

    /// The program's own linked copy comes first. A plug-in's comes last, since it may be trimmed to the plug-in's needs.
    fn choose_copy(&self, name: &str) -> Result<Option<Assembly>, Fault> {
        let program = self.assemblies.borrow().get(1).copied();
        if let Some(linked) = self.load_linked(name, |host| Some(host) == program) {
            return Ok(Some(linked?));
        }
        if let Ok(location) = self.framework_location() {
            let path = location.folder.join(format!("{name}.dll"));
            if path.is_file() {
                return self.open_framework_file(&path, location).map(Some);
            }
        }
        Ok(self.load_linked(name, |_| true).transpose()?)
    }

    fn open_framework_file(&self, path: &Path, location: &Location) -> Result<Assembly, Fault> {
        let module = self.open_module(path).map_err(|error| location.fault(error))?;
        let data = AssemblyData::new(module, Some(path.to_owned()), location.trust)?.of_framework();
        // A program sees one core library, the base library, among the loaded assemblies.
        let is_unseen = data.name == CORE || self.withholds(&data.name);
        Ok(if is_unseen { self.arena.keep(data) } else { self.register(data) })
    }
}
