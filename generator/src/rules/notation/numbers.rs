//! What the numbers in a position mean, which the text alone does not tell.

use std::str::FromStr;

/// What the numbers in a position mean. As text it is `0`, `1`, or three numbers such as `1,-1,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Moves are cell numbers or (row, column) pairs, counted from 0.
    FromZero,
    /// Moves are cell numbers or (row, column) pairs, counted from 1.
    FromOne,
    /// A board has a number for each cell.
    Marks {
        /// The number for an X.
        x: i32,
        /// The number for an O.
        o: i32,
        /// The number for an empty cell.
        empty: i32,
    },
}

impl Numbers {
    /// The number of the first cell, row and column, if moves are numbers.
    pub(super) fn first(self) -> Option<usize> {
        match self {
            Numbers::FromZero => Some(0),
            Numbers::FromOne => Some(1),
            Numbers::Marks { .. } => None,
        }
    }

    /// The numbers for X, O and an empty cell, if boards are numbers.
    pub(super) fn marks(self) -> Option<[i32; 3]> {
        match self {
            Numbers::Marks { x, o, empty } => Some([x, o, empty]),
            Numbers::FromZero | Numbers::FromOne => None,
        }
    }
}

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<i32>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        match numbers.as_deref() {
            Ok([0]) => Ok(Numbers::FromZero),
            Ok([1]) => Ok(Numbers::FromOne),
            Ok(&[x, o, empty]) if x != o && x != empty && o != empty => {
                Ok(Numbers::Marks { x, o, empty })
            }
            Ok([_, _, _]) => Err("X, O and an empty cell need three different numbers"),
            _ => Err("give 0 or 1 for the first cell's number, \
                      or the numbers for X, O and an empty cell, as in 1,-1,0"),
        }
    }
}
