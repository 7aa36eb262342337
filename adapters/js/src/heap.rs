//! Rust's own allocator, but growing the memory in large steps.
//!
//! By itself it grows a page at a time, and at each V8 may collect its garbage. That was most of a first call.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::hint::black_box;

const PAGE: usize = 1 << 16;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

/// If `allocate` grows the memory, adds half as much again. Pages that are never touched cost nothing.
fn growing_ahead(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let before = memory_size::<0>();
    let block = allocate();
    let pages = memory_size::<0>();
    if pages > before {
        // The allocator keeps what is freed. If there is no such room, it goes on growing by itself.
        let Ok(room) = Layout::array::<u8>(pages / 2 * PAGE) else { return block };
        // SAFETY: the memory has two pages or more by now, so the size is not 0. The block is freed as it was made.
        unsafe {
            let spare = black_box(System.alloc(room));
            if !spare.is_null() {
                System.dealloc(spare, room);
            }
        }
    }
    block
}

// SAFETY: each call goes to `System` as it came.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        growing_ahead(|| unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        growing_ahead(|| unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }
}
