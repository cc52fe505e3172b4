//! C# threads, as their host sees them. `unloading.rs` shows that none is leaked.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};
use std::rc::Rc;
use std::thread::{self, ThreadId};
use std::time::Duration;

use anyhow::Result;
use interp::{Capture, Error, Options};

use crate::{Guest, assert_fails, in_every_mode};

const SOURCE: &str = "threads.cs";
const SHORT: Option<Duration> = Some(Duration::from_millis(20));

/// A runtime whose threads are stuck in every way.
struct Crowd {
    guest: Guest,
    /// How often one of them has called the host.
    pings: Rc<Cell<u64>>,
}

impl Crowd {
    fn gather(options: Options) -> Result<Self> {
        let (guest, pings) = (Guest::load(SOURCE, options)?, Rc::new(Cell::new(0)));
        let counter = pings.clone();
        guest.assembly.class("Host")?.bind("Ping", move |_, ()| {
            counter.set(counter.get() + 1);
            Ok(())
        })?;
        guest.call::<(), ()>("Crowd.Gather", ())?;
        Ok(Self { guest, pings })
    }

    fn run(&self, name: &str) -> Result<(), Error> {
        self.guest.call::<(), ()>(&format!("Crowd.{name}"), ())
    }

    /// Has `Crowd.ActOnThread` go through the host, and back into this method.
    fn act_by(&self, name: &str) -> Result<()> {
        let function = self.guest.assembly.class("Crowd")?.function::<(), ()>(name)?;
        Ok(self.guest.on_act(move |_| Ok(function.call(())?))?)
    }

    #[track_caller]
    fn assert_stopped_and_usable(&self) {
        let (guest, pings) = (&self.guest, self.pings.get());
        guest.vm.set_timeout(None);
        assert_eq!(guest.call::<(), i32>("Crowd.Alive", ()).unwrap(), 0);
        assert_eq!(guest.call::<(), Vec<String>>("Crowd.Faults", ()).unwrap(), [""; 0]);
        assert_eq!(guest.call::<(), i32>("Crowd.Cleanups", ()).unwrap(), 0);
        assert_eq!(self.pings.get(), pings);
    }
}

/// A stream that is not `Send`, and notes the thread of each use.
struct Watched<S>(S, Rc<RefCell<Vec<ThreadId>>>);

impl<S> Watched<S> {
    fn stream(&mut self) -> &mut S {
        self.1.borrow_mut().push(thread::current().id());
        &mut self.0
    }
}

impl<S: Read> Read for Watched<S> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.stream().read(into)
    }
}

impl<S: Write> Write for Watched<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}

#[test]
fn a_closure_runs_on_the_hosts_thread_with_its_callers_locks_and_statics() -> Result<()> {
    in_every_mode(|options| {
        let (guest, users) = (Guest::load(SOURCE, options)?, Rc::new(RefCell::new(Vec::new())));
        let (own, noted) = (guest.assembly.class("Visitors")?.function::<(), i32>("OwnIfLocked")?, users.clone());
        guest.assembly.class("Host")?.bind("Visit", move |vm, number: i32| {
            noted.borrow_mut().push(thread::current().id());
            vm.collect_garbage()?;
            Ok(own.call(())? + 1000 * number)
        })?;
        assert_eq!(guest.call::<i32, Vec<i32>>("Visitors.Visit", 4)?, [3, 2033, 4063, 6093]);
        assert_eq!(guest.call::<(), i32>("Visitors.Own", ())?, 99);
        assert_eq!(users.take(), [thread::current().id(); 8]);
        Ok(())
    })
}

#[test]
fn streams_are_used_on_the_hosts_thread() -> Result<()> {
    in_every_mode(|options| {
        let (guest, users) = (Guest::load(SOURCE, options)?, Rc::new(RefCell::new(Vec::new())));
        let (output, errors) = (Capture::default(), Capture::default());
        guest.vm.set_stdin(Watched(&b"one\ntwo\n"[..], users.clone()))?;
        guest.vm.set_stdout(Watched(output.clone(), users.clone()))?;
        guest.vm.set_stderr(Watched(errors.clone(), users.clone()))?;
        guest.call::<(), ()>("Visitors.Talk", ())?;
        assert!(output.take() == format!("thread one\n{}", "x".repeat(100_000)));
        assert_eq!(errors.take(), "pool two\n");
        users.borrow_mut().dedup();
        assert_eq!(users.take(), [thread::current().id()]);
        Ok(())
    })
}

#[test]
fn a_panic_for_another_thread_stops_all_and_goes_on_in_the_host() -> Result<()> {
    in_every_mode(|options| {
        let crowd = Crowd::gather(options)?;
        crowd.guest.on_act(|_| panic_any(7))?;
        let panic = catch_unwind(AssertUnwindSafe(|| crowd.run("ActOnThread"))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&7));
        crowd.assert_stopped_and_usable();
        Ok(())
    })
}

#[test]
fn threads_run_only_during_calls_and_end_with_the_runtime() -> Result<()> {
    in_every_mode(|options| {
        let crowd = Crowd::gather(options)?;
        let heap_and_pings = || crowd.guest.vm.heap_size().map(|size| (size, crowd.pings.get()));
        let before = heap_and_pings()?;
        thread::sleep(Duration::from_millis(20));
        assert_eq!(heap_and_pings()?, before);
        crowd.run("AwaitProgress")?;

        let Crowd { guest, pings } = crowd;
        let count = pings.get();
        drop(guest);
        assert_eq!((Rc::strong_count(&pings), pings.get()), (1, count));
        Ok(())
    })
}

#[test]
fn a_timeout_stops_every_thread() -> Result<()> {
    in_every_mode(|options| {
        for name in ["HangInLock", "Sleep", "ActOnThread"] {
            let crowd = Crowd::gather(options.clone())?;
            crowd.act_by("Sleep")?;
            crowd.guest.vm.set_timeout(SHORT);
            assert_fails!(crowd.run(name), Error::Timeout);
            crowd.assert_stopped_and_usable();
        }
        Ok(())
    })
}

#[test]
fn an_interrupt_stops_every_thread_each_time() -> Result<()> {
    in_every_mode(|options| {
        let crowd = Crowd::gather(options)?;
        let handle = crowd.guest.vm.interrupt_handle();
        handle.interrupt();
        assert_fails!(crowd.run("Hang"), Error::Interrupted);

        crowd.run("Gather")?;
        let hang = crowd.guest.assembly.class("Crowd")?.function::<(), ()>("Hang")?;
        crowd.guest.on_act(move |_| {
            handle.interrupt();
            // Swallowing the error saves neither the thread nor the call around it.
            assert_fails!(hang.call(()), Error::Interrupted);
            Ok(())
        })?;
        assert_fails!(crowd.run("ActOnThread"), Error::Interrupted);
        crowd.assert_stopped_and_usable();
        Ok(())
    })
}

#[test]
fn what_ends_the_program_on_another_thread_comes_to_the_host() -> Result<()> {
    in_every_mode(|mut options| {
        (options.allow_exit, options.stress_deopt) = (true, None);
        let (crowd, errors) = (Crowd::gather(options)?, Capture::default());
        crowd.guest.vm.set_stderr(errors.clone())?;
        assert_fails!(crowd.run("Exit"), Error::Exit(3));
        crowd.run("Gather")?;
        assert_fails!(crowd.run("Throw"), Error::Fatal(message) if message.contains("FormatException: from afar"));
        crowd.run("Gather")?;
        assert_fails!(crowd.run("Overflow"), Error::StackOverflow(trace) if trace.contains("at Crowd.Recurse"));
        crowd.run("Gather")?;
        crowd.act_by("Exit")?;
        assert_fails!(crowd.run("ActOnThread"), Error::Exit(3));
        crowd.assert_stopped_and_usable();
        Ok(())
    })
}

#[test]
fn start_throws_past_the_limit_until_threads_have_ended() -> Result<()> {
    let guest = Guest::load(SOURCE, Options::default())?;
    for _ in 0..2 {
        assert_eq!(guest.call::<(), i32>("Greed.StartAll", ())?, 1024);
    }
    Ok(())
}

#[test]
fn an_endless_finalizer_obeys_the_timeout() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::load(SOURCE, options)?;
        // On a busy machine, the time may be over before the finalizer has started.
        while guest.call::<(), i32>("Crowd.Progress", ())? == 0 {
            guest.vm.set_timeout(Some(Duration::from_millis(200)));
            assert_fails!(guest.call::<(), ()>("Crowd.AwaitEndlessFinalizer", ()), Error::Timeout);
            guest.vm.set_timeout(None);
        }
        Ok(())
    })
}

#[test]
fn threads_share_the_heaps_limit() -> Result<()> {
    const LIMIT: usize = 2 << 20;
    in_every_mode(|mut options| {
        options.max_heap = Some(LIMIT);
        let guest = Guest::load(SOURCE, options)?;
        for _ in 0..2 {
            let held = guest.call::<(), i64>("Greed.Hoard", ())? as usize;
            assert!((LIMIT / 4..=LIMIT).contains(&held), "the threads held {held} bytes");
        }
        Ok(())
    })
}
