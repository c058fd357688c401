//! Random choices that are the same on every platform. `fastrand`'s own draw `usize`s, whose width varies.

use fastrand::Rng;

pub(crate) trait Draw {
    /// A position in a list of this length, which is not empty.
    fn index(&mut self, len: usize) -> usize;

    #[inline]
    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.index(items.len())])
    }

    /// The Fisher-Yates shuffle.
    fn permute<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
    }
}

impl Draw for Rng {
    #[inline]
    fn index(&mut self, len: usize) -> usize {
        self.u32(..len as u32) as usize
    }
}
