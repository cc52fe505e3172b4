//! What the fuzzer and the seeded mutation tests share: each target's seeds, and what must hold for any input.

mod mutate;
mod readers;
mod sections;
mod seeds;
mod verifier;

pub use mutate::mutate;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if the input shows a fault. Otherwise tells whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
}

pub const BC: Target = Target { name: "bc", seeds: seeds::built_files, run: readers::binary };
pub const BCA: Target = Target { name: "bca", seeds: seeds::texts, run: readers::text };
pub const PE: Target = Target { name: "pe", seeds: seeds::assemblies, run: readers::assembly };
pub const PDB: Target = Target { name: "pdb", seeds: seeds::symbols, run: readers::symbols };
pub const VERIFIER: Target = Target { name: "verifier", seeds: seeds::modules, run: verifier::module };

pub const TARGETS: [Target; 5] = [BC, BCA, PE, PDB, VERIFIER];

/// Makes a program of a target. Half the mutations are libFuzzer's, and half are those of [`mutate`].
#[macro_export]
macro_rules! under_libfuzzer {
    ($target:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            ($crate::$target.run)(input);
        });

        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
            if seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
            }
            let mutant = $crate::mutate(&buffer[..size], seed.into());
            let size = mutant.len().min(max_size);
            buffer[..size].copy_from_slice(&mutant[..size]);
            size
        });
    };
}
