//! Holds the encoder against a disassembler: what it reads in the bytes must be what the instruction prints.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySizeOptions, NumberBase};

use super::assemble::{Assembler, Line, Pooled};
use super::inst::Inst::*;
use super::inst::Precision::{Double, Single};
use super::inst::Rm::{Mem, Reg};
use super::inst::Width::{W32, W64};
use super::inst::*;
use super::registers::*;
use super::shorten::load_constant;
use super::vector::{Mnemonic, VectorInst};
use crate::ir::Key;

const NUMBERS: [i32; 8] = [0, 1, -1, 127, 128, -128, -129, 100_000];
const CONDITIONS: [Cc; 8] =
    [Cc::Overflow, Cc::Below, Cc::Equal, Cc::BelowOrEqual, Cc::Sign, Cc::Parity, Cc::Less, Cc::LessOrEqual];
const ALU_OPS: [AluOp; 6] = [AluOp::Add, AluOp::Sub, AluOp::And, AluOp::Or, AluOp::Xor, AluOp::Cmp];
const SHIFTS: [ShiftOp; 3] = [ShiftOp::Shl, ShiftOp::Shr, ShiftOp::Sar];
const SIZES: [Size; 4] = [Size::Byte, Size::Word, Size::Dword, Size::Qword];

fn disassemble(bytes: &[u8]) -> Vec<String> {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_number_base(NumberBase::Decimal);
    options.set_signed_immediate_operands(true);
    options.set_space_after_operand_separator(true);
    options.set_memory_size_options(MemorySizeOptions::Always);
    options.set_branch_leading_zeros(false);
    options.set_use_pseudo_ops(false);
    let format = |instruction| {
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        text
    };
    Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().map(format).collect()
}

fn bytes_of(inst: Inst) -> Vec<u8> {
    let mut assembler = Assembler::default();
    assembler.emit(inst);
    let assembled = assembler.assemble();
    assembled.bytes[..assembled.instructions_size].to_vec()
}

fn check(insts: impl IntoIterator<Item = Inst>) {
    let (insts, mut assembler): (Vec<_>, _) = (insts.into_iter().collect(), Assembler::default());
    insts.iter().for_each(|&inst| assembler.emit(inst));
    let assembled = assembler.assemble();
    let read = disassemble(&assembled.bytes[..assembled.instructions_size]);
    for (inst, read) in insts.iter().zip(&read) {
        assert_eq!(inst.to_string(), *read, "{:02x?}", bytes_of(*inst));
    }
    assert_eq!(insts.len(), read.len());
}

/// Each instruction that can take a register in place of memory.
fn taking_either(register: u8, integer: Rm<Gpr>, float: Rm<Xmm>) -> Vec<Inst> {
    let (gpr, xmm, third) = (Gpr(register), Xmm(register), (register + 5) % COUNT);
    let mut insts =
        vec![JumpTo(integer), Call(integer), AndFloat(xmm, Xmm(third), float), XorFloat(xmm, Xmm(third), float)];
    let extensions = [Extension::I8, Extension::U8, Extension::I16, Extension::U16, Extension::I32];
    insts.extend(extensions.map(|extension| Extend(extension, gpr, integer)));
    for width in [W32, W64] {
        insts.extend([Mov(width, gpr, integer), Imul(width, gpr, integer)]);
        insts.extend(ALU_OPS.map(|op| Alu(op, width, gpr, integer)));
        insts.extend(SHIFTS.map(|op| Shift(op, width, gpr, integer, Gpr(third))));
        let number = NUMBERS[usize::from(register) % NUMBERS.len()];
        insts.extend(ALU_OPS.map(|op| AluImm(op, width, integer, Imm::Number(number))));
        insts.push(ImulImm(width, gpr, integer, number));
    }
    for precision in [Single, Double] {
        let ops = [FloatOp::Add, FloatOp::Sub, FloatOp::Mul, FloatOp::Div];
        insts.extend(ops.map(|op| Float(op, precision, xmm, Xmm(third), float)));
        insts.extend([MultiplyAdd(precision, xmm, Xmm(third), float), CompareFloat(precision, xmm, float)]);
    }
    insts
}

fn taking_memory(register: u8, address: Address) -> Vec<Inst> {
    let (gpr, xmm) = (Gpr(register), Xmm(register));
    let mut insts =
        vec![Lea(W32, gpr, address), Lea(W64, gpr, address), AddToMemory(address, gpr), StoreVector(address, xmm)];
    insts.extend(SIZES.map(|size| Store(size, address, gpr)));
    insts.extend(SIZES.map(|size| StoreImm(size, address, Imm::Number(-3))));
    for precision in [Single, Double] {
        insts.extend([LoadFloat(precision, xmm, address), StoreFloat(precision, address, xmm)]);
    }
    insts
}

fn taking_registers(first: u8, second: u8) -> Vec<Inst> {
    let ((a, b), (x, y)) = ((Gpr(first), Gpr(second)), (Xmm(first), Xmm(second)));
    let conditions = || CONDITIONS.into_iter().flat_map(|cc| [cc, cc.not()]);
    let mut insts = vec![Push(a), Pop(a), Ret, MoveFloat(x, y)];
    insts.extend([0, 7, 0xffff_ffff, u64::MAX - 9, 1 << 40].map(|bits| load_constant(a, bits)));
    insts.extend(conditions().map(|cc| Set(cc, a)));
    for width in [W32, W64] {
        insts.extend([Test(width, a), Not(width, a), Neg(width, a), SpreadSign(width)]);
        insts.extend([BitsToFloat(width, x, b), FloatToBits(width, a, y)]);
        let widening = [WideningOp::Mul, WideningOp::Imul, WideningOp::Div, WideningOp::Idiv];
        insts.extend(widening.map(|op| Widening(op, width, a)));
        insts.extend(SHIFTS.map(|op| ShiftImm(op, width, a, second)));
        insts.extend([BitCount::Popcnt, BitCount::Lzcnt, BitCount::Tzcnt].map(|op| CountBits(op, width, a, b)));
        insts.extend(conditions().map(|cc| Cmov(cc, width, a, b)));
        for precision in [Single, Double] {
            insts.extend([IntegerToFloat(precision, width, x, b), TruncateFloat(precision, width, a, y)]);
        }
    }
    for precision in [Single, Double] {
        insts.extend([Sqrt(precision, x, y), ConvertFloat(precision, x, y)]);
        let modes = [Rounding::Nearest, Rounding::Down, Rounding::Up, Rounding::TowardZero];
        insts.extend(modes.map(|mode| Round(mode, precision, x, y)));
    }
    insts
}

#[test]
fn every_instruction_on_every_pair_of_registers() {
    for (first, second) in (0..COUNT).flat_map(|first| (0..COUNT).map(move |second| (first, second))) {
        check(taking_registers(first, second));
        check(taking_either(first, Reg(Gpr(second)), Reg(Xmm(second))));
    }
}

#[test]
fn every_instruction_on_every_base_and_index() {
    let scales = [Scale::One, Scale::Two, Scale::Four, Scale::Eight];
    let indices = || (0..COUNT).map(Gpr).filter(|&index| index != RSP).zip(scales.into_iter().cycle());
    let mut turn = 0;
    for base in (0..COUNT).map(Gpr) {
        let plain = NUMBERS.map(|offset| Address::at(base, offset));
        let indexed =
            indices().flat_map(|(index, scale)| [0, 8, -200].map(|it| Address::indexed(base, index, scale, it)));
        for address in plain.into_iter().chain(indexed) {
            turn = (turn + 1) % COUNT;
            check(taking_memory(turn, address));
            check(taking_either(turn, Mem(address), Mem(address)));
        }
    }
}

/// One width, and either a register or memory, may be all that an instruction has.
#[test]
fn every_instruction_on_vectors_has_its_name_and_operands() {
    let address = Address::indexed(R13, R9, Scale::Four, -200);
    for &mnemonic in Mnemonic::ALL {
        let mut valid_forms = 0;
        for (is_wide, rm) in [false, true].into_iter().flat_map(|it| [(it, Reg(10)), (it, Mem(address))]) {
            // The disassembler reads no further than the immediate, if the instruction has one.
            let bytes =
                bytes_of(Vector(VectorInst { immediate: Some(0), ..VectorInst::new(mnemonic, is_wide, 3, 0, rm) }));
            let read = &disassemble(&bytes)[0];
            if read != "(bad)" {
                let names_rm = ["mm10", "r10", "[r13+r9*4-200]"].iter().any(|operand| read.contains(operand));
                assert!(read.starts_with(&format!("{mnemonic} ")) && names_rm, "{mnemonic:?} reads as {read}");
                valid_forms += 1;
            }
        }
        assert!(valid_forms > 0, "{mnemonic:?}");
    }
    let bytes = bytes_of(Vector(VectorInst::new(Mnemonic::Vpaddd, true, 12, 9, Mem(Address::at(RSP, 8)))));
    assert_eq!(disassemble(&bytes), ["vpaddd ymm12, ymm9, ymmword ptr [rsp+8]"]);
}

#[test]
fn the_short_forms_are_taken() {
    let sizes = [
        (Mov(W32, RAX, Mem(Address::at(RDI, 0))), 2),
        (Mov(W32, RAX, Mem(Address::at(RDI, 8))), 3),
        (Mov(W64, RAX, Mem(Address::at(RSP, 8))), 5),
        (Mov(W32, RAX, Mem(Address::at(RBP, 0))), 3),
        (Store(Size::Byte, Address::at(RAX, 0), RCX), 2),
        (Store(Size::Byte, Address::at(RAX, 0), RSI), 3),
        (AluImm(AluOp::Add, W32, Reg(RCX), Imm::Number(1)), 3),
        (ImulImm(W32, RCX, Reg(RDX), -7), 3),
        (Float(FloatOp::Add, Double, Xmm(9), Xmm(1), Reg(Xmm(2))), 4),
        (Call(Reg(RAX)), 2),
        (Push(RBX), 1),
        (load_constant(RAX, 0), 2),
        (load_constant(RAX, 5), 5),
        (load_constant(RAX, u64::MAX), 7),
    ];
    for (inst, size) in sizes {
        assert_eq!(bytes_of(inst).len(), size, "{inst}");
    }
}

#[test]
fn a_symbol_has_room_for_any_value() {
    let (table, field) = (Key::new(0), Key::new(1));
    let address = Address::Based { base: CONTEXT, index: None, offset: 4, symbol: Some(field) };
    let mut assembler = Assembler::default();
    assembler.emit(AluImm(AluOp::Cmp, W32, Mem(address), Imm::Symbol(table)));
    assembler.emit(MovAddress(RAX, table));
    let mut assembled = assembler.assemble();
    for relocation in &assembled.relocations {
        assembled.bytes[relocation.offset as usize + 2] = 1 + relocation.symbol.0 as u8;
    }
    let read = disassemble(&assembled.bytes[..assembled.instructions_size]);
    assert_eq!(read, ["cmp dword ptr [r15+131076], 65536", "mov rax, 65536"]);
}

#[test]
fn jumps_and_constants_reach_their_labels() {
    let mut assembler = Assembler::default();
    let (start, end, constant) = (assembler.new_label(), assembler.new_label(), assembler.pooled(Pooled::Bits(7)));
    assembler.bind(start);
    assembler.emit(Jump(end));
    assembler.emit(AluImm(AluOp::Cmp, W64, Mem(constant), Imm::Number(1)));
    assembler.lines.push(Line::Align(16));
    assembler.bind(end);
    CONDITIONS.into_iter().flat_map(|cc| [cc, cc.not()]).for_each(|cc| assembler.emit(JumpIf(cc, start)));
    let assembled = assembler.assemble();
    let read = disassemble(&assembled.bytes[..assembled.instructions_size]);
    assert_eq!(read[..3], ["jmp 16", "cmp qword ptr [112], 1", "nop dword ptr [rax]"]);
    let jumps: Vec<_> = CONDITIONS.into_iter().flat_map(|cc| [cc, cc.not()]).map(|cc| format!("j{cc} 0")).collect();
    assert_eq!(read[3..], jumps);
    assert_eq!(assembled.bytes[112..120], 7u64.to_le_bytes());
}
