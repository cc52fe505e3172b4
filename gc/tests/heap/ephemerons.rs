//! A value lives while its owner and its key do, and keeps neither alive.

use crate::program::{Program, Type, load, read, write};
use interp_gc::{Collection, Config, Object};

const OWNER: usize = 0;
const KEY: usize = 1;
const SCRATCH: usize = 2;
const MARK_OFFSET: usize = 24;

/// Runs a test for both kinds of collection, with the heap's own checks and without.
fn in_each_setting(test: impl Fn(Program, Collection)) {
    for stress in [false, true] {
        for kind in [Collection::Minor, Collection::Major] {
            test(Program::new(Config { max_bytes: None, stress }), kind);
        }
    }
}

fn allocate_rooted(program: &mut Program, root: usize, kind: Type) {
    let object = program.allocate(kind, 0);
    program.set_root(root, Some(object));
}

/// A pair of the rooted owner and key, whose marked value refers to both.
fn add_pair(program: &mut Program, mark: usize) -> usize {
    let value = program.allocate(Type::Node, 0);
    program.store(value, 8, program.root(KEY));
    program.store(value, 16, program.root(OWNER));
    write(value, MARK_OFFSET, mark);
    let pair = program.heap.new_ephemeron(program.root(OWNER).unwrap());
    program.heap.set_ephemeron(pair, program.root(KEY), Some(value));
    pair
}

fn new_pair(program: &mut Program) -> usize {
    allocate_rooted(program, OWNER, Type::Leaf);
    allocate_rooted(program, KEY, Type::Leaf);
    add_pair(program, 7)
}

/// Runs a test on a young pair with a minor collection, and on an old one with a major collection.
fn for_each_kind_of_death(test: impl Fn(Program, usize, Collection)) {
    // Stress would make the young pair old while it is being built.
    for (stress, kind) in [(false, Collection::Minor), (false, Collection::Major), (true, Collection::Major)] {
        let mut program = Program::new(Config { max_bytes: None, stress });
        let pair = new_pair(&mut program);
        if kind == Collection::Major {
            program.collect(Collection::Minor);
        }
        assert_eq!(program.heap.is_young(program.root(KEY).unwrap()), kind == Collection::Minor);
        test(program, pair, kind);
    }
}

fn assert_intact(program: &Program, pair: usize, key: Option<Object>, mark: usize) {
    let value = program.heap.ephemeron_value(pair).unwrap();
    assert_eq!((program.heap.ephemeron_key(pair), load(value, 8), read(value, MARK_OFFSET)), (key, key, mark));
}

#[test]
fn a_live_key_keeps_its_value() {
    in_each_setting(|mut program, kind| {
        let pair = new_pair(&mut program);
        for _ in 0..3 {
            program.collect(kind);
            assert_intact(&program, pair, program.root(KEY), 7);
        }
    });
}

#[test]
fn an_old_key_keeps_a_young_value() {
    in_each_setting(|mut program, kind| {
        let pair = new_pair(&mut program);
        program.collect(kind);
        let value = program.allocate(Type::Node, 0);
        program.store(value, 8, program.root(KEY));
        write(value, MARK_OFFSET, 8);
        program.heap.set_ephemeron(pair, program.root(KEY), Some(value));
        program.collect(kind);
        assert_intact(&program, pair, program.root(KEY), 8);
    });
}

#[test]
fn a_value_does_not_keep_its_own_key() {
    for_each_kind_of_death(|mut program, pair, kind| {
        program.set_root(KEY, None);
        assert_eq!(program.collect(kind).heap_bytes, Type::Leaf.size(0));
        assert_eq!((program.heap.ephemeron_key(pair), program.heap.ephemeron_value(pair)), (None, None));
    });
}

#[test]
fn a_dead_owner_frees_its_value_and_its_number() {
    for_each_kind_of_death(|mut program, pair, kind| {
        program.set_root(OWNER, None);
        assert_eq!(program.collect(kind).heap_bytes, Type::Leaf.size(0));
        assert_eq!(new_pair(&mut program), pair);
        assert_ne!(add_pair(&mut program, 9), pair);
    });
}

#[test]
fn a_weak_handle_follows_a_value() {
    in_each_setting(|mut program, kind| {
        let pair = new_pair(&mut program);
        let weak = program.heap.new_weak(program.heap.ephemeron_value(pair), interp_gc::Weakness::Short);
        program.collect(kind);
        assert!(program.heap.weak_target(weak).is_some());
        assert_eq!(program.heap.weak_target(weak), program.heap.ephemeron_value(pair));
    });
}

#[test]
fn a_large_key_that_stays_young_is_looked_at_again() {
    let mut program = Program::new(Config::default());
    allocate_rooted(&mut program, OWNER, Type::Leaf);
    let key = program.allocate(Type::Bytes, 20_000);
    program.roots.conservative = vec![key.address()];
    let value = program.allocate(Type::Leaf, 0);
    let pair = program.heap.new_ephemeron(program.root(OWNER).unwrap());
    program.heap.set_ephemeron(pair, Some(key), Some(value));
    program.collect(Collection::Minor);
    assert!(program.heap.ephemeron_value(pair).is_some());
    program.roots.conservative.clear();
    program.collect(Collection::Minor);
    assert_eq!((program.heap.ephemeron_key(pair), program.heap.ephemeron_value(pair)), (None, None));
}

/// Each value is the next pair's key. The pairs are scattered, so that no order of passes finds many at once.
#[test]
fn a_long_chain_lives_and_dies_with_its_first_key() {
    const LENGTH: usize = 100_000;
    const STRIDE: usize = 61_803;
    let mut program = Program::new(Config::default());
    allocate_rooted(&mut program, OWNER, Type::Leaf);
    allocate_rooted(&mut program, KEY, Type::Node);
    program.set_root(SCRATCH, program.root(KEY));
    let owner = program.root(OWNER).unwrap();
    let pairs: Vec<_> = (0..LENGTH).map(|_| program.heap.new_ephemeron(owner)).collect();
    let pair_at = |link: usize| pairs[link * STRIDE % LENGTH];
    for link in 0..LENGTH {
        let value = program.allocate(Type::Node, 0);
        write(value, MARK_OFFSET, link);
        program.heap.set_ephemeron(pair_at(link), program.root(SCRATCH), Some(value));
        program.set_root(SCRATCH, Some(value));
    }
    program.set_root(SCRATCH, None);
    for kind in [Collection::Minor, Collection::Major] {
        program.collect(kind);
        let mut key = program.root(KEY);
        for link in 0..LENGTH {
            assert_eq!(program.heap.ephemeron_key(pair_at(link)), key);
            key = program.heap.ephemeron_value(pair_at(link));
            assert_eq!(read(key.unwrap(), MARK_OFFSET), link);
        }
    }
    program.set_root(KEY, None);
    assert_eq!(program.collect(Collection::Major).heap_bytes, Type::Leaf.size(0));
}
