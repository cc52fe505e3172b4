using System.IO;

namespace Interp;

/// <summary>Facts about the machine and the process.</summary>
internal static class Host
{
    private static string[] Facts => field ??= Natives.DescribeHost();
    private static string[] User => field ??= Natives.DescribeUser();

    /// <summary>As Rust names it, such as "linux" or "macos".</summary>
    internal static string Platform => Facts[0];
    /// <summary>As Rust names it, such as "x86_64".</summary>
    internal static string Processor => Facts[1];
    internal static string Kernel => Facts[2];
    internal static string KernelRelease => Facts[3];
    internal static string Name => Facts[4];
    internal static int ProcessId => int.Parse(Facts[5]);
    internal static string ProcessPath => Facts[6];
    internal static bool IsRoot => User[0] == "0";
    internal static string UserName => User[1];
    internal static string UserHome => User[2];

    internal static (TimeSpan UserTime, TimeSpan KernelTime, int PageSize) Usage
    {
        get
        {
            Span<long> figures = stackalloc long[3];
            Natives.DescribeUsage(figures);
            return (TimeSpan.FromMicroseconds(figures[0]), TimeSpan.FromMicroseconds(figures[1]), (int)figures[2]);
        }
    }

    /// <summary>The distribution's own name for itself, if it can be read.</summary>
    internal static string Distribution
    {
        get
        {
            const string Release = "/etc/os-release", Key = "PRETTY_NAME=";
            string[] lines = File.Exists(Release) ? File.ReadAllLines(Release) : [];
            return Array.Find(lines, line => line.StartsWith(Key, StringComparison.Ordinal))?[Key.Length..].Trim('"', '\'');
        }
    }

    /// <summary>The first four numbers in a release such as "6.1.0-18-amd64".</summary>
    internal static Version KernelVersion
    {
        get
        {
            string[] words = string.Concat(Array.ConvertAll(KernelRelease.ToCharArray(), next => char.IsAsciiDigit(next) ? next : ' '))
                .Split(' ', StringSplitOptions.RemoveEmptyEntries);
            int Part(int index) => index < words.Length && int.TryParse(words[index], out int number) ? number : 0;
            return new Version(Part(0), Part(1), Part(2), Part(3));
        }
    }
}
