//! Makes a machine of a story and its Blorb.

use formats::blorb::Blorb;
use formats::{Load, Program, glulx};
use protocol::{Error, Extensions, Info, Options};
use xxhash_rust::xxh64::xxh64;

use crate::ZMachine;
use crate::resources::Resources;
use crate::story::Story;

impl Load for ZMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let refusal = program.refuse();
        let Program::Story { code, blorb } = program else { return Err(refusal) };
        if glulx::recognise(code) {
            return Err(refusal);
        }
        let story = Story::new(code)?;
        if story.version == 6 && !cfg!(feature = "version-6") {
            return Err(refusal);
        }
        let mut info = blorb.as_ref().map(Blorb::info).unwrap_or_default();
        info.id = story.id();
        info.extensions = Some(Extensions { position: ".qzl", data: ".aux" });
        info.fingerprint = xxh64(story.unpadded(), 0) as u32;
        info.ifid = formats::ifid_in(code).or(info.ifid);
        info.release = Some(story.release().number);
        info.serial = Some(story.release().serial_text());
        let resources = blorb.map(|it| resources_in(&it, story.version)).unwrap_or_default();
        Ok((Self::new(story, resources, options), info))
    }
}

/// Only version 6 can show pictures.
fn resources_in(blorb: &Blorb, version: u8) -> Resources {
    let of = |usage| {
        let numbered = |(number, chunk)| Some((u16::try_from(number).ok()?, chunk));
        blorb.resources(usage).filter_map(numbered).collect()
    };
    let pictures = if version == 6 { of(b"Pict") } else { Vec::new() };
    Resources::new(blorb.file, &blorb.chunks, pictures, of(b"Snd "))
}
