//! Keeps vectors whole where lowered code moves their parts: through block parameters, loads and stores.
//!
//! It comes last, so that every other pass sees only the loads and stores of scalars, and an object that holds a vector
//! can be removed like any other. A pack that is left is still right, and only slower.

use hashbrown::{HashMap, HashSet};
use interp_runtime::world::{Kind, Scalar};

use crate::ir::{Args, Block, Cfg, Folded, Graph, MemoryAccess, Operator, Value, VectorAccess, parts_of_kind};

struct Joiner<'p, 'a> {
    graph: &'p mut Graph<'a>,
    cfg: &'p Cfg,
    /// The block of each parameter and load.
    homes: HashMap<Value, Block>,
    /// The packs that have yet to be looked at.
    pending: Vec<Value>,
}

/// Gives true if the graph has vectors.
pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let insts = || cfg.order.iter().flat_map(|&block| graph[block].insts.iter().copied());
    if !insts().any(|inst| matches!(graph[inst].op, Operator::Pack | Operator::Part(_))) {
        return false;
    }
    let pending = insts().filter(|&inst| graph[inst].op == Operator::Pack).collect();
    let values_in = |block: Block| graph[block].params.iter().chain(&graph[block].insts).map(move |&it| (it, block));
    let homes = cfg.order.iter().flat_map(|&block| values_in(block)).collect();
    let mut joiner = Joiner { graph, cfg, homes, pending };
    while let Some(pack) = joiner.pending.pop() {
        joiner.graph.resolve_args(pack);
        let (parts, kind) = (Args::from_slice(&joiner.graph[pack].args), joiner.graph.kind(pack));
        joiner.join_params(&parts, kind).or_else(|| joiner.join_loads(&parts, kind));
    }
    for &block in &cfg.order {
        drop_needless_packs(graph, block);
        join_stores(graph, block);
    }
    true
}

impl Joiner<'_, '_> {
    fn parts_of(&mut self, vector: Value, like: &[Value]) -> Args {
        let create =
            |(index, &old): (u8, &Value)| self.graph.create(Operator::Part(index), &[vector], self.graph[old].kind);
        (0..).zip(like).map(create).collect()
    }

    /// What a parameter is given on the way from a block. A constant is the same on every way.
    fn input(&self, block: Block, from: Block, value: Value) -> Value {
        let position = self.graph[block].params.iter().position(|&param| param == value);
        position.map_or(value, |index| self.graph.resolve(self.graph[self.graph.terminator(from)].args[index]))
    }

    /// Floats that only scalar code works out are better left apart.
    fn is_ever_in_vector(&self, param: Value) -> bool {
        let (mut pending, mut seen) = (vec![param], HashSet::new());
        while let Some(value) = pending.pop() {
            match self.graph[value].op {
                Operator::Part(_) | Operator::Load(_) => return true,
                Operator::Param if seen.insert(value) => {
                    let block = self.homes[&value];
                    pending.extend(self.cfg.predecessors(block).iter().map(|&from| self.input(block, from, value)));
                }
                _ => {}
            }
        }
        false
    }

    fn join_params(&mut self, parts: &[Value], kind: Kind) -> Option<()> {
        let params: Args = parts.iter().copied().filter(|&part| self.graph.bits(part).is_none()).collect();
        let block = *self.homes.get(params.first()?)?;
        let is_own = |(index, param)| self.graph[block].params.contains(param) && !params[..index].contains(param);
        let has_floats = self.graph.kind(parts[0]) == Kind::F32;
        if !params.iter().enumerate().all(is_own)
            || (has_floats && !params.iter().all(|&it| self.is_ever_in_vector(it)))
        {
            return None;
        }
        for &from in self.cfg.predecessors(block) {
            let inputs: Args = parts.iter().map(|&part| self.input(block, from, part)).collect();
            let pack = self.graph.create(Operator::Pack, &inputs, Some(kind));
            self.graph.insert_insts(from, self.graph[from].insts.len() - 1, &[pack]);
            self.graph.add_arg(self.graph.terminator(from), pack);
            self.pending.push(pack);
        }
        let vector = self.graph.add_param(block, kind);
        let new_parts = self.parts_of(vector, parts);
        self.graph.insert_insts(block, 0, &new_parts);
        super::cleanup::retain_params(self.graph, self.cfg, block, |_, _, param| !params.contains(&param));
        for (&old, &new) in parts.iter().zip(&new_parts).filter(|(old, _)| params.contains(old)) {
            self.graph.replace(old, new);
        }
        if params.len() < parts.len() {
            self.use_whole(parts, &new_parts);
        }
        Some(())
    }

    /// Has each pack of some parameters and constants take the constants too from the vector that now holds them all.
    fn use_whole(&mut self, parts: &[Value], new_parts: &[Value]) {
        let resolved = |graph: &Graph, values: &[Value]| values.iter().map(|&it| graph.resolve(it)).collect::<Args>();
        let wanted = resolved(self.graph, parts);
        for &block in &self.cfg.order {
            for index in 0..self.graph[block].insts.len() {
                let inst = self.graph[block].insts[index];
                if self.graph[inst].op == Operator::Pack && resolved(self.graph, &self.graph[inst].args) == wanted {
                    self.graph.rewrite(inst, Operator::Pack, new_parts);
                }
            }
        }
    }

    fn join_loads(&mut self, parts: &[Value], kind: Kind) -> Option<()> {
        let access = adjoining(self.graph, parts)?;
        let block = *self.homes.get(&parts[0])?;
        let insts = &self.graph[block].insts;
        let positions =
            parts.iter().map(|part| insts.iter().position(|inst| inst == part)).collect::<Option<Vec<_>>>()?;
        let (first, last) = (*positions.iter().min()?, *positions.iter().max()?);
        // All are read where the first was, so nothing between may write, or be a check that a later one needs.
        let is_passive = |&inst: &Value| {
            matches!(self.graph[inst].op, Operator::Load(_) | Operator::LoadVector(_))
                || self.graph[inst].op.effects().allow_speculation()
        };
        if !matches!(self.graph[parts[0]].op, Operator::Load(_)) || !insts[first..last].iter().all(is_passive) {
            return None;
        }
        let address = Args::from_slice(&self.graph[parts[0]].args);
        let vector = self.graph.create(Operator::LoadVector(access), &address, Some(kind));
        self.graph[vector].origin = self.graph[parts[0]].origin;
        self.graph.insert_insts(block, first, &[vector]);
        (0..).zip(parts).for_each(|(index, &load)| self.graph.rewrite(load, Operator::Part(index), &[vector]));
        Some(())
    }
}

/// The one access that these loads or stores make together, if each begins where the one before ends.
fn adjoining(graph: &Graph, insts: &[Value]) -> Option<VectorAccess> {
    let access_of = |inst: Value| -> Option<(MemoryAccess, Args)> {
        let (Operator::Load(memory) | Operator::Store { memory, .. }) = graph[inst].op else { return None };
        let address = &graph[inst].args[..if memory.scale == 0 { 1 } else { 2 }];
        Some((memory, address.iter().map(|&arg| graph.resolve(arg)).collect()))
    };
    let (first, address) = access_of(insts[0])?;
    let size = first.scalar.size();
    let follows = |(index, &inst): (u32, &Value)| {
        access_of(inst).is_some_and(|(memory, other)| {
            (memory.scalar, memory.scale, &other) == (first.scalar, first.scale, &address)
                && Some(memory.offset) == first.offset.checked_add_unsigned(index * size)
        })
    };
    let adjoins = matches!(first.scalar, Scalar::I64 | Scalar::F32) && (0..).zip(insts).all(follows);
    adjoins.then_some(VectorAccess {
        offset: first.offset,
        scale: first.scale,
        size: (size as usize * insts.len()) as u8,
    })
}

fn drop_needless_packs(graph: &mut Graph, block: Block) {
    let mut insts = std::mem::take(&mut graph[block].insts);
    insts.retain(|&inst| {
        if graph[inst].op != Operator::Pack {
            return true;
        }
        let parts = Args::from_slice(&graph[inst].args);
        let Folded::Value(whole) = graph.fold(Operator::Pack, &parts, graph[inst].kind) else { return true };
        graph.replace(inst, whole);
        false
    });
    graph[block].insts = insts;
}

/// Lowering stores the parts of a vector one after another.
fn join_stores(graph: &mut Graph, block: Block) {
    let mut position = 0;
    while position < graph[block].insts.len() {
        let rest = &graph[block].insts[position..];
        if let Some((count, access, whole)) =
            [4, 2].into_iter().find_map(|count| whole_store(graph, rest.get(..count)?))
        {
            let stores = Args::from_slice(&rest[..count]);
            let mut args = Args::from_slice(&graph[stores[0]].args);
            args.pop();
            args.push(whole);
            graph.rewrite(stores[0], Operator::StoreVector(access), &args);
            graph[block].insts.retain(|inst| !stores[1..].contains(inst));
        }
        position += 1;
    }
}

/// How many stores there are, what they touch, and the vector whose first parts they store.
fn whole_store(graph: &Graph, stores: &[Value]) -> Option<(usize, VectorAccess, Value)> {
    let stored = |&inst: &Value| match graph[inst].op {
        Operator::Store { .. } => graph[inst].args.last().copied(),
        _ => None,
    };
    let parts = stores.iter().map(stored).collect::<Option<Args>>()?;
    let ((vector, first), access) = (graph.run_of_parts(&parts)?, adjoining(graph, stores)?);
    let is_as_stored = usize::from(access.size) == parts.len() * parts_of_kind(graph.kind(parts[0])).size();
    (first == 0 && is_as_stored).then_some((stores.len(), access, vector))
}
