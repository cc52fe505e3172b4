// Ordinary uses of each assembly that confined code may be given, above all those that reflect on their own internals.
using System;
using System.Buffers;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.Dynamic;
using System.IO;
using System.IO.Pipelines;
using System.Linq;
using System.Linq.Expressions;
using System.Numerics;
using System.Runtime.Intrinsics;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using System.Threading.Channels;

Show("regex", () => Regex.Replace("ab12 cd345", @"(?<word>[a-z]+)(\d+)", "$1${word}"));
Show("regex options", () => Regex.Count("aAa", "a", RegexOptions.Compiled | RegexOptions.IgnoreCase) + Regex.Match("xaab", "a+b", RegexOptions.NonBacktracking).Value);

var options = new JsonSerializerOptions { IncludeFields = true, Converters = { new JsonStringEnumConverter() } };
var order = new Order(7, "tea", Size.Large, 2.5m, [new Line { Count = 2 }], new() { ["a"] = [1, 2] }, (1, "one"));
Show("json out", () => JsonSerializer.Serialize(order, options));
Show("json in", () => JsonSerializer.Deserialize<Order>(JsonSerializer.Serialize(order, options), options).Lines[0].Count);
Show("json by type", () => JsonSerializer.Serialize(new object[] { Size.Small, (int?)3, new Line(), new Memory<int>([1]), KeyValuePair.Create(1, 2) }));
Show("json collections", () => RoundTrip<Queue<int>>("[1]") + RoundTrip<ConcurrentQueue<long>>("[2]") + RoundTrip<ArrayList>("[3]")
    + RoundTrip<IReadOnlyDictionary<Size, int?>>("""{"Large":null}""") + RoundTrip<Stack<Uri>>("""["urn:b"]"""));
Show("json stream", () =>
{
    var stream = new MemoryStream();
    JsonSerializer.SerializeAsync(stream, AsyncEnumerable.Range(1, 2)).Wait();
    return System.Text.Encoding.UTF8.GetString(stream.ToArray());
});
Show("json attributes", () => RoundTrip<Shape>("""{"$type":"square","Size":"Large","Other":"Small","Extra":1}"""));
Show("json unsupported", () => JsonSerializer.Serialize(new { Kind = typeof(int) }));
Show("json contract", () => JsonSerializerOptions.Default.GetTypeInfo(typeof(Line)).Properties[0].Name
    + System.Text.Json.Serialization.Metadata.JsonTypeInfo.CreateJsonTypeInfo(typeof(Line), options).CreateJsonPropertyInfo(typeof(Guid), "id").Name);
Show("json nodes", () => JsonNode.Parse("""{"a":[1,{"b":true}]}""")["a"][1].ToJsonString() + JsonDocument.Parse("[4]").RootElement[0]);
Show("json often", () => Enumerable.Range(0, 300).Sum(i => JsonSerializer.Deserialize<Line>("""{"Count":1}""").Count));
Show("encoders", () => HtmlEncoder.Default.Encode("<é>") + JavaScriptEncoder.UnsafeRelaxedJsonEscaping.Encode("<\">"));

ParameterExpression x = Expression.Parameter(typeof(int), "x");
Show("tree", () => ((Expression<Func<string, int, string>>)((s, n) => s.Substring(n) + new Line { Count = n }.Count)).Compile()("abc", 1));
Show("tree without a type", () => Expression.Lambda(Expression.Multiply(x, x), x).Compile().DynamicInvoke(6));
Show("tree of four", () => ((Expression<Func<int, int, int, int, int>>)((a, b, c, d) => a + b + c + d)).Compile()(1, 2, 3, 4));
Show("tree in a tree", () => ((Expression<Func<int, int>>)(n => new[] { 1, 2 }.Select(i => i * n).AsQueryable().Sum(i => i + n))).Compile()(3));
Show("query", () => string.Join(",", new[] { 3, 1, 2 }.AsQueryable().Where(i => i > 1).OrderBy(i => i).Select(i => i * 2)));

Show("dynamic", () => { dynamic text = "abc", line = new Line(); line.Count = 4; return text.Substring(1) + (line.Count + 1); });
Show("expando", () => { dynamic bag = new ExpandoObject(); bag.Twice = (Func<int, int>)(i => 2 * i); return bag.Twice(4); });
Show("dynamic object", () => ((dynamic)new Echo()).Anything);
Show("dynamic on the framework", () => ((dynamic)new Regex("b+")).Match("abbc").Value);

Show("vectors", () => (Vector128.Create(1, 2, 3, 4) * Vector128.Create<int>([2, 2, 2, 2])).ToString() + Vector.Sum(Vector<int>.One) / Vector<int>.Count);
Show("uri", () => new Uri(new Uri("https://example.org/a/b"), "../c?d=1").PathAndQuery);
Show("sequence", () => { var reader = new SequenceReader<byte>(new ReadOnlySequence<byte>([0, 1])); return reader.TryReadBigEndian(out short value) ? value : -1; });
Show("collections", () => CollectionsUtil.CreateCaseInsensitiveHashtable(new Hashtable { ["K"] = "a" })["k"] + new NameValueCollection { { "k", "1" }, { "k", "2" } }["k"]);
Show("observable", () => { var items = new ObservableCollection<int>(); object seen = null; items.CollectionChanged += (_, e) => seen = e.Action; items.Add(1); return seen; });
Show("channel", () => { var channel = Channel.CreateBounded<int>(1); channel.Writer.TryWrite(5); return channel.Reader.ReadAsync().Result; });
Show("pipe", () => PipeReader.Create(new MemoryStream([1, 2, 3])).ReadAsync().Result.Buffer.Length);
Show("async query", () => AsyncEnumerable.Range(1, 4).Where(i => i > 2).SumAsync().Result);

static string RoundTrip<T>(string json) => JsonSerializer.Serialize(JsonSerializer.Deserialize<T>(json));

static void Show(string name, Func<object> use)
{
    try { Console.WriteLine($"{name}: {use()}"); }
    catch (NotSupportedException) when (name == "json unsupported") { Console.WriteLine($"{name}: refused"); }
}

public enum Size { Small, Large }
public record Order(int Id, string Name, Size Size, decimal? Price, List<Line> Lines, Dictionary<string, int[]> Tags, (int, string) Pair);
public class Line { public int Count { get; set; } }

[JsonDerivedType(typeof(Square), "square")]
public class Shape;

public class Square : Shape
{
    [JsonConverter(typeof(JsonStringEnumConverter))] public Size Size { get; set; }
    [JsonConverter(typeof(JsonStringEnumConverter<Size>))] public Size? Other { get; set; }
    [JsonExtensionData] public Dictionary<string, object> Rest { get; set; }
}

public class Echo : DynamicObject
{
    public override bool TryGetMember(GetMemberBinder binder, out object result) => (result = binder.Name) is not null;
}
