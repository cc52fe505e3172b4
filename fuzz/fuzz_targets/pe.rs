//! Fuzzes the reader of PE files and their metadata, and the translation of CIL.

#![no_main]

interp_fuzz::under_libfuzzer!(PE);
