//! The frames and recipes of a method's calls and exits, as bytes.
//!
//! Most are never read back, and they take a tenth of the memory this way. Saved code holds the same bytes.

use std::cell::LazyCell;

use interp_profiler::wire::{Malformed, Wire};
use interp_profiler::{wire_enums, wire_structs};
use interp_runtime::FaultKind;

use crate::backend::{Location, Recipe, Site, SiteFrame, SiteTable, Storage};
use crate::ir::{Key, LocalSlot, Reason, Value};

/// A method's sites are unpacked when the first is needed.
pub type LazySites = LazyCell<SiteTable, Box<dyn FnOnce() -> SiteTable + Send>>;

pub fn pack(table: SiteTable) -> LazySites {
    if !table.sites.iter().all(can_be_packed) {
        return LazySites::new(Box::new(|| table));
    }
    let mut bytes = Vec::new();
    table.put(&mut bytes);
    let bytes = bytes.into_boxed_slice();
    LazySites::new(Box::new(move || SiteTable::take(&mut &*bytes).expect("this process has packed them")))
}

/// Each is written as its index here. An invalid cast is written as their count, and then its class.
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
    Reason::Stress,
    Reason::Alarm,
    Reason::HeapFull,
    Reason::Sample,
];

pub fn can_be_saved(site: &Site) -> bool {
    can_be_packed(site) && !matches!(site.reason, Reason::Stress | Reason::Alarm | Reason::Sample)
}

fn can_be_packed(site: &Site) -> bool {
    matches!(site.reason, Reason::InvalidCast(_)) || REASONS.contains(&site.reason)
}

wire_structs! {
    SiteTable { frames, sites }
    SiteFrame { caller, method, pc, locals_offset, registers }
    Site { offset, reason, frame, subject, recipes, values }
    Recipe { storage, fields }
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
        9 InVector(register, start),
        10 InOperand(index, start),
    }
    Storage "storage" {
        0 Heap { table, length },
        1 Local(slot),
    }
}

impl Wire for Reason {
    fn put(&self, to: &mut Vec<u8>) {
        REASONS.iter().position(|known| known == self).unwrap_or(REASONS.len()).put(to);
        if let Self::InvalidCast(class) = self {
            class.put(to);
        }
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        match REASONS.get(usize::take(from)?) {
            Some(&reason) => Ok(reason),
            None => Key::take(from).map(Self::InvalidCast),
        }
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

impl<T> Wire for Key<T> {
    fn put(&self, to: &mut Vec<u8>) {
        self.0.put(to);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        u32::take(from).map(Self::new)
    }
}
