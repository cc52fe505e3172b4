namespace System.Threading.Tasks;

public partial class TaskFactory
{
    public Task FromAsync(IAsyncResult asyncResult, Action<IAsyncResult> endMethod) => FromAsync(asyncResult, endMethod, CreationOptions);

    public Task FromAsync(IAsyncResult asyncResult, Action<IAsyncResult> endMethod, TaskCreationOptions creationOptions) =>
        FromAsync(asyncResult, endMethod, creationOptions, Target);

    public Task FromAsync(
        IAsyncResult asyncResult, Action<IAsyncResult> endMethod, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        AsyncPattern.Await(asyncResult, AsyncPattern.WithNoResult(endMethod), creationOptions, scheduler);

    public Task FromAsync(Func<AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, object state) =>
        FromAsync(beginMethod, endMethod, state, CreationOptions);

    public Task FromAsync(
        Func<AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, object state,
        TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod, AsyncPattern.WithNoResult(endMethod), state, creationOptions);

    public Task FromAsync<TArg1>(
        Func<TArg1, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1, object state) =>
        FromAsync(beginMethod, endMethod, arg1, state, CreationOptions);

    public Task FromAsync<TArg1>(
        Func<TArg1, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1, object state,
        TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, done, given),
            AsyncPattern.WithNoResult(endMethod), state, creationOptions);

    public Task FromAsync<TArg1, TArg2>(
        Func<TArg1, TArg2, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1, TArg2 arg2,
        object state) =>
        FromAsync(beginMethod, endMethod, arg1, arg2, state, CreationOptions);

    public Task FromAsync<TArg1, TArg2>(
        Func<TArg1, TArg2, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1, TArg2 arg2,
        object state, TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, arg2, done, given),
            AsyncPattern.WithNoResult(endMethod), state, creationOptions);

    public Task FromAsync<TArg1, TArg2, TArg3>(
        Func<TArg1, TArg2, TArg3, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1,
        TArg2 arg2, TArg3 arg3, object state) =>
        FromAsync(beginMethod, endMethod, arg1, arg2, arg3, state, CreationOptions);

    public Task FromAsync<TArg1, TArg2, TArg3>(
        Func<TArg1, TArg2, TArg3, AsyncCallback, object, IAsyncResult> beginMethod, Action<IAsyncResult> endMethod, TArg1 arg1,
        TArg2 arg2, TArg3 arg3, object state, TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, arg2, arg3, done, given),
            AsyncPattern.WithNoResult(endMethod), state, creationOptions);

    public Task<TResult> FromAsync<TResult>(IAsyncResult asyncResult, Func<IAsyncResult, TResult> endMethod) =>
        FromAsync(asyncResult, endMethod, CreationOptions);

    public Task<TResult> FromAsync<TResult>(
        IAsyncResult asyncResult, Func<IAsyncResult, TResult> endMethod, TaskCreationOptions creationOptions) =>
        FromAsync(asyncResult, endMethod, creationOptions, Target);

    public Task<TResult> FromAsync<TResult>(
        IAsyncResult asyncResult, Func<IAsyncResult, TResult> endMethod, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        AsyncPattern.Await(asyncResult, endMethod, creationOptions, scheduler);

    public Task<TResult> FromAsync<TResult>(
        Func<AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, object state) =>
        FromAsync(beginMethod, endMethod, state, CreationOptions);

    public Task<TResult> FromAsync<TResult>(
        Func<AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, object state,
        TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod, endMethod, state, creationOptions);

    public Task<TResult> FromAsync<TArg1, TResult>(
        Func<TArg1, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1, object state) =>
        FromAsync(beginMethod, endMethod, arg1, state, CreationOptions);

    public Task<TResult> FromAsync<TArg1, TResult>(
        Func<TArg1, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1, object state,
        TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, done, given), endMethod, state,
            creationOptions);

    public Task<TResult> FromAsync<TArg1, TArg2, TResult>(
        Func<TArg1, TArg2, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1,
        TArg2 arg2, object state) =>
        FromAsync(beginMethod, endMethod, arg1, arg2, state, CreationOptions);

    public Task<TResult> FromAsync<TArg1, TArg2, TResult>(
        Func<TArg1, TArg2, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1,
        TArg2 arg2, object state, TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, arg2, done, given), endMethod, state,
            creationOptions);

    public Task<TResult> FromAsync<TArg1, TArg2, TArg3, TResult>(
        Func<TArg1, TArg2, TArg3, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1,
        TArg2 arg2, TArg3 arg3, object state) =>
        FromAsync(beginMethod, endMethod, arg1, arg2, arg3, state, CreationOptions);

    public Task<TResult> FromAsync<TArg1, TArg2, TArg3, TResult>(
        Func<TArg1, TArg2, TArg3, AsyncCallback, object, IAsyncResult> beginMethod, Func<IAsyncResult, TResult> endMethod, TArg1 arg1,
        TArg2 arg2, TArg3 arg3, object state, TaskCreationOptions creationOptions) =>
        AsyncPattern.Begin(beginMethod == null ? null : (done, given) => beginMethod(arg1, arg2, arg3, done, given), endMethod, state,
            creationOptions);
}
