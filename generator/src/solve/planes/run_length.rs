//! Run-length encoding of words: drops each word that equals the previous one. Adjacent planes are
//! usually equal, so the tiles of a large table shrink to less than half.
//!
//! ```text
//! words      a a b b c c c d
//! encoded    1 0 1 0 1 0 0 1 (a mask for 64 words)   a b c d
//! ```

/// The longest possible encoding of this many words.
pub(super) fn max_words(words: usize) -> usize {
    words + words.div_ceil(64)
}

/// Returns the encoding's length. `out` must have room for [`max_words`].
pub(super) fn encode_runs(words: &[u64], out: &mut [u64]) -> usize {
    let (mut length, mut last) = (0, 0);
    for words in words.chunks(64) {
        let (kept, mut count, mut mask) = (&mut out[length + 1..][..words.len()], 0, 0);
        for &word in words {
            // The store is unconditional, because a branch here would be unpredictable.
            kept[count] = word;
            count += usize::from(word != last);
            (mask, last) = (mask << 1 | u64::from(word != last), word);
        }
        out[length] = mask << (64 - words.len());
        length += 1 + count;
    }
    length
}

/// Fills `words`, and ignores the rest of `encoded`.
pub(super) fn decode_runs(mut encoded: &[u64], words: &mut [u64]) {
    let mut known = [0; 128];
    for words in words.chunks_mut(64) {
        let mut mask = encoded[0];
        let (kept, rest) = encoded[1..].split_at(mask.count_ones() as usize);
        known[1..][..kept.len()].copy_from_slice(kept);
        let mut index = 0;
        for word in words {
            (index, mask) = (index + (mask >> 63) as usize, mask << 1);
            *word = known[index % 128];
        }
        (known[0], encoded) = (known[index % 128], rest);
    }
}

#[test]
fn every_pattern_of_repeats_comes_back_at_the_end_of_a_mask() {
    for (lead, repeats) in (56..66).flat_map(|lead| (0..1u32 << 10).map(move |bits| (lead, bits))) {
        let tail = (0..10).map(|bit| u64::from((repeats >> bit).count_ones()));
        let words: Vec<u64> = (0..lead).chain(tail).collect();
        let (mut encoded, mut back) = (vec![7; max_words(words.len())], vec![7; words.len()]);
        let length = encode_runs(&words, &mut encoded);
        decode_runs(&encoded[..length], &mut back);
        assert_eq!(back, words);
    }
}
