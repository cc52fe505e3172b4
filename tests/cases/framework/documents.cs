// System.Text.Json and XML come from .NET's own assemblies.
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Xml.Linq;

var order = new Order(7, new DateOnly(2024, 2, 29), [new("nut <M4>", 0.25m), new("écrou", null)]);
string json = JsonSerializer.Serialize(order, JsonSerializerOptions.Web);
Console.WriteLine(json);
Console.WriteLine(JsonSerializer.Deserialize<Order>(json, JsonSerializerOptions.Web).Lines.SequenceEqual(order.Lines));
Console.WriteLine(JsonNode.Parse(json)["lines"][0]["price"].GetValue<double>());
try { JsonSerializer.Deserialize<Order>("""{"Number": "x"}"""); }
catch (JsonException e) { Console.WriteLine(e.Path); }

var lists = JsonSerializer.Deserialize<System.Collections.Immutable.ImmutableDictionary<string, System.Collections.Immutable.ImmutableArray<int>>>("""{"a": [1, 2]}""");
Console.WriteLine($"{lists["a"].Length} {JsonSerializer.Deserialize<System.Collections.Stack>("[1, 2, 3]").Count}");

var xml = new XElement("order", order.Lines.Select(line => new XElement("line", new XAttribute("price", line.Price ?? 0), line.Name)));
Console.WriteLine(xml);
Console.WriteLine(XDocument.Parse(xml.ToString()).Descendants("line").Sum(line => (decimal)line.Attribute("price")));

record Line(string Name, decimal? Price);
record Order(int Number, DateOnly Placed, List<Line> Lines);
