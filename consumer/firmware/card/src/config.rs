//! Everything to adjust for a card: its pins, menu, colours, thresholds and timing.

use oxo_player::Level;

use self::Port::{A, B};
use crate::{Choice, Colour, LEDS_PER_PAD, PADS};

// Pins

/// The rows of pads from the top, with the USB plug on the left.
pub const ROWS: [Row; 3] = [
    Row {
        group: 2,
        pads: [touch(A, 7, 4), touch(A, 6, 3), touch(A, 5, 2)],
        capacitor: touch(A, 4, 1),
        led_pin: Pin(B, 1),
        led_timer: Timer::Tim3 { channel: 4 },
    },
    Row {
        group: 1,
        pads: [touch(A, 3, 4), touch(A, 2, 3), touch(A, 1, 2)],
        capacitor: touch(A, 0, 1),
        led_pin: Pin(B, 0),
        led_timer: Timer::Tim3 { channel: 3 },
    },
    Row {
        group: 5,
        pads: [touch(B, 7, 4), touch(B, 6, 3), touch(B, 4, 2)],
        capacitor: touch(B, 3, 1),
        led_pin: Pin(B, 8),
        led_timer: Timer::Tim16,
    },
];

/// Three pads, which share a group of the touch controller and a chain of LEDs.
pub struct Row {
    /// The touch group, counted from 1.
    pub group: u8,
    /// From the left.
    pub pads: [TouchPin; 3],
    /// The group's sampling capacitor.
    pub capacitor: TouchPin,
    /// The chain's data input.
    pub led_pin: Pin,
    /// What drives that pin.
    pub led_timer: Timer,
}

/// A pin of the touch controller.
pub struct TouchPin {
    /// The pin.
    pub pin: Pin,
    /// Its number within the group, from 1 to 4.
    pub io: u8,
}

const fn touch(port: Port, number: u8, io: u8) -> TouchPin {
    TouchPin { pin: Pin(port, number), io }
}

/// A port, and a pin's number in it.
#[derive(Clone, Copy)]
pub struct Pin(pub Port, pub u8);

/// A GPIO port.
#[derive(Clone, Copy)]
pub enum Port {
    /// GPIOA.
    A,
    /// GPIOB.
    B,
}

/// A timer's PWM output.
#[derive(Clone, Copy)]
pub enum Timer {
    /// TIM3.
    Tim3 {
        /// From 1 to 4.
        channel: u8,
    },
    /// TIM16, which has one channel.
    Tim16,
}

// The menu

/// What each pad does in the menu. The silkscreen fixes the first column.
#[rustfmt::skip]
pub const MENU: [Choice; PADS] = [
    Choice::TwoPlayers,      Choice::TicTacToe, Choice::Level(Level::Easy),
    Choice::AgainstComputer, Choice::TacticToe, Choice::Level(Level::Medium),
    Choice::SwapSides,       Choice::Skill,     Choice::Level(Level::Perfect),
];

/// What a tap on the skill pad adds, so that each of its LEDs stands for one tap.
pub const SKILL_STEP: u8 = 100 / LEDS_PER_PAD as u8;

// Current. The LEDs are XL-1615RGBC-2812B-S, and their figures are from a sibling part's data sheet.

/// What USB grants a device that has not asked for more, as this one can't. Raise it for a
/// brighter card on a supply that is known to give more.
pub const BUDGET_MILLIAMPS: u32 = 100;
/// An allowance for the chip, and 0.4 mA for each LED's own controller.
const IDLE_MILLIAMPS: u32 = 15 + (4 * LEDS).div_ceil(10);
/// One colour of one LED, at 255.
const FULL_COLOUR_MILLIAMPS: u32 = 12;
const LEDS: u32 = (PADS * LEDS_PER_PAD) as u32;
/// The most that an LED's three colours may add up to. No picture can then exceed the budget.
const BRIGHTNESS: u32 = (BUDGET_MILLIAMPS - IDLE_MILLIAMPS) * 255 / FULL_COLOUR_MILLIAMPS / LEDS;

/// Shares the brightness out in these proportions.
const fn mix(red: u32, green: u32, blue: u32) -> Colour {
    const { assert!(BRIGHTNESS <= 255, "the budget is more than the LEDs can use") };
    let share = (BRIGHTNESS / (red + green + blue)) as u8;
    Colour::new(share * red as u8, share * green as u8, share * blue as u8)
}

// Colours

/// X's marks.
pub const X_COLOUR: Colour = mix(1, 0, 0);
/// O's marks.
pub const O_COLOUR: Colour = mix(0, 0, 1);
/// The winning line, and the two menu pads that start a game.
pub const WIN_COLOUR: Colour = mix(0, 1, 0);
/// The menu pads that choose the game.
pub const GAME_COLOUR: Colour = mix(0, 1, 1);
/// The menu pads that choose the level.
pub const LEVEL_COLOUR: Colour = mix(1, 1, 0);
/// The menu pad that chooses a skill, while one is chosen.
pub const SKILL_COLOUR: Colour = mix(1, 0, 1);
/// A dim mark has this fraction of its colour: 1/3. Much less is hard to see within the budget.
pub const DIM_DIVISOR: u8 = 3;

// LED timing

/// The period of a bit, which must be at least 1,200.
pub const LED_BIT_NANOS: u32 = 1250;
/// How long a 0 is high.
pub const LED_ZERO_NANOS: u32 = 300;
/// How long a 1 is high.
pub const LED_ONE_NANOS: u32 = 900;
/// How long the line rests for the LEDs to show what they were sent, which must be at least 200.
pub const LATCH_MICROS: u32 = 300;

// Touch

/// How long a pad charges, and then how long it drains, in cycles of 3 MHz, from 1 to 16.
pub const CHARGE_PULSE_CYCLES: u8 = 3;
/// How long the sampling capacitors empty before each measurement.
pub const DISCHARGE_MICROS: u32 = 1000;
/// A touch begins when a pad's count falls by this fraction of its resting count: 1/32.
pub const PRESS_DIVISOR: i32 = 32;
/// It ends when the fall is less than this fraction.
pub const RELEASE_DIVISOR: i32 = 64;
/// Each tick, an untouched pad's resting count moves by this fraction toward its count.
pub const DRIFT_DIVISOR: i32 = 128;

// Time

/// How often the pads are scanned.
pub const TICK_MS: u32 = 20;
/// How many scans are averaged at power-up. A power of two spares the chip a division.
pub const CALIBRATION_TICKS: u32 = 16;
/// How long a touch or a release must last to count.
pub const DEBOUNCE_TICKS: u32 = ticks(60);
/// How long to hold a marked pad to leave a game.
pub const HOLD_TICKS: u32 = ticks(1500);
/// A pad that reads as touched for this long is calibrated again.
pub const STUCK_TICKS: u32 = ticks(10_000);
/// So is one that reads far above rest for this long, as after a finger on it at power-up.
pub const LIFTED_TICKS: u32 = ticks(200);
/// How long the computer waits, so that a person sees the two moves apart.
pub const THINKING_TICKS: u32 = ticks(400);

const fn ticks(milliseconds: u32) -> u32 {
    milliseconds / TICK_MS
}
