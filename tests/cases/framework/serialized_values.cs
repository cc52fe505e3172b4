// The framework's serializers and converters on the base library's values.
using System.Collections.Immutable;
using System.ComponentModel;
using System.Drawing;
using System.Text.Json;

RoundTrip(ImmutableArray.Create(1, 2));
RoundTrip(ImmutableList.Create("a", "b"));
RoundTrip(ImmutableHashSet.Create(1));
RoundTrip(ImmutableSortedSet.Create(2, 1));
RoundTrip(ImmutableQueue.Create(1, 2));
RoundTrip(ImmutableStack.Create(1, 2));
RoundTrip(ImmutableDictionary<string, int>.Empty.Add("a", 1));
RoundTrip(ImmutableSortedDictionary<int, string>.Empty.Add(2, "b").Add(1, "a"));
RoundTrip<IImmutableList<int>>([1, 2]);
RoundTrip<IImmutableDictionary<string, int>>(ImmutableDictionary<string, int>.Empty.Add("a", 1));
RoundTrip(new Rectangle(1, 2, 3, 4));

foreach (object shape in new object[] { new Point(1, 2), new Size(3, 4), new SizeF(0.5f, 6), new Rectangle(1, 2, 3, 4) })
{
    TypeConverter converter = TypeDescriptor.GetConverter(shape.GetType());
    string text = converter.ConvertToInvariantString(shape);
    Console.WriteLine($"{converter.GetType().Name}: {text} is {converter.ConvertFromInvariantString(text)}");
}

static void RoundTrip<T>(T value)
{
    string text = JsonSerializer.Serialize(value);
    T copy = JsonSerializer.Deserialize<T>(text);
    Console.WriteLine($"{text} is {copy.GetType().Name} {JsonSerializer.Serialize(copy)}");
}
