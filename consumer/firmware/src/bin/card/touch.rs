//! Measures the pads with the touch sensing controller.
//!
//! It moves charge from a pad into the group's sampling capacitor until that reads high, and
//! counts the transfers. A finger adds capacitance, so the count falls. Each row of pads is a
//! group, and the groups work in parallel, so a scan goes column by column.

use oxo_card::config::{CHARGE_PULSE_CYCLES, DISCHARGE_MICROS, ROWS, Row, TouchPin};
use oxo_card::{Counts, PADS};
use stm32_metapac::tsc::regs::{Ioccr, Iogcsr, Iohcr, Ioscr};
use stm32_metapac::{RCC, TSC};

use crate::time;

/// The pulse generator runs at 48 MHz / 2⁴.
const PULSE_PRESCALER: u8 = 4;
/// Gives up after 16,383 transfers.
const HIGHEST_MAX_COUNT: u8 = 6;
/// Where `IOGCSR` has a bit for each group that has finished.
const FINISHED_SHIFT: u8 = 16;

/// The pins as the controller's registers have them: a bit for each group, or for each of its four
/// I/Os.
struct Masks {
    groups: u32,
    capacitors: u32,
    columns: [u32; 3],
}

const MASKS: Masks = {
    const fn io_bit(row: &Row, pin: &TouchPin) -> u32 {
        1 << (4 * (row.group - 1) + pin.io - 1)
    }
    let mut masks = Masks { groups: 0, capacitors: 0, columns: [0; 3] };
    let mut pad = 0;
    while pad < PADS {
        let row = &ROWS[pad / 3];
        masks.groups |= 1 << (row.group - 1);
        masks.capacitors |= io_bit(row, &row.capacitor);
        masks.columns[pad % 3] |= io_bit(row, &row.pads[pad % 3]);
        pad += 1;
    }
    masks
};

pub fn start() {
    RCC.ahbenr().modify(|clocks| clocks.set_tscen(true));
    // `IODEF` stays clear, so that between acquisitions every pin is driven low and discharges.
    TSC.cr().write(|cr| {
        cr.set_ctph(CHARGE_PULSE_CYCLES - 1);
        cr.set_ctpl(CHARGE_PULSE_CYCLES - 1);
        cr.set_pgpsc(PULSE_PRESCALER);
        cr.set_mcv(HIGHEST_MAX_COUNT);
        cr.set_tsce(true);
    });
    let [left, middle, right] = MASKS.columns;
    // A Schmitt trigger's hysteresis would let noise into the measurement.
    TSC.iohcr()
        .modify(|Iohcr(hysteresis)| *hysteresis &= !(MASKS.capacitors | left | middle | right));
    TSC.ioscr().write_value(Ioscr(MASKS.capacitors));
    TSC.iogcsr().write_value(Iogcsr(MASKS.groups));
}

/// Measures every pad once.
pub fn scan() -> Counts {
    let mut counts = Counts::default();
    for column in 0..3 {
        TSC.ioccr().write_value(Ioccr(MASKS.columns[column]));
        time::now().wait_micros(DISCHARGE_MICROS);
        acquire();
        for (row, counts) in ROWS.iter().zip(counts.as_chunks_mut::<3>().0) {
            counts[column] = count(row.group - 1);
        }
    }
    counts
}

fn acquire() {
    TSC.icr().write(|icr| {
        icr.set_eoaic(true);
        icr.set_mceic(true);
    });
    TSC.cr().modify(|cr| cr.set_start(true));
    loop {
        let flags = TSC.isr().read();
        if flags.eoaf() || flags.mcef() {
            return;
        }
    }
}

/// The count of the group with this index, unless its capacitor never filled.
fn count(group: u8) -> Option<u16> {
    const GROUPS: u8 = 6;
    let finished = group < GROUPS && TSC.iogcsr().read().0 >> (FINISHED_SHIFT + group) & 1 != 0;
    finished.then(|| TSC.iogcr(group.into()).read().cnt())
}
