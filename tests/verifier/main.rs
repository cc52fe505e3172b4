//! The verifier's rules, each with a method that breaks it, and the base library as code that keeps them.
//!
//! In the `.bca` files here, a method that follows a `// rejects: CAUSE` line must fail with a message that contains
//! the cause. Every other method must pass.

mod library;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use interp_bytecode::{Module, Primitive, assemble, write};
use interp_runtime::FaultKind;
use interp_runtime::verify::{survey, verify};
use interp_runtime::world::{Assembly, Method, References, World};

fn new_world() -> Result<World> {
    Ok(World::new(Module::open_trusted(interp_corelib::IMAGE)?)?)
}

fn load(world: &World, text: &str) -> Result<Assembly> {
    Ok(world.load_bytes(write(&assemble(text)?))?)
}

fn verify_method(world: &World, method: Method, allow_unsafe: bool) -> Result<()> {
    let body = method.assembly.module.body(method.record.body.context("the method has no body")?)?;
    Ok(verify(&References::new(world, method), &body, allow_unsafe)?)
}

/// The causes that a text expects, by the name of the method.
fn expected_causes(text: &str) -> BTreeMap<&str, &str> {
    let pairs = text.lines().zip(text.lines().skip(1));
    pairs
        .filter_map(|(comment, header)| {
            let name = header.split(['(', '<']).next()?.rsplit(' ').next()?;
            Some((name, comment.trim().strip_prefix("// rejects: ")?))
        })
        .collect()
}

fn check_rules(text: &str) -> Result<()> {
    let world = new_world()?;
    load(&world, include_str!("neighbour.bca"))?;
    let (mut expected, mut surprises) = (expected_causes(text), Vec::new());
    ensure!(expected.len() == text.matches("// rejects: ").count(), "two rejected methods share a name");
    for finding in survey(&world, load(&world, text)?, false)? {
        let cause = finding.user.rsplit('.').next().and_then(|name| expected.remove(name));
        let message = finding.fault.to_string();
        if finding.fault.kind != FaultKind::Verification || !cause.is_some_and(|cause| message.contains(cause)) {
            surprises.push(format!("{}: expected {cause:?}, but got: {message}", finding.user));
        }
    }
    surprises.extend(expected.keys().map(|name| format!("{name} passes")));
    ensure!(surprises.is_empty(), "{}", surprises.join("\n"));
    Ok(())
}

macro_rules! rule_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() -> Result<()> {
            check_rules(include_str!(concat!(stringify!($name), ".bca")))
        }
    )*};
}

rule_files!(access, arrays, calls, friend, handlers, lifetimes, memory, operands, pointers);

#[test]
fn allowing_unsafe_code_admits_pointers() -> Result<()> {
    let world = new_world()?;
    let findings = survey(&world, load(&world, include_str!("pointers.bca"))?, true)?;
    ensure!(findings.is_empty(), "{}: {}", findings[0].user, findings[0].fault);
    Ok(())
}

#[test]
fn each_instantiation_is_verified_on_its_own() -> Result<()> {
    let world = new_world()?;
    let assembly = load(&world, include_str!("instantiations.bca"))?;
    let class = world.instantiate(world.find_definition(assembly, "Generic")?, &[])?;
    let (number, text) = (world.primitive(Primitive::I32)?, world.primitive(Primitive::String)?);
    let span = world.library_class("System.Span`1", &[number])?;
    let cause = |name, argument| -> Result<String> {
        let method = world.instantiate_method(world.required_method(class, name)?, &[argument])?;
        Ok(verify_method(&world, method, false).err().map(|fault| fault.to_string()).unwrap_or_default())
    };
    for argument in [number, text, span] {
        assert_eq!(cause("AsNumber", argument)?, "");
    }
    assert_eq!(cause("Twice", number)?, "");
    assert_eq!(cause("Twice", text)?, "instruction 0 (add): register 0 is a reference, not a number");
    assert_eq!(cause("Leak", number)?, "");
    assert!(cause("Leak", span)?.contains("holds a boxed Span<int>, which is a ref struct"));
    assert!(cause("Launder", span)?.contains("a byref that may end with the call"));
    Ok(())
}

#[test]
fn an_implementation_keeps_no_more_than_its_declaration_says() -> Result<()> {
    let world = new_world()?;
    let assembly = load(&world, include_str!("instantiations.bca"))?;
    let class = |name| world.instantiate(world.find_definition(assembly, name)?, &[]);
    let implementation =
        |name| world.implementation(class("Keeper")?, world.required_method(class("IForgetful")?, name)?);
    assert_eq!(implementation("Count")?.to_string(), "Keeper.Count");
    let cause = implementation("Take").err().map(|fault| fault.to_string());
    assert_eq!(cause.as_deref(), Some("Keeper.Take may do more with its byrefs than IForgetful.Take says"));
    Ok(())
}

#[test]
fn a_method_too_tangled_to_verify_is_refused() -> Result<()> {
    const COUNT: usize = 9000;
    let lines = |line: fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let (writes, blocks) =
        (lines(|n| format!("r{n}: i32 = zero\n")), lines(|n| format!("at{n}:\nbr.eq r{n}, 0, at{n}\n")));
    let text = format!("module Big\nclass Big {{\nmethod static Main() {{\n{writes}{blocks}return\n}}\n}}\n");
    let world = new_world()?;
    let findings = survey(&world, load(&world, &text)?, false)?;
    assert!(findings[0].fault.to_string().contains("passes the verifier's limit"));
    Ok(())
}
