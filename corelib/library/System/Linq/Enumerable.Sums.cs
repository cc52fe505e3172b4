namespace System.Linq;

public static partial class Enumerable
{
    public static int Sum(this IEnumerable<int> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        int sum = 0;
        if (Sequences.TryGetSpan(source, out ReadOnlySpan<int> span))
        {
            if (Runs.Suit<int>(span.Length) && Runs.TrySum(span, out int small)) return small;
            foreach (int value in span) sum = checked(sum + value);
        }
        else
        {
            foreach (int value in source) sum = checked(sum + value);
        }
        return sum;
    }

    public static int Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(selector);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<TSource> span)) return source.Select(selector).Sum();
        int sum = 0;
        foreach (TSource item in span) sum = checked(sum + selector(item));
        return sum;
    }

    public static double Average(this IEnumerable<int> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<int> span) || span.IsEmpty) return source.Select(value => (long)value).Average();
        if (Runs.Suit<int>(span.Length) && Runs.TrySum(span, out int small)) return (double)small / span.Length;
        long sum = 0;
        foreach (int value in span) sum += value;
        return (double)sum / span.Length;
    }

    public static int? Sum(this IEnumerable<int?> source) => Present(source).Sum();
    public static int? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) => source.Select(selector).Sum();

    public static double? Average(this IEnumerable<int?> source) =>
        Present(source).ToList() is { Count: > 0 } values ? values.Average() : null;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) => source.Select(selector).Average();

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        source.Select(selector).Average();

    public static long Sum(this IEnumerable<long> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        long sum = 0;
        if (Sequences.TryGetSpan(source, out ReadOnlySpan<long> span))
        {
            if (Runs.Suit<long>(span.Length) && Runs.TrySum(span, out long small)) return small;
            foreach (long value in span) sum = checked(sum + value);
        }
        else
        {
            foreach (long value in source) sum = checked(sum + value);
        }
        return sum;
    }

    public static long Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(selector);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<TSource> span)) return source.Select(selector).Sum();
        long sum = 0;
        foreach (TSource item in span) sum = checked(sum + selector(item));
        return sum;
    }

    public static double Average(this IEnumerable<long> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (Sequences.TryGetSpan(source, out ReadOnlySpan<long> span) && !span.IsEmpty) return (double)source.Sum() / span.Length;
        long sum = 0;
        long count = 0;
        foreach (long value in source)
        {
            sum = checked(sum + value);
            count++;
        }
        return count > 0 ? (double)sum / count : throw Sequences.NoElements();
    }

    public static long? Sum(this IEnumerable<long?> source) => Present(source).Sum();
    public static long? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) => source.Select(selector).Sum();

    public static double? Average(this IEnumerable<long?> source) =>
        Present(source).ToList() is { Count: > 0 } values ? values.Average() : null;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        source.Select(selector).Average();

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        source.Select(selector).Average();

    public static double Sum(this IEnumerable<double> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        double sum = 0;
        if (Sequences.TryGetSpan(source, out ReadOnlySpan<double> span))
        {
            foreach (double value in span) sum += value;
        }
        else
        {
            foreach (double value in source) sum += value;
        }
        return sum;
    }

    public static double Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(selector);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<TSource> span)) return source.Select(selector).Sum();
        double sum = 0;
        foreach (TSource item in span) sum += selector(item);
        return sum;
    }

    public static double Average(this IEnumerable<double> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        double sum = 0;
        long count = 0;
        foreach (double value in source)
        {
            sum += value;
            count++;
        }
        return count > 0 ? sum / count : throw Sequences.NoElements();
    }

    public static double? Sum(this IEnumerable<double?> source) => Present(source).Sum();
    public static double? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) => source.Select(selector).Sum();

    public static double? Average(this IEnumerable<double?> source) =>
        Present(source).ToList() is { Count: > 0 } values ? values.Average() : null;

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        source.Select(selector).Average();

    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        source.Select(selector).Average();

    public static float Sum(this IEnumerable<float> source) => (float)source.Sum(value => (double)value);
    public static float Average(this IEnumerable<float> source) => (float)source.Average(value => (double)value);
    public static float? Sum(this IEnumerable<float?> source) => Present(source).Sum();
    public static float Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) => source.Select(selector).Sum();
    public static float? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) => source.Select(selector).Sum();

    public static float? Average(this IEnumerable<float?> source) =>
        Present(source).ToList() is { Count: > 0 } values ? values.Average() : null;

    public static float Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        source.Select(selector).Average();

    public static float? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        source.Select(selector).Average();

    private static IEnumerable<T> Present<T>(IEnumerable<T?> source) where T : struct =>
        source.Where(value => value.HasValue).Select(value => value.GetValueOrDefault());
}
