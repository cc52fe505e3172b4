//! A reader refuses its input, or gives a module that survives being written and read again.

use interp_bytecode::{
    ClassId, FieldId, FormatError, MethodId, Module, ModuleData, TypeId, assemble, disassemble, is_bytecode, write,
};
use interp_cil::translate;

use crate::seeds::SAMPLES;

/// Opens a `.bc` file after putting its length and checksums right, so that a change is not caught by those.
pub fn open_resealed(input: &[u8]) -> Result<Module, FormatError> {
    let mut bytes = input.to_vec();
    // A linked assembly is a whole file within the file, and is sealed first.
    for start in (0..input.len()).rev().filter(|&start| is_bytecode(&input[start..])) {
        let Some((preamble, rest)) = bytes[start..].split_first_chunk_mut::<16>() else { continue };
        let [.., length, checksum] = preamble.as_chunks_mut::<4>().0 else { unreachable!("there are four words") };
        if start == 0 {
            *length = (input.len() as u32).to_le_bytes();
        }
        let covered = (u32::from_le_bytes(*length) as usize).saturating_sub(16).min(rest.len());
        *checksum = crc32fast::hash(&rest[..covered]).to_le_bytes();
    }
    Module::open(bytes.into())
}

fn reopened(data: &ModuleData) -> Module {
    Module::open(write(data).into()).expect("what is written can be opened")
}

fn assert_survives_as_text(module: &Module) {
    let text = match disassemble(module) {
        Err(FormatError::TextTooLong { .. }) => return,
        outcome => outcome.expect("what is written can be printed"),
    };
    let again = assemble(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert!(write(&again) == module.bytes(), "the bytes changed on the way through\n{text}");
}

pub fn binary(input: &[u8]) -> bool {
    let Ok(module) = open_resealed(input) else { return false };
    if let Ok(Some(class)) = module.find_class("Outer") {
        assert!(class.0 < module.class_count());
    }
    crate::sections::take_up(&module);
    if disassemble(&module).is_err() {
        return false;
    }
    assert_survives_as_text(&reopened(&module.to_data().expect("what was printed can be decoded")));
    true
}

pub fn text(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    let error = match assemble(text) {
        Ok(data) => {
            assert_survives_as_text(&reopened(&data));
            return true;
        }
        Err(error) => error,
    };
    let text = text.replace("\r\n", "\n");
    let line = text.split(['\n', '\r']).nth(error.line - 1).expect("an error is on a line of the text");
    assert!(error.column <= line.chars().count() + 1, "{error} in\n{text}");
    false
}

/// The reader of `.bc` files is the one that checks some limits, so it may still refuse the translation.
pub fn assembly(input: &[u8]) -> bool {
    let pdb = &SAMPLES[0][1];
    let is_sound = translate(input, Some(pdb)).is_ok_and(|data| disassemble(&reopened(&data)).is_ok());
    let lazy = interp_cil::open(Box::new(input.to_vec()), Some(Box::new(pdb.clone())));
    let refusals = lazy.map_or(1, |module| count_refusals(&module));
    assert!(!is_sound || refusals == 0, "what translates whole also does so a record at a time");
    is_sound
}

/// Asks for every definition and body, as a program might: backwards, and going on after each error.
fn count_refusals(module: &Module) -> usize {
    let details = |id: Option<_>| id.map_or(Ok(()), |id| module.details(id).map(drop));
    let read_method = |id| {
        let method = module.method(MethodId(id))?;
        if let Some(body) = method.body {
            let _ = module.body_size(body);
            module.body(body).and(module.lines(body))?;
        }
        module.signature(method.signature).and(details(method.details))
    };
    let read_class = |id| {
        let class = module.class(ClassId(id))?;
        module.find_class(module.name(class.name)?)?;
        class.fields.clone().try_for_each(|id| details(module.field(FieldId(id))?.details)).and(details(class.details))
    };
    let methods = (0..module.method_count()).rev().map(read_method);
    let classes = (0..module.class_count()).rev().map(read_class);
    let refusals = methods.chain(classes).chain([details(module.header().details)]).filter(Result::is_err).count();
    // A type that is past a limit may be one that the file has no use for.
    for id in (0..module.type_count()).map(TypeId) {
        let _ = module.ty(id).and(module.takes_for_value_type(id));
    }
    refusals
}

/// Whatever a PDB holds, it adds line numbers or it is ignored.
pub fn symbols(input: &[u8]) -> bool {
    let data = translate(&SAMPLES[0][0], Some(input)).expect("a PDB never fails its assembly");
    let data = reopened(&data).to_data().expect("a good assembly gives a good module");
    data.bodies.iter().any(|body| !body.lines.is_empty())
}
