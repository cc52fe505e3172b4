//! Sets the price of inlining for a full compile, before anything is built.
//!
//! A call's *return* is the work that inlining it would save, for each op that it would add. The builder meets calls in
//! program order, so it cannot tell whether a better one will need the room. The survey walks the profiled call tree, best
//! return first, until the budget is spent or no call is worth having. The return at which it stops is the price. The
//! builder then inlines each call whose return reaches that, by what it really knows of the call.

use std::collections::BinaryHeap;
use std::rc::Rc;

use interp_runtime::code::{Callee, Code, Op, Pc};
use interp_runtime::world::Method;
use interp_runtime::world::flags::implementation::AGGRESSIVE_INLINING;
use smallvec::{SmallVec, smallvec};

use super::Builder;
use super::devirtualize::WORTHWHILE_SHARE;
use super::inlining::MAX_DEPTH;
use super::outline::{Arguments, Knowledge};
use super::plan::Plan;

/// The ops that inlining may add to one method.
const BUDGET: f32 = 1200.0;
/// The price while there is room: a call that runs once for each entry, and gains nothing else, may add about 100 ops.
const LEAST_RETURN: f32 = 0.1;
/// Where one entry runs more ops than this, a saving is a smaller part of the whole, and the price rises in step.
const USUAL_WORK: f32 = 1000.0;
/// A call takes this many ops itself, and one for each argument.
const CALL_SIZE: usize = 4;
/// What `AggressiveInlining` multiplies a call's gain by.
const FORCED_GAIN: f32 = 4.0;
/// A call that runs on less than this share of the turns that set the price is not even looked at.
const NEGLIGIBLE_SHARE: f32 = 0.01;

/// The least return for which a call is inlined.
#[derive(Clone, Copy)]
pub struct Price {
    /// What the method's own work asks for.
    pub least: f32,
    /// What is asked. It is higher if better calls have taken the budget.
    pub asked: f32,
}

impl Price {
    pub fn for_work(work: f32) -> Self {
        let least = LEAST_RETURN * (work / USUAL_WORK).max(1.0);
        Self { least, asked: least }
    }

    /// About how often the busiest code runs for each entry, or 1 if that is less.
    pub fn busy_weight(self) -> f32 {
        self.least / LEAST_RETURN
    }
}

/// What inlining one call would bring and take.
#[derive(Clone, Copy)]
pub struct Offer {
    /// The ops that each run of the call would save.
    pub gain: f32,
    /// The ops that would be added.
    pub growth: f32,
    /// The ops that each run of the callee takes.
    pub work: f32,
}

impl Offer {
    pub fn new(method: Method, code: &Code, plan: &Plan, arguments: &[Knowledge]) -> Self {
        let outline = plan.outline(code);
        let factor = if method.has_implementation_flag(AGGRESSIVE_INLINING) { FORCED_GAIN } else { 1.0 };
        let growth = plan.size.saturating_sub(CALL_SIZE + arguments.len()).max(1) as f32;
        Self { gain: factor * outline.gain(arguments), growth, work: outline.work }
    }

    /// For a call that runs `weight` times for each entry.
    pub fn return_at(self, weight: f32) -> f32 {
        weight * self.gain / self.growth
    }

    /// The most work that the callee may do. Beyond it, the gain is too small a part of each call, however many there are.
    pub fn work_limit(self) -> f32 {
        USUAL_WORK * (self.return_at(1.0) / LEAST_RETURN).max(1.0)
    }
}

/// A method in the call tree.
struct Node {
    caller: Option<usize>,
    method: Method,
    code: &'static Code,
    plan: Rc<Plan>,
    weight: f32,
    arguments: Arguments,
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    /// The index of each node that is not inlined yet, by the bits of its return, which order as it does.
    offers: BinaryHeap<(u32, usize)>,
}

impl Tree {
    /// A node's method, and then those of its callers.
    fn chain(&self, index: usize) -> impl Iterator<Item = Method> {
        std::iter::successors(Some(index), |&index| self.nodes[index].caller).map(|index| self.nodes[index].method)
    }
}

impl Builder<'_, '_> {
    pub(super) fn survey(&mut self, method: Method, plan: &Rc<Plan>) -> Price {
        let (code, arguments) = (self.root, Arguments::new());
        let root = Node { caller: None, method, code, plan: plan.clone(), weight: 1.0, arguments };
        let mut tree = Tree { nodes: vec![root], ..Tree::default() };
        let (mut work, mut spent) = (plan.outline(code).work, 0.0);
        self.add_callees(&mut tree, 0, Price::for_work(work));
        while let Some((bits, index)) = tree.offers.pop() {
            let (best, price, node) = (f32::from_bits(bits), Price::for_work(work), &tree.nodes[index]);
            if best < price.least {
                break;
            }
            let offer = Offer::new(node.method, node.code, &node.plan, &node.arguments);
            spent += offer.growth;
            if spent > BUDGET {
                return Price { asked: best, ..price };
            }
            work += node.weight * offer.work;
            self.add_callees(&mut tree, index, price);
        }
        Price::for_work(work)
    }

    fn add_callees(&mut self, tree: &mut Tree, index: usize, price: Price) {
        if tree.chain(index).count() > MAX_DEPTH {
            return;
        }
        let Node { code: caller, weight: entries, .. } = tree.nodes[index];
        let (callers_plan, given) = (tree.nodes[index].plan.clone(), tree.nodes[index].arguments.clone());
        for call in &callers_plan.outline(caller).calls {
            if entries * call.frequency < NEGLIGIBLE_SHARE * price.busy_weight() {
                continue;
            }
            for (method, share) in self.profiled_targets(caller, call.pc) {
                let weight = entries * call.frequency * share;
                let Ok(code) = self.code_to_inline(method, weight) else { continue };
                let (plan, arguments) = (self.shared_plan(method, code), call.arguments(&given));
                let offer = Offer::new(method, code, &plan, &arguments);
                if offer.work <= offer.work_limit() && !tree.chain(index).any(|outer| outer == method) {
                    tree.offers.push((offer.return_at(weight).to_bits(), tree.nodes.len()));
                    tree.nodes.push(Node { caller: Some(index), method, code, plan, weight, arguments });
                }
            }
        }
    }

    /// The methods that the call is likely to reach directly, each with its share.
    fn profiled_targets(&self, code: &Code, pc: Pc) -> SmallVec<[(Method, f32); 4]> {
        let Op::Call(call) = &code.ops[pc as usize] else { return SmallVec::new() };
        match call.callee {
            Callee::Direct(method) => smallvec![(method, 1.0)],
            Callee::Indirect(_) => SmallVec::new(),
            Callee::Virtual(..) | Callee::Delegate(_) => {
                let profile = code.receiver_profile(pc).summary();
                let guarded = profile.seen.iter().filter(|seen| !profile.megamorphic || seen.share >= WORTHWHILE_SHARE);
                guarded.filter_map(|seen| Some((self.target_for(code, pc, seen.key)?, seen.share))).collect()
            }
        }
    }
}
