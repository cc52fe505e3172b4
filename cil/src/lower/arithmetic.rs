//! Arithmetic, comparisons and conversions.

use interp_bytecode::{BinaryOp, Condition, Def, Instr, Number, Reg, Source, TypeId, UnaryOp};

use super::{Held, Lowerer, Value};
use crate::condition::{mirrored, negated};
use crate::error::Result;
use crate::il::{Conversion, IlOp};
use crate::import::{Kind, TYPES};

pub struct Comparison {
    pub condition: Condition,
    pub lhs: Reg,
    pub rhs: Source,
}

impl Lowerer<'_, '_, '_> {
    pub(super) fn binary(&mut self, op: BinaryOp) -> Result<()> {
        use BinaryOp::*;
        let (mut rhs, mut lhs) = (self.pop()?, self.pop()?);
        // A byref and an offset give a byref, but two byrefs give their distance.
        let byref = match (self.kind(lhs.ty), self.kind(rhs.ty)) {
            (Kind::ByRef, Kind::ByRef) => None,
            (Kind::ByRef, _) => Some(lhs.ty),
            (_, Kind::ByRef) => Some(rhs.ty),
            _ => None,
        };
        let ty = if matches!(op, Shl | Shr | ShrUn) {
            rhs = self.coerce(rhs, TYPES.i32);
            self.importer.register_type(lhs.ty)
        } else {
            (lhs, rhs) = self.unify(lhs, rhs, matches!(op, DivUn | RemUn | AddOvfUn | SubOvfUn | MulOvfUn));
            if matches!(op, And | Or | Xor) && lhs.ty == rhs.ty { lhs.ty } else { self.common_type(lhs.ty, rhs.ty) }
        };
        let commutes = matches!(op, Add | Mul | And | Or | Xor | AddOvf | AddOvfUn | MulOvf | MulOvfUn);
        if commutes && lhs.immediate().is_some() {
            (lhs, rhs) = (rhs, lhs);
        }
        let (lhs, rhs) = (self.materialize(lhs), self.source(rhs));
        let instr = |dst| Instr::Binary { op, dst, lhs, rhs };
        match byref {
            Some(byref) => {
                let address = self.intermediate(ty, instr);
                let src = self.materialize(address);
                self.produce(byref, |dst| Instr::Reinterpret { dst, src });
            }
            None => self.produce(ty, instr),
        }
        Ok(())
    }

    /// Of two operands of one kind, one may be an enum whose kind is not known.
    fn common_type(&self, lhs: TypeId, rhs: TypeId) -> TypeId {
        self.importer.register_type(if self.kind(lhs) == Kind::Opaque { rhs } else { lhs })
    }

    /// Brings two operands to one numeric kind.
    #[inline]
    fn unify(&mut self, lhs: Value, rhs: Value, unsigned: bool) -> (Value, Value) {
        let to = match (self.kind(lhs.ty), self.kind(rhs.ty)) {
            (Kind::F32, Kind::F64) | (Kind::F64, Kind::F32) => Number::F64,
            (Kind::I32, Kind::I64) | (Kind::I64, Kind::I32) | (Kind::ByRef, _) | (_, Kind::ByRef) => {
                if unsigned {
                    Number::U64
                } else {
                    Number::I64
                }
            }
            _ => return (lhs, rhs),
        };
        (self.converted(lhs, Conversion::plain(to)), self.converted(rhs, Conversion::plain(to)))
    }

    #[inline]
    fn source(&mut self, value: Value) -> Source {
        value.immediate().map_or_else(|| Source::Reg(self.materialize(value)), Source::Imm)
    }

    pub(super) fn unary(&mut self, op: UnaryOp) -> Result<()> {
        let value = self.pop()?;
        let src = self.materialize(value);
        self.produce(self.importer.register_type(value.ty), |dst| Instr::Unary { op, dst, src });
        Ok(())
    }

    /// Takes in any negations that follow, and then a branch on the result.
    pub(super) fn compare(&mut self, mut condition: Condition) -> Result<()> {
        let is_float = self.kind(self.peek(0)?.ty).is_float();
        loop {
            match *self.method.straight(self.at, 3) {
                [_, IlOp::I32(0), IlOp::Compare(Condition::Eq)] => {
                    condition = negated(condition, is_float);
                    self.at += 2;
                }
                [_, IlOp::BranchIf { truth, target }, ..] => {
                    self.at += 1;
                    return self.branch(if truth { condition } else { negated(condition, is_float) }, target);
                }
                _ => break,
            }
        }
        let Comparison { condition, lhs, rhs } = self.pop_comparison(condition)?;
        self.produce(TYPES.bool, |dst| Instr::Compare { condition, dst, lhs, rhs });
        Ok(())
    }

    pub(super) fn pop_comparison(&mut self, mut condition: Condition) -> Result<Comparison> {
        let (mut rhs, mut lhs) = (self.pop()?, self.pop()?);
        if lhs.ty != rhs.ty {
            (lhs, rhs) = self.unify(lhs, rhs, false);
        }
        if lhs.immediate().is_some() && rhs.immediate().is_none() {
            (lhs, rhs, condition) = (rhs, lhs, mirrored(condition));
        }
        // CIL has no `cne`, so it asks whether a number or a reference is above zero.
        if rhs.immediate() == Some(0) || self.kind(lhs.ty) == Kind::Ref {
            condition = match condition {
                Condition::GtUn => Condition::Ne,
                Condition::LeUn => Condition::Eq,
                other => other,
            };
        }
        Ok(Comparison { condition, lhs: self.materialize(lhs), rhs: self.source(rhs) })
    }

    pub(super) fn check_finite(&mut self) -> Result<()> {
        let value = self.pop()?;
        let src = self.materialize(value);
        self.emit(Instr::CheckFinite { src });
        self.push(Value::reg(value.ty, src));
        Ok(())
    }

    pub(super) fn convert(&mut self, mut conversion: Conversion) -> Result<()> {
        let value = self.pop()?;
        // A float has its sign, whatever the instruction says.
        conversion.unsigned &= !self.kind(value.ty).is_float();
        let value = self.as_number(value);
        match self.without_instruction(value, conversion) {
            Some(result) => self.push(result),
            None => {
                let src = self.materialize(value);
                self.produce(TYPES.number(conversion.to), |dst| conversion_instr(conversion, dst, src));
            }
        }
        Ok(())
    }

    pub(super) fn converted(&mut self, value: Value, conversion: Conversion) -> Value {
        let value = self.as_number(value);
        self.without_instruction(value, conversion).unwrap_or_else(|| {
            let src = self.materialize(value);
            self.intermediate(TYPES.number(conversion.to), |dst| conversion_instr(conversion, dst, src))
        })
    }

    fn as_number(&mut self, value: Value) -> Value {
        if matches!(self.kind(value.ty), Kind::ByRef | Kind::Ref) { self.coerce(value, TYPES.i64) } else { value }
    }

    /// The result of a conversion that changes nothing, or whose operand is a constant.
    fn without_instruction(&self, value: Value, conversion: Conversion) -> Option<Value> {
        let (from, ty) = (self.kind(value.ty), TYPES.number(conversion.to));
        match value.place {
            Held::Int(bits) => return fold_integer(bits, from, conversion, ty),
            Held::Float(bits) if conversion.to == Number::F32 => {
                return Some(Value::float(ty, (f64::from_bits(bits.0) as f32).into()));
            }
            Held::Float(_) if conversion.to == Number::F64 => return Some(Value { ty, ..value }),
            _ => {}
        }
        let changes_nothing = match conversion.to {
            Number::I8 | Number::U8 | Number::I16 | Number::U16 => !conversion.checked && self.is_within(value.ty, ty),
            Number::I32 | Number::I64 => !(conversion.checked && conversion.unsigned),
            Number::U32 | Number::U64 => !conversion.checked || conversion.unsigned,
            Number::F32 | Number::F64 => true,
        };
        (from == self.kind(ty) && changes_nothing).then_some(value)
    }
}

fn conversion_instr(Conversion { to, checked, unsigned }: Conversion, dst: Def, src: Reg) -> Instr {
    match (checked, unsigned) {
        (false, false) => Instr::Convert { to, dst, src },
        (false, true) => Instr::ConvertUnsigned { to, dst, src },
        (true, false) => Instr::ConvertChecked { to, dst, src },
        (true, true) => Instr::ConvertCheckedUnsigned { to, dst, src },
    }
}

/// Gives nothing if the conversion throws.
fn fold_integer(bits: i64, from: Kind, Conversion { to, checked, unsigned }: Conversion, ty: TypeId) -> Option<Value> {
    let exact: i128 = match (unsigned || (to == Number::U64 && !checked), from) {
        (false, _) => bits.into(),
        (true, Kind::I32) => (bits as u32).into(),
        (true, _) => (bits as u64).into(),
    };
    let wrapped: i128 = match to {
        Number::F32 => return Some(Value::float(ty, (exact as f32).into())),
        Number::F64 => return Some(Value::float(ty, exact as f64)),
        Number::I8 => (exact as i8).into(),
        Number::U8 => (exact as u8).into(),
        Number::I16 => (exact as i16).into(),
        Number::U16 => (exact as u16).into(),
        Number::I32 => (exact as i32).into(),
        Number::U32 => (exact as u32).into(),
        Number::I64 => (exact as i64).into(),
        Number::U64 => (exact as u64).into(),
    };
    let bits = if to == Number::U32 { (wrapped as i32).into() } else { wrapped as i64 };
    (!checked || wrapped == exact).then_some(Value::int(ty, bits))
}
