//! Builds calls of leaf functions, or whatever does their work without a call.

use interp_runtime::natives::leaves::{CompilesTo, Effect, LeafFunction};
use interp_runtime::world::Kind;
use interp_runtime::{Fault, Symbol};

use super::{Builder, Path, ScopedOp};
use crate::ir::{Operator, Value};

impl Builder<'_, '_> {
    pub(super) fn leaf(
        &mut self,
        at: ScopedOp,
        path: &mut Path,
        function: &'static LeafFunction,
        args: &[Value],
        result: Option<Kind>,
    ) -> Result<Value, Fault> {
        Ok(match (args.first().and_then(|&first| self.symbol_of(first)), result) {
            (Some(Symbol::Table(class)), Some(kind)) if function.compiles_to == CompilesTo::TypeOfTable => {
                self.constant(kind, self.runtime.objects.type_object(class)?.address() as u64)
            }
            (_, Some(kind)) if function.compiles_to == CompilesTo::MultiplyHigh => {
                self.emit(path, Operator::MulHigh { signed: false }, args, kind)
            }
            (_, Some(kind)) if function.compiles_to == CompilesTo::MultiplyAdd => {
                self.emit(path, Operator::MulAdd, args, kind)
            }
            _ => {
                let call = self.call_of_leaf(function);
                let value = self.graph.append(path.block, call, args, result);
                if function.effect != Effect::None && function.compiles_to != CompilesTo::Nothing {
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
        let Operator::Leaf(LeafFunction { compiles_to: CompilesTo::TypeOfTable, .. }, _) = self.graph[value].op else {
            return None;
        };
        Some(self.graph[value].args[0])
    }

    fn table_of_constant_type(&mut self, value: Value) -> Option<Value> {
        let class = self.runtime.objects.class_of_type(self.constant_object(value)?).ok()?;
        self.table(class).ok()
    }
}
