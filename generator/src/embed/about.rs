//! What an exported file says of its game and its table.

use oxo_player::{Game, Goal, Grid, Guarantee, Movement, Outcome, Scope, Side, Table, Vanish};

use crate::rules::owned::Rules;

/// The game's name, reduced to characters that are safe in any language's comments.
pub(super) fn plain_name(rules: &Rules) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,.-+()'".contains(c);
    rules.to_string().replace(|c| !is_plain(c), "_")
}

/// Paragraphs that state the rules and the guarantee.
pub(super) fn paragraphs(rules: &Rules, table: &Table<'_>) -> [String; 3] {
    let kind = if table.guarantee() == Guarantee::Perfect { "perfect " } else { "" };
    let title = format!("A {kind}player of \"{}\", made by oxo.", plain_name(rules));
    [title, rules_in_words(rules.game()), promise(table)]
}

pub(crate) fn rules_in_words(game: &Game<'_>) -> String {
    let (columns, rows) = (game.columns(), game.rows() / game.layers());
    let line = game
        .line_length()
        .map_or("one of the listed lines".into(), |length| format!("{length} in a row"));
    let result = if game.goal() == Goal::Avoid { "loses" } else { "wins" };
    let mut sentences = vec![format!(
        "X and O take turns on a {columns}x{rows} board, X first, and whoever makes {line} {result}."
    )];
    let mut say =
        |applies: bool, sentence: &str| sentences.extend(applies.then(|| sentence.into()));
    say(game.cells().len() < usize::from(game.columns() * game.rows()), "Some squares are holes.");
    say(
        game.grid() == Grid::Hex,
        "The cells are hexagons, each row half a cell right of the one above.",
    );
    say(
        game.layers() > 1,
        &format!(
            "It has {} layers, and lines and the rows' numbers run on through them.",
            game.layers()
        ),
    );
    say(game.wraps(), "Lines run on across the edges.");
    say(game.has_gravity(), "A mark falls to the lowest empty cell of its column.");
    if let Some((marks, when)) = game.mark_limit() {
        let when = match when {
            Vanish::BeforeMove => "before it moves",
            Vanish::AfterCheck => "after it moves, if the game goes on",
            _ => "as it places another",
        };
        say(true, &format!("A side keeps {marks} of its marks, and its oldest vanishes {when}."));
    }
    if let Some((marks, way)) = game.movement() {
        let way = if way == Movement::Slide {
            "slides one a step along a line"
        } else {
            "moves one to any empty cell"
        };
        say(true, &format!("Once a side has placed {marks}, it {way}."));
    }
    say(true, "A side with no move draws the game.");
    sentences.join(" ")
}

fn promise(table: &Table<'_>) -> String {
    let (outcome, plies) = table.claim();
    let when = plies.map(|plies| format!(" at move {plies}")).unwrap_or_default();
    let start = match outcome {
        Outcome::Win => format!("X wins{when}"),
        Outcome::Loss => format!("O wins{when}"),
        Outcome::Draw => "the game is a draw".into(),
    };
    let scope = match table.scope() {
        Scope::Any => "in every position".into(),
        Scope::Only(side) => {
            format!("for {side}, as long as {side} has played only the table's moves")
        }
    };
    let play = match table.guarantee() {
        Guarantee::Perfect => format!("takes the quickest win and the longest loss, {scope}"),
        _ if table.scope() == Scope::Only(Side::X) && outcome == Outcome::Loss
            || table.scope() == Scope::Only(Side::O) && outcome == Outcome::Win =>
        {
            "plays the side that loses, promises nothing, and only wins at once and blocks".into()
        }
        _ => format!(
            "does at least as well {scope}. It may win slowly, and may let a mistake pass. A move chosen by skill for the other side is a guess, with no promise"
        ),
    };
    format!("With best play {start}. The table {play}.")
}
