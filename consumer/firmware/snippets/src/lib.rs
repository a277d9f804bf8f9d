//! All that the snippets need to be programs: start-up, and stand-ins for input and output.

#![no_std]

use core::hint::black_box;

use oxo_player::Cell;

#[cfg(not(feature = "cortex-m-rt"))]
pub use oxo_firmware::entry;

/// Names the function that runs at reset.
#[cfg(feature = "cortex-m-rt")]
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[cortex_m_rt::entry]
        fn start() -> ! {
            $main()
        }
    };
}

#[cfg(feature = "cortex-m-rt")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// The name of the person's move, which the compiler can't foresee.
pub fn input() -> [u8; 2] {
    black_box(*b"b2")
}

/// Takes the reply, so that the compiler can't drop the work.
pub fn output(reply: Cell) {
    black_box(reply);
}
