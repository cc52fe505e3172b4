using System.Collections;
using System.Runtime.InteropServices;

namespace System;

public readonly ref struct Span<T>
{
    internal readonly ref T first;
    private readonly int length;

    public Span(T[] array)
    {
        if (array is null) return;
        if (Elements.IsCovariant(array)) Fail.ArrayTypeMismatch();
        first = ref MemoryMarshal.GetArrayDataReference(array);
        length = array.Length;
    }

    public Span(T[] array, int start, int length) => this = new Span<T>(array).Slice(start, length);

    public Span(ref T reference)
    {
        first = ref Elements.NotNull(ref reference);
        length = 1;
    }

    public unsafe Span(void* pointer, int length)
    {
        MemoryMarshal.RequirePlainData<T>();
        if (length < 0) Fail.OutOfRange();
        first = ref Unsafe.AsRef<T>(pointer);
        this.length = length;
    }

    internal Span(ref T first, int length)
    {
        this.first = ref first;
        this.length = length;
    }

    public static Span<T> Empty => default;
    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public bool IsEmpty => length == 0;
    public extern ref T this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    public static implicit operator Span<T>(T[] array) => new(array);
    public static implicit operator Span<T>(ArraySegment<T> segment) => new(segment.Array, segment.Offset, segment.Count);
    public static implicit operator ReadOnlySpan<T>(Span<T> span) => new(ref span.first, span.length);
    public static bool operator ==(Span<T> left, Span<T> right) =>
        left.length == right.length && Unsafe.AreSame(ref left.first, ref right.first);
    public static bool operator !=(Span<T> left, Span<T> right) => !(left == right);

    public void Clear() => Elements.Clear(ref first, length);

    public void Fill(T value)
    {
        if (Unsafe.SizeOf<T>() == 1)
        {
            Natives.FillBytes(ref Unsafe.As<T, byte>(ref first), Unsafe.As<T, byte>(ref value), (nuint)length);
            return;
        }
        // A long run is filled by doubling, which copies with vectors.
        int filled = RuntimeHelpers.IsReferenceOrContainsReferences<T>() || length < 128 ? length : 32;
        for (int i = 0; i < filled; i++) Unsafe.Add(ref first, i) = value;
        for (int more; (more = Math.Min(filled, length - filled)) > 0; filled += more)
            Elements.Move(ref Unsafe.Add(ref first, filled), ref first, more);
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Span<T> Slice(int start);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Span<T> Slice(int start, int length);

    public void CopyTo(Span<T> destination)
    {
        if (length > destination.Length) Fail.ShortDestination();
        Elements.Move(ref destination.first, ref first, length);
    }

    public bool TryCopyTo(Span<T> destination) => ((ReadOnlySpan<T>)this).TryCopyTo(destination);
    public T[] ToArray() => ((ReadOnlySpan<T>)this).ToArray();
    public ref T GetPinnableReference() => ref length == 0 ? ref Unsafe.NullRef<T>() : ref first;
    public Enumerator GetEnumerator() => new(this);
    public override bool Equals(object obj) => throw new NotSupportedException("Equals() on Span and ReadOnlySpan is not supported.");
    public override int GetHashCode() => throw new NotSupportedException("GetHashCode() on Span and ReadOnlySpan is not supported.");

    public override string ToString() => typeof(T) == typeof(char)
        ? string.From(new ReadOnlySpan<char>(ref Unsafe.As<T, char>(ref first), length))
        : $"System.Span<{typeof(T).Name}>[{length}]";

    public ref struct Enumerator : IEnumerator<T>
    {
        private readonly Span<T> items;
        private int index = -1;

        internal Enumerator(Span<T> items) => this.items = items;

        public ref T Current => ref items[index];
        T IEnumerator<T>.Current => Current;
        object IEnumerator.Current => Current;

        public bool MoveNext() => index + 1 < items.Length && ++index >= 0;
        void IEnumerator.Reset() => index = -1;
        void IDisposable.Dispose() { }
    }
}
