//! The optimizations on a built graph, and their order.

mod aliasing;
mod barriers;
mod bounds;
mod cleanup;
mod copies;
mod dead_code;
mod division;
pub mod escape;
mod hoist;
mod polls;
mod selects;
mod simplify;
mod vectorize;
mod whole_vectors;

use std::fmt::Display;

use interp_profiler::Effort;

use crate::ir::{Cfg, Graph};
use crate::{Optimization, Settings};

/// Each round of escape analysis removes one level of objects that hold other objects.
const ESCAPE_ROUNDS: usize = 8;
/// Dropping a copy may leave the one before it unread.
const COPY_ROUNDS: usize = 3;

/// Gives the shape that the graph ends with.
pub fn optimize(graph: &mut Graph, settings: &Settings, effort: Effort) -> Cfg {
    let mut passes = Runner { cfg: Cfg::of(graph), graph, settings };
    match effort {
        Effort::Quick => optimize_quickly(&mut passes),
        Effort::Full => optimize_fully(&mut passes),
    }
    passes.run("polls", &polls::run);
    if passes.run("whole vectors", &whole_vectors::run) {
        passes.run("dead code", &dead_code::run);
    }
    passes.refresh_cfg();
    passes.cfg
}

/// The builder has already folded, devirtualized and dropped the checks that it could see through.
fn optimize_quickly(passes: &mut Runner) {
    passes.run("cleanup", &cleanup::run);
    passes.run("division", &division::run);
    passes.run("dead code", &dead_code::run);
}

fn optimize_fully(passes: &mut Runner) {
    let settings = passes.settings;
    passes.tidy();
    passes.remove_copies(&copies::run);
    for _ in 0..ESCAPE_ROUNDS {
        if !passes.run("escape", &|graph, cfg| escape::run(graph, cfg, settings)) {
            break;
        }
        passes.tidy();
    }
    passes.run("allocation points", &escape::remove_allocation_points);
    if passes.optional(Optimization::Hoisting, &hoist::run) {
        passes.simplify();
    }
    passes.run("loop entries", &hoist::remove_loop_entries);
    passes.optional(Optimization::Bounds, &bounds::run);
    passes.remove_copies(&copies::run_and_leave_to_exits);
    passes.optional(Optimization::Selects, &selects::run);
    passes.run("division", &division::run);
    passes.run("cleanup", &cleanup::run);
    passes.optional(Optimization::Barriers, &barriers::run);
    passes.run("dead code", &dead_code::run);
    if passes.optional(Optimization::Vectorize, &|graph, cfg| vectorize::run(graph, cfg, settings)) {
        passes.run("dead code", &dead_code::run);
    }
}

/// Gives true if it has left work for the passes that follow it.
type Pass<'a> = &'a dyn Fn(&mut Graph, &Cfg) -> bool;

struct Runner<'p, 'a> {
    graph: &'p mut Graph<'a>,
    /// Most passes leave the edges alone, so this is kept for as long as it fits.
    cfg: Cfg,
    settings: &'p Settings,
}

impl Runner<'_, '_> {
    fn refresh_cfg(&mut self) {
        if !self.cfg.fits(self.graph) {
            self.cfg = Cfg::of(self.graph);
        }
    }

    fn run(&mut self, name: impl Display, pass: Pass) -> bool {
        self.refresh_cfg();
        let changed = pass(self.graph, &self.cfg);
        if cfg!(debug_assertions) {
            self.graph.verify(&name.to_string());
        }
        changed
    }

    fn optional(&mut self, optimization: Optimization, pass: Pass) -> bool {
        self.settings.enables(optimization) && self.run(optimization, pass)
    }

    fn simplify(&mut self) {
        let reuses_loads = self.settings.enables(Optimization::Loads);
        self.run("simplify", &|graph, cfg| simplify::run(graph, cfg, reuses_loads));
    }

    fn remove_copies(&mut self, pass: Pass) {
        for _ in 0..COPY_ROUNDS {
            if !self.optional(Optimization::Copies, pass) {
                break;
            }
            self.tidy();
        }
    }

    fn tidy(&mut self) {
        self.run("cleanup", &cleanup::run);
        self.simplify();
        if self.run("cleanup", &cleanup::run) {
            self.simplify();
        }
        self.run("dead code", &dead_code::run);
    }
}
