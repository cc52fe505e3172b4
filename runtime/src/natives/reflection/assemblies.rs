//! Loads and describes assemblies.

use std::path::Path;

use interp_bytecode::{AttributeTarget, BlobId, ClassId, Identity, MethodId, Primitive, Section, Type};
use interp_gc::Object;

use super::exposure::is_exposed_definition;
use super::members::{attributes, details, has_result_row};
use super::records::{Datum, record};
use crate::world::trimmed::{ANY, Dropped};
use crate::world::{Assembly, Definition, MAX_FILE_SIZE, SHOWN_APART};
use crate::{Abrupt, Fault, FaultKind, Runtime};

/// As on .NET, what the file refers to is also looked for beside it.
pub fn load_assembly_file(runtime: &Runtime, path: Object) -> Result<Assembly, Abrupt> {
    let path = runtime.objects.text(path);
    if !runtime.permissions().files {
        return Err(runtime.hooks.deny(&format!("Access to the path '{path}' is denied.")));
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
    let name = runtime.objects.text(name);
    let found =
        if runtime.permissions().files { runtime.find_assembly(&name) } else { runtime.find_assembly_in(&name, &[]) };
    // A program that asks by name expects that there may be none, so its user is not told.
    found.map_err(Fault::without_lack)
}

pub fn why_assembly_is_absent(runtime: &Runtime, name: Object) -> Result<Option<Object>, Fault> {
    let reason = runtime.why_assembly_is_absent(&runtime.objects.text(name))?;
    reason.map(|reason| runtime.objects.new_string(&reason)).transpose()
}

pub fn library_aliases(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    let describe =
        |(assembly, namespaces): (&str, &[&str])| record![assembly, Datum::from_iter(namespaces.iter().copied())];
    Datum::from_iter(SHOWN_APART.map(describe)).into_record(runtime, "AliasRecord")
}

pub fn loaded_assemblies(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    Datum::from_iter(runtime.assemblies()).into_object(runtime, runtime.primitive(Primitive::ISize)?)
}

pub fn describe_assembly(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let header = assembly.module.header();
    // Where .NET is installed is a fact about the machine.
    let path = if assembly.trust.is_guarded() { None } else { assembly.path.as_deref() };
    record![
        assembly.name.as_str(),
        path.map(Path::to_string_lossy).as_deref(),
        assembly.trust.defines_known_classes(),
        assembly.module.section(Section::TRIMMED).is_some(),
        header.entry.map(|id| runtime.method_of(assembly, id)).transpose()?,
    ]
    .into_record(runtime, "AssemblyRecord")
}

pub fn describe_manifest(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let (module, header) = (&assembly.module, assembly.module.header());
    let details = details(assembly, header.details)?;
    let bytes = |id: Option<BlobId>| {
        Ok::<_, Fault>(id.map_or(Ok(&[][..]), |id| module.blob(id))?.iter().copied().collect::<Datum>())
    };
    let describe = |identity: Identity| {
        let culture = identity.culture.map_or(Ok(""), |id| module.name(id))?;
        Ok::<_, Fault>(record![
            module.name(identity.name)?,
            Datum::from_iter(identity.version),
            culture,
            bytes(identity.key)?
        ])
    };
    let (own, others): (Vec<_>, Vec<_>) =
        details.identities.into_iter().partition(|identity| identity.name == header.name);
    let plain = Identity { name: header.name, version: header.version, culture: None, key: None };
    let mut forwarded = Vec::new();
    for id in details.forwards {
        if let Type::Extern { name, .. } = module.ty(id)? {
            forwarded.push(module.name(name)?);
        }
    }
    record![
        describe(own.first().copied().unwrap_or(plain))?,
        others.into_iter().map(describe).collect::<Result<Datum, _>>()?,
        Datum::from_iter(forwarded),
        bytes(details.version_id)?,
    ]
    .into_record(runtime, "ManifestRecord")
}

pub fn assembly_attributes(runtime: &Runtime, assembly: Assembly, of_module: bool) -> Result<Option<Object>, Fault> {
    let details = details(assembly, assembly.module.header().details)?;
    let target = if of_module { AttributeTarget::Module } else { AttributeTarget::Whole };
    attributes(runtime, assembly, &details.attributes, target).into_record(runtime, "AttributeRecord")
}

/// How many rows of a table of ECMA-335 belong to each class or method, from which tokens follow. Type parameters are
/// counted for each class and method in turn, as their table is sorted.
pub fn row_counts(runtime: &Runtime, assembly: Assembly, table: u32) -> Result<Option<Object>, Fault> {
    const PARAM: u32 = 0x08;
    const EVENT: u32 = 0x14;
    const PROPERTY: u32 = 0x17;
    let module = &assembly.module;
    let classes = (0..module.class_count()).map(|id| module.class(ClassId(id))).collect::<Result<Vec<_>, _>>()?;
    let method_count = classes.iter().map(|class| class.methods.end as usize).max().unwrap_or(0);
    let of_class = |index: usize| details(assembly, classes[index].details);
    let of_method = |index: usize| details(assembly, module.method(MethodId(index as u32))?.details);
    let count = |index: usize| {
        Ok::<_, Fault>(match table {
            PARAM => of_method(index).map(|method| method.params.len() + usize::from(has_result_row(&method)))?,
            EVENT => of_class(index)?.events.len(),
            PROPERTY => of_class(index)?.properties.len(),
            _ if index.is_multiple_of(2) => classes.get(index / 2).map_or(0, |class| class.generics.len()),
            _ if index / 2 < method_count => of_method(index / 2)?.generics.len(),
            _ => 0,
        } as u32)
    };
    let owners = match table {
        PARAM => method_count,
        EVENT | PROPERTY => classes.len(),
        _ => 2 * method_count.max(classes.len()),
    };
    (0..owners).map(count).collect::<Result<Datum, _>>()?.into_object(runtime, runtime.primitive(Primitive::I32)?)
}

/// The full names, in order of declaration.
pub fn assembly_type_names(runtime: &Runtime, assembly: Assembly) -> Result<Option<Object>, Fault> {
    let mut names = Vec::new();
    for id in (0..assembly.module.class_count()).map(ClassId) {
        let definition = runtime.definition(assembly, id)?;
        let is_replaced = || runtime.find_definition(assembly, definition.name).ok() != Some(definition);
        if assembly.trust.is_guarded() && is_replaced() {
            continue;
        }
        if is_exposed_definition(definition) && definition.name != "<Module>" && !is_unusable(runtime, definition) {
            names.push(definition.name);
        }
    }
    Datum::from_iter(names).into_object(runtime, runtime.primitive(Primitive::String)?)
}

/// One of .NET's classes that rests on something missing. It must not fail a search through all the loaded classes.
fn is_unusable(runtime: &Runtime, definition: Definition) -> bool {
    let is_whole = |found| {
        let class = runtime.instantiate(found, &[])?;
        runtime.ancestors(class)?;
        Ok::<_, Fault>(runtime.lack_in(class).is_none())
    };
    definition.assembly.is_framework
        && runtime.find_definition(definition.assembly, definition.name).and_then(is_whole) != Ok(true)
}

pub fn assembly_type(runtime: &Runtime, assembly: Assembly, name: Object) -> Result<Option<Object>, Fault> {
    let name = runtime.objects.text(name);
    let definition = match assembly.module.find_class(&name)? {
        Some(_) => present(runtime.find_definition(assembly, &name))?,
        None if name == ANY => None,
        None => {
            Dropped::Class.check(assembly, ANY, &name, FaultKind::NotSupported)?;
            // It may have been forwarded.
            runtime.find_definition(assembly, &name).ok()
        }
    };
    let definition = definition.filter(|&found| is_exposed_definition(found));
    definition.map(|definition| runtime.objects.type_object(runtime.instantiate(definition, &[])?)).transpose()
}

/// A class of .NET's may be in its assembly, and still be missing here.
fn present(found: Result<Definition, Fault>) -> Result<Option<Definition>, Fault> {
    match found {
        Err(fault) if fault.is_lack() => Ok(None),
        found => found.map(Some),
    }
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
    let array = runtime.objects.new_array(runtime.primitive(Primitive::U8)?, bytes.len() as u32)?;
    // SAFETY: the array was just made with this length.
    unsafe { (runtime.objects.array_data(array) as *mut u8).copy_from(bytes.as_ptr(), bytes.len()) };
    Ok(Some(array))
}
