//! Chooses at run time between BMI2 with AVX2, and portable code that gives the same bits.
//!
//! The `unsafe` here is sound because a `Cpu` is tuned only after the features were detected.

#![allow(unsafe_code)]

use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    tuned: bool,
}

impl Cpu {
    pub fn detect(portable: bool) -> Cpu {
        #[cfg(target_arch = "x86_64")]
        let capable = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let capable = false;
        Cpu { tuned: capable && !portable }
    }

    /// Runs a kernel, compiled once for each kind of CPU. That holds for whatever is inlined into
    /// it, so the closure and all that it calls in its loops are `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce(Cpu) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn tuned<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
                kernel(Cpu { tuned: true })
            }
            // SAFETY: `detect` found all four features.
            return unsafe { tuned(kernel) };
        }
        kernel(Cpu { tuned: false })
    }

    /// Packs the bits under the mask together, at the low end.
    ///
    /// ```text
    /// bits  a b c d e f g h
    /// mask  0 1 1 0 0 1 0 1   ->   0 0 0 0 b c f h
    /// ```
    #[inline(always)]
    pub fn extract(self, bits: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `detect` found BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(bits, mask) };
        }
        let tables = &*BY_BYTE;
        let bytes = bits.to_be_bytes().into_iter().zip(mask.to_be_bytes());
        bytes.fold(0, |packed, (byte, mask)| {
            let table = &tables[usize::from(mask)];
            packed << table.ones | u64::from(table.extract[usize::from(byte)])
        })
    }

    /// The reverse of [`Cpu::extract`]: spreads the low bits over the mask.
    #[inline(always)]
    pub fn deposit(self, mut bits: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `detect` found BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(bits, mask) };
        }
        let tables = &*BY_BYTE;
        u64::from_le_bytes(mask.to_le_bytes().map(|mask| {
            let table = &tables[usize::from(mask)];
            let byte = table.deposit[usize::from(bits as u8)];
            bits >>= table.ones;
            byte
        }))
    }
}

/// Both operations on every byte, under one mask.
struct ByteTable {
    ones: u8,
    extract: [u8; 256],
    deposit: [u8; 256],
}

static BY_BYTE: LazyLock<Vec<ByteTable>> = LazyLock::new(|| {
    let table = |mask: u8| {
        let places = || (0..8).filter(move |place| mask >> place & 1 != 0).enumerate();
        let extract = |byte: usize| places().map(|(low, place)| (byte >> place & 1) << low).sum();
        let deposit = |byte: usize| places().map(|(low, place)| (byte >> low & 1) << place).sum();
        ByteTable {
            ones: mask.count_ones() as u8,
            extract: std::array::from_fn(extract).map(|byte: usize| byte as u8),
            deposit: std::array::from_fn(deposit).map(|byte: usize| byte as u8),
        }
    };
    (0..=255).map(table).collect()
});
