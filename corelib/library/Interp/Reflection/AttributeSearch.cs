using System.Reflection;

namespace Interp.Reflection;

/// <summary>Anything of the runtime's that custom attributes can be put on.</summary>
internal interface IAttributed
{
    AttributeRecord[] Records { get; }
    /// <summary>Where attributes are inherited from, or null.</summary>
    IAttributed Parent { get; }
    /// <summary>The assembly in which the attributes' arguments name types.</summary>
    RuntimeAssembly Home { get; }
}

/// <summary>Finds the custom attributes of a type. Only those that are asked for are decoded and constructed.</summary>
internal static class AttributeSearch
{
    internal static bool Any(IAttributed element, Type attributeType, bool inherit)
    {
        RuntimeType wanted = RuntimeType.Of(attributeType);
        if (!inherit || element is not (PropertyInfo or EventInfo)) return Find(element, wanted, inherit).Count > 0;
        // For these, .NET goes by the usage of the class that is asked for, and not of the one that is found.
        return Any(element, wanted, false) || (IsInherited(wanted, []) && element.Parent is { } parent && Any(parent, wanted, true));
    }

    internal static IList<CustomAttributeData> Describe(IAttributed element)
    {
        if (element is not RuntimeType { IsArray: true }) return Readable(Find(element, (RuntimeType)typeof(object), false)).AsReadOnly();
        RuntimeConstructorInfo serializable = ((RuntimeType)typeof(SerializableAttribute)).Declared.Constructors[0];
        return Array.AsReadOnly<CustomAttributeData>([new RuntimeCustomAttributeData(serializable, [], element.Home)]);
    }

    /// <summary>New instances, in an array of <paramref name="attributeType"/> where there can be one.</summary>
    internal static object[] Create(IAttributed element, Type attributeType, bool inherit)
    {
        RuntimeType wanted = RuntimeType.Of(attributeType);
        List<CustomAttributeData> found = Readable(Find(element, wanted, inherit, putsPseudoLast: !(inherit && element is (Type or MethodInfo))));
        bool hasArrays = !wanted.IsValueType && !wanted.ContainsGenericParameters && wanted.IsBoxable;
        Type stored = hasArrays ? wanted : wanted.IsSubclassOf(typeof(Attribute)) ? typeof(Attribute) : typeof(object);
        var attributes = (object[])Natives.NewArray(stored, [found.Count]);
        for (int i = 0; i < attributes.Length; i++) attributes[i] = ((RuntimeCustomAttributeData)found[i]).Instantiate();
        return attributes;
    }

    private static List<CustomAttributeData> Find(IAttributed element, RuntimeType wanted, bool inherit, bool putsPseudoLast = false)
    {
        var found = new List<CustomAttributeData>();
        for (IAttributed level = element; level is not null; level = inherit ? level.Parent : null)
        {
            CustomAttributeData[] nearer = found.ToArray();
            foreach (AttributeRecord record in putsPseudoLast ? WithPseudoLast(level.Records) : level.Records)
            {
                if (MethodBase.Of(record.constructor) is not RuntimeConstructorInfo constructor) continue;
                RuntimeType type = constructor.code.Owner;

                // That mark is for the runtime alone, and a program could not make one.
                if (type == typeof(PreemptibleAttribute)) continue;
                if (IsKindOf(type, wanted) && (level == element || IsInherited(type, nearer)))
                    found.Add(new RuntimeCustomAttributeData(constructor, record.arguments, level.Home));
            }
        }
        return found;
    }

    /// <summary>One whose arguments name a missing class is left out, so that the others can still be read.</summary>
    private static List<CustomAttributeData> Readable(List<CustomAttributeData> found) =>
        found.FindAll(data => !((RuntimeCustomAttributeData)data).NamesMissingClass());

    private static AttributeRecord[] WithPseudoLast(AttributeRecord[] records)
    {
        int count = 0;
        while (count < records.Length && records[count] is PseudoAttributes.Record) count++;
        return count == 0 ? records : [.. records[count..], .. records[..count]];
    }

    private static bool IsKindOf(RuntimeType type, RuntimeType wanted)
    {
        if (!wanted.IsGenericTypeDefinition) return wanted.Accepts(type);
        while (type is not null && type.Record.inner != wanted) type = type.Base;
        return type is not null;
    }

    private static bool IsInherited(Type type, CustomAttributeData[] nearer)
    {
        // Like .NET, this reads only the usage that the attribute's class itself declares.
        var usage = type.GetCustomAttribute<AttributeUsageAttribute>(false) ?? new AttributeUsageAttribute(AttributeTargets.All);
        return usage.Inherited && (usage.AllowMultiple || !Array.Exists(nearer, other => other.AttributeType == type));
    }
}
