// Locks, wait handles and barriers among several threads: who gets in, who is woken, and what a misuse throws.
using System.Threading;

// Many monitors at once, released out of order.
object[] keys = Enumerable.Range(0, 300).Select(_ => new object()).ToArray();
foreach (object key in keys) Monitor.Enter(key);
for (int index = 0; index < keys.Length; index += 2) Monitor.Exit(keys[index]);
Start(() => Show("free monitors", () => keys.Count(Monitor.TryEnter))).Join();
Show("held monitors", () => keys.Count(Monitor.IsEntered));
Start(() => Try("exit another's monitor", () => Monitor.Exit(keys[1]))).Join();

// A thread that hardly ever lets go of a lock does not keep another out for ever.
var gate = new Lock();
bool stop = false;
Thread hog = Blocked(() => { while (!Volatile.Read(ref stop)) lock (gate) Thread.Sleep(1); });
lock (gate) stop = true;
hog.Join();

var room = new object();
Thread waiter = Blocked(() =>
{
    lock (room)
    lock (room)
    {
        Show("interrupted wait", () => Monitor.Wait(room));
        Monitor.Exit(room);
        Show("still entered once", () => Monitor.IsEntered(room));
        Monitor.Enter(room);
    }
});
waiter.Interrupt();
waiter.Join();
Show("an ended thread's flag", () => waiter.IsBackground);
Try("join an unstarted thread", new Thread(() => { }).Join);
Try("a parameter for a plain start", () => new Thread(() => { }).Start(1));

LocalDataStoreSlot slot = Thread.GetNamedDataSlot("slot");
Thread.SetData(slot, "main's");
Start(() => Show("slot elsewhere", () => Thread.GetData(Thread.GetNamedDataSlot("slot")) ?? "empty")).Join();
Show("slot here", () => Thread.GetData(slot));

var turnstile = new AutoResetEvent(false);
var permits = new Semaphore(0, 2);
Thread[] queue = [Blocked(() => turnstile.WaitOne()), Blocked(() => turnstile.WaitOne())];
turnstile.Set();
SpinWait.SpinUntil(() => queue.Any(thread => !thread.IsAlive));
Show("one set lets through", () => queue.Count(thread => !thread.IsAlive));
turnstile.Set();
Array.ForEach(queue, thread => thread.Join());
Thread needsBoth = Blocked(() => Show("both", () => WaitHandle.WaitAll([turnstile, permits])));
permits.Release();
Show("WaitAll takes nothing early", () => WaitHandle.WaitAny([turnstile, permits], 0));
permits.Release();
WaitHandle.SignalAndWait(turnstile, new ManualResetEvent(true));
needsBoth.Join();
Show("neither is left", () => WaitHandle.WaitAny([turnstile, permits], 5));
Show("too many permits", () => permits.Release(3));
Show("the same twice", () => WaitHandle.WaitAll([permits, permits], 0));
Show("no handles", () => WaitHandle.WaitAny([]));
Show("a name", () => new Semaphore(0, 1, "name"));
Show("a shared handle", () => new AutoResetEvent(false) { SafeWaitHandle = turnstile.SafeWaitHandle }.Set() && turnstile.WaitOne(0));
turnstile.Dispose();
Show("disposed", () => turnstile.Set());

var mutex = new Mutex();
Start(() => mutex.WaitOne()).Join();
try { WaitHandle.WaitAny([permits, mutex]); }
catch (AbandonedMutexException error) { Console.WriteLine($"abandoned: {error.MutexIndex} {error.Mutex == mutex}"); }
Start(() => Try("release another's mutex", mutex.ReleaseMutex)).Join();
Try("release", mutex.ReleaseMutex);

var shared = new ReaderWriterLockSlim();
shared.EnterUpgradeableReadLock();
Start(() => { Show("read beside an upgrader", () => shared.TryEnterReadLock(0)); shared.ExitReadLock(); }).Join();
Thread writer = Start(() => { shared.EnterWriteLock(); Console.WriteLine("the writer is in"); shared.ExitWriteLock(); });
SpinWait.SpinUntil(() => shared.WaitingWriteCount == 1);
Start(() => Show("read behind a writer", () => shared.TryEnterReadLock(5))).Join();
Show("upgrade ahead of it", () => shared.TryEnterWriteLock(0));
shared.ExitWriteLock();
shared.ExitUpgradeableReadLock();
writer.Join();

var old = new ReaderWriterLock();
old.AcquireReaderLock(0);
int sequence = old.WriterSeqNum;
Start(() => Try("write beside a reader", () => old.AcquireWriterLock(5))).Join();
LockCookie cookie = old.UpgradeToWriterLock(0);
Show("upgraded", () => (old.IsReaderLockHeld, old.IsWriterLockHeld, old.AnyWritersSince(sequence)));
old.DowngradeFromWriterLock(ref cookie);
Show("downgraded", () => (old.IsReaderLockHeld, old.IsWriterLockHeld, old.AnyWritersSince(sequence)));
cookie = old.ReleaseLock();
Try("release what is not held", old.ReleaseReaderLock);
old.RestoreLock(ref cookie);
Show("restored", () => old.IsReaderLockHeld);

var barrier = new Barrier(2, own => { if (own.CurrentPhaseNumber == 1) own.AddParticipant(); });
Show("alone at the barrier", () => (barrier.SignalAndWait(5), barrier.ParticipantsRemaining));
Thread partner = Start(() => { barrier.SignalAndWait(); Try("a failed phase", barrier.SignalAndWait); });
barrier.SignalAndWait();
try { barrier.SignalAndWait(); }
catch (BarrierPostPhaseException error) { partner.Join(); Console.WriteLine($"{error.InnerException!.GetType().Name} {barrier.CurrentPhaseNumber}"); }

var slim = new SemaphoreSlim(1);
var spin = new SpinLock();
int guarded = 0, spun = 0, made = 0;
var lazy = new Lazy<int>(() => { Thread.Sleep(5); return ++made; });
Thread[] rivals = Enumerable.Range(0, 3).Select(_ => Start(() =>
{
    for (int round = 0; round < 50 * lazy.Value; round++)
    {
        slim.Wait();
        int before = guarded;
        Thread.Yield();
        guarded = before + 1;
        slim.Release();
        bool taken = false;
        spin.Enter(ref taken);
        before = spun;
        Thread.Yield();
        spun = before + 1;
        spin.Exit();
    }
})).ToArray();
Array.ForEach(rivals, thread => thread.Join());
Console.WriteLine($"guarded {guarded}, spun {spun}, made {made}");

static Thread Start(ThreadStart body)
{
    var thread = new Thread(body);
    thread.Start();
    return thread;
}

static Thread Blocked(ThreadStart body)
{
    Thread thread = Start(body);
    while ((thread.ThreadState & ThreadState.WaitSleepJoin) == 0) Thread.Yield();
    return thread;
}

static void Show(string what, Func<object> attempt)
{
    try { Console.WriteLine($"{what}: {attempt()}"); }
    catch (ApplicationException) { Console.WriteLine($"{what}: an ApplicationException"); }
    catch (Exception error) { Console.WriteLine($"{what}: {error.GetType().Name}"); }
}

static void Try(string what, Action attempt) => Show(what, () => { attempt(); return "done"; });
