//! Builds calls of leaf functions, or whatever does their work without a call.

use interp_runtime::natives::leaves::{CompilesTo, Effect, LeafFunction};
use interp_runtime::world::{Access, Kind, Scalar};
use interp_runtime::{Fault, Symbol};

use super::{Builder, Path, ScopedOp};
use crate::ir::{Operator, Value};

/// In bytes.
const MAX_SHORT_MOVE: u64 = 32;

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
            _ if function.compiles_to == CompilesTo::MoveBytes
                && let Some(size @ 1..=MAX_SHORT_MOVE) = self.graph.bits(args[2]) =>
            {
                self.short_move(path, args[0], args[1], size as u32);
                self.graph.constant(result.unwrap_or(Kind::I32), 0)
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

    /// The runs may overlap, so everything is read first. The last piece may overlap the one before it.
    fn short_move(&mut self, path: &Path, to: Value, from: Value, size: u32) {
        let scalars = [Scalar::I64, Scalar::I32, Scalar::U16];
        let scalar = scalars.into_iter().find(|scalar| scalar.size() <= size).unwrap_or(Scalar::U8);
        let offsets = (0..size).step_by(scalar.size() as usize).map(|offset| offset.min(size - scalar.size()));
        let access = Access::untyped(scalar);
        let pieces: Vec<_> = offsets.map(|offset| (offset, self.load(path, from, offset, access))).collect();
        pieces.into_iter().for_each(|(offset, piece)| self.store(path, to, offset, piece, access));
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
