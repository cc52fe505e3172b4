// Another thread needs its turn while this one is deep in the base library, or is ending the program.
using System.Collections.Concurrent;
using System.Globalization;
using System.Threading;
using System.Threading.Tasks;

// The loop is the library's, and all that it calls of the program's is a method with no calls or loops.
var source = new Endless();
var stopper = new Thread(() =>
{
    while (source.Count < 5000) Thread.Sleep(1);
    source.Stop = true;
});
stopper.Start();
Console.WriteLine($"distinct: {new HashSet<int>(source.Items()).Count}");
stopper.Join();

// Every comparison outlasts a change to some other key.
var comparer = new PatientComparer();
var table = new ConcurrentDictionary<int, int>(comparer) { [-1] = 10 };
var writer = new Thread(() =>
{
    for (int key = 0; !comparer.IsDone; key++)
    {
        table[key] = key;
        table.TryRemove(key, out _);
        comparer.Writes++;
        Thread.Yield();
    }
});
comparer.Reader = Thread.CurrentThread;
writer.Start();
Console.WriteLine($"found {table[-1]}, updated: {table.TryUpdate(-1, 11, 10)}, added again: {table.TryAdd(-1, 12)}, now {table[-1]}");
comparer.IsDone = true;
writer.Join();

var withComma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
withComma.NumberFormat.NumberDecimalSeparator = ",";
using var hasSet = new SemaphoreSlim(0);
using var hasWritten = new SemaphoreSlim(0);
var foreigner = new Thread(() =>
{
    CultureInfo.CurrentCulture = withComma;
    hasSet.Release();
    hasWritten.Wait();
    Console.WriteLine(1.5);
});
foreigner.Start();
hasSet.Wait();
Console.WriteLine(1.5);
hasWritten.Release();
foreigner.Join();

// Two writers never leave the lock free, and a reader gets in between them.
var shared = new ReaderWriterLock();
bool hasRead = false;
Thread[] writers = [new(KeepWriting), new(KeepWriting)];
Array.ForEach(writers, thread => thread.Start());
while (shared.WriterSeqNum < 4) Thread.Sleep(1);
shared.AcquireReaderLock(Timeout.Infinite);
Volatile.Write(ref hasRead, true);
shared.ReleaseReaderLock();
Array.ForEach(writers, thread => thread.Join());

void KeepWriting()
{
    while (!Volatile.Read(ref hasRead))
    {
        shared.AcquireWriterLock(Timeout.Infinite);
        Thread.Sleep(2);
        shared.ReleaseWriterLock();
    }
}

var guarded = System.Collections.Hashtable.Synchronized(new() { ["key"] = "read without the lock" });
lock (guarded.SyncRoot)
{
    var reader = new Thread(() => Console.WriteLine(guarded["key"]));
    reader.Start();
    reader.Join();
}

var finished = new BlockingCollection<int>();
finished.CompleteAdding();
Console.WriteLine($"left to consume: {finished.GetConsumingEnumerable(new CancellationToken(true)).Count()}");
try { Parallel.ForEach(new List<int>(), new ParallelOptions { CancellationToken = new(true) }, _ => { }); }
catch (OperationCanceledException) { Console.WriteLine("an empty loop is canceled"); }

// Main returns while another thread is in the handlers.
var hasBegun = new ManualResetEventSlim();
AppDomain.CurrentDomain.ProcessExit += (_, _) =>
{
    hasBegun.Set();
    Thread.Sleep(50);
    Console.WriteLine("the handler ended");
};
_ = Task.Run(() => Environment.Exit(0));
hasBegun.Wait();

sealed class Endless
{
    public volatile bool Stop;
    public volatile int Count;

    public IEnumerable<int> Items()
    {
        while (!Stop) yield return Count++ & 1;
    }
}

sealed class PatientComparer : IEqualityComparer<int>
{
    public volatile int Writes;
    public volatile bool IsDone;
    public Thread? Reader;

    public int GetHashCode(int key) => key < 0 ? 0 : 1;

    public bool Equals(int a, int b)
    {
        for (int before = Writes; Thread.CurrentThread == Reader && Writes < before + 2;) Thread.Yield();
        return a == b;
    }
}
