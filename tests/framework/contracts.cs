// The data contract serializers go by private fields. With an argument, it tries a type whose fields are not .NET's.
using System.Collections;
using System.Drawing;
using System.Numerics;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Text;

object[] values = args.Length > 0 ? [new Queue<int>([1])] :
[
    KeyValuePair.Create("a", 1), new DictionaryEntry("a", 1), Tuple.Create(1, "a"), Tuple.Create(1, 2, 3, 4, 5, 6, 7, 8),
    new Version(1, 2), new Complex(1, 2), new Point(1, 2), new PointF(1, 2), new Size(1, 2), new SizeF(1, 2),
    new Rectangle(1, 2, 3, 4), new RectangleF(1, 2, 3, 4),
    new Order { Counts = new() { ["tea"] = 2 }, Days = [DayOfWeek.Monday], Price = 1.5m, Wait = TimeSpan.FromHours(1), Pair = (1, "a") },
];
foreach (object value in values)
{
    foreach (XmlObjectSerializer serializer in new XmlObjectSerializer[]
        { new DataContractSerializer(value.GetType()), new DataContractJsonSerializer(value.GetType()) })
    {
        var stream = new MemoryStream();
        serializer.WriteObject(stream, value);
        stream.Position = 0;
        Console.WriteLine($"{Encoding.UTF8.GetString(stream.ToArray())} {serializer.ReadObject(stream)}");
    }
}

[DataContract]
class Order
{
    [DataMember] public Dictionary<string, int> Counts;
    [DataMember] public List<DayOfWeek> Days;
    [DataMember] public decimal? Price { get; set; }
    [DataMember] public TimeSpan Wait;
    [DataMember] public (int, string) Pair;
    [DataMember] DateTimeOffset placed = DateTimeOffset.UnixEpoch;

    public override string ToString() => $"{Counts["tea"]} {Days[0]} {Price} {Wait} {Pair} {placed.Year}";
}
