//! Qubic over the UART. As X it always wins, and as O it guesses well.

#![no_std]
#![no_main]

use oxo_firmware::{entry, one_game};

entry!(main);

fn main() -> ! {
    one_game::serve(&oxo_player::tables::QUBIC_BOTH)
}
