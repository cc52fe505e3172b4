//! Stored statics come from a file, so the runtime checks them.

use anyhow::Result;
use interp_bytecode::{Module, Section, assemble, write};
use interp_runtime::stored::{Graph, Node, Step, Store, TypeName, TypePart, Value, cache_section, encode_section};

use crate::{Folder, STATIC_STATE, assert_has};

const PROGRAM: &str = r#"module App
entry Program::Main
class Data {
    field public static any: object
    field public static text: string
    field public static number: i64
    field public own: i64
    method static .cctor() {
        text: string = string "constructed"
        static.set Data::any, text
        return
    }
}
class explicit Union {
    field public text: string at 0
    field public bytes: u8[] at 0
}
class Program {
    method static Main() {
        any: object = static.get Data::any
        call System.Console::WriteLine(object), any
        return
    }
}"#;

fn named(assembly: &str, name: &str, arguments: u32) -> TypePart {
    TypePart::Named { assembly: assembly.into(), name: name.into(), arguments }
}

/// Stores `value` in a field of `Data`. Type 1 is `ty`, and object 0 is `node`.
fn graph(field: &str, value: Value, ty: &[TypePart], node: Node) -> Graph {
    let class = TypeName(vec![named("App", "Data", 0)]);
    Graph {
        types: vec![class.clone(), TypeName(ty.to_vec())],
        class,
        paths: vec![vec![Step::Field { owner: 0, name: field.into() }], Vec::new()],
        statics: vec![Store { element: 0, path: 0, value }],
        objects: vec![node],
    }
}

fn with_section(name: &str, graph: &Graph) -> Result<Folder> {
    let (folder, mut module) = (Folder::empty()?, assemble(PROGRAM)?);
    let (is_cache, content) = (name != Section::STATICS, encode_section([graph]));
    module.sections.push(Section { name: name.into(), is_cache, content });
    std::fs::write(folder.path("app.bc"), write(&module))?;
    Ok(folder)
}

const FIRST: Value = Value::Object { object: 0 };

fn holding(ty: &[TypePart]) -> Graph {
    graph("any", FIRST, ty, Node::Instance { class: 1, stores: Vec::new() })
}

#[test]
fn a_graph_takes_the_place_of_the_constructor() -> Result<()> {
    let folder = with_section(Section::STATICS, &holding(&[named("App", "Data", 0)]))?;
    assert_eq!(folder.output("run app.bc")?, "Data\n");
    Ok(())
}

#[test]
fn a_cache_needs_trust_and_the_same_base_library() -> Result<()> {
    let list = holding(&[named("", "System.Int32", 0), named("", "System.Collections.Generic.List`1", 1)]);
    let folder = with_section(&cache_section(&Module::open_trusted(interp_corelib::IMAGE)?), &list)?;
    assert_eq!(folder.output("run app.bc")?, "constructed\n");
    assert_has(&folder.output("run app.bc --allow-unsafe")?, "List`1");
    assert_eq!(with_section("statics.0.0", &list)?.output("run app.bc --allow-unsafe")?, "constructed\n");
    Ok(())
}

#[test]
fn a_graph_that_does_not_fit_is_an_error() -> Result<()> {
    let library = |name| named("", name, 0);
    let (integer, bits) = ([library("System.Int32")], Value::Bits { bits: 8 });
    let boxed = || Node::Instance { class: 1, stores: Vec::new() };
    let array = |element, length, bytes: &[u8], stores| {
        let node = Node::Array { class: 1, lengths: vec![length], bytes: bytes.into(), stores };
        graph("any", FIRST, &[library(element), TypePart::Array], node)
    };
    let past_the_end = vec![Store { element: 1, path: 1, value: bits.clone() }];
    let shared = Node::Shared { owner: 1, field: "firstFree".into() };
    let stores = vec![Store { element: 0, path: 1, value: FIRST }];
    let mut overlapping = graph("any", FIRST, &[named("App", "Union", 0)], Node::Instance { class: 1, stores });
    overlapping.paths[1] = vec![Step::Field { owner: 1, name: "text".into() }];
    for (graph, complaint) in [
        (overlapping, "may not hold Union.text"),
        (graph("any", bits.clone(), &integer, boxed()), "not of type object"),
        (graph("text", FIRST, &integer, boxed()), "not of type string"),
        (graph("number", FIRST, &integer, boxed()), "not of type long"),
        (graph("own", bits, &integer, boxed()), "not a static"),
        (graph("any", Value::Object { object: 1 }, &integer, boxed()), "an object's index"),
        (graph("any", FIRST, &[library("System.Text.StringBuilder")], shared), "may not hold"),
        (holding(&[library("System.Text.StringBuilder")]), "may not hold"),
        (holding(&[library("System.String")]), "may not hold"),
        (holding(&[library("Interp.RuntimeType")]), "may not hold"),
        (holding(&[library("System.String"), named("", "System.Nullable`1", 1)]), "may not hold"),
        (holding(&[TypePart::Array]), "a type's name"),
        (array("System.String", 1, &[1; 8], Vec::new()), "the bytes do not fit"),
        (array("System.Int32", 1, &[1; 5], Vec::new()), "the bytes do not fit"),
        (array("System.Int32", u32::MAX, &[], Vec::new()), "an array's length"),
        (array("System.Int32", 1, &[], past_the_end), "an element's index"),
    ] {
        assert_has(&with_section(Section::STATICS, &graph)?.failure("run app.bc")?, complaint);
    }
    Ok(())
}

#[test]
fn damaged_statics_never_crash_the_runtime() -> Result<()> {
    let folder = Folder::with(STATIC_STATE)?;
    folder.build("--trim --preinit app.dll")?;
    let (intact, mut random) = (Module::open(folder.read("app.bc")?.into())?.to_data()?, fastrand::Rng::with_seed(1));
    for round in 0..25 {
        let mut module = intact.clone();
        let section = module.sections.iter_mut().find(|it| it.name == Section::STATICS).expect("statics are stored");
        for _ in 0..3 {
            let at = random.usize(..section.content.len());
            section.content[at] = random.u8(..8);
        }
        std::fs::write(folder.path("damaged.bc"), write(&module))?;
        let outcome = folder.interp("run damaged.bc")?;
        assert!(matches!(outcome.status.code(), Some(0 | 134)), "round {round}: {} {}", outcome.status, outcome.stderr);
    }
    Ok(())
}
