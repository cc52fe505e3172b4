//! The compiler's decisions over whole programs, as `--trace-jit` reports them.

pub mod support;
#[path = "trace/tiers.rs"]
mod tiers;

use std::process::{Command, Stdio};

use anyhow::Result;
use serde_json::{Value, json};
use support::in_repository;

const PLUGIN: &str = "tests/cases/first/plugin_overrides.cs";
const NEW_RECEIVER: &str = "tests/cases/speculation/new_receiver_at_hot_site.cs";
const BROKEN_ASSUMPTIONS: &str = "tests/trace/broken_assumptions.cs";
const PARTIAL_ESCAPES: &str = "tests/cases/speculation/escape_on_some_paths.cs";
const FIXED_FIELD_IS_WRITTEN: &str = "tests/cases/speculation/fixed_field_is_written.cs";
const EXPLANATIONS: &str = "tests/trace/explanations.cs";

/// Makes a trace the same in every run.
const REPEATABLY: &str = "--jit-threshold=30";

struct Trace(Vec<Value>);

impl Trace {
    fn of(source: &str) -> Result<Self> {
        Self::parse(&support::run_as_recorded(&in_repository(source), &["--trace-jit=json", REPEATABLY])?.stderr)
    }

    fn parse(text: &str) -> Result<Self> {
        let events: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        for event in &events {
            assert!(event["event"].is_string() && event["method"].is_string(), "{event} lacks `event` or `method`");
            assert!(event["time"].is_u64() && event["message"].is_string(), "{event} lacks `time` or `message`");
        }
        Ok(Self(events))
    }

    fn matching(&self, pattern: Value) -> Vec<&Value> {
        self.0.iter().filter(|event| fits(event, &pattern)).collect()
    }

    /// The method has events with these fields, in this order, among others.
    #[track_caller]
    fn shows(&self, method: &str, patterns: &[Value]) {
        let events = self.matching(json!({"method": method}));
        let mut rest = events.iter();
        for pattern in patterns {
            assert!(rest.any(|event| fits(event, pattern)), "no {pattern} in its place among {events:#?}");
        }
    }
}

fn fits(event: &Value, pattern: &Value) -> bool {
    pattern.as_object().expect("a pattern is an object").iter().all(|(field, value)| event[field] == *value)
}

#[test]
fn running_loop_is_recompiled_for_a_plugin() -> Result<()> {
    let story = [
        json!({"event": "osr", "version": 1}),
        json!({"event": "inline", "callee": "FlatFee.For", "caller": "Program.Main"}),
        json!({"event": "deopt"}),
        json!({"event": "osr", "version": 2}),
        json!({"event": "inline", "callee": "PercentFee.For", "caller": "Program.Main"}),
    ];
    Trace::of(PLUGIN)?.shows("Program.Main", &story);
    Ok(())
}

#[test]
fn first_pun_does_not_lengthen_the_wait_and_spares_code_that_touches_no_memory() -> Result<()> {
    let trace = Trace::of("tests/trace/first_pun.cs")?;
    let (compile, invalidate) = (json!({"event": "compile"}), json!({"event": "invalidate"}));
    trace.shows("Program.Read", &[compile.clone(), invalidate, compile.clone()]);
    trace.shows("Program.Twice", &[compile]);
    assert!(trace.matching(json!({"event": "invalidate", "method": "Program.Twice"})).is_empty());
    Ok(())
}

#[test]
fn text_form_tells_the_same_story_in_words() -> Result<()> {
    let text = support::run_as_recorded(&in_repository(PLUGIN), &["--trace-jit", REPEATABLY])?.stderr;
    assert!(text.lines().all(|line| line.starts_with("[jit] ")), "{text}");
    assert_eq!(text.lines().count(), Trace::of(PLUGIN)?.0.len());
    let mut lines = text.lines();
    for wanted in [
        "osr         Program.Main (plugin_overrides.cs:17), in a loop: ",
        "  inline    FlatFee.For into Program.Main",
        "deopt       Program.Main: ",
        "in a loop, recompile 1: ",
        "  inline    PercentFee.For into Program.Main",
    ] {
        assert!(lines.any(|line| line.contains(wanted)), "no `{wanted}` in its place in\n{text}");
    }
    Ok(())
}

#[test]
fn new_class_invalidates_a_hot_site_which_is_then_recompiled() -> Result<()> {
    let story = [
        json!({"event": "compile", "version": 1}),
        json!({"event": "invalidate", "cause": "the first Drifting"}),
        json!({"event": "compile", "version": 2}),
        json!({"event": "inline", "callee": "Drifting.Read"}),
    ];
    Trace::of(NEW_RECEIVER)?.shows("Program.ByInterface", &story);
    Ok(())
}

#[test]
fn failed_guard_names_the_class_and_the_recompile_inlines_it() -> Result<()> {
    let story = [
        json!({"event": "deopt", "class": "Barometer", "at": "Program.ByInterface"}),
        json!({"event": "compile"}),
        json!({"event": "inline", "callee": "Barometer.Read"}),
    ];
    Trace::of(NEW_RECEIVER)?.shows("Program.ByInterface", &story);
    Ok(())
}

#[test]
fn site_that_keeps_changing_settles() -> Result<()> {
    let trace = Trace::of("tests/cases/speculation/class_flips_every_phase.cs")?;
    trace.shows("Program.Watch", &[json!({"event": "devirtualize", "call": "Tide.Level"})]);
    let deopts = trace.matching(json!({"event": "deopt"}));
    assert!(deopts.len() <= 30, "{deopts:#?}");
    Ok(())
}

#[test]
fn devirtualize_says_how() -> Result<()> {
    let trace = Trace::of("tests/optimizations/calls.cs")?;
    for (method, call, how) in [
        ("Probe.NewReceiver", "Coin.Cents", "exact"),
        ("Probe.OneClass", "Lamp.Watts", "sealed"),
        ("Probe.ThreeClasses", "Pet.Legs", "exhaustive"),
        ("Probe.OneSeen", "Coin.Cents", "guarded"),
        ("Probe.OneLambda", "Func<int, int>.Invoke", "guarded"),
    ] {
        trace.shows(method, &[json!({"event": "devirtualize", "call": call, "how": how})]);
    }
    Ok(())
}

#[test]
fn dropped_copy_gives_its_size() -> Result<()> {
    Trace::of("tests/optimizations/copies.cs")?.shows("Probe.Inlined", &[json!({"event": "uncopied", "bytes": 168})]);
    Ok(())
}

#[test]
fn fixed_names_the_field_and_lasts_until_another_writer() -> Result<()> {
    let trace = Trace::of(FIXED_FIELD_IS_WRITTEN)?;
    let again = "a constructor's call on an object that may be old";
    for (way, cause) in [("ByAccessor", "a store"), ("ByByref", "taking its address"), ("ByConstructorAgain", again)] {
        let field = format!("Gauge<{way}>.Level");
        let fixed = json!({"event": "fixed", "field": field});
        let assumption = format!("only constructors write {field}");
        let broken = json!({"event": "invalidate", "assumption": assumption, "cause": cause});
        trace.shows(&format!("Program.Watch<{way}>"), &[fixed, broken]);
    }
    Ok(())
}

#[test]
fn fold_names_the_static() -> Result<()> {
    Trace::of(BROKEN_ASSUMPTIONS)?.shows("Program.Folded", &[json!({"event": "fold", "static": "Program.Volume"})]);
    Ok(())
}

#[test]
fn invalidate_names_the_assumption_and_what_broke_it() -> Result<()> {
    let trace = Trace::of(BROKEN_ASSUMPTIONS)?;
    for (method, assumption, cause) in [
        ("Program.Sealed", "Bell.Ring is the only target of Bell.Ring", "the first Gong"),
        ("Program.Exhaustive", "every instantiated IKey is known", "the first Pedal"),
        ("Program.Folded", "Program.Volume never changes", "a store"),
    ] {
        let invalidate = json!({"event": "invalidate", "assumption": assumption, "cause": cause});
        trace.shows(method, &[invalidate, json!({"event": "compile", "version": 2})]);
    }
    Ok(())
}

#[test]
fn invalidate_names_the_first_unsafe_code() -> Result<()> {
    for (source, cause) in [
        ("tests/cases/speculation/punned_object_passed_on.cs", "the unsafe code of Program.View"),
        ("tests/cases/speculation/punned_by_reflection.cs", "an unsafe use of reflection"),
    ] {
        let invalidate =
            json!({"event": "invalidate", "assumption": "no memory is punned", "cause": cause, "at": "Program.View"});
        Trace::of(source)?.shows("Program.WriteBoth", &[invalidate, json!({"event": "compile", "version": 2})]);
    }
    Ok(())
}

#[test]
fn check_that_often_throws_is_compiled_as_a_throw() -> Result<()> {
    let trace = Trace::of("tests/trace/frequent_throws.cs")?;
    for check in ["Null", "Bounds", "Divisor", "Overflow", "Cast", "Unbox", "Store", "InLoop"] {
        let count = |event| trace.matching(json!({"event": event, "method": format!("Check.{check}")})).len();
        // A check that was hoisted out of its loop fails once, and is then put back.
        let allowed = usize::from(check == "InLoop");
        assert!(count("deopt") <= allowed, "{check} deoptimized {} times", count("deopt"));
        assert!((1..=1 + allowed).contains(&count("compile")), "{check} was compiled {} times", count("compile"));
    }
    Ok(())
}

#[test]
fn no_method_is_refused_in_eager_mode() -> Result<()> {
    for case in [
        "language/exceptions",
        "language/generics",
        "language/iterators",
        "language/spans_and_collections",
        "language/structs_and_refs",
        "library/linq",
        "programs/async_quests",
        "speculation/osr_in_handlers",
    ] {
        let flags = ["--trace-jit=json", "--jit-threshold", "1", "--osr-threshold", "1"];
        let outcome = support::run_as_recorded(&in_repository(&format!("tests/cases/{case}.cs")), &flags)?;
        let trace = Trace::parse(&outcome.stderr)?;
        assert!(!trace.matching(json!({"event": "compile"})).is_empty(), "nothing in {case} was compiled");
        let refused = trace.matching(json!({"event": "refuse"}));
        assert!(refused.is_empty(), "in {case}: {refused:#?}");
    }
    Ok(())
}

#[test]
fn hot_foreach_and_capturing_lambda_allocate_nothing() -> Result<()> {
    let allocated = |flags| -> Result<Vec<u64>> {
        let outcome = support::run_source(&in_repository("tests/trace/allocation.cs"), flags)?;
        Ok(String::from_utf8(outcome.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?)
    };
    assert_eq!(allocated(&[REPEATABLY])?, [0, 0]);
    // The counter does see them otherwise: 10,000 objects, each of at least 16 bytes.
    let unoptimized = allocated(&[REPEATABLY, "--disable-opt", "escape"])?;
    assert!(unoptimized.len() == 2 && unoptimized.iter().all(|&bytes| bytes >= 160_000), "{unoptimized:?}");
    Ok(())
}

fn explained(flags: &[&str]) -> Result<String> {
    Ok(support::run_source(&in_repository(EXPLANATIONS), &[flags, &[REPEATABLY]].concat())?.stderr)
}

#[test]
fn megamorphic_call_gives_its_receivers_and_the_share_of_the_rest() -> Result<()> {
    let trace = Trace::parse(&explained(&["--trace-jit=json"])?)?;
    let pattern = json!({"event": "dispatch", "call": "INote.Pitch", "reason": "megamorphic", "line": 14});
    let [event] = trace.matching(pattern)[..] else { panic!("{:#?}", trace.0) };
    let is_a_fifth = |share: &Value| share.as_f64().is_some_and(|share| (share - 0.2).abs() < 0.04);
    let first = &event["receivers"][0];
    assert!(
        fits(first, &json!({"class": "Note<int>", "assembly": "explanations", "target": "Note<int>.Pitch"})),
        "{event}"
    );
    assert!(is_a_fifth(&first["share"]) && is_a_fifth(&event["overflow"]), "{event}");
    assert!(event["file"].as_str().is_some_and(|file| file.ends_with(EXPLANATIONS)), "{event}");
    Ok(())
}

#[test]
fn allocation_is_elided_or_says_where_it_escapes() -> Result<()> {
    let trace = Trace::parse(&explained(&["--trace-jit=json"])?)?;
    trace.shows("Probe.Local", &[json!({"event": "elide", "class": "Box", "line": 15})]);
    for (method, reason, escape_line) in [
        ("Probe.Returned", "it is returned", json!(16)),
        ("Probe.Passed", "it is passed to Probe.Open", json!(17)),
        ("Probe.Sized", "its length is not a constant", json!(null)),
        ("Probe.Stored", "it is stored in Probe.last", json!(26)),
    ] {
        trace.shows(method, &[json!({"event": "allocate", "reason": reason, "escape_line": escape_line})]);
    }
    Ok(())
}

#[test]
fn rare_escape_sinks_its_allocation() -> Result<()> {
    let trace = Trace::of(PARTIAL_ESCAPES)?;
    let sink = json!({"event": "sink", "class": "Cell", "line": 25, "reason": "it is passed to Program.Keep"});
    trace.shows("Program.ChangedByOthers", &[sink]);

    let flags = ["--trace-jit", REPEATABLY, "--disable-opt", "sink"];
    let text = support::run_as_recorded(&in_repository(PARTIAL_ESCAPES), &flags)?.stderr;
    assert!(!text.contains("made only where"), "{text}");
    Ok(())
}

#[test]
fn call_that_is_not_inlined_gives_the_figures() -> Result<()> {
    let trace = Trace::parse(&explained(&["--trace-jit=json"])?)?;
    let pattern = json!({"event": "call", "callee": "Probe.Large", "reason": "it is too large", "unit": "operations"});
    let [event] = trace.matching(pattern)[..] else { panic!("{:#?}", trace.0) };
    assert!(event["value"].as_f64() > event["limit"].as_f64() && event["limit"].as_f64() > Some(60.0), "{event}");
    Ok(())
}

#[test]
fn failed_guard_names_lambdas_after_their_method() -> Result<()> {
    let text = explained(&["--trace-jit"])?;
    let wanted = "Probe.Apply: new receiver in Probe.Apply (explanations.cs:19): the guard on Func<int, int>.Invoke \
                  met Program.Main.{lambda 1}, after Program.Main.{lambda 2} (100%)";
    assert!(text.contains(wanted) && !text.contains("<>"), "{text}");
    Ok(())
}

#[test]
fn invalidation_names_the_plug_in_and_where_its_class_was_made() -> Result<()> {
    let trace = Trace::parse(&{
        let trace_file = tempfile::NamedTempFile::new()?;
        let flags = ["--trace-jit=json", REPEATABLY, "--trace-file", &trace_file.path().to_string_lossy()];
        let outcome = support::run_source(&in_repository("benches/workloads/plugin_phases.cs"), &flags)?;
        assert!(!outcome.stderr.contains("event"), "{}", outcome.stderr);
        std::fs::read_to_string(&trace_file)?
    })?;
    let made = json!({"class": "TableTariff", "assembly": "extra", "at": "TableTariffFactory.Create", "line": 4});
    trace.shows("Program.Round", &[made, json!({"event": "deopt", "reason": "invalidated"})]);
    Ok(())
}

#[test]
fn filter_keeps_a_method_whole_and_other_lines_with_their_compile() -> Result<()> {
    let events = |pattern| -> Result<Vec<String>> {
        let text = explained(&["--trace-filter", pattern])?;
        Ok(text.lines().filter_map(|line| line.split_whitespace().nth(3)).map(str::to_owned).collect())
    };
    assert_eq!(events("Probe.Loc*l")?, ["compile", "elide", "inline"]);
    assert_eq!(events("megamorphic")?, ["compile", "dispatch"]);
    assert_eq!(events("explanations.cs:26")?, ["compile", "allocate"]);
    assert!(events("nothing of the kind")?.is_empty());
    Ok(())
}

#[test]
fn names_cannot_control_the_terminal() -> Result<()> {
    let text =
        std::fs::read_to_string(in_repository("examples/shapes.bca"))?.replace("Total", "\"\x1b[2J\\n\u{202e}\"");
    let program = tempfile::NamedTempFile::new()?;
    std::fs::write(&program, interp_bytecode::write(&interp_bytecode::assemble(&text)?))?;
    let trace = support::run(interp().args(["run", "--trace-jit"]).arg(program.path()), Stdio::null())?.stderr;
    assert!(trace.contains(r"Program.\u{1b}[2J\n\u{202e}") && trace.is_ascii() && !trace.contains('\x1b'), "{trace}");
    Ok(())
}

/// `script`, from util-linux, lends the command a terminal.
#[test]
fn colour_is_for_terminals_without_no_color() -> Result<()> {
    let has_colour = |no_color| -> Result<bool> {
        let mut command = Command::new("script");
        command
            .args(["-qec", r#""$INTERP" run shapes.bc --trace-jit"#, "/dev/null"])
            .current_dir(in_repository("examples"));
        command.envs([("INTERP", env!("CARGO_BIN_EXE_interp")), ("NO_COLOR", no_color), ("SHELL", "/bin/sh")]);
        let shown = String::from_utf8(support::succeed(&mut command)?)?;
        assert!(shown.contains("[jit]"), "{shown}");
        Ok(shown.contains('\x1b'))
    };
    assert!(has_colour("")? && !has_colour("1")?);
    Ok(())
}

fn interp() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.current_dir(in_repository("examples"));
    command
}

#[test]
fn example_shows_a_compile_an_inline_a_deoptimization_and_a_recompile() -> Result<()> {
    let outcome = support::run(interp().args(["run", "shapes.bc", "--trace-jit=json", REPEATABLY]), Stdio::null())?;
    assert!(outcome.status.success(), "{}", outcome.stderr);
    let trace = Trace::parse(&outcome.stderr)?;
    let story = [
        json!({"event": "compile", "version": 1}),
        json!({"event": "inline", "callee": "Square.Area"}),
        json!({"event": "invalidate", "cause": "the first Triangle"}),
        json!({"event": "compile", "version": 2}),
        json!({"event": "inline", "callee": "Triangle.Area"}),
    ];
    trace.shows("Program.Total", &story);
    trace.shows("Program.Main", &[json!({"event": "deopt"}), json!({"event": "osr", "version": 2})]);
    Ok(())
}

#[test]
fn a_host_gets_the_fields_that_the_command_writes() -> Result<()> {
    let log = tempfile::NamedTempFile::new()?;
    let subscriber = tracing_subscriber::fmt().json().with_writer(log.reopen()?).finish();
    let mut options = interp::Options::default();
    // As under `interp run`.
    options.polls = false;
    options.jit_threshold = 30;
    let vm = interp::Vm::new(options)?;
    vm.set_stdout(std::io::sink())?;
    tracing::subscriber::with_default(subscriber, || vm.run_program(in_repository("examples/shapes.bc"), &[]))?;
    let mut heard = Vec::new();
    for line in std::fs::read_to_string(log.path())?.lines() {
        let mut fields = serde_json::from_str::<Value>(line)?["fields"].take();
        if let Some(list) = fields["receivers"].as_str() {
            fields["receivers"] = serde_json::from_str(list)?;
        }
        heard.push(fields);
    }

    let outcome = support::run(interp().args(["run", "shapes.bc", "--trace-jit=json", REPEATABLY]), Stdio::null())?;
    let Trace(mut written) = Trace::parse(&outcome.stderr)?;
    for fields in heard.iter_mut().chain(&mut written).filter_map(Value::as_object_mut) {
        // These differ from run to run, and a compile's message repeats them.
        fields.remove("time");
        fields.remove("microseconds");
        if fields.remove("bytes").is_some() {
            fields.remove("message");
        }
    }
    assert!(written.iter().any(|event| event["receivers"].is_array()), "{written:#?}");
    assert_eq!(heard, written);
    Ok(())
}

#[test]
fn example_is_what_its_text_assembles_to() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let assembled = folder.path().join("shapes.bc");
    support::succeed(interp().args(["asm", "shapes.bca", "-o"]).arg(&assembled))?;
    let is_current = std::fs::read(assembled)? == std::fs::read(in_repository("examples/shapes.bc"))?;
    assert!(is_current, "run `interp asm examples/shapes.bca -o examples/shapes.bc`");
    Ok(())
}
