// Ambient state, cancellation and locks at their edges.
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Threading;
using System.Threading.Tasks;

var scene = new AsyncLocal<string>();
await Show("a wait keeps a mirrored value", async () =>
{
    Mirror.Flowing.Value = "mine";
    using var done = new ManualResetEventSlim();
    _ = Task.Run(done.Set);
    done.Wait();
    return Mirror.Copy;
});
await Show("iterator", async () =>
{
    async IAsyncEnumerable<string> Peek() { scene.Value = "inner"; yield return scene.Value; await Task.Yield(); yield return scene.Value; }
    scene.Value = "outer";
    return string.Join(" ", await Peek().ToListAsync());
});
await Show("suppressed flow", async () =>
{
    scene.Value = "outer";
    Task<string> task;
    using (ExecutionContext.SuppressFlow()) task = Task.Run(() => scene.Value ?? "none");
    return await task;
});
await Show("each task once", async () =>
{
    var each = Task.WhenEach(Task.FromResult(1), Task.FromResult(2));
    return await each.CountAsync() + await each.CountAsync();
});
await Show("two waits for a tick", async () =>
{
    using var timer = new PeriodicTimer(TimeSpan.FromMinutes(1));
    _ = timer.WaitForNextTickAsync();
    return timer.WaitForNextTickAsync();
});
await Show("readers share", async () =>
{
    var gate = new ReaderWriterLockSlim();
    using var done = new ManualResetEventSlim();
    (bool Write, bool Read) got = default;
    gate.EnterReadLock();
    _ = Task.Run(() => { got = (gate.TryEnterWriteLock(0), gate.TryEnterReadLock(0)); gate.ExitReadLock(); done.Set(); });
    done.Wait();
    gate.ExitReadLock();
    return got;
});
await Show("a reader cannot write", async () =>
{
    var gate = new ReaderWriterLockSlim(LockRecursionPolicy.SupportsRecursion);
    gate.EnterReadLock();
    try { return gate.TryEnterWriteLock(0); }
    finally { gate.ExitReadLock(); }
});
await Show("stale update", async () =>
{
    var counts = new ConcurrentDictionary<int, int>();
    return counts.AddOrUpdate(1, key => counts[key] = 10, (_, count) => count + 1);
});
await Show("builder changed", async () =>
{
    var builder = ImmutableHashSet.Create(1).ToBuilder();
    foreach (int number in builder) builder.Add(2);
    return builder.Count;
});

static async Task Show(string label, Func<Task<object>> probe)
{
    try { Console.WriteLine($"{label}: {await probe()}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
}

static class Mirror
{
    [ThreadStatic] public static string Copy;
    public static readonly AsyncLocal<string> Flowing = new(change => Copy = change.CurrentValue);
}
