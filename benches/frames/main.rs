//! `cargo bench --bench frames`: the longest pause and the worst frame of a game, as its world grows.
//!
//! Each world runs for as many frames as it takes to replace every entity about six times.

#[path = "../../tests/support/mod.rs"]
pub mod support;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use interp::{Capture, Options, Pauses, Vm};

use support::{Build, compile, in_repository};

const FRAMES_PER_SCALE: usize = 2_000;
const ENTITIES_PER_SCALE: usize = 170_000;
const SCALES: [usize; 2] = [1, 10];
const TARGETS: [Option<Duration>; 2] = [None, Some(Duration::from_micros(500))];
/// The run with the shortest longest pause counts, which removes most of a shared machine's noise.
const TURNS: usize = 3;

struct Run {
    pauses: Pauses,
    /// Shortest first, and without the first frame, which loads the code.
    frames: Vec<Duration>,
}

fn main() -> Result<()> {
    let game = compile(&in_repository("benches/frames/game_frames.cs"), Build::default())?;
    println!("| Live heap | Pause target | Longest pause | Against 100 MB | All pauses | Median frame | Worst frame |");
    println!("| ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for target in TARGETS {
        let mut longest_at_first_scale = None;
        for scale in SCALES {
            let runs: Vec<Run> = (0..TURNS).map(|_| play(&game, scale, target)).collect::<Result<_>>()?;
            let Run { pauses, frames } = runs.iter().min_by_key(|run| run.pauses.longest).context("no run")?;
            let ratio = pauses.longest.div_duration_f64(*longest_at_first_scale.get_or_insert(pauses.longest));
            let target = target.map_or("none".to_owned(), |target| format!("{target:.0?}"));
            let (median, worst) = (frames[frames.len() / 2], frames[frames.len() - 1]);
            println!(
                "| {scale}00 MB | {target} | {:.2?} | {ratio:.2} | {:.2?} | {median:.2?} | {worst:.2?} |",
                pauses.longest, pauses.total
            );
        }
    }
    Ok(())
}

fn play(game: &Path, scale: usize, target: Option<Duration>) -> Result<Run> {
    let (vm, output, errors) = (Vm::new(Options::default())?, Capture::default(), Capture::default());
    vm.set_stdout(output.clone())?;
    vm.set_stderr(errors.clone())?;
    vm.set_pause_target(target)?;
    vm.run_program(game, &[(FRAMES_PER_SCALE * scale).to_string(), scale.to_string()])?;

    let (audit, entities) = (output.take(), ENTITIES_PER_SCALE * scale);
    ensure!(audit.starts_with(&format!("{entities} linked, {} gold", 100 * entities)), "the game printed {audit:?}");
    let frame = |line: &str| Some(Duration::from_micros(line.strip_prefix("round ")?.parse().ok()?));
    let mut frames: Vec<Duration> = errors.take().lines().skip(1).filter_map(frame).collect();
    ensure!(!frames.is_empty(), "the game reported no frames");
    frames.sort();
    Ok(Run { pauses: vm.pauses()?, frames })
}
