using System.Reflection;

namespace Sweep;

/// <summary>Uses a receiver before the call under test, so that it is not always new: an enumerator has moved, a set has gaps.</summary>
sealed class History(Plan plan)
{
    const int MostSteps = 4;

    static readonly string[] Changes =
    [
        "Add", "AddFirst", "Insert", "Remove", "RemoveAt", "RemoveFirst", "TryAdd", "TryRemove", "Enqueue", "Dequeue", "Push", "Pop",
        "TrimExcess", "MoveNext", "Append", "Read", "ReadByte", "ReadLine", "WriteByte", "Close", "Cancel",
    ];

    readonly ILookup<(string, string), (string Member, string Adapter)> steps = plan.Calls
        .Where(call => Changes.Contains(MethodName(call.Member)))
        .ToLookup(call => (Owner(call.Member), call.Instantiation), call => (call.Member, call.Adapter));

    /// <summary>Tells what it did to the receiver, which is the first of the arguments.</summary>
    public string Make(string member, string instantiation, object[] arguments, Source source, Describer describer, Dice dice)
    {
        var choices = steps[(Owner(member), instantiation)].ToArray();
        string story = "";
        for (int left = choices.Length > 0 && dice.OneIn(2) ? dice.Between(1, MostSteps) : 0; left > 0; left--)
        {
            var (name, address) = dice.Pick(choices);
            MethodInfo step = plan.Adapter(address);
            if (step.GetParameters() is not [{ Name: Source.Receiver }, .. var rest]) continue;
            object[] values = [arguments[0], .. rest.Select(parameter => source.OrdinaryArgument(parameter))];
            story += $".{MethodName(name)}({string.Join(", ", values.Skip(1).Select(describer.Brief))})";
            try
            {
                Worker.Invoke(step, values);
                arguments[0] = values[0];
            }
            catch (Exception)
            {
                story += "!";
            }
        }
        return story;
    }

    static string Owner(string member) => member.Split("::")[0];

    static string MethodName(string member) => member.Split("::")[1].Split('(')[0];
}
