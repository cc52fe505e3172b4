using System.Buffers;
using System.Collections;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Text;

namespace Sweep;

// Classes of the library that are only there to be derived from, or that only other code of the library makes.
public static partial class Samples
{
    public static CollectionBase UntypedBase(int[] items) => new Integers32(items);
    public static KeyedCollection<K, V> Keyed<K, V>(Func<V, K> key, V item) => new KeyedBy<K, V>(key) { item };
    public static MemoryManager<T> Manager<T>(T[] items) => new ArrayManager<T>(items);
    public static EncodingProvider Provider() => new OnlyLatin();
    public static SerializationBinder Binder() => new ByName();
    public static FormattableString Formattable(int value, string text) => $"{value,4:X} {{{text}}}";
    public static MulticastDelegate Multicast(Action first, Action second) => first + second;
    public static SerializationInfoEnumerator Entries(SerializationInfo info) => info.GetEnumerator();

    public static SerializationInfo Serialized(int value, string text)
    {
        var info = new SerializationInfo(typeof(Version), new FormatterConverter());
        info.AddValue("a", value);
        info.AddValue("abc", text);
        return info;
    }

    public static Unmanaged<char> UnmanagedText(string text) => new(text);
    public static Unmanaged<byte> UnmanagedBytes(byte[] items) => new(items);
    public static Unmanaged<float> UnmanagedFloats(float[] items) => new(items);

    sealed class Integers32 : CollectionBase
    {
        public Integers32(int[] items) => InnerList.AddRange(items);
    }

    sealed class KeyedBy<K, V>(Func<V, K> key) : KeyedCollection<K, V>
    {
        protected override K GetKeyForItem(V item) => key(item);
    }

    sealed class ArrayManager<T>(T[] items) : MemoryManager<T>
    {
        public override Span<T> GetSpan() => items;
        public override MemoryHandle Pin(int elementIndex) => default;
        public override void Unpin() { }
        protected override void Dispose(bool disposing) { }
    }

    sealed class OnlyLatin : EncodingProvider
    {
        public override Encoding GetEncoding(int codepage) => codepage == 28591 ? Encoding.Latin1 : null;
        public override Encoding GetEncoding(string name) => name == "latin1" ? Encoding.Latin1 : null;
    }

    sealed class ByName : SerializationBinder
    {
        public override Type BindToType(string assemblyName, string typeName) => typeName == "System.Int32" ? typeof(int) : null;
    }
}

/// <summary>For the builders of async methods.</summary>
public struct CountingMachine : IAsyncStateMachine
{
    int steps;

    public void MoveNext() => steps++;
    public readonly void SetStateMachine(IAsyncStateMachine stateMachine) { }
    public override readonly string ToString() => $"{steps} steps";
}
