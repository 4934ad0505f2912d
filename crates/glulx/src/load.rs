//! Makes a machine of a story and its Blorb.

use std::rc::Rc;

use formats::blorb::Blorb;
use formats::glulx::Header;
use formats::{Load, Program};
use glk::{Host, Resources};
use protocol::{Error, Format, Info, Options, Snapshots, Tier};
use xxhash_rust::xxh64::xxh64;

use crate::Glulx;
use crate::compiler::Compiler;
use crate::story::Story;

impl Load for Glulx {
    const COMPILES: bool = true;

    #[inline(never)]
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let refusal = program.refuse();
        let Program::Story { code, blorb } = program else { return Err(refusal) };
        let (story, memory) = Story::new(code, Header::parse(code).ok_or(refusal)?)?;
        let mut info = blorb.as_ref().map(Blorb::info).unwrap_or_default();
        (info.format, info.id) = (Some(Format::Glulx), story.id());
        info.fingerprint = xxh64(code, 0) as u32;
        info.ifid = info.ifid.or_else(|| formats::ifid_in(code));
        let resources = blorb.as_ref().map(Resources::new).unwrap_or_default();
        let (release, host) =
            (story.release(), Rc::new(Host { resources, options: options.clone() }));
        let mut machine = Self::new(Rc::new(story), memory, host, options.start());
        // The check of a write takes it that there is somewhere to write.
        let has_ram = machine.memory.size() > machine.memory.ram_start();
        let runtime = options.runtime.filter(|_| options.tier >= Tier::Compiled && has_ram);
        machine.compiler = runtime.map(|it| Compiler::new(it, options.tier == Tier::Eager).into());
        if let Some((_, serial)) = release.filter(|_| info.title.is_empty() && options.reads_banner)
        {
            let (title, author) = assist::banner::find(&mut machine, &serial).unwrap_or_default();
            (info.title, info.byline) = (title, author);
            machine.restart(options.start());
        }
        Ok((machine, info))
    }
}
