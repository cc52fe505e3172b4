//! A global allocator for the command, which makes and drops millions of small blocks as it loads a program.
//!
//! Each thread keeps a list of free blocks for each size, so the usual call takes no lock. Rust tells a block's size when
//! it frees it, so blocks have no headers. New ones are cut from a plot, and only ever serve their own size. Plots and
//! larger blocks are runs, which all threads share. The largest blocks, and strictly aligned ones, are the C library's.
//!
//! The lock is not guarded across `fork`, so a child must not allocate.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::runs::{MAX_RUN_SIZE, Region, Runs, UNIT};

/// Every block's size and address is a multiple of this.
const GRAIN: usize = 16;
/// Each multiple of the grain up to here has a pool. Beyond, each doubling has four.
const MAX_FINE_SIZE: usize = 512;
const FINE_POOLS: usize = MAX_FINE_SIZE / GRAIN;
const MAX_SIZE: usize = 4 << 10;
const POOLS: usize = pool_for(MAX_SIZE) + 1;
/// A thread takes up to this much at a time, to cut blocks from.
const PLOT_SIZE: usize = 64 << 10;
/// A thread that frees this many more bytes of one size than it takes lets the others have them.
const MAX_SURPLUS: isize = 32 << 10;

#[inline]
const fn pool_for(size: usize) -> usize {
    let last = size - 1;
    if size <= MAX_FINE_SIZE {
        return last / GRAIN;
    }
    let doublings = (last.ilog2() - MAX_FINE_SIZE.ilog2()) as usize;
    let quarter = (last >> (last.ilog2() - 2)) % 4;
    FINE_POOLS + 4 * doublings + quarter
}

#[inline]
const fn block_size(pool: usize) -> usize {
    match pool.checked_sub(FINE_POOLS) {
        None => (pool + 1) * GRAIN,
        Some(coarse) => (MAX_FINE_SIZE / 4 * (5 + coarse % 4)) << (coarse / 4),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Pool(usize),
    /// With the run's size.
    Run(usize),
    Library,
}

#[inline]
fn source_of(size: usize, align: usize) -> Source {
    if size <= MAX_SIZE && align <= GRAIN {
        Source::Pool(pool_for(size))
    } else if size <= MAX_RUN_SIZE && align <= GRAIN {
        Source::Run(size.next_multiple_of(UNIT))
    } else {
        Source::Library
    }
}

/// What a free block starts with.
#[repr(C)]
struct Free {
    next: *mut Free,
    /// In the first block of a list that no thread has: the next such list.
    next_list: *mut Free,
}

struct Pool {
    first: Cell<*mut Free>,
    /// How many more bytes may be freed than are taken, before the list is given up. It starts at 0, so that a thread
    /// which only frees still gets its [`Farewell`].
    room: Cell<isize>,
}

struct Own {
    pools: [Pool; POOLS],
    /// The addresses that are left of the thread's plot.
    next: Cell<usize>,
    end: Cell<usize>,
}

/// What no thread has.
struct Common {
    lists: [*mut Free; POOLS],
    runs: Runs,
    /// What ended threads left of their plots. Each starts with its own end, and the address of the next.
    left_plots: usize,
}

// SAFETY: only the holder of the lock uses the blocks.
unsafe impl Send for Common {}

static COMMON: Mutex<Common> = Mutex::new(Common { lists: [ptr::null_mut(); POOLS], runs: Runs::new(), left_plots: 0 });

/// A bit for each pool that has a list there. It is only a hint, and changes under the lock.
static STOCKED: AtomicU64 = AtomicU64::new(0);
const _: () = assert!(POOLS <= u64::BITS as usize);

fn common() -> MutexGuard<'static, Common> {
    COMMON.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands over what a thread has when it ends. It is apart so that [`OWN`] needs no test of whether it is still there.
struct Farewell;

thread_local! {
    static OWN: Own = const {
        let pools = [const { Pool { first: Cell::new(ptr::null_mut()), room: Cell::new(0) } }; POOLS];
        Own { pools, next: Cell::new(0), end: Cell::new(0) }
    };
    static FAREWELL: Farewell = const { Farewell };
}

/// Gives false if the thread is already ending, and so must keep nothing.
fn expect_farewell() -> bool {
    FAREWELL.try_with(|_| ()).is_ok()
}

impl Drop for Farewell {
    fn drop(&mut self) {
        OWN.with(Own::give_all);
    }
}

impl Common {
    /// Null if there is none.
    fn take_list(&mut self, pool: usize) -> *mut Free {
        let list = self.lists[pool];
        if !list.is_null() {
            // SAFETY: `give_list` wrote it, and nothing else has the block.
            self.lists[pool] = unsafe { (*list).next_list };
        }
        if self.lists[pool].is_null() {
            STOCKED.fetch_and(!(1 << pool), Ordering::Relaxed);
        }
        list
    }

    fn give_list(&mut self, pool: usize, own: &Pool) {
        let list = own.first.replace(ptr::null_mut());
        if !list.is_null() {
            // SAFETY: the block is free, and was this thread's.
            unsafe { (*list).next_list = std::mem::replace(&mut self.lists[pool], list) };
            STOCKED.fetch_or(1 << pool, Ordering::Relaxed);
        }
    }

    fn take_plot(&mut self, least: usize) -> Option<Range<usize>> {
        while self.left_plots != 0 {
            let start = self.left_plots;
            // SAFETY: `give_all` wrote these in memory that nothing else has.
            let [end, next] = unsafe { ptr::with_exposed_provenance::<[usize; 2]>(start).read() };
            self.left_plots = next;
            if end - start >= least {
                return Some(start..end);
            }
        }
        self.runs.take(MAX_SIZE, PLOT_SIZE)
    }
}

/// Adds a region if `take` finds nothing. Other threads can allocate while it is mapped. None if there is no memory left.
fn take_or_grow(take: impl Fn(&mut Common) -> Option<Range<usize>>) -> Option<Range<usize>> {
    let is_first = {
        let mut common = common();
        if let Some(taken) = take(&mut common) {
            return Some(taken);
        }
        !common.runs.has_region()
    };
    let region = Region::map(is_first);
    let mut common = common();
    // Another thread may have made room meanwhile. The region is then unmapped, after the lock is released.
    if let Some(taken) = take(&mut common) {
        return Some(taken);
    }
    common.runs.add(region?);
    take(&mut common)
}

/// Null if there is no memory left.
#[inline(never)]
fn take_run(size: usize) -> *mut u8 {
    take_or_grow(|common| common.runs.take(size, size))
        .map_or(ptr::null_mut(), |run| ptr::with_exposed_provenance_mut(run.start))
}

/// Gives false if the run has no room to grow where it is. A new size of 0 frees it.
///
/// # Safety
/// The block must be a run of that size, and any part past the new size must not be used again.
#[inline(never)]
unsafe fn resize_run(block: *mut u8, size: usize, new_size: usize) -> bool {
    let start = block.addr();
    // SAFETY: the caller vouches for the run.
    unsafe {
        if new_size > size {
            return common().runs.extend(start + size, new_size - size);
        }
        common().runs.put(start + new_size..start + size);
    }
    true
}

impl Own {
    #[inline]
    fn take(&self, pool: usize) -> *mut u8 {
        match self.pop(pool) {
            Some(block) => block,
            None if STOCKED.load(Ordering::Relaxed) >> pool & 1 == 0
                && let Some(block) = self.cut(pool) =>
            {
                block
            }
            None => self.restock(pool),
        }
    }

    #[inline]
    fn pop(&self, pool: usize) -> Option<*mut u8> {
        let Pool { first, room } = &self.pools[pool];
        let block = first.get();
        if block.is_null() {
            return None;
        }
        // SAFETY: the list's blocks are free, and this thread's.
        first.set(unsafe { (*block).next });
        room.set(MAX_SURPLUS.min(room.get() + block_size(pool) as isize));
        Some(block.cast())
    }

    #[inline]
    fn cut(&self, pool: usize) -> Option<*mut u8> {
        let start = self.next.get();
        if self.end.get() - start < block_size(pool) {
            return None;
        }
        self.next.set(start + block_size(pool));
        Some(ptr::with_exposed_provenance_mut(start))
    }

    /// Takes a block from what no thread has. Null if there is no memory left.
    #[cold]
    fn restock(&self, pool: usize) -> *mut u8 {
        self.pools[pool].first.set(common().take_list(pool));
        let from_new_plot = || {
            let plot = take_or_grow(|common| common.take_plot(block_size(pool)))?;
            self.next.set(plot.start);
            self.end.set(plot.end);
            self.cut(pool)
        };
        let block = self.pop(pool).or_else(|| self.cut(pool)).or_else(from_new_plot);
        if !expect_farewell() {
            self.give_all();
        }
        block.unwrap_or(ptr::null_mut())
    }

    /// # Safety
    /// The block must have been taken from this pool, by any thread, and not be used again.
    #[inline]
    unsafe fn put(&self, pool: usize, block: *mut Free) {
        let Pool { first, room } = &self.pools[pool];
        // SAFETY: the block is free, and is large and aligned enough.
        unsafe { (*block).next = first.replace(block) };
        room.set(room.get() - block_size(pool) as isize);
        if room.get() < 0 {
            self.give(pool);
        }
    }

    #[cold]
    fn give(&self, pool: usize) {
        self.pools[pool].room.set(if expect_farewell() { MAX_SURPLUS } else { 0 });
        common().give_list(pool, &self.pools[pool]);
    }

    fn give_all(&self) {
        let mut common = common();
        for (pool, own) in self.pools.iter().enumerate() {
            own.room.set(0);
            common.give_list(pool, own);
        }
        let (start, end) = (self.next.take(), self.end.take());
        if start < end {
            let next = std::mem::replace(&mut common.left_plots, start);
            // SAFETY: at least a grain is left of the plot, and nothing else has it.
            unsafe { ptr::with_exposed_provenance_mut::<[usize; 2]>(start).write([end, next]) };
        }
    }
}

pub struct PoolAllocator;

// SAFETY: a block is in at most one list, or is part of one plot or free run, until it is taken. Its layout always leads
// to the same source, whose blocks are large and aligned enough. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for PoolAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match source_of(layout.size(), layout.align()) {
            Source::Pool(pool) => OWN.with(|own| own.take(pool)),
            Source::Run(size) => take_run(size),
            // SAFETY: the caller's promise is the same.
            Source::Library => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise is the same, and a new block has room for its layout.
        unsafe {
            if source_of(layout.size(), layout.align()) == Source::Library {
                return System.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got the block for this layout, and is done with it.
        unsafe {
            match source_of(layout.size(), layout.align()) {
                Source::Pool(pool) => OWN.with(|own| own.put(pool, block.cast())),
                Source::Run(size) => _ = resize_run(block, size, 0),
                Source::Library => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller got the block for this layout, and vouches for the new size.
        unsafe {
            match (source_of(layout.size(), layout.align()), source_of(size, layout.align())) {
                (Source::Library, Source::Library) => System.realloc(block, layout, size),
                (old, new) if old == new => block,
                (Source::Run(old), Source::Run(new)) if resize_run(block, old, new) => block,
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_size_gets_the_smallest_block_that_holds_it() {
        for size in 1..=MAX_SIZE {
            let pool = pool_for(size);
            assert!(block_size(pool) >= size && block_size(pool).is_multiple_of(GRAIN), "{size}");
            assert!(pool == 0 || block_size(pool - 1) < size, "{size}");
        }
    }

    #[test]
    fn a_block_keeps_its_content_as_it_grows_and_shrinks_through_every_source() {
        let sizes = [100, 3000, 5000, 5100, 70_000, 9000, 500_000, 600_000, 3 << 20, 2 << 20, 8000, 40];
        let mut layout = Layout::array::<u8>(1).unwrap();
        // SAFETY: no layout is empty, and the block is always used with its latest one.
        unsafe {
            let mut block = PoolAllocator.alloc_zeroed(layout);
            for (filling, size) in (0..).zip(sizes) {
                block = PoolAllocator.realloc(block, layout, size);
                assert!(std::slice::from_raw_parts(block, size.min(layout.size())).iter().all(|&it| it == filling));
                block.write_bytes(filling + 1, size);
                layout = Layout::array::<u8>(size).unwrap();
            }
            PoolAllocator.dealloc(block, layout);
        }
    }

    #[test]
    fn blocks_are_apart_and_are_used_again_whichever_thread_frees_them() {
        const COUNT: usize = 3000;
        let layout = |index: usize| Layout::array::<usize>(1 + index % 70).unwrap();
        let mut addresses = HashSet::new();
        for _ in 0..100 {
            let fill = move |index| {
                // SAFETY: the layout is not empty, and the block is that long.
                unsafe {
                    let block = PoolAllocator.alloc(layout(index)).cast::<usize>();
                    std::slice::from_raw_parts_mut(block, layout(index).size() / 8).fill(index);
                    block.expose_provenance()
                }
            };
            let blocks: Vec<_> = std::thread::spawn(move || (0..COUNT).map(fill).collect()).join().unwrap();
            for (index, &address) in blocks.iter().enumerate() {
                let block = ptr::with_exposed_provenance_mut::<usize>(address);
                // SAFETY: it was made and filled with this layout.
                unsafe {
                    assert!(std::slice::from_raw_parts(block, layout(index).size() / 8).iter().all(|&it| it == index));
                    PoolAllocator.dealloc(block.cast(), layout(index));
                }
            }
            addresses.extend(blocks);
        }
        assert!(addresses.len() < 30 * COUNT, "{} different blocks", addresses.len());
    }
}
