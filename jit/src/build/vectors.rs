//! Builds operations on vectors, from their parts in registers.

use interp_runtime::code::vector::VectorCall;

use super::{Builder, Path};
use crate::ir::{Args, Operator};

impl Builder<'_, '_> {
    pub(super) fn vector(&mut self, path: &mut Path, call: &VectorCall) {
        let (mut operands, mut registers) = (Args::new(), call.args.iter());
        for kind in call.op.operand_kinds() {
            let parts: Args = registers.by_ref().take(call.takes.count_in(kind)).map(|&part| path.get(part)).collect();
            operands.push(if kind.is_vector() { self.emit(path, Operator::Pack, &parts, kind) } else { parts[0] });
        }
        let kind = call.op.result_kind();
        let result = self.emit(path, Operator::Vector(call.op), &operands, kind);
        if !kind.is_vector() {
            return path.set(call.results.start, result);
        }
        for (index, register) in (0..).zip(call.results.clone()) {
            let part = self.emit(path, Operator::Part(index), &[result], call.gives.kind());
            path.set(register, part);
        }
    }
}
