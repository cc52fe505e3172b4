using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>Makes tasks of operations that have a Begin and an End method.</summary>
internal static class AsyncPattern
{
    internal static Func<IAsyncResult, NoValue> WithNoResult(Action<IAsyncResult> endMethod) => endMethod == null ? null : operation =>
    {
        endMethod(operation);
        return default;
    };

    internal static Task<T> Begin<T>(
        Func<AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, T> endMethod, object state, TaskCreationOptions options)
    {
        ArgumentNullException.ThrowIfNull(beginMethod);
        Task<T> promise = Promise(endMethod, state, options);
        IAsyncResult operation = beginMethod(finished =>
        {
            if (!finished.CompletedSynchronously) End(promise, finished, endMethod);
        }, state);
        if (operation.CompletedSynchronously) End(promise, operation, endMethod);
        return promise;
    }

    internal static Task<T> Await<T>(
        IAsyncResult asyncResult, Func<IAsyncResult, T> endMethod, TaskCreationOptions options, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(asyncResult);
        ArgumentNullException.ThrowIfNull(scheduler);
        Task<T> promise = Promise(endMethod, null, options);
        var ending = new Task(() => End(promise, asyncResult, endMethod));
        if (asyncResult.IsCompleted) Finish();
        else ThreadPool.RegisterWaitForSingleObject(asyncResult.AsyncWaitHandle, (_, _) => Finish(), null, Timeout.Infinite, true);
        return promise;

        void Finish()
        {
            if (ending.ScheduleQuietly(scheduler, inline: true) is { } failure) promise.TrySetException(failure);
        }
    }

    private static Task<T> Promise<T>(Func<IAsyncResult, T> endMethod, object state, TaskCreationOptions creationOptions)
    {
        ArgumentNullException.ThrowIfNull(endMethod);
        if ((creationOptions & ~TaskCreationOptions.AttachedToParent) != 0) Fail.OutOfRange(nameof(creationOptions));
        return new Task<T>(state, creationOptions, promise: true);
    }

    private static void End<T>(Task<T> promise, IAsyncResult operation, Func<IAsyncResult, T> endMethod)
    {
        T result;
        try
        {
            result = endMethod(operation);
        }
        catch (Exception error)
        {
            promise.TrySetError(error);
            return;
        }
        promise.TrySetResult(result);
    }
}
