namespace System.IO;

public enum SearchOption { TopDirectoryOnly, AllDirectories }

public enum MatchType { Simple, Win32 }

public enum MatchCasing { PlatformDefault, CaseSensitive, CaseInsensitive }

public class EnumerationOptions
{
    public bool RecurseSubdirectories { get; set; }
    public bool IgnoreInaccessible { get; set; } = true;
    public bool ReturnSpecialDirectories { get; set; }
    public FileAttributes AttributesToSkip { get; set; } = FileAttributes.Hidden | FileAttributes.System;
    public MatchType MatchType { get; set; }
    public MatchCasing MatchCasing { get; set; }
    public int BufferSize { get; set; }

    public int MaxRecursionDepth
    {
        get;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            field = value;
        }
    } = int.MaxValue;

    /// <summary>What the methods that take no options of this kind do.</summary>
    internal static EnumerationOptions For(SearchOption searchOption)
    {
        if (searchOption is not (SearchOption.TopDirectoryOnly or SearchOption.AllDirectories))
            Fail.OutOfRange(nameof(searchOption), "Enum value was out of legal range.");
        return new()
        {
            RecurseSubdirectories = searchOption == SearchOption.AllDirectories,
            IgnoreInaccessible = false,
            AttributesToSkip = 0,
            MatchType = MatchType.Win32,
        };
    }
}
