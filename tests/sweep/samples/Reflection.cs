namespace Sweep;

public static partial class Samples
{
    public static Type AnyType(Dice dice) => dice.Pick(typeof(int), typeof(string), typeof(object), typeof(double), typeof(long), typeof(byte),
        typeof(DayOfWeek), typeof(DayOfWeek), typeof(AttributeTargets), typeof(int?), typeof(int[]), typeof(decimal), typeof(void));

    public static Enum Day(DayOfWeek day) => day;
    public static Enum Targets(AttributeTargets targets) => targets;
    public static ValueType BoxedInteger(int value) => value;
    public static Delegate AnyAction(Action action) => action;
    public static Delegate AnyFunction(Func<int, string> function) => function;
}
