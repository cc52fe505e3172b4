//! What embedding costs, beside Lua 5.4 through `mlua`: `cargo bench --manifest-path benches/embedding/Cargo.toml`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use interp::{Class, Options, Plain, Vm};
use mlua::{FromLua, IntoLua, Lua, Table, UserData, UserDataMethods};

const CALLS: &[u8] = include_bytes!("../../examples/plugins/Calls.dll");
/// The same functions as in `Calls.cs`.
const LUA_CALLS: &str = "
function add(a, b) return a + b end
function call_host(count)
    local host_add, sum = host_add, 0
    for _ = 1, count do sum = host_add(sum, 1) end
    return sum
end
function shift(point) return { x = point.x + 1, y = point.y, z = point.z } end
function pass_structs(count)
    local host_shift, point, sum = host_shift, { x = 0, y = 0, z = 0 }, 0
    for _ = 1, count do sum = sum + host_shift(point).x end
    return sum
end
function bump(values) values[1] = values[1] + 1 end
function pass_spans(count)
    local host_bump, values, sum = host_bump, {}, 0
    for index = 1, 1000 do values[index] = 0 end
    for _ = 1, count do
        values[1] = 0
        host_bump(values)
        sum = sum + values[1]
    end
    return sum
end";

#[derive(Clone, Copy, Plain)]
#[repr(C)]
struct Point {
    x: f32,
    y: f32,
    z: f32,
}

const ORIGIN: Point = Point { x: 0.0, y: 0.0, z: 0.0 };

/// Lua has no structs, so a point is a table there.
impl IntoLua for Point {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        lua.create_table_from([("x", self.x), ("y", self.y), ("z", self.z)]).map(mlua::Value::Table)
    }
}

impl FromLua for Point {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        Ok(Self { x: table.raw_get("x")?, y: table.raw_get("y")?, z: table.raw_get("z")? })
    }
}

/// Nor has it spans. The nearest thing that copies nothing is userdata, lent for a scope.
struct Values(Vec<f32>);

impl UserData for Values {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method("__index", |_, values, index: usize| Ok(values.0[index - 1]));
        methods.add_meta_method_mut("__newindex", |_, values, (index, value): (usize, f32)| {
            values.0[index - 1] = value;
            Ok(())
        });
    }
}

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

fn struct_from_rust(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("struct-from-rust");
    let (_vm, calls) = start_csharp(Options::default());
    let shift = calls.function::<Point, Point>("Shift").unwrap();
    group.bench_function("interp", |bencher| bencher.iter(|| shift.call(black_box(ORIGIN)).unwrap()));
    let lua = start_lua();
    let shift: mlua::Function = lua.globals().get("shift").unwrap();
    group.bench_function("mlua", |bencher| bencher.iter(|| shift.call::<Point>(black_box(ORIGIN)).unwrap()));
}

/// Lends 1,000 numbers, of which the script changes one.
fn span_from_rust(criterion: &mut Criterion) {
    let (mut group, mut values) = (criterion.benchmark_group("span-from-rust"), Values(vec![0.0; 1000]));
    let (_vm, calls) = start_csharp(Options::default());
    let bump = calls.function::<&mut [f32], ()>("Bump").unwrap();
    group.bench_function("interp", |bencher| bencher.iter(|| bump.call(&mut values.0).unwrap()));
    let lua = start_lua();
    let bump: mlua::Function = lua.globals().get("bump").unwrap();
    group.bench_function("mlua", |bencher| {
        bencher.iter(|| lua.scope(|scope| bump.call::<()>(scope.create_userdata_ref_mut(&mut values)?)).unwrap());
    });
}

fn start_csharp_with_host(options: Options) -> (Vm, Class) {
    let (vm, calls) = start_csharp(options);
    calls.bind("HostAdd", |_, (a, b): (i64, i64)| Ok(a + b)).unwrap();
    calls.bind("HostShift", |_, point: Point| Ok(Point { x: point.x + 1.0, ..point })).unwrap();
    calls.bind_borrowing("HostBump", |values: &mut [f32]| Ok(values[0] += 1.0)).unwrap();
    (vm, calls)
}

fn start_lua_with_host() -> mlua::Result<Lua> {
    let lua = start_lua();
    let globals = lua.globals();
    globals.set("host_add", lua.create_function(|_, (a, b): (i64, i64)| Ok(a + b))?)?;
    globals.set("host_shift", lua.create_function(|_, point: Point| Ok(Point { x: point.x + 1.0, ..point }))?)?;
    globals.set("host_bump", lua.create_function(|_, values: Table| values.raw_set(1, values.raw_get::<f32>(1)? + 1.0))?)?;
    Ok(lua)
}

fn into_rust(criterion: &mut Criterion) {
    let loops = [
        ("call-into-rust", "CallHost", "call_host", variants().len()),
        ("struct-into-rust", "PassStructs", "pass_structs", 1),
        ("span-into-rust", "PassSpans", "pass_spans", 1),
    ];
    for (title, in_csharp, in_lua, variant_count) in loops {
        let mut group = criterion.benchmark_group(title);
        for (name, options) in variants().into_iter().take(variant_count) {
            let (_vm, calls) = start_csharp_with_host(options);
            let call_host = calls.function::<i64, i64>(in_csharp).unwrap();
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|count| time_loop(count, |count| call_host.call(count).unwrap()));
            });
        }
        let lua = start_lua_with_host().unwrap();
        let call_host: mlua::Function = lua.globals().get(in_lua).unwrap();
        group.bench_function("mlua", |bencher| {
            bencher.iter_custom(|count| time_loop(count, |count| call_host.call(count).unwrap()));
        });
    }
}

criterion_group! {
    name = embedding;
    // Each of the 20 benchmarks takes about a second.
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .sample_size(20)
        .nresamples(5000);
    targets = first_call, call_from_rust, struct_from_rust, span_from_rust, into_rust
}
criterion_main!(embedding);
