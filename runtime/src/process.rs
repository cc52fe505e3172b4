//! What a program sees of the process that it runs as: its streams, files, words and exit code.

use std::cell::{Cell, RefCell, RefMut};
use std::time::Instant;

use hashbrown::{HashMap, HashSet};

use crate::natives::OpenFile;
use crate::{Console, Fault};

pub struct Process {
    /// The program's path, then its arguments.
    pub command_line: RefCell<Vec<String>>,
    /// What the program exits with if `Main` returns nothing.
    pub exit_code: Cell<i32>,
    pub(crate) started: Instant,
    /// The files that the program has open, by descriptor.
    pub(crate) files: RefCell<HashMap<i32, OpenFile>>,
    console: RefCell<Console>,
    /// What the user has been told is missing. None if the user is not to be told.
    announced: Option<RefCell<HashSet<Box<str>>>>,
}

impl Process {
    pub(crate) fn new(console: Console, announce_missing: bool) -> Self {
        Self {
            command_line: RefCell::default(),
            exit_code: Cell::new(0),
            started: Instant::now(),
            files: RefCell::default(),
            console: RefCell::new(console),
            announced: announce_missing.then(RefCell::default),
        }
    }

    pub fn console(&self) -> RefMut<'_, Console> {
        self.console.borrow_mut()
    }

    /// Says once of each missing thing that it has been reached, since the program may swallow the exception.
    pub(crate) fn announce_lack(&self, fault: &Fault) {
        let (Some(lack), Some(announced)) = (&fault.lack, &self.announced) else { return };
        if announced.borrow_mut().insert(lack.clone()) {
            let line = format!("interp: missing: {fault}").replace(char::is_control, "\u{fffd}");
            self.console().report(&(line + "\n"));
        }
    }
}
