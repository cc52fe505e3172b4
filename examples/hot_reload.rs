//! Replaces a game's rules while it runs: `cargo run --example hot_reload`.
//!
//! Each version gets a new runtime, and dropping the old one frees all of it. The C# is in `plugins/`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use interp::{Function, Options, Vm};

const PLUGINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins");

struct Rules {
    tick: Function<i32, i32>,
    save: Function<(), i32>,
    /// The functions work for as long as this lives.
    _vm: Vm,
}

impl Rules {
    fn load(bytes: &[u8], saved: i32) -> Result<Self, interp::Error> {
        let vm = Vm::new(Options::default())?;
        let game = vm.load_bytes(bytes)?.class("Game")?;
        game.function::<i32, ()>("Restore")?.call(saved)?;
        Ok(Self { tick: game.function("Tick")?, save: game.function("Save")?, _vm: vm })
    }

    /// If the new version does not load, the old one stays.
    fn reload(&mut self, bytes: &[u8]) -> Result<(), interp::Error> {
        *self = Self::load(bytes, self.save.call(())?)?;
        Ok(())
    }
}

pub fn run(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let read = |name| fs::read(Path::new(PLUGINS).join(name));
    let (first, second) = (read("ScoreV1.dll")?, read("ScoreV2.dll")?);
    let mut rules = Rules::load(&first, 0)?;
    writeln!(out, "score: {}", rules.tick.call(1)?)?;

    // A file watcher would supply these, and may well see a file that the compiler is still writing.
    for (change, bytes) in [("a half-written file", &second[..second.len() / 4]), ("version 2", &second)] {
        let verdict = if rules.reload(bytes).is_ok() { "loaded" } else { "skipped" };
        writeln!(out, "{verdict} {change}, score: {}", rules.tick.call(1)?)?;
    }
    Ok(())
}

pub fn main() -> Result<(), Box<dyn Error>> {
    run(&mut io::stdout())
}
