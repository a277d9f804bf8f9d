//! USART2, wired to a terminal at 115200 8N1. Bytes take their real time, so they can overrun.

use std::collections::VecDeque;

use super::gpio::{Output, Pin, Pull};
use super::registers::{USART2_BRR, USART2_CR1, USART2_CR3};
use super::{Checked, Chip, MICROSECOND, bit};
use crate::Cost;

const BIT_TIME: u64 = 1_000_000 * MICROSECOND / 115_200;
const BYTE_TIME: u64 = 10 * BIT_TIME;

/// `UE`, `RE` and `TE`. Every other bit clear means eight data bits and no parity.
const ENABLED_8N1: u32 = 0b1101;
const OVRDIS: u32 = 12;
const RXNE: u32 = 5;
const TXE: u32 = 7;

#[derive(Default)]
pub struct Uart {
    /// Bytes on their way to the chip, each with the time that it arrives.
    incoming: VecDeque<(u64, u8)>,
    received: Option<u8>,
    sending_until: u64,
    pub sent: Vec<u8>,
    /// The code polls for a byte, and none is on its way.
    pub starved: bool,
    spent_at_last_byte: Cost,
    /// What ran between the last byte that was read and the first of `sent`.
    pub reply_cost: Cost,
}

impl Chip {
    /// Sends bytes to the chip, back to back.
    pub fn type_in(&mut self, bytes: &[u8]) {
        let arrivals = (1..).map(|count| self.now + count * BYTE_TIME);
        self.uart.incoming.extend(arrivals.zip(bytes.iter().copied()));
    }

    pub(super) fn uart_status(&mut self, polling: bool) -> Checked<u32> {
        if polling {
            let arrival = self.uart.incoming.front().map(|&(time, _)| time);
            let sent = Some(self.uart.sending_until).filter(|&time| time > self.now);
            match arrival.into_iter().chain(sent).min() {
                Some(event) => self.now = self.now.max(event),
                None => self.uart.starved = self.uart.received.is_none(),
            }
        }
        self.deliver()?;
        let (full, empty) = (self.uart.received.is_some(), self.now >= self.uart.sending_until);
        Ok(u32::from(full) << RXNE | u32::from(empty) << TXE)
    }

    pub(super) fn uart_receive(&mut self) -> Checked<u32> {
        self.deliver()?;
        self.uart.spent_at_last_byte = self.spent;
        Ok(self.uart.received.take().ok_or("RDR is read while it is empty")?.into())
    }

    pub(super) fn uart_send(&mut self, byte: u8) -> Checked {
        self.check_uart(Pin::PA(2))?;
        require!(self.now >= self.uart.sending_until, "TDR is written while it is full");
        if self.uart.sent.is_empty() {
            self.uart.reply_cost = self.spent - self.uart.spent_at_last_byte;
        }
        self.uart.sent.push(byte);
        self.uart.sending_until = self.now + BYTE_TIME;
        Ok(())
    }

    fn deliver(&mut self) -> Checked {
        while let Some(&(time, byte)) = self.uart.incoming.front()
            && time <= self.now
        {
            self.check_uart(Pin::PA(15))?;
            // It would float, and read noise, whenever the terminal is unplugged.
            self.check_pull(15, Pull::Up)?;
            require!(
                self.uart.received.is_none() || bit(self.registers[USART2_CR3], OVRDIS),
                "an overrun has stopped the receiver"
            );
            self.uart.received = Some(byte);
            self.uart.incoming.pop_front();
        }
        Ok(())
    }

    fn check_uart(&self, pin: Pin) -> Checked {
        require!(self.registers[USART2_CR1] == ENABLED_8N1, "the UART is not on, as 8N1");
        let bit_time = u64::from(self.registers[USART2_BRR]) * self.cycle_time;
        require!(bit_time.abs_diff(BIT_TIME) * 100 <= BIT_TIME, "the baud rate is over 1% off");
        self.check_pin(pin, 1, Output::PushPull)
    }
}
