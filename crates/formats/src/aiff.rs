//! AIFF, which few browsers decode, as WAV, which all do. The samples are the same, but for their
//! byte order and, at 8 bits, their sign.

use crate::iff;

/// `None` if the file is not an AIFF, or is damaged.
pub fn to_wav(file: &[u8]) -> Option<Vec<u8>> {
    iff::form_type(file).filter(|form| form == b"AIFF")?;
    let chunks = iff::chunks(file).ok()?;
    let format = iff::find(&chunks, b"COMM")?.first_chunk::<12>()?;
    let field = |at: usize| u16::from_be_bytes([format[at], format[at + 1]]);
    let (channels, sample_size) = (field(0), field(6).div_ceil(8));
    if !(1..=8).contains(&channels) || !(1..=4).contains(&sample_size) {
        return None;
    }
    let frames = usize::from(field(2)) << 16 | usize::from(field(4));
    let frame_size = channels * sample_size;
    // An 80-bit float, of which the exponent and 16 bits are plenty.
    let rate = (u32::from(field(10)) << 8).checked_shr(16406_u32.checked_sub(field(8).into())?)?;

    let (&offset, sound) = iff::find(&chunks, b"SSND")?.split_first_chunk()?;
    let sound = sound.get(4..)?.get(u32::from_be_bytes(offset) as usize..)?;
    let length = frames.min(sound.len() / usize::from(frame_size)) * usize::from(frame_size);

    let mut wav = [
        &b"RIFF"[..],
        &(36 + length as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_size)).to_le_bytes(),
        &frame_size.to_le_bytes(),
        &(8 * sample_size).to_le_bytes(),
        b"data",
        &(length as u32).to_le_bytes(),
    ]
    .concat();
    let sign = if sample_size == 1 { 0x80 } else { 0 };
    for sample in sound[..length].chunks(sample_size.into()) {
        wav.extend(sample.iter().rev().map(|byte| byte ^ sign));
    }
    Some(wav)
}
