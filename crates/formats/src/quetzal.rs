//! What the Z-machine's and Glulx's saved positions have in common (Quetzal 1.4).

use protocol::{Error, ErrorCode};

use crate::iff::{self, Chunk};

pub const FORM: &iff::Id = b"IFZS";

pub fn refuse(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadSave, message)
}

pub fn damaged(part: &str) -> Error {
    refuse(format!("That saved position is damaged: its {part} cannot be read."))
}

pub fn of_another_build() -> Error {
    refuse("That position was saved from another story, or another build of this one.")
}

pub fn chunks(file: &[u8]) -> Result<Vec<Chunk<'_>>, Error> {
    if iff::form_type(file) != Some(*FORM) {
        return Err(refuse("That file is not a saved position."));
    }
    iff::chunks(file).map_err(|_| refuse("That saved position has been cut off."))
}

/// `differences` are bytes exclusive-ored with the original's. A 0 is followed by how many more 0s
/// there are, and those at the end are left out.
pub fn compress(differences: &[u8]) -> Vec<u8> {
    let (mut compressed, mut rest) = (Vec::new(), differences);
    loop {
        // Most of memory is unchanged, so zeros are passed over in blocks.
        let blocks = rest.as_chunks().0.iter().take_while(|&&it| u128::from_ne_bytes(it) == 0);
        let passed = blocks.count() * size_of::<u128>();
        let Some(more) = rest[passed..].iter().position(|&it| it != 0) else { return compressed };
        let (zeros, changed) = rest.split_at(passed + more);
        compressed.extend(zeros.chunks(256).flat_map(|it| [0, (it.len() - 1) as u8]));
        let length = changed.iter().position(|&it| it == 0).unwrap_or(changed.len());
        compressed.extend(&changed[..length]);
        rest = &changed[length..];
    }
}

/// Applies what [`compress`] gave to the original. `None` if it does not fit.
pub fn decompress(mut compressed: &[u8], mut memory: &mut [u8]) -> Option<()> {
    while let Some(&difference) = compressed.split_off_first() {
        let more = if difference == 0 { *compressed.split_off_first()? } else { 0 };
        memory.split_off_mut(..=usize::from(more))?[0] ^= difference;
    }
    Some(())
}
