using System.Reflection;

namespace Interp.Reflection;

/// <summary>Narrows down the members of one name, and asks a binder if several are left. They come with the most derived class's first.</summary>
internal static class Overloads
{
    private const BindingFlags Calling =
        BindingFlags.InvokeMethod | BindingFlags.CreateInstance | BindingFlags.GetProperty | BindingFlags.SetProperty;

    internal static T Only<T>(T[] candidates) where T : MemberInfo => candidates switch
    {
        [] => null,
        [var only] => only,
        _ => throw Ambiguous(candidates[0]),
    };

    /// <summary>The first candidate, if the others are only what it hides.</summary>
    internal static T MostDerived<T>(T[] candidates) where T : MemberInfo
    {
        if (candidates.Length == 0) return null;
        T first = candidates[0];
        for (int i = 1; i < candidates.Length; i++)
        {
            Type owner = candidates[i].DeclaringType;
            bool areLevel = owner == first.DeclaringType || (owner.IsInterface && first.DeclaringType.IsInterface);
            if (areLevel || !HaveSameParameters(first, candidates[i])) throw Ambiguous(first);
        }
        return first;
    }

    internal static T ForTypes<T>(T[] candidates, BindingFlags flags, Binder binder, CallingConventions convention, Type[] types,
        ParameterModifier[] modifiers) where T : MethodBase
    {
        if ((convention & CallingConventions.Any) == CallingConventions.VarArgs) return null;
        if (types is null) return MostDerived(candidates);
        candidates = Array.FindAll(candidates, method => CanTake(method, types, flags));
        if (candidates.Length == 0 || (candidates.Length == 1 && types.Length == 0)) return Only(candidates);
        if (types.Length == 0 && candidates[0] is ConstructorInfo && (flags & BindingFlags.ExactBinding) != 0) return null;
        return (binder ?? DefaultBinder.Instance).SelectMethod(flags, candidates, types, modifiers) as T;
    }

    internal static PropertyInfo ForTypes(PropertyInfo[] candidates, BindingFlags flags, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers)
    {
        if (types is not null) candidates = Array.FindAll(candidates, property => property.GetIndexParameters().Length == types.Length);
        if (candidates.Length == 0 || (types is null or [] && returnType is null)) return Only(candidates);
        if ((types is null or [] && candidates.Length == 1) || (flags & BindingFlags.ExactBinding) != 0)
        {
            return Only(Array.FindAll(candidates, property =>
                (returnType is null || property.PropertyType == returnType) && (types is null || SameTypes(ParameterTypes(property), types))));
        }
        return (binder ?? DefaultBinder.Instance).SelectProperty(flags, candidates, returnType, types, modifiers);
    }

    /// <summary>Whether the number of arguments can be right, and under <c>ExactBinding</c> their types. A null type fits anywhere.</summary>
    internal static bool CanTake(MethodBase method, Type[] types, BindingFlags flags)
    {
        ParameterInfo[] parameters = method.GetParameters();
        if (parameters.Length != types.Length)
        {
            if ((flags & Calling) == 0) return false;
            bool mayOmit = (flags & BindingFlags.OptionalParamBinding) != 0 && types.Length < parameters.Length && parameters[types.Length].IsOptional;
            return mayOmit || (types.Length >= parameters.Length - 1 && ParamsElement(parameters) is not null);
        }
        if ((flags & (BindingFlags.ExactBinding | BindingFlags.InvokeMethod)) != BindingFlags.ExactBinding) return true;
        for (int i = 0; i < types.Length; i++)
        {
            if (types[i] is not null && !SignatureType.Matches(types[i], parameters[i].ParameterType)) return false;
        }
        return true;
    }

    /// <summary>The element type of the last parameter, if that is a <c>params</c> array.</summary>
    internal static Type ParamsElement(ParameterInfo[] parameters) =>
        parameters is [.., { ParameterType.IsArray: true } last] && last.IsDefined(typeof(ParamArrayAttribute), true)
            ? last.ParameterType.GetElementType() : null;

    internal static bool HaveSameParameters(MemberInfo a, MemberInfo b) => SameTypes(ParameterTypes(a), ParameterTypes(b));

    internal static ParameterInfo[] ParametersOf(MemberInfo member) =>
        member switch { MethodBase method => method.GetParameters(), PropertyInfo property => property.GetIndexParameters(), _ => [] };

    internal static Type[] ParameterTypes(MemberInfo member) => Array.ConvertAll(ParametersOf(member), parameter => parameter.ParameterType);

    internal static AmbiguousMatchException Ambiguous(MemberInfo first) => new($"Ambiguous match found for '{first.DeclaringType} {first}'.");

    private static bool SameTypes(Type[] a, Type[] b)
    {
        if (a.Length != b.Length) return false;
        for (int i = 0; i < a.Length; i++)
        {
            if (a[i] != b[i]) return false;
        }
        return true;
    }
}
