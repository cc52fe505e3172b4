//! Turns the loads and stores of an object that is or may be virtual into uses of its fields' values.

use interp_bytecode::Condition;
use interp_runtime::world::Kind;

use super::super::fields::Shape;
use super::super::objects::{Id, reads_length};
use super::{Rewriter, State};
use crate::ir::{Args, MemoryAccess, Operator, Value};
use crate::passes::simplify::narrowing;

impl Rewriter<'_, '_> {
    /// The instruction's first argument points `offset` into the object.
    pub(super) fn access(&mut self, inst: Value, id: Id, offset: i32) {
        let result = match self.graph[inst].op {
            Operator::Store { memory, .. } => {
                self.write(inst, id, MemoryAccess { offset: memory.offset + offset, ..memory });
                None
            }
            _ => Some(self.read(inst, id, offset)),
        };
        let result = match self.states[&id].pointer() {
            Some(pointer) => self.test(pointer, |it| it.access_in_memory(inst), |_| result),
            None => result,
        };
        if let Some(result) = result {
            self.graph.replace(inst, result);
        }
    }

    fn access_in_memory(&mut self, inst: Value) -> Option<Value> {
        let (op, kind) = (self.graph[inst].op, self.graph[inst].kind);
        let args: Args =
            Args::from_slice(&self.graph[inst].args).into_iter().map(|arg| self.pointer_for(arg)).collect();
        let copy = self.graph.append(self.current, op, &args, kind);
        kind.map(|_| copy)
    }

    fn read(&mut self, inst: Value, id: Id, offset: i32) -> Value {
        let (op, shape) = (self.graph[inst].op, self.objects.list[id].shape);
        let memory = match (op, shape) {
            (_, Shape::Heap(_, Some(length))) if reads_length(op, offset) => {
                return self.graph.constant(Kind::I32, length.into());
            }
            (Operator::TableOf, Shape::Heap(allocation, _)) => {
                let table = self.graph.classes[allocation.class.index()].table;
                let (offset, symbol) = table.expect("a class that is allocated has its table");
                return self.graph.symbol(Kind::I32, offset.into(), symbol);
            }
            (Operator::Load(memory), _) => MemoryAccess { offset: memory.offset + offset, ..memory },
            _ => unreachable!("{op:?} is an escape"),
        };
        let value = if memory.scale == 0 {
            *self.field(id, memory)
        } else {
            // A check has shown that the index is one of these.
            let mut elements = shape.elements(memory).into_iter().flatten();
            let first = *self.field(id, elements.next().expect("the survey saw the access").1);
            elements.fold(first, |others, (index, element)| {
                let value = *self.field(id, element);
                self.choose(inst, index, value, others)
            })
        };
        match narrowing(memory.scalar) {
            Some(conversion) => self.graph.append(self.current, conversion, &[value], self.graph[inst].kind),
            None => value,
        }
    }

    fn write(&mut self, inst: Value, id: Id, memory: MemoryAccess) {
        let value = self.pointer_for(*self.graph[inst].args.last().expect("a store has a value"));
        if memory.scale == 0 {
            *self.field(id, memory) = value;
            return;
        }
        for (index, element) in self.objects.list[id].shape.elements(memory).into_iter().flatten() {
            let old = *self.field(id, element);
            *self.field(id, element) = self.choose(inst, index, value, old);
        }
    }

    fn field(&mut self, id: Id, memory: MemoryAccess) -> &mut Value {
        let index = self.plan(id).fields.index_of(memory.offset);
        match self.states.get_mut(&id) {
            Some(State::Virtual(fields) | State::Either(_, fields)) => &mut fields[index],
            _ => unreachable!("an object that has been made is accessed in memory"),
        }
    }

    /// The one value if the access has this index, and else the other. Floats are chosen by their bits.
    fn choose(&mut self, access: Value, index: i64, value: Value, other: Value) -> Value {
        let (graph, block) = (&mut *self.graph, self.current);
        let (actual, kind) = (graph.resolve(graph[access].args[1]), graph.kind(value));
        if !kind.is_float() {
            let index = graph.constant(graph.kind(actual), index as u64);
            return graph.append(block, Operator::Select(Condition::Eq), &[actual, index, value, other], Some(kind));
        }
        let bits = if kind.is_wide() { Kind::I64 } else { Kind::I32 };
        let [value, other] = [value, other].map(|float| graph.append(block, Operator::Bitcast, &[float], Some(bits)));
        let chosen = self.choose(access, index, value, other);
        self.graph.append(block, Operator::Bitcast, &[chosen], Some(kind))
    }
}
