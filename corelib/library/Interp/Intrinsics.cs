namespace Interp;

/// <summary>Operations that C# cannot express. The translator expands each call in place.</summary>
internal static class Intrinsics
{
    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] internal static extern bool IsValueType<T>() where T : allows ref struct;
    [MethodImpl(Inline)] internal static extern bool IsEnum<T>();

    /// <summary>An enum and a character count too. Two values of such a type are equal exactly when their bits are.</summary>
    [MethodImpl(Inline)] internal static extern bool IsInteger<T>();

    /// <summary>Whether <typeparamref name="T"/> is assignable to <typeparamref name="TTarget"/>.</summary>
    [MethodImpl(Inline)] internal static extern bool Is<T, TTarget>();

    [MethodImpl(Inline)] internal static extern ulong MultiplyHigh(ulong a, ulong b);

    /// <summary>Neither argument may be null.</summary>
    [MethodImpl(Inline)] internal static extern bool SameClass(object a, object b);

    /// <summary>The object must have a field of exactly that type at the offset, which counts from its header.</summary>
    [MethodImpl(Inline)] internal static extern ref T FieldAt<T>(object owner, nint offset);

    /// <summary>
    /// These take boxes of <typeparamref name="T"/>. They hand each field to <see cref="Fieldwise"/>, from the last to the first,
    /// with the result so far.
    /// </summary>
    [MethodImpl(Inline)] internal static extern bool CompareFields<T>(object a, object b, bool soFar);
    [MethodImpl(Inline)] internal static extern int HashFields<T>(object box, int soFar);

    /// <summary>What <c>new T()</c> does.</summary>
    [MethodImpl(Inline)] internal static extern T New<T>() where T : allows ref struct;

    /// <summary>Calls <c>IEquatable&lt;T&gt;.Equals</c>, which T must implement, without boxing.</summary>
    [MethodImpl(Inline)] internal static extern bool CallEquals<T>(ref T a, T b);

    /// <summary>Calls <c>IComparable&lt;T&gt;.CompareTo</c>, which T must implement, without boxing.</summary>
    [MethodImpl(Inline)] internal static extern int CallCompareTo<T>(ref T a, T b);
}
