// Formatting, parsing and listing of enums of every size and sign.
foreach (Enum value in (Enum[])[Color.Green, (Color)9, (Color)(-3), Access.None, Access.Read | Access.Run, Access.ReadWrite | Access.Run,
    (Access)9, Tiny.Low, (Tiny)(-5), Wide.Top, Wide.Top | Wide.One, (Wide)0, (Color)3, Twin.B])
{
    Show("format", () => $"{value} {value:G} {value:F} {value:D} {value:X} {value.GetHashCode()} {value.GetTypeCode()}");
}
Show("bad format", () => Color.Red.ToString("Q"));
Show("aligned", () => $"[{Color.Red,6}] [{Color.Blue,-6:d}] " + string.Format("{0:x}", Tiny.High));
Show("Format", () => Enum.Format(typeof(Color), 2, "g"));
foreach (string text in (string[])["Red", " Blue ", "red", "2", "-7", "+1", "Red, Green", "Red,", "", " ", "1x", "99999999999", "1, 2",
    null])
{
    Show($"parse '{text}'", () => Enum.Parse<Color>(text));
    Show("  try", () => (Enum.TryParse(text, out Color exact), exact, Enum.TryParse(typeof(Color), text, true, out object any), any));
}
Show("parse small", () => Enum.Parse<Tiny>("200"));
Show("parse wide", () => Enum.Parse(typeof(Wide), "9223372036854775809"));
Show("parse negative", () => Enum.Parse<Wide>("-1"));
Show("parse other", () => Enum.Parse(typeof(int), "1"));
Show("values", () => (Text(Enum.GetValues<Tiny>()), Text(Enum.GetNames<Access>()), Enum.GetValues(typeof(Wide)).GetType()));
Show("underlying", () => (Text(Enum.GetValuesAsUnderlyingType<Tiny>()), Enum.GetUnderlyingType(typeof(Wide))));
Show("names", () => (Enum.GetName(Color.Blue), Enum.GetName((Color)8), Enum.GetName(typeof(Tiny), -100), Enum.GetName(typeof(Color), 1L)));
Show("name of text", () => Enum.GetName(typeof(Color), "Red"));
foreach (object value in (object[])[1, 7, "Red", "red", Color.Blue, 1L, Tiny.Low, 1.5, null])
    Show($"defined {value}", () => Enum.IsDefined(typeof(Color), value));
Show("ToObject", () => (Enum.ToObject(typeof(Tiny), 156), Enum.ToObject(typeof(Color), (object)(byte)2), Enum.ToObject(typeof(Wide), -1)));
Show("HasFlag", () => (Access.ReadWrite.HasFlag(Access.Read), Access.Read.HasFlag(Access.ReadWrite), Access.Read.HasFlag(Access.None)));
Show("HasFlag sizes", () => ((Wide.Top | Wide.One).HasFlag(Wide.Top), Wide.One.HasFlag(Wide.Top), Tiny.Low.HasFlag((Tiny)(-128))));
Show("HasFlag boxed", () => Array.ConvertAll<Enum, bool>([Access.Read, Access.Run], flag => Access.ReadWrite.HasFlag(flag)));
Show("HasFlag other", () => Access.Read.HasFlag(Color.Red));
Show("compare", () =>
    (Color.Red.CompareTo(Color.Blue), Math.Sign(Tiny.Low.CompareTo(Tiny.High)), Wide.Top.CompareTo(Wide.One), Color.Red.CompareTo(null)));
Show("compare other", () => Color.Red.CompareTo(1));
Show("equals", () => (Color.Green.Equals(Color.Green), Color.Green.Equals(1), Color.Green.Equals(Access.Read)));
Show("convert", () => (Convert.ToInt64(Tiny.Low), Convert.ToString(Color.Blue), Convert.ChangeType(Color.Blue, typeof(double))));
Show("sorted", () => new[] { Tiny.High, Tiny.Low, Tiny.Zero }.Order().ToArray());
Show("TryFormat", () =>
    (Enum.TryFormat(Color.Green, new char[5], out int fits), fits, Enum.TryFormat(Color.Green, new char[4], out int cut), cut));
Fails("null type", () => Enum.GetNames(null));

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {Text(compute())}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}: {e.Message} {e.InnerException?.GetType().Name}"); }
}

static void Fails(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: gave {Text(compute())}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
}

static string Text(object value) =>
    value is Array items ? $"[{string.Join("; ", items.Cast<object>().Select(Text))}]" : $"{value ?? "null"}";

enum Color { Red, Green, Blue }
enum Tiny : sbyte { Low = -100, Zero = 0, High = 100 }
enum Twin { A = 1, B = 1 }
[Flags] enum Access : byte { None, Read = 1, Write = 2, ReadWrite = 3, Run = 4 }
[Flags] enum Wide : ulong { One = 1, Top = 1UL << 63 }
