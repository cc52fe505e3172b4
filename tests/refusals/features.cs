// Reaching a feature that is left out on purpose gives an error that names it.
Func<object>[] uses =
[
    () => System.Reflection.Emit.OpCodes.Nop,
    () => new System.Globalization.CultureInfo("fr-FR"),
    () => Array.CreateInstance(typeof(int), [1], [1]),
];
foreach (Func<object> use in uses)
{
    try { Console.WriteLine($"ran: {use()}"); }
    catch (Exception e) { Console.WriteLine(e.Message[(e.Message.LastIndexOf(": ") + 1)..].Trim()); }
}
