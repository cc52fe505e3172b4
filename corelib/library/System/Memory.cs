using System.Buffers;
using System.Runtime.InteropServices;

namespace System;

public readonly struct Memory<T> : IEquatable<Memory<T>>
{
    private readonly ReadOnlyMemory<T> view;

    public Memory(T[] array) : this(array, 0, array?.Length ?? 0) { }

    public Memory(T[] array, int start, int length)
    {
        if (array != null && Elements.IsCovariant(array)) Fail.ArrayTypeMismatch();
        view = new ReadOnlyMemory<T>(array, start, length);
    }

    internal Memory(ReadOnlyMemory<T> view) => this.view = view;

    public static Memory<T> Empty => default;
    public int Length => view.Length;
    public bool IsEmpty => view.IsEmpty;
    public Span<T> Span => new(ref view.Span.first, view.Length);

    public static implicit operator Memory<T>(T[] array) => new(array);
    public static implicit operator Memory<T>(ArraySegment<T> segment) => new(segment.Array, segment.Offset, segment.Count);
    public static implicit operator ReadOnlyMemory<T>(Memory<T> memory) => memory.view;

    public Memory<T> Slice(int start) => new(view.Slice(start));
    public Memory<T> Slice(int start, int length) => new(view.Slice(start, length));
    public void CopyTo(Memory<T> destination) => view.CopyTo(destination);
    public bool TryCopyTo(Memory<T> destination) => view.TryCopyTo(destination);
    public T[] ToArray() => view.ToArray();
    public MemoryHandle Pin() => view.Pin();
    public bool Equals(Memory<T> other) => view.Equals(other.view);
    public override bool Equals(object obj) => view.Equals(obj);
    public override int GetHashCode() => view.GetHashCode();
    public override string ToString() => Intrinsics.Is<T, char>() ? view.ToString() : $"System.Memory<{typeof(T).Name}>[{Length}]";
}

public readonly struct ReadOnlyMemory<T> : IEquatable<ReadOnlyMemory<T>>
{
    /// <summary>An array, a string if T is char, a <see cref="MemoryManager{T}"/>, or null.</summary>
    internal readonly object owner;
    internal readonly int start;

    public ReadOnlyMemory(T[] array) : this((object)array, 0, array?.Length ?? 0) { }
    public ReadOnlyMemory(
        T[] array, int start, int length) : this((object)array, start, new ReadOnlySpan<T>(array, start, length).Length) { }
    internal ReadOnlyMemory(object owner, int start, int length) => (this.owner, this.start, Length) = (owner, start, length);

    public static ReadOnlyMemory<T> Empty => default;
    public int Length { get; }
    public bool IsEmpty => Length == 0;

    public ReadOnlySpan<T> Span => Intrinsics.Is<T, char>() && owner is string text
        ? new(ref Unsafe.As<char, T>(ref text.AsSpan(start, Length).first), Length)
        : owner is MemoryManager<T> manager ? manager.GetSpan().Slice(start, Length)
        : new(Unsafe.As<T[]>(owner), start, Length);

    public static implicit operator ReadOnlyMemory<T>(T[] array) => new(array);
    public static implicit operator ReadOnlyMemory<T>(ArraySegment<T> segment) => new(segment.Array, segment.Offset, segment.Count);

    public ReadOnlyMemory<T> Slice(int start) => Slice(start, Length - start);

    public ReadOnlyMemory<T> Slice(int start, int length)
    {
        if ((ulong)(uint)start + (uint)length > (uint)Length) Fail.OutOfRange(nameof(start));
        return new(owner, this.start + start, length);
    }

    public unsafe MemoryHandle Pin()
    {
        if (owner is null) return default;
        if (owner is MemoryManager<T> manager) return manager.Pin(start);
        var handle = GCHandle.Alloc(owner, GCHandleType.Pinned);
        return new((byte*)handle.AddrOfPinnedObject() + (nint)start * Unsafe.SizeOf<T>(), handle);
    }

    public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);
    public bool TryCopyTo(Memory<T> destination) => Span.TryCopyTo(destination.Span);
    public T[] ToArray() => Span.ToArray();
    public bool Equals(ReadOnlyMemory<T> other) => owner == other.owner && start == other.start && Length == other.Length;
    public override bool Equals(object obj) => obj is ReadOnlyMemory<T> other ? Equals(other) : obj is Memory<T> memory && Equals(memory);
    public override int GetHashCode() => HashCode.Combine(RuntimeHelpers.GetHashCode(owner), start, Length);
    public override string ToString() => Intrinsics.Is<T, char>() ? Span.ToString() : $"System.ReadOnlyMemory<{typeof(T).Name}>[{Length}]";
}
