//! Loads assemblies for the host.

use std::fmt;
use std::path::Path;

use interp_runtime::natives::is_exposed_definition;
use interp_runtime::verify::require_class_constraints;
use interp_runtime::{LoadError, Runtime, world};

use super::state::{Owner, lookup_error};
use crate::{Class, Error, Vm};

/// A loaded `.dll` or `.bc` file. It stays loaded until its [`Vm`] is dropped.
#[derive(Clone)]
pub struct Assembly {
    pub(super) owner: Owner,
    pub(super) assembly: world::Assembly,
    name: String,
}

impl Assembly {
    /// The assembly's simple name, such as `Game`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Finds a class, struct or interface by its full name, such as `Game.Player` or `Game.Player+Inventory`.
    pub fn class(&self, name: &str) -> Result<Class, Error> {
        self.generic_class(name, &[])
    }

    /// Finds a generic type by a name such as ``System.Collections.Generic.List`1``, and gives it these type arguments.
    pub fn generic_class(&self, name: &str, types: &[&Class]) -> Result<Class, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| {
            let definition = runtime.find_definition(self.assembly, name).map_err(lookup_error)?;
            if !is_exposed_definition(definition) {
                return Err(Error::Lookup(format!("{name} is private to the base library")));
            }
            let (wanted, given) = (definition.record.generics.len(), types.len());
            if wanted != given {
                return Err(Error::Lookup(format!("{name} takes {wanted} generic type arguments, and has {given}")));
            }
            let class = runtime.instantiate(definition, &vm.type_arguments(types)?).map_err(lookup_error)?;
            if given > 0 {
                require_class_constraints(runtime, class).map_err(lookup_error)?;
            }
            Ok(Class::new(&vm, class))
        })
    }
}

impl fmt::Debug for Assembly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Assembly").field(&self.name).finish()
    }
}

/// Loading.
///
/// Loading runs no C#. Each method is verified at its first call. An assembly that another refers to is looked for
/// among those already loaded, then in the folders that [`Options`](crate::Options) allows.
impl Vm {
    /// Loads a `.dll` or `.bc` file, with line numbers from the `.pdb` beside it or in it.
    ///
    /// The properties in its `runtimeconfig.json` reach `AppContext`, unless an earlier file has set them. Where its
    /// folder is searched for assemblies, its `deps.json` chooses their builds for this platform.
    ///
    /// Loading one path again gives the same assembly, even if the file has changed. To reload, make a new `Vm`.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Assembly, Error> {
        let path = path.as_ref();
        self.state.exclusively(|runtime| Ok(self.assembly(self.load_from(runtime, path)?)))
    }

    /// Loads the contents of a `.dll` or `.bc` file.
    pub fn load_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Assembly, Error> {
        self.load_content(bytes.into(), None)
    }

    /// Loads the contents of a `.dll` and of its portable PDB, so that stack traces have lines. A damaged PDB is ignored.
    pub fn load_bytes_with_pdb(&self, bytes: impl Into<Vec<u8>>, pdb: impl Into<Vec<u8>>) -> Result<Assembly, Error> {
        self.load_content(bytes.into(), Some(pdb.into()))
    }

    fn load_content(&self, bytes: Vec<u8>, pdb: Option<Vec<u8>>) -> Result<Assembly, Error> {
        self.state.exclusively(|runtime| {
            self.add_library_folders();
            let assembly = runtime.load_bytes_with_pdb(bytes, pdb).map_err(load_error)?;
            self.state.machine.adopt_caches(assembly, &self.state.options)?;
            Ok(self.assembly(assembly))
        })
    }

    /// The base library, which has `System.Math`, `System.Text.StringBuilder` and the rest.
    pub fn base_library(&self) -> Assembly {
        self.assembly(self.runtime().corelib())
    }

    pub(super) fn load_from(&self, runtime: &Runtime, path: &Path) -> Result<world::Assembly, Error> {
        let assembly = runtime.load_program(path).map_err(load_error)?;
        if self.state.options.allow_files
            && let Some(beside) = assembly.path.as_deref().and_then(Path::parent)
        {
            runtime.add_search_folder(beside.to_owned());
        }
        self.add_library_folders();
        self.state.machine.adopt_caches(assembly, &self.state.options)?;
        Ok(assembly)
    }

    /// These come after the folder of the first file.
    fn add_library_folders(&self) {
        self.state.options.library_folders.iter().for_each(|folder| self.runtime().add_search_folder(folder.clone()));
    }

    fn assembly(&self, assembly: world::Assembly) -> Assembly {
        Assembly { owner: Owner::of(self), assembly, name: assembly.name.clone() }
    }
}

fn load_error(error: LoadError) -> Error {
    Error::Load(error.to_string())
}
