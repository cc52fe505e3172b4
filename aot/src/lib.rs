//! Internal to `interp`: what `interp build` does.
//!
//! A program is the main assembly's [`ModuleData`], with the others linked in. Each step rewrites it, and caches are
//! added last, as sections. The result must depend on the input alone: never on a path, an address, a time or the
//! order of a hash table.

mod check;
mod executable;
mod framework;
mod host;
mod link;
mod native_libraries;
mod precompile;
mod preinit;
mod report;
mod statics;
mod trim;

use std::path::{Path, PathBuf};

use interp_bytecode::ModuleData;
use interp_profiler::SavedProfile;
use interp_runtime::stored::cache_section;
use interp_runtime::world::{FrameworkSource, World};

pub use self::check::check;
pub use self::executable::Bundle;
use self::host::new_world;
pub use self::host::{Host, Loaded, Started};
pub use self::native_libraries::NativeLibrary;
pub use self::report::{BuildError, Report};
use self::statics::StoredStatics;

#[derive(Default)]
pub struct Options {
    /// Where to look for referenced assemblies, after the program's own folder.
    pub library_folders: Vec<PathBuf>,
    /// Where to look for .NET's own assemblies, if the program reaches any.
    pub framework: FrameworkSource,
    pub preinitialize: bool,
    pub trim: bool,
    /// Patterns of names that trimming must keep.
    pub keep: Vec<String>,
    pub profile: Option<SavedProfile>,
    pub ready_to_run: bool,
    /// Nothing will run the program with a time limit, so its machine code needs no checks for one.
    pub is_never_interrupted: bool,
}

/// Builds the program in a `.dll` or `.bc` file.
pub fn build(input: &Path, options: &Options, host: &dyn Host, report: &mut Report) -> Result<ModuleData, BuildError> {
    let world = new_world(host)?;
    // SAFETY: this world's code is only read. What a build runs is the linked copy, which is verified.
    unsafe { world.open_framework(options.framework.clone()) };
    let linked = link::gather(&world, link::open(&world, input, &options.library_folders)?, report)?;
    check::warn_of_missing(&world, &linked, report)?;
    let mut modules = framework::link(&world, linked, options, report)?;
    if options.preinitialize || options.trim {
        specialize(&mut modules, &world, options, host, report)?;
    }
    report.native_libraries = native_libraries::imported_by(&modules, &world);
    let mut program = link::join(modules);
    precompile::add_caches(&mut program, options, host, report)?;
    Ok(program)
}

/// Preinitializes and trims. Stored statics are held decoded meanwhile, since they say what trimming must keep.
fn specialize(
    modules: &mut [ModuleData],
    world: &World,
    options: &Options,
    host: &dyn Host,
    report: &mut Report,
) -> Result<(), BuildError> {
    let mut statics: Vec<_> = modules.iter().map(|_| StoredStatics::default()).collect();
    if options.preinitialize {
        preinit::preinitialize(link::join(modules.to_vec()), &mut statics, host, report)?;
    }
    for (module, statics) in modules.iter_mut().zip(&mut statics) {
        statics.take_earlier(module)?;
    }
    if options.trim {
        trim::trim(modules, &mut statics, &options.keep, world, report)?;
    }
    let cache = cache_section(&world.corelib().module);
    modules.iter_mut().zip(&statics).for_each(|(module, statics)| statics.put(module, &cache));
    Ok(())
}
