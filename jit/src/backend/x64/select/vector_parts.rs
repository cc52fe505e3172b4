//! Selects what puts vectors together and takes them apart, in registers and in memory.

use interp_bytecode::Number;
use interp_runtime::code::vector::size_of_lane;
use interp_runtime::world::{Kind, Scalar};

use super::Selector;
use super::vector_operands::{Named, Source};
use crate::backend::operand::RegClass;
use crate::backend::x64::inst::{Precision, Width};
use crate::backend::x64::template::{ImmOr, Input, Template};
use crate::backend::x64::vector::Mnemonic::*;
use crate::ir::{Value, VectorAccess};

/// Times the index of a lane, this is the immediate that copies it to all four.
const EVERY_LANE: u8 = 0x55;

impl Selector<'_, '_> {
    pub(super) fn pack(&mut self, inst: Value) {
        let (parts, is_wide) = (&self.graph[inst].args[..], self.graph.kind(inst) == Kind::V256);
        let vector = match parts {
            _ if let Some(bits) = self.graph.vector_bits(inst) => Source::Constant(bits),
            [first, rest @ ..] if rest.iter().all(|part| part == first) => {
                let lane = if self.graph.kind(*first) == Kind::F32 { Number::F32 } else { Number::I64 };
                self.broadcast(lane, is_wide, *first)
            }
            [first, ..] if self.graph.kind(*first) == Kind::F32 => self.block_of_floats(parts),
            _ if is_wide => {
                let (lower, upper) = (self.block_of_words(&parts[..2]), self.block_of_words(&parts[2..]));
                self.two_with(Named(Vinserti128, true), lower, upper, 1)
            }
            _ => self.block_of_words(parts),
        };
        self.bind(inst, vector);
    }

    fn block_of_words(&mut self, words: &[Value]) -> Source {
        match self.graph.run_of_parts(words) {
            Some((vector, 0)) => self.shared(Source::Value(vector)),
            Some((vector, 2)) => self.upper_block(Source::Value(vector)),
            _ if words.iter().all(|&word| self.graph.bits(word) == Some(0)) => Source::filled(Number::U64, 0),
            _ => {
                let (first, second) = (self.shared(Source::Value(words[0])), self.shared(Source::Value(words[1])));
                let low = self.one(Named(Vmovq, false), first);
                self.two_with(Named(Vpinsrq, false), low, second, 1)
            }
        }
    }

    fn block_of_floats(&mut self, floats: &[Value]) -> Source {
        let graph = self.graph;
        let origins: Vec<_> = floats.iter().map(|&float| graph.as_part(float)).collect();
        if let Some((vector, _)) = origins[0]
            && origins.iter().all(|origin| origin.is_some_and(|(other, _)| other == vector))
        {
            let order = origins.iter().flatten().rev().fold(0, |order, &(_, index)| order << 2 | index as u8);
            return self.one_with(Named(Vpshufd, false), Source::Value(vector), order);
        }
        let mut block = self.shared(Source::Value(floats[0]));
        let kept = origins[0].filter(|&(_, index)| index == 0).map(|(vector, _)| vector);
        for (place, (&float, &origin)) in floats.iter().zip(&origins).enumerate().skip(1) {
            if origin.is_some() && origin == kept.map(|vector| (vector, place)) {
                continue;
            }
            // From memory the instruction would take the first float, whatever the immediate says.
            let (source, index) = origin.unwrap_or((float, 0));
            let (block_register, source) = (self.in_register(block, false), self.materialize(source));
            let (second, rm) = (self.use_of(block_register), Input::Operand(self.use_of(source)));
            let (register, dst) = self.fresh_def(RegClass::Float);
            let mut template = Named(Vinsertps, false).template(Some(dst), Some(second), rm);
            template.last = Some(ImmOr::Imm((index << 6 | place << 4) as u8));
            self.push_vector(template);
            block = Source::Register(register);
        }
        block
    }

    pub(super) fn upper_block(&mut self, vector: Source) -> Source {
        self.extracted(RegClass::Float, Named(Vextracti128, true), vector, 1)
    }

    pub(super) fn broadcast(&mut self, lane: Number, is_wide: bool, number: Value) -> Source {
        let size = size_of_lane(lane);
        if let (Number::F32, false, Some((vector, index))) = (lane, is_wide, self.graph.as_part(number)) {
            return self.one_with(Named(Vpshufd, false), Source::Value(vector), EVERY_LANE * index as u8);
        }
        let name = Named([Vpbroadcastb, Vpbroadcastw, Vpbroadcastd, Vpbroadcastq][size.ilog2() as usize], is_wide);
        let is_at_hand = self.graph.kind(number).is_float() || (self.is_deferred[number.index()] && size >= 4);
        let number = if is_at_hand { Source::Value(number) } else { self.in_float_register(number) };
        self.one_reading(name, number, size as u32)
    }

    pub(super) fn in_float_register(&mut self, integer: Value) -> Source {
        let name = if self.graph.kind(integer).is_wide() { Vmovq } else { Vmovd };
        let integer = self.shared(Source::Value(integer));
        self.one(Named(name, false), integer)
    }

    /// The bits above a float's own mean nothing, so the first needs no instruction.
    pub(super) fn part(&mut self, part: Value, vector: Value, index: usize) {
        let vector = Source::Value(vector);
        let taken = match (self.graph.kind(part), index) {
            (Kind::F32, 0) => vector,
            (Kind::F32, _) => self.one_with(Named(Vpshufd, false), vector, EVERY_LANE * index as u8),
            _ => {
                let block = if index < 2 { vector } else { self.upper_block(vector) };
                self.word_of(block, index % 2)
            }
        };
        self.bind(part, taken);
    }

    fn word_of(&mut self, block: Source, index: usize) -> Source {
        if index == 1 {
            return self.extracted(RegClass::Int, Named(Vpextrq, false), block, 1);
        }
        let block = self.in_register(block, false);
        let (src, (register, dst)) = (self.use_of(block), self.fresh_def(RegClass::Int));
        self.push(Template::FloatToBits { width: Width::W64, dst, src });
        Source::Register(register)
    }

    pub(super) fn load_vector(&mut self, inst: Value, access: VectorAccess) {
        let (address, dst) = (self.vector_address(inst, access), self.def(inst));
        match access.size {
            4 => self.push(Template::Load { scalar: Scalar::F32, dst, address }),
            8 => self.push(Template::Load { scalar: Scalar::F64, dst, address }),
            size => self.push_vector(Named(Vmovups, size == 32).template(Some(dst), None, Input::Memory(address))),
        }
    }

    pub(super) fn store_vector(&mut self, inst: Value, access: VectorAccess) {
        let args = &self.graph[inst].args;
        let (address, src) = (self.vector_address(inst, access), self.reg(args[args.len() - 1]));
        match access.size {
            4 => self.push(Template::StoreFloat { precision: Precision::Single, address, src }),
            8 => self.push(Template::StoreFloat { precision: Precision::Double, address, src }),
            size => self.push_vector(Named(VmovupsStore, size == 32).template(Some(src), None, Input::Memory(address))),
        }
    }
}
