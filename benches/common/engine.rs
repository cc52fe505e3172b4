//! The ways to run a compiled C# program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::support::{self, Build};

/// A command that takes an assembly and its arguments.
#[derive(Clone)]
pub struct Engine {
    pub name: &'static str,
    program: PathBuf,
    options: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// What to compile against, if not .NET's reference assemblies.
    libraries: Option<Vec<PathBuf>>,
    /// Runs what `interp build --ready-to-run` makes of the assembly, after one round of training.
    is_precompiled: bool,
}

impl Engine {
    pub fn new(name: &'static str, program: impl Into<PathBuf>) -> Self {
        Self {
            name,
            program: program.into(),
            options: Vec::new(),
            environment: Vec::new(),
            libraries: None,
            is_precompiled: false,
        }
    }

    pub fn jit(interp: &Path) -> Self {
        Self::new("jit", interp).with("run")
    }

    pub fn ready_to_run(interp: &Path) -> Self {
        Self { name: "ready-to-run", is_precompiled: true, ..Self::jit(interp).with("--allow-native") }
    }

    pub fn no_jit(interp: &Path) -> Self {
        Self::new("no-jit", interp).with("run").with("--no-jit")
    }

    pub fn dotnet() -> Result<Self> {
        let command = support::dotnet()?;
        let environment = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect();
        Ok(Self { environment, ..Self::new("dotnet", command.get_program()) })
    }

    /// Mono's interpreter, if Mono is on the `PATH`.
    pub fn mono_interpreter() -> Result<Option<Self>> {
        let Ok(mono) = which::which("mono") else { return Ok(None) };
        let mono = mono.canonicalize()?;
        let profile = mono.ancestors().nth(2).context("Mono is not under a prefix")?.join("lib/mono/4.5");
        let libraries = ["mscorlib.dll", "System.dll", "System.Core.dll"].map(|name| profile.join(name)).into();
        Ok(Some(Self { libraries: Some(libraries), ..Self::new("mono-interp", mono).with("--interpreter") }))
    }

    /// The same engine with one more option.
    pub fn with(&self, option: impl Into<OsString>) -> Self {
        let mut engine = self.clone();
        engine.options.push(option.into());
        engine
    }

    /// The same engine under GNU `time`, which ends standard error with the largest resident set.
    ///
    /// Asking the kernel from here would not do: a child's figure starts at the size of the process that spawned it.
    pub fn weighed(&self) -> Self {
        self.under("time", ["-f", "resident %M"])
    }

    /// The same engine under bash's `time`, which ends standard error with its user and system time, to the millisecond.
    pub fn clocked(&self) -> Self {
        self.under("bash", ["-c", r#"LC_NUMERIC=C TIMEFORMAT='cpu %3U %3S'; time "$0" "$@""#])
    }

    /// The same engine, kept on the first CPU.
    pub fn pinned(&self) -> Self {
        self.pinned_to(0)
    }

    pub fn pinned_to(&self, cpu: usize) -> Self {
        self.under("taskset", ["--cpu-list", &cpu.to_string()])
    }

    fn under(&self, launcher: &str, options: [&str; 2]) -> Self {
        let launch = options.map(OsString::from).into_iter().chain([self.program.clone().into()]);
        Self { program: launcher.into(), options: launch.chain(self.options.iter().cloned()).collect(), ..self.clone() }
    }

    /// The engine's program, with no arguments.
    pub fn bare_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.environment.iter().cloned());
        command
    }

    /// The command that runs an assembly which is already built.
    pub fn command_for_assembly(&self, assembly: &Path) -> Command {
        let mut command = self.bare_command();
        command.args(&self.options).arg(assembly);
        command
    }

    /// Compiles a program, and gives the command that runs it in its own folder, where its plug-ins are.
    pub(super) fn command_for(&self, source: &Path) -> Result<Command> {
        let assembly = support::compile_against(source, Build::default(), self.libraries.as_deref())?;
        let language = support::language_of(source)?;
        let in_folder = || {
            let mut command = self.bare_command();
            match &language {
                Some(language) => support::with_cultures(&mut command, language),
                None => support::without_cultures(&mut command),
            };
            command.current_dir(assembly.with_file_name(""));
            command
        };
        let mut program = assembly.clone();
        if self.is_precompiled {
            program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-ready.bc", support::stem(source)));
            let profile = program.with_extension("profile");
            support::succeed(in_folder().args(["run", "--save-profile"]).args([&profile, &assembly]).arg("1"))?;
            let mut build = in_folder();
            build.args(["build", "--ready-to-run", "--profile"]).args([&profile, &assembly]).arg("-o").arg(&program);
            support::succeed(&mut build)?;
        }
        let mut command = in_folder();
        command.args(&self.options).arg(program);
        Ok(command)
    }
}
