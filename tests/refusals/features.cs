// Reaching a feature that is left out on purpose gives an error that names it.
Func<object>[] uses =
[
    () => System.Text.RegularExpressions.Regex.IsMatch("a", "a"),
    () => System.Text.Json.JsonSerializer.Serialize(1),
    () => { System.Linq.Expressions.Expression<Func<int>> one = () => 1; return one; },
    () => Late.Length("text"),
    () => System.Reflection.Emit.OpCodes.Nop,
    () => System.Net.IPAddress.Parse("192.0.2.1"),
    () => { new System.Threading.Thread(() => { }).Start(); return 0; },
    () => Native.Absolute(-1),
    () => new System.Globalization.CultureInfo("fr-FR"),
    () => { System.Linq.Expressions.Expression<Func<string, int>> length = text => text.Length; return length; },
    () => Array.CreateInstance(typeof(int), [1], [1]),
    () => GC.AllocateArray<int>(1, pinned: true),
];
foreach (Func<object> use in uses)
{
    try { Console.WriteLine($"ran: {use()}"); }
    catch (Exception e) { Console.WriteLine(e.Message[(e.Message.LastIndexOf(": ") + 1)..].Trim()); }
}

static class Late
{
    public static object Length(dynamic value) => value.Length;
}

static class Native
{
    [System.Runtime.InteropServices.DllImport("libc", EntryPoint = "abs")]
    public static extern int Absolute(int value);
}
