//! Settles which folder the framework comes from, and how far that is trusted.

use std::path::{Path, PathBuf};

use super::FrameworkSource;
use super::install::{self, MAJOR_VERSION};
use crate::world::{Trust, World, read_module};
use crate::{Fault, LoadError};

pub(super) struct Location {
    pub folder: PathBuf,
    pub trust: Trust,
}

impl Location {
    fn new(folder: &Path, trust: Trust) -> Self {
        Self { folder: std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()), trust }
    }

    /// The folder that the user has named, or the newest version in it.
    fn within(named: &Path, trust: Trust) -> Result<Self, String> {
        let found = install::within(named).map(|folder| Self::new(&folder, trust));
        found.ok_or_else(|| format!("{} does not hold .NET {MAJOR_VERSION}", shown(named, trust)))
    }

    fn installed(trust: Trust) -> Option<Self> {
        Some(Self::new(&install::installed()?, trust))
    }

    /// The fault for one of its files that cannot be loaded.
    pub fn fault(&self, error: LoadError) -> Fault {
        let fault = Fault::from(error);
        fault.kind.with(fault.to_string().replace(&*self.folder.to_string_lossy(), &shown(&self.folder, self.trust)))
    }

    fn require_version(self) -> Result<Self, String> {
        // Every folder of the framework has this facade, which is small and bears its version.
        let facade = read_module(&self.folder.join("System.Runtime.dll"));
        match facade.map_err(|error| self.fault(error).to_string())?.header().version[0] {
            MAJOR_VERSION => Ok(self),
            other => Err(format!("{} holds .NET {other}, not .NET {MAJOR_VERSION}", shown(&self.folder, self.trust))),
        }
    }
}

/// Confined code can catch an error and read it, and where .NET lies is a fact about the machine.
fn shown(folder: &Path, trust: Trust) -> String {
    if trust.is_guarded() { "(the framework's folder)".to_owned() } else { folder.display().to_string() }
}

impl World {
    /// Looks at the first call. The error says why there is none.
    pub(super) fn framework_location(&self) -> &Result<Location, String> {
        self.framework.location.get_or_init(|| self.locate_framework()?.require_version())
    }

    /// Where .NET's assemblies and native libraries are. This looks for it, if nothing has yet.
    pub fn framework_folder(&self) -> Option<&Path> {
        self.framework_location().as_ref().ok().map(|location| &*location.folder)
    }

    fn locate_framework(&self) -> Result<Location, String> {
        let found = match &*self.framework.source.borrow() {
            FrameworkSource::Closed => {
                return Err(".NET's own assemblies are closed to confined code without --allow-framework".to_owned());
            }
            FrameworkSource::Folder(named) => return Location::within(named, Trust::Framework),
            FrameworkSource::Guarded(Some(named)) => return Location::within(named, Trust::GuardedFramework),
            FrameworkSource::Guarded(None) => Location::installed(Trust::GuardedFramework),
            FrameworkSource::Installed => Location::installed(Trust::Framework).or_else(|| self.beside_program()),
        };
        found.ok_or_else(|| {
            format!("no .NET {MAJOR_VERSION} was found to take it from: install its runtime, or set DOTNET_ROOT")
        })
    }

    fn beside_program(&self) -> Option<Location> {
        if !self.may_use_programs_framework() {
            return None;
        }
        let folders = self.search_path.borrow();
        folders
            .iter()
            .find(|folder| install::holds_framework(folder))
            .map(|folder| Location::new(folder, Trust::Program))
    }
}
