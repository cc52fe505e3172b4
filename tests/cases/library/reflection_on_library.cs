// What serializers and query providers ask of the base library's types.
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;

Type[] types =
[
    typeof(object), typeof(string), typeof(int), typeof(double), typeof(decimal), typeof(DateTime), typeof(TimeSpan), typeof(Guid), typeof(int?),
    typeof(List<int>), typeof(Dictionary<string, int>), typeof(KeyValuePair<int, int>), typeof((int, int)), typeof(BigInteger),
    typeof(Exception), typeof(IOException), typeof(DayOfWeek), typeof(DateOnly), typeof(Half), typeof(MemoryStream), typeof(Random),
];
foreach (Type type in types) Show(type.Name, () => (type.IsSerializable, type.IsDefined(typeof(SerializableAttribute), false)));

Show("class of extensions", () => typeof(Enumerable).IsDefined(typeof(ExtensionAttribute), false));
foreach (string name in new[] { "Where", "Sum", "Range" })
{
    Show(name, () => typeof(Enumerable).GetMethods().Where(method => method.Name == name)
        .All(method => method.IsDefined(typeof(ExtensionAttribute), false)));
}

foreach (Type type in new[] { typeof(Span<int>), typeof(ReadOnlySpan<>), typeof(Span<int>.Enumerator), typeof(Memory<int>), typeof(Own) })
{
    Show($"{type.Name} is marked", () => type.GetCustomAttributes(false).Count(attribute => attribute is IsByRefLikeAttribute));
}

foreach (Type type in new[] { typeof(ImmutableList<int>), typeof(ImmutableArray<int>.Builder[]), typeof(FrozenSet<>), typeof(List<IImmutableSet<int>>) })
{
    Show(type.AssemblyQualifiedName, () => (Type.GetType(type.AssemblyQualifiedName) == type, type.Module.Assembly == type.Assembly));
    Show("by its name", () => (Assembly.Load(type.Assembly.FullName) == type.Assembly, type.Assembly.GetExportedTypes().Contains(typeof(int))));
}

Array pointers = Array.CreateInstance(typeof(int).MakePointerType(), 1);
Show("get a pointer", () => pointers.GetValue(0));
Show("set a pointer", () => { pointers.SetValue(null, 0); return "done"; });
Show("enumerate pointers", () => pointers.Cast<object>().First());
foreach (Type type in new[] { typeof(BigInteger), typeof(Enumerable), new[] { 1 }.Select(x => x).GetType() })
    Show("attributes", () => type.GetCustomAttributes(true).All(attribute => attribute.GetType().Namespace.StartsWith("System")));

static void Show(string title, Func<object> query)
{
    try { Console.WriteLine($"{title}: {query()}"); }
    catch (Exception e) { Console.WriteLine($"{title}: {e.GetType().Name}"); }
}

ref struct Own;
