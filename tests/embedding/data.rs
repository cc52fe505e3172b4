//! Data that crosses as objects, through `serde`.

use std::collections::BTreeMap;

use anyhow::Result;
use interp::{Error, Object, Options};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Guest, assert_fails, in_every_mode};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Team {
    Red,
    Blue,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Place {
    x: f32,
    y: f32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Item {
    name: String,
    count: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Save {
    entity_id: i64,
    player_name: Option<String>,
    max_hp: f32,
    team: Team,
    grade: char,
    best: Option<i32>,
    place: Place,
    items: Vec<Item>,
    steps: Vec<i8>,
    undo: Vec<i32>,
    seen: BTreeMap<i32, bool>,
}

fn save() -> Save {
    Save {
        entity_id: i64::MIN,
        player_name: Some("Ada".to_owned()),
        max_hp: f32::INFINITY,
        team: Team::Blue,
        grade: 'é',
        best: None,
        place: Place { x: 1.0, y: 0.5 },
        items: vec![Item { name: "rope".to_owned(), count: 2 }],
        steps: vec![-1, 1],
        undo: vec![3, 2, 1],
        seen: [(7, true)].into(),
    }
}

fn show(object: &Object) -> Result<String, Error> {
    object.class()?.method::<(), String>("Show")?.call(object, ())
}

#[test]
fn data_crosses_both_ways_and_to_another_runtime() -> Result<()> {
    in_every_mode(|options| {
        let (game, next) = (Guest::game(options.clone())?, Guest::game(options)?);
        let object = game.assembly.class("Save")?.object_from(&save())?;
        let wanted = "-9223372036854775808 Ada Infinity Blue é  <1, 0.5> Item { Name = rope, Count = 2 } -1 3 True 3";
        assert_eq!(show(&object)?, wanted);
        assert_eq!(object.deserialize::<Save>()?, save());
        assert_eq!(show(&next.assembly.class("NewSave")?.object_from(&object)?)?, "Infinity rope new");

        let loose = json!({"a": [1, 2.5, "three", null], "b": {"c": true}});
        assert_eq!(game.vm.class_of::<Object>()?.object_from(&loose)?.deserialize::<serde_json::Value>()?, loose);
        assert_eq!(game.assembly.class("Vec")?.object_from(&[1, 2])?.deserialize::<Place>()?, Place { x: 1.0, y: 2.0 });
        Ok(())
    })
}

#[test]
fn data_that_does_not_fit_names_the_cause() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let class = |name| game.assembly.class(name).unwrap();
    let build = |name, data| class(name).object_from(&data).unwrap_err().to_string();
    let read = |object: Object| object.deserialize::<serde_json::Value>().unwrap_err().to_string();
    let causes = [
        build("Save", json!({"steps": [200]})),
        build("Save", json!({"team": "Green"})),
        build("Save", json!({"lives": null})),
        build("Save", json!({"items": [{"count": 1.5}]})),
        build("Actor", json!({})),
        read(game.call::<(), _>("Ring.Make", ())?),
        read(class("Dated").constructor::<()>()?.call(())?),
    ];
    insta::assert_snapshot!(causes.join("\n"), @r#"
    in Save.Steps: 200 does not fit sbyte
    in Save.Team: "Green" does not fit Team
    in Save.Lives: null does not fit int
    in Item.Count: 1.5 does not fit int
    an object of type Actor cannot be made from data
    in Ring.Next: the data has a cycle, or nests more than 64 deep
    in Dated.When: a value of type DateTime is not data. Mark its field [NonSerialized]
    "#);
    let handle = game.vm.base_library().class("System.RuntimeTypeHandle")?;
    assert_fails!(handle.object_from(&[8]), Error::Conversion(_));
    assert_fails!(game.vm.new_object("text")?.deserialize::<Save>(), Error::Conversion(_));
    Ok(())
}
