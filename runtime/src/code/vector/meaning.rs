//! What each operation on vectors means. The interpreter and the constant folder both run this.
//!
//! It is portable, so every processor gives the same answers. Each loop is over whole arrays, which Rust's compiler
//! turns into the processor's own vector instructions.

use interp_bytecode::{Condition, Number};

use super::{Operation, VectorOp, size_of_lane};

const SIZE: usize = 32;
const BLOCK: usize = 16;

/// A vector, or a number in its first word. What lies past a value's own size means nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub [u8; SIZE]);

trait Lane: Copy + PartialOrd {
    const SIZE: usize = size_of::<Self>();
    fn read(bytes: &[u8]) -> Self;
    fn write(self, bytes: &mut [u8]);
}

macro_rules! lanes {
    ($($ty:ty)*) => {$(
        impl Lane for $ty {
            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("the lane is within its vector"))
            }

            #[inline(always)]
            fn write(self, bytes: &mut [u8]) {
                bytes[..Self::SIZE].copy_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

lanes!(i8 u8 i16 u16 i32 u32 i64 u64 f32 f64);

impl Bits {
    /// Takes the low bits of each lane's number.
    pub fn of_lanes(lane: Number, number: impl Fn(usize) -> u64) -> Self {
        match size_of_lane(lane) {
            1 => Self::of(|index| number(index) as u8),
            2 => Self::of(|index| number(index) as u16),
            4 => Self::of(|index| number(index) as u32),
            _ => Self::of(number),
        }
    }

    /// The bits of one lane of this many bytes.
    #[inline(always)]
    pub fn part(&self, size: usize, index: usize) -> u64 {
        match size {
            1 => self.lane::<u8>(index).into(),
            2 => self.lane::<u16>(index).into(),
            4 => self.lane::<u32>(index).into(),
            _ => self.lane(index),
        }
    }

    /// For a part of 4 or 8 bytes.
    #[inline(always)]
    pub fn set_part(&mut self, size: usize, index: usize, bits: u64) {
        let bytes = &mut self.0[size * index..];
        if size == 4 { (bits as u32).write(bytes) } else { bits.write(bytes) }
    }

    #[inline(always)]
    fn lane<T: Lane>(&self, index: usize) -> T {
        T::read(&self.0[index * T::SIZE..])
    }

    #[inline(always)]
    fn of<T: Lane>(lane: impl Fn(usize) -> T) -> Self {
        let mut bits = Self::default();
        for index in 0..SIZE / T::SIZE {
            lane(index).write(&mut bits.0[index * T::SIZE..]);
        }
        bits
    }

    #[inline(always)]
    fn map<T: Lane, R: Lane>(&self, each: impl Fn(T) -> R) -> Self {
        Self::of(|index| each(self.lane(index)))
    }

    #[inline(always)]
    fn zip<T: Lane, R: Lane>(&self, other: &Self, each: impl Fn(T, T) -> R) -> Self {
        Self::of(|index| each(self.lane(index), other.lane(index)))
    }

    /// Fills the first half of each block from `self`, and the second from `other`. `each` is given the index of a lane
    /// of twice the size.
    #[inline(always)]
    fn halves<T: Lane>(&self, other: &Self, each: impl Fn(&Self, usize) -> T) -> Self {
        let half = BLOCK / T::SIZE / 2;
        Self::of(|index| {
            let source = if (index / half).is_multiple_of(2) { self } else { other };
            each(source, index / (2 * half) * half + index % half)
        })
    }

    #[inline(always)]
    fn pairs<T: Lane>(&self, other: &Self, each: impl Fn(T, T) -> T) -> Self {
        self.halves(other, |source, pair| each(source.lane(2 * pair), source.lane(2 * pair + 1)))
    }
}

/// `M` is the signed integer of `T`'s size.
#[inline(always)]
#[expect(clippy::neg_cmp_op_on_partial_ord)]
fn compare<T: Lane, M: Lane + From<i8>>(condition: Condition, a: &Bits, b: &Bits) -> Bits {
    let mask = |holds: bool| M::from(-i8::from(holds));
    match condition {
        Condition::Eq => a.zip(b, |x: T, y| mask(x == y)),
        Condition::Ne => a.zip(b, |x: T, y| mask(x != y)),
        Condition::Lt => a.zip(b, |x: T, y| mask(x < y)),
        Condition::Le => a.zip(b, |x: T, y| mask(x <= y)),
        Condition::LtUn => a.zip(b, |x: T, y| mask(!(x >= y))),
        Condition::LeUn => a.zip(b, |x: T, y| mask(!(x > y))),
        Condition::Gt => b.zip(a, |y: T, x| mask(y < x)),
        Condition::Ge => b.zip(a, |y: T, x| mask(y <= x)),
        Condition::GtUn => b.zip(a, |y: T, x| mask(!(y >= x))),
        Condition::GeUn => b.zip(a, |y: T, x| mask(!(y > x))),
    }
}

macro_rules! on_integers {
    ($name:ident, $ty:ty, $signed:ty, $unsigned:ty) => {
        fn $name(operation: Operation, a: &Bits, b: &Bits) -> Bits {
            let left = |x: $ty, count: u64| x.unbounded_shl(count.min(64) as u32);
            let right = |x: $ty, count: u64| x.unbounded_shr(count.min(64) as u32);
            match operation {
                Operation::Add => a.zip(b, <$ty>::wrapping_add),
                Operation::Sub => a.zip(b, <$ty>::wrapping_sub),
                Operation::Mul => a.zip(b, <$ty>::wrapping_mul),
                Operation::Min => a.zip(b, <$ty>::min),
                Operation::Max => a.zip(b, <$ty>::max),
                Operation::Compare(condition) => compare::<$ty, $signed>(condition, a, b),
                Operation::Abs => a.map(<$signed>::wrapping_abs),
                Operation::ShiftLeft => a.map(|x| left(x, b.lane(0))),
                Operation::ShiftRight => a.map(|x| right(x, b.lane(0))),
                Operation::ShiftLeftEach => a.zip(b, |x, count| left(x, count as $unsigned as u64)),
                Operation::ShiftRightEach => a.zip(b, |x, count| right(x, count as $unsigned as u64)),
                Operation::AddSaturate => a.zip(b, <$ty>::saturating_add),
                Operation::SubSaturate => a.zip(b, <$ty>::saturating_sub),
                Operation::Average => a.zip(b, |x: $unsigned, y| (x | y) - ((x ^ y) >> 1)),
                Operation::Sign => a.zip(b, |x: $signed, y| x.wrapping_mul(y.signum())),
                Operation::AddPairs => a.pairs(b, <$ty>::wrapping_add),
                Operation::SubPairs => a.pairs(b, <$ty>::wrapping_sub),
                _ => unreachable!("{operation:?} is not for integers of this size"),
            }
        }
    };
}

on_integers!(on_i8, i8, i8, u8);
on_integers!(on_u8, u8, i8, u8);
on_integers!(on_i16, i16, i16, u16);
on_integers!(on_u16, u16, i16, u16);
on_integers!(on_i32, i32, i32, u32);
on_integers!(on_u32, u32, i32, u32);
on_integers!(on_i64, i64, i64, u64);
on_integers!(on_u64, u64, i64, u64);

macro_rules! on_floats {
    ($name:ident, $ty:ty, $mask:ty) => {
        fn $name(operation: Operation, a: &Bits, b: &Bits, c: &Bits) -> Bits {
            match operation {
                Operation::Add => a.zip(b, |x: $ty, y| x + y),
                Operation::Sub => a.zip(b, |x: $ty, y| x - y),
                Operation::Mul => a.zip(b, |x: $ty, y| x * y),
                Operation::Div => a.zip(b, |x: $ty, y| x / y),
                Operation::Min => a.zip(b, |x: $ty, y| if x < y { x } else { y }),
                Operation::Max => a.zip(b, |x: $ty, y| if x > y { x } else { y }),
                Operation::Compare(condition) => compare::<$ty, $mask>(condition, a, b),
                Operation::MulAdd => Bits::of(|index| <$ty>::mul_add(a.lane(index), b.lane(index), c.lane(index))),
                Operation::Sqrt => a.map(<$ty>::sqrt),
                Operation::Floor => a.map(<$ty>::floor),
                Operation::Ceiling => a.map(<$ty>::ceil),
                Operation::Truncate => a.map(<$ty>::trunc),
                Operation::Round => a.map(<$ty>::round_ties_even),
                Operation::AddPairs => a.pairs(b, |x: $ty, y| x + y),
                Operation::SubPairs => a.pairs(b, |x: $ty, y| x - y),
                _ => unreachable!("{operation:?} is not for floats"),
            }
        }
    };
}

on_floats!(on_f32, f32, i32);
on_floats!(on_f64, f64, i64);

pub fn evaluate(op: VectorOp, [a, b, c]: &[Bits; 3]) -> Bits {
    use Number::*;
    use Operation::*;
    let size = size_of_lane(op.lane);
    let count = if op.is_wide { SIZE } else { BLOCK } / size;
    match (op.operation, op.lane) {
        (Copy, _) => *a,
        (And, _) => a.zip(b, |x: u64, y| x & y),
        (Or, _) => a.zip(b, |x: u64, y| x | y),
        (Xor, _) => a.zip(b, |x: u64, y| x ^ y),
        (AndNot, _) => a.zip(b, |x: u64, y| x & !y),
        (Blend, I8 | U8 | I16 | U16) => blend::<i8>(a, b, c),
        (Blend, I32 | U32 | F32) => blend::<i32>(a, b, c),
        (Blend, I64 | U64 | F64) => blend::<i64>(a, b, c),

        (MulHigh, I16) => a.zip(b, |x: i16, y| ((i32::from(x) * i32::from(y)) >> 16) as i16),
        (MulHigh, _) => a.zip(b, |x: u16, y| ((u32::from(x) * u32::from(y)) >> 16) as u16),
        (MulHighRounded, _) => a.zip(b, |x: i16, y| ((i32::from(x) * i32::from(y) + 0x4000) >> 15) as i16),
        (MulEven, I32) => a.zip(b, |x: i64, y| i64::from(x as i32) * i64::from(y as i32)),
        (MulEven, _) => a.zip(b, |x: u64, y| u64::from(x as u32) * u64::from(y as u32)),
        (MulAddPairs, I16) => {
            let product = |index| i32::from(a.lane::<i16>(index)) * i32::from(b.lane::<i16>(index));
            Bits::of(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)))
        }
        (MulAddPairs, _) => {
            let product = |index| i16::from(a.lane::<u8>(index)) * i16::from(b.lane::<i8>(index));
            Bits::of(|pair| product(2 * pair).saturating_add(product(2 * pair + 1)))
        }
        (SumOfDistances, _) => {
            Bits::of(|word| (8 * word..8 * word + 8).map(|at| u64::from(a.0[at].abs_diff(b.0[at]))).sum::<u64>())
        }

        (Broadcast, lane) => Bits::of_lanes(lane, |_| a.lane(0)),
        (SignBits, _) => {
            number((0..count).map(|index| u64::from(a.0[(index + 1) * size - 1] >> 7) << index).sum::<u64>())
        }
        (ShuffleBytes, _) => {
            Bits::of(|at| if b.0[at] < 0x80 { a.0[at / BLOCK * BLOCK + usize::from(b.0[at]) % BLOCK] } else { 0 })
        }
        (Permute, _) => Bits::of(|index| a.lane::<u32>(b.lane::<u32>(index) as usize & (count - 1))),
        (InterleaveLow | InterleaveHigh, lane) => {
            let in_block = BLOCK / size;
            let first = if op.operation == InterleaveHigh { in_block / 2 } else { 0 };
            let source = |index: usize| index / in_block * in_block + first + index % in_block / 2;
            Bits::of_lanes(lane, |index| [a, b][index % 2].part(size, source(index)))
        }
        (AddPairsSaturate, _) => a.pairs(b, i16::saturating_add),
        (SubPairsSaturate, _) => a.pairs(b, i16::saturating_sub),
        (PackSaturate, I8) => a.halves(b, |from, index| from.lane::<i16>(index).clamp(-0x80, 0x7f) as i8),
        (PackSaturate, U8) => a.halves(b, |from, index| from.lane::<i16>(index).clamp(0, 0xff) as u8),
        (PackSaturate, I16) => a.halves(b, |from, index| from.lane::<i32>(index).clamp(-0x8000, 0x7fff) as i16),
        (PackSaturate, _) => a.halves(b, |from, index| from.lane::<i32>(index).clamp(0, 0xffff) as u16),
        (Convert(from), to) => convert(from, to, op.is_wide, a),
        (DepositBits | ExtractBits, _) => number(move_bits(op.operation, a.part(size, 0), b.part(size, 0))),

        (operation, I8) => on_i8(operation, a, b),
        (operation, U8) => on_u8(operation, a, b),
        (operation, I16) => on_i16(operation, a, b),
        (operation, U16) => on_u16(operation, a, b),
        (operation, I32) => on_i32(operation, a, b),
        (operation, U32) => on_u32(operation, a, b),
        (operation, I64) => on_i64(operation, a, b),
        (operation, U64) => on_u64(operation, a, b),
        (operation, F32) => on_f32(operation, a, b, c),
        (operation, F64) => on_f64(operation, a, b, c),
    }
}

fn number(bits: u64) -> Bits {
    Bits::of(|_| bits)
}

#[inline(always)]
fn blend<T: Lane + Default>(a: &Bits, b: &Bits, mask: &Bits) -> Bits {
    Bits::of::<T>(|index| if mask.lane::<T>(index) < T::default() { b.lane(index) } else { a.lane(index) })
}

fn convert(from: Number, to: Number, is_wide: bool, source: &Bits) -> Bits {
    let truncate = |x: f64| if x > -2_147_483_649.0 && x < 2_147_483_648.0 { x as i32 } else { i32::MIN };
    let doubles = if is_wide { 4 } else { 2 };
    let double = |index| if index < doubles { source.lane::<f64>(index) } else { 0.0 };
    match (from, to) {
        (Number::I32, Number::F32) => source.map(|x: i32| x as f32),
        (Number::I32, Number::F64) => source.map(|x: i32| f64::from(x)),
        (Number::F32, Number::F64) => source.map(|x: f32| f64::from(x)),
        (Number::F32, _) => source.map(|x: f32| truncate(x.into())),
        (Number::F64, Number::F32) => Bits::of(|index| double(index) as f32),
        (Number::F64, _) => Bits::of(|index| truncate(double(index))),
        (Number::I8, _) => Bits::of_lanes(to, |index| source.lane::<i8>(index) as u64),
        (Number::I16, _) => Bits::of_lanes(to, |index| source.lane::<i16>(index) as u64),
        (Number::I32, _) => Bits::of_lanes(to, |index| source.lane::<i32>(index) as u64),
        _ => Bits::of_lanes(to, |index| source.part(size_of_lane(from), index)),
    }
}

fn move_bits(operation: Operation, bits: u64, mask: u64) -> u64 {
    let places = (0..u64::BITS).filter(|place| mask >> place & 1 != 0);
    let moved = |(low, place): (u32, u32)| {
        let (from, to) = if operation == Operation::DepositBits { (low, place) } else { (place, low) };
        (bits >> from & 1) << to
    };
    (0..).zip(places).map(moved).sum()
}
