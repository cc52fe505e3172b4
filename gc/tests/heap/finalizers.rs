//! A registered object is handed over once for each registration, with all that it refers to.

use interp_gc::{Collection, Config, Object, Weakness};

use crate::program::{Program, Type, load, read, write};

const SUBJECT: usize = 0;
const NEXT_OFFSET: usize = 8;
const MARK_OFFSET: usize = 24;

/// Runs a test on a registered node that leads to another: young for a minor collection, and old for a major one.
fn for_each_kind_of_death(test: impl Fn(Program, Collection)) {
    for (stress, kind) in [(false, Collection::Minor), (false, Collection::Major), (true, Collection::Major)] {
        let mut program = Program::new(Config { max_bytes: None, stress });
        for mark in [1, 2] {
            let node = program.allocate(Type::Node, 0);
            program.store(node, NEXT_OFFSET, program.root(SUBJECT));
            write(node, MARK_OFFSET, mark);
            program.set_root(SUBJECT, Some(node));
        }
        program.heap.register_finalizer(subject(&program)).unwrap();
        if kind == Collection::Major {
            program.collect(Collection::Minor);
            assert!(!program.heap.has_finalizable());
        }
        test(program, kind);
    }
}

fn subject(program: &Program) -> Object {
    program.root(SUBJECT).unwrap()
}

/// Lets go of the subject, collects, and gives the marks of what is to be finalized.
fn marks_of_dead(program: &mut Program, kind: Collection) -> Vec<usize> {
    program.set_root(SUBJECT, None);
    program.collect(kind);
    std::iter::from_fn(|| program.heap.take_finalizable()).map(|object| read(object, MARK_OFFSET)).collect()
}

#[test]
fn a_dead_object_waits_intact_until_it_is_taken() {
    for_each_kind_of_death(|mut program, kind| {
        program.set_root(SUBJECT, None);
        program.collect(kind);
        program.collect(Collection::Major);
        let dead = program.heap.take_finalizable().unwrap();
        assert_eq!((read(dead, MARK_OFFSET), read(load(dead, NEXT_OFFSET).unwrap(), MARK_OFFSET)), (2, 1));
        assert_eq!((program.collect(Collection::Major).heap_bytes, program.heap.has_finalizable()), (0, false));
    });
}

#[test]
fn objects_that_die_together_are_handed_over_together() {
    for_each_kind_of_death(|mut program, kind| {
        program.heap.register_finalizer(load(subject(&program), NEXT_OFFSET).unwrap()).unwrap();
        assert_eq!(marks_of_dead(&mut program, kind), [2, 1]);
    });
}

#[test]
fn a_suppression_cancels_one_registration() {
    for_each_kind_of_death(|mut program, kind| {
        program.heap.register_finalizer(subject(&program)).unwrap();
        program.heap.register_finalizer(subject(&program)).unwrap();
        program.heap.suppress_finalizer(subject(&program));
        assert_eq!(marks_of_dead(&mut program, kind), [2, 2]);
    });
}

#[test]
fn a_suppressed_object_is_freed_at_once() {
    for_each_kind_of_death(|mut program, kind| {
        program.heap.suppress_finalizer(subject(&program));
        assert_eq!((marks_of_dead(&mut program, kind).len(), program.heap.statistics().heap_bytes), (0, 0));
    });
}

#[test]
fn only_a_long_handle_sees_a_resurrection() {
    for_each_kind_of_death(|mut program, kind| {
        let target = program.root(SUBJECT);
        let [short, long] = [Weakness::Short, Weakness::Long].map(|weakness| program.heap.new_weak(target, weakness));
        program.set_root(SUBJECT, None);
        program.collect(kind);
        let risen = program.heap.take_finalizable();
        assert_eq!((program.heap.weak_target(short), program.heap.weak_target(long)), (None, risen));
        program.heap.register_finalizer(risen.unwrap()).unwrap();
        assert_eq!(marks_of_dead(&mut program, Collection::Major), [2]);
        program.collect(Collection::Major);
        assert_eq!(program.heap.weak_target(long), None);
    });
}
