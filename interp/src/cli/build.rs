//! `interp build`.

use interp::BuildHost;
use interp_aot::{Options, Report};

use crate::arguments::Build;
use crate::files::write_whole;

pub fn build(build: Build) -> Result<(), String> {
    let options = Options { library_folders: build.lib };
    let (host, mut report) = (BuildHost { corelib: build.corelib }, Report::default());
    let program = interp_aot::build(&build.input, &options, &host, &mut report).map_err(|error| error.to_string())?;
    report.notes.iter().filter(|_| build.verbose).for_each(|note| say(note));
    report.warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    write_whole(&build.input, build.output, &interp_bytecode::write(&program))
}

/// Names come from the program, so controls are escaped.
fn say(line: &str) {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    eprintln!("interp: {}", line.chars().map(escaped).collect::<String>());
}
