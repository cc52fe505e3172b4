//! The base library is not verified when it runs, so it is verified here.

use anyhow::{Result, ensure};
use interp_bytecode::{ClassId, GenericParam, Primitive};
use interp_runtime::verify::UnsafeCode::{Refused, VouchedFor};
use interp_runtime::world::flags::generic::{REFERENCE_TYPE, VALUE_TYPE};
use interp_runtime::world::{Class, Generics, World};

use crate::{new_world, survey, verify_method};

#[test]
fn every_method_passes_with_its_type_parameters_open() -> Result<()> {
    let world = new_world()?;
    let findings = survey(&world, world.corelib(), VouchedFor)?;
    let lines: Vec<_> = findings.iter().map(|finding| format!("{}: {}", finding.user, finding.fault)).collect();
    ensure!(lines.is_empty(), "{}", lines.join("\n"));
    Ok(())
}

/// Pointers waive the rules for byrefs, so those are held against the methods that use none.
#[test]
fn every_method_without_pointers_passes_as_safe_code() -> Result<()> {
    let world = new_world()?;
    let findings = survey(&world, world.corelib(), Refused)?;
    let lines = findings.iter().map(|finding| format!("{}: {}", finding.user, finding.fault));
    let lines: Vec<_> = lines.filter(|line| !line.contains("--allow-unsafe")).collect();
    ensure!(lines.is_empty(), "{}", lines.join("\n"));
    Ok(())
}

fn satisfies(world: &World, sample: Class, params: &[GenericParam], generics: Generics) -> bool {
    let forbidden = if sample.is_reference() { VALUE_TYPE } else { REFERENCE_TYPE };
    let is_met =
        |&id| world.resolve_type(world.corelib(), id, generics).is_ok_and(|to| world.is_assignable(sample, to));
    params.iter().all(|param| param.flags & forbidden == 0 && param.constraints.iter().all(is_met))
}

#[test]
fn generic_methods_pass_over_sample_type_arguments() -> Result<()> {
    let world = new_world()?;
    let (corelib, number, text) =
        (world.corelib(), world.primitive(Primitive::I32)?, world.primitive(Primitive::String)?);
    let samples = [
        number,
        text,
        world.primitive(Primitive::F64)?,
        world.library_class("System.StringComparison", &[])?,
        world.library_class("System.Collections.Generic.KeyValuePair`2", &[text, number])?,
    ];
    let (mut failures, mut count) = (Vec::new(), 0);
    for (id, sample) in (0..corelib.module.class_count()).flat_map(|id| samples.map(|sample| (ClassId(id), sample))) {
        let definition = world.definition(corelib, id)?;
        let class = world.instantiate(definition, &vec![sample; definition.record.generics.len()])?;
        if !satisfies(&world, sample, &definition.record.generics, Generics::of_class(class)) {
            continue;
        }
        for (id, record, _) in definition.methods()?.filter(|(_, record, _)| record.body.is_some()) {
            let params = record.details.map(|id| corelib.module.details(id)).transpose()?.unwrap_or_default().generics;
            let method = world.instantiate_method(world.method(class, id)?, &vec![sample; params.len()])?;
            let is_generic = !params.is_empty() || !class.type_args().is_empty();
            if is_generic && satisfies(&world, sample, &params, method.generics()) {
                failures
                    .extend(verify_method(&world, method, VouchedFor).err().map(|fault| format!("{method}: {fault}")));
                count += 1;
            }
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(count > 10_000, "only {count} instantiations were verified");
    Ok(())
}
