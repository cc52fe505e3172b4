using System.Collections.ObjectModel;
using System.IO;

namespace System;

// The machine's own zone, and those of its time zone database.
public sealed partial class TimeZoneInfo
{
    private const string UtcName = "Coordinated Universal Time", MachineZone = "/etc/localtime";

    private static TimeZoneInfo local;
    private static Dictionary<string, TimeZoneInfo> found;

    public static TimeZoneInfo Utc => field ??= NamedUtc("UTC");
    public static TimeZoneInfo Local => local ??= FindLocal() ?? NamedUtc("UTC");

    private static string Database => Environment.GetEnvironmentVariable("TZDIR") ?? "/usr/share/zoneinfo";

    public static void ClearCachedData() => (local, found) = (null, null);

    public static TimeZoneInfo FindSystemTimeZoneById(string id)
    {
        if (TryFindSystemTimeZoneById(id, out TimeZoneInfo zone)) return zone;
        string path = Database + "/" + id;
        if (IsPlainName(id) && Directory.Exists(path))
        {
            throw new Security.SecurityException($"The time zone ID '{id}' was found on the local computer, "
                + "but the application does not have permission to read the file.");
        }
        if (IsPlainName(id) && File.Exists(path))
        {
            throw new InvalidTimeZoneException(
                $"The time zone ID '{id}' was found on the local computer, but the file at '{path}' was corrupt.");
        }
        throw new TimeZoneNotFoundException($"The time zone ID '{id}' was not found on the local computer.");
    }

    public static bool TryFindSystemTimeZoneById(string id, out TimeZoneInfo timeZoneInfo)
    {
        ArgumentNullException.ThrowIfNull(id);
        found ??= new(StringComparer.OrdinalIgnoreCase) { [Utc.Id] = Utc };
        if (found.TryGetValue(id, out timeZoneInfo)) return true;
        timeZoneInfo = IsPlainName(id) ? Load(id, Database + "/" + id) : null;
        return timeZoneInfo is not null && found.TryAdd(id, timeZoneInfo);
    }

    public static ReadOnlyCollection<TimeZoneInfo> GetSystemTimeZones(bool skipSorting) => GetSystemTimeZones();

    public static ReadOnlyCollection<TimeZoneInfo> GetSystemTimeZones()
    {
        var zones = new List<TimeZoneInfo> { Utc };
        string table = Database + "/zone.tab";
        foreach (string line in File.Exists(table) ? File.ReadAllLines(table) : [])
        {
            if (line.StartsWith('#') || line.Split('\t') is not [_, _, string id, ..]) continue;
            if (TryFindSystemTimeZoneById(id, out TimeZoneInfo zone) && zone != Utc) zones.Add(zone);
        }
        zones.Sort(ByOffsetThenName);
        return new(zones);

        static int ByOffsetThenName(TimeZoneInfo a, TimeZoneInfo b) => a.BaseUtcOffset == b.BaseUtcOffset
            ? string.CompareOrdinal(a.DisplayName, b.DisplayName)
            : a.BaseUtcOffset.CompareTo(b.BaseUtcOffset);
    }

    // The table of Windows's names is culture data, so in invariant mode .NET converts none.
    public static bool TryConvertIanaIdToWindowsId(string ianaId, out string windowsId) => NoConversion(out windowsId);
    public static bool TryConvertWindowsIdToIanaId(string windowsId, out string ianaId) => NoConversion(out ianaId);
    public static bool TryConvertWindowsIdToIanaId(string windowsId, string region, out string ianaId) => NoConversion(out ianaId);

    private static bool NoConversion(out string id)
    {
        id = null;
        return false;
    }

    private static bool IsPlainName(string id) => id is not ("" or ['/', ..]) && !id.AsSpan().ContainsAny('.', '\\', '\0');

    private static TimeZoneInfo NamedUtc(string id) =>
        new(id, TimeSpan.Zero, "(UTC) " + UtcName, UtcName, UtcName, null) { HasIanaId = true };

    private static TimeZoneInfo FindLocal()
    {
        string name = Environment.GetEnvironmentVariable("TZ");
        if (name is null) return Load(NameOfFile(Natives.MachineZoneLink() ?? ""), MachineZone);
        if (name.StartsWith(':')) name = name[1..];
        return name.StartsWith('/') ? Load(NameOfFile(name), name) : Load(name, Database + "/" + name);
    }

    private static string NameOfFile(string path)
    {
        const string Folder = "/zoneinfo/";
        if (path == MachineZone) path = Natives.MachineZoneLink() ?? path;
        return path.IndexOf(Folder, StringComparison.Ordinal) is >= 0 and var start ? path[(start + Folder.Length)..] : "Local";
    }

    /// <summary>Null if the file is missing or damaged.</summary>
    private static TimeZoneInfo Load(string id, string path)
    {
        const int LargestFile = 1 << 20;
        var bytes = new byte[4096];
        int length;
        while ((length = Natives.ReadZoneFile(path, bytes)) == bytes.Length && length < LargestFile) bytes = new byte[4 * length];
        if (length < 0) return null;
        if ((id.StartsWith("Etc/", StringComparison.Ordinal) ? id[4..] : id) is "UTC" or "UCT" or "Universal" or "Zulu") return NamedUtc(id);
        try
        {
            var file = new ZoneFile(bytes.AsSpan(0, length).ToArray());
            return new(id, new TimeSpan(file.BaseOffset), null, file.StandardName, file.DaylightName, file) { HasIanaId = true };
        }
        catch (Exception error) when (error is ArgumentException or IndexOutOfRangeException)
        {
            return null;
        }
    }
}
