//! Compiles a `.cs` file with the installed .NET SDK, once for each content.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use interp_runtime::world::read_file;

use crate::arguments::Run;
use crate::files::in_file;

/// Those of a Release build of the console template. A file-based program may start with a `#!` line.
const FLAGS: &str = "-nologo -noconfig -nostdlib -utf8output -target:exe -optimize+ -debug:portable -deterministic \
    -nullable:enable -warn:0 -features:FileBasedProgram \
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

struct Sdk {
    root: PathBuf,
    compiler: PathBuf,
    reference_folder: PathBuf,
}

/// The files under `root` that match a pattern, in order.
fn find(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&root.to_string_lossy()));
    glob::glob(&pattern).into_iter().flatten().flatten().collect()
}

impl Sdk {
    fn at(root: PathBuf) -> Option<Self> {
        let compiler = find(&root, "sdk/10.*/Roslyn/bincore/csc.dll").pop()?;
        let reference_folder = find(&root, "packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0").pop()?;
        Some(Self { root, compiler, reference_folder })
    }

    fn installed() -> Option<Self> {
        let stated = env::var_os("DOTNET_ROOT").and_then(|root| Self::at(fs::canonicalize(root).ok()?));
        stated.or_else(|| Self::at(which::which("dotnet").ok()?.canonicalize().ok()?.parent()?.to_owned()))
    }
}

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
}

/// Gives the path of the program's assembly, in the user's cache. It may use the assemblies in each `--lib` folder.
pub fn compile(run: &Run) -> Result<PathBuf, String> {
    let source = std::path::absolute(&run.program).map_err(|error| in_file(&run.program, error))?;
    let libraries: Vec<_> = run.lib.iter().flat_map(|folder| find(folder, "*.dll")).collect();
    let mut hasher = DefaultHasher::new();
    for file in [&run.program].into_iter().chain(&libraries) {
        read_file(file).map_err(|error| in_file(file, error))?.hash(&mut hasher);
    }
    let no_sdk = "running a .cs file needs the .NET 10 SDK, in $DOTNET_ROOT or on the PATH";
    let sdk = Sdk::installed().ok_or_else(|| in_file(&run.program, no_sdk))?;
    let allows_pointers = run.unsafe_code().allows_pointers();
    (&source, &sdk.compiler, FLAGS, IMPLICIT_USINGS, allows_pointers).hash(&mut hasher);

    let cache = dirs::cache_dir().ok_or("there is no cache folder: set $XDG_CACHE_HOME")?.join("interp");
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
    let references = find(&sdk.reference_folder, "*.dll").into_iter().chain(libraries);
    let mut compiler = Command::new(sdk.root.join("dotnet"));
    compiler.arg(&sdk.compiler).args(FLAGS.split(' ')).args(allows_pointers.then_some("-unsafe"));
    compiler.args(references.map(|file| format!("-r:\"{}\"", file.display())));
    compiler.arg(format!("-out:\"{}\"", output.display())).arg(&source).arg(usings);
    compiler.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1").stdin(Stdio::null()).stdout(std::io::stderr());
    if !compiler.status().map_err(|error| in_file(&sdk.root.join("dotnet"), error))?.success() {
        return Err(in_file(&run.program, "it does not compile"));
    }
    match fs::rename(scratch.path(), &folder) {
        // Another run may have compiled the same file meanwhile.
        Err(error) if !folder.join(&name).exists() => Err(in_file(&folder, error)),
        _ => Ok(folder.join(name)),
    }
}
