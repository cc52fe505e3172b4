//! Follows which bytes still equal those that they were copied from, and makes their readers read the originals.
//!
//! Once an original may have changed, a load can still read it, by moving up to the copy.

use hashbrown::{HashMap, HashSet};
use interp_runtime::world::Kind;

use super::unread::is_rare;
use super::uses::Uses;
use crate::ir::{Block, Cfg, Effects, Graph, MemoryAccess, MemoryClass, Operator, StructArgument, Value};
use crate::passes::aliasing::Bytes;

/// How many copies are remembered at once.
const MAX_REMEMBERED: usize = 16;

/// Each copy, with an exit at which making it again would write the same bytes.
pub type Repeatable = HashSet<(Value, Value)>;

/// A copy whose bytes nothing has written since.
#[derive(Clone, Copy)]
struct Copied {
    inst: Value,
    block: Block,
    to: Bytes,
    from: Bytes,
    /// Nor has anything written the original.
    is_current: bool,
}

impl Copied {
    fn original_of(self, read: Bytes) -> Option<Bytes> {
        let offset = self.from.offset.checked_add(read.offset - self.to.offset)?;
        Some(Bytes { base: self.from.base, offset, size: read.size })
    }
}

struct Forwarder<'p, 'a> {
    graph: &'p mut Graph<'a>,
    uses: &'p Uses,
    known: Vec<Copied>,
    repeatable: Repeatable,
    /// For each copy, the loads that have left their places to stand ahead of it.
    early_loads: HashMap<Value, Vec<Value>>,
    has_changed: bool,
}

/// Also gives whether anything changed.
pub fn read_originals(graph: &mut Graph, cfg: &Cfg, uses: &Uses) -> (bool, Repeatable) {
    let mut at_end: Vec<Vec<Copied>> = vec![Vec::new(); graph.block_count()];
    let (known, repeatable, early_loads) = Default::default();
    let mut forwarder = Forwarder { graph, uses, known, repeatable, early_loads, has_changed: false };
    for &block in &cfg.order {
        // A latch has not been visited, so nothing is known at the head of a loop.
        let mut arriving = cfg.predecessors(block).iter().map(|from| &at_end[from.index()]);
        forwarder.known = arriving.next().cloned().unwrap_or_default();
        arriving.for_each(|other| forwarder.merge(other));
        forwarder.visit(block);
        at_end[block.index()] = std::mem::take(&mut forwarder.known);
    }
    cfg.order.iter().for_each(|&block| forwarder.place_early_loads(block));
    (forwarder.has_changed, forwarder.repeatable)
}

impl Forwarder<'_, '_> {
    fn merge(&mut self, other: &[Copied]) {
        self.known.retain_mut(|copied| {
            let same = other.iter().find(|it| it.inst == copied.inst);
            copied.is_current &= same.is_some_and(|it| it.is_current);
            same.is_some()
        });
    }

    fn visit(&mut self, block: Block) {
        let mut insts = Vec::new();
        for &inst in &std::mem::take(&mut self.graph[block].insts) {
            match self.graph[inst].op {
                Operator::Load(memory) if memory.scale == 0 => {
                    if let Some(copy) = self.forward_load(inst, memory) {
                        self.early_loads.entry(copy).or_default().push(inst);
                        continue;
                    }
                }
                Operator::Copy(copy) => {
                    let original = self.original_of(Bytes::at(self.graph, self.graph[inst].args[1], copy.size));
                    insts.extend(original.map(|original| self.redirect(inst, 1, original)));
                }
                Operator::Call => self.forward_arguments(inst, &mut insts),
                _ => {}
            }
            if matches!(self.graph[inst].op, Operator::Guard(_) | Operator::Exit | Operator::Call | Operator::Count) {
                let current = self.known.iter().filter(|copied| copied.is_current);
                self.repeatable.extend(current.map(|copied| (copied.inst, inst)));
            }
            self.note_writes(block, inst);
            insts.push(inst);
        }
        self.graph.set_insts(block, &insts);
    }

    fn place_early_loads(&mut self, block: Block) {
        if self.graph[block].insts.iter().any(|inst| self.early_loads.contains_key(inst)) {
            let with_loads = |inst: &Value| self.early_loads.remove(inst).into_iter().flatten().chain([*inst]);
            let insts: Vec<Value> = self.graph[block].insts.iter().flat_map(with_loads).collect();
            self.graph.set_insts(block, &insts);
        }
    }

    fn copy_that_wrote(&self, read: Bytes) -> Option<Copied> {
        self.known.iter().rfind(|copied| copied.to.covers(read)).copied()
    }

    fn original_of(&self, read: Bytes) -> Option<Bytes> {
        self.copy_that_wrote(read).filter(|copied| copied.is_current)?.original_of(read)
    }

    /// Gives the copy that the load must move up to, if there is one.
    fn forward_load(&mut self, load: Value, memory: MemoryAccess) -> Option<Value> {
        let read = Bytes::accessed(self.graph, load, memory);
        let copied = self.copy_that_wrote(read)?;
        let Bytes { base, offset, .. } = copied.original_of(read)?;
        self.graph.rewrite(load, Operator::Load(MemoryAccess { offset, ..memory }), &[base]);
        self.has_changed = true;
        if copied.is_current { None } else { Some(copied.inst) }
    }

    /// No callee can change what is private, until it fills the room for its result as its last step.
    fn forward_arguments(&mut self, call: Value, insts: &mut Vec<Value>) {
        for position in 0..self.graph[call].args.len() {
            if let Some(&StructArgument::Value { size }) = self.graph.struct_arguments.get(&(call, position))
                && let Some(original) = self.original_of(Bytes::at(self.graph, self.graph[call].args[position], size))
                && self.uses.is_private(original.base)
            {
                insts.push(self.redirect(call, position, original));
            }
        }
    }

    /// Gives the instruction that makes the new argument.
    fn redirect(&mut self, inst: Value, position: usize, to: Bytes) -> Value {
        let address = self.graph.create(Operator::Offset(to.offset), &[to.base], Some(Kind::Addr));
        self.graph[inst].args[position] = address;
        self.has_changed = true;
        address
    }

    /// Nothing but its own address reaches a private base. Two locals may still share a place.
    fn may_overlap(&self, a: Bytes, b: Bytes) -> bool {
        let is_local = |bytes: Bytes| matches!(self.graph[self.graph.root_of(bytes.base)].op, Operator::Local(_));
        let is_either_private = self.uses.is_private(a.base) || self.uses.is_private(b.base);
        let are_apart = is_either_private && a.base != b.base && !(is_local(a) && is_local(b));
        !are_apart && a.may_overlap(b, self.graph)
    }

    /// Where it is not known what an instruction writes, it can reach a private local only as the room for its result, which
    /// is its last argument. That may share its place with the local of an inlined method that has returned.
    fn may_write(&self, writer: Value, bytes: Bytes) -> bool {
        if let Some(written) = Bytes::written_by(self.graph, writer) {
            return self.may_overlap(bytes, written);
        }
        let last = self.graph[writer].args.last().map(|&last| Bytes::at(self.graph, last, 1));
        let may_be_room = |last: Bytes| match self.graph[last.base].op {
            _ if bytes.base == last.base => true,
            Operator::Local(_) => bytes.may_overlap(last, self.graph),
            _ => false,
        };
        !self.uses.is_private(bytes.base) || last.is_some_and(may_be_room)
    }

    /// Early loads hold registers, so they pay only if the copy can then go. The exit of a frequent call would keep it.
    fn may_load_early(&self, copied: Copied, block: Block, writer: Value) -> bool {
        let is_frequent_call = self.graph[writer].op == Operator::Call && !is_rare(self.graph, block, copied.block);
        !is_frequent_call && self.uses.is_read_only_by_few_loads(self.graph, copied.to.base)
    }

    fn note_writes(&mut self, block: Block, inst: Value) {
        let (graph, op) = (&*self.graph, self.graph[inst].op);
        let is_field_of_class = |class| matches!(class, MemoryClass::Field { is_in_struct: false, .. });
        let is_outside_structs = matches!(op, Operator::Store { memory, .. } if is_field_of_class(memory.class));
        if !op.effects().intersects(Effects::WRITES) || (is_outside_structs && !graph.puns) {
            return;
        }
        let mut known = std::mem::take(&mut self.known);
        known.retain_mut(|copied| {
            copied.is_current &= !self.may_write(inst, copied.from);
            !self.may_write(inst, copied.to) && (copied.is_current || self.may_load_early(*copied, block, inst))
        });
        self.known = known;
        if let Operator::Copy(copy) = op {
            let [to, from] = [0, 1].map(|position| Bytes::at(graph, graph[inst].args[position], copy.size));
            let is_made_here = matches!(graph[to.base].op, Operator::Local(_) | Operator::New(_));
            // Once there are pointers, native code or another process may write the original at any time.
            let is_steady = !graph.puns || self.uses.is_private(from.base);
            if self.known.len() < MAX_REMEMBERED && is_made_here && is_steady && !self.may_overlap(from, to) {
                self.known.push(Copied { inst, block, to, from, is_current: true });
            }
        }
    }
}
