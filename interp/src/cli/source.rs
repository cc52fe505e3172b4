//! Turns a C# file, a project or a project's folder into an assembly, with the installed .NET SDK.
//!
//! The compiler runs none of the code that it is given. MSBuild does, so a confined program never reaches it.

mod compiler;
mod directives;
mod inputs;
mod last_build;
mod msbuild;
mod project_file;
mod sdk;

use std::fs;
use std::path::{Path, PathBuf};

use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::read_file;

use crate::files::in_file;

const PROJECT_EXTENSIONS: [&str; 3] = ["csproj", "fsproj", "vbproj"];
const SOLUTION_EXTENSIONS: [&str; 2] = ["sln", "slnx"];

/// What a command's options mean for the making of its input.
pub struct Settings<'a> {
    /// A plain C# file may use the assemblies in these folders.
    pub library_folders: &'a [PathBuf],
    pub unsafe_code: UnsafeCode,
    pub deny_io: bool,
}

/// The assembly that `input` stands for. A file that is neither source nor a project stands for itself.
pub fn assembly_of(input: &Path, settings: &Settings) -> Result<PathBuf, String> {
    let refuse_if_confined = |what: &str| {
        if settings.deny_io {
            let advice = "build it first, with `dotnet build`, and name the .dll";
            return Err(in_file(
                input,
                format_args!("building {what} runs its code, which --deny-io forbids; {advice}"),
            ));
        }
        Ok(())
    };
    if input.is_dir() || has_extension(input, &PROJECT_EXTENSIONS) {
        refuse_if_confined("a project")?;
        let project = file_of(input)?;
        read_file(&project).map_err(|error| in_file(&project, error))?;
        msbuild::build_project(&project)
    } else if has_extension(input, &["cs"]) {
        let text = ascii_view(&read_file(input).map_err(|error| in_file(input, error))?);
        let directives = directives::of(&text);
        if directives.is_empty() {
            return compiler::compile(input, &text, settings);
        }
        refuse_if_confined("a file with `#:` directives")?;
        msbuild::build_file(input, &directives)
    } else if has_extension(input, &SOLUTION_EXTENSIONS) {
        Err(in_file(input, "this is a solution; name one of its projects"))
    } else {
        Ok(input.to_owned())
    }
}

/// The one project in a folder, or else `input` itself.
pub fn file_of(input: &Path) -> Result<PathBuf, String> {
    if !input.is_dir() {
        return Ok(input.to_owned());
    }
    let entries = fs::read_dir(input).map_err(|error| in_file(input, error))?;
    let paths = entries.flatten().map(|entry| entry.path());
    let mut projects: Vec<_> =
        paths.filter(|path| has_extension(path, &PROJECT_EXTENSIONS) && path.is_file()).collect();
    projects.sort();
    match projects.as_slice() {
        [project] => Ok(project.clone()),
        [] => Err(in_file(input, "is a directory with no project (.csproj, .fsproj or .vbproj) in it")),
        several => {
            let names: Vec<_> = several.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
            Err(in_file(input, format_args!("is a directory with several projects; name one of {}", names.join(", "))))
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// A source file's text without its byte order mark. What is ASCII in it comes out right, in UTF-16 too.
fn ascii_view(bytes: &[u8]) -> String {
    let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let unmarked = marks.iter().find_map(|mark| bytes.strip_prefix(*mark)).unwrap_or(bytes);
    String::from_utf8_lossy(unmarked).replace('\0', "")
}
