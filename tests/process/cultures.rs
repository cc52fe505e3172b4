//! Whether a program has cultures, and which it starts in. `tests/cultures` compares what they do with .NET's.

use std::fs;
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::Folder;
use crate::support::{self, Build, in_repository};

const GERMAN: &str = "de_DE.UTF-8";
const WITH_CULTURES: &str = "a,b,C 1,5\n";
const INVARIANT: &str = "C,a,b 1.5\n";
const INVARIANT_CONFIG: &str = r#"{"runtimeOptions":{"configProperties":{"System.Globalization.Invariant":true}}}"#;

/// Holds `cultures.cs` as `app.dll`, with no `runtimeconfig.json`.
fn with_program() -> Result<Folder> {
    let folder = Folder::new()?;
    fs::copy(support::compile(&in_repository("tests/process/cultures.cs"), Build::default())?, folder.path("app.dll"))?;
    Ok(folder)
}

/// The standard output and the standard error.
fn run_with(folder: &Folder, language: &str, variables: &[(&str, &str)], line: &str) -> Result<(String, String)> {
    let mut command = folder.command(line);
    let outcome =
        support::run(support::with_cultures(&mut command, language).envs(variables.iter().copied()), Stdio::null())?;
    ensure!(outcome.status.success(), "{line} failed: {}", outcome.stderr);
    Ok((String::from_utf8(outcome.stdout)?, outcome.stderr))
}

fn output(folder: &Folder, language: &str, line: &str) -> Result<String> {
    Ok(run_with(folder, language, &[], line)?.0)
}

#[test]
fn the_variable_comes_before_the_settings() -> Result<()> {
    let folder = with_program()?;
    let with_variable = |value| {
        let variables = [("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", value)];
        run_with(&folder, GERMAN, &variables, "interp app.dll sort number").map(|(output, _)| output)
    };
    assert_eq!(output(&folder, GERMAN, "interp app.dll sort number")?, WITH_CULTURES);
    assert_eq!(with_variable("True")?, INVARIANT);
    folder.write("app.runtimeconfig.json", INVARIANT_CONFIG)?;
    assert_eq!(output(&folder, GERMAN, "interp app.dll sort number")?, INVARIANT);
    assert_eq!(output(&folder, GERMAN, "interp app.dll de-DE loaded")?, "unknown unloaded\n");
    assert_eq!(with_variable("0")?, WITH_CULTURES);
    Ok(())
}

#[test]
fn the_first_locale_variable_chooses_the_culture() -> Result<()> {
    let folder = with_program()?;
    for (variable, value, wanted) in [
        ("LC_ALL", "C", "1.5\n"),
        ("LC_MESSAGES", "en_GB", "1.5\n"),
        ("LANG", "?", "1.5\n"),
        ("LC_NUMERIC", "C", "1,5\n"),
    ] {
        assert_eq!(run_with(&folder, GERMAN, &[(variable, value)], "interp app.dll number")?.0, wanted, "{variable}");
    }
    Ok(())
}

#[test]
fn icu_is_loaded_only_when_it_is_needed() -> Result<()> {
    let folder = with_program()?;
    let printed = output(&folder, "C.UTF-8", "interp app.dll ordinal number loaded sort loaded")?;
    assert_eq!(printed, "-12:A+B:True:-3:Friday 1.5 unloaded a,b,C loaded\n");
    Ok(())
}

#[test]
fn without_icu_it_is_invariant_and_says_so_once() -> Result<()> {
    let folder = with_program()?;
    // The loader gives up on a name at the first file that has it and is no library.
    (60..=120).try_for_each(|version| folder.write(&format!("libicui18n.so.{version}"), ""))?;
    let hidden = [("LD_LIBRARY_PATH", ".")];
    let (printed, errors) = run_with(&folder, GERMAN, &hidden, "interp app.dll sort number de-DE")?;
    assert_eq!(printed, "C,a,b 1.5 unknown\n");
    assert!(errors.starts_with("interp: ICU was not found") && errors.lines().count() == 1, "{errors}");
    assert_eq!(run_with(&folder, "C.UTF-8", &hidden, "interp app.dll ordinal")?.1, "");
    Ok(())
}

#[test]
fn a_build_stores_the_choice_and_no_result_that_depends_on_it() -> Result<()> {
    let folder = with_program()?;
    let (_, notes) = run_with(&folder, GERMAN, &[], "interp build app.dll --preinit --verbose -o cultures.bc")?;
    assert!(notes.contains("preinitialized Ordinal"), "{notes}");
    assert_eq!(output(&folder, "tr_TR", "interp cultures.bc statics")?, "a:İ:0,5:B\n");
    assert_eq!(output(&folder, "C", "interp cultures.bc statics")?, "a:I:0.5:B\n");

    // This is what an older `interp` built.
    let text = folder.output("interp dis cultures.bc")?;
    folder.write(
        "unset.bca",
        text.lines().filter(|line| !line.contains("section settings")).collect::<Vec<_>>().join("\n"),
    )?;
    folder.output("interp asm unset.bca")?;
    folder.output("interp build unset.bc -o rebuilt.bc")?;
    folder.write("app.runtimeconfig.json", INVARIANT_CONFIG)?;
    folder.output("interp build app.dll -o invariant.bc")?;
    for file in ["unset.bc", "rebuilt.bc", "invariant.bc"] {
        assert_eq!(output(&folder, GERMAN, &format!("interp {file} sort number"))?, INVARIANT, "{file}");
    }
    Ok(())
}

#[test]
fn confined_code_sorts_by_culture_and_learns_nothing_of_the_locale() -> Result<()> {
    let folder = with_program()?;
    // ICU answers for a language that it lacks with the environment's.
    assert_eq!(output(&folder, GERMAN, "interp run app.dll xx")?, "1,5\n");
    assert_eq!(
        output(&folder, GERMAN, "interp run --deny-io app.dll sort number xx de-DE many")?,
        "a,b,C 1.5 1.5 1,5 True:-1:1\n"
    );
    Ok(())
}

#[test]
fn a_vm_is_invariant_unless_the_host_asks() -> Result<()> {
    let folder = with_program()?;
    let run = |allow_cultures, culture: Option<&str>, words: &[&str]| {
        let mut options = interp::Options::default();
        (options.allow_cultures, options.culture) = (allow_cultures, culture.map(str::to_owned));
        let (vm, output) = (interp::Vm::new(options)?, interp::Capture::default());
        vm.set_stdout(output.clone())?;
        vm.set_stderr(interp::Capture::default())?;
        vm.run_program(folder.path("app.dll"), &words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>())?;
        Ok::<_, interp::Error>(output.take())
    };
    assert_eq!(run(false, None, &["sort", "number"])?, INVARIANT);
    assert_eq!(run(true, None, &["sort", "number"])?, "a,b,C 1.5\n");
    assert_eq!(run(false, Some("de-DE"), &["sort", "number"])?, WITH_CULTURES);
    let error = run(false, Some("no such culture"), &["number"]).unwrap_err().to_string();
    assert!(error.contains("CultureNotFoundException") && error.contains("no such culture"), "{error}");
    Ok(())
}

#[test]
fn resources_come_from_satellite_assemblies() -> Result<()> {
    let (folder, writer) =
        (Folder::new()?, support::compile(&in_repository("tests/process/greetings.cs"), Build::default())?);
    support::succeed(folder.command("interp").arg(writer).args(["=Hello", "de=Hallo", "fr=Salut"]))?;
    let source = fs::read_to_string(in_repository("tests/process/cultures.cs"))?;
    folder.compile(
        "app.dll",
        &format!("using System; using System.IO; using System.Linq;\n{source}"),
        "-resource:Texts.resources",
    )?;
    for culture in ["de", "fr"] {
        let source = format!("[assembly: System.Reflection.AssemblyCulture(\"{culture}\")]");
        let flags = format!("-target:library -resource:Texts.{culture}.resources");
        folder.compile(&format!("{culture}/app.resources.dll"), &source, &flags)?;
    }
    folder.output("interp build app.dll --trim --exe -o built")?;
    for start in ["interp app.dll", "built"] {
        assert_eq!(
            output(&folder, "fr_CA.UTF-8", &format!("{start} greetings"))?,
            "Salut,Hallo,Salut,Hello\n",
            "{start}"
        );
    }
    Ok(())
}
