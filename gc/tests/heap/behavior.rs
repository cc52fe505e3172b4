//! Single claims about memory use, limits, stress mode and the helpers around the heap.

use crate::program::{Program, Type, load, read, write};
use interp_gc::{Collection, Config, Object, OutOfMemory, Region, Roots, with_native_stack};
use std::cell::Cell;
use std::hint::black_box;

const MIB: usize = 1 << 20;

fn stressed() -> Program {
    Program::new(Config { max_bytes: None, stress: true })
}

fn with_list(config: Config, length: usize) -> Program {
    let mut program = Program::new(config);
    (0..length).for_each(|value| program.push_node(0, value).unwrap());
    program
}

#[test]
fn a_long_list_survives_with_few_major_collections() {
    let mut program = with_list(Config::default(), 2_000_000);
    let statistics = program.collect(Collection::Major);
    assert!(program.list(0).map(|node| read(node, 24)).eq((0..2_000_000).rev()));
    assert_eq!((statistics.heap_bytes, statistics.allocated_bytes), (64_000_000, 64_000_000));
    assert!(statistics.major_collections <= 6, "{statistics:?}");
    assert!(statistics.committed_bytes < 64_000_000 + 10 * MIB, "{statistics:?}");
}

#[test]
fn steady_pinning_stays_flat() {
    let mut program = Program::new(Config::default());
    program.roots.conservative = vec![0; 8];
    for index in 0..2_000_000 {
        let object = program.allocate(Type::Bytes, 500);
        if index % 251 == 0 {
            program.roots.conservative[index / 251 % 8] = object.address() + 100;
            assert!(program.heap.statistics().committed_bytes < 8 * MIB);
        }
    }
    let statistics = program.heap.statistics();
    assert!(statistics.minor_collections > 50 * statistics.major_collections, "{statistics:?}");
}

#[test]
fn a_small_heap_holds_little_garbage() {
    let mut program = Program::new(Config::default());
    for index in 0..500_000 {
        program.allocate(Type::Bytes, 100);
        if index % 2000 == 0 {
            program.set_root(0, None);
        }
        program.push_node(0, index).unwrap();
    }
    let statistics = program.heap.statistics();
    assert!(statistics.major_collections > 0 && statistics.committed_bytes < 7 * MIB / 2, "{statistics:?}");
}

#[test]
fn a_major_collection_does_not_copy_what_only_dead_old_objects_refer_to() {
    let mut program = with_list(Config::default(), 1);
    program.collect(Collection::Major);
    (0..MIB / 2 / 32).for_each(|value| program.push_node(1, value).unwrap());
    program.store(program.root(0).unwrap(), 16, program.root(1));
    program.roots.precise.iter().for_each(|root| root.set(None));
    let before = program.heap.statistics().committed_bytes;
    assert_eq!(program.collect(Collection::Major).heap_bytes, 0);
    assert_eq!(program.heap.last_collection(Collection::Major).committed_bytes, before);
}

#[test]
fn a_pointer_past_the_end_pins_nothing() {
    let mut program = Program::new(Config::default());
    for length in [100, 100_000] {
        let object = program.allocate(Type::Bytes, length);
        program.roots.conservative = vec![object.address() + Type::Bytes.size(length)];
        assert_eq!(program.collect(Collection::Minor).heap_bytes, 0);
    }
}

#[test]
fn scattered_survivors_are_compacted_and_the_rest_is_given_back() {
    let mut program = with_list(Config::default(), 2_000_000);
    let kept: Vec<_> = program.list(0).step_by(50).collect();
    for (index, &node) in kept.iter().enumerate() {
        program.store(node, 8, kept.get(index + 1).copied());
    }
    let statistics = program.collect(Collection::Major);
    assert_eq!(program.list(0).count(), 40_000);
    assert!(statistics.committed_bytes < 24 * MIB, "{statistics:?}");
}

#[test]
fn minor_collections_reclaim_large_buffers_held_by_the_stack() {
    let mut program = Program::new(Config::default());
    for _ in 0..300 {
        let buffer = program.allocate(Type::Bytes, 900_000);
        assert_eq!(read(buffer, 800_000), 0);
        write(buffer, 800_000, 1);
        program.roots.conservative = vec![buffer.address()];
    }
    let statistics = program.heap.statistics();
    assert_eq!(statistics.major_collections, 0);
    assert!(statistics.committed_bytes < 4 * MIB, "{statistics:?}");
}

#[test]
fn a_dead_large_array_is_given_back() {
    let mut program = Program::new(Config::default());
    let array = program.allocate(Type::References, 5_000_000);
    program.set_root(0, Some(array));
    assert!(program.collect(Collection::Major).committed_bytes >= 40_000_000);
    program.set_root(0, None);
    assert_eq!(program.collect(Collection::Major).committed_bytes, 0);
}

#[test]
fn a_card_keeps_one_element_of_a_huge_array_alive() {
    let mut program = Program::new(Config::default());
    let array = program.allocate(Type::Structs, 200_000);
    program.set_root(0, Some(array));
    program.collect(Collection::Major);
    for slot in [0, 25, 123_457, 399_999] {
        let leaf = program.allocate(Type::Leaf, 0);
        write(leaf, 8, slot);
        program.store(array, Type::Structs.slot_offset(slot), Some(leaf));
        program.collect(Collection::Minor);
        let moved = load(array, Type::Structs.slot_offset(slot)).unwrap();
        assert_ne!(moved, leaf);
        assert_eq!(read(moved, 8), slot);
    }
}

#[test]
fn the_limit_leaves_room_to_handle_the_failure_and_to_go_on() {
    let limit = 8 * MIB;
    let mut program = Program::new(Config { max_bytes: Some(limit), stress: false });
    assert_eq!(program.try_allocate(Type::Structs, u32::MAX), Err(OutOfMemory));
    assert_eq!(program.heap.allocate_permanent(Type::Bytes.layout(), limit as u32), Err(OutOfMemory));
    for _ in 0..3 {
        while program.push_node(0, 0).is_ok() {}
        assert!(program.list(0).count() * 32 > limit / 100 * 99);
        (0..100).for_each(|_| program.push_node(1, 0).unwrap());
        while program.push_node(1, 0).is_ok() {}
        assert!(program.heap.statistics().heap_bytes <= limit);
        program.roots.precise.iter().for_each(|root| root.set(None));
        program.allocate(Type::Bytes, 6 * MIB as u32);
    }
}

#[test]
fn stress_collects_at_once_and_backs_off() {
    let mut program = with_list(Config { max_bytes: None, stress: true }, 100);
    let early = program.heap.statistics();
    assert!(early.minor_collections > 20 && early.major_collections > 5, "{early:?}");
    (0..300_000).for_each(|_| _ = program.allocate(Type::Bytes, 1000));
    assert_eq!(program.list(0).count(), 100);
    assert!(program.heap.statistics().minor_collections < 50_000);
}

#[test]
#[should_panic(expected = "a write barrier is missing")]
fn stress_catches_a_missing_barrier() {
    let mut program = stressed();
    program.push_node(0, 0).unwrap();
    program.collect(Collection::Major);
    let young = program.allocate(Type::Leaf, 0);
    write(program.root(0).unwrap(), 16, young.address());
    program.collect(Collection::Minor);
}

#[test]
#[should_panic(expected = "which is not an object")]
fn stress_catches_a_reference_that_was_not_rooted() {
    let mut program = stressed();
    let lost = program.allocate(Type::Leaf, 0);
    program.collect(Collection::Minor);
    program.set_root(0, Some(lost));
    program.collect(Collection::Minor);
}

#[test]
fn stress_poisons_what_it_frees() {
    let mut program = stressed();
    let lost = program.allocate(Type::Leaf, 0);
    program.collect(Collection::Minor);
    assert_eq!(read(lost, 8), 0xdede_dede_dede_dede);
}

#[test]
fn the_native_stack_holds_a_caller_s_values() {
    #[inline(never)]
    fn is_found(base: usize) -> bool {
        let value = black_box(0x1234_5678_usize) * 3;
        // SAFETY: `base` is in the caller's frame.
        let found = unsafe { with_native_stack(base, |words| words.iter().any(|word| word / 3 == 0x1234_5678)) };
        black_box(value);
        found
    }
    let anchor = 0;
    assert!(is_found(black_box(&raw const anchor) as usize));
}

#[test]
fn the_native_stack_is_a_root_only_above_the_collector() {
    struct Stack {
        base: usize,
        top: Cell<usize>,
    }
    impl Roots for Stack {
        fn with_native_stack(&self, work: &mut dyn FnMut(&[usize])) {
            let record_top = |words: &[usize]| {
                self.top.set(words.as_ptr() as usize);
                work(words);
            };
            // SAFETY: `base` is in the test's frame.
            unsafe { with_native_stack(self.base, record_top) }
        }
        fn scan_conservative(&self, _: &mut dyn FnMut(&[usize])) {}
        fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
            let in_the_collectors_frame = std::ptr::from_mut(visit).addr();
            assert!(in_the_collectors_frame < self.top.get());
        }
    }
    let mut program = Program::new(Config::default());
    let held = [program.allocate(Type::Huge, 0)];
    let stack = Stack { base: black_box(&held).as_ptr_range().end as usize, top: Cell::new(0) };
    program.heap.collect(Collection::Major, &stack);
    black_box(&held);
    assert!(program.heap.statistics().heap_bytes >= Type::Huge.size(0));
}

#[test]
fn releasing_part_of_a_region_zeroes_exactly_that_part() {
    let region = Region::reserve(MIB).unwrap();
    for range in [100..300_000, 5..9, 0..MIB] {
        // SAFETY: the bytes are the whole region, and nothing else refers to them while a slice does.
        let bytes = || unsafe { std::slice::from_raw_parts_mut(region.start(), region.size()) };
        bytes().fill(1);
        region.release(range.clone());
        assert!(bytes().iter().enumerate().all(|(index, &byte)| (byte == 0) == range.contains(&index)));
    }
}
