//! The player as a WebAssembly module, for `../wrapper/oxo.ts` alone to call.
//!
//! The module keeps one table open and nothing else: a question brings all the moves of its game,
//! and is answered in JSON. So there is no allocator, and JavaScript has nothing to free.

// Empty on a host, so that `--workspace` builds there.
#![cfg(target_arch = "wasm32")]
#![no_std]

#[allow(unsafe_code)]
mod boundary;
mod history;
mod json;
mod replies;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
