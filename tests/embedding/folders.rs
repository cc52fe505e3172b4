//! Single folders that a host grants, and what files alone do not reach.

use std::fs;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, symlink};

use anyhow::Result;
use interp::{FolderAccess, Options};

use crate::Guest;

/// Each step is an action, its paths or text, and what it must give.
#[track_caller]
fn assert_steps(game: &Guest, steps: &[[&str; 4]]) {
    for &[action, path, other, wanted] in steps {
        let outcome = game.call::<(String, String, String), String>("Disk.Try", (action, path, other));
        assert_eq!(outcome.unwrap(), wanted, "{action} {path} {other}");
    }
}

#[test]
fn a_granted_folder_has_no_way_out() -> Result<()> {
    let root = tempfile::tempdir()?;
    let [assets, saves, secret] = ["assets", "saves", "secret"].map(|name| root.path().join(name));
    fs::create_dir(&assets)?;
    fs::create_dir(&saves)?;
    fs::write(&secret, "secret")?;
    fs::write(assets.join("map"), "hills")?;
    symlink("map", assets.join("alias"))?;
    symlink(&secret, saves.join("absolute"))?;
    symlink("..", saves.join("up"))?;
    let secret_before = fs::metadata(&secret)?;

    let mut options = Options::default();
    options.allow_folder(&assets, "/assets", FolderAccess::Read)?;
    options.allow_folder(&saves, "/saves", FolderAccess::ReadWrite)?;
    assert!(options.allow_folder(&saves, "saves", FolderAccess::Read).is_err());
    assert!(options.allow_folder(root.path().join("none"), "/none", FolderAccess::Read).is_err());
    let game = Guest::game(options)?;
    assert_steps(
        &game,
        &[
            ["read", "/assets/map", "", "hills"],
            ["read", "assets/alias", "", "hills"],
            ["list", "/assets", "", "/assets/alias,/assets/map"],
            ["read", "/assets/none", "", "failed"],
            ["write", "/assets/map", "x", "denied"],
            ["create", "/assets/new", "", "denied"],
            ["delete", "/assets/map", "", "denied"],
            ["make", "/assets/more", "", "denied"],
            ["touch", "/assets/map", "", "denied"],
            ["mode", "/assets/map", "", "denied"],
            ["move", "/assets/map", "/saves/map", "denied"],
            ["make", "/saves", "", "done"],
            ["make", "/saves/a/b", "", "done"],
            ["write", "/saves/a/b/slot", "one", "done"],
            ["append", "/saves/a/b/slot", "two", "done"],
            ["move", "/saves/a/b/slot", "/saves/slot", "done"],
            ["copy", "/assets/map", "/saves/a/map", "done"],
            ["create", "/saves/a/empty", "", "done"],
            ["remove", "/saves/a", "", "done"],
            ["mode", "/saves/slot", "", "done"],
            ["touch", "/saves/slot", "", "done"],
            ["link", "/saves/link", "slot", "denied"],
            ["read", secret.to_str().unwrap(), "", "denied"],
            ["read", "/saves/../secret", "", "denied"],
            ["read", "/savesx/slot", "", "denied"],
            ["read", "/saves/absolute", "", "denied"],
            ["read", "/saves/up/secret", "", "denied"],
            ["exists", "/saves/up/secret", "", "False"],
            ["list", "/saves/up", "", "denied"],
            ["write", "/saves/absolute", "x", "denied"],
            ["write", "/saves/up/new", "x", "denied"],
            ["mode", "/saves/absolute", "", "denied"],
            ["touch", "/saves/absolute", "", "denied"],
            ["move", "/saves/slot", "/saves/up/slot", "denied"],
            ["delete", "/saves/up/secret", "", "denied"],
            ["remove", "/saves/up/assets", "", "denied"],
            ["remove", "/saves", "", "denied"],
        ],
    );
    let (slot, secret_after) = (fs::metadata(saves.join("slot"))?, fs::metadata(&secret)?);
    assert_eq!(
        (&*fs::read_to_string(saves.join("slot"))?, slot.mode() & 0o7777, slot.mtime()),
        ("onetwo", 0o600, 86_400)
    );
    assert_eq!((secret_after.mode(), secret_after.mtime()), (secret_before.mode(), secret_before.mtime()));
    assert_eq!((&*fs::read_to_string(&secret)?, fs::read_dir(root.path())?.count()), ("secret", 3));
    assert_eq!((fs::read_dir(&assets)?.count(), saves.join("a").exists()), (2, false));
    Ok(())
}

#[test]
fn files_alone_do_not_open_the_process() -> Result<()> {
    let (folder, nameless) = (tempfile::tempdir()?, tempfile::tempfile()?);
    let (link, descriptor) = (folder.path().join("link"), format!("/proc/self/fd/{}", nameless.as_raw_fd()));
    symlink("/proc/self/environ", &link)?;
    let paths = ["/proc/self/mem", "/proc/thread-self/environ", link.to_str().unwrap(), &descriptor];

    let mut options = Options::default();
    options.allow_files = true;
    let game = Guest::game(options.clone())?;
    assert_steps(&game, &paths.map(|path| ["open", path, "", "denied"]));
    assert_steps(&game, &[["open", "/proc/meminfo", "", "done"], ["drives", "", "", "/"]]);

    // SAFETY: the code only opens and closes files.
    unsafe { options.allow_unsafe() };
    assert_steps(&Guest::game(options)?, &[["open", &descriptor, "", "done"]]);
    Ok(())
}

#[test]
fn a_folder_for_reading_cannot_be_moved_or_removed_with_its_parent() -> Result<()> {
    let root = tempfile::tempdir()?;
    let assets = root.path().join("data/assets");
    fs::create_dir_all(&assets)?;
    fs::write(assets.join("map"), "hills")?;
    let mut options = Options::default();
    options.allow_folder(root.path(), "/mod", FolderAccess::ReadWrite)?;
    options.allow_folder(&assets, "/mod/data/assets", FolderAccess::Read)?;
    let game = Guest::game(options)?;
    for action in ["rename", "remove"] {
        let outcome = game.call::<(String, String, String), String>("Disk.Try", (action, "/mod/data", "/mod/moved"))?;
        assert_ne!(outcome, "done");
        assert_eq!(fs::read_to_string(assets.join("map"))?, "hills");
    }
    assert_steps(&game, &[["make", "/mod/data/own", "", "done"], ["rename", "/mod/data/own", "/mod/own", "done"]]);
    Ok(())
}
