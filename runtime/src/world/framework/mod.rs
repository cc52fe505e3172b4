//! The *framework*: .NET's own upper assemblies, which run unchanged on the base library.
//!
//! A type of .NET's is found by its name, whichever of its assemblies a program says that it is in. So there is one
//! copy of each. Nothing is looked for until a program needs a type that the base library lacks or gives up.

mod guarded;
mod install;
mod names;
mod ownership;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use interp_bytecode::ClassId;

use self::install::MAJOR_VERSION;
pub use self::names::{CORE, is_framework};
use super::trimmed::{ANY, Dropped};
use super::{Assembly, AssemblyData, Definition, Trust, World, flags, read_module};
use crate::{Fault, FaultKind};

/// Where a world may look for the framework. What a built file has linked in needs no leave, and has that file's trust.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FrameworkSource {
    #[default]
    Closed,
    /// Where `dotnet` would look, and then beside a self-contained program.
    Installed,
    /// The assemblies' own folder, or the root of an installation.
    Folder(PathBuf),
    /// For confined code: only the listed assemblies, with their internals hidden, from this folder or an installation.
    /// No other copy is ever used, whether it is linked in or lies beside a program.
    Guarded(Option<PathBuf>),
}

impl FrameworkSource {
    /// Whether nobody has vouched for the code that the world runs, or for its files.
    pub fn is_confined(&self) -> bool {
        match self {
            Self::Closed | Self::Guarded(_) => true,
            Self::Installed | Self::Folder(_) => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Framework {
    source: RefCell<FrameworkSource>,
    /// The folder that was chosen and how far it is trusted, or why there is none. The first answer holds for good.
    location: OnceCell<Result<(PathBuf, Trust), String>>,
    /// The one copy of each assembly that has been chosen, or none if there is to be none.
    opened: RefCell<HashMap<&'static str, Option<Assembly>>>,
}

/// These forward every name that the assemblies which stand for the base library do.
const WIDEST_FACADES: [&str; 2] = ["System.Runtime", "netstandard"];

fn is_public(class_flags: u32) -> bool {
    use flags::class::{NESTED_PROTECTED, NESTED_PROTECTED_INTERNAL, NESTED_PUBLIC, PUBLIC, VISIBILITY_MASK};
    matches!(class_flags & VISIBILITY_MASK, PUBLIC | NESTED_PUBLIC | NESTED_PROTECTED | NESTED_PROTECTED_INTERNAL)
}

impl AssemblyData {
    /// Whether its own mentions of this class go by name too, and so may mean the base library's.
    pub(super) fn binds_by_name(&self, id: ClassId) -> Result<bool, interp_bytecode::FormatError> {
        if !self.is_framework {
            return Ok(false);
        }
        // Several assemblies have internal helpers of one name, with public classes nested in them.
        let mut class = self.module.class(id)?;
        for _ in self.module.name(class.name)?.matches('+') {
            match class.enclosing {
                Some(outer) if is_public(class.flags) => class = self.module.class(outer)?,
                _ => break,
            }
        }
        Ok(is_public(class.flags))
    }
}

impl World {
    /// # Safety
    /// The framework is not verified, and does for any caller what only unsafe code may. So all that this world
    /// runs, and the folder that is found, must be as trustworthy as unsafe code. Large assemblies are also mapped
    /// from then on, so nobody may write to the file of a loaded one, or to its PDB.
    ///
    /// [`FrameworkSource::Guarded`] needs only that the folder be trustworthy.
    pub unsafe fn open_framework(&self, source: FrameworkSource) {
        self.framework.source.replace(source);
    }

    pub fn framework_source(&self) -> FrameworkSource {
        self.framework.source.borrow().clone()
    }

    /// Where .NET's assemblies and native libraries are. This looks for it, if nothing has yet.
    pub fn framework_folder(&self) -> Option<&Path> {
        self.framework.location.get_or_init(|| self.locate_framework()).as_ref().ok().map(|(folder, _)| &**folder)
    }

    pub(super) fn guards_framework(&self) -> bool {
        matches!(*self.framework.source.borrow(), FrameworkSource::Guarded(_))
    }

    /// Whether this one of .NET's assemblies may only be read for the types that it forwards.
    fn withholds(&self, assembly: &str) -> bool {
        self.guards_framework() && !names::spelling(assembly).is_some_and(guarded::is_listed)
    }

    /// What a program gets when it asks for one of .NET's assemblies by name.
    pub(super) fn assembly_for_framework_name(&self, name: &str) -> Result<Assembly, Fault> {
        if names::stands_for_base_library(name) || self.withholds(name) {
            return Ok(self.corelib);
        }
        Ok(self.framework_assembly(name)?.unwrap_or(self.corelib))
    }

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
            self.framework.opened.borrow_mut().entry(owner).or_insert(None);
        }
        ours.ok_or_else(|| match self.framework.location.get() {
            Some(Err(reason)) => lacking(name, &format!(", and {reason}")),
            _ => lacking(name, ""),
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

    fn linked_framework_names(&self) -> Vec<&'static str> {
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
        if let Ok((folder, trust)) = self.framework.location.get_or_init(|| self.locate_framework()) {
            let path = folder.join(format!("{name}.dll"));
            if path.is_file() {
                return self.open_framework_file(path, *trust).map(Some);
            }
        }
        Ok(self.load_linked(name, |_| true).transpose()?)
    }

    fn open_framework_file(&self, path: PathBuf, trust: Trust) -> Result<Assembly, Fault> {
        let data = AssemblyData::new(self.open_module(&path)?, Some(path), trust)?.of_framework();
        // A program sees one core library, the base library, among the loaded assemblies.
        let is_unseen = data.name == CORE || self.withholds(&data.name);
        Ok(if is_unseen { self.handles.keep(data) } else { self.register(data) })
    }

    fn locate_framework(&self) -> Result<(PathBuf, Trust), String> {
        let (folder, trust) = match &*self.framework.source.borrow() {
            FrameworkSource::Closed => {
                return Err(".NET's own assemblies are closed to confined code without --allow-framework".to_owned());
            }
            FrameworkSource::Folder(named) => (within(named)?, Trust::Framework),
            FrameworkSource::Guarded(Some(named)) => (within(named)?, Trust::GuardedFramework),
            FrameworkSource::Guarded(None) => (install::installed().ok_or_else(none_found)?, Trust::GuardedFramework),
            FrameworkSource::Installed => {
                let beside = || self.search_path.borrow().iter().find(|it| install::holds_framework(it)).cloned();
                let installed = install::installed().map(|folder| (folder, Trust::Framework));
                installed.or_else(|| Some((beside()?, Trust::Program))).ok_or_else(none_found)?
            }
        };
        // Every folder of the framework has this facade, which is small and bears its version.
        let facade = read_module(&folder.join("System.Runtime.dll")).map_err(|error| error.to_string())?;
        match facade.header().version[0] {
            MAJOR_VERSION => Ok((std::path::absolute(&folder).unwrap_or(folder), trust)),
            other => Err(format!("{} holds .NET {other}, not .NET {MAJOR_VERSION}", folder.display())),
        }
    }
}

fn within(named: &Path) -> Result<PathBuf, String> {
    install::within(named).ok_or_else(|| format!("{} does not hold .NET {MAJOR_VERSION}", named.display()))
}

fn none_found() -> String {
    format!("no .NET {MAJOR_VERSION} was found to take it from: install its runtime, or set DOTNET_ROOT")
}

fn lacking(name: &str, reason: &str) -> Fault {
    FaultKind::TypeLoad.lacking(format!("the base library has no type {name}{reason}"))
}
