//! Calls from C# into Rust, and back in.

use std::num::ParseIntError;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::Result;
use interp::{Capture, Error, HostError, Object, Vm};

use crate::{Guest, assert_fails, compiled, in_every_mode};

impl Guest {
    /// Binds the method that `Host.Run`, `Host.Try` and `Host.Say` call.
    pub fn on_act(&self, act: impl Fn(&Vm) -> Result<(), HostError> + 'static) -> Result<(), Error> {
        self.assembly.class("Host")?.bind("Act", move |vm, ()| act(vm))
    }
}

#[test]
fn each_form_of_extern_method_can_be_bound() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let (host, area) = (guest.assembly.class("Host")?, guest.assembly.class("Shape")?.method::<(), f64>("Area")?);
        host.bind("Add", |_, (a, b): (i32, i32)| Ok(a + b))?;
        host.bind("Join", |_, (parts, limit): (Vec<String>, Option<i32>)| Ok(format!("{}{limit:?}", parts.concat())))?;
        host.bind("Measure", move |_, shape: Option<Object>| Ok(shape.map(|it| area.call(&it, ())).transpose()?))?;
        host.bind("get_Level", |_, this: Object| Ok(this.class()?.name().len() as i32))?;
        assert_eq!(guest.call::<i32, i32>("Host.Sum", 2000)?, 1_999_000);
        assert_eq!(guest.call::<(), String>("Host.Mixed", ())?, "abSome(1) None 9 True");
        assert_eq!(guest.call::<(), i32>("Host.ByDelegate", ())?, 7);

        guest.vm.set_stdout(Capture::default())?;
        assert_eq!(guest.vm.run_program(compiled("guest.cs")?, &["host".to_owned()])?, 42);
        Ok(())
    })
}

#[test]
fn a_binding_must_fit_an_extern_method() -> Result<()> {
    let guest = Guest::new()?;
    let host = guest.assembly.class("Host")?;
    insta::assert_snapshot!(host.bind("Add", |_, (a, b): (i64, i64)| Ok(a + b)).unwrap_err(), @r"
    Host has no extern method that fits long Add(long, long). The candidates are:
      static extern int Host.Add(int, int)
    ");
    assert_fails!(host.bind("Sum", |_, count: i32| Ok(count)), Error::Lookup(_));
    assert_fails!(host.bind("Fill", |_, _: i32| Ok(())), Error::Lookup(_));
    assert_fails!(guest.assembly.class("Shape")?.bind("Area", |_, _: Object| Ok(1.0)), Error::Lookup(_));
    assert_fails!(guest.vm.base_library().class("System.Math")?.bind("Sqrt", |_, x: f64| Ok(x)), Error::Lookup(_));
    Ok(())
}

#[test]
fn compiled_callers_see_a_late_binding_and_a_new_one() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        guest.call::<i32, ()>("Host.Repeat", 40)?;
        assert!(guest.call::<(), String>("Host.Try", ())?.starts_with("NotSupportedException"));
        guest.on_act(|_| Ok(()))?;
        assert_eq!(guest.call::<(), String>("Host.Try", ())?, "fine");

        let host = guest.assembly.class("Host")?;
        let (same_host, captured) = (host.clone(), String::from("still here"));
        guest.on_act(move |_| {
            same_host.bind("Act", |_, ()| Err::<(), _>("second".into()))?;
            Err(captured.clone().into())
        })?;
        assert_eq!(guest.call::<(), String>("Host.Try", ())?, "ExternalException: still here");
        assert_eq!(guest.call::<(), String>("Host.Try", ())?, "ExternalException: second");
        Ok(())
    })
}

#[test]
fn calls_nest_in_both_directions_across_collections() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let host = guest.assembly.class("Host")?;
        let ascend = host.function::<i32, i32>("Ascend")?;
        host.bind("Descend", move |vm, depth: i32| {
            vm.collect_garbage()?;
            Ok(ascend.call(depth)?)
        })?;
        assert_eq!(guest.call::<i32, i32>("Host.Ascend", 20)?, 210);
        Ok(())
    })
}

#[test]
fn a_host_error_can_be_caught_or_comes_back() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        guest.on_act(|_| Ok("x".parse::<i32>().map(drop)?))?;
        assert_eq!(guest.call::<(), String>("Host.Try", ())?, "ExternalException: invalid digit found in string");
        assert_fails!(guest.call::<(), ()>("Host.Run", ()), Error::Host(error) if error.is::<ParseIntError>());
        assert_eq!(guest.call::<(), i32>("Host.Cleanups", ())?, 1);

        // Through two layers of each language.
        let (host, run) = (guest.assembly.class("Host")?, guest.assembly.class("Host")?.function::<(), ()>("Run")?);
        host.bind("Descend", move |_, _: i32| Ok(run.call(()).map(|()| 0)?))?;
        assert_fails!(guest.call::<i32, i32>("Host.Ascend", 1), Error::Host(error) if error.is::<ParseIntError>());
        Ok(())
    })
}

#[test]
fn host_errors_that_were_caught_are_dropped() -> Result<()> {
    #[derive(Debug, thiserror::Error)]
    #[error("counted")]
    struct Counted(Arc<()>);

    let (guest, live) = (Guest::new()?, Arc::new(()));
    let token = live.clone();
    guest.on_act(move |vm| {
        vm.collect_garbage()?;
        Err(Counted(token.clone()).into())
    })?;
    guest.call::<i32, ()>("Host.Repeat", 200)?;
    assert!(Arc::strong_count(&live) < 20);
    drop(guest);
    assert_eq!(Arc::strong_count(&live), 1);
    Ok(())
}

#[test]
fn an_exception_passes_through_the_host_as_itself() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let throw = guest.assembly.class("Trouble")?.function::<(), ()>("Throw")?;
        guest.on_act(move |_| Ok(throw.call(())?))?;
        assert_eq!(guest.call::<(), String>("Host.Try", ())?, "Custom: outer");
        let has_both = |stack: &str| stack.contains("Trouble.Throw()") && stack.contains("Host.Run()");
        assert_fails!(guest.call::<(), ()>("Host.Run", ()), Error::Exception(e) if has_both(e.stack_trace()));
        Ok(())
    })
}

#[test]
fn a_panic_skips_all_handlers_and_goes_on_in_the_host() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        guest.on_act(|_| std::panic::panic_any(7))?;
        let (host, run) = (guest.assembly.class("Host")?, guest.assembly.class("Host")?.function::<(), ()>("Run")?);
        let nested = run.clone();
        host.bind("Descend", move |_, _: i32| Ok(nested.call(()).map(|()| 0)?))?;
        let calls: [&dyn Fn() -> bool; 3] =
            [&|| run.call(()).is_ok(), &|| guest.call::<(), String>("Host.Try", ()).is_ok(), &|| {
                guest.call::<i32, i32>("Host.Ascend", 1).is_ok()
            }];
        for call in calls {
            assert_eq!(catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast_ref(), Some(&7));
        }
        assert_eq!(guest.call::<(), i32>("Host.Cleanups", ())?, 0);

        host.bind("Descend", move |_, _: i32| Ok(catch_unwind(AssertUnwindSafe(|| run.call(()))).map_or(5, |_| 0)))?;
        assert_eq!(guest.call::<i32, i32>("Host.Ascend", 1)?, 6);
        Ok(())
    })
}

#[test]
fn output_is_flushed_before_the_host_runs() -> Result<()> {
    let (guest, output) = (Guest::new()?, Capture::default());
    guest.vm.set_stdout(output.clone())?;
    guest.on_act(move |_| Err(output.take().into()))?;
    assert_fails!(guest.call::<(), ()>("Host.Say", ()), Error::Host(error) if error.to_string() == "before");
    Ok(())
}
