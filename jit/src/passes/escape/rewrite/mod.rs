//! Carries plans out, in one walk over the blocks.

mod accesses;
mod making;
mod merges;

use hashbrown::HashMap;
use interp_runtime::world::{Kind, Scalar};
use smallvec::SmallVec;

use super::fields::Shape;
use super::liveness::Mentions;
use super::objects::{Id, Objects, compares_identity};
use super::plan::Plan;
use crate::ir::{Args, Block, Cfg, Exit, Graph, LocalSlot, Operator, Removed, Value};

type FieldValues = SmallVec<[Value; 6]>;

/// What stands for an object at some point.
#[derive(Clone)]
enum State {
    Virtual(FieldValues),
    Made(Value),
    /// The fields count only if the pointer is [`Removed::UNMADE`].
    Either(Value, FieldValues),
}

impl State {
    fn pointer(&self) -> Option<Value> {
        match *self {
            Self::Virtual(_) => None,
            Self::Made(pointer) | Self::Either(pointer, _) => Some(pointer),
        }
    }

    fn fields(&self) -> Option<&FieldValues> {
        match self {
            Self::Virtual(fields) | Self::Either(_, fields) => Some(fields),
            Self::Made(_) => None,
        }
    }
}

struct Rewriter<'p, 'a> {
    graph: &'p mut Graph<'a>,
    cfg: &'p Cfg,
    objects: &'p Objects,
    mentions: &'p Mentions,
    /// That of each object, if it has one.
    plans: Vec<Option<&'p Plan>>,
    /// Where instructions are added. A test at run time splits the block that is being rewritten.
    current: Block,
    states: HashMap<Id, State>,
    /// The states at the end of each block that has been rewritten.
    at_end: Vec<HashMap<Id, State>>,
    added_params: Vec<merges::AddedParam>,
}

pub fn run(graph: &mut Graph, cfg: &Cfg, objects: &Objects, mentions: &Mentions, plans: &[Plan]) {
    let mut by_object = vec![None; objects.list.len()];
    let (mut entering, mut jumps) =
        (vec![Vec::new(); graph.block_count()], vec![Value::default(); graph.block_count()]);
    for (id, plan) in plans.iter().flat_map(|plan| plan.members.iter().map(move |&id| (id, plan))) {
        let object = &objects.list[id];
        by_object[id] = Some(plan);
        let own = object.is_param.then_some(&object.block);
        object.live_in.iter().chain(own).for_each(|block| entering[block.index()].push(id));
    }
    cfg.order.iter().for_each(|&block| jumps[block.index()] = graph.terminator(block));
    let mut rewriter = Rewriter {
        at_end: vec![HashMap::new(); graph.block_count()],
        graph,
        cfg,
        objects,
        mentions,
        plans: by_object,
        current: Block::ENTRY,
        states: HashMap::new(),
        added_params: Vec::new(),
    };
    cfg.order.iter().for_each(|&block| rewriter.rewrite_block(block, &entering[block.index()]));
    rewriter.connect(&jumps);
}

impl<'p, 'a> Rewriter<'p, 'a> {
    fn plan(&self, id: Id) -> &'p Plan {
        self.plans[id].expect("only an object with a plan has a state")
    }

    /// The object with a plan that an address points into, and the offset.
    fn find(&self, address: Value) -> Option<(Id, i32)> {
        self.objects.find(self.graph, address).filter(|&(id, _)| self.plans[id].is_some())
    }

    /// `entering` are the objects that are live at its start.
    fn rewrite_block(&mut self, block: Block, entering: &[Id]) {
        self.states = entering.iter().map(|&id| (id, self.state_on_entry(id, block))).collect();
        self.current = block;
        let insts = std::mem::take(&mut self.graph[block].insts);
        let successors = std::mem::take(&mut self.graph[block].successors);
        for (position, &inst) in insts.iter().enumerate() {
            self.graph.origin = self.graph[inst].origin;
            if self.objects.anchor(block) == Some(position) {
                for &id in entering {
                    if self.plan(id).presences.is_made_in(id, block) {
                        self.make(id, inst);
                    }
                }
            }
            match self.graph[inst].op {
                Operator::Jump => self.hand_over(inst, successors[0]),
                _ => self.rewrite_inst(inst),
            }
        }
        self.graph.origin = None;
        self.graph[self.current].successors = successors;
        self.at_end[block.index()] = std::mem::take(&mut self.states);
    }

    fn rewrite_inst(&mut self, inst: Value) {
        let op = self.graph[inst].op;
        match (op, self.find(inst)) {
            (Operator::New(_) | Operator::Local(_), Some((id, _))) => return self.initialize(id),
            // An exit works the offset out for itself, and any other user gets one from the object that is made.
            (Operator::Offset(_), Some(_)) => return,
            _ => {}
        }
        let accessed = self.graph[inst].args.first().and_then(|&base| self.find(base));
        match (op, accessed.filter(|(id, _)| self.states[id].fields().is_some())) {
            (Operator::Clear(_), Some((id, _))) => return self.initialize(id),
            (Operator::Load(_) | Operator::Store { .. } | Operator::TableOf, Some((id, offset))) => {
                return self.access(inst, id, offset);
            }
            _ => {}
        }
        let args = Args::from_slice(&self.graph[inst].args);
        let is_virtual = |&arg: &Value| self.find(arg).is_some_and(|(id, _)| self.states[&id].pointer().is_none());
        if compares_identity(op) && args.iter().any(is_virtual) {
            let unequal = [1, 0].map(|bits| self.graph.constant(Kind::I32, bits));
            self.graph.rewrite(inst, op, &unequal);
        } else {
            for (index, &arg) in args.iter().enumerate() {
                self.graph[inst].args[index] = self.pointer_for(arg);
            }
        }
        self.graph[inst].exit = self.described_exit(inst);
        self.keep(inst);
    }

    fn keep(&mut self, inst: Value) {
        self.graph.insert_insts(self.current, self.graph[self.current].insts.len(), &[inst]);
    }

    /// What to use in place of a value, which differs only if that points into an object that may have been made.
    fn pointer_for(&mut self, value: Value) -> Value {
        match self.find(value).and_then(|(id, offset)| Some((self.states[&id].pointer()?, offset))) {
            None => self.graph.resolve(value),
            Some((pointer, 0)) => pointer,
            Some((pointer, offset)) => {
                self.graph.append(self.current, Operator::Offset(offset), &[pointer], Some(Kind::Addr))
            }
        }
    }

    /// An object starts as zeros, but an adopted local with what the interpreter left in it.
    fn initialize(&mut self, id: Id) {
        let adopted = match self.objects.list[id].shape {
            Shape::Local(slot) if slot.is_adopted => {
                let op = Operator::Local(LocalSlot { is_pinned: true, ..slot });
                Some(self.graph.append(self.current, op, &[], Some(Kind::Addr)))
            }
            _ => None,
        };
        let fields = self.plan(id).fields.list.iter().map(|&memory| match adopted {
            Some(base) => self.graph.append(self.current, Operator::Load(memory), &[base], Some(memory.scalar.kind())),
            None => self.graph.constant(memory.scalar.kind(), 0),
        });
        let state = State::Virtual(fields.collect());
        self.states.insert(id, state);
    }

    /// The instruction's exit, with what has become of each object that it can reach. Its frames are left as they are.
    fn described_exit(&mut self, inst: Value) -> Option<&'a Exit<'a>> {
        let exit = self.graph[inst].exit?;
        let mut reached: Vec<Id> =
            self.mentions.at(inst).iter().copied().filter(|&id| self.plans[id].is_some()).collect();
        if reached.is_empty() {
            return Some(exit);
        }
        let mut removed = exit.removed.to_vec();
        while let Some(&id) = reached.get(removed.len() - exit.removed.len()) {
            let (state, mut fields) = (&self.states[&id], Vec::new());
            fields.extend(state.pointer().map(|pointer| (Removed::POINTER_OFFSET, Scalar::Addr, pointer)));
            for (memory, &value) in self.plan(id).fields.list.iter().zip(state.fields().into_iter().flatten()) {
                fields.push((memory.offset as u32, memory.scalar, value));
                reached.extend(self.find(value).map(|(held, _)| held).filter(|held| !reached.contains(held)));
            }
            removed.push(Removed { object: self.objects.list[id].value, fields: self.graph.arena.keep_all(&fields) });
        }
        let subject = exit.subject.map(|subject| self.pointer_for(subject));
        Some(self.graph.arena.keep(Exit { subject, removed: self.graph.arena.keep_all(&removed), ..*exit }))
    }
}
