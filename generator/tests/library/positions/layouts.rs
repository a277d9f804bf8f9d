//! Other orders of cells, and other symbols.

use oxo_generator::rules::notation::{CellOrder, Coordinates, format_moves, format_state};
use oxo_generator::{Rules, parse_position};
use oxo_player::Position;

use super::read;
use crate::rules;

#[test]
fn each_layout_orders_boards_and_numbers_and_names_rows() {
    let stack = Rules::from_toml("line = 3\nlayers = 2\nboard = '.../...'", "g").unwrap();
    for (rules, clean, flags, spellings) in [
        (
            &rules("4,3,3"),
            "b1 a3",
            "rows-up",
            &["O.../..../.X..", "b3 a1", "9 0", "(2,1) (0,0)"][..],
        ),
        (&rules("4,3,3"), "b1 a3", "rows-up", &["3 . X . .\n2 . . . .\n1 O . . .\n  a b c d"]),
        (&rules("4,3,3"), "b1 a3", "columns", &["..O/X../.../...", "b1 a3", "3 2", "(0,1) (2,0)"]),
        (&rules("4,3,3"), "b1 a3", "columns-up", &["O....X......", "b3 a1", "5 0"]),
        (&rules("tactic-toe"), "a2 c1 b1", "columns", &[". X2 ./X1 . ./O1 . ."]),
        (&stack, "b1 a4", "rows-up", &[".../.X./O../...", "b2 a3", "(0,1,1) (1,0,0)"]),
        (&stack, "b1 a4", "columns", &["../X./../.O/../..", "2 7"]),
    ] {
        for typed in spellings {
            let position = read(rules, &format!("--numbers 0 --layout {flags}"), typed);
            assert_eq!(position, Ok(parse_position(rules, clean).unwrap()), "{flags}: {typed}");
        }
    }
}

#[test]
fn what_is_written_in_a_layout_reads_back_in_it() {
    let holed = Rules::from_toml("line = 3\nlayers = 2\nboard = '#../...'", "g").unwrap();
    for rules in [holed, rules("four-in-a-row"), rules("tactic-toe"), rules("terni-lapilli")] {
        let (game, mut position, mut moves) = (rules.game(), Position::START, Vec::new());
        for ply in 0..12 {
            let legal = Vec::from_iter(game.moves(&position));
            let Some(&(each, next)) = legal.get((5 * ply + 1) % legal.len().max(1)) else { break };
            position = next;
            moves.push(each);
            for (name, order) in CellOrder::NAMED {
                let cells = Coordinates { game, order };
                for text in [format_state(cells, &position), format_moves(cells, &moves)] {
                    assert_eq!(
                        read(&rules, &format!("--layout {name}"), &text),
                        Ok(position),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn marks_may_be_letters_words_numbers_or_emoji() {
    let rules = rules("3,3,3");
    for (marks, typed) in [
        ("R,Y,.", "r../.Y./..."),
        ("B,W,-", "B--|-W-|--- b"),
        ("O,X,.", "O../.X./... o"),
        ("R,Y,", "R,,,,Y,,,,"),
        ("red,yellow,none", "['Red', None, None, None, 'Yellow', None, None, None, None]"),
        ("p1,p2,p0", "p1 p0 p0 p0 p2 p0 p0 p0 p0 x"),
        ("1,2,.", "1../.2./..."),
        ("🔴,🟡,⚪\u{fe0f}", "🔴⚪⚪\n⚪\u{fe0f}🟡⚪\n⚪⚪⚪"),
    ] {
        let position = read(&rules, &format!("--marks {marks}"), typed);
        assert_eq!(position, Ok(parse_position(&rules, "a1 b2").unwrap()), "{typed}");
    }
}

#[test]
fn the_labels_of_a_drawing_in_other_symbols_are_never_moves() {
    let rules = rules("four-in-a-row");
    let board = "⚪⚪⚪⚪⚪⚪⚪\n".repeat(5) + "⚪⚪⚪🔴🟡⚪⚪\n";
    let keys = String::from_iter(('1'..='7').map(|digit| format!("{digit}\u{fe0f}\u{20e3}")));
    for labels in ["1 2 3 4 5 6 7", "A B C D E F G", &keys] {
        let drawing = board.clone() + labels;
        assert!(read(&rules, "", &drawing).unwrap_err().contains("--marks"), "{labels}");
        assert_eq!(read(&rules, "--marks 🔴,🟡,⚪", &drawing), read(&rules, "", "45"), "{labels}");
    }
    let barred = "| | | | | | | |\n".repeat(5) + "| | | |R|Y| | |";
    for drawing in [barred.replace('R', "1").replace('Y', "2"), barred] {
        assert!(read(&rules, "", &drawing).unwrap_err().contains("--marks"), "{drawing}");
    }
}
