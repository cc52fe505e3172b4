// FirstChanceException hears of each throw before any filter does, and of each rethrow.
var heard = new List<string>();
AppDomain.CurrentDomain.FirstChanceException += (_, e) => heard.Add(e.Exception.GetType().Name);

for (int turn = 0; turn < 100; turn++)
{
    heard.Clear();
    try
    {
        try { Console.Write(turn / Zero(turn)); }
        catch (DivideByZeroException) when (Filter()) { throw; }
    }
    catch (ArithmeticException) { }
    try { throw new FormatException(); }
    catch (FormatException) { }
}
Console.WriteLine(string.Join(" ", heard));

static int Zero(int turn) => turn / 1000;

bool Filter()
{
    heard.Add("filter");
    return true;
}
