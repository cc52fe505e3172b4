namespace System.Linq;

public static partial class Enumerable
{
    public static decimal Sum(this IEnumerable<decimal> source) => source.Aggregate(0m, (sum, value) => sum + value);

    public static decimal Average(this IEnumerable<decimal> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        decimal sum = 0;
        long count = 0;
        foreach (decimal value in source)
        {
            sum += value;
            count++;
        }
        return count > 0 ? sum / count : throw Sequences.NoElements();
    }

    public static decimal? Sum(this IEnumerable<decimal?> source) => Present(source).Sum();
    public static decimal Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) => source.Select(selector).Sum();
    public static decimal? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) => source.Select(selector).Sum();

    public static decimal? Average(this IEnumerable<decimal?> source) =>
        Present(source).ToList() is { Count: > 0 } values ? values.Average() : null;

    public static decimal Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        source.Select(selector).Average();

    public static decimal? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        source.Select(selector).Average();

    public static decimal Min(this IEnumerable<decimal> source) => source.Min(comparer: null);
    public static decimal? Min(this IEnumerable<decimal?> source) => source.Min(comparer: null);
    public static decimal Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) => source.Select(selector).Min();
    public static decimal? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) => source.Select(selector).Min();

    public static decimal Max(this IEnumerable<decimal> source) => source.Max(comparer: null);
    public static decimal? Max(this IEnumerable<decimal?> source) => source.Max(comparer: null);
    public static decimal Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) => source.Select(selector).Max();
    public static decimal? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) => source.Select(selector).Max();
}
