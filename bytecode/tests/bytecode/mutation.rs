//! Seeded damage to good input. Each result is refused, or is a module that survives both forms; nothing panics.

use fastrand::Rng;
use interp_bytecode::*;

use crate::{FEATURES, file, reseal, round_trip};

const ROUNDS: usize = 5_000;

fn assert_both_outcomes(accepted: usize) {
    assert!((ROUNDS / 50..ROUNDS).contains(&accepted), "{accepted} of {ROUNDS} were accepted");
}

#[test]
fn damaged_binary() {
    let (good, mut rng, mut accepted) = (file(FEATURES), Rng::with_seed(1), 0);
    for _ in 0..ROUNDS {
        let mut bytes = good.clone();
        for _ in 0..rng.usize(1..4) {
            let byte = &mut bytes[rng.usize(..good.len())];
            *byte = if rng.bool() { rng.u8(..) } else { byte.wrapping_add_signed(rng.i8(-2..=2)) };
        }
        reseal(&mut bytes);
        let Ok(module) = Module::open(bytes.into()) else { continue };
        if let Ok(Some(class)) = module.find_class("Outer") {
            assert!(class.0 < module.class_count());
        }
        if disassemble(&module).is_ok() {
            round_trip(&write(&module.to_data().unwrap()));
            accepted += 1;
        }
    }
    assert_both_outcomes(accepted);
}

#[test]
fn damaged_text() {
    let good: Vec<&str> = FEATURES.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).collect();
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for _ in 0..ROUNDS {
        let mut pieces = good.clone();
        for _ in 0..rng.usize(1..3) {
            let (at, other) = (rng.usize(..pieces.len()), good[rng.usize(..good.len())]);
            match rng.u8(..20) {
                0 => pieces.truncate(at + 1),
                1..7 => pieces.insert(at, other),
                7..13 => pieces[at] = "",
                _ => pieces[at] = other,
            }
        }
        let text = pieces.concat();
        match assemble(&text) {
            Ok(data) => {
                round_trip(&write(&data));
                accepted += 1;
            }
            Err(error) => {
                let line = text.split('\n').nth(error.line - 1).unwrap();
                assert!(error.column <= line.chars().count() + 1, "{error} in\n{text}");
            }
        }
    }
    assert_both_outcomes(accepted);
}
