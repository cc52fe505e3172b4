//! Decodes the bytes of a method's code (ECMA-335 III) into operations.

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
use interp_bytecode::{BinaryOp, Condition, Number, TypeId, UnaryOp};

use super::{Call, Conversion, IlOp, Var};
use crate::error::{Result, malformed};
use crate::import::{Field, Importer, TYPES};
use crate::metadata::{Cursor, Table, Token};

const VARARGS: &str = "variable argument lists";

/// What `ldind` and `ldelem` load, in the order of their opcodes.
const LOADED: [TypeId; 11] = {
    let c = TYPES;
    [c.i8, c.u8, c.i16, c.u16, c.i32, c.u32, c.i64, c.isize, c.f32, c.f64, c.object]
};

/// Which of the rarer operations a method may have. A pass that is about one of them skips the methods that have none.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// One that an [idiom](super::idioms) starts with.
    pub idioms: bool,
    pub stack_alloc: bool,
    pub var_addr: bool,
    pub unsupported: bool,
}

pub struct Decoded<'m> {
    /// Their targets are still offsets.
    pub ops: ScratchVec<'m, IlOp<'m>>,
    /// That of each operation, and of the end.
    pub offsets: ScratchVec<'m, u32>,
    /// The operations that have targets.
    pub jumps: ScratchVec<'m, u32>,
    pub features: Features,
}

#[derive(Default)]
struct Prefixes {
    constraint: Option<TypeId>,
    readonly: bool,
    is_tail: bool,
}

pub struct Decoder<'i, 'a, 'm> {
    importer: &'i mut Importer<'a>,
    cursor: Cursor<'i>,
    code_size: usize,
    argument_count: u32,
    variable_count: u32,
    /// Those of the instruction being decoded.
    prefixes: Prefixes,
    out: Decoded<'m>,
}

impl<'i, 'a: 'm, 'm> Decoder<'i, 'a, 'm> {
    pub fn new(
        importer: &'i mut Importer<'a>,
        code: &'i [u8],
        argument_count: usize,
        variable_count: usize,
        scratch: &'m Bump,
    ) -> Self {
        let estimate = code.len() * 2 / 3 + 2;
        Self {
            importer,
            cursor: Cursor::new(code, malformed!("method code")),
            code_size: code.len(),
            argument_count: argument_count as u32,
            variable_count: variable_count as u32,
            prefixes: Prefixes::default(),
            out: Decoded {
                ops: ScratchVec::with_capacity_in(estimate, scratch),
                offsets: ScratchVec::with_capacity_in(estimate, scratch),
                jumps: ScratchVec::with_capacity_in(estimate / 4, scratch),
                features: Features::default(),
            },
        }
    }

    pub fn decode(mut self) -> Result<Decoded<'m>> {
        loop {
            self.out.offsets.push(self.offset());
            let Some(&first) = self.cursor.rest().first() else { return Ok(self.out) };
            self.prefixes = Prefixes::default();
            if first == 0xfe {
                self.read_prefixes()?;
            }
            // The commonest are written straight to their places.
            match self.cursor.u8()? {
                code @ 0x02..=0x05 => self.push(IlOp::GetVar(self.argument((code - 0x02).into())?)),
                code @ 0x06..=0x09 => self.push(IlOp::GetVar(self.local((code - 0x06).into())?)),
                code @ 0x0a..=0x0d => self.push(IlOp::SetVar(self.local((code - 0x0a).into())?)),
                code @ 0x15..=0x1e => self.push(IlOp::I32(i32::from(code) - 0x16)),
                0x25 => self.push(IlOp::Dup),
                code @ (0x28 | 0x6f) => self.call(code == 0x6f, IlOp::Call).map(|op| self.push(op))?,
                0x2a => self.push(IlOp::Return),
                code => self.other_op(code).map(|op| self.push(op))?,
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, op: IlOp<'m>) {
        self.out.ops.push(op);
    }

    /// For the rare instruction that stands for several operations, adds one that is not the last of them.
    fn push_early(&mut self, op: IlOp<'m>) {
        let offset = self.out.offsets[self.out.ops.len()];
        self.out.ops.push(op);
        self.out.offsets.push(offset);
    }

    fn jump(&mut self, op: IlOp<'m>) -> IlOp<'m> {
        self.out.jumps.push(self.out.ops.len() as u32);
        op
    }

    fn idiom_start(&mut self, op: IlOp<'m>) -> IlOp<'m> {
        self.out.features.idioms = true;
        op
    }

    fn unsupported(&mut self, reason: &'static str) -> IlOp<'m> {
        self.out.features.unsupported = true;
        IlOp::Unsupported(reason)
    }

    fn read_prefixes(&mut self) -> Result<()> {
        while let [0xfe, prefix @ (0x12..=0x14 | 0x16 | 0x19 | 0x1e), ..] = *self.cursor.rest() {
            self.cursor.take(2)?;
            match prefix {
                0x16 => self.prefixes.constraint = Some(self.ty()?),
                0x1e => self.prefixes.readonly = true,
                0x14 => self.prefixes.is_tail = true,
                // `unaligned.` and `no.` have an operand. Like `volatile.`, they change nothing here.
                0x12 | 0x19 => _ = self.cursor.u8()?,
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn other_op(&mut self, code: u8) -> Result<IlOp<'m>> {
        use BinaryOp::*;
        use Number::*;
        let c = TYPES;
        let nth = |first: u8| usize::from(code - first);
        let convert = |to, checked, unsigned| IlOp::Convert(Conversion { to, checked, unsigned });
        Ok(match code {
            0x00 | 0x01 => IlOp::Nop,
            0x0e..=0x13 => {
                let number = self.cursor.u8()?;
                self.variable_op(nth(0x0e), number.into())?
            }
            0x14 => IlOp::Null,
            0x1f => IlOp::I32((self.cursor.u8()? as i8).into()),
            0x20 => IlOp::I32(self.cursor.u32()? as i32),
            0x21 => IlOp::I64(self.cursor.u64()? as i64),
            0x22 => IlOp::F32(f32::from_bits(self.cursor.u32()?)),
            0x23 => IlOp::F64(f64::from_bits(self.cursor.u64()?)),
            0x26 => IlOp::Pop,
            0x27 => self.jump_to_method()?,
            0x29 => match self.token().and_then(|token| self.importer.indirect_signature(token))? {
                Some((signature, is_native)) => {
                    IlOp::CallIndirect { signature, is_native, is_tail: self.prefixes.is_tail }
                }
                None => self.unsupported("indirect calls with variable arguments"),
            },
            0x2b..=0x37 => self.short_target().map(|target| self.jump(branch(nth(0x2b), target)))?,
            0x38..=0x44 => self.long_target().map(|target| self.jump(branch(nth(0x38), target)))?,
            0x45 => {
                let count = self.cursor.u32()? as usize;
                let distances = self.cursor.take(count * 4)?.as_chunks().0;
                let targets = distances.iter().map(|&bytes| self.target(i32::from_le_bytes(bytes)));
                self.jump(IlOp::Switch(self.out.ops.bump().alloc_slice_fill_iter(targets)))
            }
            0x46..=0x50 => IlOp::Load(LOADED[nth(0x46)]),
            0x51..=0x57 => IlOp::Store([c.object, c.i8, c.i16, c.i32, c.i64, c.f32, c.f64][nth(0x51)]),
            0x58..=0x64 => {
                IlOp::Binary([Add, Sub, Mul, Div, DivUn, Rem, RemUn, And, Or, Xor, Shl, Shr, ShrUn][nth(0x58)])
            }
            0x65 => IlOp::Unary(UnaryOp::Neg),
            0x66 => IlOp::Unary(UnaryOp::Not),
            0x67..=0x6e => convert([I8, I16, I32, I64, F32, F64, U32, U64][nth(0x67)], false, false),
            0x70 => IlOp::Copy(self.ty()?),
            0x71 => IlOp::Load(self.ty()?),
            0x72 => {
                let utf16 = self.importer.metadata.literal(self.token()?)?;
                IlOp::String(self.importer.literals.add(utf16))
            }
            0x73 => self.call(false, |call| IlOp::New(call.callee))?,
            0x74 => IlOp::Cast(self.ty()?),
            0x75 => IlOp::TryCast(self.ty()?),
            0x76 => self.idiom_start(convert(F64, false, true)),
            0x79 => IlOp::UnboxAddr(self.ty()?),
            0x7a => IlOp::Throw,
            0x7b..=0x7d => self.field_op(code)?,
            0x7e => IlOp::GetStatic(self.field()?),
            0x7f => self.field().map(|field| self.idiom_start(IlOp::StaticAddr(field)))?,
            0x80 => IlOp::SetStatic(self.field()?),
            0x81 => IlOp::Store(self.ty()?),
            0x82..=0x8b => convert([I8, I16, I32, I64, U8, U16, U32, U64, I64, U64][nth(0x82)], true, true),
            0x8c => IlOp::Box(self.ty()?),
            0x8d => IlOp::NewArray(self.ty()?),
            0x8e => IlOp::ArrayLength,
            0x8f => IlOp::ElementAddr { element: self.ty()?, readonly: self.prefixes.readonly },
            0x90..=0x9a => IlOp::GetElement(LOADED[nth(0x90)]),
            0x9b..=0xa2 => IlOp::SetElement([c.isize, c.i8, c.i16, c.i32, c.i64, c.f32, c.f64, c.object][nth(0x9b)]),
            0xa3 => IlOp::GetElement(self.ty()?),
            0xa4 => IlOp::SetElement(self.ty()?),
            0xa5 => IlOp::Unbox(self.ty()?),
            0xb3..=0xba => convert([I8, U8, I16, U16, I32, U32, I64, U64][nth(0xb3)], true, false),
            0xc2 => IlOp::TypedAddr(self.ty()?),
            0xc3 => IlOp::CheckFinite,
            0xc6 => IlOp::MakeTyped(self.ty()?),
            0xd0 => self.handle().map(|op| self.idiom_start(op))?,
            0xd1..=0xd3 => convert([U16, U8, I64][nth(0xd1)], false, false),
            0xd4 | 0xd5 => convert([I64, U64][nth(0xd4)], true, false),
            0xd6..=0xdb => IlOp::Binary([AddOvf, AddOvfUn, MulOvf, MulOvfUn, SubOvf, SubOvfUn][nth(0xd6)]),
            0xdc => IlOp::EndFinally,
            0xdd => self.long_target().map(|target| self.jump(IlOp::Leave(target)))?,
            0xde => self.short_target().map(|target| self.jump(IlOp::Leave(target)))?,
            0xdf => IlOp::Store(c.isize),
            0xe0 => convert(U64, false, false),
            0xfe => self.two_byte_op()?,
            _ => return Err(self.cursor.error()),
        })
    }

    fn two_byte_op(&mut self) -> Result<IlOp<'m>> {
        use Condition::*;
        Ok(match self.cursor.u8()? {
            0x00 => self.unsupported(VARARGS),
            code @ 0x01..=0x05 => IlOp::Compare([Eq, Gt, GtUn, Lt, LtUn][usize::from(code - 0x01)]),
            code @ (0x06 | 0x07) => self.call(code == 0x07, IlOp::FunctionAddr).map(|op| self.idiom_start(op))?,
            code @ 0x09..=0x0e => {
                let number = self.cursor.u16()?;
                self.variable_op(usize::from(code - 0x09), number.into())?
            }
            0x0f => {
                self.out.features.stack_alloc = true;
                IlOp::StackAlloc
            }
            0x11 => IlOp::EndFilter,
            0x15 => IlOp::Clear(self.ty()?),
            0x17 => IlOp::BlockCopy,
            0x18 => IlOp::BlockFill,
            0x1a => IlOp::Rethrow,
            0x1c => IlOp::SizeOf(self.ty()?),
            0x1d => IlOp::TypedType,
            _ => return Err(self.cursor.error()),
        })
    }

    /// The short and the long forms both run: load, address, store; first for arguments, then for locals.
    #[inline]
    fn variable_op(&mut self, form: usize, number: u32) -> Result<IlOp<'m>> {
        let var = if form < 3 { self.argument(number)? } else { self.local(number)? };
        Ok(match form {
            0 | 3 => IlOp::GetVar(var),
            1 | 4 => {
                self.out.features.var_addr = true;
                IlOp::VarAddr(var)
            }
            _ => IlOp::SetVar(var),
        })
    }

    fn argument(&self, number: u32) -> Result<Var> {
        if number < self.argument_count { Ok(Var(number)) } else { Err(self.cursor.error()) }
    }

    fn local(&self, number: u32) -> Result<Var> {
        let index = self.argument_count + number;
        if index < self.variable_count { Ok(Var(index)) } else { Err(self.cursor.error()) }
    }

    fn offset(&self) -> u32 {
        (self.code_size - self.cursor.rest().len()) as u32
    }

    fn target(&self, distance: i32) -> u32 {
        self.offset().wrapping_add_signed(distance)
    }

    fn short_target(&mut self) -> Result<u32> {
        self.cursor.u8().map(|distance| self.target((distance as i8).into()))
    }

    fn long_target(&mut self) -> Result<u32> {
        self.cursor.u32().map(|distance| self.target(distance as i32))
    }

    fn token(&mut self) -> Result<Token> {
        self.cursor.u32().map(Token)
    }

    fn ty(&mut self) -> Result<TypeId> {
        self.token().and_then(|token| self.importer.type_token(token))
    }

    fn field(&mut self) -> Result<Field> {
        self.token().and_then(|token| self.importer.field(token))
    }

    /// `ldfld`, `ldflda` and `stfld` may name a static, and then ignore their object.
    fn field_op(&mut self, code: u8) -> Result<IlOp<'m>> {
        let field = self.field()?;
        let (first, second) = match (code, field.is_known_static) {
            (0x7b, false) => return Ok(IlOp::GetField(field)),
            (0x7c, false) => return Ok(IlOp::FieldAddr(field)),
            (_, false) => return Ok(IlOp::SetField(field)),
            (0x7b, true) => (IlOp::Pop, IlOp::GetStatic(field)),
            (0x7c, true) => (IlOp::Pop, self.idiom_start(IlOp::StaticAddr(field))),
            (_, true) => (IlOp::SetStatic(field), IlOp::Pop),
        };
        self.push_early(first);
        Ok(second)
    }

    #[inline(always)]
    fn call(&mut self, is_virtual: bool, op: impl FnOnce(Call<'m>) -> IlOp<'m>) -> Result<IlOp<'m>> {
        let callee = self.token().and_then(|token| self.importer.callee(token))?;
        if callee.is_varargs {
            return Ok(self.unsupported(VARARGS));
        }
        Ok(op(Call { callee, constraint: self.prefixes.constraint, is_virtual, is_tail: self.prefixes.is_tail }))
    }

    /// `jmp` is a tail call with the method's own arguments.
    fn jump_to_method(&mut self) -> Result<IlOp<'m>> {
        self.importer.allowance().spend(self.argument_count as usize)?;
        self.prefixes.is_tail = true;
        let call = self.call(false, IlOp::Call)?;
        (0..self.argument_count).for_each(|index| self.push_early(IlOp::GetVar(Var(index))));
        self.push_early(call);
        Ok(IlOp::Return)
    }

    fn handle(&mut self) -> Result<IlOp<'m>> {
        let token = self.token()?;
        Ok(match token.table() {
            _ if self.importer.is_field(token)? => IlOp::FieldHandle(self.importer.field(token)?),
            Some(Table::MethodDef | Table::MethodSpec | Table::MemberRef) => {
                IlOp::MethodHandle(self.importer.callee(token)?)
            }
            _ => IlOp::TypeHandle(self.importer.type_token(token)?),
        })
    }
}

/// The short and the long branches come in the same order.
fn branch(form: usize, target: u32) -> IlOp<'static> {
    use Condition::*;
    match form {
        0 => IlOp::Jump(target),
        1 | 2 => IlOp::BranchIf { truth: form == 2, target },
        _ => IlOp::Branch { condition: [Eq, Ge, Gt, Le, Lt, Ne, GeUn, GtUn, LeUn, LtUn][form - 3], target },
    }
}
