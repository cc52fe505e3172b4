// Clocks that a program supplies, and named time zones. The zones come from a database that the program writes itself.
using System.Text;
using System.Threading;
using System.Threading.Tasks;

string database = Directory.CreateTempSubdirectory().FullName;
Environment.SetEnvironmentVariable("TZDIR", database);
WriteZone("North", "EST", -5 * 3600, "EST5EDT,M3.2.0,M11.1.0");
WriteZone("South", "AEST", 10 * 3600, "AEST-10AEDT,M10.1.0,M4.1.0/3");
WriteZone("Fixed", "IST", 19800, "IST-5:30");
foreach (string id in new[] { "North", "South", "Fixed" })
{
    TimeZoneInfo zone = TimeZoneInfo.FindSystemTimeZoneById(id);
    Show(() => (zone.Id, zone == TimeZoneInfo.FindSystemTimeZoneById(id)));
    foreach (string text in "2024-01-15T12:00 2024-07-15T12:00 2024-03-10T02:30 2024-11-03T01:30 2024-04-07T02:30 2024-10-06T02:30".Split())
    {
        DateTime clock = DateTime.Parse(text), utc = DateTime.SpecifyKind(clock, DateTimeKind.Utc);
        Show(() => (text, zone.GetUtcOffset(clock), zone.IsInvalidTime(clock), zone.IsAmbiguousTime(clock), zone.GetUtcOffset(utc)));
        Show(() => (TimeZoneInfo.ConvertTimeToUtc(clock, zone).ToString("o"), TimeZoneInfo.ConvertTimeFromUtc(utc, zone).ToString("o")));
        if (zone.IsAmbiguousTime(clock)) Show(() => string.Join(" ", zone.GetAmbiguousTimeOffsets(clock)));
    }
}
TimeZoneInfo north = TimeZoneInfo.FindSystemTimeZoneById("North");
var summer = new DateTime(2024, 7, 1);
Show(() => (north.IsDaylightSavingTime(summer), north.IsDaylightSavingTime(summer.AddMonths(6))));
Show(() => TimeZoneInfo.ConvertTimeBySystemTimeZoneId(summer, "North", "South"));
Show(() => TimeZoneInfo.ConvertTimeBySystemTimeZoneId(new DateTimeOffset(summer, TimeSpan.Zero), "Fixed"));
Show(() => TimeZoneInfo.ConvertTimeToUtc(DateTime.SpecifyKind(summer, DateTimeKind.Utc), north));
Show(() => north.GetAmbiguousTimeOffsets(summer));
Show(() => TimeZoneInfo.FindSystemTimeZoneById("Mars/Olympus"));
Show(() => TimeZoneInfo.TryFindSystemTimeZoneById("Mars/Olympus", out _));
Directory.Delete(database, recursive: true);

var manual = new ManualClock(north);
long start = manual.GetTimestamp();
Task delay = Task.Delay(TimeSpan.FromHours(1), manual);
Task<int> limited = new TaskCompletionSource<int>().Task.WaitAsync(TimeSpan.FromHours(2), manual);
using var source = new CancellationTokenSource(TimeSpan.FromHours(3), manual);
using var periodic = new PeriodicTimer(TimeSpan.FromHours(4), manual);
Task<bool> tick = periodic.WaitForNextTickAsync().AsTask();
for (int hour = 0; hour < 4; hour++)
{
    manual.Advance(TimeSpan.FromHours(1));
    Show(() => (manual.GetLocalNow(), manual.GetElapsedTime(start), delay.Status, limited.Status, source.IsCancellationRequested));
}
Console.WriteLine(await tick);
Show(() => limited.GetAwaiter().GetResult());
Show(() => Task.Delay(TimeSpan.Zero, null));
await Task.Delay(TimeSpan.FromMilliseconds(1), TimeProvider.System);
Show(() => (TimeProvider.System.GetUtcNow().Offset, TimeProvider.System.GetElapsedTime(0, TimeProvider.System.TimestampFrequency)));

static void Show(Func<object> get)
{
    try { Console.WriteLine(get()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

// A TZif file with one transition, in the winter of 1970, after which `rule` holds.
void WriteZone(string id, string name, int offset, string rule)
{
    int winter = offset < 0 ? 0 : 151 * 86400;
    byte[] Word(int value) => [.. BitConverter.GetBytes(value).Reverse()];
    byte[] Part(byte[] highTime) =>
    [
        .. "TZif2"u8, .. new byte[15 + 12], .. Word(1), .. Word(1), .. Word(name.Length + 1),
        .. highTime, .. Word(winter), 0, .. Word(offset), 0, 0, .. Encoding.ASCII.GetBytes(name), 0,
    ];
    File.WriteAllBytes(Path.Combine(database, id), [.. Part([]), .. Part(Word(0)), .. Encoding.ASCII.GetBytes($"\n{rule}\n")]);
}

class ManualClock(TimeZoneInfo zone) : TimeProvider
{
    readonly List<Alarm> alarms = [];
    DateTimeOffset now = new(2024, 3, 10, 4, 30, 0, TimeSpan.Zero);

    public override TimeZoneInfo LocalTimeZone => zone;
    public override long TimestampFrequency => 1000;
    public override DateTimeOffset GetUtcNow() => now;
    public override long GetTimestamp() => now.ToUnixTimeMilliseconds();

    public override ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
    {
        alarms.Add(new Alarm(this, () => callback(state)));
        alarms[^1].Change(dueTime, period);
        return alarms[^1];
    }

    public void Advance(TimeSpan step)
    {
        now += step;
        foreach (Alarm alarm in alarms.Where(alarm => alarm.Due == now).ToArray()) alarm.Ring();
    }

    record Alarm(ManualClock Clock, Action Ring) : ITimer
    {
        public DateTimeOffset? Due;

        public bool Change(TimeSpan dueTime, TimeSpan period) => (Due = dueTime < TimeSpan.Zero ? null : Clock.now + dueTime) != null;
        public void Dispose() => Due = null;
        public ValueTask DisposeAsync() => default;
    }
}
