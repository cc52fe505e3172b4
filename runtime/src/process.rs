//! What a program sees of the process that it runs as: its streams, files, words and exit code.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::io::{self, BufRead};
use std::os::fd::AsFd;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use hashbrown::{HashMap, HashSet};
use interp_sys::foreign::Callbacks;
use interp_sys::terminal::Terminal;

use crate::direct_calls::DirectCalls;
use crate::natives::OpenFile;
use crate::{Console, Fault, Halt, SignalSource, Threads};

pub struct Process {
    /// The program's path, then its arguments.
    pub command_line: RefCell<Vec<String>>,
    /// What the program exits with if `Main` returns nothing.
    pub exit_code: Cell<i32>,
    /// Without one, a program may register for signals, but none is raised.
    pub signals: OnceCell<Box<dyn SignalSource>>,
    /// Set by a host whose own standard streams are the program's, and which will restore it in the end.
    pub terminal: OnceCell<Arc<Terminal>>,
    pub(crate) started: Instant,
    /// The files that the program has open, by descriptor.
    pub(crate) files: RefCell<HashMap<i32, OpenFile>>,
    pub(crate) callbacks: RefCell<Callbacks>,
    pub(crate) direct_calls: DirectCalls,
    console: RefCell<Console>,
    /// What the user has been told is missing. None if the user is not to be told.
    announced: Option<RefCell<HashSet<Box<str>>>>,
    pub(crate) threads: Rc<Threads>,
}

impl Process {
    pub(crate) fn new(console: Console, threads: Rc<Threads>, announce_missing: bool) -> Self {
        Self {
            command_line: RefCell::default(),
            exit_code: Cell::new(0),
            signals: OnceCell::new(),
            terminal: OnceCell::new(),
            started: Instant::now(),
            files: RefCell::default(),
            callbacks: RefCell::default(),
            direct_calls: DirectCalls::default(),
            console: RefCell::new(console),
            announced: announce_missing.then(RefCell::default),
            threads,
        }
    }

    /// For the host's thread only.
    pub fn console(&self) -> RefMut<'_, Console> {
        debug_assert!(self.threads.is_on_host());
        self.console.borrow_mut()
    }

    /// Lets any thread write.
    #[inline]
    pub(crate) fn with_output<R>(&self, work: impl FnOnce(&mut Console) -> R) -> R {
        // The next call of native code has to flush this first.
        self.threads.context().thread.direct_calls.close();
        let work = || work(&mut self.console.borrow_mut());
        if self.console.borrow().is_output_tied() { self.threads.on_host(work) } else { work() }
    }

    pub(crate) fn flush(&self) -> io::Result<()> {
        if self.console.borrow().is_dirty() { self.with_output(Console::flush) } else { Ok(()) }
    }

    /// Has it take whole lines again, and show them, if keys have been read from it.
    pub(crate) fn restore_terminal(&self) {
        self.terminal.get().into_iter().for_each(|terminal| terminal.restore());
    }

    /// Lets any thread read. The others run while it waits, unless the stream is a host's own.
    pub(crate) fn read(&self, into: &mut [u8]) -> Result<usize, Halt> {
        self.restore_terminal();
        self.flush()?;
        let mut read = || Ok(self.console.borrow_mut().read(into)?);
        if self.console.borrow().is_input_tied() {
            return self.threads.on_host(read);
        }
        if self.console.borrow().is_input_inherited() {
            // Only a read can tell whether `Stdin` holds anything.
            let is_at_end = self.threads.outside(|| io::stdin().lock().fill_buf().map(<[u8]>::is_empty))?;
            self.threads.poll()?;
            if is_at_end {
                return Ok(0);
            }
        }
        if self.console.borrow().may_wait_for_input() {
            self.threads.await_input(io::stdin().as_fd())?;
        }
        read()
    }

    /// Says once of each missing thing that it has been reached, since the program may swallow the exception.
    pub(crate) fn announce_lack(&self, fault: &Fault) {
        let (Some(lack), Some(announced)) = (&fault.lack, &self.announced) else { return };
        if announced.borrow_mut().insert(lack.clone()) {
            let line = format!("interp: missing: {fault}").replace(char::is_control, "\u{fffd}");
            self.with_output(|console| console.report(&(line + "\n")));
        }
    }
}
