//! Each limit, the state that it leaves a runtime in, and threads.

use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use interp::{Error, Options};

use crate::{Guest, assert_fails, compiled, in_every_mode};

const SHORT: Option<Duration> = Some(Duration::from_millis(20));

#[test]
fn a_timeout_ends_one_call_and_runs_no_handler() -> Result<()> {
    in_every_mode(|mut options| {
        options.timeout = SHORT;
        let guest = Guest::with(options)?;
        for name in ["Trouble.Spin", "Trouble.Spin", "Trouble.ThrowEndless"] {
            assert_fails!(guest.call::<(), ()>(name, ()), Error::Timeout);
        }
        guest.vm.set_timeout(Some(Duration::MAX));
        assert_eq!(guest.call::<(), i32>("Trouble.Cleanups", ())?, 0);
        guest.assert_still_works();
        guest.vm.set_timeout(SHORT);
        assert_fails!(guest.call::<(), ()>("Trouble.Spin", ()), Error::Timeout);
        Ok(())
    })
}

#[test]
fn a_timeout_that_races_with_the_end_of_a_call_spares_the_next() -> Result<()> {
    let guest = Guest::new()?;
    let sum = guest.assembly.class("Trouble")?.function::<i32, i64>("Sum")?;
    for turn in 0..500 {
        guest.vm.set_timeout(Some(Duration::from_micros(turn % 50)));
        assert!(matches!(sum.call(20_000), Ok(199_990_000) | Err(Error::Timeout)));
        guest.vm.set_timeout(None);
        assert_eq!(sum.call(3)?, 3);
    }
    Ok(())
}

#[test]
fn an_interrupt_ends_the_running_call_or_else_the_next() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let handle = guest.vm.interrupt_handle();
        handle.interrupt();
        assert_fails!(guest.call::<i32, i64>("Trouble.Sum", 1), Error::Interrupted);
        guest.assert_still_works();

        let ((started, waiting), spin) =
            (mpsc::channel(), guest.assembly.class("Trouble")?.function::<(), ()>("Spin")?);
        let interrupter = thread::spawn(move || waiting.recv().map(|()| handle.interrupt()));
        guest.on_act(move |_| {
            started.send(())?;
            // Swallowing the error does not save the call around this one.
            assert_fails!(spin.call(()), Error::Interrupted);
            Ok(())
        })?;
        assert_fails!(guest.call::<(), String>("Host.Try", ()), Error::Interrupted);
        interrupter.join().unwrap()?;
        guest.assert_still_works();
        Ok(())
    })
}

#[test]
fn a_stopped_call_releases_its_locks_and_can_be_made_again() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let handle = guest.vm.interrupt_handle();
        guest.on_act(move |_| {
            handle.interrupt();
            Ok(())
        })?;
        assert_fails!(guest.call::<(), i32>("Stopped.Initialize", ()), Error::Interrupted);
        assert_fails!(guest.call::<(), i32>("Stopped.InTask", ()), Error::Interrupted);
        assert_fails!(guest.call::<(), ()>("Stopped.InLock", ()), Error::Interrupted);

        guest.on_act(|_| Ok(()))?;
        assert_eq!(guest.call::<(), i32>("Stopped.Initialize", ())?, 2);
        assert!(!guest.call::<(), bool>("Stopped.IsLocked", ())?);
        assert_eq!(guest.call::<(), i32>("Stopped.InTask", ())?, 7);
        Ok(())
    })
}

#[test]
fn a_full_heap_is_usable_once_something_is_let_go() -> Result<()> {
    in_every_mode(|mut options| {
        options.max_heap = Some(2 << 20);
        let guest = Guest::with(options)?;
        assert_fails!(guest.vm.new_object(vec![0u8; 3 << 20]), Error::OutOfMemory(_));
        for _ in 0..3 {
            assert_fails!(guest.call::<(), ()>("Trouble.Hoard", ()), Error::OutOfMemory(_));
            assert!(guest.vm.heap_size()? <= 2 << 20);
        }
        guest.call::<(), ()>("Trouble.LetGo", ())?;
        guest.vm.new_object(vec![0u8; 1 << 20])?;
        Ok(())
    })
}

#[test]
fn every_other_end_leaves_the_runtime_usable() -> Result<()> {
    in_every_mode(|mut options| {
        (options.allow_exit, options.stress_deopt) = (true, None);
        let guest = Guest::with(options)?;
        let overflowed = guest.call::<i32, i32>("Trouble.Recurse", -1);
        assert_fails!(overflowed, Error::StackOverflow(trace) if trace.contains("at Trouble.Recurse"));
        assert_eq!(guest.call::<i32, i32>("Trouble.Recurse", 100)?, 100);
        assert_fails!(guest.call::<(), ()>("Trouble.Nest", ()), Error::Limit(_));
        assert_fails!(guest.call::<(), ()>("Trouble.FailFast", ()), Error::Fatal(_));
        assert_fails!(guest.call::<i32, ()>("Trouble.Exit", 3), Error::Exit(3));
        assert_eq!(guest.call::<(), i32>("Trouble.Cleanups", ())?, 0);
        guest.assert_still_works();
        Ok(())
    })
}

#[test]
fn endless_recursion_through_the_host_overflows_and_cannot_be_caught() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let again = guest.assembly.class("Host")?.function::<(), String>("Try")?;
        guest.on_act(move |_| {
            assert_fails!(again.call(()), Error::StackOverflow(_));
            assert_fails!(again.call(()), Error::StackOverflow(_));
            Ok(())
        })?;
        assert_fails!(guest.call::<(), String>("Host.Try", ()), Error::StackOverflow(_));
        guest.assert_still_works();
        Ok(())
    })
}

#[test]
fn a_small_stack_gives_an_error_and_never_a_signal() -> Result<()> {
    let file = compiled("guest.cs")?;
    in_every_mode(|mut options| {
        options.stress_deopt = None;
        for kilobytes in [32, 64, 128, 176, 192, 256, 1100] {
            let recurse = || {
                let vm = interp::Vm::new(options.clone())?;
                let trouble = vm.load_file(&file)?.class("Trouble")?;
                assert_eq!(trouble.function::<i32, i32>("Churn")?.call(100)?, 100);
                trouble.function::<i32, i32>("Recurse")?.call(-1)
            };
            let builder = thread::Builder::new().stack_size(kilobytes << 10);
            let outcome = thread::scope(|scope| builder.spawn_scoped(scope, recurse).map(|it| it.join().unwrap()))?;
            assert_fails!(outcome, Error::StackOverflow(_));
        }
        Ok(())
    })
}

#[test]
fn eight_runtimes_on_eight_threads_keep_apart() -> Result<()> {
    let start = Barrier::new(8);
    let work = |index: i32| -> Result<()> {
        start.wait();
        let guest = Guest::with(Options::default())?;
        guest.assembly.class("Host")?.bind("Add", move |_, (sum, _): (i32, i32)| Ok(sum + index))?;
        for _ in 0..index {
            assert_eq!(guest.call::<i32, i32>("Host.Sum", 5000)?, 5000 * index);
            assert_eq!(guest.call::<i32, i32>("Trouble.Churn", 10_000)?, 10_000);
            assert_eq!(guest.call::<(i32, i32), i32>("Trouble.Divide", (index * 6, index))?, 6);
        }
        assert_eq!(guest.call::<(), i32>("Trouble.Cleanups", ())?, index);
        Ok(())
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (1..=8).map(|index| scope.spawn(move || work(index))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().unwrap())
    })
}
