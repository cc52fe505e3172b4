//! Which file a reference to a library leads to.

use std::fs;

use anyhow::Result;
use serde_json::{Map, json};

use crate::{Folder, support};

const APP: &str = "System.Console.WriteLine(System.Widgets.Widget.Name);";

fn add_widgets(folder: &Folder, path: &str, name: &str) -> Result<()> {
    let source =
        format!("namespace System.Widgets; public class Widget {{ public static string Name => \"{name}\"; }}");
    folder.compile(path, &source, "-target:library")
}

/// The program is in `app/`, beside a stub.
fn with_stub() -> Result<Folder> {
    let folder = Folder::new()?;
    add_widgets(&folder, "app/Widgets.dll", "stub")?;
    folder.compile("app/app.dll", APP, "-r:app/Widgets.dll")?;
    Ok(folder)
}

/// Takes each build's path and runtime identifier.
fn list_builds(folder: &Folder, builds: &[(String, &str)]) -> Result<()> {
    let asset = |(path, rid): &(String, &str)| (path.clone(), json!({ "rid": rid, "assetType": "runtime" }));
    let mut assets: Map<_, _> = builds.iter().map(asset).collect();
    assets.insert("runtimes/linux-x64/native/Widgets.so".into(), json!({ "rid": "linux-x64", "assetType": "native" }));
    let package = json!({ "runtime": { "lib/net10.0/Widgets.dll": {} }, "runtimeTargets": assets });
    let file = json!({ "runtimeTarget": { "name": "net10" }, "targets": { "net10": { "Widgets/1.0.0": package } } });
    folder.write("app/app.deps.json", file.to_string())
}

#[test]
fn a_library_may_have_any_name() -> Result<()> {
    for name in ["System.Widgets", "Microsoft.Widgets", "System.Runtime.Widgets"] {
        let folder = Folder::new()?;
        add_widgets(&folder, &format!("{name}.dll"), name)?;
        folder.compile("app.dll", APP, &format!("-r:{name}.dll"))?;
        assert_eq!(folder.output("interp app.dll")?.trim_end(), name);
        folder.output("interp build app.dll --trim")?;
        fs::remove_file(folder.path(format!("{name}.dll")))?;
        assert_eq!(folder.output("interp app.bc")?.trim_end(), name);
    }
    Ok(())
}

#[test]
fn its_name_earns_it_no_trust() -> Result<()> {
    let folder = Folder::new()?;
    let library = "namespace System.Widgets;
        public class Widget { public static unsafe int Name { get { int x = 1; int* p = &x; return p[x - 1]; } } }";
    folder.compile("System.Private.Widgets.dll", library, "-target:library -unsafe")?;
    folder.compile("app.dll", APP, "-r:System.Private.Widgets.dll")?;
    let outcome = folder.run("interp run app.dll --deny-io")?;
    assert!(outcome.shell_code() == 134 && outcome.stderr.contains("--allow-unsafe"), "{}", outcome.stderr);
    assert_eq!(folder.output("interp run app.dll --deny-io --allow-unsafe")?, "1\n");
    Ok(())
}

#[test]
fn files_with_the_frameworks_names_do_not_take_its_place() -> Result<()> {
    let folder = Folder::new()?;
    let source = "foreach (string name in args)
        System.Console.Write(!System.Reflection.Assembly.Load(name).Location.StartsWith(System.AppContext.BaseDirectory));";
    folder.compile("app.dll", source, "")?;
    let files = support::find(support::dotnet_root()?, "shared/Microsoft.NETCore.App/10.*/*.dll")?;
    let names: Vec<_> = files.iter().map(|file| support::stem(file)).collect();
    names.iter().try_for_each(|name| folder.write(&format!("{name}.dll"), "as a self-contained publish leaves it"))?;
    assert!(names.len() > 150);
    let mut command = folder.command(&format!("interp app.dll {}", names.join(" ")));
    assert_eq!(crate::output_of(command.env("DOTNET_ROOT", support::dotnet_root()?))?, "True".repeat(names.len()));
    Ok(())
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_most_specific_build_is_chosen() -> Result<()> {
    let (folder, mut builds) = (with_stub()?, Vec::new());
    for (rid, wanted) in [
        ("win", "stub"),
        ("any", "any"),
        ("unix", "unix"),
        ("linux", "linux"),
        ("linux-arm64", "linux"),
        ("linux-x64", "linux-x64"),
    ] {
        let path = format!("runtimes/{rid}/lib/net10.0/Widgets.dll");
        add_widgets(&folder, &format!("app/{path}"), rid)?;
        builds.push((path, rid));
        list_builds(&folder, &builds)?;
        assert_eq!(folder.output("interp app/app.dll")?.trim_end(), wanted);
    }
    folder.output("interp build app/app.dll -o built.bc")?;
    fs::remove_file(folder.path("app/Widgets.dll"))?;
    assert_eq!(folder.output("interp built.bc")?, "linux-x64\n");
    let mut confined = folder.command("interp run app.dll --deny-io");
    assert_eq!(crate::output_of(confined.current_dir(folder.path("app")))?, "linux-x64\n");
    Ok(())
}

#[test]
fn a_listed_build_is_no_way_out_of_the_folder() -> Result<()> {
    let folder = with_stub()?;
    add_widgets(&folder, "private/Widgets.dll", "private")?;
    for path in
        ["runtimes/../../private/Widgets.dll".to_owned(), folder.path("private/Widgets.dll").display().to_string()]
    {
        list_builds(&folder, &[(path, "any")])?;
        folder.assert_refused("interp run --deny-io app/app.dll", "outside the program's folder")?;
    }
    Ok(())
}

#[test]
fn a_host_gets_builds_only_from_a_folder_that_it_allows() -> Result<()> {
    let folder = with_stub()?;
    add_widgets(&folder, "app/runtimes/unix/Widgets.dll", "unix")?;
    list_builds(&folder, &[("runtimes/unix/Widgets.dll".to_owned(), "unix")])?;
    for (allowed, wanted) in [("app", "unix\n"), ("elsewhere", "")] {
        let mut options = interp::Options::default();
        options.library_folders.push(folder.path(allowed));
        let (vm, output) = (interp::Vm::new(options)?, interp::Capture::default());
        vm.set_stdout(output.clone())?;
        vm.set_stderr(std::io::sink())?;
        let outcome = vm.run_program(folder.path("app/app.dll"), &[]);
        assert_eq!((outcome.is_ok(), output.take().as_str()), (!wanted.is_empty(), wanted));
    }
    Ok(())
}

#[test]
fn fields_that_mention_a_library_work_once_it_is_found() -> Result<()> {
    let (folder, part) = (Folder::new()?, "public class Part { public string Name = \"part\"; }");
    folder.compile("elsewhere/Parts.dll", part, "-target:library")?;
    folder.compile("app.dll", include_str!("late.cs"), "-r:elsewhere/Parts.dll")?;
    let outcome = folder.run("interp app.dll")?;
    let expected = "not found\nnot found\npart part part part part\n";
    assert_eq!(String::from_utf8(outcome.stdout)?, expected, "{}", outcome.stderr);
    Ok(())
}
