//! XXH32 with a seed of 0. The `const` version in `xxhash-rust` indexes its input, and would give
//! every program that opens a table at run time a path to a panic.

const PRIMES: [u32; 5] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f, 0x1656_67b1];

/// The checksum of a table's content.
pub const fn checksum(content: &[u8]) -> u32 {
    let [p1, p2, p3, p4, p5] = PRIMES;
    let (mut words, mut bytes) = content.as_chunks();

    let mut hash = p5;
    if words.len() >= 4 {
        let (mut a, mut b, mut c, mut d) = (p1.wrapping_add(p2), p2, 0, p1.wrapping_neg());
        while let [first, second, third, fourth, rest @ ..] = words {
            a = absorb(a, u32::from_le_bytes(*first), p2, 13, p1);
            b = absorb(b, u32::from_le_bytes(*second), p2, 13, p1);
            c = absorb(c, u32::from_le_bytes(*third), p2, 13, p1);
            d = absorb(d, u32::from_le_bytes(*fourth), p2, 13, p1);
            words = rest;
        }
        hash = a.rotate_left(1).wrapping_add(b.rotate_left(7));
        hash = hash.wrapping_add(c.rotate_left(12)).wrapping_add(d.rotate_left(18));
    }
    hash = hash.wrapping_add(content.len() as u32);
    while let [word, rest @ ..] = words {
        (hash, words) = (absorb(hash, u32::from_le_bytes(*word), p3, 17, p4), rest);
    }
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = (absorb(hash, *byte as u32, p5, 11, p1), rest);
    }
    hash = (hash ^ hash >> 15).wrapping_mul(p2);
    hash = (hash ^ hash >> 13).wrapping_mul(p3);
    hash ^ hash >> 16
}

const fn absorb(state: u32, input: u32, before: u32, rotation: u32, after: u32) -> u32 {
    state.wrapping_add(input.wrapping_mul(before)).rotate_left(rotation).wrapping_mul(after)
}

#[test]
fn the_checksum_is_xxh32_at_every_length() {
    let bytes: [u8; 200] = core::array::from_fn(|index| (index * index * 37 + 201) as u8);
    for content in (0..=bytes.len()).map(|length| bytes.split_at(length).0) {
        assert_eq!(checksum(content), xxhash_rust::const_xxh32::xxh32(content, 0));
    }
}
