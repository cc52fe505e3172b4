//! Runs each C# case in each mode, and compares its output and exit code with those recorded from .NET.
//!
//! `tests/cases/README.md` says how to pick cases and how to add one.

pub mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use support::{Build, Outcome, stem, succeed};
use tempfile::TempDir;

#[derive(Clone, Copy)]
enum Mode {
    /// Runs a Release build with these flags.
    Run(&'static str),
    Debug,
    /// Runs the `.bc` file, after a trip through the text form.
    Bytecode,
    /// Runs an executable that was built with every option.
    Built,
    /// Runs machine code that was compiled with the profile of a first run, or with none, under stress.
    Precompiled {
        is_trained: bool,
    },
    /// Writes the expected results, from .NET.
    Record,
}

const TIERED: (&str, Mode) = ("tiered", Mode::Run(""));
const MODES: &[(&str, Mode)] = &[
    ("interp", Mode::Run("--no-jit")),
    TIERED,
    ("eager", Mode::Run("--jit-threshold 1 --osr-threshold 1")),
    ("deopt", Mode::Run("--jit-threshold 2 --osr-threshold 10 --stress-deopt")),
    ("gc", Mode::Run("--jit-threshold 2 --stress-gc")),
    ("background", Mode::Run("--stress-background --stress-gc")),
    ("debug", Mode::Debug),
    ("bytecode", Mode::Bytecode),
    ("trained", Mode::Precompiled { is_trained: true }),
    ("untrained", Mode::Precompiled { is_trained: false }),
    ("built", Mode::Built),
];

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    match trials(&arguments) {
        Ok(trials) => libtest_mimic::run(&arguments, trials).exit_code(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn trials(arguments: &Arguments) -> Result<Vec<Trial>> {
    if !arguments.list {
        // A missing SDK is one error, not one for each trial.
        support::dotnet_root()?;
    }
    let recording = std::env::var_os("RECORD").is_some();
    let mut trials = Vec::new();
    let groups = [
        ("tests/cases", "**/*.cs", MODES),
        ("tests/cases", "il/*.il", MODES),
        ("benches", "workloads/*.cs", &[TIERED]),
    ];
    for (folder, pattern, modes) in groups {
        let root = support::in_repository(folder);
        let mut sources = support::find(&root, pattern)?;
        sources.retain(|source| !stem(source).contains('.'));
        ensure!(!sources.is_empty(), "no programs match {folder}/{pattern}");
        // One mode at a time, so that neighbouring trials do not wait for the same compile.
        for &(mode_name, mode) in if recording { &[("record", Mode::Record)] } else { modes } {
            for source in sources.clone() {
                // Linking .NET's assemblies is slow, so one mode does it. `tests/build` has the other kinds of build.
                if uses_framework(&source) && matches!(mode, Mode::Bytecode | Mode::Precompiled { .. }) {
                    continue;
                }
                let name = format!("{}::{mode_name}", source.strip_prefix(&root)?.with_extension("").display());
                let trial = move || Case::prepare(source, mode).and_then(|case| case.run(mode));
                trials.push(Trial::test(name, || trial().map_err(|error| format!("{error:#}").into())));
            }
        }
    }
    Ok(trials)
}

/// A compiled program, in a working folder of its own.
struct Case {
    source: PathBuf,
    flags: String,
    folder: TempDir,
    program: String,
    /// Only the cases in `framework` may use .NET's own assemblies.
    dotnet_root: Option<&'static Path>,
}

fn uses_framework(source: &Path) -> bool {
    source.parent().is_some_and(|folder| folder.ends_with("framework"))
}

fn hide_dotnet(command: &mut Command) -> &mut Command {
    command.env_remove("DOTNET_ROOT").env("PATH", "/nowhere")
}

impl Case {
    fn prepare(source: PathBuf, mode: Mode) -> Result<Self> {
        let flags = read_if_present(&source.with_extension("flags"))?.unwrap_or_default();
        let allow_unsafe = flags.split_whitespace().any(|flag| flag == "--allow-unsafe");
        let (folder, program) = (TempDir::new()?, format!("{}.dll", stem(&source)));
        if source.extension().is_some_and(|extension| extension == "il") {
            fs::copy(source.with_extension("dll"), folder.path().join(&program))?;
            fs::write(folder.path().join(&program).with_extension("runtimeconfig.json"), support::RUNTIME_CONFIG)?;
        } else {
            let compiled = support::compile(&source, Build { debug: matches!(mode, Mode::Debug), allow_unsafe })?;
            for entry in fs::read_dir(compiled.with_file_name(""))? {
                let entry = entry?;
                fs::copy(entry.path(), folder.path().join(entry.file_name()))?;
            }
        }
        let dotnet_root = if uses_framework(&source) { Some(support::dotnet_root()?) } else { None };
        Ok(Self { program, source, flags, folder, dotnet_root })
    }

    fn run(&self, mode: Mode) -> Result<()> {
        match mode {
            Mode::Run(flags) => self.check(&self.program, flags),
            Mode::Debug => self.check(&self.program, ""),
            Mode::Bytecode => self.check(self.bytecode_by_way_of_text()?, ""),
            Mode::Built => self.check_command(&mut self.executable()?),
            Mode::Precompiled { is_trained } => self.check_precompiled(is_trained),
            Mode::Record => self.record(),
        }
    }

    fn interp(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        command.current_dir(&self.folder);
        match &self.dotnet_root {
            Some(root) => command.env("DOTNET_ROOT", root),
            None => hide_dotnet(&mut command),
        };
        command
    }

    fn execute(&self, command: &mut Command) -> Result<Outcome> {
        if let Some(language) = support::language_of(&self.source)? {
            support::with_cultures(command, &language);
        }
        let input = self.source.with_extension("in");
        support::run(command, if input.exists() { File::open(input)?.into() } else { Stdio::null() })
    }

    fn bytecode_by_way_of_text(&self) -> Result<&'static str> {
        let path = |name| self.folder.path().join(name);
        succeed(self.interp().args(["build", &self.program, "-o", "built.bc"]))?;
        fs::write(path("text.bca"), succeed(self.interp().args(["dis", "built.bc"]))?)?;
        succeed(self.interp().args(["asm", "text.bca", "-o", "assembled.bc"]))?;
        ensure!(fs::read(path("built.bc"))? == fs::read(path("assembled.bc"))?, "`dis` and `asm` changed the bytes");
        Ok("assembled.bc")
    }

    fn executable(&self) -> Result<Command> {
        let patterns = read_if_present(&self.source.with_extension("keep"))?.unwrap_or_default();
        let mut build = self.interp();
        build.args(["build", "--trim", "--preinit", "--ready-to-run", "--exe", &self.program, "-o", "built"]);
        build.args(self.flags.split_whitespace()).args(patterns.lines().flat_map(|pattern| ["--keep", pattern]));
        succeed(&mut build)?;
        let mut command = Command::new(self.folder.path().join("built"));
        hide_dotnet(&mut command).current_dir(&self.folder);
        Ok(command)
    }

    fn check(&self, program: &str, mode_flags: &str) -> Result<()> {
        let flags = mode_flags.split_whitespace().chain(self.flags.split_whitespace());
        self.check_command(self.interp().arg("run").args(flags).arg(program))
    }

    fn check_command(&self, command: &mut Command) -> Result<()> {
        let Outcome { status, stdout, stderr } = self.execute(command)?;
        let code = read_if_present(&self.source.with_extension("exit"))?.map_or(Ok(0), |text| text.trim().parse())?;
        // A signal never passes, even one that a shell would report as the wanted code.
        ensure!(status.code() == Some(code), "wanted exit code {code}, got {status}\n{stderr:.2000}");
        compare(&fs::read(self.source.with_extension("out")).context("cannot read the expected output")?, &stdout)
    }

    fn check_precompiled(&self, is_trained: bool) -> Result<()> {
        let mut build = self.interp();
        build.args(["build", "--ready-to-run", &self.program, "-o", "ready.bc"]).args(self.flags.split_whitespace());
        if is_trained {
            self.check(&self.program, "--save-profile trained.profile")?;
            build.args(["--profile", "trained.profile"]);
        }
        succeed(&mut build)?;
        self.check("ready.bc", if is_trained { "--allow-native --stress-gc" } else { "--allow-native --stress-deopt" })
    }

    fn record(&self) -> Result<()> {
        let outcome = self.execute(support::dotnet()?.current_dir(&self.folder).arg(&self.program))?;
        fs::write(self.source.with_extension("out"), &outcome.stdout)?;
        let exit = self.source.with_extension("exit");
        if !outcome.status.success() {
            fs::write(exit, format!("{}\n", outcome.shell_code()))?;
        } else if exit.exists() {
            fs::remove_file(exit)?;
        }
        Ok(())
    }
}

fn read_if_present(path: &Path) -> Result<Option<String>> {
    Ok(path.exists().then(|| fs::read_to_string(path)).transpose()?)
}

fn compare(wanted: &[u8], got: &[u8]) -> Result<()> {
    if wanted == got {
        return Ok(());
    }
    let same = wanted.iter().zip(got).take_while(|(a, b)| a == b);
    let line = same.filter(|&(&byte, _)| byte == b'\n').count();
    let [wanted, got] = [wanted, got].map(|output| match output.split_inclusive(|&byte| byte == b'\n').nth(line) {
        Some(text) => format!("{:?}", String::from_utf8_lossy(text)),
        None => "the end of the output".into(),
    });
    bail!("line {} differs\nwanted {wanted}\n   got {got}", line + 1)
}
