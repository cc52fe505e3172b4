//! Runs the whole pipeline on one method.

use std::io::{self, Write};

use interp_profiler::Speculation;
use interp_runtime::world::Method;
use interp_runtime::{Assumption, Runtime, Symbol};

use crate::backend::{self, MachineCode, Target};
use crate::events::{Recorder, readable};
use crate::ir::FrameState;
use crate::settings::matches;
use crate::{Settings, Stage, Start, build, passes};

/// Larger methods stay interpreted: the time to allocate registers grows faster than the method.
const MAX_OPS: usize = 30_000;

pub struct Compilation {
    pub machine_code: MachineCode,
    pub assumptions: Vec<Assumption>,
    /// The flags that code which is to be saved does not test.
    pub relied_on: Vec<Symbol>,
    pub stage: Stage,
}

/// Gives the code, or why the method stays interpreted.
pub fn compile(
    runtime: &Runtime,
    settings: &Settings,
    recorder: &Recorder,
    method: Method,
    start: Start,
    stage: Stage,
) -> Result<Compilation, String> {
    let code = runtime.code(method).map_err(|fault| fault.to_string())?;
    if code.ops.len() > MAX_OPS {
        return Err(format!("it has more than {MAX_OPS} operations"));
    }
    let mut built =
        build::build(runtime, settings, recorder, method, start, stage).map_err(|fault| fault.to_string())?;
    let may_hoist_checks = |state: &FrameState| {
        state
            .method
            .code()
            .is_some_and(|code| settings.policy.allows(&code.profile, Speculation::HoistedChecks, state.pc))
    };
    passes::optimize(&mut built.graph, settings, &may_hoist_checks);
    if is_wanted(&settings.debugging.dump_ir, method) {
        let _ = writeln!(io::stderr(), "IR of {}:\n{}", title(method, start), built.graph);
    }
    let target = Target {
        is_loop_entry: start != Start::Call,
        register_count: code.registers.len() as u32,
        has_locals_block: code.has_locals_block(),
        locals_size: code.locals_size,
        inlined_locals_size: built.inlined_locals_size,
    };
    let machine_code = backend::generate(&built.graph, target)?;
    recorder.generated(settings, &built.graph, &machine_code);
    Ok(Compilation { machine_code, assumptions: built.assumptions, relied_on: built.relied_on, stage })
}

impl Compilation {
    pub fn dump_if_wanted(&self, settings: &Settings, method: Method, start: Start) {
        if is_wanted(&settings.debugging.dump_asm, method) {
            let _ =
                writeln!(io::stderr(), "Machine code of {}:\n{}", title(method, start), self.machine_code.listing());
        }
    }
}

fn is_wanted(pattern: &Option<String>, method: Method) -> bool {
    pattern.as_ref().is_some_and(|pattern| matches(pattern, &method.to_string()) || matches(pattern, &readable(method)))
}

pub fn title(method: Method, start: Start) -> String {
    format!("{method}{}", if start == Start::Call { "" } else { ", from a loop" })
}
