//! Fuzzes the reader of portable PDBs.

#![no_main]

interp_fuzz::under_libfuzzer!(PDB);
