using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>Finds a native library by the name that a program gives it.</summary>
internal static class LibrarySearch
{
    private static readonly Dictionary<(string, RuntimeAssembly, DllImportSearchPath?), nint> found = [];
    private static readonly Dictionary<RuntimeAssembly, DefaultDllImportSearchPathsAttribute> defaults = [];

    internal static Dictionary<Assembly, DllImportResolver> Resolvers { get; } = [];

    internal static DefaultDllImportSearchPathsAttribute DefaultOf(RuntimeAssembly assembly) =>
        defaults.TryGetValue(assembly, out var known) ? known
        : defaults[assembly] = Declared.Attribute<DefaultDllImportSearchPathsAttribute>(((IAttributed)assembly).Records, assembly);

    internal static nint ForImport(string name, RuntimeAssembly user, DllImportSearchPath? paths)
    {
        // No program may put a library of its own in the place of the one that the base library uses.
        if (user.IsLibrary) return NativeLibrary.Load(name);
        if (Resolvers.GetValueOrDefault(user)?.Invoke(name, user, paths) is { } resolved and not 0) return resolved;
        if (found.TryGetValue((name, user, paths), out nint library)) return library;
        return found[(name, user, paths)] = Load(name, user, paths, mustFind: true);
    }

    internal static nint Load(string name, RuntimeAssembly user, DllImportSearchPath? paths, bool mustFind)
    {
        Natives.RequireNativeCode();
        AssemblyLoadContext context = AssemblyLoadContext.GetLoadContext(user);
        if (context.LoadOwnUnmanaged(name) is not 0 and var own) return own;
        var failures = new List<string>();
        foreach (string candidate in Candidates(name, user, paths))
        {
            if (DynamicLoader.Open(candidate, out string failure) is not 0 and var library) return library;
            if (!failures.Contains(failure)) failures.Add(failure);
        }
        nint supplied = context.ResolveUnmanaged(user, name);
        return supplied != 0 || !mustFind ? supplied : throw NotFound(name, failures);
    }

    internal static DllNotFoundException NotFound(string name, IEnumerable<string> failures) =>
        new($"Unable to load shared library '{name}' or one of its dependencies. These were tried:\n{string.Join('\n', failures)}\n");

    private static IEnumerable<string> Candidates(string name, RuntimeAssembly user, DllImportSearchPath? paths)
    {
        List<string> folders = Path.IsPathRooted(name) ? [] : Folders(name, user, paths);
        foreach (string spelling in Spellings(name))
        {
            foreach (string folder in folders) yield return Path.Join(folder, spelling);
            // This has the system search its own folders.
            if (paths != DllImportSearchPath.AssemblyDirectory || Path.IsPathRooted(name)) yield return spelling;
        }
    }

    private static string[] Spellings(string name)
    {
        string[] stems = name.Contains('/') ? [name] : [name, "lib" + name], suffixed = Array.ConvertAll(stems, stem => stem + ".so");
        return name.EndsWith(".so", StringComparison.Ordinal) || name.Contains(".so.") ? [.. stems, .. suffixed] : [.. suffixed, .. stems];
    }

    private static List<string> Folders(string name, RuntimeAssembly user, DllImportSearchPath? paths)
    {
        string application = AppContext.BaseDirectory, beside = Path.GetDirectoryName(user.Location);
        List<string> folders = [.. (AppContext.GetData("NATIVE_DLL_SEARCH_DIRECTORIES") as string ?? "").Split(':')];
        foreach (string platform in (string[])["linux-x64", "linux", "unix-x64", "unix"])
        {
            string folder = Path.Join(application, "runtimes", platform, "native");
            if (Directory.Exists(folder)) folders.Add(folder);
        }
        // An assembly that is linked into a built file may have no place of its own.
        bool isOfFramework = name.StartsWith("libSystem.", StringComparison.Ordinal);
        if (isOfFramework || paths?.HasFlag(DllImportSearchPath.AssemblyDirectory) != false)
            folders.Add(beside is null or "" ? application : beside);
        if (isOfFramework) folders.Add(Natives.FrameworkFolder());
        folders.RemoveAll(string.IsNullOrEmpty);
        return folders;
    }
}
