// Sources and counters that nothing listens to.
using System.Diagnostics.Tracing;

var shop = new Shop();
shop.Sold("tea", 2);
shop.Write("loose", new { Price = 3 });
Show("named by an attribute", () => (shop, shop.Settings, shop.IsEnabled(), shop.IsEnabled(EventLevel.LogAlways, EventKeywords.All)));
Show("named by its class", () => (new Plain(), EventSource.GetName(typeof(Plain))));
Show("declared identity", () => EventSource.GetGuid(typeof(Declared)));
var loose = new EventSource("Loose-Source", EventSourceSettings.Default, "colour", "red");
Show("named by a string", () => (loose, loose.Settings, loose.GetTrait("colour"), loose.GetTrait("red"), loose.ConstructionException));
Show("no name", () => new EventSource(null));
Show("two formats", () => new EventSource("Two", EventSourceSettings.EtwManifestEventFormat | EventSourceSettings.EtwSelfDescribingEventFormat));
Show("half a trait", () => new EventSource("Half", EventSourceSettings.Default, "colour").ConstructionException.GetType());
Try("a listener's command", () => EventSource.SendCommand(shop, EventCommand.Enable, null));
shop.EventCommandExecuted += (sender, command) =>
{
    Try($"executed with {command.Arguments.Count} arguments", () => command.EnableEvent(1));
    throw new Exception("unheard");
};
Try("another command", () => EventSource.SendCommand(shop, (EventCommand)5, null));
Show("listed", () => EventSource.GetSources().Contains(loose));
loose.Dispose();
Show("listed once disposed", () => EventSource.GetSources().Contains(loose));
EventSource.SetCurrentThreadActivityId(shop.Guid, out Guid earlier);
Show("activity", () => (earlier, EventSource.CurrentThreadActivityId == shop.Guid));

var total = new IncrementingEventCounter("total", shop) { DisplayName = "Total" };
total.Increment();
total.Increment(2.5);
Show("counters", () => (total, total.DisplayName, new EventCounter("each", shop)));
Show("polled", () => (new PollingCounter("now", shop, () => throw new Exception()), new IncrementingPollingCounter("rate", shop, () => 1)));
Show("no source", () => new EventCounter("each", null));

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}

static void Try(string label, Action act) => Show(label, () => { act(); return "done"; });

[EventSource(Name = "Example-Shop")]
sealed class Shop : EventSource
{
    [Event(1, Level = EventLevel.Verbose)]
    public void Sold(string item, int count) => WriteEvent(1, item, count);

    protected override void OnEventCommand(EventCommandEventArgs command) => Console.WriteLine(command.Command);
}

sealed class Plain : EventSource;

[EventSource(Guid = "01234567-89ab-cdef-0123-456789abcdef")]
sealed class Declared : EventSource;
