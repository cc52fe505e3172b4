//! Moves work that is the same on every turn of a loop to just before it.
//!
//! A guard that moves takes the loop's entry state, so if it fails the interpreter runs the loop and throws at the
//! right moment. A load moves only after every check on its object has.
//!
//! A check on one value can also vouch for another's class, as a delegate's code does for its target. A load that passes
//! such a check may read the wrong kind of object. That is harmless, but its result must then never be followed.
//! The same goes for an element at a constant index, whose check is about a length and not about its base. So a load
//! moves only if its address can be read whatever the checks that it passes would say.

use hashbrown::HashSet;
use interp_bytecode::Condition;
use interp_runtime::memory::ARRAY_DATA_OFFSET;
use interp_runtime::world::Kind;

use super::aliasing::{Touched, writers};
use crate::ir::{Block, Cfg, Exit, Graph, Loop, MemoryAccess, MemoryClass, Operator, Value};

/// Work moves only out of blocks that run on at least this share of the turns.
const MIN_SHARE: f32 = 0.25;
/// And only out of blocks that run more often than the loop is entered.
const MIN_GAIN: f32 = 1.5;
/// This much past the start of any object is mapped memory.
const NEAR: u32 = 4096;

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let mut doubtful = HashSet::new();
    cfg.loops.iter().rev().fold(false, |moved, found| hoist(graph, cfg, found, &mut doubtful) | moved)
}

pub fn remove_loop_entries(graph: &mut Graph, cfg: &Cfg) -> bool {
    for &block in &cfg.order {
        let mut insts = std::mem::take(&mut graph[block].insts);
        insts.retain(|&inst| graph[inst].op != Operator::LoopEntry);
        graph[block].insts = insts;
    }
    false
}

struct Hoister<'p, 'a> {
    graph: &'p mut Graph<'a>,
    /// The values that are made in the loop.
    varying: HashSet<Value>,
    /// Invariant values that a check left in the loop is about.
    checked_inside: HashSet<Value>,
    /// Each array and index whose bounds check has moved.
    in_bounds: HashSet<(Value, Value)>,
    /// Some comparison with a constant has been left in the loop so far.
    has_passed_check: bool,
    /// Values that have moved, and that may be anything on a turn that would not have reached them.
    doubtful: &'p mut HashSet<Value>,
    writers: Vec<Value>,
    /// The exit for guards that move. With none, they stay.
    entry: Option<&'a Exit<'a>>,
}

fn hoist(graph: &mut Graph, cfg: &Cfg, found: &Loop, doubtful: &mut HashSet<Value>) -> bool {
    let mut entering = cfg.entries(found.header);
    let (Some(before), None) = (entering.next(), entering.next()) else { return false };
    // The marker's state is that of the loop's start only if nothing with an effect comes after it.
    let marker = graph[before].insts.iter().rev().skip(1).find(|&&inst| !graph[inst].op.effects().allow_speculation());
    let entry = marker.filter(|&&inst| graph[inst].op == Operator::LoopEntry).and_then(|&inst| graph[inst].exit);
    let varying =
        found.blocks.iter().flat_map(|&block| graph[block].params.iter().chain(&graph[block].insts)).copied().collect();
    let threshold = (graph[found.header].weight * MIN_SHARE).max(graph[before].weight * MIN_GAIN);
    let mut hoister = Hoister {
        writers: writers(graph, &found.blocks),
        graph,
        varying,
        checked_inside: HashSet::new(),
        in_bounds: HashSet::new(),
        has_passed_check: false,
        doubtful,
        entry,
    };
    let moved: Vec<Value> = found.blocks.iter().flat_map(|&block| hoister.take_invariants(block, threshold)).collect();
    graph.insert_insts(before, graph[before].insts.len() - 1, &moved);
    !moved.is_empty()
}

/// The array and the index, if the guard is a bounds check.
fn bounds_checked_by(graph: &Graph, guard: Value) -> Option<(Value, Value)> {
    let (Operator::Guard(Condition::LtUn), &[index, length]) = (graph[guard].op, &graph[guard].args[..]) else {
        return None;
    };
    let is_length = matches!(graph[length].op, Operator::Load(memory) if memory.class == MemoryClass::Length);
    is_length.then(|| (graph[length].args[0], index))
}

/// Whether a check on the value can vouch for the class of its arguments, or that they are not null.
#[deny(clippy::wildcard_enum_match_arm)]
fn tells_of_its_arguments(graph: &Graph, value: Value) -> bool {
    use Operator::*;
    match graph[value].op {
        TableOf | InstanceOf(_) | Offset(_) | Compare(_) | Leaf(..) => true,
        Load(_) => matches!(graph[graph[value].args[0]].op, Region(..)),
        Const(..) | Region(..) | Param | Argument(_) | Result { .. } | New(_) | Local(_) | StackAlloc => false,
        Binary(_) | MulHigh { .. } | MulAdd | Unary(_) | Select(_) | Bitcast | Index(_) => false,
        FitsArray | FindMethod { .. } => false,
        Vector(_) | Pack | Part(_) | LoadVector(_) | StoreVector(_) => false,
        // These give no value.
        Store { .. }
        | Clear(_)
        | Copy(_)
        | Guard(_)
        | LoopEntry
        | Stress
        | Poll
        | OfferTurn
        | Count
        | Prepare
        | Call => false,
        AllocationPoint | Jump | Branch(_) | Switch | Return | TailCall | Exit => false,
    }
}

impl Hoister<'_, '_> {
    fn take_invariants(&mut self, block: Block, threshold: f32) -> Vec<Value> {
        let is_hot = self.graph[block].weight >= threshold;
        let (mut moved, mut kept) = (Vec::new(), Vec::new());
        for &inst in &std::mem::take(&mut self.graph[block].insts) {
            let is_invariant = self.graph[inst].args.iter().all(|arg| !self.varying.contains(arg));
            if is_invariant && is_hot && self.can_move(inst) {
                if matches!(self.graph[inst].op, Operator::Guard(_)) {
                    self.graph[inst].exit = self.entry;
                    self.in_bounds.extend(bounds_checked_by(self.graph, inst));
                }
                let inherits_doubt = self.graph[inst].args.iter().any(|arg| self.doubtful.contains(arg));
                if inherits_doubt || (self.has_passed_check && !self.reads_declared_field(inst)) {
                    self.doubtful.insert(inst);
                }
                self.varying.remove(&inst);
                moved.push(inst);
                continue;
            }
            if matches!(self.graph[inst].op, Operator::Guard(_) | Operator::Branch(_) | Operator::Switch) {
                self.note_check(inst);
            }
            kept.push(inst);
        }
        self.graph.set_insts(block, &kept);
        moved
    }

    /// A check tells the type or nullness of an object only by comparing with a constant.
    fn note_check(&mut self, check: Value) {
        let mut pending: Vec<Value> = match self.graph[check].args[..] {
            [lhs, rhs] if self.graph.is_constant(rhs) => vec![lhs],
            [index] => vec![index],
            _ => return,
        };
        self.has_passed_check = true;
        while let Some(value) = pending.pop() {
            let inst = &self.graph[value];
            let is_object =
                matches!(inst.kind, Some(Kind::Ref | Kind::Addr | Kind::I64)) && !self.graph.is_constant(value);
            if is_object {
                self.checked_inside.insert(value);
            }
            if tells_of_its_arguments(self.graph, value) {
                pending.extend(&inst.args);
            }
        }
    }

    /// Whether the type that its base has everywhere shows an instruction to read what it means to.
    fn reads_declared_field(&self, inst: Value) -> bool {
        let Operator::Load(memory) = self.graph[inst].op else { return true };
        let base = self.graph[inst].args[0];
        match (memory.class, self.graph.class_facts(base)) {
            (MemoryClass::Field { owner, .. }, Some(class)) => class.ancestors.contains(&owner),
            // An address is readable only within its variable.
            _ => self.graph.kind(base) == Kind::Addr || self.is_in_bounds(inst),
        }
    }

    fn is_safe_base(&self, base: Value) -> bool {
        !self.checked_inside.contains(&base) && !self.doubtful.contains(&base) && self.graph.bits(base) != Some(0)
    }

    /// Whether a load from a base that is not null cannot fault.
    fn is_readable(&self, load: Value, memory: MemoryAccess) -> bool {
        let (graph, base) = (&*self.graph, self.graph[load].args[0]);
        let is_within = |size: u32| {
            let end = i64::from(memory.offset) + i64::from(memory.scalar.size());
            memory.scale == 0 && memory.offset >= 0 && end <= size.into()
        };
        match (graph[base].op, graph.extents.get(&base)) {
            (_, Some(&size)) => is_within(size),
            (Operator::Local(slot), _) => is_within(slot.size),
            // Class tables and flags, which only the compiler addresses.
            (Operator::Region(..), _) => true,
            _ => graph.kind(base) == Kind::Ref && (is_within(NEAR) || self.is_in_bounds(load)),
        }
    }

    /// Whether a load is of a whole element of an array, whose index is checked ahead of the loop.
    fn is_in_bounds(&self, load: Value) -> bool {
        let graph = &*self.graph;
        let (Operator::Load(memory), &[array, index]) = (graph[load].op, &graph[load].args[..]) else { return false };
        let is_whole_element = (memory.class, memory.offset) == (MemoryClass::Element, ARRAY_DATA_OFFSET as i32)
            && u32::from(memory.scale) == memory.scalar.size();
        let is_declared = graph.class_facts(array).is_some_and(|class| class.is_vector);
        is_whole_element && is_declared && self.in_bounds.contains(&(array, index)) && !self.doubtful.contains(&index)
    }

    fn can_move(&self, inst: Value) -> bool {
        let (graph, args) = (&*self.graph, &self.graph[inst].args);
        match graph[inst].op {
            Operator::Guard(_) => self.entry.is_some(),
            Operator::TableOf | Operator::InstanceOf(..) => self.is_safe_base(args[0]),
            Operator::Load(memory) => {
                self.is_readable(inst, memory)
                    && self.is_safe_base(args[0])
                    && Touched::of(graph, inst)
                        .is_some_and(|read| !self.writers.iter().any(|&writer| read.is_changed_by(graph, writer)))
            }
            Operator::Binary(_) if graph.kind(inst).is_float() => true,
            op if op.divides() => graph.integer(args[1]).is_some_and(|divisor| divisor > 0),
            op => op.effects().allow_speculation(),
        }
    }
}
