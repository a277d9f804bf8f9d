//! The firmware's own 64-bit routines, which stand in for the compiler's, against the host's.

use oxo_emulator::{Image, Machine};

/// Calls a routine of `all-games` with the two numbers.
fn routine(name: &str) -> impl FnMut(u64, u64) -> u64 + use<> {
    let image = Image::built("all-games");
    let (mut machine, address) = (Machine::new(&image), image.symbol(name));
    move |left, right| machine.call_64(address, left, right)
}

/// Those that carry the most and the least, and then seeded ones.
fn numbers() -> impl Iterator<Item = u64> {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = [0, 1, 0xffff, 0x1_0000, 0xffff_ffff, 1 << 32, 1 << 63, u64::MAX];
    edges.into_iter().chain((0..56).map(move |_| random.u64(..)))
}

#[test]
fn products_are_right() {
    let mut multiply = routine("__aeabi_lmul");
    for left in numbers() {
        for right in numbers() {
            assert_eq!(multiply(left, right), left.wrapping_mul(right), "{left:#x} * {right:#x}");
        }
    }
}

#[test]
fn shifts_are_right() {
    let (mut left, mut right) = (routine("__aeabi_llsl"), routine("__aeabi_llsr"));
    for number in numbers() {
        for count in 0..64 {
            let shifted = (left(number, count), right(number, count));
            assert_eq!(shifted, (number << count, number >> count), "{number:#x} by {count}");
        }
    }
}
