//! The optimizations on a built graph, and their order.

mod aliasing;
mod barriers;
mod bounds;
mod cleanup;
mod dead_code;
mod division;
pub mod escape;
mod hoist;
mod selects;
mod simplify;

use crate::ir::{FrameState, Graph};
use crate::{Optimization, Settings};

/// Each round of escape analysis removes one level of objects that hold other objects.
const ESCAPE_ROUNDS: usize = 6;

/// `may_hoist_checks` tells whether the guards of the loop that starts at a state may be moved ahead of it.
pub fn optimize(graph: &mut Graph, settings: &Settings, may_hoist_checks: &dyn Fn(&FrameState) -> bool) {
    let run = |graph: &mut Graph, name: &str, pass: &dyn Fn(&mut Graph) -> bool| {
        let changed = pass(graph);
        if cfg!(debug_assertions) {
            graph.verify(name);
        }
        changed
    };
    let optional = |graph: &mut Graph, optimization, pass: &dyn Fn(&mut Graph) -> bool| {
        settings.enables(optimization) && run(graph, &optimization.to_string(), pass)
    };
    let simplify = |graph: &mut Graph| {
        run(graph, "cleanup", &cleanup::run);
        run(graph, "simplify", &|graph| simplify::run(graph, settings.enables(Optimization::Loads)));
        if run(graph, "cleanup", &cleanup::run) {
            run(graph, "simplify", &|graph| simplify::run(graph, settings.enables(Optimization::Loads)));
        }
        run(graph, "dead code", &dead_code::run);
    };

    simplify(graph);
    for _ in 0..ESCAPE_ROUNDS {
        if !run(graph, "escape", &|graph| escape::run(graph, settings)) {
            break;
        }
        simplify(graph);
    }
    if optional(graph, Optimization::Hoisting, &|graph| hoist::run(graph, may_hoist_checks)) {
        run(graph, "simplify", &|graph| simplify::run(graph, settings.enables(Optimization::Loads)));
    }
    hoist::remove_loop_entries(graph);
    optional(graph, Optimization::Bounds, &bounds::run);
    optional(graph, Optimization::Selects, &selects::run);
    run(graph, "division", &division::run);
    run(graph, "cleanup", &cleanup::run);
    optional(graph, Optimization::Barriers, &barriers::run);
    run(graph, "dead code", &dead_code::run);
}
