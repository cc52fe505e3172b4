//! What embedding costs, beside Lua 5.4 through `mlua`: `cargo bench --manifest-path benches/embedding/Cargo.toml`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use interp::{Class, Options, Vm};
use mlua::Lua;

const CALLS: &[u8] = include_bytes!("../../examples/plugins/Calls.dll");
/// The same two functions as in `Calls.cs`.
const LUA_CALLS: &str = "
function add(a, b) return a + b end
function call_host(count)
    local host_add, sum = host_add, 0
    for _ = 1, count do sum = host_add(sum, 1) end
    return sum
end";

fn start_csharp(options: Options) -> (Vm, Class) {
    let vm = Vm::new(options).unwrap();
    let calls = vm.load_bytes(CALLS).unwrap().class("Calls").unwrap();
    (vm, calls)
}

fn start_lua() -> Lua {
    let lua = Lua::new();
    lua.load(LUA_CALLS).exec().unwrap();
    lua
}

fn variants() -> [(&'static str, Options); 3] {
    let (mut interpreted, mut limited) = (Options::default(), Options::default());
    interpreted.jit = false;
    limited.timeout = Some(Duration::from_secs(3600));
    [("interp", Options::default()), ("interp-no-jit", interpreted), ("interp-timeout", limited)]
}

/// Makes a runtime, loads the code, looks a function up, calls it once, and drops it all.
fn first_call(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("first-call");
    for (name, options) in variants() {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let (_vm, calls) = start_csharp(options.clone());
                assert_eq!(calls.function::<(i64, i64), i64>("Add").unwrap().call((1, 2)).unwrap(), 3);
            });
        });
    }
    group.bench_function("mlua", |bencher| {
        bencher.iter(|| {
            let lua = start_lua();
            assert_eq!(lua.globals().get::<mlua::Function>("add").unwrap().call::<i64>((1, 2)).unwrap(), 3);
        });
    });
}

fn call_from_rust(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("call-from-rust");
    for (name, options) in variants() {
        let (_vm, calls) = start_csharp(options);
        let add = calls.function::<(i64, i64), i64>("Add").unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| add.call(black_box((1, 2))).unwrap()));
    }
    let lua = start_lua();
    let add: mlua::Function = lua.globals().get("add").unwrap();
    group.bench_function("mlua", |bencher| bencher.iter(|| add.call::<i64>(black_box((1, 2))).unwrap()));
}

/// The time of a script's loop that calls the host `count` times.
fn time_loop(count: u64, call_host: impl Fn(i64) -> i64) -> Duration {
    let start = Instant::now();
    assert_eq!(call_host(count as i64), count as i64);
    start.elapsed()
}

fn call_into_rust(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("call-into-rust");
    for (name, options) in variants() {
        let (_vm, calls) = start_csharp(options);
        calls.bind("HostAdd", |_, (a, b): (i64, i64)| Ok(a + b)).unwrap();
        let call_host = calls.function::<i64, i64>("CallHost").unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|count| time_loop(count, |count| call_host.call(count).unwrap()));
        });
    }
    let lua = start_lua();
    lua.globals().set("host_add", lua.create_function(|_, (a, b): (i64, i64)| Ok(a + b)).unwrap()).unwrap();
    let call_host: mlua::Function = lua.globals().get("call_host").unwrap();
    group.bench_function("mlua", |bencher| {
        bencher.iter_custom(|count| time_loop(count, |count| call_host.call(count).unwrap()));
    });
}

criterion_group! {
    name = embedding;
    config = Criterion::default().warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = first_call, call_from_rust, call_into_rust
}
criterion_main!(embedding);
