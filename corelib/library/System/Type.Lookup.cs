using System.Reflection;
using Interp.Reflection;

namespace System;

// The ways to get hold of a type.
public abstract partial class Type
{
    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.type;
    public static RuntimeTypeHandle GetTypeHandle(object o) => (o ?? throw new ArgumentNullException(nameof(o))).GetType().TypeHandle;

    public static Type[] GetTypeArray(object[] args) => Array.ConvertAll(args ?? throw new ArgumentNullException(nameof(args)),
        arg => arg?.GetType() ?? throw new ArgumentException("One of the arguments is null.", nameof(args)));

    // A direct call goes to Caller instead, which knows the calling assembly.
    public static Type GetType(string typeName) => GetType(typeName, false, false);
    public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);
    public static Type GetType(string typeName, bool throwOnError, bool ignoreCase) => GetType(typeName, null, null, throwOnError, ignoreCase);

    public static Type GetType(string typeName, Func<AssemblyName, Assembly> assemblyResolver,
        Func<Assembly, string, bool, Type> typeResolver) => GetType(typeName, assemblyResolver, typeResolver, false, false);

    public static Type GetType(string typeName, Func<AssemblyName, Assembly> assemblyResolver,
        Func<Assembly, string, bool, Type> typeResolver, bool throwOnError) =>
        GetType(typeName, assemblyResolver, typeResolver, throwOnError, false);

    public static Type GetType(string typeName, Func<AssemblyName, Assembly> assemblyResolver,
        Func<Assembly, string, bool, Type> typeResolver, bool throwOnError, bool ignoreCase) =>
        new TypeSearch(RuntimeAssembly.Entry ?? RuntimeAssembly.Library, throwOnError, ignoreCase, assemblyResolver, typeResolver).Find(typeName);

    public static Type ReflectionOnlyGetType(string typeName, bool throwIfNotFound, bool ignoreCase) => throw Unanswered.ReflectionOnly();

    public static Type GetTypeFromCLSID(Guid clsid) => NoComType(false);
    public static Type GetTypeFromCLSID(Guid clsid, bool throwOnError) => NoComType(throwOnError);
    public static Type GetTypeFromCLSID(Guid clsid, string server) => NoComType(false);
    public static Type GetTypeFromCLSID(Guid clsid, string server, bool throwOnError) => NoComType(throwOnError);
    public static Type GetTypeFromProgID(string progID) => GetTypeFromProgID(progID, null, false);
    public static Type GetTypeFromProgID(string progID, bool throwOnError) => GetTypeFromProgID(progID, null, throwOnError);
    public static Type GetTypeFromProgID(string progID, string server) => GetTypeFromProgID(progID, server, false);

    public static Type GetTypeFromProgID(string progID, string server, bool throwOnError)
    {
        ArgumentNullException.ThrowIfNull(progID);
        return NoComType(throwOnError);
    }

    /// <summary>COM exists only on Windows.</summary>
    private static Type NoComType(bool throwOnError) =>
        throwOnError ? throw new PlatformNotSupportedException("COM Interop is not supported on this platform.") : null;
}
