//! x86-64-v3, which has AVX2, BMI and FMA.
//!
//! ```text
//! graph --select--> templates --allocate--> --expand--> instructions --assemble--> bytes
//! ```
//! A [template](template) says what to do with operands that have no registers yet. An [instruction](inst) is one of the
//! processor's own. Both are plain data, so neither `select` nor `expand` knows of the other.

pub mod abi;
mod assemble;
mod encode;
mod expand;
mod inst;
mod listing;
mod print;
mod registers;
mod select;
mod shorten;
pub mod stubs;
mod template;
#[cfg(test)]
mod tests;
mod vector;

pub use self::listing::listing;
use super::{DirectCalls, FrameLayout, Locals, MachineCode, SiteTable, allocate, layout};
use crate::ir::{Cfg, Graph};

/// Names the processors that can run the code, in a file that stores some.
pub const TARGET_NAME: &str = "x86-64-v3";
/// Managed code leaves this much of the native stack unchecked for one frame.
const MAX_FRAME_SIZE: u32 = 64 << 10;

/// Whether this processor can run the code.
pub fn is_supported() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("lzcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The code is written as if every symbol were 0.
pub fn generate(
    graph: &Graph,
    cfg: Cfg,
    locals: Locals,
    direct_calls: &DirectCalls,
) -> Result<(MachineCode, SiteTable), String> {
    let cfg = cfg.with_compact_loops(graph);
    let mut function = select::select(graph, &cfg, locals);
    let allocation = allocate::allocate(&function.flow, registers::for_allocator());

    let mut frame = FrameLayout { size: 0, reserves_locals: function.reserves_locals, locals };
    frame.size = frame.spill_offset(allocation.slot_words) as u32;
    // A call needs the stack aligned to 16, and the return address takes 8.
    if function.has_calls && frame.size.is_multiple_of(16) {
        frame.size += 8;
    }
    if frame.size > MAX_FRAME_SIZE {
        return Err(format!("its frame would pass the limit of {MAX_FRAME_SIZE} bytes"));
    }
    let program = expand::expand(&mut function, &allocation, &layout::order(graph, &cfg), frame, direct_calls);
    let assemble::Assembled { bytes, instructions_size, relocations, origins, sites, .. } = program.assemble();
    let code = MachineCode { bytes, instructions_size, frame, relocations, origins };
    Ok((code, SiteTable { frames: function.frames, sites }))
}
