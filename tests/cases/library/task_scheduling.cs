// Where and in what order continuations run, seen through a context and a scheduler that run nothing until they are asked.
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

var log = new List<string>();
var loop = new Loop(log);
var manual = new Manual(log);
const TaskContinuationOptions Inline = TaskContinuationOptions.ExecuteSynchronously;

void Play(string label, Action play)
{
    SynchronizationContext.SetSynchronizationContext(loop);
    try { play(); }
    catch (Exception e) { log.Add($"{e.GetType().Name} {(e as ArgumentException)?.ParamName}"); }
    log.Add("|");
    SynchronizationContext.SetSynchronizationContext(loop);
    while (loop.Step() || manual.Step()) { }
    Console.WriteLine($"{label}: {string.Join(" ", log)}");
    log.Clear();
}

async Task Note(Task task, string name)
{
    try { await task; log.Add(name); }
    catch (Exception e) { log.Add($"{name}:{e.GetType().Name}"); }
}

Task OnManual(Action action, CancellationToken token = default, TaskCreationOptions options = 0) =>
    Task.Factory.StartNew(action, token, options, manual);
void NoContext() => SynchronizationContext.SetSynchronizationContext(null);
void Try(Action action)
{
    try { action(); log.Add("ok"); }
    catch (Exception e) { log.Add($"\n  {e.GetType().Name}: {e.Message}"); }
}

foreach (var options in new[] { TaskCreationOptions.None, TaskCreationOptions.RunContinuationsAsynchronously })
{
    Play($"many waiters, {options}", () =>
    {
        var source = new TaskCompletionSource(options);
        source.Task.ContinueWith(_ => log.Add("inline1"), default, Inline, manual);
        _ = Note(source.Task, "await1");
        source.Task.ContinueWith(_ => log.Add("queued"), manual);
        _ = Note(source.Task, "await2");
        source.Task.ContinueWith(_ => log.Add("inline2"), default, Inline, manual);
        _ = Note(source.Task, "await3");
        source.SetResult();
    });
}
Play("no context inlines only without one", () =>
{
    foreach (bool underLoop in new[] { false, true })
    {
        var source = new TaskCompletionSource();
        async Task<bool> Free() { await source.Task.ConfigureAwait(false); return SynchronizationContext.Current == null; }
        Task<bool> free = Free();
        SynchronizationContext.SetSynchronizationContext(underLoop ? loop : null);
        source.SetResult();
        log.Add($"{underLoop || free.IsCompleted} {free.Result}");
    }
});
Play("await returns to its scheduler", () =>
{
    var source = new TaskCompletionSource();
    OnManual(async () =>
    {
        await Task.Yield();
        log.Add($"yielded {TaskScheduler.Current == manual}");
        await source.Task;
        log.Add($"resumed {TaskScheduler.Current == manual}");
    });
    NoContext();
    while (manual.Step()) { }
    source.SetResult();
});
Play("hidden scheduler", () =>
    OnManual(() => log.Add($"{TaskScheduler.Current == TaskScheduler.Default}"), default, TaskCreationOptions.HideScheduler));
Play("no current task after an await", () =>
{
    var source = new TaskCompletionSource();
    async void Look() { await source.Task; log.Add($"{Task.CurrentId is null} {TaskScheduler.Current == manual}"); }
    Look();
    OnManual(source.SetResult);
});
Play("canceled in the queue", () =>
{
    var cancel = new CancellationTokenSource();
    Task[] tasks = [OnManual(() => log.Add("ran"), cancel.Token), new Task(() => log.Add("ran"), cancel.Token), new Task(() => { }, cancel.Token)];
    tasks[1].Start(manual);
    cancel.Cancel();
    tasks = [.. tasks, OnManual(() => log.Add("ran"), cancel.Token)];
    log.AddRange(tasks.Select(task => $"{task.Status}"));
    while (manual.Step()) { }
    log.AddRange(tasks.Select(task => $"{task.Status}"));
});
Play("lazy cancellation", () =>
{
    var (source, cancel) = (new TaskCompletionSource(), new CancellationTokenSource());
    Task eager = source.Task.ContinueWith(_ => log.Add("ran"), cancel.Token, 0, manual);
    Task lazy = source.Task.ContinueWith(_ => log.Add("ran"), cancel.Token, TaskContinuationOptions.LazyCancellation, manual);
    Task skipped = source.Task.ContinueWith(_ => log.Add("ran"), default, TaskContinuationOptions.OnlyOnFaulted, manual);
    cancel.Cancel();
    log.Add($"{eager.Status} {lazy.Status} {skipped.Status}");
    source.SetResult();
    log.Add($"{lazy.Status} {skipped.Status}");
    _ = Note(lazy, "lazy");
});
Play("waiting asks to inline", () => OnManual(() => log.Add("ran")).Wait());
Play("run synchronously", () => new Task(() => log.Add("ran")).RunSynchronously(manual));
Play("broken scheduler", () =>
{
    var task = new Task(() => { });
    Try(() => task.Start(new Broken()));
    log.Add($"{task.Status} {Task.CompletedTask.ContinueWith(_ => { }, new Broken()).Exception.InnerException.InnerException.Message}");
});
Play("children", () =>
{
    const TaskCreationOptions Attached = TaskCreationOptions.AttachedToParent;
    TaskCompletionSource promise = null;
    Task parent = OnManual(() =>
    {
        promise = new TaskCompletionSource(Attached);
        OnManual(() => throw new FormatException(), default, Attached);
        try { OnManual(() => throw new IOException(), default, Attached).Wait(); }
        catch (AggregateException) { }
    });
    while (manual.Step()) { }
    log.Add($"{parent.Status}");
    promise.SetResult();
    log.Add(parent.Exception.Message);
});
Play("order of failures", () =>
{
    TaskCompletionSource<int> a = new(), b = new();
    Task[] joins = [Task.WhenAll((Task)a.Task, b.Task), Task.WhenAll(a.Task, b.Task)];
    Task<Task<int>> first = Task.WhenAny(a.Task, b.Task);
    b.SetException(new Exception("b"));
    a.SetException(new Exception("a"));
    log.Add($"{joins[0].Exception.Message} {joins[1].Exception.Message} {first.Result == b.Task} {Task.WhenAll((Task)a.Task) == a.Task}");
});
Play("iterator", async () =>
{
    async IAsyncEnumerable<int> Count()
    {
        try { yield return 1; await Task.Yield(); yield return 2; }
        finally { await Task.Yield(); log.Add("finally"); }
    }
    await foreach (int number in Count()) log.Add($"{number}");
    await foreach (int number in Count()) break;
    log.Add("done");
});
Play("builders", async () =>
{
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
    static async ValueTask<int> Pooled(bool yields) { if (yields) await Task.Yield(); return 4; }
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder))]
    static async ValueTask Failing() { await Task.Yield(); throw new FormatException(); }
    static async ValueTask<int> Plain() => 5;
    static async Task<bool> Yes() => true;
    log.Add($"{await Pooled(false)} {await Pooled(true)} {Plain() == new ValueTask<int>(5)} {Yes() == Task.FromResult(true)}");
    await Note(Failing().AsTask(), "failing");
});
Play("value task source", () =>
{
    var source = new Source();
    async void Take() => log.Add($"{await new ValueTask<int>(source, source.Core.Version)}");
    Take();
    source.Core.SetResult(8);
});
Play("semaphore", () =>
{
    var gate = new SemaphoreSlim(0);
    _ = Note(gate.WaitAsync(), "first");
    _ = Note(gate.WaitAsync(), "second");
    gate.Release(2);
});
Play("time limits", () =>
{
    var (source, cancel) = (new TaskCompletionSource(), new CancellationTokenSource());
    log.Add($"{source.Task.WaitAsync(CancellationToken.None) == source.Task} {source.Task.WaitAsync(TimeSpan.Zero).Status}");
    _ = Note(source.Task.WaitAsync(cancel.Token), "limited");
    _ = Note(Task.Delay(-1, cancel.Token), "delay");
    cancel.Token.Register(() => log.Add("sent"), useSynchronizationContext: true);
    cancel.Cancel();
});
Play("factory", () =>
{
    var factory = new TaskFactory<string>(manual);
    var source = new TaskCompletionSource<int>();
    Task<string> all = factory.ContinueWhenAll([source.Task, Task.FromResult(1)], tasks => $"{tasks.Sum(task => task.Result)}");
    Task<string> any = factory.ContinueWhenAny([source.Task, Task.FromResult(1)], task => $"{task.Result}");
    Task<string> begun = factory.FromAsync(
        (extra, done, state) => TaskToAsyncResult.Begin(source.Task, done, state), end => $"{TaskToAsyncResult.End<int>(end)}", 0, "state");
    source.SetResult(2);
    while (manual.Step()) { }
    log.Add($"{all.Result} {any.Result} {begun.Result} {begun.AsyncState}");
});
Play("scheduler pair", () =>
{
    var pair = new ConcurrentExclusiveSchedulerPair(manual);
    var order = new List<string>();
    foreach (string name in new[] { "read1", "write", "read2" })
        Task.Factory.StartNew(() => order.Add(name), default, 0, name == "write" ? pair.ExclusiveScheduler : pair.ConcurrentScheduler);
    pair.Complete();
    while (manual.Step()) { }
    pair.Completion.Wait();
    log.Clear();
    log.AddRange(order);
});
Play("misuse", () =>
{
    Task pending = new TaskCompletionSource().Task;
    foreach (Task task in new[] { pending, pending.ContinueWith(_ => { }), Task.CompletedTask, OnManual(() => { }) })
    {
        Try(task.Start);
        Try(task.RunSynchronously);
    }
    Try(() => pending.ContinueWith(_ => { }, TaskContinuationOptions.OnlyOnFaulted | TaskContinuationOptions.NotOnFaulted));
    Try(() => pending.ContinueWith(_ => { }, Inline | TaskContinuationOptions.LongRunning));
    Try(() => Task.Factory.ContinueWhenAll([pending], _ => { }, TaskContinuationOptions.NotOnFaulted));
    Try(() => new TaskCompletionSource(TaskCreationOptions.LongRunning));
    Try(() => pending.ConfigureAwait((ConfigureAwaitOptions)8));
    Try(() => Task.Delay(TimeSpan.MaxValue));
    Try(ExecutionContext.RestoreFlow);
    Try(() => ExecutionContext.Run(null, _ => { }, null));
});

var scene = new AsyncLocal<string>(change => log.Add($"{change.PreviousValue}>{change.CurrentValue}{(change.ThreadContextChanged ? "!" : "")}"));
Play("execution context", () =>
{
    scene.Value = "a";
    ExecutionContext captured = ExecutionContext.Capture();
    scene.Value = "b";
    ExecutionContext.Run(captured, _ => scene.Value = "c", null);
    ExecutionContext.Restore(captured);
    scene.Value = null;
});
Play("flow", () =>
{
    var (source, cancel) = (new TaskCompletionSource(), new CancellationTokenSource());
    scene.Value = "early";
    OnManual(() => log.Add($"task {scene.Value}"));
    source.Task.GetAwaiter().OnCompleted(() => log.Add($"safe {scene.Value}"));
    source.Task.GetAwaiter().UnsafeOnCompleted(() => log.Add($"unsafe {scene.Value}"));
    cancel.Token.UnsafeRegister(_ => log.Add($"callback {scene.Value}"), null);
    using (ExecutionContext.SuppressFlow()) OnManual(() => log.Add($"suppressed {scene.Value}"));
    scene.Value = "late";
    cancel.Cancel();
    source.SetResult();
});

class Loop(List<string> log) : SynchronizationContext
{
    readonly Queue<Action> due = new();

    public override void Post(SendOrPostCallback callback, object state) { log.Add("post"); due.Enqueue(() => callback(state)); }
    public override void Send(SendOrPostCallback callback, object state) { log.Add("send"); callback(state); }

    public bool Step()
    {
        if (!due.TryDequeue(out Action next)) return false;
        next();
        return true;
    }
}

class Manual(List<string> log) : TaskScheduler
{
    readonly Queue<Task> due = new();

    protected override void QueueTask(Task task) { log.Add("queue"); due.Enqueue(task); }
    protected override bool TryDequeue(Task task) { log.Add("dequeue"); return false; }
    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) { log.Add($"inline({wasQueued})"); return TryExecuteTask(task); }
    protected override IEnumerable<Task> GetScheduledTasks() => due;

    public bool Step()
    {
        if (!due.TryDequeue(out Task next)) return false;
        TryExecuteTask(next);
        return true;
    }
}

class Broken : TaskScheduler
{
    protected override void QueueTask(Task task) => throw new IOException("full");
    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => false;
    protected override IEnumerable<Task> GetScheduledTasks() => null;
}

class Source : IValueTaskSource<int>
{
    public ManualResetValueTaskSourceCore<int> Core;

    public int GetResult(short token) => Core.GetResult(token);
    public ValueTaskSourceStatus GetStatus(short token) => Core.GetStatus(token);

    public void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        Core.OnCompleted(continuation, state, token, flags);
}
