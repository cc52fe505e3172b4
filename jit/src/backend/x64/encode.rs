//! Encodes each instruction by its name, through `dynasm!`.
//!
//! That must fix an instruction's length before it knows the registers and numbers, so it writes the longest form.
//! [`shorten`](super::shorten) takes it from there. A symbol, and the distance to a label, are written as 0.

use dynasmrt::{DynasmApi, SimpleAssembler, dynasm};

use super::inst::Precision::{Double, Single};
use super::inst::Width::{W32, W64};
use super::inst::{
    Address, AluOp, BitCount, Cc, Extension, FloatOp, Imm, Inst, Rm, Scale, ShiftOp, Size, WideningOp, Width,
};
use super::registers::Gpr;

macro_rules! asm {
    ($out:ident; $($instruction:tt)*) => { dynasm!($out ; .arch x64 ; $($instruction)*) };
}

/// An instruction whose memory operand goes between the two runs of tokens.
macro_rules! with_memory {
    ($out:ident; ($($before:tt)*) $address:ident ($($after:tt)*)) => {
        match $address {
            Address::Label(_) => asm!($out; $($before)* [rip + 0] $($after)*),
            Address::Based { base, index: None, offset, .. } => asm!($out; $($before)* [Rq(base) + offset] $($after)*),
            Address::Based { base, index: Some((index, scale)), offset, .. } => match scale {
                Scale::One => asm!($out; $($before)* [Rq(base) + Rq(index) * 1 + offset] $($after)*),
                Scale::Two => asm!($out; $($before)* [Rq(base) + Rq(index) * 2 + offset] $($after)*),
                Scale::Four => asm!($out; $($before)* [Rq(base) + Rq(index) * 4 + offset] $($after)*),
                Scale::Eight => asm!($out; $($before)* [Rq(base) + Rq(index) * 8 + offset] $($after)*),
            },
        }
    };
}

/// The same for a register of this family, or memory of this size.
macro_rules! with_either {
    ($out:ident; ($($before:tt)*) $family:ident / $size:ident ($rm:ident) ($($after:tt)*)) => {
        match $rm {
            Rm::Reg(register) => asm!($out; $($before)* $family(register) $($after)*),
            Rm::Mem(address) => with_memory!($out; ($($before)* $size) address ($($after)*)),
        }
    };
}

/// `name dst, src`, in either width.
macro_rules! binary {
    ($out:ident; $width:ident $name:ident $dst:ident, $src:ident $($after:tt)*) => {
        match $width {
            W32 => with_either!($out; ($name Rd($dst),) Rd / DWORD($src) ($($after)*)),
            W64 => with_either!($out; ($name Rq($dst),) Rq / QWORD($src) ($($after)*)),
        }
    };
}

/// An instruction on one or two registers, in either width.
macro_rules! on_registers {
    ($out:ident; $width:ident $name:ident $($register:ident),+ $(; $($after:tt)+)?) => {
        match $width {
            W32 => asm!($out; $name $(Rd($register)),+ $(, $($after)+)?),
            W64 => asm!($out; $name $(Rq($register)),+ $(, $($after)+)?),
        }
    };
}

/// An instruction on floats, by its two names.
macro_rules! scalar {
    ($out:ident; $precision:ident $single:ident / $double:ident $($register:ident),+; $src:ident) => {
        match $precision {
            Single => with_either!($out; ($single $(Rx($register),)+) Rx / DWORD($src) ()),
            Double => with_either!($out; ($double $(Rx($register),)+) Rx / QWORD($src) ()),
        }
    };
}

/// Defines the three instructions that take a condition, from their names for each.
macro_rules! conditional {
    ($($cc:ident: $jump:ident $set:ident $cmov:ident;)*) => {
        fn jump_if(out: &mut SimpleAssembler, cc: Cc) {
            match cc {
                $(Cc::$cc => asm!(out; $jump DWORD 0),)*
            }
        }

        fn set(out: &mut SimpleAssembler, cc: Cc, dst: Gpr) {
            match cc {
                $(Cc::$cc => asm!(out; $set Rb(dst)),)*
            }
        }

        fn cmov(out: &mut SimpleAssembler, cc: Cc, width: Width, dst: Gpr, src: Gpr) {
            match cc {
                $(Cc::$cc => on_registers!(out; width $cmov dst, src),)*
            }
        }
    };
}

conditional! {
    Overflow: jo seto cmovo;
    NoOverflow: jno setno cmovno;
    Below: jb setb cmovb;
    AboveOrEqual: jae setae cmovae;
    Equal: je sete cmove;
    NotEqual: jne setne cmovne;
    BelowOrEqual: jbe setbe cmovbe;
    Above: ja seta cmova;
    Sign: js sets cmovs;
    NoSign: jns setns cmovns;
    Parity: jp setp cmovp;
    NoParity: jnp setnp cmovnp;
    Less: jl setl cmovl;
    GreaterOrEqual: jge setge cmovge;
    LessOrEqual: jle setle cmovle;
    Greater: jg setg cmovg;
}

fn number(imm: Imm) -> i32 {
    match imm {
        Imm::Number(number) => number,
        Imm::Symbol(_) => 0,
    }
}

pub fn encode(out: &mut SimpleAssembler, inst: Inst) {
    match inst {
        Inst::Mov(width, dst, src) => binary!(out; width mov dst, src),
        Inst::MovImm32(dst, imm) => asm!(out; mov Rd(dst), DWORD number(imm)),
        Inst::MovImmSigned(dst, value) => asm!(out; mov Rq(dst), DWORD value),
        Inst::MovImm64(dst, bits) => asm!(out; mov Rq(dst), QWORD bits.cast_signed()),
        Inst::MovAddress(dst, _) => asm!(out; mov Rq(dst), QWORD 0),
        Inst::Extend(extension, dst, src) => extend(out, extension, dst, src),
        Inst::Store(size, dst, src) => store(out, size, dst, src),
        Inst::StoreImm(size, dst, imm) => store_immediate(out, size, dst, number(imm)),
        Inst::Lea(W32, dst, address) => with_memory!(out; (lea Rd(dst),) address ()),
        Inst::Lea(W64, dst, address) => with_memory!(out; (lea Rq(dst),) address ()),
        Inst::Push(register) => asm!(out; push Rq(register)),
        Inst::Pop(register) => asm!(out; pop Rq(register)),

        Inst::Alu(op, width, dst, src) => alu(out, op, width, dst, src),
        Inst::AluImm(op, width, dst, imm) => alu_immediate(out, op, width, dst, number(imm)),
        Inst::AddToMemory(dst, src) => with_memory!(out; (add QWORD) dst (, Rq(src))),
        Inst::Test(width, register) => on_registers!(out; width test register, register),
        Inst::Not(width, register) => on_registers!(out; width not register),
        Inst::Neg(width, register) => on_registers!(out; width neg register),
        Inst::Imul(width, dst, src) => binary!(out; width imul dst, src),
        Inst::ImulImm(width, dst, src, factor) => binary!(out; width imul dst, src, DWORD factor),
        Inst::Widening(WideningOp::Mul, width, operand) => on_registers!(out; width mul operand),
        Inst::Widening(WideningOp::Imul, width, operand) => on_registers!(out; width imul operand),
        Inst::Widening(WideningOp::Div, width, operand) => on_registers!(out; width div operand),
        Inst::Widening(WideningOp::Idiv, width, operand) => on_registers!(out; width idiv operand),
        Inst::SpreadSign(W32) => asm!(out; cdq),
        Inst::SpreadSign(W64) => asm!(out; cqo),
        Inst::ShiftImm(op, width, dst, count) => shift_by_immediate(out, op, width, dst, count.cast_signed()),
        Inst::Shift(op, width, dst, src, count) => shift(out, op, width, dst, src, count),
        Inst::CountBits(BitCount::Popcnt, width, dst, src) => on_registers!(out; width popcnt dst, src),
        Inst::CountBits(BitCount::Lzcnt, width, dst, src) => on_registers!(out; width lzcnt dst, src),
        Inst::CountBits(BitCount::Tzcnt, width, dst, src) => on_registers!(out; width tzcnt dst, src),
        Inst::Set(cc, dst) => set(out, cc, dst),
        Inst::Cmov(cc, width, dst, src) => cmov(out, cc, width, dst, src),

        Inst::MoveFloat(dst, src) => asm!(out; vmovaps Rx(dst), Rx(src)),
        Inst::LoadFloat(Single, dst, src) => with_memory!(out; (vmovss Rx(dst), DWORD) src ()),
        Inst::LoadFloat(Double, dst, src) => with_memory!(out; (vmovsd Rx(dst), QWORD) src ()),
        Inst::StoreFloat(Single, dst, src) => with_memory!(out; (vmovss DWORD) dst (, Rx(src))),
        Inst::StoreFloat(Double, dst, src) => with_memory!(out; (vmovsd QWORD) dst (, Rx(src))),
        Inst::StoreVector(dst, src) => with_memory!(out; (vmovups OWORD) dst (, Rx(src))),
        Inst::BitsToFloat(W32, dst, src) => asm!(out; vmovd Rx(dst), Rd(src)),
        Inst::BitsToFloat(W64, dst, src) => asm!(out; vmovq Rx(dst), Rq(src)),
        Inst::FloatToBits(W32, dst, src) => asm!(out; vmovd Rd(dst), Rx(src)),
        Inst::FloatToBits(W64, dst, src) => asm!(out; vmovq Rq(dst), Rx(src)),
        Inst::Float(FloatOp::Add, precision, dst, lhs, rhs) => scalar!(out; precision vaddss / vaddsd dst, lhs; rhs),
        Inst::Float(FloatOp::Sub, precision, dst, lhs, rhs) => scalar!(out; precision vsubss / vsubsd dst, lhs; rhs),
        Inst::Float(FloatOp::Mul, precision, dst, lhs, rhs) => scalar!(out; precision vmulss / vmulsd dst, lhs; rhs),
        Inst::Float(FloatOp::Div, precision, dst, lhs, rhs) => scalar!(out; precision vdivss / vdivsd dst, lhs; rhs),
        Inst::MultiplyAdd(precision, dst, lhs, rhs) => scalar!(out; precision vfmadd231ss / vfmadd231sd dst, lhs; rhs),
        // Where the upper lanes come from a second operand, naming the source again adds no dependence.
        Inst::Sqrt(Single, dst, src) => asm!(out; vsqrtss Rx(dst), Rx(src), Rx(src)),
        Inst::Sqrt(Double, dst, src) => asm!(out; vsqrtsd Rx(dst), Rx(src), Rx(src)),
        Inst::Round(mode, Single, dst, src) => asm!(out; vroundss Rx(dst), Rx(src), Rx(src), mode as i8),
        Inst::Round(mode, Double, dst, src) => asm!(out; vroundsd Rx(dst), Rx(src), Rx(src), mode as i8),
        Inst::ConvertFloat(Single, dst, src) => asm!(out; vcvtss2sd Rx(dst), Rx(src), Rx(src)),
        Inst::ConvertFloat(Double, dst, src) => asm!(out; vcvtsd2ss Rx(dst), Rx(src), Rx(src)),
        Inst::AndFloat(dst, lhs, rhs) => with_either!(out; (vandps Rx(dst), Rx(lhs),) Rx / OWORD(rhs) ()),
        Inst::XorFloat(dst, lhs, rhs) => with_either!(out; (vxorps Rx(dst), Rx(lhs),) Rx / OWORD(rhs) ()),
        Inst::CompareFloat(precision, lhs, rhs) => scalar!(out; precision vucomiss / vucomisd lhs; rhs),
        Inst::IntegerToFloat(Single, W32, dst, src) => asm!(out; vcvtsi2ss Rx(dst), Rx(dst), Rd(src)),
        Inst::IntegerToFloat(Single, W64, dst, src) => asm!(out; vcvtsi2ss Rx(dst), Rx(dst), Rq(src)),
        Inst::IntegerToFloat(Double, W32, dst, src) => asm!(out; vcvtsi2sd Rx(dst), Rx(dst), Rd(src)),
        Inst::IntegerToFloat(Double, W64, dst, src) => asm!(out; vcvtsi2sd Rx(dst), Rx(dst), Rq(src)),
        Inst::TruncateFloat(Single, W32, dst, src) => asm!(out; vcvttss2si Rd(dst), Rx(src)),
        Inst::TruncateFloat(Single, W64, dst, src) => asm!(out; vcvttss2si Rq(dst), Rx(src)),
        Inst::TruncateFloat(Double, W32, dst, src) => asm!(out; vcvttsd2si Rd(dst), Rx(src)),
        Inst::TruncateFloat(Double, W64, dst, src) => asm!(out; vcvttsd2si Rq(dst), Rx(src)),
        Inst::Vector(inst) => inst.encode(&mut out.ops),
        Inst::ClearUpperHalves => asm!(out; vzeroupper),

        Inst::Jump(_) => asm!(out; jmp DWORD 0),
        Inst::JumpIf(cc, _) => jump_if(out, cc),
        Inst::JumpTo(target) => with_either!(out; (jmp) Rq / QWORD(target) ()),
        Inst::Call(target) => with_either!(out; (call) Rq / QWORD(target) ()),
        Inst::Ret => asm!(out; ret),
    }
}

fn extend(out: &mut SimpleAssembler, extension: Extension, dst: Gpr, src: Rm<Gpr>) {
    match extension {
        Extension::I8 => with_either!(out; (movsx Rd(dst),) Rb / BYTE(src) ()),
        Extension::U8 => with_either!(out; (movzx Rd(dst),) Rb / BYTE(src) ()),
        Extension::I16 => with_either!(out; (movsx Rd(dst),) Rw / WORD(src) ()),
        Extension::U16 => with_either!(out; (movzx Rd(dst),) Rw / WORD(src) ()),
        Extension::I32 => with_either!(out; (movsxd Rq(dst),) Rd / DWORD(src) ()),
    }
}

fn store(out: &mut SimpleAssembler, size: Size, dst: Address, src: Gpr) {
    match size {
        Size::Byte => with_memory!(out; (mov BYTE) dst (, Rb(src))),
        Size::Word => with_memory!(out; (mov WORD) dst (, Rw(src))),
        Size::Dword => with_memory!(out; (mov DWORD) dst (, Rd(src))),
        Size::Qword => with_memory!(out; (mov QWORD) dst (, Rq(src))),
    }
}

fn store_immediate(out: &mut SimpleAssembler, size: Size, dst: Address, value: i32) {
    match size {
        Size::Byte => with_memory!(out; (mov BYTE) dst (, value as i8)),
        Size::Word => with_memory!(out; (mov WORD) dst (, value as i16)),
        Size::Dword => with_memory!(out; (mov DWORD) dst (, value)),
        Size::Qword => with_memory!(out; (mov QWORD) dst (, value)),
    }
}

fn alu(out: &mut SimpleAssembler, op: AluOp, width: Width, dst: Gpr, src: Rm<Gpr>) {
    match op {
        AluOp::Add => binary!(out; width add dst, src),
        AluOp::Sub => binary!(out; width sub dst, src),
        AluOp::And => binary!(out; width and dst, src),
        AluOp::Or => binary!(out; width or dst, src),
        AluOp::Xor => binary!(out; width xor dst, src),
        AluOp::Cmp => binary!(out; width cmp dst, src),
    }
}

fn alu_immediate(out: &mut SimpleAssembler, op: AluOp, width: Width, dst: Rm<Gpr>, value: i32) {
    macro_rules! named {
        ($name:ident) => {
            match width {
                W32 => with_either!(out; ($name) Rd / DWORD(dst) (, DWORD value)),
                W64 => with_either!(out; ($name) Rq / QWORD(dst) (, DWORD value)),
            }
        };
    }
    match op {
        AluOp::Add => named!(add),
        AluOp::Sub => named!(sub),
        AluOp::And => named!(and),
        AluOp::Or => named!(or),
        AluOp::Xor => named!(xor),
        AluOp::Cmp => named!(cmp),
    }
}

fn shift_by_immediate(out: &mut SimpleAssembler, op: ShiftOp, width: Width, dst: Gpr, count: i8) {
    match op {
        ShiftOp::Shl => on_registers!(out; width shl dst; BYTE count),
        ShiftOp::Shr => on_registers!(out; width shr dst; BYTE count),
        ShiftOp::Sar => on_registers!(out; width sar dst; BYTE count),
    }
}

fn shift(out: &mut SimpleAssembler, op: ShiftOp, width: Width, dst: Gpr, src: Rm<Gpr>, count: Gpr) {
    macro_rules! named {
        ($name:ident) => {
            match width {
                W32 => with_either!(out; ($name Rd(dst),) Rd / DWORD(src) (, Rd(count))),
                W64 => with_either!(out; ($name Rq(dst),) Rq / QWORD(src) (, Rq(count))),
            }
        };
    }
    match op {
        ShiftOp::Shl => named!(shlx),
        ShiftOp::Shr => named!(shrx),
        ShiftOp::Sar => named!(sarx),
    }
}
