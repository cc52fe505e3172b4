//! Builds calls of leaf functions, or whatever does their work without a call.

use interp_runtime::Fault;
use interp_runtime::natives::leaves::{self, Effect, LeafFunction};
use interp_runtime::world::Kind;

use super::{Builder, Path, Site};
use crate::ir::{Op, Symbol, Value};

impl Builder<'_> {
    pub(super) fn leaf(
        &mut self,
        at: Site,
        path: &mut Path,
        function: &'static LeafFunction,
        args: &[Value],
        result: Option<Kind>,
    ) -> Result<Value, Fault> {
        Ok(match (self.graph[args[0]].op, result) {
            (Op::Const(_, Some(Symbol::Table(class))), Some(kind)) if *function == leaves::TYPE_OF_TABLE => {
                self.constant(kind, self.runtime.type_object(class)?.address() as u64)
            }
            (_, Some(kind)) if *function == leaves::MULTIPLY_HIGH => {
                self.emit(path, Op::MulHigh { signed: false }, args, kind)
            }
            (_, Some(kind)) if leaves::MULTIPLY_ADD.contains(function) => self.emit(path, Op::MulAdd, args, kind),
            _ => {
                let value = self.graph.append(path.block, Op::Leaf(function), args, result);
                if function.effect != Effect::None {
                    self.poll(at, path);
                }
                value
            }
        })
    }

    /// A class has one table and one `Type`, so `a.GetType() == typeof(B)` can compare the tables, which needs no call.
    pub(super) fn tables_of_types(&mut self, lhs: Value, rhs: Value) -> Option<(Value, Value)> {
        match (self.table_asked_for(lhs), self.table_asked_for(rhs)) {
            (Some(lhs), Some(rhs)) => Some((lhs, rhs)),
            (Some(lhs), None) => Some((lhs, self.table_of_constant_type(rhs)?)),
            (None, Some(rhs)) => Some((self.table_of_constant_type(lhs)?, rhs)),
            (None, None) => None,
        }
    }

    fn table_asked_for(&self, value: Value) -> Option<Value> {
        (self.graph[value].op == Op::Leaf(&leaves::TYPE_OF_TABLE)).then(|| self.graph[value].args[0])
    }

    fn table_of_constant_type(&mut self, value: Value) -> Option<Value> {
        let class = self.runtime.class_of_type(self.constant_object(value)?).ok()?;
        self.table(class).ok()
    }
}
