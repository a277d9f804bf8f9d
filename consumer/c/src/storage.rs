//! Keeps Rust values in memory that C owns.
//!
//! C sees a struct of words, large enough on every target. Rust sees a
//! [`Slot`]. That is sound because the slot is checked at compile time to fit the struct, and its
//! value is read only under the tag that [`store`] writes beside it.

#![allow(unsafe_code)]

use oxo_player::{Round, Table};

use crate::codes::OxoError;

/// An opened table. It points into the bytes that it was opened from.
#[repr(C)]
pub struct OxoTable {
    opaque: [u64; 40],
}

/// A game in progress. It points to its table. Copy it to be able to undo.
#[repr(C)]
pub struct OxoRound {
    opaque: [u64; 10],
}

pub trait Storage: Sized {
    type Value;
    /// Tells a stored value from zeroed memory, and most likely from any other.
    const TAG: u32;
}

impl Storage for OxoTable {
    type Value = Table<'static>;
    const TAG: u32 = u32::from_le_bytes(*b"oxoT");
}

impl Storage for OxoRound {
    type Value = Round<'static>;
    const TAG: u32 = u32::from_le_bytes(*b"oxoR");
}

#[repr(C)]
struct Slot<T> {
    tag: u32,
    value: T,
}

fn slot<S: Storage>(storage: *const S) -> Result<*mut Slot<S::Value>, OxoError> {
    const {
        assert!(size_of::<Slot<S::Value>>() <= size_of::<S>());
        assert!(align_of::<Slot<S::Value>>() <= align_of::<S>());
    }
    if storage.is_null() { Err(OxoError::OxoNullPointer) } else { Ok(storage.cast_mut().cast()) }
}

/// # Safety
/// `storage` is null or may be written.
pub unsafe fn store<S: Storage>(storage: *mut S, value: S::Value) -> Result<(), OxoError> {
    unsafe { slot(storage)?.write(Slot { tag: S::TAG, value }) };
    Ok(())
}

/// # Safety
/// `storage` is null or may be read, and stays unchanged while the result is in use.
pub unsafe fn load<'s, S: Storage>(storage: *const S) -> Result<&'s S::Value, OxoError> {
    let slot = slot(storage)?;
    unsafe {
        if (*slot).tag == S::TAG { Ok(&(*slot).value) } else { Err(OxoError::OxoUninitialised) }
    }
}
