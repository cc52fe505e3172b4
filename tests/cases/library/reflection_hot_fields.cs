// A field that reflection uses often is reached another way. Each line must be the same at every use.

using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;

enum Level : short { Low, High }
struct Label { public string Text; public int Width; }
[StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] public int Whole; [FieldOffset(0)] public byte Low; }

class Item
{
    public static int Made;
    public static Label Banner;
    public static readonly string Fixed = "fixed";
    [ThreadStatic] public static string Note;

    public long Count;
    public Level Level;
    public int? Limit;
    public Label Label;
    public IComparable Key;
    readonly int id = 1;

    public int Id => id;
}

class Heir : Item { }

static class Early
{
    public static readonly int Value;

    // It may be written only until this ends.
    static Early()
    {
        FieldInfo value = typeof(Early).GetField("Value");
        for (int i = 0; i < 260; i++) value.SetValue(null, (int)value.GetValue(null) + 1);
    }
}

static class Program
{
    static FieldInfo Field(string name) =>
        typeof(Item).GetField(name, BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance);

    static string Outcome(Func<object> attempt)
    {
        try { return attempt() is { } result ? $"{result.GetType().Name} {result}" : "null"; }
        catch (Exception error) { return error.GetType().Name; }
    }

    static object Stored(FieldInfo field, object target, object value)
    {
        field.SetValue(target, value);
        return field.GetValue(target);
    }

    static void Main()
    {
        Item item = new(), heir = new Heir();
        FieldInfo count = Field("Count"), level = Field("Level"), limit = Field("Limit"), label = Field("Label"), key = Field("Key"), id = Field("id");
        FieldInfo made = Field("Made"), banner = Field("Banner"), note = Field("Note"), fixedText = Field("Fixed");
        FieldInfo width = typeof(Label).GetField("Width"), low = typeof(Union).GetField("Low"), early = typeof(Early).GetField("Value");
        Func<object>[] attempts =
        [
            () => Stored(count, item, 1L << 40),
            () => Stored(count, heir, 7),
            () => Stored(count, item, null),
            () => Stored(count, item, 1.5),
            () => Stored(count, null, 1L),
            () => Stored(count, "no item", 1L),
            () => count.GetValue(null),
            () => count.GetValue("no item"),
            () => { item.Count = 1; count.SetValue(item, 2L); long seen = item.Count; item.Count = 3; return $"{seen} {count.GetValue(item)}"; },
            () => $"{Stored(level, item, Level.High)} {Stored(level, item, (short)0)}",
            () => $"{Stored(limit, item, 4)} {Stored(limit, item, null) is null}",
            () => { item.Label.Width = 1; label.SetValue(item, new Label { Text = new string('a', 2), Width = 2 }); return item.Label.Text + item.Label.Width; },
            () => $"{Stored(key, item, 5)} {Stored(key, item, "five")}",
            () => Stored(key, item, new object()),
            () => $"{Stored(id, heir, 9)} {heir.Id}",
            () => { object boxed = new Label { Width = 1 }; width.SetValue(boxed, 8); return ((Label)boxed).Width; },
            () => { object boxed = new Union { Whole = 256 }; low.SetValue(boxed, (byte)1); return ((Union)boxed).Whole; },
            () => { made.SetValue(item, 1); int seen = Item.Made; Item.Made = 2; return $"{seen} {made.GetValue(null)}"; },
            () => { banner.SetValue(null, new Label { Text = new string('b', 2) }); return Item.Banner.Text + ((Label)banner.GetValue(null)).Text; },
            () => Stored(note, null, "mine"),
            () => fixedText.GetValue(null),
            () => Stored(fixedText, null, "changed"),
            () => early.GetValue(null),
            () => Stored(early, null, 0),
        ];
        HashSet<string>[] seen = [.. attempts.Select(_ => new HashSet<string>())];
        for (int round = 0; round < 260; round++)
        {
            for (int i = 0; i < attempts.Length; i++) seen[i].Add(Outcome(attempts[i]));
        }
        foreach (HashSet<string> outcomes in seen) Console.WriteLine(string.Join(" | ", outcomes));

        var other = new Thread(() => Console.WriteLine($"{note.GetValue(null) is null} {Stored(note, null, "theirs")}"));
        other.Start();
        other.Join();
        Console.WriteLine(note.GetValue(null));
    }
}
