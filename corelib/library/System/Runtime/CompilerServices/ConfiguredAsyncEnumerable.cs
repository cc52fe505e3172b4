using System.Threading;

namespace System.Runtime.CompilerServices;

public readonly struct ConfiguredAsyncDisposable
{
    private readonly IAsyncDisposable source;
    private readonly bool sameContext;

    internal ConfiguredAsyncDisposable(IAsyncDisposable source, bool sameContext) => (this.source, this.sameContext) = (source, sameContext);

    public ConfiguredValueTaskAwaitable DisposeAsync() => source.DisposeAsync().ConfigureAwait(sameContext);
}

public readonly struct ConfiguredCancelableAsyncEnumerable<T> where T : allows ref struct
{
    private readonly IAsyncEnumerable<T> source;
    private readonly bool sameContext;
    private readonly CancellationToken token;

    internal ConfiguredCancelableAsyncEnumerable(IAsyncEnumerable<T> source, bool sameContext, CancellationToken token) =>
        (this.source, this.sameContext, this.token) = (source, sameContext, token);

    public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) =>
        new(source, continueOnCapturedContext, token);

    public ConfiguredCancelableAsyncEnumerable<T> WithCancellation(CancellationToken cancellationToken) =>
        new(source, sameContext, cancellationToken);

    public Enumerator GetAsyncEnumerator() => new(source.GetAsyncEnumerator(token), sameContext);

    public readonly struct Enumerator
    {
        private readonly IAsyncEnumerator<T> items;
        private readonly bool sameContext;

        internal Enumerator(IAsyncEnumerator<T> items, bool sameContext) => (this.items, this.sameContext) = (items, sameContext);

        public T Current => items.Current;

        public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() => items.MoveNextAsync().ConfigureAwait(sameContext);
        public ConfiguredValueTaskAwaitable DisposeAsync() => items.DisposeAsync().ConfigureAwait(sameContext);
    }
}
