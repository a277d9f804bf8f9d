//! The name card. `oxo-card` decides everything; this moves its inputs and outputs.

#![no_std]
#![no_main]

mod leds;
mod pins;
mod time;
mod touch;

use oxo_card::config::TICK_MS;
use oxo_card::{Card, PADS, Pads, Tile};
use oxo_firmware::{clock, entry};

entry!(main);

#[inline(always)]
fn main() -> ! {
    clock::run_at_full_speed();
    time::start();
    pins::start();
    leds::start();
    touch::start();

    let (mut card, mut pads) = (Card::default(), Pads::default());
    // No menu is blank, so the first tick draws it.
    let mut shown = [Tile::BLANK; PADS];
    // The LEDs disturb the pads. So they are sent to only on a change, and as both drivers wait
    // until they are done, never during a scan.
    loop {
        let tick = time::now();
        let picture = card.picture();
        if shown != picture {
            leds::show(&picture);
            shown = picture;
        }
        let gesture = pads.update(&touch::scan());
        card.tick(gesture, pads.noise());
        tick.wait_micros(TICK_MS * 1000);
    }
}
