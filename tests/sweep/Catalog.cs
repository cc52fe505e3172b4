using System.Reflection;

namespace Sweep;

/// <summary>What interp's library has. Nothing else is called, since tests/library_surface keeps track of what it lacks.</summary>
sealed class Catalog(string file)
{
    const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    readonly HashSet<string> lines = [.. File.ReadLines(file)];

    public IEnumerable<string> TypeNames => lines.Where(line => !line.Contains(':')).Order(StringComparer.Ordinal);

    /// <summary>Runs on interp.</summary>
    public static void Write(string file)
    {
        using var output = new StreamWriter(file);
        foreach (Type type in typeof(object).Assembly.GetExportedTypes())
        {
            output.WriteLine(Names.Definition(type));
            foreach (Type contract in type.GetInterfaces()) output.WriteLine(Implementation(type, contract));
            foreach (MemberInfo member in MembersOf(type)) output.WriteLine(Names.Member(type, member));
        }
    }

    /// <summary>Properties and events are among the methods, as their accessors.</summary>
    public static IEnumerable<MemberInfo> MembersOf(Type type) => type.IsEnum
        ? type.GetFields(BindingFlags.Public | BindingFlags.Static)
        : [.. type.GetConstructors(), .. type.GetMethods(Public), .. type.GetFields(Public)];

    public bool Has(Type definition, MemberInfo member) => lines.Contains(Names.Member(definition, member));

    public bool Implements(Type type, Type contract) => lines.Contains(Implementation(type, contract));

    /// <summary>Whether the library has the type and all that it is made of.</summary>
    public bool Has(Type type)
    {
        if (type.HasElementType) return Has(type.GetElementType());
        bool isKnown = type.Assembly == typeof(Catalog).Assembly || lines.Contains(Names.Definition(type));
        return isKnown && type.GenericTypeArguments.All(Has);
    }

    static string Implementation(Type type, Type contract) => $"{Names.Definition(type)} : {Names.Definition(contract)}";
}
