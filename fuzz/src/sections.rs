//! What a built file carries beside its code. Machine code is trusted, so it is left out.

use interp_bytecode::{Module, Section, write};
use interp_profiler::SavedProfile;

use crate::verifier::{lower_all, new_runtime};

/// Loads the linked assemblies and applies the profile, whose own checksum is first put right.
pub fn take_up(module: &Module) {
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
        runtime.adopt_profile(profile);
        runtime.anticipate();
        lower_all(&runtime, assembly).ok();
    }
}

/// The same file with a profile of all its methods.
pub fn with_sections(file: &[u8]) -> Vec<u8> {
    let runtime = new_runtime();
    let assembly = runtime.load_bytes(file.to_vec()).expect("the seed loads");
    lower_all(&runtime, assembly).expect("the seed is sound");
    let mut data = assembly.module.to_data().expect("the seed is sound");
    let content = runtime.record_profile().write();
    data.sections.push(Section { name: SavedProfile::SECTION.into(), is_cache: true, content });
    write(&data)
}
