//! Works out where each member of a family is made, and so where it is virtual.
//!
//! A *family* is a set of objects and of the parameters that they are passed to, while still virtual. Such a jump hands the
//! fields over, so it must be the end of the object: no two names may stand for one virtual object.

use hashbrown::HashMap;

use super::objects::{Id, Objects, Site};
use crate::ir::{Block, Cfg, Graph};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Virtual,
    Made,
    /// It depends on the path, and so is tested at run time.
    Either,
}

#[derive(Default)]
pub struct Presences {
    /// On entry to each block in which a member is live, and to its own.
    on_entry: HashMap<(Id, Block), Presence>,
    /// The blocks that a member leaves made, each with the position by which it has to be.
    needed: HashMap<(Id, Block), usize>,
    /// The jumps that hand a member over, with the parameter.
    handed: HashMap<(Id, Block), Id>,
}

impl Presences {
    /// Fails with a member that cannot be virtual even in its own block.
    pub fn of(graph: &Graph, cfg: &Cfg, objects: &Objects, members: &[Id]) -> Result<Self, Id> {
        let mut presences = Self::default();
        for &id in members {
            presences.find_needs(graph, cfg, objects, members, id)?;
        }
        presences.spread(graph, cfg, objects, members);
        match members.iter().find(|&&id| presences.on_entry(id, objects.list[id].block) == Presence::Made) {
            Some(&id) => Err(id),
            None => Ok(presences),
        }
    }

    pub fn on_entry(&self, id: Id, block: Block) -> Presence {
        self.on_entry.get(&(id, block)).copied().unwrap_or(Presence::Virtual)
    }

    /// Whether the member is made at the block's anchor, unless it has been already.
    pub fn is_made_in(&self, id: Id, block: Block) -> bool {
        self.needed.contains_key(&(id, block)) && self.on_entry(id, block) != Presence::Made
    }

    pub fn at(&self, objects: &Objects, id: Id, site: Site) -> Presence {
        match self.is_made_in(id, site.block) && objects.anchor(site.block) <= Some(site.position) {
            true => Presence::Made,
            false => self.on_entry(id, site.block),
        }
    }

    /// A block with no anchor ahead of the escape leaves the making to its predecessors.
    fn find_needs(&mut self, graph: &Graph, cfg: &Cfg, objects: &Objects, members: &[Id], id: Id) -> Result<(), Id> {
        let object = &objects.list[id];
        let mut pending: Vec<(Block, usize)> = object.escapes.iter().map(|site| (site.block, site.position)).collect();
        // The passes of one jump are side by side.
        for passes in object.passes.chunk_by(|(a, _), (b, _)| a.inst == b.inst) {
            let (jump, param) = passes[0];
            if passes.len() == 1 && members.contains(&param) && !object.is_live_in(graph[jump.block].successors[0]) {
                self.handed.insert((id, jump.block), param);
            } else {
                pending.push((jump.block, jump.position));
            }
        }
        while let Some((block, position)) = pending.pop() {
            if block == object.block {
                return Err(id);
            }
            let is_anchored = |position| objects.anchor(block).is_some_and(|anchor| anchor <= position);
            let earlier = self.needed.get(&(id, block)).copied();
            self.needed.insert((id, block), earlier.map_or(position, |earlier| earlier.min(position)));
            if !is_anchored(position) && earlier.is_none_or(is_anchored) {
                pending.extend(cfg.predecessors(block).iter().map(|&from| (from, usize::MAX)));
            }
        }
        Ok(())
    }

    /// Each block is visited at most twice for each member.
    fn spread(&mut self, graph: &Graph, cfg: &Cfg, objects: &Objects, members: &[Id]) {
        let mut pending = Vec::new();
        for &id in members {
            let object = &objects.list[id];
            let is_handed_from = |from: Block| members.iter().any(|&it| self.handed.get(&(it, from)) == Some(&id));
            if !object.is_param {
                pending.push((id, object.block, Presence::Virtual));
            } else if !cfg.predecessors(object.block).iter().all(|&from| is_handed_from(from)) {
                pending.push((id, object.block, Presence::Made));
            }
        }
        while let Some((id, block, arriving)) = pending.pop() {
            let known = self.on_entry.get(&(id, block)).copied();
            let joined = if known.is_none_or(|known| known == arriving) { arriving } else { Presence::Either };
            if known == Some(joined) {
                continue;
            }
            self.on_entry.insert((id, block), joined);
            let leaving = if self.needed.contains_key(&(id, block)) { Presence::Made } else { joined };
            for &next in &graph[block].successors {
                if let Some(&param) = self.handed.get(&(id, block)) {
                    pending.push((param, next, leaving));
                } else if objects.list[id].is_live_in(next) {
                    pending.push((id, next, leaving));
                }
            }
        }
    }
}
