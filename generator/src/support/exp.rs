//! An exponential function that gives the same bits on every machine, which `f32::exp` does not.

/// An approximation of e to this power. The power is clamped to between -30 and 30.
#[inline(always)]
pub(crate) fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.clamp(-30.0, 30.0) / 256.0, |root, _| root * root)
}
