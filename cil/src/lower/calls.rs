//! Calls, constructors and delegates, and the calls that become instructions of their own.

use interp_bytecode::{Def, Instr, List, Reg, SignatureId, Type, TypeId};

use super::{Home, Lowerer, Value};
use crate::error::Result;
use crate::il::{Call, UNBALANCED};
use crate::import::{Builtin, Callee, Kind, TYPES};

impl Lowerer<'_, '_, '_> {
    pub(super) fn call(&mut self, call: &Call) -> Result<()> {
        let callee = call.callee;
        match callee.builtin {
            Some(Builtin::MultiGet | Builtin::MultiSet | Builtin::MultiAddress) => {
                return self.multi_array(callee);
            }
            Some(Builtin::InlineSpan(buffer) | Builtin::InlineElement(buffer)) => {
                return self.inline_array(callee, buffer);
            }
            Some(Builtin::Constructor) if self.construct_in_register(callee)? => return Ok(()),
            _ => {}
        }
        let mut args = self.pop_arguments_after(callee.has_this.into(), callee.params)?;
        if callee.has_this {
            args[0] = self.pop_receiver(call.constraint.unwrap_or(callee.owner))?;
        }
        let method = self.importer.method_id(callee, call.constraint);
        let dst = callee.result.map(|ty| self.define(ty));
        let instr =
            if call.is_virtual { Instr::CallVirtual { dst, method, args } } else { Instr::Call { dst, method, args } };
        self.emit_call(instr, call.is_tail);
        Ok(())
    }

    fn pop_arguments(&mut self, params: &[TypeId]) -> Result<List<Reg>> {
        self.pop_arguments_after(0, params)
    }

    /// The first `skipped` places of the list are left for the caller to fill.
    #[inline]
    fn pop_arguments_after(&mut self, skipped: usize, params: &[TypeId]) -> Result<List<Reg>> {
        let mut args: List<Reg> = std::iter::repeat_n(Reg(0), skipped + params.len()).collect();
        for (arg, &ty) in args[skipped..].iter_mut().zip(params).rev() {
            *arg = self.pop_as(ty)?;
        }
        Ok(args)
    }

    /// A pointer to a struct becomes the byref that its methods take.
    fn pop_receiver(&mut self, owner: TypeId) -> Result<Reg> {
        let ty = self.peek(0)?.ty;
        let ty = if self.kind(ty) == Kind::I64 { self.importer.byref(owner) } else { ty };
        self.pop_as(ty)
    }

    pub(super) fn new_object(&mut self, callee: &Callee) -> Result<()> {
        if let Some(element) = self.vector_element(callee) {
            return self.new_array(element);
        }
        let (ty, args) = (callee.owner, self.pop_arguments(callee.params)?);
        if callee.builtin == Some(Builtin::MultiNew) {
            self.produce(ty, |dst| Instr::MultiNew { dst, ty, lengths: args });
        } else {
            let constructor = self.importer.method_id(callee, None);
            self.produce(ty, |dst| Instr::New { dst, constructor, args });
        }
        Ok(())
    }

    /// Handles a constructor call on the address of a variable that lives in a register. Tells whether this is one.
    fn construct_in_register(&mut self, callee: &Callee) -> Result<bool> {
        let var = self.addressed_var(callee.params.len(), callee.owner)?;
        let Some(Home::Reg(reg)) = var.map(|var| self.home(var)) else { return Ok(false) };
        let (args, _address) = (self.pop_arguments(callee.params)?, self.pop()?);
        let constructor = self.importer.method_id(callee, None);
        self.evict(reg);
        self.emit(Instr::New { dst: Def(reg), constructor, args });
        Ok(true)
    }

    /// The element type, if this is one of the methods that every array has, called on a plain one.
    fn vector_element(&self, callee: &Callee) -> Option<TypeId> {
        match *self.importer.shape(callee.owner) {
            Type::Array(element) if callee.builtin.is_some() => Some(element),
            _ => None,
        }
    }

    fn multi_array(&mut self, callee: &Callee) -> Result<()> {
        if let Some(element) = self.vector_element(callee) {
            return match callee.builtin {
                Some(Builtin::MultiGet) => self.get_element(element),
                Some(Builtin::MultiSet) => self.set_element(element),
                _ => self.element_address(element, false),
            };
        }
        let ty = callee.owner;
        let (indices, array) = (self.pop_arguments(callee.params)?, self.pop_as(ty)?);
        match callee.result {
            None => {
                let (&src, indices) = indices.split_last().ok_or(UNBALANCED)?;
                self.emit(Instr::MultiSet { ty, array, indices: indices.into(), src });
            }
            Some(result) if callee.builtin == Some(Builtin::MultiGet) => {
                self.produce(result, |dst| Instr::MultiGet { dst, ty, array, indices });
            }
            Some(result) => self.produce(result, |dst| Instr::MultiAddr { dst, ty, array, indices }),
        }
        Ok(())
    }

    /// Each helper takes the buffer's address and then a length or an index, which is 0 if it is left out.
    fn inline_array(&mut self, callee: &Callee, buffer: TypeId) -> Result<()> {
        let result = callee.result.ok_or(UNBALANCED)?;
        if callee.params.len() == 1 {
            self.push(Value::int(TYPES.i32, 0));
        }
        let (number, address) = (self.pop_as(TYPES.i32)?, self.pop_as(callee.params[0])?);
        self.produce(result, |dst| match callee.builtin {
            Some(Builtin::InlineSpan(_)) => Instr::SpanInline { dst, address, length: number, buffer },
            _ => Instr::InlineAddr { dst, address, index: number, buffer },
        });
        Ok(())
    }

    pub(super) fn new_delegate(&mut self, ty: TypeId, call: &Call) -> Result<()> {
        let method = self.importer.method_id(call.callee, call.constraint);
        if call.is_virtual {
            // The copy of the target that `ldvirtftn` takes.
            self.pop()?;
        }
        self.produce_from_object(TYPES.object, |dst, target| match call.is_virtual {
            true => Instr::DelegateVirtual { dst, ty, target, method },
            false => Instr::DelegateNew { dst, ty, target, method },
        })
    }

    pub(super) fn function_address(&mut self, call: &Call) -> Result<()> {
        let method = self.importer.method_id(call.callee, call.constraint);
        if call.is_virtual {
            return self.produce_from_object(TYPES.i64, |dst, target| Instr::FunctionVirtual { dst, target, method });
        }
        self.produce(TYPES.i64, |dst| Instr::FunctionAddr { dst, method });
        Ok(())
    }

    pub(super) fn call_indirect(&mut self, id: SignatureId, is_native: bool, is_tail: bool) -> Result<()> {
        let mut declared = self.importer.builder.data.signatures[id.index()].clone();
        // The signature does not say what `this` is, so the stack must.
        if std::mem::take(&mut declared.has_this) {
            let receiver = self.peek(declared.params.len() + 1)?.ty;
            declared.params.insert(0, self.importer.register_type(receiver));
        }
        let (function, args) = (self.pop_as(TYPES.i64)?, self.pop_arguments(&declared.params)?);
        let dst = (declared.result != TYPES.void).then(|| self.define(declared.result));
        let signature = self.importer.builder.signature(declared);
        if is_native {
            self.emit(Instr::CallNative { dst, signature, function, args });
        } else {
            self.emit_call(Instr::CallIndirect { dst, signature, function, args }, is_tail);
        }
        Ok(())
    }

    #[inline]
    fn emit_call(&mut self, call: Instr, is_tail: bool) {
        if is_tail {
            self.emit(Instr::Tail {});
        }
        self.emit(call);
    }
}
