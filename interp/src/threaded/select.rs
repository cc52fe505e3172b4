//! Chooses the instructions for each op.

use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::accessors::{self, Expansion};
use interp_runtime::code::arithmetic::Conversion;
use interp_runtime::code::{self, Callee, LeafCall, Op, Pc, Source, arithmetic};
use interp_runtime::world::{Access, HEADER_SIZE, Kind, Scalar};
use interp_runtime::{Fault, Initialization};

use super::Slot;
use super::handlers::arithmetic::{Binary, CommonUnary, Compare, Const, Convert, Move, Operand, RareUnary, Unary};
use super::handlers::calls::{Call, CallLeaf, Enter, FindVirtual, Return, TailCall};
use super::handlers::control::{Branch, Fail, Jump, Resume, Switch, Throw};
use super::handlers::floats::{Float, FloatBinary, FloatLoad, FloatStore, SquareRoot};
use super::handlers::memory::{
    Address, AddressOf, AddressOfExact, Based, BoundsCheck, Clear, CopyBlock, Element, EnterLocals, Index, IndexMode,
    LeaveLocals, Load, NullCheck, Prepare, StackAlloc, Static, Store, StoreCovariant,
};
use super::handlers::objects::{Allocation, Cast, CheckBox, FillBox, New, NewArray};
use super::handlers::targets::{self, Cache, Checked, Delegate, Indirect, Virtual};
use super::handlers::vectors::Vector;
use super::link::Linker;
use super::specialize::{choose, specialize};

fn slot(register: code::Reg) -> Slot {
    Slot::of(register)
}

/// Whether the operand is an immediate, and its word.
fn operand(source: Source) -> (bool, u64) {
    match source {
        Source::Reg(register) => (false, slot(register).to_word()),
        Source::Imm(bits) => (true, bits),
    }
}

fn element(element: code::Element) -> Element {
    Element { array: slot(element.array), index: slot(element.index), start: element.start.into() }
}

impl Linker<'_> {
    pub(super) fn prologue(&mut self) {
        self.emit(Enter { profile: &self.code.profile, frame_size: Slot::frame_size(self.code) });
        if self.code.has_locals_block() {
            self.emit(EnterLocals { slot: Slot::locals(self.code), size: self.code.locals_size });
        }
    }

    /// References and byrefs are compared and subtracted as `i64`s.
    fn number_kind(&self, register: code::Reg) -> Kind {
        let spare = register.checked_sub(self.first_spare()).map(|index| self.spare_kinds[index as usize]);
        match spare.unwrap_or_else(|| self.code.registers[register as usize]) {
            Kind::Ref | Kind::Addr => Kind::I64,
            kind => kind,
        }
    }

    fn first_spare(&self) -> code::Reg {
        Slot::frame_size(self.code) / 8
    }

    fn local(&self, local: u32, offset: u32) -> Based {
        Based { base: Slot::locals(self.code), offset: self.code.locals[local as usize].offset + offset }
    }

    pub(super) fn select(&mut self, pc: Pc, op: &Op) -> Result<(), Fault> {
        let (runtime, code) = (self.runtime, self.code);
        if let Op::Call(call) = op
            && let Some(expansion) = accessors::expand_if_likely(runtime, call, self.first_spare())
        {
            return self.select_expansion(pc, call, expansion);
        }
        let held = self.accumulator.pass(op);
        let is_held = |register| held == Some(register);
        match *op {
            Op::Binary {
                op: op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div),
                dst,
                lhs,
                rhs: Source::Reg(rhs),
            } if self.number_kind(lhs) == Kind::F64 => {
                specialize!(
                    OP: [BinaryOp: Add Sub Mul Div ..] = op, LHS: bool = is_held(lhs), RHS: bool = is_held(rhs);
                    self.emit(FloatBinary::<OP, LHS, RHS> { dst: slot(dst), lhs: Float(slot(lhs)), rhs: Float(slot(rhs)) })
                );
                self.accumulator.hold(dst);
            }
            Op::Unary { op: arithmetic::Unary::Sqrt, dst, src } if self.number_kind(src) == Kind::F64 => {
                specialize!(
                    SRC: bool = is_held(src);
                    self.emit(SquareRoot::<SRC> { dst: slot(dst), src: Float(slot(src)) })
                );
                self.accumulator.hold(dst);
            }
            Op::Move { dst, src } => self.emit(Move { dst: slot(dst), src: slot(src) }),
            Op::Const { dst, bits } => self.emit(Const { dst: slot(dst), bits }),
            Op::Binary { op, dst, lhs, rhs } => {
                let (kind, (is_immediate, rhs), dst, lhs) = (self.number_kind(lhs), operand(rhs), slot(dst), slot(lhs));
                specialize!(
                    OP: BinaryOp = op, KIND: NumberKind = kind, IMM: bool = is_immediate;
                    self.emit(Binary::<OP, KIND, IMM> { dst, lhs, rhs: Operand(rhs) })
                );
            }
            Op::Unary { op, dst, src } => {
                let (kind, dst, src) = (self.number_kind(src), slot(dst), slot(src));
                if let arithmetic::Unary::Convert(Conversion { to, unsigned: false, checked: false }) = op {
                    specialize!(TO: Number = to, KIND: NumberKind = kind; self.emit(Convert::<TO, KIND> { dst, src }));
                } else if let Some(op) = CommonUnary::of(op) {
                    specialize!(
                        OP: [CommonUnary: Neg Not Sqrt] = op, KIND: NumberKind = kind;
                        self.emit(Unary::<OP, KIND> { dst, src })
                    );
                } else {
                    self.emit(RareUnary { dst, src, op, kind });
                }
            }
            Op::Compare { condition, dst, lhs, rhs } => {
                let (kind, (is_immediate, rhs), dst, lhs) = (self.number_kind(lhs), operand(rhs), slot(dst), slot(lhs));
                specialize!(
                    CONDITION: Condition = condition, KIND: NumberKind = kind, IMM: bool = is_immediate;
                    self.emit(Compare::<CONDITION, KIND, IMM> { dst, lhs, rhs: Operand(rhs) })
                );
            }
            Op::Vector(ref call) => {
                let (args, dst) = (self.keep_list(&call.args), slot(call.results.start));
                self.emit(Vector { args, dst, op: call.op, takes: call.takes, gives: call.gives });
            }
            Op::Offset { dst, base, offset } => {
                self.emit(AddressOf { dst: slot(dst), of: Based { base: slot(base), offset }, size: 0 });
            }
            Op::Index { dst, base, index, scale, length } => {
                let mode = match length {
                    Some(_) => IndexMode::Checked,
                    None if self.number_kind(index) == Kind::I64 => IndexMode::I64,
                    None => IndexMode::I32,
                };
                let (dst, base, length, index) = (slot(dst), slot(base), slot(length.unwrap_or(index)), slot(index));
                specialize!(
                    MODE: [IndexMode: Checked I32 I64] = mode;
                    self.emit(Index::<MODE> { dst, base, index, length, scale })
                );
            }

            Op::Jump { target } => {
                let profile = &self.profiles.take_branches(op)[0];
                let edge = self.edge(target, profile);
                specialize!(BACKWARD: bool = target <= pc; self.emit(Jump::<BACKWARD>(edge)));
            }
            Op::Branch { condition, lhs, rhs, target } => {
                let profile = &self.profiles.take_branches(op)[0];
                let edge = self.edge(target, profile);
                let (kind, (is_immediate, rhs), lhs) = (self.number_kind(lhs), operand(rhs), slot(lhs));
                specialize!(
                    CONDITION: Condition = condition, KIND: NumberKind = kind, IMM: bool = is_immediate,
                    BACKWARD: bool = target <= pc;
                    self.emit(Branch::<CONDITION, KIND, IMM, BACKWARD> { edge, lhs, rhs: Operand(rhs) })
                );
            }
            Op::Switch { index, ref targets } => {
                self.emit(Switch { index: slot(index), cases: targets.len() as u32 });
                for (target, profile) in code.ops[pc as usize].successors(pc).zip(self.profiles.take_branches(op)) {
                    self.append_edge(target, profile);
                }
            }
            Op::Return { ref values } => {
                if code.has_locals_block() {
                    self.emit(LeaveLocals(Slot::locals_top_after(code)));
                }
                let (first, count) = (slot(values.start), values.len() as u32);
                specialize!(COUNT: [0 1 2] = count.min(2); self.emit(Return::<COUNT> { first, count }));
            }
            Op::Throw { exception, keeps_trace } => self.emit(Throw { exception: slot(exception), keeps_trace }),
            Op::Resume { exception, state } => self.emit(Resume { exception: slot(exception), state: slot(state) }),
            Op::EndFilter { verdict } => self.emit(Return::<1> { first: slot(verdict), count: 1 }),
            Op::Fail(_) => self.emit(Fail(&code.ops[pc as usize])),

            Op::NullCheck { .. } if self.checks_receiver(pc + 1) => {}
            Op::NullCheck { src } => self.emit(NullCheck(slot(src))),
            Op::BoundsCheck { index, length } => self.emit(BoundsCheck { index: slot(index), length: slot(length) }),
            Op::Load { dst, base, offset, access } => self.load(dst, Based { base: slot(base), offset }, access.scalar),
            Op::Store { base, offset, src, access } => {
                self.store(Based { base: slot(base), offset }, src, access.scalar)
            }
            Op::Clear { base, size } => self.emit(Clear { at: Based { base: slot(base), offset: 0 }, size }),
            Op::Copy { to, from, size, has_references } => {
                self.emit(CopyBlock { to: slot(to), offset: 0, from: slot(from), size, has_references });
            }
            Op::LoadElement { dst, element: at, access } => self.load(dst, element(at), access.scalar),
            Op::StoreElement { element: at, src, access: Access { scalar: Scalar::Ref, .. } } => {
                self.emit(StoreCovariant(Store { src: slot(src), to: element(at) }));
            }
            Op::StoreElement { element: at, src, access } => self.store(element(at), src, access.scalar),
            Op::ElementAddr { dst, element: at, size, exact } => {
                let address = AddressOf { dst: slot(dst), of: element(at), size };
                match exact {
                    Some(class) => self.emit(AddressOfExact { address, table: runtime.tables.table(class)? }),
                    None => self.emit(address),
                }
            }
            Op::LoadLocal { dst, local, offset, access } => self.load(dst, self.local(local, offset), access.scalar),
            Op::StoreLocal { local, offset, src, access, .. } => {
                // The stack of locals is scanned whole, so it needs no barrier.
                let scalar = if access.scalar == Scalar::Ref { Scalar::I64 } else { access.scalar };
                self.store(self.local(local, offset), src, scalar);
            }
            Op::LocalAddr { dst, local } | Op::LocalRoom { dst, local } => {
                self.emit(AddressOf { dst: slot(dst), of: self.local(local, 0), size: 0 })
            }
            Op::ClearLocal { local } => {
                self.emit(Clear { at: self.local(local, 0), size: code.locals[local as usize].size })
            }
            Op::StackAlloc { dst, size } => self.emit(StackAlloc { dst: slot(dst), size: slot(size) }),
            Op::Initialize { class } if runtime.statics.initialization(class)? == Initialization::Done => {}
            Op::Initialize { class } => self.emit(Prepare::Initialize(class)),
            Op::LoadStatic { dst, offset, access, .. } => self.load(dst, Static(offset), access.scalar),
            Op::StoreStatic { field, offset, src, access } => {
                if !field.is_changing() {
                    self.emit(Prepare::Store(field));
                }
                self.store(Static(offset), src, access.scalar);
            }
            Op::StaticAddr { dst, field } => {
                if !field.is_changing() && !field.is_read_only() {
                    self.emit(Prepare::TakeAddress(field));
                }
                self.emit(AddressOf { dst: slot(dst), of: Static(runtime.statics.static_offset(field)?), size: 0 });
            }

            Op::New { dst, class } => self.emit(New { dst: slot(dst), allocation: Allocation::of(class) }),
            Op::NewArray { dst, class, length } => {
                self.emit(NewArray { dst: slot(dst), length: slot(length), allocation: Allocation::of(class) });
            }
            Op::Box { dst, class, ref values } if runtime.layout(class)?.is_bulky => {
                let (to, from, size) = (slot(dst), slot(values.start), runtime.layout(class)?.size);
                self.emit(New { dst: to, allocation: Allocation::of(class) });
                self.emit(CopyBlock { to, offset: HEADER_SIZE, from, size, has_references: true });
            }
            Op::Box { dst, class, ref values } => {
                self.emit(New { dst: slot(dst), allocation: Allocation::of(class) });
                self.emit(FillBox {
                    boxed: slot(dst),
                    first: slot(values.start),
                    leaves: &runtime.layout(class)?.leaves,
                });
            }
            Op::Cast { dst, src, class, throws } => {
                let (test, profile) = (runtime.tables.instance_test(class)?, self.profiles.take_receiver());
                self.emit(Cast { dst: slot(dst), src: slot(src), test, throws, class, profile });
            }
            Op::CheckBox { src, class } => {
                self.emit(CheckBox { src: slot(src), table: runtime.tables.table(class)?, class })
            }
            Op::TableOf { dst, src } => self.load(dst, Based { base: slot(src), offset: 0 }, Scalar::I32),
            Op::FindVirtual { dst, src, method, dispatch } => {
                self.emit(FindVirtual { dst: slot(dst), receiver: slot(src), dispatch, method });
            }
            Op::Call(ref call) => self.select_call(pc, call)?,
            Op::CallLeaf(ref call) => {
                let LeafCall { dst, function, ref args } = **call;
                let unused = args.first().copied().unwrap_or(0);
                let args = std::array::from_fn(|index| slot(args.get(index).copied().unwrap_or(unused)));
                self.emit(CallLeaf { function, args, dst: dst.map(slot) });
            }
        }
        Ok(())
    }

    fn load<A: Address>(&mut self, dst: code::Reg, from: A, scalar: Scalar) {
        if scalar == Scalar::F64 {
            self.accumulator.hold(dst);
            return self.emit(FloatLoad { dst: slot(dst), from });
        }
        specialize!(
            SCALAR: [Scalar: I8 U8 I16 U16 I32 I64 F32 Ref Addr ..] = scalar;
            self.emit(Load::<A, SCALAR> { dst: slot(dst), from })
        );
    }

    fn store<A: Address>(&mut self, to: A, src: code::Reg, scalar: Scalar) {
        if scalar == Scalar::F64 && self.accumulator.holds(src) {
            return self.emit(FloatStore(to));
        }
        specialize!(
            SCALAR: [Scalar: I8 U8 I16 U16 I32 I64 F32 F64 Ref Addr] = scalar;
            self.emit(Store::<A, SCALAR> { src: slot(src), to })
        );
    }

    /// Whether the op at `pc` is a direct call that does the work of the null check before it, from the same instruction.
    fn checks_receiver(&self, pc: Pc) -> bool {
        let (ops, origins, pc) = (&self.code.ops, &self.code.origins, pc as usize);
        matches!(
            (pc.checked_sub(1).map(|before| &ops[before]), ops.get(pc)),
            (Some(Op::NullCheck { src }), Some(Op::Call(call)))
                if matches!(call.callee, Callee::Direct(_)) && call.args.first() == Some(src) && origins[pc - 1] == origins[pc]
        )
    }

    fn select_expansion(
        &mut self,
        pc: Pc,
        call: &code::Call,
        Expansion { ops, callee }: Expansion,
    ) -> Result<(), Fault> {
        if self.checks_receiver(pc) && !matches!(ops.first(), Some(Op::Load { .. } | Op::Store { .. })) {
            self.emit(NullCheck(slot(call.args[0])));
        }
        self.spare_kinds = &callee.registers;
        ops.iter().try_for_each(|op| self.select(pc, op))?;
        // A deoptimized frame of the callee returns to the next op, as from any call.
        self.accumulator.pass(&self.code.ops[pc as usize]);
        Ok(())
    }

    fn select_call(&mut self, pc: Pc, call: &code::Call) -> Result<(), Fault> {
        let first = slot(call.args.first().copied().unwrap_or(0));
        match call.callee {
            Callee::Direct(method) if self.checks_receiver(pc) => {
                self.call(Checked(self.runtime.tables.entry(method)?, first), call)
            }
            Callee::Direct(method) => self.call(self.runtime.tables.entry(method)?, call),
            Callee::Virtual(method, dispatch) => {
                let cache = Cache::new(self.profiles.take_receiver());
                self.call(Virtual { receiver: first, dispatch, method, cache }, call);
            }
            Callee::Delegate(_) => {
                let cache = Cache::new(self.profiles.take_receiver());
                self.call(Delegate(first, cache), call);
            }
            Callee::Indirect(function) => {
                let profile = self.profiles.take_receiver();
                self.call(Indirect(slot(function), profile), call);
            }
        }
        Ok(())
    }

    fn tail_call<C: targets::Callee>(&mut self, callee: C, call: &code::Call) {
        if self.code.has_locals_block() {
            self.emit(LeaveLocals(Slot::locals_top_after(self.code)));
        }
        let moves_up = (0..).zip(&call.args).any(|(to, &from)| from < to);
        let args = self.keep_list(&call.args);
        self.emit(TailCall { callee, args, spare: moves_up.then(|| slot(self.first_spare())) });
    }

    fn call<C: targets::Callee>(&mut self, callee: C, call: &code::Call) {
        if call.is_tail {
            return self.tail_call(callee, call);
        }
        let (results, frame_size) = (slot(call.results.start), Slot::frame_size(self.code));
        if call.args.len() > 5 {
            let args = self.keep_list(&call.args);
            return self.emit(Call { callee, args, results, frame_size });
        }
        specialize!(COUNT: [0 1 2 3 4 5] = call.args.len(); {
            let args: [Slot; COUNT] = std::array::from_fn(|index| slot(call.args[index]));
            self.emit(Call { callee, args, results, frame_size })
        });
    }
}
