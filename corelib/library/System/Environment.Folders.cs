using System.IO;

namespace System;

public static partial class Environment
{
    public enum SpecialFolder
    {
        Desktop = 0, Programs = 2, MyDocuments = 5, Personal = 5, Favorites = 6, Startup = 7, Recent = 8, SendTo = 9,
        StartMenu = 11, MyMusic = 13, MyVideos = 14, DesktopDirectory = 16, MyComputer = 17, NetworkShortcuts = 19,
        Fonts = 20, Templates = 21, CommonStartMenu = 22, CommonPrograms = 23, CommonStartup = 24,
        CommonDesktopDirectory = 25, ApplicationData = 26, PrinterShortcuts = 27, LocalApplicationData = 28,
        InternetCache = 32, Cookies = 33, History = 34, CommonApplicationData = 35, Windows = 36, System = 37,
        ProgramFiles = 38, MyPictures = 39, UserProfile = 40, SystemX86 = 41, ProgramFilesX86 = 42, CommonProgramFiles = 43,
        CommonProgramFilesX86 = 44, CommonTemplates = 45, CommonDocuments = 46, CommonAdminTools = 47, AdminTools = 48,
        CommonMusic = 53, CommonPictures = 54, CommonVideos = 55, Resources = 56, LocalizedResources = 57,
        CommonOemLinks = 58, CDBurning = 59,
    }

    public enum SpecialFolderOption { None = 0, DoNotVerify = 0x4000, Create = 0x8000 }

    public static string SystemDirectory => "";

    private static string Home => GetEnvironmentVariable("HOME") is [_, ..] home ? home : Host.UserHome is [_, ..] listed ? listed : "/";
    private static string ConfigHome => BaseFolder("XDG_CONFIG_HOME", ".config");

    public static string[] GetLogicalDrives() => Directory.GetLogicalDrives();
    public static string GetFolderPath(SpecialFolder folder) => GetFolderPath(folder, SpecialFolderOption.None);

    /// <summary>Empty for a folder that Unix does not have, and without an option for one that does not exist.</summary>
    public static string GetFolderPath(SpecialFolder folder, SpecialFolderOption option)
    {
        if (!Enum.IsDefined(folder)) throw IllegalEnum(nameof(folder), folder);
        if (!Enum.IsDefined(option)) throw IllegalEnum(nameof(option), option);
        string path = folder switch
        {
            SpecialFolder.UserProfile => Home,
            SpecialFolder.ApplicationData => ConfigHome,
            SpecialFolder.LocalApplicationData => BaseFolder("XDG_DATA_HOME", ".local/share"),
            SpecialFolder.Desktop or SpecialFolder.DesktopDirectory => UserFolder("XDG_DESKTOP_DIR", "Desktop"),
            SpecialFolder.MyDocuments => UserFolder("XDG_DOCUMENTS_DIR", "Documents"),
            SpecialFolder.MyMusic => UserFolder("XDG_MUSIC_DIR", "Music"),
            SpecialFolder.MyPictures => UserFolder("XDG_PICTURES_DIR", "Pictures"),
            SpecialFolder.MyVideos => UserFolder("XDG_VIDEOS_DIR", "Videos"),
            SpecialFolder.Templates => UserFolder("XDG_TEMPLATES_DIR", "Templates"),
            SpecialFolder.Fonts => Path.Combine(Home, ".fonts"),
            SpecialFolder.CommonApplicationData => "/usr/share",
            SpecialFolder.CommonTemplates => "/usr/share/templates",
            _ => "",
        };
        if (path == "" || option == SpecialFolderOption.DoNotVerify || Directory.Exists(path)) return path;
        return option == SpecialFolderOption.Create ? Directory.CreateDirectory(path).ToString() : "";
    }

    private static string BaseFolder(string variable, string usual) =>
        GetEnvironmentVariable(variable) is ['/', ..] chosen ? chosen : Path.Combine(Home, usual);

    /// <summary>A desktop keeps these in a file of lines such as <c>XDG_MUSIC_DIR="$HOME/Musik"</c>.</summary>
    private static string UserFolder(string variable, string usual)
    {
        if (GetEnvironmentVariable(variable) is ['/', ..] chosen) return chosen;
        string list = Path.Combine(ConfigHome, "user-dirs.dirs");
        foreach (string line in File.Exists(list) ? File.ReadAllLines(list) : [])
        {
            if (line.Split('"') is not [var key, var path, ..] || key.Replace(" ", "") != variable + "=") continue;
            if (path.StartsWith('/')) return path;
            if (path.StartsWith("$HOME/", StringComparison.Ordinal)) return Path.Combine(Home, path["$HOME/".Length..]);
        }
        return Path.Combine(Home, usual);
    }
}
