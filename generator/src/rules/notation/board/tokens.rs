//! Splits a board's text into tokens. Every character's meaning is here.

use oxo_player::Side;
use oxo_player::board::MAX_SQUARES;

use crate::rules::notation::settings::Symbols;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Square {
    Empty,
    Hole,
    Mark(Side),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Square(Square),
    /// A run of empty cells, or the numbers of empty cells.
    Digits(&'a str),
    Space,
    /// One of [`DELIMITERS`].
    Delimiter(char),
    RowEnd,
    ClosingBracket,
    /// A character that no board has.
    Unknown(char),
}

pub(super) const EMPTY: Token<'_> = Token::Square(Square::Empty);
pub(super) const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

impl Token<'_> {
    /// Whether this stands for a square, or for several.
    pub fn is_written(&self) -> bool {
        matches!(self, Token::Square(_) | Token::Digits(_))
    }
}

/// `text` is in lower case. The caller's own `symbols` take precedence over the usual ones.
pub(super) fn tokens<'a>(text: &'a str, symbols: Option<&Symbols>) -> Vec<Token<'a>> {
    let (mut tokens, mut at) = (Vec::with_capacity(text.len()), 0);
    let numbers = symbols.and_then(Symbols::numbers);
    while let Some(c) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        if let Some((square, length)) = symbols.and_then(|own| own_symbol(rest, own, numbers)) {
            tokens.push(Token::Square(square));
            at += length;
            continue;
        }
        let (token, length) = match c {
            // Beside the caller's numbers, a minus sign or a decimal point is no empty cell.
            '-' | '.' if numbers.is_some() && rest[1..].starts_with(char::is_numeric) => {
                (Some(Token::Unknown(c)), 1)
            }
            '0'..='9' if numbers.is_some() => (Some(Token::Unknown(c)), 1),
            '0'..='9' => {
                let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(rest);
                (Some(Token::Digits(digits)), digits.len())
            }
            'n' if rest.starts_with("null") || rest.starts_with("none") => (Some(EMPTY), 4),
            '\r' if rest.starts_with("\r\n") => (Some(Token::RowEnd), 2),
            ']' => gap_between_lists(rest)
                .map_or((Some(Token::ClosingBracket), 1), |length| (Some(Token::RowEnd), length)),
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

/// The longest of the caller's symbols that starts `text`, and its length. Where they are `numbers`,
/// `1.`, `-0.0` and `1.0e+00` count too.
fn own_symbol(text: &str, symbols: &Symbols, numbers: Option<[f64; 3]>) -> Option<(Square, usize)> {
    let squares = [Square::Mark(Side::X), Square::Mark(Side::O), Square::Empty];
    let as_decimal = numbers.and_then(|numbers| {
        let word = text.split(|c: char| !c.is_ascii_digit() && !"+-.e".contains(c)).next()?;
        let value: f64 = word.parse().ok().filter(|_| word.contains('.'))?;
        Some((numbers.iter().position(|&number| number == value)?, word.len()))
    });
    let as_written = (0..3).filter(|&at| text.starts_with(&symbols.0[at]));
    let as_written = as_written.map(|at| (at, symbols.0[at].len())).max_by_key(|found| found.1);
    as_decimal.or(as_written).map(|(at, length)| (squares[at], length))
}

fn single(c: char) -> Option<Token<'static>> {
    Some(match c {
        'x' | '×' | '✕' | '✖' | '✗' | '❌' => Token::Square(Square::Mark(Side::X)),
        'o' | '○' | '◯' | '⭕' => Token::Square(Square::Mark(Side::O)),
        '.' | '-' | '_' | '*' | 'b' | 'e' | '·' | '□' | '◻' | '⬜' | '⬛' => EMPTY,
        '#' => Token::Square(Square::Hole),
        '/' | '\\' | '\n' | '\r' => Token::RowEnd,
        '[' | '(' | '{' | '`' => return None,
        ')' | '}' => Token::ClosingBracket,
        _ if BARS.contains(&c) => Token::Delimiter('|'),
        _ if DELIMITERS.contains(&c) => Token::Delimiter(c),
        _ if c.is_whitespace() => Token::Space,
        _ => Token::Unknown(c),
    })
}

/// Whether this lower-case text is one square, with no symbols given.
pub(crate) fn is_usual_symbol(text: &str) -> bool {
    matches!(tokens(text, None)[..], [Token::Square(_)])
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

/// Takes each number as a run of empty cells, as in `O2/1X1/3`.
pub(super) fn with_runs<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, String> {
    let runs = tokens.iter().map(|&token| match token {
        // "10" is ten cells, but "X0" is surely a slip for "XO".
        Token::Digits(digits) if digits.starts_with('0') => {
            Err("a 0 could be an O or an empty cell; write O or a dot".into())
        }
        Token::Digits(digits) => match digits.parse() {
            Ok(run @ ..=MAX_SQUARES) => Ok(vec![EMPTY; run]),
            _ => Err(format!("{digits} is neither its cell's number nor a run of empty cells")),
        },
        _ => Ok(vec![token]),
    });
    Ok(runs.collect::<Result<Vec<_>, String>>()?.concat())
}

/// Takes each number as an empty cell's own, as in `X234O6789`, if they all count up from `label`.
pub(super) fn with_labels<'a>(tokens: &[Token<'a>], mut label: usize) -> Option<Vec<Token<'a>>> {
    let mut squares = Vec::with_capacity(tokens.len());
    for &token in tokens {
        let Token::Digits(mut digits) = token else {
            label += usize::from(token.is_written());
            squares.push(token);
            continue;
        };
        while !digits.is_empty() {
            digits = digits.strip_prefix(&label.to_string())?;
            label += 1;
            squares.push(EMPTY);
        }
    }
    (!tokens.contains(&EMPTY)).then_some(squares)
}
