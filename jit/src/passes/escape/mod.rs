//! Keeps objects and locals as their fields' values for as long as nothing else can see them.
//!
//! An object *escapes* at any use but an access to a field, a comparison, a jump or an exit. It is made only in the blocks
//! where that happens, and is *virtual* until then. Each exit that can reach a virtual object lists its fields, so that
//! deoptimization can make it after all. This follows Stadler and others (CGO 2014), but for merges: where a path that has
//! made the object joins one that has not, the other need not make it too. A pointer tells the two apart at run time.
//!
//! An object that is stored in another escapes there, and is left for the next round, when its uses have become direct.
//! The work on an object is in proportion to the blocks in which it is live.

mod fields;
mod liveness;
mod objects;
mod plan;
mod presence;
mod rewrite;

use hashbrown::HashMap;

use self::liveness::Mentions;
use self::objects::{Id, Objects};
use crate::ir::{Cfg, Graph, Operator, Value};
use crate::{Optimization, Settings};

/// Gives true if anything was removed or moved.
pub fn run(graph: &mut Graph, cfg: &Cfg, settings: &Settings) -> bool {
    let mut objects = Objects::survey(graph, cfg, settings);
    // What never escapes goes first, since the objects that it held may then prove not to escape either.
    let confined: Vec<Id> = (0..objects.list.len()).filter(|&id| objects.list[id].is_confined).collect();
    let families = match confined.is_empty() && settings.enables(Optimization::PartialEscape) {
        true => plan::families(graph, &objects),
        false => Vec::new(),
    };
    let chosen: Vec<Id> = confined.iter().chain(families.iter().flatten()).copied().collect();
    if chosen.is_empty() {
        return false;
    }
    let mentions = Mentions::of(graph, cfg, &objects);
    liveness::find(graph, cfg, &mut objects, &mentions, &chosen);
    let mut plans: Vec<_> = confined.iter().map(|&id| plan::for_confined(&objects, id)).collect();
    plans.extend(families.into_iter().flat_map(|family| plan::for_family(graph, cfg, &objects, family)));
    if plans.is_empty() {
        return false;
    }
    rewrite::run(graph, cfg, &objects, &mentions, &plans);
    true
}

/// Each object of a shape that could be removed, with the instruction that is most to blame if it has not been.
pub fn verdicts(graph: &Graph, cfg: &Cfg, settings: &Settings) -> HashMap<Value, Option<Value>> {
    let objects = Objects::survey(graph, cfg, settings);
    let made = objects.list.iter().filter(|object| matches!(graph[object.value].op, Operator::New(_)));
    made.map(|object| (object.value, object.culprit(graph, &objects))).collect()
}

/// Once the last round is over, nothing more is made at these.
pub fn remove_allocation_points(graph: &mut Graph, cfg: &Cfg) -> bool {
    for &block in &cfg.order {
        let mut insts = std::mem::take(&mut graph[block].insts);
        insts.retain(|&inst| graph[inst].op != Operator::AllocationPoint);
        graph[block].insts = insts;
    }
    false
}
