// An expression tree is interpreted, and still becomes a delegate of any type.
using System.Linq.Expressions;
using static System.Linq.Expressions.Expression;

Expression<Func<int, double, string, decimal?, string>> join = (a, b, c, d) => c + (a * b + (double)(d ?? 0));
Console.WriteLine($"{join}: {join.Compile()(2, 1.5, "=", 4m)} {join.Compile()(1, 1, null, null)}");

ParameterExpression total = Parameter(typeof(long).MakeByRefType()), label = Parameter(typeof(string).MakeByRefType());
ParameterExpression day = Parameter(typeof(DayOfWeek));
Tally tally = Lambda<Tally>(Block(AddAssign(total, Convert(day, typeof(long))), Assign(label, Constant("set"))), total, label, day).Compile();
long sum = 0;
string text = null;
for (int i = 0; i < 50; i++) tally(ref sum, out text, DayOfWeek.Friday);
Console.WriteLine($"{sum} {text}");

Expression<Func<int, int, int, int>> divide = (a, b, c) => a / (b - c);
try { divide.Compile()(1, 2, 2); }
catch (DivideByZeroException) { Console.WriteLine("thrown through the delegate"); }

Tally failing = Lambda<Tally>(Block(AddAssign(total, Constant(1L)), Assign(label, Constant("failed")), Throw(New(typeof(IOException)))),
    total, label, day).Compile();
for (int i = 0; i < 50; i++)
{
    try { failing(ref sum, out text, DayOfWeek.Friday); }
    catch (IOException) { }
}
Console.WriteLine($"{sum} {text}");

delegate void Tally(ref long total, out string label, DayOfWeek day);
