//! The frames and recipes of a method's calls and exits, as bytes.
//!
//! Most are never read back, and they take a tenth of the memory this way. A site is unpacked by itself, when a frame that
//! waits there is first looked at. Saved code holds the same bytes.
//!
//! The bytes are the frames as one run, and then each site's offset and run. A frame is named by where it starts.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use interp_profiler::wire::{Malformed, Wire, put_bytes, take_bytes};
use interp_profiler::{wire_enums, wire_structs};
use interp_runtime::FaultKind;

use crate::backend::{Location, Recipe, Site, SiteFrame, SiteTable, Storage};
use crate::ir::{Key, LocalSlot, Reason, Value};

const IS_SOUND: &str = "this build has packed the sites, and saved code has a checksum";

pub struct PackedSites(Cow<'static, [u8]>);

pub struct UnpackedSite {
    pub site: Site,
    /// Innermost first.
    pub frames: Box<[SiteFrame]>,
}

impl PackedSites {
    pub fn of(SiteTable { frames, sites }: SiteTable) -> Self {
        let (mut part, mut starts) = (Vec::with_capacity(16 * frames.len()), Vec::with_capacity(frames.len()));
        for frame in frames {
            starts.push(part.len());
            SiteFrame { caller: frame.caller.map(|caller| starts[caller]), ..frame }.put(&mut part);
        }
        let mut bytes = Vec::with_capacity(3 * part.len());
        put_bytes(&part, &mut bytes);
        for site in sites {
            site.offset.put(&mut bytes);
            part.clear();
            Site { offset: 0, frame: starts[site.frame], ..site }.put(&mut part);
            put_bytes(&part, &mut bytes);
        }
        bytes.shrink_to_fit();
        Self(bytes.into())
    }

    /// For what [`bytes`](Self::bytes) gave in the same build.
    pub fn saved(bytes: &'static [u8]) -> Self {
        Self(bytes.into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The offset and the bytes of each site.
    fn sites(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let mut rest = self.bytes();
        take_bytes(&mut rest).expect(IS_SOUND);
        std::iter::from_fn(move || Some((u32::take(&mut rest).ok()?, take_bytes(&mut rest).ok()?)))
    }

    fn unpack(&self, (offset, mut bytes): (u32, &[u8])) -> UnpackedSite {
        let (site, frames) = (Site::take(&mut bytes).expect(IS_SOUND), take_bytes(&mut self.bytes()).expect(IS_SOUND));
        let frame_at = |start: usize| SiteFrame::take(&mut &frames[start..]).expect(IS_SOUND);
        let frames = std::iter::successors(Some(frame_at(site.frame)), |inner| inner.caller.map(frame_at)).collect();
        UnpackedSite { site: Site { offset, ..site }, frames }
    }

    /// Its sites share no frames.
    pub fn unpack_all(&self) -> SiteTable {
        let mut table = SiteTable { frames: Vec::new(), sites: Vec::new() };
        for UnpackedSite { site, frames } in self.sites().map(|packed| self.unpack(packed)) {
            table.sites.push(Site { frame: table.frames.len(), ..site });
            for frame in frames {
                table.frames.push(SiteFrame { caller: frame.caller.map(|_| table.frames.len() + 1), ..frame });
            }
        }
        table
    }
}

/// The sites of installed code.
pub struct LazySites {
    packed: PackedSites,
    /// Those that have been asked for, in order of offset.
    unpacked: RefCell<Vec<(u32, Rc<UnpackedSite>)>>,
}

impl LazySites {
    pub fn new(packed: PackedSites) -> Self {
        Self { packed, unpacked: RefCell::default() }
    }

    /// The one whose return address is at this offset of the code.
    pub fn at(&self, offset: u32) -> Option<Rc<UnpackedSite>> {
        let mut unpacked = self.unpacked.borrow_mut();
        let index = unpacked.partition_point(|&(other, _)| other < offset);
        if unpacked.get(index).is_none_or(|&(other, _)| other != offset) {
            let packed = self.packed.sites().find(|&(other, _)| other == offset)?;
            unpacked.insert(index, (offset, Rc::new(self.packed.unpack(packed))));
        }
        Some(unpacked[index].1.clone())
    }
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
    !matches!(site.reason, Reason::Stress | Reason::Alarm | Reason::Sample)
}

wire_structs! {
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
        if let Self::InvalidCast(class) = self {
            REASONS.len().put(to);
            return class.put(to);
        }
        REASONS.iter().position(|known| known == self).expect("each reason that the compiler gives is listed").put(to);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_unpacked_by_itself_with_the_frames_that_it_shares() {
        let frame = |caller, pc| SiteFrame {
            caller,
            method: Key::new(pc),
            pc,
            locals_offset: 0,
            registers: vec![(1, Value::at(300))],
        };
        let site = |offset, reason, frame| Site {
            offset,
            reason,
            frame,
            subject: None,
            recipes: Vec::new(),
            values: vec![(Value::at(300), Location::Stack(8), -4)],
        };
        let cast = Reason::InvalidCast(Key::new(7));
        let packed = PackedSites::of(SiteTable {
            frames: vec![frame(None, 10), frame(Some(0), 20), frame(Some(1), 30), frame(Some(0), 40)],
            sites: vec![site(5, Reason::Call, 2), site(900, cast, 3)],
        });
        let whole = packed.unpack_all();
        assert_eq!(
            whole.frames.iter().map(|it| it.caller).collect::<Vec<_>>(),
            [Some(1), Some(2), None, Some(4), None]
        );
        assert_eq!(whole.frames[whole.sites[1].frame].pc, 40);

        let sites = LazySites::new(packed);
        let pcs = |site: &UnpackedSite| site.frames.iter().map(|frame| frame.pc).collect::<Vec<_>>();
        let last = sites.at(900).unwrap();
        assert_eq!((last.site.offset, last.site.reason, pcs(&last)), (900, cast, vec![40, 10]));
        assert!(matches!(last.site.locate(Value::at(300)), (Location::Stack(8), -4)));
        assert_eq!(sites.unpacked.borrow().len(), 1);
        assert_eq!(pcs(&sites.at(5).unwrap()), [30, 20, 10]);
        assert!(Rc::ptr_eq(&last, &sites.at(900).unwrap()) && sites.at(6).is_none());
    }
}
