//! Replaces the fixed sequences in which Roslyn uses a handle or a pointer with single, checkable operations.

use interp_bytecode::{BlobId, Number, TypeId};

use super::{Call, Conversion, Method, Op};
use crate::error::Result;
use crate::import::{Callee, Field, Importer, Intrinsic, primitive_size};

pub(super) fn replace(method: &mut Method, importer: &mut Importer) -> Result<()> {
    for at in 0..method.ops.len() {
        if !matches!(
            method.ops[at],
            Op::TypeHandle(_) | Op::FieldHandle(_) | Op::FunctionAddr(_) | Op::StaticAddr(_) | Op::Convert(_)
        ) {
            continue;
        }
        match *method.straight(at, 3) {
            [Op::TypeHandle(ty), Op::Call(ref call), ..] if is(call, Intrinsic::TypeFromHandle) => {
                method.replace(at, 2, Op::TypeOf(ty));
            }
            [Op::FieldHandle(Field { data: Some(data), .. }), Op::Call(ref call), ..] => {
                if is(call, Intrinsic::InitializeArray) {
                    method.replace(at, 2, Op::InitArray(data));
                } else if let (true, Some(span)) = (is(call, Intrinsic::CreateSpan), call.callee.result) {
                    method.replace(at, 2, Op::DataSpan { span, element: call.callee.reference.type_args[0], data });
                }
            }
            [Op::FunctionAddr(ref target), Op::New(ref constructor), ..]
                if constructor.params == [importer.common.object, importer.common.isize] =>
            {
                method.replace(at, 2, Op::NewDelegate { ty: constructor.reference.owner, method: target.clone() });
            }
            [Op::StaticAddr(Field { data: Some(data), .. }), Op::I32(length), Op::New(ref constructor)] => {
                if let Some(span) = data_span(importer, constructor, data, length)? {
                    method.replace(at, 3, span);
                }
            }
            // The same span, constructed in place at an address that is already on the stack.
            [Op::StaticAddr(Field { data: Some(data), .. }), Op::I32(length), Op::Call(ref call)] => {
                let store = Op::Store(call.callee.reference.owner);
                if let Some(span) = data_span(importer, &call.callee, data, length)? {
                    method.replace(at, 2, span);
                    method.ops[at + 2] = store;
                }
            }
            [Op::Convert(first @ Conversion { to: Number::F64, unsigned: true, .. }), Op::Convert(second), ..]
                if second == Conversion::plain(Number::F32) || second == Conversion::plain(Number::F64) =>
            {
                // The result goes first, where the scan will not fuse it with a third conversion.
                method.ops[at] = Op::Convert(Conversion { to: second.to, ..first });
                method.ops[at + 1] = Op::Nop;
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn is(call: &Call, intrinsic: Intrinsic) -> bool {
    call.callee.intrinsic == Some(intrinsic)
}

pub(super) fn span_element(constructor: &Callee) -> Option<TypeId> {
    match constructor.intrinsic {
        Some(Intrinsic::SpanFromPointer(element)) => Some(element),
        _ => None,
    }
}

/// The data may be longer than the span: a UTF-8 literal ends in a zero.
fn data_span(importer: &mut Importer, constructor: &Callee, data: BlobId, length: i32) -> Result<Option<Op>> {
    let span = constructor.reference.owner;
    let Some(element) = span_element(constructor).filter(|_| importer.class_name(span) == "System.ReadOnlySpan`1")
    else {
        return Ok(None);
    };
    // The only other elements that Roslyn gives this form are one-byte enums.
    let size = primitive_size(importer.shape(element)).unwrap_or(1) * length as u32 as usize;
    let Some(bytes) = importer.builder.data.blobs[data.index()].get(..size).map(<[u8]>::to_vec) else {
        return Ok(None);
    };
    importer.allowance().spend(size)?;
    Ok(Some(Op::DataSpan { span, element, data: importer.builder.blob(&bytes) }))
}
