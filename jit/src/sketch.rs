//! A method's basic blocks, with what the cost model and the builder ask of each.
//!
//! Both look at a method several times on its way to being compiled, and most of a large method has never run. With a
//! sketch, each look reads the profile's counts and none of the ops.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::HashMap;
use interp_profiler::{BranchProfile, Workload};
use interp_runtime::code::effects::Flow;
use interp_runtime::code::{Callee, Code, Op, Pc};
use smallvec::{SmallVec, smallvec};

/// A call and its return take as long as this many simple ops.
const CALL_WORK: u32 = 6;
/// A callee with up to this many ops counts with its caller, which would inline it.
const INLINED_OPS: usize = 24;
/// A virtual or delegate call grows into checks and several callees, so its size is this many ops.
const DISPATCH_SIZE: u32 = 8;
/// Once the sketches have this many blocks in all, they are dropped. Few are wanted again by then.
const MAX_KEPT_BLOCKS: usize = 6000;

/// How often each block has run.
pub type Counts = SmallVec<[u64; 32]>;

pub struct Sketch {
    code: &'static Code,
    pub blocks: Box<[SketchedBlock]>,
    /// Those of all the blocks, in the order of [`Op::successors`].
    successors: Box<[u32]>,
}

pub struct SketchedBlock {
    pub start: Pc,
    pub end: Pc,
    first_successor: u32,
    successor_count: u32,
    /// The index of the first of its last op's branch profiles.
    first_profile: u32,
    ending: Ending,
    /// These are 0 until they are known for good.
    size: Cell<u32>,
    work: Cell<u32>,
}

/// The interpreter counts branches and backward jumps. The other edges' counts follow from those.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Uncounted,
    /// Each successor has a profile of its own.
    Counted,
    /// One profile counts both ways.
    Branch,
}

impl Sketch {
    /// A block begins at `start` too.
    fn of(code: &'static Code, start: Pc) -> Self {
        // First 1 for each op that starts a block, and then the index of each such op's block.
        let mut block_at: SmallVec<[u32; 128]> = smallvec![0; code.ops.len() + 1];
        (block_at[0], block_at[start as usize], block_at[code.ops.len()]) = (1, 1, 1);
        for (pc, op) in code.ops.iter().enumerate().filter(|(_, op)| !matches!(op.effects().flow, Flow::Continues)) {
            op.targets().iter().for_each(|&target| block_at[target as usize] = 1);
            block_at[pc + 1] = 1;
        }
        let mut starts = SmallVec::<[Pc; 64]>::new();
        for (pc, entry) in (0..).zip(&mut block_at).filter(|(_, entry)| **entry == 1) {
            *entry = starts.len() as u32;
            starts.push(pc);
        }
        let (mut successors, mut profiles) = (SmallVec::<[u32; 64]>::new(), 0);
        let block = |bounds: &[Pc]| {
            let (start, end, first_successor, first_profile) =
                (bounds[0], bounds[1], successors.len() as u32, profiles);
            let last = &code.ops[end as usize - 1];
            last.successors(end - 1).for_each(|pc| successors.push(block_at[pc as usize]));
            profiles += last.branch_profile_count() as u32;
            let ending = match *last {
                Op::Branch { .. } => Ending::Branch,
                Op::Jump { target } if target < end => Ending::Counted,
                Op::Switch { .. } => Ending::Counted,
                _ => Ending::Uncounted,
            };
            let (successor_count, size, work) = (successors.len() as u32 - first_successor, Cell::new(0), Cell::new(0));
            SketchedBlock { start, end, first_successor, successor_count, first_profile, ending, size, work }
        };
        let blocks = starts.windows(2).map(block).collect();
        debug_assert_eq!(profiles as usize, code.profile.branches.len());
        Self { code, blocks, successors: successors[..].into() }
    }

    /// The index of the block that starts at `pc`, if one does.
    pub fn block_at(&self, pc: Pc) -> Option<usize> {
        self.blocks.binary_search_by_key(&pc, |block| block.start).ok()
    }

    fn ops(&self, block: &SketchedBlock) -> &'static [Op] {
        &self.code.ops[block.start as usize..block.end as usize]
    }

    /// Each successor, with how often the block has led to it. `runs` is how often the block has run.
    #[inline]
    pub fn edges(&self, block: &SketchedBlock, runs: u64) -> impl Iterator<Item = (usize, u64)> {
        let successors = &self.successors[block.first_successor as usize..][..block.successor_count as usize];
        let profiles: &[BranchProfile] = &self.code.profile.branches[block.first_profile as usize..];
        let count = move |position: usize| match block.ending {
            Ending::Uncounted => runs,
            Ending::Branch if position == 1 => profiles[0].skipped.get(),
            Ending::Branch | Ending::Counted => profiles[position].taken.get(),
        };
        successors.iter().enumerate().map(move |(position, &to)| (to as usize, count(position)))
    }

    pub fn counts(&self) -> Counts {
        let mut counts: Counts = smallvec![0; self.blocks.len()];
        let arrivals = &mut counts[..];
        if let Some(first) = arrivals.first_mut() {
            *first = self.code.profile.calls.get();
        }
        for block in self.blocks.iter().filter(|block| block.ending != Ending::Uncounted) {
            self.edges(block, 0).for_each(|(to, count)| arrivals[to] += count);
        }
        // These lead only forward.
        for (index, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.ending == Ending::Uncounted) {
            self.edges(block, arrivals[index]).for_each(|(to, count)| arrivals[to] += count);
        }
        counts
    }

    /// The blocks that have run, each with how often.
    fn blocks_that_ran(&self) -> impl Iterator<Item = (&SketchedBlock, u64)> {
        self.blocks.iter().zip(self.counts()).filter(|&(_, runs)| runs > 0)
    }

    /// The ops that would be compiled for a block.
    pub fn size_of(&self, block: &SketchedBlock) -> usize {
        let size = self.sum(block, &block.size, |op| if op.is_dispatch() { (DISPATCH_SIZE, true) } else { (1, true) });
        size as usize
    }

    /// The ops that a call has reached with no exception on the way. No compile for calls can leave them out.
    pub fn size_that_ran(&self) -> usize {
        let mut is_reached: SmallVec<[bool; 64]> = smallvec![false; self.blocks.len()];
        let (mut pending, counts): (SmallVec<[usize; 16]>, _) = (smallvec![0], self.counts());
        let mut size = 0;
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                let block = &self.blocks[index];
                size += self.size_of(block);
                pending.extend(self.edges(block, counts[index]).filter(|&(_, count)| count > 0).map(|(to, _)| to));
            }
        }
        size
    }

    /// The work of running a block once.
    fn work_of(&self, block: &SketchedBlock) -> u64 {
        let work = self.sum(block, &block.work, |op| {
            let Op::Call(call) = op else { return (1, true) };
            let Callee::Direct(callee) = call.callee else { return (CALL_WORK, true) };
            match callee.code().map(|code| code.ops.len()) {
                Some(count) if count <= INLINED_OPS => (CALL_WORK + count as u32, true),
                count => (CALL_WORK, count.is_some()),
            }
        });
        work.into()
    }

    /// Adds up what `measure` gives for the ops that are not settled. It also says whether that can no longer change.
    #[inline]
    fn sum(&self, block: &SketchedBlock, known: &Cell<u32>, measure: impl Fn(&Op) -> (u32, bool)) -> u32 {
        if known.get() != 0 {
            return known.get();
        }
        let (mut sum, mut is_lasting) = (0, true);
        for op in self.ops(block).iter().filter(|op| !op.is_settled()) {
            let (amount, is_final) = measure(op);
            sum += amount;
            is_lasting &= is_final && !matches!(op, Op::Initialize { .. });
        }
        if is_lasting {
            known.set(sum);
        }
        sum
    }

    /// What the interpreter has done in the method.
    pub fn workload(&self) -> Workload {
        let mut workload = Workload::default();
        for (block, runs) in self.blocks_that_ran() {
            let work = self.work_of(block);
            workload.done = workload.done.saturating_add(runs.saturating_mul(work));
            workload.size += work;
        }
        workload
    }

    /// How often the interpreter has gone round any of the method's loops.
    pub fn loop_turns(&self) -> u64 {
        let turns = |(from, block): (usize, &SketchedBlock)| -> u64 {
            self.edges(block, 0).filter(|&(to, _)| to <= from).map(|(_, count)| count).sum()
        };
        self.blocks.iter().enumerate().map(turns).sum()
    }
}

/// The sketches that have lately been asked for, by the address of their code.
#[derive(Default)]
pub struct Sketches {
    kept: RefCell<HashMap<usize, Rc<Sketch>>>,
    kept_blocks: Cell<usize>,
}

impl Sketches {
    pub fn of(&self, code: &'static Code) -> Rc<Sketch> {
        let (mut kept, key) = (self.kept.borrow_mut(), std::ptr::from_ref(code).addr());
        if let Some(sketch) = kept.get(&key) {
            return sketch.clone();
        }
        if self.kept_blocks.get() > MAX_KEPT_BLOCKS {
            kept.clear();
            self.kept_blocks.set(0);
        }
        let sketch = Rc::new(Sketch::of(code, 0));
        self.kept_blocks.update(|count| count + sketch.blocks.len());
        kept.insert(key, sketch.clone());
        sketch
    }

    /// One in which a block begins at `start`.
    pub fn starting_at(&self, code: &'static Code, start: Pc) -> Rc<Sketch> {
        let usual = self.of(code);
        if start == 0 || usual.block_at(start).is_some() { usual } else { Rc::new(Sketch::of(code, start)) }
    }
}
