//! Builds calls whose target is known, or is found at run time.

use interp_runtime::Fault;
use interp_runtime::code::{Call, Callee};
use interp_runtime::memory::Dispatch;
use interp_runtime::world::{Kind, Method};

use super::{Builder, Path, Site};
use crate::events::Decision;
use crate::ir::{Args, Op, Reason, Symbol, Value};

impl Builder<'_> {
    /// Gives the paths on which the call has returned.
    pub(super) fn call(&mut self, at: Site, mut path: Path, call: &Call) -> Result<Vec<Path>, Fault> {
        let args: Args = call.args.iter().map(|&arg| path.get(arg)).collect();
        match call.callee {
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
        Ok(self.graph.symbol(kind, self.runtime.entry(method)?.offset.into(), Symbol::Entry(method)))
    }

    pub(super) fn call_known(
        &mut self,
        at: Site,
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
            Err(refusal) => {
                self.note(|| Decision::Call { callee: method, refusal });
                let entry = self.entry(method, Kind::I64)?;
                self.call_entry(at, path, call, Some(method), entry, args)
            }
        }
    }

    /// A real call. `declared` is a method with the callee's signature, if one is known.
    pub(super) fn call_entry(
        &mut self,
        at: Site,
        mut path: Path,
        call: &Call,
        declared: Option<Method>,
        entry: Value,
        args: &[Value],
    ) -> Result<Vec<Path>, Fault> {
        let kinds = &at.scope.code.registers[call.results.start as usize..call.results.end as usize];
        let args: Args = [entry].into_iter().chain(args.iter().copied()).collect();
        if at.is_tail_call() {
            self.graph.append(path.block, Op::TailCall, &args, None);
            return Ok(Vec::new());
        }
        let inst = self.graph.append(path.block, Op::Call(kinds), &args, None);
        self.attach_exit(at, &path, inst, Reason::Call, None);
        let types = declared.map(|method| self.types_of(&[self.runtime.signature(method)?.result])).transpose()?;
        for ((index, &kind), register) in (0..).zip(kinds).zip(call.results.clone()) {
            let result = self.graph.append(path.block, Op::Result(index), &[inst], Some(kind));
            self.graph[result].ty = types.as_ref().map(|types| types[index as usize]).unwrap_or_default();
            path.set(register, result);
        }
        Ok(vec![path])
    }

    pub(super) fn find_method(
        &mut self,
        at: Site,
        path: &Path,
        receiver: Value,
        method: Method,
        dispatch: Dispatch,
        kind: Kind,
    ) -> Value {
        let entry = self.graph.append(path.block, Op::FindMethod(method, dispatch), &[receiver], Some(kind));
        self.attach_exit(at, path, entry, Reason::Helper, None);
        entry
    }
}
