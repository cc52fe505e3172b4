//! Lowers calls of native code. The base library converts the arguments and places them, so each call is one of a hook.
//!
//! The hook gets a chain of `Interp.Foreign.Variable`s: the result's, then each argument's. They lie among the frame's
//! locals, so they pin what they refer to until the call is over.

use interp_bytecode::SignatureId;

use super::{Builder, Value};
use crate::code::{Op, Reg};
use crate::world::{Form, Kind, Method, Place};
use crate::{Fault, Symbol};

impl Builder<'_> {
    /// The body of a `[DllImport]` method.
    pub(super) fn call_import(&mut self, params: &[Value], result: Value) -> Result<(), Fault> {
        self.initialize_on_entry()?;
        let method = self.method_handle(self.method)?;
        self.call_with_chain("CallImport", &[method], params, result)
    }

    pub(super) fn call_foreign_pointer(
        &mut self,
        signature: SignatureId,
        function: Value,
        args: &[Value],
        dst: Option<Value>,
    ) -> Result<(), Fault> {
        let (runtime, method) = (self.runtime, self.method);
        let signature = runtime.resolve_signature(method.assembly, signature, method.generics(), None)?;
        let parts = signature.params.iter().copied().chain([signature.result]).collect();
        let ty = self.type_constant(runtime.class(Form::FunctionPointer(parts))?)?;
        let converts = self.constant(Kind::I32, method.assembly.converts_for_native_code().into());
        // The declared types say how much of each register counts.
        let args: Vec<_> = args.iter().zip(&signature.params).map(|(&arg, &class)| Value { class, ..arg }).collect();
        let dst = match dst {
            Some(dst) => Value { class: signature.result, ..dst },
            None => self.variable(signature.result)?,
        };
        self.call_with_chain("CallPointer", &[self.scalar(ty)?, self.scalar(converts)?, function], &args, dst)
    }

    /// The body of a delegate whose target stands for a native function.
    pub(super) fn call_foreign_target(&mut self, params: &[Value], result: Value) -> Result<(), Fault> {
        self.call_with_chain("CallForeignTarget", &params[..1], &params[1..], result)
    }

    /// The address of an `[UnmanagedCallersOnly]` method is that of a C function.
    pub(super) fn function_address(&mut self, dst: Value, method: Method) -> Result<(), Fault> {
        const MARK: &str = "System.Runtime.InteropServices.UnmanagedCallersOnlyAttribute";
        if method.assembly.has_attribute(method.record.details, MARK) {
            let method = self.method_handle(method)?;
            return self.call_hook("CallbackAddress", &[method], Some(dst));
        }
        let bits = self.symbol(Symbol::Entry(method))?;
        self.emit(Op::Const { dst: dst.first, bits });
        Ok(())
    }

    fn method_handle(&mut self, method: Method) -> Result<Value, Fault> {
        let bits = self.symbol(Symbol::MethodHandle(method))?;
        let handle = self.constant(Kind::I64, bits);
        self.scalar(handle)
    }

    fn call_with_chain(&mut self, hook: &str, first: &[Value], args: &[Value], dst: Value) -> Result<(), Fault> {
        let mut chain = self.constant(Kind::Addr, 0);
        for &arg in args.iter().rev() {
            let local = self.add_local(arg.class)?;
            self.store_local(local, arg)?;
            chain = self.link_variable(Some(local), chain)?;
        }
        let result = if dst.class.is_void() { None } else { Some(self.add_local(dst.class)?) };
        result.into_iter().for_each(|local| self.emit(Op::ClearLocal { local }));
        chain = self.link_variable(result, chain)?;
        self.call_hook(hook, &[first, &[self.scalar(chain)?]].concat(), None)?;
        let Some(local) = result else { return Ok(()) };
        let address = self.local_address(local);
        self.load(dst, address, 0, dst.class, Place::Unknown)
    }

    /// Puts a local before the rest of a chain, and gives the new link's address.
    fn link_variable(&mut self, local: Option<u32>, rest: Reg) -> Result<Reg, Fault> {
        let class = self.runtime.library_class("Interp.Foreign.Variable", &[])?;
        let (link, fields) = (self.add_local(class)?, self.variable(class)?);
        self.emit(match local {
            Some(local) => Op::LocalAddr { dst: fields.first, local },
            None => Op::Const { dst: fields.first, bits: 0 },
        });
        self.emit(Op::Move { dst: fields.first + 1, src: rest });
        self.store_local(link, fields)?;
        Ok(self.local_address(link))
    }
}
