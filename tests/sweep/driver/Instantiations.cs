using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Sweep;

/// <summary>Chooses the type arguments at which generic types and methods are called.</summary>
static class Instantiations
{
    static readonly Type[] Numbers =
    [
        typeof(byte), typeof(sbyte), typeof(short), typeof(ushort), typeof(char), typeof(int), typeof(uint), typeof(long), typeof(ulong),
        typeof(nint), typeof(nuint), typeof(Int128), typeof(UInt128), typeof(Half), typeof(float), typeof(double), typeof(decimal),
        typeof(BigInteger), typeof(Complex),
    ];

    /// <summary>For parameters whose constraints the usual arguments do not meet.</summary>
    static readonly Type[] Unusual =
    [
        typeof(int), typeof(string), typeof(DayOfWeek), typeof(AttributeTargets), typeof(ObsoleteAttribute), typeof(Action),
        typeof(StringBuilder), typeof(IComparer<int>), typeof(InvalidOperationException),
        typeof(YieldAwaitable.YieldAwaiter), typeof(CountingMachine),
    ];

    public static IEnumerable<Type> Of(Type type)
    {
        if (!type.IsGenericTypeDefinition) return [type];
        // An eighth item holds the rest of a tuple.
        if (type.Name is "ValueTuple`8" or "Tuple`8")
        {
            Type rest = type.IsValueType ? typeof(ValueTuple<string>) : typeof(Tuple<string>);
            return [type.MakeGenericType([.. Enumerable.Repeat(typeof(int), 7), rest])];
        }
        return Choose(type.GetGenericArguments(), type.IsByRefLike, type.MakeGenericType);
    }

    public static IEnumerable<MemberInfo> Of(MemberInfo member) => member is MethodInfo { IsGenericMethodDefinition: true } method
        ? Choose(method.GetGenericArguments(), method.DeclaringType == typeof(MemoryExtensions), method.MakeGenericMethod)
        : [member];

    /// <summary>Null if the arguments break a constraint.</summary>
    public static T Try<T>(Func<Type[], T> make, Type[] arguments) where T : class
    {
        try
        {
            return make(arguments);
        }
        catch (ArgumentException)
        {
            return null;
        }
    }

    static List<T> Choose<T>(Type[] parameters, bool isForSpans, Func<Type[], T> make) where T : class
    {
        List<T> Fitting(IEnumerable<Type[]> choices, int most) => [.. choices.Select(types => Try(make, types)).OfType<T>().Take(most)];
        Type[] Alternate(Type even, Type odd) => [.. parameters.Select((_, i) => i % 2 == 0 ? even : odd)];

        if (parameters is [var only] && only.GetGenericParameterConstraints().Any(bound => bound.Namespace == "System.Numerics"))
            return Fitting(Numbers.Select(number => new[] { number }), Numbers.Length);
        List<Type[]> usual = [Alternate(typeof(int), typeof(string)), Alternate(typeof(string), typeof(int))];
        // Spans of bytes and of characters have code of their own, and NaN is an odd element.
        if (isForSpans) usual.AddRange(new[] { typeof(byte), typeof(char), typeof(double) }.Select(type => Alternate(type, type)));
        if (Fitting(usual, usual.Count) is { Count: > 0 } found) return found;
        return parameters.Length <= 3 ? Fitting(Combinations(parameters.Length), 2) : [];
    }

    static IEnumerable<Type[]> Combinations(int length) =>
        length == 0 ? [[]] : Combinations(length - 1).SelectMany(_ => Unusual, (first, last) => (Type[])[.. first, last]);
}
