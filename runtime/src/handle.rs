//! Copyable references to metadata that lives as long as its runtime.
//!
//! Classes and methods refer to one another in cycles and are never freed one by one, so they lie in one arena.
//! A handle has no lifetime, so whoever makes a [`World`](crate::world::World) promises that none outlives it. The
//! `interp` crate keeps that promise by hiding each that a host holds beside a weak reference to its `Vm`, which is
//! checked before each use. Its `Inspector` gives out bare ones, so making that is unsafe.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::ptr::NonNull;

/// Compares and hashes by identity.
#[repr(transparent)]
pub struct Handle<T: 'static>(NonNull<T>);

impl<T> Handle<T> {
    /// Borrows for as long as the runtime lives, rather than for as long as this copy of the handle.
    pub fn get(self) -> &'static T {
        // SAFETY: its owner keeps the value in place, and never lends it mutably, until the runtime is dropped.
        unsafe { self.0.as_ref() }
    }

    /// The form in which managed and generated code hold a handle.
    pub fn to_word(self) -> u64 {
        self.0.as_ptr() as u64
    }

    /// # Safety
    /// `word` must come from [`Handle::to_word`] on a handle of this type, in a runtime that is still alive.
    pub unsafe fn from_word(word: u64) -> Self {
        // SAFETY: a handle is never null.
        Self(unsafe { NonNull::new_unchecked(word as *mut T) })
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.get()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T: fmt::Display> fmt::Display for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl<T: fmt::Display> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
