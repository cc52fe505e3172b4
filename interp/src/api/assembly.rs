//! Loads assemblies for the host.

use std::fmt;
use std::path::Path;

use interp_runtime::natives::is_exposed_definition;
use interp_runtime::{LoadError, Runtime, world};

use super::state::{Owner, lookup_error};
use crate::{Class, Error, Vm};

/// A loaded `.dll` or `.bc` file. It stays loaded until its [`Vm`] is dropped.
#[derive(Clone)]
pub struct Assembly {
    owner: Owner,
    assembly: world::Assembly,
    name: String,
}

impl Assembly {
    /// The assembly's simple name, such as `Game`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Finds a class, struct or interface by its full name, such as `Game.Player` or `Game.Player+Inventory`.
    ///
    /// A generic type cannot be named. Reach it through an instance, with [`Object::class`](crate::Object::class).
    pub fn class(&self, name: &str) -> Result<Class, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| {
            let definition = runtime.find_definition(self.assembly, name).map_err(lookup_error)?;
            let class = runtime.instantiate(definition, &[]).map_err(lookup_error)?;
            if !is_exposed_definition(definition) {
                return Err(Error::Lookup(format!("{name} is private to the base library")));
            }
            if class.is_open {
                return Err(Error::Lookup(format!("{name} is generic, and has no type arguments")));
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
        let bytes = bytes.into();
        self.state.exclusively(|runtime| {
            self.add_library_folders();
            let assembly = runtime.load_bytes(bytes).map_err(load_error)?;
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
