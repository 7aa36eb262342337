//! The allocator: a bump pointer that the host may rewind, and free lists by size class.
//!
//! Hosts write the input at the heap pointer without asking, and start further instances by copying
//! the bytes below it. Rust's own allocator would survive neither.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::{mem, ptr};

const PAGE: usize = 1 << 16;
/// The smallest block, and the alignment of all.
const GRAIN: usize = 16;
/// Each doubling of size has this many classes, so a large block wastes less than a quarter.
const STEPS: usize = 4;
const CLASSES: usize = STEPS * usize::BITS as usize;

/// For each class its first free block, which starts with the address of the next.
type FreeLists = [*mut u8; CLASSES];
const EMPTY: FreeLists = [ptr::null_mut(); CLASSES];

/// All zeroes is the state of a new instance.
#[repr(C)]
struct State {
    top: usize,
    free: FreeLists,
    stashed: FreeLists,
}

unsafe extern "C" {
    /// The linker's end of the statics. The state lies here so that it is not reset with them.
    static mut __heap_base: State;
}

fn with_state<T>(act: impl FnOnce(&mut State) -> T) -> T {
    let state = &raw mut __heap_base;
    // SAFETY: the start function has grown the memory past the state, there is one thread, and no
    // caller in this file allocates or nests a call.
    let state = unsafe { &mut *state };
    state.top = state.top.max(ptr::from_mut(state).wrapping_add(1).addr());
    act(state)
}

/// The first address that is not in use.
pub fn top() -> usize {
    with_state(|state| state.top)
}

/// Forgets every block from `top` on, and which of those below it are free.
///
/// # Safety
/// No block from `top` on may be used again.
pub unsafe fn rewind(top: usize) {
    with_state(|state| (state.top, state.free) = (top, EMPTY));
}

/// Sets the free blocks aside, where neither an evaluation nor a rewind touches them.
pub fn stash() {
    with_state(|state| state.stashed = mem::replace(&mut state.free, EMPTY));
}

/// Makes the stashed blocks free again.
///
/// # Safety
/// The heap must not have been rewound below them.
pub unsafe fn restore() {
    with_state(|state| state.free = mem::replace(&mut state.stashed, EMPTY));
}

/// Forgets the stashed blocks.
pub fn clear_stash() {
    with_state(|state| state.stashed = EMPTY);
}

/// The class for a size that is not 0, and the size of its blocks.
fn class_of(size: usize) -> (usize, usize) {
    let last_grain = (size - 1) / GRAIN;
    let shift = (last_grain | STEPS).ilog2() - STEPS.ilog2();
    let step = last_grain >> shift;
    (STEPS * shift as usize + step, ((step + 1) << shift) * GRAIN)
}

impl State {
    fn bump(&mut self, size: usize, align: usize) -> Option<*mut u8> {
        let start = self.top.checked_next_multiple_of(align.max(GRAIN))?;
        let end = start.checked_add(size)?;
        let missing = end.div_ceil(PAGE).saturating_sub(memory_size::<0>());
        // Each growth may cost the host a garbage collection or a copy, so it is by half, if there is room for that.
        let grows_by = |pages| memory_grow::<0>(pages) != usize::MAX;
        if missing > 0 && !grows_by(missing.max(memory_size::<0>() / 2)) && !grows_by(missing) {
            return None;
        }
        self.top = end;
        Some(ptr::with_exposed_provenance_mut(start))
    }
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: a block is handed out either from above all others or from the list of its own class.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (class, size) = class_of(layout.size());
        with_state(|state| {
            let block = state.free[class];
            if block.is_null() || layout.align() > GRAIN {
                return state.bump(size, layout.align()).unwrap_or_default();
            }
            // SAFETY: `dealloc` wrote the link.
            state.free[class] = unsafe { block.cast::<*mut u8>().read() };
            block
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let next = with_state(|state| mem::replace(&mut state.free[class_of(layout.size()).0], block));
        // SAFETY: the block is ours again, and is aligned and large enough for an address.
        unsafe { block.cast::<*mut u8>().write(next) };
    }
}
