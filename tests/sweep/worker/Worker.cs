using System.Reflection;
using System.Text;

namespace Sweep;

/// <summary>Makes the planned calls, and writes a heading for each member, then a line of inputs and outcome for each call.</summary>
public sealed class Worker(string planFile, string resultsFile, string sandboxRoot, int rounds, string seed)
{
    internal const string Heading = "## ", Arrow = "\t=> ", NoArguments = "no arguments";

    readonly Plan plan = new(planFile);
    readonly Sandbox sandbox = new(sandboxRoot);
    readonly FileStream results = new(resultsFile, FileMode.Append, FileAccess.Write, FileShare.ReadWrite);

    public static object ReadConstant(RuntimeTypeHandle owner, string name) =>
        Type.GetTypeFromHandle(owner).GetField(name).GetRawConstantValue();

    internal static object Invoke(MethodInfo adapter, object[] arguments) =>
        adapter.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    internal void Run(int first)
    {
        var describer = new Describer(plan);
        var history = new History(plan);
        foreach (var (member, instantiation, address, isCompared) in plan.Calls.Skip(first))
        {
            Write($"{Heading}{member}\t{instantiation}\n");
            MethodInfo adapter = plan.Adapter(address);
            for (int round = 0; round < (adapter.GetParameters() is [] ? 1 : rounds); round++)
            {
                var dice = new Dice($"{seed} {member} {instantiation} {round}");
                var source = new Source(plan, describer, sandbox, member, dice);
                Call(adapter, source, describer, isCompared,
                    arguments => history.Make(member, instantiation, arguments, source, describer, dice));
            }
        }
    }

    void Call(MethodInfo adapter, Source source, Describer describer, bool isCompared, Func<object[], string> useReceiver)
    {
        ParameterInfo[] parameters = adapter.GetParameters();
        object result = null;
        if (source.Arguments(parameters) is not { } arguments)
        {
            Write($"{Arrow}{NoArguments}\n");
            sandbox.Reset(source.Made);
            return;
        }
        string story = parameters is [{ Name: Source.Receiver }, ..] ? useReceiver(arguments) : "";
        if (source.MayRunInBackground) Background.Settle();
        string[] before = Array.ConvertAll(arguments, describer.State);
        var inputs = parameters.Where(parameter => !parameter.IsOut)
            .Select(parameter => $"{parameter.Name}: {source.Origin(arguments[parameter.Position]) ?? before[parameter.Position]}");
        // This is written first, so that it is known what a crash came from.
        Write(string.Join(", ", inputs) + (story == "" ? "" : $", after this{story}"));

        var outcome = new StringBuilder(Arrow);
        try
        {
            result = Invoke(adapter, arguments);
            if (source.MayRunInBackground) Background.Settle();
            outcome.Append(!isCompared || adapter.ReturnType == typeof(void) ? "returns" : describer.Result(result));
            for (int i = 0; isCompared && i < arguments.Length; i++)
            {
                string after = describer.State(arguments[i]);
                if (after != before[i] || parameters[i].IsOut) outcome.Append($"; {parameters[i].Name} = {after}");
            }
        }
        catch (Exception thrown)
        {
            outcome.Append(describer.Thrown(thrown));
        }
        Write(outcome.Append(sandbox.Reset([result, .. source.Made])).Append('\n').ToString());
    }

    void Write(string text)
    {
        results.Write(Encoding.UTF8.GetBytes(sandbox.Anonymize(text)));
        results.Flush();
    }
}
