//! Replaces objects and locals that nothing else can see by their fields' values.
//!
//! An object escapes unless every use of it is a load or store at a fixed offset, or an exit. Each exit that can reach
//! a removed object lists its fields, so that deoptimization can make it after all. An object may also be stored in
//! another removed one, cycles included, if that field is set where its object is made and is never read. Any other that
//! was stored in a removed object is left for the next round, when its uses have become direct.

use hashbrown::HashMap;
use interp_runtime::memory::ARRAY_DATA_OFFSET;
use interp_runtime::world::Scalar;

use super::simplify::narrowing;
use crate::ir::{Block, Cfg, Exit, Graph, LocalSlot, MemoryAccess, Operator, Removed, Value};
use crate::{Optimization, Settings};

const MAX_FIELDS: usize = 32;
const MAX_ARRAY_LENGTH: u64 = 16;

struct Candidate {
    object: Value,
    block: Block,
    /// The offsets that may be accessed.
    extent: std::ops::Range<i64>,
    /// Those that are.
    fields: Vec<MemoryAccess>,
    /// The offsets that are read, and those that are written outside `block`.
    read: Vec<i32>,
    written_later: Vec<i32>,
    is_cleared_later: bool,
    /// The first instruction that lets it out.
    escapes_at: Option<Value>,
    /// Where its fields start among those of all removed objects.
    first: usize,
}

#[derive(Default)]
struct Candidates {
    list: Vec<Candidate>,
    by_object: HashMap<Value, usize>,
}

impl Candidates {
    /// The candidate that an address points into, and the offset.
    fn find(&self, graph: &Graph, address: Value) -> Option<(usize, i32)> {
        let (base, offset) = graph.base_of(address);
        self.by_object.get(&base).map(|&index| (index, offset))
    }
}

/// Gives true if anything was removed.
pub fn run(graph: &mut Graph, cfg: &Cfg, settings: &Settings) -> bool {
    let mut candidates = analyze(graph, cfg, settings);
    candidates.list.retain(|candidate| !candidate.escapes());
    candidates.by_object =
        candidates.list.iter().enumerate().map(|(index, candidate)| (candidate.object, index)).collect();
    let mut count = 0;
    for candidate in &mut candidates.list {
        candidate.first = count;
        count += candidate.fields.len();
    }
    if candidates.list.is_empty() {
        return false;
    }
    Rewriter { graph, cfg, candidates: &candidates }.rewrite(count);
    true
}

/// Each object and local of a shape that could be removed, with the instruction that prevents it.
pub fn verdicts(graph: &Graph, cfg: &Cfg, settings: &Settings) -> HashMap<Value, Option<Value>> {
    analyze(graph, cfg, settings).list.iter().map(|candidate| (candidate.object, candidate.escapes_at)).collect()
}

fn extent(graph: &Graph, inst: Value, settings: &Settings) -> Option<std::ops::Range<i64>> {
    match graph[inst].op {
        Operator::Local(slot) if !slot.is_pinned && settings.enables(Optimization::Locals) => Some(0..slot.size.into()),
        Operator::New(allocation) if settings.enables(Optimization::Escape) => match graph[inst].args[..] {
            [length] => {
                let length = graph
                    .bits(length)
                    .filter(|&length| length <= MAX_ARRAY_LENGTH && allocation.base_size == ARRAY_DATA_OFFSET)?;
                Some(
                    ARRAY_DATA_OFFSET.into()
                        ..i64::from(ARRAY_DATA_OFFSET) + length as i64 * i64::from(allocation.element_size),
                )
            }
            _ => Some(8..allocation.base_size.into()),
        },
        _ => None,
    }
}

fn analyze(graph: &Graph, cfg: &Cfg, settings: &Settings) -> Candidates {
    let mut candidates = Candidates::default();
    // Each candidate that is stored in another, with that one, the offset and the store.
    let mut nested = Vec::new();
    // Each candidate that is cleared, with the size and the instruction.
    let mut clears = Vec::new();
    for (block, inst) in cfg.order.iter().flat_map(|&block| graph[block].insts.iter().map(move |&inst| (block, inst))) {
        if let Some(extent) = extent(graph, inst, settings) {
            candidates.by_object.insert(inst, candidates.list.len());
            candidates.list.push(Candidate {
                object: inst,
                block,
                extent,
                fields: Vec::new(),
                read: Vec::new(),
                written_later: Vec::new(),
                is_cleared_later: false,
                escapes_at: None,
                first: 0,
            });
        }
        for (position, &arg) in graph[inst].args.iter().enumerate() {
            let Some((index, offset)) = candidates.find(graph, arg) else { continue };
            let holder = candidates.find(graph, graph[inst].args[0]);
            let candidate = &mut candidates.list[index];
            let is_harmless = match graph[inst].op {
                Operator::Offset(_) => true,
                Operator::Load(memory) | Operator::Store { memory, .. } if position == 0 && memory.scale == 0 => {
                    let offset = memory.offset.wrapping_add(offset);
                    match graph[inst].op {
                        Operator::Load(_) => candidate.read.push(offset),
                        _ if block != candidate.block => candidate.written_later.push(offset),
                        _ => {}
                    }
                    candidate.add_field(MemoryAccess { offset, ..memory })
                }
                Operator::Store { memory, .. } if memory.scale == 0 => {
                    nested
                        .extend(holder.map(|(holder, start)| (index, holder, memory.offset.wrapping_add(start), inst)));
                    holder.is_some()
                }
                Operator::Clear(size) => {
                    candidate.is_cleared_later |= block != candidate.block;
                    clears.push((index, size, inst));
                    let is_whole = offset == 0 && i64::from(size.next_multiple_of(8)) == candidate.extent.end;
                    is_whole
                        && matches!(graph[candidate.object].op, Operator::Local(LocalSlot { is_adopted: false, .. }))
                }
                _ => false,
            };
            candidate.escapes_at = candidate.escapes_at.or((!is_harmless).then_some(inst));
        }
        // A thrown object is needed before any frame is rebuilt.
        if let Some((index, _)) = graph[inst].exit.as_ref().and_then(|exit| candidates.find(graph, exit.subject?)) {
            candidates.list[index].escapes_at.get_or_insert(inst);
        }
    }
    let list = &mut candidates.list;
    // A local's size is rounded up, so what seemed to clear it all may have cleared only its first field.
    for (index, size, clear) in clears {
        if list[index].fields.iter().any(|field| span(*field).end > size.into()) {
            list[index].escapes_at.get_or_insert(clear);
        }
    }
    let hides =
        |holder: &Candidate, offset| !holder.escapes() && !holder.read.contains(&offset) && holder.is_fixed(offset);
    while let Some(&(held, .., store)) =
        nested.iter().find(|&&(held, holder, offset, _)| !list[held].escapes() && !hides(&list[holder], offset))
    {
        list[held].escapes_at = Some(store);
    }
    candidates
}

fn span(memory: MemoryAccess) -> std::ops::Range<i64> {
    i64::from(memory.offset)..i64::from(memory.offset) + i64::from(memory.scalar.size())
}

impl Candidate {
    fn escapes(&self) -> bool {
        self.escapes_at.is_some()
    }

    /// Gives false if the access cannot be treated as one field of the object.
    fn add_field(&mut self, memory: MemoryAccess) -> bool {
        let new = span(memory);
        match self.fields.iter_mut().find(|field| span(**field).start < new.end && new.start < span(**field).end) {
            Some(field) => {
                if memory.scalar == Scalar::Ref {
                    field.scalar = if field.scalar.kind().is_float() { field.scalar } else { Scalar::Ref };
                }
                span(*field) == new && field.scalar.kind().is_float() == memory.scalar.kind().is_float()
            }
            None => {
                self.fields.push(memory);
                self.fields.len() <= MAX_FIELDS && self.extent.start <= new.start && new.end <= self.extent.end
            }
        }
    }

    /// Whether a field keeps the value that it has at the end of the block that makes its object.
    fn is_fixed(&self, offset: i32) -> bool {
        !self.is_cleared_later && !self.written_later.contains(&offset)
    }

    fn field_at(&self, offset: i32) -> usize {
        self.first + self.fields.iter().position(|field| field.offset == offset).expect("the analysis saw every access")
    }
}

/// The value of each removed field; None where its object has not been made.
type Fields = Vec<Option<Value>>;

struct Rewriter<'p, 'a> {
    graph: &'p mut Graph<'a>,
    cfg: &'p Cfg,
    candidates: &'p Candidates,
}

impl Rewriter<'_, '_> {
    fn rewrite(mut self, count: usize) {
        let mut at_end: Vec<Fields> = vec![Vec::new(); self.graph.block_count()];
        // The fields that have become parameters of each block.
        let mut merged: Vec<(Block, usize)> = Vec::new();
        for &block in &self.cfg.order {
            let mut fields = match *self.cfg.predecessors(block) {
                [] => vec![None; count],
                [from] => at_end[from.index()].clone(),
                _ => self.merge(block, &at_end, &mut merged, count),
            };
            let mut kept = Vec::new();
            for &inst in &std::mem::take(&mut self.graph[block].insts) {
                self.visit(inst, &mut fields, &mut kept);
            }
            self.graph.set_insts(block, &kept);
            at_end[block.index()] = fields;
        }
        for (block, field) in merged {
            for &from in self.cfg.predecessors(block) {
                let jump = self.graph.terminator(from);
                self.graph.add_arg(jump, at_end[from.index()][field].expect("the object dominates the merge"));
            }
        }
    }

    /// At the head of a cycle, every field that may change anywhere becomes a parameter. Needless ones are cleaned up later.
    fn merge(&mut self, block: Block, at_end: &[Fields], merged: &mut Vec<(Block, usize)>, count: usize) -> Fields {
        let (mut fields, is_cycle) = (vec![None; count], self.cfg.latches(block).next().is_some());
        let (first, others) = (self.cfg.predecessors(block)[0], &self.cfg.predecessors(block)[1..]);
        for candidate in self.candidates.list.iter().filter(|c| c.block != block && self.cfg.dominates(c.block, block))
        {
            for (field, memory) in (candidate.first..).zip(&candidate.fields) {
                fields[field] = at_end[first.index()][field];
                let may_differ = is_cycle || others.iter().any(|from| at_end[from.index()][field] != fields[field]);
                if may_differ && !candidate.is_fixed(memory.offset) {
                    fields[field] = Some(self.graph.add_param(block, memory.scalar.kind()));
                    merged.push((block, field));
                }
            }
        }
        fields
    }

    fn visit(&mut self, inst: Value, fields: &mut Fields, kept: &mut Vec<Value>) {
        let candidates = self.candidates;
        if let Some(&index) = candidates.by_object.get(&inst) {
            return self.initialize(&candidates.list[index], fields, kept);
        }
        let accessed = self.graph[inst].args.first().and_then(|&base| candidates.find(self.graph, base));
        match (self.graph[inst].op, accessed.map(|(index, offset)| (&candidates.list[index], offset))) {
            (Operator::Load(memory), Some((candidate, offset))) => {
                let value = fields[candidate.field_at(memory.offset + offset)].expect("an object dominates its uses");
                let Some(conversion) = narrowing(memory.scalar) else { return self.graph.replace(inst, value) };
                self.graph.rewrite(inst, conversion, &[value]);
                kept.push(inst);
            }
            (Operator::Store { memory, .. }, Some((candidate, offset))) => {
                fields[candidate.field_at(memory.offset + offset)] = Some(self.graph.resolve(self.graph[inst].args[1]));
            }
            (Operator::Clear(_), Some((candidate, _))) => self.initialize(candidate, fields, kept),
            (Operator::Offset(_), Some(_)) => {}
            _ => {
                self.describe_at_exit(inst, fields);
                kept.push(inst);
            }
        }
    }

    /// An object starts as zeros, but an adopted local with what the interpreter left in it.
    fn initialize(&mut self, candidate: &Candidate, fields: &mut Fields, kept: &mut Vec<Value>) {
        let adopted = match self.graph[candidate.object].op {
            Operator::Local(slot) if slot.is_adopted => {
                let op = Operator::Local(LocalSlot { is_pinned: true, ..slot });
                Some(self.graph.create(op, &[], self.graph[candidate.object].kind))
            }
            _ => None,
        };
        kept.extend(adopted);
        for (field, &memory) in (candidate.first..).zip(&candidate.fields) {
            let kind = memory.scalar.kind();
            let load = adopted.map(|address| self.graph.create(Operator::Load(memory), &[address], Some(kind)));
            kept.extend(load);
            fields[field] = Some(load.unwrap_or_else(|| self.graph.constant(kind, 0)));
        }
    }

    fn describe_at_exit(&mut self, inst: Value, fields: &Fields) {
        let Some(exit) = self.graph[inst].exit else { return };
        let (mut pending, mut removed): (Vec<Value>, _) = (exit.values().collect(), exit.removed.to_vec());
        while let Some(value) = pending.pop() {
            let Some((index, _)) = self.candidates.find(self.graph, value) else { continue };
            let candidate = &self.candidates.list[index];
            if removed.iter().all(|known| known.object != candidate.object) {
                let values = candidate.fields.iter().zip(&fields[candidate.first..]);
                let fields: Vec<_> =
                    values.filter_map(|(memory, &value)| Some((memory.offset as u32, memory.scalar, value?))).collect();
                pending.extend(fields.iter().map(|&(_, _, value)| value));
                removed.push(Removed { object: candidate.object, fields: self.graph.arena.keep_all(&fields) });
            }
        }
        if removed.len() > exit.removed.len() {
            let arena = &self.graph.arena;
            self.graph[inst].exit = Some(arena.keep(Exit { removed: arena.keep_all(&removed), ..*exit }));
        }
    }
}
