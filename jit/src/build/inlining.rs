//! Decides which calls to inline, and builds their bodies in place.
//!
//! This shares nothing with the runtime's `code/transplant.rs`, as it copies no ops: it builds SSA from the callee's own.
//! It follows profiles and guesses, which lowered code must not, and keeps a frame state for each callee, so that stack
//! traces and deoptimization still see it.

use std::rc::Rc;

use interp_profiler::Effort;
use interp_runtime::Fault;
use interp_runtime::code::{Call, Code};
use interp_runtime::world::flags::implementation::NO_INLINING;
use interp_runtime::world::{Kind, Method};

use super::exits::Needed;
use super::outline::{Arguments, Knowledge};
use super::plan::Plan;
use super::survey::{Offer, Price};
use super::{Builder, Callers, Path, Scope, ScopedOp};
use crate::Optimization;
use crate::events::{Decision, Measure, Refusal};
use crate::ir::Value;

/// Sizes are in ops that would be compiled. One this small is about as large as a call to it.
const TINY_SIZE: usize = 12;
/// One this small is an accessor, and smaller than a call to it.
const ACCESSOR_SIZE: usize = 4;
/// A callee with more ops than this in all is not even looked at.
const MAX_SIZE: usize = 600;
/// A call is cold if it runs less often than this for each entry into the compiled code.
const COLD_WEIGHT: f32 = 0.1;
/// Or if the profile says that it has run less often than this in all.
const COLD_RUNS: f32 = 2.5;
/// Or, in a quick compile, if it runs on less than this share of the turns of the hottest loop so far.
const COLD_SHARE: f32 = 0.02;
/// A call is worth counting if samples could make it this many times as hot.
const WORTHWHILE_RISE: f32 = 3.0;
pub(super) const MAX_DEPTH: usize = 14;
/// The survey can be wrong, and many calls can tie at its price. So there are limits too, in values of the graph so far.
const USUAL_VALUES: usize = 1800;
const MAX_VALUES: usize = 4000;
/// A call whose return is this many times the price may go past the usual limit.
const BARGAIN: f32 = 2.0;
/// A method is inlined into itself once, if the graph is still this small.
const RECURSIVE_BUDGET: usize = 200;
/// A quick compile has limits of its own, in the same units. It takes any accessor.
const QUICK_SIZE: usize = 14;
const QUICK_MAX_SIZE: usize = 56;
const QUICK_SHARE: f32 = 0.1;
const QUICK_BUDGET: usize = 500;
const IS_QUICK: &str = "the compile is a quick one";
const IS_COLD: &str = "the call is cold";
const IS_LARGE: &str = "it is too large";
const HAS_NEVER_RUN: &str = "it has never run";
const RUNS_PER_ENTRY: &str = "runs per entry";
/// Entering compiled code in a loop checks for this much room on the stack of locals.
const MAX_INLINED_LOCALS: usize = 16 << 10;

/// Why a call stays a call.
pub(super) struct Rejection {
    pub refusal: Refusal,
    /// It would be inlined if it ran much more often, and it could.
    pub awaits_heat: bool,
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, awaits_heat: false }
    }
}

impl Builder<'_, '_> {
    /// The callee's code and plan, or why it is to be called instead.
    pub(super) fn plan_inlining(
        &mut self,
        at: ScopedOp,
        path: &Path,
        method: Method,
        args: &[Value],
    ) -> Result<(&'static Code, Rc<Plan>), Rejection> {
        let (weight, spent) = (self.weight(path).max(self.sampled_weight(at, method)), self.graph.value_count());
        refuse_if(!self.enables(Optimization::Inlining), "inlining is off")?;
        at_most(at.scope.depth + 1, MAX_DEPTH, "levels", "inlining is too deep")?;
        at_most(spent, MAX_VALUES, "values", "the compiled method is too large")?;
        let code = self
            .code_to_inline(method, weight)
            .map_err(|refusal| Rejection { refusal, awaits_heat: refusal.reason == HAS_NEVER_RUN })?;
        // Deoptimizing would bring back this frame, and so could grow the stack at each link of the chain.
        refuse_if(at.is_tail_call() && code.has_tail_call(), "it goes on with another tail call")?;
        let locals_size = locals_end(at.scope) + code.locals_size;
        at_most(locals_size as usize, MAX_INLINED_LOCALS, "bytes", "its locals are too large")?;
        // Even with its cold paths left out, such a callee is seldom small enough.
        if self.effort == Effort::Quick && code.ops.len() > QUICK_MAX_SIZE {
            self.has_held_back = true;
            return Err(Refusal { reason: IS_QUICK, measure: None }.into());
        }
        let repeats = at.chain().filter(|at| at.scope.method == method).count();
        // What has run cannot be left out, so most of the rest are turned down without a plan. A recursive call goes on
        // to its own checks: if a full compile would refuse it too, nothing is held back.
        if self.effort == Effort::Quick && repeats == 0 && code.ops.len() > QUICK_SIZE {
            let size = self.sketches.of(code).size_that_ran();
            if size > QUICK_SIZE {
                self.refuse_if_cold(weight)?;
                self.has_held_back = true;
                at_most(size, QUICK_SIZE, "operations", IS_QUICK)?;
            }
        }
        let plan = self.plan_of_callee(at, method, code);
        refuse_if(repeats > if method.thunk.is_some() { 3 } else { 1 }, "it is recursive")?;
        refuse_if(repeats > 0 && spent > RECURSIVE_BUDGET && !is_tiny(&plan), "it is recursive")?;
        if plan.size <= ACCESSOR_SIZE {
            return Ok((code, plan));
        }
        let arguments: Arguments = args.iter().map(|&arg| self.knowledge_of(path, arg)).collect();
        // Even a cold call would make what it is given escape.
        let is_needed = is_tiny(&plan) && arguments.contains(&Knowledge::Made);
        if self.effort == Effort::Quick {
            if !is_needed {
                self.refuse_if_cold(weight)?;
            }
            let verdict = self.quick_verdict(&plan, weight);
            self.has_held_back |= verdict.is_err();
            verdict?;
        } else if !is_needed {
            let offer = Offer::new(method, code, &plan, &arguments);
            self.full_verdict(&plan, offer, weight).map_err(|refusal| {
                let hottest = at.weight_if_sampled();
                let awaits_heat =
                    hottest >= WORTHWHILE_RISE * weight && self.full_verdict(&plan, offer, hottest).is_ok();
                Rejection { refusal, awaits_heat }
            })?;
            if !is_tiny(&plan) && offer.return_at(weight) < BARGAIN * self.price.asked {
                at_most(spent, USUAL_VALUES, "values", "the compiled method is too large")?;
            }
        }
        Ok((code, plan))
    }

    /// The callee's code, unless it can be inlined nowhere.
    pub(super) fn code_to_inline(&self, method: Method, weight: f32) -> Result<&'static Code, Refusal> {
        refuse_if(method.thunk.is_none() && method.has_implementation_flag(NO_INLINING), "it is marked NoInlining")?;
        refuse_if(
            method.code().is_none()
                && self.settings.policy.has_profiles()
                && weight < self.cold_weight()
                && self.runtime.training.calls_in_training(method).is_none(),
            HAS_NEVER_RUN,
        )?;
        let code = self.runtime.code(method).map_err(|_| Refusal { reason: "it cannot be loaded", measure: None })?;
        refuse_if(code.native.is_some() || method.is_import(), "it is a native")?;
        // Its first run has to go through the interpreter, which breaks the assumption.
        refuse_if(code.is_unsafe && !self.runtime.assumptions.is_punned(), "it is unsafe, and has never run")?;
        refuse_if(code.allocates_stack, "it uses stackalloc")?;
        at_most(code.ops.len(), MAX_SIZE, "operations", IS_LARGE)?;
        Ok(code)
    }

    fn knowledge_of(&self, path: &Path, value: Value) -> Knowledge {
        if !matches!(self.graph.kind(value), Kind::Ref | Kind::Addr) || self.graph.bits(value) == Some(0) {
            return if self.graph.is_constant(value) { Knowledge::Constant } else { Knowledge::Nothing };
        }
        if self.is_made_here(value) || self.predicted_delegate(value).is_some() {
            Knowledge::Made
        } else if self.is_predicted(value) || self.type_of(path, value).exact != self.own_type(value).exact {
            Knowledge::Object
        } else {
            Knowledge::Nothing
        }
    }

    fn cold_weight(&self) -> f32 {
        if !self.settings.policy.has_profiles() {
            return COLD_WEIGHT;
        }
        let by_peak = match self.effort {
            Effort::Quick => COLD_SHARE * self.peak_weight,
            Effort::Full => COLD_WEIGHT * self.price.busy_weight(),
        };
        COLD_WEIGHT.max(COLD_RUNS / self.entries).max(by_peak)
    }

    fn refuse_if_cold(&self, weight: f32) -> Result<(), Rejection> {
        runs_at_least(weight, self.cold_weight()).map_err(|refusal| Rejection { refusal, awaits_heat: true })
    }

    fn quick_verdict(&self, plan: &Plan, weight: f32) -> Result<(), Refusal> {
        refuse_if(plan.has_loops || weight < QUICK_SHARE * self.peak_weight.max(1.0), IS_QUICK)?;
        at_most(plan.size, QUICK_SIZE, "operations", IS_QUICK)?;
        at_most(self.graph.value_count(), QUICK_BUDGET, "values", IS_QUICK)
    }

    /// Inlines a call whose return reaches the price, or else names the figure that is most to blame.
    fn full_verdict(&self, plan: &Plan, offer: Offer, weight: f32) -> Result<(), Refusal> {
        at_most(offer.work as usize, offer.work_limit() as usize, "operations per call", "it runs too long to gain")?;
        let (Price { least, asked }, offered) = (self.price, offer.return_at(weight));
        if offered >= asked {
            return Ok(());
        }
        let (reason, value, limit, unit) = if offered >= least {
            ("better calls have taken the room", offered, asked, "operations saved for each one added")
        } else if weight < self.cold_weight() {
            (IS_COLD, weight, asked / offer.return_at(1.0), RUNS_PER_ENTRY)
        } else {
            let excess = offer.growth * (1.0 - offered / asked);
            (IS_LARGE, plan.size as f32, (plan.size as f32 - excess).floor(), "operations")
        };
        Err(Refusal { reason, measure: Some(Measure { value, limit, unit }) })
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
            call_pc: at.pc,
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

fn is_tiny(plan: &Plan) -> bool {
    plan.size <= TINY_SIZE && !plan.has_loops
}

fn runs_at_least(weight: f32, limit: f32) -> Result<(), Refusal> {
    let measure = Measure { value: weight, limit, unit: RUNS_PER_ENTRY };
    if weight < limit { Err(Refusal { reason: IS_COLD, measure: Some(measure) }) } else { Ok(()) }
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
