using System.Reflection;

namespace Interp.Reflection;

/// <summary>The members that one type declares, in order. Each list is made on first use, and never given to a program.</summary>
internal sealed class DeclaredMembers(RuntimeType type)
{
    /// <summary>What <c>Activator</c> last found for a list of arguments.</summary>
    internal ConstructorChoice lastChoice;

    internal TypeDetailsRecord Details => field ??= Natives.TypeDetails(type.handle);
    internal RuntimeMethodInfo[] Methods => field ??= MethodsOfKind<RuntimeMethodInfo>();
    internal RuntimeConstructorInfo[] Constructors => field ??= MethodsOfKind<RuntimeConstructorInfo>();
    internal RuntimeFieldInfo[] Fields => field ??= FindFields();
    internal RuntimePropertyInfo[] Properties =>
        field ??= Array.ConvertAll(Reachable(Details.properties), record => new RuntimePropertyInfo(type, record, type));
    internal RuntimeEventInfo[] Events =>
        field ??= Array.ConvertAll(Reachable(Details.events), record => new RuntimeEventInfo(type, record, type));
    internal Type[] NestedTypes => field ??= FindNestedTypes();

    private Callable[] Callables =>
        field ??= type.IsArray ? ArrayMethod.AllOf(type) : Array.ConvertAll(Natives.DeclaredMethods(type.handle), Callable.Of);

    internal MemberInfo[] OfKind(MemberTypes kind) => kind switch
    {
        MemberTypes.Field => Fields,
        MemberTypes.Method => Methods,
        MemberTypes.Constructor => Constructors,
        MemberTypes.Property => Properties,
        MemberTypes.Event => Events,
        _ => NestedTypes,
    };

    /// <summary>The runtime withholds the base library's internal accessors.</summary>
    private static AccessorsRecord[] Reachable(AccessorsRecord[] records) =>
        Array.FindAll(records, record => (record.first | record.second) != 0);

    private T[] MethodsOfKind<T>() where T : MethodBase
    {
        var found = new List<T>();
        foreach (Callable code in Callables)
        {
            if (code.Member is T method) found.Add(method);
        }
        return found.ToArray();
    }

    /// <summary>Instance fields come first, and constants last.</summary>
    private RuntimeFieldInfo[] FindFields()
    {
        const FieldAttributes Constant = FieldAttributes.Static | FieldAttributes.Literal;
        FieldRecord[] records = Natives.DeclaredFields(type.handle);
        var fields = new List<RuntimeFieldInfo>();
        foreach (FieldAttributes sort in (FieldAttributes[])[0, FieldAttributes.Static, Constant])
        {
            foreach (FieldRecord record in records)
            {
                if ((record.flags & Constant) == sort) fields.Add(new RuntimeFieldInfo(type, record, type));
            }
        }
        return fields.ToArray();
    }

    private Type[] FindNestedTypes()
    {
        if (!type.IsNamed) return [];
        string prefix = TypeName.Unescape(type.Record.inner.FullName) + "+";
        return type.Home.TypesNamed(name => name.StartsWith(prefix, StringComparison.Ordinal) && name.IndexOf('+', prefix.Length) < 0);
    }
}
