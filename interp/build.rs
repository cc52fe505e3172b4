//! Chooses how the interpreter dispatches.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();

    // Rust turns a call into a jump only when it optimizes.
    let is_optimized = matches!(&*setting("OPT_LEVEL"), "2" | "3" | "s" | "z");
    if is_optimized && matches!(&*setting("CARGO_CFG_TARGET_ARCH"), "x86_64" | "aarch64") {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
