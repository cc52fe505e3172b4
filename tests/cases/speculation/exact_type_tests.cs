// GetType() compared with another type, once the comparison is hot.

class Animal { public virtual int Legs => 4; }
class Bird : Animal { public override int Legs => 2; }
class Chick : Bird { public override int Legs => 1; }
abstract class Ghost : Animal { }
enum Small { One = 1 }

static class Program
{
    static readonly Type Kept = typeof(Bird);
    static Type changing = typeof(Animal);

    static int Tests(object value, object other)
    {
        Type type = value.GetType();
        bool[] answers =
        [
            type == typeof(Animal), typeof(Bird) == type, type != typeof(Chick), type == Kept, type == changing,
            type == other.GetType(), (object)type == other, type == null, ReferenceEquals(type, "Bird"),
            type == typeof(int), type == typeof(int?), type == typeof(Small), type == typeof(object),
            type == typeof(int[]), type == typeof(uint[]), type == typeof(Animal[]), type == typeof(int[,]),
            type == typeof(List<int>), type == typeof(List<>), type == typeof(IList<int>), type == typeof(Ghost),
            type == typeof(void), type == typeof(Span<int>), type == typeof(Action), type == typeof(string),
        ];
        return answers.Aggregate(0, (bits, answer) => bits << 1 | (answer ? 1 : 0));
    }

    static int LegsOfPlainBird(Animal animal) => animal.GetType() == typeof(Bird) ? animal.Legs : -animal.Legs;

    static void Main()
    {
        Action one = () => { };
        object[] values =
        [
            new Animal(), new Bird(), new Chick(), 1, (int?)2, Small.One, new object(), new int[1], new uint[1], new Bird[1],
            new int[1, 1], new List<int>(), one, one + one, "Bird", typeof(Bird),
        ];
        var totals = new long[values.Length];
        long legs = 0;
        for (int round = 0; round < 300; round++)
        {
            if (round == 200) changing = typeof(string);
            for (int i = 0; i < values.Length; i++) totals[i] += Tests(values[i], values[round % values.Length]);
            legs = legs * 3 % 1000003 + LegsOfPlainBird((Animal)values[round < 100 ? 1 : round % 3]);
        }
        Console.WriteLine($"{string.Join(' ', totals)}\n{legs}");
        try { LegsOfPlainBird(null); }
        catch (NullReferenceException) { Console.WriteLine("null has no type"); }
    }
}
