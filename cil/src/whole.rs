//! Asks the translator for every record of an assembly.

use bumpalo::Bump;
use interp_bytecode::{BodyId, ClassId, Details, DetailsId, FieldId, MethodId, ModuleData};

use crate::assemble::Assembled;
use crate::body;
use crate::error::{CilError, Result};
use crate::import::{Importer, code_units};
use crate::lines::Lines;
use crate::metadata::{Image, Metadata, Table};

/// Translates a whole assembly. Line numbers come from the portable PDB built with it, if that is `pdb` or is embedded.
///
/// What bytecode cannot express becomes an `unsupported` instruction, and the rest still translates.
pub fn translate(assembly: &[u8], pdb: Option<&[u8]>) -> std::result::Result<ModuleData, CilError> {
    let (arena, image) = (Bump::new(), Image::parse(assembly)?);
    let metadata = Metadata::parse(image.metadata()?)?;
    let mut importer = Importer::new(image, &metadata, &arena)?;
    importer.require_code()?;
    let mut data = read_declarations(&mut importer)?;
    let mut lines = Lines::Unopened(pdb);
    for (id, method) in (0..).map(MethodId).zip(&mut data.methods) {
        if method.body.is_some() {
            let with_offsets = !lines.are_absent(&importer);
            let Assembled { mut body, offsets } = body::translate(&mut importer, id, with_offsets)?;
            body.lines = lines.of(&mut importer, id, &offsets)?;
            method.body = Some(BodyId(data.bodies.len() as u32));
            data.bodies.push(body);
        }
    }
    Ok(with_shared_tables(data, importer))
}

/// Translates an assembly's declarations, and none of its code. A reference assembly has nothing more.
pub fn declarations(assembly: &[u8]) -> std::result::Result<ModuleData, CilError> {
    let (arena, image) = (Bump::new(), Image::parse(assembly)?);
    let metadata = Metadata::parse(image.metadata()?)?;
    let mut importer = Importer::new(image, &metadata, &arena)?;
    let mut data = read_declarations(&mut importer)?;
    data.methods.iter_mut().for_each(|method| method.body = None);
    Ok(with_shared_tables(data, importer))
}

/// Fills the header, classes, fields, methods and details. The bodies are left to be made and numbered.
fn read_declarations(importer: &mut Importer) -> Result<ModuleData> {
    // Each name will be copied out of the file, and many rows may have the same.
    importer.names.share_all();
    let metadata = importer.metadata;
    let mut data = ModuleData { header: importer.header()?, ..ModuleData::default() };
    let own = Details { value_types: importer.value_types()?, ..importer.module_details()? };
    data.header.details = Some(DetailsId(0));
    data.details.push(own);
    let mut keep = |details: Details| {
        if details == Details::default() {
            return None;
        }
        data.details.push(details);
        Some(DetailsId(data.details.len() as u32 - 1))
    };
    for id in (0..metadata.count(Table::TypeDef) as u32).map(ClassId) {
        let mut class = importer.class_def(id)?;
        class.details = keep(importer.class_details(id)?);
        data.classes.push(class);
    }
    for id in (0..metadata.count(Table::Field) as u32).map(FieldId) {
        let mut field = importer.field_def(id)?.clone();
        field.details = keep(importer.field_details(id)?);
        data.fields.push(field);
    }
    for id in (0..metadata.count(Table::MethodDef) as u32).map(MethodId) {
        let mut method = importer.method_def(id)?;
        importer.signature(method.signature)?;
        method.details = keep(importer.method_details(id)?);
        data.methods.push(method);
    }
    Ok(data)
}

fn with_shared_tables(data: ModuleData, importer: Importer) -> ModuleData {
    let ModuleData { types, signatures, field_refs, method_refs, .. } = importer.builder.finish();
    let names = importer.names.all().iter().map(|&name| name.to_owned()).collect();
    let literals = importer.literals.all().iter().copied().map(code_units).collect();
    let blobs = importer.blobs.all().iter().map(|blob| blob.to_vec()).collect();
    ModuleData { names, literals, blobs, types, signatures, field_refs, method_refs, ..data }
}
