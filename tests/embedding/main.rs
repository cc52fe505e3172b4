//! The Rust API, used as a host uses it.

mod bindings;
mod calls;
mod command;
pub mod examples;
mod limits;
mod misuse;
mod pauses;
mod permissions;
mod runaways;
mod stopped_locks;
#[path = "../support/mod.rs"]
pub mod support;
mod threads;

use std::path::PathBuf;

use anyhow::Result;
use interp::{Arguments, Assembly, Error, Options, Parameters, Return, Vm};

use support::{Build, compile, in_repository};

fn compiled(name: &str) -> Result<PathBuf> {
    compile(&in_repository("tests/embedding").join(name), Build::default())
}

/// A runtime with a program loaded, which is `guest.cs` unless it is named.
struct Guest {
    vm: Vm,
    assembly: Assembly,
}

impl Guest {
    fn new() -> Result<Self> {
        Self::with(Options::default())
    }

    fn with(options: Options) -> Result<Self> {
        Self::load("guest.cs", options)
    }

    fn load(source: &str, options: Options) -> Result<Self> {
        let vm = Vm::new(options)?;
        Ok(Self { assembly: vm.load_file(compiled(source)?)?, vm })
    }

    /// Calls a static method, named as `Class.Method`.
    fn call<P: Parameters, R: Return>(&self, name: &str, arguments: impl Arguments<P>) -> Result<R, Error> {
        let (class, name) = name.split_once('.').expect("a name has a class");
        self.assembly.class(class)?.function::<P, R>(name)?.call(arguments)
    }

    #[track_caller]
    fn assert_still_works(&self) {
        assert_eq!(self.call::<i32, i64>("Trouble.Sum", 10_000).unwrap(), 49_995_000);
    }
}

/// Runs a test interpreted, compiled at once, and with both kinds of stress.
fn in_every_mode(test: impl Fn(Options) -> Result<()>) -> Result<()> {
    let (mut interpreted, mut eager) = (Options::default(), Options::default());
    interpreted.jit = false;
    (eager.jit_threshold, eager.osr_threshold) = (1, 1);
    let mut stressed = Options::default();
    (stressed.jit_threshold, stressed.osr_threshold, stressed.stress_gc, stressed.stress_deopt) = (3, 5, true, Some(1));
    [interpreted, eager, stressed].into_iter().try_for_each(test)
}

/// Asserts that a result is an error that matches the pattern.
macro_rules! assert_fails {
    ($result:expr, $pattern:pat $(if $guard:expr)?) => {
        match $result {
            Err($pattern) $(if $guard)? => {}
            other => panic!("expected {}, got {other:?}", stringify!($pattern $(if $guard)?)),
        }
    };
}
use assert_fails;
