using System.IO;
using System.Reflection;
using System.Runtime.Loader;

namespace Interp.Reflection;

/// <summary>Loads the assemblies that a program asks for, and raises the events that go with it.</summary>
internal static class AssemblyLoading
{
    internal static Assembly FromBytes(byte[] bytes) => Announced(Natives.LoadAssemblyBytes(bytes));
    internal static Assembly FromFile(string path) => Announced(Natives.LoadAssemblyFile(path));

    internal static Assembly ByName(AssemblyName name, Assembly requester) =>
        ByName(name, requester, AssemblyLoadContext.CurrentContextualReflectionContext);

    /// <summary>A context, if one is given, is asked first, and its handlers if the runtime finds nothing.</summary>
    internal static Assembly ByName(AssemblyName name, Assembly requester, AssemblyLoadContext context)
    {
        if (string.IsNullOrEmpty(name.Name)) Fail.Argument("The assembly's name cannot be empty.");
        if (context?.FindOwn(name) is { } own) return own;
        if (RuntimeAssembly.AliasNamed(name.Name) is { } alias) return alias;
        try
        {
            return Announced(Natives.LoadAssemblyName(name.Name));
        }
        catch (FileNotFoundException)
        {
            if (Ask(name, requester, context) is { } supplied) return supplied;
            string wanted = InFull(name), cause = "The system cannot find the file specified.";
            if (Natives.WhyAssemblyIsAbsent(name.Name) is { } reason)
            {
                // On .NET it is always there, so the program may take its absence for something else.
                cause = $"It is one of .NET's, and {reason}";
                Natives.AnnounceMissing($"the assembly {name.Name} is one of .NET's, and {reason}");
            }
            throw new FileNotFoundException($"Could not load file or assembly '{wanted}'. {cause}\n", wanted);
        }
    }

    /// <summary>Asks the program for an assembly that the runtime could not find. Null if it has none either.</summary>
    internal static RuntimeAssembly ForReference(string name, RuntimeAssembly requester)
    {
        AssemblyName whole = Array.Find(requester.GetReferencedAssemblies(), reference => reference.Name == name) ?? new() { Name = name };
        AssemblyLoadContext context = AssemblyLoadContext.GetLoadContext(requester);
        return context.FindOwn(whole) ?? Ask(whole, requester, context);
    }

    /// <summary>The assembly with a culture's resources, which lies in a folder named for the culture. Null if there is none.</summary>
    internal static Assembly Satellite(RuntimeAssembly main, string culture, Version version)
    {
        AssemblyName name = main.GetName();
        (name.Name, name.cultureName, name.Version) = (name.Name + ".resources", culture, version ?? name.Version);
        string path = Path.Join(Path.GetDirectoryName(main.Location), culture, name.Name + ".dll");
        return main.Location != "" && File.Exists(path) ? FromFile(path) : AppDomain.CurrentDomain.ResolveAssembly(name.FullName, main);
    }

    private static RuntimeAssembly Ask(AssemblyName name, Assembly requester, AssemblyLoadContext context)
    {
        RuntimeAssembly found = AssemblyLoadContext.Default.RaiseResolving(name);
        if (context != AssemblyLoadContext.Default) found ??= context?.RaiseResolving(name);
        return found ?? AppDomain.CurrentDomain.ResolveAssembly(InFull(name), requester);
    }

    /// <summary>The name as .NET's loader writes it, which spells out the parts that were left open.</summary>
    private static string InFull(AssemblyName name)
    {
        var plain = new AssemblyName { Name = name.Name };
        string version = name.Version is { } v ? $", Version={v.Major}.{v.Minor}.{(ushort)v.Build}.{(ushort)v.Revision}" : "";
        string token = name.GetPublicKeyToken() is [_, ..] bytes ? Convert.ToHexStringLower(bytes) : "null";
        return $"{plain.FullName}{version}, Culture={(string.IsNullOrEmpty(name.CultureName) ? "neutral" : name.CultureName)}, PublicKeyToken={token}";
    }

    private static Assembly Announced(nint handle)
    {
        AppDomain.CurrentDomain.AnnounceLoads();
        return RuntimeAssembly.Of(handle);
    }
}
