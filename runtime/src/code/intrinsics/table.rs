//! Every intrinsic, by class. A row is `"signature" => what it becomes, [what it may do];`.
//!
//! A signature has C#'s keywords, and full names for other types. `ref` also stands for `in` and `out`. `!0` is the
//! class's first type parameter and `!!0` the method's, whose count follows its name. `this` is left out.

use interp_bytecode::Condition::{Eq, Ne};

use super::Becomes::*;
use super::{ArrayQuestion, ClassRows, Fold, Intrinsic, May, TypeQuestion};
use crate::code::arithmetic::Unary;
use crate::code::vector::Operation;
use crate::memory::runs;
use crate::natives::clocks;
use crate::natives::leaves::{self, pure};
use crate::world::{Category, Class};

macro_rules! intrinsics {
    ($($class:literal { $($signature:literal => $becomes:expr, [$($may:ident),*];)* })*) => {
        &[$(ClassRows { class: $class, rows: &[$(Intrinsic::new($signature, $becomes, &[$(May::$may),*]),)*] },)*]
    };
}

pub static TABLE: &[ClassRows] = intrinsics! {
    "System.Object" {
        ".ctor()" => Nothing, [];
        "ReferenceEquals(object, object)" => Compare(Eq), [];
        "GetType()" => TypeOfObject, [Throw, Read];
    }
    "System.String" {
        "get_Length()" => Length, [Throw, Read];
        "get_Chars(int)" => StringChar, [Throw, Read];
    }
    "System.Array" {
        "get_Length()" => Length, [Throw, Read];
    }
    "System.Span`1" {
        "get_Length()" => SpanLength, [Throw, Read];
        "get_Item(int)" => SpanElement, [Throw, Read];
        "Slice(int)" => SpanSlice, [Throw, Read];
        "Slice(int, int)" => SpanSlice, [Throw, Read];
        ".ctor(ref !0, int)" => OwnFields, [];
        "op_Implicit(System.Span`1<!0>)" => Argument, [];
    }
    "System.ReadOnlySpan`1" {
        "get_Length()" => SpanLength, [Throw, Read];
        "get_Item(int)" => SpanElement, [Throw, Read];
        "Slice(int)" => SpanSlice, [Throw, Read];
        "Slice(int, int)" => SpanSlice, [Throw, Read];
        ".ctor(ref !0, int)" => OwnFields, [];
    }
    "System.Enum" {
        "HasFlag(System.Enum)" => Folded(Fold::HasFlag), [Call];
    }
    "System.Type" {
        "op_Equality(System.Type, System.Type)" => Folded(Fold::CompareTypes(Eq)), [Call];
        "op_Inequality(System.Type, System.Type)" => Folded(Fold::CompareTypes(Ne)), [Call];
        "get_IsValueType()" => Folded(Fold::TypeProperty(is_value_type)), [Call];
        "get_IsEnum()" => Folded(Fold::TypeProperty(is_enum)), [Call];
        "get_IsPrimitive()" => Folded(Fold::TypeProperty(is_primitive)), [Call];
        "GetType(string)" => CallWithCaller, [Call];
        "GetType(string, bool)" => CallWithCaller, [Call];
        "GetType(string, bool, bool)" => CallWithCaller, [Call];
        "GetType(string, \
            System.Func`2<System.Reflection.AssemblyName, System.Reflection.Assembly>, \
            System.Func`4<System.Reflection.Assembly, string, bool, System.Type>)" => CallWithCaller, [Call];
        "GetType(string, \
            System.Func`2<System.Reflection.AssemblyName, System.Reflection.Assembly>, \
            System.Func`4<System.Reflection.Assembly, string, bool, System.Type>, bool)" => CallWithCaller, [Call];
        "GetType(string, \
            System.Func`2<System.Reflection.AssemblyName, System.Reflection.Assembly>, \
            System.Func`4<System.Reflection.Assembly, string, bool, System.Type>, bool, bool)" => CallWithCaller, [Call];
    }
    "System.GC" {
        "Collect()" => CallOnClearStack, [Call];
        "Collect(int)" => CallOnClearStack, [Call];
        "Collect(int, System.GCCollectionMode)" => CallOnClearStack, [Call];
        "Collect(int, System.GCCollectionMode, bool)" => CallOnClearStack, [Call];
        "Collect(int, System.GCCollectionMode, bool, bool)" => CallOnClearStack, [Call];
        "GetTotalMemory(bool)" => CallOnClearStack, [Call];
        "KeepAlive(object)" => Leaf(&leaves::KEEP_ALIVE), [Write];
    }
    "System.Reflection.Assembly" {
        "GetExecutingAssembly()" => CallWithCaller, [Call];
    }
    "System.Reflection.MethodBase" {
        "GetCurrentMethod()" => CallWithCaller, [Call];
    }
    "System.Runtime.CompilerServices.RuntimeHelpers" {
        "IsReferenceOrContainsReferences`1()" => AboutTypes(TypeQuestion::HoldsReferences), [];
        "CreateSpan`1(System.RuntimeFieldHandle)" => Translated, [];
    }
    "System.Runtime.CompilerServices.Unsafe" {
        "As`1(object)" => Argument, [];
        "As`2(ref !!0)" => Pun, [];
        "AsRef`1(ref !!0)" => Argument, [];
        "AsRef`1(void*)" => Argument, [];
        "AsPointer`1(ref !!0)" => Argument, [];
        "Add`1(ref !!0, int)" => AddElements, [];
        "Add`1(ref !!0, nint)" => AddElements, [];
        "AddByteOffset`1(ref !!0, nint)" => AddBytes, [];
        "ByteOffset`1(ref !!0, ref !!0)" => ByteOffset, [];
        "AreSame`1(ref !!0, ref !!0)" => Compare(Eq), [];
        "NullRef`1()" => Zero, [];
        "IsNullRef`1(ref !!0)" => IsNull, [];
        "SizeOf`1()" => AboutTypes(TypeQuestion::Size), [];
    }
    "System.Runtime.InteropServices.MemoryMarshal" {
        "GetArrayDataReference`1(!!0[])" => FirstElement, [Throw];
    }
    "System.BitConverter" {
        "DoubleToInt64Bits(double)" => Argument, [];
        "Int64BitsToDouble(long)" => Argument, [];
        "SingleToInt32Bits(float)" => Argument, [];
        "Int32BitsToSingle(int)" => Argument, [];
    }
    "System.Numerics.BitOperations" {
        "PopCount(uint)" => Unary(Unary::PopCount), [];
        "PopCount(ulong)" => Unary(Unary::PopCount), [];
        "LeadingZeroCount(uint)" => Unary(Unary::LeadingZeros), [];
        "LeadingZeroCount(ulong)" => Unary(Unary::LeadingZeros), [];
        "TrailingZeroCount(uint)" => Unary(Unary::TrailingZeros), [];
        "TrailingZeroCount(ulong)" => Unary(Unary::TrailingZeros), [];
    }
    "System.Numerics.Vector2" {
        ".ctor(float)" => OwnFields, [];
        ".ctor(float, float)" => OwnFields, [];
    }
    "System.Numerics.Vector3" {
        ".ctor(float)" => OwnFields, [];
        ".ctor(float, float, float)" => OwnFields, [];
    }
    "System.Numerics.Quaternion" {
        ".ctor(float, float, float, float)" => OwnFields, [];
        ".ctor(System.Numerics.Vector4)" => OwnFields, [];
    }
    "System.Numerics.Matrix4x4" {
        ".ctor(float, float, float, float, float, float, float, float, \
            float, float, float, float, float, float, float, float)" => OwnFields, [];
        ".ctor(System.Numerics.Vector4, System.Numerics.Vector4, \
            System.Numerics.Vector4, System.Numerics.Vector4)" => OwnFields, [];
    }
    "System.Numerics.Vector4" {
        ".ctor(float)" => OwnFields, [];
        ".ctor(float, float, float, float)" => OwnFields, [];
        ".ctor(System.Numerics.Vector3, float)" => OwnFields, [];
        "op_Addition(System.Numerics.Vector4, System.Numerics.Vector4)" => OnFourFloats(Operation::Add), [];
        "op_Subtraction(System.Numerics.Vector4, System.Numerics.Vector4)" => OnFourFloats(Operation::Sub), [];
        "op_Multiply(System.Numerics.Vector4, System.Numerics.Vector4)" => OnFourFloats(Operation::Mul), [];
        "op_Division(System.Numerics.Vector4, System.Numerics.Vector4)" => OnFourFloats(Operation::Div), [];
        "op_Multiply(System.Numerics.Vector4, float)" => OnFourFloats(Operation::Mul), [];
        "op_Multiply(float, System.Numerics.Vector4)" => OnFourFloats(Operation::Mul), [];
        "op_Division(System.Numerics.Vector4, float)" => OnFourFloats(Operation::Div), [];
        "SquareRoot(System.Numerics.Vector4)" => OnFourFloats(Operation::Sqrt), [];
        "Round(System.Numerics.Vector4)" => OnFourFloats(Operation::Round), [];
        "Truncate(System.Numerics.Vector4)" => OnFourFloats(Operation::Truncate), [];
        "FusedMultiplyAdd(System.Numerics.Vector4, System.Numerics.Vector4, System.Numerics.Vector4)" =>
            OnFourFloats(Operation::MulAdd), [];
    }
    "System.Math" {
        "Abs(double)" => Unary(Unary::Abs), [];
        "Abs(float)" => Unary(Unary::Abs), [];
        "Sqrt(double)" => Unary(Unary::Sqrt), [];
        "Floor(double)" => Unary(Unary::Floor), [];
        "Ceiling(double)" => Unary(Unary::Ceiling), [];
        "Truncate(double)" => Unary(Unary::Truncate), [];
        "Round(double)" => Unary(Unary::Round), [];
        "Sin(double)" => Leaf(pure!("Math.Sin", |x: f64| x.sin())), [];
        "Cos(double)" => Leaf(pure!("Math.Cos", |x: f64| x.cos())), [];
        "Tan(double)" => Leaf(pure!("Math.Tan", |x: f64| x.tan())), [];
        "Asin(double)" => Leaf(pure!("Math.Asin", |x: f64| x.asin())), [];
        "Acos(double)" => Leaf(pure!("Math.Acos", |x: f64| x.acos())), [];
        "Atan(double)" => Leaf(pure!("Math.Atan", |x: f64| x.atan())), [];
        "Sinh(double)" => Leaf(pure!("Math.Sinh", |x: f64| x.sinh())), [];
        "Cosh(double)" => Leaf(pure!("Math.Cosh", |x: f64| x.cosh())), [];
        "Tanh(double)" => Leaf(pure!("Math.Tanh", |x: f64| x.tanh())), [];
        "Asinh(double)" => Leaf(pure!("Math.Asinh", |x: f64| interp_sys::math::asinh(x))), [];
        "Acosh(double)" => Leaf(pure!("Math.Acosh", |x: f64| interp_sys::math::acosh(x))), [];
        "Atanh(double)" => Leaf(pure!("Math.Atanh", |x: f64| interp_sys::math::atanh(x))), [];
        "Exp(double)" => Leaf(pure!("Math.Exp", |x: f64| x.exp())), [];
        "Log(double)" => Leaf(pure!("Math.Log", |x: f64| x.ln())), [];
        "Log2(double)" => Leaf(pure!("Math.Log2", |x: f64| x.log2())), [];
        "Log10(double)" => Leaf(pure!("Math.Log10", |x: f64| x.log10())), [];
        "Cbrt(double)" => Leaf(pure!("Math.Cbrt", |x: f64| interp_sys::math::cbrt(x))), [];
        "Atan2(double, double)" => Leaf(pure!("Math.Atan2", |y: f64, x: f64| y.atan2(x))), [];
        "Pow(double, double)" => Leaf(pure!("Math.Pow", |x: f64, y: f64| x.powf(y))), [];
        "FusedMultiplyAdd(double, double, double)" =>
            Leaf(pure!("Math.FusedMultiplyAdd" as MultiplyAdd, |x: f64, y: f64, z: f64| x.mul_add(y, z))), [];
    }
    "System.MathF" {
        "Abs(float)" => Unary(Unary::Abs), [];
        "Sqrt(float)" => Unary(Unary::Sqrt), [];
        "Floor(float)" => Unary(Unary::Floor), [];
        "Ceiling(float)" => Unary(Unary::Ceiling), [];
        "Truncate(float)" => Unary(Unary::Truncate), [];
        "Round(float)" => Unary(Unary::Round), [];
        "Sin(float)" => Leaf(pure!("MathF.Sin", |x: f32| x.sin())), [];
        "Cos(float)" => Leaf(pure!("MathF.Cos", |x: f32| x.cos())), [];
        "Tan(float)" => Leaf(pure!("MathF.Tan", |x: f32| x.tan())), [];
        "Asin(float)" => Leaf(pure!("MathF.Asin", |x: f32| x.asin())), [];
        "Acos(float)" => Leaf(pure!("MathF.Acos", |x: f32| x.acos())), [];
        "Atan(float)" => Leaf(pure!("MathF.Atan", |x: f32| x.atan())), [];
        "Sinh(float)" => Leaf(pure!("MathF.Sinh", |x: f32| x.sinh())), [];
        "Cosh(float)" => Leaf(pure!("MathF.Cosh", |x: f32| x.cosh())), [];
        "Tanh(float)" => Leaf(pure!("MathF.Tanh", |x: f32| x.tanh())), [];
        "Asinh(float)" => Leaf(pure!("MathF.Asinh", |x: f32| interp_sys::math::asinhf(x))), [];
        "Acosh(float)" => Leaf(pure!("MathF.Acosh", |x: f32| interp_sys::math::acoshf(x))), [];
        "Atanh(float)" => Leaf(pure!("MathF.Atanh", |x: f32| interp_sys::math::atanhf(x))), [];
        "Exp(float)" => Leaf(pure!("MathF.Exp", |x: f32| x.exp())), [];
        "Log(float)" => Leaf(pure!("MathF.Log", |x: f32| x.ln())), [];
        "Log2(float)" => Leaf(pure!("MathF.Log2", |x: f32| x.log2())), [];
        "Log10(float)" => Leaf(pure!("MathF.Log10", |x: f32| x.log10())), [];
        "Cbrt(float)" => Leaf(pure!("MathF.Cbrt", |x: f32| interp_sys::math::cbrtf(x))), [];
        "Atan2(float, float)" => Leaf(pure!("MathF.Atan2", |y: f32, x: f32| y.atan2(x))), [];
        "Pow(float, float)" => Leaf(pure!("MathF.Pow", |x: f32, y: f32| x.powf(y))), [];
        "FusedMultiplyAdd(float, float, float)" =>
            Leaf(pure!("MathF.FusedMultiplyAdd" as MultiplyAdd, |x: f32, y: f32, z: f32| x.mul_add(y, z))), [];
    }
    "Interp.Intrinsics" {
        "IsValueType`1()" => AboutTypes(TypeQuestion::Property(is_value_type)), [];
        "IsEnum`1()" => AboutTypes(TypeQuestion::Property(is_enum)), [];
        "IsInteger`1()" => AboutTypes(TypeQuestion::Property(is_integer)), [];
        "Is`2()" => AboutTypes(TypeQuestion::IsAssignable), [];
        "MultiplyHigh(ulong, ulong)" =>
            Leaf(pure!("Intrinsics.MultiplyHigh" as MultiplyHigh, |a: u64, b: u64| a.carrying_mul(b, 0).1)), [];
        "SameClass(object, object)" => SameClass, [Throw, Read];
        "FieldAt`1(object, nint)" => AddBytes, [];
        "CompareFields`1(object, object, bool)" => FoldFields { step: "CompareField" }, [Call];
        "HashFields`1(object, int)" => FoldFields { step: "HashField" }, [Call];
        "New`1()" => NewDefault, [Call];
        "CallEquals`1(ref !!0, !!0)" => InterfaceCall { interface: "System.IEquatable`1", name: "Equals" }, [Call];
        "CallCompareTo`1(ref !!0, !!0)" =>
            InterfaceCall { interface: "System.IComparable`1", name: "CompareTo" }, [Call];
    }
    "Interp.Runs" {
        "SkipToValue`1(ref !!0, !!0, nuint)" => LeafBySize(&runs::SKIP_TO_VALUE), [Throw, Read];
        "Skip`1(ref !!0, ref Interp.Runs+Query, nuint)" => LeafBySize(&runs::SKIP), [Throw, Read];
        "Count`1(ref !!0, !!0, nuint)" => LeafBySize(&runs::COUNT), [Throw, Read];
        "Least`1(ref !!0, long, nuint)" => LeafBySize(&runs::LEAST), [Throw, Read];
        "Sum`1(ref !!0, ref !!0, nuint)" => LeafBySize(&runs::SUM), [Throw, Write];
        "Reverse`1(ref !!0, int, nuint)" => LeafBySize(&runs::REVERSE), [Throw, Write];
        "Replace`1(ref !!0, ref !!0, nuint)" => LeafBySize(&runs::REPLACE), [Throw, Write];
        "Widen`2(ref !!0, ref !!1, nint)" => Leaf(&runs::WIDEN), [Write];
        "Narrow`2(ref !!0, ref !!1, nint)" => Leaf(&runs::NARROW), [Write];
    }
    "Interp.ScalarInstructions" {
        "Identification(int, int, int)" => Leaf(&leaves::IDENTIFICATION), [Read];
    }
    "Interp.Natives" {
        "MoveBytes(ref byte, ref byte, nuint)" => Leaf(&leaves::MOVE_BYTES), [Write];
        "MoveReferences(ref byte, ref byte, nuint)" => Leaf(&leaves::MOVE_REFERENCES), [Write];
        "FillBytes(ref byte, byte, nuint)" => Leaf(&leaves::FILL_BYTES), [Write];
        "BytesEqual(ref byte, ref byte, nuint)" => Leaf(&leaves::BYTES_EQUAL), [Read];
        "ClearUnusedStack()" => Leaf(&leaves::CLEAR_UNUSED_STACK), [Write];
        "SuppressFinalizer(object)" => Leaf(&leaves::SUPPRESS_FINALIZER), [Write];
        "IdentityHash(object)" => Leaf(&leaves::IDENTITY_HASH), [];
        "IsOfLibraryClass(object)" => Leaf(&leaves::IS_OF_LIBRARY_CLASS), [];
        "MonotonicNanoseconds()" => Leaf(&clocks::MONOTONIC_NANOSECONDS), [Read];
        "CoarseMilliseconds()" => Leaf(&clocks::COARSE_MILLISECONDS), [Read];
        "UtcNowTicks()" => Leaf(&clocks::UTC_NOW_TICKS), [Read];
        "ArrayRank(System.Array)" => AboutArray(ArrayQuestion::Rank), [Throw, Read];
        "ArrayElementSize(System.Array)" => AboutArray(ArrayQuestion::ElementSize), [Throw, Read];
        "ArrayHoldsReferences(System.Array)" => AboutArray(ArrayQuestion::HoldsReferences), [Throw, Read];
        "ArrayData(System.Array)" => AboutArray(ArrayQuestion::Data), [Throw, Read];
        "ArrayDimension(System.Array, int)" => AboutArray(ArrayQuestion::Dimension), [Throw, Read];
        "NewString(int)" => NewString, [Call];
        "Rethrow(System.Exception)" => Rethrow, [Throw];
    }
};

fn is_value_type(class: Class) -> bool {
    class.is_value_type()
}

fn is_enum(class: Class) -> bool {
    class.category() == Some(Category::Enum)
}

/// Two values of such a type are equal exactly when their bits are.
pub(in crate::code) fn is_integer(class: Class) -> bool {
    use interp_bytecode::Primitive::{Bool, F32, F64};
    is_enum(class) || (is_primitive(class) && !matches!(class.primitive(), Some(Bool | F32 | F64)))
}

fn is_primitive(class: Class) -> bool {
    class.primitive().is_some() && class.is_value_type() && !class.is_void()
}
