using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>Chooses the member whose parameters fit best. It converts only as assignment and the widening of primitives do.</summary>
internal sealed class DefaultBinder : Binder
{
    internal static readonly DefaultBinder Instance = new();

    public override object ChangeType(object value, Type type, CultureInfo culture) =>
        throw new NotSupportedException("ChangeType operation is not supported.");

    public override MethodBase SelectMethod(BindingFlags bindingAttr, MethodBase[] match, Type[] types, ParameterModifier[] modifiers)
    {
        types = Array.ConvertAll(types, type => type.IsSignatureType ? type : RuntimeType.Of(type, nameof(types)));
        var matches = new List<Match>();
        foreach (MethodBase method in NotEmpty(match))
        {
            Type[] parameters = Overloads.ParameterTypes(method);
            if (Accept(parameters, types)) matches.Add(new Match(method, parameters));
        }
        return (MethodBase)Best(matches, types)?.member;
    }

    public override PropertyInfo SelectProperty(BindingFlags bindingAttr, PropertyInfo[] match, Type returnType, Type[] indexes,
        ParameterModifier[] modifiers)
    {
        if (indexes is not null && Array.Exists(indexes, index => index is null)) Fail.Null(nameof(indexes));
        var matches = new List<Match>();
        Type[] types = [returnType, .. indexes ?? []];
        foreach (PropertyInfo property in NotEmpty(match))
        {
            Type[] parameters = [property.PropertyType, .. indexes is null ? [] : Overloads.ParameterTypes(property)];
            if (Accept(parameters, types)) matches.Add(new Match(property, parameters));
        }
        // The property's own type decides first.
        List<Match> closest = matches.FindAll(one => !matches.Exists(other => Prefers(other.parameters[0], one.parameters[0], returnType)));
        foreach (Match one in closest) one.parameters[0] = returnType;
        return (PropertyInfo)Best(closest, types)?.member;
    }

    public override FieldInfo BindToField(BindingFlags bindingAttr, FieldInfo[] match, object value, CultureInfo culture)
    {
        ArgumentNullException.ThrowIfNull(match);
        Type[] types = [(bindingAttr & BindingFlags.SetField) != 0 ? value?.GetType() : null];
        var matches = new List<Match>();
        foreach (FieldInfo field in match)
        {
            if (Accept([field.FieldType], types)) matches.Add(new Match(field, []));
        }
        return (FieldInfo)Best(matches, [])?.member ?? throw new MissingFieldException("Field not found.");
    }

    /// <summary>Also puts named arguments in place, gathers a <c>params</c> array and fills in omitted arguments.</summary>
    public override MethodBase BindToMethod(BindingFlags bindingAttr, MethodBase[] match, ref object[] args, ParameterModifier[] modifiers,
        CultureInfo culture, string[] names, out object state)
    {
        bool skipsMissing = (bindingAttr & BindingFlags.OptionalParamBinding) != 0;
        Type[] types = Array.ConvertAll(args, arg => skipsMissing && arg is Missing ? null : arg?.GetType());
        var matches = new List<Match>();
        foreach (MethodBase method in NotEmpty(match))
        {
            if (method is null || ArgumentLayout.For(method.GetParameters(), args, names ?? []) is not { } layout) continue;
            if (Accept(layout.types, types)) matches.Add(new Match(method, layout.types, layout));
        }
        Match best = Best(matches, types) ?? throw new MissingMethodException("Member not found.");
        state = best.layout.IsPlain ? null : best.layout;
        if (state is not null) args = best.layout.Arrange();
        return (MethodBase)best.member;
    }

    public override void ReorderArgumentArray(ref object[] args, object state) => args = ((ArgumentLayout)state).Restore(args);

    private static T[] NotEmpty<T>(T[] match) =>
        match is [_, ..] ? match : throw new ArgumentException("Array must not be empty.", nameof(match));

    /// <summary>A null type stands for a null argument, which fits anywhere.</summary>
    private static bool Accept(Type[] parameters, Type[] types)
    {
        if (parameters.Length != types.Length) return false;
        for (int i = 0; i < types.Length; i++)
        {
            if (types[i] is not null && !Converts(types[i], parameters[i])) return false;
        }
        return true;
    }

    private static bool Converts(Type from, Type to)
    {
        if (to == typeof(object) || SignatureType.Matches(from, to)) return true;
        if (from.IsSignatureType) return false;
        if (!to.IsPrimitive) return to.IsAssignableFrom(from);
        return from.UnderlyingSystemType is RuntimeType source && to.UnderlyingSystemType is RuntimeType target && Coercion.Widens(source, target);
    }

    /// <summary>Whether one parameter's type is closer to the argument's than another's is.</summary>
    private static bool Prefers(Type mine, Type theirs, Type argument)
    {
        if (mine == theirs || (argument is not null && SignatureType.Matches(argument, theirs))) return false;
        if (argument is not null && SignatureType.Matches(argument, mine)) return true;
        if (mine.IsByRef != theirs.IsByRef && (mine.GetElementType() == theirs || theirs.GetElementType() == mine)) return theirs.IsByRef;
        (mine, theirs) = (mine.IsByRef ? mine.GetElementType() : mine, theirs.IsByRef ? theirs.GetElementType() : theirs);
        return mine.IsPrimitive && theirs.IsPrimitive ? Converts(mine, theirs) && !Converts(theirs, mine) : theirs.IsAssignableFrom(mine);
    }

    private static Match Best(List<Match> matches, Type[] types)
    {
        foreach (Match match in matches)
        {
            if (matches.TrueForAll(other => other == match || match.Beats(other, types))) return match;
        }
        return matches.Count == 0 ? null : throw Overloads.Ambiguous(matches[0].member);
    }

    /// <summary>A member that can take the arguments, with the type that each of them would be passed as.</summary>
    private sealed class Match(MemberInfo member, Type[] parameters, ArgumentLayout layout = null)
    {
        internal readonly MemberInfo member = member;
        internal readonly Type[] parameters = parameters;
        internal readonly ArgumentLayout layout = layout;

        internal bool Beats(Match other, Type[] types)
        {
            if (layout?.isSpread != other.layout?.isSpread) return other.layout.isSpread;
            bool isBetter = false;
            for (int i = 0; i < types.Length; i++)
            {
                if (parameters[i] == other.parameters[i]) continue;
                if (!Prefers(parameters[i], other.parameters[i], types[i])) return false;
                isBetter = true;
            }
            if (isBetter) return true;
            // Of two params methods, the one that names more of the arguments wins.
            int count = Overloads.ParametersOf(member).Length, otherCount = Overloads.ParametersOf(other.member).Length;
            if (count != otherCount) return count > otherCount ? count <= types.Length || layout is { isSpread: true } : count == types.Length && layout is { isSpread: false };
            return member.DeclaringType.IsSubclassOf(other.member.DeclaringType);
        }
    }
}
