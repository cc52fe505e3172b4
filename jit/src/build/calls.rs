//! Builds calls whose target is known, or is found at run time.

use std::time::Instant;

use interp_runtime::code::{Call, Callee};
use interp_runtime::memory::Dispatch;
use interp_runtime::natives::leaves;
use interp_runtime::world::{Kind, Method};
use interp_runtime::{Fault, FaultKind, Symbol};

use super::inlining::Rejection;
use super::{Builder, Path, ScopedOp};
use crate::backend::abi;
use crate::events::Decision;
use crate::ir::{Args, Lookup, Operator, Reason, Value};

impl Builder<'_, '_> {
    /// Gives the paths on which the call has returned.
    pub(super) fn call(&mut self, at: ScopedOp, mut path: Path, call: &Call) -> Result<Vec<Path>, Fault> {
        if self.give_up_at.is_some_and(|at| Instant::now() >= at) {
            return Err(FaultKind::Limit.with("the timeout is near"));
        }
        let args: Args = call.args.iter().map(|&arg| path.get(arg)).collect();
        if let Callee::Direct(method) | Callee::Virtual(method, _) | Callee::Delegate(method) = call.callee {
            self.note_hot_site(at, method);
        }
        match call.callee {
            Callee::Direct(method) if let Some(function) = leaves::standing_in_for(method) => {
                let result = call.results.start;
                let value =
                    self.leaf(at, &mut path, function, &args, Some(at.scope.code.registers[result as usize]))?;
                path.set(result, value);
                Ok(vec![path])
            }
            Callee::Direct(method) => self.call_known(at, path, call, method, &args),
            Callee::Virtual(method, dispatch) => {
                self.check_null(at, &mut path, args[0]);
                self.call_virtual(at, path, call, method, dispatch, &args)
            }
            Callee::Delegate(invoke) => {
                self.check_null(at, &mut path, args[0]);
                self.call_delegate(at, path, call, invoke, args)
            }
            Callee::Indirect(function) => {
                let entry = self.non_null(at, &mut path, function);
                self.call_entry(at, path, call, None, entry, &args)
            }
        }
    }

    pub(super) fn entry(&mut self, method: Method, kind: Kind) -> Result<Value, Fault> {
        Ok(self.symbol(kind, self.runtime.tables.entry(method)?.offset.into(), Symbol::Entry(method)))
    }

    pub(super) fn call_known(
        &mut self,
        at: ScopedOp,
        path: Path,
        call: &Call,
        method: Method,
        args: &[Value],
    ) -> Result<Vec<Path>, Fault> {
        if path.is_dead {
            return Ok(Vec::new());
        }
        match self.plan_inlining(at, &path, method, args) {
            Ok((code, plan)) => self.inline(at, path, call, (method, code, plan), args),
            Err(Rejection { refusal, awaits_heat }) => {
                self.note(|| Decision::Call { callee: method, refusal });
                let entry = self.entry(method, Kind::I64)?;
                if awaits_heat {
                    let receiver = match call.callee {
                        Callee::Virtual(..) => Some(self.table_of(&path, args[0])?),
                        Callee::Delegate(_) => Some(entry),
                        Callee::Direct(_) | Callee::Indirect(_) => None,
                    };
                    self.count_fallback(at, &path, receiver)?;
                }
                self.call_entry(at, path, call, Some(method), entry, args)
            }
        }
    }

    /// A real call. `declared` is a method with the callee's signature, if one is known.
    pub(super) fn call_entry(
        &mut self,
        at: ScopedOp,
        mut path: Path,
        call: &Call,
        declared: Option<Method>,
        entry: Value,
        args: &[Value],
    ) -> Result<Vec<Path>, Fault> {
        let kinds = &at.scope.code.registers[call.results.start as usize..call.results.end as usize];
        let args: Args = [entry].into_iter().chain(args.iter().copied()).collect();
        if at.is_tail_call() {
            self.graph.append(path.block, Operator::TailCall, &args, None);
            return Ok(Vec::new());
        }
        let inst = self.graph.append(path.block, Operator::Call, &args, None);
        self.attach_exit(at, &path, inst, Reason::Call, None);
        self.note_real_call(inst, call.callee, entry);
        declared.map_or(Ok(()), |method| self.note_struct_arguments(inst, method))?;
        let types = declared.map(|method| self.types_of(&[self.runtime.signature(method)?.result])).transpose()?;
        for ((index, transfer), register) in
            abi::transfer_indices(kinds.iter().copied()).enumerate().zip(call.results.clone())
        {
            let op = Operator::Result { ordinal: index as u32, transfer_index: transfer.0 as u32 };
            let result = self.graph.append(path.block, op, &[inst], Some(kinds[index]));
            self.set_own_type(result, types.as_ref().map(|types| types[index]).unwrap_or_default());
            path.set(register, result);
        }
        Ok(vec![path])
    }

    pub(super) fn find_method(
        &mut self,
        at: ScopedOp,
        path: &Path,
        receiver: Value,
        method: Method,
        dispatch: Dispatch,
        kind: Kind,
    ) -> Value {
        let (Dispatch::Slot(key) | Dispatch::Selector(key)) = dispatch;
        let lookup = Lookup {
            key: self.legend.refer_to(Symbol::Dispatch(method), key.into()),
            handle: self.legend.refer_to(Symbol::MethodHandle(method), method.to_word()),
        };
        let find = Operator::FindMethod { lookup, is_by_slot: matches!(dispatch, Dispatch::Slot(_)) };
        let entry = self.graph.append(path.block, find, &[receiver], Some(kind));
        self.attach_exit(at, path, entry, Reason::Helper, None);
        entry
    }
}
