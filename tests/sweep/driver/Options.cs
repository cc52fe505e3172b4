namespace Sweep;

sealed class Options
{
    public const string Usage = "--interp PATH --rules FOLDER [--filter REGEX] [--rounds N] [--seed TEXT] [--show N] [--keep FOLDER]";

    public string Interp { get; private set; }

    /// <summary>The folder of not_called.txt, not_compared.txt and known_differences.txt.</summary>
    public string Rules { get; private set; }

    /// <summary>Is searched for in "Namespace.Type::Member(Parameters)".</summary>
    public string Filter { get; private set; } = "";

    /// <summary>The calls of each member, at each instantiation.</summary>
    public int Rounds { get; private set; } = 12;

    public string Seed { get; private set; } = "0";

    /// <summary>How many differing calls to print for a member.</summary>
    public int Show { get; private set; } = 2;

    /// <summary>Where to leave every call's outcome. A later run uses .NET's again, if they are still right.</summary>
    public string Keep { get; private set; }

    public Options WithFilter(string filter)
    {
        var narrowed = (Options)MemberwiseClone();
        narrowed.Filter = filter;
        return narrowed;
    }

    public static Options Parse(string[] words)
    {
        var options = new Options();
        foreach (string[] pair in words.Chunk(2))
        {
            switch (pair)
            {
                case ["--interp", var path]: options.Interp = Path.GetFullPath(path); break;
                case ["--rules", var folder]: options.Rules = folder; break;
                case ["--filter", var pattern]: options.Filter = pattern; break;
                case ["--rounds", var count]: options.Rounds = int.Parse(count); break;
                case ["--seed", var seed]: options.Seed = seed; break;
                case ["--show", var count]: options.Show = int.Parse(count); break;
                case ["--keep", var folder]: options.Keep = Path.GetFullPath(folder); break;
                default: throw new ArgumentException($"unexpected {pair[0]}; the options are {Usage}");
            }
        }
        return options is { Interp: not null, Rules: not null } ? options : throw new ArgumentException($"the options are {Usage}");
    }
}
