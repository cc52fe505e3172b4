//! Finds assemblies, and turns their files into modules.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use interp_bytecode::Module;
use interp_cil::CilError;

use super::framework::is_framework;
use super::input::{launched_by, read_file};
use super::{Assembly, AssemblyData, Trust, World};
use crate::executable::{embedded_program, program_in};
use crate::{Fault, FaultKind, LoadError};

/// Gives the bytes of a `.bc` file for those of a `.bc`, a `.dll` or a built executable, which are told apart by content.
pub fn translate(bytes: Vec<u8>, symbols: Option<&[u8]>) -> Result<Vec<u8>, LoadError> {
    if interp_bytecode::is_bytecode(&bytes) {
        return Ok(bytes);
    }
    if let Some(program) = program_in(&bytes) {
        return Ok(program.to_vec());
    }
    Ok(interp_bytecode::write(&interp_cil::translate(&bytes, symbols)?))
}

/// Reads a `.bc`, a built executable, or a `.dll` with line numbers from the PDB beside it or in it.
pub fn read_module(path: &Path) -> Result<Module, LoadError> {
    let bytes = embedded_program(path).map_or_else(|| read_file(path), Ok);
    let bytes = bytes.map_err(|source| LoadError::Read { path: path.to_owned(), source })?;
    let symbols = if bytes.starts_with(b"MZ") { read_file(&path.with_extension("pdb")).ok() } else { None };
    translate(bytes, symbols.as_deref()).and_then(|bytes| Ok(Module::open(Cow::Owned(bytes))?)).map_err(|error| {
        let error = match error {
            LoadError::Assembly(CilError::Native { .. }) if let Some(assembly) = launched_by(path) => {
                CilError::Launcher { assembly: assembly.display().to_string() }.into()
            }
            _ => error,
        };
        LoadError::InFile { path: path.to_owned(), source: Box::new(error) }
    })
}

impl World {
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
        linked.unwrap_or_else(|| self.add_assembly(read_module(path)?, Some(absolute)))
    }

    /// The assembly of this name, if one that is loaded and that `accepts` has it linked in.
    pub(super) fn load_linked(
        &self,
        name: &str,
        accepts: impl Fn(Assembly) -> bool,
    ) -> Option<Result<Assembly, LoadError>> {
        let (host, bytes) = self.assemblies.borrow().iter().filter(|&&host| accepts(host)).find_map(|&host| {
            let (_, bytes) = host.get().module.linked().find(|(linked, _)| linked.eq_ignore_ascii_case(name))?;
            Some((host, bytes))
        })?;
        let is_it = |known: &&Assembly| std::ptr::eq(known.module.bytes(), bytes);
        let loaded = self.assemblies.borrow().iter().find(is_it).copied();
        let open = || {
            // The host's checksum covered these bytes.
            let data = AssemblyData::new(Module::open_trusted(bytes)?, host.path.clone(), Trust::Program)?;
            Ok(self.register(if is_framework(&data.name) { data.of_framework() } else { data }))
        };
        Some(loaded.map_or_else(open, Ok))
    }

    /// `host`, then each assembly that is linked into it.
    pub fn with_linked(&self, host: Assembly) -> Result<Vec<Assembly>, LoadError> {
        let linked = host.module.linked().filter_map(|(name, _)| self.load_linked(name, |other| other == host));
        [Ok(host)].into_iter().chain(linked).collect()
    }

    pub fn load_bytes(&self, bytes: Vec<u8>) -> Result<Assembly, LoadError> {
        self.add_assembly(Module::open(Cow::Owned(translate(bytes, None)?))?, None)
    }

    fn add_assembly(&self, module: Module, path: Option<PathBuf>) -> Result<Assembly, LoadError> {
        Ok(self.register(AssemblyData::new(module, path, Trust::Program)?))
    }

    pub(super) fn register(&self, data: AssemblyData) -> Assembly {
        let assembly = self.handles.keep(data);
        self.assemblies.borrow_mut().push(assembly);
        assembly
    }

    /// The assembly that a reference names: one already loaded, else one linked in, else the first on the search path.
    pub fn find_assembly(&self, name: &str) -> Result<Assembly, Fault> {
        self.find_assembly_in(name, &self.search_path.borrow())
    }

    pub fn find_assembly_in(&self, name: &str, folders: &[PathBuf]) -> Result<Assembly, Fault> {
        if is_framework(name) {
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
