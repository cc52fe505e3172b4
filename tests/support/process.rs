//! Runs a program to its end, and kills one that hangs.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

/// Far more than any test needs, even on a busy machine.
const HANG_LIMIT: Duration = Duration::from_secs(300);

pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    /// The exit code as a shell reports it.
    pub fn shell_code(&self) -> i32 {
        self.status.signal().map(|signal| 128 + signal).or(self.status.code()).unwrap_or_default()
    }
}

const INVARIANT: &str = "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT";

/// The `LANG` that a program asks for in a `// lang: NAME` line.
pub fn language_of(source: &Path) -> Result<Option<String>> {
    Ok(fs::read_to_string(source)?.lines().find_map(|line| line.strip_prefix("// lang: ")).map(str::to_owned))
}

pub fn without_cultures(command: &mut Command) -> &mut Command {
    command.env(INVARIANT, "1")
}

/// Lets the program have cultures, under this `LANG`.
pub fn with_cultures<'a>(command: &'a mut Command, language: &str) -> &'a mut Command {
    command.env_remove(INVARIANT).env_remove("LC_ALL").env_remove("LC_MESSAGES").env("LANG", language)
}

/// The program is invariant unless the command says otherwise, so that the machine's locale does not matter.
pub fn run(command: &mut Command, stdin: impl Into<Stdio>) -> Result<Outcome> {
    if command.get_envs().all(|(name, _)| name != INVARIANT) {
        without_cultures(command);
    }
    // Unlike pipes, files cannot fill up, and a process that outlives this one cannot hold them open against us.
    let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let program = command.get_program().display().to_string();
    command.stdin(stdin).stdout(stdout.reopen()?).stderr(stderr.reopen()?);
    let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
    let Some(status) = child.wait_timeout(HANG_LIMIT)? else {
        child.kill()?;
        child.wait()?;
        bail!("{program} was killed after {} s", HANG_LIMIT.as_secs());
    };
    Ok(Outcome { status, stdout: fs::read(stdout)?, stderr: String::from_utf8_lossy(&fs::read(stderr)?).into() })
}

/// Runs a command that must succeed, and gives its standard output.
pub fn succeed(command: &mut Command) -> Result<Vec<u8>> {
    let Outcome { status, stdout, stderr } = run(command, Stdio::null())?;
    let program = command.get_program().display();
    ensure!(status.success(), "{program} failed ({status}): {}{}", String::from_utf8_lossy(&stdout), stderr.trim());
    Ok(stdout)
}
