//! The card as a person meets it: pads to press, and lights to look at.

use oxo_player::Side;

use crate::{Image, Machine, Pads, Rgb};

/// What a pad looks like during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Dark,
    /// A red cross or a blue ring.
    Mark(Side),
    /// The same, at less than half the brightness, and still to be seen.
    Faint(Side),
    /// A green cross or ring.
    Winning(Side),
    Other,
}

/// Of 255. That is about 0.4 mA, and any less is taken to be lost in a lit room.
const FAINTEST_VISIBLE: u32 = 8;

pub struct NameCard {
    machine: Machine,
    /// The brightest that an LED has been seen.
    brightest: u32,
}

impl NameCard {
    /// A card at the moment that it is plugged in.
    pub fn new(image: &Image) -> NameCard {
        NameCard { machine: Machine::new(image), brightest: 0 }
    }

    pub fn pads(&mut self) -> &mut Pads {
        &mut self.machine.chip().pads
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.machine.run_for(milliseconds);
        let leds = self.lights().into_iter().flatten();
        self.brightest = leds.map(Rgb::brightness).fold(self.brightest, u32::max);
    }

    /// Keeps a finger on each of these pads, counted from 0, and then lifts them.
    pub fn press(&mut self, pads: &[usize], milliseconds: u64) {
        self.pads().fingers = std::array::from_fn(|pad| pads.contains(&pad));
        self.wait(milliseconds);
        self.pads().fingers = [false; 9];
        self.wait(120);
    }

    pub fn tap(&mut self, pad: usize) {
        self.press(&[pad], 120);
    }

    /// How many times a chain of LEDs has been sent to.
    pub fn led_updates(&mut self) -> usize {
        self.machine.chip().leds.updates
    }

    /// Each pad's LEDs: top left, top right, centre, bottom left, bottom right.
    pub fn lights(&mut self) -> [[Rgb; 5]; 9] {
        self.machine.chip().leds.chains.as_flattened().as_chunks().0.try_into().unwrap()
    }

    pub fn board(&mut self) -> [Look; 9] {
        self.lights().map(|leds| self.look(leds))
    }

    fn look(&self, leds: [Rgb; 5]) -> Look {
        let colour = leds[0];
        let side = match leds.map(|led| (led.brightness() > 0).then_some(led == colour)) {
            [None, None, None, None, None] => return Look::Dark,
            [Some(true), Some(true), Some(true), Some(true), Some(true)] => Side::X,
            [Some(true), Some(true), None, Some(true), Some(true)] => Side::O,
            _ => return Look::Other,
        };
        if colour.brightness() < FAINTEST_VISIBLE {
            return Look::Other;
        }
        let faint = 2 * colour.brightness() < self.brightest;
        match (side, [colour.red, colour.green, colour.blue], faint) {
            (_, [0, _, 0], false) => Look::Winning(side),
            (Side::X, [_, 0, 0], false) | (Side::O, [0, 0, _], false) => Look::Mark(side),
            (Side::X, [_, 0, 0], true) | (Side::O, [0, 0, _], true) => Look::Faint(side),
            _ => Look::Other,
        }
    }
}
