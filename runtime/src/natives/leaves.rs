//! Natives that cannot throw, collect or invalidate, so that both tiers call them as plain C functions.
//!
//! One that touches memory may give up on an interrupt, so both tiers poll after it. Those that are plain
//! arithmetic are written in their rows of the table of intrinsics, with `pure!`.

use interp_bytecode::{BinaryOp, Number};
use interp_gc::Object;

use crate::code::arithmetic::{self, Conversion, Unary};
use crate::memory::Context;
use crate::world::{Class, Kind, Method};

/// What a leaf function does to memory that managed code can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Its result depends only on its arguments.
    None,
    Reads,
    WritesNumbers,
    WritesReferences,
}

/// What the compiler puts in place of a call of a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompilesTo {
    Call,
    /// A constant `Type` if the class table is constant, and otherwise the call.
    TypeOfTable,
    /// The upper half of an unsigned product.
    MultiplyHigh,
    MultiplyAdd,
    /// Loads and stores if the size is a small constant, and otherwise the call.
    MoveBytes,
    /// No instruction, but its argument stays in a register or in the frame until then.
    Nothing,
}

/// Addresses must be valid for what the function does with them.
pub type LeafCode = unsafe extern "C" fn(&Context, u64, u64, u64) -> u64;

/// Every argument and result is a register's bits, floats too.
#[derive(Debug)]
pub struct LeafFunction {
    /// No two have the same.
    pub name: &'static str,
    pub effect: Effect,
    pub call: LeafCode,
    pub compiles_to: CompilesTo,
    /// Why a static constructor that calls it cannot be run at build time, if it cannot.
    pub needs_run_time: Option<&'static str>,
}

impl LeafFunction {
    /// In registers. A leaf may take none.
    pub const MAX_ARGUMENTS: usize = 3;

    pub const fn new(name: &'static str, effect: Effect, call: LeafCode) -> Self {
        Self { name, effect, call, compiles_to: CompilesTo::Call, needs_run_time: None }
    }

    pub const fn compiling_to(self, compiles_to: CompilesTo) -> Self {
        Self { compiles_to, ..self }
    }

    pub(super) const fn needing_run_time(self, why: &'static str) -> Self {
        Self { needs_run_time: Some(why), ..self }
    }
}

impl PartialEq for LeafFunction {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for LeafFunction {}

impl std::hash::Hash for LeafFunction {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

macro_rules! leaf {
    ($name:expr, $effect:ident, |$context:pat_param, $a:pat_param, $b:pat_param, $c:pat_param| $body:expr) => {{
        unsafe extern "C" fn call($context: &Context, $a: u64, $b: u64, $c: u64) -> u64 {
            $body
        }
        LeafFunction::new($name, Effect::$effect, call)
    }};
}

/// A leaf of one to three numbers: `pure!("Math.Sin", |x: f64| x.sin())`. `as` after the name gives its [`CompilesTo`].
macro_rules! pure {
    ($name:literal $(as $compiles_to:ident)?, |$($arg:ident: $ty:ty),+| $body:expr) => {{
        use $crate::natives::leaves::{Effect, InRegister, LeafFunction};
        extern "C" fn call(_: &$crate::memory::Context, a: u64, b: u64, c: u64) -> u64 {
            let [$($arg,)+ ..] = [a, b, c];
            $(let $arg = <$ty>::from_register($arg);)+
            $body.into_register()
        }
        static LEAF: LeafFunction = LeafFunction::new($name, Effect::None, call)
            $(.compiling_to($crate::natives::leaves::CompilesTo::$compiles_to))?;
        &LEAF
    }};
}
pub(crate) use pure;

/// A number as a register holds it.
pub(crate) trait InRegister {
    fn from_register(bits: u64) -> Self;
    fn into_register(self) -> u64;
}

macro_rules! in_register {
    (|$bits:ident, $value:ident| $($ty:ty: $from:expr, $into:expr;)*) => {$(
        impl InRegister for $ty {
            #[inline(always)]
            fn from_register($bits: u64) -> Self {
                $from
            }

            #[inline(always)]
            fn into_register(self) -> u64 {
                let $value = self;
                $into
            }
        }
    )*};
}

in_register! { |bits, value|
    bool: bits as u8 != 0, value.into();
    i32: bits as i32, value.cast_unsigned().into();
    u32: bits as u32, value.into();
    i64: bits.cast_signed(), value.cast_unsigned();
    u64: bits, value;
    f32: f32::from_bits(bits as u32), value.to_bits().into();
    f64: f64::from_bits(bits), value.to_bits();
}

pub static MOVE_BYTES: LeafFunction = leaf!("Natives.MoveBytes", WritesNumbers, |context, to, from, size| {
    // SAFETY: the caller passes two runs of `size` bytes.
    unsafe { context.move_bytes(to as usize, from as usize, size as usize) };
    0
})
.compiling_to(CompilesTo::MoveBytes);

/// Zeroing references needs no barrier.
pub static FILL_BYTES: LeafFunction = leaf!("Natives.FillBytes", WritesReferences, |context, to, value, size| {
    // SAFETY: the caller passes a run of `size` bytes.
    unsafe { context.fill_bytes(to as usize, value as u8, size as usize) };
    0
});

pub static MOVE_REFERENCES: LeafFunction =
    leaf!("Natives.MoveReferences", WritesReferences, |context, to, from, size| {
        // SAFETY: the caller passes two runs of `size` bytes.
        unsafe { context.move_references(to as usize, from as usize, size as usize) };
        0
    });

pub static BYTES_EQUAL: LeafFunction = leaf!("Natives.BytesEqual", Reads, |context, a, b, size| {
    // SAFETY: the caller passes two runs of `size` bytes.
    unsafe { context.bytes_equal(a as usize, b as usize, size as usize) }.into()
});

/// It counts as a write, so that no pass drops it.
pub static KEEP_ALIVE: LeafFunction =
    leaf!("KeepAlive", WritesNumbers, |_, _, _, _| 0).compiling_to(CompilesTo::Nothing);

/// A leaf, since most `Dispose` methods call it whether or not there is a finalizer.
pub static SUPPRESS_FINALIZER: LeafFunction =
    leaf!("Natives.SuppressFinalizer", WritesNumbers, |context, object, _, _| {
        // SAFETY: the caller passes a reference.
        if let Some(object) = unsafe { Object::from_address(object as usize) } {
            context.runtime().objects.suppress_finalizer(object);
        }
        0
    });

/// Old words there would show through the gaps of later frames, and keep objects alive.
pub static CLEAR_UNUSED_STACK: LeafFunction = leaf!("Natives.ClearUnusedStack", WritesNumbers, |_, _, _, _| {
    interp_gc::clear_unused_native_stack();
    0
})
.needing_run_time("asks for a collection");

/// The sequence of these numbers is shared by the whole program.
pub static IDENTITY_HASH: LeafFunction = leaf!("Natives.IdentityHash", None, |context, object, _, _| {
    // SAFETY: the caller passes a reference.
    unsafe { Object::from_address(object as usize) }
        .map_or(0, |object| context.runtime().objects.identity_hash(object).into())
})
.needing_run_time("takes an object's identity hash code");

/// One of the four registers that `cpuid` fills. Another kind of processor answers 0, as does any to code that may not
/// know which machine it runs on.
pub static IDENTIFICATION: LeafFunction =
    leaf!("ScalarInstructions.Identification", Reads, |context, function, subfunction, register| {
        if !context.runtime().permissions().environment {
            return 0;
        }
        #[cfg(target_arch = "x86_64")]
        let answer = std::arch::x86_64::__cpuid_count(function as u32, subfunction as u32);
        #[cfg(target_arch = "x86_64")]
        return [answer.eax, answer.ebx, answer.ecx, answer.edx][register as usize % 4].into();
        #[cfg(not(target_arch = "x86_64"))]
        0
    })
    .needing_run_time("asks about the processor");

pub static IS_OF_LIBRARY_CLASS: LeafFunction = leaf!("Natives.IsOfLibraryClass", None, |context, object, _, _| {
    // SAFETY: the caller passes a reference.
    let class = unsafe { Object::from_address(object as usize) }.map(|object| context.table_of(object).0.class);
    class
        .and_then(|class| class.definition())
        .is_some_and(|definition| definition.assembly.trust.defines_known_classes())
        .into()
});

/// Gives 0 unless the array holds no references and the data fills it.
pub static INITIALIZE_ARRAY: LeafFunction =
    leaf!("initialize array", WritesNumbers, |context, array, data, available| {
        // SAFETY: the caller passes a reference.
        let (runtime, Some(array)) = (context.runtime(), unsafe { Object::from_address(array as usize) }) else {
            return 0;
        };
        let layout = context.table_of(array).0.layout;
        let size = u64::from(runtime.objects.length_of(array)) * u64::from(layout.element_size);
        if layout.reference_count > 0 || runtime.tables.class_of(array).element().is_none() || size > available {
            return 0;
        }
        // SAFETY: the array's elements take `size` bytes, and the caller passes at least as many.
        unsafe { (runtime.objects.array_data(array) as *mut u8).copy_from(data as *const u8, size as usize) };
        1
    });

/// Gives the `System.Type` for a class table, or null if the heap has no room for one.
pub static TYPE_OF_TABLE: LeafFunction = leaf!("type of table", None, |context, table, _, _| {
    // SAFETY: the caller read this offset from an object's header.
    let class = unsafe { context.table(table as u32) }.class;
    class.state.type_object.get().map_or_else(|| first_type_object(context, class), |object| object.address() as u64)
})
.compiling_to(CompilesTo::TypeOfTable);

#[cold]
#[inline(never)]
fn first_type_object(context: &Context, class: Class) -> u64 {
    context.runtime().objects.type_object(class).map_or(0, |object| object.address() as u64)
}

static HAS_STACK_ROOM: LeafFunction =
    leaf!("Natives.HasStackRoom", Reads, |context, _, _, _| context.runtime().engine().has_stack_room().into());

/// The leaf that compiled code may call in place of a native. The interpreter may not: it notes where its frames end
/// only when it calls a native, whereas they stay as they are under compiled code.
pub fn standing_in_for(method: Method) -> Option<&'static LeafFunction> {
    (method.name == "HasStackRoom" && method.owner.is_library("Interp.Natives")).then_some(&HAS_STACK_ROOM)
}

/// Takes two class tables.
pub static UNBOXES_AS: LeafFunction = leaf!("unboxes as", None, |context, boxed, wanted, _| {
    // SAFETY: the caller passes the offsets of tables.
    let [boxed, wanted] = [boxed, wanted].map(|table| unsafe { context.table(table as u32) }.class);
    context.runtime().unboxes_as(boxed, wanted).into()
});

pub static REMAINDER_F32: LeafFunction =
    leaf!("f32 remainder", None, |_, a, b, _| arithmetic::binary(BinaryOp::Rem, Kind::F32, a, b).unwrap_or(0));

pub static REMAINDER_F64: LeafFunction =
    leaf!("f64 remainder", None, |_, a, b, _| arithmetic::binary(BinaryOp::Rem, Kind::F64, a, b).unwrap_or(0));

/// The second argument of [`CONVERT`].
pub fn describe_conversion(conversion: Conversion, from: Kind) -> u64 {
    u32::from_le_bytes([conversion.to as u8, conversion.unsigned.into(), from as u8, 0]).into()
}

pub static CONVERT: LeafFunction = leaf!("convert", None, |_, bits, description, _| {
    let [to, unsigned, from, ..] = description.to_le_bytes();
    let (Some(to), Some(from)) = (Number::from_code(to), Kind::from_code(from)) else { return 0 };
    arithmetic::unary(Unary::Convert(Conversion { to, unsigned: unsigned != 0, checked: false }), from, bits)
        .unwrap_or(0)
});

/// Those that lowering and the compiler call on their own account, and that no row of the table of intrinsics names.
pub(crate) static WITHOUT_A_ROW: [&LeafFunction; 7] =
    [&INITIALIZE_ARRAY, &TYPE_OF_TABLE, &HAS_STACK_ROOM, &UNBOXES_AS, &REMAINDER_F32, &REMAINDER_F64, &CONVERT];
