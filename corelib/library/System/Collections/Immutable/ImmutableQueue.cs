using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableQueue
{
    public static ImmutableQueue<T> Create<T>() => ImmutableQueue<T>.Empty;
    public static ImmutableQueue<T> Create<T>(T item) => Create<T>().Enqueue(item);
    public static ImmutableQueue<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableQueue<T> Create<T>(params ReadOnlySpan<T> items) => CreateRange(items.ToArray());

    public static ImmutableQueue<T> CreateRange<T>(IEnumerable<T> items) =>
        items.Aggregate(Create<T>(), (queue, item) => queue.Enqueue(item));

    public static IImmutableQueue<T> Dequeue<T>(this IImmutableQueue<T> queue, out T value)
    {
        value = NotNull(queue).Peek();
        return queue.Dequeue();
    }
}

/// <summary>Two stacks. The front is empty only if the whole queue is.</summary>
[CollectionBuilder(typeof(ImmutableQueue), nameof(ImmutableQueue.Create))]
public sealed class ImmutableQueue<T> : IImmutableQueue<T>
{
    private readonly ImmutableStack<T> front, back;

    private ImmutableQueue(ImmutableStack<T> front, ImmutableStack<T> back) =>
        (this.front, this.back) = front.IsEmpty ? (ImmutableStack.CreateRange(back), front) : (front, back);

    public static ImmutableQueue<T> Empty { get; } = new(ImmutableStack<T>.Empty, ImmutableStack<T>.Empty);

    public bool IsEmpty => front.IsEmpty;

    public ImmutableQueue<T> Clear() => Empty;
    public ImmutableQueue<T> Enqueue(T value) => new(front, back.Push(value));
    public ImmutableQueue<T> Dequeue() => Dequeue(out _);
    public ImmutableQueue<T> Dequeue(out T value) => new(front.Pop(out value), back);
    public T Peek() => front.Peek();
    public ref readonly T PeekRef() => ref front.PeekRef();
    IImmutableQueue<T> IImmutableQueue<T>.Clear() => Empty;
    IImmutableQueue<T> IImmutableQueue<T>.Dequeue() => Dequeue();
    IImmutableQueue<T> IImmutableQueue<T>.Enqueue(T value) => Enqueue(value);
    public Enumerator GetEnumerator() => new() { items = this.AsEnumerable().GetEnumerator() };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => front.Concat(back.Reverse()).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator().items;

    public struct Enumerator
    {
        internal IEnumerator<T> items;
        private bool isOnItem;

        public readonly T Current => isOnItem ? items.Current : throw new InvalidOperationException();

        public bool MoveNext() => isOnItem = items.MoveNext();
    }
}
