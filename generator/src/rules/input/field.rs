//! Takes a position out of a record: a line of a table, of a CSV file, or of JSON Lines.

use std::str::FromStr;

use serde_json::Value;

/// Where a record has its position. As text it is `N`, `N-M` or a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// The first field and the last, counted from 1.
    Range(usize, usize),
    /// A key of a JSON object, or a column that a header row has yet to show.
    Name(String),
    /// The column that a header row has shown, counted from 1, that row's length and its delimiter.
    Column(usize, usize, u8),
}

impl FromStr for Field {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 0 < first && first <= last => Ok(Field::Range(first, last)),
            (Ok(_), Ok(_)) => Err("fields count from 1, and a range goes up, as in 1-42"),
            _ if text.trim().is_empty() => Err("give a number, a range such as 1-42, or a name"),
            _ => Ok(Field::Name(text.trim().into())),
        }
    }
}

impl Field {
    /// The column of this name in a header row, in any letter case.
    pub(super) fn in_header(name: &str, header: &str) -> Option<Field> {
        let is_it = |column: &String| column.trim().to_lowercase() == name.to_lowercase();
        b"\t,; ".iter().find_map(|&delimiter| {
            let columns = split(header, delimiter);
            Some(Field::Column(1 + columns.iter().position(is_it)?, columns.len(), delimiter))
        })
    }

    /// The position's text, or why the record has none.
    pub(super) fn select(&self, record: &str) -> Result<String, String> {
        let (first, last, delimiter) = match *self {
            Field::Name(ref key) => return json_value(record, key),
            Field::Range(first, last) => (first, last, delimiter_of(record)),
            Field::Column(column, _, delimiter) => (column, column, delimiter),
        };
        let fields = split(record, delimiter);
        let Some(selected) = fields.get(first - 1..last) else {
            return Err(format!("there is no field {last}: the last is field {}", fields.len()));
        };
        let text = selected.join(&char::from(delimiter).to_string());
        let count = |wanted: &[char]| text.matches(wanted).count();
        let is_long = |length| fields.iter().skip(length).any(|field| !field.trim().is_empty());
        Err(match *self {
            Field::Column(_, length, _) if is_long(length) => {
                format!("this row has more fields than the header's {length}; put a list in quotes")
            }
            _ if count(&['[']) != count(&[']'])
                || count(&['(', '{']) > count(&[')', '}'])
                || count(&['"']) % 2 == 1 =>
            {
                format!("the field is only a part of a list, {text:?}; put the list in quotes")
            }
            _ if delimiter == b' ' && record.matches(';').count() > count(&[';']) => {
                "semicolons or spaces could separate the fields; use tabs, commas or a header"
                    .into()
            }
            _ if delimiter == b' ' && fields.len() == 1 && record.starts_with(' ') => {
                "the first field may be blank; write the empty board as `start`".into()
            }
            _ => return Ok(text),
        })
    }
}

/// Tabs, else commas, else spaces, else semicolons.
pub(super) fn delimiter_of(record: &str) -> u8 {
    let unquoted = || record.split('"').step_by(2).flat_map(str::bytes);
    b"\t, ;".iter().copied().find(|&found| unquoted().any(|byte| byte == found)).unwrap_or(b' ')
}

/// A record's fields, which may be quoted as in CSV. Several spaces count as one.
pub(super) fn split(record: &str, delimiter: u8) -> Vec<String> {
    // People put a space after a delimiter, which would hide a quote from the reader.
    let record = record
        .replace(&format!("{} \"", char::from(delimiter)), &format!("{}\"", char::from(delimiter)));
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).delimiter(delimiter).buffer_capacity(record.len().max(1));
    let fields = format.from_reader(record.as_bytes()).records().next().and_then(Result::ok);
    let is_field = |field: &&str| delimiter != b' ' || !field.is_empty();
    fields.iter().flatten().filter(is_field).map(String::from).collect()
}

pub(super) fn is_json(record: &str) -> bool {
    record.trim_start().starts_with('{')
}

/// The value of a key, or of a path of keys such as `observation.board`.
fn json_value(record: &str, key: &str) -> Result<String, String> {
    let object: Value = serde_json::from_str(record).map_err(|why| format!("not JSON: {why}"))?;
    match object.get(key).or_else(|| object.pointer(&format!("/{}", key.replace('.', "/")))) {
        None | Some(Value::Null) => Err(format!("the record has no {key:?}")),
        Some(Value::String(text)) => Ok(text.clone()),
        Some(value) => Ok(value.to_string()),
    }
}
