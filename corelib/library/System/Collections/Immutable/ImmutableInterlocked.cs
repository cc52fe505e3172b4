using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace System.Collections.Immutable;

/// <summary>Each change reads the location, works out its next value, and starts again if another came first.</summary>
public static class ImmutableInterlocked
{
    public static bool Update<T>(ref T location, Func<T, T> transformer) where T : class
    {
        ArgumentNullException.ThrowIfNull(transformer);
        return Update(ref location, static (value, transform) => transform(value), transformer);
    }

    public static bool Update<T, TArg>(ref T location, Func<T, TArg, T> transformer, TArg transformerArgument)
        where T : class where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(transformer);
        while (true)
        {
            T seen = Volatile.Read(ref location), next = transformer(seen, transformerArgument);
            if (ReferenceEquals(seen, next)) return false;
            if (Replace(ref location, seen, next)) return true;
        }
    }

    public static bool Update<T>(ref ImmutableArray<T> location, Func<ImmutableArray<T>, ImmutableArray<T>> transformer)
    {
        ArgumentNullException.ThrowIfNull(transformer);
        return Update(ref location, static (value, transform) => transform(value), transformer);
    }

    public static bool Update<T, TArg>(ref ImmutableArray<T> location, Func<ImmutableArray<T>, TArg, ImmutableArray<T>> transformer, TArg transformerArgument)
        where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(transformer);
        while (true)
        {
            ImmutableArray<T> seen = location, next = transformer(seen, transformerArgument);
            if (seen == next) return false;
            if (InterlockedCompareExchange(ref location, next, seen) == seen) return true;
        }
    }

    public static ImmutableArray<T> InterlockedExchange<T>(ref ImmutableArray<T> location, ImmutableArray<T> value) =>
        Wrap(Interlocked.Exchange(ref Storage(ref location), Unwrap(value)));

    public static ImmutableArray<T> InterlockedCompareExchange<T>(ref ImmutableArray<T> location, ImmutableArray<T> value, ImmutableArray<T> comparand) =>
        Wrap(Interlocked.CompareExchange(ref Storage(ref location), Unwrap(value), Unwrap(comparand)));

    public static bool InterlockedInitialize<T>(ref ImmutableArray<T> location, ImmutableArray<T> value) =>
        InterlockedCompareExchange(ref location, value, default).IsDefault;

    public static TValue GetOrAdd<TKey, TValue, TArg>(ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument)
        where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return Read(ref location).TryGetValue(key, out TValue value) ? value : GetOrAdd(ref location, key, valueFactory(key, factoryArgument));
    }

    public static TValue GetOrAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> valueFactory)
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return GetOrAdd(ref location, key, static (key, make) => make(key), valueFactory);
    }

    public static TValue GetOrAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value)
    {
        while (true)
        {
            var seen = Read(ref location);
            if (seen.TryGetValue(key, out TValue present)) return present;
            if (Replace(ref location, seen, seen.Add(key, value))) return value;
        }
    }

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(addValueFactory);
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        while (true)
        {
            var seen = Read(ref location);
            bool isPresent = seen.TryGetValue(key, out TValue old);
            TValue value = isPresent ? updateValueFactory(key, old) : addValueFactory(key);
            var next = seen.SetItem(key, value);
            if (ReferenceEquals(seen, next)) return old;
            if (Replace(ref location, seen, next)) return value;
        }
    }

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) =>
        AddOrUpdate(ref location, key, _ => addValue, updateValueFactory);

    public static bool TryAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value)
    {
        while (true)
        {
            var seen = Read(ref location);
            if (seen.ContainsKey(key)) return false;
            if (Replace(ref location, seen, seen.Add(key, value))) return true;
        }
    }

    public static bool TryUpdate<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue newValue, TValue comparisonValue)
    {
        while (true)
        {
            var seen = Read(ref location);
            if (!seen.TryGetValue(key, out TValue old) || !EqualityComparer<TValue>.Default.Equals(old, comparisonValue)) return false;
            if (Replace(ref location, seen, seen.SetItem(key, newValue))) return true;
        }
    }

    public static bool TryRemove<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, out TValue value)
    {
        while (true)
        {
            var seen = Read(ref location);
            if (!seen.TryGetValue(key, out value)) return false;
            if (Replace(ref location, seen, seen.Remove(key))) return true;
        }
    }

    public static bool TryPop<T>(ref ImmutableStack<T> location, out T value)
    {
        while (Read(ref location) is { IsEmpty: false } seen)
            if (Replace(ref location, seen, seen.Pop(out value))) return true;
        value = default;
        return false;
    }

    public static bool TryDequeue<T>(ref ImmutableQueue<T> location, out T value)
    {
        while (Read(ref location) is { IsEmpty: false } seen)
            if (Replace(ref location, seen, seen.Dequeue(out value))) return true;
        value = default;
        return false;
    }

    public static void Push<T>(ref ImmutableStack<T> location, T value) =>
        Update(ref location, static (stack, item) => Read(ref stack).Push(item), value);

    public static void Enqueue<T>(ref ImmutableQueue<T> location, T value) =>
        Update(ref location, static (queue, item) => Read(ref queue).Enqueue(item), value);

    private static T Read<T>(ref T location) where T : class => Volatile.Read(ref location) ?? throw new ArgumentNullException(nameof(location));

    private static bool Replace<T>(ref T location, T seen, T next) where T : class =>
        ReferenceEquals(Interlocked.CompareExchange(ref location, next, seen), seen);

    /// <summary>The array is the struct's only field.</summary>
    private static ref T[] Storage<T>(ref ImmutableArray<T> location) => ref Unsafe.As<ImmutableArray<T>, T[]>(ref location);

    private static T[] Unwrap<T>(ImmutableArray<T> value) => ImmutableCollectionsMarshal.AsArray(value);
    private static ImmutableArray<T> Wrap<T>(T[] array) => ImmutableCollectionsMarshal.AsImmutableArray(array);
}
