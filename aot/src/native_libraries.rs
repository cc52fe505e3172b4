//! Finds the native libraries that a program's `[DllImport]` methods name.

use std::collections::BTreeSet;
use std::path::PathBuf;

use interp_bytecode::{Attribute, ModuleData, Type};
use interp_runtime::world::{World, flags};

pub struct NativeLibrary {
    pub name: String,
    /// Its file, if it comes with .NET.
    pub in_framework: Option<PathBuf>,
}

pub fn imported_by(modules: &[ModuleData], world: &World) -> Vec<NativeLibrary> {
    let mut names = BTreeSet::new();
    for module in modules {
        let imports = module.methods.iter().filter(|method| method.flags & flags::method::PLATFORM_INVOKE != 0);
        let attributes =
            imports.filter_map(|method| method.details).flat_map(|id| &module.details[id.index()].attributes);
        names.extend(attributes.filter_map(|attribute| library_name(module, attribute)));
    }
    // .NET's core library reaches its own runtime by this name.
    names.remove("QCall");
    names
        .into_iter()
        .map(|name| NativeLibrary { name: name.to_owned(), in_framework: file_in_framework(world, name) })
        .collect()
}

fn library_name<'a>(module: &'a ModuleData, attribute: &Attribute) -> Option<&'a str> {
    let owner = module.method_refs[attribute.constructor.index()].owner;
    let Type::Extern { name, .. } = module.types[owner.index()] else { return None };
    if module.names[name.index()] != "System.Runtime.InteropServices.DllImportAttribute" {
        return None;
    }
    // After the prolog comes the name's length, in one byte or two.
    let name = match &module.blobs[attribute.arguments.index()][..] {
        [_, _, length @ ..0x80, rest @ ..] => rest.get(..usize::from(*length)),
        [_, _, high, low, rest @ ..] => rest.get(..usize::from(u16::from_be_bytes([high & 0x7f, *low]))),
        _ => None,
    };
    std::str::from_utf8(name?).ok()
}

fn file_in_framework(world: &World, name: &str) -> Option<PathBuf> {
    if !name.starts_with("libSystem.") || name.contains('/') {
        return None;
    }
    Some(world.framework_folder()?.join(format!("{name}.so"))).filter(|path| path.is_file())
}
