//! Runs the whole pipeline on one method.

use std::fmt::Write;

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};
use interp_profiler::Speculation;
use interp_runtime::world::Method;
use interp_runtime::{Assumption, Runtime};

use crate::backend::{self, MachineCode, Target};
use crate::events::Events;
use crate::ir::FrameState;
use crate::settings::matches;
use crate::{Settings, Start, build, passes};

/// Larger methods stay interpreted: the time to allocate registers grows faster than the method.
const MAX_OPS: usize = 30_000;

pub struct Compilation {
    pub machine_code: MachineCode,
    pub assumptions: Vec<Assumption>,
    pub inlined_calls: usize,
}

/// Gives the code, or why the method stays interpreted.
pub fn compile(
    runtime: &Runtime,
    settings: &Settings,
    events: &Events,
    method: Method,
    start: Start,
) -> Result<Compilation, String> {
    let code = runtime.code(method).map_err(|fault| fault.to_string())?;
    if code.ops.len() > MAX_OPS {
        return Err(format!("it has more than {MAX_OPS} operations"));
    }
    let mut built = build::build(runtime, settings, events, method, start).map_err(|fault| fault.to_string())?;
    let may_hoist_checks = |state: &FrameState| {
        state
            .method
            .code()
            .is_some_and(|code| settings.policy.allows(&code.profile, Speculation::HoistedChecks, state.pc))
    };
    passes::optimize(&mut built.graph, settings, &may_hoist_checks);
    let is_wanted =
        |pattern: &Option<String>| pattern.as_ref().is_some_and(|pattern| matches(pattern, &method.to_string()));
    let title = || format!("{method}{}", if start == Start::Call { "" } else { ", from a loop" });
    if is_wanted(&settings.debugging.dump_ir) {
        eprintln!("IR of {}:\n{}", title(), built.graph);
    }
    let target = Target {
        is_loop_entry: start != Start::Call,
        polls: runtime.settings.polls,
        register_count: code.registers.len() as u32,
        has_locals_block: code.has_locals_block(),
        locals_size: code.locals_size,
        inlined_locals_size: built.inlined_locals_size,
    };
    let machine_code = backend::generate(&built.graph, target)?;
    if is_wanted(&settings.debugging.dump_asm) {
        eprintln!("Machine code of {}:\n{}", title(), disassemble(&machine_code));
    }
    Ok(Compilation { machine_code, assumptions: built.assumptions, inlined_calls: built.inlined_calls })
}

/// Each call and exit is followed by where the program stands there.
fn disassemble(code: &MachineCode) -> String {
    let (mut text, mut formatter) = (String::new(), IntelFormatter::new());
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_branch_leading_zeros(false);
    for instruction in Decoder::new(64, &code.bytes[..code.instructions_size], DecoderOptions::NONE) {
        let _ = write!(text, "  {:4X}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        if let Some(site) = code.sites.iter().find(|site| u64::from(site.offset) == instruction.next_ip()) {
            let _ = write!(text, "  ; {}", site.describe());
        }
        text.push('\n');
    }
    text
}
