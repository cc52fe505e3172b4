//! Selects operations on vectors. Most are one instruction, and the rest are made of those that AVX2 has.

use interp_bytecode::Number::*;
use interp_bytecode::{Condition, Number};
use interp_runtime::code::vector::Operation::*;
use interp_runtime::code::vector::{Bits, Operation, VectorOp, integer_lane, is_float, is_signed, size_of_lane};

use super::Selector;
use super::vector_operands::{Named, Source};
use crate::backend::operand::{RegClass, Role};
use crate::backend::x64::inst::Rounding;
use crate::backend::x64::template::ImmOr;
use crate::backend::x64::vector::Mnemonic::{self, *};
use crate::ir::Value;

const LOW_BYTES: u64 = 0x00ff;
const HIGH_BYTES: u64 = 0xff00;

/// The one for lanes of 1, 2, 4 or 8 bytes.
fn by_size(lane: Number, names: &[Mnemonic]) -> Option<Mnemonic> {
    names.get(size_of_lane(lane).ilog2() as usize).copied()
}

/// The instruction `name dst, a, b` that does the whole operation, if there is one.
fn one_instruction(operation: Operation, lane: Number) -> Option<Mnemonic> {
    let floats = |single, double| Some(if lane == F32 { single } else { double });
    let by_sign =
        |signed: &[Mnemonic], unsigned: &[Mnemonic]| by_size(lane, if is_signed(lane) { signed } else { unsigned });
    match (operation, lane) {
        (And, _) => Some(Vpand),
        (Or, _) => Some(Vpor),
        (Xor, _) => Some(Vpxor),
        (InterleaveLow, _) => by_size(lane, &[Vpunpcklbw, Vpunpcklwd, Vpunpckldq, Vpunpcklqdq]),
        (InterleaveHigh, _) => by_size(lane, &[Vpunpckhbw, Vpunpckhwd, Vpunpckhdq, Vpunpckhqdq]),
        (ShuffleBytes, _) => Some(Vpshufb),

        (Add, F32 | F64) => floats(Vaddps, Vaddpd),
        (Sub, F32 | F64) => floats(Vsubps, Vsubpd),
        (Mul, F32 | F64) => floats(Vmulps, Vmulpd),
        (Div, _) => floats(Vdivps, Vdivpd),
        (Min, F32 | F64) => floats(Vminps, Vminpd),
        (Max, F32 | F64) => floats(Vmaxps, Vmaxpd),
        (AddPairs, F32 | F64) => floats(Vhaddps, Vhaddpd),
        (SubPairs, F32 | F64) => floats(Vhsubps, Vhsubpd),

        (Add, _) => by_size(lane, &[Vpaddb, Vpaddw, Vpaddd, Vpaddq]),
        (Sub, _) => by_size(lane, &[Vpsubb, Vpsubw, Vpsubd, Vpsubq]),
        (Mul, I16 | U16) => Some(Vpmullw),
        (Mul, I32 | U32) => Some(Vpmulld),
        (Min, _) => by_sign(&[Vpminsb, Vpminsw, Vpminsd], &[Vpminub, Vpminuw, Vpminud]),
        (Max, _) => by_sign(&[Vpmaxsb, Vpmaxsw, Vpmaxsd], &[Vpmaxub, Vpmaxuw, Vpmaxud]),
        (AddSaturate, _) => by_sign(&[Vpaddsb, Vpaddsw], &[Vpaddusb, Vpaddusw]),
        (SubSaturate, _) => by_sign(&[Vpsubsb, Vpsubsw], &[Vpsubusb, Vpsubusw]),
        (Average, _) => by_size(lane, &[Vpavgb, Vpavgw]),
        (Sign, _) => by_size(lane, &[Vpsignb, Vpsignw, Vpsignd]),
        (MulHigh, _) => Some(if lane == I16 { Vpmulhw } else { Vpmulhuw }),
        (MulHighRounded, _) => Some(Vpmulhrsw),
        (MulEven, _) => Some(if lane == I32 { Vpmuldq } else { Vpmuludq }),
        (MulAddPairs, _) => Some(if lane == I16 { Vpmaddwd } else { Vpmaddubsw }),
        (SumOfDistances, _) => Some(Vpsadbw),
        (AddPairs, _) => Some(if size_of_lane(lane) == 2 { Vphaddw } else { Vphaddd }),
        (SubPairs, _) => Some(if size_of_lane(lane) == 2 { Vphsubw } else { Vphsubd }),
        (AddPairsSaturate, _) => Some(Vphaddsw),
        (SubPairsSaturate, _) => Some(Vphsubsw),
        (PackSaturate, _) => by_sign(&[Vpacksswb, Vpackssdw], &[Vpackuswb, Vpackusdw]),
        (ShiftLeftEach, I32 | U32) => Some(Vpsllvd),
        (ShiftLeftEach, _) => Some(Vpsllvq),
        (ShiftRightEach, I32) => Some(Vpsravd),
        (ShiftRightEach, U32) => Some(Vpsrlvd),
        (ShiftRightEach, U64) => Some(Vpsrlvq),
        (DepositBits, _) => Some(if lane == U64 { PdepWide } else { Pdep }),
        (ExtractBits, _) => Some(if lane == U64 { PextWide } else { Pext }),
        _ => None,
    }
}

fn conversion(from: Number, to: Number) -> Mnemonic {
    let (signed, unsigned) = match (from, to, size_of_lane(from), size_of_lane(to)) {
        (I32, F32, ..) => return Vcvtdq2ps,
        (I32, F64, ..) => return Vcvtdq2pd,
        (F32, F64, ..) => return Vcvtps2pd,
        (F32, ..) => return Vcvttps2dq,
        (F64, F32, ..) => return Vcvtpd2ps,
        (F64, ..) => return Vcvttpd2dq,
        (.., 1, 2) => (Vpmovsxbw, Vpmovzxbw),
        (.., 1, 4) => (Vpmovsxbd, Vpmovzxbd),
        (.., 1, _) => (Vpmovsxbq, Vpmovzxbq),
        (.., 2, 4) => (Vpmovsxwd, Vpmovzxwd),
        (.., 2, _) => (Vpmovsxwq, Vpmovzxwq),
        _ => (Vpmovsxdq, Vpmovzxdq),
    };
    if is_signed(from) { signed } else { unsigned }
}

/// The immediate of a comparison of floats.
fn predicate(condition: Condition) -> u8 {
    match condition {
        Condition::Eq => 0,
        Condition::Lt => 1,
        Condition::Le => 2,
        Condition::Ne => 4,
        Condition::GeUn => 5,
        Condition::GtUn => 6,
        Condition::LtUn => 9,
        Condition::LeUn => 10,
        Condition::Ge => 13,
        Condition::Gt => 14,
    }
}

/// Selects for vectors of one width.
struct Lanes<'l, 's, 'a> {
    selector: &'l mut Selector<'s, 'a>,
    is_wide: bool,
}

impl Selector<'_, '_> {
    pub(super) fn vector(&mut self, inst: Value, op: VectorOp) {
        let args = &self.graph[inst].args;
        let result = Lanes { selector: self, is_wide: op.is_wide }.operation(op.operation, op.lane, args);
        self.bind(inst, result);
    }
}

impl Lanes<'_, '_, '_> {
    fn named(&self, name: Mnemonic) -> Named {
        Named(name, self.is_wide)
    }

    fn size(&self) -> usize {
        if self.is_wide { 32 } else { 16 }
    }

    fn two(&mut self, name: Mnemonic, a: Source, b: Source) -> Source {
        self.selector.two(self.named(name), a, b)
    }

    fn shifted(&mut self, name: Mnemonic, a: Source, count: u8) -> Source {
        self.selector.shifted(self.named(name), a, count)
    }

    fn operation(&mut self, operation: Operation, lane: Number, args: &[Value]) -> Source {
        let [a, b, c] = [0, 1, 2].map(|index| Source::Value(args[index.min(args.len() - 1)]));
        if let Some(name) = one_instruction(operation, lane) {
            let commutes = matches!(operation, And | Or | Xor | Add | Mul);
            let is_swapped = commutes && self.selector.is_deferred[args[0].index()];
            return if is_swapped { self.two(name, b, a) } else { self.two(name, a, b) };
        }
        let is_single = lane == F32;
        match operation {
            AndNot => self.two(Vpandn, b, a),
            Mul if size_of_lane(lane) == 1 => self.multiply_bytes(a, b),
            Mul => self.multiply_words(a, b),
            Min | Max => {
                let (a, b) = (self.selector.shared(a), self.selector.shared(b));
                let is_greater = self.greater(lane, a, b);
                if operation == Min { self.blend(lane, a, b, is_greater) } else { self.blend(lane, b, a, is_greater) }
            }
            Compare(condition) if is_float(lane) => {
                self.selector.two_with(self.named(if is_single { Vcmpps } else { Vcmppd }), a, b, predicate(condition))
            }
            Compare(condition) => self.compare(condition, lane, a, b),
            Blend => match self.selector.graph.vector_bits(args[2]).and_then(|mask| self.whole_units(lane, mask)) {
                Some(units) => self.selector.two_with(self.named(Vpblendd), a, b, units),
                None => self.blend(lane, a, b, c),
            },
            MulAdd => self.multiply_add(if is_single { Vfmadd231ps } else { Vfmadd231pd }, [a, b, c]),
            Sqrt => self.selector.one(self.named(if is_single { Vsqrtps } else { Vsqrtpd }), a),
            Floor => self.round(lane, a, Rounding::Down),
            Ceiling => self.round(lane, a, Rounding::Up),
            Truncate => self.round(lane, a, Rounding::TowardZero),
            Round => self.round(lane, a, Rounding::Nearest),
            Abs => match by_size(lane, &[Vpabsb, Vpabsw, Vpabsd]) {
                Some(name) => self.selector.one(self.named(name), a),
                None => {
                    let a = self.selector.shared(a);
                    let negated = self.two(Vpsubq, Source::filled(lane, 0), a);
                    self.blend(lane, a, negated, a)
                }
            },
            ShiftLeft | ShiftRight => self.shift(operation == ShiftLeft, lane, a, args[1]),
            Broadcast => self.selector.broadcast(lane, self.is_wide, args[0]),
            SignBits => self.sign_bits(lane, a),
            Permute => self.permute(a, args[1]),
            Convert(from) => {
                let size = self.size() * size_of_lane(from).min(size_of_lane(lane)) / size_of_lane(lane);
                self.selector.one_reading(self.named(conversion(from, lane)), a, size as u32)
            }
            _ => unreachable!("{operation:?} is never made for lanes of {lane:?}"),
        }
    }

    fn round(&mut self, lane: Number, a: Source, mode: Rounding) -> Source {
        self.selector.one_with(self.named(if lane == F32 { Vroundps } else { Vroundpd }), a, mode as u8)
    }

    fn multiply_add(&mut self, name: Mnemonic, [a, b, addend]: [Source; 3]) -> Source {
        let (name, size, selector) = (self.named(name), self.size() as u32, &mut *self.selector);
        let (addend, a) = (selector.in_register(addend, name.1), selector.in_register(a, name.1));
        let (rm, second, addend) = (selector.vector_input(b, size), selector.use_of(a), selector.use_of(addend));
        let register = selector.function.flow.new_value(RegClass::Float);
        let dst = selector.add(register, Role::DefOver(addend.0 as u8));
        selector.push_vector(name.template(Some(dst), Some(second), rm));
        Source::Register(register)
    }

    fn multiply_bytes(&mut self, a: Source, b: Source) -> Source {
        let (a, b) = (self.selector.shared(a), self.selector.shared(b));
        let even = self.two(Vpmullw, a, b);
        let (high, low) = (self.two(Vpand, a, Source::filled(U16, HIGH_BYTES)), self.shifted(VpsrlwImm, b, 8));
        let (even, odd) = (self.two(Vpand, even, Source::filled(U16, LOW_BYTES)), self.two(Vpmullw, high, low));
        self.two(Vpor, even, odd)
    }

    fn multiply_words(&mut self, a: Source, b: Source) -> Source {
        let (a, b) = (self.selector.shared(a), self.selector.shared(b));
        let (a_high, b_high) = (self.shifted(VpsrlqImm, a, 32), self.shifted(VpsrlqImm, b, 32));
        let (one, other) = (self.two(Vpmuludq, a_high, b), self.two(Vpmuludq, b_high, a));
        let middle = self.two(Vpaddq, one, other);
        let (high, low) = (self.shifted(VpsllqImm, middle, 32), self.two(Vpmuludq, a, b));
        self.two(Vpaddq, high, low)
    }

    /// Turning the top bits over orders numbers with no sign as those with one are.
    fn greater(&mut self, lane: Number, mut a: Source, mut b: Source) -> Source {
        if !is_signed(lane) {
            let top = Source::filled(lane, 1 << (8 * size_of_lane(lane) - 1));
            (a, b) = (self.two(Vpxor, a, top), self.two(Vpxor, b, top));
        }
        self.two(by_size(lane, &[Vpcmpgtb, Vpcmpgtw, Vpcmpgtd]).unwrap_or(Vpcmpgtq), a, b)
    }

    fn compare(&mut self, condition: Condition, lane: Number, a: Source, b: Source) -> Source {
        use Condition::*;
        let mask = match condition {
            Eq | Ne => self.two(by_size(lane, &[Vpcmpeqb, Vpcmpeqw, Vpcmpeqd]).unwrap_or(Vpcmpeqq), a, b),
            Gt | GtUn | Le | LeUn => self.greater(lane, a, b),
            Lt | LtUn | Ge | GeUn => self.greater(lane, b, a),
        };
        let is_opposite = matches!(condition, Ne | Le | LeUn | Ge | GeUn);
        if is_opposite { self.two(Vpxor, mask, Source::filled(U8, u64::MAX)) } else { mask }
    }

    fn blend(&mut self, lane: Number, a: Source, b: Source, mask: Source) -> Source {
        let name = by_size(lane, &[Vpblendvb, Vpblendvb, Vblendvps]).unwrap_or(Vblendvpd);
        let mask = self.selector.in_register(mask, self.is_wide);
        self.selector.two_and(self.named(name), a, b, Some(ImmOr::Other(mask)))
    }

    /// A bit for each four bytes that a constant mask takes, if it takes or leaves them together.
    fn whole_units(&self, lane: Number, mask: Bits) -> Option<u8> {
        let size = if size_of_lane(lane) == 2 { 1 } else { size_of_lane(lane) };
        let is_taken = |byte: usize| mask.0[byte / size * size + size - 1] >= 0x80;
        let is_whole = (0..self.size()).all(|byte| is_taken(byte) == is_taken(byte / 4 * 4));
        is_whole.then(|| (0..self.size() / 4).map(|unit| u8::from(is_taken(4 * unit)) << unit).sum())
    }

    fn shift(&mut self, is_left: bool, lane: Number, a: Source, count: Value) -> Source {
        match (lane, is_left) {
            (I8 | U8, _) => self.shift_bytes(is_left, lane, a, count),
            // With its bits turned over, a negative number needs zeros shifted in.
            (I64, false) => {
                let a = self.selector.shared(a);
                let signs = self.greater(I64, Source::filled(I64, 0), a);
                let positive = self.two(Vpxor, a, signs);
                let shifted = self.shift(false, U64, positive, count);
                self.two(Vpxor, shifted, signs)
            }
            _ => {
                let (by_register, by_immediate) = match (size_of_lane(lane), is_left, is_signed(lane)) {
                    (2, true, _) => (Vpsllw, VpsllwImm),
                    (2, false, true) => (Vpsraw, VpsrawImm),
                    (2, false, false) => (Vpsrlw, VpsrlwImm),
                    (4, true, _) => (Vpslld, VpslldImm),
                    (4, false, true) => (Vpsrad, VpsradImm),
                    (4, false, false) => (Vpsrld, VpsrldImm),
                    (_, true, _) => (Vpsllq, VpsllqImm),
                    (_, false, _) => (Vpsrlq, VpsrlqImm),
                };
                if let Some(count) = self.selector.graph.bits(count) {
                    return self.shifted(by_immediate, a, count.min(u8::MAX.into()) as u8);
                }
                let count = self.selector.in_float_register(count);
                self.two(by_register, a, count)
            }
        }
    }

    /// Shifts pairs of bytes, and drops the bits that pass from one to the other.
    fn shift_bytes(&mut self, is_left: bool, lane: Number, a: Source, count: Value) -> Source {
        let (low, high) = (Source::filled(U16, LOW_BYTES), Source::filled(U16, HIGH_BYTES));
        let (pairs, has_sign) = (integer_lane(2, is_signed(lane)), is_signed(lane) && !is_left);
        if let (Some(constant @ 0..8), false) = (self.selector.graph.bits(count), has_sign) {
            let shifted = self.shift(is_left, U16, a, count);
            let kept = if is_left { LOW_BYTES << constant } else { LOW_BYTES >> constant };
            return self.two(Vpand, shifted, Source::filled(U8, kept));
        }
        let a = self.selector.shared(a);
        let (even, odd) = if is_left {
            let (even, odd) = (self.shift(true, pairs, a, count), self.two(Vpand, a, high));
            (self.two(Vpand, even, low), self.shift(true, pairs, odd, count))
        } else {
            let raised = self.shifted(VpsllwImm, a, 8);
            let (even, odd) = (self.shift(false, pairs, raised, count), self.shift(false, pairs, a, count));
            (self.shifted(VpsrlwImm, even, 8), self.two(Vpand, odd, high))
        };
        self.two(Vpor, even, odd)
    }

    fn sign_bits(&mut self, lane: Number, a: Source) -> Source {
        let (name, a) = match size_of_lane(lane) {
            1 => (self.named(Vpmovmskb), a),
            2 => {
                let a = self.selector.shared(a);
                let rest = if self.is_wide { self.selector.upper_block(a) } else { Source::filled(lane, 0) };
                (Named(Vpmovmskb, false), self.selector.two(Named(Vpacksswb, false), a, rest))
            }
            4 => (self.named(Vmovmskps), a),
            _ => (self.named(Vmovmskpd), a),
        };
        Source::Register(self.selector.one_to(RegClass::Int, name, a, None))
    }

    fn permute(&mut self, a: Source, indices: Value) -> Source {
        let count = self.size() / 4;
        if let Some(bits) = self.selector.graph.vector_bits(indices) {
            let index = |unit: usize| bits.part(4, unit) as usize % count;
            // An order that is the same within each block fits an immediate.
            if (0..count).all(|unit| index(unit) == unit / 4 * 4 + index(unit % 4) % 4) {
                let order = (0..4).map(|unit| (index(unit) << (2 * unit)) as u8).sum();
                return self.selector.one_with(self.named(Vpshufd), a, order);
            }
        }
        let indices = Source::Value(indices);
        if self.is_wide { self.two(Vpermd, indices, a) } else { self.two(Vpermilps, a, indices) }
    }
}
