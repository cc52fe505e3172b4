//! Natives that cannot throw, collect or invalidate, so that both tiers call them as plain C functions.
//!
//! One that touches memory may give up on an interrupt, so both tiers poll after it.

use interp_bytecode::{BinaryOp, Number};
use interp_gc::Object;
use interp_sys::math as c_math;

use crate::code::arithmetic::{self, Conversion, Unary};
use crate::memory::{Context, Pattern};
use crate::world::Kind;

/// What a leaf function does to memory that managed code can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Its result depends only on its arguments.
    None,
    Reads,
    WritesNumbers,
    WritesReferences,
}

/// Every argument and result is a register's bits, floats too.
#[derive(Debug)]
pub struct LeafFunction {
    pub name: &'static str,
    pub effect: Effect,
    /// Addresses must be valid for what the function does with them.
    pub call: unsafe extern "C" fn(&Context, u64, u64, u64) -> u64,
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
        LeafFunction { name: $name, effect: Effect::$effect, call }
    }};
}

pub static MOVE_BYTES: LeafFunction = leaf!("Natives.MoveBytes", WritesNumbers, |context, to, from, size| {
    // SAFETY: the caller passes two runs of `size` bytes.
    unsafe { context.move_bytes(to as usize, from as usize, size as usize) };
    0
});

/// Zeroing references needs no barrier.
pub static FILL_BYTES: LeafFunction = leaf!("Natives.FillBytes", WritesReferences, |context, to, value, size| {
    // SAFETY: the caller passes a run of `size` bytes.
    unsafe { context.fill_bytes(to as usize, value as u8, size as usize) };
    0
});

pub static MOVE_REFERENCES: LeafFunction =
    leaf!("Natives.MoveReferences", WritesReferences, |context, to, from, size| {
        context.mark_cards(to as usize, size as usize);
        // SAFETY: the caller passes two runs of `size` bytes.
        unsafe { context.move_bytes(to as usize, from as usize, size as usize) };
        0
    });

static BYTES_EQUAL: LeafFunction = leaf!("Natives.BytesEqual", Reads, |context, a, b, size| {
    // SAFETY: the caller passes two runs of `size` bytes.
    unsafe { context.bytes_equal(a as usize, b as usize, size as usize) }.into()
});

macro_rules! find {
    ($name:literal, |$wanted:ident| $pattern:expr) => {
        leaf!($name, Reads, |context, start, $wanted, size| {
            let pattern: Pattern = $pattern;
            // SAFETY: the caller passes a run of `size` bytes, and as many more as the pattern's distance.
            let offset = unsafe { context.find(start as usize, size as usize, pattern) };
            offset.map_or(u32::MAX.into(), |offset| (offset / pattern.size) as u64)
        })
    };
}

/// Each gives an index, or -1.
static FIND: [LeafFunction; 5] = [
    find!("Natives.Find8", |value| Pattern { size: 1, first: value, last: value, distance: 0 }),
    find!("Natives.Find16", |value| Pattern { size: 2, first: value, last: value, distance: 0 }),
    find!("Natives.Find32", |value| Pattern { size: 4, first: value, last: value, distance: 0 }),
    find!("Natives.Find64", |value| Pattern { size: 8, first: value, last: value, distance: 0 }),
    find!("Natives.FindEnds", |ends| Pattern {
        size: 2,
        first: ends,
        last: ends >> 16,
        distance: 2 * (ends >> 32) as usize
    }),
];

static IDENTITY_HASH: LeafFunction = leaf!("Natives.IdentityHash", None, |context, object, _, _| {
    Object::from_address(object as usize).map_or(0, |object| context.runtime().identity_hash(object).into())
});

static IS_OF_LIBRARY_CLASS: LeafFunction = leaf!("Natives.IsOfLibraryClass", None, |context, object, _, _| {
    let class = Object::from_address(object as usize).map(|object| context.table_of(object).0.class);
    class
        .and_then(|class| class.definition())
        .is_some_and(|definition| definition.assembly.trust.defines_known_classes())
        .into()
});

/// Gives 0 unless the array holds no references and the data fills it.
pub static INITIALIZE_ARRAY: LeafFunction =
    leaf!("initialize array", WritesNumbers, |context, array, data, available| {
        let (runtime, Some(array)) = (context.runtime(), Object::from_address(array as usize)) else { return 0 };
        let layout = context.table_of(array).0.layout;
        let size = u64::from(runtime.length_of(array)) * u64::from(layout.element_size);
        if layout.reference_count > 0 || runtime.class_of(array).element().is_none() || size > available {
            return 0;
        }
        // SAFETY: the array's elements take `size` bytes, and the caller passes at least as many.
        unsafe { (runtime.array_data(array) as *mut u8).copy_from(data as *const u8, size as usize) };
        1
    });

/// Gives the `System.Type` for a class table, or null if the heap has no room for one.
pub static TYPE_OF_TABLE: LeafFunction = leaf!("type of table", None, |context, table, _, _| {
    // SAFETY: the caller read this offset from an object's header.
    let class = unsafe { context.table(table as u32) }.class;
    context.runtime().type_object(class).map_or(0, |object| object.address() as u64)
});

/// Takes two class tables.
pub static UNBOXES_AS: LeafFunction = leaf!("unboxes as", None, |context, boxed, wanted, _| {
    // SAFETY: the caller passes the offsets of tables.
    let [boxed, wanted] = [boxed, wanted].map(|table| unsafe { context.table(table as u32) }.class);
    context.runtime().unboxes_as(boxed, wanted).into()
});

pub static MULTIPLY_HIGH: LeafFunction =
    leaf!("Intrinsics.MultiplyHigh", None, |_, a, b, _| ((u128::from(a) * u128::from(b)) >> 64) as u64);

pub static REMAINDER_F32: LeafFunction =
    leaf!("f32 remainder", None, |_, a, b, _| arithmetic::binary(BinaryOp::Rem, Kind::F32, a, b).unwrap_or(0));

pub static REMAINDER_F64: LeafFunction =
    leaf!("f64 remainder", None, |_, a, b, _| arithmetic::binary(BinaryOp::Rem, Kind::F64, a, b).unwrap_or(0));

/// The second argument of [`CONVERT`].
pub fn describe_conversion(conversion: Conversion, from: Kind) -> u64 {
    u32::from_le_bytes([conversion.to as u8, conversion.unsigned.into(), from as u8, 0]).into()
}

pub static CONVERT: LeafFunction = leaf!("convert", None, |_, bits, description, _| {
    let [to, unsigned, from, ..] = description.to_le_bytes().map(usize::from);
    let conversion = Conversion { to: Number::ALL[to], unsigned: unsigned != 0, checked: false };
    arithmetic::unary(Unary::Convert(conversion), Kind::ALL[from], bits).unwrap_or(0)
});

macro_rules! math {
    ($table:ident: $($name:literal $double:path, $single:path, ($($arg:ident),*);)*) => {
        pub static $table: &[LeafFunction] = &[$(
            leaf!(concat!("Math.", $name), None, |_, a, b, c| {
                let [$($arg,)* ..] = [a, b, c].map(f64::from_bits);
                $double($($arg),*).to_bits()
            }),
            leaf!(concat!("MathF.", $name), None, |_, a, b, c| {
                let [$($arg,)* ..] = [a, b, c].map(|bits| f32::from_bits(bits as u32));
                $single($($arg),*).to_bits().into()
            }),
        )*];
    };
}

math! {
    MATH:
    "Sin" f64::sin, f32::sin, (x);
    "Cos" f64::cos, f32::cos, (x);
    "Tan" f64::tan, f32::tan, (x);
    "Asin" f64::asin, f32::asin, (x);
    "Acos" f64::acos, f32::acos, (x);
    "Atan" f64::atan, f32::atan, (x);
    "Atan2" f64::atan2, f32::atan2, (y, x);
    "Sinh" f64::sinh, f32::sinh, (x);
    "Cosh" f64::cosh, f32::cosh, (x);
    "Tanh" f64::tanh, f32::tanh, (x);
    "Asinh" c_math::asinh, c_math::asinhf, (x);
    "Acosh" c_math::acosh, c_math::acoshf, (x);
    "Atanh" c_math::atanh, c_math::atanhf, (x);
    "Exp" f64::exp, f32::exp, (x);
    "Log" f64::ln, f32::ln, (x);
    "Log2" f64::log2, f32::log2, (x);
    "Log10" f64::log10, f32::log10, (x);
    "Pow" f64::powf, f32::powf, (x, y);
    "Cbrt" c_math::cbrt, c_math::cbrtf, (x);
}

math! {
    MULTIPLY_ADD:
    "FusedMultiplyAdd" f64::mul_add, f32::mul_add, (x, y, z);
}

fn all() -> impl Iterator<Item = &'static LeafFunction> {
    let methods = [&MOVE_BYTES, &FILL_BYTES, &MOVE_REFERENCES, &BYTES_EQUAL, &IDENTITY_HASH, &MULTIPLY_HIGH];
    let objects = [&INITIALIZE_ARRAY, &TYPE_OF_TABLE, &UNBOXES_AS, &IS_OF_LIBRARY_CLASS];
    let numbers = [&REMAINDER_F32, &REMAINDER_F64, &CONVERT];
    methods.into_iter().chain(&FIND).chain(MATH).chain(MULTIPLY_ADD).chain(objects).chain(numbers)
}

pub(crate) fn find(owner: &str, name: &str) -> Option<&'static LeafFunction> {
    all().find(|leaf| leaf.name.split_once('.') == Some((owner, name)))
}

pub fn named(name: &str) -> Option<&'static LeafFunction> {
    all().find(|leaf| leaf.name == name)
}
