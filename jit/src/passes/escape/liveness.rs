//! Finds the objects that each exit names, and the blocks in which each object is live.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::objects::{Id, Objects, sites};
use crate::ir::{Block, Cfg, FrameState, Graph, Value};

type Ids = SmallVec<[Id; 4]>;

/// The objects that exits name, by instruction.
pub struct Mentions(HashMap<Value, Ids>);

impl Mentions {
    pub fn of(graph: &Graph, cfg: &Cfg, objects: &Objects) -> Self {
        let mut finder = Finder { graph, objects, by_caller: HashMap::new() };
        let mut by_inst = HashMap::new();
        for site in sites(graph, cfg) {
            let Some(exit) = graph[site.inst].exit else { continue };
            let mut ids = finder.in_frames(exit.state);
            finder.add(&mut ids, exit.own_values());
            if !ids.is_empty() {
                by_inst.insert(site.inst, ids);
            }
        }
        Self(by_inst)
    }

    pub fn at(&self, inst: Value) -> &[Id] {
        self.0.get(&inst).map_or(&[], |ids| ids)
    }
}

struct Finder<'p, 'a> {
    graph: &'p Graph<'a>,
    objects: &'p Objects,
    /// Exits share their callers' frames, so each of those is searched once.
    by_caller: HashMap<*const FrameState<'a>, Ids>,
}

impl<'a> Finder<'_, 'a> {
    fn in_frames(&mut self, state: &'a FrameState<'a>) -> Ids {
        let mut ids = state.caller.map(|caller| self.in_caller(caller)).unwrap_or_default();
        self.add(&mut ids, state.values());
        ids
    }

    fn in_caller(&mut self, caller: &'a FrameState<'a>) -> Ids {
        if let Some(ids) = self.by_caller.get(&std::ptr::from_ref(caller)) {
            return ids.clone();
        }
        let ids = self.in_frames(caller);
        self.by_caller.insert(caller, ids.clone());
        ids
    }

    fn add(&self, ids: &mut Ids, values: impl Iterator<Item = Value>) {
        let known = ids.len();
        ids.extend(values.filter_map(|value| self.objects.find(self.graph, value)).map(|(id, _)| id));
        if ids.len() > known {
            ids.sort_unstable();
            ids.dedup();
        }
    }
}

/// Fills in `live_in` for the chosen objects.
pub fn find(graph: &Graph, cfg: &Cfg, objects: &mut Objects, mentions: &Mentions, chosen: &[Id]) {
    let mut used_in: Vec<Vec<Block>> = vec![Vec::new(); objects.list.len()];
    for site in sites(graph, cfg).filter(|site| graph[site.inst].exit.is_some()) {
        for &id in mentions.at(site.inst) {
            if used_in[id].last() != Some(&site.block) {
                used_in[id].push(site.block);
            }
        }
    }
    let mut last_visitor = vec![None; graph.block_count()];
    for &id in chosen {
        let object = &objects.list[id];
        let direct = (object.accesses.iter().map(|(site, _)| site))
            .chain(object.passes.iter().map(|(site, _)| site))
            .chain(&object.escapes);
        let mut pending: Vec<Block> = direct.map(|site| site.block).collect();
        hidden_in(objects, id).iter().for_each(|&holder| pending.extend(&used_in[holder]));
        let mut live_in = Vec::new();
        while let Some(block) = pending.pop() {
            if block != object.block && last_visitor[block.index()].replace(id) != Some(id) {
                live_in.push(block);
                pending.extend(cfg.predecessors(block));
            }
        }
        live_in.sort_unstable();
        objects.list[id].live_in = live_in;
    }
}

/// The object itself, and all that an exit could reach it through. Only a confined object stays virtual inside another.
fn hidden_in(objects: &Objects, id: Id) -> Ids {
    let (mut found, mut next) = (Ids::from_elem(id, 1), 0);
    while objects.list[id].is_confined
        && let Some(&held) = found.get(next)
    {
        for &(holder, _) in &objects.list[held].held_by {
            if !found.contains(&holder) {
                found.push(holder);
            }
        }
        next += 1;
    }
    found
}
