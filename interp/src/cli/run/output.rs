//! The program's standard output and error.
//!
//! Output is written in batches. The buffer is shared with the thread that writes it out soon afterwards, however busy
//! the program is, and with the one that does so before a signal ends the process.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use interp_sys::streams::StandardStream;

use super::spawn_helper;

const BUFFER_SIZE: usize = 1 << 15;
/// How long output waits for more to join it.
pub const DELAY: Duration = Duration::from_millis(25);
/// How long a process that is ending waits for a reader who has stopped reading.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Output(Arc<Shared>);

struct Shared {
    buffer: Mutex<Buffer>,
    has_bytes: Condvar,
}

/// It holds the bytes of one stream at a time, so that two streams into one file keep their order.
struct Buffer {
    bytes: Vec<u8>,
    destination: StandardStream,
    /// Whether lines for standard output go out at once, as those for standard error always do.
    writes_lines: bool,
    is_writer_waiting: bool,
    /// What another thread failed with, for the program's to report.
    failure: Option<io::Error>,
}

impl Buffer {
    fn flush(&mut self) -> io::Result<()> {
        let outcome = write_all(self.destination, &self.bytes);
        self.bytes.clear();
        outcome
    }
}

/// As on .NET, what a closed pipe would have got is dropped, and a full one is waited for even if it does not block.
fn write_all(destination: StandardStream, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match destination.write(bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(error) => match error.kind() {
                ErrorKind::Interrupted => {}
                ErrorKind::BrokenPipe => break,
                ErrorKind::WouldBlock => destination.wait_for_room(),
                _ => return Err(error),
            },
        }
    }
    Ok(())
}

impl Output {
    pub fn new() -> Self {
        let buffer = Buffer {
            bytes: Vec::with_capacity(BUFFER_SIZE),
            destination: StandardStream::Output,
            writes_lines: io::stdout().is_terminal(),
            is_writer_waiting: false,
            failure: None,
        };
        Self(Arc::new(Shared { buffer: Mutex::new(buffer), has_bytes: Condvar::new() }))
    }

    /// Standard output, then standard error.
    pub fn streams(&self) -> [Box<dyn Write + Send>; 2] {
        [StandardStream::Output, StandardStream::Error]
            .map(|destination| Box::new(Stream { output: self.clone(), destination }) as _)
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        self.0.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on nothing stays in the buffer for longer than [`DELAY`]. A short run never needs this.
    pub fn keep_writing(&self) {
        let output = self.clone();
        let write = move || {
            loop {
                output.write_next_batch();
            }
        };
        if spawn_helper(write).is_err() {
            let mut buffer = self.buffer();
            buffer.writes_lines = true;
            buffer.failure = buffer.flush().err();
        }
    }

    fn write_next_batch(&self) {
        let mut buffer = self.buffer();
        if let Err(error) = buffer.flush() {
            buffer.failure = Some(error);
        }
        buffer.is_writer_waiting = true;
        drop(self.0.has_bytes.wait_while(buffer, |buffer| buffer.is_writer_waiting));
        std::thread::sleep(DELAY);
    }

    /// Writes what is buffered, for a process that is about to die. The program then blocks if it writes any more, so
    /// it never gets past a line that is lost.
    pub fn close(&self) {
        super::terminal::close();
        let (output, (done, is_done)) = (self.clone(), mpsc::channel::<()>());
        let write = move || {
            let mut buffer = output.buffer();
            let _ = buffer.flush();
            std::mem::forget(buffer);
            drop(done);
        };
        let _ = spawn_helper(write);
        let _ = is_done.recv_timeout(PATIENCE);
    }
}

struct Stream {
    output: Output,
    destination: StandardStream,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = self.output.buffer();
        buffer.failure.take().map_or(Ok(()), Err)?;
        if buffer.destination != self.destination || buffer.bytes.len() + bytes.len() > BUFFER_SIZE {
            buffer.flush()?;
            buffer.destination = self.destination;
        }
        if bytes.len() > BUFFER_SIZE {
            return write_all(self.destination, bytes).map(|()| bytes.len());
        }
        buffer.bytes.extend_from_slice(bytes);
        if (buffer.writes_lines || self.destination == StandardStream::Error) && bytes.contains(&b'\n') {
            buffer.flush()?;
        } else if std::mem::take(&mut buffer.is_writer_waiting) {
            self.output.0.has_bytes.notify_one();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut buffer = self.output.buffer();
        buffer.failure.take().map_or(Ok(()), Err)?;
        buffer.flush()
    }
}
