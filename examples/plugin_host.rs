//! Runs plug-ins that it does not trust, each in a runtime of its own: `cargo run --example plugin_host`.
//!
//! A plug-in has a class `Plugin` with a method `string Apply(string)`. The C# is in `plugins/`.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use interp::{Capture, Options, Vm};

const PLUGINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins");

fn apply(file: &Path, text: &str, log: &Capture) -> Result<String, interp::Error> {
    let mut options = Options::default();
    options.timeout = Some(Duration::from_secs(2));
    options.max_heap = Some(8 << 20);
    let vm = Vm::new(options)?;
    vm.set_stdout(log.clone())?;

    let assembly = vm.load_file(file)?;
    if let Ok(host) = assembly.class("Host") {
        host.bind("Setting", |_vm, name: String| match name.as_str() {
            "ending" => Ok("!".to_owned()),
            _ => Err(format!("there is no setting {name}").into()),
        })?;
    }

    let class = assembly.class("Plugin")?;
    let plugin = class.constructor::<()>()?.call(())?;
    class.method::<String, String>("Apply")?.call(&plugin, text)
}

pub fn run(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    for name in ["Shouter", "Spinner", "Hoarder", "Snoop"] {
        let log = Capture::default();
        let outcome = apply(&Path::new(PLUGINS).join(name).with_extension("dll"), "hello", &log);
        for line in log.take().lines() {
            writeln!(out, "{name} says: {line}")?;
        }
        match outcome {
            Ok(text) => writeln!(out, "{name} gives: {text}")?,
            Err(error) => writeln!(out, "{name} fails: {error}")?,
        }
    }
    Ok(())
}

pub fn main() -> Result<(), Box<dyn Error>> {
    run(&mut io::stdout())
}
