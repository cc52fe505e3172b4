//! The members of the instruction sets that touch memory, and the rare ones that the base library does lane by lane.
//!
//! Alignment is not checked, and hints about caches are dropped. Threads take turns, so a fence has nothing to do.

use interp_bytecode::Number;

use super::Operand::{self, Address, Scalar, Vector as V};
use super::Outcome;
use super::emitter::{Emitter, Shape, Vector};
use crate::Fault;
use crate::code::Reg;
use crate::code::vector::{integer_lane, size_of_lane};
use crate::world::{self, Kind};

fn scalar_of_size(size: usize) -> world::Scalar {
    match size {
        1 => world::Scalar::U8,
        2 => world::Scalar::U16,
        4 => world::Scalar::I32,
        _ => world::Scalar::I64,
    }
}

impl Emitter<'_, '_> {
    /// `pointee` is what the member's pointer points to.
    pub fn x86_load(&self, name: &str, args: &[Operand], result: Vector, pointee: Number) -> Option<Vector> {
        let (shape, block) = (result.shape, Shape { lane: pointee, is_wide: false });
        let bits = shape.integers(false);
        let number = |from, size| self.load_number(from, scalar_of_size(size));
        let in_first_lane = |from, size| self.of_numbers(block.with(integer_lane(size, false)), &[number(from, size)]);
        Some(match (name, args) {
            ("LoadScalarVector128", &[Address(from)]) => in_first_lane(from, shape.lane_size()),
            ("LoadLow", &[V(a), Address(from)]) => Vector { words: [number(from, 8), a.words[1], 0, 0], ..a }.lower(),
            ("LoadHigh", &[V(a), Address(from)]) => Vector { words: [a.words[0], number(from, 8), 0, 0], ..a }.lower(),
            (
                "LoadAndDuplicateToVector128" | "BroadcastScalarToVector128" | "BroadcastScalarToVector256",
                &[Address(from)],
            ) => self.broadcast(bits, number(from, shape.lane_size())),
            ("BroadcastVector128ToVector256", &[Address(from)]) => {
                let half = self.load(from, block);
                half.joined_with(half)
            }
            (_, &[Address(from)]) if name.starts_with("ConvertTo") => {
                let size = shape.lane_count() * size_of_lane(pointee);
                let source = if size == 16 { self.load(from, block) } else { in_first_lane(from, size) };
                self.convert(source.seen_as(pointee), shape.lane, shape.is_wide)
            }
            (_, &[Address(from)]) if name.starts_with("Load") => self.load_into(from, result),
            _ => return None,
        })
    }

    pub fn x86_store(&self, name: &str, args: &[Operand]) -> Option<Outcome> {
        match (name, args) {
            ("Store" | "StoreAligned" | "StoreAlignedNonTemporal", &[Address(to), V(a)]) => self.store(to, a),
            ("StoreLow", &[Address(to), V(a)]) => self.store_number(to, a.words[0], world::Scalar::I64),
            ("StoreHigh", &[Address(to), V(a)]) => self.store_number(to, a.words[1], world::Scalar::I64),
            ("StoreScalar", &[Address(to), V(a)]) => {
                self.store_number(to, self.first_lane(a.as_integers(false)), scalar_of_size(a.shape.lane_size()));
            }
            ("StoreNonTemporal", &[Address(to), Scalar(number)]) => {
                self.store_number(to, number, scalar_of_size(if self.kind(number) == Kind::I64 { 8 } else { 4 }));
            }
            ("Pause" | "LoadFence" | "StoreFence" | "MemoryFence", []) => {}
            (_, [Address(_)]) if name.starts_with("Prefetch") => {}
            _ => return None,
        }
        Some(Outcome::Nothing)
    }

    pub fn x86_rare(&self, name: &str, args: &[Operand], shape: Option<Shape>) -> Result<Option<Outcome>, Fault> {
        let vector = match (name, args, shape) {
            ("MaskStore", &[Address(to), V(mask), V(a)], _) | ("MaskMove", &[V(a), V(mask), Address(to)], _) => {
                let sizes = [self.int(a.shape.lane_size()), self.int(a.shape.lane_count())];
                self.call_library("MaskStore", &[&[to], &mask.words, &a.words, &sizes], a.shape)?;
                return Ok(Some(Outcome::Nothing));
            }
            ("MaskLoad", &[Address(from), V(mask)], Some(shape)) => {
                let (indices, scale) = (self.indices(shape.integers(true)), self.int(shape.lane_size()));
                self.gather(self.filled(shape, 0), from, indices, mask, scale)?
            }
            ("GatherVector128" | "GatherVector256", &[Address(from), V(indices), Scalar(scale)], Some(shape)) => {
                self.gather(self.filled(shape, 0), from, indices, self.filled(shape, u64::MAX), scale)?
            }
            (_, &[V(kept), Address(from), V(indices), V(mask), Scalar(scale)], _) if name.starts_with("GatherMask") => {
                self.gather(kept, from, indices, mask, scale)?
            }
            ("MinHorizontal", &[V(a)], Some(shape)) => self.call_library(name, &[&a.words], shape)?,
            ("MultipleSumAbsoluteDifferences", &[V(a), V(b), Scalar(control)], Some(shape)) => {
                self.call_library(name, &[&a.words, &b.words, &[control]], shape)?
            }
            _ => return Ok(None),
        };
        Ok(Some(Outcome::Vector(vector)))
    }

    fn gather(&self, kept: Vector, from: Reg, indices: Vector, mask: Vector, scale: Reg) -> Result<Vector, Fault> {
        let count = kept.shape.lane_count().min(indices.shape.lane_count());
        let sizes = [kept.shape.lane_size(), indices.shape.lane_size(), count].map(|number| self.int(number));
        self.call_library("Gather", &[&kept.words, &[from], &indices.words, &mask.words, &[scale], &sizes], kept.shape)
    }
}
