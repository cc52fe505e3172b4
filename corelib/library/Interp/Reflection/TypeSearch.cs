using System.IO;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>Finds a type by name. A name with no assembly is looked for in <c>home</c>, then in the base library.</summary>
internal sealed class TypeSearch(RuntimeAssembly home, bool throwOnError, bool ignoreCase,
    Func<AssemblyName, Assembly> assemblyResolver = null, Func<Assembly, string, bool, Type> typeResolver = null)
{
    internal Type Find(string typeName)
    {
        ArgumentNullException.ThrowIfNull(typeName);
        if (typeName.Length == 0) return Failed(new TypeLoadException("A null or zero length string does not represent a valid Type."));
        return TypeName.Parse(typeName) is { } name ? Resolve(name, within: null) : Malformed(typeName);
    }

    /// <summary>Looks in the home assembly alone.</summary>
    internal Type FindWithin(string typeName) => TypeName.Parse(typeName) is { assembly: null } name ? Resolve(name, home) : Malformed(typeName);

    private Type Failed(Exception reason) => throwOnError ? throw reason : null;

    private Type Malformed(string typeName) => Failed(new ArgumentException($"'{typeName}' is not a valid type name here.", nameof(typeName)));

    private Type Resolve(TypeName name, Assembly within)
    {
        Assembly assembly = within;
        AssemblyName stated = name.assembly is null ? null : Parse(name.assembly);
        if (stated is not null && (assembly = Load(stated, name)) is null) return null;
        if (Definition(name.path, assembly) is not { } type)
        {
            string path = string.Join('+', name.path);
            if (stated is not null && path.StartsWith("System.", StringComparison.Ordinal) && Natives.WhyAssemblyIsAbsent(stated.Name) is { } reason)
                Natives.AnnounceMissing($"the base library has no type {path}, and {reason}");
            return Failed(new TypeLoadException($"Could not resolve type '{path}' in assembly '{(assembly ?? home).FullName}'."));
        }
        if (name.arguments.Count > 0)
        {
            var arguments = new Type[name.arguments.Count];
            for (int i = 0; i < arguments.Length; i++)
            {
                if ((arguments[i] = Resolve(name.arguments[i], within)) is null) return null;
            }
            type = type.MakeGenericType(arguments);
        }
        foreach (string suffix in name.suffixes)
        {
            type = suffix switch
            {
                "*" => type.MakePointerType(),
                "&" => type.MakeByRefType(),
                "[]" => type.MakeArrayType(),
                "[*]" => type.MakeArrayType(1),
                _ => type.MakeArrayType(suffix.Length - 1),
            };
        }
        return type;
    }

    private static AssemblyName Parse(string text)
    {
        var name = new AssemblyName();
        return AssemblyNameText.TryParse(text, name) ? name : throw new FileLoadException("The given assembly name was invalid.", text);
    }

    /// <summary>A type of .NET's goes by its name, so the base library or a linked assembly may have it though the stated one is absent.</summary>
    private bool IsFoundWithout(AssemblyName stated, TypeName type) => Natives.WhyAssemblyIsAbsent(stated.Name) is not null
        && RuntimeAssembly.Library.FindDefinition(TypeName.Unescape(string.Join('+', type.path)), ignoreCase) is not null;

    private Assembly Load(AssemblyName name, TypeName type)
    {
        try
        {
            if (assemblyResolver is null) return IsFoundWithout(name, type) ? RuntimeAssembly.Library : AssemblyLoading.ByName(name, home);
        }
        catch (FileNotFoundException) when (!throwOnError)
        {
            return null;
        }
        return assemblyResolver(name) ?? (throwOnError ? throw new FileNotFoundException($"Could not resolve assembly '{type.assembly}'.") : null);
    }

    private Type Definition(List<string> path, Assembly assembly)
    {
        if (typeResolver is null && assembly is null or RuntimeAssembly)
        {
            string whole = TypeName.Unescape(string.Join('+', path));
            Type found = ((RuntimeAssembly)assembly ?? home).FindDefinition(whole, ignoreCase);
            if (found is null && assembly is null) found = RuntimeAssembly.Library.FindDefinition(whole, ignoreCase);
            return found ?? (assembly is null ? AppDomain.CurrentDomain.ResolveType(path[0], home)?.FindDefinition(whole, ignoreCase) : null);
        }
        Type type = typeResolver is null ? assembly.GetType(path[0], false, ignoreCase) : typeResolver(assembly, path[0], ignoreCase);
        BindingFlags flags = BindingFlags.Public | BindingFlags.NonPublic | (ignoreCase ? BindingFlags.IgnoreCase : 0);
        for (int i = 1; i < path.Count; i++) type = type?.GetNestedType(path[i], flags);
        return type;
    }
}
