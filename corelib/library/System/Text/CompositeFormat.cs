namespace System.Text;

public sealed class CompositeFormat
{
    private CompositeFormat(string format) => (Format, MinimumArgumentCount) = (format, CompositeFormatter.CountArguments(format));

    public string Format { get; }
    public int MinimumArgumentCount { get; }

    public static CompositeFormat Parse(string format) => new(format ?? throw new ArgumentNullException(nameof(format)));
}
