//! Saves the frames and recipes of a method's calls and exits. Most are never read back.

use interp_profiler::wire::{Malformed, Wire};
use interp_profiler::{wire_enums, wire_structs};
use interp_runtime::FaultKind;

use crate::backend::{Location, Recipe, Site, SiteFrame, SiteTable, Storage};
use crate::ir::{Key, LocalSlot, Reason, Value};

/// Each is saved as its index here. An invalid cast is saved as their count, and then its class.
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
    Reason::HeapFull,
];

pub(super) fn can_be_saved(site: &Site) -> bool {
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
