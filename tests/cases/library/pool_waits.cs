// Work items, registered waits and spin locks.
using System.Threading;
using System.Threading.Tasks;

var local = new AsyncLocal<string> { Value = "flowed" };
var done = new AutoResetEvent(false);
ThreadPool.UnsafeQueueUserWorkItem(new Item(() => Report($"item: {local.Value}")), preferLocal: false);
done.WaitOne();
Try("no item", () => ThreadPool.UnsafeQueueUserWorkItem((IThreadPoolWorkItem)null, false));

var signal = new AutoResetEvent(false);
RegisteredWaitHandle wait = ThreadPool.RegisterWaitForSingleObject(signal, Called, "repeating", Timeout.Infinite, executeOnlyOnce: false);
for (int i = 0; i < 2; i++) WaitHandle.SignalAndWait(signal, done);
var idle = new ManualResetEvent(false);
Show("unregistered", () => (wait.Unregister(idle), idle.WaitOne(Timeout.Infinite, exitContext: false), wait.Unregister(null)));
signal.Set();
Show("no longer consumed", () => (done.WaitOne(20), signal.WaitOne(0)));
ThreadPool.UnsafeRegisterWaitForSingleObject(signal, Called, "once", TimeSpan.FromMilliseconds(5), executeOnlyOnce: true);
done.WaitOne();
Show("only once", () => done.WaitOne(30));
Show("bad timeout", () => ThreadPool.RegisterWaitForSingleObject(signal, Called, null, -2, true));
Show("no handle", () => ThreadPool.RegisterWaitForSingleObject(null, Called, null, 1u, true));
Show("a full semaphore", () => WaitHandle.SignalAndWait(new Semaphore(1, 1), idle));
Show("a mutex with no name", () => (new Mutex(true, null, out bool isNew).WaitOne(0), isNew));
Show("apartment", () => (Thread.CurrentThread.GetApartmentState(), new Thread(() => { }).TrySetApartmentState(ApartmentState.STA)));

SpinLock tracked = new(), anonymous = new(enableThreadOwnerTracking: false);
Show("entered", () => (TryEnter(ref tracked, 0), tracked.IsHeld, tracked.IsHeldByCurrentThread));
Show("entered again", () => TryEnter(ref tracked, 0));
ThreadPool.QueueUserWorkItem(_ =>
{
    Try("left by another", () => tracked.Exit());
    Report($"tried by another: {TryEnter(ref tracked, 5)}");
});
done.WaitOne();
tracked.Exit();
Try("left twice", () => tracked.Exit());
Try("already taken", () => { bool taken = true; tracked.Enter(ref taken); });
Show("anonymous", () => (TryEnter(ref anonymous, 0), TryEnter(ref anonymous, 2), anonymous.IsThreadOwnerTrackingEnabled));
Show("its holder", () => anonymous.IsHeldByCurrentThread);
Task.Run(() => anonymous.Exit());
Show("released by a task", () => TryEnter(ref anonymous, Timeout.Infinite));

void Called(object state, bool timedOut) => Report($"{state}: {timedOut} {local.Value}");

void Report(string line)
{
    Console.WriteLine(line.TrimEnd());
    done.Set();
}

static bool TryEnter(ref SpinLock spinLock, int milliseconds)
{
    bool taken = false;
    spinLock.TryEnter(milliseconds, ref taken);
    return taken;
}

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}

static void Try(string label, Action act) => Show(label, () => { act(); return "done"; });

class Item(Action work) : IThreadPoolWorkItem
{
    public void Execute() => work();
}
