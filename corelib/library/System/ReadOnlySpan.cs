using System.Collections;
using System.Runtime.InteropServices;

namespace System;

public readonly ref struct ReadOnlySpan<T>
{
    internal readonly ref T first;
    private readonly int length;

    public ReadOnlySpan(T[] array)
    {
        if (array is null) return;
        first = ref MemoryMarshal.GetArrayDataReference(array);
        length = array.Length;
    }

    public ReadOnlySpan(T[] array, int start, int length) => this = new ReadOnlySpan<T>(array).Slice(start, length);

    public ReadOnlySpan(ref readonly T reference)
    {
        first = ref Elements.NotNull(ref Unsafe.AsRef(in reference));
        length = 1;
    }

    public unsafe ReadOnlySpan(void* pointer, int length)
    {
        MemoryMarshal.RequirePlainData<T>();
        if (length < 0) Fail.OutOfRange();
        first = ref Unsafe.AsRef<T>(pointer);
        this.length = length;
    }

    internal ReadOnlySpan(ref T first, int length)
    {
        this.first = ref first;
        this.length = length;
    }

    public static ReadOnlySpan<T> Empty => default;
    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public bool IsEmpty => length == 0;
    public extern ref readonly T this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    public static implicit operator ReadOnlySpan<T>(T[] array) => new(array);
    public static implicit operator ReadOnlySpan<T>(ArraySegment<T> segment) => new(segment.Array, segment.Offset, segment.Count);
    public static bool operator ==(ReadOnlySpan<T> left, ReadOnlySpan<T> right) =>
        left.length == right.length && Unsafe.AreSame(ref left.first, ref right.first);
    public static bool operator !=(ReadOnlySpan<T> left, ReadOnlySpan<T> right) => !(left == right);

    public static ReadOnlySpan<T> CastUp<TDerived>(ReadOnlySpan<TDerived> items) where TDerived : class, T =>
        new(ref Unsafe.As<TDerived, T>(ref items.first), items.length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern ReadOnlySpan<T> Slice(int start);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern ReadOnlySpan<T> Slice(int start, int length);

    public void CopyTo(Span<T> destination)
    {
        if (length > destination.Length) Fail.ShortDestination();
        Elements.Move(ref destination.first, ref first, length);
    }

    public bool TryCopyTo(Span<T> destination)
    {
        if (length > destination.Length) return false;
        Elements.Move(ref destination.first, ref first, length);
        return true;
    }

    public T[] ToArray()
    {
        if (length == 0) return Array.Empty<T>();
        var copy = new T[length];
        Elements.Move(ref MemoryMarshal.GetArrayDataReference(copy), ref first, length);
        return copy;
    }

    public ref readonly T GetPinnableReference() => ref length == 0 ? ref Unsafe.NullRef<T>() : ref first;
    public Enumerator GetEnumerator() => new(this);
    public override bool Equals(object obj) => throw new NotSupportedException("Equals() on Span and ReadOnlySpan is not supported.");
    public override int GetHashCode() => throw new NotSupportedException("GetHashCode() on Span and ReadOnlySpan is not supported.");

    public override string ToString() => typeof(T) == typeof(char)
        ? string.From(new ReadOnlySpan<char>(ref Unsafe.As<T, char>(ref first), length))
        : $"System.ReadOnlySpan<{typeof(T).Name}>[{length}]";

    public ref struct Enumerator : IEnumerator<T>
    {
        private readonly ReadOnlySpan<T> items;
        private int index = -1;

        internal Enumerator(ReadOnlySpan<T> items) => this.items = items;

        public ref readonly T Current => ref items[index];
        T IEnumerator<T>.Current => Current;
        object IEnumerator.Current => Current;

        public bool MoveNext() => index + 1 < items.Length && ++index >= 0;
        void IEnumerator.Reset() => index = -1;
        void IDisposable.Dispose() { }
    }
}
