//! Sequences of safe calls that would be undefined behaviour if they were let through.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use anyhow::Result;
use interp::{Capture, Error, Function, InterruptHandle, Object, Options, Vm};

use crate::support::{Build, compile, in_repository};
use crate::{Guest, assert_fails, in_every_mode};

const _: () = {
    const fn crosses_threads<T: Send + Sync + 'static>() {}
    crosses_threads::<(Options, Error, InterruptHandle)>();
};

#[test]
fn an_object_of_another_runtime_is_refused() -> Result<()> {
    let (ours, theirs) = (Guest::new()?, Guest::new()?);
    let foreign = theirs.assembly.class("Circle")?.constructor::<()>()?.call(())?;
    assert_fails!(ours.call::<Object, String>("Values.Describe", &foreign), Error::WrongVm);
    assert_fails!(ours.call::<Vec<Object>, f64>("Shape.Total", [&foreign]), Error::WrongVm);
    assert_fails!(ours.assembly.class("Circle")?.method::<(), f64>("Area")?.call(&foreign, ()), Error::WrongVm);
    assert_ne!(ours.assembly.class("Circle")?.constructor::<()>()?.call(())?, foreign);

    let returned = foreign.clone();
    ours.assembly.class("Host")?.bind("Make", move |_, ()| Ok(returned.clone()))?;
    let is_wrong_vm = |error: Option<&Error>| matches!(error, Some(Error::WrongVm));
    assert_fails!(ours.call::<(), f64>("Host.MadeArea", ()), Error::Host(error) if is_wrong_vm(error.downcast_ref()));
    drop(theirs);
    assert_fails!(ours.call::<Object, String>("Values.Describe", &foreign), Error::VmDropped);
    Ok(())
}

#[test]
fn an_object_of_the_wrong_class_is_refused() -> Result<()> {
    let guest = Guest::new()?;
    let (text, area) = (guest.vm.new_object("text")?, guest.assembly.class("Shape")?.method::<(), f64>("Area")?);
    assert_fails!(area.call(&text, ()), Error::Conversion(_));
    assert_fails!(guest.call::<Object, String>("Values.Pick(Square)", &text), Error::Conversion(_));
    assert_fails!(guest.call::<Vec<Object>, f64>("Shape.Total", [&text]), Error::Conversion(_));
    assert_fails!(text.get::<Vec<u16>>(), Error::Conversion(_));
    assert_fails!(guest.vm.new_object(1)?.get::<i64>(), Error::Conversion(_));
    assert_fails!(guest.vm.new_object(None::<&str>), Error::Conversion(_));
    assert_fails!(guest.vm.new_object(Some(Some(1))), Error::Conversion(_));
    guest.assembly.class("Host")?.bind("Make", move |_, ()| Ok(text.clone()))?;
    assert_fails!(guest.call::<(), f64>("Host.MadeArea", ()), Error::Host(_));
    Ok(())
}

#[test]
fn what_cannot_be_called_safely_is_not_found() -> Result<()> {
    let guest = Guest::new()?;
    let (class, library) = (|name| guest.assembly.class(name), |name| guest.vm.base_library().class(name));
    let values = class("Values")?;
    assert_fails!(values.function::<i32, i32>("Generic"), Error::Lookup(message) if message.contains("generic"));
    assert_fails!(values.function::<i32, ()>("ByRef"), Error::Lookup(_));
    assert_fails!(values.function::<Object, ()>("ByRef"), Error::Lookup(_));
    assert_fails!(values.function::<i32, i32>("ByValue"), Error::Lookup(_));
    assert_fails!(values.function::<Object, i32>("ByValue"), Error::Lookup(_));
    assert_fails!(values.function::<Vec<i32>, i32>("OfSpan"), Error::Lookup(_));
    assert_fails!(values.method::<bool, bool>("Not"), Error::Lookup(_));
    assert_fails!(class("Square")?.function::<(), f64>("Area"), Error::Lookup(_));
    assert_fails!(class("Square")?.method::<f64, ()>(".ctor"), Error::Lookup(_));
    assert_fails!(class("Trouble")?.function::<(), ()>(".cctor"), Error::Lookup(_));
    assert_fails!(class("Shape")?.constructor::<()>(), Error::Lookup(_));
    assert_fails!(class("OnStack")?.constructor::<i32>(), Error::Lookup(_));
    assert_fails!(class("Box`1"), Error::Lookup(_));
    assert_fails!(class("Missing"), Error::Lookup(_));

    assert_fails!(library("Interp.Natives"), Error::Lookup(_));
    assert_fails!(library("System.String")?.constructor::<(char, i32)>(), Error::Lookup(_));
    assert_fails!(library("System.Action")?.constructor::<(Object, isize)>(), Error::Lookup(_));
    assert_fails!(library("System.AppDomain")?.method::<(), ()>("AnnounceExit"), Error::Lookup(_));
    assert_fails!(
        library("System.Runtime.InteropServices.Marshal")?.function::<isize, u8>("ReadByte"),
        Error::Lookup(_)
    );
    Ok(())
}

#[test]
fn handles_outlive_their_runtime_harmlessly() -> Result<()> {
    let Guest { vm, assembly } = Guest::new()?;
    let class = assembly.class("Circle")?;
    let (make, area) = (class.constructor::<()>()?, class.method::<(), f64>("Area")?);
    let (circle, other, interrupt) = (make.call(())?, make.call(())?, vm.interrupt_handle());
    drop(vm);
    interrupt.interrupt();
    assert_fails!(assembly.class("Circle"), Error::VmDropped);
    assert_fails!(class.constructor::<()>(), Error::VmDropped);
    assert_fails!(class.bind("Act", |_, ()| Ok(())), Error::VmDropped);
    assert_fails!(make.clone().call(()), Error::VmDropped);
    assert_fails!(area.call(&circle, ()), Error::VmDropped);
    assert_fails!(circle.get::<String>(), Error::VmDropped);
    assert!(circle == circle.clone() && circle != other);
    assert_eq!(
        format!("{assembly:?} {class:?} {area:?} {circle:?}"),
        r#"Assembly("guest") Class("Circle") Method("Circle.Area") Object(..)"#
    );
    Ok(())
}

#[test]
fn a_runtime_dropped_in_its_own_callback_lasts_until_the_call_returns() -> Result<()> {
    in_every_mode(|options| {
        let Guest { vm, assembly } = Guest::with(options)?;
        let (host, owner) = (assembly.class("Host")?, RefCell::new(Some(vm)));
        host.bind("Add", move |_, (a, b): (i32, i32)| {
            drop(owner.take());
            Ok(a + b)
        })?;
        let sum = host.function::<i32, i32>("Sum")?;
        assert_eq!(sum.call(100)?, 4950);
        assert_fails!(sum.call(100), Error::VmDropped);
        Ok(())
    })
}

#[test]
fn two_runtimes_can_call_each_other() -> Result<()> {
    in_every_mode(|options| {
        let guests = [Guest::with(options.clone())?, Guest::with(options)?];
        for (guest, other) in guests.iter().zip(guests.iter().rev()) {
            let ascend = other.assembly.class("Host")?.function::<i32, i32>("Ascend")?;
            guest.assembly.class("Host")?.bind("Descend", move |vm, depth: i32| {
                vm.collect_garbage()?;
                Ok(ascend.call(depth)?)
            })?;
        }
        assert_eq!(guests[0].call::<i32, i32>("Host.Ascend", 20)?, 210);

        // What ends the other runtime's call is only an error in this one.
        let fail = guests[1].assembly.class("Trouble")?.function::<(), ()>("FailFast")?;
        guests[0].on_act(move |_| Ok(fail.call(())?))?;
        assert_eq!(guests[0].call::<(), String>("Host.Try", ())?, "ExternalException: Process terminated. stop");
        Ok(())
    })
}

struct Stream<F>(F);

impl<F: Fn()> Write for Stream<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0();
        Ok(bytes.len() + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_console_stream_may_miscount_reenter_or_panic() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let talk: Function<(), Option<String>> = guest.assembly.class("Trouble")?.function("Talk")?;
        let (again, seen) = (talk.clone(), Rc::new(RefCell::new(None)));
        let report = seen.clone();
        guest.vm.set_stdout(Stream(move || *report.borrow_mut() = again.call(()).err()))?;
        guest.vm.set_stderr(io::sink())?;
        talk.call(())?;
        assert!(matches!(seen.take(), Some(Error::Busy)));

        guest.vm.set_stdout(Stream(|| std::panic::panic_any(7)))?;
        assert_eq!(catch_unwind(AssertUnwindSafe(|| talk.call(()))).unwrap_err().downcast_ref(), Some(&7));
        guest.vm.set_stdout(io::sink())?;
        assert_eq!(talk.call(())?, None);
        Ok(())
    })
}

#[test]
fn a_panic_in_reporting_an_unhandled_exception_skips_the_finally_blocks() -> Result<()> {
    let program = compile(&in_repository("tests/cases/language/unhandled_exception.cs"), Build::default())?;
    let (vm, output, errors) = (Vm::new(Options::default())?, Capture::default(), Capture::default());
    vm.set_stdout(output.clone())?;
    vm.set_stderr(Stream(|| std::panic::panic_any(7)))?;
    assert_eq!(catch_unwind(AssertUnwindSafe(|| vm.run_program(&program, &[]))).unwrap_err().downcast_ref(), Some(&7));
    assert_eq!(output.take(), "filter\nunhandled: sold out\n");

    vm.set_stderr(errors.clone())?;
    assert_fails!(vm.run_program(&program, &[]), Error::Exception(last) if last.type_name() == "System.FormatException");
    assert!(errors.take().starts_with("Unhandled exception. System.InvalidOperationException: sold out\n"));
    Ok(())
}

#[test]
fn a_host_error_may_panic_as_it_is_shown() -> Result<()> {
    #[derive(Debug)]
    struct Unprintable;

    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            std::panic::panic_any(7)
        }
    }

    impl std::error::Error for Unprintable {}

    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        guest.on_act(|_| Err(Unprintable.into()))?;
        let caught = catch_unwind(AssertUnwindSafe(|| guest.call::<(), String>("Host.Try", ())));
        assert_eq!(caught.unwrap_err().downcast_ref(), Some(&7));
        guest.assert_still_works();
        Ok(())
    })
}
