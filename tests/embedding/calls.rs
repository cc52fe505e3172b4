//! Calls from Rust into C#.

use std::io::Cursor;

use anyhow::Result;
use interp::{Capture, Error, Object, Options, Vm};

use crate::{Guest, assert_fails, compiled, in_every_mode};

#[test]
fn numbers_cross_at_their_extremes() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let numbers = (
            i8::MIN,
            u8::MAX,
            i16::MIN,
            u16::MAX,
            i32::MIN,
            u32::MAX,
            i64::MIN,
            u64::MAX,
            -1isize,
            2usize,
            0.5f32,
            -2.5,
        );
        assert_eq!(
            guest.call::<(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, f32, f64), String>(
                "Values.Show",
                numbers
            )?,
            "-128 255 -32768 65535 -2147483648 4294967295 -9223372036854775808 18446744073709551615 -1 2 0.5 -2.5"
        );
        assert_eq!(guest.call::<i8, i8>("Values.Negate", 5)?, -5);
        assert!(guest.call::<bool, bool>("Values.Not", false)?);
        assert_eq!(guest.call::<i16, i16>("Values.Other", -1)?, 0);
        assert_eq!(guest.call::<Option<i32>, Option<f64>>("Values.Half", Some(-3))?, Some(-1.5));
        assert_eq!(guest.call::<Option<i32>, Option<f64>>("Values.Half", None::<i32>)?, None);
        Ok(())
    })
}

#[test]
fn text_crosses_or_says_why_not() -> Result<()> {
    let guest = Guest::new()?;
    assert_eq!(guest.call::<String, String>("Values.Echo", "é\0🦀")?, "é\0🦀");
    assert_eq!(guest.call::<(), String>("Values.HalfPair", ())?, "a\u{fffd}");
    assert_eq!(guest.call::<Option<String>, Option<String>>("Values.Echo", None::<&str>)?, None);
    assert_fails!(guest.call::<Option<String>, String>("Values.Echo", None::<&str>), Error::Conversion(_));
    assert_eq!(guest.call::<char, char>("Values.Next", 'é')?, 'ê');
    assert_fails!(guest.call::<char, char>("Values.Next", '🦀'), Error::Conversion(_));
    assert_fails!(guest.call::<char, char>("Values.Next", '\u{d7ff}'), Error::Conversion(_));
    assert_eq!(guest.call::<char, u16>("Values.Next", '\u{d7ff}')?, 0xd800);
    Ok(())
}

#[test]
fn arrays_are_copied_unless_they_are_objects() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        assert_eq!(guest.call::<Vec<u8>, Vec<u8>>("Values.Reverse", b"abc")?, b"cba");
        assert_eq!(guest.call::<Vec<u8>, Vec<u8>>("Values.Reverse", &b""[..])?, b"");
        assert_eq!(guest.call::<Vec<bool>, Vec<bool>>("Values.Flip", vec![true, false])?, [false, true]);
        assert_eq!(
            guest.call::<Vec<Option<i32>>, Vec<Option<i32>>>("Values.Gaps", [Some(-1), None])?,
            [None, Some(-1)]
        );

        // Enough to collect while the array is being filled.
        let lines: Vec<_> = (0..3000).map(|index| (index > 0).then(|| format!("line {index}"))).collect();
        let words: Vec<Option<Vec<String>>> = guest.call::<Vec<Option<String>>, _>("Values.Split", &lines)?;
        assert!(words.iter().map(|words| words.as_ref().map(|words| words.join(" "))).eq(lines));

        let shared = guest.vm.new_object([21, 1])?;
        guest.call::<Object, ()>("Values.Double", &shared)?;
        assert_eq!(shared.get::<Vec<i32>>()?, [42, 1]);
        assert_eq!(guest.call::<Object, String>("Values.Describe", guest.vm.new_object(-2i16)?)?, "Int16 -2");
        assert_eq!(guest.vm.new_object(Some(1.5))?.get::<f64>()?, 1.5);
        Ok(())
    })
}

#[test]
fn overloads_are_chosen_by_type_or_by_spelling() -> Result<()> {
    let guest = Guest::new()?;
    assert_eq!(guest.call::<i32, String>("Values.Pick", 1)?, "int");
    assert_eq!(guest.call::<i64, String>("Values.Pick", 1)?, "long");
    assert_eq!(guest.call::<i16, String>("Values.Pick", 1)?, "short");
    assert_eq!(guest.call::<i16, String>("Values.Pick(Colour)", 1)?, "Colour");

    let class = guest.assembly.class("Square")?;
    let square = class.constructor::<f64>()?.call(2.0)?;
    assert_eq!(guest.call::<Object, String>("Values.Pick(Square)", &square)?, "Square");
    assert_ne!(class.constructor_taking::<Object>("Square")?.call(&square)?, square);
    insta::assert_snapshot!(guest.call::<Object, String>("Values.Pick", &square).unwrap_err(), @r"
    Values has more than one static method that fits string Pick(object). The candidates are:
      static string Values.Pick(Square)
      static string Values.Pick(Circle)
    ");
    insta::assert_snapshot!(guest.call::<(i32, Vec<f32>), ()>("Values.Echo", (1, [1.0])).unwrap_err(), @r"
    Values has no static method that fits void Echo(int, float[]). The candidates are:
      static string Values.Echo(string)
    ");
    Ok(())
}

#[test]
fn instance_methods_dispatch_on_the_receiver() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let class = |name| guest.assembly.class(name);
        let (square, circle) =
            (class("Square")?.constructor::<f64>()?.call(1.0)?, class("Circle")?.constructor::<()>()?.call(())?);
        class("Square")?.method::<f64, ()>("set_Side")?.call(&square, 2.0)?;
        for owner in ["Shape", "IShape"] {
            let (area, name) =
                (class(owner)?.method::<(), f64>("Area")?, class(owner)?.method::<(), String>("get_Name")?);
            for (shape, wanted) in [(&square, (4.0, "square")), (&circle, (3.0, "shape")), (&square, (4.0, "square"))] {
                assert_eq!((area.call(shape, ())?, &*name.call(shape, ())?), wanted);
            }
        }
        assert_eq!(class("Shape")?.method::<(), String>("Hidden")?.call(&square, ())?, "base");
        assert_eq!(class("Square")?.method::<(), String>("Hidden")?.call(&square, ())?, "derived");
        assert_eq!(guest.call::<Vec<Object>, f64>("Square.Total", [&square, &circle])?, 7.0);
        Ok(())
    })
}

#[test]
fn an_object_gives_the_methods_of_structs_generics_delegates_and_tasks() -> Result<()> {
    let guest = Guest::new()?;
    let point = guest.assembly.class("Point")?.constructor::<i32>()?.call(1)?;
    let step = point.class()?.method::<i32, i32>("Move")?;
    assert_eq!([step.call(&point, 2)?, step.call(&point, 2)?], [3, 5]);

    let list: Object = guest.call::<(), _>("Values.Numbers", ())?;
    assert_eq!(list.class()?.name(), "System.Collections.Generic.List`1[System.Int32]");
    list.class()?.method::<i32, ()>("Add")?.call(&list, 3)?;
    assert_eq!(list.class()?.method::<(), Vec<i32>>("ToArray")?.call(&list, ())?, [1, 2, 3]);

    let adder: Object = guest.call::<i32, _>("Values.Adder", 10)?;
    assert_eq!(adder.class()?.method::<i32, i32>("Invoke")?.call(&adder, 5)?, 15);
    let task: Object = guest.call::<(), _>("Values.Later", ())?;
    assert_eq!(task.class()?.method::<(), i32>("get_Result")?.call(&task, ())?, 7);
    Ok(())
}

#[test]
fn handles_follow_their_objects_and_let_them_go() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let texts = (0..500).map(|index| guest.vm.new_object(index.to_string())).collect::<Result<Vec<_>, _>>()?;
        let large = guest.vm.new_object(vec![0u8; 4 << 20])?;
        guest.call::<i32, i32>("Trouble.Churn", 5000)?;
        guest.vm.collect_garbage()?;
        for (index, text) in texts.iter().enumerate() {
            assert_eq!(text.get::<String>()?, index.to_string());
        }
        assert_eq!(guest.call::<Object, Object>("Values.Echo", &texts[0])?, texts[0]);

        assert!(guest.vm.heap_size()? > 4 << 20);
        drop(large);
        guest.vm.collect_garbage()?;
        assert!(guest.vm.heap_size()? < 4 << 20);
        Ok(())
    })
}

#[test]
fn an_exception_arrives_with_its_type_message_stack_and_cause() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::with(options)?;
        let Err(Error::Exception(exception)) = guest.call::<(), ()>("Trouble.Throw", ()) else {
            panic!("no exception")
        };
        assert_eq!((exception.type_name(), exception.message()), ("Custom", "outer"));
        assert!(exception.stack_trace().starts_with("   at Trouble.Throw() in "), "{exception:?}");
        assert!(exception.report().starts_with("Custom: outer\n ---> System.FormatException: inner\n"));
        assert_eq!(exception.inner().map(ToString::to_string).as_deref(), Some("System.FormatException: inner"));

        let divided = guest.call::<(i32, i32), i32>("Trouble.Divide", (1, 0));
        assert_fails!(divided, Error::Exception(e) if e.type_name() == "System.DivideByZeroException");
        assert_eq!(guest.call::<(), i32>("Trouble.Cleanups", ())?, 1);
        let broken = guest.call::<(), ()>("Trouble.ThrowBroken", ());
        assert_fails!(broken, Error::Exception(e) if e.to_string() == "Broken");
        Ok(())
    })
}

#[test]
fn the_console_goes_where_the_host_says() -> Result<()> {
    let (guest, output, errors) = (Guest::new()?, Capture::default(), Capture::default());
    guest.vm.set_stdout(output.clone())?;
    guest.vm.set_stderr(errors.clone())?;
    assert_eq!(guest.call::<(), Option<String>>("Trouble.Talk", ())?, None);
    guest.vm.set_stdin(Cursor::new("typed\n"))?;
    assert_eq!(guest.call::<(), String>("Trouble.Talk", ())?, "typed");
    assert_eq!((&*output.take(), &*errors.take()), ("outout", "errorerror"));

    guest.vm.set_stdout(Cursor::new([0; 1]))?;
    assert_fails!(guest.call::<(), Option<String>>("Trouble.Talk", ()), Error::Fatal(_));
    guest.assert_still_works();
    Ok(())
}

#[test]
fn bytes_load_as_a_file_does() -> Result<()> {
    let (vm, bytes) = (Vm::new(Options::default())?, std::fs::read(compiled("guest.cs")?)?);
    assert_fails!(vm.load_bytes(&bytes[..200]), Error::Load(_));
    assert_fails!(vm.load_file("no-such-file.dll"), Error::Load(message) if message.contains("no-such-file.dll"));
    let bytecode = interp_bytecode::write(&interp_cil::translate(&bytes, None)?);
    for assembly in [vm.load_bytes(bytes)?, vm.load_bytes(bytecode)?] {
        assert_eq!(assembly.name(), "guest");
        assert!(assembly.class("Values")?.function::<bool, bool>("Not")?.call(false)?);
    }
    Ok(())
}
