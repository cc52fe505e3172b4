namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    public delegate void TryCode(object userData);
    public delegate void CleanupCode(object userData, bool exceptionThrown);

    /// <summary>Past the object header and the length.</summary>
    public static int OffsetToStringData => 12;

    [MethodImpl(Inline)] public static extern ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle);
    [MethodImpl(Inline)] public static extern bool IsReferenceOrContainsReferences<T>() where T : allows ref struct;

    public static int GetHashCode(object o) => o is null ? 0 : Natives.IdentityHash(o);
    public static new bool Equals(object o1, object o2) => o1 == o2 || (o1 is ValueType && o1.Equals(o2));
    public static object GetObjectValue(object obj) => obj is ValueType ? Natives.CloneObject(obj) : obj;
    public static bool TryEnsureSufficientExecutionStack() => Natives.HasStackRoom();

    // As on .NET, there are no constrained regions, so nothing needs preparing.
    public static void PrepareConstrainedRegions() { }
    public static void PrepareConstrainedRegionsNoOP() { }
    public static void PrepareContractedDelegate(Delegate d) { }
    public static void PrepareDelegate(Delegate d) { }
    public static void ProbeForSufficientStack() { }

    public static void ExecuteCodeWithGuaranteedCleanup(TryCode code, CleanupCode backoutCode, object userData)
    {
        ArgumentNullException.ThrowIfNull(code);
        ArgumentNullException.ThrowIfNull(backoutCode);
        bool hasFinished = false;
        try
        {
            code(userData);
            hasFinished = true;
        }
        finally
        {
            backoutCode(userData, exceptionThrown: !hasFinished);
        }
    }

    public static void EnsureSufficientExecutionStack()
    {
        if (!Natives.HasStackRoom()) throw new InsufficientExecutionStackException();
    }

    public static T[] GetSubArray<T>(T[] array, Range range)
    {
        if (array is null) Fail.Null(nameof(array));
        (int offset, int length) = range.GetOffsetAndLength(array.Length);
        T[] part = Elements.IsCovariant(array) ? (T[])Natives.NewArray(array.ElementType, [length]) : new T[length];
        Array.Copy(array, offset, part, 0, length);
        return part;
    }
}
