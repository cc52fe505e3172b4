//! The thread that optimizes graphs and generates and places their code, in the order that it is given them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use interp_sys::fork::Process;
use interp_sys::own_memory::OwnMemory;

use crate::Settings;
use crate::compiler::{FinishedJob, Job};
use crate::frontier::{Frontier, Placement};

const STACK_SIZE: usize = 2 << 20;
const NAP: Duration = Duration::from_micros(50);
const NAPS: u32 = 30;
const HAS_PANICKED: &str = "the compiler's thread has panicked";

pub struct Task {
    pub job: Job,
    /// Code of up to this size is not placed, since the program's thread has a hole for it.
    pub room_to_reuse: usize,
}

pub struct FinishedTask {
    pub job: FinishedJob,
    /// None if no room has been taken for its code.
    pub placement: Option<Placement>,
}

/// What the thread keeps from one task to the next.
struct Worker {
    settings: Settings,
    frontier: Arc<Frontier>,
    /// Opened for the first code that is placed.
    memory: Option<OwnMemory>,
}

impl Worker {
    fn run(&mut self, task: Task) -> FinishedTask {
        let mut job = task.job.run(&self.settings);
        let began = Instant::now();
        let placement = match job.bytes() {
            Some(bytes) if bytes.len() > task.room_to_reuse => self.place(bytes),
            _ => None,
        };
        job.time += began.elapsed();
        FinishedTask { job, placement }
    }

    /// No page changes its protection, so other code on the same pages may be running.
    fn place(&mut self, bytes: &[u8]) -> Option<Placement> {
        self.frontier.place(bytes.len(), |offset| {
            let memory = match self.memory.take() {
                Some(memory) => memory,
                // SAFETY: this thread only computes. Traces, dumps and perf's map are written by the program's thread.
                None => unsafe { OwnMemory::open() }?,
            };
            // SAFETY: the room has just been taken, and is not known elsewhere until the task is handed back.
            unsafe { memory.write(&self.frontier.region, offset, bytes) }?;
            self.memory = Some(memory);
            Ok(())
        })
    }
}

pub struct Helper {
    /// Both are taken when this is dropped.
    jobs: Option<Sender<Task>>,
    thread: Option<JoinHandle<()>>,
    finished: Receiver<FinishedTask>,
    is_dismissed: Arc<AtomicBool>,
    unfinished: Arc<AtomicUsize>,
    process: Process,
}

impl Helper {
    pub fn start(settings: Settings, frontier: Arc<Frontier>) -> io::Result<Self> {
        let ((jobs, queue), (outbox, finished)) = (mpsc::channel::<Task>(), mpsc::channel());
        let is_dismissed = Arc::new(AtomicBool::new(false));
        let should_stop = is_dismissed.clone();
        let unfinished = Arc::new(AtomicUsize::new(0));
        let left = unfinished.clone();
        let work = move || {
            let mut worker = Worker { settings, frontier, memory: None };
            while let Some(task) = next_job(&queue)
                && !should_stop.load(Ordering::Relaxed)
            {
                outbox.send(worker.run(task)).expect("the receiver outlives the thread");
                left.fetch_sub(1, Ordering::Relaxed);
            }
        };
        let thread = thread::Builder::new().name("interp-compiler".to_owned()).stack_size(STACK_SIZE).spawn(work)?;
        Ok(Self {
            jobs: Some(jobs),
            thread: Some(thread),
            finished,
            is_dismissed,
            unfinished,
            process: Process::current(),
        })
    }

    /// The child of a `fork` has none of its parent's other threads.
    pub fn is_in_this_process(&self) -> bool {
        self.process.is_current()
    }

    /// Only a hint.
    pub fn is_resting(&self) -> bool {
        self.unfinished.load(Ordering::Relaxed) == 0
    }

    pub fn give(&self, job: Task) {
        self.unfinished.fetch_add(1, Ordering::Relaxed);
        self.jobs.as_ref().and_then(|jobs| jobs.send(job).ok()).expect(HAS_PANICKED);
    }

    /// The oldest job, if it is finished.
    pub fn try_take(&self) -> Option<FinishedTask> {
        match self.finished.try_recv() {
            Ok(job) => Some(job),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("{HAS_PANICKED}"),
        }
    }

    /// Waits for the oldest job, for no longer than `limit`.
    pub fn take_within(&self, limit: Duration) -> Option<FinishedTask> {
        match self.finished.recv_timeout(limit) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("{HAS_PANICKED}"),
        }
    }
}

/// Waking a thread takes the waker longer than a small compile does. So while jobs are frequent, the helper wakes itself.
fn next_job(queue: &Receiver<Task>) -> Option<Task> {
    for _ in 0..NAPS {
        match queue.try_recv() {
            Err(TryRecvError::Empty) => thread::sleep(NAP),
            received => return received.ok(),
        }
    }
    queue.recv().ok()
}

impl Drop for Helper {
    fn drop(&mut self) {
        if !self.is_in_this_process() {
            // The missing thread may have held a lock of the channel's.
            return std::mem::forget((self.jobs.take(), self.thread.take()));
        }
        self.is_dismissed.store(true, Ordering::Relaxed);
        self.jobs = None;
        // Its panic, if it had one, has been reported.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
