//! The ways in which a call finds its target.

use interp_profiler::{BUCKETS, ReceiverProfile};
use interp_runtime::memory::{DELEGATE_CODE_OFFSET, DELEGATE_TARGET_OFFSET, Dispatch, Entry, read};
use interp_runtime::world::{Method, Scalar};
use interp_runtime::{Fault, FaultKind, Object, Runtime};

use crate::threaded::Slot;
use crate::threaded::dispatch::Step;

pub enum Miss {
    Null,
    /// The site has something to learn first.
    Unknown,
}

pub trait Callee: Copy + 'static {
    fn find(&self, step: Step) -> Result<&'static Entry, Miss>;

    /// What to pass for the first argument, given the register's value.
    #[inline(always)]
    fn receiver(&self, first: u64) -> u64 {
        first
    }

    /// Gives a callee for which `find` no longer says [`Miss::Unknown`].
    fn learn(self, _: Step, _: &Runtime) -> Result<Self, Fault> {
        Ok(self)
    }
}

impl Callee for &'static Entry {
    #[inline(always)]
    fn find(&self, _: Step) -> Result<&'static Entry, Miss> {
        Ok(self)
    }
}

/// A direct call that first checks its receiver for null.
#[derive(Clone, Copy)]
pub struct Checked(pub &'static Entry, pub Slot);

impl Callee for Checked {
    #[inline(always)]
    fn find(&self, step: Step) -> Result<&'static Entry, Miss> {
        if step.get(self.1) == 0 { Err(Miss::Null) } else { Ok(self.0) }
    }
}

/// The target for each key that the site's profile has a bucket for.
///
/// Finding a target through a table takes five loads, one after the other, and all that the callee does must wait for
/// them. Here the key only decides a branch, which the CPU predicts.
#[derive(Clone, Copy)]
pub struct Cache {
    profile: &'static ReceiverProfile,
    keys: [u32; BUCKETS],
    entries: [u32; BUCKETS],
    /// The site has met a key that the profile has no room for.
    is_full: bool,
}

impl Cache {
    pub fn new(profile: &'static ReceiverProfile) -> Self {
        Self { profile, keys: [0; BUCKETS], entries: [0; BUCKETS], is_full: false }
    }

    /// `look_up` gives the offset of the target's entry, or 0 if that is not known yet.
    #[inline(always)]
    fn find(&self, step: Step, key: u32, look_up: impl FnOnce() -> u32) -> Result<&'static Entry, Miss> {
        // SAFETY: both `add` and `look_up` give the offsets of entries.
        let entry = |offset| Ok(unsafe { step.context.entry(offset) });
        for bucket in 0..BUCKETS {
            if self.keys[bucket] == key {
                self.profile.count(bucket);
                return entry(self.entries[bucket]);
            }
        }
        let offset = if self.is_full && !self.profile.is_due_for_review() { look_up() } else { 0 };
        if offset == 0 {
            return Err(Miss::Unknown);
        }
        // A stored profile may have a bucket for a key that this run has not met yet.
        self.profile.record(key);
        entry(offset)
    }

    fn add(mut self, key: u32, entry: u32) -> Self {
        let mut bucket = self.profile.bucket_for(key);
        while bucket.is_none() && self.profile.is_due_for_review() {
            bucket = self.profile.review(key);
        }
        match bucket {
            Some(bucket) => (self.keys[bucket], self.entries[bucket]) = (key, entry),
            None => self.is_full = true,
        }
        self
    }
}

#[derive(Clone, Copy)]
pub struct Virtual {
    pub receiver: Slot,
    pub dispatch: Dispatch,
    pub method: Method,
    pub cache: Cache,
}

impl Callee for Virtual {
    #[inline(always)]
    fn find(&self, step: Step) -> Result<&'static Entry, Miss> {
        let Some(receiver) = step.object(self.receiver) else { return Err(Miss::Null) };
        let (table, key) = step.context.table_of(receiver);
        self.cache.find(
            step,
            key,
            #[inline(always)]
            || step.context.known_answer(table, self.dispatch),
        )
    }

    fn learn(self, step: Step, runtime: &Runtime) -> Result<Self, Fault> {
        let receiver = step.object(self.receiver).ok_or(FaultKind::NullReference)?;
        let entry = runtime.tables.resolve_call(receiver, self.method)?;
        Ok(Self { cache: self.cache.add(step.context.table_of(receiver).1, entry.offset), ..self })
    }
}

#[derive(Clone, Copy)]
pub struct Delegate(pub Slot, pub Cache);

/// The offset of the entry that a delegate calls.
#[inline(always)]
fn code_of(delegate: Object) -> u32 {
    // SAFETY: every delegate has this field.
    unsafe { read(delegate.address() + DELEGATE_CODE_OFFSET as usize, Scalar::I32) as u32 }
}

impl Callee for Delegate {
    #[inline(always)]
    fn find(&self, step: Step) -> Result<&'static Entry, Miss> {
        let Some(delegate) = step.object(self.0) else { return Err(Miss::Null) };
        let code = code_of(delegate);
        self.1.find(
            step,
            code,
            #[inline(always)]
            || code,
        )
    }

    #[inline(always)]
    fn receiver(&self, delegate: u64) -> u64 {
        // SAFETY: `find` has seen that the delegate is not null, and every delegate has this field.
        unsafe { read(delegate as usize + DELEGATE_TARGET_OFFSET as usize, Scalar::Ref) }
    }

    fn learn(self, step: Step, _: &Runtime) -> Result<Self, Fault> {
        let code = code_of(step.object(self.0).ok_or(FaultKind::NullReference)?);
        Ok(Self(self.0, self.1.add(code, code)))
    }
}

#[derive(Clone, Copy)]
pub struct Indirect(pub Slot, pub &'static ReceiverProfile);

impl Callee for Indirect {
    #[inline(always)]
    fn find(&self, step: Step) -> Result<&'static Entry, Miss> {
        let code = step.get(self.0) as u32;
        if code == 0 {
            return Err(Miss::Null);
        }
        self.1.record(code);
        // SAFETY: only code that may use pointers gets here, and it vouches for its function pointers.
        Ok(unsafe { step.context.entry(code) })
    }
}
