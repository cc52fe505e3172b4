//! `--preinit`.

use anyhow::Result;

use crate::{Folder, STATIC_STATE, assert_has, recorded};

#[test]
fn trimming_drops_a_constructor_that_has_run() -> Result<()> {
    let source = "tests/cases/whole-program/static_constant.cs";
    let folder = Folder::with(source)?;
    for (flags, has_constructor) in [("--trim", true), ("--preinit", true), ("--trim --preinit", false)] {
        folder.build(&format!("{flags} app.dll"))?;
        assert_eq!(folder.holds("app.bc", ".cctor")?, has_constructor, "{flags}");
        assert_eq!(folder.output("run app.bc")?, recorded(source)?);
    }
    Ok(())
}

#[test]
fn each_constructor_is_stored_cached_or_left_for_its_reason() -> Result<()> {
    let folder = Folder::with(STATIC_STATE)?;
    let said = folder.build("--trim --preinit --verbose app.dll")?;
    let text = folder.output("dis app.bc")?;
    let has_constructor = |class: &str| {
        let mut classes = text.split("\n}\n").filter(|it| it.contains(&format!(" {class} {{")));
        classes.next().map(|declaration| declaration.contains(".cctor"))
    };
    for class in ["Numbers", "Derived", "Tables", "Texts", "Ring", "Seeded", "Mutable"] {
        assert_has(&said, &format!("preinitialized {class}\n"));
        assert_eq!(has_constructor(class), Some(false), "{class}");
    }
    assert_has(&said, "preinitialized PerType<int>\n");
    for (class, why) in [
        ("Lookups", "holds the base library's"),
        ("Callbacks", "holds the base library's"),
        ("Money", "holds the base library's"),
        ("Words", "holds the base library's"),
        ("Hashed", "uses hash codes"),
    ] {
        assert_has(&said, &format!("preinitialized {class} as a cache, and kept its constructor: it {why}"));
        assert_eq!(has_constructor(class), Some(true), "{class}");
    }
    for (class, why) in [
        ("ReadsMutable", "reads state that can change (Mutable.Level)"),
        ("ReadsArray", "reads state that can change (Mutable.Table)"),
        ("SharesObject", "reads state that can change (Ring.Head)"),
        ("Printer", "does I/O"),
        ("StartsPrinter", "starts the static constructor of Printer, which does I/O"),
        ("Writer", "writes another class's state (Mutable.Writes)"),
        ("Ping", "starts the static constructor of Pong, which is in a cycle"),
        ("Pong", "starts the static constructor of Ping, which is in a cycle"),
        ("Clock", "reads the clock"),
        ("Dice", "takes a random seed"),
        ("Keyed", "starts the static constructor of KeyedHash, which takes a random seed"),
        ("Identity", "takes an object's identity hash code"),
        ("Variable", "reads state that can change"),
        ("Thrower", "throws an exception"),
        ("Catcher", "throws an exception"),
        ("Slow", "exceeds the budget"),
    ] {
        assert_has(&said, &format!("left {class} for run time: it {why}"));
        assert_eq!(has_constructor(class), Some(true), "{class}");
    }
    // The second trusts the file, and so uses the caches.
    for flags in ["", "--allow-unsafe", "--allow-unsafe --stress-gc --jit-threshold 1"] {
        assert_eq!(folder.output(&format!("run app.bc {flags}"))?, recorded(STATIC_STATE)?, "{flags}");
    }
    Ok(())
}

#[test]
fn a_constructor_that_runs_away_is_left() -> Result<()> {
    let folder = Folder::empty()?;
    let class = |name, body| format!("class {name} {{ method static .cctor() {{\n{body}\n}} }}\n");
    let text = [
        class("Loops", format!("n: i32 = zero\nagain:\n{}jump again", "n = add n, 1\n".repeat(200))),
        class("Recurses", "call Helper::Deeper\nreturn".into()),
        class("Hoards", "n: i32 = const 1000000\nagain:\nblock: object = array.new n, i64\njump again".into()),
        "class Helper { method public static Deeper() {\ncall Helper::Deeper\nreturn\n} }".into(),
    ];
    folder.assemble("app.bc", &text.concat())?;
    let said = folder.build("--preinit --verbose app.bc")?;
    assert_has(&said, "left Loops for run time: it exceeds the budget of 100 million steps");
    assert_has(&said, "left Recurses for run time: it overflows the stack");
    assert_has(&said, "left Hoards for run time: it allocates more than 256 MiB");
    Ok(())
}
