//! Chooses a template for each instruction of the graph, and declares its operands to the register allocator.

mod calls;
mod control;
mod memory;
mod numbers;
mod operands;
mod vector_operands;
mod vector_parts;
mod vectors;

use hashbrown::HashSet;
use interp_runtime::natives::leaves::CompilesTo;

use super::template::Template;
use crate::backend::function::{Function, MachineBlock, Needs, Selected};
use crate::backend::operand::{Operand, PRegSet, VReg};
use crate::backend::sites::SiteMaker;
use crate::backend::{FrameLayout, Locals, Site, layout};
use crate::ir::{Block, Cfg, FrameState, Graph, Operator, Origin, Value};

/// How far ahead a load may move to become its one user's operand.
const FOLDING_DISTANCE: usize = 4;

struct Selector<'s, 'a> {
    graph: &'s Graph<'a>,
    function: Function<Template>,
    sites: SiteMaker,
    /// The virtual register of each value that has been given one.
    registers: Vec<Option<VReg>>,
    /// Loads that are made by the instruction that uses them.
    is_deferred: Vec<bool>,
    is_read_whole: Vec<bool>,
    /// Only its addresses of locals are settled.
    frame: FrameLayout,
    /// Within this block and since the last call: the frame's word, its register, and the instruction that last used it.
    last_locals_block: Option<(i32, VReg, usize)>,
    /// The operands, clobbers and exit of the instruction being put together.
    pending: Vec<Operand>,
    clobbers: PRegSet,
    site: Option<Box<Site>>,
    origin: Option<Origin>,
}

pub fn select(graph: &Graph, cfg: &Cfg, locals: Locals) -> Function<Template> {
    let mut selector = Selector {
        graph,
        function: Function {
            reserves_locals: locals.is_loop_entry && locals.has_block,
            ..Function::with_capacity(graph.value_count())
        },
        sites: SiteMaker::default(),
        registers: vec![None; graph.value_count()],
        is_deferred: deferred_loads(graph, cfg),
        is_read_whole: numbers::values_read_whole(graph, cfg),
        frame: FrameLayout { size: 0, reserves_locals: true, locals },
        last_locals_block: None,
        pending: Vec::new(),
        clobbers: PRegSet::EMPTY,
        site: None,
        origin: None,
    };
    let is_cold = layout::cold_blocks(graph, cfg);
    let number = |&block: &Block| cfg.position(block);
    let numbers = |blocks: &[Block]| blocks.iter().map(number).collect();
    let by_weight = |a: &&Block, b: &&Block| graph[**a].weight.total_cmp(&graph[**b].weight);
    for &block in &cfg.order {
        let start = selector.function.insts.len();
        selector.last_locals_block = None;
        let params = graph[block].params.iter().map(|&param| selector.register_of(param)).collect();
        if block == Block::ENTRY {
            selector.arguments();
        }
        let (terminator, body) = graph[block].insts.split_last().expect("a block has a terminator");
        for (index, &inst) in body.iter().enumerate() {
            selector.origin = graph[inst].origin;
            selector.instruction(inst, &body[index + 1..]);
        }
        selector.origin = graph[*terminator].origin;
        let jump_args = selector.terminator(*terminator);
        selector.function.flow.blocks.push(MachineBlock {
            insts: start..selector.function.insts.len(),
            params,
            jump_args,
            successors: numbers(&graph[block].successors),
            predecessors: numbers(cfg.predecessors(block)),
            likeliest_successor: graph[block].successors.iter().max_by(by_weight).map(number),
            weight: graph[block].weight,
            is_cold: is_cold[block.index()],
        });
    }
    Function { frames: selector.sites.frames, ..selector.function }
}

/// Finds the loads that have one use, soon after, with nothing in between that could change what they read.
fn deferred_loads(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    let (mut uses, mut seen_callers) = (vec![0u32; graph.value_count()], HashSet::with_capacity(cfg.order.len()));
    for &inst in cfg.order.iter().flat_map(|&block| &graph[block].insts) {
        graph[inst].args.iter().for_each(|arg| uses[arg.index()] += 1);
        let Some(exit) = graph[inst].exit else { continue };
        let new_callers =
            exit.state.frames().skip(1).take_while(|&frame| seen_callers.insert(std::ptr::from_ref(frame)));
        let values = exit.own_values().chain(exit.state.values()).chain(new_callers.flat_map(FrameState::values));
        values.for_each(|value| uses[graph.base_of(value).0.index()] += 2);
    }
    let mut is_deferred = vec![false; graph.value_count()];
    for insts in cfg.order.iter().map(|&block| &graph[block].insts) {
        for (index, &inst) in insts.iter().enumerate() {
            let is_whole = match graph[inst].op {
                Operator::Load(memory) => memory.scalar.size() >= 4,
                Operator::LoadVector(_) => true,
                op => op == Operator::TableOf,
            };
            if !is_whole || uses[inst.index()] != 1 {
                continue;
            }
            let is_harmless = |other: Value| {
                matches!(graph[other].op, Operator::Load(_) | Operator::LoadVector(_))
                    || graph[other].op.effects().allow_reuse()
            };
            let mut following = insts[index + 1..].iter().copied().take(FOLDING_DISTANCE);
            let user = following.find(|&other| graph[other].args.contains(&inst) || !is_harmless(other));
            let can_fold = |user: Value| {
                graph[user].args.contains(&inst)
                    && matches!(
                        graph[user].op,
                        Operator::Binary(_)
                            | Operator::Guard(_)
                            | Operator::Branch(_)
                            | Operator::Compare(_)
                            | Operator::Vector(_)
                    )
            };
            is_deferred[inst.index()] = user.is_some_and(can_fold);
        }
    }
    is_deferred
}

impl Selector<'_, '_> {
    /// Ends the instruction whose operands have been declared.
    fn push(&mut self, template: Template) {
        if !self.clobbers.is_empty() {
            self.last_locals_block = None;
        }
        let flow = &mut self.function.flow;
        let start = flow.operands.len() as u32;
        flow.operands.append(&mut self.pending);
        flow.needs
            .push(Needs { operands: start..flow.operands.len() as u32, clobbers: std::mem::take(&mut self.clobbers) });
        self.function.insts.push(Selected { template, site: self.site.take(), origin: self.origin });
    }

    /// `rest` is what follows in the block.
    fn instruction(&mut self, inst: Value, rest: &[Value]) {
        match self.graph[inst].op {
            _ if self.is_deferred[inst.index()] => {}
            Operator::Binary(op) if self.graph.kind(inst).is_float() => self.float_binary(inst, op),
            Operator::Binary(op) => self.integer_binary(inst, op),
            Operator::MulAdd => self.multiply_add(inst),
            Operator::MulHigh { signed } => self.multiply_high(inst, signed),
            Operator::Unary(op) => self.unary(inst, op),
            Operator::Bitcast => self.bitcast(inst),
            Operator::Compare(condition) => self.compare(inst, condition),
            Operator::Select(condition) => self.choose(inst, condition),
            Operator::Vector(op) => self.vector(inst, op),
            Operator::Pack => self.pack(inst),
            // It is taken from its vector wherever it is used.
            Operator::Part(_) => {}
            Operator::LoadVector(access) => self.load_vector(inst, access),
            Operator::StoreVector(access) => self.store_vector(inst, access),
            Operator::Offset(offset) => self.offset(inst, offset),
            Operator::Index(scale) => self.index(inst, scale),
            Operator::Load(_) | Operator::TableOf => self.load(inst),
            Operator::Store { memory, barrier } => self.store(inst, memory, barrier),
            Operator::Clear(size) => self.clear(inst, size),
            Operator::Copy(copy) => self.copy(inst, copy),
            Operator::InstanceOf(lookup) => self.instance_of(inst, lookup),
            Operator::FitsArray => self.fits_array(inst),
            Operator::FindMethod { lookup, is_by_slot } => self.find_method(inst, lookup, is_by_slot),
            Operator::New(allocation) => self.allocate(inst, allocation),
            Operator::StackAlloc => self.stack_alloc(inst),
            Operator::Guard(condition) => self.guard(inst, condition),
            Operator::Stress => self.stress(inst),
            Operator::Poll => self.poll(inst),
            Operator::OfferTurn => self.offer_turn(inst),
            Operator::Count => self.count(inst),
            Operator::Prepare => self.prepare(inst),
            Operator::Call => self.call(inst, rest),
            Operator::Leaf(function, _) if function.compiles_to == CompilesTo::Nothing => self.keep_alive(inst),
            Operator::Leaf(_, address) => self.leaf(inst, address),
            Operator::Local(slot) => self.function.reserves_locals |= slot.is_pinned,
            // These are defined by the entry and by their call.
            Operator::Argument(_) | Operator::Result { .. } => {}
            op @ (Operator::Const(..)
            | Operator::Region(..)
            | Operator::Param
            | Operator::LoopEntry
            | Operator::AllocationPoint
            | Operator::Jump
            | Operator::Branch(_)
            | Operator::Switch
            | Operator::Return
            | Operator::TailCall
            | Operator::Exit) => {
                unreachable!("{op:?} is not in the body of a block")
            }
        }
    }
}
