//! Moves arguments and results between the interpreter's registers and the context's transfer words.

use std::cell::Cell;

use interp_runtime::memory::Context;
use interp_runtime::world::{Kind, ScalarSignature};

use crate::backend::abi;

/// The arguments of a call, or its results.
#[derive(Clone, Copy)]
pub(super) struct Transfer<'a> {
    kinds: &'a [Kind],
    has_floats: bool,
}

impl<'a> Transfer<'a> {
    #[inline(always)]
    pub fn arguments(scalars: &'a ScalarSignature) -> Self {
        Self { kinds: &scalars.params, has_floats: scalars.has_floats }
    }

    #[inline(always)]
    pub fn results(scalars: &'a ScalarSignature) -> Self {
        Self { kinds: &scalars.results, has_floats: scalars.has_floats }
    }

    #[inline(always)]
    pub fn write(self, context: &Context, words: &[u64]) {
        self.for_each_word(context, |index, _, word| word.set(words[index]));
    }

    #[inline(always)]
    pub fn read(self, context: &Context, mut receive: impl FnMut(usize, u64)) {
        self.for_each_word(context, |index, kind, word| receive(index, abi::normalize(kind, word.get())));
    }

    #[inline(always)]
    fn for_each_word(self, context: &Context, mut visit: impl FnMut(usize, Kind, &Cell<u64>)) {
        let (words, kinds) = (&context.thread.transfer, self.kinds.iter().copied().enumerate());
        if !self.has_floats && abi::are_in_order(self.kinds.len()) {
            kinds.for_each(|(index, kind)| visit(index, kind, &words[index]));
        } else {
            let mut indices = abi::TransferIndices::default();
            kinds.for_each(|(index, kind)| visit(index, kind, &words[indices.take(kind).0]));
        }
    }
}
