// Calls the static members of the vector types and instruction sets on seeded operands, and prints a hash for each class.
// It takes a sample of them. With the argument "all" it takes every one, and prints a line for each. Five of those
// lines differ from .NET's, where its own Vector256 and Vector<T> disagree: Sum of floats, and Cos, SinCos and Exp of doubles.
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

static unsafe class Program
{
    const int Stride = 17, Rounds = 6, MemorySize = 512;

    static readonly Type[] Classes =
    [
        typeof(Vector128), typeof(Vector256), typeof(Vector), typeof(Vector128<>), typeof(Vector256<>), typeof(Vector<>),
        typeof(Sse), typeof(Sse.X64), typeof(Sse2), typeof(Sse2.X64), typeof(Sse3), typeof(Ssse3), typeof(Sse41), typeof(Sse41.X64),
        typeof(Sse42), typeof(Sse42.X64), typeof(Avx), typeof(Avx2), typeof(Fma), typeof(Bmi1), typeof(Bmi1.X64), typeof(Bmi2),
        typeof(Bmi2.X64), typeof(Popcnt), typeof(Popcnt.X64), typeof(Lzcnt), typeof(Lzcnt.X64),
    ];
    static readonly Type[] Lanes =
    [
        typeof(sbyte), typeof(byte), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong),
        typeof(float), typeof(double),
    ];
    static readonly double[] OddFloats = [0, -0.0, 0.5, -1.5, 2.5, 3e9, -3e9, 1e19, double.NaN, double.PositiveInfinity, double.NegativeInfinity];

    // What these give depends on the processor.
    static readonly string[] Unspecified = ["Reciprocal", "Unsafe", "ShuffleNative", "32Native", "64Native", "MinNative", "MaxNative", "ClampNative"];

    static readonly byte* Memory = (byte*)NativeMemory.AlignedAlloc(MemorySize, 64);
    static ulong state, hash;

    static void Main(string[] args)
    {
        bool takesAll = args.Length > 0;
        int seen = 0;
        foreach (Type owner in Classes)
        {
            ulong total = 0;
            foreach ((MethodInfo open, Type lane) in MembersOf(owner))
            {
                if (!takesAll && seen++ % Stride != 0) continue;
                MethodInfo method = open.IsGenericMethodDefinition ? open.MakeGenericMethod([.. open.GetGenericArguments().Select(_ => lane)]) : open;
                if (!method.GetParameters().All(parameter => CanMake(parameter.ParameterType))) continue;
                (state, hash) = (1, 0);
                for (int round = 0; round < (takesAll ? 4 * Rounds : Rounds); round++) Call(method);
                if (takesAll) Console.WriteLine($"{owner} {method} {lane?.Name} {hash:x}");
                total = total * 31 + hash;
            }
            Console.WriteLine($"{owner} {total:x}");
        }
    }

    static IEnumerable<(MethodInfo, Type)> MembersOf(Type owner)
    {
        if (owner.IsGenericTypeDefinition) return Lanes.SelectMany(lane => MembersOf(owner.MakeGenericType(lane)));
        return owner.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly)
            .Where(method => !Unspecified.Any(method.Name.Contains))
            .SelectMany(method => method.IsGenericMethodDefinition ? Lanes : [null], (method, lane) => (method, lane));
    }

    static bool IsVector(Type type) => type.IsGenericType && type.Name.StartsWith("Vector", StringComparison.Ordinal);
    static bool CanMake(Type type) => IsVector(type) || type.IsPrimitive || type.IsPointer || type == typeof(FloatComparisonMode);

    static ulong Next()
    {
        state = state * 6364136223846793005 + 1442695040888963407;
        return state ^ state >> 29;
    }

    static void Call(MethodInfo method)
    {
        bool hasPointer = method.GetParameters().Any(parameter => parameter.ParameterType.IsPointer);
        for (int at = 0; hasPointer && at < MemorySize; at += 8) *(ulong*)(Memory + at) = Next() & 0xBFFF_FFFF_BFFF_FFFF;
        object[] args = [.. method.GetParameters().Select(parameter => Make(parameter, hasPointer))];
        try { Note(method.Invoke(null, args)); }
        catch (TargetInvocationException e) { Mix((ulong)e.InnerException.GetType().Name.Length); }
        for (int at = 0; hasPointer && at < MemorySize; at += 8) Mix(*(ulong*)(Memory + at));
    }

    static object Make(ParameterInfo parameter, bool hasPointer)
    {
        Type type = parameter.ParameterType;
        if (type.IsPointer) return Pointer.Box(Memory + MemorySize / 2, type);
        if (type.IsEnum) return (FloatComparisonMode)(Next() % 32);
        if (parameter.Name == "scale") return (byte)(1 << (int)(Next() % 4));

        object value = Activator.CreateInstance(type);
        Type lane = IsVector(type) ? type.GetGenericArguments()[0] : type;
        bool isSmall = (hasPointer && parameter.Name == "index") || Next() % 3 == 0;
        Span<byte> bytes = BytesOf(value);
        for (int size = Marshal.SizeOf(lane); !bytes.IsEmpty; bytes = bytes[size..]) BitConverter.GetBytes(MakeLane(lane, isSmall)).AsSpan(0, size).CopyTo(bytes);
        return value;
    }

    static ulong MakeLane(Type lane, bool isSmall)
    {
        if (lane != typeof(float) && lane != typeof(double)) return isSmall ? Next() % 12 - 2 : Next() << (Next() % 8 == 0 ? 63 : 0);
        double number = isSmall ? Next() % 3 : Next() % 6 == 0 ? OddFloats[Next() % (ulong)OddFloats.Length] : (int)Next() / 1e7;
        return lane == typeof(float) ? BitConverter.SingleToUInt32Bits((float)number) : BitConverter.DoubleToUInt64Bits(number);
    }

    static Span<byte> BytesOf(object box) => MemoryMarshal.CreateSpan(ref Unsafe.As<StrongBox<byte>>(box).Value, RuntimeHelpers.SizeOf(box.GetType().TypeHandle));

    static void Mix(ulong bits) => hash = (hash ^ hash >> 31 ^ bits) * 0x9E3779B97F4A7C15;

    // Which NaN comes out of two is not specified.
    static void Note(object result)
    {
        if (result is null) return;
        if (result is ITuple tuple)
        {
            for (int index = 0; index < tuple.Length; index++) Note(tuple[index]);
            return;
        }
        Type type = result.GetType(), lane = IsVector(type) ? type.GetGenericArguments()[0] : type.IsPrimitive ? type : typeof(float);
        Span<byte> bytes = BytesOf(result);
        if (lane == typeof(float))
            foreach (float number in MemoryMarshal.Cast<byte, float>(bytes)) Mix(float.IsNaN(number) ? 1 : BitConverter.SingleToUInt32Bits(number));
        else if (lane == typeof(double))
            foreach (double number in MemoryMarshal.Cast<byte, double>(bytes)) Mix(double.IsNaN(number) ? 1 : BitConverter.DoubleToUInt64Bits(number));
        else
            foreach (byte part in bytes) Mix(part);
    }
}
