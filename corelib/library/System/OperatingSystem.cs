using System.Runtime.Serialization;

namespace System;

public enum PlatformID { Win32S, Win32Windows, Win32NT, WinCE, Unix, Xbox, MacOSX, Other }

public sealed class OperatingSystem(PlatformID platform, Version version) : ICloneable, ISerializable
{
    public PlatformID Platform { get; } =
        platform is < 0 or > PlatformID.Other ? throw Environment.IllegalEnum(nameof(platform), platform) : platform;
    public string ServicePack => "";
    public Version Version { get; } = version ?? throw new ArgumentNullException(nameof(version));
    public string VersionString => $"{PlatformName} {Version}";

    private string PlatformName => Platform switch
    {
        PlatformID.Win32S => "Microsoft Win32S",
        PlatformID.Win32Windows => Version is { Major: > 4 } or { Major: 4, Minor: > 0 } ? "Microsoft Windows 98" : "Microsoft Windows 95",
        PlatformID.Win32NT => "Microsoft Windows NT",
        PlatformID.WinCE => "Microsoft Windows CE",
        PlatformID.MacOSX => "Mac OS X",
        _ => Platform.ToString(),
    };

    public static bool IsOSPlatform(string platform)
    {
        ArgumentNullException.ThrowIfNull(platform);
        return platform.Equals(Host.Platform, StringComparison.OrdinalIgnoreCase)
            || IsMacOS() && platform.Equals("OSX", StringComparison.OrdinalIgnoreCase);
    }

    public static bool IsOSPlatformVersionAtLeast(string platform, int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatform(platform) && Host.KernelVersion is var own
        && (own.Major, own.Minor, own.Build, own.Revision).CompareTo((major, minor, build, revision)) >= 0;

    public static bool IsWindowsVersionAtLeast(int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatformVersionAtLeast("windows", major, minor, build, revision);
    public static bool IsAndroidVersionAtLeast(int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatformVersionAtLeast("android", major, minor, build, revision);
    public static bool IsFreeBSDVersionAtLeast(int major, int minor = 0, int build = 0, int revision = 0) =>
        IsOSPlatformVersionAtLeast("freebsd", major, minor, build, revision);
    public static bool IsIOSVersionAtLeast(int major, int minor = 0, int build = 0) =>
        IsOSPlatformVersionAtLeast("ios", major, minor, build);
    public static bool IsMacOSVersionAtLeast(int major, int minor = 0, int build = 0) =>
        IsOSPlatformVersionAtLeast("macos", major, minor, build);
    public static bool IsMacCatalystVersionAtLeast(int major, int minor = 0, int build = 0) =>
        IsOSPlatformVersionAtLeast("maccatalyst", major, minor, build);
    public static bool IsTvOSVersionAtLeast(int major, int minor = 0, int build = 0) =>
        IsOSPlatformVersionAtLeast("tvos", major, minor, build);
    public static bool IsWatchOSVersionAtLeast(int major, int minor = 0, int build = 0) =>
        IsOSPlatformVersionAtLeast("watchos", major, minor, build);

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

    public object Clone() => new OperatingSystem(Platform, Version);
    public void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public override string ToString() => VersionString;
}
