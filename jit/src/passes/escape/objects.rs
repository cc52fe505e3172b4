//! Finds the objects and locals of a graph, and sorts their uses.
//!
//! A block's parameter counts as an object too, if some jump passes it one.

use interp_bytecode::Condition;
use interp_runtime::memory::LENGTH_OFFSET;
use interp_runtime::world::Kind;

use super::fields::{Fields, Shape};
use crate::Settings;
use crate::ir::{Block, Cfg, Graph, LocalSlot, MemoryAccess, MemoryClass, Operator, Reason, Value};

/// An object's place in the list.
pub type Id = usize;

/// An instruction, and where it is.
#[derive(Clone, Copy)]
pub struct Site {
    pub block: Block,
    pub position: usize,
    pub inst: Value,
}

/// A use that a virtual object can serve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Of a field, or of the class or length.
    Plain,
    /// Of one of this many elements, by an index that is not a constant.
    Indexed(usize),
    /// With null or a constant object.
    ComparedWithConstant,
    Compared,
}

pub struct Object {
    pub value: Value,
    pub block: Block,
    pub shape: Shape,
    pub is_param: bool,
    /// No path lets it out or merges it. It may be stored in another such object, cycles included, if that field is set
    /// in its object's own block and is never read.
    pub is_confined: bool,
    pub fields: Fields,
    /// The offsets that are read, and those that are written outside `block`.
    read: Vec<i32>,
    written_later: Vec<i32>,
    is_cleared_later: bool,
    /// The first access that does not fit its fields.
    pub misfit: Option<Value>,
    pub accesses: Vec<(Site, Access)>,
    pub escapes: Vec<Site>,
    /// The jumps that pass it to a parameter of its shape.
    pub passes: Vec<(Site, Id)>,
    /// Its stores into other objects, each with the holder and the offset. They are among `escapes` too.
    pub held_by: Vec<(Id, i32)>,
    /// The blocks that it is live on entry to, in order. It is filled in only when needed.
    pub live_in: Vec<Block>,
}

pub struct Objects {
    pub list: Vec<Object>,
    by_value: Vec<Option<u32>>,
    /// For each block, the position of the first instruction whose exit can serve an allocation that is moved there.
    anchors: Vec<Option<usize>>,
}

impl Object {
    /// Whether a field keeps the value that it has at the end of the object's own block.
    pub fn is_fixed(&self, offset: i32) -> bool {
        !self.is_cleared_later && !self.written_later.contains(&offset)
    }

    pub fn is_live_in(&self, block: Block) -> bool {
        self.live_in.binary_search(&block).is_ok()
    }

    pub fn indexed_access(&self) -> Option<Site> {
        self.accesses.iter().find(|(_, access)| matches!(access, Access::Indexed(_))).map(|&(site, _)| site)
    }

    /// The escape that runs most often, or else whatever else keeps the object.
    pub fn culprit(&self, graph: &Graph, objects: &Objects) -> Option<Value> {
        let merged = self.passes.iter().flat_map(|&(_, param)| &objects.list[param].escapes);
        let hotter = |a: Site, b: Site| if graph[b.block].weight > graph[a.block].weight { b } else { a };
        let site = (self.escapes.iter().copied().reduce(hotter))
            .or(merged.copied().reduce(hotter))
            .or(self.indexed_access())
            .or(self.passes.first().map(|&(site, _)| site));
        self.misfit.or(site.map(|site| site.inst))
    }

    fn add_field(&mut self, site: Site, memory: MemoryAccess, is_read: bool) {
        if !self.fields.add(self.shape, memory) {
            self.misfit.get_or_insert(site.inst);
        } else if is_read && !self.read.contains(&memory.offset) {
            self.read.push(memory.offset);
        } else if !is_read && site.block != self.block && !self.written_later.contains(&memory.offset) {
            self.written_later.push(memory.offset);
        }
    }

    /// For an instruction whose first argument points `offset` into the object. None if that is an escape.
    fn access(&mut self, graph: &Graph, site: Site, offset: i32) -> Option<Access> {
        let op = graph[site.inst].op;
        match (op, self.shape) {
            (Operator::TableOf, Shape::Heap(..)) if offset == 0 => Some(Access::Plain),
            (_, Shape::Heap(_, Some(_))) if reads_length(op, offset) => Some(Access::Plain),
            (Operator::Load(memory) | Operator::Store { memory, .. }, _) => {
                let memory = MemoryAccess { offset: memory.offset.wrapping_add(offset), ..memory };
                let is_read = matches!(op, Operator::Load(_));
                if memory.scale == 0 {
                    self.add_field(site, memory, is_read);
                    return Some(Access::Plain);
                }
                let elements = self.shape.elements(memory)?;
                Some(Access::Indexed(elements.map(|(_, element)| self.add_field(site, element, is_read)).count()))
            }
            (Operator::Clear(size), Shape::Local(LocalSlot { size: whole, is_adopted: false, .. }))
                if offset == 0 && size.next_multiple_of(8) == whole =>
            {
                self.is_cleared_later |= site.block != self.block;
                Some(Access::Plain)
            }
            _ => None,
        }
    }
}

/// Whether an access to an array, from this far into it, is a load of its length.
pub fn reads_length(op: Operator, offset: i32) -> bool {
    let Operator::Load(memory) = op else { return false };
    (memory.class, memory.offset.wrapping_add(offset), memory.scale) == (MemoryClass::Length, LENGTH_OFFSET as i32, 0)
}

pub fn compares_identity(op: Operator) -> bool {
    let (Operator::Compare(condition) | Operator::Guard(condition) | Operator::Branch(condition)) = op else {
        return false;
    };
    matches!(condition, Condition::Eq | Condition::Ne)
}

impl Objects {
    pub fn survey(graph: &Graph, cfg: &Cfg, settings: &Settings) -> Self {
        let (by_value, anchors) = (vec![None; graph.value_count()], vec![None; graph.block_count()]);
        let mut objects = Self { list: Vec::new(), by_value, anchors };
        for site in sites(graph, cfg) {
            if let Some(shape) = Shape::made_by(graph, site.inst, settings) {
                objects.add(site.inst, site.block, shape, false);
            }
        }
        if !objects.list.is_empty() {
            objects.add_params(graph, cfg);
            sites(graph, cfg).for_each(|site| objects.note_uses(graph, site));
            objects.check_clears(graph);
            objects.find_confined();
        }
        objects
    }

    /// The object that an address points into, and the offset.
    pub fn find(&self, graph: &Graph, address: Value) -> Option<(Id, i32)> {
        let (base, offset) = graph.base_of(address);
        Some(((*self.by_value.get(base.index())?)? as Id, offset))
    }

    pub fn anchor(&self, block: Block) -> Option<usize> {
        self.anchors[block.index()]
    }

    fn find_confined(&mut self) {
        let is_plain = |object: &Object| {
            let is_hidden = |&(holder, offset): &(Id, i32)| {
                !self.list[holder].read.contains(&offset) && self.list[holder].is_fixed(offset)
            };
            !object.is_param
                && object.misfit.is_none()
                && object.passes.is_empty()
                && object.escapes.len() == object.held_by.len()
                && object.held_by.iter().all(is_hidden)
                && object.indexed_access().is_none()
        };
        let mut is_confined: Vec<bool> = self.list.iter().map(is_plain).collect();
        let mut holds = vec![Vec::new(); self.list.len()];
        for (id, object) in self.list.iter().enumerate() {
            object.held_by.iter().for_each(|&(holder, _)| holds[holder].push(id));
        }
        let mut pending: Vec<Id> = (0..self.list.len()).filter(|&id| !is_confined[id]).collect();
        while let Some(holder) = pending.pop() {
            pending.extend(holds[holder].iter().filter(|&&held| std::mem::take(&mut is_confined[held])));
        }
        self.list.iter_mut().zip(is_confined).for_each(|(object, is_confined)| object.is_confined = is_confined);
    }

    fn add(&mut self, value: Value, block: Block, shape: Shape, is_param: bool) {
        self.by_value[value.index()] = Some(self.list.len() as u32);
        self.list.push(Object {
            value,
            block,
            shape,
            is_param,
            is_confined: false,
            fields: Fields::default(),
            read: Vec::new(),
            written_later: Vec::new(),
            is_cleared_later: false,
            misfit: None,
            accesses: Vec::new(),
            escapes: Vec::new(),
            passes: Vec::new(),
            held_by: Vec::new(),
            live_in: Vec::new(),
        });
    }

    /// A parameter takes the shape of the first object that is found to reach it. Each walk gets past one more back edge.
    fn add_params(&mut self, graph: &Graph, cfg: &Cfg) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &block in &cfg.order {
                for (index, &param) in graph[block].params.iter().enumerate() {
                    if graph.kind(param) != Kind::Ref || self.by_value[param.index()].is_some() {
                        continue;
                    }
                    let shape_from =
                        |&from: &Block| match self.find(graph, graph[graph.terminator(from)].args[index])? {
                            (id, 0) if matches!(self.list[id].shape, Shape::Heap(..)) => Some(self.list[id].shape),
                            _ => None,
                        };
                    if let Some(shape) = cfg.predecessors(block).iter().find_map(shape_from) {
                        self.add(param, block, shape, true);
                        has_grown = true;
                    }
                }
            }
        }
    }

    fn note_uses(&mut self, graph: &Graph, site: Site) {
        let node = &graph[site.inst];
        if let Some(exit) = node.exit {
            if exit.reason == Reason::HeapFull {
                self.anchors[site.block.index()].get_or_insert(site.position);
            }
            // A thrown object is needed before any frame is rebuilt.
            if let Some((id, _)) = exit.subject.and_then(|subject| self.find(graph, subject)) {
                self.list[id].escapes.push(site);
            }
        }
        for (index, &arg) in node.args.iter().enumerate() {
            let Some((id, offset)) = self.find(graph, arg) else { continue };
            let access = match node.op {
                Operator::Offset(_) => continue,
                Operator::Jump => match self.find(graph, graph[graph[site.block].successors[0]].params[index]) {
                    Some((param, _)) if offset == 0 && self.list[param].shape == self.list[id].shape => {
                        self.list[id].passes.push((site, param));
                        continue;
                    }
                    _ => None,
                },
                op if compares_identity(op) && offset == 0 => self.comparison(graph, id, node.args[1 - index]),
                _ if index == 0 => self.list[id].access(graph, site, offset),
                Operator::Store { memory, .. } if memory.scale == 0 => {
                    let holder = self.find(graph, node.args[0]);
                    self.list[id].held_by.extend(holder.map(|(it, start)| (it, memory.offset.wrapping_add(start))));
                    None
                }
                _ => None,
            };
            match access {
                Some(access) => self.list[id].accesses.push((site, access)),
                None => self.list[id].escapes.push(site),
            }
        }
    }

    /// A virtual object is unequal to every other value.
    fn comparison(&self, graph: &Graph, id: Id, other: Value) -> Option<Access> {
        let object = &self.list[id];
        match graph[graph.resolve(other)].op {
            _ if matches!(object.shape, Shape::Local(_)) || graph.base_of(other).0 == object.value => None,
            Operator::Const(0, None) | Operator::Const(_, Some(_)) => Some(Access::ComparedWithConstant),
            _ => Some(Access::Compared),
        }
    }

    /// A local's size is rounded up, so what seemed to clear it all may have cleared only its first field.
    fn check_clears(&mut self, graph: &Graph) {
        for object in &mut self.list {
            let end = object.fields.end();
            let is_partial = |&inst: &Value| matches!(graph[inst].op, Operator::Clear(size) if end > size.into());
            object.misfit = object.misfit.or(object.accesses.iter().map(|(site, _)| site.inst).find(is_partial));
        }
    }
}

pub fn sites<'g>(graph: &'g Graph, cfg: &'g Cfg) -> impl Iterator<Item = Site> {
    cfg.order.iter().flat_map(|&block| {
        graph[block].insts.iter().enumerate().map(move |(position, &inst)| Site { block, position, inst })
    })
}
