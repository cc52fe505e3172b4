//! Finds assemblies, and turns their files into modules.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use interp_bytecode::Module;
use interp_cil::{Bytes, CilError};

use super::framework::is_framework_name;
use super::input::{Content, launched_by, map_file, read_file};
use super::{Assembly, AssemblyData, Trust, World};
use crate::executable::{embedded_program, program_in};
use crate::{Fault, FaultKind, LoadError};

/// Opens a `.bc`, a `.dll` or a built executable, which are told apart by content. A `.dll` is translated as it is used.
fn open_content(content: Content, symbols: Option<Content>) -> Result<Module, LoadError> {
    if interp_bytecode::is_bytecode(content.as_ref()) {
        return Ok(Module::open(Cow::Owned(content.into_vec()))?);
    }
    if let Some(program) = program_in(content.as_ref()) {
        return Ok(Module::open(Cow::Owned(program.to_vec()))?);
    }
    Ok(interp_cil::open(Box::new(content), symbols.map(|symbols| Box::new(symbols) as Bytes))?)
}

/// Reads a `.bc`, a built executable, or a `.dll` with line numbers from the PDB beside it or in it.
pub fn read_module(path: &Path) -> Result<Module, LoadError> {
    module_in_file(path, |path| read_file(path).map(Content::Read))
}

fn module_in_file(path: &Path, get: impl Fn(&Path) -> io::Result<Content>) -> Result<Module, LoadError> {
    let content = embedded_program(path).map_or_else(|| get(path), |program| Ok(Content::Read(program)));
    let content = content.map_err(|source| LoadError::Read { path: path.to_owned(), source })?;
    let symbols = if content.as_ref().starts_with(b"MZ") { get(&path.with_extension("pdb")).ok() } else { None };
    open_content(content, symbols).map_err(|error| {
        let error = match error {
            LoadError::Assembly(CilError::Native { .. }) if let Some(assembly) = launched_by(path) => {
                LoadError::Launcher { assembly }
            }
            _ => error,
        };
        LoadError::InFile { path: path.to_owned(), source: Box::new(error) }
    })
}

impl World {
    /// Like [`read_module`], but maps a large assembly unless this world is confined.
    pub(super) fn open_module(&self, path: &Path) -> Result<Module, LoadError> {
        // A `.bc` file's checksum covers all of it, so mapping would save nothing.
        if self.framework_source().is_confined() || path.extension().is_none_or(|it| it != "dll") {
            return read_module(path);
        }
        // SAFETY: whoever opened the framework promised that no assembly or PDB is changed while it is loaded.
        module_in_file(path, |path| unsafe { map_file(path) })
    }

    pub fn add_search_folder(&self, folder: PathBuf) {
        let mut folders = self.search_path.borrow_mut();
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }

    pub fn assemblies(&self) -> Vec<Assembly> {
        self.assemblies.borrow().clone()
    }

    /// Loads a file, or gives the assembly that was already loaded from it.
    pub fn load_file(&self, path: &Path) -> Result<Assembly, LoadError> {
        let absolute = std::path::absolute(path).map_err(|source| LoadError::Read { path: path.to_owned(), source })?;
        if let Some(&loaded) = self.assemblies.borrow().iter().find(|known| known.path.as_ref() == Some(&absolute)) {
            return Ok(loaded);
        }
        // A linked assembly stands in for the file that it was made from.
        let stem = if absolute.extension().is_some_and(|it| it == "dll") { absolute.file_stem() } else { None };
        let is_beside = |host: Assembly| host.path.as_deref().and_then(Path::parent) == absolute.parent();
        let linked = stem.and_then(|stem| self.load_linked(stem.to_str()?, is_beside));
        linked.unwrap_or_else(|| self.add_assembly(self.open_module(path)?, Some(absolute)))
    }

    /// The assembly of this name, if one that is loaded and that `accepts` has it linked in.
    pub(super) fn load_linked(
        &self,
        name: &str,
        accepts: impl Fn(Assembly) -> bool,
    ) -> Option<Result<Assembly, LoadError>> {
        if is_framework_name(name) && !self.may_use_programs_framework() {
            return None;
        }
        let (host, bytes) = self.assemblies.borrow().iter().filter(|&&host| accepts(host)).find_map(|&host| {
            let (_, bytes) = host.get().module.linked().find(|(linked, _)| linked.eq_ignore_ascii_case(name))?;
            Some((host, bytes))
        })?;
        let is_it = |known: &&Assembly| std::ptr::eq(known.module.bytes(), bytes);
        let loaded = self.assemblies.borrow().iter().find(is_it).copied();
        let open = || {
            // The host's checksum covered these bytes.
            let data = AssemblyData::new(Module::open_trusted(bytes)?, host.path.clone(), Trust::Program)?;
            let is_twin = is_framework_name(name) && is_framework_name(&data.name);
            Ok(self.register(if is_twin { data.of_framework() } else { data }))
        };
        Some(loaded.map_or_else(open, Ok))
    }

    /// `host`, then each assembly that is linked into it.
    pub fn with_linked(&self, host: Assembly) -> Result<Vec<Assembly>, LoadError> {
        let linked = host.module.linked().filter_map(|(name, _)| self.load_linked(name, |other| other == host));
        [Ok(host)].into_iter().chain(linked).collect()
    }

    pub fn load_bytes(&self, bytes: Vec<u8>) -> Result<Assembly, LoadError> {
        self.load_bytes_with_pdb(bytes, None)
    }

    pub fn load_bytes_with_pdb(&self, bytes: Vec<u8>, pdb: Option<Vec<u8>>) -> Result<Assembly, LoadError> {
        self.add_assembly(open_content(Content::Read(bytes), pdb.map(Content::Read))?, None)
    }

    fn add_assembly(&self, module: Module, path: Option<PathBuf>) -> Result<Assembly, LoadError> {
        Ok(self.register(AssemblyData::new(module, path, Trust::Program)?))
    }

    pub(super) fn register(&self, data: AssemblyData) -> Assembly {
        let assembly = self.arena.keep(data);
        self.assemblies.borrow_mut().push(assembly);
        assembly
    }

    /// The assembly that a reference names: one already loaded, else one linked in, else the first on the search path.
    pub fn find_assembly(&self, name: &str) -> Result<Assembly, Fault> {
        self.find_assembly_in(name, &self.search_path.borrow())
    }

    pub fn find_assembly_in(&self, name: &str, folders: &[PathBuf]) -> Result<Assembly, Fault> {
        if is_framework_name(name) {
            return self.assembly_for_framework_name(name);
        }
        if let Some(&loaded) = self.assemblies.borrow().iter().find(|known| known.name.eq_ignore_ascii_case(name)) {
            return Ok(loaded);
        }
        if let Some(linked) = self.load_linked(name, |_| true) {
            return Ok(linked?);
        }
        let files = ["dll", "bc"].map(|extension| format!("{name}.{extension}"));
        let in_folder = |folder: &PathBuf| {
            let beside =
                || files.iter().map(|file| folder.join(file)).find(|path| !name.contains('/') && path.is_file());
            self.platform_build(folder, name).or_else(beside)
        };
        match folders.iter().find_map(in_folder) {
            Some(path) => Ok(self.load_file(&path)?),
            None => Err(FaultKind::FileNotFound.lacking(format!("Could not load file or assembly '{name}'."))),
        }
    }
}
