//! The names that a user may give to an exported table.

use xxhash_rust::xxh3::xxh3_64;

use crate::rules::owned::Rules;
use crate::support::error::{Error, Result};

/// C's keywords up to C23, and what the compilers and the two included headers define.
const TAKEN_IN_C: &str = "alignas alignof asm auto bool break case char const constexpr continue \
    default do double else enum extern false float for goto if inline int long nullptr register \
    restrict return short signed sizeof static static_assert struct switch thread_local true typedef \
    typeof typeof_unqual union unsigned void volatile while \
    linux main unix NULL max_align_t nullptr_t ptrdiff_t size_t wchar_t";

/// A player's file can't have these names: Python's keywords and the module that it imports, and the
/// headers of C and of Arduino.
const TAKEN_AS_FILE: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise random return try while \
    with yield alloca arduino binary client complex ctype errno fcntl fenv float inttypes limits \
    locale math new print printable server setjmp signal stdarg stdbool stddef stdint stdio stdlib \
    stream string strings time udp unistd wchar";

pub(super) fn c_symbol(symbol: &str) -> Result<String> {
    let between = |starts: &[&str], ends: &[&str]| {
        starts.iter().any(|start| symbol.starts_with(start))
            && ends.iter().any(|end| symbol.ends_with(end))
    };
    let limits = ["INT", "UINT", "PTRDIFF_", "SIG_ATOMIC_", "SIZE_", "WCHAR_", "WINT_"];
    let in_stdint =
        between(&["int", "uint"], &["_t"]) || between(&limits, &["_MIN", "_MAX", "_WIDTH"]);
    if in_stdint || TAKEN_IN_C.split(' ').any(|taken| taken == symbol) {
        return Err(Error::Symbol { symbol: symbol.into(), cause: "C has its own use for it" });
    }
    identifier(symbol)
}

/// The name is put in capitals, so it can't be a keyword.
pub(super) fn rust_symbol(symbol: &str) -> Result<String> {
    Ok(identifier(symbol)?.to_uppercase())
}

/// What an exported player's names start with: by default, the game's name.
pub fn player_symbol(rules: &Rules, symbol: Option<&str>) -> Result<String> {
    let is_taken =
        |name: &str| TAKEN_AS_FILE.split(' ').any(|taken| name.eq_ignore_ascii_case(taken));
    if let Some(symbol) = symbol {
        let cause = "C, Arduino or Python has its own use for that name";
        return if is_taken(symbol) {
            Err(Error::Symbol { symbol: symbol.into(), cause })
        } else {
            identifier(symbol)
        };
    }
    let name = rules.to_string().to_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    // A hash stands for the non-ASCII letters, so that two such names get different symbols.
    let tag = (!name.is_ascii()).then(|| tag(&name));
    Ok(match Vec::from_iter(words.chain(tag.as_deref())).join("_") {
        name if name == "3_3_3" => "tic_tac_toe".into(),
        name if rules.game().name().is_none() => format!("mnk_{name}"),
        name if name.starts_with(char::is_alphabetic) && !is_taken(&name) => name,
        name => format!("game_{name}").trim_end_matches('_').into(),
    })
}

/// As [`player_symbol`], within the 63 characters that Arduino allows a library's name.
#[cfg(feature = "zip")]
pub(super) fn arduino_symbol(rules: &Rules, symbol: Option<&str>) -> Result<String> {
    const LONGEST: usize = 63;
    let name = player_symbol(rules, symbol)?;
    if name.len() <= LONGEST {
        return Ok(name);
    }
    if symbol.is_some() {
        let cause = "an Arduino library's name has at most 63 characters";
        return Err(Error::Symbol { symbol: name, cause });
    }
    let tag = tag(&name);
    Ok(format!("{}_{tag}", name[..LONGEST - 1 - tag.len()].trim_end_matches('_')))
}

/// A short hash, which stands for the part of a name that a symbol leaves out.
fn tag(name: &str) -> String {
    format!("{:04x}", xxh3_64(name.as_bytes()) as u16)
}

fn identifier(symbol: &str) -> Result<String> {
    let fits = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if symbol.starts_with(|c: char| c.is_ascii_alphabetic()) && symbol.chars().all(fits) {
        return Ok(symbol.into());
    }
    let cause = "give a letter, then letters, digits or _";
    Err(Error::Symbol { symbol: symbol.into(), cause })
}
