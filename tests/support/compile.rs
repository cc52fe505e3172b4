//! Compiles a C# program and its plug-ins, once for each content.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{cached, dotnet, dotnet_root, find, sdk, stem, succeed};

/// Keeps the compiler warm in a server, which exits when it has been idle for ten seconds.
pub const SHARED_COMPILER: [&str; 2] = ["-shared:interp-tests", "-keepalive:10"];

/// For many small jobs, it does not pay .NET to profile the compiler, or to give it threads that collect.
const COMPILER_TUNING: [(&str, &str); 5] = [
    ("DOTNET_TieredPGO", "0"),
    ("DOTNET_gcServer", "0"),
    ("DOTNET_gcConcurrent", "0"),
    ("DOTNET_GCgen0size", "0x4000000"),
    ("DOTNET_EnableDiagnostics", "0"),
];

const FLAGS: &str =
    "-nologo -noconfig -nostdlib -deterministic -langversion:latest -nullable:annotations -warn:0 -debug:portable";
const USINGS: &str = "global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
";
pub const RUNTIME_CONFIG: &str =
    r#"{"runtimeOptions":{"tfm":"net10.0","framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}"#;

#[derive(Clone, Copy, Default, Hash)]
pub struct Build {
    pub debug: bool,
    pub allow_unsafe: bool,
}

/// Compiles `NAME.cs` to `NAME.dll`, and returns that. Each `NAME.PLUGIN.cs` beside the source becomes `PLUGIN.dll`
/// beside the result, and each file in `NAME.embedded/` becomes a resource. Other tests share the folder, so write
/// nothing there. The source can also be a folder `NAME` of C# files.
pub fn compile(source: &Path, build: Build) -> Result<PathBuf> {
    compile_against(source, build, None)
}

/// Like [`compile`], but `libraries` can take the place of .NET's reference assemblies.
pub fn compile_against(source: &Path, build: Build, libraries: Option<&[PathBuf]>) -> Result<PathBuf> {
    let name = stem(source);
    let beside = source.parent().context("the source has no folder")?;
    let whole = std::path::absolute(source)?;
    let sources = if whole.is_dir() { find(&whole, "**/*.cs")? } else { vec![whole] };
    let plugins = find(beside, &format!("{name}.*.cs"))?;
    let resources = find(&std::path::absolute(beside)?, &format!("{name}.embedded/*"))?;
    let root = dotnet_root()?;
    let compiler = sdk::compiler(root)?;

    let mut hasher = DefaultHasher::new();
    (&compiler, FLAGS, USINGS, RUNTIME_CONFIG, build).hash(&mut hasher);
    libraries.into_iter().flatten().for_each(|library| library.hash(&mut hasher));
    for file in plugins.iter().chain(&resources).chain(&sources) {
        (file, fs::read(file).with_context(|| format!("cannot read {}", file.display()))?).hash(&mut hasher);
    }

    let program = format!("{name}.dll");
    let folder = cached(&format!("{name}-{:016x}", hasher.finish()), |folder| {
        fs::create_dir(folder)?;
        fs::write(folder.join("usings.cs"), USINGS)?;
        fs::write(folder.join(format!("{name}.runtimeconfig.json")), RUNTIME_CONFIG)?;
        let mut references =
            libraries.map_or_else(|| reference_assemblies(root), |libraries| Ok(libraries.to_vec()))?;
        for source in &sources {
            references.extend(super::libraries::copy_those_used_by(source, folder)?);
        }
        let csc = |files: &[PathBuf], output: &str, flags: &[&str]| {
            let mut command = dotnet()?;
            command.envs(COMPILER_TUNING);
            command.current_dir(folder).arg(&compiler).args(SHARED_COMPILER).args(FLAGS.split(' ')).args(flags);
            command.arg(if build.debug { "-optimize-" } else { "-optimize+" });
            command.args(build.allow_unsafe.then_some("-unsafe"));
            command.args(references.iter().map(|reference| format!("-r:\"{}\"", reference.display())));
            command.arg(format!("-out:{output}")).args(files).arg("usings.cs");
            succeed(&mut command).map(drop).with_context(|| format!("{} does not compile", files[0].display()))
        };
        let embed: Vec<_> = resources.iter().map(|file| format!("-resource:\"{}\"", file.display())).collect();
        csc(&sources, &program, &embed.iter().map(String::as_str).chain(["-target:exe"]).collect::<Vec<_>>())?;
        plugins.iter().try_for_each(|plugin| {
            let library = format!("{}.dll", &stem(plugin)[name.len() + 1..]);
            csc(&[std::path::absolute(plugin)?], &library, &["-target:library", &format!("-r:{program}")])
        })
    })?;
    Ok(folder.join(program))
}

pub fn reference_assemblies(root: &Path) -> Result<Vec<PathBuf>> {
    let pack = find(root, "packs/Microsoft.NETCore.App.Ref/10.*")?.pop();
    find(&pack.context("the SDK has no reference assemblies")?, "ref/net10.0/*.dll")
}

pub fn core_library(root: &Path) -> Result<PathBuf> {
    let mut found = find(root, "shared/Microsoft.NETCore.App/10.*/System.Private.CoreLib.dll")?;
    found.pop().context("the SDK has no System.Private.CoreLib.dll")
}
