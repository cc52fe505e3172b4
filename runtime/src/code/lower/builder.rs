//! The state of lowering one method: its registers, locals, labels and ops so far.

use std::ops::Range;

use interp_bytecode::{self as bytecode, Primitive, TypeId};

use super::borrowing::drop_needless_copies;
use super::bulky::Rooms;
use crate::code::{Draft, Local, Op, Pc, Reg, tidy};
use crate::world::{Class, Kind, Method, References};
use crate::{Fault, FaultKind, Runtime, Symbol};

/// The most scalar registers that one method may have.
const MAX_REGISTERS: usize = 1 << 16;
/// The most bytes of locals that one method may have.
const MAX_LOCALS_SIZE: u32 = 1 << 26;
/// The most ops that one method may lower to.
const MAX_OPS: usize = 1 << 22;
/// Liveness takes a bit for each variable at each op.
const MAX_AREA: usize = 1 << 31;

/// A value of some type, in consecutive registers.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub first: Reg,
    pub count: u32,
    pub class: Class,
}

impl Value {
    pub fn registers(self) -> Range<Reg> {
        self.first..self.first + self.count
    }
}

pub(super) struct Builder<'a> {
    pub runtime: &'a Runtime,
    pub method: Method,
    pub references: References<'a>,
    pub code: Draft,
    /// The bytecode's registers.
    pub variables: Vec<Value>,
    /// In a constructor, which of them only ever hold its object.
    pub new_object_registers: Vec<bool>,
    /// A class whose static constructor is known to have started.
    pub initialized: Option<Class>,
    /// A handler may look at the registers if the current instruction throws.
    pub is_protected: bool,
    /// Something was emitted that the type arguments may have made pointless.
    pub wants_tidying: bool,
    /// The first of each four words that hold a vector within one instruction.
    pub spare_vectors: Vec<Reg>,
    pub rooms: Rooms,
    /// Until `finish`, jumps name labels. This gives each label's op.
    labels: Vec<Pc>,
    origin: u32,
    /// Registers and locals that last for one instruction. The first `.1` of each are taken.
    temporaries: (Vec<Reg>, usize),
    scratch_locals: (Vec<u32>, usize),
}

/// Moves the first free item that `fits` among the taken ones.
fn reuse(pool: &mut (Vec<u32>, usize), fits: impl Fn(u32) -> bool) -> Option<u32> {
    let (items, taken) = pool;
    let index = *taken + items[*taken..].iter().position(|&item| fits(item))?;
    items.swap(*taken, index);
    *taken += 1;
    Some(items[*taken - 1])
}

fn add_taken(pool: &mut (Vec<u32>, usize), item: u32) -> u32 {
    pool.0.insert(0, item);
    pool.1 += 1;
    item
}

impl<'a> Builder<'a> {
    pub fn new(runtime: &'a Runtime, method: Method) -> Self {
        Self {
            runtime,
            method,
            references: References::new(runtime, method),
            code: Draft::default(),
            variables: Vec::new(),
            new_object_registers: Vec::new(),
            initialized: None,
            is_protected: false,
            wants_tidying: false,
            spare_vectors: Vec::new(),
            rooms: Rooms::default(),
            labels: Vec::new(),
            origin: 0,
            temporaries: Default::default(),
            scratch_locals: Default::default(),
        }
    }

    pub fn finish(mut self) -> Result<Draft, Fault> {
        if self.code.ops.len() > MAX_OPS {
            return Err(FaultKind::InvalidProgram.with(format!("the method passes the limit of {MAX_OPS} operations")));
        }
        if self.code.ops.len() * (self.code.registers.len() + self.code.locals.len()) > MAX_AREA {
            let message = format!("the method's operations times its variables pass the limit of {MAX_AREA}");
            return Err(FaultKind::InvalidProgram.with(message));
        }
        self.code.pins.sort_unstable();
        self.code.pins.dedup();
        self.code.retarget(|label| self.labels[label as usize]);
        self.wants_tidying |= drop_needless_copies(&mut self.code, &self.rooms);
        tidy::tidy(self.runtime, &mut self.code, self.wants_tidying);
        Ok(self.code)
    }

    pub fn class(&self, ty: TypeId) -> Result<Class, Fault> {
        self.references.class(ty)
    }

    pub fn value(&self, register: bytecode::Reg) -> Value {
        self.variables[register.0 as usize]
    }

    /// The one register of a scalar.
    pub fn reg(&self, register: bytecode::Reg) -> Reg {
        self.value(register).first
    }

    pub fn kind(&self, register: Reg) -> Kind {
        self.code.registers[register as usize]
    }

    /// New registers for a value of `class`.
    pub fn variable(&mut self, class: Class) -> Result<Value, Fault> {
        let first = self.code.registers.len();
        let registers = self.runtime.layout(class)?.registers();
        let count = registers.len();
        if first + count > MAX_REGISTERS {
            let message =
                format!("a variable of type {class} takes the method past its limit of {MAX_REGISTERS} registers");
            return Err(FaultKind::InvalidProgram.with(message));
        }
        self.code.registers.extend(registers.map(|access| access.scalar.kind()));
        Ok(Value { first: first as Reg, count: count as u32, class })
    }

    /// A register for use within the current instruction.
    pub fn temporary(&mut self, kind: Kind) -> Reg {
        let registers = &mut self.code.registers;
        reuse(&mut self.temporaries, |register| registers[register as usize] == kind).unwrap_or_else(|| {
            registers.push(kind);
            add_taken(&mut self.temporaries, registers.len() as Reg - 1)
        })
    }

    /// A scalar register seen as an argument or result, where only its kind matters.
    pub fn scalar(&self, register: Reg) -> Result<Value, Fault> {
        Ok(Value { first: register, count: 1, class: self.runtime.primitive(Primitive::Object)? })
    }

    pub fn constant(&mut self, kind: Kind, bits: u64) -> Reg {
        let dst = self.temporary(kind);
        self.emit(Op::Const { dst, bits });
        dst
    }

    /// The bits for a constant of the current instruction that differs from run to run.
    pub fn symbol(&mut self, symbol: Symbol) -> Result<u64, Fault> {
        Ok(self.known_symbol(symbol, self.runtime.symbols.value_of(symbol)?))
    }

    pub fn known_symbol(&mut self, symbol: Symbol, bits: u64) -> u64 {
        self.code.symbols.push(((self.origin, bits), symbol));
        bits
    }

    /// A register that holds the address of constant data, and the data's size.
    pub fn data(&mut self, blob: bytecode::BlobId) -> Result<(Reg, u64), Fault> {
        let (assembly, bits) = (self.method.assembly, self.symbol(Symbol::Data(self.method.assembly, blob, false))?);
        Ok((self.constant(Kind::Addr, bits), assembly.module.blob(blob)?.len() as u64))
    }

    pub fn add_local(&mut self, class: Class) -> Result<u32, Fault> {
        let size = self.runtime.layout(class)?.size.next_multiple_of(8);
        if self.code.locals_size + size > MAX_LOCALS_SIZE {
            return Err(FaultKind::InvalidProgram.with(format!("its locals pass the limit of {MAX_LOCALS_SIZE} bytes")));
        }
        self.code.locals.push(Local { class, offset: self.code.locals_size, size });
        self.code.locals_size += size;
        Ok(self.code.locals.len() as u32 - 1)
    }

    /// A local for use within the current instruction.
    pub fn scratch_local(&mut self, class: Class) -> Result<u32, Fault> {
        match reuse(&mut self.scratch_locals, |local| self.code.locals[local as usize].class == class) {
            Some(local) => Ok(local),
            None => self.add_local(class).map(|local| add_taken(&mut self.scratch_locals, local)),
        }
    }

    #[inline]
    pub fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.origins.push(self.origin);
    }

    pub fn start_instruction(&mut self, index: u32) {
        (self.origin, self.temporaries.1, self.scratch_locals.1) = (index, 0, 0);
        self.bind(index);
    }

    /// Starts with about as much room as lowering the body will take.
    pub fn reserve_for(&mut self, body: &bytecode::Body) {
        let with_spare = |count: usize| count + count / 2 + 2;
        self.variables = Vec::with_capacity(body.registers.len());
        self.code.registers = Vec::with_capacity(with_spare(body.registers.len()));
        self.code.ops = Vec::with_capacity(with_spare(body.code.len()));
        self.code.origins = Vec::with_capacity(with_spare(body.code.len()));
    }

    pub fn reserve_labels(&mut self, count: usize) {
        self.labels.resize(count, 0);
    }

    pub fn new_label(&mut self) -> u32 {
        self.labels.push(0);
        self.labels.len() as u32 - 1
    }

    pub fn bind(&mut self, label: u32) {
        self.labels[label as usize] = self.code.ops.len() as Pc;
    }

    pub fn copy(&mut self, dst: Range<Reg>, src: Range<Reg>) {
        dst.zip(src).filter(|(dst, src)| dst != src).for_each(|(dst, src)| self.emit(Op::Move { dst, src }));
    }

    pub fn zero(&mut self, dst: Value) -> Result<(), Fault> {
        if self.is_bulky(dst.class)? {
            self.zero_bulky(dst)?;
        } else {
            dst.registers().for_each(|dst| self.emit(Op::Const { dst, bits: 0 }));
        }
        Ok(())
    }

    /// Throws `fault` if the `i32` in `succeeded` is 0.
    pub fn fail_unless(&mut self, succeeded: Reg, fault: Fault) {
        let target = self.new_label();
        self.emit(Op::Branch {
            condition: bytecode::Condition::Ne,
            lhs: succeeded,
            rhs: crate::code::Source::Imm(0),
            target,
        });
        self.emit(Op::Fail(fault));
        self.bind(target);
    }
}
