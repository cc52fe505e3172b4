//! Chooses how the interpreter dispatches. Rust turns a call into a jump only when it optimizes.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    println!("cargo::rerun-if-changed=build.rs");
    let is_optimized = matches!(std::env::var("OPT_LEVEL").as_deref(), Ok("2" | "3" | "s" | "z"));
    let has_tail_calls = matches!(std::env::var("CARGO_CFG_TARGET_ARCH").as_deref(), Ok("x86_64" | "aarch64"));
    if is_optimized && has_tail_calls {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
