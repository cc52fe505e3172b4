//! The shape of a graph's control flow: order, predecessors, dominators and loops.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Block, Graph};

const UNREACHABLE: u32 = u32::MAX;

pub struct Loop {
    pub header: Block,
    /// In reverse postorder, inner loops included.
    pub blocks: Vec<Block>,
}

pub struct Cfg {
    /// The reachable blocks in reverse postorder, with the likelier successor first.
    pub order: Vec<Block>,
    /// Outer ones first. A cycle with more than one way in is not among them.
    pub loops: Vec<Loop>,
    /// Those of each block in `order`.
    successors: Vec<SmallVec<[Block; 2]>>,
    position: Vec<u32>,
    predecessors: Vec<SmallVec<[Block; 2]>>,
    dominator: Vec<Block>,
    /// Each block's span in a walk of the dominator tree.
    span: Vec<(u32, u32)>,
}

impl Cfg {
    pub fn of(graph: &Graph) -> Self {
        Self::ordered_by(graph, |block| graph[block].weight)
    }

    /// An order in which each loop's blocks are together.
    pub fn with_compact_loops(self, graph: &Graph) -> Self {
        if self.loops.is_empty() {
            return self;
        }
        let mut depth = vec![0u32; graph.block_count()];
        self.loops.iter().flat_map(|found| &found.blocks).for_each(|block| depth[block.index()] += 1);
        Self::ordered_by(graph, |block| (depth[block.index()], graph[block].weight))
    }

    /// Of a block's successors, the one with the highest priority comes first.
    fn ordered_by<P: PartialOrd>(graph: &Graph, priority: impl Fn(Block) -> P) -> Self {
        let count = graph.block_count();
        let (mut order, mut seen) = (Vec::with_capacity(count), vec![false; count]);
        let mut pending = vec![(Block::ENTRY, false)];
        while let Some((block, is_done)) = pending.pop() {
            if is_done {
                order.push(block);
            } else if !std::mem::replace(&mut seen[block.index()], true) {
                let mut successors: SmallVec<[Block; 2]> = SmallVec::from_slice(&graph[block].successors);
                match successors[..] {
                    [] | [_] => {}
                    [a, b] if priority(b) > priority(a) => successors.swap(0, 1),
                    [_, _] => {}
                    _ => successors.sort_by(|&a, &b| priority(b).partial_cmp(&priority(a)).unwrap_or(Ordering::Equal)),
                }
                pending.push((block, true));
                pending.extend(successors.into_iter().map(|successor| (successor, false)));
            }
        }
        order.reverse();
        let (mut position, mut predecessors) = (vec![UNREACHABLE; count], vec![SmallVec::new(); count]);
        let successors = order.iter().map(|&block| SmallVec::from_slice(&graph[block].successors)).collect();
        for (index, &block) in (0..).zip(&order) {
            position[block.index()] = index;
            graph[block].successors.iter().for_each(|successor| predecessors[successor.index()].push(block));
        }
        let (dominator, span) = (vec![Block::ENTRY; count], vec![(0, 0); count]);
        let mut cfg = Self { order, loops: Vec::new(), successors, position, predecessors, dominator, span };
        let has_cycles = cfg.order.iter().any(|&block| cfg.latches(block).next().is_some());
        cfg.find_dominators(has_cycles);
        cfg.number_dominator_tree();
        if has_cycles {
            cfg.find_loops();
        }
        cfg
    }

    /// Whether the graph still has the edges that this was made from.
    pub fn fits(&self, graph: &Graph) -> bool {
        self.position.len() == graph.block_count()
            && self.order.iter().zip(&self.successors).all(|(&block, known)| *graph[block].successors == **known)
    }

    /// The iteration of Cooper, Harvey and Kennedy. With no cycles, one round is enough.
    fn find_dominators(&mut self, has_cycles: bool) {
        let (mut is_first_round, mut changed) = (true, true);
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let known =
                    self.predecessors(block).iter().filter(|&&from| !is_first_round || self.precedes(from, block));
                let dominator = known.copied().reduce(|a, b| self.common_dominator(a, b)).unwrap_or(Block::ENTRY);
                changed |= if is_first_round { has_cycles } else { self.dominator[block.index()] != dominator };
                self.dominator[block.index()] = dominator;
            }
            is_first_round = false;
        }
    }

    pub fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            if self.precedes(a, b) { b = self.dominator(b) } else { a = self.dominator(a) }
        }
        a
    }

    fn number_dominator_tree(&mut self) {
        let mut size = vec![1; self.span.len()];
        for &block in self.order[1..].iter().rev() {
            size[self.dominator(block).index()] += size[block.index()];
        }
        let mut next = vec![1; self.span.len()];
        self.span[0] = (0, size[0]);
        for &block in &self.order[1..] {
            let parent = self.dominator(block).index();
            let start = next[parent];
            next[parent] += size[block.index()];
            next[block.index()] = start + 1;
            self.span[block.index()] = (start, start + size[block.index()]);
        }
    }

    fn find_loops(&mut self) {
        let mut member_of = vec![None; self.span.len()];
        for &header in &self.order {
            let is_loop = self.latches(header).map(|latch| self.dominates(header, latch)).reduce(|a, b| a && b);
            if is_loop != Some(true) {
                continue;
            }
            let mut pending: Vec<Block> = self.latches(header).collect();
            let mut blocks = vec![header];
            member_of[header.index()] = Some(header);
            while let Some(block) = pending.pop() {
                if member_of[block.index()].replace(header) != Some(header) {
                    blocks.push(block);
                    pending.extend(self.predecessors(block));
                }
            }
            blocks.sort_unstable_by_key(|block| self.position[block.index()]);
            self.loops.push(Loop { header, blocks });
        }
    }

    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[block.index()]
    }

    /// The predecessors that come before the block. For the head of a loop, they are the ways into it.
    pub fn entries(&self, block: Block) -> impl Iterator<Item = Block> {
        self.predecessors(block).iter().copied().filter(move |&from| self.precedes(from, block))
    }

    /// The predecessors that do not come before the block. Only the head of a cycle has any.
    pub fn latches(&self, block: Block) -> impl Iterator<Item = Block> {
        self.predecessors(block).iter().copied().filter(move |&from| !self.precedes(from, block))
    }

    pub fn position(&self, block: Block) -> usize {
        self.position[block.index()] as usize
    }

    pub fn precedes(&self, a: Block, b: Block) -> bool {
        self.position[a.index()] < self.position[b.index()]
    }

    /// The nearest other block that every path to this one passes.
    pub fn dominator(&self, block: Block) -> Block {
        self.dominator[block.index()]
    }

    /// A block dominates itself.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let (start, end) = self.span[a.index()];
        (start..end).contains(&self.span[b.index()].0)
    }

    pub fn loop_at(&self, header: Block) -> Option<&Loop> {
        let index = self.loops.binary_search_by_key(&self.position(header), |found| self.position(found.header));
        index.ok().map(|index| &self.loops[index])
    }
}
