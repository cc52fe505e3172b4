//! Chooses how the interpreter dispatches, and how the executable's code is laid out.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=rare_code.ld");
    let setting = |name| env::var(name).unwrap_or_default();

    // Rust turns a call into a jump only when it optimizes.
    let is_optimized = matches!(&*setting("OPT_LEVEL"), "2" | "3" | "s" | "z");
    if is_optimized && matches!(&*setting("CARGO_CFG_TARGET_ARCH"), "x86_64" | "aarch64") {
        println!("cargo::rustc-cfg=tail_calls");
    }

    // Not every linker reads scripts, so this is left out if the user has chosen one.
    let has_own_linker = !setting("RUSTC_LINKER").is_empty() || setting("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if setting("PROFILE") == "release" && setting("TARGET") == "x86_64-unknown-linux-gnu" && !has_own_linker {
        println!("cargo::rustc-link-arg-bins=-T{}/rare_code.ld", setting("CARGO_MANIFEST_DIR"));
    }
}
