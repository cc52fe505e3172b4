using System.Collections.Immutable;

namespace System.Linq;

public static class ImmutableArrayExtensions
{
    public static IEnumerable<T> Where<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.Where(immutableArray.Items, predicate);

    public static IEnumerable<TResult> Select<T, TResult>(this ImmutableArray<T> immutableArray, Func<T, TResult> selector) =>
        Enumerable.Select(immutableArray.Items, selector);

    public static IEnumerable<TResult> SelectMany<T, TCollection, TResult>(
        this ImmutableArray<T> immutableArray, Func<T, IEnumerable<TCollection>> collectionSelector,
        Func<T, TCollection, TResult> resultSelector) =>
        Enumerable.SelectMany(immutableArray.Items, collectionSelector, resultSelector);

    public static bool Any<T>(this ImmutableArray<T> immutableArray) => Enumerable.Any(immutableArray.Items);

    public static bool Any<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.Any(immutableArray.Items, predicate);

    public static bool All<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.All(immutableArray.Items, predicate);

    public static T First<T>(this ImmutableArray<T> immutableArray) => Enumerable.First(immutableArray.Items);

    public static T First<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.First(immutableArray.Items, predicate);

    public static T FirstOrDefault<T>(this ImmutableArray<T> immutableArray) => Enumerable.FirstOrDefault(immutableArray.Items);

    public static T FirstOrDefault<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.FirstOrDefault(immutableArray.Items, predicate);

    public static T Last<T>(this ImmutableArray<T> immutableArray) => Enumerable.Last(immutableArray.Items);

    public static T Last<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.Last(immutableArray.Items, predicate);

    public static T LastOrDefault<T>(this ImmutableArray<T> immutableArray) => Enumerable.LastOrDefault(immutableArray.Items);

    public static T LastOrDefault<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.LastOrDefault(immutableArray.Items, predicate);

    public static T Single<T>(this ImmutableArray<T> immutableArray) => Enumerable.Single(immutableArray.Items);

    public static T Single<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.Single(immutableArray.Items, predicate);

    public static T SingleOrDefault<T>(this ImmutableArray<T> immutableArray) => Enumerable.SingleOrDefault(immutableArray.Items);

    public static T SingleOrDefault<T>(this ImmutableArray<T> immutableArray, Func<T, bool> predicate) =>
        Enumerable.SingleOrDefault(immutableArray.Items, predicate);

    public static T ElementAt<T>(this ImmutableArray<T> immutableArray, int index) => immutableArray[index];

    public static T ElementAtOrDefault<T>(this ImmutableArray<T> immutableArray, int index) =>
        Enumerable.ElementAtOrDefault(immutableArray.Items, index);

    public static T[] ToArray<T>(this ImmutableArray<T> immutableArray) => Enumerable.ToArray(immutableArray.Items);

    public static T Aggregate<T>(this ImmutableArray<T> immutableArray, Func<T, T, T> func) =>
        func != null && immutableArray.IsEmpty ? default : immutableArray.Items.Aggregate(func);

    public static TAccumulate Aggregate<TAccumulate, T>(
        this ImmutableArray<T> immutableArray, TAccumulate seed, Func<TAccumulate, T, TAccumulate> func) =>
        Enumerable.Aggregate(immutableArray.Items, seed, func);

    public static TResult Aggregate<TAccumulate, TResult, T>(
        this ImmutableArray<T> immutableArray, TAccumulate seed, Func<TAccumulate, T, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector) =>
        Enumerable.Aggregate(immutableArray.Items, seed, func, resultSelector);

    public static Dictionary<TKey, T> ToDictionary<TKey, T>(this ImmutableArray<T> immutableArray, Func<T, TKey> keySelector) =>
        Enumerable.ToDictionary(immutableArray.Items, keySelector);

    public static Dictionary<TKey, TElement> ToDictionary<TKey, TElement, T>(
        this ImmutableArray<T> immutableArray, Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        Enumerable.ToDictionary(immutableArray.Items, keySelector, elementSelector);

    public static Dictionary<TKey, T> ToDictionary<TKey, T>(
        this ImmutableArray<T> immutableArray, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        Enumerable.ToDictionary(immutableArray.Items, keySelector, comparer);

    public static Dictionary<TKey, TElement> ToDictionary<TKey, TElement, T>(
        this ImmutableArray<T> immutableArray, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer) =>
        Enumerable.ToDictionary(immutableArray.Items, keySelector, elementSelector, comparer);

    public static bool SequenceEqual<TDerived, TBase>(
        this ImmutableArray<TBase> immutableArray, ImmutableArray<TDerived> items, IEqualityComparer<TBase> comparer = null)
        where TDerived : TBase =>
        (object)immutableArray.Items == items.Items || immutableArray.Items.SequenceEqual(items.Cast<TBase>(), comparer);

    public static bool SequenceEqual<TDerived, TBase>(
        this ImmutableArray<TBase> immutableArray, IEnumerable<TDerived> items, IEqualityComparer<TBase> comparer = null)
        where TDerived : TBase =>
        immutableArray.Items.SequenceEqual(items.Cast<TBase>(), comparer);

    public static bool SequenceEqual<TDerived, TBase>(
        this ImmutableArray<TBase> immutableArray, ImmutableArray<TDerived> items, Func<TBase, TBase, bool> predicate)
        where TDerived : TBase =>
        immutableArray.SequenceEqual(items, EqualityComparer<TBase>.Create(CollectionErrors.NotNull(predicate)));

    public static bool Any<T>(this ImmutableArray<T>.Builder builder) => CollectionErrors.NotNull(builder).Count > 0;
    public static T First<T>(this ImmutableArray<T>.Builder builder) => Enumerable.First(builder);
    public static T FirstOrDefault<T>(this ImmutableArray<T>.Builder builder) => Enumerable.FirstOrDefault(builder);
    public static T Last<T>(this ImmutableArray<T>.Builder builder) => Enumerable.Last(builder);
    public static T LastOrDefault<T>(this ImmutableArray<T>.Builder builder) => Enumerable.LastOrDefault(builder);
}
