//! Constants, arithmetic and conversions.

use super::Expander;
use crate::backend::x64::assemble::Pooled;
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::Reg;
use crate::backend::x64::inst::Width::{W32, W64};
use crate::backend::x64::inst::{Address, AluOp, Cc, Imm, Precision, Scale, WideningOp, Width};
use crate::backend::x64::registers::{CONTEXT, FLOAT_SCRATCH, Gpr, RDX, Xmm};
use crate::backend::x64::shorten::load_constant;
use crate::backend::x64::template::{FloatUnary, ImmOr, Input, Operand};
use crate::ir::SymbolRef;

/// The address that is `register * factor`, if one is.
pub(super) fn multiple_of(register: Gpr, factor: u32) -> Option<Address> {
    Some(Address::indexed(register, register, Scale::of(factor.checked_sub(1)?)?, 0))
}

impl Expander<'_> {
    pub(super) fn constant(&mut self, dst: Gpr, bits: u64) {
        self.emit(load_constant(dst, bits));
    }

    pub(super) fn float_constant(&mut self, dst: Xmm, bits: u64) {
        if bits == 0 {
            return self.emit(XorFloat(dst, dst, Reg(dst)));
        }
        let constant = self.out.pooled(Pooled::Bits(bits));
        self.emit(LoadFloat(Precision::Double, dst, constant));
    }

    pub(super) fn symbol_value(&mut self, dst: Gpr, SymbolRef { key, is_address }: SymbolRef) {
        self.emit(if is_address { MovAddress(dst, key) } else { MovImm32(dst, Imm::Symbol(key)) });
    }

    pub(super) fn region_base(&mut self, dst: Gpr) {
        self.emit(Mov(W64, dst, Reg(CONTEXT)));
    }

    fn exit_if(&mut self, cc: Cc) {
        let exit = self.exit();
        self.emit(JumpIf(cc, exit));
    }

    pub(super) fn alu(&mut self, op: AluOp, width: Width, dst: Gpr, rhs: ImmOr<Input>, overflow: Option<Cc>) {
        let inst = match rhs {
            ImmOr::Imm(number) => AluImm(op, width, Reg(dst), Imm::Number(number)),
            ImmOr::Other(input) => Alu(op, width, dst, self.integer_input(input)),
        };
        self.emit(inst);
        if let Some(cc) = overflow {
            self.exit_if(cc);
        }
    }

    pub(super) fn add(&mut self, width: Width, dst: Gpr, lhs: Gpr, rhs: ImmOr<Operand>) {
        self.emit(match rhs {
            ImmOr::Imm(number) if dst == lhs => AluImm(AluOp::Add, width, Reg(dst), Imm::Number(number)),
            ImmOr::Imm(number) => Lea(width, dst, Address::at(lhs, number)),
            ImmOr::Other(rhs) if dst == lhs => Alu(AluOp::Add, width, dst, Reg(self.gpr(rhs))),
            ImmOr::Other(rhs) if dst == self.gpr(rhs) => Alu(AluOp::Add, width, dst, Reg(lhs)),
            ImmOr::Other(rhs) => Lea(width, dst, Address::indexed(lhs, self.gpr(rhs), Scale::One, 0)),
        });
    }

    pub(super) fn multiply(&mut self, width: Width, dst: Gpr, src: Input, factor: Option<i32>, is_checked: bool) {
        let inst = match (self.integer_input(src), factor) {
            (Reg(src), Some(factor)) if !is_checked && let Some(product) = multiple_of(src, factor as u32) => {
                Lea(width, dst, product)
            }
            (src, Some(factor)) => ImulImm(width, dst, src, factor),
            (src, None) => Imul(width, dst, src),
        };
        self.emit(inst);
        if is_checked {
            self.exit_if(Cc::Overflow);
        }
    }

    pub(super) fn widening(&mut self, op: WideningOp, width: Width, operand: Gpr, is_checked: bool) {
        match op {
            WideningOp::Div => self.constant(RDX, 0),
            WideningOp::Idiv => self.emit(SpreadSign(width)),
            WideningOp::Mul | WideningOp::Imul => {}
        }
        self.emit(Widening(op, width, operand));
        if is_checked {
            self.exit_if(Cc::Overflow);
        }
    }

    pub(super) fn low_half(&mut self, dst: Gpr, src: Gpr, may_stay: bool) {
        if dst != src || !may_stay {
            self.emit(Mov(W32, dst, Reg(src)));
        }
    }

    pub(super) fn float_unary(&mut self, op: FloatUnary, precision: Precision, dst: Xmm, src: Xmm) {
        let sign = match precision {
            Precision::Single => (-0f32).to_bits().into(),
            Precision::Double => (-0f64).to_bits(),
        };
        let inst = match op {
            FloatUnary::Negate => XorFloat(dst, src, self.float_input(Input::Constant(sign))),
            FloatUnary::Abs => AndFloat(dst, src, self.float_input(Input::Constant(sign - 1))),
            FloatUnary::Sqrt => Sqrt(precision, dst, src),
            FloatUnary::Round(mode) => Round(mode, precision, dst, src),
            FloatUnary::ToOtherPrecision => ConvertFloat(precision, dst, src),
        };
        self.emit(inst);
    }

    pub(super) fn integer_to_float(&mut self, precision: Precision, width: Width, dst: Xmm, src: Gpr) {
        // Clearing the destination first breaks its dependence on what it held.
        self.float_constant(dst, 0);
        self.emit(IntegerToFloat(precision, width, dst, src));
    }

    /// The instruction gives the smallest integer for whatever does not fit. That is right only below the range.
    pub(super) fn float_to_integer(&mut self, precision: Precision, width: Width, dst: Gpr, src: Xmm) {
        let (saturate, done) = self.detour(|e| {
            let (is_nan, finished) = (e.out.new_label(), e.out.new_label());
            e.float_constant(FLOAT_SCRATCH, 0);
            e.emit(CompareFloat(precision, src, Reg(FLOAT_SCRATCH)));
            e.emit(JumpIf(Cc::Parity, is_nan));
            e.emit(JumpIf(Cc::Below, finished));
            e.emit(Not(width, dst));
            e.emit(Jump(finished));
            e.out.bind(is_nan);
            e.constant(dst, 0);
            e.out.bind(finished);
        });
        self.emit(TruncateFloat(precision, width, dst, src));
        // Only the smallest integer overflows when 1 is taken from it.
        self.emit(AluImm(AluOp::Cmp, width, Reg(dst), Imm::Number(1)));
        self.emit(JumpIf(Cc::Overflow, saturate));
        self.out.bind(done);
    }
}
