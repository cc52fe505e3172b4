//! Decides which calls to inline, and builds their bodies in place.
//!
//! This shares nothing with the runtime's `code/transplant.rs`, as it copies no ops: it builds SSA from the callee's own.
//! It follows profiles and guesses, which lowered code must not, and keeps a frame state for each callee, so that stack
//! traces and deoptimization still see it.

use std::rc::Rc;

use interp_profiler::Effort;
use interp_runtime::Fault;
use interp_runtime::code::{Call, Code};
use interp_runtime::world::flags::implementation::{AGGRESSIVE_INLINING, NO_INLINING};
use interp_runtime::world::{Kind, Method};

use super::exits::Needed;
use super::plan::Plan;
use super::{Builder, Callers, Path, Scope, ScopedOp};
use crate::Optimization;
use crate::events::{Decision, Measure, Refusal};
use crate::ir::Value;

/// Sizes are in ops that would be compiled. One this small is about as large as a call to it.
const TINY_SIZE: usize = 12;
/// One this small is an accessor, and smaller than a call to it.
const ACCESSOR_SIZE: usize = 4;
const USUAL_SIZE: usize = 60;
/// For a call in a loop, or one that is given something that the caller made.
const PROMISING_SIZE: usize = 160;
/// A callee with more ops than this in all is not even looked at.
const MAX_SIZE: usize = 600;
/// Runs of the call for each entry into the compiled code.
const COLD_WEIGHT: f32 = 0.1;
const HOT_WEIGHT: f32 = 2.0;
/// A call is cold too if the profile says that it has run less often than this in all.
const COLD_RUNS: f32 = 2.5;
/// And if it runs on less than this share of the turns of the hottest loop.
const COLD_SHARE: f32 = 0.02;
const MAX_DEPTH: usize = 14;
/// Budgets are in values of the graph so far.
const USUAL_BUDGET: usize = 500;
const PROMISING_BUDGET: usize = 1400;
const TINY_BUDGET: usize = 4000;
/// A method is inlined into itself once, if the graph is still this small.
const RECURSIVE_BUDGET: usize = 200;
/// A quick compile has limits of its own, in the same units. It takes any accessor.
const QUICK_SIZE: usize = 14;
const QUICK_MAX_SIZE: usize = 56;
const QUICK_SHARE: f32 = 0.1;
const QUICK_BUDGET: usize = 500;
const IS_QUICK: &str = "the compile is a quick one";
/// Entering compiled code in a loop checks for this much room on the stack of locals.
const MAX_INLINED_LOCALS: usize = 16 << 10;

impl Builder<'_, '_> {
    /// The callee's code and plan, or why it is to be called instead.
    pub(super) fn plan_inlining(
        &mut self,
        at: ScopedOp,
        path: &Path,
        method: Method,
        args: &[Value],
    ) -> Result<(&'static Code, Rc<Plan>), Refusal> {
        let (weight, spent) = (self.weight(path), self.graph.value_count());
        let cold_weight = match self.settings.policy.has_profiles() {
            true => COLD_WEIGHT.max(COLD_RUNS / self.entries).max(COLD_SHARE * self.peak_weight),
            false => COLD_WEIGHT,
        };
        let is_forced = method.has_implementation_flag(AGGRESSIVE_INLINING);
        refuse_if(!self.enables(Optimization::Inlining), "inlining is off")?;
        refuse_if(self.runtime.assumptions.is_taken_for_idle(method), "it has never run")?;
        refuse_if(method.thunk.is_none() && method.has_implementation_flag(NO_INLINING), "it is marked NoInlining")?;
        at_most(at.scope.depth + 1, MAX_DEPTH, "levels", "inlining is too deep")?;
        at_most(spent, TINY_BUDGET, "values", "the compiled method is too large")?;
        refuse_if(
            method.code().is_none()
                && self.settings.policy.has_profiles()
                && weight < cold_weight
                && self.runtime.training.calls_in_training(method).is_none(),
            "it has never run",
        )?;
        let code = self.runtime.code(method).map_err(|_| Refusal { reason: "it cannot be loaded", measure: None })?;
        refuse_if(code.native.is_some() || method.is_import(), "it is a native")?;
        // Its first run has to go through the interpreter, which breaks the assumption.
        refuse_if(code.is_unsafe && !self.runtime.assumptions.is_punned(), "it is unsafe, and has never run")?;
        refuse_if(code.allocates_stack, "it uses stackalloc")?;
        at_most(code.ops.len(), MAX_SIZE, "operations", "it is too large")?;
        // Deoptimizing would bring back this frame, and so could grow the stack at each link of the chain.
        refuse_if(at.is_tail_call() && code.has_tail_call(), "it goes on with another tail call")?;
        let locals_size = locals_end(at.scope) + code.locals_size;
        at_most(locals_size as usize, MAX_INLINED_LOCALS, "bytes", "its locals are too large")?;
        let repeats =
            std::iter::successors(Some(at.scope), |scope| scope.caller).filter(|scope| scope.method == method).count();

        // Even with its cold paths left out, such a callee is seldom small enough.
        if self.effort == Effort::Quick && code.ops.len() > QUICK_MAX_SIZE {
            self.has_held_back = true;
            return Err(Refusal { reason: IS_QUICK, measure: None });
        }
        let pruning = self.pruning();
        let plan = self.plans.entry(method).or_insert_with(|| Rc::new(Plan::new(code, 0, pruning))).clone();
        let is_tiny = plan.size <= TINY_SIZE && !plan.has_loops;
        refuse_if(repeats > if method.thunk.is_some() { 3 } else { 1 }, "it is recursive")?;
        refuse_if(repeats > 0 && spent > RECURSIVE_BUDGET && !is_tiny, "it is recursive")?;
        let is_given_much = args.iter().any(|&arg| self.is_made_here(arg) || self.predicted_delegate(arg).is_some());
        // Even a cold call would make what it is given escape.
        let least_weight = if is_given_much { cold_weight / 4.0 } else { cold_weight };
        if weight < least_weight && plan.size > ACCESSOR_SIZE && !(is_tiny && is_given_much) {
            let measure = Measure { value: weight, limit: least_weight, unit: "runs per entry" };
            return Err(Refusal { reason: "the call is cold", measure: Some(measure) });
        }
        if !is_tiny {
            let is_promising = is_forced || is_given_much || weight >= HOT_WEIGHT.max(4.0 * cold_weight);
            let (size, budget) =
                if is_promising { (PROMISING_SIZE, PROMISING_BUDGET) } else { (USUAL_SIZE, USUAL_BUDGET) };
            at_most(plan.size, size, "operations", "it is too large")?;
            at_most(spent, budget, "values", "the compiled method is too large")?;
        }
        if self.effort == Effort::Quick && plan.size > ACCESSOR_SIZE {
            let verdict = quick_verdict(&plan, spent, weight / self.peak_weight.max(1.0));
            self.has_held_back |= verdict.is_err();
            verdict?;
        }
        Ok((code, plan))
    }

    pub(super) fn inline(
        &mut self,
        at: ScopedOp,
        mut path: Path,
        call: &Call,
        (method, code, plan): (Method, &'static Code, Rc<Plan>),
        args: &[Value],
    ) -> Result<Vec<Path>, Fault> {
        let number = self.callers.len() as u32;
        self.note(|| Decision::Inline { callee: method, scope: number });
        let (to_resume, to_unwind) = (self.state(at, &path, Needed::After), self.state(at, &path, Needed::Handlers));
        self.callers.push(Callers { to_resume: Some(to_resume), to_unwind: Some(to_unwind) });
        let mut scope = Scope {
            caller: Some(at.scope),
            method,
            code,
            plan,
            depth: at.scope.depth + 1,
            number,
            locals_offset: locals_end(at.scope),
            locals: Vec::new(),
        };
        self.inlined_locals_size = self.inlined_locals_size.max(locals_end(&scope));
        let saved = std::mem::replace(&mut path.registers, vec![None; code.registers.len()]);
        for ((register, &arg), ty) in (0..).zip(args).zip(self.parameter_types(method)?) {
            path.set(register, arg);
            if self.graph.kind(arg) == Kind::Ref && self.graph.bits(arg).is_none() {
                self.learn(&mut path, arg, ty);
            }
        }
        self.declare_locals(&mut scope, &mut path, false, false)?;
        self.offer_turn_on_entry(&scope, &path);
        let types = self.types_of(&[self.runtime.signature(method)?.result])?;
        let (returns, mut returned) = (self.method_body(&scope, path)?, Vec::new());
        let callers_registers = std::iter::repeat_n(saved, returns.len());
        for ((mut path, results), registers) in returns.into_iter().zip(callers_registers) {
            path.registers = registers;
            for ((register, value), &ty) in call.results.clone().zip(results).zip(&types) {
                path.set(register, value);
                if self.graph.kind(value) == Kind::Ref && self.graph.bits(value).is_none() {
                    self.learn(&mut path, value, ty);
                }
            }
            returned.push(path);
        }
        self.turn_to(at);
        Ok(returned)
    }
}

/// `share` is how often the call runs for each run of the hottest block.
fn quick_verdict(plan: &Plan, spent: usize, share: f32) -> Result<(), Refusal> {
    refuse_if(plan.has_loops || share < QUICK_SHARE, IS_QUICK)?;
    at_most(plan.size, QUICK_SIZE, "operations", IS_QUICK)?;
    at_most(spent, QUICK_BUDGET, "values", IS_QUICK)
}

fn refuse_if(condition: bool, reason: &'static str) -> Result<(), Refusal> {
    if condition { Err(Refusal { reason, measure: None }) } else { Ok(()) }
}

fn at_most(value: usize, limit: usize, unit: &'static str, reason: &'static str) -> Result<(), Refusal> {
    let measure = Measure { value: value as f32, limit: limit as f32, unit };
    if value > limit { Err(Refusal { reason, measure: Some(measure) }) } else { Ok(()) }
}

/// Where the locals of a method that is inlined into `scope` start.
fn locals_end(scope: &Scope) -> u32 {
    if scope.caller.is_some() { scope.locals_offset + scope.code.locals_size } else { 0 }
}
