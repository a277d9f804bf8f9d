//! Sends pictures to the three WS2812B chains.
//!
//! A timer's PWM output draws one bit in each period, and DMA gives it the next pulse's width:
//!
//! ```text
//!  0: ▔▔▔▁▁▁▁▁▁▁     1: ▔▔▔▔▔▔▔▁▁▁     no bit: ▁▁▁▁▁▁▁▁▁▁
//! ```

use core::sync::atomic::{Ordering, compiler_fence};

use oxo_card::config::{LATCH_MICROS, LED_BIT_NANOS, LED_ONE_NANOS, LED_ZERO_NANOS, ROWS, Timer};
use oxo_card::{Colour, LEDS_PER_PAD, Picture, Tile};
use oxo_firmware::clock::FULL_SPEED_HZ;
use stm32_metapac::bdma::vals::{Dir, Size};
use stm32_metapac::timer::vals::Ocm;
use stm32_metapac::{DMA1, RCC, TIM3, TIM16};

use crate::time;

/// Channel 3, which serves the update events of both timers.
const DMA_CHANNEL: usize = 2;

const BITS_PER_LED: usize = 24;

/// Empty periods before and after the bits. A width takes effect one period after it is written,
/// so by the time that the second one is written, the last bit has gone out.
const PADDING: usize = 2;

type Widths = [u8; PADDING + 3 * LEDS_PER_PAD * BITS_PER_LED + PADDING];

const PERIOD_CYCLES: u8 = cycles(LED_BIT_NANOS);
const ZERO_CYCLES: u8 = cycles(LED_ZERO_NANOS);
const ONE_CYCLES: u8 = cycles(LED_ONE_NANOS);

const fn cycles(nanos: u32) -> u8 {
    ((FULL_SPEED_HZ / 1_000_000 * nanos + 500) / 1000) as u8
}

/// Starts both timers with a width of 0, which holds the lines low.
pub fn start() {
    RCC.ahbenr().modify(|clocks| clocks.set_dmaen(true));
    RCC.apb1enr().modify(|clocks| clocks.set_tim3en(true));
    RCC.apb2enr().modify(|clocks| clocks.set_tim16en(true));
    for row in &ROWS {
        start_output(row.led_timer);
    }
    let last_cycle = u16::from(PERIOD_CYCLES - 1);
    TIM3.arr().write(|arr| arr.set_arr(last_cycle));
    TIM3.cr1().write(|cr1| cr1.set_cen(true));
    TIM16.arr().write(|arr| arr.set_arr(last_cycle));
    TIM16.cr1().write(|cr1| cr1.set_cen(true));
    time::now().wait_micros(LATCH_MICROS);
}

fn start_output(timer: Timer) {
    match timer {
        Timer::Tim3 { channel } => {
            let index = tim3_index(channel);
            TIM3.ccmr_output(index / 2).modify(|mode| {
                mode.set_ocm(index % 2, Ocm::PWM_MODE1);
                mode.set_ocpe(index % 2, true);
            });
            TIM3.ccer().modify(|outputs| outputs.set_cce(index, true));
        }
        Timer::Tim16 => {
            TIM16.ccmr_output(0).write(|mode| {
                mode.set_ocm(0, Ocm::PWM_MODE1);
                mode.set_ocpe(0, true);
            });
            TIM16.ccer().write(|outputs| outputs.set_cce(0, true));
            TIM16.bdtr().write(|bdtr| bdtr.set_moe(true));
        }
    }
}

fn tim3_index(channel: u8) -> usize {
    usize::from(channel - 1) % 4
}

/// Returns once the LEDs show the picture.
pub fn show(picture: &Picture) {
    for (row, tiles) in ROWS.iter().zip(picture.as_chunks().0) {
        send(row.led_timer, &encode(tiles));
    }
    time::now().wait_micros(LATCH_MICROS);
}

fn encode(tiles: &[Tile; 3]) -> Widths {
    let mut widths: Widths = [0; _];
    let leds = widths[PADDING..].as_chunks_mut::<BITS_PER_LED>().0;
    for (tile, leds) in tiles.iter().zip(leds.as_chunks_mut::<LEDS_PER_PAD>().0) {
        for (index, led) in leds.iter_mut().enumerate() {
            let Colour(mut bits) = tile.led(index);
            for width in led.iter_mut().rev() {
                *width = if bits & 1 == 0 { ZERO_CYCLES } else { ONE_CYCLES };
                bits >>= 1;
            }
        }
    }
    widths
}

/// The DMA only reads `widths`, and is off again before the borrow ends.
fn send(timer: Timer, widths: &Widths) {
    let width_register = match timer {
        Timer::Tim3 { channel } => TIM3.ccr(tim3_index(channel)).as_ptr(),
        Timer::Tim16 => TIM16.ccr(0).as_ptr(),
    };
    let request_widths = |on| match timer {
        Timer::Tim3 { .. } => TIM3.dier().write(|dier| dier.set_ude(on)),
        Timer::Tim16 => TIM16.dier().write(|dier| dier.set_ude(on)),
    };
    let dma = DMA1.ch(DMA_CHANNEL);
    dma.par().write_value(width_register as u32);
    dma.mar().write_value(widths.as_ptr() as u32);
    dma.ndtr().write(|ndtr| ndtr.set_ndt(widths.len() as u16));
    compiler_fence(Ordering::SeqCst);
    dma.cr().write(|cr| {
        cr.set_dir(Dir::FROM_MEMORY);
        cr.set_minc(true);
        cr.set_msize(Size::BITS8);
        cr.set_psize(Size::BITS16);
        cr.set_en(true);
    });
    request_widths(true);
    while !DMA1.isr().read().tcif(DMA_CHANNEL) {}
    request_widths(false);
    dma.cr().write(|cr| cr.set_en(false));
    DMA1.ifcr().write(|flags| flags.set_tcif(DMA_CHANNEL, true));
    compiler_fence(Ordering::SeqCst);
}
