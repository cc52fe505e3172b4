//! A game of 10,000 entities whose rules are C#: `cargo run --release --example game_loop`.
//!
//! The scripts are `plugins/Arena.cs`. They get the components as spans and the world as an object, and run a coroutine.
//! One of them never returns, and is stopped. Halfway through, a new version takes over with the old one's state.

use std::error::Error as AnyError;
use std::io::{self, Write};
use std::task::Poll;
use std::time::{Duration, Instant};

use interp::{Error, HostObject, Method, Object, Options, Plain, StaticField, Task, TaskSource, Vm};

/// An assembly and its PDB. A real game would read them when a file watcher says so.
type Build = [&'static [u8]; 2];
const FIRST: Build = [include_bytes!("plugins/Arena.dll"), include_bytes!("plugins/Arena.pdb")];
const SECOND: Build = [include_bytes!("plugins/ArenaReloaded.dll"), include_bytes!("plugins/ArenaReloaded.pdb")];

const FRAMES: i32 = 1000;
const FRAMES_PER_WAVE: i32 = 300;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
const PAUSE_TARGET: Duration = Duration::from_millis(1);
/// A timeout goes by the clock, which also runs while a busy machine keeps this thread waiting. So the limit is no frame
/// budget: it is far above any such wait, and catches only a script that hangs.
const TIME_FOR_A_MOD: Duration = Duration::from_secs(2);
const FIRST_CALL_FACTOR: u32 = 10;

#[derive(Clone, Copy, Plain)]
#[repr(C)]
struct Position {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Plain)]
#[repr(C)]
struct Velocity {
    x: f32,
    y: f32,
}

/// C# sees this as its class `World`.
#[derive(Default)]
struct World {
    frame: i32,
    news: Vec<String>,
    next_wave: Option<TaskSource<i32>>,
}

/// The part of C#'s `Progress` that the host reads.
#[derive(serde::Deserialize)]
struct Progress {
    waves: Vec<i32>,
}

struct System {
    name: String,
    instance: Object,
    time_limit: Option<Duration>,
    has_run: bool,
}

type Update = Method<(HostObject<World>, &'static mut [Position], &'static mut [Velocity], f32), ()>;

struct Scripts {
    vm: Vm,
    world: HostObject<World>,
    systems: Vec<System>,
    update: Update,
    progress: StaticField<Object>,
    director: Option<Task<i32>>,
}

impl Scripts {
    fn load([assembly, pdb]: Build, earlier: Option<&Self>) -> Result<Self, Error> {
        let vm = Vm::new(Options::default())?;
        vm.install_synchronization_context()?;
        vm.set_pause_target(Some(PAUSE_TARGET))?;
        let arena = vm.load_bytes_with_pdb(assembly, pdb)?;

        let class = arena.class("World")?;
        class.bind_method("get_Frame", |_, world: &World, ()| Ok(world.frame))?;
        class.bind_method_mut("Announce", |_, world: &mut World, text: String| {
            world.news.push(text);
            Ok(())
        })?;
        class.bind_method_mut("NextWave", |vm, world: &mut World, ()| {
            let (task, source) = vm.new_task()?;
            world.next_wave = Some(source);
            Ok(task)
        })?;
        let world = class.new_host_object(World::default())?;

        let (interface, mod_mark, mut systems) = (arena.class("ISystem")?, arena.class("ModAttribute")?, Vec::new());
        for class in arena.subtypes_of(&interface)? {
            let time_limit = class.has_attribute(&mod_mark)?.then_some(TIME_FOR_A_MOD);
            systems.push(System {
                name: class.name().to_owned(),
                instance: class.constructor::<()>()?.call(())?,
                time_limit,
                has_run: false,
            });
        }

        let game = arena.class("Game")?;
        let progress = game.static_field::<Object>("Progress")?;
        if let Some(earlier) = earlier {
            progress.set(arena.class("Progress")?.object_from(&earlier.progress.get()?)?)?;
        }
        let director = Some(game.function::<HostObject<World>, _>("Direct")?.call(&world)?);
        Ok(Self { update: interface.method("Update")?, vm, world, systems, progress, director })
    }

    /// Gives the frame's news.
    fn run_frame(
        &mut self,
        frame: i32,
        positions: &mut [Position],
        velocities: &mut [Velocity],
    ) -> Result<Vec<String>, Error> {
        let mut news = Vec::new();
        self.world.with_mut(|world| world.frame = frame)?;

        for mut system in std::mem::take(&mut self.systems) {
            // A first call also translates and verifies the script, which is not the script's fault.
            let allowance = if std::mem::replace(&mut system.has_run, true) { 1 } else { FIRST_CALL_FACTOR };
            self.vm.set_timeout(system.time_limit.map(|limit| allowance * limit));
            match self.update.call(&system.instance, (&self.world, &mut *positions, &mut *velocities, FRAME_SECONDS)) {
                Ok(()) => self.systems.push(system),
                Err(Error::Timeout) => news.push(format!("{} was stopped\n{}", system.name, self.vm.stopped_at()?)),
                Err(error) => return Err(error),
            }
        }
        self.vm.set_timeout(None);

        if frame % FRAMES_PER_WAVE == 0
            && let Some(wave) = self.world.with_mut(|world| world.next_wave.take())?
        {
            wave.finish(frame / 10)?;
        }
        self.vm.run_pending()?;
        self.world.with_mut(|world| news.append(&mut world.news))?;
        if let Some(Poll::Ready(waves)) = self.director.as_ref().map(Task::poll).transpose()? {
            news.push(format!("the coroutine ended after {waves} waves"));
            self.director = None;
        }
        Ok(news)
    }
}

pub fn run(entities: usize, out: &mut impl Write) -> Result<(), Box<dyn AnyError>> {
    let angles = (0..entities).map(|index| index as f32);
    let mut positions = vec![Position { x: 0.0, y: 0.0 }; entities];
    let mut velocities: Vec<_> =
        angles.map(|angle| Velocity { x: 40.0 * angle.cos(), y: 40.0 * angle.sin() }).collect();
    let (mut scripts, mut times) = (Scripts::load(FIRST, None)?, Vec::new());

    for frame in 1..=FRAMES {
        let (start, systems) = (Instant::now(), scripts.systems.len());
        let mut news = scripts.run_frame(frame, &mut positions, &mut velocities)?;
        let has_hung = scripts.systems.len() < systems;
        if frame == FRAMES / 2 {
            scripts = Scripts::load(SECOND, Some(&scripts))?;
            news.push(format!("reloaded, with waves {:?}", scripts.progress.get()?.deserialize::<Progress>()?.waves));
        }
        if has_hung {
            news.push(format!(
                "waited {:.2?} for the stopped script, so the figures leave this frame out",
                start.elapsed()
            ));
        } else {
            times.push((start.elapsed(), frame));
        }
        news.iter().try_for_each(|line| writeln!(out, "frame {frame}: {line}"))?;
        scripts.vm.collect_for(Duration::from_secs_f32(FRAME_SECONDS).saturating_sub(start.elapsed()))?;
    }

    times.sort();
    let ((median, _), (worst, worst_frame)) = (times[times.len() / 2], times[times.len() - 1]);
    writeln!(out, "{entities} entities: median frame {median:.2?}, worst {worst:.2?} (frame {worst_frame})")?;
    Ok(())
}

pub fn main() -> Result<(), Box<dyn AnyError>> {
    run(10_000, &mut io::stdout())
}
