namespace Interp;

/// <summary>Facts about the machine and the process.</summary>
internal static class Host
{
    private static string[] Facts => field ??= Natives.DescribeHost();

    /// <summary>As Rust names it, such as "linux" or "macos".</summary>
    internal static string Platform => Facts[0];
    /// <summary>As Rust names it, such as "x86_64".</summary>
    internal static string Processor => Facts[1];
    internal static string Kernel => Facts[2];
    internal static string KernelRelease => Facts[3];
    internal static string Name => Facts[4];
    internal static int ProcessId => int.Parse(Facts[5]);
    internal static string ProcessPath => Facts[6];

    /// <summary>The first four numbers in a release such as "6.1.0-18-amd64".</summary>
    internal static Version KernelVersion
    {
        get
        {
            string[] words = KernelRelease.Split('.', '-', '+');
            int Part(int index) => index < words.Length && int.TryParse(words[index], out int number) ? number : 0;
            return new Version(Part(0), Part(1), Part(2), Part(3));
        }
    }
}
