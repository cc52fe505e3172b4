// A listener hears the events that it enables, with what the source's methods declare of them.
using System.Diagnostics.Tracing;

using var early = new EventSource("Shop.Early");
var first = new Printer("first");
using var shop = new Shop();
shop.Sold("unheard", 0);

first.EnableEvents(shop, EventLevel.Informational, Shop.Keywords.Sales, new Dictionary<string, string> { ["key"] = "value" });
Console.WriteLine($"{shop.IsEnabled()} {shop.IsEnabled(EventLevel.Verbose, 0)} {shop.IsEnabled(EventLevel.Error, Shop.Keywords.Stock)}");
Everything();

var second = new Printer("second");
second.EventSourceCreated += (_, created) => { if (created.EventSource == shop) Console.WriteLine("handler told of the shop"); };
second.EnableEvents(shop, EventLevel.LogAlways);
first.DisableEvents(shop);
Everything();

second.EnableEvents(early, EventLevel.Verbose);
early.Write("Bare");
early.Write("Visit", new EventSourceOptions { Level = EventLevel.Warning, Keywords = (EventKeywords)4, Opcode = EventOpcode.Send, Tags = (EventTags)2 },
    new { Name = "Ada", Age = 36, Home = new { City = "London" }, Days = new[] { 1, 2 } });
shop.EventCommandExecuted += (_, command) => Console.WriteLine($"handler got {command.Command}");
first.EnableEvents(shop, EventLevel.Error);
shop.Failed(DayOfWeek.Monday, 1.5, true);
second.Dispose();
Console.WriteLine($"{early.IsEnabled()} {shop.IsEnabled()} {shop.IsEnabled(EventLevel.Verbose, 0)}");
first.Dispose();
Console.WriteLine(shop.IsEnabled());

void Everything()
{
    shop.Sold("tea", 2);
    shop.Sold(null, 0);
    shop.Stocked(2, 3);
    shop.Failed(DayOfWeek.Friday, 0.5, false);
    shop.OrderStart();
    shop.OrderStop();
    shop.Raw("text", 7, new Guid(1, 2, 3, new byte[8]), true, [1, 2], DayOfWeek.Tuesday, DateTime.UnixEpoch);
}

[EventSource(Name = "Shop.Main")]
sealed class Shop : EventSource
{
    public static class Keywords
    {
        public const EventKeywords Sales = (EventKeywords)1, Stock = (EventKeywords)2;
    }

    [Event(1, Keywords = Keywords.Sales, Message = "Sold {0}", Version = 2)] public void Sold(string item, int count) => WriteEvent(1, item, count);
    [Event(2, Keywords = Keywords.Stock, Level = EventLevel.Verbose)] public void Stocked(int shelf, long count) => WriteEvent(2, shelf, count);
    [Event(3, Level = EventLevel.Error)] public void Failed(DayOfWeek day, double loss, bool again) => WriteEvent(3, day, loss, again);
    public void OrderStart() => WriteEvent(4);
    public void OrderStop() => WriteEvent(5);

    [Event(6)]
    public unsafe void Raw(string text, int number, Guid id, bool flag, byte[] bytes, DayOfWeek day, DateTime time)
    {
        int wideFlag = flag ? 1 : 0, length = bytes.Length;
        long fileTime = time.ToFileTimeUtc();
        fixed (char* chars = text)
        fixed (byte* content = bytes)
        {
            EventData* data = stackalloc EventData[]
            {
                At(chars, 2 * text.Length + 2), At(&number, 4), At(&id, 16), At(&wideFlag, 4), At(&length, 4), At(content, length), At(&day, 4), At(&fileTime, 8),
            };
            WriteEventCore(6, 8, data);
        }
    }

    protected override void OnEventCommand(EventCommandEventArgs command) =>
        Console.WriteLine($"{command.Command} [{string.Join(",", command.Arguments)}] {IsEnabled()}");

    static unsafe EventData At(void* address, int size) => new() { DataPointer = (nint)address, Size = size };
}

sealed class Printer(string name) : EventListener
{
    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name.StartsWith("Shop")) Console.WriteLine($"{name} sees {source.Name}");
        base.OnEventSourceCreated(source);
    }

    protected override void OnEventWritten(EventWrittenEventArgs e) => Console.WriteLine(
        $"{name}: {e.EventSource.Name} {e.EventId} {e.EventName} {e.Level} {(long)e.Keywords:x} {e.Opcode} {e.Task} {e.Tags} {e.Channel} v{e.Version} '{e.Message}' "
        + string.Join(" ", (e.PayloadNames ?? new List<string>().AsReadOnly()).Zip(e.Payload ?? new List<object>().AsReadOnly(), (key, value) => $"{key}={Show(value)}")));

    static string Show(object value) => value switch
    {
        null => "null",
        IDictionary<string, object> parts => $"{{{string.Join(",", parts.Select(part => $"{part.Key}={Show(part.Value)}"))}}}",
        Array items => $"{items.GetType().Name}[{string.Join(",", items.Cast<object>())}]",
        _ => $"{value.GetType().Name}:{value}",
    };
}
