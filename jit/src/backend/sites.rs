//! What compiled code records at each call and exit, so that its frame can be walked or rebuilt there.

use hashbrown::HashMap;
use interp_runtime::Symbol;
use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::{Method, Scalar};

use crate::ir::{Exit, FrameState, Graph, Key, LocalSlot, Operator, Reason, Removed, Value, parts_of_kind};

#[derive(Clone, Copy)]
pub enum Location {
    Integer(u8),
    Float(u8),
    /// At this offset from the stack pointer.
    Stack(i32),
    Const(u64),
    Symbol(Key<Symbol>),
    /// The address of what is at this offset of the shared region, of a local, or of the object that this recipe makes.
    Region(Key<Symbol>),
    Local(LocalSlot),
    Made(usize),
    /// Wherever this operand of the instruction is put. Emitting the instruction replaces it.
    Operand(usize),
    /// So many bytes into the vector that is in this float register, or that is this operand.
    InVector(u8, u8),
    InOperand(usize, u8),
}

#[derive(Clone, Copy)]
pub enum Storage {
    Heap { table: Key<Symbol>, length: u32 },
    Local(LocalSlot),
}

/// How to make an object or fill a local that the code did without.
#[derive(Clone)]
pub struct Recipe {
    pub storage: Storage,
    pub fields: Vec<(u32, Scalar, Value)>,
}

/// A [`FrameState`] that has outlived its graph.
pub struct SiteFrame {
    /// The index of the frame that this one was inlined into.
    pub caller: Option<usize>,
    pub method: Key<Method>,
    pub pc: Pc,
    pub locals_offset: u32,
    pub registers: Vec<(Reg, Value)>,
}

#[derive(Clone)]
pub struct Site {
    /// That of the return address, in the code.
    pub offset: u32,
    pub reason: Reason,
    /// The index of the innermost frame.
    pub frame: usize,
    pub subject: Option<Value>,
    pub recipes: Vec<Recipe>,
    /// Each value that the above name is at a location, plus a constant. Sorted.
    pub values: Vec<(Value, Location, i32)>,
}

impl Site {
    pub fn locate(&self, value: Value) -> (Location, i32) {
        let (_, location, addend) = self.values[self.values.partition_point(|&(other, ..)| other < value)];
        (location, addend)
    }
}

pub struct SiteTable {
    /// Sites share the frames of their callers.
    pub frames: Vec<SiteFrame>,
    /// In order of offset.
    pub sites: Vec<Site>,
}

impl SiteTable {
    pub fn at(&self, offset: u32) -> Option<&Site> {
        self.sites.binary_search_by_key(&offset, |site| site.offset).ok().map(|index| &self.sites[index])
    }

    /// Those whose values are needed to rebuild a frame. They may repeat.
    pub fn symbols(&self) -> impl Iterator<Item = Key<Symbol>> {
        let values = self.sites.iter().flat_map(|site| &site.values).filter_map(|&(_, location, _)| match location {
            Location::Symbol(key) | Location::Region(key) => Some(key),
            _ => None,
        });
        let tables = self.sites.iter().flat_map(|site| &site.recipes).filter_map(|recipe| match recipe.storage {
            Storage::Heap { table, .. } => Some(table),
            Storage::Local(_) => None,
        });
        values.chain(tables)
    }
}

/// Turns a graph's exits into sites.
#[derive(Default)]
pub(super) struct SiteMaker {
    pub frames: Vec<SiteFrame>,
    /// Empty between sites.
    named: Vec<Value>,
    /// By the address of each state that has called another.
    indices: HashMap<usize, usize>,
}

impl SiteMaker {
    /// `keep_alive` makes a value an operand of the instruction, and gives its index among them.
    pub fn site(&mut self, graph: &Graph, exit: &Exit, mut keep_alive: impl FnMut(Value) -> usize) -> Site {
        let mut named = std::mem::take(&mut self.named);
        exit.values().for_each(|value| named.push(value));
        named.sort_unstable();
        named.dedup();
        let locate = |value: Value| {
            let (base, addend) = graph.base_of(value);
            let location = match (graph[base].op, exit.removed.iter().position(|removed| removed.object == base)) {
                (Operator::Const(bits, None), _) => Location::Const(bits),
                (Operator::Const(_, Some(symbol)), _) => Location::Symbol(symbol.key),
                (Operator::Region(_, Some(symbol)), _) => Location::Region(symbol.key),
                (Operator::Local(slot), _) => Location::Local(slot),
                (_, Some(recipe)) => Location::Made(recipe),
                _ if let Some((vector, index)) = graph.as_part(base) => {
                    let start = index * parts_of_kind(graph.kind(base)).size();
                    Location::InOperand(keep_alive(vector), start as u8)
                }
                _ => Location::Operand(keep_alive(base)),
            };
            (value, location, addend)
        };
        let values = named.drain(..).map(locate).collect();
        self.named = named;
        Site {
            offset: 0,
            reason: exit.reason,
            frame: self.frame(exit.state),
            subject: exit.subject,
            recipes: exit.removed.iter().map(|removed| recipe(graph, removed)).collect(),
            values,
        }
    }

    fn frame(&mut self, state: &FrameState) -> usize {
        let caller = state.caller.map(|caller| self.shared_frame(caller));
        let FrameState { method, pc, locals_offset, registers, .. } = *state;
        self.frames.push(SiteFrame { caller, method, pc, locals_offset, registers: registers.into() });
        self.frames.len() - 1
    }

    fn shared_frame(&mut self, state: &FrameState) -> usize {
        let address = std::ptr::from_ref(state).addr();
        if let Some(&index) = self.indices.get(&address) {
            return index;
        }
        let index = self.frame(state);
        self.indices.insert(address, index);
        index
    }
}

fn recipe(graph: &Graph, removed: &Removed) -> Recipe {
    let length = graph[removed.object].args.first().and_then(|&length| graph.bits(graph.resolve(length)));
    let storage = match graph[removed.object].op {
        Operator::New(made) => Storage::Heap { table: made.table.key, length: length.unwrap_or(0) as u32 },
        Operator::Local(slot) => Storage::Local(slot),
        op => unreachable!("{op:?} cannot be removed"),
    };
    Recipe { storage, fields: removed.fields.to_vec() }
}
