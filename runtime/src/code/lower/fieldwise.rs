//! Spells out the fields of a struct, for the default `Equals` and `GetHashCode`.

use interp_bytecode::Primitive;

use super::{Builder, Value};
use crate::Fault;
use crate::world::{Class, Field, Form, Place};

impl Builder<'_> {
    /// The fields go from the last to the first. Preinitialized tables hold hash codes, so that order must stay.
    pub(super) fn fold_fields(&mut self, class: Class, step: &str, args: &[Value], dst: Value) -> Result<(), Fault> {
        let runtime = self.runtime;
        let step = runtime.required_method(runtime.library_class("Interp.Fieldwise", &[])?, step)?;
        let (boxes, first) = (&args[..args.len() - 1], args[args.len() - 1]);
        let so_far = self.variable(first.class)?;
        self.copy(so_far.registers(), first.registers());
        for &field in runtime.field_layout(class)?.fields.iter().rev() {
            self.code.puns |= field.place() == Place::Unknown;
            let passed_as = self.passed_as(field)?;
            let mut values = Vec::new();
            for boxed in boxes {
                let value = self.variable(passed_as)?;
                // A reference's declared class proves nothing here: it may be the unused member of a union.
                self.load(value, boxed.first, field.offset_in_object(), passed_as, field.place())?;
                values.push(value);
            }
            values.push(so_far);
            self.call_direct(runtime.instantiate_method(step, &[passed_as])?, &values, Some(so_far))?;
        }
        self.copy(dst.registers(), so_far.registers());
        Ok(())
    }

    fn passed_as(&self, field: Field) -> Result<Class, Fault> {
        match field.ty.form {
            Form::Pointer(_) | Form::FunctionPointer(_) => self.runtime.primitive(Primitive::ISize),
            _ if field.ty.is_reference() => self.runtime.primitive(Primitive::Object),
            _ => Ok(field.ty),
        }
    }
}
