//! What the LEDs show.

use oxo_player::Side;

use crate::PADS;
use crate::config::{DIM_DIVISOR, O_COLOUR, X_COLOUR};

/// In the chain's order: top left, top right, centre, bottom left, bottom right.
pub const LEDS_PER_PAD: usize = 5;

/// A tile for each pad.
pub type Picture = [Tile; PADS];

/// A byte each of green, red and blue, from high to low, as a WS2812B takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    const OFF: Colour = Colour(0);

    /// The colour with this much of each.
    pub const fn new(red: u8, green: u8, blue: u8) -> Colour {
        Colour(u32::from_be_bytes([0, green, red, blue]))
    }

    const fn dimmed(self) -> Colour {
        let [_, green, red, blue] = self.0.to_be_bytes();
        Colour::new(red / DIM_DIVISOR, green / DIM_DIVISOR, blue / DIM_DIVISOR)
    }
}

/// Which of a pad's LEDs are lit: a bit for each, the first in the chain lowest.
///
/// ```text
/// Cross   Ring    Pair    Dot
/// *   *   *   *   *   .   .   .
///   *       .       .       *
/// *   *   *   *   .   *   .   .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// X's mark.
    Cross = 0b11111,
    /// O's mark.
    Ring = 0b11011,
    /// Two people.
    Pair = 0b10001,
    /// One person, or a setting that is not chosen.
    Dot = 0b00100,
    /// Nothing.
    Blank = 0,
}

/// What one pad shows: a shape in the top byte, over its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u32);

const COLOUR_BITS: u32 = 0x00ff_ffff;

impl Tile {
    /// An unlit pad.
    pub const BLANK: Tile = Tile::new(Shape::Blank, Colour::OFF);

    /// This shape in this colour.
    pub const fn new(shape: Shape, colour: Colour) -> Tile {
        Tile((shape as u32) << COLOUR_BITS.count_ones() | colour.0)
    }

    /// The first `count` of the pad's LEDs, in this colour.
    pub const fn gauge(count: u8, colour: Colour) -> Tile {
        Tile(((1 << count) - 1) << COLOUR_BITS.count_ones() | colour.0)
    }

    /// This side's mark.
    pub const fn mark(side: Side) -> Tile {
        match side {
            Side::X => Tile::new(Shape::Cross, X_COLOUR),
            Side::O => Tile::new(Shape::Ring, O_COLOUR),
        }
    }

    /// This side's mark, but faint.
    pub const fn dim_mark(side: Side) -> Tile {
        // Worked out at compile time, as the chip can't divide.
        Tile::mark(side).in_colour(match side {
            Side::X => const { X_COLOUR.dimmed() },
            Side::O => const { O_COLOUR.dimmed() },
        })
    }

    /// The colour of the LEDs that are lit.
    pub const fn colour(self) -> Colour {
        Colour(self.0 & COLOUR_BITS)
    }

    /// The same shape in another colour.
    pub const fn in_colour(self, colour: Colour) -> Tile {
        Tile(self.0 & !COLOUR_BITS | colour.0)
    }

    /// The colour of the pad's LED with this index.
    pub const fn led(self, index: usize) -> Colour {
        let [shape, ..] = self.0.to_be_bytes();
        if shape >> index & 1 == 0 { Colour::OFF } else { self.colour() }
    }
}
