//! Shows a position as text.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use oxo_generator::Verdict;
use oxo_generator::command::spell_cells;
use oxo_generator::player::{Cell, Game, Grid, Outcome, Position, Side, Status};

/// Says what the labels of [`draw`] mean.
pub const VALUES_KEY: &str = "W5: that move wins in 5 plies; L4: it loses in 4; D: it draws";

/// The board, with the values of any moves in their cells.
///
/// ```text
///     a    b    c
/// 1  (x3)  O1   .       ages where marks vanish; the next to go is in brackets
/// 2  [X]   W5   D       a winning line is in square brackets
/// ```
pub fn draw(
    game: &Game<'_>,
    position: &Position,
    values: &[(Cell, Verdict)],
    colour: bool,
) -> String {
    const WIDTH: usize = 6;
    let mut text = String::from("  ");
    for column in 0..game.columns() {
        let name = game.cell_name(Cell(column)).to_string();
        let _ = write!(text, "{:^WIDTH$}", name.trim_end_matches('1'));
    }
    for row in 0..game.rows() {
        text.truncate(text.trim_end().len());
        let indent = if game.grid() == Grid::Hex { usize::from(row) * WIDTH / 2 } else { 0 };
        let _ = write!(text, "\n{:indent$}{:<2}", "", row + 1);
        for column in 0..game.columns() {
            let cell = game.cell_at(column, row);
            let (label, style) =
                cell.map(|cell| label(game, position, values, cell)).unwrap_or_default();
            let style = if colour { style } else { Style::new() };
            let _ = write!(text, "{style}{label:^WIDTH$}{style:#}");
        }
    }
    text.trim_end().into()
}

fn label(
    game: &Game<'_>,
    position: &Position,
    values: &[(Cell, Verdict)],
    cell: Cell,
) -> (String, Style) {
    let Some(side) = position.owner(cell) else {
        let value = values.iter().find(|value| value.0 == cell);
        return value.map_or((".".into(), Style::new().dimmed()), |value| value_label(value.1));
    };
    let style = if side == Side::X { AnsiColor::Cyan } else { AnsiColor::Yellow }.on_default();
    let mut label = side.to_string();
    if game.mark_limit().is_some() {
        // The newest mark is 1.
        let _ = write!(label, "{}", position.marks(side).skip_while(|&mark| mark != cell).count());
    }
    if game.winning_cells(position).contains(cell) {
        (format!("[{label}]"), style.bold().invert())
    } else if game.next_to_vanish(position, side) == Some(cell) {
        (format!("({})", label.to_lowercase()), style.dimmed())
    } else {
        (label, style.bold())
    }
}

fn value_label(value: Verdict) -> (String, Style) {
    let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
    match value.outcome() {
        Outcome::Win => (format!("W{plies}"), AnsiColor::Green.on_default()),
        Outcome::Draw => ("D".into(), Style::new()),
        Outcome::Loss => (format!("L{plies}"), AnsiColor::Red.on_default()),
    }
}

/// Whether standard output takes colour: it is a terminal, and `NO_COLOR` is not set.
pub fn use_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// How a position stands, and what to play.
pub fn summary(
    game: &Game<'_>,
    position: &Position,
    value: Option<Verdict>,
    best: impl IntoIterator<Item = Cell>,
) -> String {
    match (game.status(position), value) {
        (Status::Won(side), _) => format!("{side} has won"),
        (Status::Drawn, _) => "the game is drawn".into(),
        (Status::Turn(side), None) => format!("{side} to move; play {}", spell_cells(game, best)),
        (Status::Turn(side), Some(value)) => {
            format!(
                "{side} to move, {value}; play {}",
                spell_cells(game, best).replace(' ', " or ")
            )
        }
    }
}
