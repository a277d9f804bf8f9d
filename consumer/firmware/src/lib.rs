//! What the images share: start-up, the clock, the UART and the game that is played over it.

#![no_std]

pub mod clock;
pub mod console;
pub mod one_game;
mod runtime;
mod start;
pub mod uart;
