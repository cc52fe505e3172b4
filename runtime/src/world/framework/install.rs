//! Finds an installed .NET 10: its root, and the newest version of its assemblies or of any other part.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::names::CORE;

/// Borrowing from its core library rests on that library's internals, so no other version will do.
pub(super) const MAJOR_VERSION: u16 = 10;

/// Where .NET's installers write the folder that they chose.
const REGISTERED_LOCATIONS: [&str; 2] = ["/etc/dotnet/install_location_x64", "/etc/dotnet/install_location"];
const USUAL_ROOTS: [&str; 4] = ["/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/local/share/dotnet"];

/// Where `dotnet` would look for an installation, in order: `DOTNET_ROOT`, the `PATH`, then the usual folders.
pub fn roots() -> impl Iterator<Item = PathBuf> {
    let stated = ["DOTNET_ROOT_X64", "DOTNET_ROOT"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let on_path = std::iter::once_with(root_on_path).flatten();
    // A relative root would let the working folder, which may be a stranger's, supply trusted code.
    stated.chain(on_path).chain(usual_roots()).filter(|root| root.is_absolute())
}

/// The roots that no variable has to name.
pub fn usual_roots() -> impl Iterator<Item = PathBuf> {
    let registered = REGISTERED_LOCATIONS.into_iter().filter_map(|file| fs::read_to_string(file).ok());
    let registered = registered.map(|text| PathBuf::from(text.trim()));
    registered.chain(USUAL_ROOTS.map(PathBuf::from)).chain(env::home_dir().map(|home| home.join(".dotnet")))
}

/// Of the folders in `versions` that are named for a version of .NET 10 and hold the path `part`, the newest.
pub fn newest_holding(versions: &Path, part: &str) -> Option<PathBuf> {
    let folders = fs::read_dir(versions).ok()?.flatten().map(|entry| entry.path());
    let ranked = folders.filter_map(|folder| Some((rank(folder.file_name()?.to_str()?)?, folder)));
    ranked.filter(|(_, folder)| folder.join(part).exists()).max().map(|(_, folder)| folder)
}

pub(super) fn installed() -> Option<PathBuf> {
    roots().find_map(|root| newest_under(&root))
}

/// For a folder that the user has named: the assemblies' own, or the root of an installation.
pub(super) fn within(folder: &Path) -> Option<PathBuf> {
    if holds_framework(folder) { Some(folder.to_owned()) } else { newest_under(folder) }
}

pub(super) fn holds_framework(folder: &Path) -> bool {
    folder.join(format!("{CORE}.dll")).is_file()
}

fn root_on_path() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let commands = env::split_paths(&path).filter(|folder| folder.is_absolute()).map(|folder| folder.join("dotnet"));
    let command = commands.filter(|command| command.is_file()).find_map(|command| command.canonicalize().ok())?;
    Some(command.parent()?.to_owned())
}

fn newest_under(root: &Path) -> Option<PathBuf> {
    newest_holding(&root.join("shared/Microsoft.NETCore.App"), &format!("{CORE}.dll"))
}

/// Orders the versions that will do. Any release comes above any preview, such as `10.0.0-rc.1`.
fn rank(version: &str) -> Option<(bool, u32, u32)> {
    let (release, preview) = version.split_once('-').unwrap_or((version, ""));
    let numbers: Vec<u32> = release.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [major, minor, patch] if major == u32::from(MAJOR_VERSION) => Some((preview.is_empty(), minor, patch)),
        _ => None,
    }
}

#[test]
fn the_newest_release_of_the_right_major_version_ranks_highest() {
    let versions = ["10.0.9", "11.0.0", "10.0.12", "10.1.0-rc.1", "9.0.30", "10.0", "latest"];
    assert_eq!(versions.into_iter().max_by_key(|version| rank(version)), Some("10.0.12"));
    assert_eq!(versions.into_iter().filter_map(rank).count(), 3);
}
