// A call site meets six classes of record, and seldom a seventh, while a program reads its settings. For the rest of the
// run it meets only the seventh.
using System.Diagnostics;

abstract class Record(int value)
{
    protected int Value { get; } = value;

    public abstract int Size(int version);
}

class Title(int value) : Record(value) { public override int Size(int version) => Value + 40; }
class Author(int value) : Record(value) { public override int Size(int version) => Value * 3 + version; }
class Palette(int value) : Record(value) { public override int Size(int version) => Value ^ version; }
class Font(int value) : Record(value) { public override int Size(int version) => version - Value; }
class Margin(int value) : Record(value) { public override int Size(int version) => Value & version; }
class Note(int value) : Record(value) { public override int Size(int version) => Value | version; }
class Row(int value) : Record(value) { public override int Size(int version) => Value + (version >> 3); }

static class Program
{
    const int Batch = 1_000, SettingBatches = 500, RowBatches = 3_000;

    static readonly Record[] Settings = Enumerable.Range(0, Batch).Select(Setting).ToArray();
    static readonly Record[] Rows = Enumerable.Range(0, Batch).Select(Record (i) => new Row(i)).ToArray();
    static long? settings;

    static Record Setting(int i) => (i % 6) switch
    {
        _ when i % 251 == 250 => new Row(i),
        0 => new Title(i),
        1 => new Author(i),
        2 => new Palette(i),
        3 => new Font(i),
        4 => new Margin(i),
        _ => new Note(i),
    };

    static long Total(Record[] records, int version)
    {
        long total = 0;
        foreach (Record record in records) total += record.Size(version);
        return total;
    }

    static long Sum(Record[] records, int versions)
    {
        long checksum = 0;
        for (int version = 0; version < versions; version++) checksum = checksum * 31 + Total(records, version);
        return checksum;
    }

    static long Round()
    {
        settings ??= Sum(Settings, SettingBatches);
        return settings.Value + Sum(Rows, RowBatches);
    }

    static int Main(string[] args)
    {
        int rounds = args.Length > 0 ? int.Parse(args[0]) : 1;
        long first = 0;
        for (int i = 0; i < rounds; i++)
        {
            long start = Stopwatch.GetTimestamp();
            long checksum = Round();
            long ticks = Stopwatch.GetTimestamp() - start;
            Console.Error.WriteLine("round " + ticks * 1_000_000 / Stopwatch.Frequency);
            if (i == 0) first = checksum;
            else if (checksum != first) return 1;
        }
        Console.WriteLine(first);
        return 0;
    }
}
