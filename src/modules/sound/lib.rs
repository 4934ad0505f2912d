//! The WebAssembly module that decodes the sounds which a browser may not: tracker modules (MOD, XM,
//! S3M and IT) and Ogg Vorbis.

use std::io::Cursor;
use std::iter::from_fn;

use lewton::inside_ogg::OggStreamReader;
use wasm_bindgen::prelude::*;
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

/// Trackers' samples have little above half of this, and a long tune is held whole.
const MODULE_RATE: u32 = 32_000;

#[wasm_bindgen]
pub struct Decoder {
    /// Frames a second.
    pub rate: u32,
    pub channels: u8,
    /// The channels of each frame in turn.
    samples: Box<dyn Iterator<Item = i16>>,
}

#[wasm_bindgen]
impl Decoder {
    /// `None` if the file is in neither format. Each sound needs an instance of its own, since what
    /// a module's player reads from is never freed.
    pub fn open(file: Vec<u8>) -> Option<Self> {
        if file.starts_with(b"OggS") {
            let mut reader = OggStreamReader::new(Cursor::new(file)).ok()?;
            let header = &reader.ident_hdr;
            let (rate, channels) = (header.audio_sample_rate, header.audio_channels);
            let packets = from_fn(move || reader.read_dec_packet_itl().ok().flatten());
            return Some(Self { rate, channels, samples: Box::new(packets.flatten().fuse()) });
        }
        let module = Box::leak(Box::new(Module::load(&file).ok()?));
        let mut player = XmrsPlayer::new(module, MODULE_RATE, 0);
        // The story says how often it is to be played.
        player.set_max_loop_count(1);
        Some(Self { rate: MODULE_RATE, channels: 2, samples: Box::new(player.fuse()) })
    }

    /// The samples of the next so many frames. There are fewer only at the end.
    pub fn read(&mut self, frames: usize) -> Vec<i16> {
        self.samples.by_ref().take(frames * usize::from(self.channels)).collect()
    }
}
