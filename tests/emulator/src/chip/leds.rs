//! Three chains of fifteen XL-1615RGBC-2812B-S, which read their colours from the widths of pulses.
//! The figures are from the data sheet of a sibling part.

use std::ops::RangeInclusive;

use super::{Checked, MICROSECOND};

/// In nanoseconds. The widths are 300 and 900, give or take one cycle of the timer.
const ZERO: RangeInclusive<u64> = 279..=321;
const ONE: RangeInclusive<u64> = 879..=921;
const PERIOD: RangeInclusive<u64> = 1200..=1380;
const LATCH: u64 = 200 * MICROSECOND;

const CHAIN: usize = 15;
const BITS: usize = 24;

/// What USB grants before enumeration, and what draws on it, in milliamps.
const USB_LIMIT: f64 = 100.0;
const CHIP: f64 = 15.0;
const DARK_LED: f64 = 0.4;
const FULL_COLOUR: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    pub fn brightness(self) -> u32 {
        [self.red, self.green, self.blue].map(u32::from).iter().sum()
    }
}

#[derive(Default)]
pub struct Leds {
    pub chains: [[Rgb; CHAIN]; 3],
    /// How many times a chain has been sent to.
    pub updates: usize,
    latched_at: [u64; 3],
}

impl Leds {
    /// When the last chain has shown what it was sent.
    pub fn busy_until(&self) -> u64 {
        self.latched_at.into_iter().fold(0, u64::max)
    }

    /// Takes a waveform: for each period from `start` on, how long the line is high.
    pub fn receive(&mut self, chain: usize, start: u64, period: u64, pulses: &[u64]) -> Checked {
        let nanos = |time| time * 1000 / MICROSECOND;
        require!(start >= self.latched_at[chain], "a chain has had no time to latch");
        require!(PERIOD.contains(&nanos(period)), "a bit takes {} ns", nanos(period));
        let first = pulses.iter().position(|&width| width != 0).unwrap_or(0);
        let end = pulses.iter().rposition(|&width| width != 0).map_or(0, |last| last + 1);
        require!(end - first == CHAIN * BITS, "a chain is sent {} bits", end - first);

        for (led, pulses) in self.chains[chain].iter_mut().zip(pulses[first..end].chunks(BITS)) {
            let mut bits = 0u32;
            for width in pulses.iter().copied().map(nanos) {
                require!(ZERO.contains(&width) || ONE.contains(&width), "a pulse of {width} ns");
                bits = bits << 1 | u32::from(ONE.contains(&width));
            }
            let [_, green, red, blue] = bits.to_be_bytes();
            *led = Rgb { red, green, blue };
        }
        self.latched_at[chain] = start + end as u64 * period + LATCH;
        self.updates += 1;

        let draw = |led: &Rgb| DARK_LED + FULL_COLOUR * f64::from(led.brightness()) / 255.0;
        let milliamps = CHIP + self.chains.as_flattened().iter().map(draw).sum::<f64>();
        require!(milliamps <= USB_LIMIT, "the card draws {milliamps:.0} mA");
        Ok(())
    }
}
