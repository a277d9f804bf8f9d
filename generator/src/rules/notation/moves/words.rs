//! Splits a list of moves into words, and finds how punctuation groups them.

/// Letters, digits, or letters and then digits, with the punctuation on either side.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

impl<'a> Word<'a> {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether this is written as a move number is: `1.`, `2)` or `3:`.
    pub fn is_ordinal(&self) -> bool {
        self.is_number() && self.after.starts_with(['.', ')', ':'])
    }

    /// Splits a run such as `4453` or `ddec` into a word for each character.
    pub fn characters(self) -> impl Iterator<Item = Word<'a>> {
        self.text.split_inclusive(|_| true).enumerate().map(move |(at, text)| Word {
            before: if at == 0 { self.before } else { "" },
            text,
            after: if at + 1 == self.text.chars().count() { self.after } else { "" },
        })
    }
}

/// Splits at punctuation, and after each number.
pub(super) fn words(mut text: &str) -> Vec<Word<'_>> {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    let (mut words, mut before) = (Vec::with_capacity(16), take(&mut text, is_punctuation));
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

/// Splits the words wherever they are not separated as the first two are: `1,2 3,4` is two groups.
pub(super) fn groups<'w, 'a>(words: &'w [Word<'a>]) -> Vec<&'w [Word<'a>]> {
    let gap = |word: &Word<'a>| (word.after.is_empty(), word.after.trim_matches(' '));
    words.split_inclusive(|word| gap(word) != gap(&words[0])).collect()
}

/// Refuses a list that may be a position and a score, such as `4453 2`. A list of moves alone has
/// groups of one size, of which the last may be cut short: `44 53 6`.
pub(super) fn check_grouping(words: &[Word<'_>], highest_score: usize) -> Result<(), String> {
    let groups = groups(words);
    // Rows such as `1 4`, `2 4`, `3 5` may start with their move numbers.
    let is_numbered = |(group, number): (&&[Word<'_>], usize)| {
        group.len() > 1 && group[0].text.parse() == Ok(number) && !group[0].after.is_empty()
    };
    let is_regular = match groups[..] {
        [] | [_] => true,
        _ if groups.iter().zip(1..).all(is_numbered) => false,
        [first, second] => {
            let number = String::from_iter(second.iter().map(|word| word.text)).parse::<usize>();
            let may_be_score =
                first[0].after.is_empty() && number.is_ok_and(|n| n <= highest_score);
            first.len() == second.len() && !may_be_score
        }
        [first, ref middle @ .., last] => {
            middle.iter().all(|group| group.len() == first.len()) && last.len() <= first.len()
        }
    };
    let cause = "this could be moves alone, which must then all be separated alike, or a record with other fields";
    if is_regular { Ok(()) } else { Err(cause.into()) }
}
