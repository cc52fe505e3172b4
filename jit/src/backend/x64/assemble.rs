//! A list of instructions with its labels and constants, and how that becomes bytes.

use dynasmrt::SimpleAssembler;
use interp_runtime::Symbol;
use interp_runtime::code::vector::Bits;

use super::encode::encode;
use super::inst::{Address, Imm, Inst, Label};
use super::shorten::{pad, shorten};
use crate::backend::{Relocation, Site};
use crate::ir::{Key, Origin};

/// `int3`, which lies where nothing should run.
const TRAP: u8 = 0xcc;

pub enum Line {
    Inst(Inst),
    Label(Label),
    Align(usize),
    /// What the instructions that follow were made for.
    Origin(Origin),
    /// The call just before is this site.
    Site(Box<Site>),
}

/// A constant that follows the code. All but a vector take eight bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pooled {
    Bits(u64),
    Symbol(Key<Symbol>),
    Vector(Bits),
}

#[derive(Default)]
pub struct Assembler {
    pub lines: Vec<Line>,
    label_count: u32,
    jump_tables: Vec<(Label, Vec<Label>)>,
    pool: Vec<(Label, Pooled)>,
}

#[derive(Default)]
pub struct Assembled {
    pub bytes: Vec<u8>,
    pub instructions_size: usize,
    pub relocations: Vec<Relocation>,
    pub origins: Vec<(u32, Origin)>,
    pub sites: Vec<Site>,
    labels: Vec<usize>,
    distances: Vec<Distance>,
}

/// Four bytes that are to hold how far a label is from some offset.
struct Distance {
    at: usize,
    from: usize,
    to: Label,
}

impl Assembler {
    pub fn emit(&mut self, inst: Inst) {
        self.lines.push(Line::Inst(inst));
    }

    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.lines.push(Line::Label(label));
    }

    pub fn pooled(&mut self, constant: Pooled) -> Address {
        if let Some(&(label, _)) = self.pool.iter().find(|&&(_, known)| known == constant) {
            return Address::Label(label);
        }
        let label = self.new_label();
        self.pool.push((label, constant));
        Address::Label(label)
    }

    /// Each entry takes eight bytes, and is the distance to its target from its own middle.
    pub fn jump_table(&mut self, targets: &[Label]) -> Address {
        if let Some(&(label, _)) = self.jump_tables.iter().find(|(_, known)| known == targets) {
            return Address::Label(label);
        }
        let label = self.new_label();
        self.jump_tables.push((label, targets.to_vec()));
        Address::Label(label)
    }

    pub fn assemble(self) -> Assembled {
        let mut out = Assembled { labels: vec![0; self.label_count as usize], ..Assembled::default() };
        out.bytes.reserve(4 * self.lines.len());
        let mut long_form = SimpleAssembler::new();
        for line in self.lines {
            match line {
                Line::Inst(inst) => out.instruction(inst, &mut long_form),
                Line::Label(label) => out.bind(label),
                Line::Align(alignment) => {
                    pad(out.bytes.len().next_multiple_of(alignment) - out.bytes.len(), &mut out.bytes)
                }
                Line::Origin(origin) => out.come_from(origin),
                Line::Site(site) => out.sites.push(Site { offset: out.bytes.len() as u32, ..*site }),
            }
        }
        out.instructions_size = out.bytes.len();
        out.bytes.resize(out.bytes.len().next_multiple_of(8), TRAP);
        for (label, targets) in self.jump_tables {
            out.bind(label);
            targets.into_iter().for_each(|target| out.table_entry(target));
        }
        for &(label, constant) in &self.pool {
            out.bind(label);
            out.constant(constant);
        }
        // An operation on 16 bytes reads past the last constant.
        if !self.pool.is_empty() {
            out.constant(Pooled::Bits(0));
        }
        for Distance { at, from, to } in std::mem::take(&mut out.distances) {
            let distance = out.offset_of(to) as i32 - from as i32;
            out.bytes[at..at + 4].copy_from_slice(&distance.to_le_bytes());
        }
        out
    }
}

impl Assembled {
    pub fn offset_of(&self, label: Label) -> usize {
        self.labels[label.0 as usize]
    }

    fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.bytes.len();
    }

    fn come_from(&mut self, origin: Origin) {
        if self.origins.last().is_none_or(|&(_, last)| last != origin) {
            self.origins.push((self.bytes.len() as u32, origin));
        }
    }

    fn instruction(&mut self, inst: Inst, long_form: &mut SimpleAssembler) {
        long_form.ops.clear();
        encode(long_form, inst);
        let displacement = shorten(inst, &long_form.ops, &mut self.bytes);
        let end = self.bytes.len();
        match inst.address().zip(displacement) {
            Some((Address::Label(to), at)) => self.distances.push(Distance { at, from: end, to }),
            Some((Address::Based { symbol: Some(symbol), .. }, at)) => self.relocate(at, symbol, false),
            _ => {}
        }
        match inst {
            Inst::Jump(to) | Inst::JumpIf(_, to) => self.distances.push(Distance { at: end - 4, from: end, to }),
            Inst::MovImm32(_, Imm::Symbol(symbol))
            | Inst::StoreImm(_, _, Imm::Symbol(symbol))
            | Inst::AluImm(.., Imm::Symbol(symbol)) => self.relocate(end - 4, symbol, false),
            Inst::MovAddress(_, symbol) => self.relocate(end - 8, symbol, true),
            _ => {}
        }
    }

    fn relocate(&mut self, at: usize, symbol: Key<Symbol>, is_wide: bool) {
        self.relocations.push(Relocation { offset: at as u32, symbol, is_wide });
    }

    /// Tables follow all the code, so each distance is negative, and its upper half all ones.
    fn table_entry(&mut self, to: Label) {
        let at = self.bytes.len();
        self.distances.push(Distance { at, from: at + 4, to });
        self.bytes.extend((-1i64).to_le_bytes());
    }

    fn constant(&mut self, constant: Pooled) {
        let bits = match constant {
            Pooled::Bits(bits) => bits,
            Pooled::Vector(bits) => return self.bytes.extend(bits.0),
            Pooled::Symbol(symbol) => {
                self.relocate(self.bytes.len(), symbol, true);
                0
            }
        };
        self.bytes.extend(bits.to_le_bytes());
    }
}
