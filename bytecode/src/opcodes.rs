//! The one table of instructions. It drives the encoder, decoder, text form and operand checks.
//!
//! Instructions are typed by their registers' declared kinds. Numbers are explicit because files outlive builds.

use std::sync::LazyLock;

use crate::binary::{Codec, Decoder, Encoder, Result, unions};
use crate::operands::{Bounds, Operand, Reference};
use crate::text::{OperandParser, OperandPrinter, Parsed, Printed};
use crate::{
    BinaryOp, BlobId, Condition, Def, FieldRefId, FloatBits, Label, List, LiteralId, Local, MethodRefId, NameId,
    Number, Reg, SignatureId, Source, TypeId, UnaryOp,
};

/// One row of the table.
#[derive(Debug)]
pub struct Opcode {
    pub code: u8,
    /// The mnemonic, or the part of it before the suffix.
    pub stem: &'static str,
    /// Each operand's name and Rust type, in the order in which they are encoded.
    pub operands: &'static [(&'static str, &'static str)],
    /// What the instruction does.
    pub description: &'static str,
    pub(crate) parse: fn(&mut OperandParser) -> Parsed<Instr>,
    /// For each operand, the suffixes that can spell it. At most one operand has any.
    suffixes: &'static [&'static [&'static str]],
    pub ends: bool,
    pub needs_pointers: bool,
}

impl Opcode {
    /// Every spelling of the instruction, one for each suffix.
    pub fn mnemonics(&self) -> &'static [String] {
        static BY_CODE: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
            let mut by_code = vec![Vec::new(); 256];
            for opcode in OPCODES {
                let suffixes = opcode.suffixes.iter().copied().find(|all| !all.is_empty()).unwrap_or(&[""]);
                by_code[opcode.code as usize] = suffixes.iter().map(|suffix| [opcode.stem, suffix].concat()).collect();
            }
            by_code
        });
        &BY_CODE[self.code as usize]
    }
}

macro_rules! has_flag {
    ($wanted:ident in) => { false };
    (ends in ends $($rest:ident)*) => { true };
    (pointers in pointers $($rest:ident)*) => { true };
    ($wanted:ident in $other:ident $($rest:ident)*) => { has_flag!($wanted in $($rest)*) };
}

macro_rules! opcodes {
    ($(
        $(#[doc = $doc:literal])*
        $code:literal $name:ident $text:literal { $($field:ident: $ty:ty),* } [$($flag:ident),*];
    )*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Instr {
            $($(#[doc = $doc])* $name { $($field: $ty),* },)*
        }

        /// An instruction's index in [`OPCODES`].
        enum Row {
            $($name,)*
        }

        pub static OPCODES: &[Opcode] = &[$(Opcode {
            code: $code,
            stem: $text,
            operands: &[$((stringify!($field), stringify!($ty))),*],
            description: concat!($($doc),*).trim_ascii_start(),
            parse: |_from| Ok(Instr::$name { $($field: _from.operand()?),* }),
            suffixes: &[$(<$ty>::SUFFIXES),*],
            ends: has_flag!(ends in $($flag)*),
            needs_pointers: has_flag!(pointers in $($flag)*),
        },)*];

        impl Instr {
            #[inline]
            pub fn opcode(&self) -> &'static Opcode {
                match self {
                    $(Self::$name { .. } => &OPCODES[Row::$name as usize],)*
                }
            }

            /// The instruction's name in the text form, with its suffix: `add`, `br.lt`.
            pub fn mnemonic(&self) -> &'static str {
                let suffix = match self {
                    $(Self::$name { $($field),* } => None$(.or($field.suffix()))*,)*
                };
                &self.opcode().mnemonics()[suffix.unwrap_or(0)]
            }

            /// Whether the instruction never falls through to the next.
            #[inline(always)]
            pub fn ends(&self) -> bool {
                match self {
                    $(Self::$name { .. } => has_flag!(ends in $($flag)*),)*
                }
            }

            /// Whether the instruction is allowed only in modules that may use pointers.
            #[inline(always)]
            pub fn needs_pointers(&self) -> bool {
                match self {
                    $(Self::$name { .. } => has_flag!(pointers in $($flag)*),)*
                }
            }

            /// The register that the instruction writes.
            #[inline(always)]
            pub fn def(&self) -> Option<Reg> {
                match self {
                    $(Self::$name { $($field),* } => None$(.or($field.def()))*,)*
                }
            }

            /// Whether every register, local and label that it names exists.
            #[inline]
            pub(crate) fn is_within(&self, bounds: Bounds) -> bool {
                match self {
                    $(Self::$name { $($field),* } => true $(&& $field.is_within(bounds))*,)*
                }
            }

            /// Visits the registers that the instruction reads, in operand order.
            #[inline]
            pub fn for_each_use(&self, mut visit: impl FnMut(Reg)) {
                match self {
                    $(Self::$name { $($field),* } => { $($field.uses(&mut visit);)* })*
                }
            }

            /// Visits the types, fields and methods that the instruction names.
            pub fn for_each_reference(&self, mut visit: impl FnMut(Reference)) {
                match self {
                    $(Self::$name { $($field),* } => { $($field.reference().into_iter().for_each(&mut visit);)* })*
                }
            }

            /// The labels that the instruction can jump to. At most one operand has any.
            #[inline(always)]
            pub fn targets(&self) -> &[Label] {
                match self {
                    $(Self::$name { $($field),* } => None$(.or($field.targets()))*.unwrap_or_default(),)*
                }
            }

            #[inline(always)]
            pub fn targets_mut(&mut self) -> &mut [Label] {
                match self {
                    $(Self::$name { $($field),* } => None$(.or($field.targets_mut()))*.unwrap_or_default(),)*
                }
            }

            pub(crate) fn print_operands(&self, to: &mut OperandPrinter) -> Printed {
                match self {
                    $(Self::$name { $($field),* } => { $(to.operand($field)?;)* })*
                }
                Ok(())
            }
        }

        unions! { Instr "opcode" { $($code $name { $($field),* },)* } }
    };
}

// Flags: `ends` never falls through; `pointers` is allowed only in modules that may use pointers.
opcodes! {
    /// Copies between registers of one kind.
    0x01 Move "move" { dst: Def, src: Reg } [];
    /// Loads an integer, cut to the register's width.
    0x02 Const "const" { dst: Def, value: i64 } [];
    /// Loads a float, rounded to the register's width.
    0x03 ConstFloat "const.float" { dst: Def, value: FloatBits } [];
    /// Loads the default value of any kind: zero, null or a cleared struct.
    0x04 Zero "zero" { dst: Def } [];
    /// Loads an interned string.
    0x05 String "string" { dst: Def, literal: LiteralId } [];
    /// Loads the `System.Type` object of a type.
    0x06 TypeOf "typeof" { dst: Def, ty: TypeId } [];
    /// Loads the size in bytes of a value of the type.
    0x07 SizeOf "sizeof" { dst: Def, ty: TypeId } [];
    /// Loads the `System.RuntimeMethodHandle` of a method.
    0x08 MethodOf "methodof" { dst: Def, method: MethodRefId } [];
    /// Loads the `System.RuntimeFieldHandle` of a field.
    0x09 FieldOf "fieldof" { dst: Def, field: FieldRefId } [];

    /// Arithmetic on two numbers.
    0x10 Binary "" { op: BinaryOp, dst: Def, lhs: Reg, rhs: Source } [];
    /// Negates a number, or inverts an integer's bits.
    0x11 Unary "" { op: UnaryOp, dst: Def, src: Reg } [];
    /// Gives 1 or 0. Takes numbers or byrefs of one kind, or, for `eq` and `ne`, references.
    0x12 Compare "cmp." { condition: Condition, dst: Def, lhs: Reg, rhs: Source } [];
    /// Converts a number. Integers wrap and floats saturate. An `i32` is zero-extended to `u64`, else read as signed.
    0x13 Convert "conv." { to: Number, dst: Def, src: Reg } [];
    /// Converts an integer that is read as unsigned.
    0x14 ConvertUnsigned "conv.un." { to: Number, dst: Def, src: Reg } [];
    /// Converts a number, and throws if it does not fit.
    0x15 ConvertChecked "conv.ovf." { to: Number, dst: Def, src: Reg } [];
    /// Converts an integer that is read as unsigned, and throws if it does not fit.
    0x16 ConvertCheckedUnsigned "conv.ovf.un." { to: Number, dst: Def, src: Reg } [];
    /// Throws if a float is infinite or not a number.
    0x17 CheckFinite "check.finite" { src: Reg } [];

    /// Continues at the label.
    0x20 Jump "jump" { target: Label } [ends];
    /// Jumps if the comparison holds; the operands are as for `cmp`.
    0x21 Branch "br." { condition: Condition, lhs: Reg, rhs: Source, target: Label } [];
    /// Jumps to the label that an `i32` selects, or falls through if it is out of range.
    0x22 Switch "switch" { index: Reg, targets: List<Label> } [];
    /// Returns to the caller.
    0x23 Return "return" { value: Option<Reg> } [ends];
    /// Throws, starting a new stack trace.
    0x24 Throw "throw" { exception: Reg } [ends];
    /// Throws, keeping the stack trace.
    0x25 Rethrow "rethrow" { exception: Reg } [ends];
    /// Ends a fault handler: unwinding goes on with the handlers that protect this instruction.
    0x26 Resume "resume" { exception: Reg, state: Reg } [ends];
    /// Ends a filter: a non-zero `i32` takes the exception.
    0x27 EndFilter "end.filter" { verdict: Reg } [ends];
    /// Stands for code that could not be translated; throws `NotSupportedException` with the reason.
    0x28 Unsupported "unsupported" { reason: NameId } [ends];

    /// Reads a local.
    0x30 LocalGet "local.get" { dst: Def, local: Local } [];
    /// Writes a local.
    0x31 LocalSet "local.set" { local: Local, src: Reg } [];
    /// Takes a byref to a local.
    0x32 LocalAddr "local.addr" { dst: Def, local: Local } [];
    /// Sets a local to its default value.
    0x33 LocalClear "local.clear" { local: Local } [];
    /// Reads through a byref or pointer. Here and for arrays, `object` stands for any reference type.
    0x34 Load "load" { dst: Def, address: Reg, ty: TypeId } [];
    /// Writes through a byref or pointer.
    0x35 Store "store" { address: Reg, src: Reg, ty: TypeId } [];
    /// Writes the default value through a byref or pointer.
    0x36 Clear "clear" { address: Reg, ty: TypeId } [];
    /// Reads a field of an object, of a struct in a register, or of one behind a byref or pointer.
    0x37 FieldGet "field.get" { dst: Def, owner: Reg, field: FieldRefId } [];
    /// Writes a field of an object, or of a struct behind a byref or pointer.
    0x38 FieldSet "field.set" { owner: Reg, field: FieldRefId, src: Reg } [];
    /// Takes a byref to a field of an object, or of a struct behind a byref or pointer.
    0x39 FieldAddr "field.addr" { dst: Def, owner: Reg, field: FieldRefId } [];
    /// Reads a static field, after its class's static constructor has run.
    0x3a StaticGet "static.get" { dst: Def, field: FieldRefId } [];
    /// Writes a static field.
    0x3b StaticSet "static.set" { field: FieldRefId, src: Reg } [];
    /// Takes a byref to a static field.
    0x3c StaticAddr "static.addr" { dst: Def, field: FieldRefId } [];

    /// Allocates a zeroed array of `element`. Lengths and indices are `i32` or `i64`.
    0x40 ArrayNew "array.new" { dst: Def, length: Reg, element: TypeId } [];
    /// Reads an array's length as an `i32`.
    0x41 ArrayLength "array.length" { dst: Def, array: Reg } [];
    /// Reads an element; throws on a null array or an index out of range.
    0x42 ArrayGet "array.get" { dst: Def, array: Reg, index: Reg, element: TypeId } [];
    /// Writes an element; also throws if a reference does not fit the array's actual element type.
    0x43 ArraySet "array.set" { array: Reg, index: Reg, src: Reg, element: TypeId } [];
    /// Takes a byref to an element; also throws if a reference array's element type is not exactly `element`.
    0x44 ArrayAddr "array.addr" { dst: Def, array: Reg, index: Reg, element: TypeId } [];
    /// Takes a byref to an element, not to be stored through, with no check of the element type.
    0x45 ArrayPeek "array.peek" { dst: Def, array: Reg, index: Reg, element: TypeId } [];
    /// Fills an array of numbers, of any rank, from the start of the data; throws if there is too little.
    0x46 ArrayInit "array.init" { array: Reg, data: BlobId } [];
    /// Allocates a multi-dimensional array of type `ty`, with an `i32` length for each dimension.
    0x48 MultiNew "multi.new" { dst: Def, ty: TypeId, lengths: List<Reg> } [];
    /// Reads an element of a multi-dimensional array of type `ty`.
    0x49 MultiGet "multi.get" { dst: Def, ty: TypeId, array: Reg, indices: List<Reg> } [];
    /// Writes an element of a multi-dimensional array.
    0x4a MultiSet "multi.set" { ty: TypeId, array: Reg, indices: List<Reg>, src: Reg } [];
    /// Takes a byref to an element of a multi-dimensional array.
    0x4b MultiAddr "multi.addr" { dst: Def, ty: TypeId, array: Reg, indices: List<Reg> } [];

    /// Gives a zeroed `Span<element>` that lives until the method returns. The element holds no references.
    0x50 SpanStack "span.stack" { dst: Def, length: Reg, element: TypeId } [];
    /// Gives a `ReadOnlySpan<element>` of numbers over the whole of the data.
    0x51 SpanData "span.data" { dst: Def, data: BlobId, element: TypeId } [];
    /// Gives a span of `dst`'s type over the first `length` elements of the inline array behind a byref.
    0x52 SpanInline "span.inline" { dst: Def, address: Reg, length: Reg, buffer: TypeId } [];
    /// Takes a byref to an element of the inline array behind a byref; throws on an index out of range.
    0x53 InlineAddr "inline.addr" { dst: Def, address: Reg, index: Reg, buffer: TypeId } [];
    /// Writes an element of a `Span<element>`; throws on an index out of range.
    0x54 SpanSet "span.set" { span: Reg, index: Reg, src: Reg, element: TypeId } [];
    /// Fills a `Span<element>` of numbers from the start of the data; throws if there is too little.
    0x55 SpanInit "span.init" { span: Reg, data: BlobId, element: TypeId } [];

    /// Calls exactly this method, with no check of `this`.
    0x60 Call "call" { dst: Option<Def>, method: MethodRefId, args: List<Reg> } [];
    /// Checks the receiver for null, and calls its implementation. On a delegate's `Invoke`, calls the delegate.
    0x61 CallVirtual "call.virtual" { dst: Option<Def>, method: MethodRefId, args: List<Reg> } [];
    /// Makes an object or a struct, and runs the constructor on it.
    0x62 New "new" { dst: Def, constructor: MethodRefId, args: List<Reg> } [];
    /// Makes a delegate of type `ty` for exactly this method. `target` is its receiver or first argument, or null.
    0x63 DelegateNew "delegate.new" { dst: Def, ty: TypeId, target: Reg, method: MethodRefId } [];
    /// Makes a delegate for `target`'s implementation of the method.
    0x64 DelegateVirtual "delegate.virtual" { dst: Def, ty: TypeId, target: Reg, method: MethodRefId } [];
    /// Lets the next instruction, a call whose result is returned at once, take the place of this method's frame.
    0x65 Tail "tail" {} [];

    /// Boxes a value. A reference stays as it is, and a `Nullable` gives null or its boxed value.
    0x70 Box "box" { dst: Def, src: Reg, ty: TypeId } [];
    /// Undoes `box`; throws if the object is not of the type.
    0x71 Unbox "unbox" { dst: Def, src: Reg, ty: TypeId } [];
    /// Takes a byref to the value in a box; throws if the object is not of the type.
    0x72 UnboxAddr "unbox.addr" { dst: Def, src: Reg, ty: TypeId } [];
    /// Passes null or an instance of the type; throws on anything else.
    0x73 Cast "cast" { dst: Def, src: Reg, ty: TypeId } [];
    /// Passes an instance of the type, and gives null for anything else.
    0x74 TryCast "cast.try" { dst: Def, src: Reg, ty: TypeId } [];
    /// Makes a `System.TypedReference` from a byref to the type.
    0x75 TypedNew "typed.new" { dst: Def, address: Reg, ty: TypeId } [];
    /// Takes the byref out of a `System.TypedReference`; throws unless it is to exactly the type.
    0x76 TypedAddr "typed.addr" { dst: Def, src: Reg, ty: TypeId } [];

    /// Copies 64 bits between references, byrefs and `i64`s, unchecked.
    0x80 Reinterpret "reinterpret" { dst: Def, src: Reg } [pointers];
    /// Gives a pointer to `size` zeroed bytes that live until the method returns. The size is an `i64`.
    0x81 StackAlloc "stackalloc" { dst: Def, size: Reg } [pointers];
    /// Copies `size` bytes, an `i64`, between byrefs or pointers.
    0x82 BlockCopy "block.copy" { to: Reg, from: Reg, size: Reg } [pointers];
    /// Sets `size` bytes, an `i64`, to the low byte of an `i32`.
    0x83 BlockFill "block.fill" { to: Reg, value: Reg, size: Reg } [pointers];
    /// Loads a function pointer.
    0x84 FunctionAddr "function.addr" { dst: Def, method: MethodRefId } [pointers];
    /// Calls a function pointer.
    0x85 CallIndirect "call.indirect" { dst: Option<Def>, signature: SignatureId, function: Reg, args: List<Reg> }
        [pointers];
    /// Loads a function pointer to `target`'s implementation of the method.
    0x86 FunctionVirtual "function.virtual" { dst: Def, target: Reg, method: MethodRefId } [pointers];
    /// Calls a C function.
    0x87 CallNative "call.native" { dst: Option<Def>, signature: SignatureId, function: Reg, args: List<Reg> }
        [pointers];
}
