using System.Reflection;

namespace Interp.Reflection;

/// <summary>Which parameter each argument of a late-bound call goes to. The named arguments come first.</summary>
internal sealed class ArgumentLayout
{
    /// <summary>The type that each argument is passed as.</summary>
    internal readonly Type[] types;
    /// <summary>Whether the last arguments are gathered into a <c>params</c> array.</summary>
    internal readonly bool isSpread;
    private readonly ParameterInfo[] parameters;
    private readonly object[] args;
    private readonly int[] positions;
    private readonly bool hasNames;

    private ArgumentLayout(ParameterInfo[] parameters, object[] args, int[] positions, Type spread, bool hasNames)
    {
        (this.parameters, this.args, this.positions, isSpread, this.hasNames) = (parameters, args, positions, spread is not null, hasNames);
        types = Array.ConvertAll(positions, position => IsGathered(position) ? spread : parameters[position].ValueType);
    }

    /// <summary>Whether the arguments can be passed as they are.</summary>
    internal bool IsPlain => !isSpread && !hasNames && args.Length == parameters.Length;

    /// <summary>Null if a name is unknown, or if there are too many arguments or too few.</summary>
    internal static ArgumentLayout For(ParameterInfo[] parameters, object[] args, string[] names)
    {
        if (names.Length > args.Length) return null;
        var positions = new int[args.Length];
        for (int i = 0, next = 0; i < positions.Length; i++)
        {
            if (i < names.Length)
            {
                positions[i] = Array.FindIndex(parameters, parameter => parameter.Name == names[i]);
                if (positions[i] < 0 || Array.IndexOf(positions, positions[i]) < i) return null;
                continue;
            }
            while (Array.IndexOf(positions, next, 0, names.Length) >= 0) next++;
            positions[i] = next++;
        }
        Type spread = Overloads.ParamsElement(parameters);
        int last = parameters.Length - 1;
        if (args.Length <= parameters.Length && Array.IndexOf(positions, last) is >= 0 and var given
            && parameters[last].ParameterType.IsInstanceOfType(args[given])) spread = null;
        if (spread is null && args.Length > parameters.Length) return null;
        for (int i = 0; i < parameters.Length - (spread is null ? 0 : 1); i++)
        {
            if (Array.IndexOf(positions, i) < 0 && parameters[i].DefaultValue is DBNull) return null;
        }
        return new ArgumentLayout(parameters, args, positions, spread, names.Length > 0);
    }

    /// <summary>One value for each parameter.</summary>
    internal object[] Arrange()
    {
        var arranged = new object[parameters.Length];
        var gathered = new List<object>();
        for (int i = 0; i < arranged.Length; i++) arranged[i] = Missing.Value;
        for (int i = 0; i < args.Length; i++)
        {
            if (IsGathered(positions[i])) gathered.Add(args[i]);
            else arranged[positions[i]] = args[i];
        }
        if (isSpread) arranged[^1] = Coercion.ToArray(RuntimeType.Of(parameters[^1].ParameterType.GetElementType()), gathered.ToArray());
        return arranged;
    }

    /// <summary>The caller's own array, with what the call stored through byrefs.</summary>
    internal object[] Restore(object[] arranged)
    {
        for (int i = 0; i < args.Length; i++)
        {
            if (!IsGathered(positions[i])) args[i] = arranged[positions[i]];
        }
        return args;
    }

    private bool IsGathered(int position) => isSpread && position >= parameters.Length - 1;
}
