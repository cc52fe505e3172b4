//! Finds the *private* locals and objects: those that take part in a copy, and whose address goes nowhere unseen.

use hashbrown::HashMap;

use crate::ir::{Block, Cfg, Exit, Graph, Operator, StructArgument, Value};
use crate::passes::aliasing::Bytes;

/// More loads than this are dearer in registers than a copy is.
const FEW_LOADS: usize = 12;

#[derive(Clone, Copy)]
pub enum Use {
    Read(Bytes),
    Write(Bytes),
    /// The instruction's exit names it, so the interpreter may read any of it.
    Exit,
}

#[derive(Clone, Copy)]
pub struct UseAt {
    pub block: Block,
    pub inst: Value,
    pub kind: Use,
}

/// Those of each private base, in the order of the blocks. An instruction's reads come before its write.
pub struct Uses(HashMap<Value, Vec<UseAt>>);

impl Uses {
    pub fn of(graph: &Graph, cfg: &Cfg) -> Self {
        let mut uses = Self(HashMap::new());
        let insts = || cfg.order.iter().flat_map(|&block| graph[block].insts.iter().map(move |&inst| (block, inst)));
        for (_, copy) in insts().filter(|&(_, inst)| matches!(graph[inst].op, Operator::Copy(_))) {
            let bases = graph[copy].args.iter().map(|&arg| graph.base_of(arg).0);
            uses.0.extend(bases.filter(|&base| may_be_private(graph, base)).map(|base| (base, Vec::new())));
        }
        insts().for_each(|(block, inst)| uses.add(graph, block, inst));
        uses
    }

    fn add(&mut self, graph: &Graph, block: Block, inst: Value) {
        for value in graph[inst].exit.iter().flat_map(|exit| readable_after(graph, exit)) {
            if let Some(list) = self.0.get_mut(&graph.base_of(value).0) {
                list.push(UseAt { block, inst, kind: Use::Exit });
            }
        }
        if matches!(graph[inst].op, Operator::Offset(_)) {
            return;
        }
        for (position, &arg) in graph[inst].args.iter().enumerate().rev() {
            let base = graph.base_of(arg).0;
            let Some(list) = self.0.get_mut(&base) else { continue };
            match use_of(graph, block, inst, position) {
                Some(kind) => list.push(UseAt { block, inst, kind }),
                None => _ = self.0.remove(&base),
            }
        }
    }

    pub fn is_private(&self, base: Value) -> bool {
        self.0.contains_key(&base)
    }

    /// Exits aside.
    pub fn is_read_only_by_few_loads(&self, graph: &Graph, base: Value) -> bool {
        self.of_private(base).is_some_and(|uses| {
            let reads = uses.iter().filter(|it| matches!(it.kind, Use::Read(_)));
            reads.enumerate().all(|(index, read)| index < FEW_LOADS && matches!(graph[read.inst].op, Operator::Load(_)))
        })
    }

    pub fn of_private(&self, base: Value) -> Option<&[UseAt]> {
        self.0.get(&base).map(Vec::as_slice)
    }
}

/// The exit's values, less the rooms that its frames have yet to fill with their results.
///
/// A room is full only at its method's `Return`, which comes straight after the copy that fills it. Neither op has an
/// exit, as the build asserts.
fn readable_after<'p>(graph: &'p Graph, exit: &'p Exit) -> impl Iterator<Item = Value> {
    let in_frames = exit.state.frames().flat_map(|frame| {
        let room = graph.result_rooms.get(&frame.method);
        let registers = frame.registers.iter().filter(move |(register, _)| Some(register) != room);
        registers.map(|&(_, value)| value).chain(frame.locals.iter().copied())
    });
    in_frames.chain(exit.own_values())
}

fn may_be_private(graph: &Graph, base: Value) -> bool {
    match graph[base].op {
        Operator::Local(slot) => !slot.is_pinned,
        op => matches!(op, Operator::New(_)),
    }
}

/// None if the instruction may do anything with the address.
fn use_of(graph: &Graph, block: Block, inst: Value, position: usize) -> Option<Use> {
    let bytes = |size| Bytes::at(graph, graph[inst].args[position], size);
    match (graph[inst].op, position) {
        (Operator::Load(memory), 0) if memory.scale == 0 => Some(Use::Read(Bytes::accessed(graph, inst, memory))),
        (Operator::Store { .. } | Operator::Clear(_) | Operator::Copy(_), 0) => {
            Bytes::written_by(graph, inst).map(Use::Write)
        }
        (Operator::Copy(copy), _) => Some(Use::Read(bytes(copy.size))),
        (Operator::Call, _) => match *graph.struct_arguments.get(&(inst, position))? {
            StructArgument::Value { size } => Some(Use::Read(bytes(size))),
            // A call that throws leaves the old bytes, so this cannot count as replacing them. Its result is this address.
            StructArgument::Room { size } if !is_result_used(graph, block, inst) => Some(Use::Read(bytes(size))),
            StructArgument::Room { .. } => None,
        },
        _ => None,
    }
}

fn is_result_used(graph: &Graph, block: Block, call: Value) -> bool {
    let next = graph[block].insts.iter().skip_while(|&&inst| inst != call).nth(1);
    next.is_some_and(|&next| matches!(graph[next].op, Operator::Result { .. }))
}
