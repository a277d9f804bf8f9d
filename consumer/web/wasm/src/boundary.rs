//! The module's exports and its one import. All `unsafe` code is here.
//!
//! The wrapper puts its input in pages that it adds to the memory, which Rust never writes to. It
//! makes one call at a time, and `write` does not call back, so `OPEN` is never aliased.

use core::{fmt, slice};

use oxo_player::{Level, Round, Side, Skill, Table};

use crate::history::History;
use crate::replies::{self, Refusal};

#[link(wasm_import_module = "wrapper")]
unsafe extern "C" {
    /// Appends this UTF-8 to the reply. It only reads, and JavaScript checks the bounds.
    safe fn write(text: *const u8, length: usize);
}

struct Reply;

impl fmt::Write for Reply {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write(text.as_ptr(), text.len());
        Ok(())
    }
}

static mut OPEN: Option<Table<'static>> = None;

/// Says where each shipped table lies in memory.
#[unsafe(no_mangle)]
extern "C" fn shipped() {
    let _ = replies::shipped(&mut Reply);
}

/// Opens a table in place of the last, and describes it.
///
/// # Safety
/// The bytes must be in memory, and stay as they are for as long as the table is asked anything.
#[unsafe(no_mangle)]
unsafe extern "C" fn open(bytes: *const u8, length: usize) {
    // SAFETY: the caller keeps the bytes.
    let opened = Table::from_bytes(unsafe { slice::from_raw_parts(bytes, length) });
    let _ = match &opened {
        Ok(table) => replies::table(&mut Reply, table),
        Err(cause) => replies::refusal(&mut Reply, Refusal { cause, at_move: None }),
    };
    // SAFETY: no other call is running.
    unsafe { OPEN = opened.ok() };
}

/// Describes the position after some moves, with the computer as X (0), O (1) or neither.
///
/// # Safety
/// As for [`history`].
#[unsafe(no_mangle)]
unsafe extern "C" fn position(moves: *const u8, length: usize, computer: usize, draw_called: u32) {
    let computer = [Side::X, Side::O].get(computer).copied();
    // SAFETY: the caller's duty is the same.
    if let Some(history) = unsafe { history(moves, length, computer) } {
        let _ = replies::position(&mut Reply, &history, computer, draw_called != 0);
    }
}

/// Names the computer's next move, at level 0 (easy), 1 (medium) or 2 (perfect), or with a skill of 3 less.
///
/// # Safety
/// As for [`history`].
#[unsafe(no_mangle)]
unsafe extern "C" fn choose(moves: *const u8, length: usize, level: u32, seed: u32) {
    let step = |round: &Round<'_>, random| match level.checked_sub(3) {
        Some(skill) => round.choose_by_skill(Skill(skill as u8), random),
        None => round.choose([Level::Easy, Level::Medium, Level::Perfect][level as usize], random),
    };
    // SAFETY: the caller's duty is the same.
    if let Some(history) = unsafe { history(moves, length, None) } {
        let _ = replies::choice(&mut Reply, history.now.game(), history.choose(&step, seed));
    }
}

/// Plays the moves on the open table, or replies with the reason why they can't be played.
///
/// # Safety
/// The moves must be in memory, and the result must not outlive the exported call.
unsafe fn history<'a>(
    moves: *const u8,
    length: usize,
    computer: Option<Side>,
) -> Option<History<'a>> {
    let open = &raw const OPEN;
    // SAFETY: neither changes during one call.
    let (table, moves) = unsafe { ((*open).as_ref()?, slice::from_raw_parts(moves, length)) };
    History::new(table, moves, computer)
        .map_err(|(number, cause)| {
            replies::refusal(&mut Reply, Refusal { cause: &cause, at_move: Some(number) })
        })
        .ok()
}
