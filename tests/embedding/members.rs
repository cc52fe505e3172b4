//! Fields, properties, generics, lists of classes, and where a script stood.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use anyhow::Result;
use interp::{Class, Error, Object, Options, Vm};

use crate::structs::{Vec2, vec2};
use crate::{Guest, assert_fails, compiled, in_every_mode};

#[test]
fn fields_and_properties_are_read_and_written() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        let class = game.assembly.class("Dragon")?;
        let dragon = class.constructor::<()>()?.call(())?;
        let (health, place) = (class.field::<i32>("health")?, class.field::<Vec2>("Place")?);
        let (name, twice) = (class.field::<Option<String>>("Name")?, class.field::<i32>("Twice")?);
        assert_eq!((health.get(&dragon)?, name.get(&dragon)?), (10, None));
        health.set(&dragon, 4)?;
        place.set(&dragon, vec2(1.0, 2.0))?;
        name.set(&dragon, Some("Smaug"))?;
        assert_eq!((twice.get(&dragon)?, place.get(&dragon)?.y, name.get(&dragon)?), (8, 2.0, Some("Smaug".into())));

        // Compiled code has taken the static for a constant.
        assert_eq!(game.call::<i32, i64>("Dragon.Run", 100)?, 100);
        class.static_field::<i32>("speed")?.set(3)?;
        assert_eq!(game.call::<i32, i64>("Dragon.Run", 100)?, 300);
        let title = class.static_field::<String>("Title")?;
        title.set(title.get()? + "!")?;
        assert_eq!(title.get()?, "wyrm!");

        assert_fails!(twice.set(&dragon, 1), Error::Lookup(_));
        assert_fails!(class.static_field::<i32>("Limit")?.set(1), Error::Lookup(_));
        assert_fails!(class.static_field::<i32>("Fixed"), Error::Lookup(_));
        assert_fails!(class.field::<i64>("health"), Error::Lookup(_));
        assert_fails!(class.field::<i32>("speed"), Error::Lookup(_));
        assert_fails!(health.get(&game.vm.new_object("text")?), Error::Conversion(_));
        assert_fails!(game.vm.class_of::<String>()?.field::<i32>("length"), Error::Lookup(_));
        Ok(())
    })
}

#[test]
fn generic_methods_and_types_take_their_arguments() -> Result<()> {
    let (game, other) = (Guest::game(Options::default())?, Vm::new(Options::default())?);
    let (class, vec, text) =
        (game.assembly.class("Dragon")?, game.assembly.class("Vec")?, game.vm.class_of::<String>()?);
    let dragon = class.generic_function::<(), Object>("Make", &[&class])?.call(())?;
    let show = game.assembly.class("Actor")?.generic_method::<Vec2, String>("Show", &[&vec])?;
    assert_eq!(show.call(&dragon, vec2(1.0, 2.0))?, "Vec Vec { X = 1, Y = 2 }");
    let pack = game.assembly.generic_class("Pack`1", &[&vec])?;
    assert_eq!(pack.field::<Vec2>("First")?.get(&pack.constructor::<()>()?.call(())?)?, vec2(0.0, 0.0));

    assert_fails!(class.generic_function::<(), Object>("Make", &[&class, &class]), Error::Lookup(_));
    assert_fails!(class.generic_function::<i32, i64>("Run", &[&class]), Error::Lookup(_));
    assert_fails!(class.generic_function::<(), Object>("Make", &[&other.class_of::<i32>()?]), Error::WrongVm);
    assert_fails!(class.generic_function::<(), Object>("Make", &[&text]), Error::Lookup(_));
    assert_fails!(game.assembly.generic_class("Pack`1", &[&text]), Error::Lookup(_));
    assert_fails!(game.vm.base_library().generic_class("System.Nullable`1", &[&text]), Error::Lookup(_));
    Ok(())
}

#[test]
fn classes_are_found_by_base_interface_and_attribute() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let (assembly, class) = (&game.assembly, |name| game.assembly.class(name));
    let names = |classes: Vec<Class>| classes.iter().map(Class::name).collect::<Vec<_>>().join(" ");
    assert_eq!(names(assembly.subtypes_of(&class("IActor")?)?), "Actor Dragon Dragon+Egg");
    assert_eq!(assembly.subtypes_of(&class("Actor")?)?, [class("Dragon")?]);
    assert_eq!(names(assembly.classes_with_attribute(&class("MarkAttribute")?)?), "Dragon Dragon+Egg");
    assert!(!class("Dragon+Egg")?.has_attribute(&class("BossAttribute")?)?);
    assert!(class("Actor")?.is_abstract()? && class("Dragon")?.is_assignable_to(&class("IActor")?)?);
    let all = names(assembly.classes()?);
    assert!(all.contains("Program Team Vec Unit") && !all.contains(['<', '`']), "{all}");
    assert!(!names(game.vm.base_library().classes()?).contains("Interp."));
    Ok(())
}

#[test]
// The hash is kept in a cell, and never changes.
#[allow(clippy::mutable_key_type)]
fn an_object_is_a_key_wherever_it_moves() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let objects = (0..100).map(|_| game.vm.new_object("same")).collect::<Result<Vec<_>, _>>()?;
    let (array, numbers) = (game.vm.new_object(&objects)?, objects.iter().cloned().zip(0..).collect::<HashMap<_, _>>());
    game.vm.collect_garbage()?;
    assert!(array.get::<Vec<Object>>()?.iter().map(|again| numbers[again]).eq(0..100));
    drop(game);
    assert_eq!(numbers[&objects[7]], 7);
    Ok(())
}

#[test]
fn bytes_with_a_pdb_give_lines() -> Result<()> {
    let path = compiled("game.cs")?;
    let trace = |pdb: Vec<u8>| -> Result<String> {
        let vm = Vm::new(Options::default())?;
        match vm.load_bytes_with_pdb(fs::read(&path)?, pdb)?.class("Slow")?.function::<(), ()>("Throw")?.call(()) {
            Err(Error::Exception(exception)) => Ok(exception.stack_trace().to_owned()),
            other => panic!("{other:?}"),
        }
    };
    assert!(trace(fs::read(path.with_extension("pdb"))?)?.contains("game.cs:line "));
    assert_eq!(trace(b"not a PDB".to_vec())?, "   at Slow.Throw()");
    Ok(())
}

#[test]
fn the_host_can_ask_where_a_script_was_stopped() -> Result<()> {
    let line = include_str!("game.cs").lines().position(|line| line.ends_with("that spins.")).unwrap() + 1;
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        assert_eq!(game.vm.stopped_at()?, "");
        game.assembly.class("Slow")?.bind("Stop", |vm, ()| Ok(vm.interrupt_handle().interrupt()))?;
        assert_fails!(game.call::<(), ()>("Slow.Outer", ()), Error::Interrupted);
        let trace = game.vm.stopped_at()?;
        let methods: Vec<_> = trace.lines().map(|line| line.split(['(', '.']).nth(1).unwrap()).collect();
        assert_eq!(methods, ["Stop", "Inner", "Outer"]);

        // This call is stopped before it reaches the script.
        game.vm.interrupt_handle().interrupt();
        assert_fails!(game.call::<(), ()>("Slow.Spin", ()), Error::Interrupted);
        assert!(!game.vm.stopped_at()?.contains("Outer"));

        // On a busy machine, a short time may run out before the loop starts.
        for milliseconds in [10, 100, 1000, 10_000] {
            game.vm.set_timeout(Some(Duration::from_millis(milliseconds)));
            assert_fails!(game.call::<(), ()>("Slow.Spin", ()), Error::Timeout);
            if game.vm.stopped_at()?.ends_with(&format!("game.cs:line {line}")) {
                return Ok(());
            }
        }
        panic!("{}", game.vm.stopped_at()?)
    })
}
