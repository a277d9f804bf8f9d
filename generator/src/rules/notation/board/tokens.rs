//! Splits a board's text into tokens. Every character's meaning is here.

use oxo_player::Side;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Square {
    Empty,
    Hole,
    Mark(Side),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Square(Square),
    Number(&'a str),
    Space,
    /// One of [`DELIMITERS`].
    Delimiter(char),
    RowEnd,
    Open,
    Close,
    /// A character that no board has.
    Stray(char),
}

pub(super) const EMPTY: Token<'_> = Token::Square(Square::Empty);
pub(super) const TAB: Token<'_> = Token::Delimiter('\t');
pub(super) const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

impl Token<'_> {
    /// Whether this stands for a square, or for several.
    pub fn is_written(&self) -> bool {
        matches!(self, Token::Square(_) | Token::Number(_))
    }
}

/// `text` is in lower case. With `signed`, a number takes in a minus sign and a `.0`, which are
/// otherwise empty cells.
pub(super) fn tokens(text: &str, signed: bool) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::with_capacity(text.len()), 0);
    while let Some(c) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let (token, length) = match c {
            '0'..='9' | '-' if starts_number(rest, signed) => number(rest, signed),
            'n' if rest.starts_with("null") || rest.starts_with("none") => (Some(EMPTY), 4),
            '\r' if rest.starts_with("\r\n") => (Some(Token::RowEnd), 2),
            ']' => gap_between_lists(rest)
                .map_or((Some(Token::Close), 1), |length| (Some(Token::RowEnd), length)),
            // A word processor makes this of three dots.
            '…' => {
                tokens.extend([EMPTY; 2]);
                (Some(EMPTY), c.len_utf8())
            }
            _ if QUOTES.contains(&c) && opens_later_row(before, rest) => {
                tokens.pop();
                (None, c.len_utf8())
            }
            _ if QUOTES.contains(&c) => blank_string(before, rest)
                .map_or((None, c.len_utf8()), |length| (Some(EMPTY), length)),
            _ => (single(c), c.len_utf8()),
        };
        tokens.extend(token);
        at += length;
    }
    tokens
}

fn single(c: char) -> Option<Token<'static>> {
    Some(match c {
        'x' | '×' | '✕' | '✖' | '✗' | '❌' => Token::Square(Square::Mark(Side::X)),
        'o' | '○' | '◯' | '⭕' => Token::Square(Square::Mark(Side::O)),
        '.' | '-' | '_' | '*' | 'b' | 'e' | '·' | '□' | '◻' | '⬜' | '⬛' => EMPTY,
        '#' => Token::Square(Square::Hole),
        '/' | '\\' | '\n' | '\r' => Token::RowEnd,
        '[' | '(' | '{' => Token::Open,
        ')' | '}' => Token::Close,
        // The second asks for the emoji form of the character before it.
        '`' | '\u{fe0f}' => return None,
        _ if BARS.contains(&c) => Token::Delimiter('|'),
        _ if DELIMITERS.contains(&c) => Token::Delimiter(c),
        _ if c.is_whitespace() => Token::Space,
        _ => Token::Stray(c),
    })
}

fn starts_number(text: &str, signed: bool) -> bool {
    let digits = text.strip_prefix('-').filter(|_| signed).unwrap_or(text);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// The number that starts `text`, and its length.
fn number(text: &str, signed: bool) -> (Option<Token<'_>>, usize) {
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let fraction = after.strip_prefix('.').filter(|_| signed);
    let rest = fraction.map_or(after, |digits| digits.trim_start_matches('0'));
    (Some(Token::Number(&text[..text.len() - after.len()])), text.len() - rest.len())
}

/// The length of the `], [` that starts `text`.
fn gap_between_lists(text: &str) -> Option<usize> {
    let rest = text[1..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    Some(text.len() - rest.strip_prefix('[')?.len())
}

/// The length of the `""` or `" "` that starts `text`, if it stands alone.
fn blank_string(before: &str, text: &str) -> Option<usize> {
    let inside = text.strip_prefix(QUOTES)?;
    let after = inside.strip_prefix(' ').unwrap_or(inside).strip_prefix(QUOTES)?;
    let is_edge = |c: char| c.is_whitespace() || ",;|/[](){}".contains(c);
    let neighbours = [before.chars().next_back(), after.chars().next()];
    neighbours.into_iter().flatten().all(is_edge).then_some(text.len() - after.len())
}

/// Whether `text` starts a later string of `'X  ', ' O '`, where the space before it is no cell.
fn opens_later_row(before: &str, text: &str) -> bool {
    before.strip_suffix(", ").is_some_and(|before| before.ends_with(QUOTES))
        && text.chars().skip(1).take(2).all(|c| " xo#".contains(c))
}

/// Whether two squares touch anywhere, as in `X.O`.
pub(super) fn is_compact(tokens: &[Token<'_>]) -> bool {
    tokens.windows(2).any(|pair| pair.iter().all(Token::is_written))
}
