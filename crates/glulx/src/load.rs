//! Makes a machine of a story and its Blorb.

use std::rc::Rc;

use formats::blorb::Blorb;
use formats::glulx::Header;
use formats::{Load, Program};
use glk::{Glk, Host, Resources};
use protocol::{CellSize, Error, Extensions, Format, Info, Options};
use xxhash_rust::xxh64::xxh64;

use crate::story::Story;
use crate::{Glulx, Tier};

impl Load for Glulx {
    const COMPILES: bool = true;

    #[inline(never)]
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let refusal = program.refuse();
        let Program::Story { code, blorb } = program else { return Err(refusal) };
        let (story, memory) = Story::new(code, Header::parse(code).ok_or(refusal)?)?;
        let mut info = blorb.as_ref().map(Blorb::info).unwrap_or_default();
        (info.format, info.id) = (Some(Format::Glulx), story.id());
        info.cell = Some(CellSize { width: glk::CELL[0], height: glk::CELL[1] });
        info.extensions = Some(Extensions { position: ".glksave", data: ".glkdata" });
        info.fingerprint = xxh64(code, 0) as u32;
        info.ifid = info.ifid.or_else(|| formats::ifid_in(code));
        let resources = blorb.as_ref().map(Resources::new).unwrap_or_default();
        (info.release, info.serial) = story.release().unzip();
        let host = Rc::new(Host { resources, options: options.clone() });
        let glk = Glk::new(host, options.columns, options.rows);
        let mut machine = Self::new(Rc::new(story), memory, glk, options.seed);
        machine.set_tier(Tier::Compiled);
        Ok((machine, info))
    }
}
