//! The program's standard streams.

use std::io::{self, BufReader, BufWriter, IsTerminal, LineWriter, Read, Stdin, Write};

const OUTPUT_BUFFER_SIZE: usize = 1 << 15;
/// Up to this length, ASCII is encoded on the stack.
const SHORT_TEXT: usize = 128;

/// Where standard input comes from.
pub enum Input {
    Empty,
    /// The process's own. The buffer is as large as that of `Stdin`, which it thereby keeps empty.
    Process(BufReader<Stdin>),
    /// The same before its first read, when `Stdin` may still hold what a host's own reading has left.
    Inherited,
    /// Only the host's thread may use it.
    Tied(Box<dyn Read>),
}

impl Input {
    pub fn of_process() -> Self {
        Self::Process(BufReader::new(io::stdin()))
    }
}

/// Output is buffered. It is flushed before input is read or an error is written, so that the streams keep their order.
pub struct Console {
    input: Input,
    output: BufWriter<Box<dyn Write>>,
    /// Written a line at a time, so that trace events come between its lines and not within them.
    error: LineWriter<Box<dyn Write>>,
    flushes_lines: bool,
    /// Whether only the host's thread may write, since one of the two streams need not be `Send`.
    is_output_tied: bool,
    /// Whether the streams keep their own order, and so need no flush when the program turns from one to the other.
    is_ordered: bool,
    /// What [`Self::flush_early`] met, for the next flush to report.
    failure: Option<io::Error>,
    /// Whether anything has been written since the last flush.
    is_dirty: bool,
    /// For each stream, the first half of a surrogate pair that ended the last write.
    pending_surrogate: [Option<u16>; 2],
}

impl Console {
    pub fn new(input: Input, output: Box<dyn Write + Send>, error: Box<dyn Write + Send>) -> Self {
        Self::over(input, BufWriter::with_capacity(OUTPUT_BUFFER_SIZE, output), LineWriter::new(error))
    }

    /// For streams that share a buffer of their own.
    pub fn unbuffered(input: Input, output: Box<dyn Write + Send>, error: Box<dyn Write + Send>) -> Self {
        let console = Self::over(input, BufWriter::with_capacity(0, output), LineWriter::with_capacity(0, error));
        Self { is_ordered: true, ..console }
    }

    fn over(input: Input, output: BufWriter<Box<dyn Write>>, error: LineWriter<Box<dyn Write>>) -> Self {
        let (flushes_lines, is_output_tied, is_ordered, failure, is_dirty, pending_surrogate) = Default::default();
        Self { input, output, error, flushes_lines, is_output_tied, is_ordered, failure, is_dirty, pending_surrogate }
    }

    /// The process's own output streams, and no input. On a terminal each line shows as it is written.
    pub fn standard() -> Self {
        let console = Self::new(Input::Empty, Box::new(io::stdout()), Box::new(io::stderr()));
        Self { flushes_lines: io::stdout().is_terminal(), ..console }
    }

    // These give the old stream back, for the caller to drop once the console is no longer borrowed.

    pub fn replace_input(&mut self, input: Input) -> Input {
        std::mem::replace(&mut self.input, input)
    }

    pub fn replace_output(&mut self, output: Box<dyn Write>) -> BufWriter<Box<dyn Write>> {
        (self.flushes_lines, self.is_output_tied) = (false, true);
        std::mem::replace(&mut self.output, BufWriter::with_capacity(OUTPUT_BUFFER_SIZE, output))
    }

    pub fn replace_error(&mut self, error: Box<dyn Write>) -> LineWriter<Box<dyn Write>> {
        self.is_output_tied = true;
        std::mem::replace(&mut self.error, LineWriter::new(error))
    }

    pub(crate) fn is_output_tied(&self) -> bool {
        self.is_output_tied
    }

    pub(crate) fn is_input_tied(&self) -> bool {
        matches!(self.input, Input::Tied(_))
    }

    pub(crate) fn is_input_inherited(&self) -> bool {
        matches!(self.input, Input::Inherited)
    }

    /// Whether the next read goes to the process's standard input.
    pub(crate) fn may_wait_for_input(&self) -> bool {
        matches!(&self.input, Input::Process(reader) if reader.buffer().is_empty())
    }

    pub(crate) fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn write(&mut self, to_error: bool, bytes: &[u8]) -> io::Result<()> {
        self.is_dirty = true;
        if self.is_ordered {
            return if to_error { self.error.get_mut() } else { self.output.get_mut() }.write_all(bytes);
        }
        if to_error {
            self.output.flush()?;
            return self.error.write_all(bytes);
        }
        self.error.flush()?;
        self.output.write_all(bytes)?;
        if self.flushes_lines && bytes.contains(&b'\n') { self.flush() } else { Ok(()) }
    }

    pub fn write_text(&mut self, to_error: bool, units: &[u16]) -> io::Result<()> {
        let pending = &mut self.pending_surrogate[usize::from(to_error)];
        if pending.is_none() && units.len() <= SHORT_TEXT && units.iter().all(|&unit| unit < 0x80) {
            let mut bytes = [0; SHORT_TEXT];
            bytes.iter_mut().zip(units).for_each(|(byte, &unit)| *byte = unit as u8);
            return self.write(to_error, &bytes[..units.len()]);
        }
        let mut units: Vec<u16> = pending.take().into_iter().chain(units.iter().copied()).collect();
        *pending = units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.write(to_error, String::from_utf16_lossy(&units).as_bytes())
    }

    /// Tells why the program is failing, which matters more than that a stream fails too.
    pub fn report(&mut self, text: &str) {
        let _ = self.flush();
        let _ = self.error.write_all(text.as_bytes());
    }

    #[inline]
    pub fn flush(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_dirty) {
            return Ok(());
        }
        self.failure.take().map_or(Ok(()), Err)?;
        self.error.flush()?;
        self.output.flush()
    }

    /// For a caller that cannot report a failure.
    pub fn flush_early(&mut self) {
        self.failure = self.flush().err();
        self.is_dirty = self.failure.is_some();
    }

    pub(crate) fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match &mut self.input {
            Input::Empty => Ok(0),
            Input::Process(reader) => reader.read(into),
            Input::Inherited => {
                self.input = Input::of_process();
                self.read(into)
            }
            Input::Tied(stream) => stream.read(into),
        }
    }
}
