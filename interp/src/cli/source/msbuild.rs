//! Builds a project, or a C# file with `#:` directives, with the SDK's MSBuild.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;

use super::directives::Directive;
use super::inputs;
use super::last_build::LastBuild;
use super::sdk::{Sdk, succeeds};
use crate::files::in_file;

/// Prints only warnings and errors, and leaves no process behind.
const ARGUMENTS: [&str; 6] = [
    "--disable-build-servers",
    "-nologo",
    "-verbosity:quiet",
    "-terminalLogger:off",
    "-target:Build",
    "-getProperty:TargetPath,TargetFrameworks",
];
/// The user did not call `dotnet`, so it is to do nothing but build.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true"),
];
/// `dotnet build` would add a summary that cannot be turned off.
const FOR_PROJECT: [&str; 2] = ["msbuild", "-restore"];
/// A file is otherwise set up for Native AOT, whose compiler would be downloaded and never used.
const FOR_FILE: [&str; 2] = ["build", "-property:PublishAot=false"];
const NEWEST_FRAMEWORK: (u32, u32) = (10, 0);

pub fn build_project(project: &Path) -> Result<PathBuf, String> {
    let build = Build::of(project, FOR_PROJECT)?;
    build.unless_current(|| inputs::of_project(&build.path, &build.sdk))
}

pub fn build_file(file: &Path, directives: &[Directive]) -> Result<PathBuf, String> {
    let build = Build::of(file, FOR_FILE)?;
    if let Some(folder) = dirs::data_local_dir() {
        // The SDK builds a file under this folder, and fails if it is absent, as in a new account.
        fs::create_dir_all(&folder).map_err(|error| in_file(&folder, error))?;
    }
    build.unless_current(|| inputs::of_file(&build.path, directives, &build.sdk))
}

struct Build<'a> {
    /// As the user wrote it.
    input: &'a Path,
    /// Absolute, so it is never taken for an option.
    path: PathBuf,
    command: [&'static str; 2],
    sdk: Sdk,
}

/// What MSBuild says of the project that it has built.
struct Built {
    /// Empty if there is one for each of several frameworks.
    assembly: String,
    frameworks: String,
}

impl<'a> Build<'a> {
    fn of(input: &'a Path, command: [&'static str; 2]) -> Result<Self, String> {
        let folder = input.with_file_name(".").canonicalize().map_err(|error| in_file(input, error))?;
        let path = folder.join(input.file_name().unwrap_or_default());
        if path.to_str().is_none() {
            return Err(in_file(input, "the .NET SDK cannot build in a path that is not UTF-8"));
        }
        Ok(Self { input, path, command, sdk: Sdk::installed(input)? })
    }

    fn unless_current(&self, sum_inputs: impl FnOnce() -> Option<u64>) -> Result<PathBuf, String> {
        let last_build = LastBuild::lock(&self.path);
        // They are summed before the build, so that the next run sees an edit that is made during it.
        let (Some(last_build), Some(inputs)) = (&last_build, sum_inputs()) else { return self.build() };
        if let Some(assembly) = last_build.assembly(inputs) {
            return Ok(assembly);
        }
        let assembly = self.build()?;
        last_build.record(inputs, &assembly);
        Ok(assembly)
    }

    fn build(&self) -> Result<PathBuf, String> {
        let mut built = self.run_msbuild(None)?;
        if built.assembly.is_empty() && !built.frameworks.is_empty() {
            let unusable = || in_file(self.input, format_args!("none of {} is .NET 10 or older", built.frameworks));
            built = self.run_msbuild(Some(best_framework(&built.frameworks).ok_or_else(unusable)?))?;
        }
        if built.assembly.is_empty() {
            return Err(in_file(self.input, "its build makes no assembly"));
        }
        Ok(built.assembly.into())
    }

    fn run_msbuild(&self, framework: Option<&str>) -> Result<Built, String> {
        let answer = answer_file()?;
        let mut dotnet = self.sdk.command();
        // The working folder decides which `global.json` holds.
        dotnet.current_dir(self.path.with_file_name("")).envs(ENVIRONMENT);
        dotnet.args(self.command).arg(&self.path).args(ARGUMENTS);
        dotnet.arg(format!("-getResultOutputFile:{}", answer.path().display()));
        if let Some(framework) = framework {
            dotnet.args(["-restore:false", &format!("-property:TargetFramework={framework}")]);
        }
        if !succeeds(&mut dotnet)? {
            return Err(in_file(self.input, "it does not build"));
        }
        read_answer(answer.path()).ok_or_else(|| in_file(self.input, "the .NET SDK did not say what it built"))
    }
}

/// A build's own code can write to standard output, so MSBuild answers in a file.
fn answer_file() -> Result<NamedTempFile, String> {
    let usual = env::temp_dir();
    // The SDK would split the option at these, even in quotes. It also works in another folder than ours.
    let can_be_named = usual.is_absolute() && usual.to_str().is_some_and(|path| !path.contains([',', ';', '"']));
    let folder = if can_be_named { &usual } else { Path::new("/tmp") };
    NamedTempFile::new_in(folder).map_err(|error| in_file(folder, error.kind()))
}

fn read_answer(file: &Path) -> Option<Built> {
    let answer: serde_json::Value = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
    let property = |name| Some(answer.get("Properties")?.get(name)?.as_str()?.to_owned());
    Some(Built { assembly: property("TargetPath")?, frameworks: property("TargetFrameworks")? })
}

/// The newest that we run, out of a list such as `net48;net8.0;net10.0;net10.0-windows`.
fn best_framework(frameworks: &str) -> Option<&str> {
    let version_of = |name: &str| {
        let (major, minor) = name.strip_prefix("netcoreapp").or(name.strip_prefix("net"))?.split_once('.')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    };
    let versions = frameworks.split(';').map(str::trim).filter_map(|name| Some((version_of(name)?, name)));
    versions.filter(|(version, _)| *version <= NEWEST_FRAMEWORK).max().map(|(_, name)| name)
}
