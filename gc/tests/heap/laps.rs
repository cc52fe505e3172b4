//! Collections between the laps of a loop.

use crate::program::{Program, Type, read};
use interp_gc::{Backoff, Collection, Config, Lap};
use std::time::Duration;

const MIB: usize = 1 << 20;
const NODE_SIZE: usize = 32;

fn build_list(program: &mut Program, bytes: usize) {
    (0..bytes / NODE_SIZE).for_each(|value| program.push_node(0, value).unwrap());
}

fn end(program: &mut Program, lap: Lap, backoff: &mut Backoff) -> Lap {
    program.heap.end_lap(lap, backoff, &program.roots).unwrap()
}

fn collections(program: &Program) -> u64 {
    let statistics = program.heap.statistics();
    statistics.minor_collections + statistics.major_collections
}

#[test]
fn what_each_lap_builds_and_drops_is_never_copied_after_the_first() {
    let mut program = Program::new(Config::default());
    let (mut lap, mut backoff) = (program.heap.start_lap().unwrap(), Backoff::default());
    for (index, size) in [5, 5, 3, 6, 9, 2].into_iter().enumerate() {
        let before = collections(&program);
        build_list(&mut program, size * MIB);
        program.allocate(Type::Bytes, MIB as u32);
        assert_eq!(collections(&program) == before, index > 0, "in lap {index}");
        program.set_root(0, None);
        lap = end(&mut program, lap, &mut backoff);
        let statistics = program.heap.statistics();
        assert!(statistics.heap_bytes == 0 && statistics.committed_bytes < 11 * MIB, "{statistics:?}");
    }
}

#[test]
fn laps_that_keep_what_they_build_cause_few_extra_collections() {
    let [plain, with_laps] = [false, true].map(|has_laps| {
        let mut program = Program::new(Config::default());
        let (mut lap, mut backoff) = (program.heap.start_lap().unwrap(), Backoff::default());
        for _ in 0..40 {
            build_list(&mut program, MIB / 4);
            if has_laps {
                lap = end(&mut program, lap, &mut backoff);
            }
        }
        assert_eq!(program.list(0).count(), 10 * MIB / NODE_SIZE);
        collections(&program)
    });
    assert!(with_laps <= plain + 1, "{with_laps} against {plain}");
}

#[test]
fn laps_that_replace_what_they_keep_collect_ever_more_seldom_until_they_end_empty() {
    let mut program = Program::new(Config { max_bytes: Some(4 * MIB), ..Config::default() });
    let (mut lap, mut backoff) = (program.heap.start_lap().unwrap(), Backoff::default());
    let mut collecting_ends = |count: usize, keeps: bool| -> Vec<usize> {
        let run_lap = |_: &usize| {
            program.set_root(0, None);
            build_list(&mut program, 3 * MIB / 4);
            if !keeps {
                program.set_root(0, None);
            }
            let before = collections(&program);
            lap = end(&mut program, lap, &mut backoff);
            collections(&program) > before
        };
        (0..count).filter(run_lap).collect()
    };
    let while_keeping = collecting_ends(30, true);
    assert!((3..=6).contains(&while_keeping.len()), "{while_keeping:?}");
    assert!(collecting_ends(12, false).ends_with(&[9, 10, 11]));
}

#[test]
fn a_lap_ends_with_no_collection_while_the_program_has_put_those_off() {
    let mut program = Program::new(Config::default());
    let lap = program.heap.start_lap().unwrap();
    assert!(program.heap.postpone_collection(4 * MIB) && !program.heap.is_long(&lap));
    build_list(&mut program, 2 * MIB);
    assert!(program.heap.is_long(&lap));
    end(&mut program, lap, &mut Backoff::default());
    assert_eq!(collections(&program), 0);
}

#[test]
fn a_heap_with_a_pause_target_has_no_use_for_laps() {
    let mut program = Program::new(Config::default());
    let lap = program.heap.start_lap().unwrap();
    program.heap.set_pause_target(Some(Duration::from_millis(1)));
    assert!(program.heap.start_lap().is_none());
    assert!(program.heap.end_lap(lap, &mut Backoff::default(), &program.roots).is_none());
}

#[test]
fn giving_back_the_rest_of_a_huge_page_spares_the_last_objects() {
    let mut program = Program::new(Config::default());
    build_list(&mut program, 2 * MIB);
    let array = program.allocate(Type::References, 300_000);
    program.set_root(1, Some(array));
    let last = Type::References.slot_offset(299_999);
    program.store(array, last, Some(array));
    (0..12).for_each(|_| _ = program.collect(Collection::Minor));
    assert_eq!(read(array, last), array.address());
    assert!(program.list(0).map(|node| read(node, 24)).eq((0..2 * MIB / NODE_SIZE).rev()));
}
