//! Runs a whole program, from its entry point to its exit code.

use std::fmt::Display;
use std::path::Path;

use interp_bytecode::Primitive;
use interp_runtime::world::{Class, Form, Method};
use interp_runtime::{Abrupt, Halt, Object, RootId};

use super::exception::unless_thrown;
use super::state::{Failure, panicked};
use crate::{Error, Vm};

/// An unhandled exception, and what its `ToString` gave.
pub(super) struct Reported {
    root: RootId,
    text: String,
}

/// Whole programs.
impl Vm {
    /// Loads a `.dll` or `.bc` file, runs its `Main`, and gives its exit code.
    ///
    /// `Environment.Exit`, where it is allowed, gives its code here too. As on .NET, an exception that nothing catches
    /// is reported on the program's standard error, and then `finally` blocks run before the error is returned. To
    /// bind `extern` methods first, [load](Self::load_file) the same path beforehand.
    ///
    /// ```no_run
    /// let vm = interp::Vm::new(interp::Options::default())?;
    /// let exit_code = vm.run_program("app.dll", &["input.txt".to_owned()])?;
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn run_program(&self, path: impl AsRef<Path>, args: &[String]) -> Result<i32, Error> {
        self.run_file(path.as_ref(), args)
    }

    /// The content of a profile file, for all that has run so far.
    #[doc(hidden)]
    pub fn saved_profile(&self) -> Vec<u8> {
        interp_runtime::saved::record_profile(self.runtime()).write()
    }

    fn run_file(&self, path: &Path, args: &[String]) -> Result<i32, Error> {
        self.run(|| {
            let (runtime, main) = (self.runtime(), self.entry_point(path)?);
            let program = main.assembly.path.as_deref().unwrap_or(path).display().to_string();
            runtime.process.command_line.replace([program].into_iter().chain(args.iter().cloned()).collect());
            let code = self.exit_code_of(|| self.run_main(main, args))?;
            self.exit_code_of(|| runtime.hooks.announce_exit(code))
        })
    }

    fn entry_point(&self, path: &Path) -> Result<Method, Error> {
        let runtime = self.runtime();
        let in_file = |cause: &dyn Display| Error::Load(format!("{}: {cause}", path.display()));
        let assembly = self.load_from(runtime, path)?;
        let entry = assembly.module.header().entry.ok_or_else(|| in_file(&"this is a library, with no entry point"))?;
        let main = runtime.method_of(assembly, entry).map_err(|fault| in_file(&fault))?;
        let signature = runtime.signature(main).map_err(|fault| in_file(&fault))?;
        let takes_strings =
            |param: &Class| matches!(param.form, Form::Array(item) if item.primitive() == Some(Primitive::String));
        let is_main = main.is_static()
            && !main.is_open()
            && signature.params.len() <= 1
            && signature.params.iter().all(takes_strings)
            && matches!(signature.result.primitive(), Some(Primitive::Void | Primitive::I32 | Primitive::U32));
        if is_main {
            Ok(main)
        } else {
            Err(in_file(&format_args!("{main} does not have the signature of an entry point")))
        }
    }

    fn run_main(&self, main: Method, args: &[String]) -> Result<i32, Abrupt> {
        let runtime = self.runtime();
        let args = [runtime.objects.new_strings(args)?.address() as u64];
        let args = &args[..runtime.scalar_signature(main)?.params.len()];
        // SAFETY: an entry point has been found to take an array of strings, or nothing.
        let result = unsafe { self.state.machine.call_main(main, args) }?;
        if runtime.threads.has_started_any() {
            runtime.hooks.await_foreground_threads().map_err(Abrupt::Halt)?;
        }
        Ok(result.first().map_or(runtime.process.exit_code.get(), |&code| code as i32))
    }

    /// Runs a part of the program, and gives the code that it exits with, or why it failed.
    fn exit_code_of(&self, part: impl FnOnce() -> Result<i32, Abrupt>) -> Result<i32, Failure> {
        // A bound function may run a program within a program.
        let outer = self.state.reported.take();
        let outcome = part().or_else(|abrupt| {
            let exception = self.exception_of(abrupt).map_err(Abrupt::Halt)?;
            self.report_unhandled(exception).map_err(Abrupt::Halt)?;
            Err(Abrupt::Thrown(exception))
        });
        let roots = &self.state.machine.hosting.roots;
        let reported = self.state.reported.replace(outer).map(|Reported { root, text }| {
            let exception = roots.get(root);
            roots.remove(root);
            (exception, text)
        });
        match outcome {
            Ok(code) | Err(Abrupt::Halt(Halt::Exit(code))) => Ok(code),
            Err(Abrupt::Thrown(_)) if let Some(code) = self.state.options.unhandled_exit_code => {
                Err(Error::Exit(code).into())
            }
            Err(Abrupt::Thrown(exception)) => {
                // A `finally` block may have thrown another.
                let report = reported.filter(|(first, _)| *first == exception).map(|(_, text)| text);
                Err(self.uncaught(exception, report).map_err(Abrupt::Halt)?.into())
            }
            Err(abrupt) => Err(abrupt.into()),
        }
    }

    /// Raises `AppDomain.UnhandledException` and writes the report. As on .NET, only the first exception gets these.
    pub(super) fn report_unhandled(&self, exception: Object) -> Result<(), Halt> {
        if self.state.reported.borrow().is_some() {
            return Ok(());
        }
        let (runtime, root) = (self.runtime(), self.state.machine.hosting.roots.insert(exception));
        self.state.reported.replace(Some(Reported { root, text: String::new() }));
        let text = match unless_thrown(runtime.hooks.describe_exception(exception))? {
            Some(report) => runtime.objects.text(report),
            None => self.failed_report(exception),
        };
        runtime.process.console().report(&format!("Unhandled exception. {text}\n"));
        self.state.reported.replace(Some(Reported { root, text }));
        if self.state.panic.is_pending() { Err(panicked()) } else { Ok(()) }
    }
}
