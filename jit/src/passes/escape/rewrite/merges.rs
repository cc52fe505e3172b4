//! Carries objects' states across edges, in new parameters where they differ.

use interp_runtime::world::Kind;

use super::super::fields::Shape;
use super::super::objects::Id;
use super::super::presence::Presence;
use super::{Rewriter, State};
use crate::ir::{Args, Block, Operator, Removed, Value};

#[derive(Clone, Copy)]
enum Part {
    Pointer,
    Field(usize),
}

/// A parameter whose arguments are added once every block has been rewritten.
pub(super) struct AddedParam {
    block: Block,
    id: Id,
    part: Part,
    kind: Kind,
}

impl Part {
    fn of(self, state: &State) -> Option<Value> {
        match self {
            Self::Pointer => state.pointer(),
            Self::Field(index) => state.fields().map(|fields| fields[index]),
        }
    }
}

impl Rewriter<'_, '_> {
    pub(super) fn state_on_entry(&mut self, id: Id, block: Block) -> State {
        if let [from] = self.cfg.predecessors(block) {
            return self.at_end[from.index()][&id].clone();
        }
        let (plan, object) = (self.plan(id), &self.objects.list[id]);
        let presence = plan.presences.on_entry(id, block);
        if presence == Presence::Made {
            return State::Made(self.merge(id, block, Part::Pointer, Kind::Ref));
        }
        let fields = plan.fields.list.iter().enumerate().map(|(index, memory)| {
            if block != object.block && object.is_fixed(memory.offset) {
                Part::Field(index).of(&self.at_end[object.block.index()][&id]).expect("it is not made in its own block")
            } else {
                self.merge(id, block, Part::Field(index), memory.scalar.kind())
            }
        });
        let fields = fields.collect();
        match presence {
            // It is no reference, so that no later round takes it for an object.
            Presence::Either => State::Either(self.merge(id, block, Part::Pointer, Kind::Addr), fields),
            _ => State::Virtual(fields),
        }
    }

    /// At the head of a cycle this always adds a parameter. Needless ones are cleaned up later.
    fn merge(&mut self, id: Id, block: Block, part: Part, kind: Kind) -> Value {
        if self.cfg.latches(block).next().is_none() {
            let mut arriving = self.cfg.entries(block).map(|from| part.of(&self.at_end[from.index()][&id]));
            if let Some(first) = arriving.next().flatten()
                && arriving.all(|other| other == Some(first))
            {
                return first;
            }
        }
        self.added_params.push(AddedParam { block, id, part, kind });
        let param = self.graph.add_param(block, kind);
        if let (Part::Pointer, Kind::Ref) = (part, kind) {
            self.graph[param].facts = self.graph[self.objects.list[id].value].facts;
        }
        param
    }

    /// Gives each parameter that has a plan the state of its argument.
    pub(super) fn hand_over(&mut self, jump: Value, to: Block) {
        let mut handed = Vec::new();
        for (index, &arg) in Args::from_slice(&self.graph[jump].args).iter().enumerate() {
            match (self.find(self.graph[to].params[index]), self.find(arg)) {
                (Some((param, _)), Some((id, 0))) => handed.push((param, self.states[&id].clone())),
                (Some((param, _)), _) => handed.push((param, State::Made(self.pointer_for(arg)))),
                (None, _) => self.graph[jump].args[index] = self.pointer_for(arg),
            }
        }
        self.states.extend(handed);
        self.keep(jump);
    }

    /// Fills in the new parameters, and takes out those that they replace. `jumps` has the end of each original block.
    pub(super) fn connect(&mut self, jumps: &[Value]) {
        for &AddedParam { block, id, part, kind } in &self.added_params {
            let absent = if matches!(part, Part::Pointer) { Removed::UNMADE } else { 0 };
            for &from in self.cfg.predecessors(block) {
                let value =
                    part.of(&self.at_end[from.index()][&id]).unwrap_or_else(|| self.graph.constant(kind, absent));
                self.graph.add_arg(jumps[from.index()], value);
            }
        }
        for (object, plan) in self.objects.list.iter().zip(&self.plans) {
            let (true, Some(_), Shape::Heap(allocation, length)) = (object.is_param, plan, object.shape) else {
                continue;
            };
            let params = &mut self.graph[object.block].params;
            let index = params.iter().position(|&param| param == object.value).expect("it is its block's parameter");
            params.remove(index);
            for &from in self.cfg.predecessors(object.block) {
                self.graph[jumps[from.index()]].args.remove(index);
            }
            // Exits still name it, and learn from it what to make.
            let length = length.map(|length| self.graph.constant(Kind::I32, length.into()));
            self.graph.rewrite(object.value, Operator::New(allocation), length.as_slice());
        }
    }
}
