//! Hands the pins to the touch controller and the timers.

use oxo_card::config::{Pin, ROWS, Timer};
use stm32_metapac::gpio::Gpio;
use stm32_metapac::{GPIOA, GPIOB, RCC};

// Alternate functions.
const TOUCH: u32 = 3;
const TIM3: u32 = 1;
const TIM16: u32 = 2;

const ALTERNATE_MODE: u32 = 0b10;
const MEDIUM_SPEED: u32 = 0b01;

/// The bits to set in a port's registers, where each of the card's pins starts with zeros.
#[derive(Clone, Copy)]
struct Bits {
    functions: [u32; 2],
    open_drain: u32,
    speeds: u32,
    modes: u32,
}

/// For ports A and B. Worked out at compile time, which spares the flash a loop over the pins.
const PORTS: [Bits; 2] = {
    const fn connect(ports: &mut [Bits; 2], pin: Pin, function: u32) -> &mut Bits {
        let (port, number) = (&mut ports[pin.0 as usize], pin.1 as usize);
        port.functions[number / 8] |= function << (4 * (number % 8));
        port.modes |= ALTERNATE_MODE << (2 * number);
        port
    }
    let mut ports = [Bits { functions: [0; 2], open_drain: 0, speeds: 0, modes: 0 }; 2];
    let mut rows = ROWS.as_slice();
    while let [row, rest @ ..] = rows {
        let [left, middle, right] = &row.pads;
        connect(&mut ports, left.pin, TOUCH);
        connect(&mut ports, middle.pin, TOUCH);
        connect(&mut ports, right.pin, TOUCH);
        connect(&mut ports, row.capacitor.pin, TOUCH).open_drain |= 1 << row.capacitor.pin.1;
        let timer = match row.led_timer {
            Timer::Tim3 { .. } => TIM3,
            Timer::Tim16 => TIM16,
        };
        connect(&mut ports, row.led_pin, timer).speeds |= MEDIUM_SPEED << (2 * row.led_pin.1);
        rows = rest;
    }
    ports
};

pub fn start() {
    RCC.ahbenr().modify(|clocks| {
        clocks.set_gpioaen(true);
        clocks.set_gpioben(true);
    });
    set(GPIOA, PORTS[0]);
    set(GPIOB, PORTS[1]);
}

#[inline(always)]
fn set(port: Gpio, bits: Bits) {
    port.afr(0).modify(|functions| functions.0 |= bits.functions[0]);
    port.afr(1).modify(|functions| functions.0 |= bits.functions[1]);
    port.otyper().modify(|outputs| outputs.0 |= bits.open_drain);
    port.ospeedr().modify(|speeds| speeds.0 |= bits.speeds);
    port.moder().modify(|modes| modes.0 |= bits.modes);
}
