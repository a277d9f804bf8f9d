//! Joins the bodies of one-sided tables into a table for both sides, and takes such a table apart.

use oxo_player::Side;
use oxo_player::table::{Header, Layout, take_number};

use crate::rules::container::seal;
use crate::rules::owned::Rules;
use crate::support::bytes::put_counted;
use crate::support::error::Result;

/// A table without its header.
#[derive(Clone)]
pub(crate) struct Part {
    pub layout: Layout,
    pub body: Vec<u8>,
}

impl Part {
    /// Panics unless the bytes are a table.
    pub fn of(table: &[u8]) -> Part {
        let Header { layout, body, .. } = Header::read(table).expect("the table was checked");
        Part { layout, body: body.into() }
    }

    pub fn seal(&self, rules: &Rules) -> Result<Vec<u8>> {
        seal(self.layout, rules, &self.body)
    }

    /// The table with X's part, O's part, and an encoded fallback model, which may be empty.
    pub fn join(sides: &[Option<Part>; 2], fallback: &[u8]) -> Part {
        let mut body = Vec::new();
        for part in sides {
            let bytes = part.as_ref().map(|part| [&[part.layout.code()], &part.body[..]].concat());
            put_counted(&mut body, &bytes.unwrap_or_default());
        }
        body.extend(fallback);
        Part { layout: Layout::Both, body }
    }

    /// The reverse of [`Part::join`]. Any other part comes back as it is, with an empty model.
    /// Panics if the body is malformed.
    pub fn split(self) -> (Vec<Part>, Vec<u8>) {
        if self.layout != Layout::Both {
            return (vec![self], Vec::new());
        }
        let (mut parts, mut rest) = (Vec::new(), &self.body[..]);
        for _ in [Side::X, Side::O] {
            let length = take_number(&mut rest).expect("the table was checked");
            if let Some([code, body @ ..]) = rest.split_off(..length) {
                let layout = Layout::from_code(*code).expect("the table was checked");
                parts.push(Part { layout, body: body.into() });
            }
        }
        (parts, rest.into())
    }
}
