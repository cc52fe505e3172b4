//! Structs that cross by value.

use anyhow::Result;
use interp::{Error, Plain};

use crate::{Guest, assert_fails, in_every_mode};

#[derive(Clone, Copy, Debug, PartialEq, Plain)]
#[repr(C)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

#[derive(Clone, Copy, Debug, PartialEq, Plain)]
#[repr(C)]
struct Unit {
    place: [f32; 2],
    health: i16,
    team: u8,
    is_alive: u8,
}

#[derive(Clone, Copy, Plain)]
#[repr(C)]
struct Forty([i32; 40]);

#[derive(Clone, Copy, Plain)]
#[repr(C)]
struct Bulky([i64; 600]);

#[derive(Clone, Copy, Plain)]
#[repr(transparent)]
struct Address(isize);

#[test]
fn structs_of_every_size_cross_both_ways() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        let unit = Unit { place: [1.0, 2.0], health: 3, team: 0, is_alive: 1 };
        let hurt = game.call::<(u8, Unit, i16), Unit>("Structs.Hurt", (1, &unit, 10))?;
        assert_eq!(hurt, Unit { place: [2.0, 1.0], health: -8, team: 1, is_alive: 1 });
        let flip = game.assembly.class("Structs")?.function::<Option<Vec2>, Option<Vec2>>("Flip")?;
        assert_eq!((flip.call(Some(vec2(1.0, 2.0)))?, flip.call(None::<Vec2>)?), (Some(vec2(2.0, 1.0)), None));
        let pair = [vec2(1.0, 2.0), vec2(3.0, 4.0)];
        assert_eq!(game.call::<Vec<Vec2>, Vec<Vec2>>("Structs.Reverse", pair)?, [pair[1], pair[0]]);
        assert_eq!(game.call::<Vec2, f32>("Structs.Length", pair[1])?, 5.0);
        assert_eq!(game.call::<Forty, Forty>("Structs.Bump", Forty([1; 40]))?.0[38..], [1, 2]);
        let next = game.assembly.class("Structs")?.function::<Option<Forty>, Option<Forty>>("Next")?;
        assert_eq!(next.call(Some(Forty([1; 40])))?.map(|forty| forty.0[39]), Some(2));
        assert!(next.call(None::<Forty>)?.is_none());
        assert_eq!(game.call::<Bulky, Bulky>("Structs.Bump", Bulky([1; 600]))?.0[598..], [1, 2]);
        assert_eq!(game.assembly.class("Vec")?.new_object(pair[0])?.get::<Vec2>()?, pair[0]);

        let class = game.assembly.class("Structs")?;
        class.bind("Heal", |_, (unit, by): (Unit, Vec2)| {
            Ok(Unit { place: [unit.place[0] + by.x, unit.place[1] + by.y], health: unit.health - 1, ..unit })
        })?;
        class.bind("Grow", |_, bulky: Bulky| Ok(Bulky(bulky.0.map(|number| number + 7))))?;
        assert_eq!(game.call::<(), String>("Structs.Ask", ())?, "11 22 -6 True 7");
        Ok(())
    })
}

#[test]
fn a_lookup_says_how_the_layouts_differ() -> Result<()> {
    let game = Guest::game(Default::default())?;
    let class = game.assembly.class("Structs")?;
    let cause =
        |name| class.function::<Vec2, ()>(name).unwrap_err().to_string().lines().last().unwrap().trim().to_owned();
    insta::assert_snapshot!(["TakeSwapped", "TakeWhole", "TakeUnit", "TakeNamed"].map(cause).join("\n"), @r"
    Rust's Vec2 does not fit Swapped: its `y` is at offset 4, and that one's is at 0
    Rust's Vec2 does not fit Whole: at offset 0 it has float, and that has int
    Rust's Vec2 does not fit Unit: it takes 8 bytes, and that takes 12
    Rust's Vec2 does not fit Named: that holds a reference, a pointer or the library's private state
    ");
    assert_fails!(class.function::<Address, ()>("TakeHandle"), Error::Lookup(why) if why.contains("private state"));
    assert_fails!(game.vm.new_object(vec2(0.0, 0.0)), Error::Conversion(_));
    Ok(())
}

#[test]
fn the_derive_leaves_every_name_to_its_user() -> Result<()> {
    #[derive(Clone, Copy, Plain)]
    #[repr(C)]
    struct Member(f32);

    #[derive(Clone, Copy, Plain)]
    #[repr(C)]
    struct Parameter(f32);

    #[derive(Clone, Copy, Plain)]
    #[repr(C)]
    struct Shape(Member, Parameter);

    let game = Guest::game(interp::Options::default())?;
    assert_eq!(game.call::<Shape, f32>("Structs.Length", Shape(Member(3.0), Parameter(4.0)))?, 5.0);
    Ok(())
}
