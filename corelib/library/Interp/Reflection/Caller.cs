using System.Reflection;

namespace Interp.Reflection;

/// <summary>Methods whose answer depends on who calls them. The runtime sends calls of their namesakes here, adding the caller.</summary>
internal static class Caller
{
    /// <summary>The method as declared, without its own or its class's type arguments.</summary>
    internal static MethodBase GetCurrentMethod(nint caller)
    {
        MethodRecord running = Natives.DescribeMethod(caller);
        Type declaring = running.owner.IsGenericType ? running.owner.GetGenericTypeDefinition() : running.owner;
        return MethodBase.Of(Array.Find(Natives.DeclaredMethods(declaring.handle), method => method.index == running.index));
    }

    internal static Assembly GetExecutingAssembly(nint caller) => Natives.DescribeMethod(caller).owner.Assembly;
    internal static Type GetType(nint caller, string typeName) => GetType(caller, typeName, false, false);
    internal static Type GetType(nint caller, string typeName, bool throwOnError) => GetType(caller, typeName, throwOnError, false);
    internal static Type GetType(nint caller, string typeName, bool throwOnError, bool ignoreCase) =>
        TypeNameParser.Find(typeName, GetExecutingAssembly(caller), throwOnError, ignoreCase);
}
