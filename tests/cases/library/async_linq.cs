// The operators on asynchronous sequences, and the parallel loops that take partitions or await.
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

int pulled = 0;
await Show(Numbers().Where((n, i) => i != 1).Select(async (int n, CancellationToken _) => { await Task.Yield(); return n * 2; }));
await Show(Numbers().SelectMany(n => AsyncEnumerable.Repeat(n, n % 3), (n, m) => n + m));
await Show(Numbers().OrderBy(n => n % 2).ThenByDescending((n, _) => new ValueTask<int>(n)));
await Show(Numbers().GroupBy(n => n % 3, (key, group) => $"{key}:{group.Sum()}"));
await Show(Numbers().LeftJoin(AsyncEnumerable.Range(3, 3), n => n, m => m, (n, m) => $"{n}-{m}"));
await Show(Numbers().CountBy(n => n > 3).Zip(Numbers().Distinct().Chunk(2), (pair, chunk) => $"{pair}{chunk.Length}"));
await Show(Numbers().Take(^4..5).Concat(Numbers().Take(1..^4)).Except(AsyncEnumerable.Range(9, 1)));
await Show(AsyncEnumerable.InfiniteSequence(1, 3).SkipWhile(n => n < 5).TakeWhile(n => n < 15));
Console.WriteLine($"{await Numbers().MaxByAsync(n => -n)} {await Numbers().AverageAsync()} {await Numbers().ElementAtAsync(^2)}");

pulled = 0;
Console.WriteLine($"{await Numbers().FirstAsync(n => n > 3)} {await Numbers().AllAsync(n => n > 1)} after {pulled}");
await Fails(() => Numbers().SingleAsync(n => n == 1).AsTask());
await Fails(() => Numbers().LastAsync(n => n > 9).AsTask());
await Fails(() => Numbers().ToListAsync(new CancellationToken(true)).AsTask());

var ranges = new ConcurrentBag<Tuple<int, int>>();
Parallel.ForEach(Partitioner.Create(0, 10, 4), range => ranges.Add(range));
Console.WriteLine(string.Join(" ", ranges.Order()));
var places = new string[3];
Parallel.ForEach(Partitioner.Create(["a", "b", "c"], loadBalance: true), (item, _, index) => places[index] = item);
Console.WriteLine(string.Concat(places));

// Neither body can end until both have started.
var (arrived, bothHere) = (0, new TaskCompletionSource());
await Parallel.ForAsync(0, 2, new ParallelOptions { MaxDegreeOfParallelism = 2 }, async (_, _) =>
{
    if (Interlocked.Increment(ref arrived) == 2) bothHere.SetResult();
    await bothHere.Task;
});
Console.WriteLine($"{arrived} overlapped");
await Fails(() => Parallel.ForEachAsync(Numbers(), new ParallelOptions { MaxDegreeOfParallelism = 1 }, (n, _) => throw new IOException($"{n}")));

async IAsyncEnumerable<int> Numbers([System.Runtime.CompilerServices.EnumeratorCancellation] CancellationToken token = default)
{
    foreach (int number in new[] { 3, 1, 4, 1, 5, 9 })
    {
        await Task.Yield();
        token.ThrowIfCancellationRequested();
        pulled++;
        yield return number;
    }
}

static async Task Show<T>(IAsyncEnumerable<T> items) => Console.WriteLine(string.Join(" ", await items.ToArrayAsync()));

static async Task Fails(Func<Task> work)
{
    try { await work(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
