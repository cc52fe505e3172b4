// An expression tree that assigns to an `in` parameter must not write through it: here that would put an int[] in a string[].
using static System.Linq.Expressions.Expression;

var parameter = Parameter(typeof(object).MakeByRefType());
Look look = Lambda<Look>(Assign(parameter, Constant(new int[1], typeof(object))), parameter).Compile();
ReadOnlySpan<object> names = new[] { "kept" };
look(in names[0]);
Console.WriteLine(names[0]);

delegate void Look(in object value);
