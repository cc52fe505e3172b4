//! Turns the tables about native code back into the attributes that the compiler made them from.

use interp_bytecode::{Attribute, AttributeTarget, MethodRef, Primitive, Signature, TypeId};

use super::kinds::primitive_type;
use super::{Importer, TYPES};
use crate::error::{Result, malformed};
use crate::metadata::{Cursor, Row, Table};

const NAMESPACE: &str = "System.Runtime.InteropServices";

/// An attribute's arguments, as ECMA-335 II.23.3 encodes them.
struct Arguments {
    fixed: Vec<u8>,
    named: Vec<Vec<u8>>,
}

/// A string, after its compressed length.
fn text(value: &[u8]) -> Vec<u8> {
    let length = match value.len() as u32 {
        length @ ..0x80 => vec![length as u8],
        length @ ..0x4000 => (length as u16 | 0x8000).to_be_bytes().to_vec(),
        length => (length | 0xc000_0000).to_be_bytes().to_vec(),
    };
    [&length, value].concat()
}

impl Arguments {
    const BOOL: &[u8] = &[0x02];
    const I16: &[u8] = &[0x06];
    const I32: &[u8] = &[0x08];
    const STRING: &[u8] = &[0x0e];

    fn field(&mut self, ty: &[u8], name: &str, value: &[u8]) {
        const FIELD: &[u8] = &[0x53];
        self.named.push([FIELD, ty, &text(name.as_bytes()), value].concat());
    }

    fn enum_field(&mut self, ty: &str, name: &str, value: u32) {
        const ENUM: &[u8] = &[0x55];
        self.field(&[ENUM, &text(format!("{NAMESPACE}.{ty}").as_bytes())].concat(), name, &value.to_le_bytes());
    }

    fn encode(&self) -> Vec<u8> {
        const PROLOG: &[u8] = &[1, 0];
        [PROLOG, &self.fixed, &(self.named.len() as u16).to_le_bytes(), &self.named.concat()].concat()
    }
}

impl<'a> Importer<'a> {
    /// The `DllImport` of a method, or the `MarshalAs` of a field or parameter, if its flags say that it has one.
    pub(super) fn interop_attribute(&mut self, owner: Row<'a>, target: AttributeTarget) -> Result<Option<Attribute>> {
        const FIELD_HAS_MARSHAL: u32 = 0x1000;
        const PARAM_HAS_MARSHAL: u32 = 0x2000;
        const PLATFORM_INVOKE: u32 = 0x2000;
        let table = match owner.table {
            Table::MethodDef if owner.number(2) & PLATFORM_INVOKE != 0 => Table::ImplMap,
            Table::Field if owner.number(0) & FIELD_HAS_MARSHAL != 0 => Table::FieldMarshal,
            Table::Param if owner.number(0) & PARAM_HAS_MARSHAL != 0 => Table::FieldMarshal,
            _ => return Ok(None),
        };
        let Some(row) = owner.listed_in(table)?.next() else { return Ok(None) };
        let (class, param, arguments) = if table == Table::ImplMap {
            ("DllImportAttribute", primitive_type(Primitive::String), import_arguments(owner, row)?)
        } else {
            let param = self.system_type(&format!("{NAMESPACE}.UnmanagedType"))?;
            ("MarshalAsAttribute", param, marshal_arguments(row.blob(1)?)?)
        };
        self.made_attribute(class, param, &arguments.encode(), target).map(Some)
    }

    fn made_attribute(
        &mut self,
        class: &str,
        param: TypeId,
        bytes: &[u8],
        target: AttributeTarget,
    ) -> Result<Attribute> {
        self.allowance.spend(bytes.len())?;
        let (owner, name) = (self.system_type(&format!("{NAMESPACE}.{class}"))?, self.names.shared(".ctor"));
        let (params, result) = (vec![param], TYPES.void);
        let signature = Signature { has_this: true, generic_count: 0, params, result, modifiers: Vec::new() };
        let signature = self.builder.signature(signature);
        let constructor = MethodRef { owner, name, signature, type_args: Vec::new(), constraint: None };
        let arguments = self.blobs.add(self.arena.alloc_slice_copy(bytes));
        Ok(Attribute { constructor: self.builder.method_ref(constructor), arguments, target })
    }
}

/// The flags are ECMA-335's `PInvokeAttributes`.
fn import_arguments(method: Row, import: Row) -> Result<Arguments> {
    const PRESERVE_SIGNATURE: u32 = 0x80;
    let (flags, library) = (import.number(0), import.follow(3)?.text(0)?);
    let switch = |flags: u32, bit: u32| [u8::from(flags & bit != 0)];
    let mut arguments = Arguments { fixed: text(library.as_bytes()), named: Vec::new() };
    arguments.field(Arguments::STRING, "EntryPoint", &text(import.text(2)?.as_bytes()));
    arguments.enum_field("CharSet", "CharSet", (flags >> 1 & 3) + 1);
    arguments.field(Arguments::BOOL, "ExactSpelling", &switch(flags, 0x01));
    arguments.field(Arguments::BOOL, "SetLastError", &switch(flags, 0x40));
    arguments.field(Arguments::BOOL, "PreserveSig", &switch(method.number(1), PRESERVE_SIGNATURE));
    arguments.enum_field("CallingConvention", "CallingConvention", flags >> 8 & 7);
    arguments.field(Arguments::BOOL, "BestFitMapping", &switch(flags, 0x10));
    arguments.field(Arguments::BOOL, "ThrowOnUnmappableChar", &switch(flags, 0x1000));
    Ok(arguments)
}

/// Reads a marshalling descriptor (II.23.4). What it leaves out is left out.
fn marshal_arguments(descriptor: &[u8]) -> Result<Arguments> {
    const INLINE_STRING: u32 = 0x17;
    const INLINE_ARRAY: u32 = 0x1e;
    const ARRAY: u32 = 0x2a;
    const CUSTOM: u32 = 0x2c;
    let mut cursor = Cursor::new(descriptor, malformed!("marshalling descriptor"));
    let kind = cursor.compressed()?;
    let mut arguments = Arguments { fixed: kind.to_le_bytes().to_vec(), named: Vec::new() };
    let mut next = || cursor.compressed().ok();
    let (element, size_param, size) = match kind {
        INLINE_STRING | INLINE_ARRAY => {
            let size = next();
            (next(), None, size)
        }
        ARRAY => {
            let (element, size_param, size, has_size_param) = (next(), next(), next(), next());
            (element, if has_size_param == Some(0) { None } else { size_param }, size)
        }
        CUSTOM => {
            // The first two are COM's.
            for name in [None, None, Some("MarshalType"), Some("MarshalCookie")] {
                let length = cursor.compressed()? as usize;
                let value = text(cursor.take(length)?);
                name.into_iter().for_each(|name| arguments.field(Arguments::STRING, name, &value));
            }
            (None, None, None)
        }
        _ => (None, None, None),
    };
    if let Some(element) = element {
        arguments.enum_field("UnmanagedType", "ArraySubType", element);
    }
    if let Some(index) = size_param {
        arguments.field(Arguments::I16, "SizeParamIndex", &(index as u16).to_le_bytes());
    }
    if let Some(size) = size {
        arguments.field(Arguments::I32, "SizeConst", &size.to_le_bytes());
    }
    Ok(arguments)
}
