//! Frame states, and the guards and exits that carry them.

use interp_bytecode::Condition;
use interp_runtime::FaultKind;
use interp_runtime::code::{Code, HandlerKind, Op, Reg};
use interp_runtime::world::Kind;
use smallvec::SmallVec;

use super::{Builder, Path, ScopedOp};
use crate::ir::{Exit, Folded, FrameState, Operator, Reason, Value};

/// Which of a frame's variables a state must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needed {
    /// To run the op.
    Before,
    /// To go on once its call has returned or thrown.
    After,
    /// To run the handlers for an exception, and to hold the pins until the frame has ended.
    Handlers,
}

/// The variables that a state must hold.
#[derive(Default)]
struct Held {
    registers: SmallVec<[(Reg, Value); 32]>,
    locals: SmallVec<[Value; 8]>,
}

impl Held {
    /// Adds those that the frame needs to go on at an op, once these registers have been written.
    fn add(&mut self, ScopedOp { scope, pc }: ScopedOp, path: &Path, is_written: impl Fn(Reg) -> bool) {
        let live = scope.code.liveness().before(pc);
        for register in live.registers() {
            if let Some(value) = path.registers[register as usize]
                && !is_written(register)
            {
                self.registers.push((register, value));
            }
        }
        for (local, &address) in (0..).zip(&scope.locals) {
            if live.has_local(local) {
                self.locals.push(address);
            }
        }
    }

    fn add_for_handlers(&mut self, ScopedOp { scope, pc }: ScopedOp, path: &Path) {
        for handler in scope.code.handlers_at(pc) {
            let state = if let HandlerKind::Fault { state } = handler.kind { state } else { handler.exception };
            let is_written = |register| register == handler.exception || register == state;
            self.add(ScopedOp { scope, pc: handler.target }, path, is_written);
        }
    }

    fn add_pins(&mut self, code: &Code, path: &Path) {
        self.registers.extend(code.pins.iter().filter_map(|&pin| Some((pin, path.registers[pin as usize]?))));
    }

    fn remove_repeats(&mut self) {
        self.registers.sort_unstable();
        self.registers.dedup();
        self.locals.sort_unstable();
        self.locals.dedup();
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn state(&mut self, at: ScopedOp, path: &Path, needed: Needed) -> &'a FrameState<'a> {
        let ScopedOp { scope, pc } = at;
        let mut held = Held::default();
        match needed {
            Needed::Before => held.add(at, path, |_| false),
            Needed::After => {
                let results = scope.code.ops[pc as usize].defs();
                held.add(ScopedOp { scope, pc: pc + 1 }, path, |register| results.contains(&register));
            }
            Needed::Handlers => held.add_pins(scope.code, path),
        }
        if !scope.code.handlers.is_empty() {
            if needed != Needed::Before {
                held.add_for_handlers(at, path);
            }
            // A filter finds its locals without the state's help, but they must be given their place in memory.
            if scope.code.has_filter() {
                held.locals.extend_from_slice(&scope.locals);
            }
            held.remove_repeats();
        }
        let Held { registers, locals } = &held;
        self.state_size += registers.len() + locals.len();
        let may_return = needed != Needed::Handlers
            || scope.code.handler_indices_at(pc).any(|index| scope.plan.handler_returns(scope.code, index));
        let (callers, arena) = (self.callers[scope.number as usize], &self.graph.arena);
        arena.keep(FrameState {
            caller: if may_return { callers.to_resume } else { callers.to_unwind },
            method: self.legend.methods.key_of(scope.method),
            pc,
            locals_offset: scope.locals_offset,
            registers: arena.keep_all(registers),
            locals: arena.keep_all(locals),
        })
    }

    /// Gives an instruction its exit.
    pub(super) fn attach_exit(
        &mut self,
        at: ScopedOp,
        path: &Path,
        inst: Value,
        reason: Reason,
        subject: Option<Value>,
    ) {
        let state = match reason {
            Reason::Call => self.state(at, path, Needed::After),
            // No handler runs after an interrupt, so no value is kept for it.
            Reason::Interrupt => self.state(at, path, Needed::Handlers).without_values(&self.graph.arena),
            _ if reason.throws() => self.state(at, path, Needed::Handlers),
            _ => self.state(at, path, Needed::Before),
        };
        debug_assert!(
            !self.has_filled_result_room(state, at),
            "`copies` takes a result's room to be unread at any exit"
        );
        self.graph[inst].exit = Some(self.graph.arena.keep(Exit { reason, state, subject, removed: &[] }));
    }

    /// Ends the path. What is built on it afterwards goes into a block that nothing reaches.
    pub(super) fn exit(&mut self, at: ScopedOp, path: &mut Path, reason: Reason, subject: Option<Value>) {
        let exit = self.graph.append(path.block, Operator::Exit, &[], None);
        self.attach_exit(at, path, exit, reason, subject);
        (path.block, path.is_dead) = (self.graph.new_block(0.0), true);
    }

    pub(super) fn guard(
        &mut self,
        at: ScopedOp,
        path: &mut Path,
        (condition, lhs, rhs): (Condition, Value, Value),
        reason: Reason,
    ) {
        self.guard_about(at, path, (condition, lhs, rhs), reason, None);
    }

    pub(super) fn guard_about(
        &mut self,
        at: ScopedOp,
        path: &mut Path,
        (condition, lhs, rhs): (Condition, Value, Value),
        reason: Reason,
        subject: Option<Value>,
    ) {
        let folded = match self.decide(path, condition, lhs, rhs) {
            Some(holds) => Folded::Decided(holds),
            None => self.graph.fold(Operator::Guard(condition), &[lhs, rhs], None),
        };
        match folded {
            Folded::Inst(op @ Operator::Guard(condition), args) => {
                self.stress_point(at, path);
                let guard = self.graph.append(path.block, op, &args, None);
                self.attach_exit(at, path, guard, reason, subject);
                self.learn_from(path, condition, args[0], args[1]);
            }
            Folded::Decided(false) => self.exit(at, path, reason, subject),
            _ => {}
        }
    }

    /// Under `--stress-deopt`, lets the op at `at` be left for the interpreter. No op has had an effect by its guards.
    pub(super) fn stress_point(&mut self, at: ScopedOp, path: &Path) {
        if self.settings.stress_seed.is_some() && !matches!(at.scope.code.ops[at.pc as usize], Op::Throw { .. }) {
            let point = self.graph.append(path.block, Operator::Stress, &[], None);
            self.attach_exit(at, path, point, Reason::Stress, None);
        }
    }

    /// Lets an object be made at the start of the path's block. If that fails, the interpreter runs the branch again.
    pub(super) fn allocation_point(&mut self, at: ScopedOp, path: &Path) {
        if self.graph[path.block].insts.is_empty() {
            let point = self.graph.append(path.block, Operator::AllocationPoint, &[], None);
            self.attach_exit(at, path, point, Reason::HeapFull, None);
        }
    }

    pub(super) fn poll(&mut self, at: ScopedOp, path: &Path) {
        if self.runtime.settings.polls {
            let poll = self.graph.append(path.block, Operator::Poll, &[], None);
            self.attach_exit(at, path, poll, Reason::Interrupt, None);
        }
    }

    pub(super) fn check_null(&mut self, at: ScopedOp, path: &mut Path, mut value: Value) {
        if matches!(self.graph.kind(value), Kind::Ref | Kind::Addr) && self.is_non_null(path, value) {
            return;
        }
        let mut reason = Reason::Fault(FaultKind::NullReference);
        // A narrow index does not lead from a real address to null, so a loop can check the start once. It does lead
        // from null to other addresses, so a null start is left to the interpreter, which tests the sum.
        if let (Operator::Index(_), &[start, index]) = (self.graph[value].op, &self.graph[value].args[..])
            && matches!(self.graph[index].op, Operator::Unary(_))
            && self.graph.kind(self.graph[index].args[0]) == Kind::I32
            && !self.is_non_null(path, value)
        {
            (value, reason) = (start, Reason::Interpreted);
        }
        let null = self.graph.constant(self.graph.kind(value), 0);
        self.guard(at, path, (Condition::Ne, value, null), reason);
    }

    pub(super) fn check_bounds(&mut self, at: ScopedOp, path: &mut Path, index: Value, length: Value) {
        self.guard(at, path, (Condition::LtUn, index, length), Reason::Fault(FaultKind::IndexOutOfRange));
    }
}
