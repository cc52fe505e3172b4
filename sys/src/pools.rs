//! A global allocator for the command, which makes and drops millions of small blocks as it loads a program.
//!
//! Each thread keeps a list of free blocks for each size, so the usual call takes no lock. Rust tells a block's size when
//! it frees it, so blocks have no headers. New ones are cut from regions, which use huge pages once the process is
//! large. A region is never unmapped. Large or strictly aligned blocks are the C library's.
//!
//! A freed block only ever serves its own size. The lock is not guarded across `fork`, so a child must not allocate.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::memory::{Advice, Mapping};

/// Every block's size and address is a multiple of this.
const GRAIN: usize = 16;
/// Each multiple of the grain up to here has a pool. Beyond, each doubling has four.
const MAX_FINE_SIZE: usize = 512;
const FINE_POOLS: usize = MAX_FINE_SIZE / GRAIN;
const MAX_SIZE: usize = 16 << 10;
const POOLS: usize = pool_for(MAX_SIZE) + 1;
/// A thread takes this much of a region at a time.
const PLOT_SIZE: usize = 64 << 10;
/// That of a huge page.
const REGION_SIZE: usize = 2 << 20;
/// A thread that frees this many more bytes of one size than it takes lets the others have them.
const MAX_SURPLUS: isize = 128 << 10;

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

#[inline]
fn pool_of(size: usize, align: usize) -> Option<usize> {
    if size <= MAX_SIZE && align <= GRAIN { Some(pool_for(size)) } else { None }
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
    region: Range<usize>,
    /// What ended threads left of their plots. Each starts with its own end, and the address of the next.
    left_plots: usize,
}

// SAFETY: only the holder of the lock uses the blocks.
unsafe impl Send for Common {}

static COMMON: Mutex<Common> = Mutex::new(Common { lists: [ptr::null_mut(); POOLS], region: 0..0, left_plots: 0 });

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
        if self.region.is_empty() {
            // A huge page would take a small program more memory and time than all its small ones.
            let is_first = self.region.end == 0;
            self.region = new_region(!is_first)?;
        }
        self.region.start += PLOT_SIZE;
        Some(self.region.start - PLOT_SIZE..self.region.start)
    }
}

fn new_region(is_huge: bool) -> Option<Range<usize>> {
    let mut mapping = Mapping::reserve(if is_huge { 2 * REGION_SIZE } else { REGION_SIZE }).ok()?;
    if is_huge {
        let skipped = mapping.start().align_offset(REGION_SIZE);
        mapping.narrow(skipped..skipped + REGION_SIZE);
        mapping.advise(0..REGION_SIZE, Advice::HugePages);
    }
    let start = mapping.start().expose_provenance();
    std::mem::forget(mapping);
    Some(start..start + REGION_SIZE)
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
            let plot = common().take_plot(block_size(pool))?;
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

// SAFETY: a block is in at most one list, or is part of one plot, until it is taken. Its layout always leads to the same
// pool, whose blocks are large and aligned enough, or always to the C library. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for PoolAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match pool_of(layout.size(), layout.align()) {
            Some(pool) => OWN.with(|own| own.take(pool)),
            // SAFETY: the caller's promise is the same.
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise is the same, and a new block has room for its layout.
        unsafe {
            if pool_of(layout.size(), layout.align()).is_none() {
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
            match pool_of(layout.size(), layout.align()) {
                Some(pool) => OWN.with(|own| own.put(pool, block.cast())),
                None => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller got the block for this layout, and vouches for the new size.
        unsafe {
            match (pool_of(layout.size(), layout.align()), pool_of(size, layout.align())) {
                (None, None) => System.realloc(block, layout, size),
                (old, new) if old == new => block,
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
