// `dynamic` binds through Microsoft.CSharp, whose rules are interpreted expression trees.
foreach (dynamic value in new object[] { 2, 2.5, "two", new Box() })
{
    try { Console.WriteLine(value + 1); }
    catch (Microsoft.CSharp.RuntimeBinder.RuntimeBinderException e) { Console.WriteLine(e.Message); }
}
dynamic box = new Box();
box.Split(7, out int half, "of seven");
Console.WriteLine($"{half} {box.Label}");

class Box
{
    public string Label;
    public void Split(int whole, out int half, string label) => (half, Label) = (whole / 2, label);
}
