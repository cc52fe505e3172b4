//! What `dotnet build` writes beside a program: `NAME.runtimeconfig.json` and `NAME.deps.json`.
//!
//! A built file reads neither. Its properties are in a section, and its libraries are linked in.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use interp_bytecode::Section;
use serde_json::{Map, Value};

use super::{Assembly, World, read_file};
use crate::LoadError;

const PROCESSOR: &str = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
const SYSTEM: &str = if cfg!(target_os = "macos") { "osx" } else { "linux" };
/// A property that every `.dll` has, and so every file that is built from one. A `.bc` file without it stays invariant.
const CULTURES_BY_DEFAULT: &str = "Interp.CulturesByDefault";

#[derive(Default)]
pub(super) struct ProgramSettings {
    /// The assemblies whose settings these are.
    sources: Vec<Assembly>,
    /// What `AppContext` starts with.
    properties: Map<String, Value>,
    builds: Vec<PlatformBuild>,
}

/// A library's build for this platform, which takes the place of the file of that name in the program's folder.
struct PlatformBuild {
    /// With its links resolved.
    folder: PathBuf,
    /// Relative to the folder, and within it.
    file: PathBuf,
}

impl World {
    /// Loads a file that the user or the host has named, with its settings. A property keeps the first value it gets.
    pub fn load_program(&self, path: &Path) -> Result<Assembly, LoadError> {
        let program = self.load_file(path)?;
        let mut settings = self.settings.borrow_mut();
        if settings.sources.contains(&program) {
            return Ok(program);
        }
        if let Some(stored) = program.module.section(Section::SETTINGS) {
            let damaged = |cause| LoadError::Settings { path: path.to_owned(), cause };
            settings.add_properties(&parse(stored).map_err(damaged)?);
        } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll") || it.eq_ignore_ascii_case("exe")) {
            let config = read_json(&path.with_extension("runtimeconfig.json"))?;
            let builds = platform_builds(&path.with_extension("deps.json"))?;
            settings.add_properties(&config["runtimeOptions"]["configProperties"]);
            settings.properties.insert(CULTURES_BY_DEFAULT.to_owned(), true.into());
            settings.builds.extend(builds);
        }
        settings.sources.push(program);
        Ok(program)
    }

    /// As on .NET, a value that is no string is given as its JSON.
    pub fn config_property(&self, name: &str) -> Option<String> {
        self.settings.borrow().properties.get(name).map(|value| match value {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        })
    }

    pub(crate) fn settings_ask_for_cultures(&self) -> bool {
        let is_set = |name| self.config_property(name).is_some_and(|value| value.eq_ignore_ascii_case("true"));
        is_set(CULTURES_BY_DEFAULT) && !is_set("System.Globalization.Invariant")
    }

    /// What a built file needs to have the same properties. None if there are none.
    pub fn settings_section(&self) -> Option<Section> {
        let properties = self.settings.borrow().properties.clone();
        if properties.is_empty() {
            return None;
        }
        let content = Value::Object(properties).to_string().into_bytes();
        Some(Section { name: Section::SETTINGS.to_owned(), is_cache: false, content })
    }

    /// The file that a `deps.json` in `folder` chooses for an assembly.
    pub(super) fn platform_build(&self, folder: &Path, assembly: &str) -> Option<PathBuf> {
        let is_it = |build: &&PlatformBuild| {
            build.file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(assembly))
                && fs::canonicalize(folder.join(".")).is_ok_and(|folder| folder == build.folder)
        };
        self.settings.borrow().builds.iter().find(is_it).map(|build| folder.join(&build.file))
    }
}

impl ProgramSettings {
    fn add_properties(&mut self, properties: &Value) {
        for (name, value) in members(properties) {
            self.properties.entry(name).or_insert_with(|| value.clone());
        }
    }
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Null if there is no such file.
fn read_json(path: &Path) -> Result<Value, LoadError> {
    match read_file(path) {
        Ok(bytes) => parse(&bytes).map_err(|cause| LoadError::Settings { path: path.to_owned(), cause }),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => Ok(Value::Null),
        Err(source) => Err(LoadError::Read { path: path.to_owned(), source }),
    }
}

/// Like .NET's host, this passes over a byte order mark, comments, and whatever follows the object.
fn parse(bytes: &[u8]) -> Result<Value, String> {
    let mut text = String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).into_owned();
    json_strip_comments::strip(&mut text).map_err(|error| format!("the settings are not valid JSON: {error}"))?;
    match serde_json::Deserializer::from_slice(text.as_bytes()).into_iter().next() {
        Some(Ok(object @ Value::Object(_))) => Ok(object),
        Some(Err(error)) => Err(format!("the settings are not valid JSON in UTF-8: {error}")),
        _ => Err("the settings are not a JSON object".to_owned()),
    }
}

fn platform_builds(path: &Path) -> Result<Vec<PlatformBuild>, LoadError> {
    let dependencies = read_json(path)?;
    let target = &dependencies["runtimeTarget"];
    let target = target.as_str().or(target["name"].as_str()).unwrap_or_default();
    let mut builds = Vec::new();
    for file in members(&dependencies["targets"][target]).flat_map(|(_, package)| best_builds(package)) {
        // The file may be a stranger's, and the folder all that its code is allowed to load from.
        if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            let cause = format!("the library {file} is outside the program's folder");
            return Err(LoadError::Settings { path: path.to_owned(), cause });
        }
        let unreadable = |source: io::Error| LoadError::Read { path: path.to_owned(), source };
        let folder = fs::canonicalize(path.with_file_name(".")).map_err(unreadable)?;
        builds.push(PlatformBuild { folder, file: file.into() });
    }
    Ok(builds)
}

/// A package's assemblies for the most specific runtime identifier that this platform has.
fn best_builds(package: &Value) -> Vec<&String> {
    let fallbacks = [&format!("{SYSTEM}-{PROCESSOR}"), SYSTEM, &format!("unix-{PROCESSOR}"), "unix", "any"];
    for identifier in fallbacks {
        let is_managed =
            |asset: &Value| asset["assetType"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("runtime"));
        let fits = |(_, asset): &(_, &Value)| is_managed(asset) && asset["rid"] == identifier;
        let files: Vec<_> = members(&package["runtimeTargets"]).filter(fits).map(|(file, _)| file).collect();
        if !files.is_empty() {
            return files;
        }
    }
    Vec::new()
}
