#!/usr/bin/env bash
# Fuzzes one target: run.sh bc|bca|pe|pdb|verifier [SECONDS [LIBFUZZER_FLAGS...]]
# Needs cargo-fuzz. SANITIZER=address also needs a nightly toolchain, as with RUSTUP_TOOLCHAIN=nightly.
# The corpus, and any input that shows a fault, go under target/fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$1 seconds=${2:-600} out=$PWD/target/fuzz

cargo run --quiet -p interp-fuzz --example seeds -- "$out/corpus"
CARGO_PROFILE_RELEASE_LTO=off cargo fuzz run --sanitizer "${SANITIZER:-none}" --features libfuzzer \
    --codegen-units 16 --target-dir "$out" "$target" "$out/corpus/$target" -- \
    -max_total_time="$seconds" -timeout=10 -rss_limit_mb=2048 -malloc_limit_mb=512 \
    -artifact_prefix="$out/$target-" -print_final_stats=1 "${@:3}"
