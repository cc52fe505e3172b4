//! Fuzzes the assembler.

#![no_main]

interp_fuzz::under_libfuzzer!(BCA);
