namespace Interp;

/// <summary>Services written in Rust, bound by name.</summary>
internal static partial class Natives
{
    private const MethodImplOptions Native = MethodImplOptions.InternalCall;

    // Memory. MoveReferences runs the write barrier; FillBytes is also right for clearing references.
    [MethodImpl(Native)] internal static extern void MoveBytes(ref byte to, ref byte from, nuint count);
    [MethodImpl(Native)] internal static extern void MoveReferences(ref byte to, ref byte from, nuint count);
    [MethodImpl(Native)] internal static extern void FillBytes(ref byte to, byte value, nuint count);
    [MethodImpl(Native)] internal static extern bool BytesEqual(ref byte a, ref byte b, nuint count);

    // Objects.
    [MethodImpl(Native)] internal static extern object CloneObject(object source);
    [MethodImpl(Native)] internal static extern int IdentityHash(object value);
    [MethodImpl(Native)] internal static extern bool IsOfLibraryClass(object value);
    [MethodImpl(Native)] internal static extern ref byte ObjectData(object value);
    [MethodImpl(Native)] internal static extern int FieldCount(object value);
    [MethodImpl(Native)] internal static extern bool IsInlineArray(object value);
    [MethodImpl(Native)] internal static extern object FieldBoxed(object value, int index);
    [MethodImpl(Native)] internal static extern nint MulticastCode(Delegate sample);

    // Arrays. ArraySetBoxed returns false if the value is not of the element type; null clears the element.
    [MethodImpl(Native)] internal static extern ref byte ArrayData(Array array);
    [MethodImpl(Native)] internal static extern int ArrayElementSize(Array array);
    [MethodImpl(Native)] internal static extern int ArrayRank(Array array);
    [MethodImpl(Native)] internal static extern int ArrayDimension(Array array, int dimension);
    [MethodImpl(Native)] internal static extern bool ArrayHoldsReferences(Array array);
    [MethodImpl(Native)] internal static extern object ArrayGetBoxed(Array array, int flatIndex);
    [MethodImpl(Native)] internal static extern bool ArraySetBoxed(Array array, int flatIndex, object value);
    [MethodImpl(Native)] internal static extern Array NewArray(Type element, ReadOnlySpan<int> lengths);

    // Text. A new string is zeroed; Intern returns null for a string that is absent and not to be added.
    [MethodImpl(Native)] internal static extern string NewString(int length);
    [MethodImpl(Native)] internal static extern string Intern(string text, bool add);
    [MethodImpl(Native)] internal static extern int ToUpper(int codePoint);
    [MethodImpl(Native)] internal static extern int ToLower(int codePoint);
    [MethodImpl(Native)] internal static extern int UnicodeCategoryOf(int codePoint);
    [MethodImpl(Native)] internal static extern int FirstTextElement(ReadOnlySpan<char> text);

    /// <summary>
    /// Writes the ASCII digits of finite |value| = d1.d2.. x 10^exponent without trailing zeros, and returns how many (at most 800).
    /// A negative precision asks for the shortest digits that round-trip; any other counts significant digits, or decimals if fixed.
    /// </summary>
    [MethodImpl(Native)]
    internal static extern int DoubleDigits(double value, int precision, bool fixedPoint, Span<byte> digits, out int exponent);
    [MethodImpl(Native)] internal static extern int SingleDigits(float value, Span<byte> digits, out int exponent);

    // The text must have the form digits[.digits][e[-]digits].
    [MethodImpl(Native)] internal static extern double ParseDouble(ReadOnlySpan<byte> ascii);
    [MethodImpl(Native)] internal static extern float ParseSingle(ReadOnlySpan<byte> ascii);

    // The console. Stream 1 is the output and 2 the error stream; a read returns 0 at the end.
    [MethodImpl(Native)] internal static extern void WriteConsolePiece(int stream, ReadOnlySpan<char> text);
    [MethodImpl(Native)] internal static extern void WriteConsoleBytesPiece(int stream, ReadOnlySpan<byte> bytes);
    [MethodImpl(Native)] internal static extern void FlushConsole();
    [MethodImpl(Native)] internal static extern int ReadConsole(Span<byte> into);

    // The process. CommandLine is the program's path, then its arguments.
    [MethodImpl(Native)] internal static extern void Exit(int code);
    [MethodImpl(Native)] internal static extern void SetExitCode(int code);
    [MethodImpl(Native)] internal static extern void FailFast(string message);
    [MethodImpl(Native)] internal static extern string[] CommandLine();
    [MethodImpl(Native)] internal static extern long MonotonicNanoseconds();
    [MethodImpl(Native)] internal static extern long CoarseMilliseconds();
    [MethodImpl(Native)] internal static extern long UtcNowTicks();
    [MethodImpl(Native)] internal static extern long RandomSeed();

    // The stack.
    [MethodImpl(Native)] internal static extern void AnnounceExitLater();
    [MethodImpl(Native)] internal static extern bool HasStackRoom();
    [MethodImpl(Native)] internal static extern void AnnounceThrowsLater();
    [MethodImpl(Native)] internal static extern void AnnounceMissing(string what);

    // Weak references.
    [MethodImpl(Native)] internal static extern nint NewWeak(object owner, object target, bool tracksResurrection);
    [MethodImpl(Native)] internal static extern object WeakTarget(nint weak);
    [MethodImpl(Native)] internal static extern void SetWeakTarget(nint weak, object target);

    // An ephemeron's number is reused once its owner is dead, so each use passes the owner to keep it alive.
    [MethodImpl(Native)] internal static extern nint NewEphemeron(object owner);
    [MethodImpl(Native)] internal static extern object EphemeronKey(object owner, nint ephemeron);
    [MethodImpl(Native)] internal static extern object EphemeronValue(object owner, nint ephemeron);
    [MethodImpl(Native)] internal static extern void SetEphemeron(object owner, nint ephemeron, object key, object value);
}
