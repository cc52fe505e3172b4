//! Programs in Visual Basic and F#, whose own libraries run on the base library.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::support::{self, in_repository};
use crate::{Folder, output_of};

fn sdk_file(path: &str) -> Result<PathBuf> {
    let found = support::find(support::dotnet_root()?, &format!("sdk/10.*/{path}"))?.pop();
    found.with_context(|| format!("the SDK has no {path}"))
}

/// A compiler with .NET's reference assemblies. It is called directly, which is quicker than through MSBuild.
fn compiler(folder: &Folder, path: &str, flags: &str) -> Result<Command> {
    let mut command = support::dotnet()?;
    command.current_dir(folder.path("")).arg(sdk_file(path)?).args(flags.split(' '));
    let references = support::reference_assemblies(support::dotnet_root()?)?;
    command.args(references.iter().map(|file| format!("-r:{}", file.display())));
    Ok(command)
}

fn output_with_framework(folder: &Folder, line: &str) -> Result<String> {
    output_of(folder.command(line).env("DOTNET_ROOT", support::dotnet_root()?))
}

#[test]
fn visual_basic_runs() -> Result<()> {
    let (folder, references) = (Folder::new()?, support::reference_assemblies(support::dotnet_root()?)?);
    let runtime = references.iter().find(|file| file.ends_with("Microsoft.VisualBasic.dll")).context("no runtime")?;
    let flags = r#"-nologo -noconfig -nostdlib -optimize+ -define:_MyType="Empty" -out:app.dll"#;
    let mut vbc = compiler(&folder, "Roslyn/bincore/vbc.dll", flags)?;
    support::succeed(
        vbc.arg(format!("-vbruntime:{}", runtime.display())).arg(in_repository("tests/process/basics.vb")),
    )?;
    assert_eq!(output_with_framework(&folder, "interp run app.dll")?, "same before same\ncaught bad input\nfinally\n");
    Ok(())
}

#[test]
fn fsharp_runs_in_both_tiers() -> Result<()> {
    let folder = Folder::new()?;
    fs::copy(sdk_file("FSharp/FSharp.Core.dll")?, folder.path("FSharp.Core.dll"))?;
    let flags = "--nologo --noframework --targetprofile:netcore --nowin32manifest --optimize+ --tailcalls+ \
        --nocopyfsharpcore -r:FSharp.Core.dll -o:app.dll";
    support::succeed(compiler(&folder, "FSharp/fsc.dll", flags)?.arg(in_repository("tests/process/basics.fs")))?;
    for line in ["interp run app.dll", "interp run app.dll --no-jit"] {
        let wanted = "([Circle 1.5; Square 2], Some \"text\")\n[|2; 4; 6|]\n5000000\n";
        assert_eq!(output_with_framework(&folder, line)?, wanted, "{line}");
    }
    Ok(())
}
