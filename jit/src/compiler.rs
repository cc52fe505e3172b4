//! Runs the whole pipeline on one method.

use std::io::{self, Write};

use bumpalo::Bump;
use interp_runtime::world::Method;
use interp_runtime::{Assumption, Runtime, Symbol};

use crate::backend::{self, DirectCalls, Locals, MachineCode, SiteTable};
use crate::build::{self, Built};
use crate::events::{Recorder, readable};
use crate::ir::{Arena, Graph, Legend};
use crate::mentions::{LazySites, Mentions};
use crate::settings::matches;
use crate::{Settings, Stage, Start, passes};

/// Larger methods stay interpreted: the time to allocate registers grows faster than the method.
const MAX_OPS: usize = 30_000;

/// Code that is ready to install: its symbols have their values.
pub struct Compilation {
    pub machine_code: MachineCode,
    pub sites: LazySites,
    pub mentions: Mentions,
    pub assumptions: Vec<Assumption>,
    /// The flags that code which is to be saved does not test.
    pub relied_on: Vec<Symbol>,
    pub stage: Stage,
}

/// Gives the code, or why the method stays interpreted. The IR is built in `memory`.
pub fn compile(
    memory: &mut Bump,
    runtime: &Runtime,
    settings: &Settings,
    recorder: &Recorder,
    (method, start): (Method, Start),
    stage: Stage,
) -> Result<Compilation, String> {
    let code = runtime.code(method).map_err(|fault| fault.to_string())?;
    if code.ops.len() > MAX_OPS {
        return Err(format!("it has more than {MAX_OPS} operations"));
    }
    let Built { mut graph, legend, assumptions, relied_on, inlined_locals_size } =
        build::build(Arena::reusing(memory), runtime, settings, recorder, method, start, stage)
            .map_err(|fault| fault.to_string())?;
    let locals = Locals {
        is_loop_entry: start != Start::Call,
        register_count: code.registers.len() as u32,
        has_block: code.has_locals_block(),
        size: code.locals_size,
        inlined_size: inlined_locals_size,
    };
    let generated = optimize_and_generate(&mut graph, settings, locals, &direct_calls(runtime, &legend, stage));
    if is_wanted(&settings.debugging.dump_ir, method) {
        let _ = writeln!(io::stderr(), "IR of {}:\n{}", title(method, start), graph.display(Some(&legend)));
    }
    let (mut machine_code, sites) = generated?;
    let mentions = Mentions::of(&machine_code, &sites, &legend);
    machine_code.relocate(|symbol| mentions.value_of(symbol));
    let sites = LazySites::new(Box::new(|| sites));
    let compilation = Compilation { machine_code, sites, mentions, assumptions, relied_on, stage };
    recorder.generated(settings, &graph, &legend, &compilation);
    Ok(compilation)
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

/// The part of a compile that needs no runtime.
fn optimize_and_generate(
    graph: &mut Graph,
    settings: &Settings,
    locals: Locals,
    direct_calls: &DirectCalls,
) -> Result<(MachineCode, SiteTable), String> {
    passes::optimize(graph, settings);
    backend::generate(graph, locals, direct_calls)
}

// All that the part above takes and gives can go to another thread, as nothing of a runtime's can.
const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<(&mut Graph, &Settings, Locals, &DirectCalls, MachineCode, SiteTable)>();
};

impl Compilation {
    pub fn listing(&self) -> String {
        backend::listing(&self.machine_code, &self.sites, &self.mentions)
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
    format!("{method}{}", if start == Start::Call { "" } else { ", from a loop" })
}
