//! An exponential that is the same on every machine, as the library's is not.

/// Near enough for a power between -30 and 30, to which it is clamped.
#[inline(always)]
pub(crate) fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.clamp(-30.0, 30.0) / 256.0, |root, _| root * root)
}
