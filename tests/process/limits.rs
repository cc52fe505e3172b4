//! Systems that limit a process's memory, or what it may execute.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::{Folder, output_of, support};

const COMPUTED: &str = "1088890\n20000\n";

pub fn limited(folder: &Folder, option: &str, line: &str) -> Command {
    let (inner, mut command) = (folder.command(line), Command::new("sh"));
    command.current_dir(folder.path("")).args(["-c", &format!("ulimit {option} && exec \"$@\""), "sh"]);
    command.arg(inner.get_program()).args(inner.get_args());
    command
}

#[test]
fn programs_run_under_limits_on_addresses_and_data() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.output("interp build app.dll --ready-to-run --exe -o built")?;
    for limit in ["-v 4194304", "-v 400000", "-d 204800"] {
        for start in ["interp app.dll", "interp run --no-jit app.dll", "built"] {
            assert_eq!(output_of(&mut limited(&folder, limit, &format!("{start} compute")))?, COMPUTED);
            let outcome = support::run(&mut limited(&folder, limit, &format!("{start} recurse")), Stdio::null())?;
            assert!(
                outcome.status.code() == Some(134) && outcome.stderr.starts_with("Stack overflow"),
                "{}",
                outcome.stderr
            );
        }
        output_of(&mut limited(&folder, limit, "interp build app.dll --preinit --ready-to-run"))?;
    }
    Ok(())
}

#[test]
fn a_heap_that_fills_its_share_throws() -> Result<()> {
    let folder = Folder::with_app()?;
    for limit in ["-v 400000", "-d 204800"] {
        let output = output_of(&mut limited(&folder, limit, "interp app.dll hoard 100 1000000 3000 20000 100"))?;
        assert_eq!(output, "full\n".repeat(5));
    }
    Ok(())
}

/// Refuses to make memory executable, with a filter like that of systemd's `MemoryDenyWriteExecute`.
#[cfg(target_os = "linux")]
fn deny_execution() -> io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};
    const NUMBER_OF_CALL: u32 = 0;
    const THIRD_ARGUMENT: u32 = 32;
    let step = |code: u32, k, skip_if_false| libc::sock_filter { code: code as u16, jt: 0, jf: skip_if_false, k };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, NUMBER_OF_CALL, 0),
        step(BPF_JMP | BPF_JEQ, libc::SYS_mprotect as u32, 3),
        step(BPF_LD | BPF_W | BPF_ABS, THIRD_ARGUMENT, 0),
        step(BPF_JMP | BPF_JSET, libc::PROT_EXEC as u32, 1),
        step(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32, 0),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    // SAFETY: the calls only read the filter.
    let is_set = unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
            && libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &filter) == 0
    };
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[test]
#[cfg(target_os = "linux")]
fn without_executable_memory_it_interprets() -> Result<()> {
    let folder = Folder::with_app()?;
    let hardened = |line| {
        let mut command = folder.command(line);
        // SAFETY: it only makes system calls.
        output_of(unsafe { command.pre_exec(deny_execution) })
    };
    hardened("interp build app.dll --ready-to-run")?;
    folder.output("interp build app.dll --ready-to-run --exe -o built")?;
    for line in ["interp run --trace-jit app.dll compute", "interp run --allow-native app.bc compute", "built compute"]
    {
        assert_eq!(hardened(line)?, COMPUTED, "{line}");
    }
    Ok(())
}
