//! The verifier's rules, each with a method that breaks it, and the base library as code that keeps them.
//!
//! In the `.bca` files here, a method or class that follows a `// rejects: CAUSE` line must fail with a message that
//! contains the cause. Every other must pass.

mod library;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use interp_bytecode::{Module, Primitive, assemble, write};
use interp_runtime::FaultKind;
use interp_runtime::verify::UnsafeCode::{Allowed, Refused, VouchedFor};
use interp_runtime::verify::{Finding, Survey, UnsafeCode, verify};
use interp_runtime::world::{Assembly, Method, References, World};

fn survey(world: &World, assembly: Assembly, unsafe_code: UnsafeCode) -> Result<Vec<Finding>> {
    let mut survey = Survey::new(world, unsafe_code);
    survey.assembly(assembly)?;
    Ok(survey.findings)
}

fn new_world() -> Result<World> {
    // SAFETY: each test keeps its handles in locals that end before the world does.
    Ok(unsafe { World::new(Module::open_trusted(interp_corelib::IMAGE)?) }?)
}

fn load(world: &World, text: &str) -> Result<Assembly> {
    Ok(world.load_bytes(write(&assemble(text)?))?)
}

fn verify_method(world: &World, method: Method, unsafe_code: UnsafeCode) -> Result<()> {
    let body = method.assembly.module.body(method.record.body.context("the method has no body")?)?;
    Ok(verify(&References::new(world, method), &body, unsafe_code).map(drop)?)
}

/// The causes that a text expects, by the name of the method or class.
fn expected_causes(text: &str) -> BTreeMap<&str, &str> {
    let pairs = text.lines().zip(text.lines().skip(1));
    pairs
        .filter_map(|(comment, header)| {
            let before = ["(", "<", " extends", " implements", " {"].iter().filter_map(|end| header.find(end)).min()?;
            let name = header[..before].rsplit(' ').next()?;
            Some((name, comment.trim().strip_prefix("// rejects: ")?))
        })
        .collect()
}

fn check_rules(text: &str, unsafe_code: UnsafeCode) -> Result<()> {
    let world = new_world()?;
    load(&world, include_str!("neighbour.bca"))?;
    let (mut expected, mut surprises) = (expected_causes(text), Vec::new());
    ensure!(expected.len() == text.matches("// rejects: ").count(), "two rejected methods share a name");
    for finding in survey(&world, load(&world, text)?, unsafe_code)? {
        let name = finding.user.strip_suffix("..ctor").map_or(finding.user.rsplit('.').next(), |_| Some(".ctor"));
        // Where a text has several constructors to reject, their classes bear the comments.
        let constructed = finding.user.strip_suffix("..ctor");
        let cause = [name, constructed].into_iter().flatten().find_map(|name| expected.remove(name));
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
            check_rules(include_str!(concat!(stringify!($name), ".bca")), Refused)
        }
    )*};
}

rule_files!(
    access,
    arrays,
    calls,
    classes,
    construction,
    friend,
    handlers,
    impostor,
    lifetimes,
    memory,
    operands,
    outputs,
    pointers,
    readonly
);

#[test]
fn allowing_unsafe_code_admits_pointers() -> Result<()> {
    let world = new_world()?;
    for unsafe_code in [Allowed, VouchedFor] {
        let findings = survey(&world, load(&world, include_str!("pointers.bca"))?, unsafe_code)?;
        ensure!(findings.is_empty(), "{}: {}", findings[0].user, findings[0].fault);
    }
    Ok(())
}

#[test]
fn unsafe_code_may_construct_as_it_likes() -> Result<()> {
    let world = new_world()?;
    let findings = survey(&world, load(&world, include_str!("construction.bca"))?, Allowed)?;
    ensure!(findings.is_empty(), "{}: {}", findings[0].user, findings[0].fault);
    Ok(())
}

#[test]
fn an_assembly_without_pointers_keeps_every_rule_where_they_are_allowed() -> Result<()> {
    let texts = [
        include_str!("lifetimes.bca"),
        include_str!("memory.bca"),
        include_str!("outputs.bca"),
        include_str!("readonly.bca"),
    ];
    texts.into_iter().try_for_each(|text| check_rules(text, Allowed))
}

#[test]
fn any_use_of_pointers_waives_the_rules_for_byrefs_in_that_assembly_only() -> Result<()> {
    let world = new_world()?;
    let rejections = |instruction: &str, unsafe_code| -> Result<usize> {
        let text = format!(
            "class C {{\nmethod static Cast(p: i32&) -> f32& {{\nreturn p\n}}\n\
             method static Other(p: i32*, n: i64) {{\n{instruction}\nreturn\n}}\n}}\n"
        );
        Ok(survey(&world, load(&world, &text)?, unsafe_code)?.len())
    };
    for instruction in [
        "block: u8* = stackalloc n",
        "value: i32 = load p, i32",
        "call System.Runtime.CompilerServices.Unsafe::SizeOf<i32>() -> i32",
        "call System.Runtime.InteropServices.NativeMemory::Free(void*), p",
    ] {
        assert_eq!((rejections(instruction, Allowed)?, rejections(instruction, Refused)?), (0, 2), "{instruction}");
    }
    assert_eq!((rejections("", Allowed)?, rejections("", VouchedFor)?), (1, 0));
    Ok(())
}

#[test]
fn allowing_unsafe_code_does_not_admit_everything() -> Result<()> {
    check_rules(include_str!("unsafe.bca"), Allowed)?;
    check_rules(include_str!("unsafe.bca"), VouchedFor)
}

#[test]
fn a_body_has_a_register_for_each_argument() -> Result<()> {
    let (world, mut module) = (new_world()?, assemble("class C {\nmethod static M(a: i32) {\nreturn\n}\n}")?);
    module.bodies[0].registers.clear();
    let findings = survey(&world, world.load_bytes(write(&module))?, Refused)?;
    assert_eq!(findings[0].fault.to_string(), "the method takes 1 arguments, but has only 0 registers");
    Ok(())
}

#[test]
fn being_given_a_hidden_type_opens_none_of_its_members() -> Result<()> {
    let world = new_world()?;
    let class =
        world.instantiate(world.find_definition(load(&world, include_str!("instantiations.bca"))?, "Given")?, &[])?;
    let hidden = world.library_class("Interp.ArrayEnumerator`1", &[world.primitive(Primitive::I32)?])?;
    let method = world.instantiate_method(world.required_method(class, "NamesMember")?, &[hidden])?;
    let cause = verify_method(&world, method, Refused).err().context("it passes")?.to_string();
    assert!(cause.ends_with("Interp.ArrayEnumerator`1 is not visible outside corelib"), "{cause}");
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
        Ok(verify_method(&world, method, Refused).err().map(|fault| fault.to_string()).unwrap_or_default())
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
    let findings = survey(&world, load(&world, &text)?, Refused)?;
    assert!(findings[0].fault.to_string().contains("passes the verifier's limit"));
    Ok(())
}

#[test]
fn a_long_method_with_short_lived_registers_is_verified() -> Result<()> {
    let blocks: String = (0..9000).map(|n| format!("r{n}: i32 = zero\nat{n}:\nbr.ne r{n}, 0, at{n}\n")).collect();
    let text = format!("module Big\nclass Big {{\nmethod static Main() {{\n{blocks}return\n}}\n}}\n");
    let world = new_world()?;
    assert!(survey(&world, load(&world, &text)?, Refused)?.is_empty());
    Ok(())
}

#[test]
fn an_override_must_suit_the_callers_of_what_it_overrides() -> Result<()> {
    let world = new_world()?;
    let assembly = load(&world, include_str!("overrides.bca"))?;
    let cases = [
        ("ReturnsAnything", "Get", "does not have the signature of IText.Get<long>"),
        ("BorrowsInherited", "Run", "object.Finalize cannot override IAction.Run"),
        ("ConstructsAgain", "Run", "ConstructsAgain..ctor cannot override IAction.Run"),
        ("ReturnsReadOnly", "Get", "may do more with its byrefs than IPlace.Get says"),
        ("WritesArgument", "Read", "may do more with its byrefs than IReader.Read says"),
        ("OverridesInternal", "RequireOpen", "which is internal to the base library"),
    ];
    for (name, method, cause) in cases {
        let class = world.instantiate(world.find_definition(assembly, name)?, &[])?;
        let model = world.declared_interfaces(class).first().copied().or(world.base(class)?).context("no base")?;
        let method = world.required_method(model, method)?;
        let arguments = vec![world.primitive(Primitive::I64)?; method.generic_count.into()];
        let fault = world.implementation(class, world.instantiate_method(method, &arguments)?).err();
        assert!(fault.as_ref().is_some_and(|fault| fault.to_string().contains(cause)), "{name}: {fault:?}");
    }
    Ok(())
}

#[test]
fn a_layout_keeps_references_apart_from_data() -> Result<()> {
    let world = new_world()?;
    let findings = survey(&world, load(&world, include_str!("layouts.bca"))?, VouchedFor)?;
    let causes: Vec<_> = findings.iter().map(|finding| finding.fault.to_string()).collect();
    let overlap = |name| format!("{name} has a reference field that is misaligned or overlaps other data");
    let byref = |name| format!("{name} cannot hold a byref");
    let wanted =
        [overlap("Overlapping"), overlap("Misaligned"), overlap("InPadding"), byref("OnHeap"), byref("Repeated")];
    assert_eq!(causes, wanted);
    Ok(())
}

#[test]
fn interfaces_that_never_end_are_refused() -> Result<()> {
    let doubling = (0..12).map(|n| {
        let next = n + 1;
        format!("interface I{n}<T> implements I{next}<!0[]>, I{next}<!0[,]> {{\n}}\n")
    });
    let doubling = doubling.collect::<String>() + "interface I12<T> {\n}\n";
    for (text, cause) in [("interface I implements I {\n}", "cyclic"), (&doubling, "more than 1024 interfaces")] {
        let world = new_world()?;
        let findings = survey(&world, load(&world, text)?, Refused)?;
        assert!(findings[0].fault.to_string().contains(cause), "{}", findings[0].fault);
    }
    Ok(())
}

/// As in a method with thousands of interpolated strings. Just one of the locals comes to hold a byref to the stack.
#[test]
fn a_long_method_keeps_track_of_each_of_its_ref_struct_locals() -> Result<()> {
    const SPAN: &str = "System.Span`1<i32>";
    let locals: String = (0..9000).map(|n| format!("local l{n}: {SPAN}\n")).collect();
    let blocks: String = (0..9000).map(|n| format!("at{n}:\nlocal.set l{n}, empty\nbr.ne n, 0, at{n}\n")).collect();
    let findings = |returned: &str| -> Result<Vec<String>> {
        let text = format!(
            "module Big\nclass Big {{\nmethod static Pick(n: i32) -> {SPAN} {{\nlocal held: {SPAN}\n{locals}\
             empty: {SPAN} = zero\nbr.eq n, 0, at0\nbrief: {SPAN} = span.stack n, i32\nlocal.set held, brief\n\
             {blocks}result: {SPAN} = local.get {returned}\nreturn result\n}}\n}}\n"
        );
        let world = new_world()?;
        Ok(survey(&world, load(&world, &text)?, Refused)?.iter().map(|finding| finding.fault.to_string()).collect())
    };
    assert_eq!(findings("l7")?, [""; 0]);
    assert!(findings("held")?[0].contains("the result holds a byref that may end with the call"));
    Ok(())
}
