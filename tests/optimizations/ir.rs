//! Gets a method's optimized IR from `--dump-ir`, and checks claims about it.

use std::fmt;

use crate::support;

/// The name of a C# file in this folder, whose probes are methods of its class `Probe`.
pub struct Sample(pub &'static str);

impl Sample {
    pub fn probe(&self, method: &str) -> Ir {
        self.dump(method, &[])
    }

    /// With one of the names that `--disable-opt` takes.
    pub fn probe_without(&self, optimization: &str, method: &str) -> Ir {
        self.dump(method, &["--disable-opt", optimization])
    }

    /// Under a time limit that is never reached.
    pub fn probe_with_polls(&self, method: &str) -> Ir {
        self.dump(method, &["--timeout", "600"])
    }

    fn dump(&self, method: &str, flags: &[&str]) -> Ir {
        Ir::of(&format!("tests/optimizations/{}.cs", self.0), &format!("Probe.{method}"), flags)
    }
}

pub struct Ir(String);

impl Ir {
    /// From the last time that the method was compiled for a call.
    pub fn of(source: &str, method: &str, flags: &[&str]) -> Self {
        let timing: &[&str] = if flags.contains(&"--jit-threshold") { &[] } else { &["--jit-threshold", "30"] };
        let flags = [&["--dump-ir", method], timing, flags].concat();
        let dumps = support::run_as_recorded(&support::in_repository(source), &flags).unwrap().stderr;
        let (_, last) = dumps.rsplit_once(&format!("IR of {method}:\n")).expect("the method was never compiled");
        let lines: Vec<_> = last.lines().take_while(|line| !line.is_empty()).collect();
        Self(lines.join("\n"))
    }

    /// The probes that have a loop enter it straight from their first block.
    pub fn after_entry_block(&self) -> Self {
        Self(self.0[self.0.find("\nb1").expect("there is only one block")..].to_owned())
    }

    #[track_caller]
    pub fn has(&self, text: &str) -> &Self {
        assert!(self.0.contains(text), "`{text}` is missing from\n{self}");
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        self.has_exactly(0, text)
    }

    #[track_caller]
    pub fn has_exactly(&self, count: usize, text: &str) -> &Self {
        assert_eq!(self.0.matches(text).count(), count, "the count of `{text}` in\n{self}");
        self
    }
}

impl fmt::Display for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
