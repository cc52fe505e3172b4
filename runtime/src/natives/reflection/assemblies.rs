//! Loads and describes assemblies.

use std::path::Path;

use interp_bytecode::{ClassId, Primitive};
use interp_gc::Object;

use super::exposure::is_exposed_definition;
use super::members::{attributes, details};
use super::records::{Datum, record};
use crate::trimmed::{ANY, Dropped};
use crate::world::{Assembly, MAX_FILE_SIZE};
use crate::{Abrupt, Fault, FaultKind, Runtime};

/// As on .NET, what the file refers to is also looked for beside it.
pub fn load_assembly_file(runtime: &Runtime, path: Object) -> Result<Assembly, Abrupt> {
    let path = runtime.text(path);
    if !runtime.permissions().files {
        return Err(runtime.deny(&format!("Access to the path '{path}' is denied.")));
    }
    let assembly = runtime.load_file(Path::new(&path))?;
    if let Some(folder) = assembly.path.as_deref().and_then(Path::parent) {
        runtime.add_search_folder(folder.to_owned());
    }
    Ok(assembly)
}

pub fn load_assembly_bytes(runtime: &Runtime, bytes: &[u8]) -> Result<Assembly, Fault> {
    if bytes.len() as u64 > MAX_FILE_SIZE {
        let limit = MAX_FILE_SIZE >> 20;
        return Err(FaultKind::BadImageFormat.with(format!("The assembly is larger than the limit of {limit} MiB.")));
    }
    Ok(runtime.load_bytes(bytes.to_vec())?)
}

pub fn load_assembly_name(runtime: &Runtime, name: Object) -> Result<Assembly, Fault> {
    let name = runtime.text(name);
    if runtime.permissions().files { runtime.find_assembly(&name) } else { runtime.find_assembly_in(&name, &[]) }
}

pub fn loaded_assemblies(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    Datum::from_iter(runtime.assemblies()).into_object(runtime, runtime.primitive(Primitive::ISize)?)
}

pub fn describe_assembly(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let header = assembly.module.header();
    record![
        assembly.name.as_str(),
        assembly.path.as_deref().map(Path::to_string_lossy).as_deref(),
        Datum::from_iter(header.version),
        assembly.is_corelib,
        header.entry.map(|id| runtime.method_of(assembly, id)).transpose()?,
    ]
    .into_record(runtime, "AssemblyRecord")
}

pub fn assembly_attributes(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let details = details(assembly, assembly.module.header().details)?;
    attributes(runtime, assembly, &details.attributes).into_record(runtime, "AttributeRecord")
}

/// The full names, in order of declaration.
pub fn assembly_type_names(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let mut names = Vec::new();
    for id in (0..assembly.module.class_count()).map(ClassId) {
        let definition = runtime.definition(assembly, id)?;
        if is_exposed_definition(definition) && definition.name != "<Module>" {
            names.push(definition.name);
        }
    }
    Datum::from_iter(names).into_object(runtime, runtime.primitive(Primitive::String)?)
}

pub fn assembly_type(runtime: &Runtime, assembly: Assembly, name: Object) -> Result<Option<Object>, Fault> {
    let name = runtime.text(name);
    let Some(id) = assembly.module.find_class(&name)? else {
        return if name == ANY {
            Ok(None)
        } else {
            Dropped::Class.check(assembly, ANY, &name, FaultKind::NotSupported).map(|()| None)
        };
    };
    let definition = Some(runtime.definition(assembly, id)?).filter(|&found| is_exposed_definition(found));
    definition.map(|definition| runtime.type_object(runtime.instantiate(definition, &[])?)).transpose()
}

pub fn assembly_resource_names(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let module = &assembly.module;
    let names = module.header().resources.iter().map(|resource| module.name(resource.name));
    names.collect::<Result<Datum, _>>()?.into_object(runtime, runtime.primitive(Primitive::String)?)
}

/// A copy of the bytes of the resource that is at `index` among the names.
pub fn assembly_resource(runtime: &Runtime, assembly: Assembly, index: u32) -> Result<Option<Object>, Fault> {
    let Some(resource) = assembly.module.header().resources.get(index as usize) else { return Ok(None) };
    let bytes = assembly.module.blob(resource.content)?;
    let array = runtime.new_array(runtime.primitive(Primitive::U8)?, bytes.len() as u32)?;
    // SAFETY: the array was just made with this length.
    unsafe { (runtime.array_data(array) as *mut u8).copy_from(bytes.as_ptr(), bytes.len()) };
    Ok(Some(array))
}
