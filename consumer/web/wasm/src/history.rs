//! A game so far, as the wrapper sends it.

use oxo_player::play::Session;
use oxo_player::rules::Move;
use oxo_player::{Cell, IllegalMove, LookupError, Round, Side, Table};
use xxhash_rust::const_xxh32::xxh32;

/// Legal moves from the empty board. They are played again for each question, which takes
/// microseconds, and lets an endless game grow without any storage here.
pub struct History<'a> {
    /// The moves' names, each ended by a zero byte.
    names: &'a [u8],
    /// How many moves were played.
    length: u32,
    /// The round after the last move.
    pub now: Round<'a>,
}

impl<'a> History<'a> {
    /// Plays the moves, or gives the number of the first illegal one, and its fault.
    pub fn new(
        table: &'a Table<'a>,
        names: &'a [u8],
        computer: Option<Side>,
    ) -> Result<Self, (u32, IllegalMove)> {
        let start = computer.map_or(Round::new(table), |side| Round::against(table, side.other()));
        let mut history = History { names, length: 0, now: start };
        for name in split(names) {
            history.length += 1;
            play(&mut history.now, name).map_err(|cause| (history.length, cause))?;
        }
        Ok(history)
    }

    /// These moves, as the player's session sees them.
    pub fn session(
        &self,
        computer: Option<Side>,
        draw_called: bool,
    ) -> Session<'a, impl Iterator<Item = Move> + Clone> {
        let game = self.now.game();
        let moves = split(self.names).filter_map(|name| game.parse_move(name).ok());
        Session { game, moves, computer, draw_called }
    }

    /// The computer's next move, whole.
    pub fn choose(
        &self,
        step: &dyn Fn(&Round<'_>, u32) -> Result<Cell, LookupError>,
        seed: u32,
    ) -> Result<Move, LookupError> {
        let (mut round, mut random) = (self.now, seed);
        loop {
            // Each step draws its own number, so a seed repeats a game across an undo or a reload.
            random = xxh32(&self.length.to_le_bytes(), random);
            let (from, to) = (round.position().lifted(), step(&round, random)?);
            if round.play(to).is_err() || round.position().lifted().is_none() {
                return Ok(Move { from, to });
            }
        }
    }
}

fn split(names: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let mut pieces = names.split(|&byte| byte == 0);
    pieces.next_back();
    pieces
}

fn play(round: &mut Round<'_>, name: &[u8]) -> Result<(), IllegalMove> {
    let whole = round.game().parse_move(name)?;
    // A round takes steps, and would not notice half a move, or two moves under one name.
    round.game().play_move(round.position(), whole)?;
    whole.steps().try_for_each(|cell| round.play(cell))
}
