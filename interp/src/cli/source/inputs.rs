//! Sums up all that a build reads in one number, so that MSBuild need not be started to learn that nothing has changed.
//!
//! A doubt gives `None`, and then MSBuild decides.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use interp_runtime::world::read_file;
use walkdir::{DirEntry, WalkDir};

use super::directives::Directive;
use super::project_file::{OUTPUT_FOLDERS, Reach};
use super::sdk::Sdk;
use super::{file_of, has_extension};

/// MSBuild imports these from a project's folder or one above it.
const IMPORTED: [&str; 3] = ["Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"];
/// The SDK looks for these in the same folders. An assembly's version names the Git commit.
const SETTINGS: [&str; 7] =
    ["global.json", "nuget.config", "NuGet.config", "NuGet.Config", ".editorconfig", ".globalconfig", ".git/logs/HEAD"];
/// Holds more arguments for MSBuild, which could be anything.
const RESPONSE_FILE: &str = "Directory.Build.rsp";
/// The kinds of file that count in a project that names no others.
const SOURCE_EXTENSIONS: [&str; 8] = ["cs", "fs", "fsi", "vb", "resx", "config", "json", "snk"];
/// Every variable is a property to MSBuild, but a shell changes these all the time.
const SHELL_VARIABLES: [&str; 4] = ["_", "PWD", "OLDPWD", "SHLVL"];

pub fn of_project(project: &Path, sdk: &Sdk) -> Option<u64> {
    let mut inputs = Inputs::new(sdk);
    inputs.add_project(project)?;
    Some(inputs.hasher.finish())
}

pub fn of_file(file: &Path, directives: &[Directive], sdk: &Sdk) -> Option<u64> {
    let (mut inputs, mut reach, folder) = (Inputs::new(sdk), Reach::default(), file.parent()?);
    add_file(&mut inputs.hasher, file);
    inputs.add_surroundings(folder, &mut reach)?;
    // The file's folder is not watched, since it may be the user's home.
    if reach.reads_any_file {
        return None;
    }
    directives.iter().try_for_each(|directive| reach.add_directive(directive))?;
    inputs.add_references(folder, &reach)?;
    Some(inputs.hasher.finish())
}

/// Sums up what a build has written.
pub fn of_output(assembly: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    for entry in WalkDir::new(assembly.parent()?).sort_by_file_name() {
        add_file(&mut hasher, entry.ok()?.path());
    }
    Some(hasher.finish())
}

struct Inputs {
    hasher: DefaultHasher,
    seen_projects: Vec<PathBuf>,
}

impl Inputs {
    fn new(sdk: &Sdk) -> Self {
        let variables = env::vars_os().filter(|(name, _)| !SHELL_VARIABLES.iter().any(|noisy| name == noisy));
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), &sdk.compiler, variables.collect::<BTreeMap<_, _>>()).hash(&mut hasher);
        Self { hasher, seen_projects: Vec::new() }
    }

    fn add_project(&mut self, project: &Path) -> Option<()> {
        // MSBuild takes `..` off a path as text, which is not what the system does after a link.
        let project = without_dots(project);
        if self.seen_projects.contains(&project) {
            return Some(());
        }
        self.seen_projects.push(project.clone());
        let (mut reach, folder) = (Reach::default(), project.parent()?);
        self.add_xml(&project, &mut reach)?;
        let user_settings = project.with_added_extension("user");
        if user_settings.exists() {
            self.add_xml(&user_settings, &mut reach)?;
        }
        self.add_surroundings(folder, &mut reach)?;
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_watched) {
            let entry = entry.ok()?;
            if reach.reads_any_file || has_extension(entry.path(), &SOURCE_EXTENSIONS) || is_hidden(&entry) {
                add_file(&mut self.hasher, entry.path());
            }
        }
        self.add_references(folder, &reach)
    }

    fn add_references(&mut self, folder: &Path, reach: &Reach) -> Option<()> {
        reach.projects.iter().try_for_each(|path| self.add_project(&file_of(&folder.join(path)).ok()?))
    }

    fn add_surroundings(&mut self, folder: &Path, reach: &mut Reach) -> Option<()> {
        for above in folder.ancestors() {
            if above.join(RESPONSE_FILE).exists() {
                return None;
            }
            for imported in IMPORTED.map(|name| above.join(name)).iter().filter(|file| file.exists()) {
                self.add_xml(imported, reach)?;
            }
            for name in SETTINGS {
                add_file(&mut self.hasher, &above.join(name));
            }
        }
        Some(())
    }

    fn add_xml(&mut self, file: &Path, reach: &mut Reach) -> Option<()> {
        let text = String::from_utf8(read_file(file).ok()?).ok()?;
        (file, &text).hash(&mut self.hasher);
        reach.add_xml(&text)
    }
}

/// Adds nothing for a folder, or for a file that is absent.
fn add_file(hasher: &mut DefaultHasher, path: &Path) {
    if let Ok(file) = fs::metadata(path)
        && file.is_file()
    {
        // Unlike the time of the last write, that of the last change cannot be set back.
        (path, file.len(), file.ino(), file.ctime(), file.ctime_nsec()).hash(hasher);
    }
}

/// As the SDK does, this skips hidden folders and the build's own.
fn is_watched(entry: &DirEntry) -> bool {
    let is_output = entry.depth() == 1 && OUTPUT_FOLDERS.iter().any(|name| entry.file_name() == *name);
    entry.depth() == 0 || !entry.file_type().is_dir() || !(is_output || is_hidden(entry))
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
