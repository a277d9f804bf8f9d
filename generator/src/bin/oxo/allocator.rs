//! The last resort when memory runs out in a job that was not refused: a message and exit code 1,
//! where Rust would abort.
//!
//! The `unsafe` here is sound because each call is handed unchanged to the system's allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;

struct Checked;

#[global_allocator]
static ALLOCATOR: Checked = Checked;

// SAFETY: see the top of this file.
unsafe impl GlobalAlloc for Checked {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn checked(block: *mut u8) -> *mut u8 {
    static LEAVING: Once = Once::new();
    if block.is_null() {
        LEAVING.call_once(|| {
            let message =
                b"oxo: out of memory; allow more, or try `--threads 1` or a lower `--memory`\n";
            let _ = io::stderr().write_all(message);
            std::process::exit(1)
        });
    }
    block
}

/// When address space is limited, stops glibc from reserving 64 MB of it for each thread.
pub fn spare_addresses() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rlimit::Resource::AS.get().is_ok_and(|(limit, _)| limit != rlimit::INFINITY) {
        // SAFETY: it only sets a number, before any other thread runs.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
