//! USART2 at 115200 8N1, polled, on the pins of a Nucleo-F042K6's virtual COM port. The name card
//! has no UART: there PA15 is unconnected, and PA2 is a touch pad.

use stm32_metapac::gpio::vals::{Moder, Pupdr};
use stm32_metapac::{GPIOA, RCC, USART2};

const BAUD: u32 = 115_200;
const TX_PIN: usize = 2;
const RX_PIN: usize = 15;
const USART2_FUNCTION: u8 = 1;

/// Turns the port on, given the system clock.
#[inline]
pub fn open(clock_hz: u32) {
    RCC.ahbenr().modify(|clocks| clocks.set_gpioaen(true));
    RCC.apb1enr().modify(|clocks| clocks.set_usart2en(true));
    GPIOA.afr(TX_PIN / 8).write(|afr| afr.set_afr(TX_PIN % 8, USART2_FUNCTION));
    GPIOA.afr(RX_PIN / 8).write(|afr| afr.set_afr(RX_PIN % 8, USART2_FUNCTION));
    // Both pins' fields are 0 after a reset, so there are no bits to clear.
    // With nothing plugged in, a floating input would read noise as commands.
    GPIOA.pupdr().modify(|pulls| pulls.0 |= (Pupdr::PULL_UP as u32) << (2 * RX_PIN));
    let alternate = Moder::ALTERNATE as u32;
    GPIOA.moder().modify(|modes| modes.0 |= alternate << (2 * TX_PIN) | alternate << (2 * RX_PIN));
    USART2.brr().write(|brr| brr.set_brr(((clock_hz + BAUD / 2) / BAUD) as u16));
    // Otherwise bytes that arrive during a reply would stop all reception.
    USART2.cr3().write(|cr3| cr3.set_ovrdis(true));
    USART2.cr1().write(|cr1| {
        cr1.set_re(true);
        cr1.set_te(true);
        cr1.set_ue(true);
    });
}

/// Waits for a byte.
pub fn receive() -> u8 {
    while !USART2.isr().read().rxne() {}
    USART2.rdr().read().dr() as u8
}

/// Sends a byte.
#[inline(always)]
pub fn send(byte: u8) {
    while !USART2.isr().read().txe() {}
    USART2.tdr().write(|tdr| tdr.set_dr(byte.into()));
}

/// Sends each byte.
#[inline(never)]
pub fn send_all(bytes: &[u8]) {
    for &byte in bytes {
        send(byte);
    }
}
