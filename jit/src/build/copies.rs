//! Builds the copies of bulky structs, and tells the passes which arguments of a call point to one.

use interp_runtime::Fault;
use interp_runtime::code::{Op, Reg};
use interp_runtime::natives::leaves;
use interp_runtime::world::{Kind, Method};

use super::{Builder, Path, ScopedOp};
use crate::ir::{BlockCopy, FrameState, Operator, StructArgument, Value};

impl Builder<'_, '_> {
    pub(super) fn copy(&mut self, path: &Path, to: Value, from: Value, size: u32, has_references: bool) {
        let is_root = matches!(self.graph[self.graph.root_of(to)].op, Operator::Local(_));
        let barrier = has_references && !is_root;
        let function = if barrier { &leaves::MOVE_REFERENCES } else { &leaves::MOVE_BYTES };
        let leaf = (size > BlockCopy::MAX_INLINE_SIZE).then(|| self.address_of_leaf(function));
        if to != from {
            let copy = Operator::Copy(BlockCopy { size, has_references, barrier, leaf });
            self.graph.append(path.block, copy, &[to, from], None);
        }
    }

    pub(super) fn note_result_room(&mut self, method: Method) -> Result<(), Fault> {
        let scalars = self.runtime.scalar_signature(method)?;
        if scalars.has_bulky_result {
            self.graph.result_rooms.insert(self.legend.methods.key_of(method), scalars.params.len() as Reg - 1);
        }
        Ok(())
    }

    /// Whether the op at `at`, whose frame is `state`, returns the room for its method's result.
    pub(super) fn has_filled_result_room(&self, state: &FrameState, at: ScopedOp) -> bool {
        let Op::Return { values } = &at.scope.code.ops[at.pc as usize] else { return false };
        self.graph.result_rooms.get(&state.method).is_some_and(|room| values.contains(room))
    }

    pub(super) fn note_struct_arguments(&mut self, call: Value, callee: Method) -> Result<(), Fault> {
        if !self.graph[call].args.iter().any(|&arg| self.graph.kind(arg) == Kind::Addr) {
            return Ok(());
        }
        // The entry comes first.
        let (signature, mut position) = (self.runtime.signature(callee)?, 1);
        for &class in &signature.params {
            let layout = self.runtime.layout(class)?;
            if layout.is_bulky {
                self.graph.struct_arguments.insert((call, position), StructArgument::Value { size: layout.size });
            }
            position += layout.registers().len();
        }
        let result = self.runtime.layout(signature.result)?;
        if result.is_bulky {
            self.graph.struct_arguments.insert((call, position), StructArgument::Room { size: result.size });
        }
        Ok(())
    }
}
