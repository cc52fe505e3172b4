using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;

namespace Sweep;

public static partial class Samples
{
    public static IEnumerable<T> AsArray<T>(T[] items) => items;
    public static IEnumerable<T> AsList<T>(T[] items) => new List<T>(items);
    public static IEnumerable<T> Nothing<T>() => [];

    public static IEnumerable<T> Lazily<T>(T[] items)
    {
        foreach (T item in items) yield return item;
    }

    public static IEnumerable Untyped(object[] items) => items;
    public static IEnumerable UntypedIntegers(int[] items) => Lazily(items);
    public static ICollection UntypedCollection(int[] items) => new ArrayList(items);
    public static IList UntypedList(int[] items) => new ArrayList(items);
    public static IDictionary UntypedDictionary(int[] keys) => keys.Distinct().ToDictionary(key => key, key => $"v{key}");
    public static IList<T> AnyList<T>(T[] items) => new List<T>(items);
    public static IReadOnlyList<T> AnyReadOnlyList<T>(T[] items) => items;
    public static ICollection<T> AnyCollection<T>(T[] items) => new List<T>(items);
    public static ISet<T> AnySet<T>(T[] items) => new HashSet<T>(items);
    public static IDictionary<K, V> AnyDictionary<K, V>(Dictionary<K, V> pairs) => pairs;
    public static IReadOnlyDictionary<K, V> AnyReadOnlyDictionary<K, V>(Dictionary<K, V> pairs) => pairs;
    public static IOrderedEnumerable<T> Ordered<T>(T[] items) => items.OrderBy(item => $"{item}".Length);
    public static Lookup<K, V> LookupOf<K, V>(KeyValuePair<K, V>[] pairs) =>
        (Lookup<K, V>)pairs.ToLookup(pair => pair.Key, pair => pair.Value);

    public static List<T> ListOf<T>(T[] items) => new(items);
    public static Queue<T> QueueOf<T>(IEnumerable<T> items) => new(items);
    public static Stack<T> StackOf<T>(IEnumerable<T> items) => new(items);
    public static HashSet<T> HashSetOf<T>(IEnumerable<T> items) => new(items);
    public static SortedSet<T> SortedSetOf<T>(IEnumerable<T> items) => new(items);
    public static LinkedList<T> LinkedListOf<T>(IEnumerable<T> items) => new(items);
    public static LinkedListNode<T> Attached<T>(T[] items) => new LinkedList<T>(items).First;
    public static LinkedListNode<T> Detached<T>(T item) => new(item);
    public static PriorityQueue<E, P> PriorityQueueOf<E, P>((E, P)[] items) => new(items);
    public static SortedDictionary<K, V> SortedDictionaryOf<K, V>(Dictionary<K, V> pairs) => new(pairs);
    public static SortedList<K, V> SortedListOf<K, V>(Dictionary<K, V> pairs) => new(pairs);
    public static OrderedDictionary<K, V> OrderedDictionaryOf<K, V>(Dictionary<K, V> pairs) => new(pairs);
    public static Collection<T> CollectionOf<T>(T[] items) => new([.. items]);
    public static ObservableCollection<T> ObservableOf<T>(T[] items) => new(items);
    public static ConcurrentDictionary<K, V> ConcurrentDictionaryOf<K, V>(Dictionary<K, V> pairs) => new(pairs);
    public static ConcurrentQueue<T> ConcurrentQueueOf<T>(IEnumerable<T> items) => new(items);
    public static ConcurrentStack<T> ConcurrentStackOf<T>(IEnumerable<T> items) => new(items);
    public static ConcurrentBag<T> ConcurrentBagOf<T>(IEnumerable<T> items) => new(items);
    public static FrozenSet<T> FrozenSetOf<T>(IEnumerable<T> items) => items.ToFrozenSet();
    public static FrozenDictionary<K, V> FrozenDictionaryOf<K, V>(Dictionary<K, V> pairs) => pairs.ToFrozenDictionary();

    public static Dictionary<K, V> DictionaryOf<K, V>(KeyValuePair<K, V>[] items)
    {
        var dictionary = new Dictionary<K, V>();
        foreach (var (key, value) in items) dictionary[key] = value;
        return dictionary;
    }

    public static ImmutableArray<T> ImmutableArrayOf<T>(IEnumerable<T> items) => items.ToImmutableArray();
    public static ImmutableList<T> ImmutableListOf<T>(IEnumerable<T> items) => items.ToImmutableList();
    public static ImmutableQueue<T> ImmutableQueueOf<T>(IEnumerable<T> items) => ImmutableQueue.CreateRange(items);
    public static ImmutableStack<T> ImmutableStackOf<T>(IEnumerable<T> items) => ImmutableStack.CreateRange(items);
    public static ImmutableHashSet<T> ImmutableHashSetOf<T>(IEnumerable<T> items) => items.ToImmutableHashSet();
    public static ImmutableSortedSet<T> ImmutableSortedSetOf<T>(IEnumerable<T> items) => items.ToImmutableSortedSet();
    public static ImmutableDictionary<K, V> ImmutableDictionaryOf<K, V>(Dictionary<K, V> pairs) => pairs.ToImmutableDictionary();
    public static ImmutableSortedDictionary<K, V> ImmutableSortedOf<K, V>(Dictionary<K, V> pairs) => pairs.ToImmutableSortedDictionary();

    public static ArrayList ArrayListOf(int[] items) => new(items);
    public static Queue UntypedQueue(int[] items) => new(items);
    public static Stack UntypedStack(int[] items) => new(items);
    public static Hashtable HashtableOf(IDictionary pairs) => new(pairs);
    public static SortedList UntypedSortedList(IDictionary pairs) => new(pairs);
    public static BitArray Bits(bool[] items) => new(items);
    public static BitArray ManyBits(byte[] items) => new(items);

    public static IComparer<T> DefaultOrder<T>() => Comparer<T>.Default;
    public static IComparer<T> ReverseOrder<T>() => new Reversed<T>();
    public static IComparer UntypedOrder() => Comparer.DefaultInvariant;
    public static IEqualityComparer<T> DefaultEquality<T>() => EqualityComparer<T>.Default;
    public static IEqualityComparer<T> LooseEquality<T>() => new SameInitial<T>();
    public static IEqualityComparer UntypedEquality() => EqualityComparer<object>.Default;

    sealed class Reversed<T> : IComparer<T>
    {
        public int Compare(T x, T y) => Comparer<T>.Default.Compare(y, x);
        public override string ToString() => "reversed";
    }

    sealed class SameInitial<T> : IEqualityComparer<T>
    {
        public bool Equals(T x, T y) => GetHashCode(x) == GetHashCode(y);
        public int GetHashCode(T value) => $"{value} "[0] | ' ';
        public override string ToString() => "same initial";
    }
}
