//! Instructions as text, in Intel's syntax.

use std::fmt::{self, Display, Formatter};

use super::inst::{Address, Cc, Extension, Imm, Inst, Label, Precision, Rm, Scale, Size, Width};
use super::registers::{Gpr, Xmm};

impl Display for Inst {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Size::{Byte, Dword, Qword, Word};
        match *self {
            Self::Mov(width, dst, src) => write!(f, "mov {}, {}", gpr(width, dst), either(width, src)),
            Self::MovImm32(dst, imm) => write!(f, "mov {}, {imm}", gpr(Dword, dst)),
            Self::MovImmSigned(dst, value) => write!(f, "mov {dst}, {value}"),
            Self::MovImm64(dst, bits) => write!(f, "mov {dst}, {}", bits.cast_signed()),
            Self::MovAddress(dst, symbol) => write!(f, "mov {dst}, {symbol:?}"),
            Self::Extend(Extension::I8, dst, src) => write!(f, "movsx {}, {}", gpr(Dword, dst), either(Byte, src)),
            Self::Extend(Extension::U8, dst, src) => write!(f, "movzx {}, {}", gpr(Dword, dst), either(Byte, src)),
            Self::Extend(Extension::I16, dst, src) => write!(f, "movsx {}, {}", gpr(Dword, dst), either(Word, src)),
            Self::Extend(Extension::U16, dst, src) => write!(f, "movzx {}, {}", gpr(Dword, dst), either(Word, src)),
            Self::Extend(Extension::I32, dst, src) => write!(f, "movsxd {dst}, {}", either(Dword, src)),
            Self::Store(size, dst, src) => write!(f, "mov {}, {}", memory(size, dst), gpr(size, src)),
            Self::StoreImm(size, dst, imm) => write!(f, "mov {}, {imm}", memory(size, dst)),
            Self::Lea(width, dst, address) => write!(f, "lea {}, {address}", gpr(width, dst)),
            Self::Push(register) => write!(f, "push {register}"),
            Self::Pop(register) => write!(f, "pop {register}"),

            Self::Alu(op, width, dst, src) => write!(f, "{} {}, {}", name(op), gpr(width, dst), either(width, src)),
            Self::AluImm(op, width, dst, imm) => write!(f, "{} {}, {imm}", name(op), either(width, dst)),
            Self::AddToMemory(dst, src) => write!(f, "add {}, {src}", memory(Qword, dst)),
            Self::Test(width, register) => write!(f, "test {0}, {0}", gpr(width, register)),
            Self::Not(width, register) => write!(f, "not {}", gpr(width, register)),
            Self::Neg(width, register) => write!(f, "neg {}", gpr(width, register)),
            Self::Imul(width, dst, src) => write!(f, "imul {}, {}", gpr(width, dst), either(width, src)),
            Self::ImulImm(width, dst, src, by) => write!(f, "imul {}, {}, {by}", gpr(width, dst), either(width, src)),
            Self::Widening(op, width, operand) => write!(f, "{} {}", name(op), gpr(width, operand)),
            Self::SpreadSign(Width::W32) => f.write_str("cdq"),
            Self::SpreadSign(Width::W64) => f.write_str("cqo"),
            Self::ShiftImm(op, width, dst, count) => write!(f, "{} {}, {count}", name(op), gpr(width, dst)),
            Self::Shift(op, width, dst, src, count) => {
                write!(f, "{}x {}, {}, {}", name(op), gpr(width, dst), either(width, src), gpr(width, count))
            }
            Self::CountBits(op, width, dst, src) => write!(f, "{} {}, {}", name(op), gpr(width, dst), gpr(width, src)),
            Self::Set(cc, dst) => write!(f, "set{cc} {}", gpr(Byte, dst)),
            Self::Cmov(cc, width, dst, src) => write!(f, "cmov{cc} {}, {}", gpr(width, dst), gpr(width, src)),

            Self::MoveFloat(dst, src) => write!(f, "vmovaps {dst}, {src}"),
            Self::LoadFloat(precision, dst, src) => write!(f, "vmov{precision} {dst}, {}", memory(precision, src)),
            Self::StoreFloat(precision, dst, src) => write!(f, "vmov{precision} {}, {src}", memory(precision, dst)),
            Self::StoreVector(dst, src) => write!(f, "vmovups {}, {src}", vector(Rm::Mem(dst))),
            Self::BitsToFloat(Width::W32, dst, src) => write!(f, "vmovd {dst}, {}", gpr(Dword, src)),
            Self::BitsToFloat(Width::W64, dst, src) => write!(f, "vmovq {dst}, {src}"),
            Self::FloatToBits(Width::W32, dst, src) => write!(f, "vmovd {}, {src}", gpr(Dword, dst)),
            Self::FloatToBits(Width::W64, dst, src) => write!(f, "vmovq {dst}, {src}"),
            Self::Float(op, precision, dst, lhs, rhs) => {
                write!(f, "v{}{precision} {dst}, {lhs}, {}", name(op), float(precision, rhs))
            }
            Self::MultiplyAdd(precision, dst, lhs, rhs) => {
                write!(f, "vfmadd231{precision} {dst}, {lhs}, {}", float(precision, rhs))
            }
            Self::Sqrt(precision, dst, src) => write!(f, "vsqrt{precision} {dst}, {src}, {src}"),
            Self::Round(mode, precision, dst, src) => {
                write!(f, "vround{precision} {dst}, {src}, {src}, {}", mode as u8)
            }
            Self::AndFloat(dst, lhs, rhs) => write!(f, "vandps {dst}, {lhs}, {}", vector(rhs)),
            Self::XorFloat(dst, lhs, rhs) => write!(f, "vxorps {dst}, {lhs}, {}", vector(rhs)),
            Self::CompareFloat(precision, lhs, rhs) => write!(f, "vucomi{precision} {lhs}, {}", float(precision, rhs)),
            Self::IntegerToFloat(precision, width, dst, src) => {
                write!(f, "vcvtsi2{precision} {dst}, {dst}, {}", gpr(width, src))
            }
            Self::TruncateFloat(precision, width, dst, src) => {
                write!(f, "vcvtt{precision}2si {}, {src}", gpr(width, dst))
            }
            Self::ConvertFloat(Precision::Single, dst, src) => write!(f, "vcvtss2sd {dst}, {src}, {src}"),
            Self::ConvertFloat(Precision::Double, dst, src) => write!(f, "vcvtsd2ss {dst}, {src}, {src}"),
            Self::Vector(inst) => inst.fmt(f),
            Self::ClearUpperHalves => f.write_str("vzeroupper"),

            Self::Jump(target) => write!(f, "jmp {target}"),
            Self::JumpIf(cc, target) => write!(f, "j{cc} {target}"),
            Self::JumpTo(target) => write!(f, "jmp {}", either(Qword, target)),
            Self::Call(target) => write!(f, "call {}", either(Qword, target)),
            Self::Ret => f.write_str("ret"),
        }
    }
}

/// That of an operation whose variant is named for it.
fn name(op: impl fmt::Debug) -> String {
    format!("{op:?}").to_lowercase()
}

fn gpr(size: impl Into<Size>, Gpr(number): Gpr) -> String {
    const OLD: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
    match (OLD.get(usize::from(number)), size.into()) {
        (Some(old), Size::Byte) => format!("{}l", old.trim_end_matches('x')),
        (Some(old), Size::Word) => (*old).to_owned(),
        (Some(old), Size::Dword) => format!("e{old}"),
        (Some(old), Size::Qword) => format!("r{old}"),
        (None, Size::Byte) => format!("r{number}b"),
        (None, Size::Word) => format!("r{number}w"),
        (None, Size::Dword) => format!("r{number}d"),
        (None, Size::Qword) => format!("r{number}"),
    }
}

fn memory(size: impl Into<Size>, address: Address) -> String {
    format!("{} ptr {address}", name(size.into()))
}

fn either(size: impl Into<Size>, operand: Rm<Gpr>) -> String {
    match operand {
        Rm::Reg(register) => gpr(size, register),
        Rm::Mem(address) => memory(size, address),
    }
}

fn float(precision: Precision, operand: Rm<Xmm>) -> String {
    match operand {
        Rm::Reg(register) => register.to_string(),
        Rm::Mem(address) => memory(precision, address),
    }
}

fn vector(operand: Rm<Xmm>) -> String {
    match operand {
        Rm::Reg(register) => register.to_string(),
        Rm::Mem(address) => format!("xmmword ptr {address}"),
    }
}

impl From<Width> for Size {
    fn from(width: Width) -> Self {
        match width {
            Width::W32 => Self::Dword,
            Width::W64 => Self::Qword,
        }
    }
}

impl From<Precision> for Size {
    fn from(precision: Precision) -> Self {
        match precision {
            Precision::Single => Self::Dword,
            Precision::Double => Self::Qword,
        }
    }
}

impl Display for Gpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&gpr(Size::Qword, *self))
    }
}

impl Display for Xmm {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "xmm{}", self.0)
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "L{}", self.0)
    }
}

impl Display for Imm {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Symbol(symbol) => write!(f, "{symbol:?}"),
        }
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (base, index, offset, symbol) = match *self {
            Self::Label(label) => return write!(f, "[{label}]"),
            Self::Based { base, index, offset, symbol } => (base, index, offset, symbol),
        };
        write!(f, "[{base}")?;
        match index {
            Some((index, Scale::One)) => write!(f, "+{index}")?,
            Some((index, scale)) => write!(f, "+{index}*{}", scale as u8)?,
            None => {}
        }
        if offset != 0 {
            write!(f, "{offset:+}")?;
        }
        if let Some(symbol) = symbol {
            write!(f, "+{symbol:?}")?;
        }
        f.write_str("]")
    }
}

impl Display for Precision {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "ss",
            Self::Double => "sd",
        })
    }
}

impl Display for Cc {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "o",
            Self::NoOverflow => "no",
            Self::Below => "b",
            Self::AboveOrEqual => "ae",
            Self::Equal => "e",
            Self::NotEqual => "ne",
            Self::BelowOrEqual => "be",
            Self::Above => "a",
            Self::Sign => "s",
            Self::NoSign => "ns",
            Self::Parity => "p",
            Self::NoParity => "np",
            Self::Less => "l",
            Self::GreaterOrEqual => "ge",
            Self::LessOrEqual => "le",
            Self::Greater => "g",
        })
    }
}
