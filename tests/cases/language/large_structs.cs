// Structs of any size are values: as arguments, results, fields, statics, elements, boxes and type arguments.
using System.Reflection;
using System.Runtime.CompilerServices;

[InlineArray(5000)] struct Bins { long first; }
[InlineArray(1000)] struct Names { string first; }
struct Report { public int Id; public Names Names; public Bins Bins; }
class Archive { public Report Last; }
interface IRead { long Read(Bins bins); }
struct Reader : IRead { public Bins Own; public long Read(Bins bins) => bins[4999] + Own[0]; }

static class Program
{
    static Report shared;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Report Make(int id)
    {
        Report report = default;
        (report.Id, report.Names[999], report.Bins[4999]) = (id, "name " + id, id * 10);
        return report;
    }

    static string Show(Report report) => $"{report.Id} {report.Names[999]} {report.Bins[4999]}";
    static string Both(Names a, Names b) => (a[999] += "!") + b[999];
    static T Same<T>(T value) => value;
    static int Change(ref Report report) => report.Id = 99;
    static int Earlier(Report before, int after) => before.Id;

    static void Main()
    {
        Report report = Make(1), copy = report;
        report.Names[999] = "changed";
        Console.WriteLine($"{Show(report)}; {Show(copy)}; {Show(default)}; {Make(7).Id}");
        Console.WriteLine($"{Both(report.Names, report.Names)} {Earlier(report, Change(ref report))}");

        var archive = new Archive();
        var reports = new List<Report>();
        for (int id = 0; id < 40; id++)
        {
            archive.Last = shared = Same(Make(id));
            reports.Add(archive.Last);
        }
        GC.Collect();
        Console.WriteLine($"{Show(archive.Last)}; {Show(shared)}; {Show(reports[17])}");

        object boxed = copy;
        Report? maybe = copy, nothing = null;
        Console.WriteLine($"{Show((Report)boxed)}; {Show((Report)(object)maybe)}; {Show(((Report?)boxed).Value)}; {(object)nothing}");

        Reader reader = default;
        reader.Own[0] = 5;
        Func<Bins, long> read = ((IRead)reader).Read;
        Console.WriteLine(read(copy.Bins));

        Console.WriteLine(typeof(Program).GetMethod("Show", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, [boxed]));
    }
}
