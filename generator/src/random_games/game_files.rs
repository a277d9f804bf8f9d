//! Draws game files.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

/// One layer, as rows of squares that are cells or holes. Some lie at the far end of 64 squares.
fn board(layers: usize) -> impl Strategy<Value = Vec<Vec<bool>>> {
    let side = if layers == 1 { 4 } else { 2 };
    let rows = (1..=side, 1..=side)
        .prop_flat_map(|(columns, rows)| vec(vec(proptest::bool::weighted(0.85), columns), rows));
    (rows, proptest::bool::weighted(0.15)).prop_map(move |(mut rows, padded)| {
        rows.iter_mut()
            .flatten()
            .filter(|is_cell| **is_cell)
            .skip(9 / layers)
            .for_each(|is_cell| *is_cell = false);
        let holes = vec![false; if padded { 64 / (side * layers) - rows[0].len() } else { 0 }];
        rows.into_iter().map(|row| [&holes[..], &row].concat()).collect()
    })
}

fn lines(cells: Vec<String>, flat: bool) -> impl Strategy<Value = String> {
    let grids = if flat { vec!["square", "square", "hex"] } else { vec!["square"] };
    let straight =
        (select(vec![1, 2, 2, 3, 3, 3, 3, 4]), select(grids), proptest::bool::weighted(0.3))
            .prop_map(|(length, grid, wrap)| {
                format!("line = {length}\ngrid = '{grid}'\nwrap = {wrap}")
            });
    let line = vec(select(cells), 2..=4).prop_map(|mut line| {
        let mut seen = BTreeSet::new();
        line.retain(|cell| seen.insert(cell.clone()));
        line
    });
    prop_oneof![3 => straight, 1 => vec(line, 1..10).prop_map(|lines| format!("lines = {lines:?}"))]
}

fn marks(flat: bool) -> impl Strategy<Value = String> {
    let vanish = select(vec!["after-move", "before-move", "after-check"]);
    prop_oneof![
        Just(String::new()),
        Just(format!("gravity = {flat}")),
        (1..=3, vanish).prop_map(|(marks, when)| format!("marks = {marks}\nvanish = '{when}'")),
        (1..=4, select(vec!["slide", "jump"]))
            .prop_map(|(marks, way)| format!("marks = {marks}\nmove = '{way}'")),
    ]
}

/// The text of a game file with at most nine cells. A few are refused, as no line can be made.
pub(super) fn game_file() -> impl Strategy<Value = String> {
    let boards = select(vec![1, 1, 1, 2, 3]).prop_flat_map(|layers| (Just(layers), board(layers)));
    boards.prop_flat_map(|(layers, rows)| {
        let mut cells = vec![];
        for (row, squares) in (1..).zip(rows.iter().cycle().take(layers * rows.len())) {
            let columns = ('a'..).zip(squares).filter(|(_, is_cell)| **is_cell);
            cells.extend(columns.map(|(column, _)| format!("{column}{row}")));
        }
        cells.extend(cells.is_empty().then(|| "a1".into()));
        let draw = |row: &Vec<bool>| {
            String::from_iter(row.iter().map(|&cell| if cell { '.' } else { '#' }))
        };
        let picture = rows.iter().map(draw).collect::<Vec<_>>().join("/");
        let goal = option::weighted(0.4, Just("goal = 'avoid'"));
        (lines(cells, layers == 1), marks(layers == 1), goal).prop_map(
            move |(lines, marks, goal)| {
                format!(
                    "board = '{picture}'\nlayers = {layers}\n{lines}\n{marks}\n{}",
                    goal.unwrap_or_default()
                )
            },
        )
    })
}
