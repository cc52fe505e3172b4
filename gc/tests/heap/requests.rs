//! What a program can ask for: an object that stays in place, and a stretch with no collection.

use interp_gc::{Collection, Config};

use crate::program::{Program, Type};

const LIMIT: usize = 16 << 20;

#[test]
fn a_pinned_object_stays_in_place_and_counts_for_its_page() {
    let mut program = Program::new(Config { max_bytes: Some(LIMIT), stress: false });
    let mut count = 0;
    while let Ok(node) = program.heap.allocate_pinned(Type::Node.layout(), 0, &program.roots) {
        program.store(node, 8, program.root(0));
        program.set_root(0, Some(node));
        count += 1;
    }
    assert!((LIMIT / 4096 - 32..=LIMIT / 4096).contains(&count), "{count}");
    let newest = program.root(0);
    program.collect(Collection::Major);
    assert_eq!(program.root(0), newest);
    program.set_root(0, None);
    assert_eq!(program.collect(Collection::Major).heap_bytes, 0);
}

#[test]
fn a_postponed_collection_comes_once_the_bytes_are_spent() {
    const GRANTED: u64 = 6 << 20;
    let mut program = Program::new(Config { max_bytes: Some(LIMIT), stress: false });
    assert!(!program.heap.postpone_collection(LIMIT));
    assert!(program.heap.postpone_collection(GRANTED as usize));
    while program.heap.is_collection_postponed() {
        program.allocate(Type::Bytes, 1000);
    }
    let report = program.heap.last_collection(Collection::Minor);
    assert_eq!((report.number, report.before.young as u64 / 1_000_000), (1, GRANTED / 1_000_000));
}
