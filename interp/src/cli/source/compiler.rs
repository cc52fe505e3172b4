//! Compiles a plain `.cs` file with the SDK's compiler alone, once for each content.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use interp_runtime::world::read_file;

use super::Settings;
use super::sdk::{Sdk, cache_folder, find, succeeds};
use crate::files::in_file;

/// Those of a Release build of the console template. A file-based program may start with a `#!` line.
const FLAGS: &str = "-nologo -noconfig -nostdlib -utf8output -target:exe -optimize+ -debug:portable -deterministic \
    -nullable:enable -warn:0 -skipanalyzers -features:FileBasedProgram \
    -define:TRACE;RELEASE;NET;NET10_0;NETCOREAPP;NET10_0_OR_GREATER;NET9_0_OR_GREATER;NET8_0_OR_GREATER \
    -define:NET7_0_OR_GREATER;NET6_0_OR_GREATER;NET5_0_OR_GREATER;NETCOREAPP3_1_OR_GREATER;NETCOREAPP3_0_OR_GREATER \
    -define:NETCOREAPP2_2_OR_GREATER;NETCOREAPP2_1_OR_GREATER;NETCOREAPP2_0_OR_GREATER;NETCOREAPP1_1_OR_GREATER \
    -define:NETCOREAPP1_0_OR_GREATER";
const IMPLICIT_USINGS: &str = "global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Net.Http;
global using System.Threading;
global using System.Threading.Tasks;
";

/// The SDK's source generators, each after the attribute that sets it to work. Loading one takes time, so only those
/// whose attribute a file names are loaded.
const GENERATORS: [(&str, &[&str]); 7] = [
    ("GeneratedRegex", &["System.Text.RegularExpressions.Generator.dll"]),
    ("JsonSerializable", &["System.Text.Json.SourceGeneration.dll"]),
    ("LibraryImport", &["Microsoft.Interop.LibraryImportGenerator.dll", INTEROP_SUPPORT]),
    ("GeneratedComInterface", &["Microsoft.Interop.ComInterfaceGenerator.dll", INTEROP_SUPPORT]),
    ("GeneratedComClass", &["Microsoft.Interop.ComInterfaceGenerator.dll", INTEROP_SUPPORT]),
    ("JSImport", &["Microsoft.Interop.JavaScript.JSImportGenerator.dll", INTEROP_SUPPORT]),
    ("JSExport", &["Microsoft.Interop.JavaScript.JSImportGenerator.dll", INTEROP_SUPPORT]),
];
const INTEROP_SUPPORT: &str = "Microsoft.Interop.SourceGeneration.dll";

fn generators_for(text: &str, sdk: &Sdk) -> BTreeSet<PathBuf> {
    let files = GENERATORS.iter().filter(|(attribute, _)| text.contains(attribute)).flat_map(|(_, files)| *files);
    files.map(|file| sdk.targeting_pack.join("analyzers/dotnet/cs").join(file)).collect()
}

/// Gives the path of the program's assembly, in the user's cache.
pub fn compile(input: &Path, text: &str, settings: &Settings) -> Result<PathBuf, String> {
    let source = std::path::absolute(input).map_err(|error| in_file(input, error))?;
    let libraries: Vec<_> = settings.library_folders.iter().flat_map(|folder| find(folder, "*.dll")).collect();
    let mut hasher = DefaultHasher::new();
    for file in [input].into_iter().chain(libraries.iter().map(PathBuf::as_path)) {
        read_file(file).map_err(|error| in_file(file, error))?.hash(&mut hasher);
    }
    let sdk = Sdk::installed(input)?;
    let (allows_pointers, generators) = (settings.unsafe_code.allows_pointers(), generators_for(text, &sdk));
    (&source, &sdk.compiler, FLAGS, IMPLICIT_USINGS, allows_pointers, &generators).hash(&mut hasher);

    let cache = cache_folder()?;
    let folder = cache.join(format!("{:016x}", hasher.finish()));
    let name = source.with_extension("dll").file_name().unwrap_or_default().to_string_lossy().into_owned();
    if folder.join(&name).exists() {
        return Ok(folder.join(name));
    }

    // The folder gets its name only once it is complete.
    let in_cache = |error| in_file(&cache, error);
    let scratch = fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache)).map_err(in_cache)?;
    let (usings, output) = (scratch.path().join("usings.cs"), scratch.path().join(&name));
    fs::write(&usings, IMPLICIT_USINGS).map_err(in_cache)?;
    let source = if source.to_str().is_some() {
        source
    } else {
        // The compiler can open only a path that is UTF-8.
        let copy = scratch.path().join("program.cs");
        fs::copy(source, &copy).map_err(in_cache)?;
        copy
    };
    let references = find(&sdk.targeting_pack, "ref/net10.0/*.dll").into_iter().chain(libraries);
    let mut compiler = sdk.command();
    compiler.arg(&sdk.compiler).args(FLAGS.split(' ')).args(allows_pointers.then_some("-unsafe"));
    compiler.args(references.map(|file| format!("-r:\"{}\"", file.display())));
    compiler.args(generators.iter().map(|file| format!("-analyzer:\"{}\"", file.display())));
    compiler.arg(format!("-out:\"{}\"", output.display())).arg(&source).arg(usings);
    compiler.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    if !succeeds(&mut compiler)? {
        return Err(in_file(input, "it does not compile"));
    }
    match fs::rename(scratch.path(), &folder) {
        // Another run may have compiled the same file meanwhile.
        Err(error) if !folder.join(&name).exists() => Err(in_file(&folder, error)),
        _ => Ok(folder.join(name)),
    }
}
