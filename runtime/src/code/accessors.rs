//! Expands calls to the smallest methods in place: accessors, plain constructors and short arithmetic.
//!
//! Such a method has no branch, calls nothing, and can throw only if its receiver is null. So nothing can tell that it
//! had no frame, and it has nothing to profile.
//!
//! That lets the interpreter's linker expand any assembly's methods, and leave the lowered call as it is. So lowering
//! need not look at every callee, and the linker may drop a static constructor's check, which lowering may not.
//! `tidy/forward` expands only calls on a struct variable, to free it of its address. The ops are moved by
//! `transplant`, as for `tidy/splice`.

use interp_bytecode::{BodyId, Def, FormatError, Instr, Type};

use super::effects::{Calls, Flow, Memory, OpEffects, Throws};
use super::operands::destination;
use super::transplant::{self, Transplant};
use super::{Call, Callee, Code, Op, Reg, intrinsics};
use crate::Runtime;
use crate::world::Method;

const MAX_OPS: usize = 12;

/// The ops that do a call's work in its caller's frame.
pub struct Expansion {
    pub ops: Vec<Op>,
    pub callee: &'static Code,
}

/// The callee and its body, if that is short enough to be worth lowering to find out more.
pub(super) fn small_body(call: &Call) -> Option<(Method, BodyId)> {
    let Callee::Direct(method) = call.callee else { return None };
    let body = method.record.body?;
    (method.assembly.module.body_size(body).ok()? <= 8 * MAX_OPS).then_some((method, body))
}

/// Like [`expand`], but passes over a callee that looks unlikely: most small methods do not qualify, and many never run.
/// A `.dll` and the file built from it may disagree on that, so lowering must not use this.
pub fn expand_if_likely(runtime: &Runtime, call: &Call, spare: Reg) -> Option<Expansion> {
    let Callee::Direct(method) = call.callee else { return None };
    let body = method.record.body?;
    let glance = || small_body(call).is_some() && looks_likely(method, body) == Ok(true);
    // All of a method's instantiations look alike.
    let is_likely = *method.assembly.likely_accessors.borrow_mut().slot(body.0).get_or_insert_with(glance);
    if !is_likely {
        return None;
    }
    // A callee that writes a field which compiled code takes for fixed must be called, since that settles it.
    let expansion = expand(runtime, call, spare)?;
    if runtime.assumptions.has_unsettled_writes() { None } else { Some(expansion) }
}

fn looks_likely(method: Method, id: BodyId) -> Result<bool, FormatError> {
    let assembly = method.assembly;
    if let Some(hint) = assembly.module.may_be_accessor(id)? {
        return Ok(hint);
    }
    let body = assembly.body(id, method.is_instantiation())?;
    for instr in &body.code {
        let may_vanish = match *instr {
            Instr::Branch { .. } | Instr::Switch { .. } | Instr::Throw { .. } | Instr::CallVirtual { .. } => false,
            // A call on a struct variable may be put in its place.
            Instr::Call { .. } if !body.locals.is_empty() => true,
            Instr::Call { method: callee, .. } => {
                let callee = assembly.module.method_ref(callee)?;
                intrinsics::has_name(assembly.module.name(callee.name)?)
            }
            // A struct has a register of its own type.
            Instr::New { dst: Def(dst), .. } => {
                !matches!(assembly.module.ty(body.registers[dst.0 as usize])?, Type::Primitive(_))
            }
            _ => true,
        };
        if !may_vanish {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The callee's own registers are numbered from `spare` on.
pub fn expand(runtime: &Runtime, call: &Call, spare: Reg) -> Option<Expansion> {
    let (method, _) = small_body(call)?;
    let code = runtime.code(method).ok()?;
    let (Op::Return { values }, body) = code.ops.split_last()? else { return None };
    if body.len() > MAX_OPS
        || code.registers.len() > 4 * MAX_OPS
        || !body.iter().all(|op| op.is_settled() || needs_no_frame(method, code, op))
        || !transplant::is_possible(call, code)
    {
        return None;
    }
    // One move could overwrite what the next reads.
    if values.len() > 1 && values.clone().any(|value| transplant::is_parameter(call, value)) {
        return None;
    }
    let transplant = Transplant { call, spare };
    let mut ops: Vec<_> = body.iter().filter(|op| !op.is_settled()).map(|op| transplant.renamed(op.clone())).collect();
    // Only the last op may write the result in place, as the caller may be passing that register too.
    if values.len() == 1
        && body.last().is_some_and(|last| last.defs() == *values)
        && let Some(dst) = ops.last_mut().and_then(destination)
    {
        *dst = call.results.start;
    } else {
        ops.extend(transplant.result_moves(values.clone()));
    }
    Some(Expansion { ops, callee: code })
}

/// Whether an op of `method` is arithmetic that cannot throw, or an access to a field of the receiver.
fn needs_no_frame(method: Method, code: &Code, op: &Op) -> bool {
    let OpEffects { flow: Flow::Continues, calls: Calls::Nothing, throws, memory } = op.effects() else { return false };
    match throws {
        Throws::Never => memory == Memory::Nothing,
        Throws::IfInteger(operand) => memory == Memory::Nothing && code.registers[operand as usize].is_float(),
        Throws::IfNull(base) => base == 0 && !method.is_static() && matches!(memory, Memory::Reads | Memory::Writes),
        Throws::Maybe | Throws::Object => false,
    }
}
