//! Holds the base library's public surface against the SDK's reference assemblies, which programs are compiled with.
//!
//! With `RECORD=1`, also writes the table of coverage in `docs/library.md`.

#[path = "../support/mod.rs"]
pub mod support;
mod surface;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use support::{core_library, dotnet_root, in_repository, reference_assemblies};
use surface::{Class, Surface, all_interfaces, all_members};

const INTRODUCTION: &str = "# Base library coverage

The base library's public types, with how many of the public and protected members of .NET 10's type each one has.
Each overload and each accessor counts as a member. A type that is not listed is missing. To list what one program
needs and the library lacks, run `interp check app.dll`.

`RECORD=1 cargo test --test library_surface` writes this page.
";

/// Public in .NET's core library, for the sake of its upper assemblies, but left out of the reference assemblies.
const FRAMEWORK_TYPES: [&str; 3] = [
    "System.Collections.Generic.NonRandomizedStringEqualityComparer",
    "System.Diagnostics.DebugProvider",
    "System.Runtime.Serialization.DeserializationToken",
];

/// Likewise: a type, and how the member's signature starts.
const FRAMEWORK_MEMBERS: [(&str, &str); 2] = [
    ("System.Diagnostics.Debug", "static SetProvider("),
    ("System.Runtime.Serialization.SerializationInfo", "static StartDeserialization("),
];

/// Ours, and .NET's.
fn surfaces() -> Result<(Surface, Surface)> {
    let ours = surface::read(&interp_cil::declarations(&fs::read(in_repository("corelib/corelib.dll"))?)?);
    let mut theirs = Surface::new();
    for file in reference_assemblies(dotnet_root()?)? {
        theirs.extend(surface::read(&interp_cil::declarations(&fs::read(file)?)?));
    }
    add_framework_surface(&mut theirs)?;
    Ok((ours, theirs))
}

fn add_framework_surface(theirs: &mut Surface) -> Result<()> {
    let mut core = surface::read(&interp_cil::declarations(&fs::read(core_library(dotnet_root()?)?)?)?);
    let mut take = |name: &str| core.remove(name).with_context(|| format!(".NET's core library has no {name}"));
    for name in FRAMEWORK_TYPES {
        theirs.insert(name.to_owned(), take(name)?);
    }
    for (name, start) in FRAMEWORK_MEMBERS {
        let members = take(name)?.members.into_iter().filter(|(signature, _)| signature.starts_with(start));
        theirs.get_mut(name).with_context(|| format!(".NET has no {name}"))?.members.extend(members);
    }
    Ok(())
}

#[test]
fn each_type_is_whole_apart_from_the_listed_members() -> Result<()> {
    let (ours, theirs) = surfaces()?;
    let mut absent = BTreeSet::new();
    for (class, model) in theirs.iter().filter(|(name, _)| ours.contains_key(*name)) {
        let members = all_members(&ours, class);
        for signature in model.members.keys().filter(|signature| !members.contains_key(*signature)) {
            let name = signature.trim_start_matches("static ").split(['(', '`', ':']).next().unwrap_or_default();
            absent.insert((class.as_str(), name));
        }
    }
    let list = fs::read_to_string(in_repository("tests/library_surface/absent.txt"))?;
    let (mut listed, mut class) = (BTreeSet::new(), "");
    for word in list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
        match word.strip_suffix(':') {
            Some(next) => class = next,
            None => _ = listed.insert((class, word)),
        }
    }
    let (unlisted, stale): (Vec<_>, Vec<_>) =
        (absent.difference(&listed).collect(), listed.difference(&absent).collect());
    ensure!(unlisted.is_empty(), "these members are missing: {unlisted:?}");
    ensure!(stale.is_empty(), "absent.txt lists what is not missing: {stale:?}");
    Ok(())
}

#[test]
fn each_public_type_and_member_is_as_in_dotnet() -> Result<()> {
    let (ours, theirs) = surfaces()?;
    if env::var_os("RECORD").is_some_and(|value| value == "1") {
        fs::write(in_repository("docs/library.md"), coverage(&ours, &theirs)?)?;
    }
    let mismatches: Vec<_> = ours
        .iter()
        .flat_map(|(name, class)| {
            mismatches(name, class, &ours, &theirs).into_iter().map(move |m| format!("{name}: {m}"))
        })
        .collect();
    ensure!(mismatches.is_empty(), "{} mismatches:\n{}", mismatches.len(), mismatches.join("\n"));
    Ok(())
}

fn mismatches(name: &str, class: &Class, ours: &Surface, theirs: &Surface) -> Vec<String> {
    let Some(model) = theirs.get(name) else { return vec![".NET has no such type".to_owned()] };
    let mut found = Vec::new();
    if class.traits != model.traits {
        found.push(format!("it is {}, not {}", class.traits, model.traits));
    }
    // With no constructor, a class that derives from ours is refused by name, which is a gap but no mismatch.
    let has_heirs = !model.is_sealed && (class.base.is_none() || class.members.keys().any(|m| m.starts_with(".ctor")));
    if class.is_sealed && has_heirs {
        found.push("it is sealed".to_owned());
    }
    let mut model_bases = std::iter::successors(model.base.as_ref(), |(base, _)| theirs.get(base)?.base.as_ref());
    if let Some((base, _)) = class.base.as_ref().filter(|(base, _)| !model_bases.any(|(other, _)| other == base)) {
        found.push(format!("it derives from {base}"));
    }
    found.extend(class.demands.difference(&model.demands).map(|demand| format!("it demands {demand}")));
    let (interfaces, model_interfaces) = (all_interfaces(ours, name), all_interfaces(theirs, name));
    found.extend(interfaces.difference(&model_interfaces).map(|interface| format!("it implements {interface}")));

    let model_members = all_members(theirs, name);
    for (signature, member) in &class.members {
        let Some(wanted) = model_members.get(signature) else {
            found.push(format!(".NET has no {signature}"));
            continue;
        };
        if member.traits != wanted.traits {
            found.push(format!("{signature} is {}, not {}", member.traits, wanted.traits));
        }
        if wanted.is_overridable && has_heirs && !member.is_overridable {
            found.push(format!("{signature} cannot be overridden"));
        }
        found.extend(member.demands.difference(&wanted.demands).map(|demand| format!("{signature} demands {demand}")));
    }
    found
}

/// For each namespace, the types that are whole, then a table of the rest.
fn coverage(ours: &Surface, theirs: &Surface) -> Result<String> {
    let mut namespaces: BTreeMap<&str, Vec<(String, usize, usize)>> = BTreeMap::new();
    for (name, model) in theirs.iter().filter(|(name, _)| ours.contains_key(*name)) {
        let members = all_members(ours, name);
        let present = model.members.keys().filter(|signature| members.contains_key(*signature)).count();
        let (namespace, own) = name.rsplit_once('.').unwrap_or(("", name));
        namespaces.entry(namespace).or_default().push((display_name(own), present, model.members.len()));
    }
    let mut page = INTRODUCTION.to_owned();
    for (namespace, types) in namespaces {
        writeln!(page, "\n## {namespace}")?;
        let (whole, partial): (Vec<_>, Vec<_>) = types.into_iter().partition(|(_, present, all)| present == all);
        if !whole.is_empty() {
            let names: Vec<_> = whole.iter().map(|(name, ..)| format!("`{name}`")).collect();
            writeln!(page, "\nWhole: {}.", names.join(", "))?;
        }
        if !partial.is_empty() {
            writeln!(page, "\n| Type | Members | Of |\n| --- | ---: | ---: |")?;
            partial.iter().try_for_each(|(name, present, all)| writeln!(page, "| `{name}` | {present} | {all} |"))?;
        }
    }
    Ok(page)
}

/// ``Dictionary`2+Enumerator`` is `Dictionary<,>.Enumerator`.
fn display_name(name: &str) -> String {
    let part = |part: &str| match part.split_once('`') {
        Some((name, arity)) => format!("{name}<{}>", ",".repeat(arity.parse().unwrap_or(1) - 1)),
        None => part.to_owned(),
    };
    name.split('+').map(part).collect::<Vec<_>>().join(".")
}
