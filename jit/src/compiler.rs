//! Takes one method through the pipeline, in three steps.
//!
//! Only the first and the last use the runtime. The one between takes most of the time, and can be done on another thread.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use bumpalo::Bump;
use interp_profiler::Effort;
use interp_runtime::world::Method;
use interp_runtime::{Assumption, Runtime, Symbol};
use self_cell::{MutBorrow, self_cell};

use crate::backend::{self, DirectCalls, Locals, MachineCode};
use crate::build::{self, Basis};
use crate::events::{Recorder, readable};
use crate::ir::{Arena, Graph, Legend};
use crate::mentions::{MentionedKeys, Mentions};
use crate::packed_sites::PackedSites;
use crate::settings::matches;
use crate::sketch::Sketches;
use crate::{Request, Settings, Stage, Start, passes};

/// Larger methods stay interpreted: the time and memory for their liveness grow faster than the method.
const MAX_OPS: usize = 30_000;

/// Code that is ready to install: its symbols have their values.
pub struct Compilation {
    pub machine_code: MachineCode,
    pub sites: PackedSites,
    pub mentions: Mentions,
    pub assumptions: Vec<Assumption>,
    /// The flags that code which is to be saved does not test.
    pub relied_on: Vec<Symbol>,
    pub stage: Stage,
    pub effort: Effort,
    pub revision: u32,
}

self_cell! {
    /// A graph with the memory that it lives in.
    struct OwnedGraph {
        owner: MutBorrow<Bump>,
        #[not_covariant]
        dependent: Graph,
    }
}

/// A graph that has been built. It borrows nothing from the runtime.
pub struct Job {
    graph: OwnedGraph,
    locals: Locals,
    direct_calls: DirectCalls,
    /// By key.
    symbol_values: Vec<u64>,
    effort: Effort,
}

pub struct FinishedJob {
    graph: OwnedGraph,
    generated: Result<(MachineCode, MentionedKeys, PackedSites), String>,
    pub time: Duration,
}

/// The first step: builds the graph in `memory`, or says why the method stays interpreted.
pub fn begin(
    memory: Bump,
    sketches: &Sketches,
    runtime: &Runtime,
    settings: &Settings,
    recorder: &Recorder,
    request: Request,
) -> Result<(Job, Basis), String> {
    let code = runtime.code(request.method).map_err(|fault| fault.to_string())?;
    if code.ops.len() > MAX_OPS {
        return Err(format!("it has more than {MAX_OPS} operations"));
    }
    let mut basis = None;
    let graph = OwnedGraph::try_new(MutBorrow::new(memory), |memory| {
        let built = build::build(Arena::reusing(memory.borrow_mut()), sketches, runtime, settings, recorder, request);
        let (graph, rest) = built.map_err(|fault| fault.to_string())?;
        basis = Some(rest);
        Ok::<_, String>(graph)
    })?;
    let basis = basis.expect("it comes with the graph");
    let locals = Locals {
        is_loop_entry: request.start != Start::Call,
        register_count: code.registers.len() as u32,
        has_block: code.has_locals_block(),
        size: code.locals_size,
        inlined_size: basis.inlined_locals_size,
    };
    let direct_calls = direct_calls(runtime, &basis.legend, request.stage);
    let symbol_values = basis.legend.symbol_values().collect();
    Ok((Job { graph, locals, direct_calls, symbol_values, effort: basis.effort }, basis))
}

impl Job {
    /// In values of the graph.
    pub fn size(&self) -> u64 {
        self.graph.with_dependent(|_, graph| graph.value_count() as u64)
    }

    /// The second step: optimizes the graph, and generates its code.
    pub fn run(self, settings: &Settings) -> FinishedJob {
        let (Self { mut graph, locals, direct_calls, symbol_values, effort }, began) = (self, Instant::now());
        let generated = graph.with_dependent_mut(|_, graph| {
            let cfg = passes::optimize(graph, settings, effort);
            let (mut code, sites) = backend::generate(graph, cfg, locals, &direct_calls)?;
            code.relocate(|symbol| symbol_values[symbol.index()]);
            let keys = MentionedKeys::of(&code, &sites);
            Ok((code, keys, PackedSites::of(sites)))
        });
        FinishedJob { graph, generated, time: began.elapsed() }
    }
}

impl FinishedJob {
    /// They are ready to run, at any address.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.generated.as_ref().ok().map(|(code, ..)| &code.bytes[..])
    }

    /// The last step: says what the code's keys stand for. Also gives back the graph's memory.
    pub fn complete(
        self,
        runtime: &Runtime,
        settings: &Settings,
        recorder: &Recorder,
        request: Request,
        basis: Basis,
    ) -> (Result<Compilation, String>, Bump) {
        let (Request { method, start, stage, .. }, Basis { legend, assumptions, relied_on, effort, revision, .. }) =
            (request, basis);
        recorder.spend(self.time);
        let compilation = self.graph.with_dependent(|_, graph| {
            if is_wanted(&settings.debugging.dump_ir, method) {
                let _ = writeln!(
                    io::stderr(),
                    "IR of {}:
{}",
                    title(method, start),
                    graph.display(Some(&legend))
                );
            }
            let (machine_code, keys, sites) = self.generated?;
            let mentions = Mentions::of(keys, &legend);
            let compilation =
                Compilation { machine_code, sites, mentions, assumptions, relied_on, stage, effort, revision };
            recorder.generated(runtime, settings, graph, &legend, &compilation);
            Ok(compilation)
        });
        (compilation, self.graph.into_owner().into_inner())
    }
}

fn direct_calls(runtime: &Runtime, legend: &Legend, stage: Stage) -> DirectCalls {
    // Code that is to be saved cannot hold a C function's address.
    if stage.is_saved() {
        return DirectCalls::new();
    }
    let call_of = |(key, symbol)| match symbol {
        Symbol::Entry(method) => Some((key, runtime.direct_call(method)?)),
        _ => None,
    };
    legend.symbols().filter_map(call_of).collect()
}

impl Compilation {
    pub fn listing(&self) -> String {
        backend::listing(&self.machine_code, &self.sites.unpack_all(), &self.mentions)
    }

    pub fn dump_if_wanted(&self, settings: &Settings, method: Method, start: Start) {
        if is_wanted(&settings.debugging.dump_asm, method) {
            let _ = writeln!(io::stderr(), "Machine code of {}:\n{}", title(method, start), self.listing());
        }
    }
}

fn is_wanted(pattern: &Option<String>, method: Method) -> bool {
    pattern.as_ref().is_some_and(|pattern| matches(pattern, &method.to_string()) || matches(pattern, &readable(method)))
}

pub fn title(method: Method, start: Start) -> String {
    match start {
        Start::Call => method.to_string(),
        Start::Loop(_) => format!("{method}, from a loop"),
    }
}
