//! Takes one method through the stages of translation.

use bumpalo::Bump;
use interp_bytecode::{Body, Instr, MethodId};

use crate::assemble::{Assembled, assemble};
use crate::error::{BodyError, BodyResult, Result};
use crate::il::Method;
use crate::import::Importer;
use crate::lower::lower;

/// What bytecode cannot express becomes an `unsupported` instruction. Only damage is an error.
pub fn translate(importer: &mut Importer, id: MethodId, with_offsets: bool) -> Result<Assembled> {
    match translate_supported(importer, id, with_offsets) {
        Ok(assembled) => Ok(assembled),
        Err(BodyError::Unsupported(reason)) => unsupported(importer, id, reason),
        Err(BodyError::Fatal(error)) => Err(error),
    }
}

fn translate_supported(importer: &mut Importer, id: MethodId, with_offsets: bool) -> BodyResult<Assembled> {
    let (bytes, scratch) = (importer.body_bytes(id)?, Bump::with_capacity(Body::SCRATCH_SIZE));
    let method = Method::read(importer, id, bytes, &scratch)?;
    let lowered = lower(importer, &method)?;
    assemble(&method, lowered, importer, with_offsets)
}

fn unsupported(importer: &mut Importer, id: MethodId, reason: &str) -> Result<Assembled> {
    let (receiver, signature) = importer.receiver_and_signature(id)?;
    let arguments = [receiver.as_slice(), &signature.params].concat();
    let registers = arguments.into_iter().map(|ty| importer.register_type(ty)).collect();
    let code = vec![Instr::Unsupported { reason: importer.names.shared(reason) }];
    Ok(Assembled { body: Body { registers, code, ..Body::default() }, offsets: Vec::new() })
}
