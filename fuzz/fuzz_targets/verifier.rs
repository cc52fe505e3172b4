//! Fuzzes loading, verifying and lowering.

#![no_main]

interp_fuzz::under_libfuzzer!(VERIFIER);
