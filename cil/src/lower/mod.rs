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

use hashbrown::HashMap;
use interp_bytecode::{Def, Instr, Local, Reg, TypeId};
use registers::Registers;
use stack::{Held, Value};

use crate::error::{BodyError, BodyResult, Result};
use crate::il::{IlOp, Method, Var};
use crate::import::{Common, Importer, Kind};

/// A second pass is rare, and each further one needs a disagreement that the last one caused.
const MAX_PASSES: usize = 16;

/// Register code that still has CIL's regions. Its labels are indices of CIL operations.
pub struct Lowered {
    pub registers: Vec<TypeId>,
    pub locals: Vec<TypeId>,
    /// Copies arguments into their locals.
    pub prologue: Vec<Instr>,
    pub steps: Vec<Step>,
    /// For each CIL operation, and for the end: its first step.
    pub starts: Vec<u32>,
    /// For each clause: the register for its exception and, if it unwinds, the one for its state.
    pub clause_registers: Vec<(Reg, Option<Reg>)>,
    /// The registers of CIL locals, which must read as zero until they are written.
    pub zeroed: Vec<Reg>,
}

#[derive(Clone)]
pub enum Step {
    Instr(Instr),
    Leave(u32),
    EndFinally,
}

/// Where an argument or a local lives.
#[derive(Clone, Copy)]
enum Home {
    Reg(Reg),
    Local(Local),
}

struct Lowerer<'l, 'a> {
    importer: &'l mut Importer<'a>,
    method: &'l Method,
    types: Common,
    out: Lowered,
    registers: Registers,
    /// Given out on first use.
    homes: Vec<Option<Home>>,
    /// The operation being lowered.
    at: usize,
    stack: Vec<Value>,
    /// Registers that the instruction being built will read.
    held: Vec<Reg>,
    /// The stack on entry to each join that some path has reached.
    entries: Vec<Option<Vec<Value>>>,
    /// By join and stack slot: entries that need a temporary of this type. It outlives the pass.
    demands: &'l mut HashMap<(usize, usize), TypeId>,
    must_repeat: bool,
}

pub fn lower(importer: &mut Importer, method: &Method) -> BodyResult<Lowered> {
    let mut demands = HashMap::new();
    for _ in 0..MAX_PASSES {
        importer.allowance().spend(method.ops.len())?;
        let mut lowerer = Lowerer::new(importer, method, &mut demands);
        lowerer.run()?;
        if !lowerer.must_repeat {
            return Ok(Lowered { registers: lowerer.registers.into_types(), ..lowerer.out });
        }
    }
    Err(BodyError::Unsupported("stack entries whose types do not settle"))
}

impl<'l, 'a> Lowerer<'l, 'a> {
    fn new(
        importer: &'l mut Importer<'a>,
        method: &'l Method,
        demands: &'l mut HashMap<(usize, usize), TypeId>,
    ) -> Self {
        let count = method.ops.len();
        Self {
            types: importer.common,
            importer,
            method,
            out: Lowered {
                registers: Vec::new(),
                locals: Vec::new(),
                prologue: Vec::new(),
                steps: Vec::with_capacity(count),
                starts: Vec::with_capacity(count + 1),
                clause_registers: Vec::new(),
                zeroed: Vec::new(),
            },
            registers: Registers::with_capacity(method.variables.len() + 4),
            homes: vec![None; method.variables.len()],
            at: 0,
            stack: Vec::with_capacity(8),
            held: Vec::with_capacity(8),
            entries: vec![None; count],
            demands,
            must_repeat: false,
        }
    }

    fn run(&mut self) -> Result<()> {
        let method = self.method;
        self.receive_arguments();
        let mut filters = self.prepare_handlers();
        if method.joins[0].is_some() {
            self.flow_to(0, 0)?;
        }
        while let Some(op) = method.ops.get(self.at) {
            while self.out.starts.len() <= self.at {
                self.out.starts.push(self.out.steps.len() as u32);
            }
            if method.joins[self.at].is_some() {
                self.enter_join();
                if filters.pop_if(|&mut start| start == self.at).is_some() {
                    self.registers.enter_filter();
                }
            }
            self.hold_pins_until(op)?;
            self.lower_op(op)?;
            self.release();
            // Searches of the stack are linear, and this bounds their sum.
            self.importer.allowance().spend(self.stack.len() / 8)?;
            if op.falls_through() && method.joins[self.at + 1].is_some() {
                self.flow_to(self.at + 1, 0)?;
            }
            self.at += 1;
        }
        self.out.starts.resize(method.ops.len() + 1, self.out.steps.len() as u32);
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

    fn home(&mut self, var: Var) -> Home {
        let variable = &self.method.variables[var.index()];
        *self.homes[var.index()].get_or_insert_with(|| {
            if variable.in_memory {
                self.out.locals.push(variable.ty);
                return Home::Local(Local(self.out.locals.len() as u32 - 1));
            }
            let reg = self.registers.declare(self.importer.register_type(variable.ty));
            self.out.zeroed.push(reg);
            Home::Reg(reg)
        })
    }

    fn var_type(&self, var: Var) -> TypeId {
        self.method.variables[var.index()].ty
    }

    fn kind(&self, ty: TypeId) -> Kind {
        self.importer.kind(ty)
    }

    fn emit(&mut self, instr: Instr) {
        self.out.steps.push(Step::Instr(instr));
    }

    /// Emits an instruction whose result, of type `ty`, goes on the stack. Its operands must be in registers already.
    fn produce(&mut self, ty: TypeId, instr: impl FnOnce(Def) -> Instr) {
        let dst = self.define(ty);
        self.emit(instr(dst));
    }

    /// Pops an object, and produces a value of type `result` from it.
    fn produce_from_object(&mut self, result: TypeId, instr: impl FnOnce(Def, Reg) -> Instr) -> Result<()> {
        let src = self.pop_as(self.types.object)?;
        self.produce(result, |dst| instr(dst, src));
        Ok(())
    }

    fn lower_op(&mut self, op: &IlOp) -> Result<()> {
        let Common { object, i32, .. } = self.types;
        match *op {
            IlOp::Nop => {}
            IlOp::Dup => self.push(self.peek(0)?),
            IlOp::Pop => _ = self.pop()?,
            IlOp::Null => self.push(Value { ty: object, place: Held::Null }),
            IlOp::I32(value) => self.push(Value::int(i32, value.into())),
            IlOp::I64(value) => self.push(Value::int(self.types.i64, value)),
            IlOp::F32(value) => self.push(Value::float(self.types.f32, value.into())),
            IlOp::F64(value) => self.push(Value::float(self.types.f64, value)),
            IlOp::String(literal) => self.produce(object, |dst| Instr::String { dst, literal }),
            IlOp::SizeOf(ty) => self.produce(i32, |dst| Instr::SizeOf { dst, ty }),
            IlOp::TypeOf(ty) => self.produce(object, |dst| Instr::TypeOf { dst, ty }),
            IlOp::TypeHandle(ty) => self.type_handle(ty)?,
            IlOp::FieldHandle(field) => self.field_handle(field)?,
            IlOp::MethodHandle(ref callee) => self.method_handle(callee)?,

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
            IlOp::New(ref constructor) => self.new_object(constructor)?,
            IlOp::NewDelegate { ty, ref method } => self.new_delegate(ty, method)?,
            IlOp::FunctionAddr(ref method) => self.function_address(method)?,
            IlOp::CallIndirect { signature, is_native, is_tail } => {
                self.call_indirect(signature, is_native, is_tail)?
            }

            IlOp::Jump(target) => self.jump(target)?,
            IlOp::BranchIf { truth, target } => self.branch_if(truth, target)?,
            IlOp::Branch { condition, target } => self.branch(condition, target)?,
            IlOp::Switch(ref targets) => self.switch(targets)?,
            IlOp::Return => self.return_value()?,
            IlOp::Throw => self.pop_as(object).map(|exception| self.emit(Instr::Throw { exception }))?,
            IlOp::Rethrow => self.rethrow()?,
            IlOp::Leave(target) => self.out.steps.push(Step::Leave(target)),
            IlOp::EndFinally => self.out.steps.push(Step::EndFinally),
            IlOp::EndFilter => self.end_filter()?,
            IlOp::Unsupported(reason) => {
                let reason = self.importer.builder.name(reason);
                self.emit(Instr::Unsupported { reason });
            }
        }
        Ok(())
    }
}
