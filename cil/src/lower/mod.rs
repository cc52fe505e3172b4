//! Lowers stack code to register code, in one forward pass over a symbolic stack.
//!
//! A stack entry stays a constant, or an alias of a variable, until something needs it in a register.
//! The first path to reach a join chooses where each entry lives there. If a later path cannot agree,
//! the pass notes what that entry needs, and runs again.

mod arithmetic;
mod calls;
mod control;
mod handles;
mod joins;
mod memory;
mod pins;
mod registers;
mod stack;

use std::cell::Cell;

use bumpalo::collections::Vec as ScratchVec;
use hashbrown::HashMap;
use interp_bytecode::{Def, Instr, Label, Local, Reg, TypeId};
use registers::Registers;
use stack::{Held, Value};

use crate::error::{BodyError, BodyResult, Result};
use crate::il::{BAD_REGIONS, IlOp, Method, Var};
use crate::import::{Importer, Kind, TYPES};

/// A second pass is rare, and each further one needs a disagreement that the last one caused.
const MAX_PASSES: usize = 16;

/// Register code that still has CIL's regions. Its labels are indices of CIL operations.
pub struct Lowered<'m> {
    pub registers: Vec<TypeId>,
    pub locals: Vec<TypeId>,
    /// Copies arguments into their locals.
    pub prologue: Vec<Instr>,
    /// A `leave` is a plain jump here, and an `endfinally` is nothing, after any uses of pins.
    pub code: Vec<Instr>,
    /// For each CIL operation, and for the end: its first instruction.
    pub starts: &'m mut [u32],
    /// For each clause: the register for its exception and, if it unwinds, the one for its state.
    pub clause_registers: Vec<(Reg, Option<Reg>)>,
    /// The registers of CIL locals, which must read as zero until they are written.
    pub zeroed: ScratchVec<'m, Reg>,
}

/// Where an argument or a local lives.
#[derive(Clone, Copy)]
enum Home {
    Reg(Reg),
    Local(Local),
}

struct Lowerer<'l, 'a, 'm> {
    importer: &'l mut Importer<'a>,
    method: &'m Method<'m>,
    out: Lowered<'m>,
    registers: Registers<'m>,
    /// Given out on first use.
    homes: &'m mut [Option<Home>],
    /// The operation being lowered.
    at: usize,
    stack: ScratchVec<'m, Value>,
    /// Registers that the instruction being built will read.
    held: ScratchVec<'m, Reg>,
    /// The stack on entry to each join that some path has reached.
    entries: &'m mut [Option<&'m [Cell<Value>]>],
    /// By join and stack slot: entries that need a temporary of this type. It outlives the pass.
    demands: &'l mut HashMap<(usize, usize), TypeId>,
    must_repeat: bool,
}

pub fn lower<'m>(importer: &mut Importer, method: &'m Method<'m>) -> BodyResult<Lowered<'m>> {
    let mut demands = HashMap::new();
    for _ in 0..MAX_PASSES {
        importer.allowance().spend(method.ops.len())?;
        let mut lowerer = Lowerer::new(importer, method, &mut demands);
        lowerer.run()?;
        if !lowerer.must_repeat {
            return Ok(Lowered { registers: lowerer.registers.types(), ..lowerer.out });
        }
    }
    Err(BodyError::Unsupported("stack entries whose types do not settle"))
}

impl<'l, 'a, 'm> Lowerer<'l, 'a, 'm> {
    fn new(
        importer: &'l mut Importer<'a>,
        method: &'m Method<'m>,
        demands: &'l mut HashMap<(usize, usize), TypeId>,
    ) -> Self {
        let (count, scratch) = (method.ops.len(), method.scratch);
        Self {
            importer,
            method,
            out: Lowered {
                registers: Vec::new(),
                locals: Vec::new(),
                prologue: Vec::new(),
                code: Vec::with_capacity(count),
                starts: scratch.alloc_slice_fill_copy(count + 1, 0),
                clause_registers: Vec::new(),
                zeroed: ScratchVec::with_capacity_in(method.variables.len(), scratch),
            },
            registers: Registers::with_capacity(method.variables.len() + 16, scratch),
            homes: scratch.alloc_slice_fill_copy(method.variables.len(), None),
            at: 0,
            stack: ScratchVec::with_capacity_in(16, scratch),
            held: ScratchVec::with_capacity_in(16, scratch),
            entries: scratch.alloc_slice_fill_copy(count, None),
            demands,
            must_repeat: false,
        }
    }

    fn run(&mut self) -> Result<()> {
        let method = self.method;
        let (ops, joins, has_pins) = (&method.ops[..], &method.joins[..], !method.pins.is_empty());
        let last_uses_of_pins = if has_pins { self.find_last_uses_of_pins()? } else { Vec::new() };
        self.receive_arguments();
        let mut filters = if method.clauses.is_empty() { Vec::new() } else { self.prepare_handlers() };
        let mut is_join = joins[0].is_some();
        if is_join {
            self.flow_to(0, 0)?;
        }
        while let Some(op) = ops.get(self.at) {
            let first = self.at;
            if is_join {
                self.enter_join();
                if filters.pop_if(|&mut start| start == self.at).is_some() {
                    self.registers.enter_filter();
                }
            }
            if has_pins {
                self.hold_pins_until(op, last_uses_of_pins[self.at])?;
            }
            self.lower_op(op)?;
            self.release();
            // Searches of the stack are linear, and this bounds their sum.
            if self.stack.len() >= 8 {
                self.importer.allowance().spend(self.stack.len() / 8)?;
            }
            is_join = joins[self.at + 1].is_some();
            if is_join && op.falls_through() {
                self.flow_to(self.at + 1, 0)?;
            }
            self.at += 1;
            // A comparison takes in the operations that follow it, which leaves them no instructions.
            let end = self.out.code.len() as u32;
            self.out.starts[self.at] = end;
            if self.at > first + 1 {
                self.out.starts[first + 1..self.at].fill(end);
            }
        }
        Ok(())
    }

    fn receive_arguments(&mut self) {
        for (index, argument) in self.method.variables[..self.method.argument_count].iter().enumerate() {
            let src = self.registers.declare(self.importer.register_type(argument.ty));
            if !argument.in_memory {
                self.homes[index] = Some(Home::Reg(src));
            } else if let Home::Local(local) = self.home(Var(index as u32)) {
                self.out.prologue.push(Instr::LocalSet { local, src });
            }
        }
    }

    #[inline]
    fn home(&mut self, var: Var) -> Home {
        self.homes[var.index()].unwrap_or_else(|| self.make_home(var))
    }

    #[inline(never)]
    fn make_home(&mut self, var: Var) -> Home {
        let variable = &self.method.variables[var.index()];
        let home = if variable.in_memory {
            self.out.locals.push(variable.ty);
            Home::Local(Local(self.out.locals.len() as u32 - 1))
        } else {
            let reg = self.registers.declare(self.importer.register_type(variable.ty));
            self.out.zeroed.push(reg);
            Home::Reg(reg)
        };
        *self.homes[var.index()].insert(home)
    }

    fn var_type(&self, var: Var) -> TypeId {
        self.method.variables[var.index()].ty
    }

    #[inline]
    fn kind(&self, ty: TypeId) -> Kind {
        self.importer.kind(ty)
    }

    #[inline]
    fn emit(&mut self, instr: Instr) {
        self.out.code.push(instr);
    }

    /// Emits an instruction whose result, of type `ty`, goes on the stack. Its operands must be in registers already.
    #[inline]
    fn produce(&mut self, ty: TypeId, instr: impl FnOnce(Def) -> Instr) {
        let dst = self.define(ty);
        self.emit(instr(dst));
    }

    /// Pops an object, and produces a value of type `result` from it.
    fn produce_from_object(&mut self, result: TypeId, instr: impl FnOnce(Def, Reg) -> Instr) -> Result<()> {
        let src = self.pop_as(TYPES.object)?;
        self.produce(result, |dst| instr(dst, src));
        Ok(())
    }

    fn lower_op(&mut self, op: &IlOp) -> Result<()> {
        let (object, i32) = (TYPES.object, TYPES.i32);
        match *op {
            IlOp::Nop => {}
            IlOp::Dup => self.push(self.peek(0)?),
            IlOp::Pop => _ = self.pop()?,
            IlOp::Null => self.push(Value { ty: object, place: Held::Null }),
            IlOp::I32(value) => self.push(Value::int(i32, value.into())),
            IlOp::I64(value) => self.push(Value::int(TYPES.i64, value)),
            IlOp::F32(value) => self.push(Value::float(TYPES.f32, value.into())),
            IlOp::F64(value) => self.push(Value::float(TYPES.f64, value)),
            IlOp::String(literal) => self.produce(object, |dst| Instr::String { dst, literal }),
            IlOp::SizeOf(ty) => self.produce(i32, |dst| Instr::SizeOf { dst, ty }),
            IlOp::TypeOf(ty) => self.produce(object, |dst| Instr::TypeOf { dst, ty }),
            IlOp::TypeHandle(ty) => self.type_handle(ty)?,
            IlOp::FieldHandle(field) => self.field_handle(field)?,
            IlOp::MethodHandle(callee) => self.method_handle(callee)?,

            IlOp::GetVar(var) => self.get_var(var),
            IlOp::SetVar(var) => self.pop().map(|value| self.set_var(var, value))?,
            IlOp::VarAddr(var) => self.var_address(var),
            IlOp::Load(ty) => self.load(ty)?,
            IlOp::Store(ty) => self.store(ty)?,
            IlOp::Clear(ty) => self.clear(ty)?,
            IlOp::Copy(ty) => self.copy(ty)?,
            IlOp::GetField(field) => self.get_field(field)?,
            IlOp::SetField(field) => self.set_field(field)?,
            IlOp::FieldAddr(field) => self.field_address(field)?,
            IlOp::GetStatic(field) => self.produce(field.ty, |dst| Instr::StaticGet { dst, field: field.id }),
            IlOp::SetStatic(field) => self.set_static(field)?,
            IlOp::StaticAddr(field) => self.static_address(field),
            IlOp::NewArray(element) => self.new_array(element)?,
            IlOp::ArrayLength => self.produce_from_object(i32, |dst, array| Instr::ArrayLength { dst, array })?,
            IlOp::GetElement(element) => self.get_element(element)?,
            IlOp::SetElement(element) => self.set_element(element)?,
            IlOp::ElementAddr { element, readonly } => self.element_address(element, readonly)?,
            IlOp::InitArray(data) => self.pop_as(object).map(|array| self.emit(Instr::ArrayInit { array, data }))?,
            IlOp::DataSpan { span, element, data } => self.produce(span, |dst| Instr::SpanData { dst, data, element }),
            IlOp::StackSpan { span, element } => self.stack_span(span, element)?,
            IlOp::SetSpan { element, index } => self.set_span(element, index)?,
            IlOp::InitSpan { element, data } => self.init_span(element, data)?,
            IlOp::StackAlloc => self.stack_alloc()?,
            IlOp::BlockCopy => self.block_copy()?,
            IlOp::BlockFill => self.block_fill()?,

            IlOp::Binary(op) => self.binary(op)?,
            IlOp::Unary(op) => self.unary(op)?,
            IlOp::Compare(condition) => self.compare(condition)?,
            IlOp::Convert(conversion) => self.convert(conversion)?,
            IlOp::CheckFinite => self.check_finite()?,
            IlOp::Box(ty) => self.pop_as(ty).map(|src| self.produce(object, |dst| Instr::Box { dst, src, ty }))?,
            IlOp::Unbox(ty) => self.produce_from_object(ty, |dst, src| Instr::Unbox { dst, src, ty })?,
            IlOp::UnboxAddr(ty) => {
                let address = self.importer.byref(ty);
                self.produce_from_object(address, |dst, src| Instr::UnboxAddr { dst, src, ty })?;
            }
            IlOp::Cast(ty) => self.produce_from_object(object, |dst, src| Instr::Cast { dst, src, ty })?,
            IlOp::TryCast(ty) => self.produce_from_object(object, |dst, src| Instr::TryCast { dst, src, ty })?,
            IlOp::MakeTyped(ty) => self.make_typed(ty)?,
            IlOp::TypedAddr(ty) => self.typed_address(ty)?,
            IlOp::TypedType => self.typed_type()?,

            IlOp::Call(ref call) => self.call(call)?,
            IlOp::New(constructor) => self.new_object(constructor)?,
            IlOp::NewDelegate { ty, ref method } => self.new_delegate(ty, method)?,
            IlOp::FunctionAddr(ref method) => self.function_address(method)?,
            IlOp::CallIndirect { signature, is_native, is_tail } => {
                self.call_indirect(signature, is_native, is_tail)?
            }

            IlOp::Jump(target) => self.jump(target)?,
            IlOp::BranchIf { truth, target } => self.branch_if(truth, target)?,
            IlOp::Branch { condition, target } => self.branch(condition, target)?,
            IlOp::Switch(targets) => self.switch(targets)?,
            IlOp::Return => self.return_value()?,
            IlOp::Throw => self.pop_as(object).map(|exception| self.emit(Instr::Throw { exception }))?,
            IlOp::Rethrow => self.rethrow()?,
            IlOp::Leave(target) => self.emit(Instr::Jump { target: Label(target) }),
            IlOp::EndFinally if self.method.clauses.is_empty() => return Err(BAD_REGIONS),
            IlOp::EndFinally => {}
            IlOp::EndFilter => self.end_filter()?,
            IlOp::Unsupported(reason) => {
                let reason = self.importer.names.shared(reason);
                self.emit(Instr::Unsupported { reason });
            }
        }
        Ok(())
    }
}
