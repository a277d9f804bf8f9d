//! The symbols that `image.x` puts in the vector table, and the proof that nothing panics.
//!
//! The exported names are sound because nothing else in an image defines them.

#![allow(unsafe_code)]

/// Names the function that runs at reset. Nothing has to come before it, as `image.x` allows no
/// static RAM.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn reset() -> ! {
            $main()
        }
    };
}

#[unsafe(no_mangle)]
#[expect(clippy::empty_loop, reason = "a debugger finds the fault's state untouched")]
extern "C" fn halt() -> ! {
    loop {}
}

/// Calls a function that exists nowhere, so an image links only if every panic was optimised out.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_path_in_this_image_can_panic() -> !;
    }
    a_path_in_this_image_can_panic()
}
