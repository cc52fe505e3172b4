//! Chooses machine instructions. Each is a list of operands for the register allocator, and a closure that encodes it
//! once they have their places, so an instruction's constraints and its encoding stand side by side.

mod calls;
mod control;
mod memory;
mod numbers;
mod operands;

use std::ops::Range;

use regalloc2::{PRegSet, VReg};

pub use self::operands::{Address, Operand, Source};
use super::emit::Emitter;
use super::symbols::SymbolTable;
use super::{Site, Target, layout};
use crate::ir::{Block, Cfg, Graph, Op, Origin, Value};

/// How far ahead a load may move to become its one user's operand.
const FOLDING_DISTANCE: usize = 4;

pub struct MachineInst {
    pub write: Box<dyn Fn(&mut Emitter)>,
    pub operands: Range<usize>,
    pub clobbers: PRegSet,
    pub site: Option<Box<Site>>,
    pub origin: Option<Origin>,
    /// Set if it ends its block.
    pub successor_count: Option<usize>,
}

pub struct MachineBlock {
    pub insts: Range<usize>,
    pub params: Vec<VReg>,
    pub jump_args: Vec<VReg>,
    pub successors: Vec<regalloc2::Block>,
    pub predecessors: Vec<regalloc2::Block>,
    pub likeliest_successor: Option<regalloc2::Block>,
    pub is_cold: bool,
}

/// Blocks are in the CFG's order.
#[derive(Default)]
pub struct Function {
    pub blocks: Vec<MachineBlock>,
    pub insts: Vec<MachineInst>,
    pub operands: Vec<regalloc2::Operand>,
    pub register_count: usize,
    pub has_calls: bool,
    pub reserves_locals: bool,
    pub symbols: SymbolTable,
}

impl Function {
    pub fn operands_of(&self, inst: regalloc2::Inst) -> &[regalloc2::Operand] {
        &self.operands[self.insts[inst.index()].operands.clone()]
    }
}

struct Selector<'a> {
    graph: &'a Graph,
    function: Function,
    /// The virtual register of each value that has been given one.
    registers: Vec<Option<VReg>>,
    /// Loads that are made by the instruction that uses them.
    is_deferred: Vec<bool>,
    /// The operands, clobbers and exit of the instruction being put together.
    pending: Vec<regalloc2::Operand>,
    clobbers: PRegSet,
    site: Option<Box<Site>>,
    origin: Option<Origin>,
}

pub fn select(graph: &Graph, cfg: &Cfg, target: Target) -> Function {
    let mut selector = Selector {
        graph,
        function: Function { reserves_locals: target.is_loop_entry && target.has_locals_block, ..Function::default() },
        registers: vec![None; graph.value_count()],
        is_deferred: deferred_loads(graph, cfg),
        pending: Vec::new(),
        clobbers: PRegSet::empty(),
        site: None,
        origin: None,
    };
    let is_cold = layout::cold_blocks(graph, cfg);
    let number = |&block: &Block| regalloc2::Block::new(cfg.position(block));
    let numbers = |blocks: &[Block]| blocks.iter().map(number).collect();
    let by_weight = |a: &&Block, b: &&Block| graph[**a].weight.total_cmp(&graph[**b].weight);
    for &block in &cfg.order {
        let start = selector.function.insts.len();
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
        let function = &mut selector.function;
        function.insts.last_mut().expect("the terminator was selected").successor_count =
            Some(graph[block].successors.len());
        function.blocks.push(MachineBlock {
            insts: start..function.insts.len(),
            params,
            jump_args,
            successors: numbers(&graph[block].successors),
            predecessors: numbers(cfg.predecessors(block)),
            likeliest_successor: graph[block].successors.iter().max_by(by_weight).map(number),
            is_cold: is_cold[block.index()],
        });
    }
    selector.function
}

/// Finds the loads that have one use, soon after, with nothing in between that could change what they read.
fn deferred_loads(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    let mut uses = vec![0u32; graph.value_count()];
    for &inst in cfg.order.iter().flat_map(|&block| &graph[block].insts) {
        graph[inst].args.iter().for_each(|arg| uses[arg.index()] += 1);
        graph[inst]
            .exit
            .iter()
            .flat_map(|exit| exit.values())
            .for_each(|value| uses[graph.base_of(value).0.index()] += 2);
    }
    let mut is_deferred = vec![false; graph.value_count()];
    for insts in cfg.order.iter().map(|&block| &graph[block].insts) {
        for (index, &inst) in insts.iter().enumerate() {
            let is_whole = match graph[inst].op {
                Op::Load(memory) => memory.access.scalar.size() >= 4,
                op => op == Op::TableOf,
            };
            let is_harmless =
                |other: Value| matches!(graph[other].op, Op::Load(_) | Op::Guard(_)) || graph[other].op.is_repeatable();
            let mut following = insts[index + 1..].iter().copied().take(FOLDING_DISTANCE);
            let user = following.find(|&other| graph[other].args.contains(&inst) || !is_harmless(other));
            let can_fold = |user: Value| {
                graph[user].args.contains(&inst)
                    && matches!(graph[user].op, Op::Binary(_) | Op::Guard(_) | Op::Branch(_) | Op::Compare(_))
            };
            is_deferred[inst.index()] = is_whole && uses[inst.index()] == 1 && user.is_some_and(can_fold);
        }
    }
    is_deferred
}

impl Selector<'_> {
    /// Ends the instruction whose operands have been declared.
    fn push(&mut self, write: impl Fn(&mut Emitter) + 'static) {
        let start = self.function.operands.len();
        self.function.operands.append(&mut self.pending);
        self.function.insts.push(MachineInst {
            write: Box::new(write),
            operands: start..self.function.operands.len(),
            clobbers: std::mem::take(&mut self.clobbers),
            site: self.site.take(),
            origin: self.origin,
            successor_count: None,
        });
    }

    /// `rest` is what follows in the block.
    fn instruction(&mut self, inst: Value, rest: &[Value]) {
        match self.graph[inst].op {
            _ if self.is_deferred[inst.index()] => {}
            Op::Binary(op) if self.graph.kind(inst).is_float() => self.float_binary(inst, op),
            Op::Binary(op) => self.integer_binary(inst, op),
            Op::MulAdd => self.multiply_add(inst),
            Op::MulHigh { signed } => self.multiply_high(inst, signed),
            Op::Unary(op) => self.unary(inst, op),
            Op::Bitcast => self.bitcast(inst),
            Op::Compare(condition) => self.compare(inst, condition),
            Op::Select(condition) => self.choose(inst, condition),
            Op::Offset(offset) => self.offset(inst, offset),
            Op::Index(scale) => self.index(inst, scale),
            Op::Load(_) | Op::TableOf => self.load(inst),
            Op::Store { memory, barrier } => self.store(inst, memory, barrier),
            Op::Clear(size) => self.clear(inst, size),
            Op::InstanceOf(class, selector) => self.instance_of(inst, class, selector),
            Op::FitsArray => self.fits_array(inst),
            Op::FindMethod(method, dispatch) => self.find_method(inst, method, dispatch),
            Op::New(allocation) => self.allocate(inst, allocation),
            Op::StackAlloc => self.stack_alloc(inst),
            Op::Guard(condition) => self.guard(inst, condition),
            Op::Stress => self.stress(inst),
            Op::Poll => self.poll(inst),
            Op::Count => self.count(inst),
            Op::Prepare => self.prepare(inst),
            Op::Call(results) => self.call(inst, results, rest),
            Op::Leaf(function) => self.leaf(inst, function),
            Op::Local(slot) => self.function.reserves_locals |= slot.is_pinned,
            // These are defined by the entry and by their call.
            Op::Argument(_) | Op::Result(_) => {}
            op @ (Op::Const(..)
            | Op::Region(..)
            | Op::Param
            | Op::LoopEntry
            | Op::Jump
            | Op::Branch(_)
            | Op::Switch
            | Op::Return
            | Op::TailCall
            | Op::Exit) => {
                unreachable!("{op:?} is not in the body of a block")
            }
        }
    }
}
