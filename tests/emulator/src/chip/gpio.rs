//! Which peripheral a pin is connected to.

use super::registers::{AFRL, GPIOA, GPIOA_PUPDR, GPIOB, MODER, OTYPER};
use super::{Checked, Chip, bit, field};

#[derive(Clone, Copy, Debug)]
pub enum Pin {
    PA(u32),
    PB(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    PushPull,
    OpenDrain,
}

#[derive(Clone, Copy, Debug)]
pub enum Pull {
    Up = 0b01,
    Down = 0b10,
}

const ALTERNATE_MODE: u32 = 0b10;

impl Chip {
    pub(super) fn check_pin(&self, pin: Pin, function: u32, output: Output) -> Checked {
        let (port, number) = match pin {
            Pin::PA(number) => (GPIOA, number),
            Pin::PB(number) => (GPIOB, number),
        };
        let register = |offset| self.registers[port + offset];
        require!(
            field(register(MODER), 2 * number, 2) == ALTERNATE_MODE
                && field(register(AFRL + number / 8 * 4), number % 8 * 4, 4) == function
                && bit(register(OTYPER), number) == (output == Output::OpenDrain),
            "{pin:?} is not set to alternate function {function}, {output:?}"
        );
        Ok(())
    }

    /// For the pin of port A with this number.
    pub(super) fn check_pull(&self, number: u32, pull: Pull) -> Checked {
        let found = field(self.registers[GPIOA_PUPDR], 2 * number, 2);
        require!(found == pull as u32, "PA({number}) is not pulled {pull:?}");
        Ok(())
    }

    /// An image that took these from SWD would be hard to flash again.
    pub(super) fn check_debug_pins(&self) -> Checked {
        self.check_pull(13, Pull::Up)?;
        self.check_pull(14, Pull::Down)?;
        self.check_pin(Pin::PA(13), 0, Output::PushPull)?;
        self.check_pin(Pin::PA(14), 0, Output::PushPull)
    }
}
