using System.Reflection;

namespace Interp.Reflection;

/// <summary>Chooses among members of one name. Candidates come with the most derived class's first.</summary>
internal static class Overloads
{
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
        foreach (T other in candidates.AsSpan(1))
        {
            if (other.DeclaringType == first.DeclaringType
                || !SameTypes(ParameterTypes(first), ParameterTypes(other))) throw Ambiguous(first);
        }
        return first;
    }

    internal static T ForTypes<T>(T[] candidates, Type[] types, BindingFlags flags) where T : MemberInfo
    {
        if (types is null || Array.IndexOf(types, null) >= 0) Fail.Null(nameof(types));
        bool isExact = (flags & BindingFlags.ExactBinding) != 0;
        var matches = new List<Match>();
        foreach (T candidate in candidates)
        {
            Type[] parameters = ParameterTypes(candidate);
            if (isExact ? SameTypes(parameters, types) : Accept(parameters, types)) matches.Add(new Match(candidate, parameters, false));
        }
        return (T)Best(matches, types)?.member;
    }

    /// <summary>Also gathers a <c>params</c> array and fills in omitted arguments, so that <paramref name="args"/> fits the choice.</summary>
    internal static T ForArguments<T>(T[] candidates, ref object[] args, BindingFlags flags) where T : MethodBase
    {
        Type[] types = Array.ConvertAll(args, arg => arg?.GetType());
        var matches = new List<Match>();
        foreach (T candidate in candidates)
        {
            ParameterInfo[] declared = candidate.Parameters;
            Type[] parameters = Array.ConvertAll(declared, parameter => parameter.ValueType);
            bool mayOmit = (flags & BindingFlags.OptionalParamBinding) != 0 && args.Length < declared.Length
                && declared[args.Length].IsOptional;
            if (mayOmit) parameters = parameters[..args.Length];
            if (Accept(parameters, types)) matches.Add(new Match(candidate, parameters, false));
            else if (Spread(declared, args.Length) is { } spread && Accept(spread, types)) matches.Add(new Match(candidate, spread, true));
        }
        if (Best(matches, types) is not { } best) return null;
        var chosen = (T)best.member;
        if (best.isSpread || args.Length != chosen.Parameters.Length) args = Complete(args, chosen.Parameters, best.isSpread);
        return chosen;
    }

    internal static bool SameTypes(Type[] a, Type[] b)
    {
        if (a.Length != b.Length) return false;
        for (int i = 0; i < a.Length; i++)
        {
            bool areSameParameter = a[i].IsGenericMethodParameter && b[i].IsGenericMethodParameter
                && a[i].Record.number == b[i].Record.number;
            if (a[i] != b[i] && !areSameParameter) return false;
        }
        return true;
    }

    internal static Type[] ParameterTypes(MemberInfo member) => Array.ConvertAll(
        member switch { MethodBase method => method.Parameters, PropertyInfo property => property.GetIndexParameters(), _ => [] },
        parameter => parameter.ParameterType);

    private static AmbiguousMatchException Ambiguous(MemberInfo first) =>
        new($"Ambiguous match found for '{first.DeclaringType} {first}'.");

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

    private static bool Converts(Type from, Type to) => to.IsAssignableFrom(from) || (to.IsPrimitive && Coercion.Widens(from, to));

    /// <summary>The parameter types for that many arguments, if the last parameter is a <c>params</c> array.</summary>
    private static Type[] Spread(ParameterInfo[] parameters, int count)
    {
        if (parameters is not [.., var last] || count < last.Position || !last.ParameterType.IsSZArray) return null;
        if (!last.IsDefined(typeof(ParamArrayAttribute), false)) return null;
        var types = new Type[count];
        for (int i = 0; i < count; i++) types[i] = i < last.Position ? parameters[i].ValueType : last.ParameterType.GetElementType();
        return types;
    }

    private static object[] Complete(object[] args, ParameterInfo[] parameters, bool isSpread)
    {
        var complete = new object[parameters.Length];
        for (int i = 0; i < complete.Length; i++) complete[i] = i < args.Length ? args[i] : Missing.Value;
        if (isSpread) complete[^1] = Coercion.ToArray(parameters[^1].ParameterType.GetElementType(), args[(complete.Length - 1)..]);
        return complete;
    }

    private static Match Best(List<Match> matches, Type[] types)
    {
        foreach (Match match in matches)
        {
            if (matches.TrueForAll(other => other == match || match.Beats(other, types))) return match;
        }
        return matches.Count == 0 ? null : throw Ambiguous(matches[0].member);
    }

    private sealed class Match(MemberInfo member, Type[] parameters, bool isSpread)
    {
        internal readonly MemberInfo member = member;
        internal readonly bool isSpread = isSpread;
        private readonly Type[] parameters = parameters;

        internal bool Beats(Match other, Type[] types)
        {
            if (isSpread != other.isSpread) return other.isSpread;
            bool isBetter = false;
            for (int i = 0; i < types.Length; i++)
            {
                (Type mine, Type theirs) = (parameters[i], other.parameters[i]);
                if (mine == theirs) continue;
                if (theirs == types[i] || (mine != types[i] && !Converts(mine, theirs))) return false;
                isBetter = true;
            }
            return isBetter || member.DeclaringType.IsSubclassOf(other.member.DeclaringType);
        }
    }
}
