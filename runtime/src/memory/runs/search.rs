//! Searches runs with AVX2, a block of 32 bytes at a time. Each function gives how many bytes it has ruled out.

use std::arch::x86_64::*;

use super::{Element, Query, Test};
use crate::memory::Context;
use crate::memory::bulk::pieces;

const BLOCK: usize = 32;
/// So many bytes are ruled out with one branch.
const STRIDE: usize = 4 * BLOCK;
/// More values than this are looked up in a table, if they are bytes or characters.
const MAX_COMPARED: usize = 5;
/// Nothing interrupts the making of a table, so more values than this are left to the caller.
const MAX_TABULATED: usize = 1024;

type Block = __m256i;

/// # Safety
/// The address must start 32 readable bytes.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn block_at(address: usize) -> Block {
    // SAFETY: the caller vouches for the bytes.
    unsafe { _mm256_loadu_si256(address as *const Block) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn filled<T: Element>(bits: u64) -> Block {
    match T::SIZE {
        1 => _mm256_set1_epi8(bits as i8),
        2 => _mm256_set1_epi16(bits as i16),
        4 => _mm256_set1_epi32(bits as i32),
        _ => _mm256_set1_epi64x(bits as i64),
    }
}

macro_rules! by_size {
    ($($name:ident: $byte:ident $short:ident $int:ident $long:ident;)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2")]
        fn $name<T: Element>(a: Block, b: Block) -> Block {
            match T::SIZE {
                1 => $byte(a, b),
                2 => $short(a, b),
                4 => $int(a, b),
                _ => $long(a, b),
            }
        }
    )*};
}

by_size! {
    equal: _mm256_cmpeq_epi8 _mm256_cmpeq_epi16 _mm256_cmpeq_epi32 _mm256_cmpeq_epi64;
    greater: _mm256_cmpgt_epi8 _mm256_cmpgt_epi16 _mm256_cmpgt_epi32 _mm256_cmpgt_epi64;
    minus: _mm256_sub_epi8 _mm256_sub_epi16 _mm256_sub_epi32 _mm256_sub_epi64;
}

/// `stops` is given the offset of a whole block within `size`, and sets each element at which to stop.
#[inline]
#[target_feature(enable = "avx2")]
fn scan(context: &Context, size: usize, is_backward: bool, stops: impl Fn(usize) -> Block) -> usize {
    let Some(last) = size.checked_sub(BLOCK) else { return 0 };
    // Going backward, distances count from the end.
    let at = |distance: usize| stops(if is_backward { last - distance } else { distance });
    let mut done = 0;
    // Many searches end early, so the first stride is taken block by block, as is the one where the search ends.
    for is_first in [true, false] {
        let end = size.min(done + STRIDE);
        while done < end {
            // The last block overlaps the one before it.
            let distance = done.min(last);
            let bits = _mm256_movemask_epi8(at(distance)).cast_unsigned();
            if bits != 0 {
                return distance + if is_backward { bits.leading_zeros() } else { bits.trailing_zeros() } as usize;
            }
            done += BLOCK;
        }
        if !is_first {
            break;
        }
        'strides: for (offset, length) in pieces(context, size) {
            while done + STRIDE <= offset + length {
                let near = _mm256_or_si256(at(done), at(done + BLOCK));
                let far = _mm256_or_si256(at(done + 2 * BLOCK), at(done + 3 * BLOCK));
                if _mm256_movemask_epi8(_mm256_or_si256(near, far)) != 0 {
                    break 'strides;
                }
                done += STRIDE;
            }
        }
    }
    // After an interrupt, the rest is given up.
    size
}

/// # Safety
/// As for [`super::skip_to_value`].
#[target_feature(enable = "avx2")]
pub unsafe fn skip_to_value<T: Element>(context: &Context, start: usize, value: u64, size: usize) -> usize {
    let value = filled::<T>(value);
    // SAFETY: the block is within the run.
    scan(context, size, false, |offset| equal::<T>(unsafe { block_at(start + offset) }, value))
}

/// # Safety
/// As for [`super::skip`].
#[target_feature(enable = "avx2")]
pub unsafe fn skip<T: Element>(context: &Context, start: usize, query: Query, size: usize) -> usize {
    let Query { values, test, wanted, is_backward, .. } = query;
    let count = query.count as usize;
    // SAFETY: each block that `scan` asks for is within the run, and no index here is past the query's values.
    let (block, value) = unsafe { (|offset| block_at(start + offset), |index| T::at(values, index).unsigned()) };
    let unwanted = _mm256_set1_epi8(i8::from(wanted) - 1);
    let outcome = |holds| _mm256_xor_si256(holds, unwanted);
    let among = |offset, values: &[Block]| {
        let elements = block(offset);
        outcome(values.iter().fold(_mm256_setzero_si256(), |any, &it| _mm256_or_si256(any, equal::<T>(elements, it))))
    };
    let padded = |index: usize| filled::<T>(value(index.min(count - 1)));
    match (test, count) {
        (Test::Among | Test::Ends, 0) => 0,
        (Test::Among, 1) => {
            let values = [padded(0)];
            scan(context, size, is_backward, |offset| among(offset, &values))
        }
        (Test::Among, 2..=3) => {
            let values = [0, 1, 2].map(padded);
            scan(context, size, is_backward, |offset| among(offset, &values))
        }
        (Test::Among, ..=MAX_COMPARED) => {
            let values = [0, 1, 2, 3, 4].map(padded);
            scan(context, size, is_backward, |offset| among(offset, &values))
        }
        (Test::Among | Test::InTable, _) if T::SIZE > 2 => 0,
        (Test::Among, _) if count > MAX_TABULATED => 0,
        (Test::Among, _) => {
            let (mut table, mut query) = ([0; 16], query);
            for code in (0..count).map(value) {
                query.stops_past_ascii |= code >= 0x80;
                table[code as usize % 16] |= 1u8.unbounded_shl(code as u32 / 16);
            }
            // SAFETY: the caller vouches for the run.
            unsafe { skip_by_table::<T>(context, start, query, table, size) }
        }
        // SAFETY: the caller vouches for the run, and for the table.
        (Test::InTable, _) => unsafe { skip_by_table::<T>(context, start, query, *(values as *const [u8; 16]), size) },
        (Test::InRange, _) => {
            // With the top bits turned over, a comparison with signs orders the distances from the range's start.
            let top = 1 << (8 * T::SIZE - 1);
            let (low, width) = (filled::<T>(value(0) ^ top), filled::<T>(value(1).wrapping_sub(value(0)) ^ top));
            let inside = _mm256_set1_epi8(-i8::from(wanted));
            scan(context, size, is_backward, |offset| {
                _mm256_xor_si256(greater::<T>(minus::<T>(block(offset), low), width), inside)
            })
        }
        (Test::Ends, _) => {
            let (first, last, distance) = (padded(0), padded(count), (count - 1) * T::SIZE);
            scan(context, size, is_backward, |offset| {
                _mm256_and_si256(equal::<T>(block(offset), first), equal::<T>(block(offset + distance), last))
            })
        }
        (Test::Equal, _) => {
            // SAFETY: the values are as many as the run's elements.
            let other = |offset| unsafe { block_at(values + offset) };
            scan(context, size, is_backward, |offset| outcome(equal::<T>(block(offset), other(offset))))
        }
    }
}

/// # Safety
/// `start` must begin a run of `size` bytes. Its elements have one or two.
#[target_feature(enable = "avx2")]
unsafe fn skip_by_table<T: Element>(
    context: &Context,
    start: usize,
    query: Query,
    table: [u8; 16],
    size: usize,
) -> usize {
    let table = u128::from_le_bytes(table);
    let rows = _mm256_set_epi64x((table >> 64) as i64, table as i64, (table >> 64) as i64, table as i64);
    let (columns, nibble, zero) = (filled::<i64>(0x8040_2010_0804_0201), filled::<i8>(15), _mm256_setzero_si256());
    let inside = _mm256_set1_epi8(-i8::from(query.wanted));
    let (low_byte, doubtful) = (filled::<T>(0xff), filled::<T>(u64::from(query.stops_past_ascii) << 7));
    scan(context, size, query.is_backward, |offset| {
        // SAFETY: the block is within the run.
        let elements = unsafe { block_at(start + offset) };
        let codes = if T::SIZE == 1 { elements } else { _mm256_min_epu16(elements, low_byte) };
        // A byte with its top bit finds an empty row.
        let column = _mm256_shuffle_epi8(columns, _mm256_and_si256(_mm256_srli_epi16::<4>(codes), nibble));
        let found = _mm256_and_si256(_mm256_and_si256(_mm256_shuffle_epi8(rows, codes), column), low_byte);
        let is_sure = equal::<T>(_mm256_and_si256(codes, doubtful), zero);
        let goes_on = _mm256_andnot_si256(_mm256_xor_si256(equal::<T>(found, zero), inside), is_sure);
        equal::<T>(goes_on, zero)
    })
}
