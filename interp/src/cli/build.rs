//! `interp build`.

use std::path::Path;

use interp::BuildHost;
use interp_aot::{BuildError, Bundle, NativeLibrary, Options, Report};
use interp_profiler::SavedProfile;
use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::read_file;

use crate::arguments::Build;
use crate::files::{DATA_MODE, in_file, say, write_whole};
use crate::source::{self, Settings};

const EXECUTABLE_MODE: u32 = 0o755;

pub fn build(build: Build) -> Result<(), String> {
    let settings = Settings { library_folders: &build.lib, unsafe_code: UnsafeCode::Allowed, deny_io: false };
    let named = source::file_of(&build.input)?;
    let input = source::assembly_of(&named, &settings)?;
    let describe = |error| match error {
        BuildError::Load(error) => error.to_string(),
        _ => in_file(&build.input, error),
    };
    let options = Options {
        framework: build.framework_source(),
        library_folders: build.lib,
        profile: build.profile.as_deref().map(read_profile).transpose()?,
        ready_to_run: build.ready_to_run,
        is_never_interrupted: build.exe,
        preinitialize: build.preinit,
        trim: build.trim,
        keep: build.keep,
    };
    let (host, mut report) = (BuildHost { corelib: build.corelib }, Report::default());
    let program = interp_aot::build(&input, &options, &host, &mut report).map_err(describe)?;
    let (bytes, extension, mode) = if build.exe {
        (Bundle { allow_unsafe: build.allow_unsafe }.executable(&program).map_err(describe)?, "", EXECUTABLE_MODE)
    } else {
        (interp_bytecode::write(&program), "bc", DATA_MODE)
    };
    if build.verbose {
        report.notes.iter().for_each(|note| say(note));
    }
    report.warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    let output = build.output.unwrap_or_else(|| named.with_extension(extension));
    write_whole(&output, &bytes, mode)?;
    if build.exe { report.native_libraries.iter().try_for_each(|library| supply(library, &output)) } else { Ok(()) }
}

/// Names a library that the executable may load, and puts it beside that if it is one of .NET's.
fn supply(library: &NativeLibrary, executable: &Path) -> Result<(), String> {
    let name = &library.name;
    let Some(source) = &library.in_framework else {
        say(&format!("the program may load the native library {name}, which is not copied"));
        return Ok(());
    };
    let copy = executable.with_file_name(source.file_name().unwrap_or_default());
    write_whole(&copy, &std::fs::read(source).map_err(|error| in_file(source, error))?, EXECUTABLE_MODE)?;
    say(&format!("the program may load .NET's native library {name}, which is copied to {}", copy.display()));
    Ok(())
}

fn read_profile(path: &Path) -> Result<SavedProfile, String> {
    let bytes = read_file(path).map_err(|error| in_file(path, error))?;
    SavedProfile::read(&bytes).map_err(|error| in_file(path, error))
}
