//! Spans, `ref` and arrays in place, and the ways to misuse a loan.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use interp::{Class, Delegate, Error, Object, Options};

use crate::structs::{Vec2, vec2};
use crate::{Guest, assert_fails, in_every_mode};

fn bind_all(loans: &Class) -> Result<(), Error> {
    loans.bind_borrowing("Scale", |(values, factor, sum): (&mut [i32], i32, &mut i32)| {
        values.iter_mut().for_each(|value| *value *= factor);
        *sum = values.iter().sum();
        Ok(())
    })?;
    loans.bind_borrowing("Fill", |values: &mut [i32]| Ok(values.fill(7)))?;
    loans.bind_borrowing("Copy", |(from, to): (&[i32], &mut [i32])| Ok(to.copy_from_slice(from)))?;
    loans.bind_borrowing("Rename", |(name, place, twice): (&mut String, &Vec2, &mut Vec2)| {
        name.push('b');
        *twice = vec2(2.0 * place.x, 2.0 * place.y);
        Ok(())
    })
}

#[test]
fn the_host_lends_slices_and_variables_across_collections() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        let (mut places, speeds) = (vec![vec2(1.0, 2.0); 20], [vec2(10.0, 20.0); 20]);
        game.call::<(&mut [Vec2], &[Vec2]), ()>("Loans.Move", (&mut places, &speeds))?;
        assert_eq!(places, [vec2(11.0, 22.0); 20]);
        game.call::<(&mut [Vec2], &[Vec2]), ()>("Loans.Move", (&mut places[..0], &speeds[..0]))?;

        let (mut a, mut b) = (1, 2);
        game.call::<(&mut i32, &mut i32), ()>("Loans.Swap", (&mut a, &mut b))?;
        assert_eq!((a, b), (2, 1));
        let (mut x, mut label, mut is_long, mut made) = (0.0, "hi".to_owned(), false, None);
        type Split =
            (&'static Vec2, &'static mut f32, &'static mut String, &'static mut bool, &'static mut Option<Object>);
        assert!(game.call::<Split, bool>("Loans.Split", (&places[0], &mut x, &mut label, &mut is_long, &mut made))?);
        assert_eq!((x, &*label, is_long), (11.0, "hi!", true));
        assert!(made.expect("it was set").class()?.name().contains("List"));
        Ok(())
    })
}

#[test]
fn a_bound_function_writes_to_spans_arrays_and_variables() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        bind_all(&game.assembly.class("Loans")?)?;
        assert_eq!(game.call::<(), String>("Loans.Ask", ())?, "1,20,1,20 90 7,7 ab 4 0");
        assert_eq!(game.call::<(), i32>("Loans.Unaligned", ())?, 6);
        assert_fails!(game.call::<(), ()>("Loans.Overlap", ()), Error::Host(why) if why.to_string().contains("overlap"));
        Ok(())
    })
}

#[test]
fn confined_code_casts_spans_of_plain_data_and_of_nothing_else() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        assert_eq!(game.call::<&mut [Vec2], f32>("Loans.Cast", &mut [vec2(0.0, 0.0); 2])?, 20_100.0 + 16.0 + 2.0);
        for name in ["Loans.CastToReferences", "Loans.CastToHandles"] {
            let cast = game.call::<&mut [i64], i32>(name, &mut [1]);
            assert_fails!(cast, Error::Exception(e) if e.type_name() == "System.Security.VerificationException");
        }
        Ok(())
    })
}

#[test]
fn no_signature_lets_a_loan_be_kept_or_written_against_its_terms() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let loans = game.assembly.class("Loans")?;
    assert_fails!(loans.function::<&mut [i32], Object>("Keep"), Error::Lookup(_));
    assert_fails!(loans.function::<&mut [i32], Vec<i32>>("Keep"), Error::Lookup(_));
    assert_fails!(loans.function::<(&mut [i32], &mut Object), ()>("KeepIn"), Error::Lookup(_));
    assert_fails!(loans.function::<&mut i32, i32>("KeepRef"), Error::Lookup(_));
    assert_fails!(loans.function::<&[i32], ()>("Spin"), Error::Lookup(_));
    assert_fails!(loans.function::<(&i32, &i32), ()>("Swap"), Error::Lookup(_));
    assert_fails!(loans.function::<&mut i32, ()>("Peek"), Error::Lookup(why) if why.contains("read-only"));
    assert_fails!(game.assembly.class("Structs")?.function::<&[Vec2], Vec<Vec2>>("Reverse"), Error::Lookup(_));
    assert_fails!(loans.bind_borrowing("Look", |_: &mut [i32]| Ok(())), Error::Lookup(_));
    assert_fails!(loans.bind("Fill", |_, _: Vec<i32>| Ok(())), Error::Lookup(why) if why.contains("bind_borrowing"));

    // Bytecode can try what C# would not compile.
    let text = "class Thief {\nfield static kept: System.Span`1<i32>\n\
        method public static Keep(span: System.Span`1<i32>) {\nstatic.set Thief::kept, span\nreturn\n}\n}";
    let thief = game.vm.load_bytes(interp_bytecode::write(&interp_bytecode::assemble(text)?))?;
    let kept = thief.class("Thief").and_then(|thief| thief.function::<&mut [i32], ()>("Keep")?.call(&mut [1]));
    assert_fails!(kept, Error::Exception(e) if e.type_name() == "System.Security.VerificationException");

    let mut lent = [0];
    game.vm.set_timeout(Some(Duration::from_millis(5)));
    assert_fails!(loans.function::<&mut [i32], ()>("Spin")?.call(&mut lent), Error::Timeout);
    Ok(())
}

#[test]
fn nothing_runs_or_is_collected_during_a_loan() -> Result<()> {
    let game = Rc::new(Guest::game(Options::default())?);
    let array = game.assembly.class("Vec")?.new_array([vec2(1.0, 2.0)])?;
    array.with_slice_mut(|places: &mut [Vec2]| {
        assert_fails!(game.vm.collect_garbage(), Error::Busy);
        assert_fails!(array.with_slice(|_: &[Vec2]| ()), Error::Busy);
        places[0].y = 5.0;
    })?;
    assert_eq!(array.with_slice(|places: &[Vec2]| places[0])?, vec2(1.0, 5.0));
    assert_fails!(array.with_slice(|_: &[f64]| ()), Error::Conversion(_));
    assert_fails!(game.vm.new_object(["a"])?.with_slice(|_: &[u64]| ()), Error::Conversion(_));

    let (looks, inside) = (Rc::new(Cell::new(0)), Rc::downgrade(&game));
    let counted = looks.clone();
    game.assembly.class("Loans")?.bind_borrowing("Look", move |values: &[i32]| {
        let (game, first) = (inside.upgrade().expect("the call holds it"), values[0]);
        assert_fails!(game.vm.collect_garbage(), Error::Busy);
        assert_fails!(game.call::<(), ()>("Loans.Show", ()), Error::Busy);
        // Longer than a turn, in which the other thread would write.
        std::thread::sleep(Duration::from_millis(5));
        assert_eq!(*std::hint::black_box(&values[0]), first);
        Ok(counted.update(|count| count + 1))
    })?;
    game.call::<(), ()>("Loans.ShowBesideWriter", ())?;
    assert_eq!(looks.get(), 2);
    Ok(())
}

#[test]
fn a_panic_ends_a_loan() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let array = game.vm.new_object([1])?;
    assert!(panic::catch_unwind(AssertUnwindSafe(|| array.with_slice(|numbers: &[i32]| numbers[1]))).is_err());
    game.assembly.class("Loans")?.bind_borrowing("Look", |values: &[i32]| Ok(assert!(values.is_empty())))?;
    assert!(panic::catch_unwind(AssertUnwindSafe(|| game.call::<(), ()>("Loans.Show", ()))).is_err());
    assert_eq!(array.get::<Vec<i32>>()?, [1]);
    Ok(())
}

#[test]
fn a_variable_that_would_undo_another_write_is_refused() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let loans = game.assembly.class("Loans")?;
    bind_all(&loans)?;
    loans.bind_borrowing("Both", |(a, b): (&mut i32, &mut i32)| Ok((*a, *b) = (1, 2)))?;
    loans.bind_borrowing("Regrow", |(array, values): (&mut Vec<i32>, &mut [i32])| {
        array.push(6);
        Ok(values[0] += 1)
    })?;
    for name in ["Loans.SumIntoSpan", "Loans.SameVariable", "Loans.SameArray"] {
        assert_fails!(game.call::<(), ()>(name, ()), Error::Host(why) if why.to_string().contains("overlap"));
    }

    let never_null = loans.bind_borrowing("Describe", |_: &mut String| Ok(()));
    assert_fails!(never_null, Error::Lookup(why) if why.contains("&mut Option<T>"));
    loans.bind_borrowing("Describe", |text: &mut Option<String>| Ok(*text = Some("set".to_owned())))?;
    assert_eq!(game.call::<(), String>("Loans.Neighbours", ())?, "1,3 5,6 set");
    Ok(())
}

#[test]
fn writes_are_kept_when_a_call_fails() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        // In the second, the function succeeds, but its letter is too large for C#.
        for (written, fails, wanted) in [('b', true, "7 b new"), ('\u{1F600}', false, "7 a new")] {
            let spoil = move |(values, letter, text): (&mut [i32], &mut char, &mut String)| {
                (values[0], *letter, *text) = (7, written, "new".to_owned());
                if fails { Err(interp::HostError::from("spoiled")) } else { Ok(()) }
            };
            game.assembly.class("Loans")?.bind_borrowing("Spoil", spoil)?;
            assert_eq!(game.call::<(), String>("Loans.AfterFailure", ())?, wanted);
        }

        let (mut nulled, mut flag, mut text) = (String::new(), false, String::new());
        let arguments = (&mut nulled, &mut flag, &mut text);
        let thrown = game.call::<(&mut String, &mut bool, &mut String), ()>("Loans.SetAndThrow", arguments);
        assert_fails!(thrown, Error::Exception(_));
        assert_eq!((flag, &*text), (true, "new"));

        flag = false;
        game.assembly.class("Slow")?.bind("Stop", |vm, ()| Ok(vm.interrupt_handle().interrupt()))?;
        assert_fails!(game.call::<&mut bool, ()>("Loans.SetAndStop", &mut flag), Error::Interrupted);
        assert!(flag);
        Ok(())
    })
}

#[test]
fn a_closure_writes_to_arrays_spans_and_variables_and_to_nothing_read_only() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        let fill = game.vm.new_borrowing_delegate(|values: &mut [i32]| Ok(values.fill(7)))?;
        assert_eq!(game.call::<Delegate<&mut [i32], ()>, i32>("Loans.FillBy", &fill)?, 7);
        game.call::<Delegate<&mut [i32], ()>, ()>("Loans.FillOut", &fill)?;
        let mut calls = 0;
        let total = game.vm.scope(|scope| {
            let sum = scope.new_borrowing_delegate(|(values, sum): (&mut [i32], &mut i32)| {
                (*sum, values[0]) = (values.iter().sum(), 10);
                Ok(calls += 1)
            })?;
            game.call::<Delegate<(&mut [i32], &mut i32), ()>, i32>("Loans.SumBy", &sum)
        })?;
        assert_eq!((total, calls), (13, 1));

        let copying = game.vm.new_delegate(|_, _: Vec<i32>| Ok(()))?;
        let lost = game.call::<Delegate<Vec<i32>, ()>, ()>("Loans.FillOut", &copying);
        assert_fails!(lost, Error::Conversion(why) if why.contains("new_borrowing_delegate"));
        let writer = game.vm.new_borrowing_delegate(|values: &mut [i32]| Ok(std::mem::take(&mut values[0])))?;
        assert_fails!(game.call::<Delegate<&mut [i32], i32>, i32>("Loans.TotalBy", &writer), Error::Conversion(_));
        // Rust has no array to give for a slice.
        assert_fails!(game.call::<(), Delegate<&mut [i32], ()>>("Loans.Ignorer", ()), Error::Conversion(_));
        Ok(())
    })
}
