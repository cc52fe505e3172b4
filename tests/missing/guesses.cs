// Nothing that would have to be guessed about a missing class is answered.
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

Ask("name", () => typeof(ILGenerator).FullName);
Ask("value type", () => typeof(Label).IsValueType);
Ask("interface", () => typeof(ILGenerator).IsInterface);
Ask("enum", () => typeof(Label).IsEnum);
Ask("code", () => Type.GetTypeCode(typeof(Label)));
Ask("base", () => typeof(TypeBuilder).BaseType);
Ask("interfaces", () => typeof(Label).GetInterfaces().Length);
Ask("properties", () => typeof(Label).GetProperties().Length);
Ask("assignable", () => typeof(Type).IsAssignableFrom(typeof(TypeBuilder)));
Ask("references", () => RuntimeHelpers.IsReferenceOrContainsReferences<OpCode>());
Ask("array", () => (object)new int[1] is Label[]);
Ask("unbox", () => (Label)(object)5 is var _);

static void Ask(string name, Func<object> question)
{
    try { Console.WriteLine($"{name}: {question()}"); }
    catch (Exception e) { Console.WriteLine($"{name}: {e.GetType().Name}"); }
}
