// A type has one copy, whether the base library's wins or .NET's does, and however it is named.
#define TRACE
using System.Buffers;
using System.Collections.Immutable;
using System.Collections.Specialized;
using System.Diagnostics;
using System.Reflection;

var address = new UriBuilder("https://example.org/a/../b c?x=1") { Port = 8443 }.Uri;
Console.WriteLine($"{address.AbsoluteUri} {new Uri(address, "d").PathAndQuery} {Uri.EscapeDataString("a&b")}");
Console.WriteLine(new ReadOnlySequence<char>("one two".AsMemory()).PositionOf(' ')?.GetInteger());

var source = new TraceSource("shop", SourceLevels.Warning);
source.Listeners.Add(new ConsoleTraceListener());
source.TraceEvent(TraceEventType.Error, 7, "kept");
source.TraceInformation("dropped");

// .NET's class, made of ours.
var headers = new NameValueCollection(StringComparer.OrdinalIgnoreCase) { { "A", "1" }, { "a", "2" } };
Console.WriteLine(headers["A"]);
Console.WriteLine(new[] { 3, 1, 2 }.AsQueryable().Where(number => number > 1).OrderBy(number => number).First());

ImmutableArray<int> shared = default;
Console.WriteLine($"{ImmutableInterlocked.InterlockedInitialize(ref shared, [1])} {ImmutableInterlocked.Update(ref shared, old => old.Add(2))} {shared.Length}");

Console.WriteLine(Type.GetType("System.Uri, System.Private.Uri") == typeof(Uri));
Console.WriteLine(Type.GetType("System.Uri, System.Runtime") == typeof(Uri));
Console.WriteLine(Assembly.Load("System.Collections.Specialized").GetType("System.Collections.Specialized.StringDictionary") == typeof(StringDictionary));
Console.WriteLine(typeof(NameValueCollection).Assembly.GetName().Name);
