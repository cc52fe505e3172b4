using System.Reflection;

namespace Interp.Reflection;

/// <summary>The members that one type declares, in order. Each list is made on first use, and never given to a program.</summary>
internal sealed class DeclaredMembers(Type type)
{
    internal TypeDetailsRecord Details => field ??= Natives.TypeDetails(type.handle);
    internal FieldInfo[] Fields => field ??= Array.ConvertAll(Natives.DeclaredFields(type.handle), record => new FieldInfo(type, record));
    internal MethodInfo[] Methods => field ??= MethodsOfKind<MethodInfo>();
    internal ConstructorInfo[] Constructors => field ??= MethodsOfKind<ConstructorInfo>();
    internal PropertyInfo[] Properties =>
        field ??= Array.ConvertAll(Reachable(Details.properties), record => new PropertyInfo(type, record));
    internal EventInfo[] Events => field ??= Array.ConvertAll(Reachable(Details.events), record => new EventInfo(type, record));
    internal Type[] NestedTypes => field ??= FindNestedTypes();

    /// <summary>The runtime withholds the base library's non-public accessors.</summary>
    private static AccessorsRecord[] Reachable(AccessorsRecord[] records) =>
        Array.FindAll(records, record => (record.first | record.second) != 0);

    private T[] MethodsOfKind<T>() where T : MethodBase
    {
        var found = new List<T>();
        foreach (MethodRecord record in Natives.DeclaredMethods(type.handle))
        {
            if (MethodBase.Of(record) is T method) found.Add(method);
        }
        return found.ToArray();
    }

    private Type[] FindNestedTypes()
    {
        if (type.Record.kind > TypeKind.Enum) return [];
        string prefix = type.Record.inner.FullName + "+";
        return type.Assembly.TypesNamed(name => name.StartsWith(prefix, StringComparison.Ordinal) && name.IndexOf('+', prefix.Length) < 0);
    }
}
