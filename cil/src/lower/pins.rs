//! Makes the local of a `fixed` statement last until the statement ends.
//!
//! Whatever a stack refers to stays in place, so a pinned local needs only to be live. Nothing in CIL reads it,
//! though, and the pointer itself may be stored elsewhere, so it is passed to `GC.KeepAlive` as it is let go.
//! That is at a store, at each way out of the method or of a `finally` block, and in a loop that leads to none of these.
//! It goes through a `reinterpret`, which marks it as a pin. The runtime keeps a pin live even if it removes these uses.

use interp_bytecode::{Instr, MethodRef, Signature};

use super::Lowerer;
use crate::error::Result;
use crate::il::{Clause, IlOp, Var};
use crate::import::TYPES;

/// An `endfinally` counts, since it may pass an exception on.
fn is_way_out(op: &IlOp) -> bool {
    matches!(op, IlOp::Return | IlOp::Throw | IlOp::Rethrow | IlOp::EndFinally | IlOp::Unsupported(_))
}

impl Lowerer<'_, '_, '_> {
    /// For each operation, whether it must use every pinned local. Loops that have a way out are spared the cost.
    pub(super) fn find_last_uses_of_pins(&mut self) -> Result<Vec<bool>> {
        let ops = &self.method.ops;
        let mut uses: Vec<bool> = ops.iter().map(is_way_out).collect();
        let mut leads_out = uses.clone();
        let mut must_repeat = true;
        while std::mem::take(&mut must_repeat) {
            for (at, op) in ops.iter().enumerate().rev() {
                self.importer.allowance().spend(1 + op.targets().len())?;
                let next = op.falls_through().then_some(at + 1);
                let mut successors = op.targets().iter().map(|&target| target as usize).chain(next);
                if !leads_out[at] && successors.any(|successor| leads_out.get(successor) == Some(&true)) {
                    (leads_out[at], must_repeat) = (true, true);
                }
            }
        }
        for (at, op) in ops.iter().enumerate() {
            let heads = op.targets().iter().map(|&target| target as usize).filter(|&target| target <= at);
            heads.for_each(|head| uses[head] |= !leads_out[head]);
        }
        // A filter cannot read the method's registers. Its handler's uses keep them live meanwhile.
        for filter in self.method.clauses.iter().filter_map(Clause::filter) {
            self.importer.allowance().spend(filter.len())?;
            uses[filter].fill(false);
        }
        Ok(uses)
    }

    /// Uses each pinned local that `op` overwrites, or all of them if this may be their last use.
    pub(super) fn hold_pins_until(&mut self, op: &IlOp, is_last_use: bool) -> Result<()> {
        let pins = &self.method.pins;
        match *op {
            _ if is_last_use => {
                self.importer.allowance().spend(pins.len())?;
                pins.iter().try_for_each(|&pin| self.keep_alive(pin))
            }
            IlOp::SetVar(var) if pins.binary_search_by_key(&var.0, |pin| pin.0).is_ok() => self.keep_alive(var),
            _ => Ok(()),
        }
    }

    fn keep_alive(&mut self, pin: Var) -> Result<()> {
        self.get_var(pin);
        let held = self.pop()?;
        let held = self.reinterpreted(held, TYPES.object);
        let args = Box::new([self.materialize(held)]);
        let owner = self.importer.system_type("System.GC")?;
        let (params, result) = (vec![TYPES.object], TYPES.void);
        let (name, builder) = (self.importer.names.shared("KeepAlive"), &mut self.importer.builder);
        let signature =
            builder.signature(Signature { has_this: false, generic_count: 0, params, result, modifiers: Vec::new() });
        let method = builder.method_ref(MethodRef { owner, name, signature, type_args: Vec::new(), constraint: None });
        self.emit(Instr::Call { dst: None, method, args });
        Ok(())
    }
}
