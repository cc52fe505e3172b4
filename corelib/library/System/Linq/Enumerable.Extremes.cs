using System.Numerics;

namespace System.Linq;

public static partial class Enumerable
{
    public static TSource Min<TSource>(this IEnumerable<TSource> source) => Extreme(source, null, largest: false);
    public static TSource Max<TSource>(this IEnumerable<TSource> source) => Extreme(source, null, largest: true);

    public static TSource Min<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        Extreme(source, comparer, largest: false);

    public static TSource Max<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        Extreme(source, comparer, largest: true);

    public static TResult Min<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        source.Select(selector).Min();

    public static TResult Max<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        source.Select(selector).Max();

    public static TSource MinBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        ExtremeBy(source, keySelector, null, largest: false);

    public static TSource MaxBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        ExtremeBy(source, keySelector, null, largest: true);

    public static TSource MinBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        ExtremeBy(source, keySelector, comparer, largest: false);

    public static TSource MaxBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer) =>
        ExtremeBy(source, keySelector, comparer, largest: true);

    private static T Extreme<T>(IEnumerable<T> source, IComparer<T> comparer, bool largest)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (Intrinsics.IsInteger<T>() && !Intrinsics.IsEnum<T>() && comparer is null
            && Sequences.TryGetSpan(source, out ReadOnlySpan<T> span) && Runs.Suit<T>(span.Length))
            return Runs.Extreme(span, largest);
        using var items = new Walker<T>(source);
        if (!items.Next(out T best)) return best == null ? best : throw Sequences.NoElements();
        while (items.Next(out T item))
        {
            if (Beats(item, best, comparer, largest)) best = item;
        }
        return best;
    }

    /// <summary>Comparing integers runs none of the program's code, so a list cannot change meanwhile.</summary>
    private static T ExtremeInteger<T>(IEnumerable<T> source, bool largest) where T : IBinaryInteger<T>
    {
        ArgumentNullException.ThrowIfNull(source);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<T> span) || span.IsEmpty) return Extreme(source, null, largest);
        if (Runs.Suit<T>(span.Length)) return Runs.Extreme(span, largest);
        T best = span[0];
        if (largest)
        {
            foreach (T item in span) best = item > best ? item : best;
        }
        else
        {
            foreach (T item in span) best = item < best ? item : best;
        }
        return best;
    }

    private static T ExtremeBy<T, TKey>(IEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer, bool largest)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        using var items = new Walker<T>(source);
        if (!items.Next(out T winner)) return winner == null ? winner : throw Sequences.NoElements();
        TKey best = keySelector(winner);
        while (items.Next(out T item))
        {
            TKey key = keySelector(item);
            if (Beats(key, best, comparer, largest)) (winner, best) = (item, key);
        }
        return winner;
    }

    /// <summary>Null loses to everything. NaN sorts first, so it wins Min and loses Max.</summary>
    private static bool Beats<T>(T challenger, T best, IComparer<T> comparer, bool largest)
    {
        if (challenger == null || best == null) return challenger != null;
        int order = comparer == null ? DefaultOrder<T>.Of(challenger, best) : comparer.Compare(challenger, best);
        return largest ? order > 0 : order < 0;
    }

    public static int Min(this IEnumerable<int> source) => ExtremeInteger(source, largest: false);
    public static int? Min(this IEnumerable<int?> source) => source.Min(comparer: null);
    public static long Min(this IEnumerable<long> source) => ExtremeInteger(source, largest: false);
    public static long? Min(this IEnumerable<long?> source) => source.Min(comparer: null);
    public static float Min(this IEnumerable<float> source) => source.Min(comparer: null);
    public static float? Min(this IEnumerable<float?> source) => source.Min(comparer: null);
    public static double Min(this IEnumerable<double> source) => source.Min(comparer: null);
    public static double? Min(this IEnumerable<double?> source) => source.Min(comparer: null);
    public static int Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) => source.Select(selector).Min();
    public static int? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) => source.Select(selector).Min();
    public static long Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) => source.Select(selector).Min();
    public static long? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) => source.Select(selector).Min();
    public static float Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) => source.Select(selector).Min();
    public static float? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) => source.Select(selector).Min();
    public static double Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) => source.Select(selector).Min();
    public static double? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) => source.Select(selector).Min();

    public static int Max(this IEnumerable<int> source) => ExtremeInteger(source, largest: true);
    public static int? Max(this IEnumerable<int?> source) => source.Max(comparer: null);
    public static long Max(this IEnumerable<long> source) => ExtremeInteger(source, largest: true);
    public static long? Max(this IEnumerable<long?> source) => source.Max(comparer: null);
    public static float Max(this IEnumerable<float> source) => source.Max(comparer: null);
    public static float? Max(this IEnumerable<float?> source) => source.Max(comparer: null);
    public static double Max(this IEnumerable<double> source) => source.Max(comparer: null);
    public static double? Max(this IEnumerable<double?> source) => source.Max(comparer: null);
    public static int Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) => source.Select(selector).Max();
    public static int? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) => source.Select(selector).Max();
    public static long Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) => source.Select(selector).Max();
    public static long? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) => source.Select(selector).Max();
    public static float Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) => source.Select(selector).Max();
    public static float? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) => source.Select(selector).Max();
    public static double Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) => source.Select(selector).Max();
    public static double? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) => source.Select(selector).Max();
}
