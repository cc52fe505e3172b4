//! Links in the assemblies of .NET's framework that a program can reach, so that it runs where there is no .NET.
//!
//! They are found by what code reaches, since their references to one another would take in most of .NET. Each is the
//! assembly that defines a class: one that only forwards it is never linked.

use interp_bytecode::{ModuleData, Section};
use interp_runtime::world::{CORE, World};

use crate::link::{Linked, decode};
use crate::trim::{Roots, keep_only_borrowed, unlinked_framework};
use crate::{BuildError, Options, Report};

const NOTICE: &str = include_str!("notice.txt");

/// Adds to the program's own modules. A program that reaches none of the framework does not make `world` look for it.
pub fn link(world: &World, own: Linked, options: &Options, report: &mut Report) -> Result<Vec<ModuleData>, BuildError> {
    let Linked { mut assemblies, mut modules } = own;
    // With no trimming, reflection and plug-ins may call anything of the program's.
    let roots = if options.trim { Roots::EntryPoint } else { Roots::OwnModules };
    let kept_by_name = options.keep.iter().filter_map(|pattern| world.framework_assembly(pattern).transpose());
    let mut wanted = kept_by_name.collect::<Result<Vec<_>, _>>()?;
    // A facade has only the class that holds its globals.
    wanted.retain(|assembly| assembly.module.class_count() > 1);
    loop {
        wanted.extend(unlinked_framework(&modules, roots, &options.keep, world)?);
        wanted.sort_by(|a, b| a.name.cmp(&b.name));
        wanted.dedup();
        wanted.retain(|assembly| !assemblies.contains(assembly));
        if wanted.is_empty() {
            break;
        }
        for assembly in wanted.drain(..) {
            report.notes.push(format!("linked {assembly}"));
            modules.push(decode(assembly)?);
            assemblies.push(assembly);
        }
    }
    let core = assemblies.iter().position(|assembly| assembly.is_framework && assembly.name == CORE);
    if let Some(core) = core
        && !options.trim
    {
        keep_only_borrowed(&mut modules, core, world)?;
    }
    if assemblies.iter().any(|assembly| assembly.is_framework) {
        modules[0].sections.push(Section { name: Section::NOTICE.to_owned(), is_cache: true, content: NOTICE.into() });
    }
    Ok(modules)
}
