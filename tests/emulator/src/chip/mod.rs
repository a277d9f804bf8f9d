//! The peripherals that the images use, modelled on the reference manual, RM0091.
//!
//! The models share no constant with the firmware. They are strict: an unknown register, a
//! peripheral without its clock, or a pin that is not connected is a fault. A loop that polls
//! for an event moves the time on to that event.

/// Returns a fault unless the condition holds.
macro_rules! require {
    ($condition:expr, $($fault:tt)+) => {
        $condition.then_some(()).ok_or_else(|| format!($($fault)+))?
    };
}

mod clock;
mod gpio;
mod leds;
mod pads;
mod pwm;
mod registers;
mod touch;
mod uart;

use std::mem;
use std::ops::Range;

pub use self::leds::Rgb;
pub use self::pads::Pads;
use self::registers::Registers;
use crate::Cost;

pub const PERIPHERALS: Range<u32> = 0x4000_0000..0x4800_0800;

/// Time is counted in cycles of 48 MHz.
pub const MICROSECOND: u64 = 48;

type Checked<T = ()> = Result<T, String>;

pub struct Chip {
    registers: Registers,
    /// All that the processor has run.
    pub spent: Cost,
    pub now: u64,
    /// When to hand control back to the test.
    pub pause_at: u64,
    /// How much time a cycle of the system clock takes.
    cycle_time: u64,
    /// The register that was read last, unless one has been written since.
    last_read: Option<u32>,
    pub uart: uart::Uart,
    touch: touch::Touch,
    pub pads: Pads,
    pub leds: leds::Leds,
    dma_done_at: Option<u64>,
    timer_started_at: Option<u64>,
    timer_prescaler: u64,
}

impl Chip {
    pub fn new() -> Chip {
        Chip {
            registers: Registers::at_reset(),
            spent: Cost::default(),
            now: 0,
            pause_at: u64::MAX,
            cycle_time: clock::RESET_CYCLE_TIME,
            last_read: None,
            uart: Default::default(),
            touch: Default::default(),
            pads: Pads::default(),
            leds: Default::default(),
            dma_done_at: None,
            timer_started_at: None,
            timer_prescaler: 0,
        }
    }

    pub fn spend(&mut self, cost: Cost) {
        self.spent = self.spent + cost;
        self.now += cost.cycles * self.cycle_time;
    }

    /// Whether the time is up, or the code waits for input that has not been given.
    pub fn pauses(&mut self) -> bool {
        self.now >= self.pause_at || mem::take(&mut self.uart.starved)
    }

    pub fn read(&mut self, address: u32) -> Checked<u32> {
        self.registers.check_access(address)?;
        let polling = self.last_read.replace(address) == Some(address);
        match address {
            registers::TIM2_CNT => Ok(self.timer_count(polling)),
            registers::USART2_ISR => self.uart_status(polling),
            registers::USART2_RDR => self.uart_receive(),
            registers::TSC_ISR => Ok(self.touch_status(polling)),
            registers::DMA_ISR => Ok(self.dma_status(polling)),
            _ => Ok(self.registers[address]),
        }
    }

    /// Returns the memory that the DMA reads, if this starts it: see [`Chip::transfer`].
    pub fn write(&mut self, address: u32, value: u32) -> Checked<Option<Range<u32>>> {
        self.registers.check_access(address)?;
        self.last_read = None;
        let before = mem::replace(&mut self.registers[address], value);
        match address {
            registers::RCC_CR2 | registers::RCC_CFGR => self.configure_clock()?,
            registers::TIM2_EGR | registers::TIM2_CR1 => self.control_timer(),
            registers::GPIOA_MODER | registers::GPIOA_PUPDR => self.check_debug_pins()?,
            registers::USART2_TDR => self.uart_send(value as u8)?,
            registers::TSC_CR => self.control_touch()?,
            registers::TSC_ICR => self.registers[registers::TSC_ISR] &= !value,
            _ => return self.control_dma(address, before),
        }
        Ok(None)
    }
}

/// `width` bits of a register, from bit `lowest` up.
fn field(register: u32, lowest: u32, width: u32) -> u32 {
    register >> lowest & ((1 << width) - 1)
}

fn bit(register: u32, index: u32) -> bool {
    field(register, index, 1) == 1
}
