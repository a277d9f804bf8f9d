//! Splits a list of moves into words.

/// Letters, digits, or letters and then digits, with the punctuation on either side.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether this is written as a move number is: `1.`, `2)` or `3:`.
    pub fn is_ordinal(&self) -> bool {
        self.is_number() && self.after.starts_with(['.', ')', ':'])
    }
}

/// Splits at punctuation, and after each number.
pub(super) fn words(mut text: &str) -> Vec<Word<'_>> {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    let (mut words, mut before) = (Vec::new(), take(&mut text, is_punctuation));
    while !text.is_empty() {
        let start = text;
        let letters = take(&mut text, |c| c.is_alphanumeric() && !c.is_ascii_digit());
        let digits = take(&mut text, |c| c.is_ascii_digit());
        let after = take(&mut text, is_punctuation);
        words.push(Word { before, text: &start[..letters.len() + digits.len()], after });
        before = after;
    }
    words
}

fn take<'a>(text: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
    taken
}
