// The pool grows for work that blocks or spins, and the library's thread-safe types stay whole when threads switch in a program's code.
using System.Collections;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

using (var all = new CountdownEvent(3)) Task.WaitAll(Many(3, _ => { all.Signal(); all.Wait(); }));
int arrived = 0;
Task.WaitAll(Many(2, _ => { Interlocked.Increment(ref arrived); while (Volatile.Read(ref arrived) < 2) { } }));
using (var all = new Barrier(3)) Console.WriteLine($"bodies that wait for one another: {Parallel.For(0, 3, _ => all.SignalAndWait()).IsCompleted}");
Console.WriteLine($"fork and join: {Task.Run(() => Fibonacci(10)).Result}");
Console.WriteLine($"in the pool: {Task.Run(InPool).Result}, long running: {Task.Factory.StartNew(InPool, TaskCreationOptions.LongRunning).Result}");
try { Parallel.Invoke(() => throw new IOException(), () => throw new IOException(), () => Console.WriteLine("every action runs")); }
catch (AggregateException error) { Console.WriteLine($"{error.InnerExceptions.Count} failed"); }

// Disposing of a registration or a timer can wait for its callback.
ManualResetEventSlim entered = new(), leave = new();
var source = new CancellationTokenSource();
CancellationTokenRegistration registration = source.Token.Register(Linger);
Task canceling = Task.Run(source.Cancel);
await AwaitCallback("registration", registration.DisposeAsync);
await canceling;
await AwaitCallback("timer", new Timer(_ => Linger(), null, 1, Timeout.Infinite).DisposeAsync);

var counts = new ConcurrentDictionary<Key, int>();
Hashtable table = Hashtable.Synchronized([]);
var bounded = new BlockingCollection<int>(new YieldingQueue(), 2);
var text = new YieldingWriter();
TextWriter console = Console.Out;
Console.SetOut(text);
Task<int> total = Task.Factory.StartNew(() => bounded.GetConsumingEnumerable().Sum(), TaskCreationOptions.LongRunning);
Thread[] threads = Enumerable.Range(0, 3).Select(own => new Thread(() =>
{
    for (int round = 0; round < 12; round++)
    {
        counts.AddOrUpdate(new Key(round % 4), 1, (_, count) => count + 1);
        counts.TryAdd(new Key(100 + own), 0);
        counts.TryRemove(new Key(100 + own), out _);
        table[new Key(round)] = round;
        bounded.Add(round);
        Console.WriteLine("whole");
    }
})).ToArray();
Array.ForEach(threads, thread => thread.Start());
Array.ForEach(threads, thread => thread.Join());
bounded.CompleteAdding();
Console.SetOut(console);
Console.WriteLine($"counts {string.Join(' ', counts.Values)}, {table.Count} keys, total {total.Result}");
Console.WriteLine($"{text.Text.ToString().Split('\n').Count(line => line == "whole")} whole lines");

var pipe = new BlockingStream();
Task<int> reading = pipe.ReadAsync(new byte[1], 0, 1);
Console.WriteLine($"a read that blocks is complete: {reading.IsCompleted}");
pipe.Ready.Set();
Console.WriteLine($"then it reads {await reading}");

var unobserved = new ConcurrentQueue<string>();
TaskScheduler.UnobservedTaskException += (_, args) => unobserved.Enqueue(args.Exception.InnerException!.Message);
var dropper = new Thread(DropTasks);
dropper.Start();
dropper.Join();
while (unobserved.IsEmpty)
{
    GC.Collect();
    GC.WaitForPendingFinalizers();
}
Console.WriteLine($"unobserved: {string.Join(' ', unobserved.Distinct())}");

static Task[] Many(int count, Action<int> body) => Enumerable.Range(0, count).Select(index => Task.Run(() => body(index))).ToArray();
static bool InPool() => Thread.CurrentThread.IsThreadPoolThread;

static int Fibonacci(int n)
{
    if (n < 2) return n;
    Task<int> forked = Task.Run(() => Fibonacci(n - 1));
    return Fibonacci(n - 2) + forked.Result;
}

void Linger()
{
    entered.Set();
    leave.Wait();
}

async Task AwaitCallback(string what, Func<ValueTask> dispose)
{
    entered.Wait();
    ValueTask disposal = dispose();
    Console.WriteLine($"{what} disposed during its callback: {disposal.IsCompleted}");
    leave.Set();
    await disposal;
    (entered, leave) = (new(), new());
}

[MethodImpl(MethodImplOptions.NoInlining)]
static void DropTasks()
{
    for (int count = 0; count < 5; count++)
    {
        _ = Task.FromException(new IOException("seen")).Exception;
        _ = Task.WhenAll(Task.FromException(new IOException("joined")), Task.CompletedTask).Exception;
        _ = Task.FromException(new IOException("dropped"));
    }
}

sealed class Key(int number)
{
    int Number => number;

    public override int GetHashCode() => 0;

    public override bool Equals(object? other)
    {
        Thread.Yield();
        return ((Key)other!).Number == Number;
    }
}

sealed class YieldingWriter : TextWriter
{
    public readonly StringBuilder Text = new();
    public override Encoding Encoding => Encoding.UTF8;

    public override void Write(char value)
    {
        Thread.Yield();
        Text.Append(value);
    }
}

sealed class YieldingQueue : ConcurrentQueue<int>, IProducerConsumerCollection<int>
{
    public bool TryAdd(int item)
    {
        Thread.Yield();
        Enqueue(item);
        return Count <= 2;
    }
}

sealed class BlockingStream : Stream
{
    public readonly ManualResetEventSlim Ready = new();
    public override bool CanRead => true;
    public override bool CanSeek => false;
    public override bool CanWrite => false;
    public override long Length => throw new NotSupportedException();
    public override long Position { get => Length; set => _ = Length; }
    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => Length;
    public override void SetLength(long value) => _ = Length;
    public override void Write(byte[] buffer, int offset, int count) => _ = Length;

    public override int Read(byte[] buffer, int offset, int count)
    {
        Ready.Wait();
        return count;
    }
}
