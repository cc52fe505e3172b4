//! A major collection in slices, and the bounds on a minor one.

use std::time::Instant;

use interp_gc::{Collection, Config, Object, Weakness};

use crate::program::{Program, Type, load, write};

const MIB: usize = 1 << 20;
const BALLAST: usize = 0;
const GROWTH: usize = 1;
const SUBJECT: usize = 2;
const KEY: usize = 3;
const NEXT_OFFSET: usize = 8;
const SPARE_OFFSET: usize = 16;
/// A list that takes many slices to mark.
const LONG: usize = 50_000;

fn push_list(program: &mut Program, root: usize, length: usize) {
    (0..length).for_each(|value| program.push_node(root, value).unwrap());
}

fn length_from(head: Option<Object>) -> usize {
    std::iter::successors(head, |&node| load(node, NEXT_OFFSET)).count()
}

fn with_short_pauses() -> Program {
    let mut program = Program::new(Config::default());
    program.ask_for_shortest_pauses();
    push_list(&mut program, BALLAST, LONG);
    program
}

fn grow_until_marking(program: &mut Program) {
    while !program.heap.is_marking() {
        program.push_node(GROWTH, 0).unwrap();
    }
}

/// Allocates only garbage, which is enough to bring marking to an end. Returns the number of slices that it took.
fn finish_marking(program: &mut Program) -> u64 {
    let before = program.heap.statistics();
    while program.heap.is_marking() {
        program.allocate(Type::Bytes, 1000);
    }
    let after = program.heap.statistics();
    assert_eq!(after.major_collections, before.major_collections + 1);
    after.slices - before.slices
}

/// Replaces each of `count` arrays in turn, as a game does with its entities.
fn churn(program: &mut Program, count: usize, rounds: usize, mut after_each: impl FnMut(&mut Program, usize)) {
    let table = program.allocate(Type::References, count as u32);
    program.set_root(SUBJECT, Some(table));
    for index in 0..count * rounds {
        let entity = program.allocate(Type::References, 30);
        program.store(table, Type::References.slot_offset(index % count), Some(entity));
        after_each(program, index);
    }
}

#[test]
fn slices_keep_up_with_a_heap_where_everything_is_promoted() {
    const LIVE: usize = 32 * MIB;
    let mut program = Program::new(Config::default());
    churn(&mut program, LIVE / 256, 6, |program, index| {
        let most_promoted = if index < LIVE / 256 { 6 * MIB } else { 3 * MIB / 2 };
        assert!(program.heap.last_collection(Collection::Minor).promoted_bytes <= most_promoted);
        assert!(program.heap.statistics().committed_bytes < LIVE * 9 / 4);
    });
    let statistics = program.heap.statistics();
    assert!(
        statistics.major_collections >= 8 && statistics.slices > 20 * statistics.major_collections,
        "{statistics:?}"
    );
}

#[test]
fn spare_time_leaves_nothing_to_do_during_allocation() {
    let mut program = Program::new(Config::default());
    let pauses = |program: &Program| {
        let statistics = program.heap.statistics();
        statistics.minor_collections + statistics.major_collections + statistics.slices
    };
    let mut after_rest = None;
    churn(&mut program, 50_000, 5, |program, index| {
        if index % 1000 == 0 {
            assert!(after_rest.is_none_or(|count| count == pauses(program)), "a pause before entity {index}");
            program.rest();
            after_rest = Some(pauses(program));
        }
    });
    assert!(program.heap.statistics().major_collections >= 5);
}

#[test]
fn no_spare_time_does_nothing_but_tell_what_is_left() {
    let mut program = with_short_pauses();
    grow_until_marking(&mut program);
    let before = program.heap.statistics();
    assert!(program.heap.collect_until(Instant::now(), &program.roots));
    assert_eq!(program.heap.statistics(), before);
    program.rest();
    assert!(!program.heap.is_marking());
}

#[test]
fn a_list_that_only_a_root_holds_by_the_end_is_marked_in_slices() {
    for is_conservative in [false, true] {
        let mut program = with_short_pauses();
        push_list(&mut program, SUBJECT, LONG);
        let weak = program.heap.new_weak(program.root(SUBJECT), Weakness::Short);
        program.collect(Collection::Major);
        program.set_root(SUBJECT, None);
        grow_until_marking(&mut program);
        program.set_root(SUBJECT, program.heap.weak_target(weak));
        if is_conservative {
            program.roots.conservative = vec![program.root(SUBJECT).unwrap().address() + 8];
            program.set_root(SUBJECT, None);
        }
        assert!(finish_marking(&mut program) > 20);
        assert_eq!(length_from(program.heap.weak_target(weak)), LONG);
    }
}

#[test]
fn finalizers_ephemerons_and_weak_handles_are_settled_over_several_pauses() {
    let mut program = with_short_pauses();
    push_list(&mut program, KEY, 1);
    push_list(&mut program, SUBJECT, LONG);
    let pair = program.heap.new_ephemeron(program.root(BALLAST).unwrap());
    program.heap.set_ephemeron(pair, program.root(KEY), program.root(SUBJECT));
    program.set_root(SUBJECT, None);
    // The pair's key is reached only from the far end of what is to be finalized.
    push_list(&mut program, KEY, LONG);
    program.heap.register_finalizer(program.root(KEY).unwrap()).unwrap();
    let [short, long] = [Weakness::Short, Weakness::Long].map(|kind| program.heap.new_weak(program.root(KEY), kind));
    program.collect(Collection::Major);
    program.set_root(KEY, None);

    grow_until_marking(&mut program);
    while !program.heap.has_finalizable() {
        program.allocate(Type::Bytes, 1000);
    }
    assert_eq!(program.heap.weak_target(short), None);
    assert!(finish_marking(&mut program) > 20);
    let dead = program.heap.take_finalizable();
    assert_eq!((program.heap.weak_target(long), program.heap.has_finalizable()), (dead, false));
    assert_eq!((length_from(dead), length_from(program.heap.ephemeron_value(pair))), (LONG + 1, LONG));

    grow_until_marking(&mut program);
    finish_marking(&mut program);
    assert_eq!((program.heap.weak_target(long), program.heap.ephemeron_value(pair)), (None, None));
}

#[test]
fn a_collection_that_is_asked_for_frees_what_marking_had_reached() {
    let mut program = with_short_pauses();
    grow_until_marking(&mut program);
    (0..1000).for_each(|_| program.push_node(GROWTH, 0).unwrap());
    program.roots.precise.iter().for_each(|root| root.set(None));
    assert_eq!(program.collect(Collection::Major).heap_bytes, 0);
    assert!(!program.heap.is_marking());
}

#[test]
fn slices_free_large_objects_and_give_memory_back() {
    let mut program = with_short_pauses();
    for root in 4..24 {
        let array = program.allocate(Type::References, 200_000);
        program.set_root(root, Some(array));
    }
    assert!(program.collect(Collection::Major).committed_bytes > 30 * MIB);
    (4..24).for_each(|root| program.set_root(root, None));
    grow_until_marking(&mut program);
    let before = program.heap.statistics().committed_bytes;
    program.rest();
    assert_eq!(program.heap.sizes().large, 0);
    assert!(program.heap.statistics().committed_bytes < before - 28 * MIB);
}

#[test]
fn a_dirty_card_on_a_dead_object_keeps_no_old_object_alive() {
    let mut program = with_short_pauses();
    push_list(&mut program, SUBJECT, 1);
    let array = program.allocate(Type::References, 10_000);
    program.store(program.root(SUBJECT).unwrap(), SPARE_OFFSET, Some(array));
    program.collect(Collection::Major);
    let dead = program.root(SUBJECT).unwrap();
    program.set_root(SUBJECT, None);
    grow_until_marking(&mut program);
    program.mark_card(dead.address() + SPARE_OFFSET);
    program.collect(Collection::Minor);
    program.rest();
    assert_eq!(program.heap.sizes().large, 0);
}

#[test]
fn blocks_that_slices_leave_sparse_are_compacted_by_the_next_collection() {
    let mut program = Program::new(Config::default());
    push_list(&mut program, BALLAST, 2_000_000);
    let kept: Vec<_> = program.list(BALLAST).step_by(50).collect();
    for (index, &node) in kept.iter().enumerate() {
        program.store(node, NEXT_OFFSET, kept.get(index + 1).copied());
    }
    churn(&mut program, 8_000, 100, |_, _| {});
    assert_eq!(program.list(BALLAST).count(), 40_000);
    assert!(program.heap.statistics().committed_bytes < 24 * MIB, "{:?}", program.heap.statistics());
}

#[test]
fn too_many_dirty_cards_are_not_scanned_by_a_minor_collection() {
    const LENGTH: usize = 2_000_000;
    const MIDDLE: usize = 16 + LENGTH / 2 * 8;
    for while_marking in [false, true] {
        let mut program = with_short_pauses();
        let array = program.allocate(Type::References, LENGTH as u32);
        assert!(!program.heap.is_young(array));
        program.set_root(SUBJECT, Some(array));
        let weak = program.heap.new_weak(program.root(BALLAST), Weakness::Short);
        program.collect(Collection::Major);
        if while_marking {
            program.set_root(BALLAST, None);
            grow_until_marking(&mut program);
            (0..5000).for_each(|_| _ = program.allocate(Type::Bytes, 1000));
            assert!(program.heap.is_marking());
        }

        let young = program.allocate(Type::Node, 0);
        write(young, NEXT_OFFSET, program.heap.weak_target(weak).unwrap().address());
        (0..LENGTH).for_each(|index| program.store(array, Type::References.slot_offset(index), Some(array)));
        program.store(array, MIDDLE, Some(young));
        while program.heap.is_young(load(array, MIDDLE).unwrap()) {
            program.allocate(Type::Bytes, 1000);
        }
        assert_eq!(load(array, MIDDLE), Some(young));
        if while_marking {
            assert!(finish_marking(&mut program) > 100);
        }
        assert_eq!(load(young, NEXT_OFFSET), program.heap.weak_target(weak));
        assert_eq!(length_from(Some(young)), LONG + 1);
    }
}

#[test]
fn marking_ends_even_if_the_program_keeps_dirtying_too_many_cards() {
    const CARDS: usize = 4000;
    let mut program = with_short_pauses();
    let array = program.allocate(Type::References, 64 * CARDS as u32);
    program.set_root(SUBJECT, Some(array));
    grow_until_marking(&mut program);
    let before = program.heap.statistics().heap_bytes;
    while program.heap.is_marking() {
        (0..CARDS).for_each(|card| program.store(array, Type::References.slot_offset(64 * card), Some(array)));
        program.allocate(Type::Bytes, 8000);
    }
    assert!(program.heap.statistics().heap_bytes < before + 2 * MIB, "{before} {:?}", program.heap.statistics());
}

#[test]
fn random_stores_of_new_objects_never_make_the_heap_overdue() {
    const LENGTH: usize = 1 << 17;
    let mut program = with_short_pauses();
    let array = program.allocate(Type::References, LENGTH as u32);
    program.set_root(SUBJECT, Some(array));
    for index in 0..LENGTH {
        let element = program.allocate(Type::Bytes, 48);
        program.store(array, Type::References.slot_offset(index), Some(element));
    }
    let before = program.collect(Collection::Major);
    let mut random = 1u64;
    for _ in 0..10 * LENGTH {
        let element = program.allocate(Type::Bytes, 48);
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        program.store(array, Type::References.slot_offset((random >> 32) as usize % LENGTH), Some(element));
        let (bytes, threshold) = (program.heap.statistics().heap_bytes, program.heap.major_threshold());
        assert!(bytes < threshold * 3 / 2, "{bytes} against {threshold}");
    }
    assert!(program.heap.statistics().major_collections >= before.major_collections + 4);
}

#[test]
fn with_no_target_many_dirty_cards_do_not_promote_garbage() {
    const CARDS: usize = 50_000;
    let mut program = Program::new(Config::default());
    let array = program.allocate(Type::References, 64 * CARDS as u32);
    program.set_root(SUBJECT, Some(array));
    let before = program.collect(Collection::Major);
    (0..CARDS).for_each(|card| program.store(array, Type::References.slot_offset(64 * card), Some(array)));
    while program.heap.statistics().minor_collections == before.minor_collections {
        program.allocate(Type::Bytes, 1000);
    }
    assert_eq!(program.heap.last_collection(Collection::Minor).promoted_bytes, 0);
}

#[test]
fn cards_that_were_not_scanned_make_no_later_pause_longer() {
    const CARDS: usize = 140_000;
    let mut program = Program::new(Config::default());
    let array = program.allocate(Type::References, 64 * CARDS as u32);
    program.set_root(SUBJECT, Some(array));
    push_list(&mut program, BALLAST, 16 * MIB / 32);
    (0..CARDS).for_each(|card| program.mark_card(array.address() + Type::References.slot_offset(64 * card)));
    for _ in 0..6 * MIB / 32 {
        program.push_node(GROWTH, 0).unwrap();
        assert!(program.heap.sizes().young < 3 * MIB / 2);
    }
}

#[test]
fn a_large_allocation_that_causes_a_minor_collection_is_paid_for_in_slices() {
    let mut program = with_short_pauses();
    program.collect(Collection::Major);
    // After this much garbage, a few more buffers owe too little for a slice.
    (0..2000).for_each(|_| _ = program.allocate(Type::Bytes, 1000));
    program.allocate(Type::Bytes, 5 * MIB as u32);
    assert!(program.heap.is_marking());
    let before = program.heap.statistics().slices;
    (0..5).for_each(|_| _ = program.allocate(Type::Bytes, 8000));
    assert_eq!(program.heap.statistics().slices, before + 5);
}

#[test]
fn with_no_target_a_young_array_outlasts_a_nursery_that_pauses_have_shrunk() {
    let mut program = Program::new(Config::default());
    push_list(&mut program, BALLAST, 24 * MIB / 32);
    program.collect(Collection::Major);
    let array = program.allocate(Type::References, 4 * MIB as u32 / 8);
    program.set_root(SUBJECT, Some(array));
    push_list(&mut program, GROWTH, 3 * MIB / 32);
    assert!(program.heap.is_young(array));
    push_list(&mut program, GROWTH, 2 * MIB / 32);
    assert!(!program.heap.is_young(array));
}

#[test]
fn reaching_the_limit_during_the_sweep_only_finishes_the_sweep() {
    const ARRAYS: usize = 1000;
    let mut program = Program::new(Config { max_bytes: Some(64 * MIB), stress: false });
    program.ask_for_shortest_pauses();
    let kept = program.allocate(Type::Bytes, 20 * MIB as u32);
    program.set_root(BALLAST, Some(kept));
    let table = program.allocate(Type::References, 2 * ARRAYS as u32);
    program.set_root(SUBJECT, Some(table));
    for index in 0..ARRAYS {
        let array = program.allocate(Type::Bytes, 20_000);
        program.store(table, Type::References.slot_offset(index), Some(array));
    }
    program.collect(Collection::Major);
    program.set_root(SUBJECT, None);
    grow_until_marking(&mut program);
    finish_marking(&mut program);

    let before = program.heap.statistics();
    assert!(before.heap_bytes + 16 * MIB > program.heap.max_bytes(), "{before:?}");
    program.allocate(Type::Bytes, 16 * MIB as u32);
    assert_eq!(program.heap.statistics().major_collections, before.major_collections);
}

#[test]
#[should_panic(expected = "which marking has missed")]
fn stress_catches_a_missing_barrier_between_old_objects() {
    let mut program = Program::new(Config { max_bytes: None, stress: true });
    push_list(&mut program, BALLAST, 1000);
    // Marking has only just started, so the far end of the list is white.
    while program.heap.is_marking() {
        program.allocate(Type::Leaf, 0);
    }
    while !program.heap.is_marking() {
        program.allocate(Type::Leaf, 0);
    }
    let black = program.heap.allocate_permanent(Type::Node.layout(), 0).unwrap();
    program.collect(Collection::Minor);
    write(black, SPARE_OFFSET, program.list(BALLAST).last().unwrap().address());
    program.collect(Collection::Minor);
}
