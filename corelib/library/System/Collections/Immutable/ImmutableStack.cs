using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableStack
{
    public static ImmutableStack<T> Create<T>() => ImmutableStack<T>.Empty;
    public static ImmutableStack<T> Create<T>(T item) => Create<T>().Push(item);
    public static ImmutableStack<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableStack<T> Create<T>(params ReadOnlySpan<T> items) => CreateRange(items.ToArray());
    public static ImmutableStack<T> CreateRange<T>(IEnumerable<T> items) => items.Aggregate(Create<T>(), (stack, item) => stack.Push(item));

    public static IImmutableStack<T> Pop<T>(this IImmutableStack<T> stack, out T value)
    {
        value = NotNull(stack).Peek();
        return stack.Pop();
    }
}

[CollectionBuilder(typeof(ImmutableStack), nameof(ImmutableStack.Create))]
public sealed class ImmutableStack<T> : IImmutableStack<T>
{
    private readonly T top;
    private readonly ImmutableStack<T> rest;

    private ImmutableStack(T top, ImmutableStack<T> rest) => (this.top, this.rest) = (top, rest);

    public static ImmutableStack<T> Empty { get; } = new(default, null);

    public bool IsEmpty => rest == null;

    private ImmutableStack<T> NotEmpty =>
        IsEmpty ? throw new InvalidOperationException("This operation does not apply to an empty instance.") : this;

    public ImmutableStack<T> Clear() => Empty;
    public ImmutableStack<T> Push(T value) => new(value, this);
    public T Peek() => NotEmpty.top;
    public ref readonly T PeekRef() => ref NotEmpty.top;
    public ImmutableStack<T> Pop() => NotEmpty.rest;

    public ImmutableStack<T> Pop(out T value)
    {
        value = Peek();
        return rest;
    }

    IImmutableStack<T> IImmutableStack<T>.Clear() => Empty;
    IImmutableStack<T> IImmutableStack<T>.Pop() => Pop();
    IImmutableStack<T> IImmutableStack<T>.Push(T value) => Push(value);
    public Enumerator GetEnumerator() => new() { remaining = this };
    IEnumerator IEnumerable.GetEnumerator() => this.AsEnumerable().GetEnumerator();

    IEnumerator<T> IEnumerable<T>.GetEnumerator()
    {
        foreach (T item in this) yield return item;
    }

    public struct Enumerator
    {
        internal ImmutableStack<T> remaining;

        private ImmutableStack<T> current;

        public readonly T Current => current is { IsEmpty: false } ? current.top : throw new InvalidOperationException();

        public bool MoveNext()
        {
            current = remaining;
            if (!current.IsEmpty) remaining = current.rest;
            return !current.IsEmpty;
        }
    }
}
