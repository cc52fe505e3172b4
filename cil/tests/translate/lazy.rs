//! An assembly that is translated as it is used gives the same records as one that is translated whole.

use std::collections::BTreeSet;

use interp_bytecode::*;
use interp_cil::{Bytes, CilError, translate};

use crate::{CORELIB, DEBUG, DEBUG_PDB, RELEASE, RELEASE_PDB, samples, start_of_getter, text};

fn open(assembly: &[u8], pdb: Option<&'static [u8]>) -> Module {
    interp_cil::open(Box::new(assembly.to_vec()), pdb.map(|pdb| Box::new(pdb) as Bytes)).unwrap()
}

/// The records that have been given ids so far.
fn table<T>(get: impl Fn(u32) -> Result<T, FormatError>) -> Vec<T> {
    (0..).map_while(|id| get(id).ok()).collect()
}

/// Asks for the last method's body first and for the first class last, which is the reverse of what `translate` does.
fn read_backwards(module: &Module) -> ModuleData {
    let mut data = ModuleData { header: module.header().clone(), ..ModuleData::default() };
    let mut keep = |id: &mut Option<DetailsId>| {
        data.details.push(module.details(id.unwrap()).unwrap());
        *id = Some(DetailsId(data.details.len() as u32 - 1));
    };
    for id in (0..module.method_count()).rev() {
        let mut method = module.method(MethodId(id)).unwrap();
        if let Some(body) = &mut method.body {
            data.bodies.push(Body { lines: module.lines(*body).unwrap(), ..module.body(*body).unwrap() });
            *body = BodyId(data.bodies.len() as u32 - 1);
        }
        module.signature(method.signature).unwrap();
        keep(&mut method.details);
        data.methods.push(method);
    }
    data.methods.reverse();
    data.fields = table(|id| module.field(FieldId(id)));
    data.classes = table(|id| module.class(ClassId(id)));
    data.fields.iter_mut().for_each(|field| keep(&mut field.details));
    data.classes.iter_mut().rev().for_each(|class| keep(&mut class.details));
    keep(&mut data.header.details);
    ModuleData {
        signatures: table(|id| module.signature(SignatureId(id))),
        types: table(|id| module.ty(TypeId(id))),
        names: table(|id| module.name(NameId(id)).map(str::to_owned)),
        literals: table(|id| module.literal(LiteralId(id))),
        blobs: table(|id| module.blob(BlobId(id)).map(<[u8]>::to_vec)),
        field_refs: table(|id| module.field_ref(FieldRefId(id))),
        method_refs: table(|id| module.method_ref(MethodRefId(id))),
        ..data
    }
}

fn method_named(module: &Module, name: &str) -> MethodDef {
    let methods = table(|id| module.method(MethodId(id)));
    methods.into_iter().find(|method| module.name(method.name) == Ok(name)).unwrap()
}

#[test]
fn the_order_of_reading_changes_no_record() {
    for (assembly, pdb) in [(RELEASE, Some(RELEASE_PDB)), (DEBUG, Some(DEBUG_PDB)), (CORELIB, None)] {
        let mut whole = translate(assembly, pdb).unwrap();
        whole.details[whole.header.details.unwrap().index()].value_types.clear();
        assert!(write(&read_backwards(&open(assembly, pdb))) == write(&whole));
    }
}

#[test]
fn value_types_are_known_whatever_has_been_read() {
    let whole = samples();
    let listed = &whole.details[whole.header.details.unwrap().index()].value_types;
    let name = |&ty: &TypeId| match whole.types[ty.index()] {
        Type::Extern { name, .. } => text(&whole, name),
        _ => panic!("a class of another assembly"),
    };
    let expected: BTreeSet<_> = listed.iter().map(name).collect();
    assert!(expected.contains("System.Span`1"), "{expected:?}");

    let module = open(RELEASE, None);
    let base = module.class(module.find_class("Samples.Four").unwrap().unwrap()).unwrap().base.unwrap();
    assert_eq!(module.takes_for_value_type(base), Ok(false));
    let mut found = BTreeSet::new();
    for id in (0..module.type_count()).map(TypeId) {
        if let (Ok(Type::Extern { name, .. }), Ok(true)) = (module.ty(id), module.takes_for_value_type(id)) {
            found.insert(module.name(name).unwrap());
        }
    }
    assert_eq!(found, expected);
}

#[test]
fn every_class_is_found_by_its_full_name_alone() {
    let (whole, module) = (translate(CORELIB, None).unwrap(), open(CORELIB, None));
    for (id, class) in (0..).map(ClassId).zip(&whole.classes) {
        assert_eq!(module.find_class(text(&whole, class.name)), Ok(Some(id)));
    }
    for absent in ["", "Enumerator", "String", "Other.String", "System+String", "System.Absent"] {
        assert_eq!(module.find_class(absent), Ok(None));
    }
}

#[test]
fn one_method_costs_only_its_own_types() {
    let module = open(CORELIB, None);
    let class = module.class(module.find_class("System.Math").unwrap().unwrap()).unwrap();
    let mut methods = class.methods.map(|id| module.method(MethodId(id)).unwrap());
    module.body(methods.find_map(|method| method.body).unwrap()).unwrap();
    assert!(module.type_count() < 50, "{} types", module.type_count());
}

#[test]
fn tables_that_are_not_marked_as_sorted_give_the_same_module() {
    const SORTED_BY_ROSLYN: [u8; 8] = 0x1600_3301_fa00_u64.to_le_bytes();
    let mut file = RELEASE.to_vec();
    let mask = file.windows(8).position(|bytes| bytes == SORTED_BY_ROSLYN).unwrap();
    file[mask..][..8].fill(0);
    assert_eq!(translate(&file, None), translate(RELEASE, None));
}

#[test]
fn a_damaged_body_fails_only_itself() {
    const NO_SUCH_OPCODE: u8 = 0xa6;
    let mut file = RELEASE.to_vec();
    file[start_of_getter()] = NO_SUCH_OPCODE;
    let cause = translate(&file, None).unwrap_err();
    assert!(matches!(cause, CilError::Malformed { .. }));

    let module = open(&file, None);
    assert!(module.body(method_named(&module, "SumTo").body.unwrap()).is_ok());
    let mut bodies = table(|id| module.method(MethodId(id))).into_iter().filter_map(|method| method.body);
    let damaged = bodies.find(|&id| module.body(id).is_err()).unwrap();
    let expected = format!("{}: {cause}", module.name(module.header().name).unwrap());
    assert_eq!(module.body(damaged).unwrap_err().to_string(), expected);
    assert_eq!(module.to_data().unwrap_err().to_string(), expected);
}

#[test]
fn a_reference_assembly_is_refused_at_once() {
    let opened = interp_cil::open(Box::new(include_bytes!("../samples/reference.dll")), None);
    assert_eq!(opened.err(), Some(CilError::ReferenceAssembly));
}

#[test]
fn heads_agree_with_records_in_an_assembly_and_in_its_file() {
    for module in [open(RELEASE, None), open(RELEASE, None).into_file().unwrap()] {
        let head = |name, flags| MemberHead { name: module.name(name).unwrap().as_bytes(), flags };
        let fields = table(|id| module.field(FieldId(id)).map(|field| head(field.name, field.flags)));
        let methods = table(|id| module.method(MethodId(id)).map(|method| head(method.name, method.flags)));
        assert!(!fields.is_empty() && !methods.is_empty());
        assert_eq!(table(|id| module.field_head(FieldId(id))), fields);
        assert_eq!(table(|id| module.method_head(MethodId(id))), methods);
    }
}

#[test]
fn byref_marks_alone_are_those_that_a_file_has_in_its_details() {
    let marks = |module: Module| {
        let of_method =
            |method: MethodDef| method.details.map(|id| module.byref_marks(id).unwrap()).unwrap_or_default();
        table(|id| module.method(MethodId(id)).map(of_method))
    };
    let alone = marks(open(RELEASE, None));
    assert!(alone.iter().any(|marks| marks.unscoped_this));
    assert!(alone.iter().flat_map(|marks| &marks.params).any(|param| param.scope == Scope::Scoped));
    assert_eq!(alone, marks(open(RELEASE, None).into_file().unwrap()));
}

#[test]
fn a_glance_admits_getters_and_no_method_that_branches_or_throws() {
    let module = open(RELEASE, None);
    let mut getters = 0;
    for id in table(|id| module.method(MethodId(id))).into_iter().filter_map(|method| method.body) {
        let (may_be_accessor, code) = (module.may_be_accessor(id).unwrap().unwrap(), module.body(id).unwrap().code);
        if code.iter().any(|instr| matches!(instr, Instr::Branch { .. } | Instr::Switch { .. } | Instr::Throw { .. })) {
            assert!(!may_be_accessor, "{code:?}");
        } else if let [Instr::FieldGet { .. }, Instr::Return { .. }] = code[..] {
            assert!(may_be_accessor, "{code:?}");
            getters += 1;
        }
    }
    assert!(getters > 0);
}
