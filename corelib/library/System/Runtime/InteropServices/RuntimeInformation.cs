namespace System.Runtime.InteropServices;

public enum Architecture { X86, X64, Arm, Arm64, Wasm, S390x, LoongArch64, Armv6, Ppc64le, RiscV64 }

public readonly struct OSPlatform : IEquatable<OSPlatform>
{
    private readonly string name;

    private OSPlatform(string name) => this.name = name;

    internal string Name => name;

    public static OSPlatform Linux => new("LINUX");
    public static OSPlatform OSX => new("OSX");
    public static OSPlatform Windows => new("WINDOWS");
    public static OSPlatform FreeBSD => new("FREEBSD");

    public static bool operator ==(OSPlatform left, OSPlatform right) => left.Equals(right);
    public static bool operator !=(OSPlatform left, OSPlatform right) => !left.Equals(right);

    public static OSPlatform Create(string osPlatform)
    {
        ArgumentException.ThrowIfNullOrEmpty(osPlatform);
        return new OSPlatform(osPlatform);
    }

    public bool Equals(OSPlatform other) => string.Equals(name, other.name, StringComparison.OrdinalIgnoreCase);
    public override bool Equals(object obj) => obj is OSPlatform other && Equals(other);
    public override int GetHashCode() => ToString().GetHashCode(StringComparison.OrdinalIgnoreCase);
    public override string ToString() => name ?? "";
}

public static class RuntimeInformation
{
    public static string FrameworkDescription => $".NET {Environment.Version} (interp)";
    public static string OSDescription => Host.Distribution ?? $"{Host.Kernel} {Host.KernelRelease}";
    public static string RuntimeIdentifier => $"{(OperatingSystem.IsMacOS() ? "osx" : Host.Platform)}-{OSArchitecture}".ToLowerInvariant();
    public static Architecture OSArchitecture => ProcessArchitecture;

    public static Architecture ProcessArchitecture => Host.Processor switch
    {
        "x86_64" => Architecture.X64,
        "aarch64" => Architecture.Arm64,
        "powerpc64" => Architecture.Ppc64le,
        var other => Enum.Parse<Architecture>(other, ignoreCase: true),
    };

    public static bool IsOSPlatform(OSPlatform osPlatform) => OperatingSystem.IsOSPlatform(osPlatform.Name);
}
