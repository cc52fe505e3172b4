//! The runtime as a host sees it.

use std::path::Path;
use std::pin::Pin;

use interp_bytecode::{Module, Primitive};
use interp_runtime::world::{Form, Method, World, read_module};
use interp_runtime::{Abrupt, Console, Halt, LoadError, Runtime, Settings};

use crate::machine::Machine;
use crate::{Error, Options};

/// One C# runtime, with its own types, heap and code. Dropping it frees them all.
pub struct Vm {
    machine: Pin<Box<Machine>>,
    options: Options,
}

fn load_error(error: impl ToString) -> Error {
    Error::Load(error.to_string())
}

impl Vm {
    /// A runtime whose console is the process's.
    pub fn new(options: Options) -> Result<Self, Error> {
        let corelib = match &options.corelib {
            Some(path) => read_module(path),
            None => Module::open_trusted(interp_corelib::IMAGE).map_err(LoadError::from),
        };
        let world = corelib.and_then(World::new).map_err(load_error)?;
        let settings =
            Settings { allow_unsafe: options.allow_unsafe, stress_gc: options.stress_gc, ..Settings::default() };
        let machine = Machine::new(Runtime::new(world, settings, Console::standard())?, &options)?;
        Ok(Self { machine, options })
    }

    /// Runs the `Main` of a `.dll` or `.bc` file on the calling thread's stack, and gives its exit code.
    pub fn run_program(&self, path: &Path, args: &[String]) -> Result<i32, Error> {
        let runtime = &self.machine.runtime;
        let main = self.entry_point(path)?;
        let program = main.assembly.path.as_deref().unwrap_or(path).display().to_string();
        runtime.command_line.replace([program].into_iter().chain(args.iter().cloned()).collect());
        let outcome = self.machine.on_this_thread(|| {
            let code = self.exit_code(self.run_main(main, args))?;
            self.exit_code(runtime.announce_exit(code))
        });
        match runtime.console().flush() {
            Err(error) if outcome.is_ok() => self.exit_code(Err(Abrupt::Halt(error.into()))),
            _ => outcome,
        }
    }

    fn entry_point(&self, path: &Path) -> Result<Method, Error> {
        let runtime = &self.machine.runtime;
        let in_file = |cause: &dyn std::fmt::Display| Error::Load(format!("{}: {cause}", path.display()));
        let assembly = runtime.load_file(path).map_err(load_error)?;
        let beside = assembly.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        beside
            .into_iter()
            .chain(self.options.library_folders.iter().cloned())
            .for_each(|f| runtime.add_search_folder(f));
        let entry = assembly.module.header().entry.ok_or_else(|| in_file(&"this is a library, with no entry point"))?;
        let main = runtime.method_of(assembly, entry).map_err(|fault| in_file(&fault))?;
        let signature = runtime.signature(main).map_err(|fault| in_file(&fault))?;
        let takes_strings = |param: &interp_runtime::world::Class| matches!(param.form, Form::Array(element) if element.primitive() == Some(Primitive::String));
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
        let runtime = &self.machine.runtime;
        let args = [runtime.new_strings(args)?.address() as u64];
        let result = self.machine.call_main(main, &args[..runtime.shape(main)?.params.len()])?;
        Ok(result.first().map_or(runtime.exit_code.get(), |&code| code as i32))
    }

    /// The code that the program exits with, or why it failed.
    fn exit_code(&self, outcome: Result<i32, Abrupt>) -> Result<i32, Error> {
        let runtime = &self.machine.runtime;
        match outcome {
            Ok(code) | Err(Abrupt::Halt(Halt::Exit(code))) => Ok(code),
            Err(Abrupt::Thrown(exception)) => {
                match runtime.call_hook("DescribeException", &[exception.address() as u64]) {
                    Ok(text) => Err(Error::Unhandled(runtime.text(text))),
                    // A handler of `AppDomain.UnhandledException` may end the program its own way.
                    Err(Abrupt::Halt(Halt::Exit(code))) => Ok(code),
                    Err(_) => Err(Error::Unhandled(format!(
                        "{}, which failed to describe itself",
                        runtime.class_of(exception)
                    ))),
                }
            }
            Err(Abrupt::Fault(fault)) => Err(Error::Fatal(fault.to_string())),
            Err(Abrupt::Halt(Halt::Interrupted)) => Err(Error::Fatal("The program was interrupted.".to_owned())),
            Err(Abrupt::Halt(Halt::StackOverflow(message) | Halt::Limit(message) | Halt::Fatal(message))) => {
                Err(Error::Fatal(message))
            }
            Err(Abrupt::Halt(Halt::OutputClosed)) => Err(Error::OutputClosed),
        }
    }
}
