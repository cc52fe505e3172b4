using System.Reflection;

namespace Sweep;

// Receivers for the members of reflection. Whatever is invoked or set through them belongs to Specimen.
public static partial class Samples
{
    public static MethodInfo SomeMethod(Dice dice) => typeof(Specimen).GetMethod(dice.Pick("Twice", "Describe", "Same", "TrySplit"));
    public static ConstructorInfo SomeConstructor(Dice dice) => typeof(Specimen).GetConstructor(dice.Pick([], new[] { typeof(int) }));
    public static PropertyInfo SomeProperty(Dice dice) => typeof(Specimen).GetProperty(dice.Pick("Name", "Item"));
    public static FieldInfo SomeField(Dice dice) => typeof(Specimen).GetField(dice.Pick("Count", "Limit"));
    public static EventInfo SomeEvent() => typeof(Specimen).GetEvent("Changed");
    public static ParameterInfo SomeParameter(MethodInfo method) => method.GetParameters()[^1];
    public static CustomAttributeData SomeAttributeData() => typeof(Specimen).GetMethod("Describe").GetCustomAttributesData()[0];
    public static Module OwnModule() => typeof(Specimen).Module;
    public static Assembly OwnAssembly() => typeof(Specimen).Assembly;

    public static Type OwnType(Dice dice) => dice.Pick(typeof(Specimen), typeof(Specimen), typeof(Specimen[]), typeof(Shade), typeof(IShaded),
        typeof(Swatch), typeof(Crate<Specimen>), typeof(Crate<>));
}

[Flags]
public enum Shade : short { None, Light, Dark }

public interface IShaded
{
    Shade Shade { get; }
}

[Serializable]
public struct Swatch : IShaded
{
    public Shade Shade { get; set; }
}

public class Crate<T> where T : class
{
    public T Content;

    public class Lid;
}

public sealed class Specimen(int count)
{
    public const int Limit = 9;

    public int Count = count;

    public Specimen() : this(1) { }

    public event Action Changed;

    public string Name { get; set; } = "specimen";
    public int this[int index] => index + Count;

    public static int Twice(int value) => 2 * value;
    public static T Same<T>(T value) => value;
    public static bool TrySplit(string text, out int length) => (length = text?.Length ?? 0) > 0;

    [Obsolete("old", DiagnosticId = "S1")]
    public string Describe(string prefix = "a") => prefix + Name;

    public override string ToString() => $"{Name} {Count} {Changed is null}";
}
