using Interp.Foreign;
using Interp.Reflection;

namespace Interp;

// Each of these that leads to native code throws where that is not allowed.
internal static unsafe partial class Natives
{
    [MethodImpl(Native)] internal static extern bool AllowsNativeCode();
    [MethodImpl(Native)] internal static extern void RequireNativeCode();
    /// <summary>The address of <c>dlsym</c>.</summary>
    [MethodImpl(Native)] internal static extern nint SymbolFinder();
    /// <summary>Says whether the call was brief. One that is expected to be keeps the thread's turn for as long as that lasts.</summary>
    [MethodImpl(Native)] internal static extern bool CallForeign(Registers* registers, bool expectsBrief);
    /// <summary>Lets compiled code call the function itself, and keep <c>errno</c> in these statics. The last may be null.</summary>
    [MethodImpl(Native)] internal static extern void AllowDirectCalls(nint import, nint function, int* systemError, int* callError);
    /// <summary>Makes a C function that calls <see cref="Hooks.RunCallback"/> with this id.</summary>
    [MethodImpl(Native)] internal static extern nint NewCallback(int id);
    /// <summary>Calls a method with the variables at these addresses, which must all lie on the stack.</summary>
    [MethodImpl(Native)] internal static extern void CallWithAddresses(nint method, ReadOnlySpan<nint> arguments, void* result);
    [MethodImpl(Native)] internal static extern Delegate ForeignDelegate(nint type, ForeignFunction target);
    [MethodImpl(Native)] internal static extern FieldRecord[] FieldsToMarshal(nint type);
    /// <summary>False if the assembly has <c>[DisableRuntimeMarshalling]</c>.</summary>
    [MethodImpl(Native)] internal static extern bool ConvertsForNativeCode(nint assembly);
    [MethodImpl(Native)] internal static extern string FrameworkFolder();
    /// <summary>Opens a copy of a descriptor, as <see cref="OpenPath"/> does a path.</summary>
    [MethodImpl(Native)] internal static extern long AdoptFile(int descriptor);
}
