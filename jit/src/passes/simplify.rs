//! Folds, numbers values, drops checks that a dominating one has settled, and reuses loaded and stored values.
//!
//! These feed one another (a reused load makes a repeated guard), so they share one walk in reverse postorder.

use hashbrown::HashMap;
use interp_bytecode::{Condition, Number};
use interp_runtime::code::arithmetic::{Conversion, Unary};
use interp_runtime::world::{Kind, Scalar};
use smallvec::SmallVec;

use super::aliasing::{Touched, writers};
use crate::ir::{Args, Block, Cfg, Comparison, Effects, Folded, Graph, Operator, Value, negate, swap};

/// How many locations' contents are remembered at once.
const MAX_REMEMBERED: usize = 48;

type Contents = Vec<(Touched, Value)>;
type Computation = (Operator, Args, Option<Kind>);

struct Simplifier<'p, 'a> {
    graph: &'p mut Graph<'a>,
    cfg: &'p Cfg,
    reuses_loads: bool,
    /// Each computation so far, with the blocks that make it.
    numbered: HashMap<Computation, SmallVec<[(Block, Value); 1]>>,
    /// Each comparison, with the blocks from which on it holds.
    holding: HashMap<Comparison, SmallVec<[Block; 1]>>,
    /// What memory holds at the end of each block that has been visited and can be reached.
    contents: Vec<Option<Contents>>,
}

pub fn run(graph: &mut Graph, cfg: &Cfg, reuses_loads: bool) -> bool {
    let contents = vec![None; graph.block_count()];
    let expected = cfg.order.iter().map(|&block| graph[block].insts.len()).sum::<usize>() / 2;
    let (numbered, holding) = (HashMap::with_capacity(expected), HashMap::with_capacity(expected));
    let mut simplifier = Simplifier { graph, cfg, reuses_loads, numbered, holding, contents };
    cfg.order.iter().for_each(|&block| simplifier.visit(block));
    false
}

/// Other comparisons of the same operands that hold whenever this one does.
fn implied(condition: Condition, kind: Kind) -> &'static [Condition] {
    match condition {
        _ if kind.is_float() => &[],
        Condition::Eq => &[Condition::Le, Condition::Ge],
        Condition::Lt => &[Condition::Le, Condition::Ne],
        Condition::Gt => &[Condition::Ge, Condition::Ne],
        Condition::LtUn => &[Condition::LeUn, Condition::Ne],
        Condition::GtUn => &[Condition::GeUn, Condition::Ne],
        _ => &[],
    }
}

/// The value that a load of `scalar` gives after `stored` was stored, as an instruction to fold.
pub(super) fn narrowing(scalar: Scalar) -> Option<Operator> {
    let to = match scalar {
        Scalar::I8 => Number::I8,
        Scalar::U8 => Number::U8,
        Scalar::I16 => Number::I16,
        Scalar::U16 => Number::U16,
        _ => return None,
    };
    Some(Operator::Unary(Unary::Convert(Conversion { to, unsigned: false, checked: false })))
}

impl Simplifier<'_, '_> {
    fn visit(&mut self, block: Block) {
        let mut contents = self.contents_on_entry(block);
        let (mut insts, mut has_exited) = (std::mem::take(&mut self.graph[block].insts), false);
        insts.retain(|&inst| {
            let is_kept = !has_exited && self.simplify(block, inst, &mut contents);
            has_exited |= is_kept && self.graph[inst].op == Operator::Exit;
            is_kept
        });
        self.graph[block].insts = insts;
        if has_exited {
            self.graph[block].successors.clear();
        }
        self.contents[block.index()] = Some(contents);
    }

    fn contents_on_entry(&self, block: Block) -> Contents {
        let (graph, cfg) = (&*self.graph, self.cfg);
        let forward = cfg.entries(block);
        let mut arriving = forward.filter_map(|from| self.contents[from.index()].as_ref());
        let mut contents = arriving.next().cloned().unwrap_or_default();
        arriving.for_each(|other| contents.retain(|known| other.contains(known)));
        if cfg.latches(block).next().is_some() {
            let writers = cfg.loop_at(block).map(|found| writers(graph, &found.blocks));
            let is_kept = |touched: Touched, writers: &Vec<Value>| {
                !writers.iter().any(|&inst| touched.is_changed_by(graph, inst))
            };
            contents.retain(|&(touched, _)| writers.as_ref().is_some_and(|writers| is_kept(touched, writers)));
        }
        contents
    }

    /// Gives false if the instruction is no longer needed.
    fn simplify(&mut self, block: Block, inst: Value, contents: &mut Contents) -> bool {
        self.graph.resolve_args(inst);
        let (op, args, kind) = (self.graph[inst].op, Args::from_slice(&self.graph[inst].args), self.graph[inst].kind);
        let (op, args) = match self.graph.fold(op, &args, kind) {
            Folded::Value(value) => return self.replace(inst, value),
            Folded::Decided(holds) => return self.settle(block, inst, holds),
            Folded::Inst(op, args) => (op, args),
        };
        self.graph.rewrite(inst, op, &args);
        if let Operator::Guard(condition) | Operator::Branch(condition) | Operator::Compare(condition) = op
            && let Some(holds) = self.decide(block, (condition, args[0], args[1]))
        {
            return self.settle(block, inst, holds);
        }
        match op {
            Operator::Guard(condition) => self.note(block, (condition, args[0], args[1])),
            Operator::Branch(condition) => {
                let opposite = negate(condition, self.graph.kind(args[0]));
                self.note(self.graph[block].successors[0], (condition, args[0], args[1]));
                self.note(self.graph[block].successors[1], (opposite, args[0], args[1]));
            }
            Operator::Switch => {
                if let Some(case) = self.graph.bits(args[0]) {
                    self.keep_successor(block, inst, (case as usize).min(self.graph[block].successors.len() - 1));
                }
            }
            _ if op.effects().allow_reuse() => {
                let earlier = self.numbered.entry((op, args, kind)).or_default();
                match earlier.iter().find(|&&(home, _)| self.cfg.dominates(home, block)) {
                    Some(&(_, value)) => return self.replace(inst, value),
                    None => earlier.push((block, inst)),
                }
            }
            _ if self.reuses_loads => return self.track_memory(block, inst, contents),
            _ => {}
        }
        true
    }

    fn replace(&mut self, inst: Value, value: Value) -> bool {
        self.graph.replace(inst, value);
        false
    }

    fn track_memory(&mut self, block: Block, inst: Value, contents: &mut Contents) -> bool {
        let (op, touched) = (self.graph[inst].op, Touched::of(self.graph, inst));
        if op.effects().intersects(Effects::WRITES) {
            contents.retain(|&(known, _)| !known.is_changed_by(self.graph, inst));
        }
        let Some(touched) = touched else { return true };
        let value =
            if matches!(op, Operator::Load(_)) { inst } else { self.graph[inst].args[self.graph[inst].args.len() - 1] };
        // A hoisted load may have read another class's field, so its type holds only for the same access.
        let is_reusable = |&&(known, held): &&(Touched, Value)| {
            known.is_same(touched) && (known == touched || Touched::of(self.graph, held) != Some(known))
        };
        if value == inst
            && let Some(&(_, known)) = contents.iter().find(is_reusable)
        {
            let is_other_class = self.graph.kind(known).is_float() != self.graph.kind(inst).is_float();
            let Some(conversion) = narrowing(touched.scalar()).or(is_other_class.then_some(Operator::Bitcast)) else {
                return self.replace(inst, known);
            };
            self.graph.rewrite(inst, conversion, &[known]);
            return self.simplify(block, inst, contents);
        }
        if contents.len() == MAX_REMEMBERED {
            contents.remove(0);
        }
        contents.push((touched, value));
        true
    }

    fn note(&mut self, block: Block, (condition, lhs, rhs): Comparison) {
        for &condition in implied(condition, self.graph.kind(lhs)).iter().chain([&condition]) {
            self.holding.entry(Self::ordered((condition, lhs, rhs))).or_default().push(block);
        }
    }

    fn ordered((condition, lhs, rhs): Comparison) -> Comparison {
        if lhs <= rhs { (condition, lhs, rhs) } else { (swap(condition), rhs, lhs) }
    }

    fn decide(&self, block: Block, (condition, lhs, rhs): Comparison) -> Option<bool> {
        let holds = |condition| {
            let blocks = self.holding.get(&Self::ordered((condition, lhs, rhs)));
            blocks.is_some_and(|blocks| blocks.iter().any(|&from| self.cfg.dominates(from, block)))
        };
        if holds(condition) {
            Some(true)
        } else if holds(negate(condition, self.graph.kind(lhs))) {
            Some(false)
        } else {
            None
        }
    }

    /// Rewrites a comparison, guard or branch whose outcome is known.
    fn settle(&mut self, block: Block, inst: Value, holds: bool) -> bool {
        match self.graph[inst].op {
            Operator::Branch(_) => self.keep_successor(block, inst, usize::from(!holds)),
            Operator::Guard(_) if holds => return false,
            Operator::Guard(_) => self.graph.rewrite(inst, Operator::Exit, &[]),
            _ => {
                let value = self.graph.constant(Kind::I32, holds.into());
                return self.replace(inst, value);
            }
        }
        true
    }

    fn keep_successor(&mut self, block: Block, terminator: Value, index: usize) {
        self.graph.rewrite(terminator, Operator::Jump, &[]);
        let kept = self.graph[block].successors[index];
        self.graph.set_successors(block, &[kept]);
    }
}
