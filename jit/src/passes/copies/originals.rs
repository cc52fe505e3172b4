//! Follows which bytes still equal those that they were copied from, and makes their readers read the originals.

use hashbrown::HashSet;
use interp_runtime::world::Kind;

use super::uses::Uses;
use crate::ir::{Block, Cfg, Effects, Graph, MemoryAccess, MemoryClass, Operator, StructArgument, Value};
use crate::passes::aliasing::Bytes;

/// How many copies are remembered at once.
const MAX_REMEMBERED: usize = 16;

/// Each copy, with an exit at which making it again would write the same bytes.
pub type Repeatable = HashSet<(Value, Value)>;

/// Both still hold the same.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Copied {
    inst: Value,
    to: Bytes,
    from: Bytes,
}

struct Forwarder<'p, 'a> {
    graph: &'p mut Graph<'a>,
    uses: &'p Uses,
    known: Vec<Copied>,
    repeatable: Repeatable,
    has_changed: bool,
}

/// Also gives whether anything changed.
pub fn read_originals(graph: &mut Graph, cfg: &Cfg, uses: &Uses) -> (bool, Repeatable) {
    let mut at_end: Vec<Vec<Copied>> = vec![Vec::new(); graph.block_count()];
    let mut forwarder = Forwarder { graph, uses, known: Vec::new(), repeatable: HashSet::new(), has_changed: false };
    for &block in &cfg.order {
        // A latch has not been visited, so nothing is known at the head of a loop.
        let mut arriving = cfg.predecessors(block).iter().map(|from| &at_end[from.index()]);
        forwarder.known = arriving.next().cloned().unwrap_or_default();
        arriving.for_each(|other| forwarder.known.retain(|copied| other.contains(copied)));
        forwarder.visit(block);
        at_end[block.index()] = std::mem::take(&mut forwarder.known);
    }
    (forwarder.has_changed, forwarder.repeatable)
}

impl Forwarder<'_, '_> {
    fn visit(&mut self, block: Block) {
        let mut insts = Vec::new();
        for &inst in &std::mem::take(&mut self.graph[block].insts) {
            match self.graph[inst].op {
                Operator::Load(memory) if memory.scale == 0 => self.forward_load(inst, memory),
                Operator::Copy(copy) => {
                    let original = self.original_of(Bytes::at(self.graph, self.graph[inst].args[1], copy.size));
                    insts.extend(original.map(|original| self.redirect(inst, 1, original)));
                }
                Operator::Call => self.forward_arguments(inst, &mut insts),
                _ => {}
            }
            if matches!(self.graph[inst].op, Operator::Guard(_) | Operator::Exit | Operator::Call | Operator::Count) {
                self.repeatable.extend(self.known.iter().map(|copied| (copied.inst, inst)));
            }
            self.note_writes(inst);
            insts.push(inst);
        }
        self.graph.set_insts(block, &insts);
    }

    fn original_of(&self, read: Bytes) -> Option<Bytes> {
        let Copied { to, from, .. } = self.known.iter().rfind(|copied| copied.to.covers(read))?;
        Some(Bytes { base: from.base, offset: from.offset.checked_add(read.offset - to.offset)?, size: read.size })
    }

    fn forward_load(&mut self, load: Value, memory: MemoryAccess) {
        if let Some(Bytes { base, offset, .. }) = self.original_of(Bytes::accessed(self.graph, load, memory)) {
            self.graph.rewrite(load, Operator::Load(MemoryAccess { offset, ..memory }), &[base]);
            self.has_changed = true;
        }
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

    /// The writer can reach a private local only as the room for its result, which is its last argument. That may share
    /// its place with the local of an inlined method that has returned.
    fn keep_only_private(&mut self, writer: Value) {
        let graph = &*self.graph;
        let last = graph[writer].args.last().map(|&last| Bytes::at(graph, last, 1));
        let may_be_room = |bytes: Bytes, last: Bytes| match graph[last.base].op {
            _ if bytes.base == last.base => true,
            Operator::Local(_) => bytes.may_overlap(last, graph),
            _ => false,
        };
        let is_safe =
            |bytes: Bytes| self.uses.is_private(bytes.base) && !last.is_some_and(|last| may_be_room(bytes, last));
        self.known.retain(|copied| is_safe(copied.to) && is_safe(copied.from));
    }

    fn note_writes(&mut self, inst: Value) {
        let (graph, op) = (&*self.graph, self.graph[inst].op);
        let is_field_of_class = |class| matches!(class, MemoryClass::Field { is_in_struct: false, .. });
        let is_outside_structs = matches!(op, Operator::Store { memory, .. } if is_field_of_class(memory.class));
        if !op.effects().intersects(Effects::WRITES) || (is_outside_structs && !graph.puns) {
            return;
        }
        let Some(written) = Bytes::written_by(graph, inst) else { return self.keep_only_private(inst) };
        self.known.retain(|copied| !copied.to.may_overlap(written, graph) && !copied.from.may_overlap(written, graph));
        if let Operator::Copy(copy) = op {
            let from = Bytes::at(graph, graph[inst].args[1], copy.size);
            let is_made_here = matches!(graph[written.base].op, Operator::Local(_) | Operator::New(_));
            // Once there are pointers, native code or another process may write the original at any time.
            let is_steady = !graph.puns || self.uses.is_private(from.base);
            if self.known.len() < MAX_REMEMBERED && is_made_here && is_steady && !from.may_overlap(written, graph) {
                self.known.push(Copied { inst, to: written, from });
            }
        }
    }
}
