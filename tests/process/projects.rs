//! Projects, folders, files with `#:` directives, and source generators.
//!
//! MSBuild takes seconds to start, so each test that needs it checks several things.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::support::{self, NO_PACKAGE_SOURCES, Outcome};
use crate::{Folder, output_of};

const PRICES: &str = "Public Module Prices
    Public Function Total(quantity As Integer) As Integer
        Return quantity * 5
    End Function
End Module";

fn project(content: &str) -> String {
    format!(r#"<Project Sdk="Microsoft.NET.Sdk">{content}</Project>"#)
}

fn program(content: &str) -> String {
    let properties = "<OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>";
    project(&format!("<PropertyGroup>{properties}</PropertyGroup>{content}"))
}

impl Folder {
    fn with_files(files: &[(&str, &str)]) -> Result<Self> {
        let folder = Self::new()?;
        folder.write("nuget.config", NO_PACKAGE_SOURCES)?;
        files.iter().try_for_each(|(name, content)| folder.add(name, content))?;
        Ok(folder)
    }

    fn add(&self, name: &str, content: &str) -> Result<()> {
        fs::create_dir_all(self.path(name).with_file_name(""))?;
        self.write(name, content)
    }

    fn with_sdk(&self, line: &str) -> Result<Command> {
        let mut command = self.command(line);
        command.env("DOTNET_ROOT", support::dotnet_root()?).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command.env("XDG_DATA_HOME", self.path("data")).env("NUGET_PACKAGES", self.path("packages"));
        Ok(command)
    }

    fn run_with_sdk(&self, line: &str) -> Result<Outcome> {
        support::run(&mut self.with_sdk(line)?, Stdio::null())
    }
}

#[test]
fn a_project_is_built_with_those_that_it_refers_to() -> Result<()> {
    let app = program(r#"<ItemGroup><ProjectReference Include="..\pricing\pricing.vbproj" /></ItemGroup>"#);
    let folder = Folder::with_files(&[
        ("my app/app.csproj", &app),
        ("my app/Program.cs", "int unused;\nSystem.Console.WriteLine(pricing.Prices.Total(int.Parse(args[0])));"),
        (
            "pricing/pricing.vbproj",
            &project("<PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>"),
        ),
        ("pricing/Prices.vb", PRICES),
    ])?;
    let first = support::run(folder.with_sdk("interp run")?.args(["my app", "3"]), Stdio::null())?;
    ensure!(first.status.success() && first.stdout == b"15\n", "{}", first.stderr);
    assert!(first.stderr.contains("Program.cs(1,5): warning CS0168"), "{}", first.stderr);
    assert_eq!(first.stderr.lines().count(), 1, "{}", first.stderr);

    assert_eq!(output_of(folder.with_sdk("interp")?.args(["my app/app.csproj", "4"]))?, "20\n");
    assert!(output_of(folder.with_sdk("interp check")?.arg("my app"))?.ends_with("missing: 0, rejected: 0\n"));
    output_of(folder.with_sdk("interp build")?.arg("my app"))?;
    assert_eq!(output_of(folder.command("interp run").args(["my app/app.bc", "1"]))?, "5\n");
    Ok(())
}

#[test]
fn a_failed_build_shows_its_errors_and_runs_nothing() -> Result<()> {
    let steps = r#"<Target Name="Fail" BeforeTargets="Restore"><Error Text="out of paint" /></Target>"#;
    let folder = Folder::with_files(&[("app.csproj", &program(steps))])?;
    let outcome = folder.run_with_sdk("interp run .")?;
    assert_eq!((outcome.shell_code(), outcome.stdout.len()), (2, 0));
    assert_eq!(outcome.stderr.matches("out of paint").count(), 1, "{}", outcome.stderr);
    assert!(outcome.stderr.ends_with("app.csproj: it does not build\n"), "{}", outcome.stderr);
    Ok(())
}

#[test]
fn a_files_directives_take_effect() -> Result<()> {
    let source = "#!/usr/bin/env interp\n// A comment.\n#:property AssemblyName=renamed\n\
        Console.WriteLine(typeof(Program).Assembly.GetName().Name);";
    let folder = Folder::with_files(&[("app.cs", source)])?;
    assert_eq!(output_of(&mut folder.with_sdk("interp run app.cs")?)?, "renamed\n");
    Ok(())
}

#[test]
fn a_plain_file_gets_the_sdks_generators() -> Result<()> {
    let source = r#"
        using System.Text.Json.Serialization;
        using System.Text.RegularExpressions;
        Console.WriteLine(Shapes.Default.Point.Type.Name + " " + Patterns.Number().Match("width=80").Value);
        record Point(int X);
        [JsonSerializable(typeof(Point))] partial class Shapes : JsonSerializerContext;
        static partial class Patterns { [GeneratedRegex(@"\d+")] public static partial Regex Number(); }"#;
    let folder = Folder::with_files(&[("app.cs", source)])?;
    assert_eq!(output_of(&mut folder.with_sdk("interp run app.cs")?)?, "Point 80\n");
    Ok(())
}

#[test]
fn a_folder_must_have_one_project() -> Result<()> {
    let folder = Folder::with_files(&[("two/b.fsproj", ""), ("two/a.csproj", ""), ("none/shop.slnx", "")])?;
    for command in ["run", "check", "build"] {
        folder.assert_refused(&format!("interp {command} none"), "none: is a directory with no project")?;
        folder.assert_refused(&format!("interp {command} two"), "several projects; name one of a.csproj, b.fsproj")?;
        folder.assert_refused(&format!("interp {command} none/shop.slnx"), "name one of its projects")?;
        folder.assert_refused(&format!("interp {command} absent.csproj"), "absent.csproj: No such file")?;
    }
    Ok(())
}

/// An SDK whose `dotnet` counts its calls, and says that it built `app.dll`.
struct MockSdk(Folder);

impl MockSdk {
    const DOTNET: &str = r#"#!/bin/sh
        here=$(dirname "$0")
        printf '%s\n' "$*" >> "$here/calls"
        echo 'the build speaks'
        for word; do
            case $word in -getResultOutputFile:*) answer=${word#*:};; -property:TargetFramework=*) chosen=1;; esac
        done
        if [ -e "$here/frameworks" ] && [ -z "$chosen" ]; then
            echo "{\"Properties\":{\"TargetPath\":\"\",\"TargetFrameworks\":\"$(cat "$here/frameworks")\"}}"
        else
            echo "{\"Properties\":{\"TargetPath\":\"$here/../out/app.dll\",\"TargetFrameworks\":\"\"}}"
        fi > "$answer""#;

    fn with_files(files: &[(&str, &str)]) -> Result<Self> {
        let folder = Folder::with_files(files)?;
        for file in
            ["calls", "sdk/10.0.1/Roslyn/bincore/csc.dll", "packs/Microsoft.NETCore.App.Ref/10.0.1/ref/net10.0/a"]
        {
            folder.add(&format!("sdk/{file}"), "")?;
        }
        folder.write("sdk/script", Self::DOTNET)?;
        // A file that this process has written can be busy when it is run, while another test's child still has it open.
        support::succeed(Command::new("cp").arg(folder.path("sdk/script")).arg(folder.path("sdk/dotnet")))?;
        fs::set_permissions(folder.path("sdk/dotnet"), fs::Permissions::from_mode(0o755))?;
        folder.add("out/app.deps.json", "{}")?;
        symlink(support::in_repository("examples/shapes.bc"), folder.path("out/app.dll"))?;
        Ok(Self(folder))
    }

    /// The outcome, and the arguments of each call of `dotnet`.
    fn run(&self, command: &mut Command) -> Result<(Outcome, String)> {
        self.0.write("sdk/calls", "")?;
        let outcome = support::run(command.env("DOTNET_ROOT", self.0.path("sdk")), Stdio::null())?;
        Ok((outcome, self.0.read("sdk/calls")?))
    }

    fn builds(&self, input: &str) -> Result<bool> {
        let (outcome, calls) = self.run(self.0.command("interp check").arg(input))?;
        ensure!(outcome.status.success(), "{input}: {}", outcome.stderr);
        ensure!(!String::from_utf8(outcome.stdout)?.contains("the build speaks"));
        Ok(!calls.is_empty())
    }
}

#[test]
fn nothing_is_built_under_deny_io() -> Result<()> {
    let sdk = MockSdk::with_files(&[
        ("app/app.csproj", &program("")),
        ("first.cs", "\u{feff}#:package A@1\nreturn;"),
        ("later.cs", "#!/bin/interp\r\n/* One\r\ntwo */\r\n// Three\r\n  #:sdk B\r\nreturn;"),
        ("quoted.cs", "var text = \"\"\"\n#:package A@1\n\"\"\";"),
    ])?;
    sdk.0.write("wide.cs", "\u{feff}#:package A@1".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
    for command in ["run", "run --allow-unsafe", "check"] {
        for input in ["app", "app/app.csproj", "first.cs", "later.cs", "wide.cs"] {
            let (outcome, calls) = sdk.run(&mut sdk.0.command(&format!("interp {command} --deny-io {input}")))?;
            assert_eq!((outcome.shell_code(), calls.as_str()), (2, ""), "{command} {input}");
            assert!(outcome.stderr.contains("build it first"), "{}", outcome.stderr);
        }
    }
    let (_, calls) = sdk.run(&mut sdk.0.command("interp run --deny-io quoted.cs"))?;
    assert!(calls.contains("csc.dll") && !calls.contains("-analyzer:"), "{calls}");
    Ok(())
}

#[test]
fn a_project_is_built_again_only_after_a_change() -> Result<()> {
    let app = program(r#"<ItemGroup><ProjectReference Include="../lib/lib.csproj" /></ItemGroup>"#);
    let sdk = MockSdk::with_files(&[
        ("app/app.csproj", &app),
        ("app/Program.cs", ""),
        ("lib/lib.csproj", &project(r#"<ItemGroup><EmbeddedResource Include="*.txt" /></ItemGroup>"#)),
        ("script.cs", "#:project lib\n#:package A@1\n#:property Nullable=disable"),
    ])?;
    assert!(sdk.builds("app")? && sdk.builds("script.cs")?);
    for unread in ["app/log.txt", "app/obj/a.cs", "app/.vs/a.cs", "other.cs"] {
        sdk.0.add(unread, "new")?;
        assert!(!sdk.builds("app/app.csproj")? && !sdk.builds("script.cs")?, "{unread}");
    }
    let changes = [
        ("app/Program.cs", "// Edited."),
        ("app/deep/New.cs", ""),
        ("lib/words.txt", ""),
        ("Directory.Build.props", "<Project />"),
        ("global.json", "{}"),
        ("out/app.deps.json", "{ }"),
    ];
    for (file, content) in changes {
        sdk.0.add(file, content)?;
        assert!(sdk.builds("app")? && !sdk.builds("app")?, "{file}");
        assert_eq!(sdk.builds("script.cs")?, !file.starts_with("app/"), "{file}");
    }
    fs::remove_file(sdk.0.path("app/deep/New.cs"))?;
    assert!(sdk.builds("app")?);
    let (_, calls) = sdk.run(sdk.0.command("interp check app").env("Configuration", "Release"))?;
    assert!(calls.contains("--disable-build-servers"), "{calls}");
    Ok(())
}

#[test]
fn a_project_that_could_read_anything_is_always_built() -> Result<()> {
    let sdk = MockSdk::with_files(&[("script.cs", "#:include other.cs")])?;
    assert!(sdk.builds("script.cs")? && sdk.builds("script.cs")?);
    for content in [
        r#"<Target Name="Generate" />"#,
        r#"<Import Project="more.props" />"#,
        r#"<ItemGroup><Compile Include="../common/*.cs" /></ItemGroup>"#,
        r#"<ItemGroup><Reference Include="A"><HintPath>/opt/A.dll</HintPath></Reference></ItemGroup>"#,
        r#"<ItemGroup><ProjectReference Include="$(Other)" /></ItemGroup>"#,
        r#"<ItemGroup Condition="Exists('../a')" />"#,
        "<PropertyGroup><Version>$([System.DateTime]::Now.Year)</Version></PropertyGroup>",
    ] {
        sdk.0.add("app/app.csproj", &program(content))?;
        assert!(sdk.builds("app")? && sdk.builds("app")?, "{content}");
    }
    Ok(())
}

#[test]
fn the_newest_framework_that_can_run_is_chosen() -> Result<()> {
    let frameworks = "net48;net8.0;net10.0;net9.0;net10.0-windows;net11.0";
    let sdk = MockSdk::with_files(&[("a.csproj", ""), ("sdk/frameworks", frameworks)])?;
    let (outcome, calls) = sdk.run(&mut sdk.0.command("interp check a.csproj"))?;
    assert!(outcome.status.success() && calls.ends_with("TargetFramework=net10.0\n"), "{calls}{}", outcome.stderr);
    sdk.0.write("sdk/frameworks", "net48")?;
    let (outcome, _) = sdk.run(&mut sdk.0.command("interp check a.csproj"))?;
    assert!(outcome.stderr.ends_with("none of net48 is .NET 10 or older\n"), "{}", outcome.stderr);
    Ok(())
}
