//! Lowers one instantiation of a method's bytecode to [`Op`]s.

mod arrays;
mod borrowing;
mod builder;
mod bulky;
mod calls;
mod field_writes;
mod fieldwise;
mod foreign;
mod handles;
mod instructions;
mod intrinsics;
mod missing;
mod objects;
mod own_reflection;
mod replaced;
mod spans;
mod synchronized;
mod tail_calls;
mod thunks;
mod unpacking;
mod vectors;

use interp_bytecode as bytecode;

use self::builder::{Builder, Value};
use super::{Coverage, Draft, Handler, HandlerKind, Op};
use crate::verify::{Verdict, verify};
use crate::world::{Category, Class, Method, flags};
use crate::{Fault, FaultKind, Runtime, natives};

pub(super) fn lower(runtime: &Runtime, method: Method) -> Result<Draft, Fault> {
    let mut builder = Builder::new(runtime, method);
    match (method.thunk, method.record.body) {
        (Some((thunk, target)), _) => builder.thunk(thunk, target)?,
        (None, Some(body)) => {
            let body = method.assembly.body(body, method.is_instantiation())?;
            if builder.replace_body(&body)? {
                return builder.finish();
            }
            // The base library is verified by its tests, not at each start.
            let verdict = if method.assembly.trust.needs_verifying() {
                require_closed(method)?;
                verify(&builder.references, &body, runtime.settings.unsafe_code)?
            } else {
                Verdict::default()
            };
            builder.code.is_unsafe = verdict.is_unsafe;
            builder.body(&body, &verdict)?;
        }
        (None, None) if method.is_abstract() => return Err(FaultKind::InvalidProgram.with("the method is abstract")),
        (None, None) => match natives::find(method) {
            Some(native) => {
                let registers = runtime.scalar_signature(method)?.params.to_vec();
                return Ok(Draft { native: Some(native), registers, ..Draft::default() });
            }
            None => builder.built_in()?,
        },
    }
    builder.finish()
}

/// The verifier lets pass whatever depends on a type parameter that has no value.
fn require_closed(method: Method) -> Result<(), Fault> {
    if method.is_open() { Err(FaultKind::InvalidProgram.with("the method lacks its type arguments")) } else { Ok(()) }
}

impl Builder<'_> {
    fn body(&mut self, body: &bytecode::Body, verdict: &Verdict) -> Result<(), Fault> {
        self.reserve_for(body);
        let signature = self.runtime.signature(self.method)?;
        let (params, others) = body.registers.split_at(signature.params.len().min(body.registers.len()));
        self.declare_variables(params)?;
        self.declare_result_room(signature.result)?;
        self.declare_variables(others)?;
        for &ty in &body.locals {
            self.add_local(self.class(ty)?)?;
        }
        self.new_object_registers = field_writes::new_object_registers(self.method, body);
        // Labels below this count are the bytecode's own.
        self.reserve_labels(body.code.len() + 1);
        self.initialize_on_entry()?;
        let lock = self.take_method_lock()?;
        let protection = Coverage::of(body.handlers.iter().map(|handler| handler.start.0..handler.end.0));
        let code_of_filters = bulky::code_of_filters(body, verdict);
        let has_tail = |instr: &bytecode::Instr| matches!(instr, bytecode::Instr::Tail {});
        let is_plain = lock.is_none()
            && self.rooms.result.is_none()
            && code_of_filters.is_empty()
            && (verdict.failures.is_empty() && verdict.narrowings.is_empty() && verdict.throws_object.is_empty())
            && !body.code.iter().any(has_tail);
        let mut skipped_until = 0;
        for (index, instr) in (0..).zip(&body.code) {
            self.start_instruction(index);
            self.is_protected = !protection.at(index).is_empty();
            // Few methods need any of the care below.
            if is_plain {
                self.unless_missing(|this| this.instruction(instr))?;
                continue;
            }
            if index < skipped_until {
                continue;
            }
            if let Some(failure) = verdict.failures.get(&index) {
                self.fail(failure.fault.clone());
                skipped_until = failure.end;
                continue;
            }
            verdict.narrowings.get(&index).into_iter().flatten().for_each(|narrowing| self.narrow(narrowing));
            self.rooms.in_filter = code_of_filters.contains(&index);
            self.rooms.may_leave_frame = lock.is_none() && self.may_leave_frame(body, verdict, index);
            self.rooms.returns_call =
                self.rooms.result.is_some() && lock.is_none() && self.returns_call(body, verdict, index);
            match (instr, &lock) {
                (&bytecode::Instr::Return { value }, Some(lock)) => self.return_holding(lock, value)?,
                (&bytecode::Instr::Throw { exception }, _) if verdict.throws_object.contains(&index) => {
                    self.throw_object(self.value(exception))?;
                }
                _ => self.unless_missing(|this| this.instruction(instr))?,
            }
            self.end_call(body, index);
        }
        self.bind(body.code.len() as u32);
        for handler in &body.handlers {
            let kind = match handler.kind {
                bytecode::HandlerKind::Catch(ty) => HandlerKind::Catch(self.class(ty)?),
                bytecode::HandlerKind::Filter(start) => HandlerKind::Filter(start.0),
                bytecode::HandlerKind::Fault { state } => HandlerKind::Fault { state: self.reg(state) },
            };
            let (start, end, target) = (handler.start.0, handler.end.0, handler.target.0);
            self.code.handlers.push(Handler { start, end, kind, target, exception: self.reg(handler.exception) });
        }
        lock.map_or(Ok(()), |lock| self.release_method_lock(&lock, body.code.len() as u32))
    }

    fn declare_variables(&mut self, types: &[bytecode::TypeId]) -> Result<(), Fault> {
        for &ty in types {
            let value = self.variable(self.class(ty)?)?;
            self.variables.push(value);
        }
        Ok(())
    }

    /// Runs the module initializer, and a static constructor that promises to precede the first call.
    fn initialize_on_entry(&mut self) -> Result<(), Fault> {
        let method = self.method;
        if let Some(initializer) = method.assembly.module.header().initializer {
            self.initialize(self.runtime.method_of(method.assembly, initializer)?.owner)?;
        }
        let is_precise = method.owner.definition().is_some_and(|d| !d.has_flag(flags::class::BEFORE_FIELD_INIT));
        let is_trigger =
            method.is_static() || method.name == ".ctor" || method.owner.is_value_type() || method.owner.is_interface();
        if is_precise && is_trigger {
            self.initialize(method.owner)?;
            self.initialized = Some(method.owner);
        }
        Ok(())
    }

    fn initialize(&mut self, class: Class) -> Result<(), Fault> {
        let is_own_constructor = self.method.owner == class && self.method.name == ".cctor";
        // A constructor that has already run still gets its op, so that every run numbers the ops alike.
        let has_constructor =
            self.runtime.statics.initialization(class)? != crate::Initialization::Done || class.state.has_started.get();
        if has_constructor && !is_own_constructor && self.initialized != Some(class) {
            self.emit(Op::Initialize { class });
        }
        Ok(())
    }

    /// A body for a method that calls expand in place, for when it is reached through a delegate or reflection.
    fn built_in(&mut self) -> Result<(), Fault> {
        let method = self.method;
        let (params, result) = self.parameters()?;
        if method.owner.category() == Some(Category::Delegate) && method.name == "Invoke" {
            self.call_virtual(method, &params, Some(result))?;
        } else if method.owner.category() == Some(Category::Delegate) {
            // As on .NET, `BeginInvoke` and `EndInvoke` are declared and do not work.
            self.emit(Op::Fail(FaultKind::PlatformNotSupported.into()));
        } else if method.is_import() {
            self.call_import(&params, result)?;
        } else if !self.intrinsic(method, &params, Some(result))? {
            return Err(FaultKind::NotSupported.lacking("a method with no body is not supported"));
        }
        self.return_value(result)
    }

    /// Declares registers for the method's parameters, and for a result.
    fn parameters(&mut self) -> Result<(Vec<Value>, Value), Fault> {
        let signature = self.runtime.signature(self.method)?;
        let params = signature.params.iter().map(|&class| self.variable(class)).collect::<Result<_, _>>()?;
        self.declare_result_room(signature.result)?;
        Ok((params, self.variable(signature.result)?))
    }
}
