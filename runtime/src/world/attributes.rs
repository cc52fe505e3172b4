//! Recognizes custom attributes by name, without resolving them.

use interp_bytecode::{Attribute, DetailsId, FormatError, Type};

use super::AssemblyData;

impl AssemblyData {
    /// Whether one of this assembly's attributes is of the class with that full name.
    pub(crate) fn attribute_is(&self, attribute: &Attribute, wanted: &str) -> Result<bool, FormatError> {
        let module = &self.module;
        let name = match module.ty(module.method_ref(attribute.constructor)?.owner)? {
            Type::Class(id) => module.class(id)?.name,
            Type::Extern { name, .. } => name,
            _ => return Ok(false),
        };
        Ok(module.name(name)? == wanted)
    }

    /// Whether its calls of native code convert their arguments, or pass them as they lie.
    pub(crate) fn converts_for_native_code(&self) -> bool {
        const MARK: &str = "System.Runtime.CompilerServices.DisableRuntimeMarshallingAttribute";
        !self.has_attribute(self.module.header().details, MARK)
    }

    /// An attribute that cannot be read counts as absent.
    pub(crate) fn has_attribute(&self, details: Option<DetailsId>, wanted: &str) -> bool {
        let details = details.and_then(|id| self.module.details(id).ok());
        details
            .iter()
            .flat_map(|details| &details.attributes)
            .any(|it| matches!(self.attribute_is(it, wanted), Ok(true)))
    }
}
