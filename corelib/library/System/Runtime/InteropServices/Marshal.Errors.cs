using System.IO;
using System.Reflection;
using System.Resources;
using System.Runtime.Serialization;
using System.Security;
using System.Threading;

namespace System.Runtime.InteropServices;

// Error codes. These members touch no memory, so verified code may call them.
public static partial class Marshal
{
    private const int Win32Failure = unchecked((int)0x80070000);

    [ThreadStatic] private static int lastCallError, lastSystemError;

    // Statics never move, and these hold the values of whichever thread is running.
    internal static unsafe int* CallErrorAddress => (int*)Unsafe.AsPointer(ref lastCallError);
    internal static unsafe int* SystemErrorAddress => (int*)Unsafe.AsPointer(ref lastSystemError);

    public static int GetLastPInvokeError() => lastCallError;
    public static void SetLastPInvokeError(int error) => lastCallError = error;
    public static string GetPInvokeErrorMessage(int error) => SystemErrors.Describe(error);
    public static string GetLastPInvokeErrorMessage() => GetPInvokeErrorMessage(lastCallError);
    public static int GetLastWin32Error() => lastCallError;
    public static int GetLastSystemError() => lastSystemError;
    public static void SetLastSystemError(int error) => lastSystemError = error;
    public static int GetHRForLastWin32Error() => lastCallError < 0 ? lastCallError : Win32Failure | (ushort)lastCallError;
    public static int GetHRForException(Exception e) => e?.HResult ?? 0;

    /// <summary>As on .NET for Linux, no object is.</summary>
    public static bool IsComObject(object o)
    {
        ArgumentNullException.ThrowIfNull(o);
        return false;
    }

    // Only COM has more to say of an error, so the other arguments are never looked at.
    public static Exception GetExceptionForHR(int errorCode, nint errorInfo) => GetExceptionForHR(errorCode);
    public static Exception GetExceptionForHR(int errorCode, in Guid iid, nint pUnk) => GetExceptionForHR(errorCode);
    public static void ThrowExceptionForHR(int errorCode, nint errorInfo) => ThrowExceptionForHR(errorCode);
    public static void ThrowExceptionForHR(int errorCode, in Guid iid, nint pUnk) => ThrowExceptionForHR(errorCode);

    public static void ThrowExceptionForHR(int errorCode)
    {
        if (GetExceptionForHR(errorCode) is { } error) throw error;
    }

    public static Exception GetExceptionForHR(int errorCode)
    {
        if (errorCode >= 0) return null;
        Exception error = NewException((uint)errorCode);
        error.HResult = errorCode;
        return error;
    }

    private static Exception NewException(uint code) => code switch
    {
        0x8000211D => new AmbiguousMatchException(),
        0x80004001 => new NotImplementedException(),
        0x80004002 => new InvalidCastException(),
        0x80004003 => new NullReferenceException(),
        0x8002000E => new TargetParameterCountException(),
        0x80020012 => new DivideByZeroException(),
        0x80070002 => new FileNotFoundException(),
        0x80070003 => new DirectoryNotFoundException(),
        0x80070005 => new UnauthorizedAccessException(),
        0x8007000B => new BadImageFormatException(),
        0x8007000E => new OutOfMemoryException(),
        0x80070020 => new FileLoadException(),
        0x80070026 => new EndOfStreamException(),
        0x80070057 => new ArgumentException(),
        0x800700CE => new PathTooLongException(),
        0x80070216 => new ArithmeticException(),
        0x800703E9 => new StackOverflowException(),
        0x80131013 => new TypeUnloadedException(),
        0x8013106A => new AmbiguousImplementationException(),
        0x80131500 => new Exception(),
        0x80131501 => new SystemException(),
        0x80131502 => new ArgumentOutOfRangeException(),
        0x80131503 => new ArrayTypeMismatchException(),
        0x80131506 => new ExecutionEngineException(),
        0x80131507 => new FieldAccessException(),
        0x80131508 => new IndexOutOfRangeException(),
        0x80131509 => new InvalidOperationException(),
        0x8013150A => new SecurityException(),
        0x8013150C => new SerializationException(),
        0x8013150D => new VerificationException(),
        0x80131510 => new MethodAccessException(),
        0x80131511 => new MissingFieldException(),
        0x80131512 => new MissingMemberException(),
        0x80131513 => new MissingMethodException(),
        0x80131514 => new MulticastNotSupportedException(),
        0x80131515 => new NotSupportedException(),
        0x80131516 => new OverflowException(),
        0x80131517 => new RankException(),
        0x80131518 => new SynchronizationLockException(),
        0x80131519 => new ThreadInterruptedException(),
        0x8013151A => new MemberAccessException(),
        0x80131520 => new ThreadStateException(),
        0x80131522 => new TypeLoadException(),
        0x80131523 => new EntryPointNotFoundException(),
        0x80131524 => new DllNotFoundException(),
        0x80131528 => new NotFiniteNumberException(),
        0x80131532 => new MissingManifestResourceException(),
        0x80131535 => new MarshalDirectiveException(),
        0x80131537 => new FormatException(),
        0x80131539 => new PlatformNotSupportedException(),
        0x8013153A => new InvalidProgramException(),
        0x8013153B => new OperationCanceledException(),
        0x80131541 => new DataMisalignedException(),
        0x80131543 => new TypeAccessException(),
        0x80131578 => new InsufficientExecutionStackException(),
        0x80131600 => new ApplicationException(),
        0x80131601 => new InvalidFilterCriteriaException(),
        0x80131603 => new TargetException(),
        0x80131605 => new CustomAttributeFormatException(),
        0x80131620 => new IOException(),
        0x80131621 => new FileLoadException(),
        _ => new COMException($"Error {code} (0x{code:X8})"),
    };
}
