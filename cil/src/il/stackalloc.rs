//! Recognizes `stackalloc` into a span, and rewrites it so that no pointer appears. Roslyn emits:
//!
//! ```text
//! size; localloc; (dup; initializer)*; count; newobj Span<T>(void*, int)
//! ```
//!
//! Anything that differs is left as the pointer code that it is.

use interp_bytecode::{BinaryOp, BlobId, Number, TypeId};

use super::flow::Fate;
use super::idioms::{is, span_element};
use super::{Conversion, IlOp, Method};
use crate::error::Result;
use crate::import::{Builtin, Field, Importer, primitive_size};

/// The longest run of one byte that an initializer may expand to. No stack holds more.
const MAX_FILL: i32 = 1 << 20;
const TO_SIZE: Conversion = Conversion::plain(Number::U64);

/// Puts `op` in the place of `count` operations from `start`.
struct Edit {
    start: usize,
    count: usize,
    op: IlOp<'static>,
}

/// Tells whether anything changed.
pub(super) fn replace(method: &mut Method, fates: &[Fate], importer: &mut Importer) -> Result<bool> {
    let mut changed = false;
    for at in 0..method.ops.len() {
        if let (IlOp::StackAlloc, Fate::FirstOperand(user)) = (&method.ops[at], fates[at]) {
            let edits = Matcher::recognize(method, fates, importer, at, user as usize)?;
            for Edit { start, count, op } in edits.into_iter().flatten() {
                method.replace(start, count, op);
                changed = true;
            }
        }
    }
    Ok(changed)
}

struct Matcher<'m, 'a> {
    method: &'m Method<'m>,
    fates: &'m [Fate],
    importer: &'m mut Importer<'a>,
    element: TypeId,
    /// The bytes for each element, unless `sizeof` gives it.
    stride: Option<i32>,
    edits: Vec<Edit>,
}

impl<'m, 'a> Matcher<'m, 'a> {
    fn recognize(
        method: &'m Method<'m>,
        fates: &'m [Fate],
        importer: &'m mut Importer<'a>,
        alloc: usize,
        constructor: usize,
    ) -> Result<Option<Vec<Edit>>> {
        let count_at = constructor.saturating_sub(1);
        let [count, IlOp::New(callee)] = method.straight(count_at, 2) else { return Ok(None) };
        let Some(element) = span_element(callee) else { return Ok(None) };
        let allocate = IlOp::StackSpan { span: callee.owner, element };
        let edits =
            vec![Edit { start: alloc, count: 1, op: allocate }, Edit { start: count_at, count: 2, op: IlOp::Nop }];
        let mut matcher = Self { method, fates, importer, element, stride: None, edits };
        if matcher.size(alloc, count).is_none() {
            return Ok(None);
        }
        let mut at = alloc + 1;
        while at < count_at {
            let Some(next) = matcher.initializer(at)? else { return Ok(None) };
            at = next;
        }
        Ok((at == count_at).then_some(matcher.edits))
    }

    /// Checks that the size is `count` elements, and leaves just the count on the stack.
    fn size(&mut self, alloc: usize, count: &IlOp) -> Option<()> {
        let method = self.method;
        let before = |length: usize| alloc.checked_sub(length).map_or(&[][..], |at| method.straight(at, length + 1));
        let is_count = |op: &IlOp| match (op, count) {
            (IlOp::I32(a), IlOp::I32(b)) => a == b,
            (IlOp::GetVar(a) | IlOp::SetVar(a), IlOp::GetVar(b)) => a == b,
            _ => false,
        };
        let (length, op) = match (before(4), before(2), count) {
            ([first, IlOp::Convert(TO_SIZE), scale, IlOp::Binary(BinaryOp::MulOvfUn), _], ..) if is_count(first) => {
                self.stride = match *scale {
                    IlOp::I32(stride) if stride > 0 => Some(stride),
                    IlOp::SizeOf(ty) if ty == self.element => None,
                    _ => return None,
                };
                (3, IlOp::Nop)
            }
            (_, [first, IlOp::Convert(TO_SIZE), _], _) if is_count(first) => {
                self.stride = Some(1);
                (1, IlOp::Nop)
            }
            (_, &[IlOp::I32(size), IlOp::Convert(TO_SIZE), _], &IlOp::I32(count)) if 0 < count && count <= size => {
                self.stride = Some((size % count == 0).then_some(size / count)?);
                (2, IlOp::I32(count))
            }
            _ => return None,
        };
        self.edits.push(Edit { start: alloc - length, count: length, op });
        let sizes = primitive_size(self.importer.shape(self.element)).zip(self.stride);
        sizes.is_none_or(|(size, stride)| size == stride as usize).then_some(())
    }

    /// Matches one initializer, from its `dup`, and gives the position after it.
    fn initializer(&mut self, at: usize) -> Result<Option<usize>> {
        let [IlOp::Dup, rest @ ..] = self.method.straight(at, 9) else { return Ok(None) };
        let Some((count, data)) = self.block(rest)? else { return Ok(self.element_store(at, rest)) };
        self.edits.push(Edit { start: at + 1, count, op: IlOp::InitSpan { element: self.element, data } });
        Ok(Some(at + 1 + count))
    }

    /// Matches a fill or a copy of the whole span, and gives its length in operations and its bytes.
    fn block(&mut self, ops: &[IlOp]) -> Result<Option<(usize, BlobId)>> {
        Ok(match *ops {
            [IlOp::I32(byte), IlOp::I32(size @ 0..=MAX_FILL), IlOp::BlockFill, ..] => {
                self.importer.allowance().spend(size as usize)?;
                let filled = self.importer.arena.alloc_slice_fill_copy(size as usize, byte as u8);
                Some((3, self.importer.blobs.add(filled)))
            }
            [IlOp::StaticAddr(Field { data: Some(data), .. }), IlOp::I32(_), IlOp::BlockCopy, ..] => Some((3, data)),
            // Wider elements go by way of `CreateSpan<T>(data)[0]`.
            [
                IlOp::Nop,
                IlOp::DataSpan { data, .. },
                IlOp::SetVar(stored),
                IlOp::VarAddr(read),
                IlOp::I32(0),
                IlOp::Call(ref item),
                IlOp::I32(_),
                IlOp::BlockCopy,
            ] if stored == read && is(item, Builtin::SpanItem) => Some((8, data)),
            _ => None,
        })
    }

    fn element_store(&mut self, dup: usize, ops: &[IlOp]) -> Option<usize> {
        const ADD: BinaryOp = BinaryOp::Add;
        // The offset is whatever follows, unless the `dup` itself is the address.
        let is_offset = |length: usize| self.fates[dup] == Fate::FirstOperand((dup + length) as u32);
        let (length, index) = match *ops {
            [IlOp::SizeOf(_), IlOp::Binary(ADD), ..] if is_offset(2) => (2, 1),
            [IlOp::I32(offset), IlOp::Binary(ADD), ..] if is_offset(2) && offset % self.stride? == 0 => {
                (2, offset / self.stride?)
            }
            [
                IlOp::I32(index),
                IlOp::Convert(_),
                IlOp::I32(_) | IlOp::SizeOf(_),
                IlOp::Binary(BinaryOp::Mul),
                IlOp::Binary(ADD),
                ..,
            ] if is_offset(5) => (5, index),
            _ => (0, 0),
        };
        let Fate::FirstOperand(store) = self.fates[dup + length] else { return None };
        let store = store as usize;
        if store <= dup + length || !matches!(self.method.ops[store], IlOp::Store(_)) {
            return None;
        }
        if length > 0 {
            self.edits.push(Edit { start: dup + 1, count: length, op: IlOp::Nop });
        }
        self.edits.push(Edit { start: store, count: 1, op: IlOp::SetSpan { element: self.element, index } });
        Some(store + 1)
    }
}
