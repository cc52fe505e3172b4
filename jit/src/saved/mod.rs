//! Machine code that is compiled when a program is built, and relocated when it runs.
//!
//! The format is private to one build of the runtime and its library, whose identity comes first. Then come a table of
//! names, and a record for each method or loop entry, which is not looked at until that is called.

mod load;
mod save;

use interp_profiler::{NameId, wire_enums, wire_structs};
use interp_runtime::world::{Class, Method};
use interp_runtime::{Runtime, Symbol};

pub(crate) use self::load::SavedCode;
pub use self::save::Precompiler;
use crate::backend::{FrameLayout, Locals, Relocation, TARGET_NAME};
use crate::ir::Key;
use crate::{Stage, Start};

/// The section for code that checks for interrupts or does not.
pub fn section_name(polls: bool) -> String {
    format!("{TARGET_NAME}{}", if polls { ".polling" } else { "" })
}

/// Changes with the source of everything that generated code depends on, and with the base library.
fn identity(runtime: &Runtime) -> Vec<u8> {
    let sources = [env!("SOURCE_HASH"), interp_runtime::SOURCE_HASH, interp_gc::SOURCE_HASH];
    format!("{} {:08x}\n", sources.join(" "), runtime.corelib().module.checksum()).into()
}

/// Followed by the bytes of the code, and then by its sites.
struct Record {
    symbols: Vec<(Key<Symbol>, SavedSymbol)>,
    /// The classes that the code makes and the statics that it stores to, with no test.
    relied_on: Vec<SavedSymbol>,
    assumptions: Vec<SavedAssumption>,
    /// The code is saved as if every symbol were 0.
    relocations: Vec<Relocation>,
    instructions_size: usize,
    frame: FrameLayout,
    /// What the sites mention. Each method comes with whether it has handlers.
    methods: Vec<(Key<Method>, NameId, bool)>,
    classes: Vec<(Key<Class>, NameId)>,
}

enum SavedSymbol {
    Table(NameId),
    Entry(NameId),
    Static(NameId),
    Initialized(NameId),
    Instantiated(NameId),
    Changing(NameId),
    Budget(NameId),
    Dispatch(NameId),
    Selector(NameId),
    ClassHandle(NameId),
    MethodHandle(NameId),
    Region,
    /// The assembly is counted from the base library, through the program, to those linked in.
    Data(usize, u32, bool),
    Leaf(String),
    Literal(Vec<u32>),
    TypeObject(NameId),
    /// The object that a static which never changes has at this offset.
    HeldBy(NameId, u32),
}

enum SavedAssumption {
    OnlyTarget(NameId, NameId, NameId),
    /// With the subtypes that the code knows of.
    AllSubtypes(NameId, Vec<NameId>),
    Unchanged(NameId),
    Unpunned,
    MayPun(NameId),
    OneThread,
}

wire_structs! {
    Record { symbols, relied_on, assumptions, relocations, instructions_size, frame, methods, classes }
    Relocation { offset, symbol, is_wide }
    FrameLayout { size, reserves_locals, locals }
    Locals { is_loop_entry, register_count, has_block, size, inlined_size }
}

wire_enums! {
    SavedSymbol "symbol" {
        0 Table(class),
        1 Entry(method),
        2 Static(field),
        3 Initialized(class),
        4 Instantiated(class),
        5 Changing(field),
        6 Budget(method),
        7 Dispatch(method),
        8 Selector(class),
        9 ClassHandle(class),
        10 MethodHandle(method),
        11 Region,
        12 Data(assembly, blob, is_bytes),
        13 Leaf(name),
        14 Literal(text),
        15 TypeObject(class),
        16 HeldBy(field, offset),
    }
    SavedAssumption "assumption" {
        0 OnlyTarget(receiver, method, target),
        1 AllSubtypes(class, subtypes),
        2 Unchanged(field),
        3 Unpunned,
        4 MayPun(method),
        5 OneThread,
    }
    Start "start" {
        0 Call,
        1 Loop(pc),
    }
    Stage "stage" {
        0 Live,
        1 Early,
        2 Profiled,
        3 Unprofiled,
    }
}
