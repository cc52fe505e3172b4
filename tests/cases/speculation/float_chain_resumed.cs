// Compiled code is left in the middle of a chain of double operations, and the interpreter finishes the chain.
var cell = new Cell { Weight = 1.5 };
var values = new double[] { 0.25, 0.5, 0.75, 1.25 };
double total = 0;
for (int turn = 0; turn < 20_000; turn++)
{
    total += Chain(cell, values, turn, total * 1e-6);
    total += Joined(turn * 0.5, turn % 3 == 0) + Caught(values, turn % 50 == 49 ? 9 : turn & 3, turn);
}
Console.WriteLine(total.ToString("R"));
Console.WriteLine(cell.Last.ToString("R"));

static double Chain(Cell cell, double[] values, int turn, double seed)
{
    double scaled = seed * cell.Weight;
    // The first turn that gets here has never been compiled.
    if (turn > 15_000) return scaled * scaled - cell.Half / values[turn & 3];
    double mixed = Math.Sqrt(scaled + values[turn & 3]) * cell.Half + cell.Twice(scaled);
    cell.Last = mixed - scaled;
    return mixed / values[(turn + 1) & 3];
}

static double Joined(double x, bool swaps)
{
    double a = x * x, b = x + a;
    if (swaps) a = b - x;
    b = x;
    return a * b + b;
}

static double Caught(double[] values, int index, double x)
{
    double y = x * 0.5;
    try { y = y * values[index]; }
    catch (IndexOutOfRangeException) { return y + y; }
    return y - x;
}

class Cell
{
    public double Weight, Last;
    public double Half => Weight * 0.5;
    public double Twice(double x) => x + x;
}
