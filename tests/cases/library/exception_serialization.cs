// Exceptions write their state to a SerializationInfo and are made again from it.
using System.Collections;
using System.Reflection;
using System.Runtime.Serialization;

#pragma warning disable SYSLIB0050, SYSLIB0051
Exception[] samples =
[
    new Exception("plain", new FormatException()) { HelpLink = "help", Source = "here", Data = { ["b"] = 1, ["a"] = 2 } },
    new ArgumentOutOfRangeException("count", 7, "too many"),
    new AggregateException("several", new IOException(), new IOException(null)),
    new ObjectDisposedException("thing"),
    new FileNotFoundException("gone", "a.txt"),
    new FileLoadException(),
    new BadImageFormatException("bad", "a.dll", new TimeoutException()),
    new MissingMethodException("Shape", "Area"),
    new TypeLoadException("no type"),
    new NotFiniteNumberException(1.5),
    new System.Security.SecurityException { Url = "somewhere" },
    new TargetException(),
    new System.Threading.Tasks.TaskCanceledException(),
    new System.Threading.SynchronizationLockException(),
    new System.Runtime.InteropServices.ExternalException("outside", 5),
    new Refused("no") { Code = 42 },
];
foreach (Exception sample in samples)
{
    var info = new SerializationInfo(sample.GetType(), new FormatterConverter());
    sample.GetObjectData(info, default);
    var names = new List<string>();
    foreach (SerializationEntry entry in info) names.Add($"{entry.Name}:{entry.ObjectType.Name}");
    Console.WriteLine(string.Join(" ", names.Skip(sample == samples[0] ? 0 : 12)));
    Exception copy = sample switch
    {
        Refused => new Refused(info),
        ArgumentOutOfRangeException => new RangeCopy(info),
        AggregateException => new AggregateCopy(info),
        FileNotFoundException => new FileCopy(info),
        MissingMethodException => new MethodCopy(info),
        _ => new PlainCopy(info),
    };
    Console.WriteLine(sample);
    Console.WriteLine($"{copy} | {copy.HResult:X} {copy.HelpLink} {copy.Source} {(copy as Refused)?.Code}");
    foreach (DictionaryEntry entry in copy.Data.Cast<DictionaryEntry>()) Console.WriteLine($"  {entry.Key}={entry.Value}");
}

var values = new SerializationInfo(typeof(Refused), new FormatterConverter());
values.AddValue("text", "12");
values.AddValue("number", 300);
values.AddValue("nothing", null);
Console.WriteLine($"{values.GetInt64("text")} {values.GetString("number")} {values.GetString("nothing") is null} {values.FullTypeName}");
Try(() => values.GetByte("number"));
Try(() => values.GetInt32("nothing"));
Try(() => values.GetInt32("absent"));
Try(() => values.AddValue("text", 1));
Try(() => _ = values.GetEnumerator().Current);
Try(() => new DataMemberAttribute { Order = -1 }.ToString());
var member = typeof(Level).GetField("High").GetCustomAttribute<EnumMemberAttribute>();
Console.WriteLine($"{member.Value} {member.IsValueSetExplicitly} {Level.High}");

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

[DataContract]
enum Level { [EnumMember(Value = "high")] High }

class PlainCopy(SerializationInfo info) : Exception(info, default(StreamingContext));
class RangeCopy(SerializationInfo info) : ArgumentOutOfRangeException(info, default(StreamingContext));
class AggregateCopy(SerializationInfo info) : AggregateException(info, default(StreamingContext));
class FileCopy(SerializationInfo info) : FileNotFoundException(info, default(StreamingContext));
class MethodCopy(SerializationInfo info) : MissingMethodException(info, default(StreamingContext));

class Refused : InvalidOperationException
{
    public int Code;

    public Refused(string message) : base(message) { }
    public Refused(SerializationInfo info) : base(info, default(StreamingContext)) => Code = info.GetInt32("Code");

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("Code", Code);
    }
}
