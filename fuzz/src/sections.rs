//! What a built file carries beside its code. Machine code is trusted, so it is left out.

use interp_bytecode::{Module, Section, write};
use interp_profiler::SavedProfile;
use interp_runtime::stored::{Graph, Node, Step, Store, TypeName, TypePart, Value, decode_section, encode_section};

use crate::verifier::{lower_all, new_runtime};

/// Decodes the statics, loads the linked assemblies, and applies the profile, whose own checksum is first put right.
pub fn take_up(module: &Module) {
    if let Some(Ok(graphs)) = module.section(Section::STATICS).map(decode_section) {
        assert!(decode_section(&encode_section(&graphs)) == Ok(graphs), "the statics changed on the way through");
    }
    let profile = module.section(SavedProfile::SECTION).and_then(|content| {
        let (preamble, body) = content.split_at_checked(12)?;
        SavedProfile::read(&[&preamble[..8], &crc32fast::hash(body).to_le_bytes(), body].concat()).ok()
    });
    if profile.is_none() && module.linked().next().is_none() {
        return;
    }
    let runtime = new_runtime();
    let Ok(assembly) = runtime.load_bytes(module.bytes().to_vec()) else { return };
    if runtime.with_linked(assembly).is_ok()
        && let Some(profile) = profile
    {
        runtime.training.adopt_profile(profile);
        runtime.training.anticipate();
        lower_all(&runtime, assembly).ok();
    }
}

fn sample_statics() -> Graph {
    let named = TypePart::Named { assembly: "App".into(), name: "Data".into(), arguments: 0 };
    let store = |value| Store { element: 0, path: 0, value };
    Graph {
        class: TypeName(vec![named.clone()]),
        types: vec![TypeName(vec![named, TypePart::Array])],
        paths: vec![vec![Step::Field { owner: 0, name: "items".into() }, Step::Element { index: 1 }]],
        statics: vec![store(Value::Object { object: 0 })],
        objects: vec![
            Node::Instance { class: 0, stores: vec![store(Value::Bits { bits: 7 })] },
            Node::Array { class: 0, lengths: vec![2], bytes: vec![1, 2], stores: Vec::new() },
        ],
    }
}

/// The same file with statics, and a profile of all its methods.
pub fn with_sections(file: &[u8]) -> Vec<u8> {
    let runtime = new_runtime();
    let assembly = runtime.load_bytes(file.to_vec()).expect("the seed loads");
    lower_all(&runtime, assembly).expect("the seed is sound");
    let mut data = assembly.module.to_data().expect("the seed is sound");
    let content = interp_runtime::saved::record_profile(&runtime).write();
    data.sections.push(Section { name: SavedProfile::SECTION.into(), is_cache: true, content });
    let content = encode_section([&sample_statics()]);
    data.sections.push(Section { name: Section::STATICS.into(), is_cache: false, content });
    write(&data)
}
