//! Internal to `interp`: reads ECMA-335 assemblies and translates them to bytecode.
//!
//! `metadata` reads the file in place, and `import` turns its tokens and definitions into bytecode records.
//! Each method body then passes through `il` (decode, recognize idioms), `lower` (stack to registers)
//! and `assemble` (copy `finally` blocks, tidy, build the tables). No other assembly is ever consulted.

mod assemble;
mod condition;
mod error;
mod il;
mod import;
mod lower;
mod metadata;

use interp_bytecode::{Body, BodyId, Instr, MethodId, ModuleData};

pub use error::CilError;
use error::{BodyError, BodyResult, Result};
use import::Importer;
use metadata::{Image, Metadata, Pdb, Table};

/// The reason given in the bodies of Roslyn's inline-array helpers. Each call to one becomes an instruction.
pub const INLINE_ARRAY_HELPER: &str = "a direct call to an inline-array helper";

/// Translates a whole assembly. Line numbers come from the portable PDB built with it, if that is `pdb` or is embedded.
///
/// What bytecode cannot express becomes an `unsupported` instruction, and the rest still translates.
pub fn translate(assembly: &[u8], pdb: Option<&[u8]>) -> Result<ModuleData> {
    let image = Image::parse(assembly)?;
    let metadata = Metadata::parse(image.metadata()?)?;
    let given = pdb.and_then(|bytes| Pdb::matching(bytes, &image));
    let embedded = if given.is_none() { image.embedded_pdb() } else { None };
    let mut pdb = given.or_else(|| Pdb::matching(embedded.as_deref()?, &image));
    let mut importer = Importer::new(&image, &metadata)?;
    if importer.is_reference_assembly {
        return Err(CilError::ReferenceAssembly);
    }
    for index in 0..importer.builder.data.methods.len() {
        let method = MethodId(index as u32);
        let Some(bytes) = importer.body_bytes(method)? else { continue };
        let body = match translate_body(&mut importer, pdb.as_mut(), method, bytes) {
            Ok(body) => body,
            Err(BodyError::Unsupported(reason)) => unsupported_body(&mut importer, method, reason),
            Err(BodyError::Fatal(error)) => return Err(error),
        };
        let data = &mut importer.builder.data;
        data.methods[index].body = Some(BodyId(data.bodies.len() as u32));
        data.bodies.push(body);
    }
    importer.finish()
}

/// Translates an assembly's declarations, and none of its code. A reference assembly has nothing more.
pub fn declarations(assembly: &[u8]) -> Result<ModuleData> {
    let image = Image::parse(assembly)?;
    let metadata = Metadata::parse(image.metadata()?)?;
    Importer::new(&image, &metadata)?.finish()
}

fn translate_body(importer: &mut Importer, pdb: Option<&mut Pdb>, id: MethodId, bytes: &[u8]) -> BodyResult<Body> {
    let points = match pdb {
        Some(pdb) => {
            let stored = importer.metadata.nth(Table::MethodDef, id.index())?.token().index();
            pdb.sequence_points(MethodId(stored as u32), &mut importer.builder)
        }
        None => Vec::new(),
    };
    let method = il::Method::read(importer, id, bytes)?;
    let lowered = lower::lower(importer, &method)?;
    assemble::assemble(&method, lowered, &points, importer)
}

fn unsupported_body(importer: &mut Importer, id: MethodId, reason: &str) -> Body {
    let registers = importer.arguments(id).into_iter().map(|ty| importer.register_type(ty)).collect();
    Body { registers, code: vec![Instr::Unsupported { reason: importer.builder.name(reason) }], ..Body::default() }
}
