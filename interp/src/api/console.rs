//! The streams that a host puts behind `System.Console`.

use std::any::Any;
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::rc::Rc;

use interp_runtime::Input;

use super::state::CaughtPanic;
use crate::{Error, Vm};

/// A stream that keeps what is written to it. Clones share one buffer, which grows until it is taken.
///
/// ```
/// # use interp::{Capture, Options, Vm};
/// let vm = Vm::new(Options::default())?;
/// let output = Capture::default();
/// vm.set_stdout(output.clone())?;
///
/// vm.base_library().class("System.Console")?.function::<f64, ()>("WriteLine")?.call(1.5)?;
/// assert_eq!(output.take(), "1.5\n");
/// # Ok::<(), interp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Capture(Rc<RefCell<Vec<u8>>>);

impl Capture {
    /// Empties the buffer, and gives its text. Bytes that are not UTF-8 become U+FFFD.
    pub fn take(&self) -> String {
        String::from_utf8_lossy(&self.0.take()).into_owned()
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A host's stream, which may panic or miscount.
struct Guarded<S> {
    stream: S,
    panic: Rc<CaughtPanic>,
    /// It is then never used again.
    has_panicked: bool,
}

impl<S> Guarded<S> {
    fn with<T>(&mut self, work: impl FnOnce(&mut S) -> io::Result<T>) -> io::Result<T> {
        // The host's own error type stays in here, since showing or dropping it runs the host's code too.
        let plain = |error: io::Error| io::Error::new(error.kind(), error.to_string());
        let outcome = if self.has_panicked { None } else { self.panic.guard(|| work(&mut self.stream).map_err(plain)) };
        self.has_panicked = outcome.is_none();
        outcome.unwrap_or_else(|| Err(io::Error::other("the host's stream panicked")))
    }
}

impl<S: Read> Read for Guarded<S> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.with(|stream| Ok(stream.read(into)?.min(into.len())))
    }
}

impl<S: Write> Write for Guarded<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|stream| Ok(stream.write(bytes)?.min(bytes.len())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(Write::flush)
    }
}

/// The console.
///
/// Output is buffered, and flushed whenever the host gets control back. If a stream fails, the call ends with
/// [`Error::Fatal`], or [`Error::OutputClosed`] for a broken pipe. A stream cannot use the `Vm` that it serves.
impl Vm {
    /// Sets what `Console.In` reads. By default it is empty; pass [`std::io::stdin`] for the process's own.
    ///
    /// With any other stream, no C# thread runs during a read. A timeout or an interrupt may take effect only once a read
    /// returns.
    pub fn set_stdin(&self, stream: impl Read + 'static) -> Result<(), Error> {
        let is_of_process = (&stream as &dyn Any).is::<io::Stdin>();
        let input = if is_of_process { Input::Inherited } else { Input::Tied(self.guarded(stream)) };
        self.state.exclusively(|runtime| Ok(runtime.process.console().replace_input(input))).map(drop)
    }

    /// Sets where `Console.Out` writes. By default that is the process's standard output.
    pub fn set_stdout(&self, stream: impl Write + 'static) -> Result<(), Error> {
        let stream = self.guarded(stream);
        self.state.exclusively(|runtime| Ok(runtime.process.console().replace_output(stream))).map(drop)
    }

    /// Sets where `Console.Error` writes. By default that is the process's standard error.
    pub fn set_stderr(&self, stream: impl Write + 'static) -> Result<(), Error> {
        let stream = self.guarded(stream);
        self.state.exclusively(|runtime| Ok(runtime.process.console().replace_error(stream))).map(drop)
    }

    fn guarded<S>(&self, stream: S) -> Box<Guarded<S>> {
        Box::new(Guarded { stream, panic: self.state.panic.clone(), has_panicked: false })
    }
}
