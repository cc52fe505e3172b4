using System.Reflection;

namespace Interp.Reflection;

/// <summary>Anything that custom attributes can be put on.</summary>
internal interface IAttributed
{
    AttributeRecord[] Records { get; }
    /// <summary>Where attributes are inherited from, or null.</summary>
    IAttributed Parent { get; }
    /// <summary>The assembly in which the attributes' arguments name types.</summary>
    Assembly Home { get; }
}

/// <summary>Finds the custom attributes of a type. Only those that are asked for are decoded and constructed.</summary>
internal static class AttributeSearch
{
    internal static bool Any(IAttributed element, Type attributeType, bool inherit) => Find(element, attributeType, inherit).Count > 0;

    internal static IList<CustomAttributeData> Describe(IAttributed element) => Find(element, typeof(object), false).AsReadOnly();

    /// <summary>New instances, in an array of <paramref name="attributeType"/> where there can be one.</summary>
    internal static object[] Create(IAttributed element, Type attributeType, bool inherit)
    {
        List<CustomAttributeData> found = Find(element, attributeType, inherit);
        bool hasArrays = !attributeType.IsValueType && !attributeType.ContainsGenericParameters && attributeType.IsBoxable;
        var attributes = (object[])Natives.NewArray(hasArrays ? attributeType : typeof(Attribute), [found.Count]);
        for (int i = 0; i < attributes.Length; i++) attributes[i] = found[i].Instantiate();
        return attributes;
    }

    private static List<CustomAttributeData> Find(IAttributed element, Type attributeType, bool inherit)
    {
        ArgumentNullException.ThrowIfNull(element);
        ArgumentNullException.ThrowIfNull(attributeType);
        var found = new List<CustomAttributeData>();
        for (IAttributed level = element; level is not null; level = inherit ? level.Parent : null)
        {
            CustomAttributeData[] nearer = found.ToArray();
            foreach (AttributeRecord record in level.Records)
            {
                if (MethodBase.Of(record.constructor) is not ConstructorInfo constructor) continue;
                Type type = constructor.DeclaringType;
                if (IsKindOf(type, attributeType) && (level == element || IsInherited(type, nearer)))
                    found.Add(new CustomAttributeData(constructor, record.arguments, level.Home));
            }
        }
        return found;
    }

    private static bool IsKindOf(Type type, Type wanted)
    {
        if (!wanted.IsGenericTypeDefinition) return wanted.IsAssignableFrom(type);
        while (type != null && type.Record.inner != wanted) type = type.BaseType;
        return type != null;
    }

    private static bool IsInherited(Type type, CustomAttributeData[] nearer)
    {
        // Like .NET, this reads only the usage that the attribute's class itself declares.
        var usage = type.GetCustomAttribute<AttributeUsageAttribute>(false) ?? new AttributeUsageAttribute(AttributeTargets.All);
        return usage.Inherited && (usage.AllowMultiple || !Array.Exists(nearer, other => other.AttributeType == type));
    }
}
