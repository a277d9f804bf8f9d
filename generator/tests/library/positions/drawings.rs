//! Boards of several lines.

use std::io::{self, Read};

use oxo_generator::rules::input::{LineReader, Unit};

use super::assert_reads;
use crate::rules;

#[test]
fn a_drawing_may_have_rules_borders_and_labels() {
    for drawing in [
        "..X\nO..\n...",
        "--X\nO--\n---\nx",
        "  X\nO  \n   ",
        " | |X\n-----\nO| |\n-----\n | |",
        "-|-|X\n-+-+-\nO|-|-\n-+-+-\n-|-|-",
        "=============\n| 0 | 1 | X |\n| O | 4 | 5 |\n| 6 | 7 | 8 |\n=============",
        "1 2 X\nO 5 6\n7 8 9",
        "┌─┬─┬─┐\n│ │ │X│\n├─┼─┼─┤\n│O│ │ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        "   A B C\n1: - - X\n2: O - -\n3: - - -\n   A B C",
        "  1 2 3\nA . . X\nB O . .\nC . . .",
        "| | a | b | c |\n|-|-|-|-|\n| 1 | | | X |\n| 2 | O | | |\n| 3 | | | |",
        "\ta\tb\tc\n1\t\t\tX\n2\tO\t\t\n3\t\t\t",
        "[ ][ ][X]\n[O][ ][ ]\n[ ][ ][ ]",
        "   |   |\n   |   | X\n___|___|___\n   |   |\n O |   |\n___|___|___\n   |   |\n   |   |",
        "[\n  null,\n  null,\n  'X',\n  'O',\n  null,\n  null,\n  null,\n  null,\n  null\n]",
    ] {
        let saved = format!("\n{drawing}\n\n").replace('\n', "\r\n");
        assert_reads(&rules("3,3,3"), "c1 a2", &[drawing, &saved, &drawing.replace('\n', "\n\n")]);
    }
}

#[test]
fn a_mark_in_the_last_cell_of_a_drawing_is_not_the_side() {
    let wide = "  X  |     |\n-----+-----+-----\n     |     |\n-----+-----+-----\n     |     |  O";
    assert_reads(&rules("3,3,3"), "a1 c3", &[wide, "X |   |\n  |   |\n  |   | O"]);
}

fn all(mut lines: LineReader<'_>) -> Vec<String> {
    std::iter::from_fn(|| lines.read().unwrap()).map(|line| line.text).collect()
}

/// Gives a byte at a time, so that a line's end arrives in two parts.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn blank_lines_separate_the_drawings_whatever_ends_a_line() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "\n X.\n .O\n  \n\nb2 a1\n\nX\t\n\t".replace('\n', end);
        let expected = [" X.\n .O", "b2 a1", "X\t\n\t"];
        assert_eq!(all(LineReader::new(text.as_bytes(), Unit::Drawing).unwrap()), expected);
        assert_eq!(
            all(LineReader::new(Trickle(text.as_bytes()), Unit::Drawing).unwrap()),
            expected
        );
        assert_eq!(
            all(LineReader::new(text.as_bytes(), Unit::Line).unwrap()),
            [" X.", " .O", "b2 a1", "X\t"]
        );
    }
}

#[test]
fn a_drawing_is_ready_once_the_blank_line_after_it_has_arrived() {
    for (next, is_ready) in [("", false), ("O.\r\n..\r\n", false), ("\r\nO.\r\n..\r\n \r\n", true)]
    {
        let text = format!("X.\r\n..\r\n\r\n{next}");
        let mut drawings = LineReader::new(text.as_bytes(), Unit::Drawing).unwrap();
        drawings.read().unwrap();
        assert_eq!(drawings.is_ready(), is_ready, "{next:?}");
    }
}

#[test]
fn an_endless_drawing_is_refused_and_the_next_is_read() {
    let text = "...\n".repeat(50_000) + "\nX..";
    let mut drawings = LineReader::new(text.as_bytes(), Unit::Drawing).unwrap();
    let refusal = drawings.read().unwrap().unwrap().refusal.unwrap();
    assert_eq!(refusal.to_string(), "the drawing is longer than 65536 bytes, which is the limit");
    assert_eq!(all(drawings), ["X.."]);
}
