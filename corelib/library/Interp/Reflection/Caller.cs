using System.Reflection;

namespace Interp.Reflection;

/// <summary>Methods whose answer depends on who calls them. The runtime sends calls of their namesakes here, adding the caller.</summary>
internal static class Caller
{
    /// <summary>The method as declared, without its own or its class's type arguments.</summary>
    internal static MethodBase GetCurrentMethod(nint caller)
    {
        MethodRecord running = Natives.DescribeMethod(caller);
        return Callable.Of(Array.Find(Natives.DeclaredMethods(running.owner.Record.inner.handle), method => method.index == running.index)).Member;
    }

    internal static Assembly GetExecutingAssembly(nint caller) => Natives.DescribeMethod(caller).owner.Assembly;
    internal static Type GetType(nint caller, string typeName) => GetType(caller, typeName, false, false);
    internal static Type GetType(nint caller, string typeName, bool throwOnError) => GetType(caller, typeName, throwOnError, false);
    internal static Type GetType(nint caller, string typeName, bool throwOnError, bool ignoreCase) =>
        GetType(caller, typeName, null, null, throwOnError, ignoreCase);

    internal static Type GetType(nint caller, string typeName, Func<AssemblyName, Assembly> assemblies,
        Func<Assembly, string, bool, Type> types) => GetType(caller, typeName, assemblies, types, false, false);

    internal static Type GetType(nint caller, string typeName, Func<AssemblyName, Assembly> assemblies,
        Func<Assembly, string, bool, Type> types, bool throwOnError) => GetType(caller, typeName, assemblies, types, throwOnError, false);

    internal static Type GetType(nint caller, string typeName, Func<AssemblyName, Assembly> assemblies,
        Func<Assembly, string, bool, Type> types, bool throwOnError, bool ignoreCase) =>
        new TypeSearch(Natives.DescribeMethod(caller).owner.Home, throwOnError, ignoreCase, assemblies, types).Find(typeName);
}
