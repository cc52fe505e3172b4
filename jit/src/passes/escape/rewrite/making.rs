//! Makes an object that has been virtual, and tests at run time whether one has been made.

use interp_bytecode::Condition;
use interp_runtime::world::{Kind, Scalar};

use super::super::fields::Shape;
use super::super::objects::Id;
use super::{Rewriter, State};
use crate::ir::{Operator, Removed, Value};

/// How often a test is taken to find the object made.
const MADE_SHARE: f32 = 0.05;

impl Rewriter<'_, '_> {
    /// If memory runs out, the code is left by the exit of `anchor`, which comes next.
    pub(super) fn make(&mut self, id: Id, anchor: Value) {
        let made = match self.states[&id].pointer() {
            None => self.allocate(id, anchor),
            Some(pointer) => {
                let made = self.test(pointer, |_| Some(pointer), |it| Some(it.allocate(id, anchor)));
                let made = made.expect("both sides give a value");
                self.graph[made].facts = self.graph[self.objects.list[id].value].facts;
                made
            }
        };
        self.states.insert(id, State::Made(made));
    }

    fn allocate(&mut self, id: Id, anchor: Value) -> Value {
        let (plan, objects) = (self.plan(id), self.objects);
        let Shape::Heap(allocation, length) = objects.list[id].shape else { unreachable!("a local is never made") };
        let length = length.map(|length| self.graph.constant(Kind::I32, length.into()));
        let made = self.graph.append(self.current, Operator::New(allocation), length.as_slice(), Some(Kind::Ref));
        self.graph[made].exit = self.described_exit(anchor);

        let sources = if objects.list[id].is_param { &plan.members[..] } else { &[id] };
        for source in sources.iter().map(|&source| &objects.list[source]).filter(|source| !source.is_param) {
            self.graph[made].origin = self.graph[source.value].origin;
            self.graph.sunk.push((source.value, made));
        }
        for (&memory, &value) in plan.fields.list.iter().zip(self.states[&id].fields().into_iter().flatten()) {
            if self.graph.bits(value) != Some(0) {
                let store = Operator::Store { memory, barrier: memory.scalar == Scalar::Ref };
                self.graph.append(self.current, store, &[made, value], None);
            }
        }
        made
    }

    /// Branches on whether the pointer is to an object, has each side built, and joins them. Gives their value, if any.
    pub(super) fn test(
        &mut self,
        pointer: Value,
        if_made: impl FnOnce(&mut Self) -> Option<Value>,
        if_virtual: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let (from, weight) = (self.current, self.graph[self.current].weight);
        let [made, unmade, join] =
            [MADE_SHARE, 1.0 - MADE_SHARE, 1.0].map(|share| self.graph.new_block(weight * share));
        let mark = self.graph.constant(Kind::Addr, Removed::UNMADE);
        self.graph.append(from, Operator::Branch(Condition::Ne), &[pointer, mark], None);
        self.graph.set_successors(from, &[made, unmade]);

        self.current = made;
        let result = if_made(self);
        self.graph.jump(made, join, result.as_slice());
        self.current = unmade;
        let result = if_virtual(self);
        self.graph.jump(unmade, join, result.as_slice());
        self.current = join;
        result.map(|result| self.graph.add_param(join, self.graph.kind(result)))
    }
}
