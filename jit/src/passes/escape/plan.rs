//! Decides which objects are to be virtual, by weighing the allocations that go against the work that comes.

use super::fields::{Fields, Shape};
use super::objects::{Access, Id, Object, Objects};
use super::presence::{Presence, Presences};
use crate::ir::{Cfg, Graph};

/// Costs are in allocations. This is that of testing whether an object has been made.
const TEST_COST: f32 = 0.1;
/// And this of choosing between one more element and the rest.
const ELEMENT_COST: f32 = 0.05;
/// A plan may cost this share of what it saves.
const MAX_COST_SHARE: f32 = 0.75;
/// An allocation that runs less often than this, for each entry into the code, is not worth another round.
const MIN_WEIGHT: f32 = 0.05;
/// These two bound the growth of the code, and the last the time that planning takes.
const MAX_MAKINGS: usize = 8;
const MAX_TESTS: usize = 24;
const MAX_MEMBERS: usize = 16;

/// What is to become of one family.
pub struct Plan {
    pub members: Vec<Id>,
    /// Those that any member uses.
    pub fields: Fields,
    pub presences: Presences,
}

pub fn for_confined(objects: &Objects, id: Id) -> Plan {
    Plan { members: vec![id], fields: objects.list[id].fields.clone(), presences: Presences::default() }
}

/// Groups the objects that might be virtual on some path by the jumps between them.
pub fn families(graph: &Graph, objects: &Objects) -> Vec<Vec<Id>> {
    let is_hopeful = |object: &Object| {
        matches!(object.shape, Shape::Heap(..))
            && object.misfit.is_none()
            && object.escapes.iter().all(|site| site.block != object.block)
    };
    let mut is_unplaced: Vec<bool> = objects.list.iter().map(is_hopeful).collect();
    let mut relatives = vec![Vec::new(); objects.list.len()];
    for (id, object) in objects.list.iter().enumerate() {
        for &(_, param) in &object.passes {
            relatives[id].push(param);
            relatives[param].push(id);
        }
    }
    let mut families = Vec::new();
    for first in 0..objects.list.len() {
        let (mut family, mut pending) = (Vec::new(), vec![first]);
        while let Some(id) = pending.pop() {
            if std::mem::take(&mut is_unplaced[id]) {
                family.push(id);
                pending.extend(&relatives[id]);
            }
        }
        if saving(graph, objects, &family) >= MIN_WEIGHT {
            families.push(family);
        }
    }
    families
}

/// If the family does not pay as a whole, each of its allocations is tried by itself.
pub fn for_family(graph: &Graph, cfg: &Cfg, objects: &Objects, family: Vec<Id>) -> Vec<Plan> {
    if let Some(plan) = attempt(graph, cfg, objects, &family) {
        return vec![plan];
    }
    let singles = family.iter().filter(|&&id| family.len() > 1 && !objects.list[id].is_param);
    singles.filter_map(|&id| attempt(graph, cfg, objects, &[id])).collect()
}

fn attempt(graph: &Graph, cfg: &Cfg, objects: &Objects, family: &[Id]) -> Option<Plan> {
    if family.len() > MAX_MEMBERS {
        return None;
    }
    let mut members = family.to_vec();
    let presences = loop {
        match Presences::of(graph, cfg, objects, &members) {
            Ok(presences) => break presences,
            Err(hopeless) => members.retain(|&id| id != hopeless),
        }
    };
    let plan = Plan { fields: shared_fields(objects, &members)?, members, presences };
    let saving = saving(graph, objects, &plan.members);
    (saving >= MIN_WEIGHT && cost(graph, objects, &plan)? <= MAX_COST_SHARE * saving).then_some(plan)
}

fn shared_fields(objects: &Objects, members: &[Id]) -> Option<Fields> {
    let mut shared = Fields::default();
    let fits = members.iter().map(|&id| &objects.list[id]).all(|object| {
        !object.fields.is_punned && object.fields.list.iter().all(|&field| shared.add(object.shape, field))
    });
    (fits && !shared.is_punned).then_some(shared)
}

fn saving(graph: &Graph, objects: &Objects, members: &[Id]) -> f32 {
    let allocations = members.iter().map(|&id| &objects.list[id]).filter(|object| !object.is_param);
    allocations.map(|object| graph[object.block].weight).sum()
}

/// None if the plan cannot be carried out, or would add too much code.
fn cost(graph: &Graph, objects: &Objects, plan: &Plan) -> Option<f32> {
    let (mut cost, mut makings, mut tests) = (0.0, 0, 0);
    for &id in &plan.members {
        let object = &objects.list[id];
        for &block in object.live_in.iter().filter(|&&block| plan.presences.is_made_in(id, block)) {
            cost += graph[block].weight;
            makings += 1;
        }
        for &(site, access) in &object.accesses {
            let (presence, weight) = (plan.presences.at(objects, id, site), graph[site.block].weight);
            match (presence, access) {
                (Presence::Made, _) | (_, Access::ComparedWithConstant) => continue,
                // The other side might be an object that has not been made either, and so have the same pointer.
                (Presence::Either, Access::Compared) => return None,
                (_, Access::Indexed(count)) => cost += weight * ELEMENT_COST * count as f32,
                (_, Access::Plain | Access::Compared) => {}
            }
            if presence == Presence::Either {
                cost += weight * TEST_COST;
                tests += 1;
            }
        }
    }
    (makings <= MAX_MAKINGS && tests <= MAX_TESTS).then_some(cost)
}
