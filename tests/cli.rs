//! The `interp` command, as a user at a shell meets it.

pub mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use support::{Build, compile, dotnet_root, in_repository, run};
use tempfile::TempDir;

/// A folder to run commands in.
struct Shell(TempDir);

#[derive(Debug, PartialEq)]
struct Ended {
    code: i32,
    stdout: String,
    stderr: String,
}

fn ended(code: i32, stdout: &str) -> Ended {
    Ended { code, stdout: stdout.to_owned(), stderr: String::new() }
}

fn finish(command: &mut Command, stdin: impl Into<Stdio>) -> Result<Ended> {
    let outcome = run(command, stdin)?;
    Ok(Ended { code: outcome.shell_code(), stdout: String::from_utf8(outcome.stdout)?, stderr: outcome.stderr })
}

impl Shell {
    /// Starts with the files of `tests/cli`.
    fn new() -> Result<Self> {
        let shell = Self(tempfile::tempdir()?);
        for entry in fs::read_dir(in_repository("tests/cli"))? {
            let entry = entry?;
            fs::copy(entry.path(), shell.path(entry.file_name()))?;
        }
        Ok(shell)
    }

    /// Also has the source's assembly and PDB, as `app.dll` and `app.pdb`.
    fn with_compiled(source: &str) -> Result<Self> {
        let (shell, assembly) = (Self::new()?, compile(&in_repository(source), Build::default())?);
        for extension in ["dll", "pdb"] {
            fs::copy(assembly.with_extension(extension), shell.path("app").with_extension(extension))?;
        }
        Ok(shell)
    }

    fn with_app() -> Result<Self> {
        Self::with_compiled("tests/cli/app.cs")
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        command.current_dir(&self.0).env("XDG_CACHE_HOME", self.path("cache")).args(words.split_whitespace());
        command
    }

    fn interp(&self, words: &str) -> Result<Ended> {
        finish(&mut self.command(words), Stdio::null())
    }

    fn interp_with_sdk(&self, words: &str) -> Result<Ended> {
        finish(self.command(words).env("DOTNET_ROOT", dotnet_root()?), Stdio::null())
    }

    fn assemble(&self, name: &str) -> Result<()> {
        assert_eq!(self.interp(&format!("asm {name}.bca"))?, ended(0, ""));
        Ok(())
    }
}

#[track_caller]
fn assert_refused(outcome: Ended, cause: &str) {
    assert_eq!((outcome.code, outcome.stdout.as_str(), outcome.stderr.lines().count()), (2, "", 1), "{outcome:?}");
    assert!(outcome.stderr.starts_with("interp: ") && outcome.stderr.contains(cause), "{outcome:?}");
}

#[test]
fn options_go_before_or_after_the_file_and_other_words_to_the_program() -> Result<()> {
    let shell = Shell::with_app()?;
    assert_eq!(shell.interp("run --no-jit --jit-threshold 5 app.dll echo a")?, ended(0, "[a]\n"));
    assert_eq!(
        shell.interp("run app.dll echo --jit-threshold 5 a --no-jit --theirs -x")?,
        ended(0, "[a|--theirs|-x]\n")
    );
    assert_eq!(shell.interp("run app.dll echo -- --no-jit -- --help")?, ended(0, "[--no-jit|--|--help]\n"));
    Ok(())
}

#[test]
fn embedded_resources_are_read_from_an_assembly_and_from_its_bytecode() -> Result<()> {
    let shell = Shell::with_compiled("tests/resources/reader.cs")?;
    let expected = ended(0, &fs::read_to_string(in_repository("tests/resources/reader.out"))?);
    assert_eq!(shell.interp("run app.dll")?, expected);
    assert_eq!(shell.interp("build app.dll -o app.bc")?, ended(0, ""));
    assert_eq!(shell.interp("run app.bc")?, expected);
    Ok(())
}

#[test]
fn standard_input_and_the_exit_code_are_the_programs() -> Result<()> {
    let shell = Shell::with_app()?;
    fs::write(shell.path("input"), "one\r\ntwö\nlast")?;
    let outcome = finish(&mut shell.command("run app.dll shout"), File::open(shell.path("input"))?)?;
    assert_eq!(outcome, ended(0, "ONE\nTWÖ\nLAST\n"));
    assert_eq!(shell.interp("run app.dll return 7")?, ended(7, ""));
    assert_eq!(shell.interp("run app.dll exit 9")?, ended(9, "no newline"));
    Ok(())
}

#[test]
fn an_unhandled_exception_prints_its_type_message_and_stack() -> Result<()> {
    let Ended { code, stdout, stderr } = Shell::with_app()?.interp("run app.dll throw")?;
    assert_eq!((code, stdout.as_str()), (134, "before\n"));
    let lines: Vec<_> = stderr.lines().collect();
    assert_eq!(lines[0], "Unhandled exception. System.InvalidOperationException: out of cheese");
    assert!(lines[1].starts_with("   at App.Fail(") && lines[1].ends_with("app.cs:line 3"), "{stderr}");
    assert!(lines[2].starts_with("   at App.Main(") && lines[2].ends_with("app.cs:line 24"), "{stderr}");
    Ok(())
}

#[test]
fn only_the_first_unhandled_exception_is_reported_and_before_finally_blocks_run() -> Result<()> {
    let Ended { code, stderr, .. } = Shell::with_app()?.interp("run app.dll clean-up")?;
    let lines: Vec<_> = stderr.lines().filter(|line| !line.starts_with("   at ")).collect();
    assert_eq!(lines, ["Unhandled exception. System.InvalidOperationException: out of cheese", "cleaning up"]);
    assert_eq!(code, 134);
    Ok(())
}

#[test]
fn an_unhandled_exception_is_reported_whole_when_memory_or_stack_is_short() -> Result<()> {
    let shell = Shell::with_app()?;
    for (work, class) in [("hoard", "OutOfMemoryException"), ("descend", "InsufficientExecutionStackException")] {
        let Ended { code, stderr, .. } = shell.interp(&format!("run --no-jit --max-heap 32M app.dll {work}"))?;
        assert!(code == 134 && stderr.starts_with(&format!("Unhandled exception. System.{class}: ")), "{stderr}");
    }
    Ok(())
}

#[test]
fn an_unhandled_exception_is_reported_when_the_output_cannot_be_written() -> Result<()> {
    let output = Shell::with_app()?.command("run app.dll throw").stdout(File::create("/dev/full")?).output()?;
    assert_eq!(output.status.code(), Some(134));
    assert!(String::from_utf8(output.stderr)?.contains("out of cheese"));
    Ok(())
}

#[test]
fn a_wrong_call_gives_one_line() -> Result<()> {
    let shell = Shell::new()?;
    assert_refused(shell.interp("fly")?, "'fly'");
    assert_refused(shell.interp("run")?, "<PROGRAM>");
    assert_refused(shell.interp("run --fast app.dll")?, "'--fast'");
    assert_refused(shell.interp("run app.dll --jit-threshold many")?, "'many'");
    assert_refused(shell.interp("run app.dll --lib")?, "--lib");
    assert_refused(shell.interp("check")?, "<INPUT>");
    assert_refused(shell.interp("completions cmd")?, "bash, zsh, fish");
    Ok(())
}

#[test]
fn the_version_is_the_crates() -> Result<()> {
    assert_eq!(Shell::new()?.interp("--version")?, ended(0, concat!("interp ", env!("CARGO_PKG_VERSION"), "\n")));
    Ok(())
}

#[test]
fn tuning_and_stress_options_have_their_own_heading() -> Result<()> {
    let help = Shell::new()?.interp("run --help")?.stdout;
    let (everyday, tuning) = help.split_once("\nTuning and stress:\n").context("no heading")?;
    for option in ["--no-jit", "--jit-threshold", "--osr-threshold", "--disable-opt", "--stress-deopt", "--stress-gc"] {
        assert!(tuning.contains(option) && !everyday.contains(option), "{option}: {help}");
    }
    Ok(())
}

#[test]
fn each_shell_gets_its_own_completions() -> Result<()> {
    let shell = Shell::new()?;
    for (name, mark) in [("bash", "complete -F _interp"), ("zsh", "#compdef interp"), ("fish", "complete -c interp")] {
        let Ended { code, stdout, .. } = shell.interp(&format!("completions {name}"))?;
        assert!(code == 0 && stdout.contains(mark) && stdout.contains("ready-to-run"), "{name}: {stdout}");
    }
    Ok(())
}

#[test]
fn bash_completes_an_option() -> Result<()> {
    let script = Shell::new()?.interp("completions bash")?.stdout;
    let press_tab =
        "COMP_WORDS=(interp run --trace-fi) COMP_CWORD=2; _interp interp --trace-fi run; echo ${COMPREPLY[*]}";
    let outcome = finish(Command::new("bash").arg("-c").arg(script + press_tab), Stdio::null())?;
    assert_eq!(outcome, ended(0, "--trace-filter --trace-file\n"));
    Ok(())
}

#[test]
fn a_profile_that_is_no_ordinary_file_is_refused_unread() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("greeter")?;
    support::succeed(Command::new("mkfifo").arg(shell.path("fifo")))?;
    assert_refused(shell.interp("build greeter.bc --profile fifo -o out.bc")?, "fifo: not a regular file");
    assert!(!shell.path("out.bc").exists());
    Ok(())
}

#[test]
fn a_file_that_cannot_be_loaded_gives_one_line() -> Result<()> {
    let shell = Shell::with_app()?;
    shell.assemble("greeter")?;
    let (assembly, mut bytecode) = (fs::read(shell.path("app.dll"))?, fs::read(shell.path("greeter.bc"))?);
    fs::write(shell.path("empty.dll"), "")?;
    fs::write(shell.path("cut.dll"), &assembly[..assembly.len() / 2])?;
    fs::write(shell.path("cut.bc"), &bytecode[..bytecode.len() / 2])?;
    *bytecode.last_mut().context("no bytes")? ^= 1;
    fs::write(shell.path("flipped.bc"), bytecode)?;
    fs::create_dir(shell.path("folder"))?;
    fs::copy(in_repository("cil/tests/samples/reference.dll"), shell.path("reference.dll"))?;
    let causes = [
        ("absent.dll", "No such file"),
        ("folder", "directory"),
        ("empty.dll", "empty"),
        ("cut.dll", "damaged"),
        ("cut.bc", "truncated"),
        ("flipped.bc", "checksum"),
        ("reference.dll", "reference assembly"),
    ];
    for command in ["run", "check", "build", "dis"] {
        for (file, cause) in causes {
            let outcome = shell.interp(&format!("{command} {file}"))?;
            assert!(outcome.stderr.contains(&format!("{file}: ")), "{outcome:?}");
            assert_refused(outcome, cause);
        }
    }
    assert_refused(shell.interp("run greeter.bc")?, "no entry point");
    Ok(())
}

#[test]
fn a_damaged_method_throws_when_it_is_called() -> Result<()> {
    const NO_SUCH_OPCODE: u8 = 0xa6;
    let shell = Shell::with_app()?;
    let mut assembly = fs::read(shell.path("app.dll"))?;
    // The end of `App.Descend`: the last byte of a method's token, then `ldc.i4.1; add; ret`.
    let end = assembly.windows(4).position(|bytes| bytes == [0x06, 0x17, 0x58, 0x2a]).context("no such code")?;
    assembly[end + 2] = NO_SUCH_OPCODE;
    fs::write(shell.path("app.dll"), assembly)?;
    assert_eq!(shell.interp("run app.dll echo a")?, ended(0, "[a]\n"));
    let called = shell.interp("run app.dll descend")?;
    assert!(called.stderr.contains("BadImageFormatException") && called.stderr.contains("damaged"), "{called:?}");
    for command in ["check", "build", "dis"] {
        assert_refused(shell.interp(&format!("{command} app.dll"))?, "damaged");
    }
    Ok(())
}

#[test]
fn bytecode_runs_and_comes_back_from_its_text_form() -> Result<()> {
    let shell = Shell::with_app()?;
    assert_eq!(shell.interp("build app.dll -o built.bin")?, ended(0, ""));
    assert_eq!(shell.interp("run built.bin echo a")?, ended(0, "[a]\n"));
    fs::write(shell.path("text.bca"), shell.interp("dis built.bin")?.stdout)?;
    shell.assemble("text")?;
    assert_eq!(fs::read(shell.path("text.bc"))?, fs::read(shell.path("built.bin"))?);
    Ok(())
}

#[test]
fn a_syntax_error_gives_its_line_and_column_and_no_output() -> Result<()> {
    let shell = Shell::new()?;
    fs::write(shell.path("bad.bca"), "module Bad\nclass A {\n    method static M() {\n        leap\n    }\n}\n")?;
    assert_refused(shell.interp("asm bad.bca")?, "bad.bca:4:9: ");
    for line_end in ["\r\n", "\r"] {
        fs::write(shell.path("bad.bca"), ["// A comment.", "module Bad", "  klass A"].join(line_end))?;
        assert_refused(shell.interp("asm bad.bca")?, "bad.bca:3:3: ");
    }
    fs::write(shell.path("bad.bca"), "")?;
    assert_refused(shell.interp("asm bad.bca")?, "bad.bca: the file is empty");
    assert!(!shell.path("bad.bc").exists());
    Ok(())
}

#[test]
fn referenced_assemblies_are_found_beside_the_program_or_in_lib() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("caller")?;
    fs::create_dir(shell.path("packages"))?;
    assert_eq!(shell.interp("asm greeter.bca -o packages/Greeter.bc")?, ended(0, ""));
    let alone = shell.interp("run caller.bc")?;
    assert!(alone.code == 134 && alone.stderr.contains("Could not load file or assembly 'Greeter'"), "{alone:?}");
    assert_eq!(shell.interp("check caller.bc")?.code, 1);

    assert_eq!(shell.interp("run caller.bc --lib elsewhere --lib packages")?, ended(0, "hello\n"));
    assert_eq!(shell.interp("check caller.bc --lib packages")?.code, 0);
    fs::rename(shell.path("packages/Greeter.bc"), shell.path("Greeter.bc"))?;
    assert_eq!(shell.interp("run caller.bc")?, ended(0, "hello\n"));
    Ok(())
}

#[test]
fn check_lists_every_problem_at_once() -> Result<()> {
    let shell = Shell::with_app()?;
    assert_eq!(shell.interp("check app.dll")?, ended(0, "methods checked: 3, missing: 0, rejected: 0\n"));
    shell.assemble("flawed")?;
    let missing = "\
missing: the base library has no field System.String.Blank
  used by Flawed.Second
missing: the base library has no method System.Console.Sing(string)
  used by Flawed.First
  used by Flawed.Second
missing: the base library has no type System.Teleporter
  used by Flawed.First
";
    let rejected = "\
rejected: Flawed.Main: instruction 1 (stackalloc): using pointers is not memory-safe, and needs --allow-unsafe
";
    let confined = missing.replace(
        "Teleporter",
        "Teleporter, and .NET's own assemblies are closed to confined code without --allow-framework",
    );
    let report = format!("{confined}{rejected}methods checked: 3, missing: 3, rejected: 1\n");
    assert_eq!(shell.interp("check flawed.bc --deny-io")?, ended(1, &report));
    for (flags, missing) in [("", missing), ("--allow-unsafe", missing), ("--deny-io --allow-unsafe", &confined)] {
        let report = format!("{missing}methods checked: 3, missing: 3, rejected: 0\n");
        assert_eq!(shell.interp_with_sdk(&format!("check flawed.bc {flags}"))?, ended(1, &report), "{flags}");
    }
    Ok(())
}

#[test]
fn a_method_that_fails_verification_throws_when_it_is_called() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("flawed")?;
    let Ended { code, stderr, .. } = shell.interp("run flawed.bc --deny-io")?;
    let text = "Unhandled exception. System.Security.VerificationException: In Flawed.Main: instruction 1 (stackalloc)";
    assert!(code == 134 && stderr.starts_with(text), "{stderr}");
    assert_eq!(shell.interp("run flawed.bc --deny-io --allow-unsafe")?, ended(0, ""));
    Ok(())
}

#[test]
fn pointers_need_no_flag() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("flawed")?;
    for words in ["run flawed.bc", "flawed.bc", "run flawed.bc --allow-unsafe"] {
        assert_eq!(shell.interp(words)?, ended(0, ""), "{words}");
    }
    assert_eq!(shell.interp("build flawed.bc --exe --ready-to-run")?.code, 0);
    assert_eq!(finish(&mut Command::new(shell.path("flawed")), Stdio::null())?, ended(0, ""));
    Ok(())
}

#[test]
fn a_program_without_pointers_is_verified_in_full() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("dangling")?;
    let cause = "the result holds a byref that may end with the call";
    let is_rejected = |outcome: Ended| outcome.code == 134 && outcome.stderr.contains(cause);
    assert!(is_rejected(shell.interp("run dangling.bc")?));
    assert!(shell.interp("check dangling.bc")?.stdout.contains(cause));
    assert_eq!(shell.interp("run dangling.bc --allow-unsafe")?, ended(0, ""));

    assert_eq!(shell.interp("build dangling.bc --exe --ready-to-run -o plain")?, ended(0, ""));
    assert!(is_rejected(finish(&mut Command::new(shell.path("plain")), Stdio::null())?));
    assert_eq!(shell.interp("build dangling.bc --exe --ready-to-run --allow-unsafe -o vouched")?, ended(0, ""));
    assert_eq!(finish(&mut Command::new(shell.path("vouched")), Stdio::null())?, ended(0, ""));
    Ok(())
}

#[test]
fn a_delegate_keeps_its_promises_in_a_program_without_pointers() -> Result<()> {
    let plain = Shell::with_compiled("tests/cli/loose_delegate.cs")?;
    assert_eq!(plain.interp("run app.dll")?, ended(0, "refused\nrefused\n"));
    assert_eq!(plain.interp("run app.dll --allow-unsafe")?, ended(0, "6\n7\n"));

    let punning = Shell::with_compiled("tests/cli/loose_delegate_with_pun.cs")?;
    assert_eq!(punning.interp("run app.dll")?, ended(0, "6\n7\n"));
    assert_eq!(punning.interp("run app.dll --deny-io")?, ended(0, "refused\nrefused\n"));
    Ok(())
}

#[test]
fn throwing_an_object_that_is_no_exception_wraps_it() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("thrower")?;
    let Ended { code, stderr, .. } = shell.interp("run thrower.bc")?;
    assert!(
        code == 134
            && stderr.starts_with("Unhandled exception. System.Runtime.CompilerServices.RuntimeWrappedException"),
        "{stderr}"
    );
    Ok(())
}

#[test]
fn a_loop_through_a_handler_lets_other_threads_run() -> Result<()> {
    let shell = Shell::new()?;
    shell.assemble("spinner")?;
    assert_eq!(shell.interp("run spinner.bc")?, ended(0, ""));
    assert_eq!(shell.interp("run --no-jit spinner.bc")?, ended(0, ""));
    Ok(())
}

#[test]
fn a_source_file_is_compiled_once_for_each_content() -> Result<()> {
    let shell = Shell::new()?;
    let cached = || Ok::<_, anyhow::Error>(fs::read_dir(shell.path("cache/interp"))?.count());
    assert_eq!(shell.interp_with_sdk("run app.cs echo a")?, ended(0, "[a]\n"));
    assert!(shell.interp_with_sdk("run app.cs throw")?.stderr.contains("app.cs:line 3"));
    assert_eq!(cached()?, 1);
    fs::write(
        shell.path("app.cs"),
        "#!/usr/bin/env interp\nawait Task.Yield();\nreturn new List<int> { 1, 2 }.Sum();",
    )?;
    assert_eq!(shell.interp_with_sdk("run app.cs")?, ended(3, ""));
    assert_eq!(cached()?, 2);
    Ok(())
}

#[test]
fn a_source_file_has_pointers_only_when_allowed() -> Result<()> {
    let shell = Shell::new()?;
    fs::write(shell.path("raw.cs"), "unsafe { int n = 5; int* p = &n; return *p; }")?;
    let Ended { code, stdout, stderr } = shell.interp_with_sdk("run raw.cs --deny-io")?;
    assert_eq!((code, stdout.as_str()), (2, ""));
    assert!(
        stderr.contains("raw.cs(1,1): error CS0227") && stderr.ends_with("raw.cs: it does not compile\n"),
        "{stderr}"
    );
    assert_eq!(shell.interp_with_sdk("run raw.cs")?, ended(5, ""));
    assert_eq!(shell.interp_with_sdk("run raw.cs --deny-io --allow-unsafe")?, ended(5, ""));
    Ok(())
}

#[test]
fn a_source_file_needs_the_sdk() -> Result<()> {
    let shell = Shell::new()?;
    let outcome = finish(shell.command("run app.cs").env_remove("DOTNET_ROOT").env("PATH", ""), Stdio::null())?;
    // No variable hides an SDK that is in a usual folder.
    if !interp_runtime::world::install::usual_roots().any(|root| root.join("sdk").is_dir()) {
        assert_refused(outcome, "needs the .NET 10 SDK");
    }
    assert_refused(shell.interp("run absent.cs")?, "absent.cs: No such file");
    Ok(())
}

#[test]
fn runaways_end_with_the_limit_that_they_passed() -> Result<()> {
    for (name, limit) in [("endless_recursion", "Stack overflow"), ("endless_generics", "Generic nesting limit")] {
        let shell = Shell::with_compiled(&format!("tests/runaways/{name}.cs"))?;
        for words in ["run app.dll", "run app.dll --no-jit"] {
            let Ended { code, stdout, stderr } = shell.interp(words)?;
            assert_eq!((code, stdout.as_str()), (134, "started\n"), "{name}: {stderr}");
            assert!(stderr.starts_with(limit) && stderr.lines().count() < 20, "{stderr}");
        }
    }
    Ok(())
}
