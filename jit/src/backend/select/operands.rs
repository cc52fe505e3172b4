//! Declares the operands of the instruction being selected.
//!
//! Constants and the addresses of locals have no lasting register: each use makes them afresh, as regalloc2 cannot.

use hashbrown::HashMap;
use interp_runtime::world::Kind;
use regalloc2::{OperandConstraint, OperandKind, OperandPos, PReg, RegClass, VReg};

use super::Selector;
use crate::backend::abi::{CONTEXT, RSP};
use crate::backend::encoder::{Alu, Immediate, Rm};
use crate::backend::{Location, Recipe, Site, Storage, SymbolId, allocate};
use crate::ir::{Memory, Op, Symbol, Value};

/// An index among an instruction's operands.
#[derive(Clone, Copy)]
pub struct Operand(pub usize);

#[derive(Clone, Copy)]
pub struct Address {
    /// None is the shared region.
    pub base: Option<Operand>,
    pub index: Option<(Operand, u8)>,
    pub offset: i32,
    pub symbol: Option<SymbolId>,
}

/// Something that can be an instruction's register-or-memory operand.
#[derive(Clone, Copy)]
pub enum Source {
    Operand(Operand),
    Memory(Address),
    Pool(u64),
    PooledSymbol(SymbolId),
}

fn class_of(kind: Kind) -> RegClass {
    if kind.is_float() { RegClass::Float } else { RegClass::Int }
}

pub fn physical(kind: Kind, number: u8) -> PReg {
    if kind.is_float() { allocate::float(number) } else { allocate::integer(number) }
}

impl Selector<'_> {
    pub(super) fn new_register(&mut self, kind: Kind) -> VReg {
        self.function.register_count += 1;
        VReg::new(self.function.register_count - 1, class_of(kind))
    }

    pub(super) fn register_of(&mut self, value: Value) -> VReg {
        let register = self.registers[value.index()].unwrap_or_else(|| self.new_register(self.graph.kind(value)));
        *self.registers[value.index()].insert(register)
    }

    pub(super) fn add(&mut self, operand: regalloc2::Operand) -> Operand {
        self.pending.push(operand);
        Operand(self.pending.len() - 1)
    }

    /// A register that holds the value now, which may take an instruction ahead of the one being put together.
    pub(super) fn materialize(&mut self, value: Value) -> VReg {
        let (op, kind) = (self.graph[value].op, self.graph.kind(value));
        if !matches!(op, Op::Const(..) | Op::Region(..) | Op::Local(_)) && !self.is_deferred[value.index()] {
            return self.register_of(value);
        }
        let interrupted = (std::mem::take(&mut self.pending), std::mem::take(&mut self.clobbers), self.site.take());
        self.registers[value.index()] = None;
        match op {
            Op::Const(..) | Op::Region(..) | Op::Local(_) => self.make_afresh(value, op, kind),
            _ => self.load(value),
        }
        (self.pending, self.clobbers, self.site) = interrupted;
        self.register_of(value)
    }

    fn make_afresh(&mut self, value: Value, op: Op, kind: Kind) {
        let symbol = self.symbol_of(value);
        self.function.reserves_locals |= matches!(op, Op::Local(_));
        let dst = self.def(value);
        self.push(move |e| {
            let dst = e.reg(dst);
            match (op, symbol) {
                (Op::Const(..), Some(symbol)) => e.mov_symbol(dst, symbol),
                (_, Some(symbol)) => e.lea(true, dst, Rm::in_region(symbol, None)),
                (Op::Const(bits, _), _) if kind.is_float() => e.load_float(true, dst, Rm::Pool(bits)),
                (Op::Const(bits, _), _) => e.mov_immediate(dst, bits),
                (Op::Local(slot), _) => {
                    let (word, offset) = e.frame.local(slot);
                    e.mov(true, dst, Rm::at(RSP, word));
                    if offset > 0 {
                        e.alu_immediate(Alu::Add, true, Rm::Reg(dst), offset as i32);
                    }
                }
                _ => e.mov(true, dst, Rm::Reg(CONTEXT)),
            }
        });
    }

    pub(super) fn symbol(&mut self, symbol: Symbol, value: u64) -> SymbolId {
        self.function.symbols.add(symbol, value)
    }

    fn symbol_of(&mut self, value: Value) -> Option<SymbolId> {
        match self.graph[value].op {
            Op::Const(bits, Some(symbol)) => Some(self.symbol(symbol, bits)),
            Op::Region(offset, Some(symbol)) => Some(self.symbol(symbol, offset.into())),
            _ => None,
        }
    }

    pub(super) fn reg(&mut self, value: Value) -> Operand {
        let register = self.materialize(value);
        self.add(regalloc2::Operand::reg_use(register))
    }

    /// For a value that is still needed after the instruction has begun to write.
    pub(super) fn lasting_reg(&mut self, value: Value) -> Operand {
        let register = self.materialize(value);
        self.add(regalloc2::Operand::reg_use_at_end(register))
    }

    pub(super) fn fixed_reg(&mut self, value: Value, number: u8) -> Operand {
        let register = self.materialize(value);
        self.add(regalloc2::Operand::reg_fixed_use(register, physical(self.graph.kind(value), number)))
    }

    pub(super) fn def(&mut self, value: Value) -> Operand {
        let register = self.register_of(value);
        self.add(regalloc2::Operand::reg_def(register))
    }

    /// A result that shares no register with any input.
    pub(super) fn early_def(&mut self, value: Value) -> Operand {
        let register = self.register_of(value);
        self.add(regalloc2::Operand::reg_def_at_start(register))
    }

    /// A result that overwrites `input`.
    pub(super) fn def_over(&mut self, value: Value, input: Value) -> Operand {
        let (input, register) = (self.reg(input), self.register_of(value));
        self.add(regalloc2::Operand::reg_reuse_def(register, input.0))
    }

    pub(super) fn fixed_def(&mut self, value: Value, number: u8) {
        let (register, physical) = (self.register_of(value), physical(self.graph.kind(value), number));
        self.clobbers.remove(physical);
        self.add(regalloc2::Operand::reg_fixed_def(register, physical));
    }

    /// A constant that an instruction can hold in 32 bits.
    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        self.graph.integer(value)?.try_into().ok()
    }

    /// The same, for the instructions that can also hold a symbol.
    pub(super) fn immediate_or_symbol(&mut self, value: Value) -> Option<Immediate> {
        match self.graph[value].op {
            Op::Const(bits, Some(symbol)) if !symbol.is_address() => Some(Immediate::Symbol(self.symbol(symbol, bits))),
            _ => self.immediate(value).map(Immediate::Number),
        }
    }

    pub(super) fn source(&mut self, value: Value) -> Source {
        match self.graph[value].op {
            Op::Const(bits, _) => self.symbol_of(value).map_or(Source::Pool(bits), Source::PooledSymbol),
            _ if self.is_deferred[value.index()] => Source::Memory(self.address_read_by(value)),
            _ => {
                let register = self.materialize(value);
                Source::Operand(self.add(regalloc2::Operand::any_use(register)))
            }
        }
    }

    /// For an instruction that has an immediate too, which a pool operand does not allow.
    pub(super) fn source_outside_pool(&mut self, value: Value) -> Source {
        if self.graph.floats(value) { Source::Operand(self.reg(value)) } else { self.source(value) }
    }

    pub(super) fn address_read_by(&mut self, load: Value) -> Address {
        match self.graph[load].op {
            Op::Load(memory) => self.address(load, memory),
            _ => self.based(self.graph[load].args[0], 0),
        }
    }

    pub(super) fn address(&mut self, inst: Value, memory: Memory) -> Address {
        let args = &self.graph[inst].args;
        let index = (memory.scale != 0).then(|| (self.reg(args[1]), memory.scale));
        Address { index, ..self.based(args[0], memory.offset) }
    }

    pub(super) fn based(&mut self, base: Value, offset: i32) -> Address {
        match self.graph[base].op {
            Op::Region(..) => Address { base: None, index: None, offset, symbol: self.symbol_of(base) },
            _ => Address { base: Some(self.reg(base)), index: None, offset, symbol: None },
        }
    }

    /// Keeps what the instruction's exit needs alive past the instruction, anywhere that the allocator likes.
    pub(super) fn keep_exit(&mut self, inst: Value) {
        let graph = self.graph;
        let exit = graph[inst].exit.as_deref().expect("the instruction has an exit");
        let mut named: Vec<Value> = exit.values().collect();
        named.sort_unstable();
        named.dedup();
        let mut operands = HashMap::new();
        let mut locate = |value: Value| {
            let (base, addend) = graph.base_of(value);

            let location = match (graph[base].op, exit.removed.iter().position(|removed| removed.object == base)) {
                (Op::Const(bits, _), _) => self.symbol_of(base).map_or(Location::Const(bits), Location::Symbol),
                (Op::Region(offset, Some(symbol)), _) => Location::Region(self.symbol(symbol, offset.into())),
                (Op::Local(slot), _) => Location::Local(slot),
                (_, Some(recipe)) => Location::Made(recipe),
                _ => *operands.entry(base).or_insert_with(|| {
                    let operand = regalloc2::Operand::new(
                        self.register_of(base),
                        OperandConstraint::Any,
                        OperandKind::Use,
                        OperandPos::Late,
                    );
                    Location::Operand(self.add(operand).0)
                }),
            };
            (value, location, addend)
        };
        let values = named.into_iter().map(&mut locate).collect();
        let recipe = |removed: &crate::ir::Removed| {
            let length = graph[removed.object].args.first().and_then(|&length| graph.bits(graph.resolve(length)));
            let storage = match graph[removed.object].op {
                Op::New(made) => Storage::Heap {
                    table: self.symbol(Symbol::Table(made.class), made.table.into()),
                    length: length.unwrap_or(0) as u32,
                },
                Op::Local(slot) => Storage::Local(slot),
                op => unreachable!("{op:?} cannot be removed"),
            };
            Recipe { storage, fields: removed.fields.clone() }
        };
        let (reason, state, subject, recipes) =
            (exit.reason, exit.state.clone(), exit.subject, exit.removed.iter().map(recipe).collect());
        self.site = Some(Box::new(Site { offset: 0, reason, state, subject, recipes, values }));
    }
}
