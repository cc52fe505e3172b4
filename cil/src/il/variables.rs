//! Decides which arguments and locals must live in memory.
//!
//! CIL takes a struct variable's address even to read a field, to clear it or to construct it.
//! Those uses let no byref escape, so the variable can stay in a register.

use super::flow::Fate;
use super::idioms::is;
use super::{Clause, IlOp, Method, Var};
use crate::import::{Builtin, Importer, Kind};

pub(super) fn place(method: &mut Method, fates: &[Fate], importer: &Importer) {
    for filter in method.clauses.iter().filter_map(Clause::filter) {
        for op in &method.ops[filter] {
            if let IlOp::GetVar(var) | IlOp::SetVar(var) | IlOp::VarAddr(var) = op {
                method.variables[var.index()].in_memory = true;
            }
        }
    }
    if !method.features.var_addr {
        return;
    }
    let mut reads = Vec::new();
    for (at, &fate) in fates.iter().enumerate() {
        let IlOp::VarAddr(var) = method.ops[at] else { continue };
        let is_struct = importer.kind(method.variables[var.index()].ty) == Kind::Opaque;
        match field_read(method, at) {
            Some(end) if is_struct => reads.push((var, at, end)),
            _ if is_assignment(method, var, fate) => {}
            _ => method.variables[var.index()].in_memory = true,
        }
    }
    for (var, at, end) in reads.into_iter().filter(|(var, ..)| !method.variables[var.index()].in_memory) {
        method.ops[at] = IlOp::GetVar(var);
        for op in &mut method.ops[at + 1..end] {
            if let IlOp::FieldAddr(field) = *op {
                *op = IlOp::GetField(field);
            }
        }
    }
}

/// Finds the `ldfld` in `ldloca; (ldflda)*; ldfld`.
fn field_read(method: &Method, address: usize) -> Option<usize> {
    let mut following = (address + 1..method.ops.len()).take_while(|&at| method.joins[at].is_none());
    let end = following.find(|&at| !matches!(method.ops[at], IlOp::FieldAddr(_)))?;
    matches!(method.ops[end], IlOp::GetField(_)).then_some(end)
}

/// Whether the address serves only to overwrite the whole variable.
fn is_assignment(method: &Method, var: Var, fate: Fate) -> bool {
    let Fate::FirstOperand(user) = fate else { return false };
    let own = method.variables[var.index()].ty;
    match &method.ops[user as usize] {
        IlOp::Clear(ty) | IlOp::Store(ty) => *ty == own,
        IlOp::Call(call) => is(call, Builtin::Constructor) && call.callee.owner == own,
        _ => false,
    }
}
