//! Replaces the fixed sequences in which Roslyn uses a handle or a pointer with single, checkable operations.

use interp_bytecode::{BlobId, Number, TypeId};

use super::{Call, Conversion, IlOp, Method};
use crate::error::Result;
use crate::import::{Builtin, Callee, Field, Importer, TYPES, primitive_size};

pub(super) fn replace(method: &mut Method, importer: &mut Importer) -> Result<()> {
    for at in 0..method.ops.len() {
        if !matches!(
            method.ops[at],
            IlOp::TypeHandle(_) | IlOp::FieldHandle(_) | IlOp::FunctionAddr(_) | IlOp::StaticAddr(_) | IlOp::Convert(_)
        ) {
            continue;
        }
        match *method.straight(at, 3) {
            [IlOp::TypeHandle(ty), IlOp::Call(call), ..] if is(&call, Builtin::TypeFromHandle) => {
                method.replace(at, 2, IlOp::TypeOf(ty));
            }
            [IlOp::FieldHandle(Field { data: Some(data), .. }), IlOp::Call(call), ..] => {
                if is(&call, Builtin::InitializeArray) {
                    method.replace(at, 2, IlOp::InitArray(data));
                } else if let (Some(Builtin::CreateSpan(element)), Some(span)) =
                    (call.callee.builtin, call.callee.result)
                {
                    method.replace(at, 2, IlOp::DataSpan { span, element, data });
                }
            }
            [IlOp::FunctionAddr(target), IlOp::New(constructor), ..]
                if constructor.params == [TYPES.object, TYPES.isize] =>
            {
                method.replace(at, 2, IlOp::NewDelegate { ty: constructor.owner, method: target });
            }
            [IlOp::StaticAddr(Field { data: Some(data), .. }), IlOp::I32(length), IlOp::New(constructor)] => {
                if let Some(span) = data_span(importer, constructor, data, length)? {
                    method.replace(at, 3, span);
                }
            }
            // The same span, constructed in place at an address that is already on the stack.
            [IlOp::StaticAddr(Field { data: Some(data), .. }), IlOp::I32(length), IlOp::Call(call)] => {
                let store = IlOp::Store(call.callee.owner);
                if let Some(span) = data_span(importer, call.callee, data, length)? {
                    method.replace(at, 2, span);
                    method.ops[at + 2] = store;
                }
            }
            [IlOp::Convert(first @ Conversion { to: Number::F64, unsigned: true, .. }), IlOp::Convert(second), ..]
                if second == Conversion::plain(Number::F32) || second == Conversion::plain(Number::F64) =>
            {
                // The result goes first, where the scan will not fuse it with a third conversion.
                method.ops[at] = IlOp::Convert(Conversion { to: second.to, ..first });
                method.ops[at + 1] = IlOp::Nop;
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn is(call: &Call, builtin: Builtin) -> bool {
    call.callee.builtin == Some(builtin)
}

pub(super) fn span_element(constructor: &Callee) -> Option<TypeId> {
    match constructor.builtin {
        Some(Builtin::SpanFromPointer(element)) => Some(element),
        _ => None,
    }
}

/// The data may be longer than the span: a UTF-8 literal ends in a zero.
fn data_span(
    importer: &mut Importer,
    constructor: &Callee,
    data: BlobId,
    length: i32,
) -> Result<Option<IlOp<'static>>> {
    let span = constructor.owner;
    let Some(element) = span_element(constructor) else { return Ok(None) };
    if importer.class_name(span) != "System.ReadOnlySpan`1" {
        return Ok(None);
    }
    // The only other elements that Roslyn gives this form are one-byte enums.
    let size = primitive_size(importer.shape(element)).unwrap_or(1) * length as u32 as usize;
    let Some(bytes) = importer.blobs.all()[data.index()].get(..size) else {
        return Ok(None);
    };
    importer.allowance().spend(size)?;
    Ok(Some(IlOp::DataSpan { span, element, data: importer.blobs.add(bytes) }))
}
