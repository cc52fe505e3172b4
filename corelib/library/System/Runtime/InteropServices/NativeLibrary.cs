using System.Reflection;
using Interp.Foreign;
using Interp.Reflection;

namespace System.Runtime.InteropServices;

public delegate nint DllImportResolver(string libraryName, Assembly assembly, DllImportSearchPath? searchPath);

/// <summary>Whatever would reach the system's loader throws where native code is not allowed.</summary>
public static class NativeLibrary
{
    public static nint GetMainProgramHandle() => DynamicLoader.Open(null, out _);

    public static nint Load(string libraryPath)
    {
        ArgumentNullException.ThrowIfNull(libraryPath);
        return DynamicLoader.Open(libraryPath, out string failure) is not 0 and var library
            ? library : throw LibrarySearch.NotFound(libraryPath, [failure]);
    }

    public static bool TryLoad(string libraryPath, out nint handle)
    {
        ArgumentNullException.ThrowIfNull(libraryPath);
        return (handle = DynamicLoader.Open(libraryPath, out _)) != 0;
    }

    public static nint Load(string libraryName, Assembly assembly, DllImportSearchPath? searchPath) =>
        Search(libraryName, assembly, searchPath, mustFind: true);

    public static bool TryLoad(string libraryName, Assembly assembly, DllImportSearchPath? searchPath, out nint handle) =>
        (handle = Search(libraryName, assembly, searchPath, mustFind: false)) != 0;

    public static void Free(nint handle)
    {
        if (handle != 0 && !DynamicLoader.Close(handle)) Fail.InvalidOperation("The library could not be closed.");
    }

    public static nint GetExport(nint handle, string name) => TryGetExport(handle, name, out nint address) ? address
        : throw new EntryPointNotFoundException($"Unable to find an entry point named '{name}' in shared library.");

    public static bool TryGetExport(nint handle, string name, out nint address)
    {
        if (handle == 0) Fail.Null(nameof(handle));
        ArgumentNullException.ThrowIfNull(name);
        return (address = DynamicLoader.Find(handle, name)) != 0;
    }

    public static void SetDllImportResolver(Assembly assembly, DllImportResolver resolver)
    {
        RuntimeAssembly user = Own(assembly);
        ArgumentNullException.ThrowIfNull(resolver);
        if (!LibrarySearch.Resolvers.TryAdd(user, resolver)) Fail.InvalidOperation("The assembly has a resolver already.");
    }

    private static nint Search(string libraryName, Assembly assembly, DllImportSearchPath? searchPath, bool mustFind)
    {
        ArgumentNullException.ThrowIfNull(libraryName);
        RuntimeAssembly user = Own(assembly);
        return LibrarySearch.Load(libraryName, user, searchPath ?? LibrarySearch.DefaultOf(user)?.Paths, mustFind);
    }

    private static RuntimeAssembly Own(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        return assembly as RuntimeAssembly ?? throw new ArgumentException("The assembly is not the runtime's.", nameof(assembly));
    }
}
