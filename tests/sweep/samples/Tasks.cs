using System.Threading;
using System.Threading.Tasks;

namespace Sweep;

// Every task here has ended, so that nothing waits for ever.
public static partial class Samples
{
    public static CancellationToken NoToken() => default;
    public static CancellationToken LiveToken() => new CancellationTokenSource().Token;
    public static CancellationToken MaybeCanceled(bool canceled) => new(canceled);
    public static CancellationTokenSource TokenSource() => new();

    public static Task Finished() => Task.CompletedTask;
    public static Task Failed() => Task.FromException(new FormatException());
    public static Task Canceled() => Task.FromCanceled(new CancellationToken(true));
    public static Task<T> Finished<T>(T item) => Task.FromResult(item);
    public static Task<T> Failed<T>() => Task.FromException<T>(new FormatException());
    public static Task<T> Canceled<T>() => Task.FromCanceled<T>(new CancellationToken(true));
    public static ValueTask Wrapped(Task task) => new(task);
    public static ValueTask<T> Wrapped<T>(Task<T> task) => new(task);
    public static ValueTask<T> Ready<T>(T item) => new(item);
    public static TaskScheduler DefaultScheduler() => TaskScheduler.Default;

    public static async IAsyncEnumerable<T> Asynchronously<T>(T[] items)
    {
        await Task.CompletedTask;
        foreach (T item in items) yield return item;
    }

    public static Exception AnyException(string message) => new InvalidOperationException(message);
    public static Exception NestedException(string message) => new ArgumentException(message, new FormatException("inner"));
}
