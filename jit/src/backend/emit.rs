//! Writes out selected code once its registers are known: frame, moves, instructions, then the slow paths.

use std::mem::offset_of;
use std::ops::{Deref, DerefMut};

use dynasmrt::{DynamicLabel, DynasmApi, dynasm};
use interp_runtime::memory::Context;
use regalloc2::{Allocation, Output, RegClass};

use super::abi::{CONTEXT, RDI, RSP, SCRATCH};
use super::encoder::{Alu, Cc, Encoder, Rm};
use super::jumps::Flow;
use super::select::{Address, Function, Operand, Source};
use super::spills::Step;
use super::stubs::Stub;
use super::{FrameLayout, Location, MachineCode, Site, Sites, Target};
use crate::ir::Origin;

/// Managed code leaves this much of the native stack unchecked for one frame.
const MAX_FRAME_SIZE: u32 = 64 << 10;
const LOOP_ALIGNMENT: usize = 16;
pub(super) const LOCALS_TOP: Rm = Rm::context(offset_of!(Context, locals_top));
pub(super) const LOCALS_LIMIT: Rm = Rm::context(offset_of!(Context, locals_limit));

type SlowPath = Box<dyn FnOnce(&mut Emitter)>;

/// What an instruction's closure writes itself with.
pub struct Emitter {
    encoder: Encoder,
    pub frame: FrameLayout,
    /// For the instruction being written: where its operands are, its exit, and its block's successors.
    allocations: Vec<Allocation>,
    site: Option<Site>,
    pub successors: Vec<DynamicLabel>,
    pub likeliest: Option<DynamicLabel>,
    /// The block that is written next, which needs no jump.
    pub next: Option<DynamicLabel>,
    slow_paths: Vec<(DynamicLabel, Option<Origin>, SlowPath)>,
    jump_tables: Vec<(DynamicLabel, Vec<DynamicLabel>)>,
    sites: Vec<Site>,
    origins: Vec<(u32, Origin)>,
}

impl Deref for Emitter {
    type Target = Encoder;

    fn deref(&self) -> &Encoder {
        &self.encoder
    }
}

impl DerefMut for Emitter {
    fn deref_mut(&mut self) -> &mut Encoder {
        &mut self.encoder
    }
}

pub fn emit(
    mut function: Function,
    allocation: &Output,
    steps: &[Vec<Step>],
    order: &[(usize, bool)],
    target: Target,
) -> Result<MachineCode, String> {
    let mut frame = FrameLayout { size: 0, reserves_locals: function.reserves_locals, target };
    // A call needs the stack aligned to 16, and the return address takes 8.
    frame.size = frame.spill_offset(allocation.num_spillslots) as u32 | if function.has_calls { 8 } else { 0 };
    if frame.size > MAX_FRAME_SIZE {
        return Err(format!("its frame would pass the limit of {MAX_FRAME_SIZE} bytes"));
    }
    let mut e = Emitter {
        encoder: Encoder::new(),
        frame,
        allocations: Vec::new(),
        site: None,
        successors: Vec::new(),
        likeliest: None,
        next: None,
        slow_paths: Vec::new(),
        jump_tables: Vec::new(),
        sites: Vec::new(),
        origins: Vec::new(),
    };
    e.symbols = std::mem::take(&mut function.symbols);
    let flow = Flow { function: &function, steps };
    let own_labels: Vec<_> = steps.iter().map(|_| e.label()).collect();
    let labels: Vec<_> = (0..steps.len()).map(|block| own_labels[flow.destination(block)]).collect();
    let placements = flow.placements(order);
    let mut is_copied = vec![false; steps.len()];
    placements.iter().for_each(|placement| is_copied[placement.block] |= placement.is_copy);

    e.prologue(function.has_calls);
    for (position, placement) in placements.iter().enumerate() {
        let block = &function.blocks[placement.block];
        e.align(if placement.starts_loop { LOOP_ALIGNMENT } else { 1 });
        if !placement.is_copy {
            e.bind(labels[placement.block]);
        }
        e.successors = block.successors.iter().map(|to| labels[to.index()]).collect();
        e.likeliest = block.likeliest_successor.map(|to| labels[to.index()]);
        e.next = placements.get(position + 1).map(|next| labels[next.block]);
        for &step in &steps[placement.block] {
            match step {
                Step::Inst(index) => {
                    let inst = &mut function.insts[index.index()];
                    e.come_from(inst.origin);
                    e.allocations.clear();
                    e.allocations.extend(allocation.inst_allocs(index));
                    let site = if is_copied[placement.block] { inst.site.clone() } else { inst.site.take() };
                    e.site = site.map(|site| e.place_values(*site));
                    (inst.write)(&mut e);
                }
                Step::Move { from, to } => e.copy(from, to),
            }
        }
    }
    while !e.slow_paths.is_empty() {
        for (label, origin, write) in std::mem::take(&mut e.slow_paths) {
            e.bind(label);
            e.come_from(origin);
            write(&mut e);
        }
    }
    let instructions_size = e.offset();
    for (table, targets) in std::mem::take(&mut e.jump_tables) {
        e.asm.align(8, 0xcc);
        e.bind(table);
        for target in targets {
            // Tables follow all the code, so each distance is negative.
            e.relative(target);
            e.asm.push_i32(-1);
        }
    }
    let ((bytes, symbols, relocations), sites) = (e.encoder.finish()?, e.sites);
    let (sites, symbols) = (Sites::new(Box::new(|| sites)), symbols.into_entries());
    Ok(MachineCode { bytes, instructions_size, frame, sites, symbols, relocations, origins: e.origins })
}

impl Emitter {
    /// With no room on a stack, or on an interrupt, the call goes to the interpreter instead, which stops the program.
    fn prologue(&mut self, has_calls: bool) {
        let (frame, target) = (self.frame, self.frame.target);
        let checks_locals = frame.reserves_locals && !target.is_loop_entry;
        if (has_calls || checks_locals) && !target.is_loop_entry {
            let overflow = self.out_of_line(|e| e.jump_to(Stub::Interpret.cell()));
            self.alu(Alu::Cmp, true, RSP, Rm::context(offset_of!(Context, alarm.entry_limit)));
            self.jump_if(Cc::BELOW, overflow);
            if checks_locals {
                self.mov(true, SCRATCH, LOCALS_TOP);
                self.alu_immediate(
                    Alu::Add,
                    true,
                    Rm::Reg(SCRATCH),
                    (target.locals_size + target.inlined_locals_size) as i32,
                );
                self.alu(Alu::Cmp, true, SCRATCH, LOCALS_LIMIT);
                self.jump_if(Cc::ABOVE, overflow);
            }
        }
        if frame.size > 0 {
            self.alu_immediate(Alu::Sub, true, Rm::Reg(RSP), frame.size as i32);
        }
        if !frame.reserves_locals {
            return;
        }
        let mut save = |(word, _), from| {
            self.mov(true, SCRATCH, from);
            self.store(8, Rm::at(RSP, word), SCRATCH);
        };
        let mut reserved = target.inlined_locals_size;
        if target.is_loop_entry {
            let interpreted = |index| {
                if target.has_locals_block {
                    Rm::at(RDI, 8 * (target.register_count + index) as i32)
                } else {
                    LOCALS_TOP
                }
            };
            save(frame.own_locals(), interpreted(0));
            save(FrameLayout::LOCALS_TOP_AFTER, interpreted(1));
            save(frame.inlined_locals(), LOCALS_TOP);
        } else {
            save(frame.own_locals(), LOCALS_TOP);
            reserved += target.locals_size;
        }
        self.alu_immediate(Alu::Add, true, LOCALS_TOP, reserved as i32);
    }

    pub fn epilogue(&mut self) {
        self.leave_frame();
        dynasm!(self.asm ; .arch x64 ; ret);
    }

    pub fn leave_frame(&mut self) {
        let frame = self.frame;
        if frame.reserves_locals {
            self.mov(true, SCRATCH, Rm::at(RSP, FrameLayout::LOCALS_TOP_AFTER.0));
            self.store(8, LOCALS_TOP, SCRATCH);
        }
        if frame.size > 0 {
            self.alu_immediate(Alu::Add, true, Rm::Reg(RSP), frame.size as i32);
        }
    }

    fn origin(&self) -> Option<Origin> {
        self.origins.last().map(|&(_, origin)| origin)
    }

    /// An instruction that a pass made has no origin, and counts with the one before it.
    fn come_from(&mut self, origin: Option<Origin>) {
        if let Some(origin) = origin.filter(|_| origin != self.origin()) {
            self.origins.push((self.offset() as u32, origin));
        }
    }

    fn place(&self, allocation: Allocation) -> Rm {
        match allocation.as_stack() {
            Some(slot) => Rm::at(RSP, self.frame.spill_offset(slot.index())),
            None => Rm::Reg(allocation.as_reg().expect("every operand is allocated").hw_enc() as u8),
        }
    }

    fn copy(&mut self, from: Allocation, to: Allocation) {
        let is_float =
            [from, to].iter().any(|end| end.as_reg().is_some_and(|register| register.class() == RegClass::Float));
        match (self.place(from), self.place(to)) {
            (from, Rm::Reg(to)) if is_float => self.load_float(true, to, from),
            (from, Rm::Reg(to)) => self.mov(true, to, from),
            (Rm::Reg(from), to) if is_float => self.store_float(true, to, from),
            (Rm::Reg(from), to) => self.store(8, to, from),
            _ => unreachable!("the allocator moves between spill slots by way of a register"),
        }
    }

    fn place_values(&self, mut site: Site) -> Site {
        for (_, location, _) in &mut site.values {
            let Location::Operand(index) = *location else { continue };
            *location = match (self.allocations[index].as_reg(), self.allocations[index].as_stack()) {
                (Some(register), _) if register.class() == RegClass::Float => Location::Float(register.hw_enc() as u8),
                (Some(register), _) => Location::Integer(register.hw_enc() as u8),
                (None, slot) => {
                    Location::Stack(self.frame.spill_offset(slot.expect("every operand is allocated").index()))
                }
            };
        }
        site
    }

    /// The register of an operand that was asked to be in one.
    pub fn reg(&self, operand: Operand) -> u8 {
        self.allocations[operand.0].as_reg().expect("the operand is constrained to a register").hw_enc() as u8
    }

    pub fn address(&self, address: Address) -> Rm {
        let index = address.index.map(|(index, scale)| (self.reg(index), scale));
        Rm::Mem {
            base: address.base.map_or(CONTEXT, |base| self.reg(base)),
            index,
            offset: address.offset,
            symbol: address.symbol,
        }
    }

    pub fn rm(&self, source: Source) -> Rm {
        match source {
            Source::Operand(operand) => self.place(self.allocations[operand.0]),
            Source::Memory(address) => self.address(address),
            Source::Pool(bits) => Rm::Pool(bits),
            Source::PooledSymbol(symbol) => Rm::PooledSymbol(symbol),
        }
    }

    /// Code that is written after all the blocks.
    pub fn out_of_line(&mut self, write: impl FnOnce(&mut Self) + 'static) -> DynamicLabel {
        let label = self.label();
        self.slow_paths.push((label, self.origin(), Box::new(write)));
        label
    }

    /// A label for code that runs if the fast path jumps there, and then goes on at the second label.
    pub fn detour(&mut self, write: impl FnOnce(&mut Self) + 'static) -> (DynamicLabel, DynamicLabel) {
        let back = self.label();
        let slow = self.out_of_line(move |e| {
            write(e);
            e.jump(back);
        });
        (slow, back)
    }

    /// Where to jump to take the instruction's exit.
    pub fn exit(&mut self) -> DynamicLabel {
        let site = self.site.take();
        self.out_of_line(|e| {
            e.site = site;
            e.call_at_site(Stub::Exit.cell());
        })
    }

    /// Calls, and records the instruction's exit at the return address.
    pub fn call_at_site(&mut self, target: Rm) {
        self.call(target);
        let site = self.site.take().expect("the instruction has an exit");
        self.sites.push(Site { offset: self.offset() as u32, ..site });
    }

    /// Jumps to the successor that a register names, or to the last.
    pub fn jump_by_table(&mut self, index: u8) {
        let (&default, cases) = self.successors.split_last().expect("a switch has a default");
        let (count, cases) = (cases.len() as i32, cases.to_vec());
        let shared = self.jump_tables.iter().find(|(_, targets)| *targets == cases).map(|&(table, _)| table);
        let table = shared.unwrap_or_else(|| self.label());
        self.jump_tables.extend(shared.is_none().then_some((table, cases)));
        self.alu_immediate(Alu::Cmp, false, Rm::Reg(index), count);
        self.jump_if(Cc::ABOVE_OR_EQUAL, default);
        // Each entry is the distance from its own middle, so one register is enough.
        self.lea_label(SCRATCH, table);
        self.lea(true, SCRATCH, Rm::indexed(SCRATCH, index, 8, 4));
        self.alu(Alu::Add, true, SCRATCH, Rm::at(SCRATCH, -4));
        self.jump_to(Rm::Reg(SCRATCH));
    }

    pub fn jump_unless_next(&mut self, label: DynamicLabel) {
        if self.next != Some(label) {
            self.jump(label);
        }
    }
}
