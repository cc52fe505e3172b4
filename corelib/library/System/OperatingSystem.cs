namespace System;

public enum PlatformID { Win32S, Win32Windows, Win32NT, WinCE, Unix, Xbox, MacOSX, Other }

public sealed class OperatingSystem(PlatformID platform, Version version) : ICloneable
{
    public PlatformID Platform => platform;
    public Version Version { get; } = version ?? throw new ArgumentNullException(nameof(version));
    public string ServicePack => "";
    public string VersionString => $"{(platform == PlatformID.Win32NT ? "Microsoft Windows NT" : platform.ToString())} {Version}";

    public static bool IsOSPlatform(string platform)
    {
        ArgumentNullException.ThrowIfNull(platform);
        return platform.Equals(Host.Platform, StringComparison.OrdinalIgnoreCase)
            || IsMacOS() && platform.Equals("OSX", StringComparison.OrdinalIgnoreCase);
    }

    public static bool IsOSPlatformVersionAtLeast(string platform, int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatform(platform) && Host.KernelVersion >= new Version(major, minor, build, revision);

    public static bool IsWindowsVersionAtLeast(int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatformVersionAtLeast("windows", major, minor, build, revision);

    public static bool IsLinux() => Host.Platform == "linux";
    public static bool IsMacOS() => Host.Platform == "macos";
    public static bool IsWindows() => Host.Platform == "windows";
    public static bool IsFreeBSD() => Host.Platform == "freebsd";
    public static bool IsAndroid() => Host.Platform == "android";
    public static bool IsIOS() => Host.Platform == "ios";
    public static bool IsTvOS() => Host.Platform == "tvos";
    public static bool IsWatchOS() => Host.Platform == "watchos";
    public static bool IsWasi() => Host.Platform == "wasi";
    public static bool IsBrowser() => false;
    public static bool IsMacCatalyst() => false;

    public object Clone() => new OperatingSystem(platform, Version);
    public override string ToString() => VersionString;
}
