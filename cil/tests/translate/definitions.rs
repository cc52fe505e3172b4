//! Classes, members and their details reach the module.

use std::collections::HashSet;

use interp_bytecode::{ClassDef, Constant, Instr, ModuleData, Primitive, Scope, Type};

use crate::{CORELIB, body, method, samples, text};

fn class<'m>(module: &'m ModuleData, name: &str) -> &'m ClassDef {
    module.classes.iter().find(|class| text(module, class.name) == name).unwrap()
}

#[test]
fn attributes_that_the_runtime_needs_become_fields() {
    let module = samples();
    assert_eq!(class(&module, "Samples.Four").inline_length, 4);
    assert!(class(&module, "Samples.Window").byref_like);
    let details = |name| &module.details[method(&module, name).details.unwrap().index()];
    assert!(details("get_First").unscoped_this);
    let [items, count] = &details("Take").params[..] else { panic!("two parameters") };
    assert_eq!((text(&module, items.name), items.scope, items.attributes.len()), ("items", Scope::Scoped, 1));
    assert_eq!(count.default, Some(Constant::Bits(Primitive::I32, 3)));
}

#[test]
fn other_attributes_and_events_are_kept() {
    let module = samples();
    let details = &module.details[class(&module, "Samples.Outer`1").details.unwrap().index()];
    assert_eq!(module.blobs[details.attributes[0].arguments.index()], b"\x01\0\x03old\0\0");
    assert_eq!(text(&module, module.methods[details.events[0].adder.unwrap().index()].name), "add_Changed");
}

#[test]
fn a_generic_class_names_its_own_field_through_its_parameters() {
    let module = samples();
    let Instr::FieldGet { field, .. } = body(&module, "Read").code[0] else { panic!("a field read") };
    let Type::Instance { generic, args } = &module.types[module.field_refs[field.index()].owner.index()] else {
        panic!("an instance")
    };
    let Type::Class(inner) = module.types[generic.index()] else { panic!("a class") };
    assert_eq!(text(&module, module.classes[inner.index()].name), "Samples.Outer`1+Inner");
    assert_eq!(module.types[args[0].index()], Type::ClassParam(0));
}

#[test]
fn the_module_initializer_is_found() {
    let module = samples();
    let initializer = &module.methods[module.header.initializer.unwrap().index()];
    assert_eq!(text(&module, module.classes[initializer.owner.index()].name), "<Module>");
}

#[test]
fn the_base_library_names_its_own_primitives_as_primitives() {
    let module = interp_cil::translate(CORELIB, None).unwrap();
    let base = class(&module, "System.ValueType").base.unwrap();
    assert_eq!(module.types[base.index()], Type::Primitive(Primitive::Object));
}

#[test]
fn lines_follow_the_source() {
    let module = samples();
    let source: Vec<_> = include_str!("../samples/Samples.cs").lines().map(str::trim).collect();
    let points = &body(&module, "SumTo").lines;
    let lines: Vec<_> = points.iter().map(|point| source[point.line as usize - 1]).collect();
    let header = "for (int i = 0; i < n; i++)";
    assert_eq!(lines, ["int total = 0;", header, "total += i;", header, "return total;"]);
    assert_eq!(text(&module, points[0].file), "samples/Samples.cs");
}

#[test]
fn names_and_literals_are_not_copied_for_each_use() {
    let module = interp_cil::translate(CORELIB, None).unwrap();
    assert_eq!(module.names.iter().collect::<HashSet<_>>().len(), module.names.len());
    // A constant lies in another heap than the code's literal of the same text.
    let mut literals = module.literals;
    literals.sort_unstable();
    assert!(literals.chunk_by(|a, b| a == b).all(|equal| equal.len() <= 2));
}
