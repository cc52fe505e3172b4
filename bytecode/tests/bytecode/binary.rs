//! The writer's canonical form, and what the reader refuses.

use interp_bytecode::*;

use crate::{FEATURES, file, in_method, open, reseal};

fn complaint<T: std::fmt::Debug>(result: Result<T, FormatError>) -> &'static str {
    match result {
        Err(FormatError::Malformed { what, .. }) => what,
        other => panic!("expected a malformed record, got {other:?}"),
    }
}

#[test]
fn decoding_and_writing_again_changes_nothing() {
    let module = Module::open(file(FEATURES).into()).unwrap();
    assert_eq!(write(&module.to_data().unwrap()), module.bytes());
}

#[test]
fn an_excerpt_gives_the_records_that_were_read_and_the_file_gives_the_rest() {
    let text: String = (0..100).map(|number| format!("class Old{number} {{ }}\n")).collect();
    let module = Module::open(file(&text).into()).unwrap();
    let name_of = |module: &Module, id| Ok::<_, FormatError>(module.name(module.class(ClassId(id))?.name)?.to_owned());
    let excerpt = module.excerpt(|module| (0..100).step_by(3).try_for_each(|id| name_of(module, id).map(drop)));

    // With other names in the file, each name shows where it came from.
    let renamed = Module::open_with_excerpt(file(&text.replace("Old", "New")).leak(), excerpt.unwrap().leak()).unwrap();
    for id in 0..100 {
        assert_eq!(name_of(&renamed, id).unwrap(), format!("{}{id}", if id % 3 == 0 { "Old" } else { "New" }));
    }
}

#[test]
fn unused_and_repeated_records_leave_no_trace() {
    let mut data = assemble(&in_method("return")).unwrap();
    let before = write(&data);
    data.literals.push(vec![1]);
    data.types.push(Type::ClassParam(3));
    data.names.push("M".into());
    data.methods[0].name = NameId(data.names.len() as u32 - 1);
    data.details.push(Details::default());
    data.classes[0].details = Some(DetailsId(data.details.len() as u32 - 1));
    assert_eq!(write(&data), before);
}

#[test]
fn methods_are_put_in_the_order_of_their_classes() {
    let mut data = assemble("entry A::F\nclass A { method F() }\nclass B { method G() }").unwrap();
    let before = write(&data);
    data.methods.reverse();
    (data.classes[0].methods, data.classes[1].methods, data.header.entry) = (1..2, 0..1, Some(MethodId(1)));
    assert_eq!(write(&data), before);
}

#[test]
fn the_builder_gives_equal_values_one_id() {
    let mut builder = Builder::new();
    assert_eq!(["a", "b", "a"].map(|name| builder.name(name).0), [0, 1, 0]);
    assert_eq!([1, 1, 2].map(|index| builder.ty(Type::ClassParam(index)).0), [0, 0, 1]);
    assert_eq!(builder.finish().names, ["a", "b"]);
}

#[test]
fn primitives_have_consecutive_codes_and_are_found_by_class_name() {
    for code in 0..Primitive::ALL.len() {
        let primitive = Primitive::from_code(code as u8).unwrap();
        assert_eq!((primitive as usize, Primitive::from_class_name(primitive.class_name())), (code, Some(primitive)));
    }
}

#[test]
fn classes_are_found_by_name() {
    let module = open(&assemble("class M\nclass Z\nclass B\nclass M#1\nclass A").unwrap());
    let found = ["A", "B", "M", "Z", "", "C", "ZZ"].map(|name| module.find_class(name).unwrap().map(|id| id.0));
    assert_eq!(found, [Some(4), Some(2), Some(0), Some(1), None, None, None]);
}

#[test]
fn opening_names_the_cause() {
    let good = file(FEATURES);
    let refusal = |bytes: &[u8]| Module::open(bytes.to_vec().into()).unwrap_err();
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    assert_eq!(refusal(b""), FormatError::Empty);
    assert_eq!(refusal(b"MZ"), FormatError::NotBytecode);
    assert_eq!(refusal(&changed(4)), FormatError::NewerVersion { version: 3 });
    assert_eq!(refusal(&changed(good.len() - 1)), FormatError::BadChecksum);
    assert!(Module::open_trusted(changed(good.len() - 1).leak()).is_ok());
    for length in 1..good.len() {
        assert!(matches!(refusal(&good[..length]), FormatError::Truncated { .. }), "cut at {length}");
    }
}

#[test]
fn a_body_is_checked_against_its_own_sizes() {
    let refusal = |spoil: fn(&mut Body)| {
        let mut data = assemble(&in_method("L:\nreturn\nE:\ntry L to E fault a into a at L")).unwrap();
        spoil(&mut data.bodies[0]);
        complaint(open(&data).body(BodyId(0)))
    };
    assert_eq!(refusal(|body| body.code[0] = Instr::Throw { exception: Reg(1) }), "register (out of range)");
    assert_eq!(refusal(|body| body.code[0] = Instr::LocalClear { local: Local(0) }), "local (out of range)");
    assert_eq!(refusal(|body| body.code[0] = Instr::Jump { target: Label(1) }), "label (out of range)");
    assert_eq!(refusal(|body| body.code[0] = Instr::Zero { dst: Def(Reg(0)) }), "code (it can fall off its end)");
    assert_eq!(refusal(|body| body.code.clear()), "code (it can fall off its end)");
    assert_eq!(refusal(|body| body.handlers[0].end = Label(2)), "handler range");
    assert_eq!(refusal(|body| (body.handlers[0].start, body.handlers[0].end) = (Label(1), Label(0))), "handler range");
    assert_eq!(refusal(|body| body.registers[0] = TypeId(99)), "type index");
}

/// Overwrites the start of a table's record.
fn patched(text: &str, table: usize, record: usize, with: &[u8]) -> Module {
    let mut bytes = file(text);
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let start = word(word(16 + table * 8 + 4) + record * 4);
    bytes[start..start + with.len()].copy_from_slice(with);
    reseal(&mut bytes);
    Module::open(bytes.into()).unwrap()
}

#[test]
fn a_type_cannot_contain_itself_or_understate_its_size() {
    const TYPES: usize = 4;
    const SIGNATURES: usize = 5;
    const CYCLE: &str = "type (it refers to itself or a later type)";
    let array = "class C { field f: i32[] }";
    assert_eq!(complaint(patched(array, TYPES, 1, &[2, 2, 4, 1]).ty(TypeId(1))), CYCLE);
    assert_eq!(complaint(patched(array, TYPES, 1, &[1, 1]).ty(TypeId(1))), "type (wrong depth or size)");
    assert_eq!(complaint(patched("class C { field f: fn() }", SIGNATURES, 0, &[0, 0, 0, 1]).ty(TypeId(1))), CYCLE);
}

#[test]
fn a_count_is_checked_before_anything_is_allocated() {
    const BODIES: usize = 9;
    let module = patched(&in_method("return"), BODIES, 0, &[0xff, 0xff, 0xff, 0xff, 0x07]);
    assert_eq!(complaint(module.body(BodyId(0))), "count (more than the record holds)");
}

#[test]
fn a_class_cannot_reach_past_the_member_tables() {
    let mut data = assemble("class C { field f: i32 }").unwrap();
    data.classes[0].methods = 0..1;
    assert_eq!(complaint(open(&data).class(ClassId(0))), "class (method range)");
    data.classes[0].fields = 0..2;
    assert_eq!(complaint(open(&data).class(ClassId(0))), "class (field range)");
}

#[test]
fn types_past_the_limits_are_refused() {
    let refusal = |levels, wrap: fn(TypeId) -> Type| {
        let mut data = assemble("class C { field f: i32 }").unwrap();
        for _ in 0..levels {
            data.types.push(wrap(data.fields[0].ty));
            data.fields[0].ty = TypeId(data.types.len() as u32 - 1);
        }
        complaint(open(&data).to_data())
    };
    assert_eq!(refusal(MAX_TYPE_DEPTH, Type::Array), "type (nested too deeply)");
    assert_eq!(refusal(100_000, Type::Array), "type index");
    assert_eq!(refusal(60, |part| Type::Instance { generic: part, args: vec![part] }), "type (too large)");
}

#[test]
fn linked_assemblies_and_sections_are_read_in_place() {
    let module = Module::open(file(FEATURES).into()).unwrap();
    assert_eq!((module.section("two words"), module.section("notes")), (Some(&[1, 2][..]), None));
    let [(name, bytes)] = module.linked().collect::<Vec<_>>()[..] else { panic!("expected one linked assembly") };
    let linked = Module::open(bytes.to_vec().into()).unwrap();
    assert_eq!((name, linked.section("notes")), ("Engine", Some(&[0xff][..])));
}

#[test]
fn an_unknown_section_is_refused_unless_it_is_a_cache() {
    let mut data = assemble("section future cache x\"00\"").unwrap();
    assert!(Module::open(write(&data).into()).is_ok());
    data.sections[0].is_cache = false;
    assert_eq!(Module::open(write(&data).into()).unwrap_err(), FormatError::UnknownSection { name: "future".into() });
}

#[test]
fn a_linked_assembly_has_none_of_its_own() {
    let mut data = assemble("link").unwrap();
    data.linked[0] = data.clone();
    assert_eq!(complaint(open(&data).to_data()), "linked assembly (it has others linked in)");
}
