//! What checkpoints and the files of a work folder share: their encoding, and their lock.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use bincode::config::{self, Configuration, Fixint, LittleEndian};
use bincode::{Decode, Encode};
use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::error::{AtPath, Error, Result};

/// The first line of a checkpoint, and of a work folder's label. A file without it was written by
/// another version or by someone else, and is never changed.
pub(crate) const STAMP: &[u8] =
    concat!("oxo ", env!("CARGO_PKG_VERSION"), ", work format 2\n").as_bytes();

/// Integers have a fixed width, so that a reader can find one at the end of a file.
pub(crate) const CONFIG: Configuration<LittleEndian, Fixint> = config::legacy();

/// Encodes a value with a checksum.
pub(crate) fn encode(value: &impl Encode) -> Vec<u8> {
    let failure = "encoding into memory can't fail";
    let payload = bincode::encode_to_vec(value, CONFIG).expect(failure);
    bincode::encode_to_vec((&payload, xxh3_64(&payload)), CONFIG).expect(failure)
}

/// Takes a value from the front of `bytes`. If it is damaged or cut short, nothing is taken.
pub(crate) fn decode<T: Decode<()>>(bytes: &mut &[u8]) -> Option<T> {
    // The payload is borrowed until it is checked, so a damaged length allocates nothing.
    let ((payload, checksum), length): ((&[u8], u64), _) =
        bincode::borrow_decode_from_slice(bytes, CONFIG).ok()?;
    (xxh3_64(payload) == checksum).then_some(())?;
    let (value, _) = bincode::decode_from_slice(payload, CONFIG).ok()?;
    *bytes = &bytes[length..];
    Some(value)
}

/// Opens or creates a work file, without emptying it, and locks it until it is closed.
///
/// Fails if something other than a regular file is there, or if another run that makes `output`
/// holds the lock.
pub(crate) fn open_locked(path: &Path, output: &Path) -> Result<File> {
    refuse_link(path)?;
    if path.exists() && !path.is_file() {
        return Err(Error::InTheWay { path: path.into(), wanted: "a regular file" });
    }
    let mut open = File::options();
    let file = open.read(true).write(true).create(true).open(path).at(path)?;
    // A run that has just ended may have removed the file between its opening and its locking.
    let opened = file.try_clone().and_then(Handle::from_file).at(path)?;
    match file.try_lock() {
        Ok(()) if Handle::from_path(path).is_ok_and(|named| named == opened) => Ok(file),
        Ok(()) | Err(TryLockError::WouldBlock) => Err(Error::Busy(output.into())),
        Err(TryLockError::Error(cause)) => Err(cause).at(path),
    }
}

/// The user did not name the work file, so a link there must not redirect the writing elsewhere.
pub(crate) fn refuse_link(path: &Path) -> Result<()> {
    if path.is_symlink() {
        return Err(io::Error::other("not keeping work behind a link")).at(path);
    }
    Ok(())
}

#[test]
fn no_damaged_or_shortened_value_is_decoded() {
    type Value = (u8, Vec<u64>);
    let value: Value = (3, vec![1, u64::MAX]);
    let bytes = encode(&value);
    assert_eq!(decode(&mut &bytes[..]), Some(value));
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(decode::<Value>(&mut &damaged[..]), None);
        assert_eq!(decode::<Value>(&mut &bytes[..bit / 8]), None);
    }
}
