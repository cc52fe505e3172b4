// Tasks, cancellation and synchronization, written so that the output is the same with real threads.
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

await Outcomes();
await Combinators();
await Continuations();
await Cancellation();
await Streams();
await Synchronization();
await Contexts();
Loops();

static void Show(params object[] values) => Console.WriteLine(string.Join(" | ", values));

static async Task Try(Func<Task> action)
{
    try { await action(); Console.WriteLine("no error"); }
    catch (Exception error) { Console.WriteLine($"{error.GetType().Name}: {error.Message}"); }
}

static void Block(Action action) => Try(async () => action()).Wait();

static async Task<int> Throwing(string message)
{
    await Task.Yield();
    throw new FormatException(message);
}

static int Fibonacci(int n)
{
    if (n < 2) return n;
    Task<int> half = Task.Run(() => Fibonacci(n - 1));
    return Fibonacci(n - 2) + half.Result;
}

static async Task Outcomes()
{
    Show(await Task.Run(() => 6 * 7), await Task.Run(async () => { await Task.Delay(1); return "late"; }), Fibonacci(14));
    Task<int> failed = Throwing("bad");
    await Try(() => failed);
    Block(() => _ = failed.Result);
    Block(() => failed.GetAwaiter().GetResult());
    await ((Task)failed).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
    Show(failed.Status, failed.Exception.GetBaseException().Message, failed.Exception.InnerException.StackTrace.Contains("Throwing"));

    var cold = new Task<string>(state => $"{state}!", "cold");
    Show(cold.Status, cold.AsyncState);
    cold.RunSynchronously();
    Show(cold.Status, cold.Result);
    Block(cold.Start);

    var source = new TaskCompletionSource<int>();
    Show(source.Task.Status, source.Task.Wait(1), source.TrySetResult(1), source.TrySetCanceled(), source.Task.Result);
    Block(() => source.SetResult(2));
    await Try(() => new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromMilliseconds(1)));
    await Try(() => Task.Delay(-2));

    // A long chain of awaits must not use the stack in proportion to its length.
    static async Task<int> Next(Task<int> previous) => await previous + 1;
    source = new();
    Task<int> chain = Enumerable.Range(0, 50000).Aggregate(source.Task, (task, _) => Next(task));
    source.SetResult(0);
    Show(await chain);
}

static async Task Combinators()
{
    Task canceled = Task.FromCanceled(new CancellationToken(true));
    Task all = Task.WhenAll(Task.FromException(new Exception("one")), canceled, Task.FromException(new Exception("two")));
    await Try(() => all);
    Show(all.Status, all.Exception.Message, Task.WhenAll(canceled, Task.CompletedTask).Status, (await Task.WhenAll(new Task<int>[0])).Length);
    Block(() => Task.WaitAll(Throwing("three"), canceled));
    Show(Task.WaitAny(new TaskCompletionSource().Task, Task.Delay(1)), Task.WaitAll([Task.Delay(-1)], 1));
    await Try(() => Task.WhenAny(new Task[0]));

    var sources = new[] { new TaskCompletionSource<int>(), new(), new() };
    var each = Task.WhenEach(sources.Select(source => source.Task));
    foreach (int index in new[] { 2, 0, 1 }) sources[index].SetResult(index);
    await foreach (Task<int> done in each) Show(done.Result);

    var nested = new AggregateException(new AggregateException(new Exception("a")), new FormatException("b"));
    Show(nested.Message, nested.Flatten().Message);
    Block(() => nested.Handle(error => error is FormatException));
}

static async Task Continuations()
{
    Show(await Task.FromResult(2).ContinueWith(task => task.Result * 2).ContinueWith((task, state) => $"{state}{task.Result}", "is "));
    Task skipped = Throwing("x").ContinueWith(_ => Show("never"), TaskContinuationOptions.OnlyOnRanToCompletion);
    await Try(() => skipped);
    Show(await Throwing("y").ContinueWith(task => task.Exception.InnerException.Message, TaskContinuationOptions.OnlyOnFaulted));
    Show(await Task.Factory.StartNew(async () => { await Task.Yield(); return 3; }).Unwrap());
    Show(await Task.Factory.ContinueWhenAll([Task.FromResult(1), Task.Run(() => 2)], tasks => tasks.Sum(task => task.Result)));
    Block(Task.Factory.StartNew(() => { Task.Factory.StartNew(() => throw new Exception("child"), TaskCreationOptions.AttachedToParent); }).Wait);
}

static async Task Cancellation()
{
    var source = new CancellationTokenSource();
    using var linked = CancellationTokenSource.CreateLinkedTokenSource(source.Token, default);
    source.Token.Register(() => Show("first"));
    source.Token.Register(() => Show("removed")).Dispose();
    source.Token.Register(state => throw new Exception($"{state}"), "callback");
    Task delay = Task.Delay(Timeout.Infinite, linked.Token);
    Block(source.Cancel);
    source.Token.Register(() => Show("at once"));
    await Try(() => delay);
    await Try(() => Task.Run(() => Show("never"), source.Token));
    Block(source.Token.ThrowIfCancellationRequested);
    Block(delay.Wait);
    source.Dispose();
    Block(source.Cancel);

    var timed = new CancellationTokenSource(5);
    Task spinner = Task.Run(() => { while (true) timed.Token.ThrowIfCancellationRequested(); }, timed.Token);
    await Task.WhenAny(spinner);
    Show(spinner.Status, linked.IsCancellationRequested, CancellationToken.None.CanBeCanceled);
}

static async Task Streams()
{
    static async IAsyncEnumerable<int> Count([EnumeratorCancellation] CancellationToken token = default)
    {
        try { for (int i = 1; ; i++) { await Task.Delay(1, token); yield return i; } }
        finally { Show("stream closed"); }
    }

    static async ValueTask<int> Twice(int value, bool wait)
    {
        if (wait) await Task.Yield();
        return value * 2;
    }

    var source = new CancellationTokenSource();
    await Try(async () => { await foreach (int item in Count().WithCancellation(source.Token).ConfigureAwait(false)) if (item == 2) source.Cancel(); });
    Show(string.Join(",", await Count().Where(x => x % 2 == 0).Select(x => x * x).Take(3).ToListAsync()), Count().ToBlockingEnumerable().First());
    Show(Twice(1, false).IsCompletedSuccessfully, await Twice(2, true), Twice(3, true).AsTask().Result, ValueTask.FromResult(4));
}

static async Task Synchronization()
{
    var gate = new SemaphoreSlim(2, 2);
    object sync = new();
    int inside = 0, most = 0, total = 0;
    await Task.WhenAll(Enumerable.Range(0, 6).Select(async _ =>
    {
        await gate.WaitAsync();
        lock (sync) most = Math.Max(most, ++inside);
        await Task.Delay(2);
        lock (sync) inside--;
        gate.Release();
    }));
    Show(most <= 2, gate.CurrentCount, await new SemaphoreSlim(0).WaitAsync(1), Monitor.IsEntered(sync));
    Block(() => gate.Release());
    Block(() => Monitor.Exit(sync));

    var guard = new Lock();
    Task.WaitAll(Enumerable.Range(0, 3).Select(_ => Task.Run(() => { lock (guard) { int seen = total; Thread.Sleep(1); total = seen + 1; } })));
    lock (sync)
    {
        Task.Run(() => { lock (sync) { total += 10; Monitor.Pulse(sync); } });
        Show(Monitor.Wait(sync), total, Monitor.Wait(sync, 1));
    }

    var ready = new ManualResetEventSlim();
    var countdown = new CountdownEvent(2);
    var turn = new AutoResetEvent(false);
    using var timer = new Timer(_ => ready.Set(), null, 1, Timeout.Infinite);
    ThreadPool.QueueUserWorkItem(_ => { countdown.Signal(2); turn.Set(); });
    ready.Wait();
    countdown.Wait();
    Show(turn.WaitOne(), turn.WaitOne(1));

    var pipe = new BlockingCollection<int>();
    _ = Task.Run(async () => { for (int i = 0; i < 4; i++) { await Task.Delay(1); pipe.Add(i); } pipe.CompleteAdding(); });
    Show(pipe.GetConsumingEnumerable().Sum(), pipe.IsCompleted);
    Block(() => pipe.Add(1));
    Block(() => pipe.Take());
}

static async Task Contexts()
{
    var local = new AsyncLocal<string> { Value = "outer" };
    async Task Change() { local.Value = "inner"; await Task.Yield(); Show(local.Value); }
    await Change();
    Show(local.Value, await Task.Run(() => local.Value));

    var frames = new FrameContext();
    var signal = new TaskCompletionSource();
    async void Script() { await Task.Yield(); Show("frame one"); await signal.Task; Show("frame two"); throw new Exception("from async void"); }
    SynchronizationContext.SetSynchronizationContext(frames);
    Script();
    ((IProgress<int>)new Progress<int>(percent => Show(percent))).Report(50);
    frames.Drain();
    SynchronizationContext.SetSynchronizationContext(null);
    signal.SetResult();
    Show("signaled");
    Block(frames.Drain);
}

static void Loops()
{
    long sum = 0;
    Parallel.For(0, 100, i => Interlocked.Add(ref sum, i));
    Parallel.ForEach(new[] { 1, 2, 3 }, () => 0, (item, _, local) => local + item, local => Interlocked.Add(ref sum, local));
    Parallel.Invoke(() => Interlocked.Increment(ref sum), () => Interlocked.Increment(ref sum));
    Parallel.ForEachAsync(new[] { 10, 20 }, async (item, token) => { await Task.Delay(1, token); Interlocked.Add(ref sum, item); }).Wait();
    ParallelLoopResult broken = Parallel.For(3, 50, (i, state) => { if (i >= 7) state.Break(); });
    Show(sum, broken.IsCompleted, broken.LowestBreakIteration, new ThreadLocal<int>(() => 5).Value);
    Block(() => Parallel.For(0, 1, _ => throw new Exception("in a loop")));
}

class FrameContext : SynchronizationContext
{
    readonly Queue<Action> posted = new();

    public override void Post(SendOrPostCallback callback, object state) => posted.Enqueue(() => callback(state));

    public void Drain()
    {
        while (posted.TryDequeue(out Action next)) next();
    }
}
