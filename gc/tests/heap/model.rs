//! A seeded random mutator whose every step is mirrored in a plain object graph.
//!
//! An object's index in the model is its identity hash, and it determines the object's non-reference words.

use crate::program::{Program, ROOT_COUNT, Type, load, read, write};
use interp_gc::{Collection, Config, MAX_INLINE_SIZE, Object};
use std::collections::HashMap;

type Id = usize;
const HASH_SHIFT: u32 = 38;

struct Record {
    kind: Type,
    length: u32,
    slots: Vec<Option<Id>>,
}

impl Record {
    fn size(&self) -> usize {
        self.kind.size(self.length)
    }

    /// The offsets of the words that hold neither header, length nor references.
    fn data_offsets(&self) -> impl Iterator<Item = usize> {
        let mut slots = (0..self.slots.len()).map(|index| self.kind.slot_offset(index)).peekable();
        let first = if self.kind.is_fixed() { 8 } else { 16 };
        (first..self.size()).step_by(8).filter(move |offset| slots.next_if_eq(offset).is_none())
    }
}

struct Model {
    program: Program,
    seed: u64,
    records: Vec<Record>,
    roots: [Option<Id>; ROOT_COUNT],
    /// Pinned objects, each with the offset of the word that pins it.
    pins: Vec<(Id, Object, usize)>,
    /// Conservative words that are stale or random.
    noise: Vec<usize>,
    permanent: Vec<(Id, Object)>,
    weaks: Vec<(usize, Id)>,
    /// Ephemerons, each with its owner, key and value.
    pairs: Vec<(usize, [Id; 3])>,
    failures: usize,
    steps_while_marking: usize,
}

fn id_of(object: Object) -> Id {
    read(object, 0) >> HASH_SHIFT
}

impl Model {
    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % bound
    }

    /// A reachable object, found by a short random walk.
    fn pick(&mut self) -> Option<Object> {
        let index = self.below(ROOT_COUNT + self.pins.len() + self.permanent.len());
        let fixed = self.pins.iter().map(|pin| pin.1).chain(self.permanent.iter().map(|entry| entry.1));
        let mut object = (0..ROOT_COUNT).map(|root| self.program.root(root)).chain(fixed.map(Some)).nth(index)??;
        for _ in 0..self.below(8) {
            let Some((_, offset)) = self.pick_slot(object) else { break };
            object = load(object, offset).unwrap_or(object);
        }
        Some(object)
    }

    fn pick_slot(&mut self, object: Object) -> Option<(usize, usize)> {
        let Record { kind, ref slots, .. } = self.records[id_of(object)];
        let count = slots.len();
        let index = (count > 0).then(|| self.below(count))?;
        Some((index, kind.slot_offset(index)))
    }

    fn pick_type(&mut self) -> (Type, u32) {
        let kind = match self.below(200) {
            0 => Type::Huge,
            1..20 => Type::Leaf,
            20..35 => Type::Bytes,
            35..50 => Type::Text,
            50..80 => Type::References,
            80..100 => Type::Structs,
            100..130 => Type::Wide,
            _ => Type::Node,
        };
        let bytes = match self.below(300) {
            0 => 100_000,
            1..8 => 2 * MAX_INLINE_SIZE,
            8..30 => 1000,
            _ => 120,
        };
        let length = if kind.is_fixed() { 0 } else { self.below(bytes) * 8 / (kind.size(8) - kind.size(0)) };
        (kind, length as u32)
    }

    fn register(&mut self, object: Object, kind: Type, length: u32) {
        let (id, record) = (self.records.len(), Record { kind, length, slots: vec![None; kind.slot_count(length)] });
        assert_eq!(read(object, 0) as u32, kind.layout());
        assert_eq!(read(object, 8), length as usize);
        assert!((16..record.size()).step_by(8).all(|offset| read(object, offset) == 0), "a new object is not zeroed");
        write(object, 0, read(object, 0) | id << HASH_SHIFT);
        record.data_offsets().for_each(|offset| write(object, offset, id * 31 + offset));
        self.records.push(record);
    }

    fn link(&mut self, holder: Object, target: Option<Object>, barrier: bool) {
        let Some((index, offset)) = self.pick_slot(holder) else { return };
        self.records[id_of(holder)].slots[index] = target.map(id_of);
        if barrier {
            self.program.store(holder, offset, target);
        } else {
            write(holder, offset, target.map_or(0, Object::address));
        }
    }

    fn set_root(&mut self, root: usize, object: Option<Object>) {
        self.roots[root] = object.map(id_of);
        self.program.set_root(root, object);
    }

    fn publish_words(&mut self) {
        let pins = self.pins.iter().map(|(_, object, offset)| object.address() + offset);
        self.program.roots.conservative = pins.chain(self.noise.iter().copied()).collect();
    }

    fn pin(&mut self, object: Object) {
        let offset = self.below(self.records[id_of(object)].size());
        self.pins.push((id_of(object), object, offset));
        if self.pins.len() > 24 {
            let index = self.below(self.pins.len());
            self.pins.swap_remove(index);
        }
        self.publish_words();
    }

    fn allocate(&mut self) {
        let (kind, length) = self.pick_type();
        let Ok(object) = self.program.try_allocate(kind, length) else {
            self.failures += 1;
            self.check();
            (0..ROOT_COUNT).step_by(2).for_each(|root| self.set_root(root, None));
            return;
        };
        self.register(object, kind, length);
        for _ in 0..self.below(4) {
            let target = self.pick();
            self.link(object, target, kind.size(length) > MAX_INLINE_SIZE);
        }
        match (self.below(100), self.pick()) {
            (0..2, _) | (_, None) => {
                let root = self.below(ROOT_COUNT);
                self.set_root(root, Some(object));
            }
            (2..5, _) => self.pin(object),
            (5..70, Some(holder)) => self.link(holder, Some(object), true),
            _ => {}
        }
    }

    fn add_noise(&mut self, near: Object) {
        let word = near.address() + self.below(100_000) - 50_000;
        self.program.mark_card(word);
        self.program.mark_card(self.seed as usize);
        self.noise.truncate(40);
        self.noise.splice(0..0, [word, near.address(), self.seed as usize]);
        self.publish_words();
    }

    fn add_weak(&mut self, target: Object) {
        let index = self.below(200);
        if index >= self.weaks.len() {
            self.weaks.push((self.program.heap.new_weak(Some(target), interp_gc::Weakness::Short), id_of(target)));
        } else if index.is_multiple_of(3) {
            self.program.heap.free_weak(self.weaks.swap_remove(index).0);
        } else {
            self.weaks[index].1 = id_of(target);
            self.program.heap.set_weak_target(self.weaks[index].0, Some(target));
        }
    }

    /// Brings back an object that may be unreachable, and that marking may have passed by.
    fn revive_from_weak(&mut self, holder: Object) {
        let index = self.below(200);
        if let Some(target) = self.weaks.get(index).and_then(|&(weak, _)| self.program.heap.weak_target(weak)) {
            self.link(holder, Some(target), true);
        }
    }

    /// Takes a reference away from one object and gives it to another, or to a root, which marking may have scanned.
    fn move_reference(&mut self, from: Object) {
        let Some((index, offset)) = self.pick_slot(from) else { return };
        let (target, holder) = (load(from, offset), self.pick());
        self.records[id_of(from)].slots[index] = None;
        write(from, offset, 0);
        match (self.below(20), holder, target) {
            (0, _, Some(target)) => self.pin(target),
            (1, _, Some(_)) => {
                let root = self.below(ROOT_COUNT);
                self.set_root(root, target);
            }
            (_, Some(holder), _) => self.link(holder, target, true),
            _ => {}
        }
    }

    fn add_pair(&mut self, owner: Object) {
        let (Some(key), Some(value)) = (self.pick(), self.pick()) else { return };
        let pair = self.program.heap.new_ephemeron(owner);
        self.program.heap.set_ephemeron(pair, Some(key), Some(value));
        self.pairs.push((pair, [owner, key, value].map(id_of)));
    }

    /// Checks that only unreachable objects are to be finalized, and brings one of them back.
    fn run_finalizers(&mut self, may_revive: bool) {
        let dead: Vec<_> = std::iter::from_fn(|| self.program.heap.take_finalizable()).collect();
        let Some(&first) = dead.first() else { return };
        let reached = self.check();
        assert!(dead.iter().all(|&object| !reached.contains_key(&id_of(object))), "a live object is finalized");
        let heap = &mut self.program.heap;
        self.weaks.retain(|&(weak, _)| heap.weak_target(weak).is_some());
        if may_revive && let Some(holder) = self.pick() {
            self.link(holder, Some(first), true);
        }
    }

    fn add_permanent(&mut self) {
        let (kind, length) = self.pick_type();
        if let Ok(object) = self.program.heap.allocate_permanent(kind.layout(), length) {
            self.register(object, kind, length);
            self.permanent.push((id_of(object), object));
        }
    }

    fn step(&mut self) {
        match (self.below(10_000), self.pick()) {
            (0..4, _) => self.add_permanent(),
            (4..6, _) => {
                self.program.collect(Collection::Minor);
                self.check();
            }
            (6, _) => self.check_exactly(),
            (7..100, _) => self.program.skip(24),
            (100..200, Some(object)) => self.pin(object),
            (200..300, Some(object)) => self.add_noise(object),
            (300..500, Some(object)) => self.add_weak(object),
            (500..505, Some(object)) => self.program.heap.register_finalizer(object).unwrap(),
            (505..515, Some(owner)) => self.add_pair(owner),
            (515..600, Some(holder)) => self.revive_from_weak(holder),
            (600, _) => self.program.rest(),
            (601..1000, Some(holder)) => self.move_reference(holder),
            (1000..2500, Some(holder)) => {
                let target = self.pick();
                self.link(holder, target, true);
            }
            _ => self.allocate(),
        }
        self.run_finalizers(true);
        self.steps_while_marking += usize::from(self.program.heap.is_marking());
    }

    /// Compares the heap with the model, and returns the reachable objects.
    fn check(&self) -> HashMap<Id, Object> {
        let mut pending: Vec<_> = (0..ROOT_COUNT).map(|root| (self.roots[root], self.program.root(root))).collect();
        let fixed = self.pins.iter().map(|&(id, object, _)| (id, object)).chain(self.permanent.iter().copied());
        pending.extend(fixed.map(|(id, object)| (Some(id), Some(object))));
        let mut reached = HashMap::new();
        let mut waiting_pairs = self.pairs.clone();
        while let Some((id, object)) = pending.pop().or_else(|| self.take_live_value(&mut waiting_pairs, &reached)) {
            assert_eq!(object.map(id_of), id);
            let Some((id, object)) = id.zip(object) else { continue };
            if let Some(earlier) = reached.insert(id, object) {
                assert_eq!(earlier, object, "an object has two copies");
                continue;
            }
            let record = &self.records[id];
            assert_eq!(read(object, 0) as u32, record.kind.layout());
            assert!(record.kind.is_fixed() || read(object, 8) == record.length as usize);
            assert!(record.data_offsets().all(|offset| read(object, offset) == id * 31 + offset));
            let slots = record.slots.iter().enumerate();
            pending.extend(slots.map(|(index, &id)| (id, load(object, record.kind.slot_offset(index)))));
        }
        for &(weak, id) in &self.weaks {
            let target = self.program.heap.weak_target(weak);
            match reached.get(&id) {
                Some(&object) => assert_eq!(target, Some(object)),
                None => assert!(target.is_none_or(|target| id_of(target) == id)),
            }
        }
        reached
    }

    /// Takes out a pair whose owner and key have been reached, and gives its value.
    fn take_live_value(
        &self,
        pairs: &mut Vec<(usize, [Id; 3])>,
        reached: &HashMap<Id, Object>,
    ) -> Option<(Option<Id>, Option<Object>)> {
        let is_live =
            |(_, [owner, key, _]): &(usize, [Id; 3])| reached.contains_key(owner) && reached.contains_key(key);
        let (pair, [_, key, value]) = pairs.swap_remove(pairs.iter().position(is_live)?);
        assert_eq!(self.program.heap.ephemeron_key(pair), Some(reached[&key]));
        Some((Some(value), self.program.heap.ephemeron_value(pair)))
    }

    /// With no stray words, a major collection keeps the reachable objects and nothing else.
    fn check_exactly(&mut self) {
        self.noise.clear();
        self.publish_words();
        let mut statistics = self.program.collect(Collection::Major);
        while self.program.heap.has_finalizable() {
            self.run_finalizers(false);
            statistics = self.program.collect(Collection::Major);
        }
        let reached = self.check();
        self.pairs.retain(|(_, [owner, key, _])| reached.contains_key(owner) && reached.contains_key(key));
        assert_eq!(statistics.heap_bytes, reached.keys().map(|&id| self.records[id].size()).sum());
        for &(weak, id) in &self.weaks {
            assert_eq!(self.program.heap.weak_target(weak), reached.get(&id).copied());
        }
    }
}

fn run_program(program: Program, seed: u64, steps: usize) -> Model {
    println!("seed {seed}");
    let (records, roots, pins, noise, permanent, weaks, pairs, failures, steps_while_marking) = Default::default();
    let mut model =
        Model { program, seed, records, roots, pins, noise, permanent, weaks, pairs, failures, steps_while_marking };
    (0..steps).for_each(|_| model.step());
    model.check_exactly();
    model
}

/// Returns the number of allocations that failed.
fn run(config: Config, seed: u64, steps: usize) -> usize {
    run_program(Program::new(config), seed, steps).failures
}

#[test]
fn the_heap_matches_the_model() {
    (0..4).for_each(|seed| assert_eq!(run(Config::default(), seed, 200_000), 0));
}

#[test]
fn the_heap_matches_the_model_under_stress() {
    (10..14).for_each(|seed| assert_eq!(run(Config { max_bytes: None, stress: true }, seed, 30_000), 0));
}

#[test]
fn the_heap_matches_the_model_at_its_limit() {
    let config = |seed| Config { max_bytes: Some(300_000), stress: seed == 20 };
    assert!((20..24).map(|seed| run(config(seed), seed, 40_000)).sum::<usize>() > 0);
}

#[test]
fn the_heap_matches_the_model_while_it_is_marked_in_slices() {
    for seed in 30..36 {
        // Marking starts well before the limit, so a low one makes it frequent.
        let mut program = Program::new(Config { max_bytes: Some(700_000), stress: seed == 30 });
        program.ask_for_shortest_pauses();
        let model = run_program(program, seed, 60_000);
        assert!(model.steps_while_marking > 3_000, "{}", model.steps_while_marking);
    }
}
