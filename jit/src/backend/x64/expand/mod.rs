//! Writes out selected code once its registers are known: the frame, moves and templates, then the slow paths.

mod control;
mod direct_calls;
mod frame;
mod lookups;
mod memory;
mod numbers;
mod operands;
mod vectors;

use interp_runtime::code::vector::Bits;

use super::abi::LEAF_ARGUMENTS;
use super::assemble::{Assembler, Line};
use super::inst::{Inst, Label, Rm};
use super::registers::Gpr;
use super::stubs::Stub;
use super::template::Template;
use crate::backend::allocate::{Allocation, Step};
use crate::backend::function::Function;
use crate::backend::jumps::AllocatedBlocks;
use crate::backend::operand::Home;
use crate::backend::{DirectCalls, FrameLayout, Site};
use crate::ir::Origin;

const LOOP_ALIGNMENT: usize = 16;

struct Expander<'a> {
    out: Assembler,
    /// What goes after all the blocks.
    slow_paths: Vec<Line>,
    frame: FrameLayout,
    direct_calls: &'a DirectCalls,
    float_words: usize,
    vector_constants: Vec<Bits>,
    /// For the template being written: where its operands are, its exit, and what it was made for.
    homes: &'a [Home],
    site: Option<Box<Site>>,
    origin: Option<Origin>,
    /// For the block being written.
    successors: Vec<Label>,
    likeliest: Option<Label>,
    /// The block that is written next, which needs no jump.
    next: Option<Label>,
}

/// Takes the sites out of `function`. `order` has each block, and whether a hot loop jumps back to it.
pub fn expand(
    function: &mut Function<Template>,
    allocation: &Allocation,
    order: &[(usize, bool)],
    frame: FrameLayout,
    direct_calls: &DirectCalls,
) -> Assembler {
    let mut e = Expander {
        out: Assembler::default(),
        slow_paths: Vec::new(),
        frame,
        direct_calls,
        float_words: function.flow.float_words,
        vector_constants: std::mem::take(&mut function.vector_constants),
        homes: &[],
        site: None,
        origin: None,
        successors: Vec::new(),
        likeliest: None,
        next: None,
    };
    e.out.lines.reserve(4 * function.insts.len());
    e.slow_paths.reserve(function.insts.len());
    let blocks = &function.flow.blocks;
    let allocated = AllocatedBlocks { blocks, allocation };
    let own_labels: Vec<_> = blocks.iter().map(|_| e.out.new_label()).collect();
    let labels: Vec<_> = (0..blocks.len()).map(|block| own_labels[allocated.destination(block)]).collect();
    let placements = allocated.placements(order);
    let mut is_copied = vec![false; blocks.len()];
    placements.iter().for_each(|placement| is_copied[placement.block] |= placement.is_copy);

    e.prologue(function.has_calls);
    for (position, placement) in placements.iter().enumerate() {
        let block = &blocks[placement.block];
        if placement.starts_loop {
            e.out.lines.push(Line::Align(LOOP_ALIGNMENT));
        }
        if !placement.is_copy {
            e.out.bind(labels[placement.block]);
        }
        e.successors.clear();
        e.successors.extend(block.successors.iter().map(|&to| labels[to]));
        e.likeliest = block.likeliest_successor.map(|to| labels[to]);
        e.next = placements.get(position + 1).map(|next| labels[next.block]);
        for &step in allocation.steps(placement.block) {
            match step {
                Step::Inst(index) => {
                    let inst = &mut function.insts[index];
                    e.come_from(inst.origin);
                    e.homes = &allocation.homes[function.flow.operand_range(index)];
                    e.site = if is_copied[placement.block] { inst.site.clone() } else { inst.site.take() };
                    e.template(inst.template);
                }
                Step::Move { from, to, class } => e.copy(from, to, class),
            }
        }
    }
    e.out.lines.append(&mut e.slow_paths);
    e.out
}

impl Expander<'_> {
    fn template(&mut self, template: Template) {
        use Template as T;
        self.clear_upper_halves_before(template);
        match template {
            T::Nothing => {}
            T::Constant { dst, bits } => self.constant(self.gpr(dst), bits),
            T::FloatConstant { dst, bits } => self.float_constant(self.xmm(dst), bits),
            T::SymbolValue { dst, symbol } => self.symbol_value(self.gpr(dst), symbol),
            T::RegionBase { dst } => self.region_base(self.gpr(dst)),
            T::LocalAddress { dst, kept } => self.local_address(self.gpr(dst), kept),

            T::Alu { op, width, dst, rhs, overflow } => self.alu(op, width, self.gpr(dst), rhs, overflow),
            T::Add { width, dst, lhs, rhs } => self.add(width, self.gpr(dst), self.gpr(lhs), rhs),
            T::Multiply { width, dst, src, factor, is_checked } => {
                self.multiply(width, self.gpr(dst), src, factor, is_checked);
            }
            T::Widening { op, width, operand, is_checked } => self.widening(op, width, self.gpr(operand), is_checked),
            T::ShiftByConstant { op, width, dst, count } => self.emit(Inst::ShiftImm(op, width, self.gpr(dst), count)),
            T::Shift { op, width, dst, src, count } => {
                let src = self.integer_input(src);
                self.emit(Inst::Shift(op, width, self.gpr(dst), src, self.gpr(count)));
            }
            T::Not { width, dst } => self.emit(Inst::Not(width, self.gpr(dst))),
            T::Negate { width, dst } => self.emit(Inst::Neg(width, self.gpr(dst))),
            T::CountBits { op, width, dst, src } => self.emit(Inst::CountBits(op, width, self.gpr(dst), self.gpr(src))),
            T::Extend { extension, dst, src } => {
                self.emit(Inst::Extend(extension, self.gpr(dst), Rm::Reg(self.gpr(src))))
            }
            T::LowHalf { dst, src, may_stay } => self.low_half(self.gpr(dst), self.gpr(src), may_stay),

            T::Float { op, precision, dst, lhs, rhs } => {
                let rhs = self.float_input(rhs);
                self.emit(Inst::Float(op, precision, self.xmm(dst), self.xmm(lhs), rhs));
            }
            T::MultiplyAdd { precision, dst, lhs, rhs } => {
                let rhs = self.float_input(rhs);
                self.emit(Inst::MultiplyAdd(precision, self.xmm(dst), self.xmm(lhs), rhs));
            }
            T::FloatUnary { op, precision, dst, src } => self.float_unary(op, precision, self.xmm(dst), self.xmm(src)),
            T::BitsToFloat { width, dst, src } => self.emit(Inst::BitsToFloat(width, self.xmm(dst), self.gpr(src))),
            T::FloatToBits { width, dst, src } => self.emit(Inst::FloatToBits(width, self.gpr(dst), self.xmm(src))),
            T::IntegerToFloat { precision, width, dst, src } => {
                self.integer_to_float(precision, width, self.xmm(dst), self.gpr(src));
            }
            T::FloatToInteger { precision, width, dst, src } => {
                self.float_to_integer(precision, width, self.gpr(dst), self.xmm(src));
            }
            T::Vector(template) => self.vector(template),

            T::AddressOf { dst, address } => self.address_of(self.gpr(dst), self.address(address)),
            T::Index { dst, base, index, scale } => self.index(self.gpr(dst), self.gpr(base), self.gpr(index), scale),
            T::Load { scalar, dst, address } => self.load(scalar, dst, self.address(address)),
            T::Store { size, address, src, barrier } => self.store(size, self.address(address), src, barrier),
            T::StoreFloat { precision, address, src } => {
                self.emit(Inst::StoreFloat(precision, self.address(address), self.xmm(src)));
            }
            T::Clear { base, size } => self.clear(self.gpr(base), size),
            T::Copy { to, from, size, barrier } => self.copy_block(self.gpr(to), self.gpr(from), size, barrier),
            T::CopyByLeaf { address, size } => {
                self.constant(LEAF_ARGUMENTS[2], size.into());
                self.call_leaf(address, [None; _], false);
            }
            T::Allocate { dst, allocation, length } => self.allocate(self.gpr(dst), allocation, length),
            T::StackAlloc { dst, size } => self.stack_alloc(self.gpr(dst), self.gpr(size)),

            T::FindMethod { dst, object, lookup, is_by_slot } => {
                self.find_method(self.gpr(dst), self.gpr(object), lookup, is_by_slot);
            }
            T::InstanceOf { dst, object, lookup } => self.instance_of(self.gpr(dst), self.gpr(object), lookup),
            T::FitsArray { dst, array, value } => self.fits_array(self.gpr(dst), self.gpr(array), self.gpr(value)),

            T::Compare { dst, test } => self.truth_of(self.gpr(dst), test),
            T::Select { width, dst, test, yes, no } => {
                self.select(width, self.gpr(dst), test, self.gpr(yes), self.gpr(no))
            }
            T::Guard(test) => self.guard(test),
            T::CountDown(count) => self.count_down(self.address(count)),
            T::Poll(word) => self.poll(word),

            T::Call(entry) => self.call(entry),
            T::CallLeaf { address, floats, gives_float } => self.call_leaf(address, floats, gives_float),
            T::Exit => self.call_at_site(Stub::Exit.cell()),
            T::Jump => self.jump_unless_next(self.successors[0]),
            T::Branch(test) => self.branch(test),
            T::Switch(index) => self.switch(self.gpr(index)),
            T::Return => self.return_to_caller(),
            T::TailCall => self.tail_call(),
        }
    }

    fn emit(&mut self, inst: Inst) {
        self.out.emit(inst);
    }

    /// An instruction that a pass made has no origin, and counts with the one before it.
    fn come_from(&mut self, origin: Option<Origin>) {
        self.origin = origin.or(self.origin);
        self.out.lines.extend(self.origin.map(Line::Origin));
    }

    /// Has `write` add to the slow paths, and gives the label of what it writes.
    fn out_of_line(&mut self, write: impl FnOnce(&mut Self)) -> Label {
        let label = self.out.new_label();
        std::mem::swap(&mut self.out.lines, &mut self.slow_paths);
        self.out.bind(label);
        self.come_from(None);
        write(self);
        std::mem::swap(&mut self.out.lines, &mut self.slow_paths);
        label
    }

    /// A label for code that runs if the fast path jumps there, and then goes on at the second label.
    fn detour(&mut self, write: impl FnOnce(&mut Self)) -> (Label, Label) {
        let back = self.out.new_label();
        let slow = self.out_of_line(|e| {
            write(e);
            e.emit(Inst::Jump(back));
        });
        (slow, back)
    }

    /// Where to jump to take the template's exit.
    fn exit(&mut self) -> Label {
        self.out_of_line(|e| e.call_at_site(Stub::Exit.cell()))
    }

    /// Calls, and records the template's exit at the return address.
    fn call_at_site(&mut self, target: Rm<Gpr>) {
        let mut site = self.site.take().expect("the template has an exit");
        self.place_values(&mut site);
        self.emit(Inst::Call(target));
        self.out.lines.push(Line::Site(site));
    }
}
