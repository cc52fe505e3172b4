//! What each operation on numbers means. The interpreter and the constant folder both run these.
//!
//! Values are as registers hold them. Everything is inlined, so a caller with a constant operation and kind gets
//! just that operation's instructions.

use interp_bytecode::{BinaryOp, Condition, Number};

use crate::FaultKind;
use crate::world::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Not,
    Abs,
    Sqrt,
    Floor,
    Ceiling,
    Truncate,
    /// To the nearest integer, ties to even.
    Round,
    PopCount,
    LeadingZeros,
    TrailingZeros,
    /// Narrows an `i64` to an `i32` index, giving -1 for one that no array has.
    ClampIndex,
    Convert(Conversion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub to: Number,
    /// An integer source is read as unsigned.
    pub unsigned: bool,
    pub checked: bool,
}

impl Unary {
    pub fn result_kind(self, source: Kind) -> Kind {
        match self {
            Self::PopCount | Self::LeadingZeros | Self::TrailingZeros | Self::ClampIndex => Kind::I32,
            Self::Convert(conversion) => kind_of(conversion.to),
            _ => source,
        }
    }
}

pub fn kind_of(number: Number) -> Kind {
    match number {
        Number::I64 | Number::U64 => Kind::I64,
        Number::F32 => Kind::F32,
        Number::F64 => Kind::F64,
        _ => Kind::I32,
    }
}

/// The smallest and largest value of an integer type.
#[inline(always)]
pub fn range_of(number: Number) -> (i128, i128) {
    match number {
        Number::I8 => (i8::MIN.into(), i8::MAX.into()),
        Number::U8 => (0, u8::MAX.into()),
        Number::I16 => (i16::MIN.into(), i16::MAX.into()),
        Number::U16 => (0, u16::MAX.into()),
        Number::I32 => (i32::MIN.into(), i32::MAX.into()),
        Number::U32 => (0, u32::MAX.into()),
        Number::I64 => (i64::MIN.into(), i64::MAX.into()),
        Number::U64 => (0, u64::MAX.into()),
        Number::F32 | Number::F64 => (i128::MIN, i128::MAX),
    }
}

macro_rules! integer_binary {
    ($op:expr, $lhs:expr, $rhs:expr, $signed:ty, $unsigned:ty) => {{
        let (a, b) = ($lhs as $unsigned, $rhs as $unsigned);
        let (x, y) = (a as $signed, b as $signed);
        let signed = |result: Option<$signed>| result.map(|result| result as $unsigned);
        let result = match $op {
            BinaryOp::Div | BinaryOp::Rem | BinaryOp::DivUn | BinaryOp::RemUn if b == 0 => {
                return Err(FaultKind::DivideByZero);
            }
            BinaryOp::Add => Some(a.wrapping_add(b)),
            BinaryOp::Sub => Some(a.wrapping_sub(b)),
            BinaryOp::Mul => Some(a.wrapping_mul(b)),
            BinaryOp::Div => signed(x.checked_div(y)),
            BinaryOp::Rem => signed(x.checked_rem(y)),
            BinaryOp::DivUn => Some(a / b),
            BinaryOp::RemUn => Some(a % b),
            BinaryOp::And => Some(a & b),
            BinaryOp::Or => Some(a | b),
            BinaryOp::Xor => Some(a ^ b),
            BinaryOp::Shl => Some(a.wrapping_shl(b as u32)),
            BinaryOp::Shr => signed(Some(x.wrapping_shr(b as u32))),
            BinaryOp::ShrUn => Some(a.wrapping_shr(b as u32)),
            BinaryOp::AddOvf => signed(x.checked_add(y)),
            BinaryOp::AddOvfUn => a.checked_add(b),
            BinaryOp::SubOvf => signed(x.checked_sub(y)),
            BinaryOp::SubOvfUn => a.checked_sub(b),
            BinaryOp::MulOvf => signed(x.checked_mul(y)),
            BinaryOp::MulOvfUn => a.checked_mul(b),
        };
        result.map(|result| result as u64).ok_or(FaultKind::Overflow)
    }};
}

macro_rules! float_binary {
    ($op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Add => Ok(($a + $b).to_bits().into()),
            BinaryOp::Sub => Ok(($a - $b).to_bits().into()),
            BinaryOp::Mul => Ok(($a * $b).to_bits().into()),
            BinaryOp::Div => Ok(($a / $b).to_bits().into()),
            BinaryOp::Rem => Ok(($a % $b).to_bits().into()),
            _ => Err(FaultKind::InvalidProgram),
        }
    };
}

#[inline(always)]
fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

#[inline(always)]
pub fn binary(op: BinaryOp, kind: Kind, lhs: u64, rhs: u64) -> Result<u64, FaultKind> {
    match kind {
        Kind::I32 => integer_binary!(op, lhs, rhs, i32, u32),
        Kind::I64 | Kind::Ref | Kind::Addr => integer_binary!(op, lhs, rhs, i64, u64),
        Kind::F32 => float_binary!(op, single(lhs), single(rhs)),
        Kind::F64 => float_binary!(op, f64::from_bits(lhs), f64::from_bits(rhs)),
        Kind::V128 | Kind::V256 => Err(FaultKind::InvalidProgram),
    }
}

#[inline(always)]
pub fn compare(condition: Condition, kind: Kind, lhs: u64, rhs: u64) -> bool {
    // For floats, "unsigned" means "or unordered", which is the negation of the opposite comparison.
    #[inline(always)]
    #[expect(clippy::neg_cmp_op_on_partial_ord)]
    fn holds<S: PartialOrd, U: PartialOrd>(condition: Condition, (x, y): (S, S), (a, b): (U, U)) -> bool {
        match condition {
            Condition::Eq => x == y,
            Condition::Ne => x != y,
            Condition::Lt => x < y,
            Condition::Le => x <= y,
            Condition::Gt => x > y,
            Condition::Ge => x >= y,
            Condition::LtUn => !(a >= b),
            Condition::LeUn => !(a > b),
            Condition::GtUn => !(a <= b),
            Condition::GeUn => !(a < b),
        }
    }
    let (singles, doubles) = ((single(lhs), single(rhs)), (f64::from_bits(lhs), f64::from_bits(rhs)));
    match kind {
        Kind::I32 => holds(condition, (lhs as i32, rhs as i32), (lhs as u32, rhs as u32)),
        Kind::I64 | Kind::Ref | Kind::Addr => holds(condition, (lhs as i64, rhs as i64), (lhs, rhs)),
        Kind::F32 => holds(condition, singles, singles),
        Kind::F64 => holds(condition, doubles, doubles),
        Kind::V128 | Kind::V256 => false,
    }
}

macro_rules! float_unary {
    ($op:expr, $x:expr) => {
        match $op {
            Unary::Neg => Ok((-$x).to_bits().into()),
            Unary::Abs => Ok($x.abs().to_bits().into()),
            Unary::Sqrt => Ok($x.sqrt().to_bits().into()),
            Unary::Floor => Ok($x.floor().to_bits().into()),
            Unary::Ceiling => Ok($x.ceil().to_bits().into()),
            Unary::Truncate => Ok($x.trunc().to_bits().into()),
            Unary::Round => Ok($x.round_ties_even().to_bits().into()),
            Unary::Convert(conversion) => convert_float(conversion, f64::from($x)),
            _ => Err(FaultKind::InvalidProgram),
        }
    };
}

macro_rules! integer_unary {
    ($op:expr, $a:expr, $signed:ty) => {
        match $op {
            Unary::Neg => Ok($a.wrapping_neg() as u64),
            Unary::Not => Ok(!$a as u64),
            Unary::PopCount => Ok($a.count_ones().into()),
            Unary::LeadingZeros => Ok($a.leading_zeros().into()),
            Unary::TrailingZeros => Ok($a.trailing_zeros().into()),
            Unary::ClampIndex => Ok((i32::try_from($a).unwrap_or(-1) as u32).into()),
            Unary::Convert(conversion) => convert_integer(conversion, $a as $signed as i64, $a as u64),
            _ => Err(FaultKind::InvalidProgram),
        }
    };
}

#[inline(always)]
pub fn unary(op: Unary, kind: Kind, bits: u64) -> Result<u64, FaultKind> {
    match kind {
        Kind::I32 => integer_unary!(op, bits as u32, i32),
        Kind::I64 | Kind::Ref | Kind::Addr => integer_unary!(op, bits, i64),
        Kind::F32 => float_unary!(op, single(bits)),
        Kind::F64 => float_unary!(op, f64::from_bits(bits)),
        Kind::V128 | Kind::V256 => Err(FaultKind::InvalidProgram),
    }
}

/// Takes the source both sign-extended and zero-extended.
#[inline(always)]
fn convert_integer(conversion: Conversion, signed: i64, unsigned: u64) -> Result<u64, FaultKind> {
    let (min, max) = range_of(conversion.to);
    let value = if conversion.unsigned { i128::from(unsigned) } else { i128::from(signed) };
    if conversion.checked && !(min..=max).contains(&value) {
        return Err(FaultKind::Overflow);
    }
    Ok(match conversion.to {
        Number::F32 => if conversion.unsigned { unsigned as f32 } else { signed as f32 }.to_bits().into(),
        Number::F64 => if conversion.unsigned { unsigned as f64 } else { signed as f64 }.to_bits(),
        Number::U64 => unsigned,
        to => wrap(to, value as u64),
    })
}

#[inline(always)]
fn convert_float(conversion: Conversion, value: f64) -> Result<u64, FaultKind> {
    let (min, max) = range_of(conversion.to);
    if conversion.checked && (value.is_nan() || !(min..=max).contains(&(value as i128))) {
        return Err(FaultKind::Overflow);
    }
    Ok(match conversion.to {
        Number::F32 => (value as f32).to_bits().into(),
        Number::F64 => value.to_bits(),
        Number::U64 => value as u64,
        Number::I64 => value as i64 as u64,
        Number::U32 => (value as u32).into(),
        // The small types saturate as an `int`, and then wrap.
        to => wrap(to, value as i32 as u64),
    })
}

#[inline(always)]
fn wrap(to: Number, bits: u64) -> u64 {
    match to {
        Number::I8 => (bits as i8 as u32).into(),
        Number::U8 => (bits as u8).into(),
        Number::I16 => (bits as i16 as u32).into(),
        Number::U16 => (bits as u16).into(),
        Number::I32 | Number::U32 => (bits as u32).into(),
        Number::I64 | Number::U64 | Number::F32 | Number::F64 => bits,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(to: Number, checked: bool, value: f64) -> Result<u64, FaultKind> {
        unary(Unary::Convert(Conversion { to, unsigned: false, checked }), Kind::F64, value.to_bits())
    }

    #[test]
    fn division_faults_on_zero_and_on_the_one_overflow() {
        let (min, minus_one) = (u64::from(i32::MIN as u32), u64::from(u32::MAX));
        assert_eq!(binary(BinaryOp::Div, Kind::I32, 1, 0), Err(FaultKind::DivideByZero));
        assert_eq!(binary(BinaryOp::Rem, Kind::I32, min, minus_one), Err(FaultKind::Overflow));
        assert_eq!(binary(BinaryOp::DivUn, Kind::I32, min, minus_one), Ok(0));
    }

    #[test]
    fn floats_saturate_unless_checked() {
        assert_eq!(convert(Number::I32, false, 1e20), Ok(i32::MAX as u64));
        assert_eq!(convert(Number::U64, false, f64::NAN), Ok(0));
        assert_eq!(convert(Number::U32, true, -0.9), Ok(0));
        assert_eq!(convert(Number::I64, true, 2f64.powi(63)), Err(FaultKind::Overflow));
    }

    #[test]
    fn only_unordered_conditions_hold_for_nan() {
        let holding = Condition::ALL.iter().filter(|&&c| compare(c, Kind::F64, f64::NAN.to_bits(), 0));
        assert_eq!(holding.map(|c| c.mnemonic()).collect::<Vec<_>>(), ["ne", "lt.un", "le.un", "gt.un", "ge.un"]);
    }
}
