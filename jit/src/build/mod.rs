//! Builds SSA in one forward pass over lowered code, inlining as it goes.
//!
//! The builder follows [`Path`]s: each is a place in the graph, with the value of every register and what has been
//! checked on the way there. Since a callee is built on its caller's path, it sees the caller's exact classes and
//! constants. Paths are merged as late as possible, so a branch on what an inlined method returned costs nothing.

mod calls;
mod casts;
mod control;
mod copies;
mod devirtualize;
mod exits;
mod fallbacks;
mod fixed_fields;
mod inlining;
mod leaves;
mod nesting;
mod numbers;
mod ops;
mod outline;
mod path;
mod plan;
mod predictions;
mod provisional;
mod statics;
mod survey;
mod turns;
mod types;
mod vectors;

use std::rc::Rc;
use std::time::Instant;

use hashbrown::HashMap;
use interp_profiler::{Effort, HotSite};
use interp_runtime::code::{Code, Op, Pc};
use interp_runtime::world::{Access, Class, Form, Kind, Method, Scalar};
use interp_runtime::{Assumption, Fault, Runtime, Symbol};
use smallvec::SmallVec;

use self::path::Path;
use self::plan::Plan;
use self::predictions::Predictions;
use self::provisional::Provisions;
use self::survey::Price;
use self::types::KnownType;
use crate::backend::abi;
use crate::events::{Decision, Recorder};
use crate::ir::{Arena, Block, Folded, FrameState, Graph, Legend, LocalSlot, Operator, Origin, Value};
use crate::sketch::Sketches;
use crate::{Optimization, Request, Settings, Stage, Start};

/// What a graph rests on. It stays on the program's thread.
pub struct Basis {
    pub legend: Legend,
    pub assumptions: Vec<Assumption>,
    /// For saved code: the flags that must be made to hold before it runs.
    pub relied_on: Vec<Symbol>,
    /// The bytes of locals that the inlined methods need at most.
    pub inlined_locals_size: u32,
    /// Full too if a quick compile was asked for, and has left nothing undone.
    pub effort: Effort,
    /// The revision of its method's hot sites that it was built with.
    pub revision: u32,
}

/// One method being built: the compiled one, or one inlined call.
struct Scope<'a> {
    caller: Option<&'a Scope<'a>>,
    /// The caller's op that it stands in for.
    call_pc: Pc,
    method: Method,
    code: &'static Code,
    plan: Rc<Plan>,
    depth: usize,
    /// As an [`Origin`] names it.
    number: u32,
    locals_offset: u32,
    /// The address of each local.
    locals: Vec<Value>,
}

/// The frames that a scope's own stands on.
#[derive(Clone, Copy, Default)]
struct Callers<'a> {
    /// As a deoptimization needs them.
    to_resume: Option<&'a FrameState<'a>>,
    /// As an exception that leaves the scope's method does.
    to_unwind: Option<&'a FrameState<'a>>,
}

/// An op of a scope.
#[derive(Clone, Copy)]
struct ScopedOp<'a> {
    scope: &'a Scope<'a>,
    pc: Pc,
}

impl ScopedOp<'_> {
    /// In an inlined method, a tail call is an ordinary one: the frame belongs to a caller that is still waiting.
    fn is_tail_call(self) -> bool {
        self.scope.caller.is_none() && matches!(&self.scope.code.ops[self.pc as usize], Op::Call(call) if call.is_tail)
    }
}

struct Builder<'a, 'r> {
    sketches: &'r Sketches,
    runtime: &'r Runtime,
    settings: &'r Settings,
    recorder: &'r Recorder,
    root: &'static Code,
    stage: Stage,
    effort: Effort,
    give_up_at: Option<Instant>,
    /// A full compile would have done better.
    has_held_back: bool,
    /// Escape analysis may have an allocation to move to what is built from now on.
    may_sink: bool,
    provisions: Provisions,
    /// How often the profile has seen this code's start being reached.
    entries: f32,
    /// The weight of the hottest block that is known so far.
    peak_weight: f32,
    /// Only a full compile sets it and goes by it.
    price: Price,
    /// The fallbacks of this method's earlier code that have turned hot.
    hot_sites: Vec<HotSite>,
    fallback_counts: Vec<(Block, Value)>,
    graph: Graph<'a>,
    legend: Legend,
    /// By the number of each scope.
    callers: Vec<Callers<'a>>,
    plans: HashMap<Method, Rc<Plan>>,
    predictions: Predictions,
    assumptions: Vec<Assumption>,
    inlined_locals_size: u32,
    /// How many values all the frame states hold.
    state_size: usize,
}

pub fn build<'a>(
    arena: Arena<'a>,
    sketches: &Sketches,
    runtime: &Runtime,
    settings: &Settings,
    recorder: &Recorder,
    Request { method, start, stage, effort, give_up_at }: Request,
) -> Result<(Graph<'a>, Basis), Fault> {
    let code = runtime.code(method)?;
    let mut builder = Builder {
        sketches,
        runtime,
        settings,
        recorder,
        root: code,
        stage,
        effort,
        give_up_at,
        has_held_back: false,
        may_sink: false,
        provisions: Provisions::default(),
        peak_weight: 1.0,
        entries: if let Start::Loop(_) = start { 1.0 } else { code.profile.calls.get().max(1) as f32 },
        price: Price::for_work(0.0),
        hot_sites: code.profile.samples.borrow().as_ref().map_or(Vec::new(), |samples| samples.hot_sites().to_vec()),
        fallback_counts: Vec::new(),
        graph: Graph::new(arena),
        legend: Legend::default(),
        callers: vec![Callers::default()],
        plans: HashMap::new(),
        predictions: Predictions::default(),
        assumptions: Vec::new(),
        inlined_locals_size: 0,
        state_size: 0,
    };
    // Once unsafe code has run, any caller may have cast an object, a span or a byref.
    builder.graph.puns = runtime.assumptions.is_punned();
    builder.graph.keeps_allocations = code.profile.has_met_full_heap.get();
    if stage != Stage::Live || effort == Effort::Quick {
        builder.provisions.budget = Some(builder.in_region(Symbol::Budget(method))?);
    }
    let plan = builder.plan_of_root(start.pc());
    if effort == Effort::Full && builder.enables(Optimization::Inlining) {
        builder.price = builder.survey(method, &plan);
    }
    builder.peak_weight = plan.peak_count as f32 / builder.entries;
    let mut scope = Scope {
        caller: None,
        call_pc: 0,
        method,
        code,
        plan,
        depth: 0,
        number: 0,
        locals_offset: 0,
        locals: Vec::new(),
    };
    let mut path = Path::new(Block::ENTRY, code.registers.len());
    match start {
        Start::Call => builder.enter_by_call(&mut scope, &mut path)?,
        Start::Loop(pc) => builder.enter_in_loop(&mut scope, &mut path, pc)?,
    }
    builder.count_call(ScopedOp { scope: &scope, pc: start.pc() }, &path);
    for (path, results) in builder.method_body(&scope, path)? {
        builder.graph.append(path.block, Operator::Return, &results, None);
    }
    builder.settle_effort();
    builder.drop_fallback_counts_if_quick();
    builder.drop_needless_counts();
    builder.describe_fixed_fields();
    if builder.effort == Effort::Full {
        builder.describe_classes();
    }
    builder.graph.origin = None;
    // Only the analyses of loads, stores and copies ask whether memory is punned.
    if !builder.graph.puns && builder.graph.accesses_memory() {
        builder.assume(Assumption::Unpunned);
    }
    let Builder { graph, legend, provisions, assumptions, inlined_locals_size, effort, .. } = builder;
    let revision = code.profile.samples.borrow().as_ref().map_or(0, |samples| samples.revision());
    Ok((graph, Basis { legend, assumptions, relied_on: provisions.relied_on, inlined_locals_size, effort, revision }))
}

fn whole_register(kind: Kind) -> Scalar {
    match kind {
        Kind::I32 => Scalar::I32,
        Kind::I64 => Scalar::I64,
        Kind::F32 => Scalar::F32,
        Kind::F64 => Scalar::F64,
        Kind::Ref => Scalar::Ref,
        Kind::Addr => Scalar::Addr,
        Kind::V128 | Kind::V256 => unreachable!("a register holds only a part of a vector"),
    }
}

impl Builder<'_, '_> {
    /// The declared type of each register that holds one of these values.
    fn types_of(&self, classes: &[Class]) -> Result<SmallVec<[KnownType; 8]>, Fault> {
        let mut types = SmallVec::new();
        for &class in classes {
            let layout = self.runtime.layout(class)?;
            if layout.is_bulky {
                types.push(KnownType::NON_NULL);
            } else {
                layout.registers().for_each(|access| types.push(KnownType::declared(access.class)));
            }
        }
        Ok(types)
    }

    /// The same for all that a method is passed, which includes the room for a bulky result.
    fn parameter_types(&self, method: Method) -> Result<SmallVec<[KnownType; 8]>, Fault> {
        let mut types = self.types_of(&self.runtime.signature(method)?.params)?;
        if self.runtime.scalar_signature(method)?.has_bulky_result {
            types.push(KnownType::NON_NULL);
        }
        Ok(types)
    }

    fn enter_by_call(&mut self, scope: &mut Scope, path: &mut Path) -> Result<(), Fault> {
        let (types, kinds) = (self.parameter_types(scope.method)?, &scope.code.registers);
        for ((index, ty), transfer) in (0..).zip(types).zip(abi::transfer_indices(kinds.iter().copied())) {
            let argument =
                self.graph.append(path.block, Operator::Argument(transfer.0 as u32), &[], Some(kinds[index as usize]));
            self.set_own_type(argument, ty);
            path.set(index, argument);
        }
        let mut register = 0;
        for &class in &self.runtime.signature(scope.method)?.params {
            if let Form::ByRef(target) = class.form {
                self.graph.extents.insert(path.get(register), self.runtime.layout(target).map_or(0, |it| it.size));
            }
            let layout = self.runtime.layout(class)?;
            if layout.is_bulky {
                self.graph.extents.insert(path.get(register), layout.size);
            }
            register += layout.registers().len() as u32;
        }
        self.declare_locals(scope, path, false, false)?;
        self.offer_turn_on_entry(scope, path);
        Ok(())
    }

    /// The one argument is the interpreted frame, whose live registers are all read before anything else happens.
    fn enter_in_loop(&mut self, scope: &mut Scope, path: &mut Path, pc: Pc) -> Result<(), Fault> {
        let (code, live) = (scope.code, scope.code.liveness().before(pc));
        let frame = self.graph.append(path.block, Operator::Argument(0), &[], Some(Kind::Addr));
        let mut parameters: Vec<_> = self.parameter_types(scope.method)?.into_iter().map(Some).collect();
        for assigned in code.ops.iter().flat_map(Op::defs).chain(code.handlers.iter().map(|handler| handler.exception))
        {
            if let Some(parameter) = parameters.get_mut(assigned as usize) {
                *parameter = None;
            }
        }
        // A byref that was made before the loop might point to any local.
        let holds_byref =
            |class: Class| class.is_byref_like() || matches!(class.form, Form::ByRef(_) | Form::Pointer(_));
        let mut has_byrefs = code.puns || code.locals.iter().any(|local| holds_byref(local.class));
        for register in live.registers() {
            let kind = code.registers[register as usize];
            let value = self.load(path, frame, 8 * register, Access::untyped(whole_register(kind)));
            let parameter = parameters.get(register as usize).copied().flatten();
            self.set_own_type(value, parameter.unwrap_or_default());
            has_byrefs |= kind == Kind::Addr && parameter.is_none();
            path.set(register, value);
        }
        self.declare_locals(scope, path, true, has_byrefs)
    }

    fn declare_locals(
        &mut self,
        scope: &mut Scope,
        path: &mut Path,
        is_adopted: bool,
        is_pinned: bool,
    ) -> Result<(), Fault> {
        let code = scope.code;
        self.graph.puns |= code.puns || code.is_unsafe;
        if code.is_unsafe && self.stage.is_saved() {
            self.assume(Assumption::MayPun(scope.method));
        }
        self.note_result_room(scope.method)?;
        let is_pinned = is_pinned || code.has_filter();
        for (index, local) in (0..).zip(&code.locals) {
            let (is_inlined, offset) = (scope.caller.is_some(), scope.locals_offset + local.offset);
            let slot = LocalSlot { is_inlined, offset, size: local.size, is_adopted, is_pinned };
            scope.locals.push(self.graph.append(path.block, Operator::Local(slot), &[], Some(Kind::Addr)));
            if !is_adopted && (is_pinned || code.liveness().before(0).has_local(index)) {
                self.clear_local(scope, path, index)?;
            }
        }
        Ok(())
    }

    fn clear_local(&mut self, scope: &Scope, path: &mut Path, index: u32) -> Result<(), Fault> {
        let (local, address) = (scope.code.locals[index as usize], scope.locals[index as usize]);
        let layout = self.runtime.layout(local.class)?;
        // Code that puns may read the padding too.
        if !layout.split_by_field || layout.is_bulky || scope.code.puns {
            self.graph.append(path.block, Operator::Clear(local.size), &[address], None);
            return Ok(());
        }
        for leaf in &layout.leaves {
            let zero = self.graph.constant(leaf.access.scalar.kind(), 0);
            self.store(path, address, leaf.offset, zero, leaf.access);
        }
        Ok(())
    }

    /// Adds an instruction that gives a value, unless it folds away.
    fn emit(&mut self, path: &Path, op: Operator, args: &[Value], kind: Kind) -> Value {
        match self.graph.fold(op, args, Some(kind)) {
            Folded::Value(value) => value,
            Folded::Inst(op, args) => self.graph.append(path.block, op, &args, Some(kind)),
            Folded::Decided(_) => unreachable!("only guards and branches are decided"),
        }
    }

    fn load(&mut self, path: &Path, base: Value, offset: u32, access: Access) -> Value {
        let load = Operator::Load(self.memory(offset, access));
        let value = self.emit(path, load, &[base], access.scalar.kind());
        self.predict_load(value);
        value
    }

    fn store(&mut self, path: &Path, base: Value, offset: u32, value: Value, access: Access) {
        let store = Operator::Store { memory: self.memory(offset, access), barrier: access.scalar == Scalar::Ref };
        if let Folded::Inst(op, args) = self.graph.fold(store, &[base, value], None) {
            let store = self.graph.append(path.block, op, &args, None);
            self.note_store(store);
        }
    }

    /// Makes `at` the origin of the instructions and decisions that follow.
    fn turn_to(&mut self, at: ScopedOp) {
        if self.recorder.is_on() {
            self.graph.origin = Some(Origin { scope: at.scope.number, pc: at.pc });
        }
    }

    fn note(&self, decision: impl FnOnce() -> Decision) {
        if let Some(origin) = self.graph.origin {
            self.recorder.decide(origin, decision());
        }
    }

    fn enables(&self, optimization: Optimization) -> bool {
        self.settings.enables(optimization)
    }

    fn assume(&mut self, assumption: Assumption) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    fn shared_plan(&mut self, method: Method, code: &'static Code) -> Rc<Plan> {
        let (pruning, sketches) = (self.pruning(), self.sketches);
        self.plans.entry(method).or_insert_with(|| Rc::new(Plan::new(code, &sketches.of(code), 0, pruning))).clone()
    }

    /// The policy to prune by, unless this method has been surprised too often.
    fn pruning(&self) -> Option<interp_profiler::Policy> {
        let policy = self.settings.policy;
        (self.enables(Optimization::Pruning) && policy.allows_pruning(&self.root.profile)).then_some(policy)
    }
}
