//! `async` scripts that the host runs once a frame.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use anyhow::Result;
use interp::{Error, Options, Return, Task};

use crate::structs::{Vec2, vec2};
use crate::{Guest, assert_fails, in_every_mode};

fn with_context(options: Options) -> Result<Guest> {
    let game = Guest::game(options)?;
    game.vm.install_synchronization_context()?;
    Ok(game)
}

fn log(game: &Guest) -> String {
    game.call::<(), _>("Coroutines.Log", ()).unwrap()
}

fn run_frames_until_end<R: Return>(game: &Guest, task: &Task<R>) -> Result<R, Error> {
    loop {
        game.vm.run_pending()?;
        match task.poll()? {
            Poll::Ready(result) => return Ok(result),
            Poll::Pending => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

/// Each thread, the library's too, takes the next number.
fn threads_made_during(game: &Guest, work: impl FnOnce() -> Result<()>) -> Result<i32> {
    let before: i32 = game.call::<(), _>("Coroutines.NextThreadId", ())?;
    work()?;
    Ok(game.call::<(), i32>("Coroutines.NextThreadId", ())? - before - 1)
}

#[test]
fn a_script_awaits_frames_timers_and_the_host_with_no_thread() -> Result<()> {
    in_every_mode(|options| {
        let (game, asked) = (with_context(options)?, Rc::new(RefCell::new(None)));
        let asking = asked.clone();
        game.assembly.class("Coroutines")?.bind("Input", move |vm, ()| {
            let (task, source) = vm.new_task::<i32>()?;
            asking.replace(Some(source));
            Ok(task)
        })?;
        game.call::<(), i32>("Coroutines.NextThreadId", ())?;
        let threads = threads_made_during(&game, || {
            let story: Task<String> = game.call::<(), _>("Coroutines.Story", ())?;
            assert_eq!(log(&game), "step0");
            assert_eq!((game.vm.run_pending()?, &*log(&game)), (1, "step1"));
            assert_eq!([game.vm.run_pending()?, game.vm.run_pending()?], [1, 0]);
            assert_eq!(story.poll()?, Poll::Pending);
            asked.take().expect("the script has asked").finish(5)?;
            assert_eq!(run_frames_until_end(&game, &story)?, "kept True");
            assert_eq!(log(&game), "input5 canceled");
            Ok(())
        })?;
        assert_eq!(threads, 0);
        Ok(())
    })
}

#[test]
fn the_host_finishes_fails_and_cancels_its_tasks() -> Result<()> {
    let game = with_context(Options::default())?;
    let (task, source) = game.assembly.class("Vec")?.new_task::<Vec2>()?;
    let waiting = game.call::<Task<Vec2>, Task<f32>>("Coroutines.Await", &task)?;
    source.finish(vec2(1.0, 2.0))?;
    assert_eq!((waiting.poll()?, waiting.as_object().get::<Task<()>>()?.poll()?), (Poll::Ready(2.0), Poll::Ready(())));

    let follow = || -> Result<_, Error> {
        let (task, source) = game.vm.new_task::<()>()?;
        Ok((game.call::<Task<()>, Task<()>>("Coroutines.Follow", &task)?, source))
    };
    let [(finished, first), (failed, second), (canceled, third)] = [follow()?, follow()?, follow()?];
    first.finish(())?;
    second.fail("no path")?;
    third.cancel()?;
    assert_eq!((finished.poll()?, &*log(&game)), (Poll::Ready(()), "followed"));
    assert_fails!(failed.poll(), Error::Exception(e) if e.message() == "no path");
    assert_fails!(canceled.poll(), Error::Exception(e) if e.type_name().ends_with("TaskCanceledException"));
    assert_fails!(game.vm.new_task::<Vec2>(), Error::Lookup(_));
    Ok(())
}

#[test]
fn a_job_that_throws_or_is_stopped_leaves_the_others() -> Result<()> {
    let game = with_context(Options::default())?;
    game.call::<(), ()>("Coroutines.Throw", ())?;
    game.vm.run_pending()?;
    assert_fails!(game.vm.run_pending(), Error::Exception(e) if e.message() == "late");

    game.call::<(), i32>("Coroutines.NextThreadId", ())?;
    let threads = threads_made_during(&game, || {
        let nap = game.call::<(), Task<()>>("Coroutines.Nap", ())?;
        let spin = game.call::<(), Task<()>>("Coroutines.Spin", ())?;
        game.assembly.class("Slow")?.bind("Stop", |vm, ()| Ok(vm.interrupt_handle().interrupt()))?;
        assert_fails!(game.vm.run_pending(), Error::Interrupted);
        run_frames_until_end(&game, &nap)?;
        assert_eq!((spin.poll()?, &*log(&game)), (Poll::Pending, "woke"));
        Ok(())
    })?;
    assert_eq!(threads, 0);
    Ok(())
}

#[test]
fn threads_still_serve_a_script_that_needs_them() -> Result<()> {
    let game = with_context(Options::default())?;
    game.call::<(), i32>("Coroutines.NextThreadId", ())?;
    assert!(threads_made_during(&game, || Ok(game.call::<(), ()>("Coroutines.Block", ())?))? > 0);
    assert!(run_frames_until_end(&game, &game.call::<(), Task<bool>>("Coroutines.Offload", ())?)?);
    run_frames_until_end(&game, &game.call::<(), Task<()>>("Coroutines.Nap", ())?)?;
    Ok(())
}

#[test]
fn timers_go_back_to_the_host_after_it_has_blocked() -> Result<()> {
    let game = with_context(Options::default())?;
    game.call::<(), ()>("Coroutines.Block", ())?;
    game.call::<(), ()>("Coroutines.BlockLate", ())?;
    game.call::<(), ()>("Coroutines.StartTimer", ())?;
    assert_eq!(log(&game), "");
    game.vm.run_pending()?;
    assert_eq!(log(&game), "tickTrue");
    Ok(())
}
