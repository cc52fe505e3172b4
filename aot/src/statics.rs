//! A module's stored statics, decoded while a build works on them.

use interp_bytecode::{ModuleData, Section};
use interp_runtime::Fault;
use interp_runtime::stored::{Graph, decode_section, encode_section};

#[derive(Default)]
pub struct StoredStatics {
    /// These stand in for their constructors on any base library.
    pub portable: Vec<Graph>,
    /// These hold the insides of the present base library, so their constructors stay.
    pub cached: Vec<Graph>,
}

impl StoredStatics {
    /// Takes out what an earlier build stored.
    pub fn take_earlier(&mut self, module: &mut ModuleData) -> Result<(), Fault> {
        self.portable.extend(decode_section(&take_section(module, Section::STATICS))?);
        Ok(())
    }

    pub fn put(&self, module: &mut ModuleData, cache_name: &str) {
        for (name, is_cache, graphs) in [(Section::STATICS, false, &self.portable), (cache_name, true, &self.cached)] {
            if !graphs.is_empty() {
                module.sections.push(Section { name: name.to_owned(), is_cache, content: encode_section(graphs) });
            }
        }
    }
}

/// Removes a section, and gives its content, which is empty if there was none.
pub fn take_section(module: &mut ModuleData, name: &str) -> Vec<u8> {
    let found: Vec<_> = module.sections.extract_if(.., |section| section.name == name).collect();
    found.into_iter().next().map(|section| section.content).unwrap_or_default()
}
