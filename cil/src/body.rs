//! Takes one method through the stages of translation.

use interp_bytecode::{Body, Instr, MethodId};

use crate::assemble::{Assembled, assemble};
use crate::error::{BodyError, BodyResult, Result};
use crate::il::Method;
use crate::import::Importer;
use crate::lower::lower;

/// What bytecode cannot express becomes an `unsupported` instruction. Only damage is an error.
pub fn translate(importer: &mut Importer, id: MethodId) -> Result<Assembled> {
    match translate_supported(importer, id) {
        Ok(assembled) => Ok(assembled),
        Err(BodyError::Unsupported(reason)) => unsupported(importer, id, reason),
        Err(BodyError::Fatal(error)) => Err(error),
    }
}

fn translate_supported(importer: &mut Importer, id: MethodId) -> BodyResult<Assembled> {
    let bytes = importer.body_bytes(id)?;
    let method = Method::read(importer, id, bytes)?;
    let lowered = lower(importer, &method)?;
    assemble(&method, lowered, importer)
}

fn unsupported(importer: &mut Importer, id: MethodId, reason: &str) -> Result<Assembled> {
    let registers = importer.arguments(id)?.into_iter().map(|ty| importer.register_type(ty)).collect();
    let code = vec![Instr::Unsupported { reason: importer.builder.name(reason) }];
    Ok(Assembled { body: Body { registers, code, ..Body::default() }, offsets: Vec::new() })
}
