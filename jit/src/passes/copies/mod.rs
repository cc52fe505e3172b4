//! Reads a struct where it was copied from, and drops the copies that nothing then reads.
//!
//! | File | Its part |
//! | --- | --- |
//! | `uses` | Finds the locals and objects whose every use can be seen |
//! | `originals` | Follows which bytes still equal those that they were copied from, and reads the originals |
//! | `unread` | Drops the writes that nothing reads, and moves to the exits the copies that only they need |

mod originals;
mod unread;
mod uses;

use self::uses::Uses;
use crate::ir::{Cfg, Graph, Operator};

/// Gives true if anything changed. Guards stay as they are.
pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    remove_copies(graph, cfg, false)
}

/// The same, and a guard whose exit needs a copy becomes a branch. So this follows the passes that move and prove guards.
pub fn run_and_leave_to_exits(graph: &mut Graph, cfg: &Cfg) -> bool {
    remove_copies(graph, cfg, true)
}

fn remove_copies(graph: &mut Graph, cfg: &Cfg, may_leave_to_exits: bool) -> bool {
    let mut insts = cfg.order.iter().flat_map(|&block| &graph[block].insts);
    if !insts.any(|&inst| matches!(graph[inst].op, Operator::Copy(_))) {
        return false;
    }
    let uses = Uses::of(graph, cfg);
    let (has_changed, mut repeatable) = originals::read_originals(graph, cfg, &uses);
    if !may_leave_to_exits {
        repeatable.clear();
    }
    let uses = if has_changed { Uses::of(graph, cfg) } else { uses };
    unread::drop_unread(graph, cfg, &uses, &repeatable) || has_changed
}
