//! The program's standard streams.

use std::io::{self, BufWriter, IsTerminal, LineWriter, Read, Write};

/// Output is buffered. It is flushed before input is read or an error is written, so that the streams keep their order.
pub struct Console {
    input: Box<dyn Read>,
    output: BufWriter<Box<dyn Write>>,
    /// Written a line at a time, so that trace events come between its lines and not within them.
    error: LineWriter<Box<dyn Write>>,
    flushes_lines: bool,
    /// For each stream, the first half of a surrogate pair that ended the last write.
    pending_surrogate: [Option<u16>; 2],
}

impl Console {
    pub fn new(input: Box<dyn Read>, output: Box<dyn Write>, error: Box<dyn Write>) -> Self {
        let output = BufWriter::with_capacity(1 << 15, output);
        Self { input, output, error: LineWriter::new(error), flushes_lines: false, pending_surrogate: [None; 2] }
    }

    /// The process's own streams. On a terminal each line shows as it is written.
    pub fn standard() -> Self {
        let console = Self::new(Box::new(io::stdin()), Box::new(io::stdout()), Box::new(io::stderr()));
        Self { flushes_lines: io::stdout().is_terminal(), ..console }
    }

    pub fn write(&mut self, to_error: bool, bytes: &[u8]) -> io::Result<()> {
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
        let mut units: Vec<u16> = pending.take().into_iter().chain(units.iter().copied()).collect();
        *pending = units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.write(to_error, String::from_utf16_lossy(&units).as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.error.flush()?;
        self.output.flush()
    }

    pub fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.flush()?;
        self.input.read(into)
    }
}
