//! Each fuzz target, on the same mutations of its seeds in every run.

use std::panic;

use interp_fuzz::{BC, BCA, PDB, PE, Target, VERIFIER, mutate};

fn survive(target: Target, rounds: u64) {
    let (seeds, mut accepted) = ((target.seeds)(), 0);
    for (round, seed) in (0..rounds).zip(seeds.iter().cycle()) {
        let outcome = panic::catch_unwind(|| (target.run)(&mutate(seed, round)));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("round {round} shows a fault")));
    }
    assert!((rounds / 50..rounds).contains(&accepted), "{accepted} of {rounds} were accepted");
}

#[test]
fn bytecode_files() {
    survive(BC, 3_000);
}

#[test]
fn bytecode_text() {
    survive(BCA, 3_000);
}

#[test]
fn assemblies() {
    survive(PE, 900);
}

#[test]
fn symbols() {
    survive(PDB, 500);
}

#[test]
fn verified_modules() {
    survive(VERIFIER, 1_500);
}
