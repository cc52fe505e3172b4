//! Events over time, in a fixed amount of memory however long the run.

use std::time::Duration;

const SLOTS: usize = 256;

/// The events of one stretch of time.
#[derive(Default)]
pub struct Slot {
    pub count: u64,
    /// What the first of them was.
    pub first: String,
}

pub struct Timeline {
    pub slot_length: Duration,
    pub slots: Vec<Slot>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { slot_length: Duration::from_micros(10), slots: Vec::new() }
    }
}

impl Timeline {
    /// Makes the slots long enough for `time` to fall in one, and gives its index.
    fn reach(&mut self, time: Duration) -> usize {
        while time >= self.slot_length * SLOTS as u32 {
            self.slot_length *= 2;
            let join = |pair: &mut [Slot]| {
                let count = pair.iter().map(|slot| slot.count).sum();
                let first = pair.iter_mut().find(|slot| slot.count > 0).map(|slot| std::mem::take(&mut slot.first));
                Slot { count, first: first.unwrap_or_default() }
            };
            self.slots = self.slots.chunks_mut(2).map(join).collect();
        }
        (time.as_nanos() / self.slot_length.as_nanos()) as usize
    }

    pub fn add(&mut self, time: Duration, describe: &dyn Fn() -> String) {
        let index = self.reach(time);
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        let slot = &mut self.slots[index];
        if slot.count == 0 {
            slot.first = describe();
        }
        slot.count += 1;
    }
}
