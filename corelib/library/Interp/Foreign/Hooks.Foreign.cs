using System.Threading;
using Interp.Foreign;

namespace Interp;

// Native code.
internal static unsafe partial class Hooks
{
    /// <summary>The body of a <c>[DllImport]</c> method.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void CallImport(nint method, ref Variable chain) => Imports.Of(method).Call(ref chain);

    /// <summary>A call through an unmanaged function pointer of this type.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void CallPointer(RuntimeType type, bool converts, nint function, ref Variable chain)
    {
        ForeignFunction callee = ForeignFunction.OfPointer(type, converts);
        if (function == 0) throw new NullReferenceException();
        callee.Call(function, ref chain);
    }

    /// <summary>The body of a delegate that was made from a C function.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void CallForeignTarget(object target, ref Variable chain) => ((ForeignFunction)target).Call(ref chain);

    /// <summary>The address of an <c>[UnmanagedCallersOnly]</c> method.</summary>
    internal static nint CallbackAddress(nint method) => Callback.AddressOf(method);

    /// <summary><c>Process</c> asks this before it starts one. The base library has no formatter, and so is never deserializing.</summary>
    internal static void GuardDeserialization(string switchSuffix, ref int cachedValue) { }

    /// <summary>A visitor is a thread that native code has made.</summary>
    internal static void RunCallback(int id, Registers* registers, bool isVisitor)
    {
        try
        {
            if (isVisitor) Thread.RunVisitor(() => Callback.Run(id, registers));
            else Callback.Run(id, registers);
        }
        catch (Exception error) when (Escapes.EndProgram(error)) { }
    }
}
