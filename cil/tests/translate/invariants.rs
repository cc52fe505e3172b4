//! What holds for every method of every assembly.

use interp_bytecode::{Body, HandlerKind, Instr, Label, ModuleData, Reg};
use interp_cil::translate;

use crate::{CORELIB, DEBUG, RELEASE, text};

/// Calls `check` with each method's class, name, argument count and body.
fn for_each_body(assembly: &[u8], mut check: impl FnMut(&str, &str, usize, &Body)) {
    let module: ModuleData = translate(assembly, None).unwrap();
    for method in &module.methods {
        let Some(body) = method.body else { continue };
        let signature = &module.signatures[method.signature.index()];
        let class = text(&module, module.classes[method.owner.index()].name);
        let arguments = usize::from(signature.has_this) + signature.params.len();
        check(class, text(&module, method.name), arguments, &module.bodies[body.index()]);
    }
}

/// Gives, for each instruction that is reached, the registers written on every path to it.
fn written_before(body: &Body, arguments: usize) -> Vec<Option<Vec<Reg>>> {
    let mut states: Vec<Option<Vec<Reg>>> = vec![None; body.code.len()];
    let mut work = vec![(Label(0), (0..arguments as u32).map(Reg).collect::<Vec<_>>())];
    while let Some((at, mut written)) = work.pop() {
        if let Some(known) = &states[at.0 as usize] {
            if known.iter().all(|reg| written.contains(reg)) {
                continue;
            }
            written.retain(|reg| known.contains(reg));
        }
        states[at.0 as usize] = Some(written.clone());
        for handler in body.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&at)) {
            let mut received = vec![handler.exception];
            match handler.kind {
                HandlerKind::Catch(_) => {}
                HandlerKind::Filter(filter) => work.push((filter, received.clone())),
                HandlerKind::Fault { state } => received.push(state),
            }
            work.push((handler.target, [&written[..], &received].concat()));
        }
        let instr = &body.code[at.0 as usize];
        written.extend(instr.def().filter(|reg| !written.contains(reg)));
        work.extend(instr.targets().iter().map(|&target| (target, written.clone())));
        if !instr.ends() {
            work.push((Label(at.0 + 1), written));
        }
    }
    states
}

#[test]
fn every_instruction_is_reached_and_reads_only_written_registers() {
    for assembly in [RELEASE, DEBUG, CORELIB] {
        for_each_body(assembly, |class, name, arguments, body| {
            for (instr, written) in body.code.iter().zip(written_before(body, arguments)) {
                let written = written.unwrap_or_else(|| panic!("{class}.{name} never reaches {instr:?}"));
                instr.for_each_use(|reg| assert!(written.contains(&reg), "{class}.{name}: {instr:?}"));
            }
        });
    }
}

#[test]
fn no_instruction_does_nothing() {
    for assembly in [RELEASE, DEBUG, CORELIB] {
        for_each_body(assembly, |class, name, _, body| {
            for (next, instr) in (1..).zip(&body.code) {
                let is_idle = match *instr {
                    Instr::Move { dst, src } => dst.0 == src,
                    Instr::Jump { target } => target == Label(next),
                    _ => false,
                };
                assert!(!is_idle, "{class}.{name}: {instr:?}");
            }
        });
    }
}

#[test]
fn safe_code_needs_no_pointers() {
    for assembly in [RELEASE, DEBUG] {
        for_each_body(assembly, |class, name, _, body| {
            assert!(class == "Samples.Pointers" || !body.code.iter().any(Instr::needs_pointers), "{class}.{name}");
        });
    }
}

#[test]
fn only_the_expected_methods_are_unsupported() {
    for (assembly, expected) in [(RELEASE, &["DeepFinally"][..]), (DEBUG, &["DeepFinally"]), (CORELIB, &[])] {
        let mut unsupported = Vec::new();
        for_each_body(assembly, |class, name, _, body| {
            if matches!(body.code[0], Instr::Unsupported { .. }) && class != "<PrivateImplementationDetails>" {
                unsupported.push(name.to_owned());
            }
        });
        assert_eq!(unsupported, expected);
    }
}
