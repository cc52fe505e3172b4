//! Gathers the assemblies that a program refers to, directly or through one another, apart from .NET's own.

use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use interp_bytecode::{ModuleData, Section, Type};
use interp_runtime::world::{Assembly, World, is_framework_name};
use interp_runtime::{FaultKind, LoadError};

use crate::{BuildError, Report};

/// The main assembly, then the others. Each has the same place in both lists.
pub struct Linked {
    pub assemblies: Vec<Assembly>,
    pub modules: Vec<ModuleData>,
}

/// Loads a program, so that its libraries are found just as `interp run` finds them.
pub fn open(world: &World, input: &Path, folders: &[PathBuf]) -> Result<Assembly, BuildError> {
    let main = world.load_program(input)?;
    let beside = main.path.as_deref().and_then(Path::parent).map(Path::to_owned);
    beside.into_iter().chain(folders.iter().cloned()).for_each(|folder| world.add_search_folder(folder));
    Ok(main)
}

pub fn gather(world: &World, main: Assembly, report: &mut Report) -> Result<Linked, BuildError> {
    let mut assemblies = world.with_linked(main)?;
    let (mut modules, mut seen) = (Vec::new(), HashSet::new());
    while let Some(&user) = assemblies.get(modules.len()) {
        let module = decode(user)?;
        for name in
            referenced(&module).filter(|name| seen.insert(name.to_ascii_lowercase()) && !is_framework_name(name))
        {
            match world.find_assembly(name) {
                Ok(found) if found.trust.comes_with_runtime() || assemblies.contains(&found) => {}
                Ok(found) if !found.name.eq_ignore_ascii_case(name) => report
                    .warnings
                    .push(format!("the file for the assembly {name} holds {found}, so it is not linked in")),
                Ok(found) => {
                    report.notes.push(format!("linked {found}"));
                    assemblies.push(found);
                }
                Err(fault) if fault.kind == FaultKind::FileNotFound => report.warnings.push(format!(
                    "{user} refers to the assembly {name}, which was not found and is not linked in; see --lib"
                )),
                Err(fault) => return Err(fault.into()),
            }
        }
        modules.push(module);
    }
    modules[0].sections.extend(world.settings_section());
    Ok(Linked { assemblies, modules })
}

pub fn join(mut modules: Vec<ModuleData>) -> ModuleData {
    let linked = modules.split_off(1);
    ModuleData { linked, ..modules.remove(0) }
}

/// The assembly alone, checked throughout, and without the caches and settings of an earlier build.
pub fn decode(assembly: Assembly) -> Result<ModuleData, LoadError> {
    let checked = assembly.module.to_data().and_then(|data| assembly.module.check_members(&data).map(|()| data));
    let mut data = checked.map_err(|error| LoadError::InFile {
        path: assembly.path.clone().unwrap_or_default(),
        source: Box::new(error.into()),
    })?;
    data.linked.clear();
    data.sections.retain(|section| !section.is_cache && section.name != Section::SETTINGS);
    Ok(data)
}

fn referenced(module: &ModuleData) -> impl Iterator<Item = &str> {
    module.types.iter().filter_map(|ty| match ty {
        Type::Extern { assembly, .. } => Some(module.names[assembly.index()].as_str()),
        _ => None,
    })
}
