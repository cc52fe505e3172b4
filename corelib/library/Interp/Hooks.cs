namespace Interp;

/// <summary>The methods that the runtime calls.</summary>
internal static partial class Hooks
{
    /// <summary>Builds an exception that the runtime raises. A null message stands for the type's usual one.</summary>
    internal static Exception CreateFault(int kind, string message) => kind switch
    {
        0 => message is null ? new NullReferenceException() : new NullReferenceException(message),
        1 => message is null ? new IndexOutOfRangeException() : new IndexOutOfRangeException(message),
        2 => message is null ? new InvalidCastException() : new InvalidCastException(message),
        3 => message is null ? new DivideByZeroException() : new DivideByZeroException(message),
        4 => message is null ? new OverflowException() : new OverflowException(message),
        5 => message is null ? new ArrayTypeMismatchException() : new ArrayTypeMismatchException(message),
        6 => message is null ? new OutOfMemoryException() : new OutOfMemoryException(message),
        7 => new MissingMethodException(message),
        8 => new MissingFieldException(message),
        9 => new TypeLoadException(message),
        10 => message is null ? new InvalidProgramException() : new InvalidProgramException(message),
        11 => message is null ? new NotSupportedException() : new NotSupportedException(message),
        12 => new System.IO.FileNotFoundException(message),
        13 => new BadImageFormatException(message),
        14 => new ArgumentException(message),
        15 => new System.Security.VerificationException(message),
        16 => new EntryPointNotFoundException(message),
        17 => new System.Runtime.AmbiguousImplementationException(message),
        18 => new ArgumentOutOfRangeException(null, message),
        20 => new PlatformNotSupportedException(),
        _ => message is null ? new InvalidOperationException() : new InvalidOperationException(message),
    };

    internal static Exception TypeInitializationFailed(string typeName, Exception inner) =>
        new TypeInitializationException(typeName, inner);

    internal static nint SupplyAssembly(string name, nint requester) =>
        Reflection.AssemblyLoading.ForReference(name, Reflection.RuntimeAssembly.Of(requester))?.handle ?? 0;

    internal static void EnterMethodLock(object target) => System.Threading.Monitor.Enter(target);
    internal static void ExitMethodLock(object target) => System.Threading.Monitor.Exit(target);

    internal static void AnnounceExit(int code)
    {
        Escapes.ThrowPending();
        Environment.ExitCode = code;
        AppDomain.CurrentDomain.AnnounceExit();
    }

    internal static void AnnounceThrow(Exception e) => AppDomain.CurrentDomain.AnnounceThrow(e);

    internal static string DescribeException(Exception e)
    {
        AppDomain.CurrentDomain.AnnounceUnhandled(e);
        return e.ToString();
    }
}
