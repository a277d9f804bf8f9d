//! What the text of a position can't say itself.

use std::str::FromStr;

use super::coordinates::CellOrder;

/// How positions are written. The default reads cell names, and boards of X and O.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// The number of the first cell, row and column, if moves may be numbers.
    pub first_number: Option<u8>,
    /// A board's symbols, if they are not the usual ones.
    pub symbols: Option<Symbols>,
    /// The order of the cells.
    pub order: CellOrder,
}

impl Notation {
    /// Combines the three settings.
    ///
    /// # Errors
    /// If both `numbers` and `symbols` give a board's symbols.
    pub fn new(
        numbers: Option<Numbers>,
        symbols: Option<Symbols>,
        order: CellOrder,
    ) -> Result<Notation, &'static str> {
        let (first_number, symbols) = match (numbers, symbols) {
            (None, symbols) => (None, symbols),
            (Some(Numbers::From(first)), symbols) => (Some(first), symbols),
            (Some(Numbers::Marks(numbers)), None) => (None, Some(numbers)),
            _ => return Err("--numbers and --marks both give the board's symbols; leave one out"),
        };
        Ok(Notation { first_number, symbols, order })
    }
}

/// The symbols for X, O and an empty cell, in lower case. As text they are `R,Y,.`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(pub(crate) [String; 3]);

/// Asks for the emoji form of the character before it, and means nothing here.
pub(super) const EMOJI_SELECTOR: char = '\u{fe0f}';

impl Symbols {
    /// Their values, if all three are numbers.
    pub(crate) fn numbers(&self) -> Option<[f64; 3]> {
        let [x, o, empty] = self.0.each_ref().map(|symbol| symbol.parse().ok());
        Some([x?, o?, empty?])
    }
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace(EMOJI_SELECTOR, "");
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [x, o, empty] if !x.is_empty() && !o.is_empty() => {
                if x == o || x == empty || o == empty {
                    return Err("X, O and an empty cell must differ, by more than letter case");
                }
                Ok(Symbols([x, o, if empty.is_empty() { "." } else { empty }].map(String::from)))
            }
            _ => Err("give the symbols for X, O and an empty cell, as in R,Y,."),
        }
    }
}

/// What the numbers in a position mean. As text it is `0`, `1`, or three numbers such as `1,-1,0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// They are moves, and count from this number.
    From(u8),
    /// They are a board's symbols.
    Marks(Symbols),
}

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[first @ (0.0 | 1.0)]) => Ok(Numbers::From(first as u8)),
            Ok([_, _, _]) => text.parse().map(Numbers::Marks),
            _ => Err("give 0 or 1 for the first cell's number, \
                      or the numbers for X, O and an empty cell, as in 1,-1,0"),
        }
    }
}
