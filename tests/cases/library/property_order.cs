// Serializers and templates write a value's properties in the order that reflection gives.
using System.ComponentModel;
using System.Diagnostics;
using System.Drawing;
using System.Numerics;
using System.Reflection;
using System.Text;

Type[] types =
[
    typeof(DateTime), typeof(DateTimeOffset), typeof(DateOnly), typeof(TimeOnly), typeof(TimeSpan), typeof(TimeZoneInfo), typeof(Stopwatch),
    typeof(Guid), typeof(Version), typeof(Rune), typeof(Index), typeof(Range), typeof(OperatingSystem),
    typeof(KeyValuePair<int, int>), typeof(Tuple<int, int>), typeof(BigInteger), typeof(Complex), typeof(Matrix3x2), typeof(Matrix4x4),
    typeof(Point), typeof(PointF), typeof(Size), typeof(SizeF), typeof(Rectangle), typeof(RectangleF),
    typeof(FileInfo), typeof(DirectoryInfo),
    typeof(Exception), typeof(AggregateException), typeof(ArgumentException), typeof(ArgumentOutOfRangeException), typeof(ObjectDisposedException),
    typeof(FileNotFoundException), typeof(FileLoadException), typeof(BadImageFormatException), typeof(TypeLoadException),
];
foreach (Type type in types)
{
    PropertyInfo[] properties = type.GetProperties(BindingFlags.Public | BindingFlags.Instance);
    Console.WriteLine($"{type.Name}: {string.Join(' ', properties.Select(Describe))}");
    if (type.GetCustomAttribute<TypeConverterAttribute>() is { } converter) Console.WriteLine($"  {converter.ConverterTypeName}");
}

static string Describe(PropertyInfo property) =>
    property.GetCustomAttribute<BrowsableAttribute>() is { Browsable: false } ? $"({property.Name})" : property.Name;
