//! Fuzzes the reader of `.bc` files, and the disassembler.

#![no_main]

interp_fuzz::under_libfuzzer!(BC);
