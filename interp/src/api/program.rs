//! Runs a whole program, from its entry point to its exit code.

use std::fmt::Display;
use std::path::Path;

use interp_bytecode::Primitive;
use interp_runtime::world::{Class, Form, Method};
use interp_runtime::{Abrupt, Halt};

use super::exception::unless_thrown;
use super::state::Failure;
use crate::{Error, Vm};

/// Whole programs.
impl Vm {
    /// Loads a `.dll` or `.bc` file, runs its `Main`, and gives its exit code.
    ///
    /// `Environment.Exit`, where it is allowed, gives its code here too. As on .NET, an exception that nothing catches
    /// runs no `finally` block. To bind `extern` methods first, [load](Self::load_file) the same path beforehand.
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
        self.runtime().record_profile().write()
    }

    fn run_file(&self, path: &Path, args: &[String]) -> Result<i32, Error> {
        self.run(|| {
            let (runtime, main) = (self.runtime(), self.entry_point(path)?);
            let program = main.assembly.path.as_deref().unwrap_or(path).display().to_string();
            runtime.command_line.replace([program].into_iter().chain(args.iter().cloned()).collect());
            let code = self.exit_code(self.run_main(main, args))?;
            self.exit_code(runtime.announce_exit(code))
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
        let args = [runtime.new_strings(args)?.address() as u64];
        let result = self.state.machine.call_main(main, &args[..runtime.shape(main)?.params.len()])?;
        Ok(result.first().map_or(runtime.exit_code.get(), |&code| code as i32))
    }

    /// The code that the program exits with, or why it failed.
    fn exit_code(&self, outcome: Result<i32, Abrupt>) -> Result<i32, Failure> {
        let runtime = self.runtime();
        let exception = match outcome {
            Ok(code) | Err(Abrupt::Halt(Halt::Exit(code))) => return Ok(code),
            Err(Abrupt::Thrown(exception)) => exception,
            Err(abrupt) => return Err(abrupt.into()),
        };
        // This raises `AppDomain.UnhandledException`, whose handlers may end the program their own way.
        let report = unless_thrown(runtime.call_hook("DescribeException", &[exception.address() as u64]));
        match report.and_then(|report| self.uncaught(exception, report.map(|report| runtime.text(report)))) {
            Ok(error) => Err(error.into()),
            Err(halt) => self.exit_code(Err(Abrupt::Halt(halt))),
        }
    }
}
