//! `runtimeconfig.json`.

use std::fs;

use anyhow::Result;

use crate::Folder;

const CONFIG: &str = "\u{feff}{\r
  // As people edit it.\r
  \"runtimeOptions\": { /* here too */ \"configProperties\": {
    \"Region\": \"n\\u00f6rth//east\", \"Discounts\": true, \"Quoted\": \"False\", \"Limit\": 12, \"List\": [1, 2]
  } }
}";
const NAMES: &str = "settings Region Discounts Quoted Limit List Other";
const VALUES: &str =
    "nörth//east False False\ntrue True True\nFalse True False\n12 False False\n[1,2] False False\nunset False False\n";

fn configured() -> Result<Folder> {
    let folder = Folder::with_app()?;
    folder.write("app.runtimeconfig.json", CONFIG)?;
    Ok(folder)
}

#[test]
fn properties_reach_the_program_as_text() -> Result<()> {
    let folder = configured()?;
    std::os::unix::fs::symlink("app.dll", folder.path("link.dll"))?;
    for start in ["interp app.dll", "interp link.dll", "interp run --deny-io app.dll"] {
        assert_eq!(folder.output(&format!("{start} {NAMES}"))?, VALUES, "{start}");
    }
    Ok(())
}

#[test]
fn a_build_stores_them() -> Result<()> {
    let folder = configured()?;
    folder.output("interp build app.dll -o first.bc")?;
    fs::remove_file(folder.path("app.runtimeconfig.json"))?;
    folder.output("interp build first.bc --trim --preinit --exe -o built")?;
    folder.write("again.bca", folder.output("interp dis first.bc")?)?;
    folder.output("interp asm again.bca")?;
    for start in ["interp first.bc", "interp again.bc", "built"] {
        assert_eq!(folder.output(&format!("{start} {NAMES}"))?, VALUES, "{start}");
    }
    Ok(())
}

#[test]
fn a_host_gets_those_of_the_first_file_that_sets_each() -> Result<()> {
    let (first, second) = (configured()?, Folder::with_app()?);
    second.write("app.runtimeconfig.json", r#"{"runtimeOptions":{"configProperties":{"Limit":1,"Other":2}}}"#)?;
    let (vm, output) = (interp::Vm::new(interp::Options::default())?, interp::Capture::default());
    vm.set_stdout(output.clone())?;
    vm.load_file(first.path("app.dll"))?;
    vm.run_program(second.path("app.dll"), &["settings", "Limit", "Other"].map(str::to_owned))?;
    assert_eq!(output.take(), "12 False False\n2 False False\n");
    Ok(())
}

#[test]
fn a_damaged_file_is_named() -> Result<()> {
    let folder = Folder::with_app()?;
    for name in ["app.runtimeconfig.json", "app.deps.json"] {
        for content in ["", "{\n\"runtimeOptions\": {", "[]", &"[".repeat(100_000)] {
            folder.write(name, content)?;
            folder.assert_refused("interp app.dll", &format!("{name}: the settings are not"))?;
            folder.assert_refused("interp build app.dll", &format!("{name}: the settings are not"))?;
        }
        folder.write(name, "{}")?;
    }
    assert_eq!(folder.output("interp app.dll")?, "[]\n");
    Ok(())
}
