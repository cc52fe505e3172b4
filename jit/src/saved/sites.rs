//! Saves the frame states and recipes of a method's calls and exits. Most are never read back.

use std::rc::Rc;

use hashbrown::HashMap;
use interp_profiler::wire::{Malformed, Wire};
use interp_profiler::{wire_enums, wire_structs};
use interp_runtime::FaultKind;
use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::{Class, Method, Scalar};

use crate::backend::{Location, Recipe, Site, Storage};
use crate::ir::{FrameState, LocalSlot, Reason, Value};

/// Those that need no class. An invalid cast is saved as their count, plus the index of its class.
const REASONS: &[Reason] = &[
    Reason::Unreached,
    Reason::ProfiledReceiver,
    Reason::PredictedReceiver,
    Reason::HoistedCheck,
    Reason::Unprepared,
    Reason::Hot,
    Reason::Interpreted,
    Reason::Fault(FaultKind::NullReference),
    Reason::Fault(FaultKind::IndexOutOfRange),
    Reason::Fault(FaultKind::DivideByZero),
    Reason::Fault(FaultKind::Overflow),
    Reason::Fault(FaultKind::ArrayTypeMismatch),
    Reason::Helper,
    Reason::Throw { keeps_trace: false },
    Reason::Throw { keeps_trace: true },
    Reason::Interrupt,
    Reason::Call,
    Reason::Prepare,
];

struct SavedState {
    /// An earlier state.
    caller: Option<usize>,
    method: usize,
    pc: Pc,
    locals_offset: u32,
    registers: Vec<(Reg, Value)>,
}

/// With the index of each field's scalar.
type SavedRecipe = (Storage, Vec<(u32, usize, Value)>);

struct SavedSite {
    offset: u32,
    reason: usize,
    state: usize,
    subject: Option<Value>,
    recipes: Vec<SavedRecipe>,
    values: Vec<(Value, Location, i32)>,
}

wire_structs! {
    SavedState { caller, method, pc, locals_offset, registers }
    SavedSite { offset, reason, state, subject, recipes, values }
    LocalSlot { is_inlined, offset, size, is_adopted, is_pinned }
}

wire_enums! {
    Location "location" {
        0 Integer(register),
        1 Float(register),
        2 Stack(offset),
        3 Const(bits),
        4 Symbol(symbol),
        5 Region(symbol),
        6 Local(slot),
        7 Made(recipe),
        8 Operand(index),
    }
    Storage "storage" {
        0 Heap { table, length },
        1 Local(slot),
    }
}

impl Wire for Value {
    fn put(&self, to: &mut Vec<u8>) {
        self.index().put(to);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        u32::take(from).map(Self::at)
    }
}

/// What saved sites refer to by index.
#[derive(Default)]
pub(super) struct Mentioned {
    pub methods: Vec<Method>,
    pub classes: Vec<Class>,
}

fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

#[derive(Default)]
struct Writer {
    mentioned: Mentioned,
    states: Vec<SavedState>,
    /// Sites share the states of their callers.
    indices: HashMap<*const FrameState, usize>,
}

impl Writer {
    fn state(&mut self, state: &Rc<FrameState>) -> usize {
        if let Some(&index) = self.indices.get(&Rc::as_ptr(state)) {
            return index;
        }
        let caller = state.caller.as_ref().map(|caller| self.state(caller));
        let (method, registers) = (index_in(&mut self.mentioned.methods, state.method), state.registers.to_vec());
        self.states.push(SavedState { caller, method, pc: state.pc, locals_offset: state.locals_offset, registers });
        *self.indices.entry(Rc::as_ptr(state)).or_insert(self.states.len() - 1)
    }

    fn site(&mut self, site: &Site) -> Option<SavedSite> {
        let reason = match site.reason {
            Reason::InvalidCast(class) => REASONS.len() + index_in(&mut self.mentioned.classes, class),
            reason => REASONS.iter().position(|&known| known == reason)?,
        };
        let fields = |recipe: &Recipe| recipe.fields.iter().map(|&(at, it, value)| (at, it as usize, value)).collect();
        Some(SavedSite {
            offset: site.offset,
            reason,
            state: self.state(&site.state),
            subject: site.subject,
            recipes: site.recipes.iter().map(|recipe| (recipe.storage, fields(recipe))).collect(),
            values: site.values.clone(),
        })
    }
}

/// None if one has a reason that cannot be saved.
pub(super) fn write(sites: &[Site]) -> Option<(Vec<u8>, Mentioned)> {
    let (mut writer, mut bytes) = (Writer::default(), Vec::new());
    let sites: Vec<_> = sites.iter().map(|site| writer.site(site)).collect::<Option<_>>()?;
    (writer.states, sites).put(&mut bytes);
    Some((bytes, writer.mentioned))
}

pub(super) fn read(mut bytes: &[u8], mentioned: &Mentioned) -> Option<Vec<Site>> {
    let (saved_states, sites) = <(Vec<SavedState>, Vec<SavedSite>)>::take(&mut bytes).ok()?;
    let mut states: Vec<Rc<FrameState>> = Vec::with_capacity(saved_states.len());
    for SavedState { caller, method, pc, locals_offset, registers } in saved_states {
        let caller = if let Some(index) = caller { Some(states.get(index)?.clone()) } else { None };
        let (method, registers) = (*mentioned.methods.get(method)?, registers.into());
        // Only the optimizer asks which locals are live. Recipes fill them.
        states.push(Rc::new(FrameState { caller, method, pc, locals_offset, registers, locals: Box::default() }));
    }
    let recipe = |(storage, fields): SavedRecipe| {
        let fields = fields.into_iter().map(|(at, scalar, value)| Some((at, *Scalar::ALL.get(scalar)?, value)));
        Some(Recipe { storage, fields: fields.collect::<Option<_>>()? })
    };
    let site = |SavedSite { offset, reason, state, subject, recipes, values }| {
        let cast = || mentioned.classes.get(reason - REASONS.len()).map(|&class| Reason::InvalidCast(class));
        let (reason, state) = (REASONS.get(reason).copied().or_else(cast)?, states.get(state)?.clone());
        let recipes = recipes.into_iter().map(recipe).collect::<Option<_>>()?;
        Some(Site { offset, reason, state, subject, recipes, values })
    };
    sites.into_iter().map(site).collect()
}
